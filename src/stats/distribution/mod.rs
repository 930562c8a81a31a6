//! Probability distributions.
//!
//! Each family gives its [`Formulas`], which hold inside its support. [`Distribution`] adds what all
//! share: invalid parameters, the ends of the support, whole numbers and the log scale.

mod beta;
pub mod birthday;
mod closed_form;
mod counts;
mod gamma;
mod noncentral;
mod normal;
mod ranks;
mod saddle_point;
mod search;
mod student;
mod tukey;

pub use beta::{Beta, FisherF};
pub use closed_form::{Cauchy, Exponential, Logistic, Uniform, Weibull};
pub use counts::{Binomial, Hypergeometric, NegativeBinomial, Poisson, log_multinomial};
pub use gamma::{ChiSquared, Gamma};
pub use noncentral::{NoncentralBeta, NoncentralChiSquared, NoncentralF, NoncentralT};
pub use normal::{LogNormal, Normal, to_normal_quantiles};
pub use ranks::{RankSum, SignedRank};
pub use student::StudentT;
pub use tukey::Tukey;

use std::f64::consts::LN_2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tail {
    /// P(X ≤ x).
    Lower,
    /// P(X > x).
    Upper,
}

impl Tail {
    pub fn opposite(self) -> Tail {
        self.pick(Tail::Upper, Tail::Lower)
    }

    pub fn pick<T>(self, if_lower: T, if_upper: T) -> T {
        if self == Tail::Lower { if_lower } else { if_upper }
    }

    /// 1 or -1: what turns this tail of a symmetric distribution into the lower one.
    fn sign(self) -> f64 {
        self.pick(1.0, -1.0)
    }
}

/// The values that a variable can take. Its ends are `NaN` if the parameters are invalid.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub lowest: f64,
    pub highest: f64,
    pub is_discrete: bool,
}

impl Support {
    const UNDEFINED: Support = Support::reals(f64::NAN, f64::NAN);
    const LINE: Support = Support::reals(f64::NEG_INFINITY, f64::INFINITY);
    const POSITIVE: Support = Support::reals(0.0, f64::INFINITY);

    const fn reals(lowest: f64, highest: f64) -> Support {
        Support { lowest, highest, is_discrete: false }
    }

    const fn point(x: f64) -> Support {
        Support::reals(x, x)
    }

    const fn integers(lowest: f64, highest: f64) -> Support {
        Support { lowest, highest, is_discrete: true }
    }

    fn provided(self, is_valid: bool) -> Support {
        if is_valid { self } else { Support::UNDEFINED }
    }

    pub fn is_defined(self) -> bool {
        !self.lowest.is_nan()
    }

    /// The point at which to evaluate a density, or else the log density that the support implies.
    fn for_density(self, x: f64) -> Result<f64, f64> {
        let nearest = if self.is_discrete { x.round() } else { x };
        if !self.is_defined() || x.is_nan() {
            Err(f64::NAN)
        } else if nearest < self.lowest || nearest > self.highest || (self.is_discrete && !is_whole(x)) {
            Err(f64::NEG_INFINITY)
        } else if self.lowest == self.highest {
            Err(if self.is_discrete { 0.0 } else { f64::INFINITY })
        } else if x.is_infinite() {
            Err(f64::NEG_INFINITY)
        } else {
            Ok(nearest)
        }
    }

    /// The point at which to evaluate a tail, or else the probability that the support implies.
    fn for_tail(self, x: f64, tail: Tail) -> Result<f64, f64> {
        let x = if self.is_discrete { (x + WHOLE_TOLERANCE).floor() } else { x };
        if !self.is_defined() || x.is_nan() {
            Err(f64::NAN)
        } else if x >= self.highest {
            Err(tail.pick(1.0, 0.0))
        } else if x < self.lowest || x == f64::NEG_INFINITY {
            Err(tail.pick(0.0, 1.0))
        } else {
            Ok(x)
        }
    }
}

const WHOLE_TOLERANCE: f64 = 1e-7;

/// Whether `x` is an integer but for rounding, as `0.1 * 30` is.
pub fn is_whole(x: f64) -> bool {
    x.is_infinite() || (x - x.round()).abs() <= WHOLE_TOLERANCE * x.abs().max(1.0)
}

