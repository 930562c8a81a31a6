//! The median and the other summaries that depend on order.

use crate::library::dates::counted;
use crate::library::mathematics::note_missing;
use crate::library::prelude::*;
use crate::library::vectors::elements_at;
use crate::stats::describe::{self, QuantileType};
use crate::value::digits::{Decimal, write_fixed};
use crate::value::{checked_length, combine, order};
use std::borrow::Cow;

builtins! {
    /// The middle value, or the mean of the middle two.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > median(c(12, 35, 22, 95))
    "median(x, na.rm = FALSE, ...)" => median, generic, ignores_dots;

    /// The values below which given shares of the data lie.
    ///
    /// - probs: the shares, between 0 and 1.
    /// - type: one of nine definitions. Minitab and SPSS use 6, and many textbooks 2.
    ///
    /// > quantile(c(12, 35, 22, 18, 47, 9), c(0.1, 0.9))
    "quantile(x, probs = seq(0, 1, 0.25), na.rm = FALSE, names = TRUE, type = 7L, digits = 7, fuzz, ...)"
        => quantile, generic, ignores_dots, refuses("fuzz");

    /// The interquartile range: the width of the middle half of the data.
    ///
    /// > IQR(c(12, 35, 22, 18, 47, 9))
    "IQR(x, na.rm = FALSE, type = 7)" => iqr;

    /// Tukey's five numbers: the minimum, the lower hinge, the median, the upper hinge and the maximum.
    ///
    /// > fivenum(c(12, 35, 22, 18, 47, 9))
    "fivenum(x, na.rm = TRUE)" => fivenum;

    /// Evenly spread probabilities, at which a quantile plot sets `n` ordered values.
    ///
    /// > qnorm(ppoints(5))
    "ppoints(n, a = if (n <= 10) 3/8 else 1/2)" => ppoints;
}

impl FromValue for QuantileType {
    fn from_value(value: Value, name: &str) -> Result<QuantileType> {
        QuantileType::new(i32::from_value(value, name)?).ok_or_else(|| error!("'type' must be an integer in 1..9"))
    }
}

/// The elements as doubles, without the missing ones if `na_rm`. `None` if any that is missing stays.
pub(super) fn observed(x: &Value, na_rm: bool) -> Result<Option<Cow<'_, [f64]>>> {
    let xs = x.doubles().map_err(|error| if x.is_frame() { error.help(ONE_COLUMN) } else { error })?;
    Ok(match (if x.is_number_like() { x.has_na() } else { xs.iter().any(|x| x.is_nan()) }, na_rm) {
        (false, _) => Some(xs),
        (true, true) => Some(xs.iter().copied().filter(|x| !x.is_nan()).collect()),
        (true, false) => None,
    })
}

const ONE_COLUMN: &str = "this is a data frame: pick one column with `$`, or use `sapply` to go through them all";

fn median(r: &mut Interpreter, x: Value, na_rm: bool) -> Result<Value> {
    if x.is_factor() || x.is_frame() {
        let help = if x.is_frame() { ONE_COLUMN } else { "this is a factor: `table` counts its categories" };
        return Err(error!("need numeric data").help(help));
    }
    let x = counted(r, x)?;
    ensure!(x.is_atomic() || x.is_null(), "'x' must be atomic");
    if !x.is_number_like() {
        return median_of_text(r, &x, na_rm);
    }
    let Some(xs) = observed(&x, na_rm)?.filter(|xs| !xs.is_empty()) else {
        note_missing(r, &x);
        return Ok(x.gather(&[x.len()]).with_units_of(&x));
    };
    // The middle of an odd number of values is one of them, and keeps their type.
    let kind = if xs.len() % 2 == 1 { x.kind() } else { Kind::Double };
    Ok(Value::from(describe::median(&xs)).coerced(kind)?.with_units_of(&x))
}

fn median_of_text(r: &mut Interpreter, x: &Value, na_rm: bool) -> Result<Value> {
    let count = x.na_mask().into_iter().filter(|&is_na| !is_na).count();
    if x.is_null() {
        Ok(Value::Null)
    } else if count == 0 || (count < x.len() && !na_rm) {
        Ok(Str::NA.into())
    } else if count % 2 == 1 {
        Ok(x.gather(&[order::ascending(x)?[count / 2]]))
    } else {
        r.call_on("mean", x)
    }
}

