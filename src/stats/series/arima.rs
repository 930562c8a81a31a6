//! Seasonal ARIMA models (Box and Jenkins 1976), fitted by conditional squares and then by exact likelihood.

use super::{StateSpace, levinson_step};
use crate::stats::inference::means::Moments;
use crate::stats::model::{Qr, dot};
use crate::stats::numerical::descent::{self, Differenced, Ending, Minimum, STEP, Spot, Stopping};
use std::ops::Range;

/// The orders of the autoregression, the differencing and the moving average.
pub type Order = [usize; 3];

/// The coefficients come in the order AR, MA, seasonal AR, seasonal MA, mean.
#[derive(Clone, Copy, Debug)]
pub struct Arima {
    pub order: Order,
    pub seasonal: Order,
    pub period: usize,
    pub has_mean: bool,
}

#[derive(Clone, Debug)]
pub struct ArimaFit {
    pub coefficients: Vec<f64>,
    pub covariance: Vec<f64>,
    pub variance: f64,
    pub log_likelihood: f64,
    pub residuals: Vec<f64>,
    pub observations: usize,
    pub has_converged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    TooFewObservations,
    NonStationaryStart,
    NoLikelihood,
}

impl Arima {
    fn blocks(&self) -> [Range<usize>; 4] {
        let mut end = 0;
        [self.order[0], self.order[2], self.seasonal[0], self.seasonal[2]].map(|count| {
            end += count;
            end - count..end
        })
    }

    pub fn coefficient_count(&self) -> usize {
        self.blocks()[3].end + usize::from(self.has_mean)
    }

    pub fn mean(&self, coefficients: &[f64]) -> f64 {
        coefficients.get(self.blocks()[3].end).copied().unwrap_or(0.0)
    }

    /// The weights of the past values and of the past innovations, with the seasonal factors multiplied in.
    fn weights(&self, coefficients: &[f64]) -> [Vec<f64>; 2] {
        let [ar, ma, seasonal_ar, seasonal_ma] = self.blocks().map(|block| &coefficients[block]);
        [compose(ar, seasonal_ar, self.period, -1.0), compose(ma, seasonal_ma, self.period, 1.0)]
    }

    fn differencing(&self) -> Vec<f64> {
        let lags = std::iter::repeat_n(1, self.order[1]).chain(std::iter::repeat_n(self.period, self.seasonal[1]));
        lags.fold(Vec::new(), |weights, lag| compose(&weights, &[1.0], lag, -1.0))
    }

    /// The model before it has seen any data, from which the mean is to be taken first.
    pub fn state_space(&self, coefficients: &[f64]) -> StateSpace {
        let [ar, ma] = self.weights(coefficients);
        StateSpace::new(&ar, &ma, &self.differencing())
    }

    pub fn filter(&self, coefficients: &[f64], x: &[f64]) -> super::Filtered {
        let mean = self.mean(coefficients);
        self.state_space(coefficients).filter(x.iter().map(|x| x - mean))
    }

    /// Half the log of the mean squared innovation, when those before the start are taken as zero.
    fn conditional_loss(&self, coefficients: &[f64], x: &[f64]) -> f64 {
        let ([ar, ma], mean) = (self.weights(coefficients), self.mean(coefficients));
        let past = compose(&ar, &self.differencing(), 1, -1.0);
        let unexplained = |window: &[f64]| {
            let explained: f64 =
                past.iter().zip(window.iter().rev().skip(1)).map(|(weight, x)| weight * (x - mean)).sum();
            window[past.len()] - mean - explained
        };
        let errors: Vec<f64> = x.windows(past.len() + 1).map(unexplained).collect();
        let innovations = super::recur(&errors, &ma.iter().map(|weight| -weight).collect::<Vec<f64>>(), &[]);
        0.5 * (dot(&innovations, &innovations) / innovations.len() as f64).ln()
    }

    /// Any numbers as coefficients whose autoregressions are stationary (Jones 1980).
    fn constrained(&self, free: &[f64]) -> Vec<f64> {
        let (mut coefficients, [ar, _, seasonal_ar, _]) = (free.to_vec(), self.blocks());
        for block in [ar, seasonal_ar] {
            let weights = free[block.clone()].iter().fold(Vec::new(), |weights, x| levinson_step(&weights, x.tanh()));
            coefficients[block].copy_from_slice(&weights);
        }
        coefficients
    }

