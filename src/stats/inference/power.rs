//! The chance that a test finds an effect that is there.

use crate::stats::distribution::{Distribution, FisherF, NoncentralF, NoncentralT, Normal, StudentT};

/// Which results count as finding the effect.
#[derive(Clone, Copy, Debug)]
pub struct Rejection {
    /// The chance under the null hypothesis of each tail that rejects.
    pub tail_area: f64,
    /// Whether to count rejection in the wrong direction too.
    pub counts_both_tails: bool,
}

/// For one or two `groups` of `n` each, and an effect in standard deviations.
pub fn of_t_test(groups: f64, n: f64, effect: f64, rejection: Rejection) -> f64 {
    let df = (n - 1.0).max(1e-7) * groups;
    let critical = StudentT::new(df).upper_quantile(rejection.tail_area);
    let statistic = NoncentralT::new(df, (n / groups).sqrt() * effect);
    statistic.survival(critical) + if rejection.counts_both_tails { statistic.cdf(-critical) } else { 0.0 }
}

/// For two groups of `n` each, by the normal approximation (Fleiss 1981).
pub fn of_proportion_test(n: f64, p1: f64, p2: f64, rejection: Rejection) -> f64 {
    let null_sd = ((p1 + p2) * (1.0 - (p1 + p2) / 2.0)).sqrt();
    let critical = Normal::STANDARD.upper_quantile(rejection.tail_area) * null_sd;
    let (shift, sd) = (n.sqrt() * (p1 - p2).abs(), (p1 * (1.0 - p1) + p2 * (1.0 - p2)).sqrt());
    let beyond = |shift: f64| Normal::STANDARD.cdf((shift - critical) / sd);
    beyond(shift) + if rejection.counts_both_tails { beyond(-shift) } else { 0.0 }
}

/// For `groups` of `n` each, whose means have this variance relative to that within them.
pub fn of_one_way_anova(groups: f64, n: f64, variance_ratio: f64, significance: f64) -> f64 {
    let (between, within) = (groups - 1.0, (n - 1.0) * groups);
    let critical = FisherF::new(between, within).upper_quantile(significance);
    NoncentralF::new(between, within, between * n * variance_ratio).survival(critical)
}
