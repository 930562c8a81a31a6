//! Breaking ties with a little noise.

use super::with_generator;
use crate::library::mathematics::round;
use crate::library::prelude::*;
use crate::stats::describe::sorted;
use crate::stats::distribution::Uniform;
use crate::stats::random::Random;

builtins! {
    /// Adds a little random noise, so that equal values do not hide each other in a plot.
    ///
    /// - factor: multiplies the usual noise, which is a fifth of the smallest gap between values.
    /// - amount: the most noise to add, instead.
    ///
    /// > jitter(c(1, 1, 2, 2, 3))
    "jitter(x, factor = 1, amount = NULL)" => jitter;
}

fn jitter(r: &mut Interpreter, x: Value, factor: f64, amount: Option<f64>) -> Result<Value> {
    if x.is_empty() {
        return Ok(x);
    } else if !x.is_numeric() {
        let error = error!("'x' must be numeric");
        return Err(if x.is_factor() { error.help("`as.numeric(x)` gives the position of each level") } else { error });
    }
    let xs = x.doubles()?;
    let finite = sorted(&xs.iter().copied().filter(|x| x.is_finite()).collect::<Vec<_>>());
    let amount = match amount {
        None => factor / 5.0 * smallest_gap(&finite),
        Some(0.0) => factor * (span(&finite) / 50.0),
        Some(amount) => amount,
    };
    let noise = with_generator(r, |generator| Uniform { min: -amount, max: amount }.draw_many(generator, xs.len()))?;
    Ok(xs.iter().zip(noise).map(|(x, noise)| x + noise).collect::<Value>().with_attributes_of(&x))
}

/// The range of increasing values or, where that is zero, their size.
fn span(values: &[f64]) -> f64 {
    let (lowest, highest) = (values.first().unwrap_or(&0.0), values.last().unwrap_or(&0.0));
    [highest - lowest, lowest.abs()].into_iter().find(|&span| span != 0.0).unwrap_or(1.0)
}

/// The least distance between increasing values that differ in the first four digits of their span.
fn smallest_gap(values: &[f64]) -> f64 {
    let decimals = 3.0 - span(values).log10().floor();
    let mut rounded: Vec<f64> = values.iter().map(|&x| round(x, decimals)).collect();
    rounded.dedup();
    rounded.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or_else(|| span(&rounded) / 10.0)
}
