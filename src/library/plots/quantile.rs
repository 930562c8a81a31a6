//! Quantile-quantile plots.

use super::args::Args;
use super::coordinates::Xy;
use super::scatter::scatter;
use super::shapes::abline;
use crate::library::prelude::*;
use crate::stats::describe::{QuantileType, plotting_positions, quantiles, sorted};
use crate::stats::distribution::{Distribution, Normal};

builtins! {
    /// Plots the values against those expected of a normal sample. If they are normal, the points lie near a line.
    ///
    /// > qqnorm(precip)
    /// > qqline(precip)
    "qqnorm(y, ylim, main = \"Normal Q-Q Plot\", xlab = \"Theoretical Quantiles\", ylab = \"Sample Quantiles\", \
        plot.it = TRUE, datax = FALSE, ...)" => qqnorm, generic, invisible;

    /// Adds the line through the quartiles to a plot from `qqnorm`.
    ///
    /// > qqnorm(precip)
    /// > qqline(precip, col = "red")
    "qqline(y, datax = FALSE, distribution = qnorm, probs = c(0.25, 0.75), qtype = 7, ...)" => qqline, invisible;

    /// Plots the quantiles of two samples against each other.
    ///
    /// > qqplot(cars$speed, cars$dist)
    "qqplot(x, y, plot.it = TRUE, xlab = deparse1(substitute(x)), ylab = deparse1(substitute(y)), ..., conf.level = NULL)"
        => qqplot, invisible, refuses("conf.level");
}

/// The quantile that goes with each value's rank, or `NA` for a missing value.
pub fn scores(values: &[f64], quantile: impl Fn(f64) -> f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).filter(|&i| !values[i].is_nan()).collect();
    order.sort_by(|&a, &b| (values[a] + 0.0).total_cmp(&(values[b] + 0.0)));
    let mut scores = vec![NA_REAL; values.len()];
    order.iter().zip(plotting_positions(order.len())).for_each(|(&i, p)| scores[i] = quantile(p));
    scores
}

fn qqnorm(r: &mut Interpreter, y: Value, args: Args) -> Result<Value> {
    let values = Numbers::from_value(y.clone(), "y")?;
    ensure!(values.iter().any(|y| !y.is_nan()), "y is empty or has only NAs");
    let (scores, is_turned) = (scores(&values, |p| Normal::STANDARD.quantile(p)), args.need("datax")?);
    if args.need("plot.it")? {
        let xy = Xy::new(scores.clone(), values.to_vec());
        match is_turned {
            true => scatter(r, xy.transposed(), &args.swapped(&[["xlab", "ylab"], ["xlim", "ylim"]]))?,
            false => scatter(r, xy, &args)?,
        }
    }
    let [x, y] = if is_turned { [y, scores.into()] } else { [scores.into(), y] };
    Ok(Value::record([("x", x), ("y", y)]))
}

fn qqline(
    r: &mut Interpreter,
    y: Numbers,
    is_turned: bool,
    distribution: Option<Value>,
    probs: Numbers,
    definition: i32,
    args: Args,
) -> Result<()> {
    ensure!(probs.len() == 2, "length(probs) == 2 is not TRUE");
    let definition = QuantileType::new(definition).ok_or_else(|| error!("invalid 'qtype' argument"))?;
    let sample = quantiles(&y.without_missing_if(true), &probs, definition);
    let theory = match distribution {
        Some(function) => r.call(&function, vec![probs.into_value().into()])?.into_elements()?,
        None => probs.iter().map(|&p| Normal::STANDARD.quantile(p)).collect(),
    };
    let (x, y) = if is_turned { (sample, theory) } else { (theory, sample) };
    line_through(r, &Xy::new(x, y), &args)
}

/// The straight line through two points.
pub fn line_through(r: &mut Interpreter, xy: &Xy, args: &Args) -> Result<()> {
    let [from, to] = xy.points().collect::<Vec<_>>()[..] else { bail!("'a' and 'b' must be finite") };
    let slope = (to.y - from.y) / (to.x - from.x);
    abline(r, args.with("a", from.y - slope * from.x).with("b", slope))
}

fn qqplot(r: &mut Interpreter, x: Labelled<Numbers>, y: Labelled<Numbers>, args: Args) -> Result<Value> {
    let samples = [&x, &y].map(|sample| sorted(&sample.value.without_missing_if(true)));
    let count = samples[0].len().min(samples[1].len());
    let shortened = |values: Vec<f64>| {
        let at = |i: usize| {
            let position = (i * (values.len() - 1)) as f64 / (count.max(2) - 1) as f64;
            let (below, above) = (values[position as usize], values[position.ceil() as usize]);
            if below == above { below } else { below + (above - below) * position.fract() }
        };
        (0..count).map(at).collect()
    };
    let [across, up] = samples.map(shortened);
    let xy = Xy::new(across, up).titled(x.label(), y.label());
    if args.need("plot.it")? {
        scatter(r, xy.clone(), &args)?;
    }
    Ok(xy.into_value())
}
