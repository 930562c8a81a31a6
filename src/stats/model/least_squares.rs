//! Weighted least squares by QR, refined where rounding would otherwise cost digits.
//!
//! The refinement is Björck's (1967): it corrects the coefficients and the residuals together, from
//! the errors in their defining equations, which are computed in twice the working precision.

use super::Qr;
use super::rows::{dot, linear_combination, map_rows, stack};
use crate::stats::sum::Accumulator;

/// Each round gains about as many digits as the plain solution had, so few are ever needed.
const MOST_REFINEMENTS: usize = 4;

pub struct LeastSquares {
    /// Of the rows with positive weight, each scaled by the root of its weight.
    pub qr: Qr<'static>,
    /// One for each response.
    pub solutions: Vec<Solution>,
}

pub struct Solution {
    /// One for each column, and zero for a column that the decomposition set aside.
    pub coefficients: Vec<f64>,
    /// Observed minus fitted, in every row and without weights.
    pub residuals: Vec<f64>,
    /// Q'y, whose squares split the sum of squares among the columns.
    pub effects: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotFinite {
    Design,
    Response,
}

impl LeastSquares {
    /// Every column, every response and the weights must have the same length.
    pub fn fit(
        columns: &[&[f64]],
        responses: &[&[f64]],
        weights: Option<&[f64]>,
        tolerance: f64,
    ) -> Result<LeastSquares, NotFinite> {
        let Some(weights) = weights else { return LeastSquares::unweighted(columns, responses, tolerance) };
        let used: Vec<usize> = (0..weights.len()).filter(|&i| weights[i] > 0.0).collect();
        let roots: Vec<f64> = used.iter().map(|&i| weights[i].sqrt()).collect();
        let scale = |column: &&[f64]| map_rows(used.len(), |k| column[used[k]] * roots[k]);
        let scaled: Vec<Vec<f64>> = columns.iter().chain(responses).map(scale).collect();
        let scaled: Vec<&[f64]> = scaled.iter().map(Vec::as_slice).collect();
        let mut fit = LeastSquares::unweighted(&scaled[..columns.len()], &scaled[columns.len()..], tolerance)?;
        for (solution, y) in fit.solutions.iter_mut().zip(responses) {
            let mut residuals = plain_residuals(columns, &solution.coefficients, y);
            used.iter().enumerate().for_each(|(k, &i)| residuals[i] = solution.residuals[k] / roots[k]);
            solution.residuals = residuals;
        }
        Ok(fit)
    }

    /// Short columns with the same inner products as these have under the weights. Any regression among
    /// them has the same coefficients and deviance, at a cost that no longer grows with the rows.
    pub fn condense(columns: &[&[f64]], weights: Option<&[f64]>) -> Option<Vec<Vec<f64>>> {
        let rows = columns.first().map_or(0, |column| column.len());
        let roots = weights.map(|weights| map_rows(rows, |i| weights[i].sqrt()));
        let qr = Qr::new(stack(columns, rows, roots.as_deref())?, rows, columns.len(), 0.0);
        let triangle_column = |j: usize| (0..qr.rank).map(|i| if i <= j { qr.upper(i, j) } else { 0.0 }).collect();
        Some((0..columns.len()).map(triangle_column).collect())
    }

    fn unweighted(columns: &[&[f64]], responses: &[&[f64]], tolerance: f64) -> Result<LeastSquares, NotFinite> {
        let rows = responses.first().map_or(0, |y| y.len());
        let matrix = stack(columns, rows, None).ok_or(NotFinite::Design)?;
        let mut effects = stack(responses, rows, None).ok_or(NotFinite::Response)?;
        let qr = Qr::with_responses(matrix, rows, columns.len(), tolerance, &mut effects);
        let solve = |(k, y): (usize, &&[f64])| {
            let effects = if k == 0 { std::mem::take(&mut effects) } else { effects.split_off(k * rows) };
            Solution::new(&qr, columns, y, effects)
        };
        let mut solutions: Vec<Solution> = responses.iter().enumerate().rev().map(solve).collect();
        solutions.reverse();
        Ok(LeastSquares { qr, solutions })
    }
}

impl Solution {
    /// The weighted sum of squared residuals.
    pub fn deviance(&self, rank: usize) -> f64 {
        crate::stats::sum::sum_of(&self.effects[rank..], |effect| effect * effect)
    }

