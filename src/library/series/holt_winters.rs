//! `HoltWinters` and its methods.

use super::axis::TimeAxis;
use super::forecast::{call_heading, future, numbers, part, single_series};
use crate::library::prelude::*;
use crate::stats::series::Seasonality;
use crate::stats::series::holt_winters::Components;

builtins! {
    /// Exponential smoothing of a series' level, trend and season. `predict` forecasts from it.
    ///
    /// - alpha: how fast the level follows the data, from 0 to 1. Otherwise the best is found.
    /// - beta: the same for the trend, or `FALSE` for none.
    /// - gamma: the same for the season, or `FALSE` for none.
    ///
    /// > HoltWinters(Nile, beta = FALSE, gamma = FALSE)
    "HoltWinters(x, alpha = NULL, beta = NULL, gamma = NULL, seasonal = c(\"additive\", \"multiplicative\"), start.periods = 2, l.start = NULL, b.start = NULL, s.start = NULL, optim.start = c(alpha = 0.3, beta = 0.1, gamma = 0.1), optim.control = list())"
        => holt_winters, refuses("s.start optim.start optim.control");

    /// Forecasts from exponential smoothing.
    ///
    /// > predict(HoltWinters(UKgas), n.ahead = 4)
    "predict.HoltWinters(object, n.ahead = 1L, prediction.interval = FALSE, level = 0.95, ...)"
        => predict, ignores_dots, refuses("prediction.interval level");

    /// The errors of the one-step forecasts of exponential smoothing.
    ///
    /// > sd(residuals(HoltWinters(UKgas)))
    "residuals.HoltWinters(object, ...)" => |fit: Value| {
        let (x, forecasts) = (numbers(&fit, "x")?, numbers(&fit, "fitted")?);
        let axis = TimeAxis::of(forecasts.value());
        let errors = x[x.len().saturating_sub(axis.len)..].iter().zip(forecasts.iter()).map(|(x, forecast)| x - forecast);
        Ok(axis.series(errors.collect::<Value>()))
    }, ignores_dots;

    /// Shows the rates and the final state of exponential smoothing.
    ///
    /// > print(HoltWinters(UKgas))
    "print.HoltWinters(x, ...)" => print, invisible, ignores_dots;
}

const RATES: [&str; 3] = ["alpha", "beta", "gamma"];

fn is_off(rate: &Value) -> bool {
    rate.kind() == Kind::Logical && rate.as_f64() == Some(0.0)
}

fn holt_winters(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    x: Value,
    alpha: Value,
    beta: Value,
    gamma: Value,
    seasonality: Seasonality,
    first_periods: usize,
    first_level: Option<f64>,
    first_trend: Option<f64>,
) -> Result<Value> {
    let (x, has_trend, has_season, given) =
        (single_series(r, x)?, !is_off(&beta), !is_off(&gamma), [alpha, beta, gamma]);
    let fixed = given.each_ref().map(Value::as_f64);
    ensure!(fixed[0] != Some(0.0), "cannot fit models without level ('alpha' must not be 0 or FALSE)");
    let are_shares = fixed.iter().flatten().all(|rate| (0.0..=1.0).contains(rate));
    ensure!(are_shares, "'alpha', 'beta' and 'gamma' must be within the unit interval");
    ensure!(x.iter().all(|x| x.is_finite()), "NA/NaN/Inf in foreign function call (arg 1)");
    let (mut state, used) = first_state(&x, has_season.then_some(seasonality), has_trend, first_periods)?;
    (state.level, state.trend) =
        (first_level.unwrap_or(state.level), first_trend.filter(|_| has_trend).unwrap_or(state.trend));
    let rates = state.best_rates(&x[used..], fixed);
    let squared_errors = state.squared_errors(&x[used..], rates);
    let mut history: [Vec<f64>; 4] = Default::default();
    for &value in &x[used..] {
        let row = [state.forecast(1), state.level, state.trend, state.seasons[0]];
        history.iter_mut().zip(row).for_each(|(column, entry)| column.push(entry));
        state.update(value, rates);
    }
    let shown = ["xhat", "level", "trend", "season"].into_iter().zip(history).zip([true, true, has_trend, has_season]);
    let (names, columns): (Vec<&str>, Vec<Vec<f64>>) =
        shown.filter(|(_, is_shown)| *is_shown).map(|(column, _)| column).unzip();
    let axis = TimeAxis::of(x.value()).part(used as f64, x.len() - used);
    let fitted =
        Value::matrix(columns.concat(), axis.len, names.len()).with_dimnames([Value::Null, Value::texts(names)]);
    let seasons = (1..).zip(&state.seasons).filter(|_| has_season).map(|(i, &effect)| (format!("s{i}"), effect));
    let coefficients =
        [("a".to_owned(), state.level)].into_iter().chain(has_trend.then(|| ("b".into(), state.trend))).chain(seasons);
    let is_joint = fixed.iter().filter(|rate| rate.is_none()).count() > 1;
    let rate = |i: usize| {
        given[i].clone().non_null().unwrap_or_else(|| Value::from(rates[i]).with("names", is_joint.then_some(RATES[i])))
    };
    Ok(Value::record([
        ("fitted", axis.series(fitted)),
        ("x", x.value().clone()),
        ("alpha", rate(0)),
        ("beta", rate(1)),
        ("gamma", rate(2)),
        ("coefficients", Value::named(coefficients)),
        ("seasonal", seasonality.name().into()),
        ("SSE", squared_errors.into()),
        ("call", call),
    ])
    .with_class(&["HoltWinters"]))
}

