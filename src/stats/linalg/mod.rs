//! Linear algebra on matrices of doubles, stored column by column.
//!
//! The heavy work is done by faer, which no other part of rstat names. It is generic and slow to
//! compile, so nothing here is generic.

mod bidiagonal;
mod eigen;
mod lu;
mod reflection;
mod svd;

pub use eigen::{Eigen, EigenError};
pub use lu::Lu;
pub use svd::{Svd, Vectors};

use super::model::{add_multiple, dot};
use faer::linalg::matmul::{self, triangular::BlockStructure};
use faer::linalg::{cholesky::llt::factor::LltError, triangular_solve};
use faer::{Accum, MatMut, MatRef, Par};

/// Up to this many multiplications, plain loops are done before faer has set out its work.
const TINY: usize = 256;

/// From this many multiplications, the work is shared between threads.
#[cfg(not(target_arch = "wasm32"))]
const LARGE: usize = 1 << 21;

/// A borrowed matrix, or the transpose of one.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a>(MatRef<'a, f64>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Triangle {
    Upper,
    Lower,
}

impl<'a> Matrix<'a> {
    /// There must be `rows * columns` elements.
    pub fn new(elements: &'a [f64], rows: usize, columns: usize) -> Matrix<'a> {
        Matrix(MatRef::from_column_major_slice(elements, rows, columns))
    }

    pub fn rows(self) -> usize {
        self.0.nrows()
    }

    pub fn columns(self) -> usize {
        self.0.ncols()
    }

    pub fn at(self, i: usize, j: usize) -> f64 {
        self.0[(i, j)]
    }

    pub fn transposed(self) -> Matrix<'a> {
        Matrix(self.0.transpose())
    }

    /// The square at the top left.
    pub fn leading(self, size: usize) -> Matrix<'a> {
        Matrix(self.0.submatrix(0, 0, size, size))
    }

    pub fn to_vec(self) -> Vec<f64> {
        tabulate(self.rows(), self.columns(), |i, j| self.at(i, j))
    }

    /// The product with a matrix that has as many rows as this has columns.
    pub fn times(self, right: Matrix) -> Vec<f64> {
        let (rows, inner, columns) = (self.rows(), self.columns(), right.columns());
        let work = (rows * columns).saturating_mul(inner);
        if work <= TINY {
            return tabulate(rows, columns, |i, j| (0..inner).fold(0.0, |sum, k| sum + self.at(i, k) * right.at(k, j)));
        }
        let mut product = vec![0.0; rows * columns];
        matmul::matmul(writable(&mut product, rows), Accum::Replace, self.0, right.0, 1.0, threads(work));
        product
    }

    /// The product with its own transpose, which takes half the work and is exactly symmetric.
    pub fn times_transpose(self) -> Vec<f64> {
        let size = self.rows();
        let work = (size * size).saturating_mul(self.columns());
        if work <= TINY {
            return self.times(self.transposed());
        }
        let mut product = vec![0.0; size * size];
        self.add_lower_square(&mut product, threads(work));
        for j in 1..size {
            (0..j).for_each(|i| product[j * size + i] = product[i * size + j]);
        }
        product
    }

    /// Adds the product with `right` to `target`, on this thread alone.
    pub fn add_product(self, right: Matrix, target: &mut [f64]) {
        matmul::matmul(writable(target, self.rows()), Accum::Add, self.0, right.0, 1.0, Par::Seq);
    }

    /// Adds the product with its own transpose to the lower triangle of `target`, on this thread alone.
    pub fn add_times_transpose(self, target: &mut [f64]) {
        self.add_lower_square(target, Par::Seq);
    }

    fn add_lower_square(self, target: &mut [f64], threads: Par) {
        let (full, lower) = (BlockStructure::Rectangular, BlockStructure::TriangularLower);
        let target = writable(target, self.rows());
        matmul::triangular::matmul(target, lower, Accum::Add, self.0, full, self.0.transpose(), full, 1.0, threads);
    }

    /// Replaces each column b of `right` by the x for which Tx = b, where T is one triangle of this square matrix.
    pub fn solve_triangular(self, triangle: Triangle, right: &mut [f64]) {
        let threads = threads(right.len().saturating_mul(self.rows()));
        let right = writable(right, self.rows());
        match triangle {
            Triangle::Upper => triangular_solve::solve_upper_triangular_in_place(self.0, right, threads),
            Triangle::Lower => triangular_solve::solve_lower_triangular_in_place(self.0, right, threads),
        }
    }

    /// The upper triangular R for which R'R is this square matrix, of which only the upper triangle is read.
    /// The error is the order of the first leading minor that is not positive.
    pub fn cholesky(self) -> Result<Vec<f64>, usize> {
        match self.0.transpose().llt(faer::Side::Lower) {
            Ok(factor) => Ok(Matrix(factor.L()).transposed().to_vec()),
            Err(LltError::NonPositivePivot { index }) => Err(index + 1),
        }
    }

    /// The inverse of R'R, where R is the upper triangle of this square matrix.
    pub fn inverse_from_cholesky(self) -> Vec<f64> {
        let mut inverse = identity(self.rows());
        self.solve_triangular(Triangle::Upper, &mut inverse);
        Matrix::new(&inverse, self.rows(), self.rows()).times_transpose()
    }

    /// The largest sum of absolute values in a column.
    pub fn one_norm(self) -> f64 {
        let sums = (0..self.columns()).map(|j| (0..self.rows()).map(|i| self.at(i, j).abs()).sum::<f64>());
        sums.fold(0.0, |largest, sum| if sum > largest || sum.is_nan() { sum } else { largest })
    }
}

/// The elements of the matrix that has `element(i, j)` in row i and column j.
pub fn tabulate<T>(rows: usize, columns: usize, element: impl Fn(usize, usize) -> T) -> Vec<T> {
    let mut elements = Vec::with_capacity(rows * columns);
    (0..columns).for_each(|j| elements.extend((0..rows).map(|i| element(i, j))));
    elements
}

pub fn identity(size: usize) -> Vec<f64> {
    tabulate(size, size, |i, j| f64::from(i == j))
}

fn writable(elements: &mut [f64], rows: usize) -> MatMut<'_, f64> {
    let columns = elements.len() / rows.max(1);
    MatMut::from_column_major_slice_mut(elements, rows, columns)
}

#[cfg(target_arch = "wasm32")]
fn threads(_work: usize) -> Par {
    Par::Seq
}

#[cfg(not(target_arch = "wasm32"))]
fn threads(work: usize) -> Par {
    if work < LARGE { Par::Seq } else { Par::rayon(0) }
}

fn negate(vector: &mut [f64]) {
    vector.iter_mut().for_each(|x| *x = -*x);
}