    fn new(qr: &Qr, columns: &[&[f64]], y: &[f64], effects: Vec<f64>) -> Solution {
        let coefficients = qr.unpivot(&qr.solve(&effects), 0.0);
        let residuals = plain_residuals(columns, &coefficients, y);
        let mut solution = Solution { coefficients, residuals, effects };
        if solution.has_lost_digits(qr) {
            solution.refine(qr, columns, y);
        }
        if qr.rank == qr.rows {
            solution.residuals.fill(0.0);
        }
        solution
    }

    /// Whether rounding may move any coefficient by more than it would move a plain sum over the rows,
    /// by the first-order bound of Higham (2002), section 20.1.
    fn has_lost_digits(&self, qr: &Qr) -> bool {
        let column_norm = |j: usize| (0..=j).map(|i| qr.upper(i, j).powi(2)).sum::<f64>().sqrt();
        let norms: Vec<f64> = (0..qr.rank).map(column_norm).collect();
        let sizes: Vec<f64> = qr.pivot[..qr.rank].iter().map(|&j| self.coefficients[j].abs()).collect();
        let (fitted_norm, residual_norm) = (dot(&norms, &sizes), dot(&self.residuals, &self.residuals).sqrt());
        qr.unscaled_covariance().chunks(qr.rank.max(1)).enumerate().any(|(j, covariances)| {
            let through_residuals: f64 = covariances.iter().zip(&norms).map(|(c, norm)| c.abs() * norm).sum();
            covariances[j].sqrt() * fitted_norm + residual_norm * through_residuals > qr.rows as f64 * sizes[j]
        })
    }

    fn refine(&mut self, qr: &Qr, columns: &[&[f64]], y: &[f64]) {
        let kept = &qr.pivot[..qr.rank];
        for _ in 0..MOST_REFINEMENTS {
            let mut misfit = map_rows(qr.rows, |i| {
                let fitted = kept.iter().map(|&j| (-columns[j][i], self.coefficients[j]));
                precise_dot([(y[i], 1.0), (self.residuals[i], -1.0)].into_iter().chain(fitted))
            });
            let overlap = |&j: &usize| -precise_dot(columns[j].iter().copied().zip(self.residuals.iter().copied()));
            let mut overlaps: Vec<f64> = kept.iter().map(overlap).collect();
            qr.solve_transposed(&mut overlaps);
            qr.apply_transposed(&mut misfit);
            let corrections = qr.solve(&misfit.iter().zip(&overlaps).map(|(d, h)| d - h).collect::<Vec<_>>());
            if corrections.iter().any(|correction| !correction.is_finite()) {
                return;
            }
            misfit[..qr.rank].copy_from_slice(&overlaps);
            qr.apply(&mut misfit);
            super::add_multiple(&mut self.residuals, 1.0, &misfit);
            kept.iter().zip(&corrections).for_each(|(&j, correction)| self.coefficients[j] += correction);
            if kept.iter().zip(&corrections).all(|(&j, change)| change.abs() <= 1e-11 * self.coefficients[j].abs()) {
                break;
            }
        }
        self.effects.copy_from_slice(&self.residuals);
        qr.apply_transposed(&mut self.effects);
        for i in 0..qr.rank {
            self.effects[i] = precise_dot((i..qr.rank).map(|j| (qr.upper(i, j), self.coefficients[kept[j]])));
        }
    }
}

fn plain_residuals(columns: &[&[f64]], coefficients: &[f64], y: &[f64]) -> Vec<f64> {
    let mut residuals = linear_combination(columns, coefficients, y.len());
    residuals.iter_mut().zip(y).for_each(|(fitted, y)| *fitted = y - *fitted);
    residuals
}

/// A sum of products as if in twice the precision: Dot2 of Ogita, Rump and Oishi (2005).
fn precise_dot(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (mut sum, mut lost) = (Accumulator::default(), 0.0);
    for (a, b) in pairs {
        sum.add(a * b);
        lost += a.mul_add(b, -(a * b));
    }
    sum.add(lost);
    sum.total()
}
