//! Working out from a file's first lines what the caller left unsaid: its separator, its decimal
//! mark, and where its header is. A file that R reads properly must come through unchanged.

use super::fields::{Dialect, Fields, Record, line_number, skip_lines};
use super::numbers::{Survey, is_number};
use super::remarks::Remarks;
use super::request::Request;

const SEPARATORS: [u8; 4] = *b",;\t|";
const SAMPLE_ROWS: usize = 60;
const SAMPLE_BYTES: usize = 1 << 16;

/// Adjusts a request to the file, and gives the position at which the table starts.
pub fn adapt(request: &mut Request, text: &str, mut start: usize, remarks: &mut Remarks) -> usize {
    let (freedom, asked) = (request.freedom, request.dialect.separator);
    let announced = announced_separator(&text[start..]).filter(|_| freedom.start);
    if announced.is_some() {
        start = skip_lines(text, start, 1);
    }
    if freedom.separator {
        request.dialect.separator = announced.or_else(|| likeliest_separator(request, text, start));
    }
    if request.dialect.separator != asked {
        remarks.separator(request.dialect.separator);
    }
    let sample = Sample::take(text, start, &request.dialect);
    let header = sample.header_row(request);
    if let Some(first) = sample.records.get(header).filter(|_| header > 0 || announced.is_some()) {
        start = first.start;
        remarks.skipped_lines(line_number(text, start) - 1);
    }
    if freedom.decimal {
        let surveys = sample.surveys(header + usize::from(request.has_header != Some(false)));
        request.evident_decimal = evident_decimal(&surveys, request.dialect.separator);
        let is_ambiguous = |survey: &Survey| survey.is_numeric() && survey.ambiguous.is_some();
        if request.evident_decimal.is_none()
            && request.dialect.separator == Some(b';')
            && request.spelling.decimal == '.'
            && let Some(j) = surveys.iter().position(is_ambiguous)
        {
            remarks.doubt(
                format!("the numbers in column {} are ambiguous: their marks were taken as decimal marks", j + 1),
                ["if they separate thousands, give the other mark as `dec =`".into()],
            );
        }
        if let Some(decimal) = request.evident_decimal.filter(|&decimal| decimal != request.spelling.decimal) {
            request.spelling.decimal = decimal;
            remarks.decimal(decimal);
        }
    }
    start
}

/// The line `sep=;`, which Excel understands.
fn announced_separator(text: &str) -> Option<u8> {
    let line = text.lines().next()?.trim_start_matches('"');
    let (&separator, padding) =
        line.get(..4).filter(|word| word.eq_ignore_ascii_case("sep=")).and(line.as_bytes().get(4..))?.split_first()?;
    (separator.is_ascii() && padding.iter().all(|byte| *byte == separator || b"\",".contains(byte)))
        .then_some(separator)
}

fn likeliest_separator(request: &Request, text: &str, start: usize) -> Option<u8> {
    let usual = Sample::take(text, start, &request.dialect);
    let seen = &text.as_bytes()[start..usual.records.last().map_or(text.len(), |record| record.end)];
    let (mut best, mut best_agreement) = (request.dialect.separator, usual.agreement(request));
    for separator in
        SEPARATORS.into_iter().filter(|&byte| Some(byte) != request.dialect.separator && seen.contains(&byte))
    {
        let dialect = Dialect { separator: Some(separator), ..request.dialect.clone() };
        let sample = Sample::take(text, start, &dialect);
        let agreement = sample.agreement(request);
        let breaks_tie = || best == Some(b',') && agreement > 0 && sample.has_commas_only_in_numbers();
        if agreement > best_agreement || (agreement == best_agreement && breaks_tie()) {
            (best, best_agreement) = (Some(separator), agreement);
        }
    }
    if best_agreement > 0 {
        return best;
    }
    let spaced = Dialect { separator: None, quotes: "\"".into(), ..request.dialect.clone() };
    match best {
        Some(b',') if usual.is_one_column_with_decimal_commas(text) => Some(b';'),
        _ if Sample::take(text, start, &spaced).is_table_of_words(request) => None,
        _ => best,
    }
}

/// The decimal mark, if the numbers show it. Where they could have either, semicolons go with commas.
fn evident_decimal(surveys: &[Survey], separator: Option<u8>) -> Option<char> {
    let numeric = || surveys.iter().filter(|survey| survey.is_numeric());
    let points = numeric().filter(|survey| survey.needs_point.is_some()).count();
    let commas = numeric().filter(|survey| survey.needs_comma.is_some());
    let commas = commas.filter(|survey| survey.rules_out_lists || separator != Some(b',')).count();
    match (points, commas) {
        (0, 0) => None,
        _ if commas > points && (points == 0 || separator != Some(b',')) => Some(','),
        _ => Some('.'),
    }
}

/// The first lines of a file, as one dialect splits them.
struct Sample<'a> {
    records: Vec<Record<'a>>,
}

