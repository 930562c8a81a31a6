//! Exact equality, as `identical` judges it.

use super::{Arg, Value, View, is_na_real};

impl Value {
    pub fn identical(&self, other: &Value) -> bool {
        self.kind() == other.kind() && same_contents(self, other) && same_attributes(self, other)
    }
}

fn same_contents(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Null, _) | (Value::Missing, Value::Missing) => true,
        (Value::Symbol(a), Value::Symbol(b)) => a == b,
        (Value::Builtin(a), Value::Builtin(b)) => a == b,
        (Value::Env(a), Value::Env(b)) => a == b,
        (Value::Call(a), Value::Call(b)) => {
            a.function.identical(&b.function)
                && all_pairs(&a.args, &b.args, |a: &Arg, b| a.name == b.name && a.value.identical(&b.value))
        }
        (Value::Closure(a), Value::Closure(b)) => {
            a.env == b.env
                && a.lambda.formals().identical(&b.lambda.formals())
                && a.lambda.body.identical(&b.lambda.body)
        }
        _ if !a.is_vector() => false,
        _ => match (a.view(), b.view()) {
            (View::Logical(a), View::Logical(b)) => a == b,
            (View::Integer(a), View::Integer(b)) => a == b,
            (View::Double(a), View::Double(b)) => {
                all_pairs(a, b, |&a, &b| a == b || (a.is_nan() && b.is_nan() && is_na_real(a) == is_na_real(b)))
            }
            (View::Character(a), View::Character(b)) => a == b,
            (View::List(a), View::List(b)) => all_pairs(a, b, Value::identical),
            _ => false,
        },
    }
}

/// The order of attributes does not matter.
fn same_attributes(a: &Value, b: &Value) -> bool {
    a.as_env().is_some()
        || a.attrs().count() == b.attrs().count()
            && a.attrs().all(|(name, own)| b.attr(name).is_some_and(|other| own.identical(other)))
}

fn all_pairs<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}
