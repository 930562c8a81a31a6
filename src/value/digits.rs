//! The decimal digits of a double: what coercion to text and all number formatting stand on.

use std::cell::Cell;
use std::fmt::Write;

thread_local! {
    /// `options(scipen =)`, which even `paste` obeys.
    pub static SCIENTIFIC_PENALTY: Cell<i32> = const { Cell::new(0) };
}

/// A double holds this many decimal digits faithfully.
pub const FAITHFUL_DIGITS: usize = 15;

/// The magnitude of a finite number as `d.ddd × 10^exponent`, with no trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    mantissa: u128,
    /// How many significant digits there are.
    pub digits: i32,
    pub exponent: i32,
}

impl Decimal {
    /// `x` rounded to at most `digits` significant digits.
    pub fn rounded(x: f64, digits: usize) -> Decimal {
        let exactly = || Decimal::parse(&format!("{:.*e}", digits.clamp(1, 30) - 1, x.abs()));
        if digits > FAITHFUL_DIGITS || x.is_subnormal() {
            return exactly();
        }
        let shortest = Decimal::shortest(x);
        shortest.without_last(shortest.digits - digits.max(1) as i32).unwrap_or_else(exactly)
    }

    /// Rounds away the last digits of a shortest form. That form hides which side of a half the
    /// number really lies on, so for a tie there is no answer.
    fn without_last(self, count: i32) -> Option<Decimal> {
        if count <= 0 {
            return Some(self);
        }
        let unit = 10u64.checked_pow(count as u32)?;
        let (kept, dropped) = (self.mantissa as u64 / unit, self.mantissa as u64 % unit);
        let scale = self.exponent - self.digits + 1 + count;
        (dropped != unit / 2).then(|| Decimal::new((kept + u64::from(dropped > unit / 2)).into(), scale))
    }

    /// The fewest digits that read back as `x`.
    pub fn shortest(x: f64) -> Decimal {
        Decimal::parse(zmij::Buffer::new().format_finite(x.abs()))
    }

    fn parse(text: &str) -> Decimal {
        let (mut mantissa, mut scale, mut in_fraction) = (0u128, 0, false);
        for (i, byte) in text.bytes().enumerate() {
            match byte {
                b'.' => in_fraction = true,
                b'e' => {
                    scale += text[i + 1..].parse().unwrap_or(0);
                    break;
                }
                digit => {
                    mantissa = mantissa * 10 + u128::from(digit - b'0');
                    scale -= i32::from(in_fraction);
                }
            }
        }
        Decimal::new(mantissa, scale)
    }

    /// The number `mantissa × 10^scale`.
    fn new(mut mantissa: u128, mut scale: i32) -> Decimal {
        if mantissa == 0 {
            return Decimal { mantissa, digits: 1, exponent: 0 };
        }
        while mantissa.is_multiple_of(10) {
            mantissa /= 10;
            scale += 1;
        }
        let digits = mantissa.ilog10() as i32 + 1;
        Decimal { mantissa, digits, exponent: scale + digits - 1 }
    }

    /// The digits before the point in fixed notation.
    pub fn whole_digits(self) -> usize {
        (self.exponent + 1).max(1) as usize
    }

    /// The digits after the point in fixed notation.
    pub fn decimals(self) -> usize {
        (self.digits - 1 - self.exponent).max(0) as usize
    }

    fn write_fixed(self, out: &mut String, decimals: usize) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.mantissa as u64);
        let (whole, fraction) = digits.split_at((self.exponent + 1).clamp(0, self.digits) as usize);
        let zeros = |out: &mut String, count: usize| out.extend(std::iter::repeat_n('0', count));
        out.push_str(whole);
        zeros(out, self.whole_digits() - whole.len());
        if decimals > 0 {
            out.push('.');
            zeros(out, self.decimals() - fraction.len());
            out.push_str(fraction);
            zeros(out, decimals - self.decimals());
        }
    }
}

/// The width of `1.23e+05` for a mantissa with this many decimals, without a sign.
pub fn scientific_width(decimals: usize, exponent: i32) -> usize {
    1 + with_point(decimals) + if exponent.abs() >= 100 { 5 } else { 4 }
}

/// The width of this many decimals and, if there are any, their point.
pub fn with_point(decimals: usize) -> usize {
    decimals + usize::from(decimals > 0)
}

/// How R writes a number that is not finite.
pub fn non_finite_text(x: f64) -> Option<&'static str> {
    match x {
        _ if x.is_finite() => None,
        f64::INFINITY => Some("Inf"),
        f64::NEG_INFINITY => Some("-Inf"),
        _ if super::is_na_real(x) => Some("NA"),
        _ => Some("NaN"),
    }
}

/// C's `%.*f` for a finite number.
pub fn write_fixed(out: &mut String, x: f64, decimals: usize) {
    let shortest = Decimal::shortest(x);
    let is_faithful = i64::from(shortest.exponent) + (decimals as i64) < FAITHFUL_DIGITS as i64 && !x.is_subnormal();
    match shortest.without_last(shortest.decimals() as i32 - decimals as i32).filter(|_| is_faithful) {
        Some(rounded) => {
            out.extend((x < 0.0).then_some('-'));
            rounded.write_fixed(out, decimals);
        }
        None => _ = write!(out, "{:.decimals$}", x + 0.0),
    }
}

/// C's `%.*e` for a finite number.
pub fn write_scientific(out: &mut String, x: f64, decimals: usize) {
    let text = format!("{:.decimals$e}", x + 0.0);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    _ = write!(out, "{mantissa}e{:+03}", exponent.parse().unwrap_or(0));
}

/// One number on its own, as `cat` and `as.character` write it: at most `digits` significant
/// digits, in fixed notation unless scientific is shorter.
pub fn write_number(out: &mut String, x: f64, digits: usize) {
    if let Some(text) = non_finite_text(x) {
        return out.push_str(text);
    }
    let decimal = Decimal::rounded(x, digits);
    let fixed_width = (decimal.whole_digits() + with_point(decimal.decimals())) as i64;
    let mantissa_decimals = decimal.digits as usize - 1;
    if fixed_width > scientific_width(mantissa_decimals, decimal.exponent) as i64 + i64::from(SCIENTIFIC_PENALTY.get())
    {
        write_scientific(out, x, mantissa_decimals);
    } else if digits <= FAITHFUL_DIGITS && decimal.whole_digits() <= digits {
        out.extend((x < 0.0).then_some('-'));
        decimal.write_fixed(out, decimal.decimals());
    } else {
        write_fixed(out, x, decimal.decimals());
    }
}

pub fn number_text(x: f64, digits: usize) -> String {
    let mut text = String::new();
    write_number(&mut text, x, digits);
    text
}
