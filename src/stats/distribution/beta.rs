//! The beta and F distributions, and the incomplete beta function that several others share.

use super::saddle_point::log_binomial;
use super::{ChiSquared, Distribution, Formulas, Gamma, Support, Tail, as_term_count, complement, tail_from_smaller};

/// A point of the unit interval with its distance from 1, so that neither end loses digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub x: f64,
    pub rest: f64,
}

impl Split {
    pub fn at(x: f64) -> Split {
        Split { x, rest: 1.0 - x }
    }

    /// Where the odds are `part` to `other`.
    pub fn odds(part: f64, other: f64) -> Split {
        if part.is_infinite() {
            Split::at(1.0)
        } else {
            Split { x: part / (part + other), rest: other / (part + other) }
        }
    }

    fn mirrored(self) -> Split {
        Split { x: self.rest, rest: self.x }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Beta {
    pub a: f64,
    pub b: f64,
}

impl Beta {
    pub fn new(a: f64, b: f64) -> Beta {
        Beta { a, b }
    }

    fn mirrored(self) -> Beta {
        Beta::new(self.b, self.a)
    }

    pub(super) fn tail_of(self, at: Split, tail: Tail) -> f64 {
        tail_from_smaller(tail, |tail| self.either_tail(at, tail))
    }

    fn either_tail(self, at: Split, tail: Tail) -> f64 {
        let (beta, point) = tail.pick((self, at), (self.mirrored(), at.mirrored()));
        let by_sum = beta.by_finite_sum(point).or_else(|| complement(beta.mirrored().by_finite_sum(point.mirrored())?));
        by_sum.unwrap_or_else(|| self.incomplete_beta(at, tail))
    }

    /// The lower tail for a small whole `b`, as a negative binomial sum (Abramowitz and Stegun, 26.5.26).
    fn by_finite_sum(self, at: Split) -> Option<f64> {
        let terms = as_term_count(self.b).filter(|_| self.a <= 200.0)?;
        let (mut term, mut sum) = (1.0, 1.0);
        for j in (1..terms).map(f64::from) {
            term *= (self.a + j - 1.0) / j * at.rest;
            sum += term;
        }
        Some(at.x.powf(self.a)).filter(|power| power.is_normal()).map(|power| (power * sum).min(1.0))
    }

    fn incomplete_beta(self, at: Split, tail: Tail) -> f64 {
        match tail {
            _ if at.x > at.rest => self.mirrored().incomplete_beta(at.mirrored(), tail.opposite()),
            Tail::Lower => xsf::betainc(self.a, self.b, at.x),
            Tail::Upper => xsf::betaincc(self.a, self.b, at.x),
        }
    }

    /// By the continued fraction 26.5.8 of Abramowitz and Stegun, which is quick far from the mean.
    pub(super) fn log_far_tail_of(self, at: Split, tail: Tail) -> f64 {
        const DEPTH: u32 = 40;
        if tail == Tail::Upper {
            return self.mirrored().log_far_tail_of(at.mirrored(), Tail::Lower);
        }
        let (Beta { a, b }, x) = (self, at.x);
        let fraction = (0..DEPTH).rev().map(f64::from).fold(1.0, |below, m| {
            let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
            let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
            1.0 + odd / (1.0 + even / below)
        });
        self.log_kernel(at) - (a * fraction).ln()
    }

    /// ln(x^a (1 - x)^b / B(a, b)).
    pub(super) fn log_kernel(self, at: Split) -> f64 {
        let Beta { a, b } = self;
        if a.min(b) <= 2.0 {
            let log = |at: Split| if at.x < 0.5 { at.x.ln() } else { (-at.rest).ln_1p() };
            return a * log(at) + b * log(at.mirrored()) - xsf::betaln(a, b);
        }
        log_binomial(a, a + b, at.x, at.rest) + (a * b / (a + b)).ln()
    }
}

impl Formulas for Beta {
    fn support(&self) -> Support {
        let Beta { a, b } = *self;
        let support = match (a == 0.0 || b == f64::INFINITY, b == 0.0 || a == f64::INFINITY) {
            (false, false) => Support::reals(0.0, 1.0),
            (true, false) => Support::point(0.0),
            (false, true) => Support::point(1.0),
            (true, true) => Support::point(0.5).provided(a > 0.0),
        };
        support.provided(a >= 0.0 && b >= 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let Beta { a, b } = *self;
        if a.min(b) <= 2.0 {
            xsf::xlogy(a - 1.0, x) + xsf::xlog1py(b - 1.0, -x) - xsf::betaln(a, b)
        } else {
            (a + b - 1.0).ln() + log_binomial(a - 1.0, a + b - 2.0, x, 1.0 - x)
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.tail_of(Split::at(x), tail)
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.log_far_tail_of(Split::at(x), tail)
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        match tail {
            Tail::Lower => xsf::betaincinv(self.a, self.b, p),
            Tail::Upper => xsf::betainccinv(self.a, self.b, p),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FisherF {
    pub df1: f64,
    pub df2: f64,
}

impl FisherF {
    pub fn new(df1: f64, df2: f64) -> FisherF {
        FisherF { df1, df2 }
    }

    fn beta(self) -> Beta {
        Beta::new(self.df1 / 2.0, self.df2 / 2.0)
    }

    fn split(self, x: f64) -> Split {
        Split::odds(self.df1 * x, self.df2)
    }
}

/// What is left of F when the other degrees of freedom are infinite.
fn mean_square(df: f64) -> Gamma {
    Gamma { scale: 2.0 / df, ..ChiSquared::new(df) }
}

impl Formulas for FisherF {
    fn support(&self) -> Support {
        let support = if self.df1.min(self.df2) == f64::INFINITY { Support::point(1.0) } else { Support::POSITIVE };
        support.provided(self.df1 > 0.0 && self.df2 > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        match (self.df1, self.df2) {
            (df, f64::INFINITY) => mean_square(df).log_density(x),
            (2.0, _) if x == 0.0 => 0.0,
            (df, _) if x == 0.0 => (2.0 - df) * f64::INFINITY,
            (f64::INFINITY, df) => mean_square(df).log_density(1.0 / x) - 2.0 * x.ln(),
            _ => self.beta().log_kernel(self.split(x)) - x.ln(),
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        match (self.df1, self.df2) {
            (df, f64::INFINITY) => mean_square(df).probability(x, tail),
            (f64::INFINITY, df) => mean_square(df).probability(1.0 / x, tail.opposite()),
            _ => self.beta().tail_of(self.split(x), tail),
        }
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        match (self.df1, self.df2) {
            (df, f64::INFINITY) => mean_square(df).log_probability(x, tail),
            (f64::INFINITY, df) => mean_square(df).log_probability(1.0 / x, tail.opposite()),
            _ => self.beta().log_far_tail_of(self.split(x), tail),
        }
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        match (self.df1, self.df2) {
            (df, f64::INFINITY) => mean_square(df).inverse(p, tail),
            (f64::INFINITY, df) => 1.0 / mean_square(df).inverse(p, tail.opposite()),
            (df1, df2) => {
                let x = self.beta().inverse(p, tail);
                let rest = if x < 0.99 { 1.0 - x } else { self.beta().mirrored().inverse(p, tail.opposite()) };
                df2 * x / (df1 * rest)
            }
        }
    }
}
