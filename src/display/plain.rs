//! Grids laid out as R lays them out.

use super::text::{Align, widest, width, write_padded};
use super::{Column, Grid};

/// Row labels sit at least this far in from their title.
const INDENT_UNDER_TITLE: usize = 2;

pub(super) fn write_grid(out: &mut String, grid: &Grid, line_width: usize) {
    let labels = grid.row_labels.texts();
    let narrowest = if matches!(grid.row_labels, super::RowLabels::Numbered(_)) { 4 } else { 0 };
    let label_width = widest(labels.iter()).max(narrowest);
    let indent =
        grid.titles.as_ref().map_or(0, |(title, _)| width(title).saturating_sub(label_width).max(INDENT_UNDER_TITLE));
    let margin = indent + label_width;
    for band in grid.bands(line_width.saturating_sub(margin + 1), grid.gap) {
        let widths: Vec<usize> = band.iter().map(Column::width).collect();
        let write_row = |out: &mut String, label: &str, cell: &dyn Fn(&Column) -> Option<&str>| {
            write_padded(out, label, margin, Align::Left);
            for (column, &width) in band.iter().zip(&widths) {
                // An array with no elements has labels but no cells.
                let Some(text) = cell(column) else { continue };
                write_padded(out, "", grid.gap, Align::Left);
                write_padded(out, text, width, column.align);
            }
            out.push('\n');
        };
        if let Some((_, column_title)) = &grid.titles {
            *out += &format!("{}{column_title}\n", " ".repeat(margin));
        }
        write_row(out, grid.titles.as_ref().map_or("", |(title, _)| title), &|column| Some(&column.header));
        for (i, label) in labels.iter().enumerate() {
            write_row(out, &(" ".repeat(indent) + label), &|column| (!column.cells.is_empty()).then(|| column.cell(i)));
        }
    }
}

pub(super) fn write_named(out: &mut String, names: &[String], cells: &[String], gap: usize, line_width: usize) {
    let width = widest(names.iter().chain(cells));
    let per_line = (line_width / (width + gap).max(1)).max(1);
    for line in names.chunks(per_line).zip(cells.chunks(per_line)).flat_map(<[_; 2]>::from) {
        for text in line {
            write_padded(out, text, width, Align::Right);
            write_padded(out, "", gap, Align::Left);
        }
        out.push('\n');
    }
}

/// A vector with no names: `[1] 3 1 4`, each line starting with the position of its first element.
pub(super) fn indexed_lines(cells: &[String], align: Align, gap: usize, line_width: usize) -> String {
    let (width, margin) = (widest(cells), cells.len().to_string().len() + 2);
    let per_line = (line_width.saturating_sub(margin) / (width + gap).max(1)).max(1);
    let mut out = String::new();
    for (i, line) in cells.chunks(per_line).enumerate() {
        write_padded(&mut out, &format!("[{}]", i * per_line + 1), margin, Align::Right);
        for cell in line {
            write_padded(&mut out, "", gap, Align::Left);
            write_padded(&mut out, cell, width, align);
        }
        out.push('\n');
    }
    out
}
