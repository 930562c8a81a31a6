//! `arima` and its methods.

use super::axis::TimeAxis;
use super::filter::or_na;
use super::forecast::{call_heading, future, listed, numbers, part, single_series};
use crate::display::{PrintOptions, format_number};
use crate::library::mathematics::round;
use crate::library::prelude::*;
use crate::stats::series::arima::{Arima, Failure, Order};

builtins! {
    /// Fits a model in which each value depends on earlier values and earlier shocks. `predict` forecasts from it.
    ///
    /// - order: how many earlier values, differences and earlier shocks there are, as `c(p, d, q)`.
    /// - seasonal: the same for whole periods, or a list of that `order` and the `period`.
    ///
    /// > arima(lh, order = c(1, 0, 1))
    "arima(x, order = c(0L, 0L, 0L), seasonal = list(order = c(0L, 0L, 0L), period = NA), xreg = NULL, include.mean = TRUE, transform.pars = TRUE, fixed = NULL, init = NULL, method = c(\"CSS-ML\", \"ML\", \"CSS\"), n.cond, SSinit = c(\"Gardner1980\", \"Rossignol2011\"), optim.method = \"BFGS\", optim.control = list(), kappa = 1e+06)"
        => arima, refuses("xreg transform.pars fixed init n.cond SSinit optim.method optim.control kappa");

    /// Forecasts from an ARIMA model, with their standard errors.
    ///
    /// > predict(arima(lh, order = c(1, 0, 0)), n.ahead = 3)
    "predict.Arima(object, n.ahead = 1L, newxreg = NULL, se.fit = TRUE, ...)" => predict, ignores_dots, refuses("newxreg");

    /// Shows the coefficients of an ARIMA model.
    ///
    /// > print(arima(lh, order = c(1, 0, 0)), digits = 2)
    "print.Arima(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print, invisible, ignores_dots;

    /// The coefficients of an ARIMA model.
    ///
    /// > coef(arima(lh, order = c(1, 0, 0)))
    "coef.Arima(object, ...)" => |fit: Value| Ok(part(&fit, "coef")), ignores_dots;

    /// The covariances of the coefficients of an ARIMA model.
    ///
    /// > vcov(arima(lh, order = c(1, 0, 0)))
    "vcov.Arima(object, ...)" => |fit: Value| Ok(part(&fit, "var.coef")), ignores_dots;

    /// The log-likelihood of an ARIMA model.
    ///
    /// > AIC(arima(lh, order = c(1, 0, 0)))
    "logLik.Arima(object, ...)" => |fit: Value| {
        let df = part(&fit, "coef").len() as f64 + 1.0;
        Ok(part(&fit, "loglik").with("df", df).with("nobs", part(&fit, "nobs")).with_class(&["logLik"]))
    }, ignores_dots;
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    SquaresThenLikelihood,
    Likelihood,
    Squares,
}

choices!(Method { "CSS-ML" => SquaresThenLikelihood, "ML" => Likelihood, "CSS" => Squares });

/// The furthest that a model may look back, since the filter's work grows with the square of that.
const MOST_LAGS: f64 = 350.0;

fn read_order(order: &Value, name: &str) -> Result<Order> {
    match *order.doubles()? {
        [p, d, q] if [p, d, q].iter().all(|count| (0.0..=MOST_LAGS).contains(count)) => {
            Ok([p, d, q].map(|count| count as usize))
        }
        _ => bail!("'{name}' must be a non-negative numeric vector of length 3"),
    }
}

fn checked(model: Arima) -> Result<Arima> {
    let reach = |i: usize| model.order[i] as f64 + model.seasonal[i] as f64 * model.period as f64;
    ensure!(model.period >= 1 && (0..3).all(|i| reach(i) <= MOST_LAGS), "maximum supported lag is {MOST_LAGS}");
    Ok(model)
}

