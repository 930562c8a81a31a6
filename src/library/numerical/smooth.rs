//! Smoothers that take points and give points.

use super::points::Points;
use crate::library::prelude::*;
use crate::stats::smooth::{self, Lowess};

builtins! {
    /// A smooth curve through a scatterplot, little affected by outliers. `lines` can draw it.
    ///
    /// - f: the share of the points that shapes the curve at each place. More is smoother.
    /// - iter: how many times outliers are weighted down.
    ///
    /// > head(lowess(cars$speed, cars$dist)$y)
    "lowess(x, y = NULL, f = 2/3, iter = 3L, delta = 0.01 * diff(range(x)))" => lowess;
}

fn lowess(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    span: f64,
    iterations: usize,
    delta: Option<f64>,
) -> Result<Points> {
    let Points { x, y } = Points::read(r, x, y)?;
    ensure!(!x.is_empty(), "invalid input");
    ensure!(span > 0.0 && span.is_finite(), "'f' must be finite and > 0");
    if !x.iter().chain(&delta).all(|x| x.is_finite()) || delta.is_some_and(|delta| delta < 0.0) {
        return Err(
            error!("'delta' must be finite and > 0").help("`x` must have no missing values; `na.omit` drops such rows")
        );
    }
    let (x, y) = smooth::lowess(&x, &y, Lowess { span, iterations, delta });
    Ok(Points { x, y })
}
