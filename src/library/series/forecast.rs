//! What the forecasting models share.

use super::axis::TimeAxis;
use super::construct::as_series;
use crate::library::prelude::*;
use crate::value::deparse::{self, Detail};

/// The one series that a model is fitted to.
pub fn single_series(r: &mut Interpreter, x: Value) -> Result<Numbers> {
    let x = Numbers::from_value(as_series(r, x)?, "x")?;
    ensure!(x.len() == x.value().row_count(), "only implemented for univariate time series");
    Ok(x)
}

/// A component of a fitted model.
pub fn part(fit: &Value, name: &str) -> Value {
    fit.field(name).cloned().into()
}

pub fn numbers(fit: &Value, name: &str) -> Result<Numbers> {
    Numbers::from_value(part(fit, name), name)
}

/// The times of the `count` steps after a series.
pub fn future(x: &Value, count: usize) -> Result<TimeAxis> {
    ensure!(count >= 1, "'n.ahead' must be at least 1");
    let axis = TimeAxis::of(x);
    Ok(axis.part(axis.len as f64, count))
}

/// Forecasts, given as means and variances, in the form that `predict` returns.
pub fn listed(axis: TimeAxis, forecasts: impl Iterator<Item = (f64, f64)>, wants_errors: bool) -> Value {
    let (means, errors): (Vec<f64>, Vec<f64>) = forecasts.map(|(mean, variance)| (mean, variance.sqrt())).unzip();
    if wants_errors {
        Value::record([("pred", axis.series(means)), ("se", axis.series(errors))])
    } else {
        axis.series(means)
    }
}

/// The call is broken into lines at about `cutoff` columns.
pub fn call_heading(fit: &Value, cutoff: usize) -> String {
    format!("\nCall:\n{}\n\n", deparse::lines(&part(fit, "call"), Detail::Full, cutoff).join("\n"))
}
