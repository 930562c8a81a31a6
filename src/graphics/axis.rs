//! What surrounds a plot: axes, text in the margins, and the box.

use super::geometry::point;
use super::label::Anchor;
use super::page::{Pen, Role, Shape};
use super::style::{Clipping, LabelDirection, TextStyle};
use super::{Label, Painter, Point, Rect, Side};

/// The margins of the figure, or those of the whole page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    Figure,
    Outer,
}

/// A place for text in a margin.
#[derive(Clone, Copy, Debug)]
pub struct MarginSpot {
    pub side: Side,
    pub margin: Margin,
    /// Counted outwards from 0.
    pub line: f64,
    /// The x or, on an upright side, the y on the page.
    pub along: f64,
    pub direction: LabelDirection,
    pub across: Option<f64>,
    /// `padj`: the share of the height that is above the anchor.
    pub down: Option<f64>,
}

pub struct Axis {
    pub side: Side,
    pub margin: Margin,
    /// Finite, in the user's coordinates, each with its label if it has one.
    pub ticks: Vec<(f64, Option<Label>)>,
    /// How many lines out from the plot the axis lies.
    pub line: f64,
    pub pen: Pen,
    pub tick_pen: Pen,
    pub text: TextStyle,
    pub across: Option<f64>,
    pub down: Option<f64>,
    /// The least room between labels, in widths of an "m".
    pub gap: Option<f64>,
}

impl LabelDirection {
    pub fn is_parallel_to(self, side: Side) -> bool {
        match self {
            LabelDirection::Parallel => true,
            LabelDirection::Horizontal => side.is_horizontal(),
            LabelDirection::Perpendicular => false,
            LabelDirection::Vertical => !side.is_horizontal(),
        }
    }
}

