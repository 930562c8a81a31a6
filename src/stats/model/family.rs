//! The links and variance functions of generalised linear models (McCullagh and Nelder 1989, chapter 2).

use crate::stats::distribution::{Binomial, Distribution, Gamma, Normal, Poisson};
use crate::stats::sum::{sum, total};
use std::f64::consts::{PI, TAU};

/// Means and slopes are kept this far from 0 and 1, so that no weight vanishes or is infinite.
const MARGIN: f64 = f64::EPSILON;

/// Beyond these log odds, a probability counts as 0 or 1.
const LARGEST_LOGIT: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Family {
    pub link: Link,
    pub variance: Variance,
    /// Whether only the mean and the variance are modelled, so that there is no likelihood.
    pub is_quasi: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Identity,
    Log,
    Logit,
    Probit,
    Cauchit,
    Cloglog,
    Inverse,
    InverseSquare,
    Sqrt,
}

/// How the variance depends on the mean, named for the distribution in which it does so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variance {
    Gaussian,
    Binomial,
    Poisson,
    Gamma,
    InverseGaussian,
}

impl Link {
    /// The linear predictor for a mean.
    pub fn apply(self, mean: f64) -> f64 {
        match self {
            Link::Identity => mean,
            Link::Log => mean.ln(),
            Link::Logit => (mean / (1.0 - mean)).ln(),
            Link::Probit => Normal::STANDARD.quantile(mean),
            Link::Cauchit => (PI * (mean - 0.5)).tan(),
            Link::Cloglog => (-(-mean).ln_1p()).ln(),
            Link::Inverse => mean.recip(),
            Link::InverseSquare => (mean * mean).recip(),
            Link::Sqrt => mean.sqrt(),
        }
    }

    /// The mean for a linear predictor.
    pub fn mean(self, eta: f64) -> f64 {
        let probability = |p: f64| p.clamp(MARGIN, 1.0 - MARGIN);
        match self {
            Link::Identity => eta,
            Link::Log => above_margin(eta.exp()),
            Link::Logit => {
                let odds = if eta.abs() > LARGEST_LOGIT { MARGIN.powf(-eta.signum()) } else { eta.exp() };
                odds / (1.0 + odds)
            }
            Link::Probit => probability(Normal::STANDARD.cdf(eta)),
            Link::Cauchit => probability(0.5 + eta.atan() / PI),
            Link::Cloglog => probability(-(-eta.exp()).exp_m1()),
            Link::Inverse => eta.recip(),
            Link::InverseSquare => eta.sqrt().recip(),
            Link::Sqrt => eta * eta,
        }
    }

    /// The derivative of the mean with respect to the linear predictor.
    pub fn slope(self, eta: f64) -> f64 {
        match self {
            Link::Identity => 1.0,
            Link::Log => above_margin(eta.exp()),
            Link::Logit if eta.abs() > LARGEST_LOGIT => MARGIN,
            Link::Logit => eta.exp() / (1.0 + eta.exp()).powi(2),
            Link::Probit => above_margin(Normal::STANDARD.density(eta)),
            Link::Cauchit => above_margin((PI * (1.0 + eta * eta)).recip()),
            Link::Cloglog => above_margin((eta - eta.exp()).exp()),
            Link::Inverse => -(eta * eta).recip(),
            Link::InverseSquare => -0.5 * eta.powf(-1.5),
            Link::Sqrt => 2.0 * eta,
        }
    }

    fn allows(self, eta: f64) -> bool {
        match self {
            Link::Inverse => eta.is_finite() && eta != 0.0,
            Link::InverseSquare | Link::Sqrt => eta.is_finite() && eta > 0.0,
            _ => eta.is_finite(),
        }
    }
}

/// Unlike `max`, this keeps a missing value missing.
fn above_margin(x: f64) -> f64 {
    x.clamp(MARGIN, f64::INFINITY)
}

