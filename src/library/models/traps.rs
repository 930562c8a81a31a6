//! The mistakes that students make with models, most of which R lets pass in silence.

use super::ModelFrame;
use super::linear::FrameArguments;
use super::polynomial::stored_polynomials;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::value::group::Groups;

/// So many new values are a grid for drawing a line, which may overshoot the data by a share of their range.
const GRID_LENGTH: usize = 10;
const GRID_OVERSHOOT: f64 = 0.1;

/// Whole numbers look like the labels of groups when there are this many of them.
const GROUP_COUNTS: std::ops::RangeInclusive<usize> = 3..=8;

/// Adds the formula that was meant by `lm(y, x)`.
pub(super) fn explain_missing_tilde(error: Error, arguments: &FrameArguments) -> Error {
    let second = if arguments.subset.is_missing() { &arguments.data } else { &arguments.subset };
    if second.is_missing() || arguments.formula.expr().args_of("~").is_some() {
        return error;
    }
    let formula = format!("{} ~ {}", arguments.formula.expr().deparsed(), second.expr().deparsed());
    error.help(format!("the first argument is a formula, with a tilde between response and predictor: `{formula}`"))
}

pub(super) fn warn_of_disregarded(extra: &[Arg]) {
    for name in extra.iter().filter_map(|arg| arg.name) {
        warn(format!("extra argument ‘{name}’ will be disregarded"));
    }
}

/// `x^2` in a formula is `x` crossed with itself, which is `x`.
pub(super) fn note_idle_power(r: &mut Interpreter, expr: &Value) {
    let Some(call) = expr.as_call() else { return };
    match (call.name(), &call.args[..]) {
        (Some("^"), [base, _]) if base.value.args_of("(").is_none() => {
            let message = format!("in a formula, `{}` is the same as `{}`", expr.deparsed(), base.value.deparsed());
            r.note_trap(&message, &[format!("to fit the power, write `I({})`", expr.deparsed())]);
        }
        (Some("+" | "-" | "*" | ":" | "("), operands) => operands.iter().for_each(|arg| note_idle_power(r, &arg.value)),
        _ => {}
    }
}

/// Between two numeric variables, `/` nests and `-` removes a term: neither is arithmetic.
pub(super) fn note_arithmetic(r: &mut Interpreter, frame: &ModelFrame, expr: &Value) {
    let Some(call) = expr.as_call() else { return };
    let is_numeric =
        |arg: &Arg| arg.value.as_symbol().and_then(|name| frame.column(name.as_str())).is_some_and(Value::is_numeric);
    match (call.name(), &call.args[..]) {
        (Some(operator @ ("/" | "-")), [left, right])
            if is_numeric(left) && is_numeric(right) && !left.value.identical(&right.value) =>
        {
            let action = if operator == "/" { "divide" } else { "subtract" };
            let message = format!("in a formula, `{}` does not {action}", expr.deparsed());
            r.note_trap(&message, &[format!("to {action}, write `I({})`", expr.deparsed())]);
        }
        (Some("+" | "("), operands) => operands.iter().for_each(|arg| note_arithmetic(r, frame, &arg.value)),
        _ => {}
    }
}

/// An analysis of variance on groups that are numbered fits a line through the numbers.
pub(super) fn note_numbered_groups(r: &mut Interpreter, frame: &ModelFrame) {
    for (name, column) in frame.predictor_names().iter().zip(frame.predictors()) {
        let is_whole = || column.doubles().is_ok_and(|values| values.iter().all(|x| x.fract() == 0.0));
        if !column.is_numeric() || name.starts_with("I(") || name.starts_with("offset(") || !is_whole() {
            continue;
        }
        let count = Groups::of(column).count();
        if GROUP_COUNTS.contains(&count) && column.len() >= 2 * count {
            let message = format!("`{name}` is numeric, so it is fitted as a slope with 1 degree of freedom");
            r.note_trap(&message, &[format!("to compare its {count} groups, write `factor({name})`")]);
        }
    }
}

/// `glm` with no family fits a straight line, even to successes and failures.
pub(super) fn note_binary_response(r: &mut Interpreter, name: &str, y: &[f64]) {
    if y.iter().all(|&y| y == 0.0 || y == 1.0) {
        let message = format!("`{name}` is only ever 0 or 1, but with no family `glm` fits a straight line");
        r.note_trap(&message, &["for logistic regression, add `family = binomial`".into()]);
    }
}

/// The new data were not used, because they lack the variables that the model names.
pub(super) fn note_unused_new_data(r: &mut Interpreter, frame: &ModelFrame, new_data: &Value) {
    let columns = new_data.names().unwrap_or_default();
    let is_supplied = |variable: &Value| columns.iter().any(|name| super::terms::mentions(variable, name));
    for variable in &frame.terms.variables {
        let help = if let Some([table, column]) = variable.args_of("$") {
            let (table, column) = (table.value.deparsed(), column.value.deparsed());
            format!("fit the model with plain names such as `{column}`, and `data = {table}`")
        } else if variable.as_symbol().is_some() && !is_supplied(variable) {
            format!("`newdata` needs a column named `{0}`, as in `data.frame({0} = ...)`", variable.deparsed())
        } else {
            continue;
        };
        let message =
            format!("`{}` was not taken from `newdata`, so the new values had no effect on it", variable.deparsed());
        return r.note_trap(&message, &[help]);
    }
}

pub(super) fn note_extrapolation(r: &mut Interpreter, observed: Frame, new: &ModelFrame) {
    let in_a_term = |i: &usize| new.terms.terms.iter().any(|term| term.contains(i));
    for i in (0..new.terms.variables.len()).filter(in_a_term) {
        let (Some(old), Some(wanted)) = (observed.column(&new.names[i]).and_then(range_of), range_of(&new.columns[i]))
        else {
            continue;
        };
        let overshoot = if new.row_count() >= GRID_LENGTH { GRID_OVERSHOOT } else { 1e-9 };
        let allowed = overshoot * (old[1] - old[0]);
        let Some(beyond) = wanted.into_iter().find(|&x| x < old[0] - allowed || x > old[1] + allowed) else { continue };
        let name = match new.terms.variables[i].args_of("poly") {
            Some([x, ..]) => x.value.deparsed(),
            _ => new.names[i].to_string(),
        };
        let [beyond, low, high] = [beyond, old[0], old[1]].map(|x| format_number(x, 5));
        let message =
            format!("this is extrapolation: {name} = {beyond} lies outside the observed range, {low} to {high}");
        return r.note_trap(&message, &["the data cannot show whether the pattern holds out there".into()]);
    }
}

/// The least and greatest value of a numeric variable, or of the variable inside a polynomial.
fn range_of(column: &Value) -> Option<[f64; 2]> {
    let is_plain = !column.is_object() && column.len() == column.row_count();
    let values = (column.is_numeric() && (is_plain || column.inherits("poly"))).then(|| column.doubles().ok())??;
    let linear = values.get(..column.row_count())?.iter().copied();
    let range = [linear.clone().reduce(f64::min)?, linear.reduce(f64::max)?];
    Some(column.attr("coefs").and_then(stored_polynomials).map_or(range, |basis| range.map(|x| basis.invert_linear(x))))
}
