//! A typed view of the list that `lm`, `aov` or `glm` returns.

use super::design::Design;
use super::family::family_from_value;
use super::missing::padded;
use super::{ModelFrame, Terms, qr_from_value};
use crate::library::prelude::*;
use crate::stats::model::{Family, Qr};
use crate::stats::sum::total;
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Fit<'a>(pub &'a Value);

#[derive(Clone, Copy, PartialEq)]
pub enum Residuals {
    Deviance,
    Pearson,
    Working,
    Response,
    Partial,
}

choices!(Residuals {
    "deviance" => Deviance, "pearson" => Pearson, "working" => Working, "response" => Response, "partial" => Partial,
});

impl<'a> Fit<'a> {
    /// A linear or generalised linear model with one response.
    pub fn single(object: &'a Value, generic: &str) -> Result<Fit<'a>> {
        if object.inherits("mlm") {
            return Err(Error::unsupported(format!("`{generic}` for a model with several responses")));
        }
        if object.inherits("lm") { Ok(Fit(object)) } else { Err(crate::eval::no_method(generic, object)) }
    }

    pub fn part(self, name: &str) -> Result<&'a Value> {
        self.0.field(name).filter(|part| !part.is_null()).ok_or_else(|| error!("the model has no '{name}' component"))
    }

    /// A component, or `NULL`.
    pub fn optional(self, name: &str) -> Value {
        self.0.field(name).cloned().into()
    }

