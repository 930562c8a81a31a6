//! `glm`: fitting a generalised linear model.

use super::design::{Design, levels_by_variable};
use super::family::{family_argument, family_from_value};
use super::fitted::square_matrix;
use super::linear::{FrameArguments, decomposition_value, effect_names, with_aliased_missing};
use super::{ModelFrame, NaAction, traps};
use crate::library::prelude::*;
use crate::stats::model::{Control, Family, GlmFit, GlmProblem, Start, Variance, dot};
use crate::stats::sum::sum;

builtins! {
    /// Fits a generalised linear model, such as a logistic or a Poisson regression.
    ///
    /// - family: `binomial` for successes and failures, `poisson` for counts.
    /// - weights: for a binomial response given as proportions, the numbers of trials.
    ///
    /// > fit <- glm(am ~ wt, family = binomial, data = mtcars)
    /// > exp(coef(fit))
    "glm(formula, family = gaussian, data, weights, subset, na.action, start = NULL, etastart, mustart, offset, control = list(...), model = TRUE, method = \"glm.fit\", x = FALSE, y = TRUE, singular.ok = TRUE, contrasts = NULL, ...)"
        => glm, refuses("etastart mustart method singular.ok");

    /// The settings that tell `glm` when to stop iterating.
    ///
    /// > glm(am ~ wt, binomial, mtcars, control = glm.control(maxit = 50))
    "glm.control(epsilon = 1e-08, maxit = 25, trace = FALSE)" => |epsilon: f64, most_iterations: f64| {
        ensure!(epsilon > 0.0, "value of 'epsilon' must be > 0");
        ensure!(most_iterations > 0.0, "maximum number of iterations must be > 0");
        Ok(Value::record([("epsilon", epsilon.into()), ("maxit", most_iterations.into()), ("trace", false.into())]))
    }, refuses("trace");
}

pub(super) fn control_from_value(list: &Value) -> Control {
    let number = |name: &str| list.field(name).and_then(Value::as_f64);
    Control { epsilon: number("epsilon").unwrap_or(1e-8), most_iterations: number("maxit").unwrap_or(25.0) as usize }
}

/// A response in the form that its family fits: for the binomial, proportions weighted by their trials.
pub(super) struct Response {
    pub y: Vec<f64>,
    pub weights: Vec<f64>,
    /// Given only by a response of two columns.
    trials: Option<Vec<f64>>,
}

impl Response {
    pub fn of(frame: &ModelFrame, family: Family) -> Result<Response> {
        let (Some(given), rows) = (frame.response(), frame.row_count()) else { bail!("the formula has no response") };
        ensure!(rows > 0, "0 (non-NA) cases");
        let mut weights = match frame.column("(weights)") {
            Some(weights) if !weights.is_numeric() || weights.len() != rows => {
                bail!("'weights' must be a numeric vector")
            }
            Some(weights) => weights.doubles()?.into_owned(),
            None => vec![1.0; rows],
        };
        ensure!(weights.iter().all(|&weight| weight >= 0.0), "negative weights not allowed");
        let is_binomial = family.variance == Variance::Binomial;
        if given.is_character() || (given.is_factor() && !is_binomial) {
            let error = if is_binomial { error!("y values must be 0 <= y <= 1") } else { error!("NA/NaN/Inf in 'y'") };
            let name = &frame.names[0];
            return Err(error.help(format!(
                "`{name}` is not numeric; for two outcomes, use `factor({name})` with `family = binomial`"
            )));
        }
        let mut y = given.doubles()?.into_owned();
        let mut trials = None;
        if given.is_factor() {
            y.iter_mut().for_each(|code| *code = f64::from(*code != 1.0));
        } else if is_binomial && y.len() == 2 * rows {
            let totals: Vec<f64> =
                y.split_off(rows).iter().zip(&y).map(|(failures, successes)| failures + successes).collect();
            y.iter_mut().zip(&totals).for_each(|(y, &total)| *y = if total == 0.0 { 0.0 } else { *y / total });
            weights.iter_mut().zip(&totals).for_each(|(weight, total)| *weight *= total);
            trials = Some(totals);
        }
        ensure!(
            y.len() == rows,
            "y must be a vector, or for the 'binomial' family a 2 column matrix of successes and failures"
        );
        Ok(Response { y, weights, trials })
    }

