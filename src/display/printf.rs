//! One conversion of C's `printf`, such as `%-8.2f`, as the C standard describes it.

use crate::value::digits::{Decimal, non_finite_text, write_fixed, write_scientific};
use std::fmt::Write;

const DEFAULT_PRECISION: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    pub letter: char,
    /// In bytes, as in C.
    pub width: usize,
    pub precision: Option<usize>,
    pub is_left_aligned: bool,
    pads_with_zeros: bool,
    /// What stands before a number that is not negative.
    positive_sign: Option<char>,
    /// The flag `#`, which keeps a trailing point and zeros, and marks a base.
    is_alternative: bool,
}

impl Conversion {
    /// Sets the flag, and tells whether it is one.
    pub fn set_flag(&mut self, flag: char) -> bool {
        match flag {
            '-' => self.is_left_aligned = true,
            '0' => self.pads_with_zeros = true,
            '+' => self.positive_sign = Some('+'),
            ' ' => self.positive_sign = self.positive_sign.or(Some(' ')),
            '#' => self.is_alternative = true,
            '\'' => {}
            _ => return false,
        }
        true
    }

    /// A negative width aligns to the left.
    pub fn set_signed_width(&mut self, width: i32) {
        self.width = width.unsigned_abs() as usize;
        self.is_left_aligned |= width < 0;
    }

    pub fn write_text(&self, out: &mut String, text: &str) {
        self.write_word(out, &text[..self.precision.map_or(text.len(), |most| text.floor_char_boundary(most))]);
    }

    /// Pads with spaces whatever the flags, and never cuts: for `NA` and `Inf`.
    pub fn write_word(&self, out: &mut String, word: &str) {
        let start = out.len();
        out.push_str(word);
        self.pad(out, start, None);
    }

    pub fn write_integer(&self, out: &mut String, x: i32) {
        let start = out.len();
        match self.letter {
            'd' | 'i' => out.extend(self.sign(x < 0)),
            'o' if self.is_alternative && x != 0 => out.push('0'),
            letter if self.is_alternative && x != 0 => out.extend(['0', letter]),
            _ => {}
        }
        let first_digit = out.len();
        match self.letter {
            'o' => _ = write!(out, "{x:o}"),
            'x' => _ = write!(out, "{x:x}"),
            'X' => _ = write!(out, "{x:X}"),
            _ => out.push_str(itoa::Buffer::new().format(x.unsigned_abs())),
        }
        if let Some(least) = self.precision {
            insert_run(out, first_digit, '0', least.saturating_sub(out.len() - first_digit));
        }
        self.pad(out, start, self.precision.is_none().then_some(first_digit));
    }

    pub fn write_double(&self, out: &mut String, x: f64) {
        if let Some(word) = non_finite_text(x) {
            let sign = self.positive_sign.filter(|&sign| x > 0.0 || (x.is_nan() && sign == ' '));
            return self.write_word(out, &sign.into_iter().chain(word.chars()).collect::<String>());
        }
        let precision = self.precision.unwrap_or(DEFAULT_PRECISION);
        self.write_signed(out, x, |out, size| match self.letter.to_ascii_lowercase() {
            'f' => write_fixed(out, size, precision),
            'e' => write_scientific(out, size, precision),
            'a' => write_hexadecimal(out, size, self.precision),
            _ => self.write_general(out, size, precision.max(1)),
        });
    }

    /// `formatC`'s own format `"fg"`: fixed notation, with the precision counting significant digits.
    pub fn write_significant(&self, out: &mut String, x: f64) {
        if x == 0.0 {
            return out.push('0');
        }
        let digits = self.precision.unwrap_or(DEFAULT_PRECISION).max(1);
        let rounded = Decimal::rounded(x, digits);
        let unpadded = Conversion { width: if self.is_alternative { 0 } else { self.width }, ..*self };
        unpadded.write_signed(out, x, |out, size| {
            let is_carried = rounded.exponent > 0 && size < 10f64.powi(rounded.exponent);
            write_fixed(
                out,
                if is_carried { 10f64.powi(rounded.exponent) } else { size },
                self.decimals(rounded, digits),
            );
        });
    }

    fn write_signed(&self, out: &mut String, x: f64, write_size: impl FnOnce(&mut String, f64)) {
        let start = out.len();
        out.extend(self.sign(x.is_sign_negative()));
        let first_digit = out.len();
        write_size(out, x.abs());
        if self.is_alternative && !out[start..].contains('.') {
            out.insert(out[start..].rfind(['e', 'p']).map_or(out.len(), |exponent| start + exponent), '.');
        }
        if self.letter.is_ascii_uppercase() {
            out[start..].make_ascii_uppercase();
        }
        self.pad(out, start, Some(first_digit));
    }

    fn write_general(&self, out: &mut String, size: f64, digits: usize) {
        let rounded = Decimal::rounded(size, digits);
        if (-4..digits as i32).contains(&rounded.exponent) {
            write_fixed(out, size, self.decimals(rounded, digits));
        } else {
            write_scientific(out, size, if self.is_alternative { digits } else { rounded.digits as usize } - 1);
        }
    }

    /// The decimals that show a number which was rounded to `digits`.
    fn decimals(&self, rounded: Decimal, digits: usize) -> usize {
        if self.is_alternative { (digits as i32 - 1 - rounded.exponent).max(0) as usize } else { rounded.decimals() }
    }

    fn sign(&self, is_negative: bool) -> Option<char> {
        if is_negative { Some('-') } else { self.positive_sign }
    }

    /// Widens what was written from `start`. Zeros may go in at `first_digit`.
    fn pad(&self, out: &mut String, start: usize, first_digit: Option<usize>) {
        let spare = self.width.saturating_sub(out.len() - start);
        match first_digit {
            _ if self.is_left_aligned => insert_run(out, out.len(), ' ', spare),
            Some(position) if self.pads_with_zeros => insert_run(out, position, '0', spare),
            _ => insert_run(out, start, ' ', spare),
        }
    }
}

fn insert_run(out: &mut String, position: usize, filler: char, count: usize) {
    let run = if filler == '0' { "0000000000000000" } else { "                " };
    match run.get(..count) {
        Some("") => {}
        Some(short) => out.insert_str(position, short),
        None => out.insert_str(position, &run[..1].repeat(count)),
    }
}

fn write_hexadecimal(out: &mut String, size: f64, precision: Option<usize>) {
    const FRACTION_DIGITS: usize = 13;
    let (biased, fraction) = ((size.to_bits() >> 52) as i32, size.to_bits() & ((1 << 52) - 1));
    let exponent = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    let needed = FRACTION_DIGITS - (fraction.trailing_zeros() as usize / 4).min(FRACTION_DIGITS);
    let kept = precision.unwrap_or(needed).min(FRACTION_DIGITS);
    let mantissa = (fraction | u64::from(biased > 0) << 52) as f64 / 16f64.powi((FRACTION_DIGITS - kept) as i32);
    let digits = format!("{:0width$x}", mantissa.round_ties_even() as u64, width = kept + 1);
    let (point, zeros) = (if kept > 0 { "." } else { "" }, "0".repeat(precision.unwrap_or(needed) - kept));
    _ = write!(out, "0x{}{point}{}{zeros}p{exponent:+}", &digits[..1], &digits[1..]);
}
