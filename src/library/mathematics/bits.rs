//! Operations on the binary digits of integers.

use crate::library::prelude::*;
use crate::value::recycle;

builtins! {
    /// The binary digits that are 1 in both numbers.
    ///
    /// > bitwAnd(12, 10)
    "bitwAnd(a, b)" => |a, b| on_bits(a, b, |a, b| Some(a & b));

    /// The binary digits that are 1 in either number.
    ///
    /// > bitwOr(12, 10)
    "bitwOr(a, b)" => |a, b| on_bits(a, b, |a, b| Some(a | b));

    /// The binary digits in which the numbers differ.
    ///
    /// > bitwXor(12, 10)
    "bitwXor(a, b)" => |a, b| on_bits(a, b, |a, b| Some(a ^ b));

    /// The number with every binary digit flipped.
    ///
    /// > bitwNot(12)
    "bitwNot(a)" => |a| on_bits(a, 0.into(), |a, _| Some(!a));

    /// Moves the binary digits `n` places to the left, which doubles the number each time.
    ///
    /// > bitwShiftL(1, 0:4)
    "bitwShiftL(a, n)" => |a, n| on_bits(a, n, u32::checked_shl);

    /// Moves the binary digits `n` places to the right, which halves the number each time.
    ///
    /// > bitwShiftR(40, 2)
    "bitwShiftR(a, n)" => |a, n| on_bits(a, n, u32::checked_shr);
}

fn on_bits(a: Value, b: Value, operation: fn(u32, u32) -> Option<u32>) -> Result<Value> {
    ensure!(a.is_numeric() == b.is_numeric() || a.has_na() || b.has_na(), "'a' and 'b' must have the same type");
    ensure!(a.is_number_like() && b.is_number_like(), "unsupported operand types");
    let each = |&a: &i32, &b: &i32| operation(a as u32, b as u32).filter(|_| !a.is_na() && !b.is_na());
    Ok(recycle::zip(&a.integers()?, &b.integers()?, |a, b| each(a, b).map_or(NA_INTEGER, |bits| bits as i32)).into())
}
