//! Numbers as people and spreadsheets write them: with either decimal mark, with grouped thousands,
//! and with many words for "missing".

use crate::value::coerce::parse_double;
use std::borrow::Cow;
use std::net::Ipv4Addr;

const MISSING: [&str; 23] = [
    "NA", "N/A", "N.A.", "#N/A", "#NA", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV", "<NA>",
    "NULL", "\\N", ".", "..", "-", "--", "–", "—", "?", "missing",
];

const GROUP_MARKS: [char; 8] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A column with more words than this is not looked at further: it is text.
const MAX_STRAYS: usize = 20;

pub fn means_missing(text: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The number as R writes it, if the text is one with this decimal mark.
pub fn plain(text: &str, decimal: char) -> Option<Cow<'_, str>> {
    if let Some(size) = text.strip_prefix('−') {
        return plain(size, decimal).filter(|size| !size.starts_with(['-', '+'])).map(|size| format!("-{size}").into());
    }
    let (whole, fraction) = text.split_once(decimal).map_or((text, None), |(whole, fraction)| (whole, Some(fraction)));
    let plain: Cow<str> = match (whole.chars().find(|c| GROUP_MARKS.contains(c)), fraction) {
        (Some(mark), _) if !is_grouped(whole, mark) => return None,
        (Some(mark), _) => text.replace(mark, "").replace(decimal, ".").into(),
        (None, Some(_)) if decimal != '.' => text.replace(decimal, ".").into(),
        (None, _) => text.into(),
    };
    parse_double(&plain).map(|_| plain)
}

/// Threes of digits, or the twos and a three that India uses.
fn is_grouped(whole: &str, mark: char) -> bool {
    let groups: Vec<&str> = whole.strip_prefix(['-', '+']).unwrap_or(whole).split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && whole.parse::<Ipv4Addr>().is_err()
        && (all_have(3) || (mark == ',' && first.len() < 3 && all_have(2)))
}

pub fn is_number(text: &str) -> bool {
    !means_missing(text) && ['.', ','].iter().any(|&decimal| plain(text, decimal).is_some())
}

/// What the cells of a column show about how its numbers are written. Rows are counted from 0.
#[derive(Debug, Default)]
pub struct Survey {
    pub numbers: usize,
    /// The rows that hold neither a number nor a word for "missing".
    pub strays: Vec<usize>,
    pub missing_words: Vec<String>,
    /// The first rows that are numbers only with a decimal point, and only with a decimal comma.
    pub needs_point: Option<usize>,
    pub needs_comma: Option<usize>,
    /// The first row, such as `1,040`, that is a different number with each.
    pub ambiguous: Option<usize>,
    /// Whether some cell with a comma cannot be a list of ticked boxes, as `2,4` can.
    pub rules_out_lists: bool,
}

impl Survey {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Survey {
        let mut survey = Survey::default();
        for (row, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if survey.strays.len() > MAX_STRAYS {
                break;
            } else if !means_missing(cell) {
                survey.count(row, cell);
            } else if !survey.missing_words.iter().any(|word| word == cell) {
                survey.missing_words.push(cell.to_owned());
            }
        }
        survey
    }

    fn count(&mut self, row: usize, cell: &str) {
        match (plain(cell, '.'), plain(cell, ',')) {
            (None, None) => return self.strays.push(row),
            (Some(_), None) => _ = self.needs_point.get_or_insert(row),
            (None, Some(_)) => {
                self.needs_comma.get_or_insert(row);
                self.rules_out_lists |=
                    !matches!(cell.as_bytes(), [first @ b'1'..=b'9', b',', second] if first < second);
            }
            (with_point, with_comma) if with_point != with_comma => _ = self.ambiguous.get_or_insert(row),
            _ => {}
        }
        self.numbers += 1;
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.strays.is_empty()
    }

    /// Whether it is numbers but for a word or two.
    pub fn has_few_strays(&self) -> bool {
        (1..=MAX_STRAYS).contains(&self.strays.len()) && self.numbers >= (self.strays.len() * 10).saturating_sub(7)
    }
}
