//! How values look: numbers as text, results as lines and grids, and the two ways to draw a grid.
//!
//! A print method builds a [`Report`] once. [`Style::R`] lays it out byte for byte as R does, and
//! [`Style::Table`] draws its grids as tables for a terminal.

mod array;
mod cells;
pub mod marks;
mod number;
mod p_value;
mod plain;
mod print;
pub mod printf;
mod report;
mod table;
pub mod text;

pub use array::matrix_grid;
pub use cells::{PrintOptions, format_cells, logical_text};
pub use number::{Notation, NumberFormat, format_number, format_numbers};
pub use p_value::{format_p_values, format_p_values_with};
pub use print::{Output, deeper, print_value};
pub use report::{Block, Column, Grid, Report, RowLabels, Style};
pub use text::Align;
