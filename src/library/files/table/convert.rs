//! Tables and values from text that is already cut into cells, or can be cut by position.

use super::cells::Spelling;
use super::fields::skip_lines;
use crate::library::files::encoding::Charset;
use crate::library::files::reading::{Input, Typing};
use crate::library::prelude::*;

builtins! {
    /// Turns text into logical values or numbers, if all of it can be, as `read.table` does with each column.
    ///
    /// - as.is: `FALSE` to make a factor of any other text.
    ///
    /// > type.convert(c("3", "NA", "12"), as.is = TRUE)
    "type.convert(x, na.strings = \"NA\", as.is, dec = \".\", numerals = \"allow.loss\", tryLogical = TRUE, ...)"
        => type_convert, generic, ignores_dots, refuses("numerals");

    /// Reads a table in which each column takes a fixed number of characters.
    ///
    /// - widths: the characters in each column. A negative number skips that many.
    /// - ...: any argument of `read.table`.
    ///
    /// > read.fwf(textConnection(c("12345", "67890")), c(2, 3))
    "read.fwf(file, widths, header = FALSE, sep = \"\\t\", skip = 0L, n = -1L, fileEncoding = \"\", ...)" => read_fixed;
}

fn type_convert(x: Value, missing: Texts, as_is: Option<bool>, decimal: Str, has_logicals: bool) -> Result<Value> {
    if as_is.is_none() {
        warn("'as.is' should be specified by the caller; using TRUE");
    }
    converted(&x, &Spelling { has_logicals, ..Spelling::new(Some(missing), &decimal)? }, as_is.unwrap_or(true))
}

fn converted(x: &Value, spelling: &Spelling, keeps_text: bool) -> Result<Value> {
    if let Some(items) = x.slice::<Value>() {
        let items = items.iter().map(|item| converted(item, spelling, keeps_text)).collect::<Result<Value>>()?;
        return Ok(items.with_attributes_of(x));
    }
    let values = Value::from(spelling.convert(x.strings()?.iter().map(Str::get)));
    let values = if values.is_character() && !keeps_text { Factor::from_values(&values)? } else { values };
    Ok(values.with_attributes_where(x, |name| name == "dim" || name == "dimnames"))
}

fn read_fixed(
    r: &mut Interpreter,
    file: Value,
    widths: Numbers,
    has_header: bool,
    separator: Str,
    skip: usize,
    most_rows: f64,
    encoding: Str,
    Dots(mut args): Dots,
) -> Result<Value> {
    let input = Input::open(r, &file, Charset::named(&encoding)?, Typing::UntilBlankLine)?;
    let mut lines = input.text()[skip_lines(input.text(), 0, skip)..].lines();
    let header = has_header.then(|| lines.next()).flatten().map(Str::from);
    let rows =
        lines.take(super::request::limit(Some(most_rows))).map(|line| cut(line, &widths).join(&separator).into());
    let text: Vec<Str> = header.into_iter().chain(rows).collect();
    input.consume(input.text().len());
    args.extend([
        Arg::named("text", text),
        Arg::named("header", has_header),
        Arg::named("sep", separator),
        Arg::named("quote", ""),
    ]);
    r.call_base("read.table", args)
}

fn cut<'a>(mut line: &'a str, widths: &[f64]) -> Vec<&'a str> {
    let mut cells = Vec::new();
    for &width in widths {
        let cell;
        (cell, line) = line.split_at(line.char_indices().nth(width.abs() as usize).map_or(line.len(), |(end, _)| end));
        cells.extend((width >= 0.0).then_some(if cell.is_empty() { "NA" } else { cell }));
    }
    cells
}
