//! Log-likelihoods, and the information criteria that are built on them.

use super::fitted::Fit;
use super::generalised::parameter_count;
use crate::display::format_number;
use crate::library::prelude::*;
use std::f64::consts::TAU;

builtins! {
    /// The log-likelihood of a fitted model, with its number of parameters.
    ///
    /// > logLik(lm(dist ~ speed, data = cars))
    "logLik(object, REML = FALSE, ...)" => log_likelihood, generic, ignores_dots;

    /// Prints a log-likelihood.
    ///
    /// > print(logLik(lm(dist ~ speed, data = cars)), digits = 4)
    "print.logLik(x, digits = getOption(\"digits\"), ...)" => |r: &mut Interpreter, x: Value, digits: Option<usize>| {
        let digits = digits.unwrap_or(r.options.digits());
        r.write(&format!("'log Lik.' {}\n", with_df(&x, digits))).map(|()| x)
    }, invisible, ignores_dots;

    /// Shows a log-likelihood in one line.
    ///
    /// > str(logLik(lm(dist ~ speed, data = cars)))
    "str.logLik(object, digits = 4, ...)" => |r: &mut Interpreter, x: Value, digits: usize| {
        r.write(&format!("Class 'logLik' : {}\n", with_df(&x, digits)))
    }, invisible, ignores_dots;

    /// Akaike's information criterion, which charges a model for its parameters. Smaller is better.
    ///
    /// - ...: other models, fitted to the same data, to compare it with.
    ///
    /// > AIC(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))
    "AIC(object, ..., k = 2)" => |r: &mut Interpreter, first, others, k: f64| criterion(r, first, others, Some(k)), generic;

    /// The Bayesian information criterion, which charges more than `AIC` for each parameter.
    ///
    /// > BIC(lm(mpg ~ wt, mtcars))
    "BIC(object, ...)" => |r: &mut Interpreter, first, others| criterion(r, first, others, None), generic;

    /// The number of coefficients and the AIC as `step` counts it, which for `lm` leaves out a constant.
    ///
    /// > extractAIC(lm(mpg ~ wt, mtcars))
    "extractAIC(fit, scale = 0, k = 2, ...)" => |x: Value, scale, k| {
        let fit = Fit::single(&x, "extractAIC")?;
        Ok(vec![fit.number("rank")?, selection_criterion(fit, scale, k)?])
    }, generic, ignores_dots;
}

fn with_df(likelihood: &Value, digits: usize) -> String {
    let [value, df] =
        [Some(likelihood), likelihood.attr("df")].map(|part| part.and_then(Value::as_f64).unwrap_or(NA_REAL));
    format!("{} (df={df})", format_number(value, digits.clamp(1, 22)))
}

/// Minus twice the log-likelihood of normal errors, but for a constant. A positive `scale` is their known variance.
pub(super) fn normal_misfit(deviance: f64, observations: f64, scale: f64) -> f64 {
    if scale > 0.0 { deviance / scale - observations } else { observations * (deviance / observations).ln() }
}

pub(super) fn selection_criterion(fit: Fit, scale: f64, penalty: f64) -> Result<f64> {
    let rank = fit.number("rank")?;
    let misfit = match fit.is_glm() {
        true => fit.number("aic")? - 2.0 * rank,
        false => normal_misfit(fit.deviance()?, fit.observations()?, scale),
    };
    Ok(misfit + penalty * rank)
}

/// The maximised log-likelihood of normal errors with this weighted sum of squares.
fn normal_log_likelihood(deviance: f64, observations: f64, weights: &[f64]) -> f64 {
    let log_weights: f64 = weights.iter().filter(|&&weight| weight > 0.0).map(|weight| weight.ln()).sum();
    (log_weights - observations * (TAU.ln() + 1.0) - normal_misfit(deviance, observations, 0.0)) / 2.0
}

fn log_likelihood(object: Value, is_restricted: bool) -> Result<Value> {
    if object.inherits("logLik") {
        return Ok(object);
    }
    let fit = if object.inherits("nls") { Fit(&object) } else { Fit::single(&object, "logLik")? };
    let (rank, all) = (fit.rank()?, fit.observations()?);
    if let Some(family) = fit.family()? {
        let df = parameter_count(family, rank);
        let value = Value::from(df - fit.number("aic")? / 2.0);
        return Ok(value.with("nobs", fit.part("residuals")?.len()).with("df", df).with_class(&["logLik"]));
    }
    let count = if is_restricted { fit.df_residual()? } else { all };
    let mut value = normal_log_likelihood(fit.deviance()?, count, &fit.prior_weights()?.unwrap_or_default());
    if is_restricted {
        let qr = fit.qr()?;
        value -= (0..qr.rank).map(|j| qr.upper(j, j).abs().ln()).sum::<f64>();
    }
    let value = Value::from(value).with("nall", all as usize).with("nobs", count as usize);
    Ok(value.with("df", rank as f64 + 1.0).with_class(&["logLik"]))
}

/// With no `penalty`, each parameter costs the logarithm of the number of observations.
fn criterion(r: &mut Interpreter, first: Labelled<Value>, others: LazyDots, penalty: Option<f64>) -> Result<Value> {
    let mut labels = vec![Str::from(first.label())];
    let mut likelihoods = vec![r.call_on("logLik", &first.value)?];
    for other in others.0 {
        labels.push(other.value.expr().deparsed().into());
        likelihoods.push(r.call_base("logLik", vec![other.value.into()])?);
    }
    let attribute = |likelihood: &Value, name| likelihood.attr(name).and_then(Value::as_f64).unwrap_or(NA_REAL);
    let score = |likelihood: &Value| {
        let penalty = penalty.unwrap_or_else(|| attribute(likelihood, "nobs").ln());
        penalty * attribute(likelihood, "df") - 2.0 * likelihood.as_f64().unwrap_or(NA_REAL)
    };
    let scores: Value = likelihoods.iter().map(score).collect();
    if labels.len() == 1 {
        return Ok(scores);
    }
    if likelihoods.windows(2).any(|pair| (attribute(&pair[0], "nobs") - attribute(&pair[1], "nobs")).abs() > 0.0) {
        warn("models are not all fitted to the same number of observations");
    }
    let df = likelihoods.iter().map(|likelihood| attribute(likelihood, "df")).collect();
    Ok(Frame::build([("df", df), (if penalty.is_some() { "AIC" } else { "BIC" }, scores)]).with("row.names", labels))
}
