//! Refitting a model to some of the columns of a design, as comparisons of terms need.

use super::ModelFrame;
use super::design::Design;
use super::fitted::Fit;
use super::generalised::{Response, control_from_value, fit_with_warnings};
use super::linear::{RANK_TOLERANCE, not_finite, numeric_response};
use crate::library::prelude::*;
use crate::stats::model::{Control, Family, GlmProblem, LeastSquares, NotFinite, Start, add_multiple};
use crate::stats::sum::total;

pub struct Submodels {
    pub design: Design,
    /// For a linear model, less any offset.
    y: Vec<f64>,
    weights: Option<Vec<f64>>,
    offset: Option<Vec<f64>>,
    family: Option<Family>,
    control: Control,
}

pub struct Submodel {
    pub rank: usize,
    pub deviance: f64,
    /// Only a generalised linear model has these.
    working_residuals: Vec<f64>,
    working_weights: Vec<f64>,
}

impl Submodels {
    /// `frame` may have more terms than the fit.
    pub fn new(r: &mut Interpreter, fit: Fit, frame: &ModelFrame) -> Result<Submodels> {
        let (design, family, offset) =
            (Design::of(r, frame, &fit.optional("contrasts"))?, fit.family()?, frame.offset()?);
        let (y, weights) = if let Some(family) = family {
            let response = Response::of(frame, family)?;
            (response.y, Some(response.weights))
        } else {
            let mut y = numeric_response(frame)?.into_elements()?;
            add_multiple(&mut y, -1.0, offset.as_deref().unwrap_or_default());
            (y, frame.column("(weights)").cloned().map(Value::into_elements).transpose()?)
        };
        ensure!(
            y.len() == design.rows && weights.as_ref().is_none_or(|w| w.len() == y.len()),
            "incompatible dimensions"
        );
        let control = control_from_value(&fit.optional("control"));
        let submodels = Submodels { design, y, weights, offset, family, control };
        if family.is_some() { Ok(submodels) } else { submodels.condensed() }
    }

    /// The same linear model on as few rows as it has columns.
    fn condensed(self) -> Result<Submodels> {
        let columns = [self.design.slices(), vec![&self.y]].concat();
        let Some(mut short) = LeastSquares::condense(&columns, self.weights.as_deref()) else {
            return Err(not_finite(NotFinite::Design, &self.design));
        };
        let y = short.pop().unwrap_or_default();
        let design = self.design.transformed(y.len(), |j, _| short.get(j).cloned());
        Ok(Submodels { design, y, weights: None, ..self })
    }

    pub fn glm_problem(&self) -> Option<GlmProblem<'_>> {
        let (family, weights) = (self.family?, self.weights.as_deref()?);
        Some(GlmProblem { family, y: &self.y, weights, offset: self.offset.as_deref(), control: self.control })
    }

    /// The fit to the terms that `wanted` picks, counted from 1 with 0 for the intercept.
    pub fn fit(&self, wanted: impl Fn(usize) -> bool) -> Result<Submodel> {
        let columns = self.design.slices_where(wanted);
        let Some(problem) = self.glm_problem() else {
            return self.least_squares(&columns, &self.y, self.weights.as_deref());
        };
        let fit = fit_with_warnings(&problem, &columns, Start::FromResponse)?;
        let working_residuals = problem.working_residuals(&fit.estimate);
        Ok(Submodel {
            rank: fit.qr.rank,
            deviance: fit.estimate.deviance,
            working_residuals,
            working_weights: fit.working_weights,
        })
    }

    /// Rao's score statistic for going from a smaller fit to the terms that `larger` picks.
    pub fn score(&self, smaller: &Submodel, larger: impl Fn(usize) -> bool) -> Result<f64> {
        let (residuals, weights) = (&smaller.working_residuals, &smaller.working_weights);
        ensure!(residuals.len() == self.design.rows, "models were not all fitted to the same size of dataset");
        let left = self.least_squares(&self.design.slices_where(larger), residuals, Some(weights))?.deviance;
        Ok(total(residuals.iter().zip(weights).map(|(e, w)| w * e * e)) - left)
    }

    fn least_squares(&self, columns: &[&[f64]], y: &[f64], weights: Option<&[f64]>) -> Result<Submodel> {
        let fit = LeastSquares::fit(columns, &[y], weights, RANK_TOLERANCE)
            .map_err(|fault| not_finite(fault, &self.design))?;
        let (rank, deviance) = (fit.qr.rank, fit.solutions[0].deviance(fit.qr.rank));
        Ok(Submodel { rank, deviance, working_residuals: Vec::new(), working_weights: Vec::new() })
    }
}
