//! Sums, products and means, and whether any or all of some conditions hold.

use crate::library::prelude::*;
use crate::stats::sum;

builtins! {
    /// The total. Each `TRUE` counts as 1, so the sum of a condition is how often it holds.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > sum(c(2, 4, 6))
    /// > sum(c(2, 4, 6) > 3)
    "sum(..., na.rm = FALSE)" => sum, group("Summary");

    /// The values multiplied together.
    ///
    /// > prod(1:5)
    "prod(..., na.rm = FALSE)" => prod, group("Summary");

    /// The arithmetic mean. The mean of a condition is the proportion for which it holds.
    ///
    /// - trim: the fraction to leave out at each end.
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > mean(c(2, 4, 9))
    "mean(x, trim = 0, na.rm = FALSE, ...)" => mean, generic, ignores_dots;

    /// Whether at least one value is `TRUE`.
    ///
    /// > any(c(2, 4, 6) > 5)
    "any(..., na.rm = FALSE)" => |parts, na_rm| decided_by(Logical::True, parts, na_rm), group("Summary");

    /// Whether every value is `TRUE`.
    ///
    /// > all(c(2, 4, 6) > 5)
    "all(..., na.rm = FALSE)" => |parts, na_rm| decided_by(Logical::False, parts, na_rm), group("Summary");
}

pub(super) fn invalid_type(x: &Value) -> Error {
    let error = error!("invalid 'type' ({}) of argument", x.kind().name());
    match x.kind() {
        Kind::Character => error.help("the values are text; `as.numeric` turns text such as \"12\" into numbers"),
        Kind::List => error.help("the values are in a list; `unlist` joins them into a vector"),
        _ => error,
    }
}

/// Explains why a summary of `x` came out as `NA`.
pub fn note_missing(r: &mut Interpreter, x: &Value) {
    let missing = x.na_mask().into_iter().filter(|&is_na| is_na).count();
    if missing > 0 && missing < x.len() {
        let verb = if missing == 1 { "is" } else { "are" };
        r.note_trap(
            &format!("the result is NA because {missing} of the {} values {verb} missing", x.len()),
            &["to leave out missing values, add `na.rm = TRUE`".into()],
        );
    }
}

fn sum(parts: Dots, na_rm: bool) -> Result<Value> {
    let mut total = sum::Accumulator::default();
    for part in parts.values() {
        total.add(subtotal(part, na_rm)?);
    }
    let total = total.total();
    let is_integer = parts.values().all(|part| part.kind() <= Kind::Integer);
    Ok(match total {
        _ if is_integer && total.is_nan() => NA_INTEGER.into(),
        _ if is_integer && total.abs() <= f64::from(i32::MAX) => (total as i32).into(),
        _ => total.into(),
    })
}

fn subtotal(x: &Value, na_rm: bool) -> Result<f64> {
    if let Some((start, len)) = x.as_range() {
        return Ok(len as f64 * (f64::from(start) + (len as f64 - 1.0) / 2.0));
    }
    Ok(match x.view() {
        View::Double(xs) if na_rm => sum::sum_of(xs, |x| if x.is_nan() { 0.0 } else { x }),
        View::Double(xs) => sum::sum(xs),
        View::Character(_) | View::List(_) => return Err(invalid_type(x)),
        _ if !na_rm && x.has_na() => NA_REAL,
        View::Integer(xs) => xs.iter().map(|&x| if x.is_na() { 0 } else { i64::from(x) }).sum::<i64>() as f64,
        View::Logical(xs) => count(xs, |x| x.is_true()) as f64,
    })
}

/// Counting in bytes, a block at a time, lets one instruction look at many elements.
fn count<T>(elements: &[T], is_counted: impl Fn(&T) -> bool) -> usize {
    elements.chunks(128).map(|block| usize::from(block.iter().map(|x| u8::from(is_counted(x))).sum::<u8>())).sum()
}

fn prod(parts: Dots, na_rm: bool) -> Result<f64> {
    let mut product = sum::Product::default();
    for part in parts.values() {
        if part.kind() > Kind::Double {
            return Err(invalid_type(part));
        }
        part.doubles()?.iter().filter(|x| !(na_rm && x.is_nan())).for_each(|&x| product.multiply(x));
    }
    Ok(product.value())
}

fn mean(r: &mut Interpreter, x: Value, trim: Value, na_rm: Value) -> Result<Value> {
    if !x.is_number_like() {
        warn("argument is not numeric or logical: returning NA");
        return Ok(NA_REAL.into());
    }
    let Some(trim) = trim.as_f64().filter(|trim_by| trim.is_numeric() && !trim_by.is_nan()) else {
        return Err(error!("'trim' must be numeric of length one").help("`mean` takes one vector: `mean(c(x, y))`"));
    };
    let mean = match x.view() {
        _ if trim > 0.0 => trimmed_mean(&x.doubles()?, trim, na_rm.is_true()),
        View::Double(xs) if !(na_rm.is_true() && x.has_na()) => sum::mean(xs),
        _ => subtotal(&x, na_rm.is_true())? / with_elements!(x, xs => count(xs, |x| !x.is_na())) as f64,
    };
    if mean.is_nan() && !na_rm.is_true() && r.stack.is_empty() {
        note_missing(r, &x);
    }
    Ok(Value::from(mean).with_units_of(&x))
}

fn trimmed_mean(xs: &[f64], trim: f64, na_rm: bool) -> f64 {
    let mut known: Vec<f64> = xs.iter().copied().filter(|x| !x.is_nan()).collect();
    if known.len() < xs.len() && !na_rm {
        return NA_REAL;
    }
    known.sort_unstable_by(f64::total_cmp);
    let cut = ((known.len() as f64 * trim) as usize).min(known.len().saturating_sub(1) / 2);
    sum::mean(&known[cut..known.len() - cut])
}

/// `any`, which one `TRUE` decides, or `all`, which one `FALSE` does.
fn decided_by(decisive: Logical, parts: Dots, na_rm: bool) -> Result<Logical> {
    let mut is_unknown = false;
    for part in parts.values().filter(|part| !part.is_empty()) {
        if part.kind() > Kind::Integer {
            warn(format!("coercing argument of type '{}' to logical", part.kind().name()));
        }
        let truths = part.logicals()?;
        if truths.chunks(1024).any(|block| count(block, |&truth| truth == decisive) > 0) {
            return Ok(decisive);
        }
        is_unknown |= !na_rm && count(&truths, Element::is_na) > 0;
    }
    Ok(if is_unknown { Logical::Na } else { !decisive })
}
