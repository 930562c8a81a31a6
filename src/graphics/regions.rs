//! The nested regions of a page: the device, the area inside the outer margins, the figure and the plot.

use super::geometry::point;
use super::layout::Layout;
use super::{PlotError, Point, Rect};

/// In the order of [`Side`](super::Side).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margins {
    Lines([f64; 4]),
    Points([f64; 4]),
}

impl Margins {
    pub fn in_points(self, line: f64) -> [f64; 4] {
        match self {
            Margins::Lines(lines) => lines.map(|count| count * line),
            Margins::Points(points) => points,
        }
    }

    pub fn in_lines(self, line: f64) -> [f64; 4] {
        match self {
            Margins::Lines(lines) => lines,
            Margins::Points(points) => points.map(|length| length / line),
        }
    }
}

/// Where a region lies in the one around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// As the layout or the margins have it.
    Automatic,
    Fractions(Rect),
    Centred(Point),
}

impl Placement {
    fn within(self, around: Rect) -> Option<Rect> {
        match self {
            Placement::Automatic => None,
            Placement::Fractions(fractions) => Some(around.part(fractions)),
            Placement::Centred(size) => Some(Rect::centred(around.centre(), size)),
        }
    }
}

/// What the user has asked for, from which the regions follow.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrangement {
    pub outer_margins: Margins,
    pub layout: Layout,
    /// Counted from 1.
    pub current_figure: usize,
    pub figure: Placement,
    pub margins: Margins,
    pub plot: Placement,
    pub is_square: bool,
    /// `mex`: the height of a line of the margins, in lines of text.
    pub line_scale: f64,
}

impl Default for Arrangement {
    fn default() -> Arrangement {
        Arrangement {
            outer_margins: Margins::Lines([0.0; 4]),
            layout: Layout::by_rows(1, 1),
            current_figure: 1,
            figure: Placement::Automatic,
            margins: Margins::Lines([5.1, 4.1, 4.1, 2.1]),
            plot: Placement::Automatic,
            is_square: false,
            line_scale: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Regions {
    pub device: Rect,
    pub inner: Rect,
    pub figure: Rect,
    pub plot: Rect,
    /// The height of a line of the margins.
    pub line: f64,
}

impl Arrangement {
    /// Divides the page anew, so that the next plot starts one.
    pub fn divide(&mut self, layout: Layout) {
        (self.current_figure, self.figure) = (layout.figure_count(), Placement::Automatic);
        self.layout = layout;
    }

    pub fn regions(&self, device: Rect, text_line: f64) -> Regions {
        let line = text_line * self.line_scale;
        let inner = device.inset(self.outer_margins.in_points(line));
        let figure = self.figure.within(inner).unwrap_or_else(|| self.layout.figure(self.current_figure, inner));
        let room = figure.inset(self.margins.in_points(line));
        let side = room.width().min(room.height());
        let automatic =
            if self.is_square && side > 0.0 { Rect::centred(room.centre(), point(side, side)) } else { room };
        Regions { device, inner, figure, plot: self.plot.within(figure).unwrap_or(automatic), line }
    }
}

impl Regions {
    pub fn check(&self) -> Result<(), PlotError> {
        const ROUNDING: f64 = 1e-4;
        match () {
            () if !self.inner.has_area() => Err(PlotError::OuterMarginsTooLarge),
            () if !self.inner.grown(ROUNDING).encloses(self.figure) => Err(PlotError::FigureTooLarge),
            () if !self.plot.has_area() => Err(PlotError::MarginsTooLarge),
            () if !self.figure.grown(ROUNDING).encloses(self.plot) => Err(PlotError::PlotTooLarge),
            () => Ok(()),
        }
    }
}
