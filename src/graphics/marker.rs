//! The plotting symbols that `pch` chooses.

use super::geometry::point;
use super::label::{Anchor, Lettering};
use super::page::{Item, Outline, Pen, Shape};
use super::{Colour, Label, Point, Rect};
use std::f64::consts::{PI, SQRT_2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    None,
    /// From 0 to 25.
    Numbered(u8),
    Character(char),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub symbol: Symbol,
    pub colour: Colour,
    /// The inside of symbols 21 to 25.
    pub fill: Colour,
    /// Relative to the text of the plot.
    pub scale: f64,
    pub line_width: f64,
}

/// The radius of the circle, as a share of the size of the text.
const RADIUS: f64 = 0.225;

impl Marker {
    /// Equal for markers that look the same.
    pub fn key(self) -> (Symbol, Colour, Colour, u64, u64) {
        (self.symbol, self.colour, self.fill, self.scale.to_bits(), self.line_width.to_bits())
    }

    /// The marker about the origin. `size` is that of the text before it is rounded for a device.
    pub fn drawing(self, size: f64, lettering: Lettering, pen: Pen) -> Vec<Item> {
        match self.symbol {
            Symbol::None => Vec::new(),
            Symbol::Character('.') => {
                let dot = Rect::default().grown((0.36 * self.scale).max(0.5));
                vec![Item::Shape(Shape::new(Outline::Polygon(dot.corners().into()), self.colour, Pen::NONE))]
            }
            Symbol::Character(character) => {
                let lines = Label::from(character).set(Anchor::centred(Point::default()), lettering);
                lines.into_iter().map(|line| Item::Text(line.into())).collect()
            }
            Symbol::Numbered(number) => {
                let pen = Pen { colour: self.colour, width: self.line_width * Pen::UNIT_WIDTH, ..pen };
                let (fill, pen) = match number {
                    0..=14 => (Colour::TRANSPARENT, pen),
                    15..=18 => (self.colour, Pen::NONE),
                    19 | 20 => (self.colour, pen),
                    _ => (self.fill, pen),
                };
                outlines(number, RADIUS * size)
                    .into_iter()
                    .map(|part| Item::Shape(Shape::new(part, fill, pen)))
                    .collect()
            }
        }
    }
}

fn outlines(number: u8, r: f64) -> Vec<Outline> {
    let circle = |radius| Outline::Circle { centre: Point::default(), radius };
    let regular = |radius, corners: u8, first: f64| {
        Outline::Polygon(
            (0..corners).map(|i| Point::polar(radius, first + f64::from(i) * 360.0 / f64::from(corners))).collect(),
        )
    };
    let square = |half: f64| regular(half * SQRT_2, 4, 45.0);
    let diamond = |reach| regular(reach, 4, 0.0);
    let stroke = |end: Point| Outline::Line(vec![end * -1.0, end]);
    let plus = |reach| vec![stroke(point(reach, 0.0)), stroke(point(0.0, reach))];
    let cross = || vec![stroke(point(r, r)), stroke(point(r, -r))];
    // The triangles, and the filled square and diamond, have the area of the circle.
    let tip = r * (4.0 * PI / 27_f64.sqrt()).sqrt();
    let wedge = |half: f64, y: f64| Outline::Polygon(vec![point(0.0, y), point(half, -y), point(-half, -y)]);
    match number {
        0 | 15 => vec![square(r)],
        2 | 17 | 24 => vec![regular(tip, 3, 90.0)],
        3 => plus(r * SQRT_2),
        4 => cross(),
        5 => vec![diamond(r * SQRT_2)],
        6 | 25 => vec![regular(tip, 3, -90.0)],
        7 => [vec![square(r)], cross()].concat(),
        8 => [plus(r * SQRT_2), cross()].concat(),
        9 => [plus(r * SQRT_2), vec![diamond(r * SQRT_2)]].concat(),
        10 => [vec![circle(r)], plus(r)].concat(),
        11 => [tip, -tip].map(|y| star_half(tip, y)).into(),
        12 => [vec![square(r)], plus(r)].concat(),
        13 => [vec![circle(r)], cross()].concat(),
        14 => vec![square(r), wedge(r, r)],
        18 => vec![diamond(r)],
        20 => vec![circle(r * 2.0 / 3.0)],
        22 => vec![square(r * (PI / 4.0).sqrt())],
        23 => vec![diamond(r * (PI / 2.0).sqrt())],
        _ => vec![circle(r)],
    }
}

/// One triangle of the six-pointed star, with its tip at `y`.
fn star_half(radius: f64, y: f64) -> Outline {
    let half = radius * 0.75_f64.sqrt();
    Outline::Polygon(vec![point(0.0, y), point(half, -0.75 * y), point(-half, -0.75 * y)])
}
