//! Predictions from linear and generalised linear models, with their standard errors and intervals.

use super::design::Design;
use super::fitted::{Fit, labelled_matrix};
use super::frame::usable_data;
use super::variable::data_class;
use super::{ModelFrame, NaAction, traps};
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, StudentT};
use crate::stats::model::{Qr, add_multiple, dot, linear_combination};
use crate::stats::sum::mean;
use crate::value::{Promise, Thunk};

builtins! {
    /// What a fitted model predicts. See `predict.lm` and `predict.glm` for the arguments.
    ///
    /// > fit <- lm(dist ~ speed, data = cars)
    /// > predict(fit, newdata = data.frame(speed = 21))
    "predict(object, ...)" => |object: Value, _: LazyDots| Err::<Value, _>(crate::eval::no_method("predict", &object)),
        generic;

    /// Predictions from a linear model.
    ///
    /// - newdata: a data frame with a column for each predictor, named as in the formula.
    /// - interval: `"confidence"` for the mean response, `"prediction"` for one new observation.
    ///
    /// > fit <- lm(dist ~ speed, data = cars)
    /// > predict(fit, data.frame(speed = c(10, 20)), interval = "prediction")
    "predict.lm(object, newdata, se.fit = FALSE, scale = NULL, df = Inf, interval = c(\"none\", \"confidence\", \"prediction\"), level = 0.95, type = c(\"response\", \"terms\"), terms = NULL, na.action = na.pass, pred.var = res.var/weights, weights = 1, rankdeficient = \"warnif\", tol = 1e-06, verbose = FALSE, ...)"
        => predict_lm, refuses("rankdeficient tol verbose");

    /// Predictions from a generalised linear model.
    ///
    /// - type: `"link"` gives log odds or log rates; `"response"` gives probabilities or counts.
    ///
    /// > fit <- glm(am ~ wt, binomial, mtcars)
    /// > predict(fit, data.frame(wt = 3), type = "response")
    "predict.glm(object, newdata = NULL, type = c(\"link\", \"response\", \"terms\"), se.fit = FALSE, dispersion = NULL, terms = NULL, na.action = na.pass, ...)"
        => predict_glm;
}

#[derive(Clone, Copy, PartialEq)]
enum Interval {
    None,
    Confidence,
    Prediction,
}

choices!(Interval { "none" => None, "confidence" => Confidence, "prediction" => Prediction });

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Link,
    Response,
    Terms,
}

choices!(Scale { "link" => Link, "response" => Response, "terms" => Terms });

/// The rows for which predictions are wanted.
struct Cases<'a> {
    fit: Fit<'a>,
    design: Design,
    offset: Option<Vec<f64>>,
    row_names: Value,
    is_new: bool,
}

