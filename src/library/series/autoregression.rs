//! Autoregressions by the Yule-Walker equations, and the theory and simulation of ARMA processes.

use super::axis::TimeAxis;
use super::filter::or_na;
use super::forecast::{call_heading, future, listed, numbers, part, single_series};
use crate::display::{PrintOptions, format_number};
use crate::library::mathematics::round;
use crate::library::prelude::*;
use crate::stats::series::{self, StateSpace, YuleWalker, arima};
use crate::value::checked_length;

builtins! {
    /// Fits a model in which each value depends on the last few, and chooses how many by AIC.
    ///
    /// - aic: `FALSE` to use exactly `order.max` earlier values.
    ///
    /// > ar(lh)
    "ar(x, aic = TRUE, order.max = NULL, method = \"yule-walker\", ...)" => ar, alias("ar.yw"), refuses("method ...");

    /// Forecasts from an autoregression, with their standard errors.
    ///
    /// > predict(ar(lh), n.ahead = 3)
    "predict.ar(object, newdata, n.ahead = 1L, se.fit = TRUE, ...)" => predict, ignores_dots;

    /// Shows the coefficients of an autoregression.
    ///
    /// > print(ar(lh), digits = 2)
    "print.ar(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print, invisible, ignores_dots;

    /// Simulates an ARIMA process.
    ///
    /// - model: a list with the coefficients `ar` and `ma`, and `order = c(p, d, q)` if there are differences.
    /// - ...: further arguments for `rand.gen`, such as `sd`.
    ///
    /// > set.seed(1)
    /// > arima.sim(list(ar = 0.7), n = 10)
    "arima.sim(model, n, rand.gen = rnorm, innov = rand.gen(n, ...), n.start = NA, start.innov = rand.gen(n.start, ...), ...)"
        => simulate;

    /// The true autocorrelations of an ARMA process.
    ///
    /// > ARMAacf(ar = 0.5, lag.max = 4)
    "ARMAacf(ar = numeric(), ma = numeric(), lag.max = r, pacf = FALSE)" => true_autocorrelations;
}

fn by_lag(values: Vec<f64>) -> Value {
    let lags = Value::numerals(Value::range(0, values.len()));
    Value::from(values).with("names", lags)
}

fn ar(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    x: Labelled<Value>,
    chooses: bool,
    most: Option<usize>,
) -> Result<Value> {
    let (label, x) = (x.label(), single_series(r, x.value)?);
    ensure!(!x.value().has_na(), "missing values in object");
    let (axis, n) = (TimeAxis::of(x.value()), x.len());
    let most = most.unwrap_or(((10.0 * (n as f64).log10()) as usize).min(n - 1));
    ensure!(most >= 1, "'order.max' must be >= 1");
    ensure!(most < n, "'order.max' must be < 'n.obs'");
    let fits = YuleWalker::of(&x, most);
    ensure!(fits.variances[0] > 0.0, "zero-variance series");
    let criteria = fits.criteria(n);
    let order = if chooses { criteria.iter().position(|&excess| excess == 0.0).unwrap_or(0) } else { most };
    let (weights, mean) = (fits.weights(order), crate::stats::sum::mean(&x));
    let deviations: Vec<f64> = x.iter().map(|x| x - mean).collect();
    let filter: Vec<f64> = std::iter::once(1.0).chain(weights.iter().map(|weight| -weight)).collect();
    let residuals: Value = series::convolve(&deviations, &filter, 0, false).into_iter().map(or_na).collect();
    Ok(Value::record([
        ("order", order.into()),
        ("ar", weights.into()),
        ("var.pred", (fits.variances[order] * n as f64 / (n - order - 1) as f64).into()),
        ("x.mean", mean.into()),
        ("aic", by_lag(criteria)),
        ("n.used", n.into()),
        ("n.obs", n.into()),
        ("order.max", (most as f64).into()),
        ("partialacf", Value::from(fits.partials).with("dim", vec![most as i32, 1, 1])),
        ("resid", axis.series(residuals)),
        ("method", "Yule-Walker".into()),
        ("series", label.into()),
        ("frequency", axis.frequency.into()),
        ("call", call),
        ("x", x.into_value()),
    ])
    .with_class(&["ar"]))
}

