//! Rounding to decimal places and to significant digits.

use super::elementary::{check_numeric, elementwise, pairwise};
use crate::library::prelude::*;

builtins! {
    /// Rounds to a number of decimal places. An exact half goes to the even digit, so `round(2.5)` is 2.
    ///
    /// - digits: the places after the point. With -1 it rounds to tens.
    ///
    /// > round(3.14159, 2)
    "round(x, digits = 0, ...)" => |x, digits| pairwise(x, digits, round), group("Math"), ignores_dots;

    /// Rounds to a number of significant digits.
    ///
    /// > signif(123456, 2)
    "signif(x, digits = 6)" => |x, digits| pairwise(x, digits, signif), group("Math");

    /// Rounds down to a whole number.
    ///
    /// > floor(c(2.7, -2.7))
    "floor(x)" => |x| elementwise(x, f64::floor), group("Math");

    /// Rounds up to a whole number.
    ///
    /// > ceiling(c(2.1, -2.1))
    "ceiling(x)" => |x| elementwise(x, f64::ceil), group("Math");

    /// Drops the fraction, which rounds towards zero.
    ///
    /// > trunc(c(2.7, -2.7))
    "trunc(x, ...)" => |x| elementwise(x, f64::trunc), group("Math"), ignores_dots;

    /// Rounds to zero the numbers that are tiny beside the largest, such as rounding errors.
    ///
    /// > zapsmall(c(1, 1e-20))
    "zapsmall(x, digits = getOption(\"digits\"), mFUN, min.d = 0L)" => zapsmall, refuses("mFUN");
}

/// The largest power of ten that a double can hold.
const MAX_EXPONENT: f64 = f64::MAX_10_EXP as f64;

/// Of the two numbers with `digits` decimals on either side of `x`, the nearer as doubles measure it.
/// So `round(0.15, 1)` is 0.1, as 0.15 is stored a little low.
pub fn round(x: f64, digits: f64) -> f64 {
    let digits = (digits + 0.5).floor();
    if digits == 0.0 || !x.is_finite() {
        return x.round_ties_even();
    }
    let (size, scale) = (x.abs(), Scale::new(digits));
    let scaled = scale.up(size);
    // A double has no digits to round beyond its fifteenth.
    let binary_exponent = f64::from((size.to_bits() >> 52) as i32 - 1023);
    if digits + (binary_exponent + 0.5) * std::f64::consts::LOG10_2 > f64::from(f64::DIGITS) || x == 0.0 {
        return x;
    }
    let (below, above) = (scale.down(scaled.floor()), scale.down(scaled.ceil()));
    let is_below = match (size - below).partial_cmp(&(above - size)) {
        Some(std::cmp::Ordering::Equal) => scaled.floor() % 2.0 == 0.0,
        nearer => nearer != Some(std::cmp::Ordering::Greater),
    };
    if digits < -MAX_EXPONENT { 0.0 } else { if is_below { below } else { above }.copysign(x) }
}

pub fn signif(x: f64, digits: f64) -> f64 {
    if x == 0.0 || !x.is_finite() || digits > 22.0 {
        return x;
    }
    let scale = Scale::new(digits.round().max(1.0) - 1.0 - x.abs().log10().floor());
    Some(scale.down(scale.up(x).round_ties_even())).filter(|rounded| rounded.is_finite()).unwrap_or(x)
}

/// Moves the decimal point. It divides rather than multiply by a negative power, which is inexact.
struct Scale {
    factor: f64,
    /// What is left of a power too large for one double.
    excess: f64,
    is_negative: bool,
}

impl Scale {
    fn new(exponent: f64) -> Scale {
        // Powers of ten up to 22 are exact, however they are multiplied out.
        let power = |exponent: f64| if exponent <= 22.0 { 10f64.powi(exponent as i32) } else { 10f64.powf(exponent) };
        let first = exponent.abs().min(MAX_EXPONENT);
        Scale { factor: power(first), excess: power(exponent.abs() - first), is_negative: exponent < 0.0 }
    }

    fn up(&self, x: f64) -> f64 {
        if self.is_negative { x / self.factor } else { x * self.factor * self.excess }
    }

    fn down(&self, x: f64) -> f64 {
        if self.is_negative { x * self.factor } else { x / self.factor / self.excess }
    }
}

fn zapsmall(r: &mut Interpreter, x: Value, digits: Option<f64>, fewest_digits: f64) -> Result<Value> {
    check_numeric(&x)?;
    let digits = digits.unwrap_or(r.options.digits() as f64);
    let largest = x.doubles()?.iter().fold(0.0, |largest, x| x.abs().max(largest));
    pairwise(x, if largest > 0.0 { (digits - largest.log10()).max(fewest_digits) } else { digits }.into(), round)
}
