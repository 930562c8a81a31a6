//! `lm`: fitting a linear model.

use super::design::{Design, levels_by_variable};
use super::fitted::{Fit, list_of_present};
use super::frame::usable_data;
use super::{ModelFrame, NaAction, Terms, qr_to_value, traps};
use crate::library::prelude::*;
use crate::stats::model::{LeastSquares, NotFinite, Qr, Solution};

/// A column counts as a repeat of earlier ones once they leave less than this share of its norm.
pub(super) const RANK_TOLERANCE: f64 = 1e-7;

builtins! {
    /// Fits a linear model by least squares. In the formula, the response comes first: `y ~ x`.
    ///
    /// - formula: `y ~ a + b` for two predictors, `y ~ a * b` with their interaction, `y ~ .` for all columns.
    /// - data: the data frame that holds the variables.
    /// - subset: which rows to use.
    /// - weights: how much each row counts.
    ///
    /// > fit <- lm(dist ~ speed, data = cars)
    /// > summary(fit)
    "lm(formula, data, subset, weights, na.action, method = \"qr\", model = TRUE, x = FALSE, y = FALSE, qr = TRUE, singular.ok = TRUE, contrasts = NULL, offset, ...)"
        => lm, refuses("method");

    /// Least squares on a matrix of predictors, which must include any column for the intercept.
    ///
    /// > lm.fit(cbind(1, cars$speed), cars$dist)$coefficients
    "lm.fit(x, y, offset = NULL, method = \"qr\", tol = 1e-07, singular.ok = TRUE, ...)" =>
        |x, y, offset, tolerance, allows_singular| fit_matrix(x, y, None, offset, tolerance, allows_singular),
        refuses("method ...");

    /// Weighted least squares on a matrix of predictors.
    ///
    /// > lm.wfit(cbind(1, cars$speed), cars$dist, 1 / cars$speed)$coefficients
    "lm.wfit(x, y, w, offset = NULL, method = \"qr\", tol = 1e-07, singular.ok = TRUE, ...)" => fit_matrix,
        refuses("method ...");

    /// The barest least-squares fit, with no names on anything.
    ///
    /// > .lm.fit(cbind(1, cars$speed), cars$dist)$coefficients
    ".lm.fit(x, y, tol = 1e-07)" => bare_fit;
}

/// The arguments from which `lm`, `aov` and `glm` make their model frame.
pub(super) struct FrameArguments {
    pub formula: Lazy,
    pub data: Lazy,
    pub subset: Lazy,
    pub weights: Lazy,
    pub na_action: NaAction,
    pub offset: Lazy,
}

impl FrameArguments {
    pub fn terms_and_data(&self, r: &mut Interpreter) -> Result<(Terms, Value)> {
        let explain = |error| traps::explain_missing_tilde(error, self);
        let formula = self.formula.force(r).map_err(explain)?;
        let data = self.data.force(r)?;
        if !formula.is_language() && formula.is_number_like() {
            return Err(explain(error!("invalid formula")));
        }
        // A fit in place of a formula, as in `aov(fit)`, brings the rows that it used.
        let data = if data.is_null() && formula.inherits("lm") { Fit(&formula).frame(r)?.into_value() } else { data };
        let data = usable_data(r, if data.is_null() && formula.is_frame() { &formula } else { &data })?;
        let formula = if formula.is_null() { &data } else { &formula };
        let terms = Terms::read_with_data(r, formula, &data)?;
        traps::note_idle_power(r, &terms.formula.predictors);
        Ok((terms, data))
    }

    pub fn frame(&self, r: &mut Interpreter, terms: Terms, data: &Value) -> Result<ModelFrame> {
        let extras = [("weights", &self.weights), ("offset", &self.offset)];
        let is_unchanged = [&self.subset, &self.weights, &self.offset].iter().all(|argument| argument.is_missing());
        if is_unchanged && data.attr("terms").is_some() && self.data.force(r)?.is_null() {
            return ModelFrame::read(r, data);
        }
        let mut frame =
            ModelFrame::of_terms(r, terms, data, &self.subset, &extras)?.without_missing(r, &self.na_action)?;
        frame.drop_unused_levels();
        traps::note_arithmetic(r, &frame, &frame.terms.formula.predictors);
        Ok(frame)
    }
}

/// A least-squares problem with the labels for its results.
pub(super) struct Regression<'a> {
    pub design: &'a Design,
    /// Doubles: a vector, or a matrix with a column for each response.
    pub response: Value,
    pub row_names: Value,
    pub weights: Option<Value>,
    pub offset: Option<Vec<f64>>,
    pub tolerance: f64,
    pub allows_singular: bool,
}

