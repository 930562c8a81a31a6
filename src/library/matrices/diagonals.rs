//! Diagonals and triangles, and the row and column of each element.

use super::building::extent;
use crate::library::prelude::*;
use crate::library::vectors::{counted_from_one, dim_of, dimnames_of};
use crate::stats::linalg::tabulate;
use crate::value::checked_length;
use crate::value::subscript::Selection;

builtins! {
    /// The diagonal of a matrix; a matrix with a given diagonal; or, given one number, the identity of that size.
    ///
    /// > diag(3)
    /// > diag(matrix(1:4, 2))
    "diag(x = 1, nrow, ncol, names = TRUE)" => diag;

    /// Replaces the diagonal of a matrix.
    ///
    /// > m <- matrix(1:4, 2)
    /// > diag(m) <- 0
    /// > m
    "`diag<-`(x, value)" => set_diagonal;

    /// Which elements of a matrix lie above its diagonal.
    ///
    /// > upper.tri(diag(3))
    "upper.tri(x, diag = FALSE)" => |r: &mut Interpreter, x, with_diagonal: bool| {
        triangle(r, &x, |i, j| i < j + usize::from(with_diagonal))
    };

    /// Which elements of a matrix lie below its diagonal.
    ///
    /// > lower.tri(diag(3))
    "lower.tri(x, diag = FALSE)" => |r: &mut Interpreter, x, with_diagonal: bool| {
        triangle(r, &x, |i, j| j < i + usize::from(with_diagonal))
    };

    /// The row that each element of a matrix is in.
    ///
    /// > row(diag(2))
    "row(x, as.factor = FALSE)" => |r: &mut Interpreter, x, as_factor| coordinates(r, &x, 0, as_factor);

    /// The column that each element of a matrix is in.
    ///
    /// > col(diag(2))
    "col(x, as.factor = FALSE)" => |r: &mut Interpreter, x, as_factor| coordinates(r, &x, 1, as_factor);

    /// The place of each element of an array along one of its dimensions.
    ///
    /// > slice.index(array(0, c(1, 2, 2)), 3)
    "slice.index(x, MARGIN)" => |x: Value, margin: usize| {
        let extents = x.extents();
        ensure!((1..=extents.len()).contains(&margin), "incorrect value for 'MARGIN'");
        let stride: usize = extents[..margin - 1].iter().product();
        let places = counted_from_one((0..extents.iter().product()).map(|i: usize| i / stride % extents[margin - 1]));
        Ok(places.with("dim", extents.iter().map(|&extent| extent as i32).collect::<Value>()))
    };

    /// The symmetric matrix whose first row is `x`, and whose diagonals are constant.
    ///
    /// > toeplitz(c(1, 0.5, 0.25))
    "toeplitz(x, r = NULL, symmetric = TRUE)" => |x: Value| {
        checked_length((x.len() as f64).powi(2))?;
        Ok(Value::matrix(x.gather(&tabulate(x.len(), x.len(), usize::abs_diff)), x.len(), x.len()))
    }, refuses("r symmetric");

    /// Whether a matrix equals its transpose, in its names too, apart from rounding error.
    ///
    /// > isSymmetric(diag(2))
    "isSymmetric(object, tol = 100 * .Machine$double.eps, ...)" => is_symmetric, generic;
}

/// The tolerance of `isSymmetric`.
pub(super) const SYMMETRY_TOLERANCE: f64 = 100.0 * f64::EPSILON;

fn diagonal_positions(rows: usize, columns: usize) -> Vec<usize> {
    (0..rows.min(columns)).map(|i| i * (rows + 1)).collect()
}