fn predict(
    r: &mut Interpreter,
    fit: Value,
    new_data: Option<Value>,
    count: usize,
    wants_errors: bool,
) -> Result<Value> {
    let (x, weights) = (single_series(r, new_data.unwrap_or_else(|| part(&fit, "x")))?, numbers(&fit, "ar")?);
    let [mean, scale] = ["x.mean", "var.pred"].map(|name| part(&fit, name).as_f64().unwrap_or(NA_REAL));
    let mut process = StateSpace::new(&weights, &[], &[]);
    process.filter(x[x.len().saturating_sub(weights.len())..].iter().map(|x| x - mean));
    let forecasts =
        (0..count).map(|_| process.forecast()).map(|(deviation, variance)| (mean + deviation, scale * variance));
    Ok(listed(future(x.value(), count)?, forecasts, wants_errors))
}

fn print(r: &mut Interpreter, fit: Value, digits: Option<usize>) -> Result<Value> {
    let (digits, weights) =
        (digits.unwrap_or(r.options.digits().saturating_sub(3).max(3)).clamp(1, 22), numbers(&fit, "ar")?);
    r.write(&call_heading(&fit, 60))?;
    if !weights.is_empty() {
        let named = Value::named(
            (1..).zip(weights.iter()).map(|(lag, &weight)| (format!("{lag}"), round(weight, digits as f64))),
        );
        r.write("Coefficients:\n")?;
        r.print_default(&named, &PrintOptions { gap: 2, ..r.options.printing() })?;
    }
    let variance = format_number(part(&fit, "var.pred").as_f64().unwrap_or(NA_REAL), digits);
    r.write(&format!("\nOrder selected {}  sigma^2 estimated as  {variance}\n", weights.len()))?;
    Ok(fit)
}

fn simulate(
    r: &mut Interpreter,
    model: Value,
    n: usize,
    generator: Option<Value>,
    innovations: Option<Numbers>,
    burn_in: f64,
    early_innovations: Option<Numbers>,
    LazyDots(options): LazyDots,
) -> Result<Value> {
    ensure!(model.is_list(), "'model' must be list");
    ensure!(n >= 1, "'n' must be strictly positive");
    let (ar, ma, order) = (numbers(&model, "ar")?, numbers(&model, "ma")?, numbers(&model, "order")?);
    ensure!(arima::partials(&ar).is_some(), "'ar' part of model is not stationary");
    ensure!(order.is_empty() || order.len() == 3, "'model$order' must be of length 3");
    ensure!(order.first().is_none_or(|&p| p == ar.len() as f64), "inconsistent specification of 'ar' order");
    ensure!(order.last().is_none_or(|&q| q == ma.len() as f64), "inconsistent specification of 'ma' order");
    let forgetting = if ar.is_empty() { 0.0 } else { (-6.0 / arima::persistence(&ar).ln()).ceil() };
    let burn_in = checked_length(if burn_in.is_nan() { (ar.len() + ma.len()) as f64 + forgetting } else { burn_in })?;
    ensure!(burn_in >= ar.len() + ma.len(), "burn-in 'n.start' must be as long as 'ar + ma'");
    let generator = r.function(&generator.unwrap_or_else(|| "rnorm".into()))?;
    let mut shocks = Vec::new();
    for (given, count) in [(early_innovations, burn_in), (innovations, n)] {
        let draw =
            || r.call(&generator, std::iter::once(Value::from(count).into()).chain(options.iter().cloned()).collect());
        let drawn: Vec<f64> = given.map(Numbers::into_value).map_or_else(draw, Ok)?.into_elements()?;
        shocks.extend_from_slice(drawn.get(..count).ok_or_else(|| error!("too few innovations: need {count}"))?);
    }
    let mut averaged = series::convolve(&shocks, &[&[1.0], &ma[..]].concat(), 0, false);
    averaged[..ma.len()].fill(0.0);
    let differences = checked_length(order.get(1).copied().unwrap_or(0.0))?;
    let values = series::undifference(&series::recur(&averaged, &ar, &[])[burn_in..], &vec![0.0; differences], 1);
    Ok(TimeAxis { start: 1.0, frequency: 1.0, len: values.len() }.series(values))
}

fn true_autocorrelations(ar: Numbers, ma: Numbers, most: Option<usize>, is_partial: bool) -> Result<Value> {
    ensure!(!ar.is_empty() || !ma.is_empty(), "empty model supplied");
    ensure!(arima::partials(&ar).is_some(), "'ar' part of model is not stationary");
    let correlations = arima::autocorrelations(&ar, &ma, most.unwrap_or(ar.len().max(ma.len() + 1)));
    Ok(if is_partial { series::partial_autocorrelations(&correlations).into() } else { by_lag(correlations) })
}
