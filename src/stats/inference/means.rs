//! Tests of means: Student (1908), Welch (1947, 1951) and the one-way analysis of variance.

use super::{Alternative, FTest, Interval};
use crate::stats::distribution::StudentT;
use crate::stats::sum::{mean, sum_of, total};

/// All that the normal-theory tests need to know of a sample.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub n: f64,
    pub mean: f64,
    /// The sum of squared deviations.
    pub squares: f64,
}

impl Moments {
    pub fn of(xs: &[f64]) -> Moments {
        let mean = mean(xs);
        Moments { n: xs.len() as f64, mean, squares: sum_of(xs, |x| (x - mean) * (x - mean)) }
    }

    pub fn variance(&self) -> f64 {
        self.squares / (self.n - 1.0)
    }
}

/// The variance that groups are assumed to share.
#[derive(Clone, Copy, Debug)]
pub struct Pooled {
    pub variance: f64,
    pub df: f64,
}

impl Pooled {
    pub fn of(groups: &[Moments]) -> Pooled {
        let df = groups.iter().map(|group| group.n - 1.0).sum();
        Pooled { variance: total(groups.iter().map(|group| group.squares)) / df, df }
    }
}

/// An estimate whose error, over its standard error, follows Student's t.
#[derive(Clone, Copy, Debug)]
pub struct TTest {
    pub estimate: f64,
    pub standard_error: f64,
    pub df: f64,
}

impl TTest {
    pub fn one_sample(x: Moments) -> TTest {
        TTest { estimate: x.mean, standard_error: (x.variance() / x.n).sqrt(), df: x.n - 1.0 }
    }

    pub fn pooled(x: Moments, y: Moments, Pooled { variance, df }: Pooled) -> TTest {
        TTest { estimate: x.mean - y.mean, standard_error: (variance * (1.0 / x.n + 1.0 / y.n)).sqrt(), df }
    }

    pub fn welch(x: Moments, y: Moments) -> TTest {
        let (from_x, from_y) = (x.variance() / x.n, y.variance() / y.n);
        let df = (from_x + from_y).powi(2) / (from_x.powi(2) / (x.n - 1.0) + from_y.powi(2) / (y.n - 1.0));
        TTest { estimate: x.mean - y.mean, standard_error: (from_x + from_y).sqrt(), df }
    }

    pub fn statistic(&self, null: f64) -> f64 {
        (self.estimate - null) / self.standard_error
    }

    pub fn p_value(&self, null: f64, alternative: Alternative) -> f64 {
        alternative.symmetric_p_value(StudentT::new(self.df), self.statistic(null))
    }

    pub fn interval(&self, alternative: Alternative, level: f64) -> Interval {
        // Constant data have no t, and so no interval.
        let error = if self.standard_error == 0.0 { f64::NAN } else { self.standard_error };
        alternative.interval_around(self.estimate, error, StudentT::new(self.df), level)
    }
}

/// The weighted sum of squares of the groups' means about their weighted mean.
pub fn between_groups(groups: &[Moments], weight: impl Fn(&Moments) -> f64) -> f64 {
    let centre = total(groups.iter().map(|group| weight(group) * group.mean)) / total(groups.iter().map(&weight));
    total(groups.iter().map(|group| weight(group) * (group.mean - centre).powi(2)))
}

pub fn one_way(groups: &[Moments]) -> FTest {
    let (within, df) = (Pooled::of(groups), groups.len() as f64 - 1.0);
    FTest { statistic: between_groups(groups, |group| group.n) / df / within.variance, df: [df, within.df] }
}

pub fn welch_one_way(groups: &[Moments]) -> FTest {
    let (k, weight) = (groups.len() as f64, |group: &Moments| group.n / group.variance());
    let total_weight = total(groups.iter().map(weight));
    let imbalance = |group: &Moments| (1.0 - weight(group) / total_weight).powi(2) / (group.n - 1.0);
    let lambda = total(groups.iter().map(imbalance)) / (k * k - 1.0);
    let statistic = between_groups(groups, weight) / ((k - 1.0) * (1.0 + 2.0 * (k - 2.0) * lambda));
    FTest { statistic, df: [k - 1.0, 1.0 / (3.0 * lambda)] }
}
