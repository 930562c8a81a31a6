//! `nls`: least squares for a curve whose formula names its own parameters.

use super::fitted::{Fit, list_of_present};
use super::formula::sum_of;
use super::frame::usable_data;
use super::linear::FrameArguments;
use super::printing::{deletion_line, significant, with_digits};
use super::summary::Estimates;
use super::tables::{TableStyle, coefficient_report, digits_or_fewer};
use super::{Formula, NaAction, Terms, qr_to_value};
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::model::{GaussNewton, NonlinearError, dot};

builtins! {
    /// Fits a curve by least squares. The right side of the formula is ordinary arithmetic with named parameters.
    ///
    /// - start: a first guess at each parameter, by name.
    ///
    /// > fit <- nls(dist ~ a * speed^b, data = cars, start = list(a = 1, b = 1))
    /// > summary(fit)
    "nls(formula, data = parent.frame(), start, control = nls.control(), algorithm = \"default\", trace = FALSE, subset, weights, na.action, model = FALSE, lower = -Inf, upper = Inf, ...)"
        => nls, refuses("algorithm trace model lower upper ...");

    /// The settings that tell `nls` when to stop iterating.
    ///
    /// > nls.control(maxiter = 200)
    "nls.control(maxiter = 50, tol = 1e-05, minFactor = 0.0009765625, ...)" => |most: f64, tolerance: f64, factor: f64| {
        Ok(Value::record([("maxiter", most.into()), ("tol", tolerance.into()), ("minFactor", factor.into())]))
    }, refuses("...");

    /// The estimates of a nonlinear fit, with their approximate standard errors.
    ///
    /// > summary(nls(mpg ~ a + b / wt, mtcars, start = list(a = 1, b = 10)))$sigma
    "summary.nls(object, correlation = FALSE, ...)" => summary, refuses("correlation"), ignores_dots;

    /// The fitted curve at new values of its variables.
    ///
    /// > predict(nls(mpg ~ a + b / wt, mtcars, start = list(a = 1, b = 10)), data.frame(wt = 3))
    "predict.nls(object, newdata, ...)" => predict, ignores_dots;

    /// Prints the estimates of a nonlinear fit.
    ///
    /// > print(nls(mpg ~ a + b / wt, mtcars, start = list(a = 1, b = 10)))
    "print.nls(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print_fit, invisible, ignores_dots;

    /// Prints the summary of a nonlinear fit.
    ///
    /// > print(summary(nls(mpg ~ a + b / wt, mtcars, start = list(a = 1, b = 10))))
    "print.summary.nls(x, digits = max(3L, getOption(\"digits\") - 3L), signif.stars = getOption(\"show.signif.stars\"), ...)"
        => print_summary, invisible, ignores_dots;
}

impl From<NonlinearError> for Error {
    fn from(fault: NonlinearError) -> Error {
        error!("{fault}")
            .help("try `start` values nearer the truth, and check that each parameter changes the curve in its own way")
    }
}

fn scope_of(data: &Value, formula: &Formula) -> Env {
    data.as_env().cloned().unwrap_or_else(|| Env::from_list(data, formula.env.clone()))
}

/// The right side of the formula, at some values of the parameters.
fn curve(r: &mut Interpreter, formula: &Formula, scope: &Env, names: &[Str], parameters: &[f64]) -> Result<Vec<f64>> {
    let env = Env::new(Some(scope.clone()));
    names.iter().zip(parameters).for_each(|(name, &value)| env.set(Symbol::new(name), value.into()));
    r.eval(&formula.predictors, &env)?.into_elements()
}

/// The terms whose variables are the names in the formula that hold a value for each row.
fn row_variables(r: &mut Interpreter, formula: &Formula, data: &Value, parameters: &[Str]) -> Result<Terms> {
    let scope = scope_of(data, formula);
    let rows = r.eval(&formula.response.clone().into(), &scope)?.len();
    let mut variables = Vec::new();
    for name in r.call_on("all.vars", &formula.to_value())?.strings()?.iter().filter(|name| !parameters.contains(name))
    {
        let value = r
            .variable(Symbol::new(name), &scope)
            .map_err(|error| error.help("each parameter needs a value in `start`"))?;
        variables.extend((value.len() == rows).then(|| Value::symbol(name)));
    }
    Terms::expand(Formula { response: None, predictors: sum_of(variables).into(), env: formula.env.clone() })
}

