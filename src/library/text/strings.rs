//! Any value as text, which is how the functions on text take their arguments.

use crate::eval::{Arguments, Parameter};
use crate::library::prelude::*;
use rayon::prelude::*;
use std::convert::Infallible;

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

/// Maps each string, on all cores if there are many. Each thread works with a copy of `tools`.
pub(super) fn map_shared<Tools: Clone + Sync, T: Send, E: Send>(
    texts: &[Str],
    tools: &Tools,
    map: impl Fn(&Tools, &mut String, &Str) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let map_all = |tools: &Tools, texts: &[Str]| {
        let (mut scratch, mut results) = (String::new(), Vec::with_capacity(texts.len()));
        for text in texts {
            scratch.clear();
            results.push(map(tools, &mut scratch, text)?);
        }
        Ok(results)
    };
    if texts.len() < LEAST_TO_SHARE {
        return map_all(tools, texts);
    }
    let shares = texts.par_chunks(LEAST_TO_SHARE / 2).map(|share| map_all(&tools.clone(), share));
    let mut results = Vec::with_capacity(texts.len());
    for share in shares.collect::<Vec<_>>() {
        results.append(&mut share?);
    }
    Ok(results)
}

/// Rewrites each string but `NA` into a buffer, and keeps the vector's attributes.
pub(super) fn rewrite(texts: &Texts, write: impl Fn(&str, &mut String) + Sync) -> Value {
    let Ok(results) = map_shared(texts, &(), |(), buffer, text| {
        Ok::<_, Infallible>(text.map(|text| {
            write(text, buffer);
            buffer.as_str()
        }))
    });
    Value::from(results).with_attributes_of(texts.value())
}