/// The values of which to take quantiles.
fn complete(x: &Value, na_rm: bool) -> Result<Cow<'_, [f64]>> {
    observed(x, na_rm)?.ok_or_else(|| {
        error!("missing values and NaN's not allowed if 'na.rm' is FALSE")
            .help("to leave out missing values, add `na.rm = TRUE`")
    })
}

fn quantile(
    r: &mut Interpreter,
    x: Value,
    probs: Option<Numbers>,
    na_rm: bool,
    is_named: bool,
    definition: QuantileType,
    digits: usize,
) -> Result<Value> {
    let x = if x.is_frame() && na_rm { combine::unlist(&x, true, false)? } else { counted(r, x)? };
    if x.is_frame() {
        return Err(error!("cannot xtfrm data frames").help(ONE_COLUMN));
    }
    ensure!(!x.is_character(), "non-numeric argument to binary operator");
    ensure!(!x.is_factor() || x.inherits("ordered"), "(unordered) factors are not allowed");
    ensure!(!x.is_factor() || definition.picks_a_value(), "'type' must be 1 or 3 for ordered factors");
    let (xs, probs) =
        (complete(&x, na_rm)?, checked_probabilities(probs.as_deref().unwrap_or(&[0.0, 0.25, 0.5, 0.75, 1.0]))?);
    let mut values = describe::quantiles(&xs, &probs, definition);
    values.iter_mut().zip(&probs).filter(|(_, p)| p.is_nan() || xs.is_empty()).for_each(|(value, _)| *value = NA_REAL);
    let values =
        Value::from(values).with("names", (is_named && !probs.is_empty()).then(|| percentages(&probs, digits)));
    Ok(if x.is_factor() { values.coerced(Kind::Integer)? } else { values }.with_units_of(&x))
}

fn checked_probabilities(probs: &[f64]) -> Result<Vec<f64>> {
    const SLACK: f64 = 100.0 * f64::EPSILON;
    if probs.iter().any(|&p| (p - 0.5).abs() > 0.5 + SLACK) {
        return Err(error!("'probs' outside [0,1]").help("give proportions: the 90th percentile is `probs = 0.9`"));
    }
    Ok(probs.iter().map(|p| p.clamp(0.0, 1.0)).collect())
}

/// `25%` and the like. A hundred or more share one number of decimals.
fn percentages(probs: &[f64], digits: usize) -> Vec<Str> {
    let decimals = |p: &f64| if p.is_nan() { 0 } else { Decimal::rounded(100.0 * p, digits.clamp(1, 22)).decimals() };
    let shared = if probs.len() >= 100 { probs.iter().map(decimals).max() } else { None };
    let mut text = String::new();
    let label = |p: &f64| {
        text.clear();
        if !p.is_nan() {
            write_fixed(&mut text, 100.0 * p, shared.unwrap_or_else(|| decimals(p)));
            text.push('%');
        }
        Str::from(text.as_str())
    };
    probs.iter().map(label).collect()
}

fn iqr(x: Value, na_rm: bool, definition: QuantileType) -> Result<f64> {
    let xs = complete(&x, na_rm)?;
    let quartiles = describe::quantiles(&xs, &[0.25, 0.75], definition);
    Ok(if xs.is_empty() { NA_REAL } else { quartiles[1] - quartiles[0] })
}

fn fivenum(r: &mut Interpreter, x: Value, na_rm: bool) -> Result<Value> {
    ensure!(!x.is_character() && !x.is_factor(), "non-numeric argument to binary operator");
    let x = if x.is_frame() { combine::unlist(&x, true, false)? } else { x };
    let Some(xs) = observed(&x, na_rm)?.filter(|xs| !xs.is_empty()) else { return Ok(vec![Logical::Na; 5].into()) };
    let numbers = Value::from(&describe::fivenum(&xs)[..]);
    if x.names().is_none() {
        return Ok(numbers);
    }
    // Each number is named after the value at or just below it.
    let order = order::ascending(&x)?;
    let nearest = describe::fivenum_positions(xs.len()).map(|position| order[position as usize]);
    Ok(numbers.with("names", elements_at(r, &x, &nearest)?.names_value().cloned()))
}

fn ppoints(n: Value, offset: Option<f64>) -> Result<Vec<f64>> {
    let n = if n.len() > 1 { n.len() } else { checked_length(f64::from_value(n, "n")?.max(0.0))? };
    Ok(offset.map_or_else(|| describe::plotting_positions(n), |offset| describe::offset_plotting_positions(n, offset)))
}