fn nls(
    r: &mut Interpreter,
    call: MatchedCall,
    formula: Lazy,
    data: Lazy,
    start: Option<Value>,
    control: Option<Value>,
    subset: Lazy,
    weights: Lazy,
    na_action: NaAction,
) -> Result<Value> {
    let arguments = FrameArguments { formula, data, subset, weights, na_action, offset: Lazy(Value::Missing) };
    let (written, data) = (arguments.formula.force(r)?, arguments.data.force(r)?);
    let (formula, data, start) = (Formula::read(r, &written)?, usable_data(r, &data)?, Value::from(start));
    let first_guess = crate::value::combine::unlist(&start, true, false)?.into_elements::<f64>()?;
    let (Some(names), Some(response)) =
        (start.names().filter(|names| names.len() == first_guess.len()), &formula.response)
    else {
        return Err(Error::unsupported(
            "`nls` without a response, or without one named `start` value for each parameter",
        ));
    };
    let terms = row_variables(r, &formula, &data, names)?;
    let frame = arguments.frame(r, terms, &data)?;
    let scope = Env::from_list(&frame.clone().into_value(), scope_of(&data, &formula));
    let (y, weights) = (r.eval(response, &scope)?.into_elements::<f64>()?, frame.column("(weights)").cloned());
    let roots: Vec<f64> = weights.clone().unwrap_or(1.0.into()).doubles()?.iter().map(|weight| weight.sqrt()).collect();
    let residuals_at = |r: &mut Interpreter, parameters: &[f64], scales: &[f64]| -> Result<Vec<f64>> {
        let means = curve(r, &formula, &scope, names, parameters)?;
        let residuals: Vec<f64> = y
            .iter()
            .zip(means.iter().cycle())
            .zip(scales.iter().cycle())
            .map(|((y, mean), scale)| scale * (y - mean))
            .collect();
        let is_sound = residuals.len() == y.len() && residuals.iter().all(|e| e.is_finite());
        ensure!(is_sound, "Missing value or an infinity produced when evaluating the model");
        Ok(residuals)
    };
    let control = r.call_base("nls.control", Arg::from_list(&control.into()))?;
    let setting = |name| Fit(&control).number(name);
    let method = GaussNewton {
        most_iterations: setting("maxiter")? as usize,
        tolerance: setting("tol")?,
        least_factor: setting("minFactor")?,
    };
    let fit = method.fit(first_guess, |parameters| residuals_at(r, parameters, &roots))?;
    let (residuals, weighted) = (residuals_at(r, &fit.parameters, &[1.0])?, residuals_at(r, &fit.parameters, &roots)?);
    let counted = if weights.is_some() { roots.iter().filter(|&&root| root > 0.0).count() } else { y.len() };
    let convergence =
        [("isConv", true.into()), ("finIter", fit.iterations.into()), ("finTol", fit.relative_offset.into())];
    Ok(list_of_present([
        ("coefficients", Value::from(fit.parameters).with("names", names)),
        (
            "fitted.values",
            y.iter().zip(&residuals).map(|(y, e)| y - e).collect::<Value>().with("label", "Fitted values"),
        ),
        ("residuals", Value::from(residuals).with("label", "Residuals")),
        ("weights", weights.into()),
        ("deviance", dot(&weighted, &weighted).into()),
        ("rank", names.len().into()),
        ("df.residual", counted.saturating_sub(names.len()).into()),
        ("qr", qr_to_value(fit.qr, Value::Null, Some(names), None)),
        ("formula", formula.to_value()),
        ("convInfo", Value::record(convergence)),
        (
            "data",
            if arguments.data.is_missing() {
                Call::to("parent.frame", []).into()
            } else {
                arguments.data.expr().clone()
            },
        ),
        ("call", call.0),
        ("na.action", frame.omitted),
    ])
    .with_class(&["nls"]))
}

fn predict(r: &mut Interpreter, object: Value, new_data: Option<Value>) -> Result<Vec<f64>> {
    let fit = Fit(&object);
    let Some(new_data) = new_data else { return Ok(fit.numbers("fitted.values")?.into_owned()) };
    let (formula, data) = (Formula::read(r, &object)?, usable_data(r, &new_data)?);
    curve(r, &formula, &scope_of(&data, &formula), fit.coefficient_names()?, &fit.numbers("coefficients")?)
}

fn summary(object: Value) -> Result<Value> {
    let fit = Fit(&object);
    let (variance, df) = (fit.dispersion()?, fit.df_residual()?);
    let estimates = Estimates::of(fit, variance, df)?;
    Ok(list_of_present([
        ("formula", fit.optional("formula")),
        ("residuals", fit.optional("residuals").without_attributes()),
        ("sigma", variance.sqrt().into()),
        ("df", vec![fit.rank()? as i32, df as i32].into()),
        ("cov.unscaled", estimates.unscaled_covariance),
        ("call", fit.optional("call")),
        ("convInfo", fit.optional("convInfo")),
        ("na.action", fit.optional("na.action")),
        ("coefficients", estimates.table.clone()),
        ("parameters", estimates.table),
    ])
    .with_class(&["summary.nls"]))
}

fn convergence_text(fit: Fit, digits: usize) -> Result<String> {
    let info = Fit(fit.part("convInfo")?);
    let (iterations, offset) = (info.number("finIter")?, format_number(info.number("finTol")?, digits));
    Ok(format!("\nNumber of iterations to convergence: {iterations} \nAchieved convergence tolerance: {offset}"))
}

fn print_fit(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (fit, digits) = (Fit(&x), digits_or_fewer(r, digits, 3));
    let [formula, data] = ["formula", "data"].map(|name| fit.optional(name).deparsed());
    r.write(&format!("Nonlinear regression model\n  model: {formula}\n   data: {data}\n"))?;
    r.print_default(fit.part("coefficients")?, &with_digits(r, digits))?;
    let (weighted, mut report) = (if fit.part("weights").is_ok() { "weighted " } else { "" }, Report::default());
    report.line(format!(" {weighted}residual sum-of-squares: {}", format_number(fit.number("deviance")?, digits)));
    r.show(report.line(convergence_text(fit, digits)?)).map(|()| x)
}

fn print_summary(r: &mut Interpreter, x: Value, digits: Option<usize>, has_stars: Option<bool>) -> Result<Value> {
    let (summary, style, mut report) = (Fit(&x), TableStyle::new(r, digits, 3, has_stars), Report::default());
    report.line(format!("\nFormula: {}\n\nParameters:", summary.optional("formula").deparsed_lines().join("\n")));
    report.append(coefficient_report(r, summary.part("coefficients")?, &style)?);
    let (sigma, df) = (
        significant(r, summary.number("sigma")?, style.digits)?,
        summary.numbers("df")?.get(1).copied().unwrap_or_default(),
    );
    report.line(format!("\nResidual standard error: {sigma} on {df} degrees of freedom"));
    r.show(report.line(convergence_text(summary, style.digits)?).lines(deletion_line(summary)).line("")).map(|()| x)
}