impl Painter<'_> {
    /// The region that a margin surrounds.
    pub fn inside(&self, margin: Margin) -> Rect {
        if margin == Margin::Outer { self.canvas.regions.inner } else { self.canvas.regions.plot }
    }

    pub fn in_margin(&self, side: Side, margin: Margin, line: f64, along: f64) -> Point {
        self.inside(margin).on_side(side, along) + side.outward() * (line * self.canvas.regions.line)
    }

    /// Text that is parallel to its side, at a share of the way along it.
    pub fn spot(&self, side: Side, margin: Margin, line: f64, share: f64) -> MarginSpot {
        let [start, end] = self.inside(margin).span(side);
        let (along, direction) = (start + share * (end - start), LabelDirection::Parallel);
        MarginSpot { side, margin, line, along, direction, across: Some(share), down: None }
    }

    pub fn margin_text(&mut self, label: &Label, spot: MarginSpot, text: TextStyle) {
        let anchor = self.margin_anchor(spot);
        let clipping = if spot.margin == Margin::Outer { Clipping::Device } else { Clipping::Figure };
        self.reaching(clipping).text(label, anchor, text);
    }

    fn margin_anchor(&self, spot: MarginSpot) -> Anchor {
        let MarginSpot { side, margin, line, along, .. } = spot;
        let bias = self.style.baseline_bias;
        if spot.direction.is_parallel_to(side) {
            let baseline = if let Side::Bottom | Side::Right = side { 1.0 - bias } else { bias };
            let at = self.in_margin(side, margin, line + baseline / self.canvas.arrangement.line_scale, along);
            let angle = if side.is_horizontal() { 0.0 } else { 90.0 };
            Anchor::adjusted(at, spot.across.unwrap_or(0.5), spot.down.unwrap_or(0.0)).turned(angle)
        } else {
            let across = spot.across.unwrap_or(if let Side::Bottom | Side::Left = side { 1.0 } else { 0.0 });
            let angle = if side.is_horizontal() { 90.0 } else { 0.0 };
            Anchor::adjusted(self.in_margin(side, margin, line, along), across, spot.down.unwrap_or(0.5)).turned(angle)
        }
    }

    /// The main title, which stands on `line` or else in the middle of the top margin.
    pub fn main_title(&mut self, label: &Label, margin: Margin, line: Option<f64>, text: TextStyle) {
        let (arrangement, share) = (&self.canvas.arrangement, self.style.justification);
        let margins = if margin == Margin::Outer { arrangement.outer_margins } else { arrangement.margins };
        let middle = margins.in_lines(self.canvas.regions.line)[Side::Top as usize] / 2.0;
        let along = self.spot(Side::Top, margin, 0.0, share).along;
        let at = self.in_margin(Side::Top, margin, line.unwrap_or(middle), along);
        let clipping = if margin == Margin::Outer { Clipping::Device } else { Clipping::Figure };
        self.reaching(clipping).text(label, Anchor::adjusted(at, share, if line.is_some() { 0.0 } else { 0.5 }), text);
    }

    pub fn axis(&mut self, axis: &Axis) {
        let mut painter = self.reaching(Clipping::Device);
        painter.axis_lines(axis);
        painter.tick_labels(axis);
    }

    fn axis_lines(&mut self, axis: &Axis) {
        let (side, scale) = (axis.side, self.canvas.scale(axis.side));
        let [start, end] = self.canvas.regions.plot.span(side);
        let place = |painter: &Self, value| {
            let along = painter.canvas.locate_along(side, value).max(start).min(end);
            painter.in_margin(side, axis.margin, axis.line, along)
        };
        let Some((first, last)) = axis.ticks.first().zip(axis.ticks.last()) else { return };
        self.shape(Shape { role: Role::Axis, ..Shape::line([place(self, first.0), place(self, last.0)], axis.pen) });
        let length = self.tick_length(side);
        let role = if length.abs() <= self.canvas.regions.line { Role::Tick } else { Role::Data };
        for &(value, _) in axis.ticks.iter().filter(|(value, _)| scale.shows(*value)) {
            let foot = place(self, value);
            self.shape(Shape { role, ..Shape::line([foot, foot - side.outward() * length], axis.tick_pen) });
        }
    }

    /// Positive for ticks that point into the plot.
    fn tick_length(&self, side: Side) -> f64 {
        let (plot, share) = (self.canvas.regions.plot, self.style.tick_share);
        match share.abs() {
            0.5.. => share.clamp(-10.0, 10.0) * if side.is_horizontal() { plot.height() } else { plot.width() },
            0.0.. => share * plot.width().min(plot.height()),
            _ => self.style.tick_lines.clamp(-1e3, 1e3) * self.canvas.regions.line,
        }
    }

    /// A label that would crowd the one before it is left out.
    fn tick_labels(&mut self, axis: &Axis) {
        let Axis { side, margin, across, down, .. } = *axis;
        let (direction, lettering) = (self.style.label_direction, self.lettering(axis.text));
        let is_parallel = direction.is_parallel_to(side);
        let extent = |label: &Label| if is_parallel { label.size(lettering).x } else { label.size(lettering).y };
        let gap = axis.gap.unwrap_or(if is_parallel { 1.0 } else { 0.25 }) * extent(&"m".into());
        let line = axis.line + self.style.axis_lines[1] - self.style.axis_lines[2];
        let mut previous: Option<(f64, f64)> = None;
        for (value, label) in &axis.ticks {
            let Some(label) = label.as_ref().filter(|_| self.canvas.scale(side).shows(*value)) else { continue };
            let (along, half) = (self.canvas.locate_along(side, *value), extent(label) / 2.0);
            if previous.is_none_or(|(other, other_half)| (along - other).abs() - half - other_half >= gap) {
                let anchor = self.margin_anchor(MarginSpot { side, margin, line, along, direction, across, down });
                self.text_as(Role::Tick, label, anchor, axis.text);
                previous = Some((along, half));
            }
        }
    }

    /// The sides of `region` that make it look like the character `shape`.
    pub fn frame(&mut self, region: Rect, shape: char, pen: Pen) {
        let path: &[usize] = match shape.to_ascii_lowercase() {
            'o' => &[0, 1, 2, 3, 0],
            'l' => &[3, 0, 1],
            '7' => &[1, 2, 3],
            'c' | '[' => &[2, 3, 0, 1],
            ']' => &[0, 1, 2, 3],
            'u' => &[3, 0, 1, 2],
            _ => return,
        };
        let corners: Vec<Point> = path.iter().map(|&corner| region.corners()[corner]).collect();
        self.reaching(Clipping::Device).shape(Shape { role: Role::Axis, ..Shape::line(corners, pen) });
    }

    /// The line across all that shows, at a value on the scale of `side`.
    pub fn rule(&mut self, side: Side, value: f64, pen: Pen) {
        let (along, clip) = (self.canvas.locate_along(side, value), self.clip());
        let upright = [point(along, clip.bottom), point(along, clip.top)];
        self.line(
            if side.is_horizontal() { upright } else { [point(clip.left, along), point(clip.right, along)] },
            pen,
        );
    }
}
