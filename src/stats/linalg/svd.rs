//! The singular value decomposition.
//!
//! A matrix with few columns or rows is reduced to bidiagonal form here (Golub and Kahan, 1965), first
//! by QR if it is long (Chan, 1982). That route gives its singular vectors the signs that R's have.

use super::bidiagonal::Bidiagonal;
use super::reflection::Reflection;
use super::{Matrix, tabulate};

/// A matrix with more rows and columns than this is left to faer.
const SMALL: usize = 25;

/// A matrix as UDV'.
#[derive(Clone, Debug)]
pub struct Svd {
    /// The diagonal of D, largest first.
    pub values: Vec<f64>,
    /// The columns of U.
    pub left: Vec<f64>,
    /// The columns of V.
    pub right: Vec<f64>,
}

/// How many singular vectors are wanted on each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vectors {
    OnePerValue,
    WholeBasis,
}

impl Svd {
    /// The matrix must be finite and not empty. `None` if the iteration does not converge.
    pub fn new(matrix: Matrix, vectors: Vectors) -> Option<Svd> {
        if matrix.rows().min(matrix.columns()) <= SMALL {
            return Svd::by_reflections(matrix, vectors);
        }
        let found = if vectors == Vectors::WholeBasis { matrix.0.svd() } else { matrix.0.thin_svd() }.ok()?;
        let values = found.S().column_vector().iter().copied().collect();
        Some(Svd { values, left: Matrix(found.U()).to_vec(), right: Matrix(found.V()).to_vec() })
    }

    fn by_reflections(matrix: Matrix, vectors: Vectors) -> Option<Svd> {
        let is_wide = matrix.rows() < matrix.columns();
        let tall = if is_wide { matrix.transposed() } else { matrix };
        let (rows, size, mut elements) = (tall.rows(), tall.columns(), tall.to_vec());
        // Scaling by a power of two is exact, and keeps the squares within range.
        let scale = elements.iter().fold(f64::MIN_POSITIVE, |largest, x| x.abs().max(largest)).log2().floor().exp2();
        elements.iter_mut().for_each(|x| *x /= scale);
        let mut reflections = Vec::new();
        let mut svd = if rows > size && rows >= size * 11 / 6 {
            reflections.extend((0..size).map(|step| clear_column(&mut elements, rows, step)));
            let triangle = tabulate(size, size, |i, j| if i <= j { elements[j * rows + i] } else { 0.0 });
            let triangle = Matrix::new(&triangle, size, size);
            Svd::by_reflections(if is_wide { triangle.transposed() } else { triangle }, vectors)?.swapped_if(is_wide)
        } else {
            Svd::by_bidiagonal(elements, rows, is_wide, &mut reflections)?
        };
        let columns = if vectors == Vectors::WholeBasis { rows } else { size };
        let padded = |i: usize, j: usize| if i.max(j) < size { svd.left[j * size + i] } else { f64::from(i == j) };
        svd.left = tabulate(rows, columns, padded);
        reflections.iter().rev().for_each(|reflection| reflection.apply_to_columns(&mut svd.left, rows));
        svd.values.iter_mut().for_each(|value| *value *= scale);
        Some(svd.swapped_if(is_wide))
    }

    /// The left vectors are square, and still need the reflections that are added to `on_left`.
    fn by_bidiagonal(
        mut elements: Vec<f64>,
        rows: usize,
        is_transposed: bool,
        on_left: &mut Vec<Reflection>,
    ) -> Option<Svd> {
        let (size, mut on_right) = (elements.len() / rows, Vec::new());
        for step in 0..size {
            on_left.push(clear_column(&mut elements, rows, step));
            if step + 1 < size {
                let row: Vec<f64> = elements[step..].iter().step_by(rows).copied().collect();
                let reflection = Reflection::clearing(&row, step + 1);
                reflection.apply_to_rows(&mut elements, rows);
                on_right.push(reflection);
            }
        }
        let band = |offset: usize| (offset..size).map(|j| elements[j * rows + j - offset]).collect();
        let mut core = if is_transposed { Bidiagonal::lower } else { Bidiagonal::upper }(band(0), band(1));
        core.diagonalise()?;
        let mut order: Vec<usize> = (0..size).collect();
        order.sort_by(|&i, &j| core.diagonal[j].total_cmp(&core.diagonal[i]));
        let sorted = |columns: &[Vec<f64>]| tabulate(size, size, |i, j| columns[order[j]][i]);
        let values = order.iter().map(|&i| core.diagonal[i]).collect();
        let mut svd = Svd { values, left: sorted(&core.left), right: sorted(&core.right) }.swapped_if(is_transposed);
        on_right.iter().rev().for_each(|reflection| reflection.apply_to_columns(&mut svd.right, size));
        Some(svd)
    }

    fn swapped_if(self, is_transposed: bool) -> Svd {
        if is_transposed { Svd { values: self.values, left: self.right, right: self.left } } else { self }
    }
}

/// Reflects so that column `step` is zero below the diagonal.
fn clear_column(elements: &mut [f64], rows: usize, step: usize) -> Reflection {
    let remaining = &mut elements[step * rows..];
    let reflection = Reflection::clearing(&remaining[..rows], step);
    reflection.apply_to_columns(remaining, rows);
    reflection
}
