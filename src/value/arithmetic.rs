//! `+`, `-`, `*`, `/`, `^`, `%%` and `%/%`, on scalars and on vectors.

use super::{Data, Element, Kind, NA_INTEGER, Result, Value, ensure, parallel, recycle, warn};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Modulo,
    Quotient,
}

use Arithmetic::*;

impl Arithmetic {
    pub fn from_name(name: &str) -> Option<Arithmetic> {
        [Add, Subtract, Multiply, Divide, Power, Modulo, Quotient].into_iter().find(|op| op.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["+", "-", "*", "/", "^", "%%", "%/%"][self as usize]
    }

    /// The operation on two vectors, with no S3 dispatch. An operand that nothing else holds is
    /// overwritten with the result.
    pub fn apply(self, left: Value, right: Value) -> Result<Value> {
        if let Some(result) = self.on_scalars(&left, &right) {
            return Ok(result);
        }
        let widest = left.kind().max(right.kind());
        ensure!(widest <= Kind::Double, "non-numeric argument to binary operator");
        if recycle::is_lone_array(&left, &right) || recycle::is_lone_array(&right, &left) {
            warn(
                "Recycling array of length 1 in array-vector arithmetic is deprecated.\n  Use c() or as.vector() instead.",
            );
        }
        recycle::check_operands(&left, &right)?;
        let attributes = recycle::inherited_attributes(&left, &right, |_| true);
        let result = match self {
            _ if widest <= Kind::Integer && self.keeps_integers() => {
                self.on_integer_vectors(&left.integers()?, &right.integers()?)
            }
            // Each arm gets a loop of its own, which the compiler can vectorise.
            Add => on_double_vectors(left, right, |a, b| a + b)?,
            Subtract => on_double_vectors(left, right, |a, b| a - b)?,
            Multiply => on_double_vectors(left, right, |a, b| a * b)?,
            Divide => on_double_vectors(left, right, |a, b| a / b)?,
            Power if right.as_f64() == Some(2.0) => on_double_vectors(left, right, |a, _| a * a)?,
            _ => on_double_vectors(left, right, |a, b| self.on_doubles(a, b))?,
        };
        Ok(result.with_attributes(attributes))
    }

    /// `None` unless both are plain single numbers and there is nothing to warn of.
    #[inline]
    fn on_scalars(self, left: &Value, right: &Value) -> Option<Value> {
        match (left, right) {
            (&Value::Integer(a), &Value::Integer(b)) if self.keeps_integers() => {
                self.on_integers(a, b).map(Value::from)
            }
            (Value::Integer(_) | Value::Double(_), Value::Integer(_) | Value::Double(_)) => {
                Some(self.on_doubles(left.as_f64()?, right.as_f64()?).into())
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn keeps_integers(self) -> bool {
        !matches!(self, Divide | Power)
    }

    #[inline(always)]
    pub fn on_doubles(self, a: f64, b: f64) -> f64 {
        match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            Power if b == 2.0 => a * a,
            Power => power(a, b),
            Modulo => modulo(a, b),
            Quotient => quotient(a, b),
        }
    }

    /// `None` on overflow, and for the operations that give a double.
    #[inline(always)]
    pub fn on_integers(self, a: i32, b: i32) -> Option<i32> {
        if a.is_na() || b.is_na() || (b == 0 && matches!(self, Modulo | Quotient)) {
            return self.keeps_integers().then_some(NA_INTEGER);
        }
        let rounds_down = || a % b != 0 && (a < 0) != (b < 0);
        let result = match self {
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            Multiply => a.checked_mul(b),
            Modulo => Some(a % b + if rounds_down() { b } else { 0 }),
            Quotient => Some(a / b - i32::from(rounds_down())),
            Divide | Power => None,
        };
        result.filter(|result| !result.is_na())
    }

    fn on_integer_vectors(self, left: &[i32], right: &[i32]) -> Value {
        fn each(left: &[i32], right: &[i32], op: impl Fn(i32, i32) -> Option<i32> + Sync) -> Vec<i32> {
            recycle::zip_numbers(left, right, |a, b| {
                if a.is_na() | b.is_na() { None } else { op(a, b) }.unwrap_or(NA_INTEGER)
            })
        }
        let result = Value::from(match self {
            Add => each(left, right, i32::checked_add),
            Subtract => each(left, right, i32::checked_sub),
            Multiply => each(left, right, i32::checked_mul),
            _ => recycle::zip_numbers(left, right, |a, b| self.on_integers(a, b).unwrap_or(NA_INTEGER)),
        });
        if result.has_na() && recycle::zip(left, right, |&a, &b| self.on_integers(a, b).is_none()).contains(&true) {
            warn("NAs produced by integer overflow");
        }
        result
    }
}

fn on_double_vectors(mut left: Value, mut right: Value, op: impl Fn(f64, f64) -> f64 + Sync) -> Result<Value> {
    let len = recycle::common_length([left.len(), right.len()]);
    for operand in [&mut left, &mut right].into_iter().filter(|operand| operand.kind() != Kind::Double) {
        *operand = operand.bare(Kind::Double)?;
    }
    if let Some(target) = reusable(&mut left, len) {
        recycle::update_doubles(target, &right.doubles()?, op);
        Ok(left)
    } else if let Some(target) = reusable(&mut right, len) {
        recycle::update_doubles(target, &left.doubles()?, |b, a| op(a, b));
        Ok(right)
    } else {
        Ok(recycle::zip_numbers(&left.doubles()?, &right.doubles()?, op).into())
    }
}

/// The doubles of a temporary of the right length.
fn reusable(operand: &mut Value, len: usize) -> Option<&mut [f64]> {
    let Value::Vector(vector) = operand else { return None };
    match &mut Rc::get_mut(vector)?.data {
        Data::Double(elements) if elements.len() == len && len > 1 => Some(elements),
        _ => None,
    }
}

/// `function` of each element, keeping the attributes, and in place if nothing else holds them.
pub fn map_doubles(mut x: Value, function: impl Fn(f64) -> f64 + Sync) -> Result<Value> {
    if let (Value::Double(_) | Value::Integer(_), Some(x)) = (&x, x.as_f64()) {
        return Ok(function(x).into());
    }
    x = x.coerced(Kind::Double)?;
    let len = x.len();
    if let Some(elements) = reusable(&mut x, len) {
        parallel::in_blocks(elements, &|_, block| block.iter_mut().for_each(|x| *x = function(*x)));
        return Ok(x);
    }
    Ok(Value::from(parallel::map(&x.doubles()?, function)).with_attributes_of(&x))
}

/// Unary minus.
pub fn negate(x: Value) -> Result<Value> {
    match x.kind() {
        Kind::Double => map_doubles(x, |x| -x),
        Kind::Integer | Kind::Logical => {
            Ok(x.integers()?.iter().map(|x| x.wrapping_neg()).collect::<Value>().with_attributes_of(&x))
        }
        _ => super::bail!("invalid argument to unary operator"),
    }
}

pub fn power(base: f64, exponent: f64) -> f64 {
    match (base, exponent) {
        (1.0, _) | (_, 0.0) => 1.0,
        // The sum carries `NA` along, where `pow` might make it `NaN`.
        _ if base.is_nan() || exponent.is_nan() => base + exponent,
        _ if base < 0.0 && exponent.fract() != 0.0 => f64::NAN,
        _ => (base + 0.0).powf(exponent),
    }
}

/// The remainder with the sign of the divisor: `-17 %% 5` is 3.
#[inline]
fn modulo(a: f64, b: f64) -> f64 {
    // Whole numbers are the usual case, and dividing them is far quicker than `fmod`.
    let (whole_a, whole_b) = (a as i64, b as i64);
    if whole_a as f64 == a
        && whole_b as f64 == b
        && (0..i64::MAX).contains(&whole_a)
        && (1..i64::MAX).contains(&whole_b)
    {
        return (whole_a % whole_b) as f64;
    }
    let remainder = if a.is_nan() || b.is_nan() { a + b } else { a % b };
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder + 0.0 }
}

fn quotient(a: f64, b: f64) -> f64 {
    let ratio = a / b;
    match b {
        _ if !ratio.is_finite() => ratio,
        _ if b.is_infinite() => -f64::from(a * b < 0.0),
        _ => ((a - modulo(a, b)) / b).round(),
    }
}
