//! `read.table` and its relatives: from a request and some text to a data frame.

use super::body::{Body, ExtraFields, Fault, Observations, RowRules, Rows};
use super::cells::{Cells, Type};
use super::fields::{Fields, line_number, line_shown, skip_lines};
use super::header::Header;
use super::remarks::Remarks;
use super::request::{Class, Defaults, Leading, Request, RowNames};
use super::tidy::{Decimal, Tidier};
use super::{formula, layout};
use crate::library::files::excerpt;
use crate::library::files::reading::Input;
use crate::library::prelude::*;
use crate::value::group::Groups;

/// The body of a reader that differs from `read.csv` only in these defaults.
macro_rules! delimited {
    ($separator:literal, $decimal:literal) => {
        |r: &mut Interpreter,
         file,
         Explicit(header),
         Explicit(separator),
         Explicit(quotes),
         Explicit(decimal),
         Explicit(fill),
         Explicit(comment),
         dots| {
            let leading = Leading { header, separator, quotes, decimal, fill, comment };
            read(r, file, Request::new(Defaults { separator: $separator, decimal: $decimal }, leading, dots)?)
        }
    };
}

builtins! {
    /// Reads a file of comma-separated values, or a web address, into a data frame. It copes with other
    /// separators, a title above the header and the like, and says what it did.
    ///
    /// - header: whether the first line holds the names of the columns.
    /// - ...: any argument of `read.table`, such as `stringsAsFactors`, `na.strings`, `skip` or `text`.
    ///
    /// > read.csv(text = "name,height\nAda,162\nBo,175")
    "read.csv(file, header = TRUE, sep = \",\", quote = \"\\\"\", dec = \".\", fill = TRUE, comment.char = \"\", ...)"
        => delimited!(",", ".");

    /// Like `read.csv`, for files with semicolons between the values and commas for decimal points.
    ///
    /// > read.csv2(text = "town;rain\nGraz;81,5")
    "read.csv2(file, header = TRUE, sep = \";\", quote = \"\\\"\", dec = \",\", fill = TRUE, comment.char = \"\", ...)"
        => delimited!(";", ",");

    /// Like `read.csv`, for files with tabs between the values.
    ///
    /// > read.delim(text = "item\tprice\ntea bag\t0.05")
    "read.delim(file, header = TRUE, sep = \"\\t\", quote = \"\\\"\", dec = \".\", fill = TRUE, comment.char = \"\", ...)"
        => delimited!("\t", ".");

    /// Like `read.delim`, for files with commas for decimal points.
    ///
    /// > read.delim2(text = "item\tprice\ntea bag\t0,05")
    "read.delim2(file, header = TRUE, sep = \"\\t\", quote = \"\\\"\", dec = \",\", fill = TRUE, comment.char = \"\", ...)"
        => delimited!("\t", ",");

    /// Reads a table whose values are separated by spaces, or by `sep`, into a data frame.
    ///
    /// - header: whether the first line holds the names of the columns.
    /// - text: the table itself, in place of a file.
    /// - stringsAsFactors: `TRUE` to make factors of the columns of text.
    /// - na.strings: the ways in which a missing value is written.
    /// - colClasses: the class of each column, such as `"character"`, or `"NULL"` to leave it out.
    /// - row.names: the number or name of the column that labels the rows.
    /// - skip: how many lines to pass over first.
    /// - nrows: the most rows to read.
    /// - fileEncoding: such as `"windows-1252"`, if the file is not in UTF-8.
    /// - ...: also `col.names`, `check.names`, `as.is`, `fill`, `flush`, `strip.white`, `blank.lines.skip`,
    ///   `comment.char` and `tryLogical`.
    ///
    /// > read.table(text = "dose response\n1 4.2\n2 7.9", header = TRUE)
    "read.table(file, header = FALSE, sep = \"\", quote = \"\\\"'\", dec = \".\", ...)" => read_table;
}

fn read_table(
    r: &mut Interpreter,
    file: Option<Value>,
    Explicit(header): Explicit<bool>,
    Explicit(separator): Explicit<Str>,
    Explicit(quotes): Explicit<Option<Str>>,
    Explicit(decimal): Explicit<Str>,
    dots: Dots,
) -> Result<Value> {
    let leading = Leading { header, separator, quotes, decimal, fill: None, comment: None };
    read(r, file, Request::new(Defaults { separator: "", decimal: "." }, leading, dots)?)
}

