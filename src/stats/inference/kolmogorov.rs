//! The tests of Kolmogorov and Smirnov: the largest gap between two distribution functions.

use super::{Alternative, simulated_p_value};
use crate::stats::distribution::{Binomial, Distribution};
use crate::stats::random::{Generator, RandomTables};
use crate::stats::sum::total;
use std::f64::consts::{PI, TAU};

/// How much a gap counts, where it is positive if the first function is above the second.
fn size_of_gap(gap: f64, alternative: Alternative) -> f64 {
    match alternative {
        Alternative::TwoSided => gap.abs(),
        Alternative::Greater => gap,
        Alternative::Less => -gap,
    }
}

/// D, from the hypothesised probabilities of the sorted sample.
pub fn one_sample_statistic(probabilities: &[f64], alternative: Alternative) -> f64 {
    let n = probabilities.len() as f64;
    let gaps = probabilities.iter().enumerate().flat_map(|(i, p)| [i as f64 / n - p, (i + 1) as f64 / n - p]);
    gaps.map(|gap| size_of_gap(gap, alternative)).fold(0.0, f64::max)
}

pub fn one_sample_p_value(d: f64, n: usize, alternative: Alternative) -> f64 {
    match alternative {
        _ if d <= 0.0 => 1.0,
        Alternative::TwoSided => 1.0 - two_sided_cdf(d, n),
        _ => one_sided_tail(d, n as f64),
    }
    .clamp(0.0, 1.0)
}

/// Birnbaum and Tingey (1951).
fn one_sided_tail(d: f64, n: f64) -> f64 {
    let term = |j: f64| Binomial::new(n, (d + j / n).min(1.0)).density(j) / (d + j / n);
    d * total((0..=(n * (1.0 - d)) as usize).map(|j| term(j as f64)))
}

/// The middle entry of a power of the matrix of Durbin (1973), as in Marsaglia, Tsang and Wang (2003).
fn two_sided_cdf(d: f64, n: usize) -> f64 {
    /// Entries further below the diagonal are less than 1 / 30!.
    const BAND: usize = 30;
    let k = (n as f64 * d) as usize + 1;
    let (size, h) = (2 * k - 1, k as f64 - n as f64 * d);
    let entry = |i: usize, j: usize| {
        let (order, is_first, is_last) = ((i + 1 - j) as i32, j == 0, i + 1 == size);
        let corner = if is_first && is_last { (2.0 * h - 1.0).max(0.0).powi(order) } else { 0.0 };
        let numerator = 1.0 - (f64::from(is_first) + f64::from(is_last)) * h.powi(order) + corner;
        (1..=order).fold(numerator, |quotient, factor| quotient / f64::from(factor))
    };
    let start = |i: usize| i.saturating_sub(BAND);
    let rows: Vec<Vec<f64>> = (0..size).map(|i| (start(i)..size.min(i + 2)).map(|j| entry(i, j)).collect()).collect();
    let (mut column, mut log_scale) = ((0..size).map(|i| f64::from(i + 1 == k)).collect::<Vec<f64>>(), 0.0);
    for step in 1..=n {
        let product =
            |(i, row): (usize, &Vec<f64>)| row.iter().zip(&column[start(i)..]).map(|(a, b)| a * b).sum::<f64>();
        column = rows.iter().enumerate().map(|row| product(row) * step as f64 / n as f64).collect();
        let middle = column[k - 1];
        if middle > 0.0 && !(1e-100..1e100).contains(&middle) {
            column.iter_mut().for_each(|x| *x /= middle);
            log_scale += middle.ln();
        }
    }
    column[k - 1] * log_scale.exp()
}