    fn unconstrained(&self, mut coefficients: Vec<f64>) -> Option<Vec<f64>> {
        let [ar, _, seasonal_ar, _] = self.blocks();
        for block in [ar, seasonal_ar] {
            let free: Vec<f64> = partials(&coefficients[block.clone()])?.into_iter().map(f64::atanh).collect();
            coefficients[block].copy_from_slice(&free);
        }
        Some(coefficients)
    }

    /// Replaces each moving average by the invertible one that has the same autocorrelations.
    fn made_invertible(&self, mut coefficients: Vec<f64>) -> Vec<f64> {
        let [_, ma, _, seasonal_ma] = self.blocks();
        for block in [ma, seasonal_ma] {
            let weights = invertible(&coefficients[block.clone()]);
            coefficients[block].copy_from_slice(&weights);
        }
        coefficients
    }

    /// `NaN` in `x` marks a gap. `starts_by_squares` finds the starting point by conditional squares.
    pub fn fit(&self, x: &[f64], starts_by_squares: bool) -> Result<ArimaFit, Failure> {
        let observed = Moments::of(&x.iter().copied().filter(|x| !x.is_nan()).collect::<Vec<f64>>());
        let used = observed.n - self.differencing().len() as f64;
        if used <= 0.0 {
            return Err(Failure::TooFewObservations);
        }
        let (mut start, mut scales) = (vec![0.0; self.blocks()[3].end], vec![1.0; self.blocks()[3].end]);
        if self.has_mean {
            start.push(observed.mean);
            scales.push(10.0 * (observed.variance() / observed.n).sqrt());
        }
        if starts_by_squares && observed.n == x.len() as f64 {
            let rough = minimise(|coefficients| self.conditional_loss(coefficients, x), &start, &scales)?;
            if rough.ending != Ending::OutOfIterations {
                start = self.unconstrained(self.made_invertible(rough.best.x)).ok_or(Failure::NonStationaryStart)?;
            }
        }
        let loss = |free: &[f64]| self.filter(&self.constrained(free), x).loss();
        let found = minimise(loss, &start, &scales)?;
        let free = self.made_invertible(found.best.x);
        let coefficients = self.constrained(&free);
        let filtered = self.filter(&coefficients, x);
        let Ok(curvature) = descent::hessian(
            &mut Differenced::new(loss, scales.iter().map(|scale| scale * STEP).collect()),
            &free,
            &vec![STEP; free.len()],
        );
        Ok(ArimaFit {
            covariance: self.covariance(&free, curvature.iter().map(|entry| entry * used).collect()),
            coefficients,
            variance: filtered.variance(),
            log_likelihood: -used * (filtered.loss() + 0.5 + 0.5 * std::f64::consts::TAU.ln()),
            residuals: filtered.residuals,
            observations: used as usize,
            has_converged: found.ending != Ending::OutOfIterations,
        })
    }

    /// Of the coefficients, by the delta method from the information about the free parameters.
    fn covariance(&self, free: &[f64], information: Vec<f64>) -> Vec<f64> {
        let (n, here) = (free.len(), self.constrained(free));
        let nudged = |i: usize| (0..n).map(|j| free[j] + STEP * f64::from(i == j)).collect::<Vec<f64>>();
        let moved: Vec<Vec<f64>> = (0..n).map(|i| self.constrained(&nudged(i))).collect();
        let slopes: Vec<Vec<f64>> =
            (0..n).map(|j| moved.iter().map(|there| (there[j] - here[j]) / STEP).collect()).collect();
        let qr = Qr::new(information, n, n, f64::EPSILON);
        let solved = slopes.iter().map(|slope| qr.unpivot(&qr.coefficients(slope), f64::NAN));
        solved.flat_map(|column| slopes.iter().map(move |slope| dot(slope, &column))).collect()
    }
}

