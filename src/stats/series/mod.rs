//! Filters and autocorrelations of a time series, in which `NaN` marks a gap.

pub mod arima;
pub mod holt_winters;
mod state_space;

pub use state_space::{Filtered, StateSpace};

use crate::stats::inference::ChiSquaredTest;
use crate::stats::model::dot;
use crate::stats::sum::{mean, total};

/// Weighted sums of neighbours. The first weight is for the value `lead` steps ahead, and the rest go back in time.
pub fn convolve(x: &[f64], weights: &[f64], lead: usize, is_circular: bool) -> Vec<f64> {
    let (n, span) = (x.len(), weights.len());
    let at = |i: usize| match (i + lead + 1).checked_sub(span).and_then(|first| x.get(first..=i + lead)) {
        Some(window) => weights.iter().zip(window.iter().rev()).map(|(weight, x)| weight * x).sum(),
        None if is_circular => weights.iter().enumerate().map(|(j, weight)| weight * x[(i + lead + n - j) % n]).sum(),
        None => f64::NAN,
    };
    (0..n).map(at).collect()
}

/// Each value plus a weighted sum of the results before it. `earlier` are those before the start, latest first.
pub fn recur(x: &[f64], weights: &[f64], earlier: &[f64]) -> Vec<f64> {
    let mut results: Vec<f64> = earlier.iter().rev().copied().collect();
    for &value in x {
        results.push(weights.iter().zip(results.iter().rev()).fold(value, |sum, (weight, past)| sum + weight * past));
    }
    results.split_off(earlier.len())
}

