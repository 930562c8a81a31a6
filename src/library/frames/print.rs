//! A data frame as text.

use super::matrix::flattened;
use super::view;
use crate::display::{PrintOptions, format_cells, matrix_grid, text};
use crate::library::prelude::*;
use crate::value::combine;

builtins! {
    /// Shows a data frame.
    ///
    /// - digits: how many significant digits to show.
    /// - row.names: `FALSE` to leave out the row names.
    ///
    /// > print(data.frame(x = c(1.234, 5.678)), digits = 2, row.names = FALSE)
    "print.data.frame(x, ..., digits = NULL, quote = FALSE, right = TRUE, row.names = TRUE, max = NULL)"
        => print, invisible;

    /// Turns every column of a data frame into text.
    ///
    /// - ...: arguments for `format`, such as `nsmall`.
    ///
    /// > format(data.frame(x = c(1, 2.5)), nsmall = 2)
    "format.data.frame(x, ...)" => format;
}

fn print(
    r: &mut Interpreter,
    x: Value,
    mut extra: Dots,
    digits: Option<usize>,
    quote: bool,
    right: bool,
    row_names: Value,
    max: Option<usize>,
) -> Result<Value> {
    let (frame, usual) = (view(&x)?, r.options.printing());
    let (rows, count) = (frame.row_count(), frame.columns.len());
    let mut report = Report::default();
    if count == 0 {
        report.line(format!("data frame with 0 columns and {rows} row{}", if rows == 1 { "" } else { "s" }));
    } else if rows == 0 {
        r.print_default(&frame.names.into(), &PrintOptions { quote: false, ..usual })?;
        report.line("<0 rows> (or 0-length row.names)");
    } else {
        ensure!(digits.is_none_or(|digits| digits <= 22), "invalid digits argument");
        let options = PrintOptions {
            digits: digits.unwrap_or(usual.digits),
            na_print: extra.remove::<Str>("na.print")?.map(|text| text.to_string()),
            gap: extra.remove("print.gap")?.unwrap_or(usual.gap),
            quote,
            right,
            ..usual
        };
        let shown = rows.min(max.unwrap_or(options.max) / count);
        let head = if shown < rows { frame.take_rows(&Vec::from_iter(0..shown))? } else { x.clone() };
        report.grid(grid(r, view(&head)?, &row_names, &options)?);
        if shown < rows {
            report.line(format!(" [ reached 'max' / getOption(\"max.print\") -- omitted {} rows ]", rows - shown));
        }
    }
    r.show(&report)?;
    Ok(x)
}

fn grid(r: &mut Interpreter, frame: Frame, row_names: &Value, options: &PrintOptions) -> Result<Grid> {
    let rows = frame.row_count();
    let columns = flattened(frame, &mut |column| column_text(r, column, options.digits))?;
    let labels = match row_names.view() {
        View::Logical([Logical::False]) => Value::zeros(Kind::Character, rows),
        View::Logical(_) => frame.row_names(),
        _ => Value::from(&*row_names.strings()?),
    };
    ensure!(labels.len() == rows, "length of 'dimnames' [1] not equal to array extent");
    let cells = combine::concatenate(columns.iter().map(|column| &column.cells))?;
    let headers: Value = columns.iter().map(|column| column.name.clone()).collect();
    let matrix = Value::matrix(cells, rows, columns.len()).with_dimnames([labels, headers]);
    Ok(Grid { is_data: true, ..matrix_grid(&matrix, options) })
}

fn column_text(r: &mut Interpreter, column: &Value, digits: usize) -> Result<Value> {
    let method = r.method_for("format", column, &r.caller())?;
    let is_users = matches!(method, Some(Value::Closure(_)));
    if column.is_factor() && !is_users {
        return Ok(column.defactored());
    }
    if column.is_list() && !is_users && !column.inherits("POSIXlt") {
        let cells = column.items().iter().map(|item| item_text(r, item, column, digits)).collect::<Result<Value>>()?;
        return Ok(cells.with_shape_of(column));
    }
    if method.is_some() && (is_users || column.explicit_class() != ["AsIs"]) {
        let digits = (digits != r.options.digits()).then(|| Arg::named("digits", digits));
        let texts = r.call_base("format", std::iter::once(column.clone().into()).chain(digits).collect())?;
        return texts.coerced(Kind::Character);
    }
    if column.is_character() {
        return Ok(column.clone());
    }
    let cells = format_cells(column.view(), &PrintOptions { digits, ..r.options.printing() });
    Ok(Value::texts(text::justify(&cells, Align::Right)).with_shape_of(column))
}

/// An item of a list column in one cell, which `I()` keeps short.
fn item_text(r: &mut Interpreter, item: &Value, column: &Value, digits: usize) -> Result<Str> {
    const WIDEST_AS_IS: usize = 12;
    let is_as_is = column.inherits("AsIs");
    if item.is_null() {
        return Ok(if is_as_is { "" } else { "NULL" }.into());
    }
    let elements = combine::unlist(item, true, false)?;
    let mut args = vec![elements.into(), Arg::named("digits", digits), Arg::named("justify", "none")];
    args.push(Arg::named("trim", !is_as_is));
    let texts = r.call_base("format", args)?;
    let joined = texts.strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join(", ");
    if is_as_is && text::width(&joined) > WIDEST_AS_IS {
        return Ok(format!("{}....", joined.chars().take(WIDEST_AS_IS - 4).collect::<String>()).into());
    }
    Ok(joined.into())
}

fn format(r: &mut Interpreter, x: Value, mut options: Dots) -> Result<Value> {
    let frame = view(&x)?;
    if options.get("justify").is_none() {
        options.0.push(Arg::named("justify", "none"));
    }
    let mut columns = Vec::new();
    for column in frame.columns {
        let args = std::iter::once(column.clone().into()).chain(options.iter().cloned()).collect();
        let texts = r.call_base("format", args)?;
        columns.push(if texts.is_character() && texts.dim().is_none() { texts.with_class(&["AsIs"]) } else { texts });
    }
    Ok(Frame::assemble(frame.names.to_vec(), columns, frame.row_names()))
}