/// By BFGS, over the parameters divided by their scales.
fn minimise(loss: impl Fn(&[f64]) -> f64, start: &[f64], scales: &[f64]) -> Result<Minimum, Failure> {
    let unscaled = |x: &[f64]| x.iter().zip(scales).map(|(x, scale)| x * scale).collect::<Vec<f64>>();
    let mut surface = Differenced::new(|x: &[f64]| loss(&unscaled(x)), vec![STEP; start.len()]);
    let Ok(start) = Spot::on(&mut surface, start.iter().zip(scales).map(|(x, scale)| x / scale).collect());
    if !start.height.is_finite() {
        return Err(Failure::NoLikelihood);
    }
    let stopping = Stopping { absolute: f64::NEG_INFINITY, relative: f64::EPSILON.sqrt(), most_iterations: 100 };
    let Ok(mut found) = descent::bfgs(&mut surface, start, stopping);
    found.best.x = unscaled(&found.best.x);
    Ok(found)
}

/// The weights of the product of the lag polynomials 1 ± Σ aᵢBⁱ and 1 ± Σ bⱼB^(j period), with this `sign`.
fn compose(a: &[f64], b: &[f64], period: usize, sign: f64) -> Vec<f64> {
    let mut weights = a.to_vec();
    weights.resize(a.len() + b.len() * period, 0.0);
    for (lag, b) in (1..).map(|j| j * period).zip(b) {
        weights[lag - 1] += b;
        weights[lag..].iter_mut().zip(a).for_each(|(weight, a)| *weight += sign * a * b);
    }
    weights
}

/// The partial autocorrelations of an autoregression, unless it is not stationary.
pub fn partials(ar: &[f64]) -> Option<Vec<f64>> {
    let mut weights = ar.to_vec();
    for last in (0..ar.len()).rev() {
        let partial = Some(weights[last]).filter(|partial| partial.abs() < 1.0)?;
        let shorter = levinson_step(&weights[..last], -partial);
        weights[..last].iter_mut().zip(shorter).for_each(|(weight, sum)| *weight = sum / (1.0 - partial * partial));
    }
    Some(weights)
}

/// The factor by which a stationary autoregression forgets in each step, found by bisection.
pub fn persistence(ar: &[f64]) -> f64 {
    let forgets_faster =
        |rate: f64| partials(&(1..).zip(ar).map(|(lag, a)| a / rate.powi(lag)).collect::<Vec<f64>>()).is_some();
    let halve = |[low, high]: [f64; 2], _| {
        if forgets_faster(low.midpoint(high)) { [low, low.midpoint(high)] } else { [low.midpoint(high), high] }
    };
    (0..f64::MANTISSA_DIGITS).fold([0.0, 1.0], halve)[1]
}

/// By the Newton iteration of Wilson (1969) on the autocovariances.
fn invertible(ma: &[f64]) -> Vec<f64> {
    if partials(&ma.iter().map(|weight| -weight).collect::<Vec<f64>>()).is_some() {
        return ma.to_vec();
    }
    let (given, n) = ([&[1.0], ma].concat(), ma.len() + 1);
    let autocovariance = |weights: &[f64], lag: usize| dot(&weights[lag..], &weights[..n - lag]);
    let mut factor: Vec<f64> = (0..n).map(|i| if i == 0 { autocovariance(&given, 0).sqrt() } else { 0.0 }).collect();
    for _ in 0..f64::MANTISSA_DIGITS {
        let at = |i: Option<usize>| i.and_then(|i| factor.get(i)).copied().unwrap_or(0.0);
        let jacobian = (0..n * n).map(|k| at(Some(k / n + k % n)) + at((k / n).checked_sub(k % n))).collect();
        let target: Vec<f64> = (0..n).map(|lag| autocovariance(&given, lag) + autocovariance(&factor, lag)).collect();
        let qr = Qr::new(jacobian, n, n, 1e-9);
        if qr.rank < n {
            break;
        }
        factor = qr.coefficients(&target);
    }
    factor[1..].iter().map(|weight| weight / factor[0]).collect()
}

/// The autocorrelations of a stationary ARMA process at lags 0 to `most`.
pub fn autocorrelations(ar: &[f64], ma: &[f64], most: usize) -> Vec<f64> {
    let covariances = StateSpace::new(ar, ma, &[]).autocovariances(most);
    covariances.iter().map(|covariance| covariance / covariances[0]).collect()
}