    fn check(&self, family: Family, family_name: &str, name: &str) -> Result<()> {
        let find = |is_bad: fn(f64) -> bool| self.y.iter().copied().find(|&y| is_bad(y));
        let (offender, message) = match family.variance {
            Variance::Binomial => {
                (find(|y| !y.is_nan() && !(0.0..=1.0).contains(&y)), "y values must be 0 <= y <= 1".into())
            }
            Variance::Poisson if family.is_quasi => {
                (find(|y| y < 0.0), "negative values not allowed for the 'quasiPoisson' family".into())
            }
            Variance::Poisson => (find(|y| y < 0.0), "negative values not allowed for the 'Poisson' family".into()),
            Variance::Gamma | Variance::InverseGaussian if !family.is_quasi => {
                (find(|y| y <= 0.0), format!("non-positive values not allowed for the '{family_name}' family"))
            }
            _ => (None, String::new()),
        };
        if let Some(y) = offender {
            return Err(error!("{message}").help(format!("`{name}` has the value {y}")));
        }
        let is_fractional = |count: f64| (count - count.round()).abs() > 1e-3;
        match (family.variance, family.is_quasi) {
            (Variance::Binomial, false) if self.y.iter().zip(self.trials()).any(|(y, n)| is_fractional(y * n)) => {
                warn(format!(
                    "non-integer {} in a binomial glm!",
                    if self.trials.is_some() { "counts" } else { "#successes" }
                ));
            }
            (Variance::Poisson, false) => {
                self.y
                    .iter()
                    .filter(|y| y.fract() != 0.0)
                    .take(50)
                    .for_each(|y| warn(format!("non-integer x = {y:.6}")));
            }
            _ => {}
        }
        Ok(())
    }

    fn trials(&self) -> &[f64] {
        self.trials.as_ref().unwrap_or(&self.weights)
    }
}

/// Fits, and warns as R does of anything that makes the result doubtful.
pub(super) fn fit_with_warnings(problem: &GlmProblem, columns: &[&[f64]], start: Start) -> Result<GlmFit> {
    const NEARLY_ZERO: f64 = 10.0 * f64::EPSILON;
    let fit = problem.fit(columns, start).map_err(|fault| error!("{fault}"))?;
    if !fit.has_converged {
        warn("glm.fit: algorithm did not converge");
    }
    if fit.has_met_boundary {
        warn("glm.fit: algorithm stopped at boundary value");
    }
    let mut means = fit.estimate.means.iter();
    match (problem.family.variance, problem.family.is_quasi) {
        (Variance::Binomial, false) if means.any(|&p| p.min(1.0 - p) < NEARLY_ZERO) => {
            warn("glm.fit: fitted probabilities numerically 0 or 1 occurred");
        }
        (Variance::Poisson, false) if means.any(|&rate| rate < NEARLY_ZERO) => {
            warn("glm.fit: fitted rates numerically 0 occurred");
        }
        _ => {}
    }
    Ok(fit)
}

/// The deviance with no predictors but any intercept and offset.
fn null_deviance(problem: &GlmProblem, design: &Design, has_intercept: bool) -> Result<f64> {
    Ok(match (has_intercept, problem.offset) {
        (true, Some(_)) => {
            fit_with_warnings(problem, &design.slices_where(|term| term == 0), Start::FromResponse)?.estimate.deviance
        }
        (true, None) => {
            let mean = dot(problem.y, problem.weights) / sum(problem.weights);
            problem.deviance(|_| mean)
        }
        (false, offset) => problem.deviance(|i| problem.family.link.mean(offset.map_or(0.0, |offset| offset[i]))),
    })
}

/// The number of parameters, which includes the dispersion if the likelihood has one.
pub(super) fn parameter_count(family: Family, rank: usize) -> f64 {
    (rank + usize::from(!family.is_quasi && !family.has_fixed_dispersion())) as f64
}

