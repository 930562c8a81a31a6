//! Gaussian elimination with partial pivoting (Golub and Van Loan, section 3.4).

use super::{Matrix, Triangle, add_multiple, dot, tabulate, threads, writable};
use faer::linalg::triangular_solve;

/// Larger matrices are left to faer, which works in blocks.
const SMALL: usize = 32;

/// A square matrix, with its rows reordered, as the product of two triangles.
#[derive(Clone, Debug)]
pub struct Lu {
    /// U on and above the diagonal, and below it L, whose diagonal is all ones.
    factors: Vec<f64>,
    /// Where each row came from.
    origins: Vec<usize>,
    size: usize,
    one_norm: f64,
}

impl Lu {
    pub fn new(matrix: Matrix) -> Lu {
        let (size, one_norm) = (matrix.rows(), matrix.one_norm());
        if size <= SMALL {
            let mut lu = Lu { factors: matrix.to_vec(), origins: (0..size).collect(), size, one_norm };
            (0..size).for_each(|step| lu.eliminate(step));
            return lu;
        }
        let lu = matrix.0.partial_piv_lu();
        let (lower, upper) = (lu.L(), lu.U());
        let factors = tabulate(size, size, |i, j| if i > j { lower[(i, j)] } else { upper[(i, j)] });
        Lu { factors, origins: lu.P().arrays().0.to_vec(), size, one_norm }
    }

    fn eliminate(&mut self, step: usize) {
        let column = &self.factors[step * self.size..][..self.size];
        let pivot = (step..self.size).fold(step, |best, i| if column[i].abs() > column[best].abs() { i } else { best });
        if column[pivot] == 0.0 {
            return;
        }
        self.origins.swap(step, pivot);
        self.factors.chunks_mut(self.size).for_each(|column| column.swap(step, pivot));
        let (column, later) = self.factors[step * self.size..].split_at_mut(self.size);
        let reciprocal = column[step].recip();
        column[step + 1..].iter_mut().for_each(|x| *x *= reciprocal);
        for other in later.chunks_mut(self.size) {
            let multiple = -other[step];
            add_multiple(&mut other[step + 1..], multiple, &column[step + 1..]);
        }
    }

    fn pivots(&self) -> impl Iterator<Item = f64> {
        self.factors.iter().step_by(self.size + 1).copied()
    }

    /// The first zero on the diagonal of U, if the matrix is exactly singular.
    pub fn zero_pivot(&self) -> Option<usize> {
        self.pivots().position(|pivot| pivot == 0.0)
    }

    /// The logarithm of the determinant's absolute value.
    pub fn log_modulus(&self) -> f64 {
        if self.zero_pivot().is_some() { f64::NEG_INFINITY } else { self.pivots().map(|pivot| pivot.abs().ln()).sum() }
    }

    /// The sign of the determinant, which is taken to be 1 for zero.
    pub fn sign(&self) -> i32 {
        let inversions = (0..self.size).map(|i| self.origins[..i].iter().filter(|&&row| row > self.origins[i]).count());
        let changes = inversions.sum::<usize>() + self.pivots().filter(|&pivot| pivot < 0.0).count();
        if changes.is_multiple_of(2) || self.zero_pivot().is_some() { 1 } else { -1 }
    }

    /// For each column b of `right`, the x for which Ax = b.
    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let columns = right.len() / self.size.max(1);
        let mut solution = tabulate(self.size, columns, |i, j| right[j * self.size + self.origins[i]]);
        if self.size <= SMALL {
            solution.chunks_mut(self.size.max(1)).for_each(|column| self.substitute(column));
            return solution;
        }
        let (factors, threads) = (self.triangles(), threads(right.len().saturating_mul(self.size)));
        triangular_solve::solve_unit_lower_triangular_in_place(factors.0, writable(&mut solution, self.size), threads);
        factors.solve_triangular(Triangle::Upper, &mut solution);
        solution
    }

    /// Forward substitution with L, then back substitution with U.
    fn substitute(&self, x: &mut [f64]) {
        for (j, column) in self.factors.chunks(self.size).enumerate() {
            let multiple = -x[j];
            add_multiple(&mut x[j + 1..], multiple, &column[j + 1..]);
        }
        for (j, column) in self.factors.chunks(self.size).enumerate().rev() {
            x[j] /= column[j];
            let multiple = -x[j];
            add_multiple(&mut x[..j], multiple, column);
        }
    }

    /// The x for which A'x = b.
    fn solve_transposed(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (j, column) in self.factors.chunks(self.size).enumerate() {
            right[j] = (right[j] - dot(&column[..j], &right[..j])) / column[j];
        }
        let mut solution = vec![0.0; self.size];
        for (j, column) in self.factors.chunks(self.size).enumerate().rev() {
            right[j] -= dot(&column[j + 1..], &right[j + 1..]);
            solution[self.origins[j]] = right[j];
        }
        solution
    }

    fn triangles(&self) -> Matrix<'_> {
        Matrix::new(&self.factors, self.size, self.size)
    }

    /// The reciprocal of the condition number in the one-norm, by Hager's (1984) estimate of the inverse's norm.
    pub fn reciprocal_condition(&self) -> f64 {
        const ROUNDS: usize = 5;
        if self.size == 0 || self.zero_pivot().is_some() {
            return 0.0;
        }
        let (mut probe, mut estimate) = (vec![1.0 / self.size as f64; self.size], 0.0);
        for _ in 0..ROUNDS {
            let image = self.solve(&probe);
            let norm: f64 = image.iter().map(|x| x.abs()).sum();
            if norm <= estimate {
                break;
            }
            estimate = norm;
            let slopes = self.solve_transposed(image.into_iter().map(f64::signum).collect());
            let steepest = (0..self.size).max_by(|&i, &j| slopes[i].abs().total_cmp(&slopes[j].abs()));
            probe = (0..self.size).map(|i| f64::from(Some(i) == steepest)).collect();
        }
        1.0 / estimate / self.one_norm
    }
}
