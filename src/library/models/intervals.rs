//! Confidence intervals for coefficients.

use super::fitted::{Fit, labelled_matrix};
use super::generalised::fit_with_warnings;
use super::predict::critical_t;
use super::submodel::Submodels;
use crate::display::NumberFormat;
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, Normal, StudentT};
use crate::stats::model::{GlmProblem, Start, add_multiple};
use crate::value::subscript;

/// A profile takes steps of a fifth of the distance that it expects to go, and at most this many each way.
const MOST_PROFILE_STEPS: usize = 9;

const NEVER_SCIENTIFIC: i32 = 100;

builtins! {
    /// Confidence intervals for the coefficients of a model.
    ///
    /// - parm: the names or numbers of the coefficients, if not all are wanted.
    ///
    /// > confint(lm(dist ~ speed, data = cars), level = 0.9)
    "confint(object, parm, level = 0.95, ...)" => |r: &mut Interpreter, object: Value, chosen, level| {
        if object.inherits("nls") {
            return Err(Error::unsupported("profile intervals for `nls`").help("`confint.default` gives Wald intervals"));
        }
        let df = if object.inherits("lm") { Fit(&object).df_residual()? } else { f64::INFINITY };
        symmetric_intervals(r, &object, chosen, level, df)
    }, generic, alias("confint.lm confint.nls"), ignores_dots;

    /// Wald intervals: each estimate plus and minus a normal multiple of its standard error.
    ///
    /// > confint.default(glm(am ~ wt, binomial, mtcars))
    "confint.default(object, parm, level = 0.95, ...)" => |r: &mut Interpreter, object: Value, chosen, level| {
        symmetric_intervals(r, &object, chosen, level, f64::INFINITY)
    }, ignores_dots;

    /// Intervals for a generalised linear model: the values at which the deviance has risen far enough.
    ///
    /// > exp(confint(glm(am ~ wt, binomial, mtcars)))
    "confint.glm(object, parm, level = 0.95, trace = FALSE, test = \"LRT\", ...)" => profile_intervals,
        refuses("trace test"), ignores_dots;
}

/// The coefficients that intervals are wanted for. One that the model lacks is `NA`.
struct Chosen {
    positions: Vec<usize>,
    names: Value,
    estimates: Vec<f64>,
    errors: Vec<f64>,
}

impl Chosen {
    fn of(r: &mut Interpreter, object: &Value, chosen: Option<Value>) -> Result<Chosen> {
        let (estimates, covariances) = (r.call_on("coef", object)?, r.call_on("vcov", object)?);
        let errors: Value = covariances.doubles()?.iter().step_by(estimates.len() + 1).map(|v| v.sqrt()).collect();
        let all_names = Value::from(estimates.names().or(covariances.labels(0)));
        let positions = match &chosen {
            Some(chosen) => subscript::select(chosen, estimates.len(), Some(&all_names))?.positions,
            None => (0..estimates.len()).collect(),
        };
        Ok(Chosen {
            names: chosen.filter(Value::is_character).unwrap_or_else(|| all_names.gather(&positions)),
            estimates: estimates.gather(&positions).into_elements()?,
            errors: errors.gather(&positions).into_elements()?,
            positions,
        })
    }

    fn table(self, limits: &[[f64; 2]], level: f64) -> Value {
        let tails = [50.0 * (1.0 - level), 50.0 * (1.0 + level)];
        let format = NumberFormat::fitted(&tails, 3, 0, NEVER_SCIENTIFIC);
        let column =
            |side: usize| (format!("{} %", format.text(tails[side])), limits.iter().map(|pair| pair[side]).collect());
        labelled_matrix(self.names, [0, 1].map(column))
    }
}

fn symmetric_intervals(
    r: &mut Interpreter,
    object: &Value,
    chosen: Option<Value>,
    level: f64,
    df: f64,
) -> Result<Value> {
    let (chosen, t) = (Chosen::of(r, object, chosen)?, critical_t(r, level, df));
    let limits: Vec<_> = chosen.estimates.iter().zip(&chosen.errors).map(|(b, se)| [b - t * se, b + t * se]).collect();
    Ok(chosen.table(&limits, level))
}

