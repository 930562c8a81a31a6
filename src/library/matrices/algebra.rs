//! Linear equations, inverses, determinants, Cholesky factors and norms.

use super::NumericMatrix;
use super::{qr, spectral};
use crate::library::prelude::*;
use crate::stats::linalg::{self, Lu, Triangle, Vectors};
use crate::stats::sum;

builtins! {
    /// The inverse of a square matrix or, given `b`, the x for which `a %*% x` is `b`.
    ///
    /// > solve(matrix(c(2, 1, 1, 3), 2), c(3, 5))
    "solve(a, b, tol = .Machine$double.eps, ...)" => solve, generic, ignores_dots;

    /// The determinant of a square matrix, which is zero if it has no inverse.
    ///
    /// > det(matrix(c(2, 1, 1, 3), 2))
    "det(x, ...)" => |r: &mut Interpreter, x| {
        factorised(r, x).map(|lu| f64::from(lu.sign()) * lu.log_modulus().exp())
    }, ignores_dots;

    /// The sign of the determinant and the logarithm of its size, which cannot overflow.
    ///
    /// > determinant(diag(2) * 10)$modulus
    "determinant(x, logarithm = TRUE, ...)" => determinant, generic, ignores_dots;

    /// The Cholesky factor: the upper triangular R for which `t(R) %*% R` is a positive definite matrix.
    ///
    /// > chol(matrix(c(4, 2, 2, 3), 2))
    "chol(x, pivot = FALSE, tol = -1, ...)" => cholesky, generic, ignores_dots, refuses("pivot tol");

    /// The inverse of a matrix, given its Cholesky factor.
    ///
    /// > chol2inv(chol(matrix(c(4, 2, 2, 3), 2)))
    "chol2inv(x, size = NCOL(x))" => inverse_from_cholesky;

    /// Solves equations whose matrix is upper triangular.
    ///
    /// > backsolve(rbind(c(2, 1), c(0, 4)), c(4, 8))
    "backsolve(r, x, k = ncol(r), upper.tri = TRUE, transpose = FALSE)" => solve_triangular;

    /// Solves equations whose matrix is lower triangular.
    ///
    /// > forwardsolve(rbind(c(2, 0), c(1, 4)), c(4, 10))
    "forwardsolve(l, x, k = ncol(l), upper.tri = FALSE, transpose = FALSE)" => solve_triangular;

    /// The size of a matrix.
    ///
    /// - type: `"O"` for the largest column sum, `"I"` for the largest row sum, `"M"` for the largest element,
    ///   `"F"` for the root of the sum of squares, or `"2"` for the largest singular value.
    ///
    /// > norm(matrix(1:4, 2), "F")
    "norm(x, type = \"O\")" => norm;

    /// An estimate of how far a square matrix is from having no inverse: 1 at best, and 0 if it has none.
    ///
    /// > rcond(matrix(c(2, 1, 1, 3), 2))
    "rcond(x, norm = \"O\", triangular = FALSE)" => |r: &mut Interpreter, x| {
        factorised(r, x).map(|lu| lu.reciprocal_condition())
    }, refuses("norm triangular");
}

fn solve(r: &mut Interpreter, a: Value, b: Option<Value>, tolerance: Option<f64>) -> Result<Value> {
    if a.inherits("qr") {
        return qr::solve(r, a, b, qr::TOLERANCE);
    }
    let a = NumericMatrix::new(r, a, "a")?;
    let size = a.rows;
    ensure!(size > 0, "'a' is 0-diml");
    ensure!(a.columns == size, "'a' ({size} x {}) must be square", a.columns);
    let identity = || Value::matrix(linalg::identity(size), size, size).with_dimnames([Value::Null, a.labels(0)]);
    let b = NumericMatrix::new(r, b.unwrap_or_else(identity), "b")?;
    ensure!(b.rows == size, "'b' ({} x {}) must be compatible with 'a' ({size} x {size})", b.rows, b.columns);
    let lu = Lu::new(a.view());
    let hint = "the matrix has no inverse, because one of its columns is a combination of the others";
    if let Some(step) = lu.zero_pivot() {
        return Err(error!("Lapack routine dgesv: system is exactly singular: U[{0},{0}] = 0", step + 1).help(hint));
    }
    let reciprocal = lu.reciprocal_condition();
    if reciprocal < tolerance.unwrap_or(f64::EPSILON) && a.elements().iter().all(|x| x.is_finite()) {
        let reciprocal = crate::value::digits::number_text(reciprocal, 6);
        return Err(error!("system is computationally singular: reciprocal condition number = {reciprocal}").help(hint));
    }
    Ok(b.shaped_alike(lu.solve(b.elements()), size, a.labels(1)))
}

