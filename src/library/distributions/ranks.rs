//! The distributions of Wilcoxon's statistics.

use super::draws::{Count, Setting, as_counts, draw_each};
use super::query::{Operand, Query, density, probability, quantile};
use crate::library::prelude::*;
use crate::stats::distribution::{RankSum, SignedRank};
use crate::value::MAX_LENGTH;

builtins! {
    /// The probability that the signed rank statistic is exactly `x`.
    ///
    /// - n: the number of differences.
    ///
    /// > dsignrank(10, n = 10)
    "dsignrank(x, n, log = FALSE)" => |x, n, log| ask_signed_rank(density(x, log), n);

    /// The probability that the signed rank statistic is at most `q`.
    ///
    /// - n: the number of differences.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > psignrank(8, n = 10)
    "psignrank(q, n, lower.tail = TRUE, log.p = FALSE)"
        => |q, n, lower, log| ask_signed_rank(probability(q, lower, log), n);

    /// The smallest value that the signed rank statistic is at or below with probability `p` or more.
    ///
    /// - n: the number of differences.
    ///
    /// > qsignrank(0.025, n = 10)
    "qsignrank(p, n, lower.tail = TRUE, log.p = FALSE)"
        => |p, n, lower, log| ask_signed_rank(quantile(p, lower, log), n);

    /// Draws `nn` random values of the signed rank statistic.
    ///
    /// - n: the number of differences.
    ///
    /// > rsignrank(5, n = 10)
    "rsignrank(nn, n)" => draw_signed_rank;

    /// The probability that the rank sum statistic is exactly `x`.
    ///
    /// - m: the size of the first sample.
    /// - n: the size of the second.
    ///
    /// > dwilcox(10, m = 6, n = 7)
    "dwilcox(x, m, n, log = FALSE)" => |x, m, n, log| ask_rank_sum(density(x, log), m, n);

    /// The probability that the rank sum statistic is at most `q`.
    ///
    /// - m: the size of the first sample.
    /// - n: the size of the second.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pwilcox(7, m = 6, n = 7)
    "pwilcox(q, m, n, lower.tail = TRUE, log.p = FALSE)"
        => |q, m, n, lower, log| ask_rank_sum(probability(q, lower, log), m, n);

    /// The smallest value that the rank sum statistic is at or below with probability `p` or more.
    ///
    /// - m: the size of the first sample.
    /// - n: the size of the second.
    ///
    /// > qwilcox(0.025, m = 6, n = 7)
    "qwilcox(p, m, n, lower.tail = TRUE, log.p = FALSE)"
        => |p, m, n, lower, log| ask_rank_sum(quantile(p, lower, log), m, n);

    /// Draws `nn` random values of the rank sum statistic.
    ///
    /// - m: the size of the first sample.
    /// - n: the size of the second.
    ///
    /// > rwilcox(5, m = 6, n = 7)
    "rwilcox(nn, m, n)" => draw_rank_sum;
}

fn largest(sizes: &Operand) -> f64 {
    sizes.0.iter().copied().fold(0.0, f64::max)
}

fn ask_signed_rank(query: Query, n: Operand) -> Result<Value> {
    if largest(&n) > SignedRank::MAX_SIZE {
        return Err(Error::unsupported(format!("exact signed ranks of more than {} values", SignedRank::MAX_SIZE)));
    }
    query.of([n], |[n]| SignedRank::new(n))
}

fn ask_rank_sum(query: Query, m: Operand, n: Operand) -> Result<Value> {
    if largest(&m) * largest(&n) > RankSum::MAX_PAIRS {
        return Err(Error::unsupported(format!("exact rank sums when m * n exceeds {}", RankSum::MAX_PAIRS)));
    }
    query.of([m, n], |[m, n]| RankSum::new(m, n))
}

fn sample_size(n: f64) -> Option<u32> {
    (0.0..=MAX_LENGTH as f64).contains(&n.round()).then_some(n.round() as u32)
}

fn draw_signed_rank(r: &mut Interpreter, count: Count, n: Setting) -> Result<Value> {
    draw_each(r, count, [n], |generator, [n]| sample_size(n).map_or(f64::NAN, |n| generator.signed_rank(n)))
        .map(as_counts)
}

fn draw_rank_sum(r: &mut Interpreter, count: Count, m: Setting, n: Setting) -> Result<Value> {
    let draws = draw_each(r, count, [m, n], |generator, [m, n]| {
        sample_size(m).zip(sample_size(n)).map_or(f64::NAN, |(m, n)| generator.rank_sum(m, n))
    });
    draws.map(as_counts)
}
