//! Designs: a model frame coded as the numeric columns that are fitted.

use super::contrasts::{all_indicators, as_model_factor, checked_scheme, levels_of, matrix_of, scheme_of};
use super::fitted::Fit;
use super::frame::usable_data;
use super::{ModelFrame, NaAction, Terms};
use crate::library::prelude::*;
use crate::value::checked_length;

builtins! {
    /// The matrix X of a model: a column for the intercept, and one for each further coefficient.
    ///
    /// > model.matrix(~ wool + tension, warpbreaks[c(1, 10, 28), ])
    "model.matrix(object, data = environment(object), contrasts.arg = NULL, xlev = NULL, ...)" => model_matrix,
        generic, alias("model.matrix.default model.matrix.lm"), ignores_dots;
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    pub columns: Vec<DesignColumn>,
    /// How each factor was coded, as a named list, or `NULL` if there are none.
    pub contrasts: Value,
    pub rows: usize,
}

#[derive(Clone, Debug)]
pub struct DesignColumn {
    pub name: Str,
    /// Counted from 1, with 0 for the intercept.
    pub term: usize,
    /// Doubles. A numeric variable is shared with the data, not copied.
    cells: Value,
}

impl DesignColumn {
    pub fn cells(&self) -> &[f64] {
        self.cells.slice().unwrap_or_default()
    }

    fn times(&self, other: &DesignColumn) -> DesignColumn {
        let cells = self.cells().iter().zip(other.cells()).map(|(a, b)| a * b).collect();
        DesignColumn { name: format!("{}:{}", self.name, other.name).into(), term: self.term, cells }
    }
}

impl Design {
    /// `chosen` lists by name any contrasts that are to replace a factor's own.
    pub fn of(r: &mut Interpreter, frame: &ModelFrame, chosen: &Value) -> Result<Design> {
        let (terms, rows) = (&frame.terms, frame.row_count());
        let variables = Variable::all_of(r, frame, chosen)?;
        let mut columns = Vec::new();
        if terms.has_intercept {
            columns.push(DesignColumn { name: "(Intercept)".into(), term: 0, cells: vec![1.0; rows].into() });
        }
        // With no intercept, the first factor takes its place by having a column for every level.
        let mut lacks_constant = !terms.has_intercept;
        for (j, term) in terms.terms.iter().enumerate() {
            if terms.has_response && term[..] == [0] {
                warn("the response appeared on the right-hand side and was dropped");
                warn(format!("problem with term {} in model.matrix: no columns are assigned", j + 1));
                continue;
            }
            let mut products: Option<Vec<DesignColumn>> = None;
            for &v in term {
                let is_first_factor = variables[v].scheme.is_some() && std::mem::take(&mut lacks_constant);
                let coded = variables[v].coded(r, j + 1, !is_first_factor && terms.uses_contrasts(j, v))?;
                checked_length(products.as_ref().map_or(0, Vec::len) as f64 * coded.len() as f64 * rows as f64)?;
                products = Some(match products {
                    Some(earlier) => coded.iter().flat_map(|b| earlier.iter().map(move |a| a.times(b))).collect(),
                    None => coded,
                });
            }
            columns.extend(products.unwrap_or_default());
        }
        let schemes = variables.iter().zip(&frame.names).skip(terms.has_response.into());
        let schemes: Vec<_> = schemes.filter_map(|(v, name)| Some((name.clone(), v.scheme.clone()?))).collect();
        Ok(Design { columns, contrasts: (!schemes.is_empty()).then(|| Value::record(schemes)).into(), rows })
    }

    /// The columns of a numeric matrix, named `x1`, `x2` and so on if they have no names.
    pub fn of_matrix(x: &Value) -> Result<Design> {
        let Some((rows, width)) = x.matrix_shape() else { bail!("'x' must be a matrix") };
        let terms = x.attr("assign").and_then(Value::slice::<i32>).unwrap_or_default();
        let column = |j: usize| {
            let name = x.labels(1).map_or_else(|| format!("x{}", j + 1).into(), |names| names[j].clone());
            let term = terms.get(j).map_or(j, |&term| term as usize);
            Ok(DesignColumn { name, term, cells: x.column(j).coerced(Kind::Double)? })
        };
        Ok(Design { columns: (0..width).map(column).collect::<Result<_>>()?, contrasts: Value::Null, rows })
    }

    /// The same columns with the cells that `transform` makes from each one's position and cells, leaving out those for which there are none.
    pub fn transformed(&self, rows: usize, transform: impl Fn(usize, &[f64]) -> Option<Vec<f64>>) -> Design {
        let column = |(j, old): (usize, &DesignColumn)| {
            Some(DesignColumn { cells: transform(j, old.cells())?.into(), ..old.clone() })
        };
        Design { columns: self.columns.iter().enumerate().filter_map(column).collect(), contrasts: Value::Null, rows }
    }

    pub fn slices(&self) -> Vec<&[f64]> {
        self.slices_where(|_| true)
    }

    /// The columns of the terms that `wanted` picks.
    pub fn slices_where(&self, wanted: impl Fn(usize) -> bool) -> Vec<&[f64]> {
        self.columns.iter().filter(|column| wanted(column.term)).map(DesignColumn::cells).collect()
    }

