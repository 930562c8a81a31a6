//! The functions that read one thing out of a fitted model.

use super::Formula;
use super::fitted::{Fit, Residuals, square_matrix};
use crate::eval::no_method;
use crate::library::prelude::*;
use crate::stats::model::dot;
use crate::value::extract::member;

builtins! {
    /// The estimated coefficients of a model: for a line, its intercept and its slope.
    ///
    /// > coef(lm(dist ~ speed, data = cars))
    "coef(object, complete = TRUE, ...)" => coef, generic, alias("coefficients"), ignores_dots;

    /// What a model predicts for each row that it was fitted to.
    ///
    /// > head(fitted(lm(dist ~ speed, data = cars)))
    "fitted(object, ...)" => |x: Value| Fit(&x).padded(member(&x, "fitted")?), generic, alias("fitted.values"),
        ignores_dots;

    /// The residuals of a model: observed minus predicted.
    ///
    /// - type: for `glm`, one of `"deviance"`, `"pearson"`, `"response"` and `"working"`.
    ///
    /// > head(residuals(lm(dist ~ speed, data = cars)))
    "residuals(object, type, ...)" => residuals, generic, alias("resid residuals.lm residuals.glm"), ignores_dots;

    /// The residuals of a weighted fit, each multiplied by the root of its weight.
    ///
    /// > head(weighted.residuals(lm(dist ~ speed, cars, weights = 1 / speed)))
    "weighted.residuals(obj, drop0 = TRUE)" => weighted_residuals;

    /// The weights with which a model was fitted.
    ///
    /// > head(weights(lm(dist ~ speed, cars, weights = 1 / speed)))
    "weights(object, type = c(\"prior\", \"working\"), ...)" => |x: Value, kind: Weights| {
        let is_prior = Fit(&x).is_glm() && matches!(kind, Weights::Prior);
        Fit(&x).padded(Fit(&x).optional(if is_prior { "prior.weights" } else { "weights" }))
    }, generic, ignores_dots;

    /// How badly a model fits: for a linear model, the sum of its squared residuals.
    ///
    /// > deviance(lm(dist ~ speed, data = cars))
    "deviance(object, ...)" => |x: Value| match x.inherits("lm") {
        true => for_each_response(&x, |fit| fit.deviance()),
        false => member(&x, "deviance"),
    }, generic, ignores_dots;

    /// The residual standard deviation: the size of a typical error of prediction.
    ///
    /// > sigma(lm(dist ~ speed, data = cars))
    "sigma(object, use.fallback = TRUE, ...)" => |x: Value, _: bool| {
        for_each_response(&x, |fit| Ok(fit.dispersion()?.sqrt()))
    }, generic, ignores_dots;

    /// The residual degrees of freedom: observations minus coefficients.
    ///
    /// > df.residual(lm(dist ~ speed, data = cars))
    "df.residual(object, ...)" => |x: Value| member(&x, "df.residual"), generic, ignores_dots;

    /// The number of observations that a model was fitted to.
    ///
    /// > nobs(lm(Ozone ~ Temp, data = airquality))
    "nobs(object, ...)" => |x: Value| match x.field("nobs").or(x.attr("nobs")) {
        Some(count) => Ok(count.clone()),
        None => Ok(Value::from(Fit(&x).observations().map_err(|_| error!("no 'nobs' method is available"))? as usize)),
    }, generic, ignores_dots;

    /// The variances and covariances of the coefficients. The roots of the diagonal are the standard errors.
    ///
    /// > vcov(lm(dist ~ speed, data = cars))
    "vcov(object, complete = TRUE, dispersion = NULL, ...)" => vcov, generic, ignores_dots;

    /// The response rotated so that its first elements belong to the coefficients and the rest to the residuals.
    ///
    /// > head(effects(lm(dist ~ speed, data = cars)))
    "effects(object, set.sign = FALSE, ...)" => |x: Value| {
        Ok(Fit(&x).part("effects")?.clone().with("assign", Fit(&x).optional("assign")).with_class(&["coef"]))
    }, generic, refuses("set.sign"), ignores_dots;

    /// The names of the coefficients that a model could estimate.
    ///
    /// > variable.names(lm(dist ~ speed, data = cars))
    "variable.names(object, ...)" => |x: Value| Fit(&x).estimated_names(&Fit(&x).qr()?), generic, refuses("...");

    /// The names of the rows that a model was fitted to.
    ///
    /// > case.names(lm(mpg ~ wt, data = mtcars))
    "case.names(object, ...)" => |x: Value| Ok(Fit(&x).row_names()), generic, refuses("...");

    /// The call that made a model.
    ///
    /// > getCall(lm(dist ~ speed, data = cars))
    "getCall(x, ...)" => |x: Value| Ok(x.field("call").or(x.attr("call")).cloned()), generic, ignores_dots;

    /// Fits a model again with something changed. In the new formula, a dot stands for what was there.
    ///
    /// > fit <- lm(mpg ~ wt + hp, data = mtcars)
    /// > update(fit, . ~ . - hp)
    "update(object, formula., ..., evaluate = TRUE)" => update, generic;
}

#[derive(Clone, Copy)]
enum Weights {
    Prior,
    Working,
}

choices!(Weights { "prior" => Prior, "working" => Working });

fn for_each_response(object: &Value, measure: fn(Fit) -> Result<f64>) -> Result<Value> {
    if !object.inherits("mlm") {
        return measure(Fit(object)).map(Value::from);
    }
    let measured = Fit(object).split()?.into_iter().map(|(name, model)| Ok((name, measure(Fit(&model))?)));
    Ok(Value::named(measured.collect::<Result<Vec<_>>>()?))
}

