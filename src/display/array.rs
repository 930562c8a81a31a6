//! Matrices and arrays as grids.

use super::cells::label;
use super::text::pad;
use super::{Align, Column, Grid, PrintOptions, Report, RowLabels, format_cells};
use crate::value::{Kind, Value};

/// The size of a two-way slice, or of the part of it that is shown.
#[derive(Clone, Copy)]
struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    fn of(x: &Value) -> Shape {
        let extents = x.extents();
        Shape { rows: extents[0], columns: extents.get(1).copied().unwrap_or(1) }
    }

    /// As many whole rows as have at most `cells` cells, or else the start of the first row.
    fn limited_to(self, cells: usize) -> Shape {
        let columns = self.columns.min(cells.max(1));
        Shape { rows: self.rows.min((cells / columns.max(1)).max(1)), columns }
    }

    /// What is left out when only `shown` is printed, such as `["2 rows", "1 column"]`.
    fn beyond(self, shown: Shape) -> Vec<String> {
        let parts = [(self.rows - shown.rows, "row"), (self.columns - shown.columns, "column")];
        parts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect()
    }
}

/// The grid that `print` shows for a matrix, or for the first slice of an array.
pub fn matrix_grid(x: &Value, options: &PrintOptions) -> Grid {
    slice_grid(x, 0, Shape::of(x), options)
}

/// The top left corner of the two-way slice that starts at element `offset`.
fn slice_grid(x: &Value, offset: usize, shown: Shape, options: &PrintOptions) -> Grid {
    let (rows, is_text) = (Shape::of(x).rows, x.kind() >= Kind::Character);
    let align = if is_text && !options.right { Align::Left } else { Align::Right };
    let column = |j: usize| {
        let start = offset + j * rows;
        let positions = Vec::from_iter(start..x.len().min(start + shown.rows));
        let mut column = Column::new("", format_cells(x.gather(&positions).view(), options)).aligned(align);
        column.header = match x.labels(1).and_then(|labels| labels.get(j)) {
            Some(name) => label(name),
            // Over text, a column's number stays on the left even if the text goes right.
            None => pad(&format!("[,{}]", j + 1), if is_text { column.width() } else { 0 }, Align::Left),
        };
        column
    };
    Grid {
        row_labels: x.labels(0).map_or(RowLabels::Numbered(shown.rows), |labels| {
            RowLabels::Named(labels.iter().take(shown.rows).map(label).collect())
        }),
        titles: x.axis_titles().and_then(|titles| Some((titles.first()?.to_string(), titles.get(1)?.to_string()))),
        columns: (0..shown.columns).map(column).collect(),
        gap: options.gap,
        is_data: false,
    }
}

pub(super) fn report_matrix(report: &mut Report, x: &Value, options: &PrintOptions) {
    let whole = Shape::of(x);
    if whole.rows == 0 && whole.columns == 0 {
        report.line("<0 x 0 matrix>");
        return;
    }
    let shown = whole.limited_to(options.max);
    let omitted = whole.beyond(shown);
    report.grid(slice_grid(x, 0, shown, options));
    if !omitted.is_empty() {
        report.line(omission(&omitted.join(" and ")));
    }
}

/// An array of three or more dimensions, one two-way slice at a time.
pub(super) fn report_slices(report: &mut Report, x: &Value, options: &PrintOptions) {
    let (whole, extents) = (Shape::of(x), x.extents());
    let (slice_size, count) = (whole.rows * whole.columns, extents[2..].iter().product::<usize>());
    if count == 0 {
        let shape: Vec<String> = extents.iter().map(usize::to_string).collect();
        report.line(format!("<{} array of {}>", shape.join(" x "), x.kind().name()));
        report.grid(slice_grid(x, 0, whole, options)).line("");
    }
    let slices_shown = count.min(options.max.div_ceil(slice_size.max(1)));
    let mut shown = whole;
    for slice in 0..slices_shown {
        shown = whole.limited_to(options.max - slice * slice_size);
        report.line(slice_heading(x, slice)).line("").grid(slice_grid(x, slice * slice_size, shown, options)).line("");
    }
    let omitted =
        if slices_shown < count { counted(count - slices_shown, "slice") } else { whole.beyond(shown).join(" ") };
    if !omitted.is_empty() {
        report.text(omission(&omitted)).line(" ");
    }
}

/// The place of a slice, such as `, , Sex = Male`.
fn slice_heading(x: &Value, slice: usize) -> String {
    let (mut heading, mut rest) = (String::from(", "), slice);
    for (axis, extent) in x.extents().into_iter().enumerate().skip(2) {
        let title = x.axis_titles().and_then(|titles| titles.get(axis));
        heading += &match (title, x.labels(axis).and_then(|labels| labels.get(rest % extent))) {
            (Some(title), Some(level)) => format!(", {title} = {level}"),
            (None, Some(level)) => format!(", {level}"),
            (_, None) => format!(", {}", rest % extent + 1),
        };
        rest /= extent;
    }
    heading
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn omission(what: &str) -> String {
    format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]")
}
