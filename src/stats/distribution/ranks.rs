//! The exact distributions of Wilcoxon's two statistics, from their generating functions.

use super::{Formulas, Support, Tail};
use crate::stats::sum::two_sum;

/// A symmetric distribution on 0 to `highest`, held as the probabilities of its lower half.
#[derive(Clone, Debug)]
pub struct RankDistribution {
    highest: f64,
    masses: Vec<f64>,
    cumulative: Vec<f64>,
}

impl RankDistribution {
    const UNDEFINED: Self = Self { highest: f64::NAN, masses: Vec::new(), cumulative: Vec::new() };

    fn new(highest: usize, masses: Vec<f64>) -> Self {
        let cumulative = masses.iter().scan(0.0, |sum, mass| {
            *sum += mass;
            Some(*sum)
        });
        Self { highest: highest as f64, cumulative: cumulative.collect(), masses }
    }
}

impl Formulas for RankDistribution {
    fn support(&self) -> Support {
        Support::integers(0.0, self.highest).provided(!self.masses.is_empty())
    }

    fn log_density_at(&self, x: f64) -> f64 {
        self.density_at(x).ln()
    }

    fn density_at(&self, x: f64) -> f64 {
        self.masses[x.min(self.highest - x) as usize]
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        let mirror = self.highest - x - 1.0;
        let (near, far) = tail.pick((x, mirror), (mirror, x));
        self.cumulative.get(near as usize).copied().unwrap_or_else(|| 1.0 - self.cumulative[far as usize])
    }
}

/// The sum of the ranks of the positive ones among `n` differences.
pub struct SignedRank;

impl SignedRank {
    pub const MAX_SIZE: f64 = 1000.0;

    /// The coefficients of the product of (1 + q^rank) / 2.
    #[allow(clippy::new_ret_no_self, reason = "both statistics have one kind of distribution")]
    pub fn new(n: f64) -> RankDistribution {
        if !(1.0..=Self::MAX_SIZE).contains(&n.round()) {
            return RankDistribution::UNDEFINED;
        }
        let n = n.round() as usize;
        let highest = n * (n + 1) / 2;
        let mut masses = vec![0.0; highest / 2 + 1];
        masses[0] = 0.5_f64.powi(n as i32);
        for rank in 1..=n {
            for sum in (rank..=(rank * (rank + 1) / 2).min(highest / 2)).rev() {
                masses[sum] += masses[sum - rank];
            }
        }
        RankDistribution::new(highest, masses)
    }
}

/// The Mann-Whitney count of pairs, for samples of sizes `m` and `n`.
pub struct RankSum;

impl RankSum {
    pub const MAX_PAIRS: f64 = 160_000.0;

    /// The coefficients of a Gaussian binomial, by Harding (1984). The subtractions magnify
    /// rounding, so the counts are held to twice the usual precision.
    #[allow(clippy::new_ret_no_self, reason = "both statistics have one kind of distribution")]
    pub fn new(m: f64, n: f64) -> RankDistribution {
        if !(m.round() >= 1.0 && (1.0..=Self::MAX_PAIRS).contains(&(m.round() * n.round()))) {
            return RankDistribution::UNDEFINED;
        }
        let (small, large) = (m.min(n).round() as usize, m.max(n).round() as usize);
        let mut counts = vec![Count::default(); small * large / 2 + 1];
        counts[0].high = 1.0;
        let mut total = 1.0;
        for i in 1..=small {
            for u in (large + i..counts.len()).rev() {
                counts[u] = counts[u].plus(-1.0, counts[u - large - i]);
            }
            for u in i..counts.len() {
                counts[u] = counts[u].plus(1.0, counts[u - i]);
            }
            total = total * (large + i) as f64 / i as f64;
        }
        RankDistribution::new(small * large, counts.into_iter().map(|count| count.high / total).collect())
    }
}

/// A number held as the sum of two doubles.
#[derive(Clone, Copy, Default)]
struct Count {
    high: f64,
    low: f64,
}

impl Count {
    fn plus(self, sign: f64, other: Count) -> Count {
        let (sum, error) = two_sum(self.high, sign * other.high);
        let (high, low) = two_sum(sum, error + self.low + sign * other.low);
        Count { high, low }
    }
}
