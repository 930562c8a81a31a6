//! `cut`: numbers into classes.

use crate::display::printf::Conversion;
use crate::library::prelude::*;
use crate::value::digits::non_finite_text;

builtins! {
    /// Sorts numbers into intervals, and gives a factor that says which each falls in.
    ///
    /// - breaks: the ends of the intervals, or how many equal intervals to make.
    /// - include.lowest: `TRUE` to count a value equal to the outermost break.
    /// - right: `FALSE` for intervals that include their left end instead of their right.
    ///
    /// > cut(c(4, 17, 40, 70), c(0, 18, 65, Inf), labels = c("child", "adult", "senior"))
    "cut(x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE, dig.lab = 3L, ordered_result = FALSE, ...)"
        => cut, generic, ignores_dots;
}

/// Labels get more digits, up to this many, until neighbouring breaks look different.
const MOST_LABEL_DIGITS: usize = 12;

struct Intervals {
    breaks: Vec<f64>,
    is_right_closed: bool,
    closes_outer_end: bool,
}

fn cut(
    x: Value,
    breaks: Numbers,
    labels: Option<Value>,
    closes_outer_end: bool,
    is_right_closed: bool,
    digits: usize,
    is_ordered: bool,
) -> Result<Value> {
    ensure!(x.is_numeric(), "'x' must be numeric");
    let values = x.doubles()?;
    let breaks = if let [count] = breaks[..] { equal_breaks(&values, count)? } else { sorted_breaks(&breaks)? };
    let intervals = Intervals { breaks, is_right_closed, closes_outer_end };
    let codes: Vec<i32> = values.iter().map(|&x| intervals.code(x)).collect();
    let count = intervals.breaks.len() - 1;
    let labels = match labels {
        None => intervals.labels(digits),
        Some(flag) if matches!(flag.view(), View::Logical([Logical::False])) => return Ok(codes.into()),
        Some(labels) if labels.len() == count => labels.strings()?.into_owned(),
        Some(labels) => {
            let counts = format!("{} breaks make {count} intervals, but there are {} labels", count + 1, labels.len());
            return Err(error!("number of intervals and length of 'labels' differ").help(counts));
        }
    };
    super::levels::with_merged_levels(Factor::build(codes, labels, is_ordered))
}

fn sorted_breaks(given: &[f64]) -> Result<Vec<f64>> {
    let mut breaks: Vec<f64> = given.iter().copied().filter(|x| !x.is_nan()).collect();
    breaks.sort_by(f64::total_cmp);
    ensure!(breaks.len() >= 2, "invalid number of intervals");
    ensure!(breaks.is_sorted_by(|a, b| a < b), "'breaks' are not unique");
    Ok(breaks)
}

/// The outer ends move out by a thousandth of the range, so that the extreme values fall inside.
fn equal_breaks(values: &[f64], count: f64) -> Result<Vec<f64>> {
    ensure!(count >= 2.0, "invalid number of intervals");
    let count = crate::value::checked_length(count)?;
    let (low, high) =
        values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)));
    ensure!(low.is_finite() && high.is_finite(), "'from' must be a finite number");
    let spaced =
        |from: f64, to: f64| Vec::from_iter((0..=count).map(|i| from + i as f64 * ((to - from) / count as f64)));
    if low == high {
        let margin = if low == 0.0 { 1.0 } else { low.abs() } / 1000.0;
        return Ok(spaced(low - margin, high + margin));
    }
    let (mut breaks, margin) = (spaced(low, high), (high - low) / 1000.0);
    (breaks[0], breaks[count]) = (low - margin, high + margin);
    Ok(breaks)
}

impl Intervals {
    fn code(&self, x: f64) -> i32 {
        let last = self.breaks.len() - 1;
        let below = match self.is_right_closed {
            true => self.breaks.partition_point(|&end| end < x),
            false => self.breaks.partition_point(|&end| end <= x),
        };
        match below {
            _ if (1..=last).contains(&below) => below as i32,
            0 if self.closes_outer_end && x == self.breaks[0] => 1,
            _ if self.closes_outer_end && x == self.breaks[last] => last as i32,
            _ => NA_INTEGER,
        }
    }

    fn labels(&self, digits: usize) -> Vec<Str> {
        let count = self.breaks.len() - 1;
        // Beside `-Inf`, R pads `Inf` to the same width.
        let infinite_width = if self.breaks[0].is_infinite() { "-Inf".len() } else { 0 };
        let end_text = |end: f64, digits| {
            non_finite_text(end).map_or_else(|| significant(end, digits), |word| format!("{word:>infinite_width$}"))
        };
        let written = |digits| Vec::from_iter(self.breaks.iter().map(|&end| end_text(end, digits)));
        let mut attempts = (digits.max(1)..=digits.max(MOST_LABEL_DIGITS)).map(written);
        let Some(ends) = attempts.find(|ends| ends.is_sorted_by(|a, b| a != b)) else {
            return (1..=count).map(|i| format!("Range_{i}").into()).collect();
        };
        let label = |i: usize| {
            let opening = if !self.is_right_closed || (self.closes_outer_end && i == 0) { '[' } else { '(' };
            let closing = if self.is_right_closed || (self.closes_outer_end && i + 1 == count) { ']' } else { ')' };
            format!("{opening}{},{}{closing}", ends[i], ends[i + 1]).into()
        };
        (0..count).map(label).collect()
    }
}

fn significant(x: f64, digits: usize) -> String {
    let (mut text, mut conversion) = (String::new(), Conversion::default());
    (conversion.letter, conversion.precision) = ('g', Some(digits));
    conversion.write_double(&mut text, x + 0.0);
    text
}
