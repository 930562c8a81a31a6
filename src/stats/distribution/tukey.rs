//! The studentized range. Both of its integrals (Hartley, 1942) are taken by the trapezoid rule,
//! whose error falls exponentially for smooth integrands that vanish at both ends.

use super::noncentral::sum_outwards;
use super::saddle_point::log_poisson;
use super::{Distribution, Formulas, Normal, StudentT, Support, Tail};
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

    /// By the secant method on logarithms, from Bonferroni's bound.
    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        let beyond = tail.pick(1.0 - p, p);
        let comparisons = self.ranges * self.means * (self.means - 1.0);
        let gap = |log_x: f64| (self.survival(log_x.exp()) / beyond).ln();
        let mut x = (SQRT_2 * StudentT::new(self.df).upper_quantile(beyond / comparisons)).ln();
        let (mut previous, mut previous_gap) = (x - 0.05, gap(x - 0.05));
        for _ in 0..20 {
            let current_gap = gap(x);
            let step = current_gap * (x - previous) / (current_gap - previous_gap);
            (previous, previous_gap, x) = (x, current_gap, x - step);
            if step.abs() < 1e-9 && beyond < 0.999 {
                return x.exp();
            }
        }
        super::search::invert(self, p, tail)
    }
}
