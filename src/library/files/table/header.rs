//! What the first lines of a table tell: how many columns it has, and their names.

use super::fields::{Dialect, Fields, Record, line_number, line_shown};
use super::remarks::Remarks;
use super::request::{Request, RowNames};
use crate::library::prelude::*;

/// R counts the columns in this many lines.
const LINES_COUNTED: usize = 5;

pub struct Header {
    /// As the file spells them, with one for every column.
    pub names: Vec<Str>,
    /// Whether the header has no name for the first column, which then holds row names.
    pub has_row_labels: bool,
    pub body_start: usize,
}

impl Header {
    pub fn read(request: &Request, text: &str, start: usize, remarks: &mut Remarks) -> Result<Header> {
        let records = Fields::new(text, start, &request.dialect).records();
        let records =
            records.filter(|record| !request.skips_blank_lines || !record.as_ref().is_ok_and(Record::is_blank_line));
        let count = LINES_COUNTED.min(request.row_limit.saturating_add((request.has_header == Some(true)).into()));
        let records: Vec<Record> = records.take(count).collect::<Result<_, _>>().map_err(|quote| quote.error(text))?;
        let given = request.column_names.as_deref();
        let [first, rows @ ..] = &records[..] else {
            let names = given.ok_or_else(|| error!("no lines available in input"))?.to_vec();
            return Ok(Header { names, has_row_labels: false, body_start: start });
        };
        let labels = given.map_or(first.cells.len(), <[Str]>::len);
        let mut width = records.iter().map(|record| record.cells.len()).fold(labels, usize::max);
        let is_in_file = request.has_header.unwrap_or(width == labels + 1 && given.is_none());
        if is_in_file && request.is_tidying && request.freedom.row_length && !has_row_labels(first, rows) {
            width = labels;
        }
        let has_row_labels = is_in_file && width == labels + 1;
        if has_row_labels && request.is_tidying && matches!(request.row_names, RowNames::Implied) {
            doubt_row_labels(text, rows, remarks);
        }
        let mut names = match given {
            Some(given) => given.to_vec(),
            None if is_in_file => stripped_names(text, first, &request.dialect)?,
            None => (1..=width).map(|j| format!("V{j}").into()).collect(),
        };
        if is_in_file && labels != first.cells.len() {
            warn("header and 'col.names' are of different lengths");
        }
        if has_row_labels {
            names.insert(0, "row.names".into());
        }
        if let Some(long) = records.iter().find(|record| record.cells.len() == width && names.len() < width) {
            return Err(error!("more columns than column names")
                .help(format!(
                    "line {} has {width} fields, but there are {labels} names",
                    line_number(text, long.start)
                ))
                .help(line_shown(text, long.start)));
        }
        let body_start = if is_in_file { first.end } else { first.start };
        Ok(Header { names, has_row_labels, body_start })
    }
}

/// Names lose the white space around them, whatever `strip.white` says.
fn stripped_names(text: &str, header: &Record, dialect: &Dialect) -> Result<Vec<Str>> {
    let stripping = Dialect { strips_white: true, ..dialect.clone() };
    let record = Fields::new(text, header.start, &stripping).record().map_err(|quote| quote.error(text))?;
    Ok(record.cells.into_iter().map(Str::from).collect())
}

/// R takes the first column for row names if any early row has a field too many, which shifts
/// every column. That is right only if all do, and not because of a separator at the end of the line.
fn has_row_labels(header: &Record, rows: &[Record]) -> bool {
    rows.iter().all(|row| row.cells.len() == header.cells.len() + 1)
        && rows.iter().any(|row| row.cells.last().is_some_and(|cell| !cell.is_empty()))
}

/// `write.table` quotes its row names, so bare ones may be an accident.
fn doubt_row_labels(text: &str, rows: &[Record], remarks: &mut Remarks) {
    if let Some(row) = rows.first().filter(|row| !text[row.start..].starts_with('"')) {
        remarks.doubt(
            "the rows have one more field than the header, so their first fields became row names".into(),
            [line_shown(text, row.start), "if they are data, add the name that the header lacks".into()],
        );
    }
}
