//! Functions whose arguments can name a data frame's columns: `subset`, `transform` and `within`.

use super::assign::set_column;
use super::index;
use super::split::grouping_variables;
use crate::library::prelude::*;
use crate::value::extract;

builtins! {
    /// Keeps the rows that meet a condition, dropping those where it is `NA`.
    ///
    /// - subset: the condition, in which columns go by their bare names.
    /// - select: the columns to keep or, with a minus sign, to leave out.
    ///
    /// > d <- data.frame(x = 1:4, y = c("a", "b", "c", "d"))
    /// > subset(d, x > 2, select = y)
    "subset(x, subset, select, drop = FALSE, ...)" => subset, generic, alias("subset.data.frame subset.matrix");

    /// Gives a copy of a data frame with columns added or changed.
    ///
    /// - ...: `name = expression`, in which the old columns go by their bare names.
    ///
    /// > transform(data.frame(m = c(1.6, 1.8)), cm = 100 * m)
    "transform(`_data`, ...)" => transform, generic, alias("transform.data.frame");

    /// Runs code among the columns of a data frame, and gives a copy with the changes that it made.
    ///
    /// > within(data.frame(m = c(1.6, 1.8)), cm <- 100 * m)
    "within(data, expr, ...)" => within, generic, ignores_dots;

    /// Sorts the rows of a data frame, or the elements of a vector, by other variables.
    ///
    /// - y: a formula such as `~ age + name`, a variable, or a list of them.
    /// - ...: arguments for `order`, such as `decreasing`.
    ///
    /// > sort_by(data.frame(age = c(30, 20)), ~age)
    "sort_by(x, y, ...)" => sort_by, generic;
}

fn subset(r: &mut Interpreter, x: Value, condition: Lazy, select: Lazy, drop: bool, extra: LazyDots) -> Result<Value> {
    note_single_equals(r, &x, &extra.0);
    let scope = if x.is_frame() { Env::from_list(&x, condition.env(r)) } else { condition.env(r) };
    let rows = if condition.is_missing() { Value::Missing } else { true_positions(r, &condition, &scope, &x)? };
    if !x.is_frame() && x.matrix_shape().is_none() {
        ensure!(!condition.is_missing(), "argument \"subset\" is missing, with no default");
        return r.call_base("[", vec![x.into(), rows.into()]);
    }
    let columns = selected_columns(r, &select, x.labels(1).or(x.names()).unwrap_or_default())?;
    match Frame::view(&x) {
        Some(frame) => index::select(r, frame, &rows, &columns, Some(drop)),
        None => extract::subset(&x, &[rows, columns], drop),
    }
}

/// A `select` argument as a subscript. Each name stands for its column's number, so `a:c` and `-b` work.
pub(super) fn selected_columns(r: &mut Interpreter, select: &Lazy, names: &[Str]) -> Result<Value> {
    if select.is_missing() {
        return Ok(Value::Missing);
    }
    let numbers = Value::record(names.iter().cloned().zip((1..).map(Value::Integer)));
    select.eval_in(r, &Env::from_list(&numbers, select.env(r)))
}

/// The condition as a subscript, with `NA` taken as `FALSE`.
fn true_positions(r: &mut Interpreter, condition: &Lazy, scope: &Env, x: &Value) -> Result<Value> {
    let mask = condition.eval_in(r, scope)?;
    let Some(flags) = mask.slice::<Logical>() else {
        let error = error!("'subset' must be logical");
        return Err(if x.is_frame() {
            error.help("write a condition such as `age > 30`; `select =` picks columns")
        } else {
            error
        });
    };
    Ok(flags.iter().map(|flag| Logical::from(flag.is_true())).collect())
}

fn note_single_equals(r: &mut Interpreter, x: &Value, extra: &[Arg]) {
    let column = |arg: &&Arg| arg.name.is_some_and(|name| x.field(name.as_str()).is_some());
    if let Some(Arg { name: Some(name), value }) = extra.iter().find(column) {
        let value = value.expr().deparsed();
        let advice = format!("to compare, write two equals signs: `{name} == {value}`");
        r.note_trap(&format!("`{name} = {value}` is not a condition, so it leaves out no rows"), &[advice]);
    }
}

fn transform(r: &mut Interpreter, data: Value, changes: LazyDots) -> Result<Value> {
    let original = if data.is_frame() {
        data
    } else {
        super::data_frame(r, &[crate::value::Promise::labelled(Value::symbol("_data"), data).into()])?
    };
    let (mut result, mut added) = (original.clone(), Vec::new());
    for Arg { name, value } in changes.0 {
        let change = Lazy(value);
        let value = change.eval_in(r, &Env::from_list(&original, change.env(r)))?;
        match name {
            Some(name) if original.field(name.as_str()).is_some() => {
                result = set_column(r, result, &name.as_str().into(), value)?
            }
            Some(_) => added.push(Arg { name, value }),
            None => r.note_trap(
                "transform() ignores an argument that has no name",
                &["write `name = expression`, with `=`".into()],
            ),
        }
    }
    if added.is_empty() {
        return Ok(result);
    }
    added.insert(0, result.into());
    super::Construction { checks_names: false, ..Default::default() }.build(r, &added)
}

fn within(r: &mut Interpreter, data: Value, code: Lazy) -> Result<Value> {
    if !data.is_list() {
        return Err(crate::eval::no_method("within", &data));
    }
    let scope = Env::from_list(&data, code.env(r));
    code.eval_in(r, &scope)?;
    let old = data.names().unwrap_or_default().iter().filter(|name| !name.is_empty()).map(|name| Symbol::new(name));
    let newest_first = scope.names().into_iter().rev().filter(|name| data.field(name.as_str()).is_none());
    let mut result = data.clone();
    for name in old.chain(newest_first) {
        let value = r.force(scope.get(name).unwrap_or_default())?;
        if result.is_frame() {
            result = set_column(r, result, &name.as_str().into(), value)?;
        } else {
            result.set_field(name.as_str(), value)?;
        }
    }
    Ok(result)
}

fn sort_by(r: &mut Interpreter, x: Value, keys: Value, options: Dots) -> Result<Value> {
    let keys = grouping_variables(r, &x, keys)?;
    let args = keys.items().iter().cloned().map(Arg::from).chain(options.0).collect();
    let ranking = r.call_base("order", args)?;
    match Frame::view(&x) {
        Some(frame) => index::select(r, frame, &ranking, &Value::Missing, Some(false)),
        None => r.call_base("[", vec![x.into(), ranking.into()]),
    }
}
