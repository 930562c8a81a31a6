//! Tests of proportions and rates.

use super::{Alternative, ChiSquaredTest, EQUALLY_LIKELY, Interval, count_tail, direction, sign};
use crate::stats::distribution::{Beta, Distribution, Gamma, Normal, Tail};
use crate::stats::sum::total;

#[derive(Clone, Copy, Debug)]
pub struct Proportion {
    pub successes: f64,
    pub trials: f64,
}

impl Proportion {
    pub fn pooled(groups: &[Proportion]) -> Proportion {
        let sum = |part: fn(&Proportion) -> f64| groups.iter().map(part).sum();
        Proportion { successes: sum(|group| group.successes), trials: sum(|group| group.trials) }
    }

    pub fn estimate(&self) -> f64 {
        self.successes / self.trials
    }

    /// The exact interval of Clopper and Pearson (1934).
    pub fn exact_interval(&self, alternative: Alternative, level: f64) -> Interval {
        let (x, failures, area) = (self.successes, self.trials - self.successes, alternative.tail_area(level));
        alternative.interval([0.0, 1.0], |tail| match tail {
            Tail::Lower if x == 0.0 => 0.0,
            Tail::Lower => Beta::new(x, failures + 1.0).quantile(area),
            Tail::Upper if failures == 0.0 => 1.0,
            Tail::Upper => Beta::new(x + 1.0, failures).upper_quantile(area),
        })
    }
}

/// Pearson's test that each group has its given probability, or else that all have the same.
pub struct ProportionTest<'a> {
    groups: &'a [Proportion],
    probabilities: Vec<f64>,
    df: f64,
    /// Yates's half, or less where that would overshoot.
    pub correction: f64,
}