    pub fn names(&self) -> Vec<Str> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    /// The term of each column, as R's `assign`.
    pub fn assignment(&self) -> Value {
        self.columns.iter().map(|column| column.term as i32).collect()
    }

    pub fn to_value(&self, row_names: Value) -> Value {
        let names = (!self.columns.is_empty()).then(|| self.names());
        Value::matrix(self.slices().concat(), self.rows, self.columns.len())
            .with_dimnames([row_names, names.into()])
            .with("assign", self.assignment())
            .with("contrasts", self.contrasts.clone())
    }
}

/// A variable that is ready to be coded: numbers, or a factor with its scheme of contrasts.
struct Variable {
    label: Str,
    values: Value,
    scheme: Option<Value>,
}

impl Variable {
    fn all_of(r: &mut Interpreter, frame: &ModelFrame, chosen: &Value) -> Result<Vec<Variable>> {
        for name in chosen.names().unwrap_or_default().iter().filter(|name| !frame.names.contains(name)) {
            warn(format!("variable '{name}' is absent, its contrast will be ignored"));
        }
        let mut variables = Vec::new();
        for (i, label) in frame.terms.variable_labels().into_iter().enumerate() {
            let is_used = frame.terms.terms.iter().any(|term| term.contains(&i));
            let factor = if is_used { as_model_factor(&frame.columns[i])? } else { None };
            let scheme = match (&factor, chosen.field(&frame.names[i])) {
                (Some(factor), Some(given)) if given.dim().is_some() => {
                    Some(checked_scheme(r, factor, given, Some(given.len() / given.row_count().max(1)))?)
                }
                (Some(factor), Some(given)) => Some(checked_scheme(r, factor, given, None)?),
                (Some(factor), None) => Some(levels_of(factor).map(|_| scheme_of(r, factor))?),
                (None, Some(_)) if is_used => bail!("contrasts apply only to factors"),
                (None, _) => None,
            };
            variables.push(Variable { label, values: factor.unwrap_or_else(|| frame.columns[i].clone()), scheme });
        }
        Ok(variables)
    }

    fn coded(&self, r: &mut Interpreter, term: usize, uses_contrasts: bool) -> Result<Vec<DesignColumn>> {
        let column = |names: Option<&[Str]>, j: usize, cells: Value| {
            let suffix = names.map_or_else(|| (j + 1).to_string(), |names| names[j].to_string());
            DesignColumn { name: format!("{}{suffix}", self.label).into(), term, cells }
        };
        let (Some(factor), Some(scheme)) = (Factor::view(&self.values), &self.scheme) else {
            let numbers = self.values.clone().coerced(Kind::Double)?;
            return Ok(match numbers.matrix_shape() {
                Some((_, width @ 2..)) => (0..width).map(|j| column(numbers.labels(1), j, numbers.column(j))).collect(),
                _ => vec![DesignColumn { name: self.label.clone(), term, cells: numbers }],
            });
        };
        let count = factor.levels.len();
        checked_length(count as f64 * count.max(factor.codes.len()) as f64)?;
        let matrix = match uses_contrasts {
            true => matrix_of(r, &self.values, scheme)?,
            false => all_indicators(factor.levels),
        };
        let cells =
            |codes: &[f64]| factor.indices().map(|level| codes.get(level).copied().unwrap_or(NA_REAL)).collect();
        Ok(matrix
            .doubles()?
            .chunks(count)
            .enumerate()
            .map(|(j, codes)| column(matrix.labels(1), j, cells(codes)))
            .collect())
    }
}

/// The levels of each predictor that is a factor or text, as R's `xlevels`.
pub(super) fn levels_by_variable(frame: &ModelFrame) -> Result<Value> {
    let mut levels = Vec::new();
    for (name, column) in frame.predictor_names().iter().zip(frame.predictors()) {
        if column.is_factor() || column.is_character() {
            levels.push((name.clone(), Factor::from_values(column)?.attr("levels").cloned().into()));
        }
    }
    Ok((!frame.predictors().is_empty()).then(|| Value::record(levels)).into())
}

fn model_matrix(
    r: &mut Interpreter,
    object: Value,
    data: Option<Value>,
    contrasts: Value,
    levels: Value,
) -> Result<Value> {
    let (fit, data) = (Fit(&object), Value::from(data));
    let (contrasts, levels) = match object.inherits("lm") {
        true => (fit.optional("contrasts"), fit.optional("xlevels")),
        false => (contrasts, levels),
    };
    let mut frame = if object.inherits("lm") && data.is_null() {
        fit.frame(r)?
    } else {
        let data = usable_data(r, if data.is_null() && object.is_frame() { &object } else { &data })?;
        let terms = Terms::read_with_data(r, &object, &data)?;
        match data.attr("terms") {
            Some(_) => ModelFrame::read(r, &data)?.for_terms(terms)?,
            None => ModelFrame::of_terms(r, terms, &data, &Lazy(Value::Missing), &[])?
                .without_missing(r, &NaAction::Default)?,
        }
    };
    frame.adopt_levels(&levels)?;
    Ok(Design::of(r, &frame, &contrasts)?.to_value(frame.row_names()))
}
