//! The QR decomposition, and least squares from it.

use super::{NumericMatrix, axis_labels};
use crate::library::prelude::*;
use crate::library::vectors::counted_from_one;
use crate::stats::linalg::{self, tabulate};
use crate::stats::model::Qr;
use crate::value::checked_length;

builtins! {
    /// The QR decomposition of a matrix, which also tells its rank.
    ///
    /// > qr(cbind(1:3, c(2, 4, 6)))$rank
    "qr(x, tol = 1e-07, LAPACK = FALSE, ...)" => decompose, generic, ignores_dots, refuses("LAPACK");

    /// Whether the value is a QR decomposition.
    ///
    /// > is.qr(qr(diag(2)))
    "is.qr(x)" => |x: Value| Ok(x.inherits("qr"));

    /// The factor Q of a QR decomposition, whose columns are perpendicular and of length one.
    ///
    /// > qr.Q(qr(cbind(1, 1:3)))
    "qr.Q(qr, complete = FALSE, Dvec)" => orthogonal_factor, refuses("Dvec");

    /// The triangular factor R of a QR decomposition.
    ///
    /// > qr.R(qr(cbind(1, 1:3)))
    "qr.R(qr, complete = FALSE)" => triangular_factor;

    /// The matrix that was decomposed.
    ///
    /// > qr.X(qr(cbind(1, 1:3)))
    "qr.X(qr, complete = FALSE, ncol)" => original, refuses("complete ncol");

    /// The least-squares coefficients for `y`.
    ///
    /// > qr.coef(qr(cbind(1, 1:3)), c(2, 4, 7))
    "qr.coef(qr, y)" => coefficients;

    /// The least-squares fitted values for `y`.
    ///
    /// > qr.fitted(qr(cbind(1, 1:3)), c(2, 4, 7))
    "qr.fitted(qr, y, k = qr$rank)" => |r: &mut Interpreter, qr, y| transform(r, &qr, y, |qr, y| {
        qr.apply_transposed(y);
        y[qr.rank..].fill(0.0);
        qr.apply(y);
    }), refuses("k");

    /// The least-squares residuals for `y`.
    ///
    /// > qr.resid(qr(cbind(1, 1:3)), c(2, 4, 7))
    "qr.resid(qr, y)" => |r: &mut Interpreter, qr, y| transform(r, &qr, y, |qr, y| y.copy_from_slice(&qr.residuals(y)));

    /// `Q %*% y`, without forming Q.
    ///
    /// > qr.qy(qr(cbind(1, 1:3)), c(2, 4, 7))
    "qr.qy(qr, y)" => |r: &mut Interpreter, qr, y| transform(r, &qr, y, |qr, y| qr.apply(y));

    /// `t(Q) %*% y`, without forming Q.
    ///
    /// > qr.qty(qr(cbind(1, 1:3)), c(2, 4, 7))
    "qr.qty(qr, y)" => |r: &mut Interpreter, qr, y| transform(r, &qr, y, |qr, y| qr.apply_transposed(y));

    /// Solves linear equations, by least squares if there are more equations than unknowns.
    ///
    /// > qr.solve(cbind(1, 1:3), c(2, 4, 7))
    "qr.solve(a, b, tol = 1e-07)" => solve;
}

/// The default `tol` of `qr`.
pub(super) const TOLERANCE: f64 = 1e-7;

fn decompose(r: &mut Interpreter, x: Value, tolerance: f64) -> Result<Value> {
    let x = NumericMatrix::new(r, x, "x")?;
    ensure!(x.elements().iter().all(|x| x.is_finite()), "NA/NaN/Inf in foreign function call (arg 1)");
    let qr = Qr::new(x.elements().to_vec(), x.rows, x.columns, tolerance);
    let labelled = Value::matrix(qr.factors.into_owned(), x.rows, x.columns);
    let labelled = labelled.with("dimnames", x.doubles.attr("dimnames").filter(|labels| labels.len() == 2).cloned());
    let factors = with_labels_at(labelled, 1, &qr.pivot);
    let fields = [
        ("qr", factors),
        ("rank", qr.rank.into()),
        ("qraux", qr.auxiliary.into_owned().into()),
        ("pivot", counted_from_one(qr.pivot)),
    ];
    Ok(Value::record(fields).with_class(&["qr"]))
}

/// The decomposition that a list of class `qr` holds.
fn view(list: &Value) -> Result<Qr<'_>> {
    let read = || {
        let (factors, auxiliary) = (list.field("qr")?, list.field("qraux")?.slice::<f64>()?);
        let ((rows, columns), rank) = (factors.matrix_shape()?, list.field("rank")?.as_f64()? as usize);
        let pivot = Vec::from_iter(list.field("pivot")?.slice::<i32>()?.iter().map(|&j| (j as usize).wrapping_sub(1)));
        let fits = rank <= rows.min(columns) && auxiliary.len() == columns && pivot.len() == columns;
        let (factors, auxiliary) = (factors.slice()?.into(), auxiliary.into());
        (fits && pivot.iter().all(|&j| j < columns)).then_some(Qr { factors, auxiliary, pivot, rows, rank })
    };
    read().ok_or_else(|| error!("argument is not a QR decomposition"))
}

