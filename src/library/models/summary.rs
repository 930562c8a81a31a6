//! Summaries of linear and generalised linear models, as lists. `printing` shows them.

use super::fitted::{Fit, Residuals, labelled_matrix, list_of_present, square_matrix};
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, Normal, StudentT};
use crate::stats::sum::total;

builtins! {
    /// The coefficients of a linear model with their tests, its residual standard error and its R-squared.
    ///
    /// - correlation: `TRUE` to add the correlations between the coefficients.
    ///
    /// > summary(lm(dist ~ speed, data = cars))$r.squared
    "summary.lm(object, correlation = FALSE, symbolic.cor = FALSE, ...)" => summary_lm, refuses("symbolic.cor"),
        ignores_dots;

    /// A summary for each response of a model that has several.
    ///
    /// > summary(lm(cbind(mpg, qsec) ~ wt, data = mtcars))
    "summary.mlm(object, ...)" => summary_mlm, refuses("...");

    /// The coefficients of a generalised linear model with their tests, and its deviances.
    ///
    /// > summary(glm(am ~ wt, family = binomial, data = mtcars))
    "summary.glm(object, dispersion = NULL, correlation = FALSE, symbolic.cor = FALSE, ...)" => summary_glm,
        refuses("symbolic.cor"), ignores_dots;
}

/// What both kinds of summary say about the coefficients.
pub(super) struct Estimates {
    pub table: Value,
    pub unscaled_covariance: Value,
    aliased: Value,
    /// The rank, the residual degrees of freedom and the number of columns.
    df: Value,
}

impl Estimates {
    /// The tests use the normal distribution if `df` is infinite.
    pub fn of(fit: Fit, dispersion: f64, df: f64) -> Result<Estimates> {
        let (qr, all) = (fit.qr()?, fit.part("coefficients")?);
        let (names, unscaled, coefficients) = (fit.estimated_names(&qr)?, qr.unscaled_covariance(), all.doubles()?);
        let estimates: Vec<f64> = qr.pivot[..qr.rank].iter().map(|&j| coefficients[j]).collect();
        let errors: Vec<f64> = unscaled.iter().step_by(qr.rank + 1).map(|c| (c * dispersion).sqrt()).collect();
        let statistics: Vec<f64> = estimates.iter().zip(&errors).map(|(b, se)| b / se).collect();
        let tail = |t: f64| if df.is_finite() { StudentT::new(df).survival(t) } else { Normal::STANDARD.survival(t) };
        let p_values = statistics.iter().map(|t| 2.0 * tail(t.abs())).collect();
        let [statistic, p_value] = if df.is_finite() { ["t value", "Pr(>|t|)"] } else { ["z value", "Pr(>|z|)"] };
        let columns = [("Estimate", estimates), ("Std. Error", errors), (statistic, statistics), (p_value, p_values)];
        Ok(Estimates {
            table: labelled_matrix(names.clone(), columns),
            unscaled_covariance: square_matrix(unscaled, names),
            aliased: Value::from(all.na_mask()).with_shape_of(all),
            df: vec![qr.rank as i32, fit.df_residual()? as i32, qr.pivot.len() as i32].into(),
        })
    }

