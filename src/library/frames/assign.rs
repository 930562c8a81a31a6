//! Changing part of a data frame.

use super::convert::storable;
use super::view;
use crate::library::language::subscripts_and_value;
use crate::library::prelude::*;
use crate::value::subscript::{self, NOWHERE, Selection};
use crate::value::{checked_length, combine, extract, group, recycle, replace};

builtins! {
    /// Replaces cells, rows or columns of a data frame, adding any that are not there yet.
    ///
    /// > d <- data.frame(x = c(1, -99, 3))
    /// > d[d$x < 0, "x"] <- NA
    /// > d
    "`[<-.data.frame`(x, ..., value)" => replace_subset, allows_empty;

    /// Sets one column of a data frame, or with two subscripts one cell.
    ///
    /// > d <- data.frame(x = 1:3)
    /// > d[["square"]] <- d$x^2
    /// > d
    "`[[<-.data.frame`(x, ..., value)" => replace_element;

    /// Sets a column of a data frame or, given `NULL`, removes it.
    ///
    /// > d <- data.frame(x = 1:3)
    /// > d$square <- d$x^2
    /// > d
    "`$<-.data.frame`(x, name, value)" => |r: &mut Interpreter, x, name, value| set_column(r, x, &name, value);
}

const MISSING_SUBSCRIPT: &str = "missing values are not allowed in subscripted assignments of data frames";

/// `x[[key]] <- value`
pub(super) fn set_column(r: &mut Interpreter, mut x: Value, key: &Value, value: Value) -> Result<Value> {
    let (rows, count) = (view(&x)?.row_count(), x.len());
    ensure!(
        key.as_f64().is_none_or(|j| j < count as f64 + 2.0),
        "new columns would leave holes after existing columns"
    );
    let column = if value.is_null() { value } else { fitted(storable(r, value)?, rows)? };
    replace::element(&mut x, std::slice::from_ref(key), &column)?;
    if x.len() > count && !key.is_character() {
        let names = view(&x)?.names.iter().take(count).cloned().chain([default_name(count)]).collect::<Value>();
        x.set_attr("names", names);
    }
    Ok(x.with_class_last())
}

/// A value as a whole column, repeated if it is short.
fn fitted(value: Value, rows: usize) -> Result<Value> {
    let given = value.row_count();
    let can_repeat = given > 0 && given < rows && rows.is_multiple_of(given) && value.matrix_shape().is_none();
    if given != rows && (!can_repeat || value.is_frame()) {
        return Err(wrong_height(given, rows));
    }
    let column = if given < rows { value.recycled(rows) } else { value };
    let names = if column.extents().len() == 1 && column.dim().is_some() { "dimnames" } else { "names" };
    Ok(if column.is_atomic() { column.with(names, ()) } else { column })
}

fn wrong_height(given: usize, rows: usize) -> Error {
    let error = error!("replacement has {given} row{}, data has {rows}", if given == 1 { "" } else { "s" });
    error.help(match given {
        0 => "the right side is empty, which a misspelt column name after `$` would cause",
        _ => "give one value for each row, or a single value for them all",
    })
}

fn default_name(j: usize) -> Str {
    format!("V{}", j + 1).into()
}

fn replace_element(r: &mut Interpreter, x: Value, subscripts: Dots, value: Explicit<Value>) -> Result<Value> {
    let (subscripts, value) = subscripts_and_value(subscripts, value)?;
    match &subscripts[..] {
        [key] => set_column(r, x, key, value),
        [row, key] => {
            let column = extract::element(&x, std::slice::from_ref(key))?;
            ensure!(
                !column.is_null(),
                "replacing element in non-existent column: {}",
                key.as_str().unwrap_or_default()
            );
            let cell = if column.is_list() { vec![value].into() } else { value };
            replace_cells(r, &x, row, key, &vec![cell].into())
        }
        _ => bail!("need 0, 1, or 2 subscripts"),
    }
}

