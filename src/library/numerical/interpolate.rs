//! Lines, steps and splines through given points.

use super::points::Points;
use crate::library::prelude::*;
use crate::stats::numerical::interpolation::{self, Join, Spline, SplineKind};
use crate::value::Lambda;

builtins! {
    /// Reads values off the straight lines that join some points.
    ///
    /// - xout: where to read them. Otherwise, at `n` evenly spaced places.
    /// - method: `"constant"` for steps in place of lines.
    /// - rule: beyond the points, 1 gives `NA` and 2 gives the nearest point's height.
    ///
    /// > approx(c(0, 10, 20), c(21, 16, 9), xout = c(5, 12))
    "approx(x, y = NULL, xout, method = \"linear\", n = 50, yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE)"
        => approx;

    /// Like `approx`, but gives the function that joins the points.
    ///
    /// > temperature <- approxfun(c(0, 10, 20), c(21, 16, 9))
    /// > temperature(12)
    "approxfun(x, y = NULL, method = \"linear\", yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE)"
        => |r: &mut Interpreter, x, y, shape, left, right, rule, share, ties, na_rm| {
            let points = Points::read(r, x, y)?.distinct(r, ties, na_rm)?;
            Polyline::new(points, shape, [left, right], rule, share)?.into_function(r)
        };

    /// What a function from `approxfun` runs.
    ///
    /// > .approxfun(1:2, c(10, 20), 1.5, "linear", NA, NA, 0)
    ".approxfun(x, y, v, method, yleft, yright, f)" => |x: Numbers, y: Numbers, at, shape, left, right, share| {
        ensure!(x.len() == y.len() && !x.is_empty(), "'x' and 'y' lengths differ");
        Ok(Polyline { x, y, shape, beyond: [left, right], share }.at(&at))
    };

    /// Reads values off a smooth cubic curve through some points.
    ///
    /// - xout: where to read them. Otherwise, at `n` evenly spaced places.
    /// - method: `"natural"` for straight ends, `"periodic"`, or `"hyman"` for monotone data.
    ///
    /// > spline(1:4, c(1, 4, 9, 16), n = 7)
    "spline(x, y = NULL, n = 3 * length(x), method = \"fmm\", xmin = min(x), xmax = max(x), xout, ties = mean)" => spline;

    /// Like `spline`, but gives the curve as a function, which also takes `deriv` for its derivatives.
    ///
    /// > square <- splinefun(1:4, c(1, 4, 9, 16))
    /// > square(2.5, deriv = 1)
    "splinefun(x, y = NULL, method = c(\"fmm\", \"periodic\", \"natural\", \"monoH.FC\", \"hyman\"), ties = mean)"
        => splinefun;

    /// What a function from `splinefun` runs.
    ///
    /// > .splinefun(0.5, 0, 0:1, c(0, 1), c(0, 0), "fmm")
    ".splinefun(x, deriv, knots, heights, slopes, method)" => on_spline;
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Linear,
    Constant,
}

choices!(Shape { "linear" => Linear, "constant" => Constant });
choices!(SplineKind {
    "fmm" => Forsythe,
    "periodic" => Periodic,
    "natural" => Natural,
    "monoH.FC" => FritschCarlson,
    "hyman" => Hyman,
});

/// Lines or steps through at least one point.
struct Polyline {
    x: Numbers,
    y: Numbers,
    shape: Shape,
    /// The heights to the left and to the right of all the points.
    beyond: [f64; 2],
    share: f64,
}

impl Polyline {
    fn new(points: Points, shape: Shape, beyond: [Option<f64>; 2], rule: Numbers, share: f64) -> Result<Polyline> {
        ensure!(shape == Shape::Constant || points.x.len() >= 2, "need at least two non-NA values to interpolate");
        let (Some(&first), Some(&last)) = (points.y.first(), points.y.last()) else { bail!("zero non-NA points") };
        ensure!((0.0..=1.0).contains(&share), "approx(): invalid f value");
        let by_rule = |rule: Option<&f64>, nearest| if rule == Some(&1.0) { NA_REAL } else { nearest };
        let beyond =
            [beyond[0].unwrap_or(by_rule(rule.first(), first)), beyond[1].unwrap_or(by_rule(rule.last(), last))];
        let numbers = |values: Vec<f64>| Numbers::from_value(values.into(), "x");
        Ok(Polyline { x: numbers(points.x)?, y: numbers(points.y)?, shape, beyond, share })
    }

    fn at(&self, places: &Value) -> Value {
        let (x, y) = (&self.x[..], &self.y[..]);
        let join = if self.shape == Shape::Linear { Join::Line } else { Join::Step(self.share) };
        let height = |&at: &f64| match at {
            _ if at.is_nan() => at,
            _ if at < x[0] => self.beyond[0],
            _ if at > x[x.len() - 1] => self.beyond[1],
            _ => interpolation::interpolate(x, y, join, at),
        };
        places.doubles().unwrap_or_default().iter().map(height).collect()
    }

