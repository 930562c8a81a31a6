//! Quantiles found by searching.

use super::{Distribution, Formulas, Support, Tail};

/// The point with this tail, by Halley's method from a good guess. `curve` gives the density at a
/// point, and the slope of its logarithm there. `None` if that does not settle quickly.
#[inline]
pub fn refine(
    family: &impl Formulas,
    mut x: f64,
    p: f64,
    tail: Tail,
    curve: impl Fn(f64) -> (f64, f64),
) -> Option<f64> {
    for _ in 0..4 {
        let (density, log_slope) = curve(x);
        let newton = tail.sign() * (p - family.probability(x, tail)) / density;
        x += newton / (1.0 + 0.5 * newton * log_slope);
        // The error that is left is about the cube of the step.
        if newton.abs() < 1e-5 * x.abs().min(1.0) {
            return Some(x);
        }
    }
    None
}

/// By bisection, for the families that have no better way.
pub fn invert(distribution: &impl Distribution, p: f64, tail: Tail) -> f64 {
    let support = distribution.support();
    // Without this slack, rounding could push `qbinom(pbinom(k))` to `k + 1`.
    let slack = if support.is_discrete { 16.0 * f64::EPSILON * p } else { 0.0 };
    first_point(support, |x| (distribution.probability(x, tail) - p) * tail.sign() >= -slack)
}

/// The lowest point of the support that `is_reached`, which must hold for all higher ones too.
pub fn first_point(support: Support, is_reached: impl Fn(f64) -> bool) -> f64 {
    if is_reached(support.lowest) {
        return support.lowest;
    }
    let (mut below, mut above) = (support.lowest, support.highest);
    loop {
        let middle = if support.is_discrete { whole_between(below, above) } else { double_between(below, above) };
        if middle <= below || middle >= above {
            return above;
        }
        *(if is_reached(middle) { &mut above } else { &mut below }) = middle;
    }
}

fn whole_between(below: f64, above: f64) -> f64 {
    if above.is_finite() { below.midpoint(above).floor() } else { 2.0 * below + 1.0 }
}

/// Halves the number of doubles in the interval, so that 64 steps reach any one of them.
fn double_between(below: f64, above: f64) -> f64 {
    let position = |x: f64| x.abs().to_bits().cast_signed() * x.signum() as i64;
    let middle = position(below).midpoint(position(above));
    f64::from_bits(middle.unsigned_abs()).copysign(middle as f64)
}
