//! The display list, which every renderer draws.

use super::font::Font;
use super::{Colour, Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub size: Point,
    pub background: Colour,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// The items that follow show only inside this.
    Clip(Rect),
    Shape(Shape),
    Text(Box<Text>),
    /// A few small drawings, each about the origin, and the many places where they are repeated.
    Markers {
        drawings: Vec<Vec<Item>>,
        places: Vec<Place>,
    },
}

impl Item {
    /// Moves the item as if the page were stretched. Text and markers keep their sizes.
    pub fn stretch(&mut self, factors: Point) {
        match self {
            Item::Clip(rect) | Item::Shape(Shape { outline: Outline::Rect(rect), .. }) => {
                *rect = rect.stretched(factors)
            }
            Item::Shape(Shape { outline: Outline::Line(points) | Outline::Polygon(points), .. }) => {
                points.iter_mut().for_each(|p| *p = p.stretched(factors));
            }
            Item::Shape(Shape { outline: Outline::Circle { centre, .. }, .. }) => *centre = centre.stretched(factors),
            Item::Text(text) => text.anchor = text.anchor.stretched(factors),
            Item::Markers { places, .. } => {
                places
                    .iter_mut()
                    .for_each(|place| (place.x, place.y) = (place.x * factors.x as f32, place.y * factors.y as f32));
            }
        }
    }
}

/// Small, since a page may have millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub x: f32,
    pub y: f32,
    pub drawing: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub outline: Outline,
    pub fill: Colour,
    pub pen: Pen,
    pub role: Role,
}

impl Shape {
    pub fn new(outline: Outline, fill: Colour, pen: Pen) -> Shape {
        Shape { outline, fill, pen, role: Role::Data }
    }

    pub fn line(points: impl Into<Vec<Point>>, pen: Pen) -> Shape {
        Shape::new(Outline::Line(points.into()), Colour::TRANSPARENT, pen)
    }
}

/// What an item is for. A terminal has too few cells to draw an axis to scale, and treats it apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Data,
    Axis,
    Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    Rect(Rect),
    Circle { centre: Point, radius: f64 },
}

impl Outline {
    pub fn bounds(&self) -> Rect {
        match *self {
            Outline::Line(ref points) | Outline::Polygon(ref points) => Rect::around(points.iter().copied()),
            Outline::Rect(rect) => rect,
            Outline::Circle { centre, radius } => Rect::between(centre, centre).grown(radius),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashes: Dashes,
    pub cap: Cap,
    pub join: Join,
}

impl Pen {
    /// The width of a line whose `lwd` is 1.
    pub const UNIT_WIDTH: f64 = 0.75;
    pub const NONE: Pen =
        Pen { colour: Colour::TRANSPARENT, width: 0.0, dashes: Dashes::SOLID, cap: Cap::Round, join: Join::Round };

    pub fn coloured(self, colour: Colour) -> Pen {
        Pen { colour, ..self }
    }

    pub fn dashed(self, dashes: Dashes) -> Pen {
        Pen { dashes, ..self }
    }

    pub fn is_visible(self) -> bool {
        self.colour.is_visible() && self.dashes != Dashes::BLANK && self.width > 0.0 && self.width.is_finite()
    }

    /// The lengths of the dashes and the gaps in turn, allowing for what the caps add. Empty if solid.
    pub fn dash_lengths(self) -> Vec<f32> {
        let (unit, cap) = (self.width.max(Pen::UNIT_WIDTH), if self.cap == Cap::Butt { 0.0 } else { 1.0 });
        let length = |(i, units): (usize, u32)| (f64::from(units) + if i % 2 == 0 { -cap } else { cap }) * unit;
        self.dashes.units().enumerate().map(|dash| length(dash).max(0.01) as f32).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cap {
    Round,
    Butt,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    Round,
    Mitre,
    Bevel,
}

/// A line type: one hexadecimal digit for each dash and each gap, in line widths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dashes(u32);

impl Dashes {
    /// No line type has a zero among its digits.
    pub const BLANK: Dashes = Dashes(0x10);
    pub const SOLID: Dashes = Dashes(0);
    pub const DASHED: Dashes = Dashes(0x44);
    pub const DOTTED: Dashes = Dashes(0x13);

    const NAMED: [(&str, Dashes); 7] = [
        ("blank", Dashes::BLANK),
        ("solid", Dashes::SOLID),
        ("dashed", Dashes::DASHED),
        ("dotted", Dashes::DOTTED),
        ("dotdash", Dashes(0x1343)),
        ("longdash", Dashes(0x73)),
        ("twodash", Dashes(0x2262)),
    ];

    /// 0 is blank, and the numbers after 6 start again from solid.
    pub fn numbered(number: usize) -> Dashes {
        Dashes::NAMED[if number == 0 { 0 } else { (number - 1) % 6 + 1 }].1
    }

    pub fn parse(text: &str) -> Option<Dashes> {
        let is_pattern = text.len().is_multiple_of(2) && !text.contains(['0', '+']);
        let named = Dashes::NAMED.iter().find(|(name, _)| *name == text).map(|&(_, dashes)| dashes);
        named.or_else(|| u32::from_str_radix(text, 16).ok().filter(|_| is_pattern).map(Dashes))
    }

    pub fn name(self) -> String {
        let named = Dashes::NAMED.iter().find(|&&(_, dashes)| dashes == self);
        named.map_or_else(|| format!("{:X}", self.0), |(name, _)| name.to_string())
    }

    fn units(self) -> impl Iterator<Item = u32> {
        (0..8).rev().map(move |digit| (self.0 >> (4 * digit)) & 15).filter(|&units| units > 0)
    }
}

/// One line of text, or one formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub anchor: Point,
    /// Degrees anticlockwise about the anchor.
    pub angle: f64,
    pub colour: Colour,
    pub runs: Vec<Run>,
    /// The strokes of a formula: bars, hats and roots, from the anchor before any turn.
    pub rules: Vec<Vec<Point>>,
    pub role: Role,
    /// The text as a terminal shows it.
    pub plain: String,
    /// The box of the ink, from the anchor before any turn.
    pub bounds: Rect,
}

impl Text {
    /// Where a point of the text is on the page.
    pub fn locate(&self, offset: Point) -> Point {
        self.anchor + offset.rotated(self.angle)
    }

    pub fn rule_shapes(&self) -> impl Iterator<Item = Shape> {
        let pen = Pen { colour: self.colour, width: Pen::UNIT_WIDTH, ..Pen::NONE };
        self.rules.iter().map(move |rule| Shape::line(rule.iter().map(|&p| self.locate(p)).collect::<Vec<_>>(), pen))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub text: String,
    pub font: Font,
    pub size: f64,
    /// The left end of the baseline, from the anchor before any turn.
    pub start: Point,
}
