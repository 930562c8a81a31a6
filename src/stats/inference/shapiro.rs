//! The test of normality of Shapiro and Wilk (1965), with the approximations of Royston (1992, 1995).

use crate::stats::distribution::{Distribution, Normal};
use crate::stats::sum::{accumulate_pairs, mean, sum_of};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_3, PI};

/// What is added to the normalised scores of the largest and second largest values, in powers of 1/√n.
const END_CORRECTIONS: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

#[derive(Clone, Copy, Debug)]
pub struct ShapiroWilk {
    pub w: f64,
    pub p_value: f64,
}

/// For 3 to 5000 values in ascending order, not all the same.
pub fn shapiro_wilk(sorted: &[f64]) -> ShapiroWilk {
    let (weights, centre, range) = (weights(sorted.len()), mean(sorted), sorted[sorted.len() - 1] - sorted[0]);
    let scaled = |x: f64| (x - centre) / range;
    let slope = accumulate_pairs(sorted, &weights, |x, weight| weight * scaled(x)).total();
    let w = (slope * slope / sum_of(sorted, |x| scaled(x).powi(2))).clamp(0.0, 1.0);
    ShapiroWilk { w, p_value: p_value(w, sorted.len() as f64) }
}

fn weights(n: usize) -> Vec<f64> {
    if n == 3 {
        return vec![-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    }
    let score = |i: usize| Normal::STANDARD.upper_quantile((i as f64 - 0.375) / (n as f64 + 0.25));
    let mut half: Vec<f64> = (1..=n / 2).map(score).collect();
    let squares = |xs: &[f64]| 2.0 * sum_of(xs, |x| x * x);
    let norm = squares(&half).sqrt();
    let (ends, middle) = half.split_at_mut(if n > 5 { 2 } else { 1 });
    for (end, correction) in ends.iter_mut().zip(&END_CORRECTIONS) {
        *end = *end / norm + polynomial(correction, 1.0 / (n as f64).sqrt());
    }
    let scale = (squares(middle) / (1.0 - squares(ends))).sqrt();
    middle.iter_mut().for_each(|weight| *weight /= scale);
    half.iter().map(|weight| -weight).chain((n % 2 == 1).then_some(0.0)).chain(half.iter().rev().copied()).collect()
}

fn p_value(w: f64, n: f64) -> f64 {
    let y = (1.0 - w).ln();
    if n == 3.0 {
        (6.0 / PI * (w.sqrt().asin() - FRAC_PI_3)).clamp(0.0, 1.0)
    } else if n <= 11.0 {
        let mean = polynomial(&[0.544, -0.39978, 0.025054, -0.0006714], n);
        let log_sd = polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n);
        Normal::new(mean, log_sd.exp()).survival(-(0.459 * n - 2.273 - y).ln())
    } else {
        let mean = polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln());
        let log_sd = polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln());
        Normal::new(mean, log_sd.exp()).survival(y)
    }
}

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}
