//! Any value as text, which is how the functions on text take their arguments.

use crate::eval::{Arguments, Parameter};
use crate::library::prelude::*;
use rayon::prelude::*;
use std::convert::Infallible;
use std::ops::Range;

/// What `as.character` gives, by the value's S3 method if it has one. Text keeps its attributes.
pub fn as_character(r: &mut Interpreter, x: Value) -> Result<Texts> {
    let text = match x {
        _ if x.is_character() => x,
        _ if x.is_factor() => x.strings()?.into_owned().into(),
        _ if x.is_object() => r.call_on("as.character", &x)?,
        _ if x.is_vector() => x.bare(Kind::Character)?,
        _ => x,
    };
    Texts::from_value(text, "x")
}

/// An argument as [`as_character`] gives it, so that a date is its text and not its number.
pub struct Strings(pub Texts);

impl Parameter for Strings {
    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Strings> {
        let x = <Value as Parameter>::take(r, arguments)?;
        as_character(r, x).map(Strings)
    }
}

impl std::ops::Deref for Strings {
    type Target = Texts;

    fn deref(&self) -> &Texts {
        &self.0
    }
}

/// Element `i` of a vector that repeats for ever, if it has any.
#[inline]
pub(super) fn recycled<T>(elements: &[T], i: usize) -> Option<&T> {
    match elements {
        [only] => Some(only),
        _ => elements.get(i).or_else(|| elements.get(i.checked_rem(elements.len())?)),
    }
}

/// Below this many strings, starting threads costs more than it saves.
const LEAST_TO_SHARE: usize = 20_000;

/// Computes `count` results, on all cores if there are many. Each thread works with a copy of
/// `tools`, and each call with an empty buffer.
fn compute_shared<Tools: Clone + Sync, T: Send, E: Send>(
    count: usize,
    tools: &Tools,
    compute: impl Fn(&Tools, &mut String, usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    const SHARE: usize = LEAST_TO_SHARE / 2;
    let compute_all = |tools: &Tools, indices: Range<usize>| {
        let (mut buffer, mut results) = (String::new(), Vec::with_capacity(indices.len()));
        for i in indices {
            buffer.clear();
            results.push(compute(tools, &mut buffer, i)?);
        }
        Ok(results)
    };
    if count < LEAST_TO_SHARE {
        return compute_all(tools, 0..count);
    }
    let starts = (0..count).into_par_iter().step_by(SHARE);
    let shares: Vec<_> = starts.map(|start| compute_all(&tools.clone(), start..count.min(start + SHARE))).collect();
    let mut results = Vec::with_capacity(count);
    for share in shares {
        results.append(&mut share?);
    }
    Ok(results)
}

/// [`compute_shared`] for each of some strings.
pub(super) fn map_shared<Tools: Clone + Sync, T: Send, E: Send>(
    texts: &[Str],
    tools: &Tools,
    map: impl Fn(&Tools, &mut String, &Str) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    compute_shared(texts.len(), tools, |tools, buffer, i| map(tools, buffer, &texts[i]))
}

/// `count` strings, each of which `write` puts into a buffer.
pub(super) fn write_each(count: usize, write: impl Fn(usize, &mut String) + Sync) -> Vec<Str> {
    let Ok(texts) = compute_shared(count, &(), |(), buffer, i| {
        write(i, buffer);
        Ok::<_, Infallible>(buffer.as_str().into())
    });
    texts
}

/// Rewrites each string but `NA` into a buffer, and keeps the vector's attributes.
pub(super) fn rewrite(x: &Texts, write: impl Fn(&str, &mut String) + Sync) -> Value {
    let texts: &[Str] = x;
    let mut results = write_each(texts.len(), |i, buffer| write(&texts[i], buffer));
    results.iter_mut().zip(texts).filter(|(_, text)| text.is_na()).for_each(|(result, _)| *result = Str::NA);
    Value::from(results).with_attributes_of(x.value())
}
