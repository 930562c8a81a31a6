//! Laying out and drawing a legend.

use super::geometry::point;
use super::label::Anchor;
use super::marker::Marker;
use super::page::Pen;
use super::painter::Brush;
use super::style::TextStyle;
use super::{Label, Painter, Point, Rect};

pub struct Entry {
    pub label: Label,
    pub text: TextStyle,
    pub swatch: Option<Brush>,
    pub line: Option<Pen>,
    pub marker: Option<Marker>,
}

pub struct Title {
    pub label: Label,
    pub text: TextStyle,
    pub across: f64,
}

pub struct Legend {
    pub entries: Vec<Entry>,
    pub title: Option<Title>,
    pub columns: usize,
    /// The point on the page that the box hangs on, and the shares of its size left of and below that.
    pub at: Point,
    pub justification: Point,
    pub scale: f64,
    /// The room before each label, in characters, and the spacing of the rows, in lines.
    pub spacing: Point,
    /// In characters.
    pub line_length: f64,
    /// Whether a marker lies on its line.
    pub merges: bool,
    pub text_width: Option<f64>,
    pub text_adjustment: Point,
    pub frame: Option<Brush>,
}

/// Where the parts of a legend go on the page.
pub struct Plan {
    pub frame: Rect,
    /// Where each label starts. Its key is to the left.
    pub labels: Vec<Point>,
    character: Point,
    title_height: f64,
}

/// The width of a swatch, in characters.
const SWATCH: f64 = 0.8;

impl Legend {
    /// How far lines and markers move left to share their room, in characters.
    fn overlap(&self) -> f64 {
        if self.merges { 0.7 } else { 0.0 }
    }

    /// The room for lines in each column, in characters.
    fn line_room(&self) -> f64 {
        if self.entries.iter().any(|entry| entry.line.is_some()) { self.line_length - self.overlap() } else { 0.0 }
    }

    fn swatch_room(&self) -> f64 {
        if self.entries.iter().any(|entry| entry.swatch.is_some()) { SWATCH } else { 0.0 }
    }

    pub fn plan(&self, painter: &Painter) -> Plan {
        let character = painter.canvas.character_size() * self.scale;
        let sizes = self.entries.iter().map(|entry| entry.label.size(painter.lettering(entry.text)));
        let largest = sizes.fold(point(0.0, character.y), |most, size| point(most.x.max(size.x), most.y.max(size.y)));
        let row_height = largest.y + (self.spacing.y - 1.0) * character.y;
        let rows = self.entries.len().div_ceil(self.columns).max(1);
        let key_width = (1.0 + self.swatch_room() + self.line_room() + self.spacing.x) * character.x;
        let column_width = key_width + self.text_width.unwrap_or(largest.x);
        let title_size = self.title.as_ref().map(|title| title.label.size(painter.lettering(title.text)));
        let title_height = title_size.map_or(0.0, |size| row_height.max(size.y));
        let entries_width = self.columns as f64 * column_width;
        let width = entries_width.max(title_size.unwrap_or_default().x);
        let size = point(width + 0.5 * character.x, rows as f64 * row_height + title_height + character.y);
        let top_left = self.at + point(-self.justification.x * size.x, (1.0 - self.justification.y) * size.y);
        let first =
            top_left + point((width - entries_width) / 2.0 + key_width, -largest.y.midpoint(row_height) - title_height);
        let label = |i: usize| first + point((i / rows) as f64 * column_width, -((i % rows) as f64) * row_height);
        let frame = Rect::between(top_left, top_left + point(size.x, -size.y));
        Plan { frame, labels: (0..self.entries.len()).map(label).collect(), character, title_height }
    }

    pub fn draw(&self, painter: &mut Painter, plan: &Plan) {
        let Plan { frame, character, .. } = *plan;
        if let Some(brush) = self.frame {
            painter.rect(frame.corners()[0], frame.corners()[2], brush);
        }
        for (entry, &start) in self.entries.iter().zip(&plan.labels) {
            let before = |characters: f64| start - point((self.spacing.x + characters) * character.x, 0.0);
            if let Some(brush) = entry.swatch {
                let rise = point(0.0, character.y / 4.0);
                painter.rect(before(self.line_room() + SWATCH) - rise, before(self.line_room()) + rise, brush);
            }
            if let Some(pen) = entry.line {
                painter.line([before(self.line_length), before(0.0)], pen);
            }
            let centre = if self.merges && self.line_room() > 0.0 { self.line_length / 2.0 } else { self.line_room() };
            painter.markers(entry.marker.map(|marker| (before(centre), marker)));
            painter.text(
                &entry.label,
                Anchor::adjusted(start, self.text_adjustment.x, self.text_adjustment.y),
                entry.text,
            );
        }
        if let Some(Title { label, text, across }) = &self.title {
            let at = frame.at(point(*across, 1.0)) - point(0.0, plan.title_height);
            painter.text(label, Anchor::adjusted(at, *across, 0.0), *text);
        }
    }
}
