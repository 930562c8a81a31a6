//! A data frame as a matrix.

use super::view;
use crate::library::factors::as_factor;
use crate::library::prelude::*;
use crate::value::combine;

builtins! {
    /// Turns a data frame into a matrix, which is all text unless every column is numeric or logical.
    ///
    /// > as.matrix(data.frame(x = 1:2, y = 3:4))
    "as.matrix.data.frame(x, rownames.force = NA, ...)" => as_matrix, ignores_dots;

    /// Turns a data frame into a numeric matrix, with factors and text as their level numbers.
    ///
    /// > data.matrix(data.frame(x = 1:2, y = c("b", "a")))
    "data.matrix(frame, rownames.force = NA)" => data_matrix;

    /// Swaps the rows and columns of a data frame, which gives a matrix.
    ///
    /// > t(data.frame(x = 1:2, y = 3:4))
    "t.data.frame(x)" => |r: &mut Interpreter, x| as_matrix(r, x, Value::Null).and_then(|x| r.call_on("t", &x));

    /// Which cells of a data frame are missing, as a logical matrix.
    ///
    /// > is.na(data.frame(x = c(1, NA)))
    "is.na.data.frame(x)" => missing_cells;
}

/// One column of cells, of which a matrix inside a data frame gives several.
pub(super) struct FlatColumn {
    pub name: Str,
    pub cells: Value,
}

/// What `convert` makes of each column, with matrices and inner data frames spread out as `outer.inner`.
pub(super) fn flattened(frame: Frame, convert: &mut dyn FnMut(&Value) -> Result<Value>) -> Result<Vec<FlatColumn>> {
    let mut columns = Vec::new();
    for (j, column) in frame.columns.iter().enumerate() {
        let name = frame.names.get(j).cloned().unwrap_or_default();
        let mut parts = match Frame::view(column) {
            Some(inner) => flattened(inner, convert)?,
            None => split_columns(convert(column)?, frame.row_count()),
        };
        match &mut parts[..] {
            [only] if only.name.is_empty() => only.name = name,
            [_] => {}
            _ => parts.iter_mut().for_each(|part| part.name = format!("{name}.{}", part.name).into()),
        }
        columns.extend(parts);
    }
    Ok(columns)
}

fn split_columns(cells: Value, rows: usize) -> Vec<FlatColumn> {
    let Some((_, count)) = cells.matrix_shape().filter(|&(height, _)| height == rows) else {
        if cells.len() == rows {
            return vec![FlatColumn { name: Str::EMPTY, cells }];
        }
        warn("corrupt data frame: columns will be truncated or padded with NAs");
        return vec![FlatColumn { name: Str::EMPTY, cells: cells.gather(&Vec::from_iter(0..rows)) }];
    };
    let number = |j: usize| if count == 1 { Str::EMPTY } else { (j + 1).to_string().into() };
    let name = |j: usize| cells.labels(1).and_then(|labels| labels.get(j).cloned()).unwrap_or_else(|| number(j));
    (0..count).map(|j| FlatColumn { name: name(j), cells: cells.column(j) }).collect()
}

/// Columns side by side, with the row names of `frame` unless they are automatic.
pub(super) fn side_by_side(frame: Frame, columns: &[FlatColumn], forces_row_names: Option<bool>) -> Result<Value> {
    let rows = frame.row_count();
    let has_row_names = forces_row_names.unwrap_or(!frame.has_automatic_row_names()) && rows > 0;
    let names: Option<Value> =
        (!columns.is_empty()).then(|| columns.iter().map(|column| column.name.clone()).collect());
    let cells = combine::concatenate(columns.iter().map(|column| &column.cells))?;
    let cells = if cells.is_empty() { Value::zeros(Kind::Logical, 0) } else { cells };
    let dimnames = vec![Value::from(has_row_names.then(|| frame.row_names())), names.into()];
    Ok(Value::matrix(cells, rows, columns.len()).with("dimnames", dimnames))
}

fn forced(flag: &Value) -> Option<bool> {
    flag.as_f64().filter(|flag| !flag.is_nan()).map(|flag| flag != 0.0)
}

fn as_matrix(r: &mut Interpreter, x: Value, forces_row_names: Value) -> Result<Value> {
    let frame = view(&x)?;
    let is_all_numbers = frame.columns.iter().all(is_number_column);
    let has_list = frame.columns.iter().any(|column| column.is_list() && !column.is_frame());
    let columns = flattened(frame, &mut |column| match column.kind() {
        _ if column.is_factor() => Ok(column.defactored()),
        _ if is_all_numbers || has_list => Ok(column.clone()),
        Kind::Character | Kind::Logical => Ok(column.clone().coerced(Kind::Character)?),
        _ => formatted(r, column),
    })?;
    side_by_side(frame, &columns, forced(&forces_row_names))
}

pub(super) fn is_number_column(column: &Value) -> bool {
    if let Some(inner) = Frame::view(column) {
        return inner.columns.iter().all(is_number_column);
    }
    column.is_number_like() && !column.has_units()
}

/// What `format` gives, but with `NA` still missing.
fn formatted(r: &mut Interpreter, column: &Value) -> Result<Value> {
    let texts = r.call_on("format", column)?;
    let texts = texts.strings()?;
    let cells = texts.iter().zip(column.na_mask()).map(|(text, is_na)| if is_na { Str::NA } else { text.clone() });
    Ok(cells.collect::<Value>().with_shape_of(column))
}

fn data_matrix(r: &mut Interpreter, x: Value, forces_row_names: Value) -> Result<Value> {
    let Some(frame) = Frame::view(&x) else { return r.call_on("as.matrix", &x) };
    let columns = flattened(frame, &mut |column| match column.kind() {
        Kind::Character => as_factor(r, column),
        kind => column.clone().coerced(kind.clamp(Kind::Integer, Kind::Double)),
    })?;
    side_by_side(frame, &columns, forced(&forces_row_names))
}

fn missing_cells(x: Value) -> Result<Value> {
    let frame = view(&x)?;
    side_by_side(frame, &flattened(frame, &mut |column| Ok(Value::from(column.na_mask()).with_shape_of(column)))?, None)
}