fn replace_subset(r: &mut Interpreter, x: Value, subscripts: Dots, value: Explicit<Value>) -> Result<Value> {
    let (subscripts, value) = subscripts_and_value(subscripts, value)?;
    let value = storable(r, value)?;
    match &subscripts[..] {
        [] => replace_columns(&x, &Value::Missing, &value),
        [cells] if cells.matrix_shape().is_some() => replace_scattered(r, &x, cells, &value),
        [columns] | [Value::Missing, columns] => replace_columns(&x, columns, &value),
        [rows, columns] => replace_cells(r, &x, rows, columns, &value),
        _ => bail!("need 0, 1, or 2 subscripts"),
    }
}

/// A data frame taken apart for changing.
struct Draft {
    names: Vec<Str>,
    /// `NULL` stands for a column that is being removed, or has no values yet.
    columns: Vec<Value>,
    row_names: Value,
}

impl Draft {
    fn of(x: &Value) -> Result<Draft> {
        let frame = view(x)?;
        let mut names = frame.names.to_vec();
        names.resize(frame.columns.len(), Str::EMPTY);
        Ok(Draft { names, columns: frame.columns.to_vec(), row_names: frame.stored_row_names() })
    }

    /// The positions of the columns, after making room for the new ones.
    fn open_columns(&mut self, subscript: &Value, value: &Value) -> Result<Vec<usize>> {
        let count = self.columns.len();
        let Selection { positions, new_names } = subscript::select(subscript, count, Some(&self.names[..].into()))?;
        ensure!(!positions.contains(&NOWHERE) && !subscript.has_na(), "{MISSING_SUBSCRIPT}");
        let added: Vec<usize> = (0..positions.len()).filter(|&k| positions[k] >= count).collect();
        let leaves_holes = positions.iter().any(|&j| j >= count + added.len());
        ensure!(!leaves_holes, "new columns would leave holes after existing columns");
        let distinct = group::Groups::by_key(positions.iter()).count();
        ensure!(distinct == positions.len(), "duplicate subscripts for columns");
        let offered = value.names().filter(|_| value.is_list()).unwrap_or_default();
        for (i, &k) in added.iter().enumerate() {
            self.names.push(new_names.get(i).or(offered.get(k)).cloned().unwrap_or_else(|| default_name(count + i)));
        }
        if !added.is_empty() {
            self.names = Str::made_unique(&self.names, ".");
        }
        self.columns.resize(self.names.len(), Value::Null);
        Ok(positions)
    }

    /// The positions of the rows, after making room for the new ones.
    fn open_rows(&mut self, subscript: &Value) -> Result<Vec<usize>> {
        let count = self.row_names.len();
        let Selection { positions, new_names } = subscript::select(subscript, count, Some(&self.row_names))?;
        if subscript.has_na() {
            return Err(error!("{MISSING_SUBSCRIPT}").help("wrap the condition in `which()` to skip its NAs"));
        }
        let needed = checked_length(positions.iter().max().map_or(0.0, |&last| last as f64 + 1.0))?;
        if needed > count {
            let stretched = Vec::from_iter(0..needed);
            for column in self.columns.iter_mut().filter(|column| !column.is_null()) {
                *column = column.take_rows(&stretched)?;
            }
            self.row_names = extended_row_names(&self.row_names, new_names, needed)?;
        }
        Ok(positions)
    }

    fn finish(self, original: &Value) -> Value {
        let kept = self.names.into_iter().zip(self.columns).filter(|(_, column)| !column.is_null());
        let frame = Value::record(kept).with_meaning_of(original);
        frame.with("row.names", self.row_names).with_class_last()
    }
}

fn extended_row_names(old: &Value, new_names: Vec<Str>, needed: usize) -> Result<Value> {
    let added =
        if new_names.is_empty() { Value::range(old.len() as i32 + 1, needed - old.len()) } else { new_names.into() };
    Frame::distinct_row_names(combine::concatenate([old, &added].into_iter())?)
}