impl<'a> Cases<'a> {
    fn new(
        r: &mut Interpreter,
        fit: Fit<'a>,
        new_data: &Value,
        na_action: NaAction,
        extra: &LazyDots,
    ) -> Result<Cases<'a>> {
        let is_new = !new_data.is_null();
        if let Some(name) =
            extra.0.iter().filter_map(|arg| arg.name).find(|name| name.as_str().to_lowercase().contains("data"))
        {
            let message = format!("`predict` has no argument `{name}`, and ignored it");
            r.note_trap(&message, &["the argument for new values is called `newdata`".into()]);
        }
        let frame = if is_new { new_frame(r, fit, new_data, na_action)? } else { fit.frame(r)? };
        Ok(Cases {
            fit,
            design: fit.design_for(r, &frame)?,
            offset: frame.offset()?,
            row_names: frame.row_names(),
            is_new,
        })
    }

    fn linear_predictors(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut predictors =
            linear_combination(&self.design.slices(), &zero_if_missing(coefficients), self.design.rows);
        add_multiple(&mut predictors, 1.0, self.offset.as_deref().unwrap_or_default());
        predictors
    }

    fn standard_errors(&self, sigma: f64) -> Result<Vec<f64>> {
        Ok(standard_errors(&self.fit.qr()?, &self.design, sigma))
    }

    fn vector(&self, values: Vec<f64>) -> Result<Value> {
        self.padded(Value::from(values).with("names", (self.design.rows > 0).then(|| self.row_names.clone())))
    }

    /// R leaves the names off a lone standard error, and off those of an unweighted fit's own rows.
    fn errors_value(&self, errors: Vec<f64>) -> Result<Value> {
        let is_named = if self.is_new { errors.len() > 1 } else { self.fit.part("weights").is_ok() };
        self.vector(errors).map(|errors| if is_named { errors } else { errors.without_attributes() })
    }

    fn matrix<N: Into<Str>>(&self, columns: impl IntoIterator<Item = (N, Vec<f64>)>) -> Result<Value> {
        self.padded(labelled_matrix(self.row_names.clone(), columns))
    }

    fn padded(&self, values: Value) -> Result<Value> {
        if self.is_new { Ok(values) } else { self.fit.padded(values) }
    }

    /// What each term adds to the mean prediction, and the standard errors of that.
    fn by_term(&self, r: &mut Interpreter, wanted: &Value, sigma: f64) -> Result<[Value; 2]> {
        let (terms, qr, original) = (self.fit.terms(r)?, self.fit.qr()?, self.fit.design(r)?);
        let coefficients = zero_if_missing(&self.fit.numbers("coefficients")?);
        let centres: Vec<f64> =
            original.slices().into_iter().map(|x| if terms.has_intercept { mean(x) } else { 0.0 }).collect();
        let (labels, rows) = (terms.labels(), self.design.rows);
        let chosen = match wanted {
            Value::Null => (0..labels.len()).collect(),
            _ => crate::value::subscript::select_within(wanted, labels.len(), Some(&Value::from(&labels[..])))?,
        };
        let (mut contributions, mut errors) = (Vec::new(), Vec::new());
        for term in chosen {
            let centred = self.design.transformed(rows, |j, cells| {
                let is_in_term = self.design.columns[j].term == term + 1;
                Some(cells.iter().map(|x| if is_in_term { x - centres[j] } else { 0.0 }).collect())
            });
            let Some(label) = labels.get(term) else { bail!("subscript out of bounds") };
            contributions.push((label.clone(), linear_combination(&centred.slices(), &coefficients, rows)));
            errors.push((label.clone(), standard_errors(&qr, &centred, sigma)));
        }
        Ok([self.matrix(contributions)?.with("constant", dot(&centres, &coefficients)), self.matrix(errors)?])
    }

    /// Warns of new rows that break a relation which held among the columns of a rank-deficient fit.
    fn flag_inestimable(&self, predictions: Value) -> Result<Value> {
        if !self.is_new || self.fit.rank()? == self.design.columns.len() {
            return Ok(predictions);
        }
        let (qr, columns) = (self.fit.qr()?, self.design.slices());
        let mut is_doubtful = vec![false; self.design.rows];
        for j in qr.rank..columns.len() {
            let relation = qr.unpivot(&qr.solve(&qr.factors[j * qr.rows..]), 0.0);
            let implied = linear_combination(&columns, &relation, self.design.rows);
            for (i, (implied, actual)) in implied.iter().zip(columns[qr.pivot[j]]).enumerate() {
                is_doubtful[i] |= (implied - actual).abs() > 1e-6 * columns.iter().map(|x| x[i].abs()).sum::<f64>();
            }
        }
        let doubtful: Vec<usize> = (0..is_doubtful.len()).filter(|&i| is_doubtful[i]).collect();
        if doubtful.is_empty() {
            return Ok(predictions);
        }
        warn("prediction from rank-deficient fit; attr(*, \"non-estim\") has doubtful cases");
        Ok(predictions.with(
            "non-estim",
            Value::range(1, is_doubtful.len()).with("names", self.row_names.clone()).take(&doubtful),
        ))
    }
}

fn zero_if_missing(coefficients: &[f64]) -> Vec<f64> {
    coefficients.iter().map(|&b| if b.is_nan() { 0.0 } else { b }).collect()
}

fn standard_errors(qr: &Qr, design: &Design, sigma: f64) -> Vec<f64> {
    let (columns, mut row) = (design.slices(), vec![0.0; qr.rank]);
    let error_at = |i: usize| {
        row.iter_mut().zip(&qr.pivot).for_each(|(x, &j)| *x = columns[j][i]);
        qr.solve_transposed(&mut row);
        sigma * dot(&row, &row).sqrt()
    };
    (0..design.rows).map(error_at).collect()
}

