//! Polynomials that are orthonormal over a set of points, by Forsythe's (1957) three-term recurrence.

use crate::stats::sum::{accumulate_pairs, sum_of};

#[derive(Clone, Debug)]
pub struct OrthogonalPolynomials {
    /// The shift in each step of the recurrence.
    pub centres: Vec<f64>,
    /// 1, and then the squared norm of each monic polynomial from degree 0 up.
    pub squared_norms: Vec<f64>,
}

impl OrthogonalPolynomials {
    /// `xs` must have more distinct values than `degree`.
    pub fn over(xs: &[f64], degree: usize) -> OrthogonalPolynomials {
        let mut basis = OrthogonalPolynomials { centres: Vec::new(), squared_norms: vec![1.0, xs.len() as f64] };
        let (mut previous, mut current) = (vec![0.0; xs.len()], vec![1.0; xs.len()]);
        for k in 0..degree {
            basis.centres.push(accumulate_pairs(xs, &current, |x, p| x * p * p).divided_by(basis.squared_norms[k + 1]));
            basis.advance(k, xs, &mut previous, &mut current);
            basis.squared_norms.push(sum_of(&current, |p| p * p));
        }
        basis
    }

    /// The polynomials of degree 1 and up at `xs`, column by column.
    pub fn evaluate(&self, xs: &[f64]) -> Vec<f64> {
        let mut columns = Vec::with_capacity(xs.len() * self.centres.len());
        let (mut previous, mut current) = (vec![0.0; xs.len()], vec![1.0; xs.len()]);
        for k in 0..self.centres.len() {
            self.advance(k, xs, &mut previous, &mut current);
            let norm = self.squared_norms[k + 2].sqrt();
            columns.extend(current.iter().map(|p| p / norm));
        }
        columns
    }

    /// The x at which the polynomial of degree 1 has this value.
    pub fn invert_linear(&self, value: f64) -> f64 {
        self.centres[0] + value * self.squared_norms[2].sqrt()
    }

    /// Steps from the monic polynomials of degrees k - 1 and k to those of degrees k and k + 1.
    fn advance(&self, k: usize, xs: &[f64], previous: &mut Vec<f64>, current: &mut Vec<f64>) {
        let ratio = self.squared_norms[k + 1] / self.squared_norms[k];
        for ((older, p), x) in previous.iter_mut().zip(&*current).zip(xs) {
            *older = (x - self.centres[k]) * p - ratio * *older;
        }
        std::mem::swap(previous, current);
    }
}
