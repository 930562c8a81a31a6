//! The quasi-Newton method of Dennis and Schnabel (1983), with a backtracking line search and
//! differences for the gradient.

use super::{Curvature, Ending, Spot, difference, moved};
use crate::stats::model::dot;

#[derive(Clone, Copy, Debug)]
pub struct Secant {
    /// The size that the function has near its minimum.
    pub typical_height: f64,
    /// The relative error in its values.
    pub noise: f64,
    pub least_gradient: f64,
    pub least_step: f64,
    pub longest_step: f64,
    pub most_iterations: usize,
}

#[derive(Clone, Debug)]
pub struct SecantResult {
    pub best: Spot,
    pub gradient: Vec<f64>,
    pub iterations: usize,
    pub ending: Ending,
}

pub fn secant<E>(
    f: &mut impl FnMut(&[f64]) -> Result<f64, E>,
    start: Vec<f64>,
    settings: Secant,
) -> Result<SecantResult, E> {
    let (mut here, all) = (Spot { height: f(&start)?, x: start.clone() }, Vec::from_iter(0..start.len()));
    let (mut gradient, mut is_central) = (settings.gradient(f, &here, false)?, false);
    let mut curvature = Curvature::uniform(all.len(), 1.0);
    let (mut iterations, mut long_steps, mut is_scaled) = (0, 0, false);
    let mut ending = settings.is_level(&here, &gradient).then_some(Ending::SmallGradient);
    while ending.is_none() {
        let Some(there) = settings.backtrack(f, &here, &gradient, curvature.newton_step(&gradient, &all))? else {
            if is_central {
                (ending, iterations) = (Some(Ending::Stuck), iterations + 1);
            } else {
                (gradient, is_central) = (settings.gradient(f, &here, true)?, true);
            }
            continue;
        };
        let (step, new_gradient) = (difference(&there.x, &here.x), settings.gradient(f, &there, is_central)?);
        iterations += 1;
        long_steps = if norm(&step) > 0.99 * settings.longest_step { long_steps + 1 } else { 0 };
        ending = match () {
            _ if settings.is_level(&there, &new_gradient) => Some(Ending::SmallGradient),
            _ if relative_size(&step, &there.x) <= settings.least_step => Some(Ending::SmallStep),
            _ if iterations >= settings.most_iterations => Some(Ending::OutOfIterations),
            _ => (long_steps >= 5).then_some(Ending::Unbounded),
        };
        let change = difference(&new_gradient, &gradient);
        if dot(&step, &change) >= f64::EPSILON.sqrt() * norm(&step) * norm(&change) && norm(&change) > 0.0 {
            if !std::mem::replace(&mut is_scaled, true) {
                curvature = Curvature::uniform(all.len(), dot(&step, &change) / dot(&step, &step));
            }
            curvature.learn(&step, &change);
        }
        (here, gradient) = (there, new_gradient);
    }
    Ok(SecantResult { best: here, gradient, iterations, ending: ending.unwrap_or(Ending::Stuck) })
}

fn norm(x: &[f64]) -> f64 {
    dot(x, x).sqrt()
}

/// The largest change that a step makes to a variable, relative to the variable or to 1.
fn relative_size(step: &[f64], x: &[f64]) -> f64 {
    step.iter().zip(x).map(|(step, x)| step.abs() / x.abs().max(1.0)).fold(0.0, f64::max)
}

fn nudged(x: &[f64], i: usize, step: f64) -> Vec<f64> {
    let mut x = x.to_vec();
    x[i] += step;
    x
}

impl Secant {
    fn is_level(&self, spot: &Spot, gradient: &[f64]) -> bool {
        let scale = spot.height.abs().max(self.typical_height);
        gradient.iter().zip(&spot.x).all(|(slope, x)| slope.abs() * x.abs().max(1.0) / scale <= self.least_gradient)
    }

    fn gradient<E>(
        &self,
        f: &mut impl FnMut(&[f64]) -> Result<f64, E>,
        at: &Spot,
        is_central: bool,
    ) -> Result<Vec<f64>, E> {
        let slope = |i: usize| {
            let step = if is_central { self.noise.cbrt() } else { self.noise.sqrt() } * at.x[i].abs().max(1.0);
            let ahead = f(&nudged(&at.x, i, step))?;
            Ok(if is_central {
                (ahead - f(&nudged(&at.x, i, -step))?) / (2.0 * step)
            } else {
                (ahead - at.height) / step
            })
        };
        (0..at.x.len()).map(slope).collect()
    }

    /// The second derivatives by forward differences, column by column.
    pub fn hessian<E>(&self, f: &mut impl FnMut(&[f64]) -> Result<f64, E>, at: &Spot) -> Result<Vec<f64>, E> {
        let (n, steps) = (at.x.len(), Vec::from_iter(at.x.iter().map(|x| (x + self.noise.cbrt() * x.max(1.0)) - x)));
        let ahead = (0..n).map(|i| f(&nudged(&at.x, i, steps[i]))).collect::<Result<Vec<f64>, E>>()?;
        let mut hessian = vec![0.0; n * n];
        for (i, j) in (0..n).flat_map(|i| (i..n).map(move |j| (i, j))) {
            let both = f(&nudged(&nudged(&at.x, i, steps[i]), j, steps[j]))?;
            hessian[i * n + j] = ((at.height - ahead[i]) + (both - ahead[j])) / (steps[i] * steps[j]);
            hessian[j * n + i] = hessian[i * n + j];
        }
        Ok(hessian)
    }

    /// Shortens the step, first by a parabola and then by cubics, until it gains enough.
    fn backtrack<E>(
        &self,
        f: &mut impl FnMut(&[f64]) -> Result<f64, E>,
        from: &Spot,
        gradient: &[f64],
        mut step: Vec<f64>,
    ) -> Result<Option<Spot>, E> {
        let shortening = (self.longest_step / norm(&step)).min(1.0);
        step.iter_mut().for_each(|x| *x *= shortening);
        let (slope, shortest) = (dot(gradient, &step), self.least_step / relative_size(&step, &from.x));
        let (mut length, mut earlier): (f64, Option<(f64, f64)>) = (1.0, None);
        loop {
            let x = moved(&from.x, length, &step);
            let height = f(&x)?;
            if height <= from.height + 1e-4 * slope * length {
                return Ok(Some(Spot { x, height }));
            }
            if length < shortest || length < f64::MIN_POSITIVE {
                return Ok(None);
            }
            let bend = (height - from.height - length * slope) / (length * length);
            let proposed = match earlier {
                _ if height == f64::MAX => 0.0,
                None => -slope / (2.0 * bend),
                Some((earlier_length, earlier_bend)) => {
                    let cube = (bend - earlier_bend) / (length - earlier_length);
                    let square = bend - cube * length;
                    (((square * square - 3.0 * cube * slope).sqrt() - square) / (3.0 * cube)).min(length / 2.0)
                }
            };
            earlier = (height < f64::MAX).then_some((length, bend));
            length = proposed.max(length / 10.0);
        }
    }
}