/// The parts of the result that depend only on the numbers, in R's order.
fn fitted_parts(
    problem: &GlmProblem,
    fit: GlmFit,
    response: &Response,
    frame: &ModelFrame,
    design: &Design,
    family: Value,
) -> Result<Vec<(&'static str, Value)>> {
    let (row_names, names, has_intercept) = (frame.row_names(), design.names(), frame.terms.has_intercept);
    let by_row = |values: Vec<f64>| Value::from(values).with("names", row_names.clone());
    let (residuals, estimate, qr) = (problem.working_residuals(&fit.estimate), fit.estimate, fit.qr);
    let likelihood = problem.family.log_likelihood(
        problem.y,
        &estimate.means,
        problem.weights,
        response.trials(),
        estimate.deviance,
    );
    let aic = likelihood.map_or(NA_REAL, |likelihood| 2.0 * (parameter_count(problem.family, qr.rank) - likelihood));
    let triangle = (0..names.len()).flat_map(|j| (0..names.len()).map(move |i| (i, j)));
    let triangle = triangle.map(|(i, j)| if i <= j && i < qr.rows { qr.upper(i, j) } else { 0.0 }).collect();
    let (rank, rows) = (qr.rank, qr.rows);
    Ok(vec![
        ("coefficients", Value::from(with_aliased_missing(&qr, estimate.coefficients)).with("names", &names[..])),
        ("residuals", by_row(residuals)),
        ("fitted.values", by_row(estimate.means)),
        ("effects", Value::from(fit.effects).with("names", effect_names(&qr, &names))),
        ("R", square_matrix(triangle, Value::from(names).gather(&qr.pivot))),
        ("rank", rank.into()),
        ("qr", decomposition_value(qr, design, &row_names, problem.control.rank_tolerance())),
        ("family", family),
        ("linear.predictors", by_row(estimate.linear_predictors)),
        ("deviance", estimate.deviance.into()),
        ("aic", aic.into()),
        ("null.deviance", null_deviance(problem, design, has_intercept)?.into()),
        ("iter", fit.iterations.into()),
        ("weights", by_row(fit.working_weights)),
        ("prior.weights", by_row(problem.weights.to_vec())),
        ("df.residual", (rows - rank).into()),
        ("df.null", rows.saturating_sub(has_intercept.into()).into()),
        ("y", by_row(problem.y.to_vec())),
        ("converged", fit.has_converged.into()),
        ("boundary", fit.has_met_boundary.into()),
    ])
}

fn glm(
    r: &mut Interpreter,
    call: MatchedCall,
    formula: Lazy,
    given_family: Option<Value>,
    data: Lazy,
    weights: Lazy,
    subset: Lazy,
    na_action: NaAction,
    start: Option<Numbers>,
    offset: Lazy,
    control: Option<Value>,
    keeps_frame: bool,
    keeps_design: bool,
    keeps_response: bool,
    contrasts: Value,
    settings: Dots,
) -> Result<Value> {
    let family_list = family_argument(r, given_family.clone().unwrap_or_else(|| "gaussian".into()))?;
    let family = family_from_value(&family_list)?;
    let control = r.call_base("glm.control", control.map_or(settings.0, |list| Arg::from_list(&list)))?;
    let arguments = FrameArguments { formula, data, subset, weights, na_action, offset };
    let (terms, data) = arguments.terms_and_data(r)?;
    let frame = arguments.frame(r, terms, &data)?;
    let (design, response, offset) =
        (Design::of(r, &frame, &contrasts)?, Response::of(&frame, family)?, frame.offset()?);
    response.check(family, family_list.item(0).as_str().unwrap_or_default(), &frame.names[0])?;
    if given_family.is_none() {
        traps::note_binary_response(r, &frame.names[0], &response.y);
    }
    let width = design.columns.len();
    ensure!(start.as_ref().is_none_or(|start| start.len() == width), "length of 'start' should equal {width}");
    let (y, weights) = (&response.y, &response.weights);
    let problem = GlmProblem { family, y, weights, offset: offset.as_deref(), control: control_from_value(&control) };
    let fit = fit_with_warnings(
        &problem,
        &design.slices(),
        start.as_deref().map_or(Start::FromResponse, Start::Coefficients),
    )?;
    let mut parts = fitted_parts(&problem, fit, &response, &frame, &design, family_list)?;
    parts.retain(|(name, _)| keeps_response || *name != "y");
    parts.extend(keeps_frame.then(|| ("model", frame.clone().into_value())));
    parts.extend(frame.omitted.clone().non_null().map(|omitted| ("na.action", omitted)));
    parts.extend(keeps_design.then(|| ("x", design.to_value(frame.row_names()))));
    parts.extend([
        ("call", call.0),
        ("formula", arguments.formula.force(r)?),
        ("terms", frame.terms.to_value()),
        ("data", data.non_null().unwrap_or_else(|| frame.terms.formula.env.clone().into())),
        ("offset", offset.into()),
        ("control", control),
        ("method", "glm.fit".into()),
        ("contrasts", design.contrasts),
        ("xlevels", levels_by_variable(&frame)?),
    ]);
    Ok(Value::record(parts).with_class(&["glm", "lm"]))
}
