//! Chi-squared tests on tables of counts.

use super::{Alternative, ChiSquaredTest, Interval, sign, simulated_p_value};
use crate::stats::distribution::Normal;
use crate::stats::model::{Qr, dot};
use crate::stats::random::{Generator, RandomTables, WeightedSampler};
use crate::stats::sum::{accumulate_pairs, sum, total};

/// A simulated statistic this close to the observed one differs only by rounding.
const ALMOST_ONE: f64 = 1.0 - 64.0 * f64::EPSILON;

/// A two-way table with its margins.
#[derive(Clone, Debug)]
pub struct Table {
    /// Column by column.
    pub counts: Vec<f64>,
    pub row_totals: Vec<f64>,
    pub column_totals: Vec<f64>,
    pub total: f64,
}

impl Table {
    /// `rows` must not be zero.
    pub fn new(counts: Vec<f64>, rows: usize) -> Table {
        let row_totals = (0..rows).map(|i| total(counts.iter().skip(i).step_by(rows).copied())).collect();
        Table { row_totals, column_totals: counts.chunks(rows).map(sum).collect(), total: sum(&counts), counts }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.row_totals.len(), self.column_totals.len())
    }

    pub fn has_empty_margin(&self) -> bool {
        self.row_totals.contains(&0.0) || self.column_totals.contains(&0.0)
    }

    pub fn without_empty_margins(&self) -> Table {
        let margins = self.per_cell(f64::min);
        let kept = self.counts.iter().zip(margins).filter(|&(_, margin)| margin > 0.0).map(|(&count, _)| count);
        Table::new(kept.collect(), self.row_totals.iter().filter(|&&total| total > 0.0).count().max(1))
    }

    /// `cell(row total, column total)` for each cell.
    fn per_cell(&self, cell: impl Fn(f64, f64) -> f64 + Copy) -> Vec<f64> {
        self.column_totals
            .iter()
            .flat_map(|&column| self.row_totals.iter().map(move |&row| cell(row, column)))
            .collect()
    }

    /// What independence implies.
    pub fn expectation(&self) -> Expectation {
        let (n, (rows, columns)) = (self.total, self.shape());
        Expectation {
            counts: self.per_cell(|row, column| row * column / n),
            variances: self.per_cell(|row, column| row * column * (n - row) * (n - column) / n.powi(3)),
            df: ((rows - 1) * (columns - 1)) as f64,
        }
    }

    /// How often a random table with these margins has as large a `statistic`, which is not negative.
    pub fn simulate(&self, generator: &mut Generator, replicates: usize, statistic: impl Fn(&[f64]) -> f64) -> f64 {
        let whole = |totals: &[f64]| totals.iter().map(|&total| total as usize).collect::<Vec<usize>>();
        let tables = RandomTables::new(&whole(&self.row_totals), &whole(&self.column_totals));
        let (mut drawn, mut counts) = (vec![0; self.counts.len()], self.counts.clone());
        let threshold = ALMOST_ONE * statistic(&self.counts);
        simulated_p_value(replicates, || {
            tables.draw(generator, &mut drawn);
            counts.iter_mut().zip(&drawn).for_each(|(count, &drawn)| *count = drawn as f64);
            statistic(&counts) >= threshold
        })
    }

    /// The test of symmetry of McNemar (1947) and Bowker (1948), for a square table.
    pub fn symmetry(&self, correction: f64) -> ChiSquaredTest {
        let k = self.row_totals.len();
        let mirrored = (0..k).flat_map(|j| (0..j).map(move |i| (self.counts[i + k * j], self.counts[j + k * i])));
        let statistic =
            total(mirrored.map(|(above, below)| ((above - below).abs() - correction).powi(2) / (above + below)));
        ChiSquaredTest { statistic, df: (k * (k - 1) / 2) as f64 }
    }
}

/// The mean and variance of each count under a hypothesis.
pub struct Expectation {
    pub counts: Vec<f64>,
    pub variances: Vec<f64>,
    pub df: f64,
}

impl Expectation {
    pub fn multinomial(n: f64, probabilities: &[f64]) -> Expectation {
        Expectation {
            counts: probabilities.iter().map(|p| n * p).collect(),
            variances: probabilities.iter().map(|p| n * p * (1.0 - p)).collect(),
            df: probabilities.len() as f64 - 1.0,
        }
    }

    /// Yates's half, or less where that would overshoot.
    pub fn continuity_correction(&self, observed: &[f64]) -> f64 {
        observed.iter().zip(&self.counts).map(|(o, e)| (o - e).abs()).fold(0.5, f64::min)
    }