fn arima(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    x: Labelled<Value>,
    order: Value,
    Explicit(seasonal): Explicit<Value>,
    includes_mean: bool,
    method: Method,
) -> Result<Value> {
    if method == Method::Squares {
        return Err(Error::unsupported("arima's method \"CSS\""));
    }
    let (label, x) = (x.label(), single_series(r, x.value)?);
    let (axis, seasonal) = (TimeAxis::of(x.value()), seasonal.unwrap_or_else(|| vec![0; 3].into()));
    let period =
        seasonal.field("period").and_then(Value::as_f64).filter(|&period| period > 0.0).unwrap_or(axis.frequency);
    let (order, seasonal) =
        (read_order(&order, "order")?, read_order(seasonal.field("order").unwrap_or(&seasonal), "seasonal")?);
    let has_mean = includes_mean && order[1] + seasonal[1] == 0;
    let model = checked(Arima { order, seasonal, period: (period as usize).max(1), has_mean })?;
    let fit = model.fit(&x, method == Method::SquaresThenLikelihood).map_err(explain)?;
    if !fit.has_converged {
        warn("possible convergence problem: optim gave code = 1");
    }
    let (names, count) = (coefficient_names(&model), fit.coefficients.len());
    let layout = [order[0], order[2], seasonal[0], seasonal[2], model.period, order[1], seasonal[1]];
    Ok(Value::record([
        ("coef", Value::from(fit.coefficients).with("names", names.clone())),
        ("sigma2", fit.variance.into()),
        ("var.coef", Value::matrix(fit.covariance, count, count).with_dimnames([names.clone(), names])),
        ("mask", vec![true; count].into()),
        ("loglik", fit.log_likelihood.into()),
        ("aic", (2.0 * (count as f64 + 1.0 - fit.log_likelihood)).into()),
        ("arma", layout.iter().map(|&count| count as i32).collect()),
        ("residuals", axis.series(fit.residuals.into_iter().map(or_na).collect::<Value>())),
        ("call", call),
        ("series", label.into()),
        ("code", i32::from(!fit.has_converged).into()),
        ("n.cond", 0.into()),
        ("nobs", fit.observations.into()),
        ("model", Value::record([("x", x.into_value())])),
    ])
    .with_class(&["Arima"]))
}

fn explain(failure: Failure) -> Error {
    match failure {
        Failure::TooFewObservations => error!("too few non-missing observations"),
        Failure::NoLikelihood => {
            error!("initial value in 'vmmin' is not finite").help("the series is constant, too short or not finite")
        }
        Failure::NonStationaryStart => {
            error!("non-stationary AR part from CSS").help("try a difference, or `method = \"ML\"`")
        }
    }
}

fn coefficient_names(model: &Arima) -> Value {
    let blocks =
        [("ar", model.order[0]), ("ma", model.order[2]), ("sar", model.seasonal[0]), ("sma", model.seasonal[2])];
    let names = blocks.into_iter().flat_map(|(prefix, count)| (1..=count).map(move |i| format!("{prefix}{i}")));
    let names = Value::texts(names.chain(model.has_mean.then(|| "intercept".into())));
    if names.is_empty() { Value::Null } else { names }
}

fn predict(fit: Value, count: usize, wants_errors: bool) -> Result<Value> {
    const INVALID: &str = "invalid 'Arima' object";
    let (coefficients, x) = (numbers(&fit, "coef")?, numbers(&part(&fit, "model"), "x")?);
    let layout: Vec<usize> = numbers(&fit, "arma")?.iter().map(|&count| count as usize).collect();
    let [p, q, seasonal_p, seasonal_q, period, d, seasonal_d] = layout[..] else { bail!("{INVALID}") };
    let has_mean = coefficients.value().names().is_some_and(|names| names.iter().any(|name| name == "intercept"));
    let model = checked(Arima { order: [p, d, q], seasonal: [seasonal_p, seasonal_d, seasonal_q], period, has_mean })?;
    ensure!(model.coefficient_count() == coefficients.len(), "{INVALID}");
    let (mean, mut process) = (model.mean(&coefficients), model.state_space(&coefficients));
    let scale = process.filter(x.iter().map(|x| x - mean)).variance();
    let forecasts =
        (0..count).map(|_| process.forecast()).map(|(deviation, variance)| (mean + deviation, scale * variance));
    Ok(listed(future(x.value(), count)?, forecasts, wants_errors))
}

fn print(r: &mut Interpreter, fit: Value, digits: Option<usize>) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits().saturating_sub(3).max(3)).clamp(1, 22);
    let (coefficients, covariance) = (numbers(&fit, "coef")?, numbers(&fit, "var.coef")?);
    r.write(&call_heading(&fit, 75))?;
    if !coefficients.is_empty() {
        let estimates = coefficients.iter().zip(covariance.iter().step_by(coefficients.len() + 1));
        let cells: Value = estimates
            .flat_map(|(&estimate, variance)| [estimate, variance.sqrt()])
            .map(|x| round(x, digits as f64))
            .collect();
        ensure!(cells.len() == 2 * coefficients.len(), "invalid 'Arima' object");
        let labels = [Value::texts(["", "s.e."]), coefficients.value().names_value().cloned().into()];
        r.write("Coefficients:\n")?;
        let options = PrintOptions { gap: 2, ..r.options.printing() };
        r.print_default(&Value::matrix(cells, 2, coefficients.len()).with_dimnames(labels), &options)?;
    }
    let number = |name| part(&fit, name).as_f64().unwrap_or(NA_REAL);
    let [log_likelihood, aic] = ["loglik", "aic"].map(|name| format_number(round(number(name), 2.0), 7));
    let variance = format_number(number("sigma2"), digits);
    r.write(&format!("\nsigma^2 estimated as {variance}:  log likelihood = {log_likelihood},  aic = {aic}\n"))?;
    Ok(fit)
}