fn new_frame(r: &mut Interpreter, fit: Fit, new_data: &Value, na_action: NaAction) -> Result<ModelFrame> {
    let terms = fit.terms(r)?.without_response();
    let example = terms.variable_labels().first().map_or("x".into(), Str::to_string);
    let data = usable_data(r, new_data)
        .map_err(|error| error.help(format!("new values go in a data frame, as in `data.frame({example} = ...)`")))?;
    let fitted_classes = terms.data_classes.clone();
    let call = fit.optional("call");
    let offset = call.as_call().and_then(|call| call.args.iter().find(|arg| arg.is_named("offset")));
    let offset = offset.map_or(Value::Missing, |arg| {
        Promise::pending(Thunk::new(arg.value.clone(), Default::default()).into(), r.caller())
    });
    let mut frame = ModelFrame::of_terms(r, terms, &data, &Lazy(Value::Missing), &[("offset", &Lazy(offset))])?;
    traps::note_unused_new_data(r, &frame, &data);
    if let Some(given) = Frame::view(&data).map(|data| data.row_count()).filter(|&given| given != frame.row_count()) {
        let [given, found] = [given, frame.row_count()].map(|n| format!("{n} row{}", if n == 1 { "" } else { "s" }));
        warn(format!("'newdata' had {given} but variables found have {found}"));
    }
    if !matches!(na_action, NaAction::Default) {
        frame = frame.without_missing(r, &na_action)?;
    }
    frame.adopt_levels(&fit.optional("xlevels"))?;
    check_classes(&frame, &fitted_classes)?;
    if let Some(observed) = fit.0.field("model").and_then(Frame::view) {
        traps::note_extrapolation(r, observed, &frame);
    }
    Ok(frame)
}

fn check_classes(frame: &ModelFrame, fitted_classes: &Value) -> Result<()> {
    let is_categorical = |class: &str| matches!(class, "factor" | "ordered" | "character");
    for (name, fitted) in fitted_classes.names().unwrap_or_default().iter().zip(fitted_classes.strings()?.iter()) {
        let Some(given) = frame.column(name).map(data_class) else { continue };
        let agrees = given == *fitted || (is_categorical(&given) && is_categorical(fitted));
        ensure!(agrees, "variable '{name}' was fitted with type \"{fitted}\" but type \"{given}\" was supplied");
    }
    Ok(())
}

/// The variance of a new observation about its mean, in each row.
fn error_variances(cases: &Cases, variance: f64, weights: Option<Numbers>) -> Result<Vec<f64>> {
    let own = cases.fit.prior_weights()?;
    if !cases.is_new {
        warn("predictions on current data refer to _future_ responses\n");
    }
    let weights = match (&weights, &own) {
        (Some(weights), _) => weights,
        (None, Some(own)) if !cases.is_new => {
            warn("assuming prediction variance inversely proportional to weights used for fitting\n");
            &own[..]
        }
        (None, own) => {
            own.iter().for_each(|_| warn("Assuming constant prediction variance even though model fit is weighted\n"));
            &[1.0]
        }
    };
    Ok(weights.iter().map(|weight| variance / weight).collect())
}

