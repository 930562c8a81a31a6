//! Model frames: the variables of a formula, evaluated and cut down to the rows that are used.

use super::missing::{NaAction, incomplete_rows};
use super::terms::Terms;
use super::variable::{column_name, common_row_count, data_class, fixed_for_prediction, row_labels};
use crate::library::prelude::*;
use crate::value::{group, subscript};

builtins! {
    /// The variables that a formula or a fitted model uses, as a data frame without incomplete rows.
    ///
    /// > head(model.frame(log(dist) ~ speed, data = cars))
    "model.frame(formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE, xlev = NULL, ...)"
        => model_frame, generic, alias("model.frame.default");

    /// The variables that a formula names, as they are before any transformation.
    ///
    /// > head(get_all_vars(log(dist) ~ speed, data = cars))
    "get_all_vars(formula, data = NULL, ...)" => all_variables, refuses("...");

    /// The response of a model frame.
    ///
    /// > head(model.response(model.frame(dist ~ speed, cars)))
    "model.response(data, type = \"any\")" => |r: &mut Interpreter, data: Value, kind: Str| {
        let response = ModelFrame::read(r, &data)?.labelled_response();
        if kind == "any" || response.is_null() { Ok(response) } else { response.coerced(Kind::Double) }
    };

    /// The weights of a model frame, if it has any.
    ///
    /// > model.weights(model.frame(dist ~ speed, cars))
    "model.weights(x)" => |x: Value| Ok(x.field("(weights)").cloned());

    /// The sum of the offsets of a model frame, if it has any.
    ///
    /// > head(model.offset(model.frame(dist ~ offset(speed), cars)))
    "model.offset(x)" => |r: &mut Interpreter, x: Value| ModelFrame::read(r, &x)?.offset();

    /// Marks a term of a formula as having a coefficient of exactly 1.
    ///
    /// > lm(dist ~ offset(3 * speed), data = cars)
    "offset(object)" => |x: Value| Ok(x);
}

#[derive(Clone, Debug)]
pub struct ModelFrame {
    pub terms: Terms,
    /// One for each variable of the terms, and then any extras such as `(weights)`.
    pub columns: Vec<Value>,
    pub names: Vec<Str>,
    /// Integers or text, as a data frame stores them.
    stored_row_names: Value,
    /// The rows that were dropped for missing values, as R's `na.action` attribute, or `NULL`.
    pub(super) omitted: Value,
}

impl ModelFrame {
    /// Evaluates a formula's variables, and `subset`, in `data` and then where the formula was written.
    pub fn evaluate(
        r: &mut Interpreter,
        formula: &Value,
        data: &Value,
        subset: &Lazy,
        na_action: &NaAction,
    ) -> Result<ModelFrame> {
        let data = usable_data(r, data)?;
        let terms = Terms::read_with_data(r, formula, &data)?;
        ModelFrame::of_terms(r, terms, &data, subset, &[])?.without_missing(r, na_action)
    }

    /// `extras` are further columns by name, such as `weights`. Rows with missing values are kept.
    pub fn of_terms(
        r: &mut Interpreter,
        mut terms: Terms,
        data: &Value,
        subset: &Lazy,
        extras: &[(&str, &Lazy)],
    ) -> Result<ModelFrame> {
        let env = match data.as_env() {
            Some(env) => env.clone(),
            None if data.is_null() => terms.formula.env.clone(),
            None => Env::from_list(data, terms.formula.env.clone()),
        };
        let (mut columns, mut names) = (Vec::new(), Vec::new());
        for (variable, fixed) in terms.variables.iter().zip(terms.fixed_variables.as_ref().unwrap_or(&terms.variables))
        {
            let span = variable.as_symbol().and_then(|name| terms.formula.span_of(name));
            columns.push(r.eval_at(fixed, span.unwrap_or_default(), &env)?);
            names.push(column_name(variable));
        }
        if terms.fixed_variables.is_none() {
            terms.fixed_variables = Some(terms.variables.iter().zip(&columns).map(fixed_for_prediction).collect());
        }
        for (name, argument) in extras {
            if let Some(column) = argument.eval_in(r, &env)?.non_null() {
                columns.push(column);
                names.push(format!("({name})").into());
            }
        }
        let rows =
            common_row_count(&names, &columns)?.unwrap_or_else(|| Frame::view(data).map_or(0, |d| d.row_count()));
        let of_response = || columns.first().filter(|_| terms.has_response).and_then(row_labels);
        let given_names = data.attr("row.names").or_else(of_response).filter(|names| names.len() == rows);
        let stored_row_names = given_names.cloned().unwrap_or_else(|| Value::range(1, rows));
        terms.data_classes = Value::named(names.iter().cloned().zip(columns.iter().map(data_class)));
        let mut frame = ModelFrame { terms, columns, names, stored_row_names, omitted: Value::Null };
        if let Some(wanted) = subset.eval_in(r, &env)?.non_null() {
            frame.keep_rows(&subscript::select(&wanted, rows, Some(&frame.row_names()))?.positions)?;
        }
        Ok(frame)
    }

