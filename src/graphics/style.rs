//! The graphical parameters that one call can override.

use super::Colour;
use super::marker::Symbol;
use super::page::{Cap, Dashes, Join, Pen};
use super::scale::Padding;

#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// `cex`: the size of text and symbols, relative to the device's.
    pub scale: f64,
    pub point_size: f64,
    pub family: String,
    pub font: i32,
    pub line_spacing: f64,
    pub justification: f64,
    pub rotation: f64,
    pub colour: Colour,
    pub foreground: Colour,
    pub background: Colour,
    pub symbol: Symbol,
    pub dashes: Dashes,
    pub line_width: f64,
    pub cap: Cap,
    pub join: Join,
    pub clipping: Clipping,
    pub has_titles: bool,
    /// `bty`: the character that the box around the plot looks like.
    pub frame: char,
    pub main: TextStyle,
    pub subtitle: TextStyle,
    pub axis_title: TextStyle,
    pub tick_label: TextStyle,
    pub label_direction: LabelDirection,
    /// `mgp`: the lines of the margin that take an axis's title, its labels and its line.
    pub axis_lines: [f64; 3],
    /// `lab`: the intervals wanted on the x axis and on the y axis, and a number that R ignores.
    pub intervals: [usize; 3],
    /// `tck`: a share of the plot, inwards. It counts unless it is `NaN`.
    pub tick_share: f64,
    /// `tcl`: in lines, inwards.
    pub tick_lines: f64,
    /// How far above the bottom of a line of the margin its text stands.
    pub baseline_bias: f64,
    pub x: AxisStyle,
    pub y: AxisStyle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub scale: f64,
    pub colour: Colour,
    pub font: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxisStyle {
    pub padding: Padding,
    /// `xaxt`: `n` for no axis.
    pub kind: char,
}

/// `xpd`: the region outside which nothing shows.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Clipping {
    Plot,
    Figure,
    Device,
}

/// `las`, in the order in which R numbers it from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelDirection {
    Parallel,
    Horizontal,
    Perpendicular,
    Vertical,
}

impl Style {
    pub fn new(point_size: f64, background: Colour) -> Style {
        let text = TextStyle { scale: 1.0, colour: Colour::BLACK, font: 1 };
        let axis = AxisStyle { padding: Padding::Regular, kind: 's' };
        Style {
            scale: 1.0,
            point_size,
            family: String::new(),
            font: 1,
            line_spacing: 1.0,
            justification: 0.5,
            rotation: 0.0,
            colour: Colour::BLACK,
            foreground: Colour::BLACK,
            background,
            symbol: Symbol::Numbered(1),
            dashes: Dashes::SOLID,
            line_width: 1.0,
            cap: Cap::Round,
            join: Join::Round,
            clipping: Clipping::Plot,
            has_titles: true,
            frame: 'o',
            main: TextStyle { scale: 1.2, font: 2, ..text },
            subtitle: text,
            axis_title: text,
            tick_label: text,
            label_direction: LabelDirection::Parallel,
            axis_lines: [3.0, 1.0, 0.0],
            intervals: [5, 5, 7],
            tick_share: f64::NAN,
            tick_lines: -0.5,
            baseline_bias: 0.2,
            x: axis,
            y: axis,
        }
    }

    pub fn pen(&self) -> Pen {
        let width = self.line_width * Pen::UNIT_WIDTH;
        Pen { colour: self.colour, width, dashes: self.dashes, cap: self.cap, join: self.join }
    }

    /// The style of text inside the plot.
    pub fn text(&self) -> TextStyle {
        TextStyle { scale: 1.0, colour: self.colour, font: self.font }
    }
}
