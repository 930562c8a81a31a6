//! The non-central distributions, which give the power of tests. All but t are Poisson mixtures
//! of central ones (Johnson, Kotz and Balakrishnan, 1995, chapters 29 to 31).

use super::beta::Split;
use super::{Beta, ChiSquared, Distribution, FisherF, Formulas, Poisson, StudentT, Support, Tail};

/// The sum of `weight(i) * value(i)` over all integers, where the weights fall away on both sides of
/// 0 and the products have a single peak.
pub(super) fn sum_outwards(weight: impl Fn(f64) -> f64, value: impl Fn(f64) -> f64) -> f64 {
    let mut sum = 0.0;
    for (start, step) in [(0.0, -1.0), (1.0, 1.0)] {
        let (mut i, mut previous) = (start, 0.0);
        while let weight @ f64::MIN_POSITIVE.. = weight(i) {
            let term = weight * value(i);
            sum += term;
            if !sum.is_finite() || (term <= previous && term < 1e-18 * sum) {
                break;
            }
            (i, previous) = (i + step, term);
        }
    }
    sum
}

/// The mean of `value(j)` when `j` is Poisson with mean `ncp / 2`.
fn poisson_mixture(ncp: f64, value: impl Fn(f64) -> f64) -> f64 {
    let counts = Poisson::new(ncp / 2.0);
    // The terms vary so smoothly that eight to each standard deviation give the whole sum.
    let stride = (counts.mean.sqrt() / 8.0).floor().max(1.0);
    let count = |i: f64| counts.mean.floor() + i * stride;
    stride * sum_outwards(|i| counts.density(count(i)), |i| value(count(i)))
}

fn is_noncentrality(ncp: f64) -> bool {
    (0.0..1e20).contains(&ncp)
}

#[derive(Clone, Copy, Debug)]
pub struct NoncentralChiSquared {
    pub df: f64,
    pub ncp: f64,
}

impl NoncentralChiSquared {
    pub fn new(df: f64, ncp: f64) -> Self {
        Self { df, ncp }
    }
}

impl Formulas for NoncentralChiSquared {
    fn support(&self) -> Support {
        Support::POSITIVE.provided(self.df >= 0.0 && is_noncentrality(self.ncp))
    }

    fn log_density_at(&self, x: f64) -> f64 {
        poisson_mixture(self.ncp, |j| ChiSquared::new(self.df + 2.0 * j).density(x)).ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        // With no degrees of freedom the variable is 0, and so is at most any `x`.
        let central = |df: f64| if df == 0.0 { tail.pick(1.0, 0.0) } else { ChiSquared::new(df).probability(x, tail) };
        poisson_mixture(self.ncp, |j| central(self.df + 2.0 * j)).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NoncentralBeta {
    pub central: Beta,
    pub ncp: f64,
}

impl NoncentralBeta {
    fn mixture(&self, value: impl Fn(Beta) -> f64) -> f64 {
        poisson_mixture(self.ncp, |j| value(Beta::new(self.central.a + j, self.central.b)))
    }
}

impl Formulas for NoncentralBeta {
    fn support(&self) -> Support {
        Support::reals(0.0, 1.0).provided(self.central.a > 0.0 && self.central.b > 0.0 && is_noncentrality(self.ncp))
    }

    fn log_density_at(&self, x: f64) -> f64 {
        self.mixture(|beta| beta.density(x)).ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.mixture(|beta| beta.tail_of(Split::at(x), tail)).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NoncentralF {
    pub df1: f64,
    pub df2: f64,
    pub ncp: f64,
}

impl NoncentralF {
    pub fn new(df1: f64, df2: f64, ncp: f64) -> Self {
        Self { df1, df2, ncp }
    }

    /// `value` is given each central F, and the factor that carries a point over to it.
    fn mixture(&self, value: impl Fn(FisherF, f64) -> f64) -> f64 {
        poisson_mixture(self.ncp, |j| {
            value(FisherF::new(self.df1 + 2.0 * j, self.df2), 1.0 / (1.0 + 2.0 * j / self.df1))
        })
    }
}

impl Formulas for NoncentralF {
    fn support(&self) -> Support {
        FisherF::new(self.df1, self.df2).support().provided(is_noncentrality(self.ncp))
    }

    fn log_density_at(&self, x: f64) -> f64 {
        self.mixture(|f, factor| factor * f.density(factor * x)).ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.mixture(|f, factor| f.probability(factor * x, tail)).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NoncentralT {
    pub df: f64,
    pub ncp: f64,
}

impl NoncentralT {
    pub fn new(df: f64, ncp: f64) -> Self {
        Self { df, ncp }
    }
}

impl Formulas for NoncentralT {
    fn support(&self) -> Support {
        Support::LINE.provided(self.df > 0.0 && !self.ncp.is_nan())
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let Self { df, ncp } = *self;
        if df > 1e8 {
            return StudentT::new(df).log_density(x - ncp);
        } else if x.abs() < 1e-8 {
            return StudentT::new(df).log_density(0.0) - 0.5 * ncp * ncp;
        }
        let tail = if x < ncp { Tail::Lower } else { Tail::Upper };
        let wider = Self::new(df + 2.0, ncp).tail_at(x * (1.0 + 2.0 / df).sqrt(), tail);
        (df / x * (wider - self.tail_at(x, tail))).abs().ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        if self.df.is_infinite() || self.ncp.is_infinite() {
            return xsf::ndtr(tail.sign() * (x - self.ncp));
        }
        xsf::nctdtr(self.df, tail.sign() * self.ncp, tail.sign() * x)
    }
}