fn coef(object: Value, is_complete: Explicit<bool>) -> Result<Value> {
    let coefficients = member(&object, "coefficients")?;
    if is_complete.0.unwrap_or(!object.inherits("aov")) || coefficients.dim().is_some() {
        return Ok(coefficients);
    }
    let is_missing = coefficients.na_mask();
    Ok(coefficients.take(&Vec::from_iter((0..is_missing.len()).filter(|&j| !is_missing[j]))))
}

fn residuals(r: &mut Interpreter, object: Value, kind: Option<Residuals>) -> Result<Value> {
    let (fit, stored) = (Fit(&object), member(&object, "residuals")?);
    let Some(kind) = kind.or(fit.is_glm().then_some(Residuals::Deviance)).filter(|_| object.inherits("lm")) else {
        return fit.padded(stored);
    };
    let residuals = fit.residuals(kind)?;
    ensure!(residuals.len() == stored.len(), "the model's components differ in length");
    let residuals = fit.padded(Value::from(&*residuals).with_shape_of(&stored))?;
    if kind != Residuals::Partial {
        return Ok(residuals);
    }
    let terms = r.call_base("predict", vec![object.clone().into(), Arg::named("type", "terms")])?;
    r.call_base("+", vec![terms.into(), residuals.into()])
}

fn weighted_residuals(object: Value, drops_unweighted: bool) -> Result<Value> {
    let fit = Fit::single(&object, "weighted.residuals")?;
    let residuals = Value::from(&*fit.residuals(Residuals::Deviance)?).with("names", fit.row_names());
    match fit.prior_weights()?.filter(|weights| drops_unweighted && weights.contains(&0.0)) {
        Some(weights) => Ok(residuals.take(&Vec::from_iter((0..weights.len()).filter(|&i| weights[i] > 0.0)))),
        None => fit.padded(residuals),
    }
}

/// The covariances of all the coefficients, with `NA` for those that could not be estimated.
pub(super) fn covariances(fit: Fit, dispersion: f64) -> Result<Vec<f64>> {
    let qr = fit.qr()?;
    let width = qr.pivot.len();
    let mut cells = vec![NA_REAL; width * width];
    for (k, unscaled) in qr.unscaled_covariance().into_iter().enumerate() {
        cells[qr.pivot[k / qr.rank] * width + qr.pivot[k % qr.rank]] = unscaled * dispersion;
    }
    Ok(cells)
}

fn vcov(object: Value, is_complete: Explicit<bool>, dispersion: Option<f64>) -> Result<Value> {
    let fit = Fit(&object);
    if let Some(unscaled) = object.field("cov.unscaled") {
        let dispersion = fit.number("dispersion").or_else(|_| fit.number("sigma").map(|sigma| sigma * sigma))?;
        return Ok(Value::from_iter(unscaled.doubles()?.iter().map(|c| c * dispersion)).with_shape_of(unscaled));
    }
    if !object.inherits("lm") && !object.inherits("nls") {
        return Err(no_method("vcov", &object));
    }
    if object.inherits("mlm") {
        return joint_covariances(fit);
    }
    let dispersion = dispersion.map_or_else(|| fit.dispersion(), Ok)?;
    if is_complete.0.unwrap_or(!object.inherits("aov")) {
        return Ok(square_matrix(covariances(fit, dispersion)?, fit.coefficient_names()?.into()));
    }
    let qr = fit.qr()?;
    Ok(square_matrix(qr.unscaled_covariance().iter().map(|c| c * dispersion).collect(), fit.estimated_names(&qr)?))
}

/// The Kronecker product of the responses' residual covariances with the unscaled ones of the coefficients.
fn joint_covariances(fit: Fit) -> Result<Value> {
    let (models, names, unscaled) =
        (fit.split()?, fit.coefficient_names()?, covariances(fit, fit.df_residual()?.recip())?);
    let residuals =
        models.iter().map(|(_, model)| Fit(model).residuals(Residuals::Pearson)).collect::<Result<Vec<_>>>()?;
    let mut cells = Vec::new();
    for first in &residuals {
        for column in unscaled.chunks(names.len().max(1)) {
            let products = residuals.iter().map(|second| dot(first, second));
            cells.extend(products.flat_map(|product| column.iter().map(move |c| c * product)));
        }
    }
    let labels = models.iter().flat_map(|(response, _)| names.iter().map(move |name| format!("{response}:{name}")));
    Ok(square_matrix(cells, Value::texts(labels)))
}

/// The call that made a model, with arguments replaced, added or, if they are `NULL`, removed.
pub(super) fn changed_call(object: &Value, changes: impl IntoIterator<Item = Arg>) -> Result<Value> {
    let Some(call) = object.field("call").or(object.attr("call")).and_then(Value::as_call) else {
        bail!("need an object with call component")
    };
    let mut args = call.args.clone();
    for change in changes {
        match args.iter().position(|arg| arg.name.is_some() && arg.name == change.name) {
            Some(i) if change.value.is_null() => drop(args.remove(i)),
            Some(i) => args[i] = change,
            None => args.push(change),
        }
    }
    Ok(Call::new(call.function.clone(), args).into())
}

fn update(
    r: &mut Interpreter,
    object: Value,
    formula: Option<Value>,
    changes: LazyDots,
    evaluates: bool,
) -> Result<Value> {
    let mut args = Vec::new();
    if let Some(new) = formula {
        args.push(Arg::named("formula", Formula::read(r, &object)?.updated(&Formula::read(r, &new)?)?.to_value()));
    }
    args.extend(changes.0.iter().map(|arg| Arg { name: arg.name, value: arg.value.expr().clone() }));
    let call = changed_call(&object, args)?;
    if evaluates { r.eval(&call, &r.caller()) } else { Ok(call) }
}