/// The part of `value` that goes to each of `count` columns of `rows` cells.
fn shares(value: &Value, rows: usize, count: usize) -> Result<Vec<Value>> {
    if value.is_null() {
        return Ok(vec![Value::Null; count]);
    }
    if let Some(items) = value.slice::<Value>() {
        if items.len() > count {
            warn(format!("provided {} variables to replace {count} variables", items.len()));
        }
        return Ok(recycle::to_length(items, count));
    }
    if count == 1 {
        return Ok(vec![value.clone()]);
    }
    let (given, needed) = (value.len(), rows * count);
    ensure!(
        given > 0 && needed.is_multiple_of(given) || given >= needed,
        "replacement has {given} items, need {needed}"
    );
    if given > needed && needed > 0 {
        warn(format!("data length [{given}] is not a sub-multiple or multiple of the number of columns [{count}]"));
    }
    let share = |j: usize| value.take(&Vec::from_iter((j * rows..(j + 1) * rows).map(|i| i % given))).with("names", ());
    Ok((0..count).map(share).collect())
}

fn replace_columns(x: &Value, columns: &Value, value: &Value) -> Result<Value> {
    let mut draft = Draft::of(x)?;
    let (positions, rows) = (draft.open_columns(columns, value)?, x.row_count());
    for (&j, share) in positions.iter().zip(shares(value, rows, positions.len())?) {
        draft.columns[j] = if share.is_null() { share } else { fitted(share, rows)? };
    }
    Ok(draft.finish(x))
}

fn replace_cells(r: &mut Interpreter, x: &Value, rows: &Value, columns: &Value, value: &Value) -> Result<Value> {
    let mut draft = Draft::of(x)?;
    let (rows, columns) = (draft.open_rows(rows)?, draft.open_columns(columns, value)?);
    for (&j, share) in columns.iter().zip(shares(value, rows.len(), columns.len())?) {
        let column = &mut draft.columns[j];
        if column.is_null() {
            *column = share.take(&vec![NOWHERE; draft.row_names.len()]).with("names", ());
        }
        let given = if column.dim().is_some() { 1 } else { share.len() };
        ensure!(rows.is_empty() || !share.is_empty(), "replacement has length zero");
        if given > 1 && (given > rows.len() || !rows.len().is_multiple_of(given)) {
            return Err(wrong_height(given, if given > rows.len() { rows.len() } else { x.row_count() }));
        }
        put_rows(r, column, &rows, &share)?;
    }
    Ok(draft.finish(x))
}

/// `column[rows] <- value`, by the column's own method if it has one.
pub(super) fn put_rows(r: &mut Interpreter, column: &mut Value, rows: &[usize], value: &Value) -> Result<()> {
    let is_flat = column.matrix_shape().is_none() && !column.is_frame();
    if is_flat && (!column.is_object() || column.is_factor()) {
        return column.put(&Selection { positions: rows.to_vec(), new_names: Vec::new() }, value);
    }
    let mut args: Vec<Arg> = vec![column.clone().into(), rows.iter().map(|&i| i as i32 + 1).collect::<Value>().into()];
    args.extend((!is_flat).then(|| Value::Missing.into()));
    args.push(Arg::named("value", value.clone()));
    *column = r.call_base("[<-", args)?;
    Ok(())
}

/// `x[cells] <- value`, for a logical matrix of the same shape or a matrix of coordinates.
fn replace_scattered(r: &mut Interpreter, x: &Value, cells: &Value, value: &Value) -> Result<Value> {
    let mut draft = Draft::of(x)?;
    let (rows, count) = (x.row_count(), x.len());
    let is_mask = cells.kind() == Kind::Logical && cells.matrix_shape() == Some((rows, count));
    let is_coordinates = cells.is_numeric() && matches!(cells.matrix_shape(), Some((_, 2)));
    ensure!(is_mask || is_coordinates, "unsupported matrix index in replacement");
    let mut positions =
        subscript::select_from(&Value::matrix(Value::range(1, rows * count), rows, count), cells)?.positions;
    positions.retain(|&position| position != NOWHERE);
    ensure!(!value.is_empty() && positions.len().is_multiple_of(value.len()), "'value' is the wrong length");
    let by_column = group::members(positions.iter().map(|position| position / rows), count);
    for (column, picks) in draft.columns.iter_mut().zip(by_column).filter(|(_, picks)| !picks.is_empty()) {
        let targets: Vec<usize> = picks.iter().map(|&k| positions[k] % rows).collect();
        put_rows(r, column, &targets, &value.take(&Vec::from_iter(picks.iter().map(|k| k % value.len()))))?;
    }
    Ok(draft.finish(x))
}
