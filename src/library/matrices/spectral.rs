//! Eigenvalues and singular values.

use super::NumericMatrix;
use super::diagonals::SYMMETRY_TOLERANCE;
use crate::library::prelude::*;
use crate::stats::linalg::{Eigen, EigenError, Svd, Vectors};
use crate::value::checked_length;

builtins! {
    /// The eigenvalues of a square matrix, largest first, and its eigenvectors as columns.
    ///
    /// > eigen(matrix(c(2, 1, 1, 2), 2))
    "eigen(x, symmetric, only.values = FALSE)" => eigen;

    /// Prints eigenvalues and eigenvectors.
    ///
    /// > print(eigen(diag(2)), digits = 3)
    "print.eigen(x, ...)" => |r: &mut Interpreter, x: Value, options: Dots| {
        r.write("eigen() decomposition\n")?;
        r.call_base("print", std::iter::once(x.clone().unclass().into()).chain(options.0).collect()).map(|_| x)
    }, invisible;

    /// The singular value decomposition: `u`, `d` and `v` for which `u %*% diag(d) %*% t(v)` is the matrix.
    ///
    /// - nu, nv: how many columns of `u` and of `v` to give.
    ///
    /// > svd(matrix(1:6, 3))
    "svd(x, nu = min(n, p), nv = min(n, p))" => svd;

    /// The condition number: the largest singular value over the smallest. It needs `exact = TRUE`.
    ///
    /// > kappa(cbind(1, 1:5), exact = TRUE)
    "kappa(z, exact = FALSE, ...)" => kappa, generic, refuses("...");
}

fn check_finite(x: &NumericMatrix) -> Result<()> {
    ensure!(x.elements().iter().all(|x| x.is_finite()), "infinite or missing values in 'x'");
    Ok(())
}

fn eigen(r: &mut Interpreter, x: Value, is_symmetric: Option<bool>, only_values: bool) -> Result<Value> {
    let x = NumericMatrix::new(r, x, "x")?;
    ensure!(x.rows > 0, "0 x 0 matrix");
    ensure!(x.rows == x.columns, "non-square matrix in 'eigen'");
    check_finite(&x)?;
    let is_symmetric = is_symmetric.unwrap_or_else(|| looks_symmetric(&x));
    let found = if is_symmetric { Eigen::of_symmetric(x.view()) } else { Eigen::of_general(x.view()) };
    let Eigen { values, vectors } = found.map_err(|error| match error {
        EigenError::Complex => Error::unsupported("complex numbers").help("this matrix has complex eigenvalues"),
        EigenError::NoConvergence => error!("the eigenvalues did not converge"),
    })?;
    let vectors = (!only_values).then(|| Value::matrix(vectors, x.rows, x.rows));
    let result = Value::record([("values", values.into()), ("vectors", vectors.into())]);
    Ok(if only_values { result } else { result.with_class(&["eigen"]) })
}

fn looks_symmetric(x: &NumericMatrix) -> bool {
    let mirrored = x.view().transposed().to_vec();
    let unequal = x.elements().iter().zip(mirrored).filter(|&(&x, y)| x != y);
    let (gap, size) = unequal.fold((0.0, 0.0), |(gap, size), (x, y)| (gap + (x - y).abs(), size + x.abs()));
    gap <= SYMMETRY_TOLERANCE * size
}

pub(super) fn decomposed(x: &NumericMatrix, vectors: Vectors) -> Result<Svd> {
    check_finite(x)?;
    ensure!(!x.elements().is_empty(), "a dimension is zero");
    Svd::new(x.view(), vectors).ok_or_else(|| error!("the singular values did not converge"))
}

fn svd(r: &mut Interpreter, x: Value, left_count: Option<usize>, right_count: Option<usize>) -> Result<Value> {
    let x = NumericMatrix::new(r, x, "x")?;
    let size = x.rows.min(x.columns);
    let (left_count, right_count) =
        (left_count.unwrap_or(size).min(x.rows), right_count.unwrap_or(size).min(x.columns));
    let vectors = if left_count.max(right_count) > size { Vectors::WholeBasis } else { Vectors::OnePerValue };
    if vectors == Vectors::WholeBasis {
        checked_length((x.rows.max(x.columns) as f64).powi(2))?;
    }
    let Svd { values, left, right } = decomposed(&x, vectors)?;
    let sides = [("u", left, x.rows, left_count), ("v", right, x.columns, right_count)].into_iter();
    let sides = sides.filter(|&(.., count)| count > 0);
    let sides = sides.map(|(name, all, rows, count)| (name, Value::matrix(&all[..rows * count], rows, count)));
    Ok(Value::record(std::iter::once(("d", values.into())).chain(sides)))
}

fn kappa(r: &mut Interpreter, x: Value, is_exact: bool) -> Result<f64> {
    if !is_exact {
        return Err(Error::unsupported("the rough estimate that `kappa` gives by default").help("add `exact = TRUE`"));
    }
    let values = decomposed(&NumericMatrix::new(r, x, "z")?, Vectors::OnePerValue)?.values;
    Ok(values[0] / values[values.len() - 1])
}
