//! Converting between the kinds of vector.

use super::digits::{FAITHFUL_DIGITS, write_number};
use super::{
    Element, Kind, Logical, NA_INTEGER, NA_REAL, Result, Str, Value, View, bail, deparse, is_na_real, parallel, warn,
};

impl Value {
    /// The same vector, attributes and all, with elements of another kind.
    pub fn coerced(self, kind: Kind) -> Result<Value> {
        if self.kind() == kind { Ok(self) } else { Ok(self.bare(kind)?.with_attributes_of(&self)) }
    }

    /// The elements as another kind, with no attributes.
    pub fn bare(&self, kind: Kind) -> Result<Value> {
        Ok(match kind {
            _ if kind == self.kind() && self.attributes().is_none() => self.clone(),
            Kind::Null => Value::Null,
            Kind::Logical => self.logicals()?.into_owned().into(),
            Kind::Integer => self.integers()?.into_owned().into(),
            Kind::Double => self.doubles()?.into_owned().into(),
            Kind::Character => self.elements::<Str>()?.into_owned().into(),
            Kind::List | Kind::Expression => Value::from(self.items().into_owned()).in_container_of(kind),
            _ => bail!("cannot coerce type '{}' to vector of type '{}'", self.kind().name(), kind.name()),
        })
    }

    /// A factor as its labels, and anything else as it is.
    pub fn defactored(&self) -> Value {
        super::Factor::view(self)
            .map_or_else(|| self.clone(), |factor| Value::from(factor.labels()).with_shape_of(self))
    }
}

#[inline]
pub fn logical_to_integer(x: Logical) -> i32 {
    if x == Logical::Na { NA_INTEGER } else { x as i32 }
}

#[inline]
pub fn integer_to_double(x: i32) -> f64 {
    if x == NA_INTEGER { NA_REAL } else { x.into() }
}

/// A number as R reads it from text: padded, hexadecimal, `Inf` and `NA` are all accepted.
pub fn parse_double(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    fast_float2::parse(text).ok().or_else(|| {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
        match unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
            Some(digits) => u64::from_str_radix(digits, 16).ok().map(|number| sign * number as f64),
            None => (text == "NA").then_some(NA_REAL),
        }
    })
}

pub fn parse_logical(text: &str) -> Option<bool> {
    match text {
        "TRUE" | "T" | "true" | "True" => Some(true),
        "FALSE" | "F" | "false" | "False" => Some(false),
        _ => None,
    }
}

pub(super) fn to_logicals(view: View) -> Result<Vec<Logical>> {
    Ok(match view {
        View::Logical(xs) => xs.to_vec(),
        View::Integer(xs) => xs.iter().map(|&x| (x != NA_INTEGER).then_some(x != 0).into()).collect(),
        View::Double(xs) => xs.iter().map(|&x| (!x.is_nan()).then_some(x != 0.0).into()).collect(),
        View::Character(xs) => xs.iter().map(|x| parse_logical(x).into()).collect(),
        View::List(items) => from_items(items)?,
    })
}

pub(super) fn to_integers(view: View) -> Result<Vec<i32>> {
    Ok(match view {
        View::Logical(xs) => xs.iter().map(|&x| logical_to_integer(x)).collect(),
        View::Integer(xs) => xs.to_vec(),
        View::Double(xs) => {
            const LIMIT: f64 = 2_147_483_648.0;
            if xs.iter().any(|x| x.abs() >= LIMIT) {
                warn("NAs introduced by coercion to integer range");
            }
            xs.iter().map(|&x| if x.abs() < LIMIT { x as i32 } else { NA_INTEGER }).collect()
        }
        View::Character(_) => to_integers(View::Double(&to_doubles(view)?))?,
        View::List(items) => from_items(items)?,
    })
}

pub(super) fn to_doubles(view: View) -> Result<Vec<f64>> {
    Ok(match view {
        View::Logical(xs) => xs.iter().map(|&x| integer_to_double(logical_to_integer(x))).collect(),
        View::Integer(xs) => parallel::map(xs, integer_to_double),
        View::Double(xs) => xs.to_vec(),
        View::Character(xs) => {
            let mut any_failed = false;
            let parse = |text: &Str| {
                parse_double(text).filter(|&x| !is_na_real(x)).unwrap_or_else(|| {
                    any_failed |= !text.is_na() && !text.trim_ascii().is_empty();
                    NA_REAL
                })
            };
            let numbers = xs.iter().map(parse).collect();
            if any_failed {
                warn("NAs introduced by coercion");
            }
            numbers
        }
        View::List(items) => from_items(items)?,
    })
}

pub(super) fn to_strings(view: View) -> Result<Vec<Str>> {
    let mut text = String::new();
    let double_to_string = |&x: &f64| {
        text.clear();
        write_number(&mut text, x, FAITHFUL_DIGITS);
        if is_na_real(x) { Str::NA } else { text.as_str().into() }
    };
    Ok(match view {
        View::Logical(xs) => {
            xs.iter().map(|x| x.get().map_or(Str::NA, |x| if x { "TRUE" } else { "FALSE" }.into())).collect()
        }
        View::Integer(xs) => {
            xs.iter().map(|&x| if x.is_na() { Str::NA } else { itoa::Buffer::new().format(x).into() }).collect()
        }
        View::Double(xs) => xs.iter().map(double_to_string).collect(),
        View::Character(xs) => xs.to_vec(),
        View::List(items) => items.iter().map(item_to_string).collect(),
    })
}

/// `as.character(list("a", 1:3))` is `c("a", "1:3")`.
fn item_to_string(item: &Value) -> Str {
    match (item, item.view()) {
        (Value::Symbol(name), _) => (*name).into(),
        (_, View::Character([text])) => text.clone(),
        _ => deparse::lines(item, deparse::Detail::Plain, usize::MAX).join("\n").into(),
    }
}

pub(super) fn to_items(view: View) -> Result<Vec<Value>> {
    Ok(match view {
        View::Logical(xs) => xs.iter().map(|&x| x.into()).collect(),
        View::Integer(xs) => xs.iter().map(|&x| x.into()).collect(),
        View::Double(xs) => xs.iter().map(|&x| x.into()).collect(),
        View::Character(xs) => xs.iter().map(|x| x.clone().into()).collect(),
        View::List(items) => items.to_vec(),
    })
}

fn from_items<T: Element>(items: &[Value]) -> Result<Vec<T>> {
    let convert = |item: &Value| match item.kind() {
        _ if item.is_atomic() && item.len() == 1 => Ok(item.elements::<T>()?[0].clone()),
        _ if item.is_atomic() && item.is_empty() => Ok(T::na()),
        kind if kind <= Kind::Expression => bail!("'list' object cannot be coerced to type '{}'", T::KIND.name()),
        kind => bail!("cannot coerce type '{}' to vector of type '{}'", kind.name(), T::KIND.name()),
    };
    items.iter().map(convert).collect()
}
