//! The variable metric method of Broyden, Fletcher, Goldfarb and Shanno, as arranged by Nash (1990, algorithm 21).

use super::{Curvature, Ending, Minimum, Spot, Stopping, Surface, difference, moved};
use crate::stats::model::dot;

const STEP_REDUCTION: f64 = 0.2;
/// The share of the gain that the slope promises which a step must deliver.
const ACCEPTABLE_GAIN: f64 = 1e-4;
/// A move that is lost when added to this is no move.
const YARDSTICK: f64 = 10.0;

pub fn bfgs<S: Surface>(surface: &mut S, mut here: Spot, stopping: Stopping) -> Result<Minimum, S::Error> {
    let (n, mut gradient) = (here.x.len(), surface.gradient(&here.x)?);
    let (mut heights, mut gradients, mut updates) = (1, 1, 0);
    let mut inverse = Curvature::uniform(n, 1.0);
    let ending = loop {
        if updates == 0 {
            inverse = Curvature::uniform(n, 1.0);
        }
        let direction: Vec<f64> = inverse.times(&gradient).iter().map(|x| -x).collect();
        let found = backtrack(surface, &here, &direction, dot(&direction, &gradient), &mut heights)?;
        let is_gain = |new: &Spot| {
            new.height > stopping.absolute && (new.height - here.height).abs() > stopping.least_gain(here.height)
        };
        match found {
            Some((new, length)) if is_gain(&new) => {
                let new_gradient = surface.gradient(&new.x)?;
                let step: Vec<f64> = direction.iter().map(|x| length * x).collect();
                let has_learnt = update(&mut inverse, &step, &difference(&new_gradient, &gradient));
                updates = if has_learnt && updates < 2 * n { updates + 1 } else { 0 };
                (here, gradient, gradients) = (new, new_gradient, gradients + 1);
            }
            // Before giving up, try once more straight downhill.
            stalled => {
                here = stalled.map_or(here, |(new, _)| new);
                if std::mem::take(&mut updates) == 0 {
                    break Ending::SmallGain;
                }
            }
        }
        if gradients >= stopping.most_iterations {
            break Ending::OutOfIterations;
        }
    };
    Ok(Minimum { best: here, heights, gradients: Some(gradients), ending })
}

/// The first acceptable point along `direction`, with its multiple of that.
fn backtrack<S: Surface>(
    surface: &mut S,
    from: &Spot,
    direction: &[f64],
    slope: f64,
    heights: &mut usize,
) -> Result<Option<(Spot, f64)>, S::Error> {
    let mut length = 1.0;
    while slope < 0.0 && length > 0.0 {
        let x = moved(&from.x, length, direction);
        if x.iter().zip(&from.x).all(|(new, old)| YARDSTICK + new == YARDSTICK + old) {
            break;
        }
        let trial = Spot::on(surface, x)?;
        *heights += 1;
        if trial.height.is_finite() && trial.height <= from.height + slope * length * ACCEPTABLE_GAIN {
            return Ok(Some((trial, length)));
        }
        length *= STEP_REDUCTION;
    }
    Ok(None)
}

/// Updates the inverse of the curvature, unless the surface did not bend upward along the step.
fn update(inverse: &mut Curvature, step: &[f64], change: &[f64]) -> bool {
    let bend = dot(step, change);
    if bend > 0.0 {
        let implied = inverse.times(change);
        let stretch = 1.0 + dot(&implied, change) / bend;
        inverse.add(|i, j| (stretch * step[i] * step[j] - implied[i] * step[j] - step[i] * implied[j]) / bend);
    }
    bend > 0.0
}