/// The limit for large samples. For two samples, `n` is mn / (m + n).
pub fn asymptotic_p_value(d: f64, n: f64, alternative: Alternative) -> f64 {
    let x = d * n.sqrt();
    match alternative {
        _ if x <= 0.0 => 1.0,
        // R's digits are those of the leading term of Jacobi's series alone.
        Alternative::TwoSided if x < 1.0 => 1.0 - TAU.sqrt() / x * (-PI * PI / (8.0 * x * x)).exp(),
        Alternative::TwoSided => {
            2.0 * total((1..=5).map(|k| -(-1.0_f64).powi(k) * (-2.0 * (f64::from(k) * x).powi(2)).exp()))
        }
        _ => (-2.0 * x * x).exp(),
    }
}

/// Two samples merged in ascending order.
#[derive(Clone)]
pub struct Merged {
    /// Which of the values came from the first sample.
    is_first: Vec<bool>,
    /// Whether the next value is larger, so that the distribution functions can be compared here.
    ends_tie: Vec<bool>,
    sizes: [usize; 2],
}

impl Merged {
    pub fn new(x: &[f64], y: &[f64]) -> Merged {
        let mut values: Vec<(f64, bool)> = x.iter().map(|&x| (x, true)).chain(y.iter().map(|&y| (y, false))).collect();
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let ends_tie = values.windows(2).map(|pair| pair[0].0 != pair[1].0).chain([true]).collect();
        Merged { is_first: values.iter().map(|value| value.1).collect(), ends_tie, sizes: [x.len(), y.len()] }
    }

    pub fn has_ties(&self) -> bool {
        self.ends_tie.contains(&false)
    }

    /// The gap once `taken` values have passed, of which `firsts` were from the first sample.
    fn gap(&self, firsts: usize, taken: usize, alternative: Alternative) -> f64 {
        let [m, n] = self.sizes.map(|size| size as f64);
        let gap = (firsts as f64 * n - (taken - firsts) as f64 * m) / (m * n);
        if self.ends_tie[taken - 1] { size_of_gap(gap, alternative) } else { 0.0 }
    }

    pub fn statistic(&self, alternative: Alternative) -> f64 {
        let gaps = self.is_first.iter().enumerate().scan(0, |firsts, (i, &is_first)| {
            *firsts += usize::from(is_first);
            Some(self.gap(*firsts, i + 1, alternative))
        });
        gaps.fold(0.0, |largest, gap| if gap > largest { gap } else { largest })
    }

    /// From random tables that share each distinct value between the two samples.
    pub fn simulated_p_value(&self, alternative: Alternative, generator: &mut Generator, replicates: usize) -> f64 {
        let ties: Vec<usize> = self.ends_tie.split_inclusive(|&is_end| is_end).map(<[bool]>::len).collect();
        let (tables, mut drawn) = (RandomTables::new(&ties, &self.sizes), vec![0; 2 * ties.len()]);
        let d = self.statistic(alternative);
        simulated_p_value(replicates, || {
            tables.draw(generator, &mut drawn);
            let (mut firsts, mut taken) = (0, 0);
            ties.iter().zip(&drawn).any(|(tie, from_first)| {
                (firsts, taken) = (firsts + from_first, taken + tie);
                self.gap(firsts, taken, alternative) >= d
            })
        })
    }

    /// The chance that a random merge opens as large a gap (Schröer and Trenkler 1995).
    pub fn exact_p_value(&self, alternative: Alternative) -> f64 {
        let ([m, n], d) = (self.sizes, self.statistic(alternative));
        // The chance of each number of first-sample values so far, with no such gap yet.
        let (mut open, mut escaped) = (vec![0.0; m + 1], 0.0);
        open[0] = 1.0;
        for taken in 1..=m + n {
            let remaining = (m + n + 1 - taken) as f64;
            for firsts in (taken.saturating_sub(n)..=taken.min(m)).rev() {
                let by_second = open[firsts] * (n + 1 + firsts - taken) as f64;
                let by_first = if firsts > 0 { open[firsts - 1] * (m + 1 - firsts) as f64 } else { 0.0 };
                open[firsts] = (by_first + by_second) / remaining;
                if self.gap(firsts, taken, alternative) >= d {
                    escaped += std::mem::take(&mut open[firsts]);
                }
            }
        }
        escaped.min(1.0)
    }
}
