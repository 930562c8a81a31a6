//! Dressing formatted numbers: separators for thousands, another decimal mark, a sign for zero.

use super::text::{Align, cut, justify, pad, width};
use crate::value::coerce::parse_double;
use crate::value::{Str, warn};

#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// Between groups of digits before the point.
    pub big: Grouping,
    /// Between groups of digits after the point.
    pub small: Grouping,
    pub decimal: Str,
    pub zero: Option<Zero>,
    pub drops_trailing_zeros: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grouping {
    pub mark: Str,
    pub interval: usize,
}

/// What is shown for a zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Zero {
    Replaced(Str),
    /// Written over the digits, so that the column keeps its width.
    Overwritten(Str),
}

/// What happens to the widths of numbers that their marks have widened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeptWidth {
    Common,
    Individual,
    None,
}

impl Default for Marks {
    fn default() -> Marks {
        Marks {
            big: Grouping { mark: Str::EMPTY, interval: 3 },
            small: Grouping { mark: Str::EMPTY, interval: 5 },
            decimal: Str::literal("."),
            zero: None,
            drops_trailing_zeros: false,
        }
    }
}

impl Marks {
    pub fn apply(&self, numbers: Vec<String>, kept: KeptWidth) -> Vec<String> {
        if *self == Marks::default() {
            return numbers;
        }
        if self.big.mark == self.decimal {
            warn(format!("'big.mark' and 'decimal.mark' are both '{}', which could be confusing", self.decimal));
        }
        let marked: Vec<String> = numbers.iter().map(|number| self.mark(number)).collect();
        let growth = |(old, new): (&String, &String)| width(new).saturating_sub(width(old));
        let pairs = || numbers.iter().zip(&marked);
        match kept {
            KeptWidth::Common if pairs().any(|pair| growth(pair) > 0) => justify(&marked, Align::Right),
            KeptWidth::Individual => {
                let padding = |text: &str| text.len() - text.trim_start_matches(' ').len();
                pairs().map(|pair @ (_, new)| new[growth(pair).min(padding(new))..].to_owned()).collect()
            }
            _ => marked,
        }
    }

    fn mark(&self, number: &str) -> String {
        if let Some(zero) = self.zero.as_ref().filter(|_| parse_double(number) == Some(0.0)) {
            return zero.shown_for(number);
        }
        let (whole, mut fraction) = number.split_once('.').unwrap_or((number, ""));
        if self.drops_trailing_zeros {
            fraction = match fraction.strip_suffix("e+00") {
                Some(mantissa) => mantissa,
                None if fraction.contains('e') => fraction,
                None => fraction.trim_end_matches('0'),
            };
        }
        let has_point = if self.drops_trailing_zeros { !fraction.is_empty() } else { whole.len() < number.len() };
        let point = if has_point { self.decimal.as_str() } else { "" };
        [&self.big.group(whole, |count| count), point, &self.small.group(fraction, |_| 0)].concat()
    }
}

impl Grouping {
    /// Marks the first run of digits. `origin` gives, from the run's length, where groups are counted from.
    fn group(&self, text: &str, origin: fn(usize) -> usize) -> String {
        let start = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
        let count = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        let mut out = text[..start].to_owned();
        for (i, digit) in text[start..start + count].char_indices() {
            if i > 0 && i.abs_diff(origin(count)).is_multiple_of(self.interval) {
                out += &self.mark;
            }
            out.push(digit);
        }
        out + &text[start + count..]
    }
}

impl Zero {
    fn shown_for(&self, number: &str) -> String {
        match self {
            Zero::Replaced(sign) => sign.to_string(),
            Zero::Overwritten(sign) => {
                let (length, room) = (sign.chars().count(), number.len());
                if length > room {
                    warn("'zero.print' is truncated to fit into formatted zeros; consider 'replace=TRUE'");
                }
                let indent = number.find('0').unwrap_or(0).min(room.saturating_sub(length));
                pad(cut(&(" ".repeat(indent) + sign), room), room, Align::Left)
            }
        }
    }
}
