//! How a series is correlated with its own past, or with another's.

use super::axis::{TimeAxis, columns};
use super::bind::{Span, common_axis};
use super::construct::as_series;
use crate::library::inference::Htest;
use crate::library::prelude::*;
use crate::stats::series::{self, Lagged, Portmanteau};

builtins! {
    /// The correlation of a series with itself at each lag. It is plotted unless `plot = FALSE`.
    ///
    /// - lag.max: the largest lag, in observations.
    /// - na.action: `na.pass` to allow missing values.
    ///
    /// > acf(LakeHuron, lag.max = 5, plot = FALSE)
    "acf(x, lag.max = NULL, type = c(\"correlation\", \"covariance\", \"partial\"), plot = TRUE, na.action = na.fail, demean = TRUE, ...)"
        => acf, keeps_visibility;

    /// The correlation of a series with itself at each lag, beyond what the shorter lags explain.
    ///
    /// > pacf(LakeHuron, lag.max = 5, plot = FALSE)
    "pacf(x, lag.max = NULL, plot = TRUE, na.action = na.fail, ...)"
        => |r: &mut Interpreter, x, most, plots, na, dots| acf(r, x, most, Measure::Partial, plots, na, true, dots),
        generic, keeps_visibility;

    /// The correlation of `x` at time t + k with `y` at time t, for each lag k.
    ///
    /// > ccf(mdeaths, fdeaths, lag.max = 3, plot = FALSE)
    "ccf(x, y, lag.max = NULL, type = c(\"correlation\", \"covariance\"), plot = TRUE, na.action = na.fail, ...)"
        => ccf, keeps_visibility;

    /// The autocorrelations at some of the lags.
    ///
    /// > acf(LakeHuron, plot = FALSE)[1:2]
    "`[.acf`(x, i, j)" => at_lags, refuses("j");

    /// Tests whether the first `lag` autocorrelations of a series are all zero.
    ///
    /// - fitdf: the number of fitted parameters, if `x` is residuals.
    ///
    /// > Box.test(LakeHuron, lag = 10, type = "Ljung-Box")
    "Box.test(x, lag = 1, type = c(\"Box-Pierce\", \"Ljung-Box\"), fitdf = 0)" => box_test;
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Correlation,
    Covariance,
    Partial,
}

choices!(Measure { "correlation" => Correlation, "covariance" => Covariance, "partial" => Partial });
choices!(Portmanteau { "Box-Pierce" => BoxPierce, "Ljung-Box" => LjungBox });

impl Measure {
    fn between(self, x: &Lagged, y: &Lagged, lag: usize) -> f64 {
        if self == Measure::Covariance { x.covariance(y, lag) } else { x.correlation(y, lag) }
    }
}

/// The contents of an `acf` object.
struct Correlogram {
    values: Vec<f64>,
    /// In observations.
    lags: Vec<f64>,
    /// How many series there are; the values are for each pair of them.
    count: usize,
    measure: Measure,
    axis: TimeAxis,
    label: String,
    names: Value,
}

impl Correlogram {
    fn deliver(self, r: &mut Interpreter, plots: bool, LazyDots(style): LazyDots) -> Result<Value> {
        let dim = [self.values.len() / self.count.pow(2), self.count, self.count].map(|extent| extent as i32);
        let array = |values: Value| values.with("dim", &dim[..]);
        let result = Value::record([
            ("acf", array(self.values.into())),
            ("type", self.measure.name().into()),
            ("n.used", self.axis.len.into()),
            ("lag", array(self.lags.iter().map(|lag| lag / self.axis.frequency).collect())),
            ("series", self.label.into()),
            ("snames", self.names),
        ])
        .with_class(&["acf"]);
        if plots {
            r.call_base("plot", std::iter::once(result.clone().into()).chain(style).collect())?;
        }
        r.is_visible = !plots;
        Ok(result)
    }
}

fn usable(r: &mut Interpreter, x: Value, na_action: Option<&Value>) -> Result<Numbers> {
    let x = as_series(r, x)?;
    ensure!(x.is_numeric(), "'x' must be numeric");
    let Some(action) = na_action else {
        if x.has_na() {
            return Err(
                error!("missing values in object").help("`na.action = na.pass` uses the pairs that are complete")
            );
        }
        return Numbers::from_value(x, "x");
    };
    let action = r.function(action)?;
    let x = r.call(&action, vec![x.into()])?;
    ensure!(!x.is_empty(), "'ts' object must have one or more observations");
    Numbers::from_value(x, "x")
}

