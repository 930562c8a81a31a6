//! Reading part of a data frame.

use super::view;
use crate::library::prelude::*;
use crate::value::extract;
use crate::value::subscript::{self, NOWHERE};

builtins! {
    /// Picks rows and columns, as `d[rows, columns]`. Leave either empty to keep them all.
    ///
    /// - drop: `FALSE` to keep a single column as a data frame.
    ///
    /// > d <- data.frame(x = 1:4, y = c("a", "b", "c", "d"))
    /// > d[d$x > 2, ]
    "`[.data.frame`(x, ..., drop)" => subset, allows_empty;

    /// Takes one column of a data frame, or with two subscripts one cell.
    ///
    /// > data.frame(x = 1:3, y = 4:6)[["y"]]
    "`[[.data.frame`(x, ..., exact = TRUE)" => element;
}

fn subset(r: &mut Interpreter, x: Value, subscripts: Dots, drop: Option<bool>) -> Result<Value> {
    let frame = view(&x)?;
    match &subscripts[..] {
        [] => Ok(x),
        [only] if only.value.matrix_shape().is_some() => {
            extract::subset(&r.call_on("as.matrix", &x)?, std::slice::from_ref(&only.value), true)
        }
        [only] => {
            if drop.is_some() {
                warn("'drop' argument will be ignored");
            }
            select_columns(frame, &only.value)
                .map(Value::with_class_last)
                .map_err(|error| suggest_comma(error, frame, &only.value))
        }
        [rows, columns] => select(r, frame, &rows.value, &columns.value, drop),
        [rows, columns, drop] => {
            select(r, frame, &rows.value, &columns.value, Some(bool::from_value(drop.value.clone(), "drop")?))
        }
        _ => Err(error!("incorrect number of dimensions").help("a data frame has two: `d[rows, columns]`")),
    }
}

/// `frame[rows, columns, drop = drop]`
pub(super) fn select(
    r: &mut Interpreter,
    frame: Frame,
    rows: &Value,
    columns: &Value,
    drop: Option<bool>,
) -> Result<Value> {
    let narrowed = select_columns(frame, columns)?;
    let narrowed = view(&narrowed)?;
    let positions = if rows.is_missing() { None } else { Some(row_positions(frame, rows)?) };
    if let ([column], None | Some(true)) = (narrowed.columns, drop) {
        return positions.map_or_else(|| Ok(column.clone()), |positions| column_rows(r, column, &positions));
    }
    let part = match positions {
        Some(positions) => narrowed.take_rows_by(&positions, |column| column_rows(r, column, &positions))?,
        None => narrowed.value.clone(),
    };
    let becomes_list = drop == Some(true) && part.row_count() == 1;
    Ok(if becomes_list { part.unclass().with("row.names", ()) } else { part })
}

/// Rows of one column, by the user's own `[` method if it has one.
fn column_rows(r: &mut Interpreter, column: &Value, rows: &[usize]) -> Result<Value> {
    let may_have_method = column.is_object() && column.dim().is_none() && !column.is_frame();
    if !may_have_method || !matches!(r.method_for("[", column, &r.caller())?, Some(Value::Closure(_))) {
        return column.take_rows(rows);
    }
    let numbers = Value::range(1, column.len()).gather(rows);
    r.call_base("[", vec![column.clone().into(), numbers.into()])
}

/// `frame[columns]`
pub fn select_columns(frame: Frame, columns: &Value) -> Result<Value> {
    if columns.is_missing() {
        return Ok(frame.value.clone());
    }
    let selection = subscript::select(columns, frame.columns.len(), frame.value.names_value())?;
    if selection.positions.iter().all(|&j| j < frame.columns.len()) {
        return Ok(frame.take_columns(&selection.positions));
    }
    let error = error!("undefined columns selected");
    Err(match selection.new_names.first() {
        Some(name) => error.help(format!("there is no column `{name}`; {}", listed_columns(frame))),
        None => error.help(format!("the data frame has {} columns", frame.columns.len())),
    })
}

/// The column names as part of a hint.
pub(super) fn listed_columns(frame: Frame) -> String {
    const MOST: usize = 15;
    let names: Vec<&str> = frame.names.iter().take(MOST).map(Str::as_str).collect();
    format!("the columns are {}{}", names.join(", "), if frame.names.len() > MOST { ", ..." } else { "" })
}

fn suggest_comma(error: Error, frame: Frame, subscript: &Value) -> Error {
    let could_be_rows = match subscript.kind() {
        Kind::Logical => subscript.len() == frame.row_count(),
        _ => subscript.is_numeric(),
    };
    if could_be_rows {
        error.help("one subscript picks columns; to pick rows, add a comma: `d[rows, ]`")
    } else {
        error
    }
}

/// Row names may be abbreviated, and one that is not there gives a row of `NA`.
fn row_positions(frame: Frame, rows: &Value) -> Result<Vec<usize>> {
    let Some(wanted) = rows.slice::<Str>() else {
        return Ok(subscript::select(rows, frame.row_count(), None)?.positions);
    };
    let names = frame.row_names();
    let mut positions = subscript::select(rows, names.len(), Some(&names))?.positions;
    let names = names.strings()?;
    for (position, name) in positions.iter_mut().zip(wanted).filter(|(position, _)| **position >= names.len()) {
        *position = name.get().and_then(|name| subscript::match_partially(name, &names)).unwrap_or(NOWHERE);
    }
    Ok(positions)
}

fn element(r: &mut Interpreter, x: Value, subscripts: Dots, is_exact: Value) -> Result<Value> {
    let [row, column] = &subscripts[..] else {
        let exactness = Arg::named("exact", is_exact);
        return r.call_default("[[", std::iter::once(x.into()).chain(subscripts.0).chain([exactness]).collect());
    };
    let column = extract::element(&x, std::slice::from_ref(&column.value))?;
    let row = match row_positions(view(&x)?, &row.value)?[..] {
        [position] if row.value.is_character() => position.saturating_add(1).into(),
        _ => row.value.clone(),
    };
    extract::element(&column, &[row])
}
