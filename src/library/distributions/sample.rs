//! Drawing from a vector: `sample` and `sample.int`.

use super::with_generator;
use crate::library::prelude::*;
use crate::stats::random::{WeightedSampler, weighted_without_replacement};

builtins! {
    /// Draws elements of `x` at random. A single number `x` stands for `1:x`.
    ///
    /// - size: how many to draw. Without it, `x` is shuffled.
    /// - replace: `TRUE` to put each element back, so that it can be drawn again.
    /// - prob: a weight for each element, if they are not equally likely.
    ///
    /// > sample(c("heads", "tails"), 5, replace = TRUE)
    "sample(x, size, replace = FALSE, prob = NULL)" => sample;

    /// Draws whole numbers from 1 to `n` at random.
    ///
    /// > sample.int(49, 6)
    "sample.int(n, size = n, replace = FALSE, prob = NULL, \
     useHash = (n > 1e7 && !replace && is.null(prob) && size <= n/2))"
        => sample_int;
}

fn sample(r: &mut Interpreter, x: Value, size: Option<Value>, replace: Value, prob: Option<Numbers>) -> Result<Value> {
    if let Some(n) = x.as_f64().filter(|n| x.is_numeric() && n.is_finite() && *n >= 1.0) {
        return sample_int(r, n, size, replace, prob, None);
    }
    if x.attributes().is_some() || !x.is_vector() {
        let len = if x.is_object() { r.call_on("length", &x)?.as_f64().unwrap_or(0.0) } else { x.len() as f64 };
        let positions = sample_int(r, len, size, replace, prob, None)?;
        return r.call_base("[", vec![x.into(), positions.into()]);
    }
    let indices = Design::new(x.len() as f64, size, &replace, prob)?.indices(r)?;
    Ok(match x.as_range() {
        Some((start, _)) => indices.into_iter().map(|i| start.wrapping_add_unsigned(i)).collect(),
        None => with_elements!(x, elements => gather(elements, &indices)),
    })
}

fn gather<T: Element>(elements: &[T], indices: &[u32]) -> Value {
    indices.iter().map(|&i| elements[i as usize].clone()).collect()
}

fn sample_int(
    r: &mut Interpreter,
    n: f64,
    size: Option<Value>,
    replace: Value,
    prob: Option<Numbers>,
    use_hash: Option<bool>,
) -> Result<Value> {
    let mut design = Design::new(n, size, &replace, prob)?;
    design.redraws = use_hash.map_or(design.redraws, |wanted| wanted && !design.replaces);
    if design.population <= i32::MAX as u64 {
        return Ok(design.indices(r)?.into_iter().map(|i| i as i32 + 1).collect());
    }
    let indices = with_generator(r, |generator| match design.replaces {
        true => (0..design.size).map(|_| generator.large_index(design.population)).collect(),
        false => generator.distinct_indices_by_redrawing(design.population, design.size),
    })?;
    Ok(indices.into_iter().map(|i| i as f64 + 1.0).collect())
}

/// A request for a sample that can be met.
struct Design {
    population: u64,
    size: usize,
    replaces: bool,
    /// Whether repeats are avoided by drawing again, as they are in a very large population.
    redraws: bool,
    weights: Option<Numbers>,
}

impl Design {
    fn new(n: f64, size: Option<Value>, replace: &Value, weights: Option<Numbers>) -> Result<Design> {
        if replace.len() != 1 {
            return Err(
                error!("invalid 'replace' argument").help("probabilities must be named, as in `prob = c(0.3, 0.7)`")
            );
        }
        let replaces = bool::from_value(replace.clone(), "replace")?;
        let size = match size {
            Some(size) if size.len() == 1 => usize::from_value(size, "size")?,
            Some(size) => {
                let help = format!("`size` is how many to draw, so it is one number, not {}", size.len());
                return Err(error!("invalid 'size' argument").help(help));
            }
            None => usize::from_value(n.into(), "size")?,
        };
        ensure!((0.0..=4.5e15).contains(&n) && (n >= 1.0 || size == 0), "invalid first argument");
        if !replaces && size as f64 > n {
            let help = format!("{size} draws were asked of {n} values: add `replace = TRUE` to allow repeats");
            return Err(error!("cannot take a sample larger than the population when 'replace = FALSE'").help(help));
        }
        if let Some(weights) = &weights {
            if weights.len() != n as usize {
                let help = format!("there are {n} values to draw from, but `prob` has {}", weights.len());
                return Err(error!("incorrect number of probabilities").help(help));
            }
            let possible = count_possible(weights)?;
            ensure!(possible > 0 && (replaces || size <= possible), "too few positive probabilities");
        }
        let redraws = n > 1e7 && !replaces && size as f64 <= n / 2.0;
        Ok(Design { population: n as u64, size, replaces, redraws, weights })
    }

    fn indices(&self, r: &mut Interpreter) -> Result<Vec<u32>> {
        let Design { population, size, .. } = *self;
        with_generator(r, |generator| match &self.weights {
            Some(weights) if self.replaces => {
                let sampler = WeightedSampler::new(weights);
                (0..size).map(|_| sampler.draw(generator) as u32).collect()
            }
            Some(weights) => weighted_without_replacement(generator, weights, size),
            None if self.replaces || size < 2 => generator.indices(population as u32, size),
            None if self.redraws => {
                generator.distinct_indices_by_redrawing(population, size).into_iter().map(|i| i as u32).collect()
            }
            None => generator.distinct_indices(population as u32, size),
        })
    }
}

/// How many of the weights are positive, once they are known to be valid.
pub(super) fn count_possible(weights: &[f64]) -> Result<usize> {
    ensure!(weights.iter().all(|weight| weight.is_finite()), "NA in probability vector");
    ensure!(weights.iter().all(|&weight| weight >= 0.0), "negative probability");
    Ok(weights.iter().filter(|&&weight| weight > 0.0).count())
}
