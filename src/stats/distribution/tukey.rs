//! The studentized range. Both of its integrals (Hartley, 1942) are taken by the trapezoid rule,
//! whose error falls exponentially for smooth integrands that vanish at both ends.

use super::noncentral::sum_outwards;
use super::saddle_point::log_poisson;
use super::{Distribution, Formulas, Normal, Support, Tail};
use std::f64::consts::SQRT_2;

/// The largest of `ranges` ranges, each of `means` normal values, over an estimate of their
/// standard deviation that has `df` degrees of freedom.
#[derive(Clone, Copy, Debug)]
pub struct Tukey {
    ranges: f64,
    means: f64,
    df: f64,
}

impl Tukey {
    pub fn new(ranges: f64, means: f64, df: f64) -> Tukey {
        Tukey { ranges, means, df }
    }

    /// The tail of one range of standard normal values, integrated over the largest of them.
    fn range_tail(&self, width: f64, tail: Tail) -> f64 {
        let others = self.means - 1.0;
        let step = 0.7 / self.means.min(30.0).sqrt();
        let largest = |i: f64| (width / 2.0).min(30.0) + i * step;
        let others_fit = |i: f64| {
            let (below, too_low) = (xsf::ndtr(largest(i)), xsf::ndtr(largest(i) - width));
            match tail {
                Tail::Lower => (below - too_low).max(0.0).powf(others),
                Tail::Upper => below.powf(others) * -(others * (-too_low / below).ln_1p()).exp_m1(),
            }
        };
        (self.means * step * sum_outwards(|i| Normal::STANDARD.density_at(largest(i)), others_fit)).min(1.0)
    }

    /// The tail when the standard deviation is known.
    fn unscaled_tail(&self, width: f64, tail: Tail) -> f64 {
        match tail {
            // No pair of normal values is this far apart with a probability that a double can hold.
            _ if width > 55.0 => tail.pick(1.0, 0.0),
            Tail::Lower => self.range_tail(width, tail).powf(self.ranges),
            Tail::Upper => -(self.ranges * (-self.range_tail(width, tail)).ln_1p()).exp_m1(),
        }
    }
}

impl Formulas for Tukey {
    fn support(&self) -> Support {
        Support::POSITIVE.provided(self.df >= 2.0 && self.ranges >= 1.0 && self.means >= 2.0)
    }

    /// By a central difference, to about nine digits.
    fn log_density_at(&self, x: f64) -> f64 {
        const STEP: f64 = 1e-5;
        ((self.survival(x - STEP) - self.survival(x + STEP)) / (2.0 * STEP)).ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        if x == 0.0 {
            return tail.pick(0.0, 1.0);
        } else if self.df > 1e15 {
            return self.unscaled_tail(x, tail);
        }
        // The variable of integration is the log of the estimated standard deviation.
        let step = 0.5 / (self.df + 4.0 * self.means.min(25.0)).sqrt();
        let density = |i: f64| self.df * log_poisson(self.df / 2.0, self.df / 2.0 * (2.0 * i * step).exp()).exp();
        (step * sum_outwards(density, |i| self.unscaled_tail(x * (i * step).exp(), tail))).min(1.0)
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        let below = tail.pick(p, 1.0 - p);
        let usual = if (0.5..=0.9999).contains(&below) { self.secant_quantile(below) } else { None };
        usual.unwrap_or_else(|| super::search::invert(self, p, tail))
    }
}

impl Tukey {
    /// By the secant method of Copenhaver and Holland (1988), from the start in Algorithm AS 190.
    /// Their stopping rule leaves about seven digits, and published intervals show the last one.
    fn secant_quantile(&self, p: f64) -> Option<f64> {
        let inverse_df = if self.df < 120.0 { 1.0 / self.df } else { 0.0 };
        let z = Normal::STANDARD.quantile(0.5 + 0.5 * p);
        let t = z + (z + z * z * z) * inverse_df / 4.0;
        let slope = 0.8843 - 0.2368 * t + (1.208 * t - 1.214) * inverse_df;
        let mut previous = t * (slope * (self.means - 1.0).ln() + SQRT_2);
        let mut previous_gap = self.cdf(previous) - p;
        let mut x = if previous_gap > 0.0 && previous > 1.0 { previous - 1.0 } else { previous + 1.0 };
        for _ in 0..50 {
            let gap = self.cdf(x) - p;
            (previous, previous_gap, x) = (x, gap, (x - gap * (x - previous) / (gap - previous_gap)).max(0.0));
            if (x - previous).abs() < 1e-4 {
                return (gap.abs() < 1e-3 * (1.0 - p)).then_some(x);
            }
        }
        None
    }
}