fn largest_lag(given: Option<usize>, len: usize, count: usize) -> usize {
    given.unwrap_or((10.0 * ((len as f64).log10() - (count as f64).log10())) as usize).min(len - 1)
}

fn acf(
    r: &mut Interpreter,
    x: Labelled<Value>,
    most: Option<usize>,
    measure: Measure,
    plots: bool,
    na_action: Option<Value>,
    centres: bool,
    style: LazyDots,
) -> Result<Value> {
    let (label, x) = (x.label(), usable(r, x.value, na_action.as_ref())?);
    let series: Vec<Lagged> = columns(&x).map(|column| Lagged::new(column, centres)).collect();
    let (axis, count) = (TimeAxis::of(x.value()), series.len());
    let most = largest_lag(most, axis.len, count);
    let cells = (0..count).flat_map(|j| (0..count).flat_map(move |i| (0..=most).map(move |lag| (lag, i, j))));
    let (mut values, mut lags): (Vec<f64>, Vec<f64>) = cells
        .map(|(lag, i, j)| {
            (measure.between(&series[i], &series[j], lag), if i > j { 0.0 - lag as f64 } else { lag as f64 })
        })
        .unzip();
    if measure == Measure::Partial {
        if count > 1 {
            return Err(Error::unsupported("partial autocorrelations of several series at once"));
        }
        ensure!(most >= 1, "'lag.max' must be at least 1");
        (values, lags) = (series::partial_autocorrelations(&values), lags.split_off(1));
    }
    Correlogram { values, lags, count, measure, axis, label, names: x.value().labels(1).into() }
        .deliver(r, plots, style)
}

fn ccf(
    r: &mut Interpreter,
    x: Labelled<Value>,
    y: Labelled<Value>,
    most: Option<usize>,
    measure: Measure,
    plots: bool,
    na_action: Option<Value>,
    style: LazyDots,
) -> Result<Value> {
    let names = format!("{} & {}", x.label(), y.label()).into();
    let (x, y) = (usable(r, x.value, na_action.as_ref())?, usable(r, y.value, na_action.as_ref())?);
    ensure!(columns(&x).len() == 1 && columns(&y).len() == 1, "univariate time series only");
    ensure!(measure != Measure::Partial, "'arg' should be one of ‘correlation’, ‘covariance’");
    let Some(axis) = common_axis(&[x.value(), y.value()], Span::Intersection)? else {
        bail!("the series share no times")
    };
    let shared = |series: &Numbers| axis.values_of(series.value()).doubles().map(|values| Lagged::new(&values, true));
    let (x, y, most) = (shared(&x)?, shared(&y)?, largest_lag(most, axis.len, 2));
    let behind = (1..=most).rev().map(|lag| (measure.between(&y, &x, lag), -(lag as f64)));
    let (values, lags) = behind.chain((0..=most).map(|lag| (measure.between(&x, &y, lag), lag as f64))).unzip();
    Correlogram { values, lags, count: 1, measure, axis, label: "X".into(), names }.deliver(r, plots, style)
}

fn at_lags(x: Value, wanted: Numbers) -> Result<Value> {
    let (Some(values), Some(lags)) = (x.field("acf"), x.field("lag")) else { bail!("invalid 'acf' object") };
    let (rows, all_lags) = (lags.row_count(), lags.doubles()?);
    let places: Vec<Option<usize>> =
        wanted.iter().map(|lag| all_lags[..rows].iter().position(|other| other == lag)).collect();
    let tops = (0..lags.len()).step_by(rows.max(1));
    let positions: Vec<usize> =
        tops.flat_map(|top| places.iter().map(move |place| place.map_or(lags.len(), |i| top + i))).collect();
    let dim: Value = [places.len()].iter().chain(&lags.extents()[1..]).map(|&extent| extent as i32).collect();
    let picked = |array: &Value| array.gather(&positions).with("dim", dim.clone());
    Ok(Htest::read(&x).replace("acf", |_| picked(values)).replace("lag", |_| picked(lags)).into_class(&["acf"]))
}

fn box_test(x: Labelled<Numbers>, lags: usize, kind: Portmanteau, fitted: f64) -> Result<Htest> {
    ensure!(columns(&x.value).len() == 1, "x is not a vector or univariate time series");
    Ok(Htest::chi_squared("X-squared", kind.test(&x.value, lags, fitted))
        .titled(if kind == Portmanteau::BoxPierce { "Box-Pierce test" } else { "Box-Ljung test" }, x.label()))
}
