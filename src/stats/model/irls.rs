//! Fitting a generalised linear model by iteratively reweighted least squares (Nelder and Wedderburn 1972).

use super::rows::{linear_combination, map_rows, stack};
use super::{Family, Qr};
use crate::stats::sum::sum;

/// A response and how to model it, which can be fitted to any choice of columns.
#[derive(Clone, Copy)]
pub struct GlmProblem<'a> {
    pub family: Family,
    pub y: &'a [f64],
    pub weights: &'a [f64],
    pub offset: Option<&'a [f64]>,
    pub control: Control,
}

#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The relative change in the deviance at which to stop.
    pub epsilon: f64,
    pub most_iterations: usize,
}

pub enum Start<'a> {
    FromResponse,
    Coefficients(&'a [f64]),
    LinearPredictors(&'a [f64]),
}

pub struct GlmFit {
    pub estimate: Estimate,
    /// The decomposition, the effects and the weights of the last weighted regression.
    pub qr: Qr<'static>,
    pub effects: Vec<f64>,
    pub working_weights: Vec<f64>,
    pub iterations: usize,
    pub has_converged: bool,
    /// Whether a step had to be shortened to keep the means possible.
    pub has_met_boundary: bool,
}

pub struct Estimate {
    /// Zero for a column that was set aside, and empty until there are any.
    pub coefficients: Vec<f64>,
    pub linear_predictors: Vec<f64>,
    pub means: Vec<f64>,
    pub deviance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum GlmError {
    #[error("cannot find valid starting values: please specify some")]
    NoStart,
    #[error("no valid set of coefficients has been found: please supply starting values")]
    NoValidStep,
    #[error("NA/NaN/Inf in 'x'")]
    DesignNotFinite,
    #[error("NA/NaN/Inf in 'y'")]
    ResponseNotFinite,
}

impl Control {
    /// How far a column's norm may shrink before it counts as a repeat of the others.
    pub fn rank_tolerance(self) -> f64 {
        (self.epsilon / 1000.0).min(1e-7)
    }
}

impl GlmProblem<'_> {
    pub fn fit(&self, columns: &[&[f64]], start: Start) -> Result<GlmFit, GlmError> {
        if !self.y.iter().all(|y| y.is_finite()) {
            return Err(GlmError::ResponseNotFinite);
        }
        let mut estimate = self.first_estimate(columns, start).ok_or(GlmError::NoStart)?;
        let (mut iterations, mut has_met_boundary) = (0, false);
        loop {
            iterations += 1;
            let (qr, effects, working_weights) = self.weighted_regression(columns, &estimate)?;
            let target = qr.unpivot(&qr.solve(&effects), 0.0);
            let next = match self.at_coefficients(columns, target.clone()) {
                Some(next) => next,
                None => {
                    has_met_boundary = true;
                    self.shortened_step(columns, &estimate.coefficients, target).ok_or(GlmError::NoValidStep)?
                }
            };
            let change = (next.deviance - estimate.deviance).abs() / (next.deviance.abs() + 0.1);
            let has_converged = change < self.control.epsilon;
            estimate = next;
            if has_converged || iterations >= self.control.most_iterations {
                return Ok(GlmFit {
                    estimate,
                    qr,
                    effects,
                    working_weights,
                    iterations,
                    has_converged,
                    has_met_boundary,
                });
            }
        }
    }

    pub fn deviance(&self, mean: impl Fn(usize) -> f64 + Sync) -> f64 {
        sum(&map_rows(self.y.len(), |i| self.weights[i] * self.family.variance.unit_deviance(self.y[i], mean(i))))
    }

    /// The residuals on the scale of the linear predictor.
    pub fn working_residuals(&self, estimate: &Estimate) -> Vec<f64> {
        let slope = |i: usize| self.family.link.slope(estimate.linear_predictors[i]);
        map_rows(self.y.len(), |i| (self.y[i] - estimate.means[i]) / slope(i))
    }

    fn first_estimate(&self, columns: &[&[f64]], start: Start) -> Option<Estimate> {
        let Family { link, variance, .. } = self.family;
        let predictors = match start {
            Start::Coefficients(coefficients) => return self.at_coefficients(columns, coefficients.to_vec()),
            Start::LinearPredictors(predictors) => predictors.to_vec(),
            Start::FromResponse => {
                map_rows(self.y.len(), |i| link.apply(variance.starting_mean(self.y[i], self.weights[i])))
            }
        };
        self.at_predictors(Vec::new(), predictors)
    }

    fn at_coefficients(&self, columns: &[&[f64]], coefficients: Vec<f64>) -> Option<Estimate> {
        let mut predictors = linear_combination(columns, &coefficients, self.y.len());
        super::add_multiple(&mut predictors, 1.0, self.offset.unwrap_or_default());
        self.at_predictors(coefficients, predictors)
    }

    /// `None` if any mean is impossible.
    fn at_predictors(&self, coefficients: Vec<f64>, linear_predictors: Vec<f64>) -> Option<Estimate> {
        let means = map_rows(self.y.len(), |i| self.family.link.mean(linear_predictors[i]));
        let are_allowed = linear_predictors.iter().zip(&means).all(|(&eta, &mean)| self.family.allows(eta, mean));
        let deviance = self.deviance(|i| means[i]);
        (are_allowed && deviance.is_finite()).then_some(Estimate { coefficients, linear_predictors, means, deviance })
    }

    /// Halves the step from `origin` to `target` until the means are possible.
    fn shortened_step(&self, columns: &[&[f64]], origin: &[f64], mut target: Vec<f64>) -> Option<Estimate> {
        let attempts = if origin.is_empty() { 0 } else { self.control.most_iterations };
        (0..attempts).find_map(|_| {
            target.iter_mut().zip(origin).for_each(|(b, earlier)| *b = (*b + earlier) / 2.0);
            self.at_coefficients(columns, target.clone())
        })
    }

    /// The decomposition, effects and weights of the regression of the working response on the columns.
    fn weighted_regression(
        &self,
        columns: &[&[f64]],
        at: &Estimate,
    ) -> Result<(Qr<'static>, Vec<f64>, Vec<f64>), GlmError> {
        let (rows, eta) = (self.y.len(), &at.linear_predictors);
        let slopes = map_rows(rows, |i| self.family.link.slope(eta[i]));
        let weights =
            map_rows(rows, |i| self.weights[i] * slopes[i] * slopes[i] / self.family.variance.at(at.means[i]));
        let roots = map_rows(rows, |i| weights[i].sqrt());
        let offset = |i: usize| self.offset.map_or(0.0, |offset| offset[i]);
        let mut effects = map_rows(rows, |i| roots[i] * (eta[i] - offset(i) + (self.y[i] - at.means[i]) / slopes[i]));
        let mut matrix = stack(columns, rows, Some(&roots)).ok_or(GlmError::DesignNotFinite)?;
        if self.weights.contains(&0.0) {
            for values in [&mut matrix, &mut effects] {
                let mut row_weights = self.weights.iter().cycle();
                values.retain(|_| row_weights.next() != Some(&0.0));
            }
        }
        let qr = Qr::with_responses(matrix, effects.len(), columns.len(), self.control.rank_tolerance(), &mut effects);
        Ok((qr, effects, weights))
    }
}
