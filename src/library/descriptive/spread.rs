//! The spread of one variable, and its weighted mean.

use super::quantile::observed;
use crate::library::mathematics::note_missing;
use crate::library::prelude::*;
use crate::stats::describe;
use crate::stats::sum::Accumulator;

builtins! {
    /// The standard deviation, with n - 1 in the denominator.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > sd(c(2, 4, 6))
    "sd(x, na.rm = FALSE)" => |r: &mut Interpreter, x: Value, na_rm| Ok(variance(r, &x, na_rm)?.sqrt());

    /// The median distance from the median: a measure of spread that outliers hardly move.
    ///
    /// - constant: what the result is multiplied by. The default makes it estimate a normal standard deviation.
    ///
    /// > mad(c(12, 35, 22, 18, 95))
    "mad(x, center = median(x), constant = 1.4826, na.rm = FALSE, low = FALSE, high = FALSE)" => mad;

    /// A mean in which each value counts in proportion to its weight `w`.
    ///
    /// > weighted.mean(c(72, 85, 64), c(0.2, 0.3, 0.5))
    "weighted.mean(x, w, ..., na.rm = FALSE)" => weighted_mean, generic, ignores_dots;
}

pub(super) fn refuse_factor(x: &Value) -> Result<()> {
    if x.is_factor() {
        let error = error!(
            "Calling var(x) on a factor x is defunct.\n  Use something like 'all(duplicated(x)[-1L])' to test for a constant vector."
        );
        return Err(
            error.help("a factor holds categories; if its labels are numbers, use `as.numeric(as.character(x))`")
        );
    }
    Ok(())
}

pub(super) fn variance(r: &mut Interpreter, x: &Value, na_rm: bool) -> Result<f64> {
    refuse_factor(x)?;
    ensure!(!x.is_list() || x.is_object(), "is.atomic(x) is not TRUE");
    let Some(xs) = observed(x, na_rm)? else {
        note_missing(r, x);
        return Ok(NA_REAL);
    };
    Ok(if xs.len() < 2 { NA_REAL } else { describe::variance(&xs) })
}

fn mad(x: Numbers, centre: Option<Numbers>, constant: f64, na_rm: bool, low: bool, high: bool) -> Result<f64> {
    let Some(xs) = observed(x.value(), na_rm)?.filter(|xs| !xs.is_empty()) else { return Ok(NA_REAL) };
    let centres = centre.map_or_else(|| vec![describe::median(&xs)], |centres| centres.to_vec());
    let distances = crate::value::recycle::zip(&xs, &centres, |x, centre| (x - centre).abs());
    let n = distances.len();
    ensure!(!(low && high) || n % 2 == 1, "'low' and 'high' cannot be both TRUE");
    Ok(if n == 0 || distances.iter().any(|distance| distance.is_nan()) {
        NA_REAL
    } else if low || high {
        constant * describe::order_statistics(&distances, &[(n - usize::from(low)) / 2])[0]
    } else {
        constant * describe::median(&distances)
    })
}

fn weighted_mean(x: Value, weights: Option<Value>, na_rm: bool) -> Result<Value> {
    let as_numbers =
        |value: &Value, name| Numbers::from_value(crate::value::combine::unlist(value, true, false)?, name);
    let (xs, weights) = (as_numbers(&x, "x")?, weights.map(|weights| as_numbers(&weights, "w")).transpose()?);
    if let Some(weights) = weights.as_ref().filter(|weights| weights.len() != xs.len()) {
        let help = format!("there are {} values and {} weights", xs.len(), weights.len());
        return Err(error!("'x' and 'w' must have the same length").help(help));
    }
    let (mut total, mut total_weight) = (Accumulator::default(), Accumulator::default());
    for (i, x) in xs.iter().enumerate() {
        let weight = weights.as_ref().map_or(1.0, |weights| weights[i]);
        if weight != 0.0 && !(na_rm && x.is_nan()) {
            total.add(weight * x);
            total_weight.add(weight);
        }
    }
    Ok(Value::from(total.total() / total_weight.total()).with_units_of(&x))
}
