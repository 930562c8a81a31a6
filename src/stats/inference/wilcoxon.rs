//! The signed-rank and rank-sum tests of Wilcoxon (1945), with the estimates of Hodges and Lehmann
//! (1963) and the intervals of Bauer (1972).

use super::{Alternative, Interval, WHOLE_LINE, count_tail, direction, sign};
use crate::stats::describe::{Ranks, median, ranks, sorted};
use crate::stats::distribution::{Distribution, Normal, RankSum, SignedRank, Tail};
use crate::stats::numerical::root;
use crate::stats::sum::{sum, total};

#[derive(Clone, Copy)]
pub struct Wilcoxon<'a> {
    pub x: &'a [f64],
    /// `None` for the signed-rank test.
    pub y: Option<&'a [f64]>,
    pub alternative: Alternative,
    /// Whether the normal approximation has a continuity correction.
    pub corrects: bool,
    /// What is done to the values before they are ranked.
    pub rounding: &'a dyn Fn(f64) -> f64,
}

/// V or W, with its mean and variance under the null hypothesis.
#[derive(Clone, Copy, Debug)]
pub struct RankStatistic {
    pub value: f64,
    mean: f64,
    variance: f64,
    pub has_ties: bool,
}

/// The estimated location or shift.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub estimate: f64,
    pub interval: Interval,
    /// The confidence level, if the samples are too small to come near the one asked for.
    pub lowered_level: Option<f64>,
}

impl Wilcoxon<'_> {
    /// The statistic once `shift` is taken from `x`.
    pub fn statistic(&self, shift: f64) -> RankStatistic {
        let shifted = self.x.iter().map(|x| x - shift);
        let rank = |values: &mut dyn Iterator<Item = f64>| ranks(&values.map(self.rounding).collect::<Vec<f64>>());
        let cubes = |ranks: &Ranks| total(ranks.tie_sizes.iter().map(|&t| (t as f64).powi(3) - t as f64));
        match self.y {
            None => {
                let differences = shifted.filter(|&difference| difference != 0.0);
                let ranks = rank(&mut differences.clone().map(f64::abs));
                let (n, ties) = (ranks.ranks.len() as f64, cubes(&ranks));
                let value = total(differences.zip(ranks.ranks).filter(|&(x, _)| x > 0.0).map(|(_, rank)| rank));
                let variance = n * (n + 1.0) * (2.0 * n + 1.0) / 24.0 - ties / 48.0;
                RankStatistic { value, mean: n * (n + 1.0) / 4.0, variance, has_ties: ties > 0.0 }
            }
            Some(y) => {
                let ranks = rank(&mut shifted.chain(y.iter().copied()));
                let (m, n, ties) = (self.x.len() as f64, y.len() as f64, cubes(&ranks));
                let value = sum(&ranks.ranks[..self.x.len()]) - m * (m + 1.0) / 2.0;
                let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
                RankStatistic { value, mean: m * n / 2.0, variance, has_ties: ties > 0.0 }
            }
        }
    }

    fn z(&self, statistic: RankStatistic) -> f64 {
        let excess = statistic.value - statistic.mean;
        let toward = match self.alternative {
            _ if !self.corrects => 0.0,
            Alternative::TwoSided => sign(excess),
            Alternative::Greater => 1.0,
            Alternative::Less => -1.0,
        };
        (excess - toward / 2.0) / statistic.variance.sqrt()
    }

    pub fn asymptotic_p_value(&self, statistic: RankStatistic) -> f64 {
        self.alternative.symmetric_p_value(Normal::STANDARD, self.z(statistic))
    }

    /// For data with no ties or zeros. `NaN` if the samples are too large.
    pub fn exact_p_value(&self, statistic: RankStatistic) -> f64 {
        let m = self.x.len() as f64;
        let distribution = self.y.map_or_else(|| SignedRank::new(m), |y| RankSum::new(m, y.len() as f64));
        self.alternative.p_value(|tail| count_tail(&distribution, statistic.value, tail))
    }

    pub fn exact_location(&self, level: f64) -> Location {
        let (x, m) = (self.x, self.x.len() as f64);
        match self.y {
            None => {
                let averages = x.iter().enumerate().flat_map(|(i, a)| x[i..].iter().map(move |b| (a + b) / 2.0));
                self.order_statistics(averages.collect(), SignedRank::new(m), level)
            }
            Some(y) => {
                let differences = x.iter().flat_map(|a| y.iter().map(move |b| a - b));
                self.order_statistics(differences.collect(), RankSum::new(m, y.len() as f64), level)
            }
        }
    }

    fn order_statistics(&self, candidates: Vec<f64>, distribution: impl Distribution, level: f64) -> Location {
        let candidates = sorted(&candidates);
        let trimmed = (distribution.quantile(self.alternative.tail_area(level)) as usize).saturating_sub(1);
        let limit = |tail| candidates[if tail == Tail::Lower { trimmed } else { candidates.len() - 1 - trimmed }];
        let miss = self.alternative.sides() * distribution.cdf(trimmed as f64);
        Location {
            estimate: median(&candidates),
            interval: self.alternative.interval(WHOLE_LINE, limit),
            lowered_level: (miss > 1.5 * (1.0 - level)).then_some(1.0 - miss),
        }
    }

    /// The least and the greatest shift that the data could suggest.
    pub fn extreme_shifts(&self) -> Interval {
        let range = |xs: &[f64]| [f64::min, f64::max].map(|pick| xs.iter().copied().fold(f64::NAN, pick));
        let ([x_least, x_most], [y_least, y_most]) = (range(self.x), self.y.map_or([0.0; 2], range));
        [x_least - y_most, x_most - y_least]
    }

    /// The shifts at which z has its critical values, and zero. `None` if all the data are tied.
    pub fn asymptotic_location(&self, level: f64, tolerance: f64) -> Option<Location> {
        let [least, most] = self.extreme_shifts();
        if least == most || !(most - least).is_finite() {
            return None;
        }
        let [z_most, z_least] = [least, most].map(|shift| self.z(self.statistic(shift)));
        let critical = |miss: f64| Normal::STANDARD.upper_quantile(miss / self.alternative.sides());
        let is_reached = |z: f64| {
            (self.alternative == Alternative::Less || z_most >= z)
                && (self.alternative == Alternative::Greater || z_least <= -z)
        };
        let mut miss = 1.0 - level;
        while self.y.is_none() && miss < 1.0 && !is_reached(critical(miss)) {
            miss *= 2.0;
        }
        let shift_at = |test: &Wilcoxon, z: f64| {
            let beyond = if z >= z_most { least } else { most };
            root::solve(|shift| test.z(test.statistic(shift)) - z, least, most, tolerance).unwrap_or(beyond)
        };
        let limit = |tail| if miss < 1.0 { shift_at(self, -direction(tail) * critical(miss)) } else { median(self.x) };
        Some(Location {
            estimate: shift_at(&Wilcoxon { corrects: false, ..*self }, 0.0),
            interval: self.alternative.interval(WHOLE_LINE, limit),
            lowered_level: (miss > 1.0 - level).then_some(1.0 - miss.min(1.0)),
        })
    }
}