/// Where each column of the original matrix has gone.
fn places(qr: &Qr) -> Vec<usize> {
    let mut places: Vec<usize> = (0..qr.pivot.len()).collect();
    places.sort_by_key(|&place| qr.pivot[place]);
    places
}

fn orthogonal_factor(list: Value, is_complete: bool) -> Result<Value> {
    let qr = view(&list)?;
    let columns = if is_complete { qr.rows } else { qr.rows.min(qr.pivot.len()) };
    checked_length(qr.rows as f64 * columns as f64)?;
    Ok(Value::matrix(Vec::from_iter((0..columns).flat_map(|j| qr.basis_vector(j))), qr.rows, columns))
}

fn triangular_factor(list: Value, is_complete: bool) -> Result<Value> {
    let qr = view(&list)?;
    let (rows, columns) = (if is_complete { qr.rows } else { qr.rows.min(qr.pivot.len()) }, qr.pivot.len());
    let elements = tabulate(rows, columns, |i, j| if i <= j { qr.upper(i, j) } else { 0.0 });
    let dimnames = list.field("qr").and_then(|factors| factors.attr("dimnames")).cloned();
    Ok(with_labels_at(Value::matrix(elements, rows, columns).with("dimnames", dimnames), 0, &Vec::from_iter(0..rows)))
}

/// Keeps the labels at these positions along one axis.
fn with_labels_at(matrix: Value, axis: usize, positions: &[usize]) -> Value {
    let mut dimnames = Value::from(matrix.attr("dimnames").cloned());
    if let Some(labels) = dimnames.elements_mut::<Value>().map(|all| &mut all[axis]).filter(|labels| !labels.is_null())
    {
        *labels = labels.gather(positions);
    }
    matrix.with("dimnames", dimnames)
}

fn original(r: &mut Interpreter, list: Value) -> Result<Value> {
    let pivoted = transform(r, &list, triangular_factor(list.clone(), true)?, |qr, column| qr.apply(column))?;
    let qr = view(&list)?;
    pivoted.take_axes(&[(0..qr.rows).collect(), places(&qr)])
}

fn responses(r: &mut Interpreter, qr: &Qr, y: Value) -> Result<NumericMatrix> {
    let y = NumericMatrix::new(r, y, "y")?;
    ensure!(y.rows == qr.rows, "'qr' and 'y' must have the same number of rows");
    Ok(y)
}

/// `y` with each of its columns changed.
fn transform(r: &mut Interpreter, list: &Value, y: Value, change: fn(&Qr, &mut [f64])) -> Result<Value> {
    let qr = view(list)?;
    let y = responses(r, &qr, y)?;
    let mut elements = y.elements().to_vec();
    elements.chunks_mut(qr.rows.max(1)).for_each(|column| change(&qr, column));
    Ok(Value::from(elements).with_attributes_of(&y.doubles))
}

fn coefficients(r: &mut Interpreter, list: Value, y: Value) -> Result<Value> {
    estimates(r, &list, y, NA_REAL)
}

/// `undetermined` stands for the coefficients of the columns that the others span.
fn estimates(r: &mut Interpreter, list: &Value, y: Value, undetermined: f64) -> Result<Value> {
    let qr = view(list)?;
    let y = responses(r, &qr, y)?;
    let solve = |j: usize| qr.unpivot(&qr.coefficients(&y.elements()[j * y.rows..][..y.rows]), undetermined);
    let names =
        list.field("qr").and_then(|factors| axis_labels(factors, 1).non_null()).map(|all| all.gather(&places(&qr)));
    Ok(y.shaped_alike((0..y.columns).flat_map(solve).collect(), qr.pivot.len(), names.into()))
}

pub(super) fn solve(r: &mut Interpreter, a: Value, b: Option<Value>, tolerance: f64) -> Result<Value> {
    let list = if a.inherits("qr") { a } else { decompose(r, a, tolerance)? };
    let qr = view(&list)?;
    ensure!(qr.rank == qr.rows.min(qr.pivot.len()), "singular matrix 'a' in solve");
    ensure!(b.is_some() || qr.rows == qr.pivot.len(), "only square matrices can be inverted");
    let identity = || Value::matrix(linalg::identity(qr.rows), qr.rows, qr.rows);
    estimates(r, &list, b.unwrap_or_else(identity), 0.0)
}