fn profile_intervals(r: &mut Interpreter, object: Value, chosen: Option<Value>, level: f64) -> Result<Value> {
    r.call_on("message", &"Waiting for profiling to be done...".into())?;
    let fit = Fit::single(&object, "confint")?;
    let (chosen, frame) = (Chosen::of(r, &object, chosen)?, fit.frame(r)?);
    let submodels = Submodels::new(r, fit, &frame)?;
    let Some(problem) = submodels.glm_problem() else { bail!("'object' is not a generalised linear model") };
    let (columns, coefficients) = (submodels.design.slices(), fit.numbers("coefficients")?);
    ensure!(columns.len() == coefficients.len(), "non-conformable arguments");
    let reach = StudentT::new(fit.dispersion_df()?).upper_quantile((1.0 - level) / 8.0);
    let z = Normal::STANDARD.upper_quantile((1.0 - level) / 2.0);
    let mut limits = vec![[NA_REAL; 2]; chosen.positions.len()];
    for (k, &j) in chosen.positions.iter().enumerate().filter(|&(k, _)| chosen.errors[k].is_finite()) {
        let others = (0..columns.len()).filter(|&other| other != j && !coefficients[other].is_nan());
        let profile = Profile { fit, problem, fixed: columns[j], others: others.map(|other| columns[other]).collect() };
        let points = profile.trace(r, chosen.estimates[k], reach / 5.0 * chosen.errors[k], reach)?;
        limits[k] = crossings(r, points, z)?;
    }
    Ok(chosen.table(&limits, level).dropped())
}

/// The fits in which one coefficient is held fixed (Venables and Ripley 2002, section 8.4).
struct Profile<'a> {
    fit: Fit<'a>,
    problem: GlmProblem<'a>,
    fixed: &'a [f64],
    others: Vec<&'a [f64]>,
}

impl Profile<'_> {
    /// Values of the coefficient, each with the signed root of the rise in scaled deviance, out to `reach`.
    fn trace(&self, r: &mut Interpreter, estimate: f64, step: f64, reach: f64) -> Result<Vec<(f64, f64)>> {
        let (least, dispersion) = (self.fit.deviance()?, self.fit.dispersion()?);
        let mut points = vec![(estimate, 0.0)];
        for direction in [-1.0, 1.0] {
            let mut predictors = self.fit.per_row("linear.predictors")?.unwrap_or_default().into_owned();
            ensure!(predictors.len() == self.fixed.len(), "the model's data have changed since it was fitted");
            for count in 1..=MOST_PROFILE_STEPS {
                r.step()?;
                let value = estimate + direction * count as f64 * step;
                let mut offset = self.problem.offset.map_or_else(|| vec![0.0; self.fixed.len()], <[f64]>::to_vec);
                add_multiple(&mut offset, value, self.fixed);
                let problem = GlmProblem { offset: Some(&offset), ..self.problem };
                let refit = fit_with_warnings(&problem, &self.others, Start::LinearPredictors(&predictors))?.estimate;
                let rise = (refit.deviance - least) / dispersion;
                ensure!(rise > -1e-3, "profiling has found a better solution, so original fit had not converged");
                points.push((value, direction * rise.max(0.0).sqrt()));
                predictors = refit.linear_predictors;
                if rise >= reach * reach {
                    break;
                }
            }
        }
        Ok(points)
    }
}

/// Where a smooth curve through a profile reaches `-z` and `z`.
fn crossings(r: &mut Interpreter, points: Vec<(f64, f64)>, z: f64) -> Result<[f64; 2]> {
    let (values, roots): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
    let curve = r.call_base("spline", vec![Value::from(values).into(), Value::from(roots).into()])?;
    let found =
        r.call_base("approx", vec![curve.item(1).into(), curve.item(0).into(), Value::from(vec![-z, z]).into()])?;
    Ok([0, 1].map(|side| found.item(1).item(side).as_f64().unwrap_or(NA_REAL)))
}
