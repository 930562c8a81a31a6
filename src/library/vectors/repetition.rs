//! Repeating the elements of a vector.

use super::sequences::first_number;
use crate::library::prelude::*;
use crate::value::{checked_length, recycle};

builtins! {
    /// Repeats values.
    ///
    /// - times: how often to repeat the whole vector or, with one count for each element, each of them.
    /// - each: how often to repeat each element in turn.
    /// - length.out: how long the result should be.
    ///
    /// > rep(c("a", "b"), times = 2)
    /// > rep(c("a", "b"), each = 2)
    "rep(x, times = 1, length.out = NA, each = 1, ...)" => rep, internal_generic, ignores_dots;

    /// Repeats values, without their names.
    ///
    /// > rep.int(1:2, 3)
    "rep.int(x, times)" => |x, times| Ok(rep(x, times, NA_REAL.into(), 1.into())?.with("names", ()));

    /// Repeats values up to a given length, without their names.
    ///
    /// > rep_len(1:3, 7)
    "rep_len(x, length.out)" => |x, length: usize| Ok(rep(x, 1.into(), length.into(), 1.into())?.with("names", ()));
}

/// What is done once each element has been repeated in place.
enum Extension {
    ToLength(usize),
    ByCounts(Vec<usize>),
}

pub(super) fn rep(x: Value, times: Value, length: Value, each: Value) -> Result<Value> {
    ensure!(x.is_vector() || x.is_null(), "attempt to replicate an object of type '{}'", x.kind().name());
    let count = |given: &Value, name: &str| {
        let count = first_number(given, name)?;
        ensure!(count > -1.0 || count.is_nan(), "invalid '{name}' argument");
        (!count.is_nan()).then(|| checked_length(count.max(0.0))).transpose()
    };
    let each = count(&each, "each")?.unwrap_or(1);
    let len = checked_length(x.len() as f64 * each as f64)?;
    let extension = match count(&length, "length.out")? {
        _ if x.is_null() => return Ok(x),
        Some(length) => Extension::ToLength(length),
        None if len == 0 => Extension::ToLength(0),
        None => extension_by(&times, len)?,
    };
    let repeated = |x: &Value| with_elements!(x, elements => Value::from(repeat(elements, each, &extension)));
    Ok(repeated(&x).coerced(x.kind())?.with("names", x.names_value().map(repeated)).with_units_of(&x))
}

fn extension_by(times: &Value, len: usize) -> Result<Extension> {
    let times = times.doubles()?;
    ensure!(times.iter().all(|&count| count > -1.0), "invalid 'times' argument");
    match *times {
        [count] => checked_length(count.trunc() * len as f64).map(Extension::ToLength),
        _ if times.len() == len => {
            checked_length(times.iter().map(|count| count.trunc()).sum())?;
            Ok(Extension::ByCounts(times.iter().map(|&count| count as usize).collect()))
        }
        _ => Err(error!("invalid 'times' argument")
            .help(format!("`times` has {} counts, but needs one, or one for each of {len} values", times.len()))),
    }
}

fn repeat<T: Element>(elements: &[T], each: usize, extension: &Extension) -> Vec<T> {
    match extension {
        Extension::ToLength(len) if each != 1 && *len == elements.len() * each => recycle::each(elements, each),
        _ if each != 1 => repeat(&recycle::each(elements, each), 1, extension),
        Extension::ToLength(len) => recycle::to_length(elements, *len),
        Extension::ByCounts(counts) => {
            let mut result = Vec::with_capacity(counts.iter().sum());
            elements.iter().zip(counts).for_each(|(x, count)| result.resize(result.len() + count, x.clone()));
            result
        }
    }
}
