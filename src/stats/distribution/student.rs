//! Student's t distribution.

use super::beta::Split;
use super::saddle_point::{LN_TAU, stirling_error};
use super::{
    Beta, Distribution, Formulas, Normal, Support, Tail, as_term_count, complement, polynomial, search,
    tail_from_smaller,
};
use std::f64::consts::{FRAC_1_PI, FRAC_PI_2, LN_2};

#[derive(Clone, Copy, Debug)]
pub struct StudentT {
    pub df: f64,
    /// The log density at 0.
    log_height: f64,
}

impl StudentT {
    pub fn new(df: f64) -> StudentT {
        let half = df / 2.0;
        let log_ratio = half * (0.5 / half).ln_1p() - 0.5 + stirling_error(half + 0.5) - stirling_error(half);
        StudentT { df, log_height: log_ratio - 0.5 * LN_TAU }
    }

    /// P(T ≤ t) by the finite sums 26.7.3 and 26.7.4 of Abramowitz and Stegun, where they apply:
    /// for a small whole `df`, and short of the tail in which they cancel.
    fn by_finite_sum(&self, t: f64) -> Option<f64> {
        let n = as_term_count(self.df).filter(|&n| n > 1 && t.abs() < 1e3)?;
        let inverse = 1.0 / (self.df + t * t);
        let (mut term, mut sum) = (1.0, 1.0);
        for k in (2 + n % 2..n).step_by(2).map(f64::from) {
            term *= (k - 1.0) / k * self.df * inverse;
            sum += term;
        }
        let root = self.df.sqrt();
        let from_centre = match n % 2 {
            0 => 0.5 * t * inverse.sqrt() * sum,
            _ => FRAC_1_PI * ((t / root).atan() + t * root * inverse * sum),
        };
        complement(0.5 - from_centre)
    }

    /// The size of the quantile of `p` below one half, roughly, by Hill (1970), Algorithm 396.
    fn rough_quantile(&self, p: f64) -> f64 {
        let n = self.df;
        let a = 1.0 / (n - 0.5);
        let b = 48.0 / (a * a);
        let c = polynomial([96.36, -16.0, -98.0, 20700.0 / b], a);
        let d = ((94.5 / (b + c) - 3.0) / b + 1.0) * (a * FRAC_PI_2).sqrt() * n;
        let y = (2.0 * d * p).powf(2.0 / n);
        let square = if y > 0.05 + a {
            let z = Normal::STANDARD.quantile(p);
            let c = if n < 5.0 { c + 0.3 * (n - 4.5) * (z + 0.6) } else { c };
            let c = polynomial([b + c, -2.0, -7.0, -5.0, 0.05 * d], z);
            let corrected = ((polynomial([94.5, 36.0, 6.3, 0.4], z * z) / c - z * z - 3.0) / b + 1.0) * z;
            (a * corrected * corrected).exp_m1()
        } else {
            let slope = 1.0 / (((n + 6.0) / (n * y) - 0.089 * d - 0.822) * (n + 2.0) * 3.0) + 0.5 / (n + 4.0);
            (slope * y - 1.0) * (n + 1.0) / (n + 2.0) + 1.0 / y
        };
        (n * square).sqrt()
    }

    /// The quantile of `p` below one half, by Halley's method from Hill's value.
    fn refined_quantile(&self, p: f64) -> Option<f64> {
        let curve = |t: f64| (self.density_at(t), -t * (self.df + 1.0) / (self.df + t * t));
        search::refine(self, -self.rough_quantile(p), p, Tail::Lower, curve)
    }
}

impl Formulas for StudentT {
    fn support(&self) -> Support {
        Support::LINE.provided(self.df > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        if self.df.is_infinite() {
            return Normal::STANDARD.log_density_at(x);
        }
        let ratio = x * x / self.df;
        let log_base = if ratio.is_finite() { ratio.ln_1p() } else { 2.0 * x.abs().ln() - self.df.ln() };
        self.log_height - 0.5 * (self.df + 1.0) * log_base
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        if self.df.is_infinite() {
            return Normal::STANDARD.tail_at(x, tail);
        }
        let below = |t: f64| self.by_finite_sum(t).unwrap_or_else(|| xsf::stdtr(self.df, t));
        tail_from_smaller(tail, |tail| below(tail.sign() * x))
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        if self.df.is_infinite() {
            Normal::STANDARD.log_far_tail_at(x, tail)
        } else if x.abs() > 1e100 {
            self.log_density_at(x) + (x.abs() / self.df).ln()
        } else {
            Beta::new(self.df / 2.0, 0.5).log_far_tail_of(Split::odds(self.df, x * x), Tail::Lower) - LN_2
        }
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        if self.df > 1e20 || p == 0.5 {
            return Normal::STANDARD.inverse(p, tail);
        }
        let smaller = p.min(1.0 - p);
        let is_ordinary = self.df > 2.0 && (1e-20..0.499).contains(&smaller);
        let t = if is_ordinary { self.refined_quantile(smaller) } else { None };
        t.unwrap_or_else(|| xsf::stdtri(self.df, smaller)).copysign(tail.sign() * (p - 0.5))
    }
}
