//! The Rust types that an evaluated argument converts to.

use crate::value::subscript::match_partially;
use crate::value::{Call, Element, Env, ErrorKind, Kind, Result, Str, Symbol, Value, bail, ensure, error};
use std::ops::Deref;

/// A type that an evaluated argument converts to. `name` is for the error.
pub trait FromValue: Sized {
    fn from_value(value: Value, name: &str) -> Result<Self>;

    /// What an argument that is missing, with no constant default, becomes.
    fn when_missing(name: Symbol) -> Result<Self> {
        Err(ErrorKind::MissingArgument(name).into())
    }
}

/// `None` when the argument is `NULL`, or is missing and has no constant default.
impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value, name: &str) -> Result<Self> {
        value.non_null().map(|value| T::from_value(value, name)).transpose()
    }

    fn when_missing(_: Symbol) -> Result<Self> {
        Ok(None)
    }
}

impl FromValue for Value {
    fn from_value(value: Value, _: &str) -> Result<Value> {
        Ok(value)
    }
}

/// The first element, as R takes it where it wants one.
fn first<T: Element>(value: &Value, name: &str) -> Result<T> {
    let elements = if value.is_atomic() { value.elements::<T>()? } else { Default::default() };
    elements.first().cloned().ok_or_else(|| invalid(name))
}

fn invalid(name: &str) -> crate::value::Error {
    error!("invalid '{name}' argument")
}

impl FromValue for bool {
    fn from_value(value: Value, name: &str) -> Result<bool> {
        if let Value::Logical(flag) = value {
            return flag.get().ok_or_else(|| invalid(name));
        }
        first::<crate::value::Logical>(&value, name)?.get().ok_or_else(|| invalid(name))
    }
}

/// One number, which may be `NA`.
impl FromValue for f64 {
    fn from_value(value: Value, name: &str) -> Result<f64> {
        ensure!(value.len() == 1, "'{name}' must be a single number");
        value.as_f64().or_else(|| crate::value::coerce::parse_double(value.as_str()?)).ok_or_else(|| invalid(name))
    }
}

/// One number other than `NA`, without its fraction.
impl FromValue for i32 {
    fn from_value(value: Value, name: &str) -> Result<i32> {
        Some(f64::from_value(value, name)?).filter(|x| !x.is_nan()).map(|x| x as i32).ok_or_else(|| invalid(name))
    }
}

/// A count, no larger than a vector can be.
impl FromValue for usize {
    fn from_value(value: Value, name: &str) -> Result<usize> {
        crate::value::checked_length(
            Some(f64::from_value(value, name)?).filter(|&x| x > -1.0).ok_or_else(|| invalid(name))?.max(0.0),
        )
    }
}

/// One string, which may be `NA`.
impl FromValue for Str {
    fn from_value(value: Value, name: &str) -> Result<Str> {
        ensure!(value.is_character() || value.is_factor() || value.has_na(), "invalid '{name}' argument");
        first(&value.defactored(), name)
    }
}

impl FromValue for Env {
    fn from_value(value: Value, name: &str) -> Result<Env> {
        value.as_env().cloned().ok_or_else(|| invalid(name))
    }
}

/// A numeric or logical argument as a slice of doubles. `NULL` is empty.
#[derive(Clone, Debug)]
pub struct Numbers(Value);

impl Numbers {
    /// The doubles with the argument's attributes.
    pub fn value(&self) -> &Value {
        &self.0
    }

    pub fn into_value(self) -> Value {
        self.0
    }

    /// The numbers without `NA` and `NaN` if `na_rm`, copied only if there are any.
    pub fn without_missing_if(&self, na_rm: bool) -> std::borrow::Cow<'_, [f64]> {
        if na_rm && self.0.has_na() { self.iter().copied().filter(|x| !x.is_nan()).collect() } else { (**self).into() }
    }
}

impl Deref for Numbers {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        if let crate::value::View::Double(numbers) = self.0.view() { numbers } else { &[] }
    }
}

impl FromValue for Numbers {
    fn from_value(value: Value, name: &str) -> Result<Numbers> {
        if let Value::Double(_) = value {
            return Ok(Numbers(value));
        }
        ensure!(value.is_number_like() || value.is_null(), "'{name}' must be numeric");
        value.coerced(Kind::Double).map(Numbers)
    }
}

/// An argument as a slice of strings, coerced if need be. A factor gives its labels.
#[derive(Clone, Debug)]
pub struct Texts(Value);

impl Texts {
    /// The strings with the argument's attributes.
    pub fn value(&self) -> &Value {
        &self.0
    }
}

impl Deref for Texts {
    type Target = [Str];

    fn deref(&self) -> &[Str] {
        self.0.slice().unwrap_or_default()
    }
}

impl FromValue for Texts {
    fn from_value(value: Value, _: &str) -> Result<Texts> {
        match value.kind() {
            Kind::Language => Texts::from_value(value.as_call().map(Call::to_list).into(), ""),
            kind if kind >= Kind::Closure => {
                bail!("cannot coerce type '{}' to vector of type 'character'", kind.name())
            }
            _ => value.defactored().coerced(Kind::Character).map(Texts),
        }
    }
}

/// An enum that R code picks by name. See [`choices!`].
pub trait Choice: Copy + 'static {
    const NAMES: &'static [&'static str];
    const VALUES: &'static [Self];

    fn name(self) -> &'static str;
}

/// Lets an enum be a parameter, matched as by `match.arg`:
/// `choices!(Tail { "two.sided" => Both, "less" => Lower, "greater" => Upper });`
macro_rules! choices {
    ($type:ty { $($name:literal => $variant:ident),* $(,)? }) => {
        impl $crate::eval::Choice for $type {
            const NAMES: &'static [&'static str] = &[$($name),*];
            const VALUES: &'static [Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                Self::VALUES.iter().position(|&value| value as usize == self as usize).map_or("", |i| Self::NAMES[i])
            }
        }

        impl $crate::eval::FromValue for $type {
            fn from_value(value: $crate::value::Value, name: &str) -> $crate::value::Result<Self> {
                use $crate::eval::Choice;
                Ok(Self::VALUES[$crate::eval::choose(&value, Self::NAMES).map_err(|error| error.about(name))?])
            }
        }
    };
}
pub(crate) use choices;

/// Which of `choices` an argument abbreviates. The whole list, which is the usual default, means its first.
pub fn choose<T: AsRef<str>>(value: &Value, choices: &[T]) -> Result<usize> {
    ensure!(value.is_character() || value.is_null(), "'arg' must be NULL or a character vector");
    let given = value.strings()?;
    let position = |name: &Str| match_partially(name, choices);
    ensure!(given.len() <= 1 || given.iter().all(|name| position(name).is_some()), "'arg' must be of length 1");
    given.first().map_or(Some(0), position).ok_or_else(|| {
        let quoted: Vec<String> = choices.iter().map(|choice| format!("‘{}’", choice.as_ref())).collect();
        error!("'arg' should be one of {}", quoted.join(", "))
    })
}
