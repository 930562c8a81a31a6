//! Matrix, outer and Kronecker products.

use super::building::{as_array, permuted};
use super::{NumericMatrix, as_matrix, labels_of_axes};
use crate::library::prelude::*;
use crate::stats::linalg::Matrix;
use crate::value::{checked_length, recycle};

builtins! {
    /// The matrix product. A vector counts as a row or a column, whichever fits.
    ///
    /// > matrix(1:4, 2) %*% c(1, 1)
    "`%*%`(x, y)" => |r: &mut Interpreter, x, y| product(r, x, y, Form::Plain), internal_generic;

    /// `t(x) %*% y`, or `t(x) %*% x` if there is no `y`.
    ///
    /// > crossprod(cbind(1, 1:3))
    "crossprod(x, y = NULL, ...)" => |r: &mut Interpreter, x, y| product(r, x, y, Form::LeftTransposed), ignores_dots;

    /// `x %*% t(y)`, or `x %*% t(x)` if there is no `y`.
    ///
    /// > tcrossprod(1:3)
    "tcrossprod(x, y = NULL, ...)" => |r: &mut Interpreter, x, y| product(r, x, y, Form::RightTransposed), ignores_dots;

    /// A table of the product, or of another function, of every pair of values.
    ///
    /// - FUN: a function that takes two whole vectors.
    ///
    /// > outer(1:6, 1:6, "+")
    "outer(X, Y, FUN = \"*\", ...)" => outer;

    /// The product of every pair of values, like `outer`.
    ///
    /// > 1:3 %o% 1:3
    "`%o%`(X, Y)" => |r: &mut Interpreter, x, y| outer(r, x, y, "*".into(), Dots::default());

    /// The Kronecker product: a copy of `Y` for each element of `X`, multiplied by that element.
    ///
    /// > kronecker(diag(2), matrix(1:4, 2))
    "kronecker(X, Y, FUN = \"*\", make.dimnames = FALSE, ...)" => kronecker;

    /// The Kronecker product, like `kronecker`.
    ///
    /// > diag(2) %x% matrix(1:4, 2)
    "`%x%`(X, Y)" => |r: &mut Interpreter, x, y| kronecker(r, x, y, "*".into(), false, Dots::default());
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    LeftTransposed,
    RightTransposed,
}

fn product(r: &mut Interpreter, x: Value, y: Option<Value>, form: Form) -> Result<Value> {
    let is_with_itself = y.is_none() && form != Form::Plain;
    let y = if is_with_itself { x.clone() } else { y.into() };
    if !x.is_number_like() || !y.is_number_like() {
        let error = error!("requires numeric/complex matrix/vector arguments");
        return Err(if x.is_frame() || y.is_frame() {
            error.help("convert the data frame with `as.matrix`")
        } else {
            error
        });
    }
    let (x, y) = (NumericMatrix::new(r, x, "x")?, NumericMatrix::new(r, y, "y")?);
    let (left, right) = conformed(&x, &y, form);
    if left.columns() != right.rows() {
        let shapes = [left, right].map(|side| format!("{} by {}", side.rows(), side.columns())).join(" and ");
        let hint = format!("the sides are {shapes}, but the first needs as many columns as the second has rows");
        return Err(error!("non-conformable arguments").help(hint));
    }
    checked_length(left.rows() as f64 * right.columns() as f64)?;
    let elements = if is_with_itself { left.times_transpose() } else { left.times(right) };
    // A vector has no labels to give, and nor has a one-way table along its missing axis.
    let axis = |side: &NumericMatrix, axis: usize, extent: usize| match side.doubles.matrix_shape() {
        Some(_) => axis,
        None => usize::from(extent != side.rows),
    };
    let labels = labels_of_axes(&[
        (&x.doubles, axis(&x, usize::from(form == Form::LeftTransposed), left.rows())),
        (&y.doubles, axis(&y, usize::from(form != Form::RightTransposed), right.columns())),
    ]);
    Ok(Value::matrix(elements, left.rows(), right.columns()).with("dimnames", labels))
}