    pub fn numbers(self, name: &str) -> Result<Cow<'a, [f64]>> {
        self.part(name)?.doubles()
    }

    pub fn number(self, name: &str) -> Result<f64> {
        self.part(name)?.as_f64().ok_or_else(|| error!("the model's '{name}' component is not a number"))
    }

    /// A component that has one number for each row of the data, if it is there.
    pub fn per_row(self, name: &str) -> Result<Option<Cow<'a, [f64]>>> {
        let Ok(part) = self.part(name) else { return Ok(None) };
        ensure!(
            part.len() == self.part("residuals")?.row_count(),
            "the model's '{name}' component has the wrong length"
        );
        part.doubles().map(Some)
    }

    pub fn is_glm(self) -> bool {
        self.0.inherits("glm")
    }

    /// `None` for a linear model.
    pub fn family(self) -> Result<Option<Family>> {
        self.is_glm().then(|| family_from_value(self.part("family")?)).transpose()
    }

    pub fn rank(self) -> Result<usize> {
        Ok(self.number("rank")? as usize)
    }

    pub fn df_residual(self) -> Result<f64> {
        self.number("df.residual")
    }

    /// The number of rows with positive weight.
    pub fn observations(self) -> Result<f64> {
        Ok(self.df_residual()? + self.number("rank")?)
    }

    pub fn qr(self) -> Result<Qr<'a>> {
        let width = self.part("coefficients")?.row_count();
        if width == 0 {
            return Ok(Qr::new(Vec::new(), self.observations()? as usize, 0, 0.0));
        }
        let qr = self.part("qr").and_then(qr_from_value).ok().filter(|qr| qr.pivot.len() == width);
        qr.ok_or_else(|| {
            error!(
                "lm object does not have a proper 'qr' component.\n Rank zero or should not have used lm(.., qr=FALSE)."
            )
        })
    }

    pub fn coefficient_names(self) -> Result<&'a [Str]> {
        let coefficients = self.part("coefficients")?;
        let names = coefficients.names().or(coefficients.labels(0)).unwrap_or_default();
        ensure!(names.len() == coefficients.row_count(), "the model's coefficients have no names");
        Ok(names)
    }

    /// The names of the coefficients that were estimated, in the order of the decomposition.
    pub fn estimated_names(self, qr: &Qr) -> Result<Value> {
        Ok(Value::from(self.coefficient_names()?).gather(&qr.pivot[..qr.rank]))
    }

    pub fn row_names(self) -> Value {
        let residuals = self.0.field("residuals");
        residuals
            .and_then(|residuals| residuals.names_value().or_else(|| residuals.dimnames()?.first()))
            .cloned()
            .into()
    }

    pub fn omitted(self) -> Option<&'a Value> {
        self.0.field("na.action")
    }

    /// With `NA` in the places of the rows that `na.exclude` dropped.
    pub fn padded(self, values: Value) -> Result<Value> {
        padded(values, self.omitted(), NA_REAL)
    }

    /// The weights that the user gave.
    pub fn prior_weights(self) -> Result<Option<Cow<'a, [f64]>>> {
        self.per_row(if self.is_glm() { "prior.weights" } else { "weights" })
    }

    /// The residuals of every row, and of every response in turn.
    pub fn residuals(self, kind: Residuals) -> Result<Cow<'a, [f64]>> {
        let (working, weights) = (self.numbers("residuals")?, self.prior_weights()?);
        let weight = |i: usize| weights.as_ref().map_or(1.0, |weights| weights[i % weights.len()]);
        let is_weighted = matches!(kind, Residuals::Deviance | Residuals::Pearson) && weights.is_some();
        let Some(family) = self.family()?.filter(|_| !matches!(kind, Residuals::Working | Residuals::Partial)) else {
            let weighted = || working.iter().enumerate().map(|(i, e)| e * weight(i).sqrt()).collect();
            return Ok(if is_weighted { weighted() } else { working });
        };
        let (y, means) = (self.glm_response(family)?, self.per_row("fitted.values")?.unwrap_or_default());
        let residual = |(i, (&y, &mean)): (usize, (&f64, &f64))| match kind {
            Residuals::Deviance => {
                (weight(i) * family.variance.unit_deviance(y, mean)).max(0.0).sqrt().copysign(y - mean)
            }
            Residuals::Pearson => (y - mean) * (weight(i) / family.variance.at(mean)).sqrt(),
            _ => y - mean,
        };
        Ok(y.iter().zip(means.iter()).enumerate().map(residual).collect())
    }

    /// The response of a generalised linear model, which can be recovered if it was not kept.
    pub fn glm_response(self, family: Family) -> Result<Cow<'a, [f64]>> {
        if let Some(y) = self.per_row("y")? {
            return Ok(y);
        }
        let (residuals, predictors) = (self.numbers("residuals")?, self.numbers("linear.predictors")?);
        Ok(residuals
            .iter()
            .zip(&*predictors)
            .map(|(e, &eta)| family.link.mean(eta) + e * family.link.slope(eta))
            .collect())
    }

    /// For a linear model, the weighted sum of squared residuals.
    pub fn deviance(self) -> Result<f64> {
        if self.is_glm() { self.number("deviance") } else { self.pearson_statistic() }
    }

    /// The residual variance, or 1 where the family fixes it.
    pub fn dispersion(self) -> Result<f64> {
        if self.family()?.is_some_and(Family::has_fixed_dispersion) {
            return Ok(1.0);
        }
        Ok(if self.df_residual()? > 0.0 { self.pearson_statistic()? / self.df_residual()? } else { f64::NAN })
    }

    /// The degrees of freedom behind [`Fit::dispersion`], which are infinite if it is fixed.
    pub fn dispersion_df(self) -> Result<f64> {
        if self.family()?.is_some_and(Family::has_fixed_dispersion) { Ok(f64::INFINITY) } else { self.df_residual() }
    }

    fn pearson_statistic(self) -> Result<f64> {
        let residuals = self.numbers("residuals")?;
        Ok(match self.per_row("weights")? {
            Some(weights) => total(residuals.iter().zip(&*weights).filter(|(_, w)| **w > 0.0).map(|(e, w)| w * e * e)),
            None => crate::stats::sum::sum_of(&residuals, |e| e * e),
        })
    }

    pub fn terms(self, r: &mut Interpreter) -> Result<Terms> {
        Terms::read(r, self.part("terms")?)
    }

    pub fn frame(self, r: &mut Interpreter) -> Result<ModelFrame> {
        match self.0.field("model") {
            Some(stored) => ModelFrame::read(r, stored),
            None => self.frame_for(r, self.part("terms")?.clone()),
        }
    }

    /// The frame that the model's call would make from another formula.
    pub fn frame_for(self, r: &mut Interpreter, formula: Value) -> Result<ModelFrame> {
        let Some(call) = self.part("call")?.as_call() else { bail!("need an object with call component") };
        let shapes_frame =
            |arg: &&Arg| ["data", "subset", "weights", "na.action", "offset"].iter().any(|name| arg.is_named(name));
        let mut args = vec![Value::from(Call::to("quote", [formula])).into(), Arg::named("drop.unused.levels", true)];
        args.extend(call.args.iter().filter(shapes_frame).cloned());
        let env = self.terms(r)?.formula.env;
        let frame = r.eval(&Call::new(Value::symbol("model.frame"), args).into(), &env)?;
        ModelFrame::read(r, &frame)
    }

    pub fn design(self, r: &mut Interpreter) -> Result<Design> {
        let frame = self.frame(r)?;
        let design = self.design_for(r, &frame)?;
        ensure!(
            design.rows == self.part("residuals")?.row_count(),
            "the model's data have changed since it was fitted"
        );
        Ok(design)
    }

    /// The model's own columns, for other rows.
    pub fn design_for(self, r: &mut Interpreter, frame: &ModelFrame) -> Result<Design> {
        let design = Design::of(r, frame, &self.optional("contrasts"))?;
        ensure!(design.columns.len() == self.part("coefficients")?.row_count(), "non-conformable arguments");
        Ok(design)
    }

    /// A model with several responses as one model for each, under the response's name.
    pub fn split(self) -> Result<Vec<(Str, Value)>> {
        let coefficients = self.part("coefficients")?;
        let classes: Vec<&str> =
            self.0.explicit_class().iter().map(Str::as_str).filter(|c| ["aov", "lm"].contains(c)).collect();
        let model_of = |k: usize| {
            let part_of = |(name, part): (&Str, &Value)| match (name.as_str(), part.matrix_shape()) {
                ("coefficients" | "residuals" | "effects" | "fitted.values", Some((_, width))) if k < width => {
                    part.column(k).with("names", part.dimnames().map(|labels| labels[0].clone()))
                }
                _ => part.clone(),
            };
            let parts: Value =
                self.0.names().unwrap_or_default().iter().zip(self.0.items().iter()).map(part_of).collect();
            let name = coefficients.labels(1).map(|names| names[k].clone()).filter(|name| !name.is_empty());
            (name.unwrap_or_else(|| format!("Y{}", k + 1).into()), parts.with_shape_of(self.0).with_class(&classes))
        };
        Ok((0..coefficients.matrix_shape().map_or(0, |(_, width)| width)).map(model_of).collect())
    }
}

