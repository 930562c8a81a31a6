//! `simulate`: new responses drawn from a fitted model.

use super::fitted::Fit;
use crate::library::prelude::*;
use crate::stats::model::Variance;
use crate::value::checked_length;

builtins! {
    /// Draws new responses at random from a fitted model, as a data frame with a column for each set.
    ///
    /// - nsim: how many sets to draw.
    ///
    /// > head(simulate(lm(dist ~ speed, data = cars), nsim = 2, seed = 1))
    "simulate(object, nsim = 1, seed = NULL, ...)" => simulate, generic, ignores_dots;
}

fn simulate(r: &mut Interpreter, object: Value, sets: usize, seed: Option<Value>) -> Result<Value> {
    let fit = Fit::single(&object, "simulate")?;
    let rows = fit.part("fitted.values")?.len();
    let count = checked_length(rows as f64 * sets as f64)?;
    let draws = match seed {
        Some(seed) => with_own_seed(r, &seed, |r| draw(r, fit, count))?,
        None => draw(r, fit, count)?,
    };
    let column = |k: usize| (format!("sim_{}", k + 1), draws.gather(&Vec::from_iter(k * rows..(k + 1) * rows)));
    Ok(Frame::build((0..sets).map(column)).with("row.names", fit.row_names()))
}

/// Leaves the user's stream of random numbers where it was.
fn with_own_seed(
    r: &mut Interpreter,
    seed: &Value,
    work: impl FnOnce(&mut Interpreter) -> Result<Value>,
) -> Result<Value> {
    let name = Symbol::new(".Random.seed");
    let saved = r.global.get(name);
    r.call_on("set.seed", seed)?;
    let result = work(r);
    saved.into_iter().for_each(|state| r.global.set(name, state));
    result
}

fn draw(r: &mut Interpreter, fit: Fit, count: usize) -> Result<Value> {
    let (means, weights) =
        (Value::from(&*fit.numbers("fitted.values")?), fit.prior_weights()?.unwrap_or([1.0][..].into()));
    let mut sample = |sampler: &str, parameters: Vec<Value>| {
        r.call_base(sampler, std::iter::once(count.into()).chain(parameters).map(Arg::from).collect())
    };
    let is_single_trial = || {
        weights.iter().all(|&weight| weight == 1.0)
            && fit.0.field("model").is_some_and(|frame| !frame.item(0).is_factor())
    };
    match fit.family()?.map_or((Variance::Gaussian, false), |family| (family.variance, family.is_quasi)) {
        (Variance::Gaussian, false) => {
            let variance = fit.dispersion()?;
            sample("rnorm", vec![means, weights.iter().map(|weight| (variance / weight).sqrt()).collect()])
        }
        (Variance::Poisson, false) => sample("rpois", vec![means]),
        (Variance::Binomial, false) if is_single_trial() => {
            sample("rbinom", vec![1.0.into(), means])?.coerced(Kind::Double)
        }
        _ => Err(Error::unsupported("`simulate` for responses that are not normal, Poisson or 0 and 1")),
    }
}
