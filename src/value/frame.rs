//! Data frames: lists of equally long columns, with row names.
//!
//! Automatic row names are stored as the compact range `1:n`, and take no memory.

use super::group::Groups;
use super::subscript::Selection;
use super::{Kind, NA_INTEGER, Result, Str, Value, View, bail};
use rustc_hash::FxHashSet;

/// A value seen as a data frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub value: &'a Value,
    pub columns: &'a [Value],
    pub names: &'a [Str],
}

impl<'a> Frame<'a> {
    pub fn view(value: &'a Value) -> Option<Frame<'a>> {
        if !value.is_frame() {
            return None;
        }
        Some(Frame { value, columns: value.slice()?, names: value.names().unwrap_or_default() })
    }

    /// A data frame of columns that are known to be equally long, with automatic row names.
    pub fn build<N: Into<Str>>(columns: impl IntoIterator<Item = (N, Value)>) -> Value {
        let list = Value::record(columns);
        let rows = list.items().first().map_or(0, Value::row_count);
        list.with_class(&["data.frame"]).with("row.names", Value::range(1, rows))
    }

    /// A data frame of columns and row names that are known to fit.
    pub fn assemble(names: Vec<Str>, columns: Vec<Value>, row_names: Value) -> Value {
        Value::from(columns).with("names", names).with_class(&["data.frame"]).with("row.names", row_names)
    }

    pub fn row_count(&self) -> usize {
        self.value.attr("row.names").map_or(0, Value::len)
    }

    pub fn column(&self, name: &str) -> Option<&'a Value> {
        self.value.field(name)
    }

    /// Each column with its name.
    pub fn iter(&self) -> impl Iterator<Item = (&'a Str, &'a Value)> + use<'a> {
        self.names.iter().zip(self.columns)
    }

    /// The row names as they are stored: integers or text.
    pub fn stored_row_names(&self) -> Value {
        self.value.attr("row.names").cloned().unwrap_or_else(|| Value::range(1, 0))
    }

    /// The row names as text, which costs nothing until it is read.
    pub fn row_names(&self) -> Value {
        let stored = self.stored_row_names();
        if stored.is_character() { stored } else { Value::numerals(stored) }
    }

    pub fn has_automatic_row_names(&self) -> bool {
        matches!(self.stored_row_names().as_range(), Some((1, _)))
    }

    /// How R writes the row names `1:n` in `dput` and in files: `c(NA, -n)` if they are automatic,
    /// and `c(NA, n)` if they only happen to count from one.
    pub fn compact_row_names(&self) -> Option<Value> {
        let rows = self.row_count() as i32;
        let counts_from_one =
            || self.stored_row_names().slice::<i32>().is_some_and(|names| names.iter().copied().eq(1..=rows));
        match rows {
            1.. if self.has_automatic_row_names() => Some(vec![NA_INTEGER, -rows].into()),
            3.. if counts_from_one() => Some(vec![NA_INTEGER, rows].into()),
            _ => None,
        }
    }

    /// `frame[rows, ]`, for positions counted from 0.
    pub fn take_rows(&self, rows: &[usize]) -> Result<Value> {
        self.take_rows_by(rows, |column| column.take_rows(rows))
    }

    /// As [`Frame::take_rows`], with `take` to pick those rows out of each column.
    pub fn take_rows_by(&self, rows: &[usize], take: impl FnMut(&Value) -> Result<Value>) -> Result<Value> {
        let columns = self.columns.iter().map(take).collect::<Result<Vec<_>>>()?;
        let taken =
            Value::from(columns).with_attributes_where(self.value, |name| name != "row.names" && name != "class");
        let names = self.stored_row_names().gather(rows);
        let are_distinct = rows.is_sorted_by(|a, b| a < b) && !names.has_na();
        let row_names = if are_distinct { names } else { Frame::distinct_row_names(names)? };
        Ok(taken.with("row.names", row_names).with("class", self.value.attr("class").cloned()))
    }

    /// `frame[columns]`, for positions counted from 0.
    pub fn take_columns(&self, columns: &[usize]) -> Value {
        let names = self.value.names_value().map(|names| names.gather(columns));
        let names = names.as_ref().and_then(Value::slice).map(|names| Str::made_unique(names, "."));
        let taken = self.value.gather(columns).with("names", names);
        taken.with("class", self.value.attr("class").cloned()).with("row.names", self.stored_row_names())
    }

    /// Row names with their repeats told apart as `3`, `3.1`, and so on.
    pub fn distinct_row_names(names: Value) -> Result<Value> {
        let groups = Groups::of(&names);
        if groups.count() == names.len() && !names.has_na() {
            return Ok(names);
        }
        if let Some(decimals) = names.slice().and_then(|numbers| repeats_as_decimals(numbers, &groups)) {
            return Ok(Value::numerals(decimals));
        }
        let texts: Vec<Str> = names.strings()?.iter().map(|name| name.as_str().into()).collect();
        Ok(Str::made_unique(&texts, ".").into())
    }

    /// The row and column, from 0, of `frame[row, column]`, if that is one existing cell of a plain column.
    pub fn locate(&self, row: &Value, column: &Value) -> Option<(usize, usize)> {
        let position = |subscript: &Value| {
            subscript.as_f64().filter(|&i| i >= 1.0 && subscript.is_numeric()).map(|i| i as usize - 1)
        };
        let j = match column.as_str() {
            Some(name) => self.names.iter().position(|candidate| candidate == name)?,
            None => position(column)?,
        };
        let cells = self.columns.get(j).filter(|cells| cells.is_atomic() && cells.attributes().is_none())?;
        Some((position(row).filter(|&i| i < cells.len())?, j))
    }

    /// `frame[row, column] <- value` in place, where [`Frame::locate`] found the cell.
    pub fn set_cell(frame: &mut Value, (i, j): (usize, usize), value: &Value) -> Result<()> {
        let column = frame.elements_mut::<Value>().and_then(|columns| columns.get_mut(j));
        column.map_or(Ok(()), |column| column.put(&Selection { positions: vec![i], new_names: Vec::new() }, value))
    }
}

