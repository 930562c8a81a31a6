//! The formats in which a page can be drawn.

pub mod pdf;
pub mod raster;
pub mod svg;
pub mod terminal;
