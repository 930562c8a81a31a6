//! Exponential smoothing of a level, a trend and a season (Holt 1957, Winters 1960).

use super::{Decomposition, Seasonality};
use crate::stats::correlation::covariance;
use crate::stats::numerical::descent::{self, Bounded, Differenced, STEP, Spot};
use crate::stats::numerical::{USUAL_TOLERANCE, minimum};
use crate::stats::sum::mean;
use std::collections::VecDeque;
use std::convert::Infallible;

/// How fast the level, the trend and the season follow the data: alpha, beta and gamma.
pub type Rates = [f64; 3];

#[derive(Clone, Debug)]
pub struct Components {
    pub level: f64,
    pub trend: f64,
    /// The effects of the coming seasons, next first. There is at least one.
    pub seasons: VecDeque<f64>,
    pub seasonality: Seasonality,
}

impl Components {
    /// From the first one or two values, with the number of values so used.
    pub fn without_seasons(x: &[f64], has_trend: bool) -> (Components, usize) {
        let last = usize::from(has_trend);
        (
            Components {
                level: x[last],
                trend: x[last] - x[0],
                seasons: [0.0].into(),
                seasonality: Seasonality::Additive,
            },
            last + 1,
        )
    }

    /// From a decomposition of the first few periods.
    pub fn seasonal(first_periods: &[f64], period: usize, seasonality: Seasonality, has_trend: bool) -> Components {
        let Decomposition { mut trend, figure, .. } = Decomposition::of(first_periods, period, seasonality, None);
        trend.retain(|x| !x.is_nan());
        let steps: Vec<f64> = (1..=trend.len()).map(|i| i as f64).collect();
        let slope = covariance(&steps, &trend) / covariance(&steps, &steps);
        let level = mean(&trend) - slope * mean(&steps);
        Components { level, trend: if has_trend { slope } else { 0.0 }, seasons: figure.into(), seasonality }
    }

    /// The forecast for `ahead` steps on, from 1.
    pub fn forecast(&self, ahead: usize) -> f64 {
        let (base, season) = (self.level + ahead as f64 * self.trend, self.seasons[(ahead - 1) % self.seasons.len()]);
        if self.seasonality == Seasonality::Additive { base + season } else { base * season }
    }

    /// Takes in the next value, and gives the error in its forecast.
    pub fn update(&mut self, x: f64, [alpha, beta, gamma]: Rates) -> f64 {
        let (error, season) = (x - self.forecast(1), self.seasons[0]);
        let level = alpha * self.seasonality.remove(x, season) + (1.0 - alpha) * (self.level + self.trend);
        (self.trend, self.level) = (beta * (level - self.level) + (1.0 - beta) * self.trend, level);
        self.seasons[0] = gamma * self.seasonality.remove(x, level) + (1.0 - gamma) * season;
        self.seasons.rotate_left(1);
        error
    }

    pub fn squared_errors(&self, x: &[f64], rates: Rates) -> f64 {
        let mut components = self.clone();
        x.iter().map(|&x| components.update(x, rates).powi(2)).sum()
    }

    /// Fills in the rates that are not given, so as to forecast `x` best.
    pub fn best_rates(&self, x: &[f64], given: [Option<f64>; 3]) -> Rates {
        const USUAL: Rates = [0.3, 0.1, 0.1];
        let completed = |free: &[f64]| {
            let mut free = free.iter().copied();
            given.map(|rate| rate.or_else(|| free.next()).unwrap_or_default())
        };
        let loss = |free: &[f64]| self.squared_errors(x, completed(free));
        let start: Vec<f64> =
            USUAL.into_iter().zip(given).filter(|(_, given)| given.is_none()).map(|(usual, _)| usual).collect();
        if start.len() <= 1 {
            let Ok(best) = minimum::brent(&mut |rate| Ok::<_, Infallible>(loss(&[rate])), 0.0, 1.0, USUAL_TOLERANCE);
            return completed(&[best.x]);
        }
        let limits = vec![[0.0, 1.0]; start.len()];
        let mut surface = Differenced { limits: limits.clone(), ..Differenced::new(loss, vec![STEP; start.len()]) };
        let problem = Bounded {
            limits,
            memory: 5,
            least_relative_gain: 1e7 * f64::EPSILON,
            least_gradient: 0.0,
            most_iterations: 100,
        };
        let Ok(found) = descent::bounded_bfgs(&mut surface, Spot { height: loss(&start), x: start }, &problem);
        completed(&found.best.x)
    }
}
