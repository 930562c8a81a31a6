//! The methods that keep dates, times and lengths of time what they are as they are combined and summarised.

use super::arithmetic::{check_generic, gaps};
use super::duration::Unit;
use super::times::{Scale, bare, counted};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::library::printing::six_numbers;
use crate::stats::describe::QuantileType;

builtins! {
    /// Joins dates, times or lengths of time, converting the others to the kind of the first.
    ///
    /// > c(as.Date("2024-01-31"), "2024-06-30")
    "c.Date(..., recursive = FALSE, use.names = TRUE)" => join, refuses("recursive"), alias("c.POSIXct c.difftime");

    /// Replaces some dates, times or lengths of time, converting the new values to their kind.
    ///
    /// > visits <- as.Date(c("2024-01-31", NA))
    /// > visits[2] <- "2024-06-30"
    "`[<-.Date`(x, ..., value)" => replace, allows_empty, alias("[<-.POSIXct [<-.difftime [[<-.Date [[<-.POSIXct");

    /// `min`, `max` and `range` work on dates and times, and `sum` too on lengths of time.
    ///
    /// > range(as.Date("2024-01-31") + c(4, 0, 9))
    "Summary.Date(..., na.rm = FALSE)" => summarise, alias("Summary.POSIXct Summary.POSIXlt Summary.difftime");

    /// The mean of some dates, times or lengths of time.
    ///
    /// > mean(as.Date("2024-01-31") + c(4, 0, 8))
    "mean.Date(x, ...)" => |r: &mut Interpreter, x, extra| Ok(on_numbers(r, "mean", &x, extra)?.with_units_of(&x)),
        alias("mean.POSIXct mean.difftime");

    /// The lengths of time between successive dates or times.
    ///
    /// > diff(as.Date("2024-01-31") + c(0, 4, 9))
    "diff.Date(x, ...)" => diff, alias("diff.POSIXt diff.difftime");

    /// The extremes, quartiles and mean of some dates, times or lengths of time.
    ///
    /// > summary(as.Date("2024-01-31") + c(0, 4, 9))
    "summary.Date(object, ...)" => summary, ignores_dots, alias("summary.POSIXt summary.difftime");

    /// A list with one date, time or length of time in each item.
    ///
    /// > as.list(as.Date("2024-01-31") + 0:1)
    "as.list.Date(x, ...)" => as_list, ignores_dots, alias("as.list.POSIXt as.list.difftime");
}

/// `x` as bare numbers that count what those of `model` do.
fn measured_like(r: &mut Interpreter, model: &Value, x: Value) -> Result<Value> {
    match (Scale::of(model), Unit::of(model)) {
        (Some(scale), _) if !x.is_null() => Ok(bare(scale.convert(r, &x, Zone::name_in(model))?)),
        (_, Some(unit)) => unit.measure(x),
        _ => Ok(x),
    }
}

/// The default method on the numbers in `parts`, with the result in the class of the first.
fn pooled(r: &mut Interpreter, generic: &str, parts: Dots, option: Arg) -> Result<Value> {
    let mut model = counted(r, parts.values().next().cloned().unwrap_or_default())?;
    if parts.values().filter_map(Unit::of).any(|unit| Unit::of(&model).is_some_and(|first| first != unit)) {
        model = Unit::Seconds.label(model);
    }
    if generic == "c"
        && parts.values().any(|part| part.inherits("POSIXt") && Zone::name_in(part) != Zone::name_in(&model))
    {
        model.set_attr("tzone", ());
    }
    let mut args = Vec::with_capacity(parts.len() + 1);
    for arg in parts.0 {
        args.push(if arg.is_named("finite") {
            arg
        } else {
            Arg { value: measured_like(r, &model, arg.value)?, ..arg }
        });
    }
    args.push(option);
    Ok(r.call_default(generic, args)?.with_units_of(&model))
}

fn join(r: &mut Interpreter, parts: Dots, uses_names: bool) -> Result<Value> {
    pooled(r, "c", parts, Arg::named("use.names", uses_names))
}

fn summarise(r: &mut Interpreter, parts: Dots, na_rm: bool) -> Result<Value> {
    const ALLOWED: [&str; 4] = ["min", "max", "range", "sum"];
    let first = parts.values().next().unwrap_or(&Value::Null);
    check_generic(r, if Scale::of(first).is_some() { &ALLOWED[..3] } else { &ALLOWED }, first)?;
    pooled(r, r.generic(), parts, Arg::named("na.rm", na_rm))
}

fn replace(r: &mut Interpreter, x: Value, mut subscripts: Dots, value: Option<Value>) -> Result<Value> {
    let value = value.or_else(|| subscripts.0.pop().map(|arg| arg.value)).unwrap_or_default();
    let value = Arg::named("value", measured_like(r, &x, value)?);
    r.call_default(r.generic(), std::iter::once(x.into()).chain(subscripts.0).chain([value]).collect())
}

fn on_numbers(r: &mut Interpreter, generic: &str, x: &Value, extra: Dots) -> Result<Value> {
    r.call_default(generic, std::iter::once(bare(x.clone()).into()).chain(extra.0).collect())
}

fn diff(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    let x = counted(r, x)?;
    let differences = on_numbers(r, "diff", &x, extra)?;
    match Scale::of(&x) {
        Some(scale) => gaps(differences, scale),
        None => Ok(differences.with_units_of(&x)),
    }
}

fn summary(r: &mut Interpreter, x: Value) -> Result<Value> {
    let x = counted(r, x)?;
    let known: Vec<f64> = x.doubles()?.iter().copied().filter(|x| !x.is_nan()).collect();
    let classes = std::iter::once("summaryDefault".into()).chain(x.class()).collect::<Value>();
    let summary = six_numbers(&known, QuantileType::DEFAULT).with_units_of(&x).with("class", classes);
    Ok(summary.with("NAs", Some(x.len() - known.len()).filter(|&count| count > 0)))
}

fn as_list(r: &mut Interpreter, x: Value) -> Result<Value> {
    let x = counted(r, x)?;
    Ok((0..x.len()).map(|i| x.item(i).with_units_of(&x)).collect::<Value>().with("names", x.names_value().cloned()))
}
