//! Arithmetic, comparison and logic as functions. Compiled code comes here only for classed operands.

use crate::library::prelude::*;
use crate::value::arithmetic::{self, Arithmetic};
use crate::value::checked_length;
use crate::value::compare::{self, Comparison};

builtins! {
    /// Adds, element by element. The shorter vector is repeated.
    ///
    /// > c(1, 2, 3) + 10
    "`+`(e1, e2)" => plus, operator;

    /// Subtracts, element by element, or changes the sign.
    ///
    /// > c(5, 7) - c(1, 2)
    "`-`(e1, e2)" => minus, operator;

    /// Multiplies, element by element. For the matrix product, see `%*%`.
    ///
    /// > c(1, 2, 3) * 2
    "`*`(e1, e2)" => |a, b| Arithmetic::Multiply.apply(a, b), operator;

    /// Divides, element by element.
    ///
    /// > c(1, 2, 3) / 4
    "`/`(e1, e2)" => |a, b| Arithmetic::Divide.apply(a, b), operator;

    /// Raises to a power.
    ///
    /// > 2^(0:4)
    "`^`(e1, e2)" => |a, b| Arithmetic::Power.apply(a, b), operator;

    /// The remainder after division, with the sign of the divisor.
    ///
    /// > 17 %% 5
    "`%%`(e1, e2)" => |a, b| Arithmetic::Modulo.apply(a, b), operator;

    /// Divides and rounds down.
    ///
    /// > 17 %/% 5
    "`%/%`(e1, e2)" => |a, b| Arithmetic::Quotient.apply(a, b), operator;

    /// Whether elements are equal. Use `is.na` to find `NA`, and `all.equal` for computed decimals.
    ///
    /// > c(1, 2, 3) == 2
    "`==`(e1, e2)" => |a, b| Comparison::Equal.apply(&a, &b), operator;

    /// Whether elements differ.
    ///
    /// > c("a", "b") != "a"
    "`!=`(e1, e2)" => |a, b| Comparison::NotEqual.apply(&a, &b), operator;

    /// Whether elements are less.
    ///
    /// > c(1, 2, 3) < 2
    "`<`(e1, e2)" => |a, b| Comparison::Less.apply(&a, &b), operator;

    /// Whether elements are less or equal.
    ///
    /// > c(1, 2, 3) <= 2
    "`<=`(e1, e2)" => |a, b| Comparison::LessOrEqual.apply(&a, &b), operator;

    /// Whether elements are greater.
    ///
    /// > c(1, 2, 3) > 2
    "`>`(e1, e2)" => |a, b| Comparison::Greater.apply(&a, &b), operator;

    /// Whether elements are greater or equal.
    ///
    /// > c(1, 2, 3) >= 2
    "`>=`(e1, e2)" => |a, b| Comparison::GreaterOrEqual.apply(&a, &b), operator;

    /// Whether both are true, element by element.
    ///
    /// > 1:5 > 1 & 1:5 < 4
    "`&`(e1, e2)" => |a, b| compare::logic(&a, &b, Logical::and), operator;

    /// Whether either is true, element by element.
    ///
    /// > 1:5 < 2 | 1:5 > 4
    "`|`(e1, e2)" => |a, b| compare::logic(&a, &b, Logical::or), operator;

    /// Turns `TRUE` into `FALSE`, and the other way round.
    ///
    /// > !c(TRUE, FALSE, NA)
    "`!`(x)" => |x| compare::not(&x), operator;

    /// Whether exactly one of the two is true, element by element.
    ///
    /// > xor(c(TRUE, TRUE), c(TRUE, FALSE))
    "xor(x, y)" => |a, b| compare::logic(&a, &b, |a, b| a.or(b).and(!a.and(b)));

    /// The numbers from one to the other in steps of 1, or every combination of two factors.
    ///
    /// > 3:7
    "`:`(from, to)" => colon;

    /// Joins values into one vector, converting them to a common type.
    ///
    /// > c(1.5, 2, c(3, 4))
    "c(..., recursive = FALSE, use.names = TRUE)" => c, internal_generic;

    /// Holds values of any kind together, with or without names.
    ///
    /// > list(name = "Ada", marks = c(71, 64))
    "list(...)" => |items: Dots| Ok(Arg::into_list(items.0)), alias("pairlist");
}

fn plus(left: Value, right: Explicit<Value>) -> Result<Value> {
    match right.0 {
        Some(right) => Arithmetic::Add.apply(left, right),
        None => arithmetic::negate(arithmetic::negate(left)?),
    }
}

fn minus(left: Value, right: Explicit<Value>) -> Result<Value> {
    match right.0 {
        Some(right) => Arithmetic::Subtract.apply(left, right),
        None => arithmetic::negate(left),
    }
}

fn colon(r: &mut Interpreter, from: Value, to: Value) -> Result<Value> {
    if from.is_factor() && to.is_factor() {
        return r.call_base(
            "interaction",
            vec![from.into(), to.into(), Arg::named("sep", ":"), Arg::named("lex.order", true)],
        );
    }
    let (from, to) = (end_of_range(&from)?, end_of_range(&to)?);
    let steps = ((to - from).abs() + 1e-10).floor();
    let is_integer = from.fract() == 0.0 && from.abs().max(to.abs()) <= f64::from(i32::MAX);
    if is_integer && from <= to && steps < f64::from(i32::MAX) {
        return Ok(Value::range(from as i32, steps as usize + 1));
    }
    let numbers = (0..checked_length(steps + 1.0)?).map(|i| from + (i as f64).copysign(to - from));
    Ok(if is_integer { numbers.map(|x| x as i32).collect() } else { numbers.collect() })
}

fn end_of_range(end: &Value) -> Result<f64> {
    ensure!(!end.is_empty(), "argument of length 0");
    if end.len() > 1 {
        warn(format!("numerical expression has {} elements: only the first used", end.len()));
    }
    end.item(0)
        .doubles()
        .ok()
        .and_then(|end| end.first().copied())
        .filter(|x| !x.is_nan())
        .ok_or_else(|| error!("NA/NaN argument"))
}

fn c(parts: Dots, is_recursive: bool, keeps_names: bool) -> Result<Value> {
    if is_recursive {
        return crate::value::combine::unlist(&Arg::into_list(parts.0), true, keeps_names);
    }
    if keeps_names {
        crate::value::combine::combine(&parts)
    } else {
        crate::value::combine::concatenate(parts.values())
    }
}
