//! Exact inference on the odds ratio of 2 by 2 tables, given their margins (Fisher 1935, Cornfield 1956).

use super::contingency::Table;
use super::{Alternative, EQUALLY_LIKELY, Interval};
use crate::stats::distribution::Tail;
use crate::stats::numerical::{USUAL_TOLERANCE, root};
use crate::stats::sum::{Accumulator, sum, total};

/// The logarithm of a ratio that is too small for a double.
const NEGLIGIBLE: f64 = -750.0;

/// The distribution of the first cell, or of its sum over strata.
pub struct FirstCell {
    /// At an odds ratio of 1, from the least possible count upward, and up to a constant.
    log_weights: Vec<f64>,
    /// The observed count's place among those.
    observed: usize,
}

impl FirstCell {
    pub fn of(table: &Table) -> FirstCell {
        let (row, column) = (table.row_totals[0], table.column_totals[0]);
        let least = (row + column - table.total).max(0.0);
        let (mut log_weights, mut log_weight) = (vec![0.0], Accumulator::default());
        for x in (least as u64..row.min(column) as u64).map(|x| x as f64) {
            log_weight.add(((row - x) * (column - x) / ((x + 1.0) * (table.total - row - column + x + 1.0))).ln());
            log_weights.push(log_weight.total());
        }
        FirstCell { log_weights, observed: (table.counts[0] - least) as usize }
    }

    /// The distribution of the sum with an independent stratum's first cell.
    pub fn plus(self, other: FirstCell) -> FirstCell {
        let (a, b) = (&self.log_weights, &other.log_weights);
        let log_weights = (0..a.len() + b.len() - 1).map(|k| {
            let terms = (k.saturating_sub(b.len() - 1)..=k.min(a.len() - 1)).map(|i| a[i] + b[k - i]);
            let peak = terms.clone().fold(f64::NEG_INFINITY, f64::max);
            peak + terms.filter(|term| term - peak > -40.0).map(|term| (term - peak).exp()).sum::<f64>().ln()
        });
        FirstCell { log_weights: log_weights.collect(), observed: self.observed + other.observed }
    }

    fn probabilities(&self, odds_ratio: f64) -> Vec<f64> {
        let last = self.log_weights.len() - 1;
        if odds_ratio == 0.0 || odds_ratio == f64::INFINITY {
            return (0..=last).map(|i| f64::from(i == if odds_ratio == 0.0 { 0 } else { last })).collect();
        }
        let tilt = odds_ratio.ln();
        let tilted = self.log_weights.iter().enumerate().map(|(i, weight)| weight + tilt * i as f64);
        let peak = tilted.clone().fold(f64::NEG_INFINITY, f64::max);
        let mut weights: Vec<f64> =
            tilted.map(|x| if x - peak < NEGLIGIBLE { 0.0 } else { (x - peak).exp() }).collect();
        let whole = sum(&weights);
        weights.iter_mut().for_each(|weight| *weight /= whole);
        weights
    }

    fn tail(&self, odds_ratio: f64, tail: Tail) -> f64 {
        let probabilities = self.probabilities(odds_ratio);
        sum(if tail == Tail::Lower { &probabilities[..=self.observed] } else { &probabilities[self.observed..] })
    }

    pub fn p_value(&self, odds_ratio: f64, alternative: Alternative) -> f64 {
        if alternative != Alternative::TwoSided {
            return alternative.p_value(|tail| self.tail(odds_ratio, tail)).min(1.0);
        }
        let probabilities = self.probabilities(odds_ratio);
        total(probabilities.iter().copied().filter(|&p| p <= probabilities[self.observed] * EQUALLY_LIKELY)).min(1.0)
    }

    /// The conditional maximum likelihood estimate, at which the observed count is the mean.
    pub fn estimate(&self) -> f64 {
        let mean = |odds_ratio| total(self.probabilities(odds_ratio).iter().enumerate().map(|(i, p)| i as f64 * p));
        match self.observed {
            0 => 0.0,
            last if last + 1 == self.log_weights.len() => f64::INFINITY,
            observed => solve_rising(|odds_ratio| mean(odds_ratio) - observed as f64),
        }
    }

    pub fn interval(&self, alternative: Alternative, level: f64) -> Interval {
        let area = alternative.tail_area(level);
        alternative.interval([0.0, f64::INFINITY], |limit| match limit {
            Tail::Lower if self.observed == 0 => 0.0,
            Tail::Lower => solve_rising(|odds_ratio| self.tail(odds_ratio, Tail::Upper) - area),
            Tail::Upper if self.observed + 1 == self.log_weights.len() => f64::INFINITY,
            Tail::Upper => solve_rising(|odds_ratio| area - self.tail(odds_ratio, Tail::Lower)),
        })
    }
}

/// The odds ratio at which a rising function is zero. One above 1 is sought by its reciprocal.
fn solve_rising(f: impl Fn(f64) -> f64) -> f64 {
    let root = if f(1.0) >= 0.0 {
        root::solve(f, 0.0, 1.0, USUAL_TOLERANCE)
    } else {
        root::solve(|t| f(1.0 / t), f64::EPSILON, 1.0, USUAL_TOLERANCE).map(f64::recip)
    };
    root.unwrap_or(f64::NAN)
}