fn predict_lm(
    r: &mut Interpreter,
    object: Value,
    new_data: Option<Value>,
    has_errors: bool,
    known_sigma: Option<f64>,
    known_df: Option<f64>,
    interval: Interval,
    level: f64,
    scale: Explicit<Scale>,
    terms: Value,
    na_action: NaAction,
    new_variances: Option<Numbers>,
    weights: Explicit<Numbers>,
    extra: LazyDots,
) -> Result<Value> {
    let fit = Fit(&object);
    let cases = Cases::new(r, fit, &new_data.into(), na_action, &extra)?;
    if object.inherits("mlm") {
        ensure!(!has_errors, "the 'se.fit' argument is not yet implemented for \"mlm\" objects");
        let predict =
            |(name, model): (Str, Value)| Ok((name, cases.linear_predictors(&Fit(&model).numbers("coefficients")?)));
        return cases.matrix(fit.split()?.into_iter().map(predict).collect::<Result<Vec<_>>>()?);
    }
    let means = cases.linear_predictors(&fit.numbers("coefficients")?);
    if !has_errors && interval == Interval::None && scale.0 != Some(Scale::Terms) {
        return cases.flag_inestimable(cases.vector(means)?);
    }
    let (sigma, df) = match known_sigma {
        Some(sigma) => (sigma, known_df.unwrap_or(f64::INFINITY).into()),
        None => (fit.dispersion()?.sqrt(), fit.part("df.residual")?.clone()),
    };
    let [predictions, errors] = match (scale.0, interval) {
        (Some(Scale::Terms), Interval::None) => cases.by_term(r, &terms, sigma)?,
        (Some(Scale::Terms), _) => return Err(Error::unsupported("intervals for `type = \"terms\"`")),
        (_, Interval::None) => [cases.vector(means)?, cases.errors_value(cases.standard_errors(sigma)?)?],
        _ => {
            let variances = match (interval, new_variances) {
                (Interval::Prediction, Some(given)) => given.to_vec(),
                (Interval::Prediction, None) => error_variances(&cases, sigma * sigma, weights.0)?,
                _ => vec![0.0],
            };
            ensure!(!variances.is_empty(), "invalid 'pred.var' argument");
            let (errors, t) = (cases.standard_errors(sigma)?, critical_t(r, level, df.as_f64().unwrap_or(NA_REAL)));
            let margins: Vec<f64> =
                errors.iter().zip(variances.iter().cycle()).map(|(se, v)| t * (se * se + v).sqrt()).collect();
            let limit = |sign: f64| means.iter().zip(&margins).map(|(mean, margin)| mean + sign * margin).collect();
            [
                cases.matrix([("fit", means.clone()), ("lwr", limit(-1.0)), ("upr", limit(1.0))])?,
                cases.errors_value(errors)?,
            ]
        }
    };
    let predictions = cases.flag_inestimable(predictions)?;
    if !has_errors {
        return Ok(predictions);
    }
    Ok(Value::record([("fit", predictions), ("se.fit", errors), ("df", df), ("residual.scale", sigma.into())]))
}

/// The multiple of a standard error that gives an interval of this level.
pub(super) fn critical_t(r: &mut Interpreter, level: f64, df: f64) -> f64 {
    if level > 1.0 {
        let help = format!("for {level}%, write `level = {}`", level / 100.0);
        r.note_trap("a confidence level is a proportion between 0 and 1", &[help]);
    }
    let t = StudentT::new(df).upper_quantile((1.0 - level) / 2.0);
    if t.is_nan() {
        warn("NaNs produced");
    }
    t
}

fn predict_glm(
    r: &mut Interpreter,
    object: Value,
    new_data: Value,
    scale: Scale,
    has_errors: bool,
    dispersion: Option<f64>,
    terms: Value,
    na_action: NaAction,
    extra: LazyDots,
) -> Result<Value> {
    let fit = Fit::single(&object, "predict.glm")?;
    let cases = Cases::new(r, fit, &new_data, na_action, &extra)?;
    let sigma = dispersion.map_or_else(|| fit.dispersion(), Ok)?.sqrt();
    let [predictions, errors] = if scale == Scale::Terms {
        cases.by_term(r, &terms, sigma)?
    } else {
        let mut predictions = cases.linear_predictors(&fit.numbers("coefficients")?);
        let mut errors = if has_errors { cases.standard_errors(sigma)? } else { Vec::new() };
        if let Some(family) = fit.family()?.filter(|_| scale == Scale::Response) {
            errors.iter_mut().zip(&predictions).for_each(|(error, &eta)| *error *= family.link.slope(eta).abs());
            predictions.iter_mut().for_each(|eta| *eta = family.link.mean(*eta));
        }
        let errors = match (has_errors, scale) {
            (false, _) => Value::Null,
            (true, Scale::Response) => cases.vector(errors)?,
            (true, _) => cases.errors_value(errors)?,
        };
        [cases.vector(predictions)?, errors]
    };
    let predictions = cases.flag_inestimable(predictions)?;
    if !has_errors {
        return Ok(predictions);
    }
    Ok(Value::record([("fit", predictions), ("se.fit", errors), ("residual.scale", sigma.into())]))
}
