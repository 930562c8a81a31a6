//! What every `r` function shares: the number of draws, recycled parameters, and the type of the result.

use super::with_generator;
use crate::library::prelude::*;
use crate::stats::random::{Generator, Random};
use crate::value::{checked_length, recycle};

/// How many values to draw. A vector stands for its length.
#[derive(Clone, Copy)]
pub struct Count(pub usize);

impl FromValue for Count {
    #[inline]
    fn from_value(value: Value, name: &str) -> Result<Count> {
        if let Value::Double(1.0) = value {
            return Ok(Count(1));
        } else if value.len() != 1 && value.is_vector() {
            return Ok(Count(value.len()));
        }
        let invalid = || error!("invalid arguments").help(format!("`{name}` is how many values to draw: 0 or more"));
        checked_length(f64::from_value(value, name).ok().filter(|&n| n >= 0.0).ok_or_else(invalid)?).map(Count)
    }
}

/// One parameter of the distribution to draw from.
#[derive(Clone)]
pub struct Setting(pub Numbers);

impl FromValue for Setting {
    #[inline]
    fn from_value(value: Value, name: &str) -> Result<Setting> {
        if !value.is_number_like() {
            return Err(error!("invalid arguments").help(format!("`{name}` must be numeric")));
        }
        Numbers::from_value(value, name).map(Setting)
    }
}

/// `n` draws from the distribution that `family` makes of each set of `settings`.
#[inline]
pub fn draw<const N: usize, D: Random>(
    r: &mut Interpreter,
    n: Count,
    settings: [Setting; N],
    family: fn([f64; N]) -> D,
) -> Result<Value> {
    if n.0 > 1 && settings.iter().all(|setting| matches!(*setting.0, [value] if value.is_finite())) {
        let distribution = family(settings.map(|setting| setting.0[0]));
        let draws = with_generator(r, |generator| distribution.draw_many(generator, n.0))?;
        // Under one set of parameters, either every draw is valid or none is.
        return Ok(if draws[0].is_nan() { warning_of_gaps(draws.into()) } else { draws.into() });
    }
    draw_each(r, n, settings, |generator, values| family(values).draw_one(generator))
}

/// `n` results of `draw_one`, which sees no missing parameter.
#[inline]
pub fn draw_each<const N: usize>(
    r: &mut Interpreter,
    Count(n): Count,
    settings: [Setting; N],
    draw_one: impl Fn(&mut Generator, [f64; N]) -> f64,
) -> Result<Value> {
    let columns = settings.each_ref().map(|setting| &*setting.0);
    if columns.iter().any(|column| column.is_empty()) {
        return Ok(warning_of_gaps(vec![NA_REAL; n].into()));
    }
    let draws = with_generator(r, |generator| {
        let mut next = |i: usize| {
            let values = columns.map(|column| if let [only] = column { *only } else { column[i % column.len()] });
            if values.iter().any(|value| value.is_nan()) { f64::NAN } else { draw_one(generator, values) }
        };
        if n == 1 { Value::Double(next(0)) } else { (0..n).map(next).collect() }
    });
    draws.map(warning_of_gaps)
}

#[inline]
fn warning_of_gaps(draws: Value) -> Value {
    let has_gap = if let Value::Double(only) = draws { only.is_nan() } else { draws.has_na() };
    if has_gap {
        warn("NAs produced");
    }
    draws
}

/// Counts as integers, unless one is too large for that.
pub fn as_counts(draws: Value) -> Value {
    let to_integer = |&x: &f64| if x.is_nan() { NA_INTEGER } else { x as i32 };
    match draws.slice::<f64>() {
        Some(counts) if counts.iter().any(|&count| count > f64::from(i32::MAX)) => draws,
        Some([only]) => Value::Integer(to_integer(only)),
        Some(counts) => counts.iter().map(to_integer).collect(),
        None => draws,
    }
}

/// `combine` of the elements of two numeric vectors, recycled.
pub fn combined(left: &Value, right: &Value, combine: impl Fn(f64, f64) -> f64) -> Result<Value> {
    Ok(recycle::zip(&left.doubles()?, &right.doubles()?, |&a, &b| combine(a, b)).into())
}
