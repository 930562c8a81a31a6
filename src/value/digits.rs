//! The decimal digits of a double: what coercion to text and all number formatting stand on.

use std::cell::Cell;
use std::fmt::Write;

thread_local! {
    /// `options(scipen =)`, which even `paste` obeys.
    pub static SCIENTIFIC_PENALTY: Cell<i32> = const { Cell::new(0) };
}

/// A double holds this many decimal digits faithfully.
pub const FAITHFUL_DIGITS: usize = 15;

/// Every double ends within this many decimals.
const MOST_DECIMALS: usize = 1074;

/// The powers of ten that a double holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
];

/// The magnitude of a finite number as `d.ddd × 10^exponent`, with no trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    /// The digits themselves, unless there are more than [`FAITHFUL_DIGITS`].
    mantissa: u64,
    /// How many significant digits there are.
    pub digits: i32,
    pub exponent: i32,
}

impl Decimal {
    /// `x` rounded to at most `digits` significant digits.
    pub fn rounded(x: f64, digits: usize) -> Decimal {
        Decimal::rounded_quickly(x.abs(), digits.max(1)).unwrap_or_else(|| {
            let (text, exponent) = scientific_parts(x.abs(), digits.max(1) - 1);
            let kept = text.replace('.', "");
            let kept = kept.trim_end_matches('0');
            Decimal { mantissa: kept.parse().unwrap_or(0), digits: kept.len().max(1) as i32, exponent }
        })
    }

    fn rounded_quickly(size: f64, digits: usize) -> Option<Decimal> {
        let limit = *POWERS_OF_TEN[..=FAITHFUL_DIGITS].get(digits)?;
        if size < limit && size == size as u64 as f64 {
            return Some(Decimal::new(size as u64, 0));
        }
        // The binary exponent gives the decimal one, or one less. 78913 / 2^18 is log10(2).
        let exponent = (((size.to_bits() >> 52) as i32 - 1023) * 78_913) >> 18;
        let decimals = digits as i32 - 1 - exponent;
        let decimals = decimals - i32::from(shifted(size, decimals)? >= limit);
        Decimal::with_decimals(size, decimals)
    }

    /// `size` rounded to this many places, if doubles suffice to do that exactly.
    fn with_decimals(size: f64, decimals: i32) -> Option<Decimal> {
        let scaled = shifted(size, decimals).filter(|&scaled| scaled <= POWERS_OF_TEN[FAITHFUL_DIGITS])?;
        let whole = scaled as u64;
        let fraction = scaled - whole as f64;
        // Scaling can round onto a half but never across one, and a fused multiply-add tells from which side.
        let breaks_upward = || {
            let power = POWERS_OF_TEN[decimals.unsigned_abs() as usize];
            let lost = if decimals >= 0 { size.mul_add(power, -scaled) } else { scaled.mul_add(-power, size) };
            lost > 0.0 || (lost == 0.0 && whole % 2 == 1)
        };
        Some(Decimal::new(whole + u64::from(fraction > 0.5 || (fraction == 0.5 && breaks_upward())), -decimals))
    }

    /// The number `mantissa × 10^scale`, for a mantissa of at most 10^15.
    fn new(mut mantissa: u64, mut scale: i32) -> Decimal {
        if mantissa == 0 {
            return Decimal { mantissa, digits: 1, exponent: 0 };
        }
        for zeros in [8, 4, 2, 1] {
            if mantissa.is_multiple_of(10u64.pow(zeros)) {
                mantissa /= 10u64.pow(zeros);
                scale += zeros as i32;
            }
        }
        let digits = mantissa.ilog10() as i32 + 1;
        Decimal { mantissa, digits, exponent: scale + digits - 1 }
    }

    /// The digits before the point in fixed notation.
    fn whole_digits(self) -> usize {
        (self.exponent + 1).max(1) as usize
    }

    /// The digits before the point of `x`, which was rounded to this. To three digits 9996 rounds
    /// up to 1e+04, but in fixed notation it keeps its four.
    pub fn whole_digits_of(self, x: f64) -> usize {
        let was_carried = self.mantissa == 1 && self.exponent > 0 && x.abs().round() < 10f64.powi(self.exponent);
        self.whole_digits() - usize::from(was_carried)
    }

    /// The digits after the point in fixed notation.
    pub fn decimals(self) -> usize {
        (self.digits - 1 - self.exponent).max(0) as usize
    }

    fn write_fixed(self, out: &mut String, decimals: usize) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.mantissa);
        let (whole, fraction) = digits.split_at((self.exponent + 1).clamp(0, self.digits) as usize);
        out.push_str(whole);
        write_zeros(out, self.whole_digits() - whole.len());
        if decimals > 0 {
            out.push('.');
            write_zeros(out, self.decimals() - fraction.len());
            out.push_str(fraction);
            write_zeros(out, decimals - self.decimals());
        }
    }
}

/// `size × 10^places`, rounded only once.
fn shifted(size: f64, places: i32) -> Option<f64> {
    let power = POWERS_OF_TEN.get(places.unsigned_abs() as usize)?;
    Some(if places >= 0 { size * power } else { size / power })
}

/// The mantissa and the exponent, by the standard library's exact and slower method.
fn scientific_parts(size: f64, decimals: usize) -> (String, i32) {
    let mut text = format!("{size:.*e}", decimals.min(MOST_DECIMALS));
    let mark = text.find('e').unwrap_or(text.len());
    let exponent = text.split_off(mark).trim_start_matches('e').parse().unwrap_or(0);
    (text, exponent)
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
    out.extend((x < 0.0).then_some('-'));
    match Decimal::with_decimals(x.abs(), decimals as i32) {
        Some(rounded) => rounded.write_fixed(out, decimals),
        None => {
            _ = write!(out, "{:.*}", decimals.min(MOST_DECIMALS), x.abs());
            write_zeros(out, decimals.saturating_sub(MOST_DECIMALS));
        }
    }
}

/// C's `%.*e` for a finite number.
pub fn write_scientific(out: &mut String, x: f64, decimals: usize) {
    out.extend((x < 0.0).then_some('-'));
    let exponent = match Decimal::rounded_quickly(x.abs(), decimals + 1) {
        Some(rounded) => {
            Decimal { exponent: 0, ..rounded }.write_fixed(out, decimals);
            rounded.exponent
        }
        None => {
            let (mantissa, exponent) = scientific_parts(x.abs(), decimals);
            out.push_str(&mantissa);
            write_zeros(out, decimals.saturating_sub(MOST_DECIMALS));
            exponent
        }
    };
    _ = write!(out, "e{exponent:+03}");
}

fn write_zeros(out: &mut String, count: usize) {
    out.extend(std::iter::repeat_n('0', count));
}

/// One number on its own, as `cat` and `as.character` write it: at most `digits` significant
/// digits, in fixed notation unless scientific is shorter.
pub fn write_number(out: &mut String, x: f64, digits: usize) {
    if let Some(text) = non_finite_text(x) {
        return out.push_str(text);
    }
    let decimal = Decimal::rounded(x, digits);
    let fixed_width = (decimal.whole_digits_of(x) + with_point(decimal.decimals())) as i64;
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