fn read(r: &mut Interpreter, file: Option<Value>, mut request: Request) -> Result<Value> {
    let input = Input::either(r, file, request.text.take(), request.charset)?;
    request.settle(input.connection.is_stored());
    let (text, mut remarks) = (input.text(), Remarks::default());
    let mut start = skip_lines(text, 0, request.skip);
    if request.is_tidying {
        start = layout::adapt(&mut request, text, start, &mut remarks);
    }
    let header = Header::read(&request, text, start, &mut remarks)?;
    let names = checked_names(r, &request, &header.names)?;
    let classes = request.column_classes(&names)?;
    let body = body(&request, &header, text, &classes);
    let mut rows = body.read().map_err(|fault| explain(fault, &body, &header))?;
    input.consume(rows.seen.end);
    remark_on_rows(&request, &body, &rows.seen, &mut remarks);
    if request.is_tidying {
        tidy(&request, &header, &body, &mut rows, &mut remarks);
    }
    remarks.report(r, &input.connection.description);
    frame(r, &request, &header, names, &classes, rows)
}

fn checked_names(r: &mut Interpreter, request: &Request, names: &[Str]) -> Result<Vec<Str>> {
    if !request.checks_names {
        return Ok(names.to_vec());
    }
    r.call_base("make.names", vec![Value::from(names).into(), Arg::named("unique", true)])?.into_elements()
}

fn body<'a>(request: &'a Request, header: &Header, text: &'a str, classes: &[Class]) -> Body<'a> {
    let mut declared: Vec<Option<Type>> = classes.iter().map(|class| class.declared_type()).collect();
    if let (true, Some(labels)) = (header.has_row_labels, declared.first_mut()) {
        labels.get_or_insert(Type::Text);
    }
    let rules = RowRules {
        limit: request.row_limit,
        expected_fields: header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1),
        fills_short_rows: request.fills,
        extra_fields: match (request.flushes, request.freedom.row_length) {
            (true, _) => ExtraFields::Ignored,
            (_, true) => ExtraFields::RefusedUnlessEmpty,
            _ => ExtraFields::StartNewRow,
        },
        skips_blank_lines: request.skips_blank_lines,
        skips_empty_rows: request.freedom.empty_rows,
    };
    Body { text, start: header.body_start, dialect: &request.dialect, spelling: &request.spelling, declared, rules }
}

/// "line 7 has 5 fields, but the table has 4 columns"
fn raggedness(body: &Body, row_start: usize) -> String {
    let count = Fields::new(body.text, row_start, body.dialect).record().map_or(0, |record| record.cells.len());
    let (line, width) = (line_number(body.text, row_start), body.declared.len());
    let plural = |count| if count == 1 { "" } else { "s" };
    format!("line {line} has {count} field{}, but the table has {width} column{}", plural(count), plural(width))
}

fn explain(fault: Fault, body: &Body, header: &Header) -> Error {
    match fault {
        Fault::Quote(quote) => quote.error(body.text),
        Fault::Misfit { row_start, expected, text } => expected.misfit(&text).help(line_shown(body.text, row_start)),
        Fault::Ragged { row_start } if body.rules.fills_short_rows => error!("{}", raggedness(body, row_start))
            .help(line_shown(body.text, row_start))
            .help("a value with the separator in it needs quotes around it; lines above the header need `skip =`"),
        Fault::Ragged { row_start } => {
            let row = line_number(&body.text[header.body_start..], row_start - header.body_start);
            error!("line {row} did not have {} elements", body.declared.len())
                .help(raggedness(body, row_start))
                .help(line_shown(body.text, row_start))
                .help("check `sep`, and put quotes around values with spaces; `fill = TRUE` pads short rows")
        }
    }
}

fn remark_on_rows(request: &Request, body: &Body, seen: &Observations, remarks: &mut Remarks) {
    let mut doubt = |row_start: usize, outcome: &str| {
        remarks.doubt(format!("{}, so {outcome}", raggedness(body, row_start)), [line_shown(body.text, row_start)]);
    };
    if let Some(row_start) = seen.first_long_row {
        doubt(row_start, "the rest of it became a row of its own");
    }
    if let Some(row_start) = seen.first_short_row.filter(|_| request.freedom.row_length) {
        doubt(row_start, "its last columns were left empty");
    }
    if seen.has_padding && request.freedom.padding {
        remarks.padding();
    }
    remarks.empty_rows(seen.empty_rows);
}

