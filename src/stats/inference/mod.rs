//! Hypothesis tests, their confidence intervals and their power. Samples hold no `NaN`.

pub mod adjustment;
pub mod association;
pub mod contingency;
pub mod exact_table;
pub mod kolmogorov;
pub mod means;
pub mod odds_ratio;
pub mod power;
pub mod proportions;
pub mod ranks;
pub mod shapiro;
pub mod spread;
pub mod wilcoxon;

use super::distribution::{ChiSquared, Distribution, FisherF, Tail};

/// Outcomes whose probabilities differ by less than this factor count as equally likely.
const EQUALLY_LIKELY: f64 = 1.0 + 1e-7;

/// The lower and upper confidence limits.
pub type Interval = [f64; 2];

const WHOLE_LINE: Interval = [f64::NEG_INFINITY, f64::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alternative {
    TwoSided,
    Less,
    Greater,
}

impl Alternative {
    /// The p-value, given the chance of a result at least as far out in each tail.
    pub fn p_value(self, tail: impl Fn(Tail) -> f64) -> f64 {
        match self {
            Alternative::Less => tail(Tail::Lower),
            Alternative::Greater => tail(Tail::Upper),
            Alternative::TwoSided => doubled(tail(Tail::Lower).min(tail(Tail::Upper))),
        }
    }

    /// The p-value of a statistic whose distribution is continuous and symmetric about zero.
    pub fn symmetric_p_value(self, distribution: impl Distribution, statistic: f64) -> f64 {
        match self {
            Alternative::TwoSided => doubled(distribution.survival(statistic.abs())),
            _ => self.p_value(|tail| distribution.probability(statistic, tail)),
        }
    }

    pub fn sides(self) -> f64 {
        if self == Alternative::TwoSided { 2.0 } else { 1.0 }
    }

    /// The chance of missing that each limit of an interval may have.
    pub fn tail_area(self, level: f64) -> f64 {
        (1.0 - level) / self.sides()
    }

    /// The limits that bear on this alternative, and the end of `range` in place of any other.
    pub fn interval(self, range: Interval, limit: impl Fn(Tail) -> f64) -> Interval {
        [
            if self == Alternative::Less { range[0] } else { limit(Tail::Lower) },
            if self == Alternative::Greater { range[1] } else { limit(Tail::Upper) },
        ]
    }

    /// The estimate plus or minus a multiple of its standard error.
    pub fn interval_around(self, estimate: f64, error: f64, pivot: impl Distribution, level: f64) -> Interval {
        let margin = pivot.upper_quantile(self.tail_area(level)) * error;
        self.interval(WHOLE_LINE, |tail| estimate + direction(tail) * margin)
    }
}

/// Twice a tail's probability, up to 1. `NaN` stays so.
fn doubled(p: f64) -> f64 {
    (2.0 * p).clamp(0.0, 1.0)
}

fn direction(tail: Tail) -> f64 {
    if tail == Tail::Lower { -1.0 } else { 1.0 }
}

/// R's `sign`, which is 0 at 0.
fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

/// The chance of a count at least as far out as `x` in this tail.
fn count_tail(distribution: &impl Distribution, x: f64, tail: Tail) -> f64 {
    if tail == Tail::Lower { distribution.cdf(x) } else { distribution.survival(x - 1.0) }
}

/// The p-value from a simulation, in which the observed result counts as one more replicate.
pub fn simulated_p_value(replicates: usize, mut is_as_extreme: impl FnMut() -> bool) -> f64 {
    (1 + (0..replicates).filter(|_| is_as_extreme()).count()) as f64 / (replicates + 1) as f64
}

#[derive(Clone, Copy, Debug)]
pub struct ChiSquaredTest {
    pub statistic: f64,
    pub df: f64,
}

impl ChiSquaredTest {
    pub fn p_value(&self) -> f64 {
        ChiSquared::new(self.df).survival(self.statistic)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FTest {
    pub statistic: f64,
    pub df: [f64; 2],
}

impl FTest {
    pub fn distribution(&self) -> FisherF {
        FisherF::new(self.df[0], self.df[1])
    }

    pub fn p_value(&self) -> f64 {
        self.distribution().survival(self.statistic)
    }
}
