//! Derivatives by central differences.

use super::Surface;
use std::convert::Infallible;

/// The usual step, for variables whose size is about 1.
pub const STEP: f64 = 1e-3;

/// The slope in each variable. A step is cut short at the variable's limits.
pub fn gradient<S: Surface>(
    surface: &mut S,
    x: &[f64],
    steps: &[f64],
    limits: &[[f64; 2]],
) -> Result<Vec<f64>, S::Error> {
    let slope = |i: usize| {
        let (mut moved, step, [least, most]) = (x.to_vec(), steps[i], limits[i]);
        moved[i] = (x[i] + step).min(most);
        let ahead = surface.height(&moved)?;
        moved[i] = (x[i] - step).max(least);
        Ok((ahead - surface.height(&moved)?) / (step.min(most - x[i]) + step.min(x[i] - least)))
    };
    (0..x.len()).map(slope).collect()
}

/// The symmetric matrix of second derivatives, from differences of the gradient.
pub fn hessian<S: Surface>(surface: &mut S, x: &[f64], steps: &[f64]) -> Result<Vec<f64>, S::Error> {
    let (n, mut x, mut rows) = (x.len(), x.to_vec(), Vec::new());
    for (i, step) in steps.iter().enumerate() {
        x[i] += step;
        let ahead = surface.gradient(&x)?;
        x[i] -= 2.0 * step;
        let behind = surface.gradient(&x)?;
        x[i] += step;
        rows.extend(ahead.iter().zip(behind).map(|(ahead, behind)| (ahead - behind) / (2.0 * step)));
    }
    Ok((0..n * n).map(|k| 0.5 * (rows[k] + rows[k % n * n + k / n])).collect())
}

/// A function that cannot fail, as a surface whose gradient is found by differences.
pub struct Differenced<F> {
    pub function: F,
    pub steps: Vec<f64>,
    pub limits: Vec<[f64; 2]>,
}

impl<F: Fn(&[f64]) -> f64> Differenced<F> {
    pub fn new(function: F, steps: Vec<f64>) -> Differenced<F> {
        Differenced { function, limits: vec![[f64::NEG_INFINITY, f64::INFINITY]; steps.len()], steps }
    }
}

impl<F: Fn(&[f64]) -> f64> Surface for Differenced<F> {
    type Error = Infallible;

    fn height(&mut self, x: &[f64]) -> Result<f64, Infallible> {
        Ok((self.function)(x))
    }

    fn gradient(&mut self, x: &[f64]) -> Result<Vec<f64>, Infallible> {
        let (steps, limits) = (self.steps.clone(), self.limits.clone());
        gradient(self, x, &steps, &limits)
    }
}
