//! From the text of cells to a column of the narrowest type that holds them all.

use crate::library::prelude::*;
use crate::value::{coerce, is_na_real};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// A column that is not wanted.
    Skipped,
    /// Nothing but missing values.
    Blank,
    Logical,
    Integer,
    Double,
    Text,
}

impl Type {
    /// The narrowest type that holds cells of both.
    pub fn joined(self, other: Type) -> Type {
        match (self, other) {
            _ if self == other => self,
            (Type::Blank, either) | (either, Type::Blank) => either,
            (Type::Integer, Type::Double) | (Type::Double, Type::Integer) => Type::Double,
            _ => Type::Text,
        }
    }

    /// R's error for a cell that does not have the type that the user declared.
    pub fn misfit(self, text: &str) -> Error {
        let expected = match self {
            Type::Logical => "a logical",
            Type::Integer => "an integer",
            _ => "a real",
        };
        error!("scan() expected '{expected}', got '{text}'")
    }
}

/// How values are written.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub missing: Vec<Str>,
    pub decimal: char,
    pub has_logicals: bool,
}

impl Spelling {
    pub fn new(missing: Option<Texts>, decimal: &str) -> Result<Spelling> {
        let decimal = decimal.parse().ok().filter(char::is_ascii).ok_or_else(|| error!("invalid decimal separator"))?;
        let missing = missing.map_or_else(|| vec!["NA".into()], |missing| missing.to_vec());
        Ok(Spelling { missing, decimal, has_logicals: true })
    }

    #[inline]
    pub fn is_missing(&self, text: &str) -> bool {
        // Comparing the bytes one by one spares a call of `memcmp` for every cell.
        self.missing.iter().any(|missing| missing.len() == text.len() && missing.bytes().eq(text.bytes()))
    }

    pub fn type_of(&self, text: &str) -> Type {
        let fits = |&kind: &Type| Cells::new(kind, 0).push(text, self);
        [Type::Blank, Type::Logical, Type::Integer, Type::Double].into_iter().find(fits).unwrap_or(Type::Text)
    }

    #[inline]
    fn logical(&self, text: &str) -> Option<Logical> {
        match text {
            "TRUE" | "T" if self.has_logicals => Some(Logical::True),
            "FALSE" | "F" if self.has_logicals => Some(Logical::False),
            _ => None,
        }
    }

    #[inline]
    pub fn double(&self, text: &str) -> Option<f64> {
        let number = match self.decimal {
            '.' => coerce::parse_double(text),
            _ if text.contains('.') => None,
            decimal => {
                let swap = |byte: u8| if char::from(byte) == decimal { b'.' } else { byte };
                let with_point: SmallVec<[u8; 32]> = text.bytes().map(swap).collect();
                coerce::parse_double(str::from_utf8(&with_point).ok()?)
            }
        };
        number.filter(|&x| !is_na_real(x))
    }

    /// What `type.convert` makes of some text.
    pub fn convert<T: AsRef<str>>(&self, texts: impl Iterator<Item = Option<T>> + Clone) -> Cells {
        let mut cells = Cells::new(Type::Blank, 0);
        'attempt: loop {
            for text in texts.clone() {
                match text.as_ref().map(T::as_ref) {
                    None => cells.push_missing(),
                    Some(text) if cells.push(text, self) => {}
                    Some(text) => {
                        cells = Cells::new(cells.kind().joined(self.type_of(text)), 0);
                        continue 'attempt;
                    }
                }
            }
            return cells;
        }
    }
}

/// A column, or part of one. Unlike a value, it can be built on another thread.
#[derive(Debug)]
pub enum Cells {
    Skipped,
    Blank(usize),
    Logical(Vec<Logical>),
    Integer(Vec<i32>),
    Double(Vec<f64>),
    Text(Vec<Str>),
}

