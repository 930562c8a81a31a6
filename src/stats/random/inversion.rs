//! Counts with a small mean, drawn by walking up their distribution function.

use super::{Generator, Sampler};

/// The two ways in which each family of counts is drawn.
pub(super) enum CountSampler<Walk, Rejection> {
    /// The count for a uniform draw, or `None` if rounding has left it past the last one.
    Inversion(Walk),
    Rejection(Rejection),
}

impl<Walk: Fn(f64) -> Option<f64>, Rejection: Sampler> Sampler for CountSampler<Walk, Rejection> {
    #[inline]
    fn draw(&self, generator: &mut Generator) -> f64 {
        match self {
            CountSampler::Inversion(walk) => first_found(generator, walk),
            CountSampler::Rejection(sampler) => sampler.draw(generator),
        }
    }

    fn draws(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        const CELLS: usize = 1024;
        match self {
            CountSampler::Inversion(walk) if n > 4 * CELLS => {
                // Most cells of the unit interval give one count throughout, and so need no walk.
                let edges: Vec<Option<f64>> = (0..=CELLS).map(|i| walk(i as f64 / CELLS as f64)).collect();
                let cells: Vec<Option<f64>> =
                    edges.windows(2).map(|ends| ends[0].filter(|_| ends[0] == ends[1])).collect();
                let look_up = |u: f64| cells[(u * CELLS as f64) as u32 as usize].or_else(|| walk(u));
                (0..n).map(|_| first_found(generator, look_up)).collect()
            }
            _ => (0..n).map(|_| self.draw(generator)).collect(),
        }
    }
}

#[inline(always)]
fn first_found(generator: &mut Generator, walk: impl Fn(f64) -> Option<f64>) -> f64 {
    loop {
        if let Some(count) = walk(generator.uniform()) {
            return count;
        }
    }
}

/// The first count, up to `last`, at which the probabilities add up to more than `u`.
/// `ratio(k)` is the probability of `k` over that of `k - 1`.
#[inline]
pub(super) fn walk(mut u: f64, of_zero: f64, last: f64, ratio: impl Fn(f64) -> f64) -> Option<f64> {
    let (mut count, mut mass) = (0.0, of_zero);
    while u >= mass {
        if count >= last {
            return None;
        }
        u -= mass;
        count += 1.0;
        mass *= ratio(count);
    }
    Some(count)
}
