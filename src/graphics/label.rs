//! Labels: measuring text or a formula, and setting it about an anchor.

use super::font::{CAPITAL_HEIGHT, Font};
use super::geometry::point;
use super::math::Math;
use super::page::{Role, Run, Text};
use super::{Colour, Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Text(String),
    Math(Math),
}

impl<T: Into<String>> From<T> for Label {
    fn from(text: T) -> Label {
        Label::Text(text.into())
    }
}

/// How a label is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lettering {
    pub font: Font,
    pub size: f64,
    pub colour: Colour,
    /// From one baseline to the next.
    pub leading: f64,
}

/// Where a label goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub at: Point,
    /// The share of the width that is left of the anchor.
    pub across: f64,
    /// The share of the height that is below it, or `None` to centre the ink.
    pub up: Option<f64>,
    pub angle: f64,
}

impl Anchor {
    pub fn centred(at: Point) -> Anchor {
        Anchor { at, across: 0.5, up: None, angle: 0.0 }
    }

    pub fn adjusted(at: Point, across: f64, up: f64) -> Anchor {
        Anchor { at, across, up: Some(up), angle: 0.0 }
    }

    pub fn turned(self, angle: f64) -> Anchor {
        Anchor { angle, ..self }
    }
}

impl Label {
    pub fn is_empty(&self) -> bool {
        matches!(self, Label::Text(text) if text.is_empty())
    }

    /// The width and the height.
    pub fn size(&self, lettering: Lettering) -> Point {
        match self {
            Label::Text(text) => {
                let widest = text.split('\n').map(|line| lettering.font.width(line)).fold(0.0, f64::max);
                let breaks = text.matches('\n').count() as f64;
                point(widest * lettering.size, CAPITAL_HEIGHT * lettering.size + breaks * lettering.leading)
            }
            Label::Math(math) => math.typeset(lettering.font.plain(), lettering.size).bounds().size(),
        }
    }

    /// One item for each line.
    pub fn set(&self, anchor: Anchor, lettering: Lettering) -> Vec<Text> {
        match self {
            Label::Text(text) => set_lines(text, anchor, lettering),
            Label::Math(math) => {
                let block = math.typeset(lettering.font.plain(), lettering.size);
                let shift = Point::default() - block.bounds().at(point(anchor.across, anchor.up.unwrap_or(0.5)));
                let bounds = Rect::centred(block.bounds().centre() + shift, block.bounds().size());
                let block = block.shifted(shift);
                vec![Text {
                    runs: block.runs,
                    rules: block.rules,
                    plain: math.plain(),
                    bounds,
                    ..blank(anchor, lettering)
                }]
            }
        }
    }
}

fn blank(anchor: Anchor, lettering: Lettering) -> Text {
    Text {
        anchor: anchor.at,
        angle: anchor.angle,
        colour: lettering.colour,
        runs: Vec::new(),
        rules: Vec::new(),
        role: Role::Data,
        plain: String::new(),
        bounds: Rect::default(),
    }
}

fn set_lines(text: &str, anchor: Anchor, lettering: Lettering) -> Vec<Text> {
    let Lettering { font, size, leading, .. } = lettering;
    let breaks = text.matches('\n').count() as f64;
    let first_baseline = match anchor.up {
        None if breaks == 0.0 => -ink_middle(text, font) * size,
        up => breaks * leading - up.unwrap_or(0.5) * (breaks * leading + CAPITAL_HEIGHT * size),
    };
    let set_line = |(i, line): (usize, &str)| {
        let width = font.width(line) * size;
        let start = point(-anchor.across * width, first_baseline - i as f64 * leading);
        let bounds = Rect::between(start, start + point(width, CAPITAL_HEIGHT * size));
        let runs = vec![Run { text: line.into(), font, size, start }];
        Text { runs, plain: line.into(), bounds, ..blank(anchor, lettering) }
    };
    text.split('\n').enumerate().filter(|(_, line)| !line.is_empty()).map(set_line).collect()
}

/// How far above the baseline the middle of the ink is, in ems.
fn ink_middle(text: &str, font: Font) -> f64 {
    let (ascent, descent) = ink_extent(text, font);
    (ascent - descent) / 2.0
}

/// How far the ink reaches above and below the baseline, in ems.
pub fn ink_extent(text: &str, font: Font) -> (f64, f64) {
    let extents = text.chars().map(|character| font.glyph(character).ascent_and_descent());
    extents.reduce(|(above, below), (ascent, descent)| (above.max(ascent), below.max(descent))).unwrap_or_default()
}