    fn into_function(self, r: &Interpreter) -> Result<Value> {
        let variables = Value::record([
            ("x", self.x.into_value()),
            ("y", self.y.into_value()),
            ("method", self.shape.name().into()),
            ("yleft", self.beyond[0].into()),
            ("yright", self.beyond[1].into()),
            ("f", self.share.into()),
        ]);
        let body = Call::to(".approxfun", ["x", "y", "v", "method", "yleft", "yright", "f"].map(Value::symbol));
        closure(r, Value::record([("v", Value::Missing)]), body, &variables)
    }
}

fn closure(r: &Interpreter, formals: Value, body: Call, variables: &Value) -> Result<Value> {
    Ok(Lambda::new(&formals, body.into(), Default::default())?.close(Env::from_list(variables, r.base.clone())))
}

pub(super) fn evenly_spaced(r: &mut Interpreter, from: f64, to: f64, count: usize, function: &str) -> Result<Value> {
    ensure!(count >= 1, "'{function}' requires n >= 1");
    let places =
        r.call_base("seq", vec![Value::from(from).into(), Value::from(to).into(), Arg::named("length.out", count)])?;
    places.coerced(Kind::Double)
}

fn approx(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    places: Option<Value>,
    shape: Shape,
    count: usize,
    left: Option<f64>,
    right: Option<f64>,
    rule: Numbers,
    share: f64,
    ties: Option<Value>,
    na_rm: bool,
) -> Result<Value> {
    let line = Polyline::new(Points::read(r, x, y)?.distinct(r, ties, na_rm)?, shape, [left, right], rule, share)?;
    let places = places.map_or_else(|| evenly_spaced(r, line.x[0], line.x[line.x.len() - 1], count, "approx"), Ok)?;
    Ok(Value::record([("x", places.clone()), ("y", line.at(&places))]))
}

/// The distinct points, and the spline's slope at each.
fn fit_spline(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    kind: SplineKind,
    ties: Option<Value>,
) -> Result<(Points, Vec<f64>)> {
    let mut points = Points::read(r, x, y)?.distinct(r, ties, true)?;
    let (Some(first), Some(last)) = (points.y.first().copied(), points.y.last_mut()) else {
        bail!("zero non-NA points")
    };
    if kind == SplineKind::Periodic && *last != first {
        warn("spline: first and last y values differ - using y[1] for both");
        *last = first;
    }
    let is_monotone = points.y.is_sorted() || points.y.iter().rev().is_sorted();
    ensure!(kind != SplineKind::Hyman || is_monotone, "'y' must be increasing or decreasing");
    let slopes = interpolation::spline_slopes(&points.x, &points.y, kind);
    Ok((points, slopes))
}

fn spline(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    count: Option<usize>,
    kind: SplineKind,
    from: Option<f64>,
    to: Option<f64>,
    places: Option<Value>,
    ties: Option<Value>,
) -> Result<Value> {
    let (Points { x, y }, slopes) = fit_spline(r, x, y, kind, ties)?;
    let (from, to) = (from.unwrap_or(x[0]), to.unwrap_or(x[x.len() - 1]));
    let places = places.map_or_else(|| evenly_spaced(r, from, to, count.unwrap_or(3 * x.len()), "spline"), Ok)?;
    let curve = Spline { x: &x, y: &y, slopes: &slopes, kind };
    let heights: Value = places.doubles()?.iter().map(|&at| curve.at(at, 0)).collect();
    Ok(Value::record([("x", places), ("y", heights)]))
}

fn splinefun(r: &mut Interpreter, x: Value, y: Option<Value>, kind: SplineKind, ties: Option<Value>) -> Result<Value> {
    let (Points { x, y }, slopes) = fit_spline(r, x, y, kind, ties)?;
    let variables = Value::record([
        ("knots", x.into()),
        ("heights", y.into()),
        ("slopes", slopes.into()),
        ("method", kind.name().into()),
    ]);
    let body = Call::to(".splinefun", ["x", "deriv", "knots", "heights", "slopes", "method"].map(Value::symbol));
    closure(r, Value::record([("x", Value::Missing), ("deriv", 0.into())]), body, &variables)
}

fn on_spline(places: Value, order: usize, x: Numbers, y: Numbers, slopes: Numbers, kind: SplineKind) -> Result<Value> {
    ensure!(order <= 3, "'deriv' must be between 0 and 3");
    ensure!(!x.is_empty() && x.len() == y.len() && x.len() == slopes.len(), "'x' and 'y' lengths differ");
    let curve = Spline { x: &x, y: &y, slopes: &slopes, kind };
    Ok(places.doubles()?.iter().map(|&at| curve.at(at, order)).collect())
}
