//! Roots, logarithms and trigonometry, and how any function of numbers extends to vectors.

use crate::library::prelude::*;
use crate::value::{arithmetic, recycle};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

builtins! {
    /// The size of each number, without its sign.
    ///
    /// > abs(c(-3, 2))
    "abs(x)" => abs, group("Math");

    /// The natural logarithm, unless another base is given.
    ///
    /// > log(100)
    /// > log(100, base = 10)
    "log(x, base = exp(1))" => log, group("Math"), alias("logb");

    /// The square root.
    ///
    /// > sqrt(c(4, 2))
    "sqrt(x)" => |x| elementwise(x, f64::sqrt), group("Math");

    /// The number e raised to a power, which undoes `log`.
    ///
    /// > exp(1)
    "exp(x)" => |x| elementwise(x, f64::exp), group("Math");

    /// `exp(x) - 1`, accurate even when `x` is tiny.
    ///
    /// > expm1(1e-10)
    "expm1(x)" => |x| elementwise(x, f64::exp_m1), group("Math");

    /// The logarithm to base 10.
    ///
    /// > log10(1000)
    "log10(x)" => |x| elementwise(x, f64::log10), group("Math");

    /// The logarithm to base 2.
    ///
    /// > log2(8)
    "log2(x)" => |x| elementwise(x, f64::log2), group("Math");

    /// `log(1 + x)`, accurate even when `x` is tiny.
    ///
    /// > log1p(1e-10)
    "log1p(x)" => |x| elementwise(x, f64::ln_1p), group("Math");

    /// 1 for a positive number, -1 for a negative one, and 0 for zero.
    ///
    /// > sign(c(-3, 0, 2))
    "sign(x)" => |x| elementwise(x, |x| if x == 0.0 { 0.0 } else { x.signum() }), group("Math");

    /// The sine of an angle in radians.
    ///
    /// > sin(pi / 6)
    "sin(x)" => |x| elementwise(x, f64::sin), group("Math");

    /// The cosine of an angle in radians.
    ///
    /// > cos(pi / 3)
    "cos(x)" => |x| elementwise(x, f64::cos), group("Math");

    /// The tangent of an angle in radians.
    ///
    /// > tan(pi / 4)
    "tan(x)" => |x| elementwise(x, f64::tan), group("Math");

    /// The angle in radians that has this sine.
    ///
    /// > asin(0.5)
    "asin(x)" => |x| elementwise(x, f64::asin), group("Math");

    /// The angle in radians that has this cosine.
    ///
    /// > acos(0.5)
    "acos(x)" => |x| elementwise(x, f64::acos), group("Math");

    /// The angle in radians that has this tangent.
    ///
    /// > atan(1)
    "atan(x)" => |x| elementwise(x, f64::atan), group("Math");

    /// The hyperbolic sine.
    ///
    /// > sinh(1)
    "sinh(x)" => |x| elementwise(x, f64::sinh), group("Math");

    /// The hyperbolic cosine.
    ///
    /// > cosh(1)
    "cosh(x)" => |x| elementwise(x, f64::cosh), group("Math");

    /// The hyperbolic tangent, which undoes Fisher's z transformation.
    ///
    /// > tanh(0.5)
    "tanh(x)" => |x| elementwise(x, f64::tanh), group("Math");

    /// The inverse hyperbolic sine.
    ///
    /// > asinh(1)
    "asinh(x)" => |x| elementwise(x, pxfm::f_asinh), group("Math");

    /// The inverse hyperbolic cosine.
    ///
    /// > acosh(2)
    "acosh(x)" => |x| elementwise(x, pxfm::f_acosh), group("Math");

    /// The inverse hyperbolic tangent: Fisher's z transformation of a correlation.
    ///
    /// > atanh(0.5)
    "atanh(x)" => |x| elementwise(x, pxfm::f_atanh), group("Math");

    /// `sin(pi * x)`, exact at multiples of a half.
    ///
    /// > sinpi(1)
    "sinpi(x)" => |x| elementwise(x, pxfm::f_sinpi), group("Math");

    /// `cos(pi * x)`, exact at multiples of a half.
    ///
    /// > cospi(0.5)
    "cospi(x)" => |x| elementwise(x, pxfm::f_cospi), group("Math");

    /// `tan(pi * x)`, exact at multiples of a quarter.
    ///
    /// > tanpi(0.25)
    "tanpi(x)" => |x| elementwise(x, |x| if x.fract().abs() == 0.5 { f64::NAN } else { pxfm::f_tanpi(x) }),
        group("Math");

    /// The angle in radians from the x axis to the point (x, y).
    ///
    /// > atan2(1, -1)
    "atan2(y, x)" => |y, x| pairwise(y, x, f64::atan2);

    /// The real part of a number, which in rstat is the number itself.
    ///
    /// > Re(2)
    "Re(z)" => |z| elementwise(z, |z| z), alias("Conj");

    /// The imaginary part of a number, which in rstat is zero.
    ///
    /// > Im(2)
    "Im(z)" => |z| elementwise(z, |_| 0.0);

    /// The distance of a number from zero.
    ///
    /// > Mod(-2)
    "Mod(z)" => |z| elementwise(z, f64::abs);
}

