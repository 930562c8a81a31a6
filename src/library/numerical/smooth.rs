//! Smoothers that take points and give points.

use super::interpolate::evenly_spaced;
use super::points::Points;
use crate::library::prelude::*;
use crate::stats::describe::sorted;
use crate::stats::smooth::{self, Lowess, Window};

builtins! {
    /// A smooth curve through a scatterplot, little affected by outliers. `lines` can draw it.
    ///
    /// - f: the share of the points that shapes the curve at each place. More is smoother.
    /// - iter: how many times outliers are weighted down.
    ///
    /// > head(lowess(cars$speed, cars$dist)$y)
    "lowess(x, y = NULL, f = 2/3, iter = 3L, delta = 0.01 * diff(range(x)))" => lowess;

    /// A smooth curve through a scatterplot, from the average of the points near each place.
    ///
    /// - kernel: `"normal"` to give nearer points more weight.
    /// - bandwidth: how wide the neighbourhood is. More is smoother.
    ///
    /// > ksmooth(cars$speed, cars$dist, "normal", bandwidth = 5, n.points = 4)
    "ksmooth(x, y, kernel = c(\"box\", \"normal\"), bandwidth = 0.5, range.x = range(x), n.points = max(100L, length(x)), x.points)"
        => ksmooth;
}

choices!(Window { "box" => Box, "normal" => Normal });

fn ksmooth(
    r: &mut Interpreter,
    x: Value,
    y: Value,
    window: Window,
    bandwidth: f64,
    range: Option<Numbers>,
    count: Option<usize>,
    places: Option<Numbers>,
) -> Result<Points> {
    let Points { x, y } = Points::read(r, x, Some(y))?;
    ensure!(!x.is_empty() && x.iter().all(|x| x.is_finite()), "'x' must have values, and all must be finite");
    let (x, y) = smooth::by_ascending_x(&x, &y);
    let places = match (places, range.as_deref().unwrap_or(&[x[0], x[x.len() - 1]])) {
        (Some(places), _) => sorted(&places.without_missing_if(true)),
        (None, &[from, to]) => {
            evenly_spaced(r, from, to, count.unwrap_or(x.len().max(100)), "ksmooth")?.into_elements()?
        }
        _ => bail!("invalid 'range.x' argument"),
    };
    let heights = places.iter().map(|&at| smooth::local_average(&x, &y, window, bandwidth, at));
    Ok(Points { y: heights.map(|height| if height.is_nan() { NA_REAL } else { height }).collect(), x: places })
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
