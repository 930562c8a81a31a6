//! Any value as text, which is how the functions on text take their arguments.

use crate::eval::{Arguments, Parameter};
use crate::library::prelude::*;

/// What `as.character` gives, by the value's S3 method if it has one. A plain vector keeps its attributes.
pub fn as_character(r: &mut Interpreter, x: Value) -> Result<Texts> {
    let has_method = x.is_object() && !x.is_character() && !x.is_factor();
    Texts::from_value(if has_method { r.call_on("as.character", &x)? } else { x }, "x")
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