fn factorised(r: &mut Interpreter, x: Value) -> Result<Lu> {
    if x.matrix_shape().is_none() {
        return Err(crate::eval::no_method("determinant", &x));
    }
    let x = NumericMatrix::new(r, x, "a")?;
    ensure!(x.rows == x.columns, "'x' must be a square matrix");
    Ok(Lu::new(x.view()))
}

fn determinant(r: &mut Interpreter, x: Value, is_logarithm: bool) -> Result<Value> {
    let lu = factorised(r, x)?;
    let modulus = Value::from(if is_logarithm { lu.log_modulus() } else { lu.log_modulus().exp() });
    let fields = [("modulus", modulus.with("logarithm", is_logarithm)), ("sign", lu.sign().into())];
    Ok(Value::record(fields).with_class(&["det"]))
}

fn cholesky(r: &mut Interpreter, x: Value) -> Result<Value> {
    let x = NumericMatrix::new(r, x, "a")?;
    ensure!(x.rows == x.columns, "'a' must be a square matrix");
    ensure!(x.rows > 0, "'a' must have dims > 0");
    let factor = x.view().cholesky().map_err(|order| error!("the leading minor of order {order} is not positive"))?;
    Ok(Value::matrix(factor, x.rows, x.rows).with("dimnames", x.doubles.attr("dimnames").cloned()))
}

fn inverse_from_cholesky(r: &mut Interpreter, x: Value, size: Option<usize>) -> Result<Value> {
    let x = NumericMatrix::new(r, x, "a")?;
    let size = size.unwrap_or(x.columns);
    ensure!(size > 0, "'size' argument must be a positive integer");
    ensure!(size <= x.columns, "'size' cannot exceed ncol(x) = {}", x.columns);
    ensure!(size <= x.rows, "'size' cannot exceed nrow(x) = {}", x.rows);
    if let Some(i) = zero_on_diagonal(&x, size) {
        bail!("element ({i}, {i}) is zero, so the inverse cannot be computed");
    }
    Ok(Value::matrix(x.view().leading(size).inverse_from_cholesky(), size, size))
}

/// Counted from 1.
fn zero_on_diagonal(x: &NumericMatrix, size: usize) -> Option<usize> {
    (1..=size).find(|i| x.view().at(i - 1, i - 1) == 0.0)
}

fn solve_triangular(
    r: &mut Interpreter,
    a: Value,
    b: Value,
    size: Option<usize>,
    is_upper: bool,
    is_transposed: bool,
) -> Result<Value> {
    let (a, b) = (NumericMatrix::new(r, a, "r")?, NumericMatrix::new(r, b, "x")?);
    let size = size.unwrap_or(a.columns);
    ensure!((1..=a.rows.min(a.columns).min(b.rows)).contains(&size), "invalid 'k' argument");
    if let Some(i) = zero_on_diagonal(&a, size) {
        bail!("singular matrix in 'backsolve'. First zero in diagonal [{i}]");
    }
    let mut solution = linalg::tabulate(size, b.columns, |i, j| b.view().at(i, j));
    let square = if is_transposed { a.view().leading(size).transposed() } else { a.view().leading(size) };
    square.solve_triangular(if is_upper == is_transposed { Triangle::Lower } else { Triangle::Upper }, &mut solution);
    Ok(b.shaped_alike(solution, size, Value::Null).with("dimnames", ()))
}

fn norm(r: &mut Interpreter, x: Value, kind: Str) -> Result<f64> {
    ensure!(kind == "2" || x.matrix_shape().is_some(), "'A' must be a numeric matrix");
    let x = NumericMatrix::new(r, x, "A")?;
    Ok(match kind.to_uppercase().as_str() {
        "O" | "1" => x.view().one_norm(),
        "I" => x.view().transposed().one_norm(),
        "M" => linalg::Matrix::new(x.elements(), 1, x.elements().len()).one_norm(),
        "F" | "E" => sum::sum_of(x.elements(), |x| x * x).sqrt(),
        "2" if x.doubles.has_na() => NA_REAL,
        "2" => spectral::decomposed(&x, Vectors::OnePerValue)?.values[0],
        _ => bail!("argument type[1]='{kind}' must be one of 'M','1','O','I','F' or 'E'"),
    })
}
