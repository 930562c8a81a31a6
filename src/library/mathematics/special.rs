//! The gamma function and its relatives, and Bessel functions.

use super::elementary::{elementwise, pairwise};
use crate::library::prelude::*;

builtins! {
    /// The product of the whole numbers up to `x`: the number of ways to put `x` things in order.
    ///
    /// > factorial(5)
    "factorial(x)" => |x| elementwise(x, |x| gamma(x + 1.0));

    /// The logarithm of the factorial, which does not overflow.
    ///
    /// > lfactorial(1000)
    "lfactorial(x)" => |x| elementwise(x, |x| log_gamma(x + 1.0));

    /// The number of ways to choose `k` things from `n`, in no particular order.
    ///
    /// > choose(49, 6)
    "choose(n, k)" => |n, k| pairwise(n, whole_counts(k)?, choose);

    /// The logarithm of `choose(n, k)`, which does not overflow.
    ///
    /// > lchoose(2000, 1000)
    "lchoose(n, k)" => |n, k| pairwise(n, whole_counts(k)?, log_choose);

    /// The gamma function, which extends the factorial: `gamma(n)` is `factorial(n - 1)`.
    ///
    /// > gamma(0.5)^2
    "gamma(x)" => |x| elementwise(x, gamma), group("Math");

    /// The logarithm of the size of the gamma function.
    ///
    /// > lgamma(200)
    "lgamma(x)" => |x| elementwise(x, log_gamma), group("Math");

    /// The derivative of `lgamma`.
    ///
    /// > digamma(1)
    "digamma(x)" => |x| elementwise(x, |x| polygamma(x, 0.0)), group("Math");

    /// The second derivative of `lgamma`.
    ///
    /// > trigamma(1)
    "trigamma(x)" => |x| elementwise(x, |x| polygamma(x, 1.0)), group("Math");

    /// Any derivative of `digamma`.
    ///
    /// > psigamma(2, deriv = 2)
    "psigamma(x, deriv = 0L)" => |x, order| pairwise(x, order, polygamma);

    /// The beta function, `gamma(a) * gamma(b) / gamma(a + b)`.
    ///
    /// > beta(2, 3)
    "beta(a, b)" => |a, b| pairwise(a, b, beta);

    /// The logarithm of the beta function.
    ///
    /// > lbeta(200, 300)
    "lbeta(a, b)" => |a, b| pairwise(a, b, log_beta);

    /// The Bessel function of the first kind.
    ///
    /// > besselJ(1, 0)
    "besselJ(x, nu)" => |x, order| pairwise(x, order, |x, order| bessel(x, order, xsf::bessel_j));

    /// The Bessel function of the second kind.
    ///
    /// > besselY(1, 0)
    "besselY(x, nu)" => |x, order| pairwise(x, order, |x, order| bessel(x, order, xsf::bessel_y));

    /// The modified Bessel function of the first kind.
    ///
    /// > besselI(1, 0)
    "besselI(x, nu, expon.scaled = FALSE)" => |x, order, is_scaled: bool| {
        pairwise(x, order, |x, order| bessel(x, order, if is_scaled { xsf::bessel_ie } else { xsf::bessel_i }))
    };

    /// The modified Bessel function of the second kind.
    ///
    /// > besselK(1, 0)
    "besselK(x, nu, expon.scaled = FALSE)" => |x, order, is_scaled: bool| {
        pairwise(x, order, |x, order| bessel(x, order, if is_scaled { xsf::bessel_ke } else { xsf::bessel_k }))
    };
}

/// A count within this of a whole number is taken to be one.
const WHOLE_TOLERANCE: f64 = 1e-7;

/// Below this, a binomial coefficient is multiplied out.
const SHORT_PRODUCT: f64 = 30.0;

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x.fract() == 0.0
}

fn gamma(x: f64) -> f64 {
    match x {
        _ if is_pole(x) => f64::NAN,
        // Multiplying out gives small factorials the last digits that R shows for them.
        ..=50.0 if x.fract() == 0.0 => (1..x as i32).map(f64::from).product(),
        _ => xsf::gamma(x),
    }
}

fn log_gamma(x: f64) -> f64 {
    if is_pole(x) { f64::INFINITY } else { xsf::gammaln(x) }
}

fn polygamma(x: f64, order: f64) -> f64 {
    match order.round() {
        ..0.0 => f64::NAN,
        order if is_pole(x) => [f64::NAN, f64::INFINITY][order as usize % 2],
        0.0 => xsf::digamma(x),
        1.0 => xsf::trigamma(x),
        order => -(-1f64).powf(order) * gamma(order + 1.0) * xsf::zeta(order + 1.0, x),
    }
}

fn beta(a: f64, b: f64) -> f64 {
    let direct = gamma(a) / gamma(a + b) * gamma(b);
    if a.min(b) > 0.0 && direct.is_normal() { direct } else { log_beta(a, b).exp() }
}

fn log_beta(a: f64, b: f64) -> f64 {
    match (a.min(b), a.max(b)) {
        (..0.0, _) => f64::NAN,
        (0.0, _) => f64::INFINITY,
        (_, f64::INFINITY) => f64::NEG_INFINITY,
        _ => xsf::betaln(a, b),
    }
}

fn whole_counts(counts: Value) -> Result<Value> {
    let is_fractional = |k: &&f64| (*k - k.round()).abs() > WHOLE_TOLERANCE;
    for k in counts.slice::<f64>().unwrap_or_default().iter().filter(is_fractional) {
        warn(format!("'k' ({k:.2}) must be integer, rounded to {}", k.round_ties_even()));
    }
    elementwise(counts, f64::round_ties_even)
}

fn is_whole(n: f64) -> bool {
    (n - n.round()).abs() <= WHOLE_TOLERANCE * n.abs().max(1.0)
}

pub(super) fn choose(n: f64, k: f64) -> f64 {
    let k = if is_whole(n) && n >= 0.0 { k.min(n.round() - k) } else { k };
    let count = match k {
        ..0.0 => 0.0,
        ..SHORT_PRODUCT => (0..k as i32).map(f64::from).fold(1.0, |count, j| count * ((n - j) / (j + 1.0))),
        _ if n < 0.0 => (-1f64).powf(k) * choose(k - n - 1.0, k),
        _ => log_choose(n, k).exp() * xsf::gammasgn(n - k + 1.0),
    };
    if is_whole(n) { count.round() } else { count }
}

fn log_choose(n: f64, k: f64) -> f64 {
    match k {
        ..0.0 => f64::NEG_INFINITY,
        0.0 => 0.0,
        1.0 => n.abs().ln(),
        _ if n < 0.0 => log_choose(k - n - 1.0, k),
        _ if is_whole(n) && n.round() - k < 2.0 => log_choose(n.round(), n.round() - k),
        _ if n < k - 1.0 => log_gamma(n + 1.0) - log_gamma(k + 1.0) - log_gamma(n - k + 1.0),
        _ => -n.ln_1p() - log_beta(n - k + 1.0, k + 1.0),
    }
}

fn bessel(x: f64, order: f64, function: fn(f64, f64) -> f64) -> f64 {
    /// The work grows with the order.
    const LARGEST_ORDER: f64 = 1e7;
    if x < 0.0 || order.abs() > LARGEST_ORDER { f64::NAN } else { function(order, x) }
}
