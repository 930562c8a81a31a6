//! Coordinates, a display list, and its renderers. Nothing here sees an R value.
//!
//! A [`Canvas`] holds the state that `par` shows. A [`Painter`] adds items to its [`Page`], and each
//! module of [`render`] turns a page into one format. Lengths are in points, up from the bottom left.

pub mod axis;
pub mod canvas;
pub mod colour;
pub mod colour_space;
pub mod font;
pub mod geometry;
pub mod label;
pub mod layout;
pub mod legend;
pub mod marker;
pub mod math;
pub mod page;
pub mod painter;
pub mod palette;
pub mod pretty;
pub mod regions;
pub mod render;
pub mod scale;
pub mod style;
pub mod surface;

pub use canvas::Canvas;
pub use colour::Colour;
pub use geometry::{Point, Rect, Side};
pub use label::Label;
pub use page::Page;
pub use painter::Painter;

pub const POINTS_PER_INCH: f64 = 72.0;
pub const CENTIMETRES_PER_INCH: f64 = 2.54;

/// Why nothing can be drawn, in R's words.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PlotError {
    #[error("plot.new has not been called yet")]
    NoPlot,
    #[error("outer margins too large (figure region too small)")]
    OuterMarginsTooLarge,
    #[error("figure region too large")]
    FigureTooLarge,
    #[error("figure margins too large")]
    MarginsTooLarge,
    #[error("plot region too large")]
    PlotTooLarge,
}