/// What defines a family. The methods other than `support` see only valid parameters, finite
/// points of the support, and probabilities strictly between 0 and 1.
pub trait Formulas: Sized {
    fn support(&self) -> Support;

    fn log_density_at(&self, x: f64) -> f64;

    fn density_at(&self, x: f64) -> f64 {
        self.log_density_at(x).exp()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64;

    /// The log of a tail too small for a double to hold in full.
    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.tail_at(x, tail).ln()
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        search::invert(self, p, tail)
    }
}

/// Below this a probability starts to lose digits to underflow.
const FAR_TAIL: f64 = 1e-290;

/// Every method gives `NaN` for invalid parameters.
pub trait Distribution: Formulas {
    #[inline]
    fn density(&self, x: f64) -> f64 {
        self.support().for_density(x).map_or_else(f64::exp, |x| self.density_at(x))
    }

    #[inline]
    fn log_density(&self, x: f64) -> f64 {
        self.support().for_density(x).map_or_else(|known| known, |x| self.log_density_at(x))
    }

    #[inline]
    fn probability(&self, x: f64, tail: Tail) -> f64 {
        self.support().for_tail(x, tail).map_or_else(|known| known, |x| self.tail_at(x, tail))
    }

    fn log_probability(&self, x: f64, tail: Tail) -> f64 {
        self.support().for_tail(x, tail).map_or_else(f64::ln, |x| match self.tail_at(x, tail) {
            p if p > 0.5 => (-self.tail_at(x, tail.opposite())).ln_1p(),
            p if p < FAR_TAIL => self.log_far_tail_at(x, tail),
            p => p.ln(),
        })
    }

    /// The point that cuts off a tail of probability `p`.
    #[inline]
    fn inverse(&self, p: f64, tail: Tail) -> f64 {
        let support = self.support();
        if !(0.0..=1.0).contains(&p) {
            f64::NAN
        } else if p == tail.pick(0.0, 1.0) || support.lowest == support.highest || !support.is_defined() {
            support.lowest
        } else if p == tail.pick(1.0, 0.0) {
            support.highest
        } else {
            self.point_with_tail(p, tail)
        }
    }

    /// The point that cuts off a tail of probability `exp(log_p)`.
    fn inverse_of_log(&self, log_p: f64, tail: Tail) -> f64 {
        let support = self.support();
        if log_p > -LN_2 {
            self.inverse(-log_p.exp_m1(), tail.opposite())
        } else if log_p.is_finite() && log_p.exp() < FAR_TAIL && support.lowest < support.highest {
            search::first_point(support, |x| (self.log_probability(x, tail) - log_p) * tail.sign() >= 0.0)
        } else {
            self.inverse(log_p.exp(), tail)
        }
    }

    fn cdf(&self, x: f64) -> f64 {
        self.probability(x, Tail::Lower)
    }

    fn survival(&self, x: f64) -> f64 {
        self.probability(x, Tail::Upper)
    }

    fn quantile(&self, p: f64) -> f64 {
        self.inverse(p, Tail::Lower)
    }

    fn upper_quantile(&self, p: f64) -> f64 {
        self.inverse(p, Tail::Upper)
    }
}

impl<T: Formulas> Distribution for T {}

/// `1 - p`, unless that would lose more than two digits.
fn complement(p: f64) -> Option<f64> {
    (p < NEARLY_CERTAIN).then_some(1.0 - p)
}

/// `1 - pt(9, 30)` shows every bit of a probability above this, so it is made from the other tail.
const NEARLY_CERTAIN: f64 = 0.99;

/// A tail of the beta family, given a way to find either. R rounds twice on the way to a large one.
fn tail_from_smaller(tail: Tail, find: impl Fn(Tail) -> f64) -> f64 {
    let p = find(tail);
    if p > NEARLY_CERTAIN { 0.5 - find(tail.opposite()) + 0.5 } else { p }
}

/// `n`, if it is whole and so small that a sum of `n` terms is quicker than a general method.
fn as_term_count(n: f64) -> Option<u32> {
    Some(n as u32).filter(|&count| f64::from(count) == n && (1..=60).contains(&count))
}

/// A polynomial by Horner's rule, with its constant term first.
#[inline(always)]
pub fn polynomial<const N: usize>(coefficients: [f64; N], x: f64) -> f64 {
    coefficients.into_iter().rev().reduce(|sum, coefficient| sum * x + coefficient).unwrap_or(0.0)
}