impl Cells {
    pub fn new(kind: Type, capacity: usize) -> Cells {
        match kind {
            Type::Skipped => Cells::Skipped,
            Type::Blank => Cells::Blank(0),
            Type::Logical => Cells::Logical(Vec::with_capacity(capacity)),
            Type::Integer => Cells::Integer(Vec::with_capacity(capacity)),
            Type::Double => Cells::Double(Vec::with_capacity(capacity)),
            Type::Text => Cells::Text(Vec::with_capacity(capacity)),
        }
    }

    pub fn kind(&self) -> Type {
        match self {
            Cells::Skipped => Type::Skipped,
            Cells::Blank(_) => Type::Blank,
            Cells::Logical(_) => Type::Logical,
            Cells::Integer(_) => Type::Integer,
            Cells::Double(_) => Type::Double,
            Cells::Text(_) => Type::Text,
        }
    }

    /// Adds a cell if it fits the column's type, and tells whether it did.
    #[inline(always)]
    pub fn push(&mut self, text: &str, spelling: &Spelling) -> bool {
        let integer = || text.trim_ascii_start().parse().ok().filter(|&x| x != NA_INTEGER);
        let is_missing = spelling.is_missing(text);
        let is_added = !is_missing
            && match self {
                Cells::Skipped => true,
                Cells::Blank(_) => false,
                Cells::Logical(cells) => spelling.logical(text).map(|cell| cells.push(cell)).is_some(),
                Cells::Integer(cells) => integer().map(|cell| cells.push(cell)).is_some(),
                Cells::Double(cells) => spelling.double(text).map(|cell| cells.push(cell)).is_some(),
                Cells::Text(cells) => {
                    cells.push(text.into());
                    true
                }
            };
        if !is_added && (is_missing || text.trim_ascii().is_empty()) {
            self.push_missing();
            return true;
        }
        is_added
    }

    /// Like [`Cells::push`], for a type that the user declared, with which R allows more spellings.
    pub fn push_declared(&mut self, text: &str, spelling: &Spelling) -> bool {
        let text = match (self.kind(), text.trim_ascii()) {
            (Type::Text, _) => text,
            (Type::Logical, "true" | "True") => "T",
            (Type::Logical, "false" | "False") => "F",
            (_, "NA") => "",
            (_, trimmed) => trimmed,
        };
        self.push(text, spelling)
    }

    pub fn push_missing(&mut self) {
        match self {
            Cells::Skipped => {}
            Cells::Blank(count) => *count += 1,
            Cells::Logical(cells) => cells.push(Logical::Na),
            Cells::Integer(cells) => cells.push(NA_INTEGER),
            Cells::Double(cells) => cells.push(NA_REAL),
            Cells::Text(cells) => cells.push(Str::NA),
        }
    }

    /// Adds the next part of the same column.
    pub fn append(&mut self, part: Cells) {
        match (self, part) {
            (Cells::Blank(count), Cells::Blank(more)) => *count += more,
            (Cells::Logical(cells), Cells::Logical(more)) => cells.extend(more),
            (Cells::Integer(cells), Cells::Integer(more)) => cells.extend(more),
            (Cells::Double(cells), Cells::Double(more)) => cells.extend(more),
            (Cells::Text(cells), Cells::Text(more)) => cells.extend(more),
            _ => {}
        }
    }

    pub fn is_blank_at(&self, row: usize) -> bool {
        match self {
            Cells::Skipped | Cells::Blank(_) => true,
            Cells::Logical(cells) => cells.get(row).is_none_or(Element::is_na),
            Cells::Integer(cells) => cells.get(row).is_none_or(Element::is_na),
            Cells::Double(cells) => cells.get(row).is_none_or(Element::is_na),
            Cells::Text(cells) => cells.get(row).and_then(Str::get).is_none_or(str::is_empty),
        }
    }
}

impl From<Cells> for Value {
    fn from(cells: Cells) -> Value {
        match cells {
            Cells::Skipped => Value::Null,
            Cells::Blank(count) => vec![Logical::Na; count].into(),
            Cells::Logical(cells) => cells.into(),
            Cells::Integer(cells) => cells.into(),
            Cells::Double(cells) => cells.into(),
            Cells::Text(cells) => cells.into(),
        }
    }
}