/// The series that starts with `first`, and whose repeated differences at this lag are `changes`.
pub fn undifference(changes: &[f64], first: &[f64], lag: usize) -> Vec<f64> {
    let (mut levels, mut starts) = (first.to_vec(), Vec::new());
    while levels.len() >= lag {
        starts.push(levels[..lag].to_vec());
        levels = levels.iter().zip(&levels[lag..]).map(|(before, after)| after - before).collect();
    }
    starts.into_iter().rfold(changes.to_vec(), |changes, mut totals| {
        changes.iter().enumerate().for_each(|(i, change)| totals.push(totals[i] + change));
        totals
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seasonality {
    Additive,
    Multiplicative,
}

impl Seasonality {
    fn remove(self, whole: f64, part: f64) -> f64 {
        if self == Seasonality::Additive { whole - part } else { whole / part }
    }
}

/// The classical decomposition by moving averages (Kendall and Stuart 1983).
pub struct Decomposition {
    pub trend: Vec<f64>,
    /// The effect of each season, starting with that of the first observation.
    pub figure: Vec<f64>,
    pub seasonal: Vec<f64>,
    pub random: Vec<f64>,
}

impl Decomposition {
    /// The trend's `weights` are by default those of a centred average over one period.
    pub fn of(x: &[f64], period: usize, seasonality: Seasonality, weights: Option<&[f64]>) -> Decomposition {
        let weight =
            |i: usize| if period.is_multiple_of(2) && i.is_multiple_of(period) { 0.5 } else { 1.0 } / period as f64;
        let weights = weights.map_or_else(|| (0..period | 1).map(weight).collect(), Vec::from);
        let trend = convolve(x, &weights, weights.len() / 2, false);
        let detrended = |i: usize| seasonality.remove(x[i], trend[i]);
        let effect = |season| observed_mean((season..x.len()).step_by(period).map(detrended));
        let effects: Vec<f64> = (0..period).map(effect).collect();
        let centre = mean(&effects);
        let figure: Vec<f64> = effects.iter().map(|&effect| seasonality.remove(effect, centre)).collect();
        let seasonal: Vec<f64> = figure.iter().copied().cycle().take(x.len()).collect();
        let random =
            (0..x.len()).map(|i| seasonality.remove(seasonality.remove(x[i], seasonal[i]), trend[i])).collect();
        Decomposition { trend, figure, seasonal, random }
    }
}

fn observed_mean(values: impl Iterator<Item = f64>) -> f64 {
    mean(&values.filter(|x| !x.is_nan()).collect::<Vec<f64>>())
}

/// A series made ready for comparing with a shifted copy of itself, or of another as long.
pub struct Lagged {
    deviations: Vec<f64>,
    has_gaps: bool,
    sd: f64,
}

impl Lagged {
    pub fn new(x: &[f64], centres: bool) -> Lagged {
        let centre = if centres { observed_mean(x.iter().copied()) } else { 0.0 };
        let deviations = x.iter().map(|x| x - centre).collect();
        let series = Lagged { deviations, has_gaps: x.iter().any(|x| x.is_nan()), sd: f64::NAN };
        Lagged { sd: series.covariance(&series, 0).sqrt(), ..series }
    }

    /// Between this series at time t + `lag` and the other at time t. The divisor counts the pairs lost to the lag.
    pub fn covariance(&self, other: &Lagged, lag: usize) -> f64 {
        let Some(later) = self.deviations.get(lag..) else { return f64::NAN };
        let earlier = &other.deviations[..later.len()];
        if !self.has_gaps && !other.has_gaps {
            return dot(later, earlier) / self.deviations.len() as f64;
        }
        let products = later.iter().zip(earlier).map(|(x, y)| x * y).filter(|product| !product.is_nan());
        total(products.clone()) / (products.count() + lag) as f64
    }

    pub fn correlation(&self, other: &Lagged, lag: usize) -> f64 {
        (self.covariance(other, lag) / (self.sd * other.sd)).clamp(-1.0, 1.0)
    }
}

/// From the autocorrelations at lags 0, 1, 2 and so on, by the recursion of Levinson (1947) and Durbin (1960).
pub fn partial_autocorrelations(correlations: &[f64]) -> Vec<f64> {
    let mut coefficients: Vec<f64> = Vec::new();
    let mut next = |lag: usize| {
        let explained: f64 = coefficients.iter().zip(correlations[1..lag].iter().rev()).map(|(a, r)| a * r).sum();
        let partial = (correlations[lag] - explained) / (1.0 - dot(&coefficients, &correlations[1..lag]));
        coefficients = levinson_step(&coefficients, partial);
        partial
    };
    (1..correlations.len()).map(&mut next).collect()
}

/// The weights of an autoregression with one more lag, whose partial autocorrelation is given.
fn levinson_step(weights: &[f64], partial: f64) -> Vec<f64> {
    weights
        .iter()
        .zip(weights.iter().rev())
        .map(|(weight, mirror)| weight - partial * mirror)
        .chain([partial])
        .collect()
}

/// The autoregressions of every order up to some limit, by the equations of Yule (1927) and Walker (1931).
pub struct YuleWalker {
    pub partials: Vec<f64>,
    /// Of the errors, from order 0.
    pub variances: Vec<f64>,
}

impl YuleWalker {
    pub fn of(x: &[f64], most: usize) -> YuleWalker {
        let series = Lagged::new(x, true);
        let partials =
            partial_autocorrelations(&(0..=most).map(|lag| series.correlation(&series, lag)).collect::<Vec<f64>>());
        let mut variances = vec![series.covariance(&series, 0)];
        partials.iter().enumerate().for_each(|(i, partial)| variances.push(variances[i] * (1.0 - partial * partial)));
        YuleWalker { partials, variances }
    }

    pub fn weights(&self, order: usize) -> Vec<f64> {
        self.partials[..order].iter().fold(Vec::new(), |weights, &partial| levinson_step(&weights, partial))
    }

    /// By how much each order's AIC exceeds the least, for a series of length `n`.
    pub fn criteria(&self, n: usize) -> Vec<f64> {
        let criteria =
            self.variances.iter().enumerate().map(|(order, variance)| n as f64 * variance.ln() + 2.0 * order as f64);
        let least = criteria.clone().fold(f64::INFINITY, f64::min);
        criteria.map(|criterion| criterion - least).collect()
    }
}

/// The tests of Box and Pierce (1970) and of Ljung and Box (1978).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portmanteau {
    BoxPierce,
    LjungBox,
}

impl Portmanteau {
    pub fn test(self, x: &[f64], lags: usize, fitted_parameters: f64) -> ChiSquaredTest {
        let (series, n) = (Lagged::new(x, true), x.iter().filter(|x| !x.is_nan()).count() as f64);
        let weight = |lag: usize| if self == Portmanteau::BoxPierce { n } else { n * (n + 2.0) / (n - lag as f64) };
        let statistic = total((1..=lags).map(|lag| weight(lag) * series.correlation(&series, lag).powi(2)));
        ChiSquaredTest { statistic, df: lags as f64 - fitted_parameters }
    }
}
