//! What operators, summaries, `[` and `c` do with factors.

use super::{factor, view};
use crate::library::prelude::*;
use crate::value::compare::Comparison;
use crate::value::{combine, extract, group};

builtins! {
    /// Compares the values of factors. Ordered factors can also be compared with `<` and `>`.
    ///
    /// > factor(c("a", "b")) == "a"
    "Ops.factor(e1, e2)" => operate;

    /// Refuses functions such as `round` and `log`, which mean nothing for categories.
    ///
    /// > try(sqrt(factor("a")), silent = TRUE)
    "Math.factor(x, ...)" => |r: &mut Interpreter, _: Value| Err::<Value, _>(meaningless(r.generic())), ignores_dots;

    /// The `min`, `max` or `range` of an ordered factor.
    ///
    /// > max(ordered(c("low", "high"), levels = c("low", "high")))
    "Summary.factor(..., na.rm = FALSE)" => summarise;

    /// Picks elements of a factor, which keeps all its levels.
    ///
    /// - drop: `TRUE` to keep only the levels that still occur.
    ///
    /// > factor(c("a", "b", "c"))[1:2, drop = TRUE]
    "`[.factor`(x, ..., drop = FALSE)" => subset, allows_empty;

    /// Joins factors end to end, with all their levels.
    ///
    /// > c(factor("a"), factor("b"))
    "c.factor(..., recursive = TRUE)" => join, refuses("recursive");
}

const CONVERSION: &str = "if the labels are numbers, `as.numeric(as.character(x))` gives them";

fn meaningless(function: &str) -> Error {
    error!("‘{function}’ not meaningful for factors").help(CONVERSION)
}

fn operate(r: &mut Interpreter, left: Value, Explicit(right): Explicit<Value>) -> Result<Value> {
    let (operator, right) = (r.generic(), right.unwrap_or_default());
    let is_ordered = left.inherits("ordered") || right.inherits("ordered");
    match Comparison::from_name(operator) {
        Some(comparison) if matches!(operator, "==" | "!=") => equality(comparison, &left, &right),
        Some(comparison) if is_ordered => ranking(comparison, &left, &right),
        _ => {
            warn(match is_ordered {
                true => format!("'{operator}' is not meaningful for ordered factors"),
                false => format!("‘{operator}’ not meaningful for factors"),
            });
            Ok(vec![Logical::Na; left.len().max(right.len())].into())
        }
    }
}

fn equality(comparison: Comparison, left: &Value, right: &Value) -> Result<Value> {
    // A level that is `NA` is an ordinary value, equal only to itself.
    let levels = |factor: Factor| Value::texts(factor.levels.iter().map(|level| level.get().unwrap_or("  NA ")));
    let labels = |x: &Value| {
        Factor::view(x).map_or_else(|| x.clone(), |factor| levels(factor).gather(&Vec::from_iter(factor.indices())))
    };
    match (Factor::view(left), Factor::view(right)) {
        (Some(one), Some(other)) if one.levels == other.levels => {
            return comparison.apply(&one.codes.into(), &other.codes.into());
        }
        (Some(one), Some(other)) => {
            let shared = group::match_positions(&one.levels.into(), &other.levels.into())?;
            let are_same = one.levels.len() == other.levels.len() && shared.iter().all(Option::is_some);
            ensure!(are_same, "level sets of factors are different");
        }
        (Some(factor), None) if right.len() == 1 && right.is_atomic() => {
            let by_level = comparison.apply(&levels(factor), &right.clone().without_attributes())?;
            let by_level = by_level.logicals()?;
            return Ok(factor.indices().map(|level| by_level.get(level).copied().unwrap_or(Logical::Na)).collect());
        }
        _ => {}
    }
    comparison.apply(&labels(left), &labels(right))
}

fn ranking(comparison: Comparison, left: &Value, right: &Value) -> Result<Value> {
    let levels = view(if left.inherits("ordered") { left } else { right })?.levels;
    let ranks = |x: &Value| {
        ensure!(Factor::view(x).is_none_or(|factor| factor.levels == levels), "level sets of factors are different");
        Ok(Factor::with_levels(x, levels.to_vec(), true)?.without_attributes())
    };
    comparison.apply(&ranks(left)?, &ranks(right)?)
}

fn summarise(r: &mut Interpreter, args: Dots, na_rm: bool) -> Result<Value> {
    let function = r.generic();
    let Some(first) = args.values().next().and_then(Factor::view).filter(|first| first.is_ordered) else {
        return Err(meaningless(function));
    };
    ensure!(matches!(function, "min" | "max" | "range"), "'{function}' not defined for ordered factors");
    let is_alike = |x: &Value| Factor::view(x).is_some_and(|other| other.is_ordered && other.levels == first.levels);
    ensure!(
        args.values().all(is_alike),
        "'{function}' is only meaningful for ordered factors if all arguments have the same level sets"
    );
    let codes = r.call_base(function, vec![combine::concatenate(args.values())?.into(), Arg::named("na.rm", na_rm)])?;
    Ok(Factor::build(codes.into_elements()?, first.levels, true))
}

fn subset(r: &mut Interpreter, x: Value, subscripts: Dots, drops: bool) -> Result<Value> {
    let part = extract::subset(&x, &subscripts.values().cloned().collect::<Vec<_>>(), true)?;
    if drops { factor(r, &part) } else { Ok(part) }
}

fn join(args: Dots) -> Result<Value> {
    let plain = combine::combine(&args)?;
    let Some(factors) = args.values().filter(|x| !x.is_null()).map(Factor::view).collect::<Option<Vec<_>>>() else {
        return Ok(plain);
    };
    let joined = combine::join_factors(&args.values().filter(|x| !x.is_null()).collect::<Vec<_>>())?;
    let is_ordered = factors.iter().all(|factor| factor.is_ordered && factor.levels == factors[0].levels);
    let joined = if is_ordered { joined.with_class(&["ordered", "factor"]) } else { joined };
    Ok(joined.with("names", plain.names_value().cloned()))
}
