//! The minimum of a function of one variable: golden sections and parabolas (Brent 1973, chapter 5).

use super::Point;

/// The smaller part of a golden section of 1.
const GOLDEN: f64 = 0.381_966_011_250_105_1;

/// How closely a minimum is to be located.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl From<f64> for Tolerance {
    /// Near a minimum, a function tells apart only half the digits of its argument.
    fn from(absolute: f64) -> Tolerance {
        Tolerance { absolute, relative: f64::EPSILON.sqrt() }
    }
}

/// A local minimum between `lower` and `upper`.
pub fn brent<E>(
    f: &mut impl FnMut(f64) -> Result<f64, E>,
    mut lower: f64,
    mut upper: f64,
    tolerance: impl Into<Tolerance>,
) -> Result<Point, E> {
    let tolerance = tolerance.into();
    let mut best = Point::on(f, lower + GOLDEN * (upper - lower))?;
    let (mut second, mut third) = (best, best);
    let (mut step, mut earlier_step) = (0.0, 0.0_f64);
    loop {
        let middle = (lower + upper) / 2.0;
        let least_step = tolerance.relative * best.x.abs() + tolerance.absolute / 3.0;
        let has_room = (best.x - middle).abs() > 2.0 * least_step - (upper - lower) / 2.0;
        if !has_room {
            return Ok(best);
        }
        let (p, q) = step_to_vertex(best, second, third);
        let is_shrinking = earlier_step.abs() > least_step && p.abs() < (q * 0.5 * earlier_step).abs();
        if is_shrinking && p > q * (lower - best.x) && p < q * (upper - best.x) {
            (earlier_step, step) = (step, p / q);
            if (best.x + step - lower).min(upper - (best.x + step)) < 2.0 * least_step {
                step = if best.x < middle { least_step } else { -least_step };
            }
        } else {
            earlier_step = if best.x < middle { upper } else { lower } - best.x;
            step = GOLDEN * earlier_step;
        }
        let trial = Point::on(f, best.x + step.abs().max(least_step) * if step > 0.0 { 1.0 } else { -1.0 })?;
        if trial.y <= best.y {
            *(if trial.x < best.x { &mut upper } else { &mut lower }) = best.x;
            (third, second, best) = (second, best, trial);
        } else {
            *(if trial.x < best.x { &mut lower } else { &mut upper }) = trial.x;
            if trial.y <= second.y || second.x == best.x {
                (third, second) = (second, trial);
            } else if trial.y <= third.y || third.x == best.x || third.x == second.x {
                third = trial;
            }
        }
    }
}

/// The step from `best` to the vertex of the parabola, as a fraction whose denominator is not negative.
fn step_to_vertex(best: Point, second: Point, third: Point) -> (f64, f64) {
    let r = (best.x - second.x) * (best.y - third.y);
    let s = (best.x - third.x) * (best.y - second.y);
    let (p, q) = ((best.x - third.x) * s - (best.x - second.x) * r, 2.0 * (s - r));
    if q > 0.0 { (-p, q) } else { (p, -q) }
}
