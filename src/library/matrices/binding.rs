//! Joining vectors and matrices side by side, or one below another.

use super::transpose;
use crate::library::prelude::*;
use crate::value::{checked_length, combine};

builtins! {
    /// Joins vectors, matrices or data frames side by side, as columns.
    ///
    /// > cbind(x = 1:3, square = (1:3)^2)
    "cbind(..., deparse.level = 1)" => |r: &mut Interpreter, parts, level| bind(r, Side::Columns, parts, level);

    /// Joins vectors, matrices or data frames one below another, as rows.
    ///
    /// > rbind(first = 1:3, second = 4:6)
    "rbind(..., deparse.level = 1)" => |r: &mut Interpreter, parts, level| bind(r, Side::Rows, parts, level);
}

/// What the parts become in the result.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Rows,
    Columns,
}

/// An argument, turned so that it adds columns.
struct Part {
    value: Value,
    /// What names the column, if the value is a vector.
    label: Str,
}

fn bind(r: &mut Interpreter, side: Side, args: LazyDots, deparse_level: i32) -> Result<Value> {
    let (generic, env) = (if side == Side::Rows { "rbind" } else { "cbind" }, r.caller());
    let mut parts = Vec::with_capacity(args.0.len());
    for (i, arg) in args.0.iter().enumerate() {
        ensure!(!arg.value.is_missing(), "argument {} is empty", i + 1);
        let value = r.force(arg.value.clone())?;
        if let Some(method) = r.method_for(generic, &value, &env)? {
            return r.call_as(&method, args.0, &r.current_call().clone(), &env);
        }
        let value = match value {
            _ if side == Side::Rows && value.matrix_shape().is_some() => transpose(&value)?,
            _ if !value.is_vector() && !value.is_null() => vec![value].into(),
            _ => value,
        };
        parts.push(Part { value, label: label(arg, deparse_level) });
    }
    if parts.iter().all(|part| part.value.is_null()) {
        return Ok(Value::Null);
    }
    let joined = side_by_side(parts, if side == Side::Rows { "columns" } else { "rows" })?;
    if side == Side::Rows { transpose(&joined) } else { Ok(joined) }
}

fn label(arg: &Arg, deparse_level: i32) -> Str {
    const LONGEST_LABEL: usize = 10;
    match (arg.name, arg.value.expr()) {
        (Some(name), _) => name.into(),
        (None, Value::Symbol(name)) if deparse_level >= 1 => (*name).into(),
        (None, expr) if deparse_level == 2 => match expr.deparsed() {
            code if code.chars().count() > LONGEST_LABEL => format!("{code:.LONGEST_LABEL$}...").into(),
            code => code.into(),
        },
        _ => Str::EMPTY,
    }
}

fn side_by_side(mut parts: Vec<Part>, what: &str) -> Result<Value> {
    let rows = common_height(&parts, what)?;
    // An empty vector adds no column, unless there are no rows.
    parts.retain(|part| part.value.matrix_shape().is_some() || !part.value.is_empty() || rows == 0);
    let matrix_labels = parts.iter().find_map(|part| part.value.matrix_shape().and(part.value.labels(0)));
    let vector_labels = || {
        let mut vectors = parts.iter().map(|part| &part.value).filter(|x| x.matrix_shape().is_none());
        vectors.find_map(|x| x.names().filter(|names| names.len() == rows))
    };
    let row_labels = matrix_labels.or_else(vector_labels).map(Value::from);
    let columns =
        parts.iter().map(|part| part.value.matrix_shape().map_or(1, |(_, columns)| columns) as f64).sum::<f64>();
    checked_length(columns * rows.max(1) as f64)?;
    let mut headings = Vec::with_capacity(parts.len());
    for Part { value, label } in &mut parts {
        match (value.matrix_shape(), value.labels(1)) {
            (Some(_), Some(labels)) => headings.extend_from_slice(labels),
            (Some((_, columns)), None) => headings.resize(headings.len() + columns, Str::EMPTY),
            (None, _) => headings.push(label.clone()),
        }
        if value.matrix_shape().is_none() && value.len() != rows {
            *value = value.recycled(rows);
        }
    }
    let matrix = Value::matrix(combine::concatenate(parts.iter().map(|part| &part.value))?, rows, headings.len());
    let is_headed = headings.iter().any(|heading| !heading.is_empty());
    Ok(matrix.with_dimnames([row_labels.into(), is_headed.then_some(headings).into()]))
}

/// The rows that the matrices share or, if there are none, the length of the longest vector.
fn common_height(parts: &[Part], what: &str) -> Result<usize> {
    let heights = parts.iter().map(|part| part.value.matrix_shape().map(|(rows, _)| rows));
    let longest = || parts.iter().map(|part| part.value.len()).max().unwrap_or(0);
    let rows = heights.clone().flatten().next().unwrap_or_else(longest);
    let mut has_warned = false;
    for (number, (part, height)) in (1..).zip(parts.iter().zip(heights)) {
        match (height, part.value.len()) {
            (Some(height), _) if height != rows => {
                return Err(error!("number of {what} of matrices must match (see arg {number})")
                    .help(format!("that matrix has {height} {what}, and the first has {rows}")));
            }
            (None, len @ 1..) if !has_warned && (len > rows || !rows.is_multiple_of(len)) => {
                has_warned = true;
                warn(format!("number of {what} of result is not a multiple of vector length (arg {number})"));
            }
            _ => {}
        }
    }
    Ok(rows)
}
