//! Association between two samples of one length. A correlation is `NaN` if either is constant.

mod matrix;

pub use matrix::{Association, Measure, Method, tabulate, to_correlations};

use super::describe::{ranks, sd};
use super::sum::{accumulate_pairs, mean};

/// With n - 1 in the denominator.
pub fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    accumulate_pairs(xs, ys, |x, y| (x - x_mean) * (y - y_mean)).divided_by(xs.len().saturating_sub(1) as f64)
}

pub fn pearson(xs: &[f64], ys: &[f64]) -> f64 {
    (covariance(xs, ys) / (sd(xs) * sd(ys))).clamp(-1.0, 1.0)
}

pub fn spearman(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_ranks, y_ranks) = both_ranks(xs, ys);
    pearson(&x_ranks, &y_ranks)
}

fn both_ranks(xs: &[f64], ys: &[f64]) -> (Vec<f64>, Vec<f64>) {
    const WORTH_A_THREAD: usize = 10_000;
    let (first, second) = (|| ranks(xs).ranks, || ranks(ys).ranks);
    if xs.len() > WORTH_A_THREAD { rayon::join(first, second) } else { (first(), second()) }
}

/// Kendall's tau-b.
pub fn kendall(xs: &[f64], ys: &[f64]) -> f64 {
    let pairs = Concordance::of(xs, ys);
    (pairs.score / (pairs.untied_in_x * pairs.untied_in_y).sqrt()).clamp(-1.0, 1.0)
}

/// Counts of pairs of observations.
pub struct Concordance {
    /// The concordant pairs less the discordant.
    pub score: f64,
    pub untied_in_x: f64,
    pub untied_in_y: f64,
}

impl Concordance {
    /// In O(n log n) time, by Knight (1966): once the points are in order of x, the discordant
    /// pairs are the exchanges that sorting them by y takes.
    pub fn of(xs: &[f64], ys: &[f64]) -> Concordance {
        let mut points: Vec<(f64, f64)> = xs.iter().zip(ys).map(|(x, y)| (x + 0.0, y + 0.0)).collect();
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut ys: Vec<f64> = points.iter().map(|point| point.1).collect();
        let discordant = sort_counting_exchanges(&mut ys, &mut Vec::new());
        let all = pairs_among(points.len());
        let untied_in_x = all - tied_pairs(&points, |a, b| a.0 == b.0);
        let untied_in_y = all - tied_pairs(&ys, |a, b| a == b);
        let untied_in_both = untied_in_x + untied_in_y - (all - tied_pairs(&points, |a, b| a == b));
        Concordance { score: untied_in_both - 2.0 * discordant as f64, untied_in_x, untied_in_y }
    }
}

fn pairs_among(n: usize) -> f64 {
    n as f64 * (n as f64 - 1.0) / 2.0
}

fn tied_pairs<T>(sorted: &[T], are_tied: impl Fn(&T, &T) -> bool) -> f64 {
    sorted.chunk_by(are_tied).map(|group| pairs_among(group.len())).sum()
}

fn sort_counting_exchanges(xs: &mut [f64], left: &mut Vec<f64>) -> u64 {
    if xs.len() < 2 {
        return 0;
    }
    let half = xs.len() / 2;
    let mut exchanges = sort_counting_exchanges(&mut xs[..half], left) + sort_counting_exchanges(&mut xs[half..], left);
    left.clear();
    left.extend_from_slice(&xs[..half]);
    let (mut i, mut j) = (0, half);
    while i < half {
        if j < xs.len() && xs[j] < left[i] {
            xs[i + j - half] = xs[j];
            exchanges += (half - i) as u64;
            j += 1;
        } else {
            xs[i + j - half] = left[i];
            i += 1;
        }
    }
    exchanges
}