impl<'a> Sample<'a> {
    fn take(text: &'a str, start: usize, dialect: &'a Dialect) -> Sample<'a> {
        let records = Fields::new(text, start, dialect).records().map_while(Result::ok).take(SAMPLE_ROWS).enumerate();
        let records = records.take_while(|(i, record)| *i < 8 || record.start - start < SAMPLE_BYTES);
        Sample { records: records.map(|(_, record)| record).collect() }
    }

    fn header_row(&self, request: &Request) -> usize {
        let has_title = request.freedom.start && request.has_header == Some(true);
        if has_title { title_rows(&self.records.iter().map(|record| &record.cells[..]).collect::<Vec<_>>()) } else { 0 }
    }

    /// How many lines have the commonest number of fields, or 0 if the lines do not form a table.
    fn agreement(&self, request: &Request) -> usize {
        let table = self.records[self.header_row(request)..].iter().filter(|record| !record.is_blank_line());
        let widths: Vec<usize> = table.map(|record| record.cells.len()).collect();
        let frequency = |width: &usize| widths.iter().filter(|&other| other == width).count();
        let commonest = widths.iter().filter(|&&width| width > 1).map(frequency).max().unwrap_or(0);
        if widths.first().is_some_and(|&header| header > 1) && commonest * 2 >= widths.len() { commonest } else { 0 }
    }

    fn surveys(&self, first_row: usize) -> Vec<Survey> {
        let rows = self.records.get(first_row..).unwrap_or_default();
        let width = rows.iter().map(|record| record.cells.len()).max().unwrap_or(0);
        (0..width)
            .map(|j| Survey::of(rows.iter().filter_map(|record| record.cells.get(j).map(AsRef::as_ref))))
            .collect()
    }

    fn has_commas_only_in_numbers(&self) -> bool {
        self.records.iter().skip(1).flat_map(|record| &record.cells).all(|cell| !cell.contains(',') || is_number(cell))
    }

    /// R would take the whole parts of `1,5` and `2,25` for row names, as they are if they count the rows.
    fn is_one_column_with_decimal_commas(&self, text: &str) -> bool {
        let [header, rows @ ..] = &self.records[..] else { return false };
        let survey = Survey::of(rows.iter().map(|row| &text[row.start..row.end]));
        let counts_rows = rows.iter().zip(1..).all(|(row, number): (_, usize)| row.cells[0].parse() == Ok(number));
        header.cells.len() == 1 && survey.is_numeric() && survey.needs_comma.is_some() && !counts_rows
    }

    /// Phrases have spaces too, so it takes equal lines with labels above numbers.
    fn is_table_of_words(&self, request: &Request) -> bool {
        let lines = self.records.iter().filter(|record| !record.is_blank_line()).count();
        let surveys = self.surveys(1);
        let numeric = surveys.iter().filter(|survey| survey.is_numeric()).count();
        let has_labels = self.records.first().is_some_and(|header| !header.cells.iter().any(|cell| is_number(cell)));
        lines > 2
            && self.agreement(request) == lines
            && has_labels
            && (numeric > 1 || (numeric > 0 && surveys.len() > 2))
    }
}

/// How many rows of titles and remarks lie above the header of a table.
pub fn title_rows<T: AsRef<str>>(rows: &[&[T]]) -> usize {
    let filled = |row: &[T]| row.iter().filter(|cell| !cell.as_ref().trim().is_empty()).count();
    let Some(first) = rows.iter().position(|row| filled(row) > 0) else { return 0 };
    let fullest = rows.iter().map(|row| filled(row)).max().unwrap_or(0);
    let mut fullest_above = filled(rows[first]);
    for (i, row) in rows.iter().enumerate().skip(first + 1) {
        let is_wide = filled(row) > fullest_above && filled(row) + 1 >= fullest;
        let is_set_apart = fullest_above * 2 <= fullest && (filled(rows[i - 1]) == 0 || is_padded(rows[first]));
        if is_wide && is_header(row, &rows[i + 1..], is_set_apart) {
            return i;
        }
        fullest_above = fullest_above.max(filled(row));
    }
    // R passes over blank lines by itself, but not over rows of empty cells.
    if rows[..first].iter().any(|row| row.len() > 1) { first } else { 0 }
}

/// A spreadsheet pads a title out to the width of the table.
fn is_padded<T: AsRef<str>>(row: &[T]) -> bool {
    row.last().is_some_and(|cell| cell.as_ref().trim().is_empty())
}

/// A header holds labels, which may be years. Unless it is set apart, one of them must stand above numbers.
fn is_header<T: AsRef<str>>(row: &[T], below: &[&[T]], is_set_apart: bool) -> bool {
    let cells = || row.iter().map(|cell| cell.as_ref().trim()).enumerate().filter(|(_, cell)| !cell.is_empty());
    let is_year = |cell: &str| cell.parse().is_ok_and(|year: u16| (1800..2200).contains(&year));
    let heads_numbers = |(j, cell): (usize, &str)| {
        let is_label = !Survey::of([cell, "0"].into_iter()).is_numeric();
        is_label && Survey::of(below.iter().filter_map(|row| row.get(j).map(T::as_ref))).is_numeric()
    };
    cells().all(|(_, cell)| !is_number(cell) || is_year(cell)) && (is_set_apart || cells().any(heads_numbers))
}
