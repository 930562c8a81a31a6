//! The common format of some numbers: the fewest digits that show each one to the precision asked for.

use super::text::{Align, pad};
use crate::value::digits::{self, Decimal, SCIENTIFIC_PENALTY, non_finite_text, scientific_width, with_point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Fixed,
    Scientific,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberFormat {
    pub notation: Notation,
    /// Digits after the point.
    pub decimals: usize,
    /// The width of the widest number.
    pub width: usize,
}

/// What `format(xs, digits = digits)` gives: one format for all, padded to one width.
pub fn format_numbers(xs: &[f64], digits: usize) -> Vec<String> {
    let format = NumberFormat::common(xs, digits);
    xs.iter().map(|&x| pad(&format.text(x), format.width, Align::Right)).collect()
}

/// What `format(x, digits = digits)` gives for one number.
pub fn format_number(x: f64, digits: usize) -> String {
    digits::number_text(x, digits)
}

impl NumberFormat {
    pub fn common(xs: &[f64], digits: usize) -> NumberFormat {
        NumberFormat::fitted(xs, digits, 0, SCIENTIFIC_PENALTY.get())
    }

    /// Fixed notation wins unless it is more than `penalty` columns wider, and then shows at
    /// least `least_decimals`.
    pub fn fitted(xs: &[f64], digits: usize, least_decimals: usize, penalty: i32) -> NumberFormat {
        let (mut whole, mut decimals, mut significant, mut exponent, mut sign, mut special) = (0, 0, 1, 0, 0, 0);
        for &x in xs {
            if let Some(text) = non_finite_text(x) {
                special = text.len().max(special);
                continue;
            }
            let decimal = Decimal::rounded(x, digits);
            whole = whole.max(decimal.whole_digits_of(x) + usize::from(x < 0.0));
            decimals = decimals.max(decimal.decimals());
            significant = significant.max(decimal.digits as usize);
            exponent = exponent.max(decimal.exponent.abs());
            sign |= usize::from(x < 0.0);
        }
        let scientific = sign + scientific_width(significant - 1, exponent);
        if whole > 0 && (whole + with_point(decimals)) as i64 > scientific as i64 + i64::from(penalty) {
            return NumberFormat {
                notation: Notation::Scientific,
                decimals: significant - 1,
                width: scientific.max(special),
            };
        }
        let decimals = if whole > 0 { decimals.max(least_decimals) } else { 0 };
        NumberFormat { notation: Notation::Fixed, decimals, width: (whole + with_point(decimals)).max(special) }
    }

    /// Pads `texts` if none is as wide as the format, which happens when one number has the sign and
    /// another the long exponent.
    pub fn fill_width(&self, texts: &mut [String]) {
        if self.notation == Notation::Scientific && texts.iter().all(|text| text.len() < self.width) {
            texts.iter_mut().for_each(|text| *text = pad(text, self.width, Align::Right));
        }
    }

    /// The number with no padding.
    pub fn text(&self, x: f64) -> String {
        let mut text = String::new();
        match (non_finite_text(x), self.notation) {
            (Some(special), _) => text += special,
            (None, Notation::Fixed) => digits::write_fixed(&mut text, x, self.decimals),
            (None, Notation::Scientific) => digits::write_scientific(&mut text, x, self.decimals),
        }
        text
    }
}
