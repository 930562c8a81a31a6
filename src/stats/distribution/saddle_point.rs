//! Binomial and Poisson probabilities that stay accurate for huge counts, from Loader (2000),
//! "Fast and accurate computation of binomial probabilities". The counts need not be whole, so
//! the gamma, beta, t and F densities follow from them.

use super::polynomial;

pub const LN_TAU: f64 = 1.837_877_066_409_345_6;

/// [`stirling_error`] of 1 to 15, where its series is too slow to converge.
const SMALL_ERRORS: [f64; 15] = [
    0.08106146679532726,
    0.0413406959554093,
    0.02767792568499834,
    0.020790672103765093,
    0.016644691189821193,
    0.013876128823070748,
    0.01189670994589177,
    0.010411265261972096,
    0.009255462182712733,
    0.00833056343336287,
    0.007573675487951841,
    0.00694284010720953,
    0.006408994188004207,
    0.0059513701127588475,
    0.005554733551962801,
];

/// ln n! less Stirling's approximation to it.
pub fn stirling_error(n: f64) -> f64 {
    const SERIES: [f64; 6] = [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0, -691.0 / 360_360.0];
    if n > 15.0 {
        polynomial(SERIES, 1.0 / (n * n)) / n
    } else if n >= 1.0 && n == (n as usize) as f64 {
        SMALL_ERRORS[n as usize - 1]
    } else {
        xsf::gammaln(n + 1.0) - (n + 0.5) * n.ln() + n - 0.5 * LN_TAU
    }
}

/// x ln(x / mean) + mean - x, without the cancellation near the mean.
fn deviance(x: f64, mean: f64) -> f64 {
    if (x - mean).abs() >= 0.1 * (x + mean) {
        let log_ratio = if (x / mean).is_normal() { (x / mean).ln() } else { x.ln() - mean.ln() };
        return if x > mean { x * (log_ratio - 1.0) + mean } else { x * log_ratio + mean - x };
    }
    let v = (x - mean) / (x + mean);
    let (mut sum, mut power) = ((x - mean) * v, 2.0 * x * v);
    for odd in (3..25).step_by(2) {
        power *= v * v;
        let previous = sum;
        sum += power / f64::from(odd);
        if sum == previous {
            break;
        }
    }
    sum
}

/// The log probability of `x` successes in `n` trials, where `q` is `1 - p`.
pub fn log_binomial(x: f64, n: f64, p: f64, q: f64) -> f64 {
    let log_of = |p: f64, q: f64| if q < p { (-q).ln_1p() } else { p.ln() };
    if n == 0.0 {
        0.0
    } else if x == 0.0 {
        n * log_of(q, p)
    } else if x == n {
        n * log_of(p, q)
    } else {
        let errors = stirling_error(n) - stirling_error(x) - stirling_error(n - x);
        errors - deviance(x, n * p) - deviance(n - x, n * q) - 0.5 * (LN_TAU + x.ln() + (-x / n).ln_1p())
    }
}

pub fn log_poisson(x: f64, mean: f64) -> f64 {
    if x == 0.0 { -mean } else { -stirling_error(x) - deviance(x, mean) - 0.5 * (LN_TAU + x.ln()) }
}
