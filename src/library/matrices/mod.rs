//! Matrices and arrays.

mod algebra;
mod binding;
mod building;
mod diagonals;
mod margins;
mod products;
mod qr;
mod slices;
mod spectral;

pub use building::{as_matrix, transpose};

use crate::eval::Subject;
use crate::library::prelude::*;
use crate::stats::linalg::Matrix;

pub static SUBJECT: Subject = Subject {
    title: "Matrices",
    builtins: &[
        building::BUILTINS,
        binding::BUILTINS,
        diagonals::BUILTINS,
        margins::BUILTINS,
        slices::BUILTINS,
        products::BUILTINS,
        algebra::BUILTINS,
        qr::BUILTINS,
        spectral::BUILTINS,
    ],
};

/// An argument as a matrix of doubles. A vector is one column.
pub struct NumericMatrix {
    doubles: Value,
    pub rows: usize,
    pub columns: usize,
}

impl NumericMatrix {
    /// A data frame is converted first. `name` is for the error.
    pub fn new(r: &mut Interpreter, x: Value, name: &str) -> Result<NumericMatrix> {
        let x = if x.is_frame() { as_matrix(r, x)? } else { x };
        ensure!(x.is_number_like(), "'{name}' must be a numeric matrix");
        let (rows, columns) = x.matrix_shape().unwrap_or((x.len(), 1));
        Ok(NumericMatrix { doubles: x.coerced(Kind::Double)?, rows, columns })
    }

    pub fn elements(&self) -> &[f64] {
        self.doubles.slice().unwrap_or_default()
    }

    pub fn view(&self) -> Matrix<'_> {
        Matrix::new(self.elements(), self.rows, self.columns)
    }

    /// The row names or the column names, or `NULL`.
    pub fn labels(&self, axis: usize) -> Value {
        axis_labels(&self.doubles, axis)
    }

    /// Results with `rows` for each column of this argument, as a vector if it was one.
    fn shaped_alike(&self, elements: Vec<f64>, rows: usize, row_labels: Value) -> Value {
        match self.doubles.matrix_shape() {
            Some(_) => Value::matrix(elements, rows, self.columns).with_dimnames([row_labels, self.labels(1)]),
            None => Value::from(elements).with("names", row_labels),
        }
    }
}

/// The labels along one dimension, counted from 0, or `NULL`.
fn axis_labels(x: &Value, axis: usize) -> Value {
    x.dimnames().and_then(|labels| labels.get(axis)).cloned().into()
}

/// Sets the dimensions of `elements` to those of some other arrays, each given with one of its axes.
fn with_axes(elements: Value, axes: &[(&Value, usize)]) -> Value {
    let dim: Value = axes.iter().map(|&(x, axis)| x.extents()[axis] as i32).collect();
    elements.with("dim", dim).with("dimnames", labels_of_axes(axes))
}

/// The `dimnames` for dimensions that come from these axes of other arrays.
fn labels_of_axes(axes: &[(&Value, usize)]) -> Option<Value> {
    let title = |&(x, axis): &(&Value, usize)| x.axis_titles()?.get(axis).cloned();
    let labels: Vec<Value> = axes.iter().map(|&(x, axis)| axis_labels(x, axis)).collect();
    let is_titled = axes.iter().any(|axis| title(axis).is_some());
    let titles = is_titled.then(|| axes.iter().map(|axis| title(axis).unwrap_or_default()).collect::<Value>());
    (!labels.iter().all(Value::is_null)).then(|| Value::from(labels).with("names", titles))
}