    /// From the data frame that [`ModelFrame::into_value`] made.
    pub fn read(r: &mut Interpreter, value: &Value) -> Result<ModelFrame> {
        let (Some(frame), Some(terms)) = (Frame::view(value), value.attr("terms")) else {
            bail!("invalid model frame")
        };
        let (terms, rows) = (Terms::read(r, terms)?, frame.row_count());
        let is_sound =
            frame.names.len() >= terms.variables.len() && frame.columns.iter().all(|c| c.row_count() == rows);
        ensure!(is_sound, "invalid model frame");
        Ok(ModelFrame {
            terms,
            columns: frame.columns.to_vec(),
            names: frame.names.to_vec(),
            stored_row_names: frame.stored_row_names(),
            omitted: value.attr("na.action").cloned().into(),
        })
    }

    pub fn into_value(self) -> Value {
        Value::from(self.columns)
            .with("names", self.names)
            .with("terms", self.terms.to_value())
            .with("row.names", self.stored_row_names)
            .with_class(&["data.frame"])
            .with("na.action", self.omitted)
    }

    pub fn response(&self) -> Option<&Value> {
        self.columns.first().filter(|_| self.terms.has_response)
    }

    /// The variables on the right side of the formula.
    pub fn predictors(&self) -> &[Value] {
        &self.columns[usize::from(self.terms.has_response)..self.terms.variables.len()]
    }

    pub fn predictor_names(&self) -> &[Str] {
        &self.names[usize::from(self.terms.has_response)..self.terms.variables.len()]
    }

    pub fn column(&self, name: &str) -> Option<&Value> {
        self.columns.get(self.names.iter().position(|candidate| candidate == name)?)
    }

    pub fn row_count(&self) -> usize {
        self.stored_row_names.len()
    }

    /// The row names as text, which costs nothing until it is read.
    pub fn row_names(&self) -> Value {
        let stored = self.stored_row_names.clone();
        if stored.is_character() { stored } else { Value::numerals(stored) }
    }

    /// The same rows, with the columns that other terms need and the extras.
    pub(super) fn for_terms(self, terms: Terms) -> Result<ModelFrame> {
        let extras = self.names[self.terms.variables.len()..].iter().cloned();
        let names: Vec<Str> = terms.variables.iter().map(column_name).chain(extras).collect();
        let Some(columns) = names.iter().map(|name| self.column(name).cloned()).collect() else {
            bail!("model frame and formula mismatch in model.matrix()")
        };
        Ok(ModelFrame { terms, columns, names, ..self })
    }

    /// The response with the row names on it, or `NULL`.
    pub(super) fn labelled_response(&self) -> Value {
        let label = |y: &Value| match y.matrix_shape() {
            Some((_, 2..)) => y.clone().with_dimnames([self.row_names(), y.labels(1).into()]),
            _ => y.clone().with("dimnames", ()).with("dim", ()).with("names", self.row_names()),
        };
        self.response().map(label).into()
    }

    /// The sum of the `offset()` terms and the `offset` argument.
    pub(super) fn offset(&self) -> Result<Option<Vec<f64>>> {
        let mut total = None;
        for part in self.terms.calls_to("offset").iter().map(|&i| &self.columns[i]).chain(self.column("(offset)")) {
            ensure!(part.is_number_like(), "'offset' must be numeric");
            let sums = total.get_or_insert_with(|| vec![0.0; self.row_count()]);
            sums.iter_mut().zip(part.doubles()?.iter()).for_each(|(sum, x)| *sum += x);
        }
        Ok(total)
    }

    pub fn without_missing(mut self, r: &mut Interpreter, na_action: &NaAction) -> Result<ModelFrame> {
        let na_action = match na_action.resolved(r) {
            NaAction::Pass => return Ok(self),
            NaAction::Given(function) => {
                let (function, terms) = (r.function(&function)?, self.terms.to_value());
                let result = r.call(&function, vec![self.into_value().into()])?;
                return ModelFrame::read(r, &result.with("terms", terms));
            }
            other => other,
        };
        let Some(incomplete) = incomplete_rows(&self.columns, self.row_count()) else { return Ok(self) };
        ensure!(!matches!(na_action, NaAction::Fail), "missing values in object");
        let (dropped, kept): (Vec<usize>, Vec<usize>) = (0..incomplete.len()).partition(|&i| incomplete[i]);
        self.omitted = Value::from_iter(dropped.iter().map(|&i| i as i32 + 1))
            .with("names", self.stored_row_names.gather(&dropped).bare(Kind::Character)?)
            .with_class(&[if matches!(na_action, NaAction::Exclude) { "exclude" } else { "omit" }]);
        self.keep_rows(&kept)?;
        Ok(self)
    }

