//! Looking over the columns of a file once they are read: numbers that were written in ways R does
//! not know are converted, and rows that do not seem to be data are pointed out.

use super::cells::{Cells, Spelling};
use super::numbers::{Survey, means_missing, plain};
use super::remarks::Remarks;
use crate::library::files::excerpt;
use crate::library::prelude::*;
use crate::value::group::Groups;

const SUMMARY_LABELS: [&str; 8] = ["total", "totals", "grand total", "sum", "mean", "average", "subtotal", "all"];

/// How the decimal mark is known.
#[derive(Clone, Copy, PartialEq)]
pub enum Decimal {
    /// The caller gave it.
    Given(char),
    /// Other columns show it.
    Evident(char),
    /// It goes with the separator.
    Customary(char),
    Unknown,
}

pub struct Tidier<'a> {
    pub remarks: &'a mut Remarks,
    pub decimal: Decimal,
    /// The argument for the spellings of missing, unless the caller gave it.
    pub missing_argument: Option<&'static str>,
    /// Names a row, counted from 0, as the user would find it: "line 7".
    pub place: &'a dyn Fn(usize) -> String,
}

impl Tidier<'_> {
    /// Skips the columns that have neither a name nor any value.
    pub fn drop_unused(&mut self, names: &[Str], columns: &mut [Cells], is_free: impl Fn(usize) -> bool) {
        let is_unused = |&j: &usize| names[j].is_empty() && matches!(columns[j], Cells::Blank(1..)) && is_free(j);
        let unused: Vec<usize> = (0..columns.len()).filter(is_unused).collect();
        unused.iter().for_each(|&j| columns[j] = Cells::Skipped);
        self.remarks.empty_columns(unused.len());
    }

    /// Looks over the columns, converting only those that `is_free` allows.
    pub fn tidy(&mut self, names: &[Str], columns: &mut [Cells], rows: usize, is_free: impl Fn(usize) -> bool) {
        let mut missing_words = Vec::new();
        for (_, (name, column)) in names.iter().zip(&mut *columns).enumerate().filter(|(j, _)| is_free(*j)) {
            if let Cells::Text(cells) = column {
                let survey = Survey::of(cells.iter().map(|cell| cell.get().unwrap_or_default()));
                if let Some(numbers) = self.numbers(name, cells, &survey) {
                    *column = numbers;
                    missing_words.extend(survey.missing_words);
                }
            }
        }
        missing_words.sort();
        missing_words.dedup();
        if let Some(argument) = self.missing_argument.filter(|_| !missing_words.is_empty()) {
            self.remarks.missing_words(&missing_words, argument);
        }
        self.doubt_names(names);
        self.doubt_last_row(columns, rows);
    }

    fn numbers(&mut self, name: &str, cells: &[Str], survey: &Survey) -> Option<Cells> {
        if survey.has_few_strays() {
            self.doubt_stray(name, cells, survey.strays[0]);
        }
        let keeps_words = self.missing_argument.is_none() && !survey.missing_words.is_empty();
        if !survey.is_numeric() || keeps_words || are_codes(cells) {
            return None;
        }
        let decimal = self.decimal_of(name, cells, survey)?;
        let values =
            cells.iter().map(|cell| cell.get().map(str::trim).filter(|cell| !cell.is_empty() && !means_missing(cell)));
        let spelling = Spelling { missing: Vec::new(), decimal: '.', has_logicals: false };
        let numbers = spelling.convert(values.clone().map(|cell| plain(cell?, decimal)));
        let mut changed =
            values.flatten().filter_map(|cell| Some((cell, plain(cell, decimal).filter(|plain| plain != cell)?)));
        let rewritten = changed.clone().find(|(cell, plain)| cell.len() != plain.len()).or_else(|| changed.next());
        if let Some((cell, plain)) = rewritten {
            let (name, cell) = (excerpt(name), excerpt(cell));
            self.remarks
                .change(format!("in column {name}, {cell} was read as {plain}; GNU R needs `gsub` and `as.numeric`"));
        }
        Some(numbers)
    }

    fn decimal_of(&mut self, name: &str, cells: &[Str], survey: &Survey) -> Option<char> {
        let doubtful_row = match (survey.needs_point, survey.needs_comma, self.decimal) {
            (_, None, Decimal::Given('.')) => return Some('.'),
            (None, _, Decimal::Given(',')) => return Some(','),
            (_, _, Decimal::Given(_)) => return None,
            (Some(_), None, _) => return Some('.'),
            (Some(point), Some(comma), _) => point.max(comma),
            (None, Some(row), Decimal::Evident('.')) => row,
            (None, Some(row), Decimal::Customary('.')) if !survey.rules_out_lists => row,
            (None, Some(_), _) => return Some(','),
            (None, None, Decimal::Evident(mark) | Decimal::Customary(mark)) => return Some(mark),
            (None, None, Decimal::Unknown) => match survey.ambiguous {
                Some(row) => row,
                None => return Some('.'),
            },
        };
        if self.remarks.has_room() {
            let (name, cell, place) = (excerpt(name), excerpt(&cells[doubtful_row]), (self.place)(doubtful_row));
            self.remarks.doubt(
                format!("column {name} was left as text, because the decimal mark of {cell} on {place} is ambiguous"),
                ["if these are numbers, write them all alike, or say which mark they have with `dec =`".into()],
            );
        }
        None
    }

    fn doubt_stray(&mut self, name: &str, cells: &[Str], row: usize) {
        if !self.remarks.has_room() {
            return;
        }
        let (cell, place) = (&cells[row], (self.place)(row));
        let advice = match row {
            _ if cell == name => "that row repeats the header: delete it".into(),
            0 => "if that is a row of units, delete it; otherwise correct the cell".into(),
            _ => format!(
                "correct the cell or, if it means missing, name it in `{}`",
                self.missing_argument.unwrap_or("na.strings")
            ),
        };
        let (name, cell) = (excerpt(name), excerpt(cell));
        self.remarks
            .doubt(format!("column {name} was read as text, because {cell} on {place} is not a number"), [advice]);
    }

    fn doubt_names(&mut self, names: &[Str]) {
        let groups = Groups::by_key(names.iter());
        if let Some(j) = (0..names.len()).find(|&j| groups.is_duplicate(j) && !names[j].is_empty()) {
            let first = groups.firsts[groups.codes[j] as usize];
            self.remarks.doubt(
                format!(
                    "the header has the name {} more than once, in columns {} and {}",
                    excerpt(&names[j]),
                    first + 1,
                    j + 1
                ),
                ["`names` shows what each column is called now".into()],
            );
        }
    }

    fn doubt_last_row(&mut self, columns: &[Cells], rows: usize) {
        let Some(last) = rows.checked_sub(1).filter(|&last| last > 1) else { return };
        let mut filled = columns.iter().filter(|column| !column.is_blank_at(last));
        let Some(Cells::Text(labels)) = filled.next() else { return };
        let label = &labels[last];
        let is_summary = SUMMARY_LABELS.iter().any(|word| word.eq_ignore_ascii_case(label.trim_end_matches(':')));
        let what = match filled.next() {
            Some(_) if is_summary && !labels[..last].contains(label) => "a row of totals",
            None if columns.len() > 2 && label.contains([' ', ':']) && label.len() > 2 * labels[0].len() => {
                "a footnote"
            }
            _ => return,
        };
        self.remarks.doubt(
            format!("the last row, {} on {}, looks like {what}", excerpt(label), (self.place)(last)),
            ["it was read as data; `head(d, -1)` leaves it out".into()],
        );
    }
}

/// Telephone and identity numbers are grouped by spaces too, but are long and all of one length.
fn are_codes(cells: &[Str]) -> bool {
    let mut filled = cells.iter().filter_map(Str::get).filter(|cell| !cell.is_empty());
    filled.all(|cell| cell.len() == "123 456 789".len() && cell.matches(' ').count() == 2)
}
