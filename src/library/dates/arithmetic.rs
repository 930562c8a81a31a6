//! Operators and mathematical functions on dates, times and lengths of time.

use super::duration::{Unit, duration};
use super::times::{Scale, bare, counted};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::value::arithmetic::{Arithmetic, map_doubles};
use crate::value::compare::Comparison;

builtins! {
    /// A number added to a date counts days, and one added to a time counts seconds. Subtracting two
    /// gives a length of time. They can be compared with each other, or with text.
    ///
    /// > as.Date("2024-12-25") - as.Date("2024-01-31")
    "Ops.Date(e1, e2)" => operate, alias("Ops.POSIXt Ops.difftime");

    /// Lengths of time can be rounded. Other mathematical functions need `as.numeric` first.
    ///
    /// > round(as.difftime(100 / 3, units = "mins"), 1)
    "Math.difftime(x, ...)" => apply_function, alias("Math.Date Math.POSIXt");
}

fn undefined(operation: &str, x: &Value) -> Error {
    let error = match Scale::of(x) {
        Some(Scale::Days) => error!("{operation} not defined for \"Date\" objects"),
        Some(Scale::Seconds) => error!("'{operation}' not defined for \"POSIXt\" objects"),
        None => error!("'{operation}' not defined for \"difftime\" objects"),
    };
    error.help("`as.numeric` gives the plain numbers")
}

/// An error unless the running generic is one of `allowed`.
pub fn check_generic(r: &Interpreter, allowed: &[&str], x: &Value) -> Result<()> {
    if allowed.contains(&r.generic()) { Ok(()) } else { Err(undefined(r.generic(), x)) }
}

fn apply_function(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    const ROUNDINGS: [&str; 7] = ["abs", "sign", "floor", "ceiling", "trunc", "round", "signif"];
    check_generic(r, if Scale::of(&x).is_some() { &[] } else { &ROUNDINGS }, &x)?;
    let generic = r.generic();
    Ok(r.call_default(generic, std::iter::once(bare(x.clone()).into()).chain(extra.0).collect())?.with_units_of(&x))
}

fn operate(r: &mut Interpreter, left: Value, Explicit(right): Explicit<Value>) -> Result<Value> {
    let operator = r.generic();
    let Some(right) = right else {
        ensure!(
            Scale::of(&left).is_none() || operator == "+",
            "unary {operator} is not defined for \"{}\" objects",
            class_name(&left)
        );
        return r.call_default(operator, vec![left.into()]);
    };
    let (left, right) = (counted(r, left)?, counted(r, right)?);
    let scale = Scale::of(&left).or(Scale::of(&right));
    check_one_scale(operator, &left, &right)?;
    match (Comparison::from_name(operator), Arithmetic::from_name(operator), scale) {
        (Some(comparison), _, Some(scale)) => {
            let zone = Zone::name_in(&left).or(Zone::name_in(&right));
            let mut read =
                |x: Value| if x.is_character() { scale.convert(r, &x, zone.clone()).map(bare) } else { Ok(bare(x)) };
            comparison.apply(&read(left)?, &read(right)?)
        }
        (Some(comparison), _, None) => {
            let unit = common_unit(&left, &right);
            comparison.apply(&unit.measure(left)?, &unit.measure(right)?)
        }
        (_, Some(arithmetic @ (Arithmetic::Add | Arithmetic::Subtract)), Some(scale)) => {
            shift(arithmetic, left, right, scale)
        }
        (_, Some(arithmetic), None) => on_durations(arithmetic, left, right),
        _ => Err(undefined(operator, if Scale::of(&right).is_some() || !left.is_object() { &right } else { &left })),
    }
}

fn class_name(x: &Value) -> &'static str {
    if Scale::of(x) == Some(Scale::Days) { "Date" } else { "POSIXt" }
}

/// R would mix days with seconds, with only an obscure warning.
fn check_one_scale(operator: &str, left: &Value, right: &Value) -> Result<()> {
    if Scale::of(left).zip(Scale::of(right)).is_some_and(|(left, right)| left != right) {
        let error = Error::unsupported(format!("`{operator}` between a date and a time"));
        return Err(error.help("convert one of them first, with `as.Date` or `as.POSIXct`"));
    }
    Ok(())
}

/// Addition or subtraction where at least one side is a date or a time.
fn shift(arithmetic: Arithmetic, left: Value, right: Value, scale: Scale) -> Result<Value> {
    let in_steps = |x: Value| match (Unit::of(&x), scale) {
        (None, _) => Ok(bare(x)),
        (Some(_), Scale::Days) => map_doubles(Unit::Days.measure(x)?, f64::round_ties_even),
        (Some(_), Scale::Seconds) => Unit::Seconds.measure(x),
    };
    let (is_left_dated, is_right_dated) = (Scale::of(&left).is_some(), Scale::of(&right).is_some());
    let model = if is_left_dated { left.clone() } else { right.clone() };
    let result = arithmetic.apply(in_steps(left)?, in_steps(right)?)?;
    match (arithmetic == Arithmetic::Add, is_left_dated, is_right_dated) {
        (true, true, true) => bail!("binary + is not defined for \"{}\" objects", class_name(&model)),
        (false, false, _) => bail!("can only subtract from \"{}\" objects", class_name(&model)),
        (false, true, true) => gaps(result, scale),
        _ => Ok(result.with_units_of(&model)),
    }
}

/// Differences between counts on this scale, as lengths of time.
pub fn gaps(differences: Value, scale: Scale) -> Result<Value> {
    if scale == Scale::Days {
        Ok(Unit::Days.label(differences.coerced(Kind::Double)?))
    } else {
        duration(differences, None)
    }
}

fn common_unit(left: &Value, right: &Value) -> Unit {
    match (Unit::of(left), Unit::of(right)) {
        (Some(left), Some(right)) if left != right => Unit::Seconds,
        (left, right) => left.or(right).unwrap_or(Unit::Seconds),
    }
}

fn on_durations(arithmetic: Arithmetic, left: Value, right: Value) -> Result<Value> {
    let (unit, is_left_timed, is_right_timed) =
        (common_unit(&left, &right), left.inherits("difftime"), right.inherits("difftime"));
    match arithmetic.name() {
        "*" if is_left_timed && is_right_timed => bail!("both arguments of * cannot be \"difftime\" objects"),
        "/" if is_right_timed => {
            Err(error!("second argument of / cannot be a \"difftime\" object")
                .help("`as.numeric` gives the plain numbers"))
        }
        "+" | "-" | "*" | "/" => Ok(unit.label(arithmetic.apply(unit.measure(left)?, unit.measure(right)?)?)),
        other => Err(undefined(other, &Value::Null)),
    }
}
