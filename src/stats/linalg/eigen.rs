//! Eigenvalues and eigenvectors.
//!
//! The sign of an eigenvector is arbitrary, but students compare theirs with a book's. So the signs
//! follow the rules that R's results are seen to obey.

use super::reflection::Reflection;
use super::{Matrix, dot, negate, tabulate};

/// For a larger matrix, finding R's signs would take longer than finding the vectors.
const LARGEST_SIGNED: usize = 200;

#[derive(Clone, Debug)]
pub struct Eigen {
    pub values: Vec<f64>,
    /// A column of length one for each value.
    pub vectors: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EigenError {
    NoConvergence,
    Complex,
}

impl Eigen {
    /// Largest value first. Only the lower triangle is read.
    pub fn of_symmetric(matrix: Matrix) -> Result<Eigen, EigenError> {
        let size = matrix.rows();
        let found = matrix.0.self_adjoint_eigen(faer::Side::Lower).map_err(|_| EigenError::NoConvergence)?;
        let values = (0..size).rev().map(|i| found.S()[i]).collect();
        let mut vectors = Matrix(found.U().reverse_cols()).to_vec();
        match size {
            2 => orient_symmetric_pair(matrix, &mut vectors),
            1..=LARGEST_SIGNED => orient_in_tridiagonal_basis(matrix, &mut vectors),
            _ => {}
        }
        Ok(Eigen { values, vectors })
    }

    /// Largest absolute value first.
    pub fn of_general(matrix: Matrix) -> Result<Eigen, EigenError> {
        let (size, found) = (matrix.rows(), matrix.0.eigen().map_err(|_| EigenError::NoConvergence)?);
        let values = found.S();
        if (0..size).any(|i| values[i].im.abs() > 10.0 * f64::EPSILON * values[i].re.abs()) {
            return Err(EigenError::Complex);
        }
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by(|&i, &j| values[j].re.abs().total_cmp(&values[i].re.abs()));
        let values: Vec<f64> = order.iter().map(|&i| values[i].re).collect();
        let mut vectors = tabulate(size, size, |i, j| found.U()[(i, order[j])].re);
        for (vector, &value) in vectors.chunks_mut(size).zip(&values) {
            let length = dot(vector, vector).sqrt().copysign(lean(matrix, value, vector));
            vector.iter_mut().for_each(|x| *x = *x / length + 0.0);
        }
        Ok(Eigen { values, vectors })
    }
}

/// The two vectors make a rotation, whose sense depends on which diagonal element is the larger.
fn orient_symmetric_pair(matrix: Matrix, vectors: &mut [f64]) {
    let (a, b, d) = (matrix.at(0, 0), matrix.at(1, 0), matrix.at(1, 1));
    let (dominant, other) = match vectors.split_at_mut(2) {
        (larger, smaller) if a + d >= 0.0 => (larger, smaller),
        (larger, smaller) => (smaller, larger),
    };
    let is_reversed = match a + d >= 0.0 {
        true if a > d => dominant[0] > 0.0,
        true if a == d && b == 0.0 => dominant[1] < 0.0,
        false if a < d => dominant[0] > 0.0,
        false if a == d => dominant[0] < 0.0,
        _ => dominant[1] < 0.0,
    };
    if is_reversed {
        negate(dominant);
    }
    other.copy_from_slice(&[0.0 - dominant[1], dominant[0]]);
}

/// In the basis that makes the matrix tridiagonal, each vector's largest coordinate is positive.
fn orient_in_tridiagonal_basis(matrix: Matrix, vectors: &mut [f64]) {
    let size = matrix.rows();
    let mut reduced = tabulate(size, size, |i, j| matrix.at(i.max(j), i.min(j)));
    let mut coordinates = vectors.to_vec();
    for step in 1..size {
        let reflection = Reflection::clearing(&reduced[(step - 1) * size..][..size], step);
        reflection.apply_to_columns(&mut reduced, size);
        reflection.apply_to_rows(&mut reduced, size);
        reflection.apply_to_columns(&mut coordinates, size);
    }
    for (vector, coordinates) in vectors.chunks_mut(size).zip(coordinates.chunks(size)) {
        if coordinates.iter().max_by(|a, b| a.abs().total_cmp(&b.abs())).is_some_and(|&largest| largest < 0.0) {
            negate(vector);
        }
    }
}

/// Positive if an eigenvector points the way it should. Those of a 2 by 2 matrix lean towards the
/// columns of the rotation that makes it triangular, and the others have a negative sum.
fn lean(matrix: Matrix, value: f64, vector: &[f64]) -> f64 {
    let &[x, y] = vector else { return -vector.iter().sum::<f64>() };
    let (a, b, c, d) = (matrix.at(0, 0), matrix.at(0, 1), matrix.at(1, 0), matrix.at(1, 1));
    let half_gap = (a - d) / 2.0;
    let offset = half_gap + (half_gap * half_gap + b * c).max(0.0).sqrt().copysign(half_gap);
    match (value - (a + d) / 2.0) * offset > 0.0 {
        _ if b == 0.0 || c == 0.0 => [y, x][usize::from(if c == 0.0 { value != d } else { value == a })],
        true => offset * x + c * y,
        false => offset * y - c * x,
    }
}