    pub(super) fn drop_unused_levels(&mut self) {
        for (name, column) in self.names.iter().zip(&mut self.columns) {
            if let Some(factor) = Factor::view(column).filter(|factor| factor.counts().contains(&0)) {
                if column.attr("contrasts").is_some() {
                    warn(format!("contrasts dropped from factor {name} due to missing levels"));
                }
                *column = factor.without_unused_levels();
            }
        }
    }

    /// Gives each factor the levels that it had when a model was fitted, which `known` lists by name.
    pub(super) fn adopt_levels(&mut self, known: &Value) -> Result<()> {
        for (name, column) in self.names.iter().zip(&mut self.columns) {
            let Some(levels) = known.field(name) else { continue };
            if !column.is_factor() && !column.is_character() {
                warn(format!("variable '{name}' is not a factor"));
                continue;
            }
            let (labels, found) = (column.strings()?, group::match_positions(column, levels)?);
            let new = labels.iter().zip(&found).filter(|(label, at)| at.is_none() && !label.is_na());
            let new = Factor::from_values(&Value::texts(new.map(|(label, _)| label.clone())))?;
            if let Some(new) = Factor::view(&new).map(|new| new.levels).filter(|new| !new.is_empty()) {
                let noun = if new.len() == 1 { "level" } else { "levels" };
                let help = format!("the model knows the levels {}", comma_list(&levels.strings()?));
                return Err(error!("factor {name} has new {noun} {}", comma_list(new)).help(help));
            }
            let codes = found.iter().map(|at| at.map_or(NA_INTEGER, |level| level as i32 + 1)).collect();
            *column = Factor::build(codes, levels.clone(), column.inherits("ordered"));
        }
        Ok(())
    }

    pub(super) fn keep_rows(&mut self, rows: &[usize]) -> Result<()> {
        let whole = Value::from(std::mem::take(&mut self.columns)).with("row.names", self.stored_row_names.clone());
        let columns = whole.slice().unwrap_or_default();
        let taken = Frame { value: &whole, columns, names: &self.names }.take_rows(rows)?;
        let restore = |(new, old): (&Value, &Value)| {
            new.clone().with_meaning_of(&old.clone().with("class", new.attr("class").cloned()))
        };
        self.columns = taken.items().iter().zip(columns).map(restore).collect();
        self.stored_row_names = taken.attr("row.names").cloned().into();
        Ok(())
    }
}

pub(super) fn comma_list(texts: &[Str]) -> String {
    texts.iter().map(Str::as_str).collect::<Vec<_>>().join(", ")
}

/// A `data` argument as a list, an environment or `NULL`.
pub(super) fn usable_data(r: &mut Interpreter, data: &Value) -> Result<Value> {
    if data.is_object() && data.is_atomic() {
        return r.call_on("as.data.frame", data);
    }
    if data.dim().is_some() {
        return Err(
            error!("'data' must be a data.frame, not a matrix or an array").help("`as.data.frame()` converts it")
        );
    }
    ensure!(
        data.is_list() || data.is_null() || data.as_env().is_some(),
        "'data' must be a data.frame, environment, or list"
    );
    Ok(data.clone())
}

fn model_frame(
    r: &mut Interpreter,
    formula: Value,
    data: Value,
    subset: Lazy,
    na_action: NaAction,
    drops_levels: bool,
    levels: Value,
    extras: LazyDots,
) -> Result<Value> {
    if formula.inherits("lm") && data.is_null() {
        return Ok(super::fitted::Fit(&formula).frame(r)?.into_value());
    }
    let data = if data.is_null() && formula.is_frame() { formula.clone() } else { usable_data(r, &data)? };
    let lazy: Vec<_> = extras.0.into_iter().filter_map(|arg| Some((arg.name?.as_str(), Lazy(arg.value)))).collect();
    let extras: Vec<_> = lazy.iter().map(|(name, argument)| (*name, argument)).collect();
    let terms = Terms::read_with_data(r, &formula, &data)?;
    let mut frame = ModelFrame::of_terms(r, terms, &data, &subset, &extras)?.without_missing(r, &na_action)?;
    if drops_levels {
        frame.drop_unused_levels();
    }
    frame.adopt_levels(&levels)?;
    Ok(frame.into_value())
}

fn all_variables(r: &mut Interpreter, formula: Value, data: Value) -> Result<Value> {
    let data = usable_data(r, &data)?;
    let written = Terms::read_with_data(r, &formula, &data)?.formula;
    let names = r.call_on("all.vars", &written.to_value())?;
    let predictors = super::formula::sum_of(names.strings()?.iter().map(|name| Value::symbol(name))).into();
    let terms = Terms::expand(super::Formula { response: None, predictors, ..written })?;
    Ok(ModelFrame::of_terms(r, terms, &data, &Lazy(Value::Missing), &[])?.into_value().with("terms", ()))
}
