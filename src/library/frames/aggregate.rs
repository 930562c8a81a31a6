//! `aggregate`: a data frame of summaries, with one row for each group.

use super::grouped::Summary;
use super::missing::complete_rows;
use super::view;
use crate::library::factors::{self, Crossing, as_factor};
use crate::library::models::{Formula, ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::value::combine;
use crate::value::group::{self, Groups};
use crate::value::order::{self, Direction};

builtins! {
    /// Summarises variables within groups, and gives a data frame with one row for each group.
    ///
    /// - by: a list of grouping variables. `aggregate(y ~ group, data, FUN)` is often handier.
    /// - ...: further arguments for the function.
    ///
    /// > d <- data.frame(score = c(5, 8, 6, 9), group = c("a", "b"))
    /// > aggregate(score ~ group, data = d, FUN = mean)
    "aggregate(x, by, FUN, ..., simplify = TRUE, drop = TRUE)" => aggregate, generic, alias("aggregate.data.frame");

    /// Summarises the left side of a formula within the groups on its right.
    ///
    /// > d <- data.frame(x = 1:4, y = c(5, 8, 6, 9), group = c("a", "b"))
    /// > aggregate(cbind(x, y) ~ group, data = d, FUN = max)
    "aggregate.formula(x, data, FUN, ..., subset, na.action = na.omit)" => aggregate_formula;
}

fn aggregate(
    r: &mut Interpreter,
    x: Value,
    by: Option<Value>,
    function: Value,
    mut extra: LazyDots,
    simplifies: bool,
    drops: bool,
) -> Result<Value> {
    let Some(by) = by else { return Err(crate::value::ErrorKind::MissingArgument(Symbol::new("by")).into()) };
    if by.inherits("formula") {
        extra.0.extend([Arg::named("simplify", simplifies), Arg::named("drop", drops)]);
        return r.call_base("aggregate.formula", [by, x, function].map(Arg::from).into_iter().chain(extra.0).collect());
    }
    let (summary, x) = (Summary::new(r, &function, extra)?, super::as_frame(r, x)?);
    let frame = view(&x)?;
    ensure!(frame.row_count() > 0, "no rows to aggregate");
    let Some(keys) = by.slice::<Value>() else {
        return Err(error!("'by' must be a list").help("wrap the grouping variable: `by = list(group)`"));
    };
    ensure!(keys.iter().all(|key| key.len() == frame.row_count()), "arguments must have same length");
    let Strata { keys: mut columns, members } = Strata::of(r, keys, frame.row_count(), drops)?;
    let given = |j: usize| by.names().and_then(|names| names.get(j)).filter(|name| !name.is_empty()).cloned();
    let mut names =
        Vec::from_iter((0..keys.len()).map(|j| given(j).unwrap_or_else(|| format!("Group.{}", j + 1).into())));
    let filled: Vec<&Vec<usize>> = members.iter().filter(|rows| !rows.is_empty()).collect();
    for column in super::matrix::flattened(frame, &mut |column| Ok(column.clone()))? {
        let parts = filled.iter().map(|rows| Ok(column.cells.take(rows)));
        let results = summary.of_each(r, parts)?;
        let results = if simplifies { simplified(results)? } else { results };
        columns.push(if drops { results } else { results.take_rows(&spread(&members))? });
        names.push(column.name);
    }
    Ok(Frame::assemble(names, columns, Value::range(1, members.len())).with_class_last())
}

/// The groups in the order of the result, where the first variable varies fastest.
struct Strata {
    keys: Vec<Value>,
    members: Vec<Vec<usize>>,
}

impl Strata {
    fn of(r: &mut Interpreter, keys: &[Value], rows: usize, drops: bool) -> Result<Strata> {
        if keys.is_empty() {
            return Ok(Strata { keys: Vec::new(), members: vec![Vec::from_iter(0..rows)] });
        }
        let factors = keys.iter().map(|key| as_factor(r, key)).collect::<Result<Vec<_>>>()?;
        if drops { Strata::occurring(keys, &factors) } else { Strata::all(keys, factors) }
    }

    fn occurring(keys: &[Value], factors: &[Value]) -> Result<Strata> {
        let groups = Groups::of_rows(factors);
        let codes: Vec<Value> = factors.iter().rev().map(|factor| factor.gather(&groups.firsts)).collect();
        let is_complete = complete_rows(&codes)?;
        let mut ranking = order::order(&Vec::from_iter(codes.iter().map(|codes| (codes, Direction::default()))))?;
        ranking.retain(|&group| is_complete[group]);
        let firsts: Vec<usize> = ranking.iter().map(|&group| groups.firsts[group]).collect();
        let mut members = groups.members();
        Ok(Strata {
            keys: keys.iter().map(|key| key.take(&firsts).with("names", ())).collect(),
            members: ranking.iter().map(|&group| std::mem::take(&mut members[group])).collect(),
        })
    }

    fn all(keys: &[Value], factors: Vec<Value>) -> Result<Strata> {
        let crossing = Crossing::of(factors)?;
        let (mut columns, mut run) = (Vec::new(), 1);
        for (key, factor) in keys.iter().zip(&crossing.factors) {
            let levels = factors::view(factor)?.levels;
            let examples = group::match_positions(&levels.into(), factor)?;
            let distinct = match key.is_factor() {
                true => Value::range(1, levels.len()).with_meaning_of(key),
                false => key.take(&Vec::from_iter(examples.into_iter().flatten().map(|i| i as usize))),
            };
            columns.push(distinct.take(&Vec::from_iter((0..crossing.size).map(|i| i / run % levels.len()))));
            run *= levels.len();
        }
        Ok(Strata { keys: columns, members: crossing.members() })
    }
}

/// For each group, its place among those that are not empty.
fn spread(members: &[Vec<usize>]) -> Vec<usize> {
    let mut places = 0..;
    let place = |rows: &Vec<usize>| if rows.is_empty() { None } else { places.next() };
    members.iter().map(place).map(|place| place.unwrap_or(crate::value::subscript::NOWHERE)).collect()
}

/// Results of one length as a column, or as a matrix with a row for each.
fn simplified(results: Value) -> Result<Value> {
    let items = results.items();
    let Some(first) = items.first().filter(|first| items.iter().all(|item| item.len() == first.len())) else {
        return Ok(results.clone());
    };
    let (rows, count) = (items.len(), first.len());
    let elements = combine::unlist(&results, false, false)?;
    match count {
        0 => Ok(results.clone()),
        1 if first.is_object() && first.dim().is_none() && !first.is_factor() && first.is_atomic() => {
            Ok(elements.with_meaning_of(first))
        }
        1 => Ok(elements),
        _ => {
            let by_row =
                elements.defactored().gather(&Vec::from_iter((0..rows * count).map(|i| i % rows * count + i / rows)));
            Ok(Value::matrix(by_row, rows, count).with_dimnames([Value::Null, first.names_value().cloned().into()]))
        }
    }
}

fn aggregate_formula(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    function: Value,
    extra: LazyDots,
    subset: Lazy,
    na_action: NaAction,
) -> Result<Value> {
    let data = match data {
        Some(matrix) if matrix.matrix_shape().is_some() => super::as_frame(r, matrix)?,
        other => other.into(),
    };
    let mut formula = Formula::read(r, &formula)?;
    let Some(response) = &formula.response else { bail!("formula 'x' must have both left and right hand sides") };
    if response.as_symbol().is_some_and(|name| name.as_str() == ".") {
        let used = r.call_on("all.vars", &formula.predictors)?;
        let used = used.strings()?;
        let others = data.names().unwrap_or_default().iter().filter(|name| !used.contains(name));
        formula.response = Some(Call::to("cbind", others.map(|name| Value::symbol(name))).into());
    }
    let frame = ModelFrame::evaluate(r, &formula.to_value(), &data, &subset, &na_action)?;
    let by = Value::record(frame.predictor_names().iter().cloned().zip(frame.predictors().iter().cloned()));
    let responses = match frame.response().cloned().unwrap_or_default() {
        matrix if matrix.matrix_shape().is_some() => matrix,
        column => Frame::build([(frame.names[0].clone(), column)]),
    };
    let args = [responses, by, function].map(Arg::from);
    r.call_base("aggregate", args.into_iter().chain(extra.0).collect())
}
