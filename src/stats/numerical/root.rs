//! Zeros of a function of one variable, by the method of Brent (1973, chapter 4).

use super::Point;
use std::convert::Infallible;

#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub x: f64,
    /// How many times the function was evaluated.
    pub iterations: usize,
    /// The width of the last bracket.
    pub precision: f64,
    pub has_converged: bool,
}

/// A zero between two points at which the function has opposite signs.
pub fn brent<E>(
    f: &mut impl FnMut(f64) -> Result<f64, E>,
    [lower, upper]: [Point; 2],
    tolerance: f64,
    most_iterations: usize,
) -> Result<Root, E> {
    if let Some(end) = [lower, upper].into_iter().find(|end| end.y == 0.0) {
        return Ok(Root { x: end.x, iterations: 0, precision: 0.0, has_converged: true });
    }
    let (mut previous, mut best, mut opposite) = (lower, upper, lower);
    for iterations in 0..=most_iterations {
        let last_step = best.x - previous.x;
        if opposite.y.abs() < best.y.abs() {
            (previous, best, opposite) = (best, opposite, best);
        }
        let least_step = 2.0 * f64::EPSILON * best.x.abs() + tolerance / 2.0;
        let bisection = (opposite.x - best.x) / 2.0;
        if bisection.abs() <= least_step || best.y == 0.0 {
            return Ok(Root { x: best.x, iterations, precision: 2.0 * bisection.abs(), has_converged: true });
        }
        let mut step = bisection;
        if last_step.abs() >= least_step && previous.y.abs() > best.y.abs() {
            let (p, q) = interpolated_step(previous, best, opposite);
            if p < 1.5 * bisection * q - (least_step * q).abs() / 2.0 && p < (last_step * q / 2.0).abs() {
                step = p / q;
            }
        }
        if step.abs() < least_step {
            step = if step > 0.0 { least_step } else { -least_step };
        }
        (previous, best) = (best, Point::on(f, best.x + step)?);
        if best.y.signum() == opposite.y.signum() && best.y != 0.0 {
            opposite = previous;
        }
    }
    Ok(Root { x: best.x, iterations: most_iterations, precision: (opposite.x - best.x).abs(), has_converged: false })
}

/// The secant or inverse quadratic step from `best`, as a fraction whose numerator is not negative.
fn interpolated_step(previous: Point, best: Point, opposite: Point) -> (f64, f64) {
    let (width, s) = (opposite.x - best.x, best.y / previous.y);
    let (p, q) = if previous.x == opposite.x {
        (width * s, 1.0 - s)
    } else {
        let (q, r) = (previous.y / opposite.y, best.y / opposite.y);
        (s * (width * q * (q - r) - (best.x - previous.x) * (r - 1.0)), (q - 1.0) * (r - 1.0) * (s - 1.0))
    };
    if p > 0.0 { (p, -q) } else { (-p, q) }
}

/// [`brent`] for a function that cannot fail. `None` if it has one sign at both ends.
pub fn solve(f: impl Fn(f64) -> f64, lower: f64, upper: f64, tolerance: f64) -> Option<f64> {
    let ends = [lower, upper].map(|x| Point { x, y: f(x) });
    brackets(ends).then(|| {
        let Ok(root) = brent(&mut |x| Ok::<_, Infallible>(f(x)), ends, tolerance, 1000);
        root.x
    })
}

pub fn brackets([lower, upper]: [Point; 2]) -> bool {
    (lower.y <= 0.0 && upper.y >= 0.0) || (lower.y >= 0.0 && upper.y <= 0.0)
}

/// How a function is known to cross zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing {
    Unknown,
    Downward,
    Upward,
}

/// Moves the ends outward, in steps that start at 1% and double, until they bracket a zero.
/// Gives the number of steps, or `None` if `most_steps` were too few.
pub fn widen<E>(
    f: &mut impl FnMut(f64) -> Result<f64, E>,
    ends: &mut [Point; 2],
    crossing: Crossing,
    most_steps: usize,
) -> Result<Option<usize>, E> {
    const OUTWARD: [f64; 2] = [-1.0, 1.0];
    let mut strides = [0, 1].map(|side| OUTWARD[side] * 0.01 * ends[side].x.abs().max(1e-4));
    let rise = if crossing == Crossing::Downward { -1.0 } else { 1.0 };
    for steps in 0..=most_steps {
        let sides = match crossing {
            Crossing::Unknown if !brackets(*ends) => 0..2,
            Crossing::Unknown => return Ok(Some(steps)),
            _ if rise * ends[0].y > 0.0 => 0..1,
            _ if rise * ends[1].y < 0.0 => 1..2,
            _ => return Ok(Some(steps)),
        };
        for side in sides.filter(|&side| (ends[side].x + strides[side]).is_finite()).collect::<Vec<_>>() {
            let further = Point::on(f, ends[side].x + strides[side])?;
            if further.y.is_nan() {
                strides[side] /= 2.0;
            } else {
                (ends[side], strides[side]) = (further, 2.0 * strides[side]);
            }
        }
    }
    Ok(None)
}