    fn correlation(&self, r: &mut Interpreter, is_wanted: bool) -> Result<[(&'static str, Value); 2]> {
        let correlation = is_wanted.then(|| r.call_on("cov2cor", &self.unscaled_covariance)).transpose()?;
        Ok([("correlation", correlation.into()), ("symbolic.cor", is_wanted.then_some(false).into())])
    }
}

/// The weighted sum of squares of the fitted values, about their mean if the model has an intercept.
fn explained_sum_of_squares(fit: Fit, has_intercept: bool) -> Result<f64> {
    let (effects, rank) = (fit.numbers("effects")?, fit.rank()?);
    Ok(total(effects.iter().take(rank).skip(has_intercept.into()).map(|effect| effect * effect)))
}

fn summary_lm(r: &mut Interpreter, object: Value, has_correlation: bool) -> Result<Value> {
    let fit = Fit::single(&object, "summary.lm")?;
    let (terms, df, variance) = (fit.part("terms")?, fit.df_residual()?, fit.dispersion()?);
    let classes = terms.attr("dataClasses").and_then(Value::slice::<Str>).unwrap_or_default();
    if classes.first().is_some_and(|class| class == "factor" || class == "ordered") {
        return Err(error!("(unordered) factors are not allowed")
            .help("the response is a factor; for two outcomes, use `glm` with `family = binomial`"));
    }
    let fitted = fit.numbers("fitted.values")?;
    if variance < 1e-30 * total(fitted.iter().map(|f| f * f)) / fitted.len() as f64 {
        warn("essentially perfect fit: summary may be unreliable");
    }
    let estimates = Estimates::of(fit, variance, df)?;
    let correlation = estimates.correlation(r, has_correlation)?;
    let mut parts = vec![
        ("call", fit.optional("call")),
        ("terms", terms.clone()),
        ("weights", fit.optional("weights")),
        ("residuals", Value::from(&*fit.residuals(Residuals::Pearson)?).with("names", fit.row_names())),
        ("coefficients", estimates.table),
        ("aliased", estimates.aliased),
        ("sigma", variance.sqrt().into()),
        ("df", estimates.df),
    ];
    let has_intercept = terms.attr("intercept").and_then(Value::as_f64) == Some(1.0);
    let model_df = fit.number("rank")? - f64::from(has_intercept);
    if model_df > 0.0 {
        let explained = explained_sum_of_squares(fit, has_intercept)?;
        let r_squared = explained / (explained + fit.deviance()?);
        let f = Value::named([("value", explained / model_df / variance), ("numdf", model_df), ("dendf", df)]);
        let adjusted = 1.0 - (1.0 - r_squared) * (model_df + df) / df;
        parts.extend([("r.squared", r_squared.into()), ("adj.r.squared", adjusted.into()), ("fstatistic", f)]);
    } else {
        parts.extend([("adj.r.squared", 0.0.into()), ("r.squared", 0.0.into())]);
    }
    parts.push(("cov.unscaled", estimates.unscaled_covariance));
    parts.extend(correlation.into_iter().chain([("na.action", fit.optional("na.action"))]));
    Ok(list_of_present(parts).with_class(&["summary.lm"]))
}

fn summary_mlm(r: &mut Interpreter, object: Value) -> Result<Value> {
    let mut summaries = Vec::new();
    for (name, model) in Fit(&object).split()? {
        let formula = super::Formula { response: Some(Value::symbol(&name)), ..super::Formula::read(r, &model)? };
        let call = super::extract::changed_call(&model, [Arg::named("formula", formula.to_value())])?;
        let summary = summary_lm(r, model, false)?;
        summaries.push((format!("Response {name}"), super::fitted::with_part(summary, "call", call)));
    }
    Ok(Value::record(summaries).with_class(&["listof"]))
}

fn summary_glm(
    r: &mut Interpreter,
    object: Value,
    given_dispersion: Option<f64>,
    has_correlation: bool,
) -> Result<Value> {
    let fit = Fit::single(&object, "summary.glm")?;
    let (dispersion, df) = match given_dispersion {
        Some(dispersion) => (dispersion, f64::INFINITY),
        None => (fit.dispersion()?, fit.dispersion_df()?),
    };
    let estimates = Estimates::of(fit, dispersion, df)?;
    let correlation = estimates.correlation(r, has_correlation)?;
    let unscaled = estimates.unscaled_covariance;
    let scaled = Value::from_iter(unscaled.doubles()?.iter().map(|c| c * dispersion)).with_shape_of(&unscaled);
    let residuals = Value::from(&*fit.residuals(Residuals::Deviance)?).with("names", fit.row_names());
    let copied = "call terms family deviance aic contrasts df.residual null.deviance df.null iter na.action".split(' ');
    let mut parts: Vec<_> = copied.filter_map(|name| Some((name, object.field(name)?.clone()))).collect();
    parts.extend([
        ("deviance.resid", fit.padded(residuals)?),
        ("coefficients", estimates.table),
        ("aliased", estimates.aliased),
        ("dispersion", dispersion.into()),
        ("df", estimates.df),
        ("cov.unscaled", unscaled),
        ("cov.scaled", scaled),
    ]);
    parts.extend(correlation.into_iter().filter(|_| has_correlation));
    Ok(Value::record(parts).with_class(&["summary.glm"]))
}
