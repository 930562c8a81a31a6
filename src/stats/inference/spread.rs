//! Tests that samples are equally spread out.

use super::means::{Moments, Pooled};
use super::ranks::{compare_scores, pooled_ranks};
use super::{Alternative, ChiSquaredTest, FTest, Interval};
use crate::stats::describe::{median, ranks};
use crate::stats::distribution::{Distribution, Normal, Tail};
use crate::stats::sum::{sum_of, total};

/// The F test that the ratio of two variances is `null`.
pub fn variance_ratio(x: Moments, y: Moments, null: f64) -> FTest {
    FTest { statistic: x.variance() / y.variance() / null, df: [x.n - 1.0, y.n - 1.0] }
}

pub fn variance_ratio_interval(x: Moments, y: Moments, alternative: Alternative, level: f64) -> Interval {
    let (ratio, area) = (variance_ratio(x, y, 1.0), alternative.tail_area(level));
    let f = ratio.distribution();
    alternative.interval([0.0, f64::INFINITY], |tail| {
        ratio.statistic / if tail == Tail::Lower { f.upper_quantile(area) } else { f.quantile(area) }
    })
}

/// Bartlett (1937).
pub fn bartlett(groups: &[Moments]) -> ChiSquaredTest {
    let (pooled, df) = (Pooled::of(groups), groups.len() as f64 - 1.0);
    let logs = total(groups.iter().map(|group| (group.n - 1.0) * group.variance().ln()));
    let correction = 1.0 + (total(groups.iter().map(|group| 1.0 / (group.n - 1.0))) - 1.0 / pooled.df) / (3.0 * df);
    ChiSquaredTest { statistic: (pooled.df * pooled.variance.ln() - logs) / correction, df }
}

/// The Fligner-Killeen test centred on medians, as in Conover, Johnson and Johnson (1981).
pub fn fligner(groups: &[Vec<f64>]) -> ChiSquaredTest {
    let deviations = groups.iter().flat_map(|group| {
        let centre = median(group);
        group.iter().map(move |x| (x - centre).abs())
    });
    let ranks = ranks(&deviations.collect::<Vec<f64>>()).ranks;
    let score = |rank: &f64| Normal::STANDARD.quantile((1.0 + rank / (ranks.len() + 1) as f64) / 2.0);
    compare_scores(&ranks.iter().map(score).collect::<Vec<f64>>(), groups)
}

/// The z statistic of Mood (1954), or `None` if any values are tied.
pub fn mood(x: &[f64], y: &[f64]) -> Option<f64> {
    let (ranks, m, n) = (pooled_ranks(x, y).ranks, x.len() as f64, y.len() as f64);
    let distinct: std::collections::HashSet<u64> = ranks.iter().map(|rank| rank.to_bits()).collect();
    let score = |rank: f64| (rank - (m + n + 1.0) / 2.0).powi(2);
    let scores = Moments::of(&ranks.iter().map(|&rank| score(rank)).collect::<Vec<f64>>());
    (distinct.len() == ranks.len())
        .then(|| (sum_of(&ranks[..x.len()], score) - m * scores.mean) / (m * n / (m + n) * scores.variance()).sqrt())
}