fn diag(x: Explicit<Value>, rows: Option<Value>, columns: Option<Value>, keeps_names: bool) -> Result<Value> {
    let (entries, rows) = match (x.0, rows) {
        (Some(x), rows) if x.matrix_shape().is_some() => {
            ensure!(rows.or(columns).is_none(), "'nrow' or 'ncol' cannot be specified when 'x' is a matrix");
            return Ok(diagonal_of(&x, keeps_names));
        }
        (x, Some(rows)) => (x.unwrap_or(1.0.into()), rows),
        (Some(x), None) if x.len() == 1 && columns.is_none() => (1.0.into(), x.bare(Kind::Double)?),
        (Some(x), None) => (x.clone(), x.len().into()),
        (None, None) => bail!("argument \"nrow\" is missing, with no default"),
    };
    ensure!(entries.extents().len() == 1, "'x' is an array, but not one-dimensional.");
    let rows = extent(&rows, "nrow")?;
    let columns = columns.map_or(Ok(rows), |columns| extent(&columns, "ncol"))?;
    ensure!(!entries.is_empty() || rows.min(columns) == 0, "'x' must have positive length");
    let kind = entries.kind().clamp(Kind::Logical, Kind::Double);
    let mut elements = Value::zeros(kind, checked_length(rows as f64 * columns as f64)?);
    let diagonal = Selection { positions: diagonal_positions(rows, columns), ..Selection::default() };
    elements.put(&diagonal, &entries.bare(kind)?.recycled(rows.min(columns)))?;
    Ok(Value::matrix(elements, rows, columns))
}

/// The elements are named only if the rows and the columns agree on their names.
fn diagonal_of(x: &Value, keeps_names: bool) -> Value {
    let (rows, columns) = x.matrix_shape().unwrap_or_default();
    let names = |axis: usize| x.labels(axis)?.get(..rows.min(columns));
    x.gather(&diagonal_positions(rows, columns)).with("names", names(0).filter(|_| keeps_names && names(0) == names(1)))
}

fn set_diagonal(r: &mut Interpreter, x: Value, entries: Value) -> Result<Value> {
    let [rows, columns] = dim_of(r, &x)?[..] else { bail!("only matrix diagonals can be replaced") };
    let size = rows.min(columns);
    ensure!([1, size].contains(&entries.len()), "replacement diagonal has wrong length");
    let cells = Value::matrix(counted_from_one((0..size).chain(0..size)), size, 2);
    r.call_base("[<-", vec![x.into(), cells.into(), Arg::named("value", entries)])
}

fn triangle(r: &mut Interpreter, x: &Value, is_inside: impl Fn(usize, usize) -> bool) -> Result<Value> {
    let (rows, columns) = if let [rows, columns] = dim_of(r, x)?[..] { (rows, columns) } else { (x.len(), 1) };
    Ok(Value::matrix(tabulate(rows, columns, is_inside), rows, columns))
}

fn coordinates(r: &mut Interpreter, x: &Value, axis: usize, as_factor: bool) -> Result<Value> {
    let [rows, columns] = dim_of(r, x)?[..] else {
        bail!("a matrix-like object is required as argument to '{}'", ["row", "col"][axis]);
    };
    let codes = tabulate(rows, columns, |i, j| [i, j][axis] as i32 + 1);
    if !as_factor {
        return Ok(Value::matrix(codes, rows, columns));
    }
    let numbers = || Value::numerals(Value::range(1, [rows, columns][axis]));
    let levels = dimnames_of(r, x)?.items().get(axis).cloned().and_then(Value::non_null).unwrap_or_else(numbers);
    Ok(Value::matrix(Factor::build(codes, levels, false), rows, columns))
}

fn is_symmetric(r: &mut Interpreter, x: Value, tolerance: Option<f64>, options: Dots) -> Result<bool> {
    let Some((rows, columns)) = x.matrix_shape() else { return Err(crate::eval::no_method("isSymmetric", &x)) };
    let tolerance = Arg::named("tolerance", tolerance.unwrap_or(SYMMETRY_TOLERANCE));
    let args = [x.clone().into(), super::transpose(&x)?.into(), tolerance].into_iter().chain(options.0);
    Ok(rows == columns && r.call_base("all.equal", args.collect())?.is_true())
}