impl<'a> ProportionTest<'a> {
    pub fn new(groups: &'a [Proportion], given: Option<&[f64]>, corrects: bool) -> ProportionTest<'a> {
        let room = match (groups, given) {
            ([only], Some([p])) => (only.successes - only.trials * p).abs(),
            ([a, b], None) => (a.estimate() - b.estimate()).abs() / (1.0 / a.trials + 1.0 / b.trials),
            ([_, _], Some(_)) => 0.5,
            _ => 0.0,
        };
        ProportionTest {
            groups,
            probabilities: given.map_or_else(|| vec![Proportion::pooled(groups).estimate(); groups.len()], Vec::from),
            df: (groups.len() - usize::from(given.is_none())) as f64,
            correction: if corrects { room.min(0.5) } else { 0.0 },
        }
    }

    /// The observed and the expected number of each group's successes and failures.
    fn cells(&self) -> impl Iterator<Item = (f64, f64)> {
        self.groups.iter().zip(&self.probabilities).flat_map(|(&Proportion { successes, trials }, p)| {
            [(successes, trials * p), (trials - successes, trials * (1.0 - p))]
        })
    }

    pub fn expected_counts(&self) -> impl Iterator<Item = f64> {
        self.cells().map(|(_, expected)| expected)
    }

    pub fn chi_squared(&self) -> ChiSquaredTest {
        let term =
            |(observed, expected): (f64, f64)| ((observed - expected).abs() - self.correction).powi(2) / expected;
        ChiSquaredTest { statistic: total(self.cells().map(term)), df: self.df }
    }

    /// Whether the hypothesis is about one number, and so has a direction and an interval.
    pub fn is_directed(&self) -> bool {
        self.df == 1.0
    }

    pub fn p_value(&self, alternative: Alternative) -> f64 {
        let test = self.chi_squared();
        if alternative == Alternative::TwoSided {
            return test.p_value();
        }
        let z = sign(self.groups[0].estimate() - self.probabilities[0]) * test.statistic.sqrt();
        alternative.symmetric_p_value(Normal::STANDARD, z)
    }

    /// The score interval of Wilson (1927) for one proportion, or Wald's for the difference of two.
    pub fn interval(&self, alternative: Alternative, level: f64) -> Option<Interval> {
        let z = Normal::STANDARD.upper_quantile(alternative.tail_area(level));
        match self.groups {
            [only] => Some(alternative.interval([0.0, 1.0], |tail| {
                let (n, side) = (only.trials, direction(tail));
                let (p, shift) = (only.estimate() + side * self.correction / n, z * z / (2.0 * n));
                if (tail == Tail::Lower && p <= 0.0) || (tail == Tail::Upper && p >= 1.0) {
                    return p.clamp(0.0, 1.0);
                }
                (p + shift + side * z * (p * (1.0 - p) / n + shift / (2.0 * n)).sqrt()) / (1.0 + 2.0 * shift)
            })),
            [a, b] if self.is_directed() => {
                let variance = |group: &Proportion| group.estimate() * (1.0 - group.estimate()) / group.trials;
                let margin =
                    z * (variance(a) + variance(b)).sqrt() + self.correction * (1.0 / a.trials + 1.0 / b.trials);
                let difference = a.estimate() - b.estimate();
                Some(alternative.interval([-1.0, 1.0], |tail| (difference + direction(tail) * margin).clamp(-1.0, 1.0)))
            }
            _ => None,
        }
    }
}

/// The test for a linear trend of Cochran (1954) and Armitage (1955).
pub fn trend(groups: &[Proportion], scores: &[f64]) -> ChiSquaredTest {
    let (all, scored) = (Proportion::pooled(groups), || groups.iter().zip(scores));
    let (p, centre) = (all.estimate(), total(scored().map(|(group, score)| group.trials * score)) / all.trials);
    let products = total(scored().map(|(group, score)| (group.successes - group.trials * p) * (score - centre)));
    let squares = total(scored().map(|(group, score)| group.trials * (score - centre).powi(2)));
    ChiSquaredTest { statistic: products * products / (p * (1.0 - p) * squares), df: 1.0 }
}

/// The exact p-value for a count from a distribution with one peak, which is next to its `mean`.
/// On two sides, it is the chance of any count that is no likelier.
pub fn exact_p_value(distribution: impl Distribution, mean: f64, x: f64, alternative: Alternative) -> f64 {
    if alternative != Alternative::TwoSided {
        return alternative.p_value(|tail| count_tail(&distribution, x, tail));
    }
    if x == mean {
        return 1.0;
    }
    let (near, far, start) =
        if x < mean { (Tail::Lower, Tail::Upper, mean.ceil()) } else { (Tail::Upper, Tail::Lower, mean.floor()) };
    let threshold = distribution.log_density(x) + EQUALLY_LIKELY.ln();
    let is_likelier = |steps: f64| distribution.log_density(start + direction(far) * steps) > threshold;
    // The first count on the far side that is no likelier, found by doubling and then halving a stride.
    let (mut likelier_steps, mut stride) = (-1.0, 1.0);
    while is_likelier(likelier_steps + stride) {
        stride *= 2.0;
    }
    while stride > 1.0 {
        stride /= 2.0;
        if is_likelier(likelier_steps + stride) {
            likelier_steps += stride;
        }
    }
    let mirror = start + direction(far) * (likelier_steps + 1.0);
    (count_tail(&distribution, x, near) + count_tail(&distribution, mirror, far)).clamp(0.0, 1.0)
}

/// The exact interval for the mean of a Poisson count (Garwood 1936).
pub fn poisson_interval(count: f64, alternative: Alternative, level: f64) -> Interval {
    let area = alternative.tail_area(level);
    alternative.interval([0.0, f64::INFINITY], |tail| match tail {
        Tail::Lower if count == 0.0 => 0.0,
        Tail::Lower => Gamma::new(count, 1.0).quantile(area),
        Tail::Upper => Gamma::new(count + 1.0, 1.0).upper_quantile(area),
    })
}