impl<'a> Regression<'a> {
    pub fn of(frame: &ModelFrame, design: &'a Design) -> Result<Regression<'a>> {
        Ok(Regression {
            design,
            response: numeric_response(frame)?,
            row_names: frame.row_names(),
            weights: frame.column("(weights)").cloned(),
            offset: frame.offset()?,
            tolerance: RANK_TOLERANCE,
            allows_singular: true,
        })
    }

    /// The parts of the result that depend only on the numbers, in R's order.
    pub fn fit(&self) -> Result<Vec<(&'static str, Value)>> {
        let (LeastSquares { qr, solutions }, names) = (self.solve()?, self.design.names());
        ensure!(self.allows_singular || qr.rank == names.len(), "singular fit encountered");
        let (mut coefficients, mut residuals, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        for solution in solutions {
            coefficients.extend(with_aliased_missing(&qr, solution.coefficients));
            append(&mut residuals, solution.residuals);
            append(&mut effects, solution.effects);
        }
        let fitted: Vec<f64> = self.response.doubles()?.iter().zip(&residuals).map(|(y, e)| y - e).collect();
        let (rank, df_residual) = (("rank", qr.rank.into()), ("df.residual", (qr.rows - qr.rank).into()));
        let coefficients = ("coefficients", self.labelled(coefficients, names.len(), names.clone().into()));
        let [residuals, fitted] = [("residuals", residuals), ("fitted.values", fitted)]
            .map(|(name, values)| (name, self.labelled(values, self.design.rows, self.row_names.clone())));
        let weights = ("weights", self.weights.clone().into());
        if names.is_empty() {
            return Ok(vec![
                ("coefficients", Value::zeros(Kind::Double, 0)),
                residuals,
                fitted,
                weights,
                rank,
                df_residual,
            ]);
        }
        let effects = ("effects", self.labelled(effects, qr.rows, effect_names(&qr, &names)));
        let assign = ("assign", self.design.assignment());
        let mut qr = decomposition_value(qr, self.design, &self.row_names, self.tolerance);
        if let Some(factors) = qr.elements_mut::<Value>().and_then(|parts| parts.first_mut()) {
            factors.set_attr("assign", self.design.assignment());
            factors.set_attr("contrasts", self.design.contrasts.clone());
        }
        let qr = ("qr", qr);
        Ok(match self.weights {
            Some(_) => vec![coefficients, residuals, fitted, effects, weights, rank, assign, qr, df_residual],
            None => vec![coefficients, residuals, effects, rank, fitted, assign, qr, df_residual],
        })
    }

    fn solve(&self) -> Result<LeastSquares> {
        let rows = self.design.rows;
        if rows == 0 {
            return Err(error!("0 (non-NA) cases").help("no row has a value for every variable of the model"));
        }
        let offset_fits = self.offset.as_ref().is_none_or(|offset| offset.len() == rows);
        let weights = self.weights.as_ref().map(|weights| checked_weights(weights, rows)).transpose()?;
        ensure!(
            self.response.row_count() == rows && !self.response.is_empty() && offset_fits,
            "incompatible dimensions"
        );
        let mut y = self.response.doubles()?;
        if let Some(offset) = &self.offset {
            y.to_mut().iter_mut().zip(offset.iter().cycle()).for_each(|(y, offset)| *y -= offset);
        }
        LeastSquares::fit(&self.design.slices(), &Vec::from_iter(y.chunks(rows)), weights.as_deref(), self.tolerance)
            .map_err(|fault| not_finite(fault, self.design))
    }

    fn labelled(&self, values: Vec<f64>, rows: usize, row_names: Value) -> Value {
        match self.response.matrix_shape() {
            Some((_, width @ 2..)) => {
                Value::matrix(values, rows, width).with_dimnames([row_names, self.response.labels(1).into()])
            }
            _ => Value::from(values).with("names", row_names),
        }
    }
}

/// Appends without a copy when there is only one response.
fn append(all: &mut Vec<f64>, more: Vec<f64>) {
    if all.is_empty() { *all = more } else { all.extend(more) }
}

pub(super) fn with_aliased_missing(qr: &Qr, mut coefficients: Vec<f64>) -> Vec<f64> {
    qr.pivot[qr.rank..].iter().for_each(|&j| coefficients[j] = NA_REAL);
    coefficients
}

pub(super) fn effect_names(qr: &Qr, names: &[Str]) -> Value {
    let mut labels: Vec<Str> = qr.pivot[..qr.rank].iter().map(|&j| names[j].clone()).collect();
    labels.resize(qr.rows, Str::EMPTY);
    labels.into()
}

pub(super) fn decomposition_value(qr: Qr, design: &Design, row_names: &Value, tolerance: f64) -> Value {
    let row_names = (row_names.len() == qr.rows).then(|| row_names.clone());
    qr_to_value(qr, row_names.into(), Some(&design.names()), Some(tolerance))
}

fn checked_weights(weights: &Value, rows: usize) -> Result<std::borrow::Cow<'_, [f64]>> {
    ensure!(weights.is_numeric(), "'weights' must be a numeric vector");
    ensure!(weights.len() == rows, "incompatible dimensions");
    let weights = weights.doubles()?;
    ensure!(weights.iter().all(|&weight| weight >= 0.0), "missing or negative weights not allowed");
    Ok(weights)
}

pub(super) fn not_finite(fault: NotFinite, design: &Design) -> Error {
    let culprit = design.columns.iter().find(|column| column.cells().iter().any(|x| !x.is_finite()));
    let (side, name) = match (fault, culprit) {
        (NotFinite::Design, Some(column)) => ('x', format!("`{}`", column.name)),
        _ => ('y', "the response".into()),
    };
    error!("NA/NaN/Inf in '{side}'").help(format!("{name} has a value that is not a finite number, as `log(0)` is not"))
}

pub(super) fn numeric_response(frame: &ModelFrame) -> Result<Value> {
    let Some(response) = frame.response() else {
        return Err(error!("incompatible dimensions").help("the formula needs a response to the left of `~`"));
    };
    if response.is_factor() {
        warn("using type = \"numeric\" with a factor response will be ignored");
        warn("‘-’ not meaningful for factors");
    }
    let numbers = response.clone().coerced(Kind::Double)?;
    if response.is_character() && numbers.has_na() {
        let help = format!("`{}` is text; the response, to the left of `~`, must be numeric", frame.names[0]);
        return Err(error!("NA/NaN/Inf in 'y'").help(help));
    }
    Ok(numbers)
}

/// The parts of a linear model that say where it came from, up to but not including its frame.
pub(super) fn provenance(
    call: Value,
    frame: &ModelFrame,
    regression: &Regression,
) -> Result<[(&'static str, Value); 6]> {
    Ok([
        ("na.action", frame.omitted.clone()),
        ("offset", regression.offset.clone().into()),
        ("contrasts", regression.design.contrasts.clone()),
        ("xlevels", levels_by_variable(frame)?),
        ("call", call),
        ("terms", frame.terms.to_value()),
    ])
}

fn lm(
    r: &mut Interpreter,
    call: MatchedCall,
    formula: Lazy,
    data: Lazy,
    subset: Lazy,
    weights: Lazy,
    na_action: NaAction,
    keeps_frame: bool,
    keeps_design: bool,
    keeps_response: bool,
    keeps_qr: bool,
    allows_singular: bool,
    contrasts: Value,
    offset: Lazy,
    mut extra: Dots,
) -> Result<Value> {
    let arguments = FrameArguments { formula, data, subset, weights, na_action, offset };
    let (terms, data) = arguments.terms_and_data(r)?;
    let frame = arguments.frame(r, terms, &data)?;
    let design = Design::of(r, &frame, &contrasts)?;
    let tolerance = extra.remove("tol")?.unwrap_or(RANK_TOLERANCE);
    traps::warn_of_disregarded(&extra);
    let regression = Regression { tolerance, allows_singular, ..Regression::of(&frame, &design)? };
    let mut parts = regression.fit()?;
    parts.retain(|(name, _)| keeps_qr || *name != "qr");
    parts.extend(provenance(call.0, &frame, &regression)?);
    let x = keeps_design.then(|| design.to_value(frame.row_names()));
    let y = keeps_response.then(|| frame.labelled_response());
    parts.extend([("model", keeps_frame.then(|| frame.into_value()).into()), ("x", x.into()), ("y", y.into())]);
    let has_several_responses = regression.response.len() > design.rows;
    Ok(list_of_present(parts).with_class(if has_several_responses { &["mlm", "lm"] } else { &["lm"] }))
}

fn fit_matrix(
    x: Value,
    y: Numbers,
    weights: Option<Value>,
    offset: Option<Numbers>,
    tolerance: f64,
    allows_singular: bool,
) -> Result<Value> {
    let (design, response, offset) = (Design::of_matrix(&x)?, y.into_value(), offset.map(|offset| offset.to_vec()));
    let row_names = response.names().or(response.labels(0)).into();
    let parts =
        Regression { design: &design, response, row_names, weights, offset, tolerance, allows_singular }.fit()?;
    let assign = || x.attr("assign").cloned().into();
    Ok(Value::record(parts.into_iter().map(|(name, part)| (name, if name == "assign" { assign() } else { part }))))
}

fn bare_fit(x: Value, y: Numbers, tolerance: f64) -> Result<Value> {
    let design = Design::of_matrix(&x)?;
    ensure!(
        y.len() == design.rows,
        "dimensions of 'x' ({},{}) and 'y' ({}) do not match",
        design.rows,
        design.columns.len(),
        y.len()
    );
    let LeastSquares { qr, mut solutions } =
        LeastSquares::fit(&design.slices(), &[&y], None, tolerance).map_err(|fault| not_finite(fault, &design))?;
    let Solution { coefficients, residuals, effects } = solutions.swap_remove(0);
    Ok(Value::record([
        ("qr", Value::from(qr.factors.into_owned()).with_shape_of(&x)),
        ("coefficients", qr.pivot.iter().map(|&j| coefficients[j]).collect()),
        ("residuals", residuals.into()),
        ("effects", effects.into()),
        ("rank", qr.rank.into()),
        ("pivot", qr.pivot.iter().map(|&j| j as i32 + 1).collect()),
        ("qraux", qr.auxiliary.into_owned().into()),
        ("tol", tolerance.into()),
        ("pivoted", (!qr.pivot.is_sorted()).into()),
    ]))
}
