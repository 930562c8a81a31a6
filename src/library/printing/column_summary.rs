//! `summary` of a data frame or a matrix: each column's own summary, side by side.

use super::format::FormatOptions;
use super::summary::{HIDDEN_DIGITS, format_summary, summary_digits};
use crate::display::text::{justify, pad, widest, width};
use crate::library::prelude::*;

builtins! {
    /// Summarises each column of a data frame.
    ///
    /// - maxsum: the most levels of a factor to count.
    ///
    /// > summary(data.frame(height = c(1.6, 1.8, 1.7), group = factor(c("a", "b", "a"))))
    "summary.data.frame(object, maxsum = 7L, digits = max(3L, getOption(\"digits\") - 3L), ...)" => summarise_frame;

    /// Summarises each column of a matrix.
    ///
    /// > summary(matrix(1:6, ncol = 2))
    "summary.matrix(object, maxsum = 7L, digits = max(3L, getOption(\"digits\") - 3L), ...)" => summarise_matrix;
}

/// Each column's statistics are rounded to this many digits, which hides the noise of arithmetic.
const KEPT_DIGITS: i32 = 12;
const GAP: &str = "  ";

fn summarise_matrix(r: &mut Interpreter, x: Value, most: usize, digits: Option<i32>, extra: Dots) -> Result<Value> {
    let frame = r.call_on("as.data.frame.matrix", &x)?;
    summarise_frame(r, frame, most, digits, extra)
}

fn summarise_frame(r: &mut Interpreter, x: Value, most: usize, digits: Option<i32>, extra: Dots) -> Result<Value> {
    let options = FormatOptions::with_digits(summary_digits(r, digits)?);
    let names = x.names().unwrap_or_default().iter().chain(std::iter::repeat(&Str::NA));
    let mut columns = Vec::new();
    for (name, column) in names.zip(x.items().iter()) {
        let own = [column.clone().into(), Arg::named("maxsum", most), Arg::named("digits", KEPT_DIGITS)];
        let summary = r.call_base("summary", own.into_iter().chain(extra.iter().cloned()).collect())?;
        let texts = format_summary(r, &summary, &options, HIDDEN_DIGITS)?;
        columns.push(match texts.matrix_shape() {
            Some(shape) => merged_columns(name, &texts, shape),
            None => labelled_column(name, &texts)?,
        });
    }
    let rows = columns.iter().map(|column| column.cells.len()).max().unwrap_or(0);
    let cells = columns
        .iter()
        .flat_map(|column| (0..rows).map(|i| column.cells.get(i).map_or(Str::NA, |cell| cell.as_str().into())));
    let labels = [Value::texts(vec![""; rows]), Value::texts(columns.iter().map(|column| column.header.as_str()))];
    Ok(Value::matrix(cells.collect::<Value>(), rows, columns.len()).with_dimnames(labels).with_class(&["table"]))
}

/// Entries such as `Median :5.80`, with the name centred over their colons.
fn labelled_column(name: &str, texts: &Value) -> Result<Column> {
    let labels = justify(texts.names().unwrap_or_default(), Align::Left);
    let cells =
        labels.iter().zip(texts.strings()?.iter()).map(|(label, text)| format!("{label}:{text}{GAP}")).collect();
    let indent = widest(&labels).saturating_sub(width(name).div_ceil(2));
    Ok(Column::new(" ".repeat(indent) + name, cells))
}

/// A column that is itself a matrix or a list has a whole table for its summary.
fn merged_columns(name: &str, texts: &Value, (rows, count): (usize, usize)) -> Column {
    let cells = texts.slice::<Str>().unwrap_or_default();
    let columns = widest(cells);
    let header = |label: &Str| pad(&format!("{name}.{}", label.trim_start()), columns, Align::Centre);
    let row = |i: usize| (0..count).map(|j| cells[j * rows + i].as_str()).collect::<Vec<_>>().join(GAP);
    let headers: Vec<String> = texts.labels(1).unwrap_or_default().iter().map(header).collect();
    Column::new(headers.join(GAP), (0..rows).map(row).collect())
}