/// The state from which smoothing starts, and how many values come before that.
fn first_state(
    x: &Numbers,
    seasonality: Option<Seasonality>,
    has_trend: bool,
    periods: usize,
) -> Result<(Components, usize)> {
    let Some(seasonality) = seasonality else {
        ensure!(x.len() > 1 + usize::from(has_trend), "too few observations");
        return Ok(Components::without_seasons(x, has_trend));
    };
    ensure!(periods >= 2, "need at least 2 periods to compute seasonal start values");
    ensure!(
        seasonality == Seasonality::Additive || !x.contains(&0.0),
        "data must be non-zero for multiplicative Holt-Winters"
    );
    let period = TimeAxis::of(x.value()).frequency as usize;
    let Some(first) = x.get(..period.saturating_mul(periods)).filter(|_| period > 1) else {
        return Err(error!("time series has no or less than 2 periods")
            .help("for a series without seasons, add `gamma = FALSE`"));
    };
    Ok((Components::seasonal(first, period, seasonality, has_trend), period))
}

fn predict(fit: Value, count: usize) -> Result<Value> {
    let (coefficients, has_season) = (numbers(&fit, "coefficients")?, !is_off(&part(&fit, "gamma")));
    let mut coefficients = coefficients.iter().copied();
    let level = coefficients.next().unwrap_or(NA_REAL);
    let trend = if is_off(&part(&fit, "beta")) { 0.0 } else { coefficients.next().unwrap_or(NA_REAL) };
    let seasons = if coefficients.len() > 0 { coefficients.collect() } else { [0.0].into() };
    let seasonality =
        if has_season { Seasonality::from_value(part(&fit, "seasonal"), "seasonal")? } else { Seasonality::Additive };
    let state = Components { level, trend, seasons, seasonality };
    let forecasts = Value::matrix((1..=count).map(|ahead| state.forecast(ahead)).collect::<Value>(), count, 1);
    Ok(future(&part(&fit, "x"), count)?.series(forecasts.with_dimnames([Value::Null, "fit".into()])))
}

fn print(r: &mut Interpreter, fit: Value) -> Result<Value> {
    let [_, has_trend, has_season] = RATES.map(|name| !is_off(&part(&fit, name)));
    let kind = Str::from_value(part(&fit, "seasonal"), "seasonal")?;
    let season = match (has_season, has_trend) {
        (false, _) => "without".into(),
        (true, true) => kind.to_string(),
        (true, false) => format!("with {kind}"),
    };
    let trend = if has_trend { "with" } else { "without" };
    let mut report = Report::default();
    report.line(format!("Holt-Winters exponential smoothing {trend} trend and {season} seasonal component."));
    report.text(call_heading(&fit, 60)).line("Smoothing parameters:");
    for name in RATES {
        report.line(format!(
            " {name:<5}: {}",
            crate::display::format_cells(part(&fit, name).view(), &r.options.printing()).concat()
        ));
    }
    r.show(report.line("\nCoefficients:"))?;
    let coefficients = r.call_on("as.matrix", &part(&fit, "coefficients"))?;
    r.print(&coefficients)?;
    Ok(fit)
}
