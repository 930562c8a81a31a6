//! From the cells of a table to lines of text.

use super::formula;
use crate::display::logical_text;
use crate::library::prelude::*;
use crate::value::digits::{FAITHFUL_DIGITS, write_number};
use std::ops::Range;

/// How a quote is written inside quotes.
#[derive(Clone, Copy)]
pub enum InnerQuote {
    Escaped,
    Doubled,
}

choices!(InnerQuote { "escape" => Escaped, "double" => Doubled });

pub struct Format {
    pub separator: Str,
    pub line_end: Str,
    pub missing: Str,
    pub decimal: char,
    pub inner_quote: InnerQuote,
    pub protects_formulas: bool,
}

/// The cells of an atomic vector, which other threads may read.
#[derive(Clone, Copy)]
pub enum Slice<'a> {
    Logical(&'a [Logical]),
    Integer(&'a [i32]),
    Double(&'a [f64]),
    Text(&'a [Str]),
}

impl Slice<'_> {
    pub fn of(cells: &Value) -> Slice<'_> {
        match cells.view() {
            View::Logical(cells) => Slice::Logical(cells),
            View::Integer(cells) => Slice::Integer(cells),
            View::Double(cells) => Slice::Double(cells),
            View::Character(cells) => Slice::Text(cells),
            View::List(_) => Slice::Text(&[]),
        }
    }
}

impl Format {
    /// Each column comes with whether its text is quoted.
    pub fn lines(&self, columns: &[(Slice, bool)], rows: Range<usize>) -> String {
        let mut out = String::with_capacity(rows.len() * columns.len() * 8);
        for i in rows {
            for (j, &(cells, is_quoted)) in columns.iter().enumerate() {
                if j > 0 {
                    out.extend(self.separator.chars());
                }
                match cells {
                    Slice::Logical(cells) if !cells[i].is_na() => out.push_str(logical_text(cells[i])),
                    Slice::Integer(cells) if !cells[i].is_na() => out.push_str(itoa::Buffer::new().format(cells[i])),
                    Slice::Double(cells) if !cells[i].is_na() => self.write_double(&mut out, cells[i]),
                    Slice::Text(cells) if !cells[i].is_na() => self.write_text(&mut out, &cells[i], is_quoted),
                    _ => out.push_str(&self.missing),
                }
            }
            out.extend(self.line_end.chars());
        }
        out
    }

    fn write_double(&self, out: &mut String, x: f64) {
        let start = out.len();
        write_number(out, x, FAITHFUL_DIGITS);
        if let Some(point) = (self.decimal != '.').then(|| out[start..].find('.')).flatten() {
            out.replace_range(start + point..=start + point, self.decimal.encode_utf8(&mut [0; 4]));
        }
    }

    pub fn write_text(&self, out: &mut String, text: &str, is_quoted: bool) {
        out.extend(is_quoted.then_some('"'));
        out.extend((self.protects_formulas && formula::needs_protection(text)).then_some('\''));
        match self.inner_quote {
            _ if !is_quoted || !text.bytes().any(|byte| byte == b'"') => out.push_str(text),
            InnerQuote::Escaped => out.push_str(&text.replace('"', "\\\"")),
            InnerQuote::Doubled => out.push_str(&text.replace('"', "\"\"")),
        }
        out.extend(is_quoted.then_some('"'));
    }
}