fn tidy(request: &Request, header: &Header, body: &Body, rows: &mut Rows, remarks: &mut Remarks) {
    let is_free = |j: usize| body.declared[j].is_none();
    let decimal = match (request.evident_decimal, request.dialect.separator) {
        _ if !request.freedom.decimal => Decimal::Given(request.spelling.decimal),
        (Some(mark), _) => Decimal::Evident(mark),
        (None, Some(b',')) => Decimal::Customary('.'),
        (None, Some(b';')) => Decimal::Customary(','),
        _ => Decimal::Unknown,
    };
    let place = |row| format!("line {}", line_number(body.text, body.row_start(row)));
    let missing_argument = request.freedom.missing_words.then_some("na.strings");
    let mut tidier = Tidier { remarks, decimal, missing_argument, place: &place };
    tidier.drop_unused(&header.names, &mut rows.columns, is_free);
    tidier.tidy(&header.names, &mut rows.columns, rows.seen.rows, is_free);
    let texts =
        rows.columns.iter_mut().filter_map(|column| if let Cells::Text(cells) = column { Some(cells) } else { None });
    if texts.flatten().map(formula::unprotect).filter(|&was_protected| was_protected).count() > 0 {
        remarks.change("the apostrophes that kept a spreadsheet from running cells as formulas were removed".into());
    }
}

fn frame(
    r: &mut Interpreter,
    request: &Request,
    header: &Header,
    names: Vec<Str>,
    classes: &[Class],
    rows: Rows,
) -> Result<Value> {
    let kept_as_text = request.kept_as_text(&names)?;
    let mut columns = Vec::new();
    for (j, (name, cells)) in names.into_iter().zip(rows.columns).enumerate() {
        let is_label = j == 0 && header.has_row_labels;
        let column = match (classes[j], Value::from(cells)) {
            (_, Value::Null) => continue,
            (Class::Converted(function), column) => r.call_on(function, &column)?,
            (Class::Guessed, column) if column.is_character() && !kept_as_text[j] && !is_label => {
                Factor::from_values(&column)?
            }
            (_, column) => column,
        };
        columns.push((name, column));
    }
    let labels = match &request.row_names {
        RowNames::Implied if header.has_row_labels && !columns.is_empty() => Some(columns.remove(0).1),
        RowNames::Implied | RowNames::Numbered => None,
        RowNames::Given(given) => {
            let labels = given_row_names(given, &mut columns)?;
            columns.retain(|(name, _)| !header.has_row_labels || name != "row.names");
            Some(labels)
        }
    };
    let row_names =
        labels.map_or(Ok(Value::range(1, rows.seen.rows)), |labels| checked_row_names(labels, rows.seen.rows))?;
    Ok(Frame::build(columns).with("row.names", row_names))
}

/// The labels themselves, or the column that they name or number, which is taken out.
fn given_row_names(given: &Value, columns: &mut Vec<(Str, Value)>) -> Result<Value> {
    let position = match (given.as_str(), given.as_f64()) {
        (Some(wanted), _) => columns.iter().position(|(name, _)| name == wanted),
        (_, Some(number)) if given.is_numeric() => (number as usize).checked_sub(1).filter(|&j| j < columns.len()),
        _ if given.is_character() => return Ok(given.clone()),
        _ => bail!("invalid 'row.names' specification"),
    };
    let position = position.ok_or_else(|| {
        error!("attempt to select less than one element in get1index")
            .help(format!("`row.names` must pick a column, but there is no column {}", given.deparsed()))
    })?;
    Ok(columns.remove(position).1)
}

fn checked_row_names(labels: Value, rows: usize) -> Result<Value> {
    let labels =
        if labels.kind() == Kind::Integer && !labels.is_object() { labels } else { (&*labels.strings()?).into() };
    ensure!(labels.len() == rows, "invalid 'row.names' length");
    let groups = Groups::of(&labels);
    if let Some(row) = (0..rows).find(|&row| groups.is_duplicate(row)) {
        let label = excerpt(&labels.strings()?[row]);
        return Err(error!("duplicate 'row.names' are not allowed")
            .help(format!("row {} repeats {label}; `row.names = NULL` keeps the labels as a column", row + 1)));
    }
    ensure!(!labels.has_na(), "missing values in 'row.names' are not allowed");
    Ok(labels)
}
