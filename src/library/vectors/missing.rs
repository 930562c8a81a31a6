//! Finding missing and infinite values.

use crate::library::prelude::*;
use crate::value::is_na_real;

builtins! {
    /// Which elements are missing. `x == NA` cannot tell you, as it is always `NA`.
    ///
    /// > is.na(c(3, NA, 5))
    "is.na(x)" => is_na, internal_generic;

    /// Makes the elements at these positions missing.
    ///
    /// > x <- 1:4
    /// > is.na(x) <- 2
    /// > x
    "`is.na<-`(x, value)" => set_na, generic;

    /// Whether any element is missing.
    ///
    /// > anyNA(c(3, NA, 5))
    "anyNA(x, recursive = FALSE)" => |x, is_recursive| Ok(any_na(&x, is_recursive)), internal_generic;

    /// Which elements are `NaN`, the result of a sum like `0 / 0`.
    ///
    /// > is.nan(c(0 / 0, NA, 1))
    "is.nan(x)" => |x| test_numbers(x, |x| x.is_nan() && !is_na_real(x)), internal_generic;

    /// Which elements are ordinary numbers: neither missing nor infinite.
    ///
    /// > is.finite(c(1, NA, Inf))
    "is.finite(x)" => |x| test_numbers(x, f64::is_finite), internal_generic;

    /// Which elements are `Inf` or `-Inf`.
    ///
    /// > is.infinite(c(1, NA, Inf))
    "is.infinite(x)" => |x| test_numbers(x, f64::is_infinite), internal_generic;
}

fn is_na(x: Value) -> Result<Value> {
    if !x.is_vector() && !x.is_null() {
        warn(format!("is.na() applied to non-(list or vector) of type '{}'", x.kind().name()));
        return Ok(vec![false; x.len()].into());
    }
    let flags: Value = with_elements!(x, elements => elements.iter().map(|x| Logical::from(x.is_na())).collect());
    Ok(flags.with_shape_of(&x))
}

/// A factor's codes are changed directly, because `NA` may be one of its levels.
fn set_na(r: &mut Interpreter, x: Value, positions: Value) -> Result<Value> {
    let class = x.attr("class").filter(|_| x.is_factor()).cloned();
    let target = if class.is_some() { x.unclass() } else { x };
    let changed = r.call_base("[<-", vec![target.into(), positions.into(), Arg::named("value", Logical::Na)])?;
    Ok(if class.is_some() { changed.with("class", class) } else { changed })
}

fn any_na(x: &Value, is_recursive: bool) -> bool {
    match x.slice::<Value>() {
        Some(items) if is_recursive || x.is_frame() => items.iter().any(|item| any_na(item, is_recursive)),
        _ => x.has_na(),
    }
}

fn test_numbers(x: Value, test: impl Fn(f64) -> bool) -> Result<Value> {
    ensure!(x.kind() <= Kind::Character, "default method not implemented for type '{}'", x.kind().name());
    let flags = match x.kind() {
        Kind::Character => Value::zeros(Kind::Logical, x.len()),
        _ => x.doubles()?.iter().map(|&x| Logical::from(test(x))).collect(),
    };
    Ok(flags.with_shape_of(&x))
}
