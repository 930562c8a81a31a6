//! Tests that a correlation is zero.

use super::{Alternative, Interval, doubled, sign};
use crate::stats::distribution::{Distribution, Normal, StudentT, Tail};
use crate::stats::sum::total;

/// The t statistic, on `n - 2` degrees of freedom, for a correlation of `n` pairs.
pub fn t_statistic(r: f64, n: f64) -> f64 {
    (n - 2.0).sqrt() * r / (1.0 - r * r).sqrt()
}

pub fn t_p_value(r: f64, n: f64, alternative: Alternative) -> f64 {
    alternative.symmetric_p_value(StudentT::new(n - 2.0), t_statistic(r, n))
}

/// By the z transformation of Fisher (1921).
pub fn pearson_interval(r: f64, n: f64, alternative: Alternative, level: f64) -> Interval {
    alternative.interval_around(r.atanh(), 1.0 / (n - 3.0).sqrt(), Normal::STANDARD, level).map(f64::tanh)
}

/// How many of the pairs of `n` untied points are concordant.
pub fn concordant_pairs(tau: f64, n: f64) -> f64 {
    ((tau + 1.0) * n * (n - 1.0) / 4.0).round()
}

/// From the distribution of the number of inversions in a random order (Kendall 1938).
pub fn kendall_exact_p_value(tau: f64, n: usize, alternative: Alternative) -> f64 {
    let (pairs, observed) = (n * (n - 1) / 2, concordant_pairs(tau, n as f64) as usize);
    // The distribution is symmetric, so only the counts in the nearer tail are needed.
    let nearer = observed.min(pairs - observed);
    let mut at_most = vec![1.0; nearer + 1];
    for k in 2..=n {
        (k..=nearer).rev().for_each(|count| at_most[count] -= at_most[count - k]);
        at_most.iter_mut().fold(0.0, |total, p| {
            *p = total + *p / k as f64;
            *p
        });
    }
    let farther = 1.0 - nearer.checked_sub(1).map_or(0.0, |count| at_most[count]);
    alternative.p_value(|tail| if (tail == Tail::Lower) == (nearer == observed) { at_most[nearer] } else { farther })
}

/// Kendall's score over its standard deviation, given the sizes of each variable's ties (Kendall 1970).
pub fn kendall_z(tau: f64, n: f64, ties: [&[usize]; 2], correction: f64) -> f64 {
    let over_ties = |term: fn(f64) -> f64| (term(n), ties.map(|sizes| total(sizes.iter().map(|&t| term(t as f64)))));
    let (pairs, [x_pairs, y_pairs]) = over_ties(|t| t * (t - 1.0));
    let (triples, [x_triples, y_triples]) = over_ties(|t| t * (t - 1.0) * (t - 2.0));
    let (spread, [x_spread, y_spread]) = over_ties(|t| t * (t - 1.0) * (2.0 * t + 5.0));
    let score = tau * ((pairs - x_pairs) * (pairs - y_pairs)).sqrt() / 2.0;
    let variance = (spread - x_spread - y_spread) / 18.0
        + x_pairs * y_pairs / (2.0 * pairs)
        + x_triples * y_triples / (9.0 * triples);
    sign(score) * (score.abs() - correction) / variance.sqrt()
}

/// The sum of the squared differences in rank that this correlation implies.
pub fn spearman_s(rho: f64, n: f64) -> f64 {
    (n.powi(3) - n) * (1.0 - rho) / 6.0
}

/// By Student's t. The `correction` is added to the mean of S.
pub fn spearman_asymptotic_p_value(rho: f64, n: f64, correction: f64, alternative: Alternative) -> f64 {
    t_p_value(1.0 - spearman_s(rho, n) / (spearman_s(0.0, n) + correction), n, alternative)
}

/// By counting up to 9 pairs, and beyond that by the Edgeworth series of Best and Roberts (1975).
pub fn spearman_exact_p_value(rho: f64, n: usize, alternative: Alternative) -> f64 {
    // S is symmetric, so a tail of the correlation is the upper tail of S for rho or for its negative.
    let at_most = |rho: f64| {
        let s = spearman_s(rho, n as f64).round();
        if n <= 9 { counted_upper_tail(s as usize, n) } else { edgeworth_upper_tail(s, n as f64) }
    };
    match alternative {
        Alternative::Less => at_most(rho),
        Alternative::Greater => at_most(-rho),
        Alternative::TwoSided => doubled(at_most(-rho.abs())),
    }
}

fn counted_upper_tail(s: usize, n: usize) -> f64 {
    // For each set of ranks given to the first places, how many orders have each sum so far.
    let width = n * (n * n - 1) / 3 + 1;
    let mut orders = vec![0_u32; width << n];
    orders[0] = 1;
    for used in 0..1_usize << n {
        for rank in (0..n).filter(|rank| used & 1 << rank == 0) {
            let (before, after) = orders.split_at_mut((used | 1 << rank) * width);
            let cost = rank.abs_diff(used.count_ones() as usize).pow(2);
            after[cost..width].iter_mut().zip(&before[used * width..]).for_each(|(to, from)| *to += from);
        }
    }
    let complete = &orders[orders.len() - width..];
    f64::from(complete.iter().skip(s).sum::<u32>()) / f64::from(complete.iter().sum::<u32>())
}

fn edgeworth_upper_tail(s: f64, n: f64) -> f64 {
    if s <= 0.0 {
        return 1.0;
    }
    let (b, x) = (1.0 / n, ((s - 1.0) / spearman_s(0.0, n) - 1.0) * (n - 1.0).sqrt());
    let y = x * x;
    let inner = 0.0879 + 0.0151 * b - y * (0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y));
    let series = 0.2274 + b * (0.2531 + 0.1745 * b) + y * (-0.0758 + b * (0.1033 + 0.3932 * b) - y * b * inner);
    (Normal::STANDARD.survival(x) + x * b * series / (y / 2.0).exp()).clamp(0.0, 1.0)
}
