//! `xtabs`: tables from a formula.

use super::table::{CountsNa, classified};
use super::{Crossing, count_table, labels_of, view};
use crate::library::frames::as_frame;
use crate::library::models::{Formula, ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::stats::sum::Accumulator;

builtins! {
    /// Makes a table from a formula: `~ a + b` counts the cases, and `n ~ a + b` adds up `n`.
    ///
    /// - addNA: `TRUE` to count missing values too.
    ///
    /// > d <- data.frame(sex = c("f", "f", "m"), vote = c("no", "yes", "no"), n = c(12, 30, 25))
    /// > xtabs(n ~ sex + vote, data = d)
    "xtabs(formula = ~., data = parent.frame(), subset, sparse = FALSE, na.action, na.rm = FALSE, addNA = FALSE, exclude = if (!addNA) c(NA, NaN), drop.unused.levels = FALSE)"
        => xtabs, refuses("sparse");
}

fn xtabs(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    formula: Option<Value>,
    data: Option<Value>,
    subset: Lazy,
    Explicit(na_action): Explicit<NaAction>,
    na_rm: bool,
    counts_na: bool,
    exclude: Option<Value>,
    drops_levels: bool,
) -> Result<Value> {
    let data = match data {
        Some(array) if array.dim().is_some() => as_frame(r, array)?,
        other => other.into(),
    };
    let everything = || Formula { response: None, predictors: Value::symbol("."), env: r.caller() }.to_value();
    let formula = formula.unwrap_or_else(everything);
    let frame = ModelFrame::evaluate(r, &formula, &data, &subset, &na_action.unwrap_or(NaAction::Pass))?;
    ensure!(frame.terms.labels().len() <= frame.predictors().len(), "interactions are not allowed");
    ensure!(!frame.predictors().is_empty(), "nothing to tabulate");
    let excluded = exclude.map(|exclude| labels_of(r, &exclude)).transpose()?;
    let mut factors = Vec::new();
    for variable in frame.predictors() {
        let factor =
            classified(r, variable, excluded.as_deref(), if counts_na { CountsNa::IfAny } else { CountsNa::Never })?;
        factors.push(if drops_levels { view(&factor)?.without_unused_levels() } else { factor });
    }
    let titles = Value::from(frame.predictor_names());
    let table = match frame.response() {
        Some(weights) => weighted_table(factors, titles, weights, na_rm)?,
        None => count_table(factors, titles)?,
    };
    Ok(table.with_class(&["xtabs", "table"]).with("call", call))
}

/// A matrix of weights adds a dimension, with a level for each of its columns.
fn weighted_table(mut factors: Vec<Value>, mut titles: Value, weights: &Value, na_rm: bool) -> Result<Value> {
    if !weights.is_number_like() {
        let error = match weights.is_factor() {
            true => error!("‘sum’ not meaningful for factors"),
            false => error!("invalid 'type' ({}) of argument", weights.kind().name()),
        };
        return Err(
            error.help("the left side is for counts; to count cases, put every variable on the right: `~ a + b`")
        );
    }
    if let Some((rows, count)) = weights.matrix_shape() {
        factors = factors.iter().map(|factor| factor.recycled(weights.len())).collect();
        let levels = weights.labels(1).map_or_else(|| Value::numerals(Value::range(1, count)), Value::from);
        factors.push(Factor::build((0..weights.len()).map(|i| (i / rows) as i32 + 1).collect(), levels, false));
        titles = titles.strings()?.iter().cloned().chain([Str::EMPTY]).collect();
    }
    let crossing = Crossing::of(factors)?;
    let mut totals = vec![Accumulator::default(); crossing.size];
    for (&cell, &weight) in crossing.cells.iter().zip(weights.doubles()?.iter()) {
        if cell < crossing.size && !(na_rm && weight.is_nan()) {
            totals[cell].add(weight);
        }
    }
    let totals =
        totals.into_iter().map(Accumulator::total).collect::<Value>().coerced(weights.kind().max(Kind::Integer))?;
    Ok(crossing.shape(totals, titles))
}