/// A list of the parts that are not `NULL`.
pub fn list_of_present<'a>(parts: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::record(parts.into_iter().filter(|(_, part)| !part.is_null()))
}

/// A matrix from its columns and their names.
pub fn labelled_matrix<N: Into<Str>>(row_names: Value, columns: impl IntoIterator<Item = (N, Vec<f64>)>) -> Value {
    let (names, columns): (Vec<Str>, Vec<Vec<f64>>) =
        columns.into_iter().map(|(name, cells)| (name.into(), cells)).unzip();
    let rows = columns.first().map_or(row_names.len(), Vec::len);
    let unless_empty = |labels: Value| if labels.is_empty() { Value::Null } else { labels };
    Value::matrix(columns.concat(), rows, columns.len()).with_dimnames([row_names, names.into()].map(unless_empty))
}

/// A square matrix with the same names on both sides.
pub fn square_matrix(cells: Vec<f64>, names: Value) -> Value {
    let size = names.len();
    Value::matrix(cells, size, size).with("dimnames", (size > 0).then(|| vec![names.clone(), names]))
}

/// A list with one item replaced, or added at its end.
pub fn with_part(list: Value, name: &str, part: Value) -> Value {
    let mut parts = Arg::from_list(&list);
    match parts.iter_mut().find(|existing| existing.is_named(name)) {
        Some(existing) => existing.value = part,
        None => parts.push(Arg::named(name, part)),
    }
    Arg::into_list(parts).with_meaning_of(&list)
}