/// The names `3`, `3.1`, `3.2` as numbers, so that resampling makes no text that nobody reads.
/// `None` if one would be written differently, as `3.10` and `100000` would.
fn repeats_as_decimals(numbers: &[i32], groups: &Groups) -> Option<Value> {
    let mut seen = vec![0u8; groups.count()];
    let decimal = |(&number, &group): (&i32, &u32)| {
        let repeats = seen[group as usize];
        seen[group as usize] += 1;
        (number > 0 && number % 100_000 != 0 && repeats < 10).then(|| f64::from(number) + f64::from(repeats) / 10.0)
    };
    numbers.iter().zip(&groups.codes).map(decimal).collect()
}

impl Value {
    /// R's methods take the class off a data frame while they change it, which `dput` later shows.
    pub fn with_class_last(self) -> Value {
        let class = self.attr("class").cloned();
        self.unclass().with("class", class)
    }
}

impl Str {
    /// What `make.unique` gives.
    pub fn made_unique(names: &[Str], separator: &str) -> Vec<Str> {
        let groups = Groups::by_key(names.iter());
        if groups.count() == names.len() {
            return names.to_vec();
        }
        let mut taken: FxHashSet<Str> = groups.firsts.iter().map(|&i| names[i].clone()).collect();
        let mut counters = vec![0u32; groups.count()];
        let mut text = String::new();
        let mut rename = |i: usize| loop {
            let counter = &mut counters[groups.codes[i] as usize];
            *counter += 1;
            text.clear();
            text.extend([names[i].as_str(), separator, itoa::Buffer::new().format(*counter)]);
            let candidate = Str::from(text.as_str());
            if taken.insert(candidate.clone()) {
                return candidate;
            }
        };
        (0..names.len()).map(|i| if groups.is_duplicate(i) { rename(i) } else { names[i].clone() }).collect()
    }
}

/// Row names as R code may give them, in the form in which they are stored.
pub(super) fn stored_row_names(given: Value) -> Result<Value> {
    if given.is_null() || given.as_range().is_some() {
        return Ok(given);
    }
    let given = if given.is_numeric() { given.bare(Kind::Integer)? } else { given.defactored().without_attributes() };
    match given.view() {
        View::Integer(&[NA_INTEGER, rows @ ..=0]) => Ok(Value::range(1, rows.unsigned_abs() as usize)),
        View::Integer(&[NA_INTEGER, rows]) => Ok((1..=super::checked_length(rows.into())? as i32).collect()),
        View::Integer(_) | View::Character(_) => Ok(given),
        _ => bail!("row names must be 'character' or 'integer', not '{}'", given.kind().name()),
    }
}
