//! Matrices and arrays as grids.

use super::cells::label;
use super::{Align, Column, Grid, PrintOptions, Report, RowLabels, format_cells};
use crate::value::{Kind, Value};

/// The grid that `print` shows for a matrix, or for the first slice of an array.
pub fn matrix_grid(x: &Value, options: &PrintOptions) -> Grid {
    slice_grid(x, 0, x.row_count(), options)
}

/// The first `shown` rows of the two-way slice that starts at element `offset`.
fn slice_grid(x: &Value, offset: usize, shown: usize, options: &PrintOptions) -> Grid {
    let extents = x.extents();
    let (rows, columns) = (extents[0], extents.get(1).copied().unwrap_or(1));
    let is_text = x.kind() >= Kind::Character;
    let align = if is_text && !options.right { Align::Left } else { Align::Right };
    let column = |j: usize| {
        let start = offset + j * rows;
        let header = x.labels(1).and_then(|labels| labels.get(j)).map_or_else(|| format!("[,{}]", j + 1), label);
        Column::new(header, format_cells(x.gather(&Vec::from_iter(start..start + shown)).view(), options))
            .aligned(align)
    };
    Grid {
        row_labels: x.labels(0).map_or(RowLabels::Numbered(shown), |labels| {
            RowLabels::Named(labels.iter().take(shown).map(label).collect())
        }),
        titles: x.axis_titles().and_then(|titles| Some((titles.first()?.to_string(), titles.get(1)?.to_string()))),
        columns: (0..columns).map(column).collect(),
        gap: options.gap,
        is_data: false,
    }
}

pub(super) fn report_matrix(report: &mut Report, x: &Value, (rows, columns): (usize, usize), options: &PrintOptions) {
    if rows == 0 && columns == 0 {
        report.line("<0 x 0 matrix>");
        return;
    }
    let shown = rows.min(options.max / columns.max(1));
    report.grid(slice_grid(x, 0, shown, options));
    if shown < rows {
        report.line(omission(rows - shown, "row", "rows"));
    }
}

/// An array of three or more dimensions, one two-way slice at a time.
pub(super) fn report_slices(report: &mut Report, x: &Value, options: &PrintOptions) {
    let extents = x.extents();
    let (slice_size, count) = (extents[0] * extents[1], extents[2..].iter().product::<usize>());
    if count == 0 {
        let shape: Vec<String> = extents.iter().map(usize::to_string).collect();
        report.line(format!("<{} array of {}>", shape.join(" x "), x.kind().name()));
        report
            .grid(slice_grid(x, 0, extents[0], &PrintOptions { na_print: Some(String::new()), ..options.clone() }))
            .line("");
    }
    let shown = count.min(options.max.div_ceil(slice_size.max(1)));
    for slice in 0..shown {
        report.text(", ");
        let mut rest = slice;
        for (axis, &extent) in extents.iter().enumerate().skip(2) {
            let title = x.axis_titles().and_then(|titles| titles.get(axis));
            report.text(match (title, x.labels(axis).and_then(|labels| labels.get(rest % extent))) {
                (Some(title), Some(level)) => format!(", {title} = {level}"),
                (None, Some(level)) => format!(", {level}"),
                (_, None) => format!(", {}", rest % extent + 1),
            });
            rest /= extent;
        }
        report.text("\n\n").grid(slice_grid(x, slice * slice_size, extents[0], options)).line("");
    }
    if shown < count {
        report.line(omission(count - shown, "slice", "slices"));
    }
}

pub(super) fn omission(count: usize, one: &str, many: &str) -> String {
    format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {count} {} ]", if count == 1 { one } else { many })
}
