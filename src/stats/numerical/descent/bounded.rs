//! Limited-memory BFGS within bounds (Byrd, Lu, Nocedal and Zhu 1995). The curvature is held as a
//! full matrix, which is the same model and suits the few parameters of a likelihood.

use super::line_search::{self, Probe};
use super::{Curvature, Ending, Minimum, Spot, Surface, difference, moved};
use crate::stats::model::dot;
use std::collections::VecDeque;

#[derive(Clone, Debug)]
pub struct Bounded {
    /// The least and the greatest value of each variable.
    pub limits: Vec<[f64; 2]>,
    /// How many of the latest steps shape the curvature.
    pub memory: usize,
    pub least_relative_gain: f64,
    pub least_gradient: f64,
    pub most_iterations: usize,
}

/// A step, and the change in the gradient along it.
struct Lesson {
    step: Vec<f64>,
    change: Vec<f64>,
}

/// `here` must be within the limits.
pub fn bounded_bfgs<S: Surface>(surface: &mut S, mut here: Spot, problem: &Bounded) -> Result<Minimum, S::Error> {
    let (mut gradient, mut lessons) = (surface.gradient(&here.x)?, VecDeque::new());
    let (mut evaluations, mut iterations, mut has_stalled) = (1, 0, false);
    let ending = loop {
        let projected = difference(&problem.clamped(difference(&here.x, &gradient)), &here.x);
        if iterations > problem.most_iterations {
            break Ending::OutOfIterations;
        } else if projected.iter().all(|x| x.abs() <= problem.least_gradient) {
            break Ending::SmallGradient;
        } else if has_stalled {
            break Ending::SmallGain;
        }
        let direction = difference(&problem.target(&here.x, &gradient, &remembered(&lessons, here.x.len())), &here.x);
        let start = Probe { length: 0.0, height: here.height, slope: dot(&gradient, &direction) };
        let (length, longest) = problem.step_lengths(&here.x, &direction, iterations == 0);
        let (mut there, mut new_gradient) = (here.clone(), gradient.clone());
        let probe = |length: f64| {
            there = Spot::on(surface, problem.clamped(moved(&here.x, length, &direction)))?;
            (new_gradient, evaluations) = (surface.gradient(&there.x)?, evaluations + 1);
            Ok(Probe { length, height: there.height, slope: dot(&new_gradient, &direction) })
        };
        let found = if start.slope < 0.0 { line_search::search(probe, start, length, longest)? } else { None };
        match found {
            None if lessons.is_empty() => break Ending::Stuck,
            None => lessons.clear(),
            Some(end) => {
                if end.slope - start.slope > f64::EPSILON * -start.slope {
                    lessons.push_front(Lesson {
                        step: difference(&there.x, &here.x),
                        change: difference(&new_gradient, &gradient),
                    });
                    lessons.truncate(problem.memory);
                }
                let scale = here.height.abs().max(there.height.abs()).max(1.0);
                has_stalled = here.height - there.height <= problem.least_relative_gain * scale;
                (here, gradient, iterations) = (there, new_gradient, iterations + 1);
            }
        }
    };
    Ok(Minimum { best: here, heights: evaluations, gradients: Some(evaluations), ending })
}

/// The lessons come latest first.
fn remembered(lessons: &VecDeque<Lesson>, size: usize) -> Curvature {
    let scale = lessons.front().map_or(1.0, |last| dot(&last.change, &last.change) / dot(&last.step, &last.change));
    let mut curvature = Curvature::uniform(size, scale);
    lessons.iter().rev().for_each(|lesson| curvature.learn(&lesson.step, &lesson.change));
    curvature
}

impl Bounded {
    pub fn clamped(&self, mut x: Vec<f64>) -> Vec<f64> {
        x.iter_mut().zip(&self.limits).for_each(|(x, &[least, most])| *x = x.max(least).min(most));
        x
    }

    /// For each variable, the multiple of `direction` that takes it to a limit.
    fn room<'a>(&'a self, x: &'a [f64], direction: &'a [f64]) -> impl Iterator<Item = f64> {
        (0..x.len()).map(move |i| match direction[i] {
            0.0 => f64::INFINITY,
            rate => (self.limits[i][usize::from(rate > 0.0)] - x[i]) / rate,
        })
    }

    /// The lowest point of the quadratic model over the variables that are free at the Cauchy point.
    fn target(&self, x: &[f64], gradient: &[f64], curvature: &Curvature) -> Vec<f64> {
        let model_gradient = |at: &[f64]| moved(gradient, 1.0, &curvature.times(&difference(at, x)));
        let mut downhill: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        let mut corners: Vec<(f64, usize)> = self.room(x, &downhill).zip(0..).collect();
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut point, mut travelled, mut fixed) = (x.to_vec(), 0.0, 0);
        for &(corner, i) in &corners {
            let to_bottom =
                (-dot(&model_gradient(&point), &downhill) / dot(&downhill, &curvature.times(&downhill))).max(0.0);
            if to_bottom < corner - travelled {
                point = moved(&point, to_bottom, &downhill);
                break;
            }
            point = moved(&point, corner - travelled, &downhill);
            point[i] = self.limits[i][usize::from(downhill[i] > 0.0)];
            (downhill[i], travelled, fixed) = (0.0, corner, fixed + 1);
        }
        let free: Vec<usize> = corners[fixed..].iter().map(|&(_, i)| i).collect();
        let step = curvature.newton_step(&model_gradient(&point), &free);
        moved(&point, self.room(&point, &step).fold(1.0, f64::min).max(0.0), &step)
    }

    /// The length to try first, and the longest allowed.
    fn step_lengths(&self, x: &[f64], direction: &[f64], is_first: bool) -> (f64, f64) {
        let mut limits = self.limits.iter().flatten();
        let (is_boxed, is_limited) = (limits.clone().all(|x| x.is_finite()), limits.any(|x| x.is_finite()));
        let longest = if is_first && is_limited { 1.0 } else { self.room(x, direction).fold(1e10, f64::min) };
        let length = if is_first && !is_boxed { 1.0 / dot(direction, direction).sqrt() } else { 1.0 };
        (length.min(longest), longest)
    }
}