impl Variance {
    pub fn at(self, mean: f64) -> f64 {
        match self {
            Variance::Gaussian => 1.0,
            Variance::Binomial => mean * (1.0 - mean),
            Variance::Poisson => mean,
            Variance::Gamma => mean * mean,
            Variance::InverseGaussian => mean.powi(3),
        }
    }

    /// What one observation of weight 1 adds to the deviance.
    pub fn unit_deviance(self, y: f64, mean: f64) -> f64 {
        let y_log_ratio = |y: f64, mean: f64| if y == 0.0 { 0.0 } else { y * (y / mean).ln() };
        match self {
            Variance::Gaussian => (y - mean).powi(2),
            Variance::Binomial => 2.0 * (y_log_ratio(y, mean) + y_log_ratio(1.0 - y, 1.0 - mean)),
            Variance::Poisson => 2.0 * (y_log_ratio(y, mean) - (y - mean)),
            Variance::Gamma if y == 0.0 => 2.0 * (mean.ln() - 1.0).max(0.0),
            Variance::Gamma => 2.0 * ((y - mean) / mean - (y / mean).ln()),
            Variance::InverseGaussian => (y - mean).powi(2) / (y * mean * mean),
        }
    }

    /// A first guess at a mean: the observation, moved off the edge of what is possible.
    pub(super) fn starting_mean(self, y: f64, weight: f64) -> f64 {
        match self {
            Variance::Binomial => (weight * y + 0.5) / (weight + 1.0),
            Variance::Poisson => y + 0.1,
            Variance::Gamma | Variance::InverseGaussian if y == 0.0 => 0.1,
            _ => y,
        }
    }

    fn allows(self, mean: f64) -> bool {
        match self {
            Variance::Gaussian | Variance::InverseGaussian => true,
            Variance::Binomial => mean > 0.0 && mean < 1.0,
            Variance::Poisson | Variance::Gamma => mean.is_finite() && mean > 0.0,
        }
    }
}

impl Family {
    /// Whether the dispersion is 1, and not something to estimate.
    pub fn has_fixed_dispersion(self) -> bool {
        !self.is_quasi && matches!(self.variance, Variance::Binomial | Variance::Poisson)
    }

    pub(super) fn allows(self, eta: f64, mean: f64) -> bool {
        self.link.allows(eta) && self.variance.allows(mean)
    }

    /// The maximised log-likelihood, unless the family has none. A binomial `y` is a share of its `trials`.
    pub fn log_likelihood(
        self,
        y: &[f64],
        means: &[f64],
        weights: &[f64],
        trials: &[f64],
        deviance: f64,
    ) -> Option<f64> {
        let over_rows = |term: &dyn Fn(usize) -> f64| total((0..y.len()).filter(|&i| weights[i] > 0.0).map(term));
        let (count, total_weight) = (y.len() as f64, sum(weights));
        (!self.is_quasi).then(|| match self.variance {
            Variance::Gaussian => {
                (total(weights.iter().map(|w| w.ln())) - count * ((TAU * deviance / count).ln() + 1.0)) / 2.0
            }
            // A single trial is fitted perfectly by the saturated model, whose log-likelihood is then 0.
            Variance::Binomial if trials.iter().all(|&n| n == 1.0) && y.iter().all(|&y| y == 0.0 || y == 1.0) => {
                -deviance / 2.0
            }
            Variance::Binomial => over_rows(&|i| {
                let successes = (trials[i] * y[i]).round_ties_even();
                weights[i] / trials[i] * Binomial::new(trials[i].round_ties_even(), means[i]).log_density(successes)
            }),
            Variance::Poisson => over_rows(&|i| weights[i] * Poisson::new(means[i]).log_density(y[i])),
            Variance::Gamma => {
                let dispersion = deviance / total_weight;
                over_rows(&|i| weights[i] * Gamma::new(dispersion.recip(), means[i] * dispersion).log_density(y[i]))
            }
            Variance::InverseGaussian => {
                let log_responses = over_rows(&|i| weights[i] * y[i].ln());
                -(total_weight * ((TAU * deviance / total_weight).ln() + 1.0) + 3.0 * log_responses) / 2.0
            }
        })
    }
}