/// The two sides as they are multiplied, with each vector turned so as to fit if it can.
fn conformed<'a>(x: &'a NumericMatrix, y: &'a NumericMatrix, form: Form) -> (Matrix<'a>, Matrix<'a>) {
    let turned_if = |is_turned: bool, side: Matrix<'a>| if is_turned { side.transposed() } else { side };
    let left = turned_if(form == Form::LeftTransposed, x.view());
    let right = turned_if(form == Form::RightTransposed, y.view());
    let misfits = left.columns() != right.rows();
    match (x.doubles.matrix_shape(), y.doubles.matrix_shape()) {
        (None, None) if form == Form::RightTransposed => (left, right),
        (None, None) => (x.view().transposed(), turned_if(x.rows == 1, y.view())),
        (None, Some(_)) => (turned_if(misfits && form != Form::LeftTransposed, left), right),
        (Some(_), None) if form == Form::RightTransposed => (left, turned_if(misfits && x.rows == 1, right)),
        (Some(_), None) => (left, turned_if(misfits, right)),
        _ => (left, right),
    }
}

fn outer(r: &mut Interpreter, x: Value, y: Value, function: Value, extra: Dots) -> Result<Value> {
    let mut as_vector = |x: Value| if x.is_frame() { as_matrix(r, x) } else { Ok(x) };
    let (x, y) = (as_vector(x)?, as_vector(y)?);
    let cells = checked_length(x.len() as f64 * y.len() as f64)?;
    let mut results = if function.as_str() == Some("*") {
        ensure!(x.is_number_like() && y.is_number_like(), "requires numeric/complex matrix/vector arguments");
        Matrix::new(&x.doubles()?, x.len(), 1).times(Matrix::new(&y.doubles()?, 1, y.len())).into()
    } else {
        let firsts = with_elements!(x, all => Value::from(recycle::to_length(all, cells))).with_units_of(&x);
        let seconds = with_elements!(y, all => Value::from(recycle::each(all, x.len()))).with_units_of(&y);
        let function = r.function(&function)?;
        r.call(&function, [firsts.into(), seconds.into()].into_iter().chain(extra.0).collect())?
    };
    let (x, y) = (as_array(x)?, as_array(y)?);
    let axes =
        Vec::from_iter([&x, &y].into_iter().flat_map(|side| (0..side.extents().len()).map(move |axis| (side, axis))));
    let dim: Value = [x.extents(), y.extents()].concat().into_iter().map(|extent| extent as i32).collect();
    let hint = "the function is called once, on whole vectors; `Vectorize(f)` adapts one that takes single values";
    results.assign_attr("dim", dim).map_err(|error| error.help(hint))?;
    Ok(results.with("names", ()).with("dimnames", labels_of_axes(&axes)))
}

fn kronecker(
    r: &mut Interpreter,
    x: Value,
    y: Value,
    function: Value,
    is_labelled: bool,
    extra: Dots,
) -> Result<Value> {
    let rank = x.extents().len().max(y.extents().len());
    let (x, y) = (as_array(x)?, as_array(y)?);
    let extent = |side: &Value, axis: usize| side.extents().get(axis).map_or(1, |&extent| extent as i32);
    let padded = |side: &Value| {
        side.clone().without_attributes().with("dim", Vec::from_iter((0..rank).map(|axis| extent(side, axis))))
    };
    let pairs = outer(r, padded(&x), padded(&y), function, extra)?;
    let interleaved: Vec<usize> = (0..rank).flat_map(|axis| [rank + axis, axis]).collect();
    let dim: Value = (0..rank).map(|axis| extent(&x, axis) * extent(&y, axis)).collect();
    let labels = |axis: usize| {
        let own =
            |side: &Value| side.labels(axis).map_or(vec![Str::EMPTY; extent(side, axis) as usize], <[Str]>::to_vec);
        Value::texts(
            own(&x).iter().flat_map(|first| own(&y).into_iter().map(move |second| format!("{first}:{second}"))),
        )
    };
    let is_labelled = is_labelled && x.dimnames().or(y.dimnames()).is_some();
    let labels = is_labelled.then(|| (0..rank).map(labels).collect::<Value>());
    Ok(permuted(&pairs, &interleaved).with("dim", dim).with("dimnames", labels))
}