pub(super) fn check_numeric(x: &Value) -> Result<()> {
    let error = || error!("non-numeric argument to mathematical function");
    match x.kind() {
        _ if x.is_number_like() => Ok(()),
        Kind::Character => {
            Err(error().help("the values are text; `as.numeric` turns text such as \"12\" into numbers"))
        }
        Kind::Null => Err(error().help("the value is NULL, which is what `$` gives for a column that does not exist")),
        _ => Err(error()),
    }
}

/// `function` of each number, keeping the attributes and any `NA`, with a warning for a new `NaN`.
pub(super) fn elementwise(x: Value, function: impl Fn(f64) -> f64 + Sync) -> Result<Value> {
    check_numeric(&x)?;
    let made_nan = AtomicBool::new(false);
    let result = arithmetic::map_doubles(x, |x| match function(x) {
        _ if x.is_nan() => x,
        y if y.is_nan() => {
            made_nan.store(true, Relaxed);
            f64::NAN
        }
        y => y,
    });
    if made_nan.into_inner() {
        warn("NaNs produced");
    }
    result
}

/// Like [`elementwise`], for a function of two numbers. The shorter vector is recycled.
pub(super) fn pairwise(x: Value, y: Value, function: impl Fn(f64, f64) -> f64 + Sync) -> Result<Value> {
    check_numeric(&x).and_then(|()| check_numeric(&y))?;
    if let Some(y) = y.as_f64().filter(|y| !y.is_nan() && (x.len() != 1 || x.attributes().is_some())) {
        return elementwise(x, |x| function(x, y));
    }
    let mut made_nan = false;
    let result = Value::from(recycle::zip(&x.doubles()?, &y.doubles()?, |&x, &y| {
        let result = if x.is_nan() || y.is_nan() { x + y } else { function(x, y) };
        made_nan |= result.is_nan() && !x.is_nan() && !y.is_nan();
        result
    }));
    if made_nan {
        warn("NaNs produced");
    }
    let model = if x.len() == result.len() { x } else { y };
    Ok(if model.len() == result.len() { result.with_attributes_of(&model) } else { result })
}

fn abs(x: Value) -> Result<Value> {
    check_numeric(&x)?;
    match x.kind() {
        Kind::Double => arithmetic::map_doubles(x, f64::abs),
        _ => Ok(x.integers()?.iter().map(|x| x.wrapping_abs()).collect::<Value>().with_attributes_of(&x)),
    }
}

fn log(x: Value, base: Explicit<Value>) -> Result<Value> {
    match base.0 {
        None => elementwise(x, f64::ln),
        Some(base) => pairwise(x, base, |x, base| match base {
            10.0 => x.log10(),
            2.0 => x.log2(),
            _ => x.ln() / base.ln(),
        }),
    }
}