    /// Pearson (1900).
    pub fn test(&self, observed: &[f64], correction: f64) -> ChiSquaredTest {
        let terms = accumulate_pairs(observed, &self.counts, |o, e| ((o - e).abs() - correction).powi(2) / e);
        ChiSquaredTest { statistic: terms.total(), df: self.df }
    }

    pub fn residuals(&self, observed: &[f64], variances: &[f64]) -> Vec<f64> {
        observed.iter().zip(&self.counts).zip(variances).map(|((o, e), variance)| (o - e) / variance.sqrt()).collect()
    }
}

/// How often a multinomial sample fits its probabilities as badly as `observed` does.
pub fn simulate_fit(generator: &mut Generator, replicates: usize, observed: &[f64], probabilities: &[f64]) -> f64 {
    let (n, sampler) = (sum(observed), WeightedSampler::new(probabilities));
    let expectation = Expectation::multinomial(n, probabilities);
    let (threshold, mut counts) = (ALMOST_ONE * expectation.test(observed, 0.0).statistic, observed.to_vec());
    simulated_p_value(replicates, || {
        counts.fill(0.0);
        (0..n as usize).for_each(|_| counts[sampler.draw(generator)] += 1.0);
        expectation.test(&counts, 0.0).statistic >= threshold
    })
}

/// The test of Mantel and Haenszel (1959) on 2 by 2 tables.
pub struct MantelHaenszel<'a> {
    strata: &'a [Table],
    /// By how much the first cells exceed their expectation.
    excess: f64,
    pub correction: f64,
}

impl<'a> MantelHaenszel<'a> {
    pub fn new(strata: &'a [Table], corrects: bool) -> MantelHaenszel<'a> {
        let excess = total(strata.iter().map(|table| table.counts[0] - table.expectation().counts[0]));
        MantelHaenszel { strata, excess, correction: if corrects && excess.abs() >= 0.5 { 0.5 } else { 0.0 } }
    }

    pub fn chi_squared(&self) -> ChiSquaredTest {
        let variance = self.sum(|table| table.expectation().variances[0] * table.total / (table.total - 1.0));
        ChiSquaredTest { statistic: (self.excess.abs() - self.correction).powi(2) / variance, df: 1.0 }
    }

    pub fn p_value(&self, alternative: Alternative) -> f64 {
        alternative.symmetric_p_value(Normal::STANDARD, sign(self.excess) * self.chi_squared().statistic.sqrt())
    }

    pub fn odds_ratio(&self) -> f64 {
        self.sum(concordant) / self.sum(discordant)
    }

    /// With the variance of Robins, Breslow and Greenland (1986).
    pub fn interval(&self, alternative: Alternative, level: f64) -> Interval {
        let (r, s) = (self.sum(concordant), self.sum(discordant));
        let variance = self.sum(|table| {
            let diagonal = (table.counts[0] + table.counts[3]) / table.total;
            (diagonal / r + (1.0 - diagonal) / s) * (concordant(table) / r + discordant(table) / s) / 2.0
        });
        alternative.interval_around(self.odds_ratio().ln(), variance.sqrt(), Normal::STANDARD, level).map(f64::exp)
    }

    fn sum(&self, term: impl Fn(&Table) -> f64) -> f64 {
        total(self.strata.iter().map(term))
    }
}

fn concordant(table: &Table) -> f64 {
    table.counts[0] * table.counts[3] / table.total
}

fn discordant(table: &Table) -> f64 {
    table.counts[1] * table.counts[2] / table.total
}

/// The test of general association of Landis, Heyman and Koch (1978), on strata of one shape.
/// `None` if some row or column is empty in all of them.
pub fn general_association(strata: &[Table]) -> Option<ChiSquaredTest> {
    let (rows, columns) = strata.first()?.shape();
    let free: Vec<(usize, usize)> = (0..columns - 1).flat_map(|j| (0..rows - 1).map(move |i| (i, j))).collect();
    let mut excess = vec![0.0; free.len()];
    let mut covariance = vec![0.0; free.len().pow(2)];
    for Table { counts, row_totals, column_totals, total: n } in strata {
        let margin = |totals: &[f64], a: usize, b: usize| totals[a] * (if a == b { *n } else { 0.0 } - totals[b]);
        for (a, &(i, j)) in free.iter().enumerate() {
            excess[a] += counts[i + rows * j] - row_totals[i] * column_totals[j] / n;
            for (b, &(k, l)) in free.iter().enumerate() {
                covariance[a * free.len() + b] +=
                    margin(row_totals, i, k) * margin(column_totals, j, l) / (n * n * (n - 1.0));
            }
        }
    }
    let qr = Qr::new(covariance, free.len(), free.len(), 1e-10);
    (qr.rank == free.len())
        .then(|| ChiSquaredTest { statistic: dot(&excess, &qr.coefficients(&excess)), df: free.len() as f64 })
}
