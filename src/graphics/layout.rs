//! The division of a page into figures, by `mfrow`, `mfcol` or `layout`.

use super::geometry::point;
use super::{Point, Rect};

/// The width of a column or the height of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Share(f64),
    Points(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub widths: Vec<Extent>,
    pub heights: Vec<Extent>,
    /// The figure that each cell belongs to, column by column, counted from 1. A cell of 0 stays empty.
    pub cells: Vec<usize>,
    /// Whether a share is as long across as it is down.
    pub keeps_shape: bool,
}

impl Layout {
    pub fn by_columns(rows: usize, columns: usize) -> Layout {
        let equal = |count| vec![Extent::Share(1.0); count];
        Layout {
            widths: equal(columns),
            heights: equal(rows),
            cells: (1..=rows * columns).collect(),
            keeps_shape: false,
        }
    }

    pub fn by_rows(rows: usize, columns: usize) -> Layout {
        let cells = (0..rows * columns).map(|i| i % rows * columns + i / rows + 1).collect();
        Layout { cells, ..Layout::by_columns(rows, columns) }
    }

    pub fn rows(&self) -> usize {
        self.heights.len()
    }

    pub fn columns(&self) -> usize {
        self.widths.len()
    }

    pub fn figure_count(&self) -> usize {
        self.cells.iter().copied().max().unwrap_or(1)
    }

    /// Text is smaller on a page of many figures.
    pub fn text_scale(&self) -> f64 {
        match (self.rows(), self.columns()) {
            (3.., _) | (_, 3..) => 0.66,
            (2, 2) => 0.83,
            _ => 1.0,
        }
    }

    /// The row and the column of each of a figure's cells, counted from 0.
    pub fn cells_of(&self, figure: usize) -> impl Iterator<Item = (usize, usize)> {
        let positions = self.cells.iter().enumerate().filter(move |&(_, &owner)| owner == figure);
        positions.map(|(i, _)| (i % self.rows(), i / self.rows()))
    }

    /// Where a figure lies, when all of them are laid out in `area`.
    pub fn figure(&self, figure: usize, area: Rect) -> Rect {
        let mut share = point(share_length(&self.widths, area.width()), share_length(&self.heights, area.height()));
        if self.keeps_shape {
            share = point(share.x.min(share.y), share.x.min(share.y));
        }
        let (across, down) = (boundaries(&self.widths, share.x), boundaries(&self.heights, share.y));
        let top_left = area.centre() + point(-across[self.columns()], down[self.rows()]) * 0.5;
        let corner = |row: usize, column: usize| -> Point { top_left + point(across[column], -down[row]) };
        Rect::around(self.cells_of(figure).flat_map(|(row, column)| [corner(row, column), corner(row + 1, column + 1)]))
    }
}

/// The length of one share of what the fixed extents leave.
fn share_length(extents: &[Extent], available: f64) -> f64 {
    let (shares, left) = extents.iter().fold((0.0, available), |(shares, left), extent| match extent {
        Extent::Share(share) => (shares + share, left),
        Extent::Points(length) => (shares, left - length),
    });
    left / shares
}

fn boundaries(extents: &[Extent], share_length: f64) -> Vec<f64> {
    let ends = extents.iter().scan(0.0, |end, extent| {
        *end += match extent {
            Extent::Share(share) => share * share_length,
            Extent::Points(length) => *length,
        };
        Some(*end)
    });
    std::iter::once(0.0).chain(ends).collect()
}
