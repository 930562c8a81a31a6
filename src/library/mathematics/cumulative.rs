//! Running totals and extremes, and the differences that undo them.

use crate::library::prelude::*;
use crate::library::vectors::elements_at;
use crate::stats::sum::{Accumulator, Product};
use crate::value::arithmetic::Arithmetic;
use crate::value::is_na_real;

builtins! {
    /// The running total.
    ///
    /// > cumsum(c(3, 1, 4))
    "cumsum(x)" => cumsum, group("Math");

    /// The running product.
    ///
    /// > cumprod(c(1.1, 1.2, 0.9))
    "cumprod(x)" => |x| {
        let mut product = Product::default();
        running(x, |x| { product.multiply(x); product.value() })
    }, group("Math");

    /// The largest value so far.
    ///
    /// > cummax(c(3, 1, 4))
    "cummax(x)" => |x| running_extreme(x, |x, best| x > best), group("Math");

    /// The smallest value so far.
    ///
    /// > cummin(c(3, 1, 4))
    "cummin(x)" => |x| running_extreme(x, |x, best| x < best), group("Math");

    /// The change from each value to the next, or from each row of a matrix to the next.
    ///
    /// - lag: how many places apart the two values are.
    /// - differences: how many times over to do it.
    ///
    /// > diff(c(1, 4, 9, 16))
    "diff(x, lag = 1L, differences = 1L, ...)" => diff, generic, ignores_dots;
}

fn running(x: Value, mut step: impl FnMut(f64) -> f64) -> Result<Value> {
    let names = x.names_value().cloned();
    let mut elements = x.into_elements::<f64>()?;
    elements.iter_mut().for_each(|x| *x = step(*x));
    Ok(Value::from(elements).with("names", names))
}

fn is_whole(x: &Value) -> bool {
    matches!(x.kind(), Kind::Logical | Kind::Integer)
}

fn cumsum(x: Value) -> Result<Value> {
    if !is_whole(&x) {
        let mut total = Accumulator::default();
        return running(x, |x| {
            total.add(x);
            total.total()
        });
    }
    let (names, mut total) = (x.names_value().cloned(), 0);
    let mut elements = x.into_elements::<i32>()?;
    for element in &mut elements {
        total = Arithmetic::Add.on_integers(total, *element).unwrap_or_else(|| {
            warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'");
            NA_INTEGER
        });
        *element = total;
    }
    Ok(Value::from(elements).with("names", names))
}

fn running_extreme(x: Value, beats: impl Fn(f64, f64) -> bool) -> Result<Value> {
    let (kind, mut record) = (if is_whole(&x) { Kind::Integer } else { Kind::Double }, None);
    let is_kept = |best: f64, x: f64| !beats(x, best) && (!x.is_nan() || is_na_real(best));
    running(x, |x| *record.insert(record.filter(|&best| is_kept(best, x)).unwrap_or(x)))?.coerced(kind)
}

fn diff(r: &mut Interpreter, mut x: Value, lag: Value, differences: Value) -> Result<Value> {
    let count = |given: &Value| given.as_f64().filter(|&count| count >= 1.0).map(|count| count as usize);
    let Some((lag, differences)) = count(&lag).zip(count(&differences)) else {
        return Err(
            error!("'lag' and 'differences' must be integers >= 1").help("`diff` takes one vector: `diff(c(a, b))`")
        );
    };
    if !x.is_vector() || lag.saturating_mul(differences) >= x.row_count() {
        return elements_at(r, &x, &[]);
    }
    for _ in 0..differences {
        let len = x.row_count() - lag;
        let part = |start: usize| match x.attributes() {
            None => Ok(with_elements!(x, all => Value::from(&all[start..start + len]))),
            _ if len == 1 && x.extents().len() == 1 => Ok(x.take(&[start])),
            _ if x.dim().is_some() => x.take_axes(&rows_of(&x, start..start + len)),
            _ => x.take_rows(&Vec::from_iter(start..start + len)),
        };
        let (later, earlier) = (part(lag)?, part(0)?);
        x = if x.is_object() {
            r.call_base("-", vec![later.into(), earlier.into()])?
        } else {
            Arithmetic::Subtract.apply(later, earlier)?
        };
    }
    Ok(x)
}

fn rows_of(array: &Value, rows: std::ops::Range<usize>) -> Vec<Vec<usize>> {
    std::iter::once(rows)
        .chain(array.extents().into_iter().skip(1).map(|extent| 0..extent))
        .map(Vec::from_iter)
        .collect()
}
