//! The minimum of a function of several variables.

mod bfgs;
mod bounded;
mod differences;
mod line_search;
mod nelder_mead;
mod secant;

pub use bfgs::bfgs;
pub use bounded::{Bounded, bounded_bfgs};
pub use differences::{Differenced, STEP, gradient, hessian};
pub use nelder_mead::{Moves, nelder_mead};
pub use secant::{Secant, SecantResult, secant};

use crate::stats::model::{Qr, dot};

/// A function to be minimised, which may fail.
pub trait Surface {
    type Error;

    fn height(&mut self, x: &[f64]) -> Result<f64, Self::Error>;
    fn gradient(&mut self, x: &[f64]) -> Result<Vec<f64>, Self::Error>;
}

/// A place, with the height there.
#[derive(Clone, Debug)]
pub struct Spot {
    pub x: Vec<f64>,
    pub height: f64,
}

impl Spot {
    pub fn on<S: Surface>(surface: &mut S, x: Vec<f64>) -> Result<Spot, S::Error> {
        Ok(Spot { height: surface.height(&x)?, x })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stopping {
    /// A height that is low enough.
    pub absolute: f64,
    /// A gain, relative to the height, that is too small to go on for.
    pub relative: f64,
    pub most_iterations: usize,
}

impl Stopping {
    fn least_gain(&self, height: f64) -> f64 {
        self.relative * (height.abs() + self.relative)
    }
}

#[derive(Clone, Debug)]
pub struct Minimum {
    pub best: Spot,
    pub heights: usize,
    pub gradients: Option<usize>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    SmallGain,
    SmallGradient,
    SmallStep,
    OutOfIterations,
    /// No lower point could be found, though the tests of convergence were not met.
    Stuck,
    /// The steps keep having their greatest length.
    Unbounded,
}

/// `x + multiple * direction`.
fn moved(x: &[f64], multiple: f64, direction: &[f64]) -> Vec<f64> {
    x.iter().zip(direction).map(|(x, d)| x + multiple * d).collect()
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    moved(a, -1.0, b)
}

/// A symmetric matrix of second derivatives, or its inverse.
#[derive(Clone)]
struct Curvature(Vec<Vec<f64>>);

impl Curvature {
    fn uniform(size: usize, diagonal: f64) -> Curvature {
        Curvature((0..size).map(|i| (0..size).map(|j| if i == j { diagonal } else { 0.0 }).collect()).collect())
    }

    fn times(&self, x: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| dot(row, x)).collect()
    }

    fn add(&mut self, term: impl Fn(usize, usize) -> f64) {
        for (i, row) in self.0.iter_mut().enumerate() {
            row.iter_mut().enumerate().for_each(|(j, entry)| *entry += term(i, j));
        }
    }

    /// The BFGS update, after which this `step` changes the gradient by `change`.
    fn learn(&mut self, step: &[f64], change: &[f64]) {
        let predicted = self.times(step);
        let (actual_bend, predicted_bend) = (dot(step, change), dot(step, &predicted));
        self.add(|i, j| change[i] * change[j] / actual_bend - predicted[i] * predicted[j] / predicted_bend);
    }

    /// The step to the bottom of the quadratic with this gradient, moving only the `free` variables.
    fn newton_step(&self, gradient: &[f64], free: &[usize]) -> Vec<f64> {
        let block = free.iter().flat_map(|&i| free.iter().map(move |&j| self.0[i][j])).collect();
        let qr = Qr::new(block, free.len(), free.len(), f64::EPSILON);
        let solution = qr.unpivot(&qr.coefficients(&free.iter().map(|&i| -gradient[i]).collect::<Vec<f64>>()), 0.0);
        let mut step = vec![0.0; gradient.len()];
        free.iter().zip(solution).for_each(|(&i, length)| step[i] = length);
        step
    }
}
