//! Stem-and-leaf displays (Tukey, 1977).

use crate::library::prelude::*;
use crate::stats::describe::sorted;

builtins! {
    /// Prints a stem-and-leaf display: a histogram on its side, made of the last digit of each value.
    ///
    /// - scale: 2 for about twice as many lines.
    ///
    /// > stem(faithful$waiting)
    "stem(x, scale = 1, width = 80, atom = 1e-08)" => stem, invisible;
}

/// What one line may cover when the range is from 10 to 100: so many leaves, and their decimal places.
/// The middle one is usual. A range past 25 or 50 moves it up, and more than 25 or 100 values move it down.
const LINE_SPANS: [(i64, i32); 5] = [(10, 1), (20, 1), (5, 0), (10, 0), (20, 0)];

const MAX_LINES: i64 = 1_000_000;

fn stem(r: &mut Interpreter, x: Value, scale: f64, width: usize, atom: f64) -> Result<()> {
    ensure!(x.is_numeric(), "'x' must be numeric");
    ensure!(scale > 0.0, "'scale' must be positive");
    let values = sorted(&x.doubles()?.iter().copied().filter(|x| x.is_finite()).collect::<Vec<_>>());
    let (&[first, .., last] | &[first @ last]) = &values[..] else { bail!("no finite and non-missing values") };

    let range = atom + if last > first { last - first } else { first.abs() } / scale;
    let magnitude = 1 - range.log10().floor() as i32;
    let wider = ((range * 10_f64.powi(magnitude) / 25.0) as usize).min(2);
    let finer = [25, 100].partition_point(|&most| most < values.len());
    let (span, places) = if last > first { LINE_SPANS[2 + wider - finer] } else { (10, 0) };
    let power = magnitude + places;
    let leaves: Vec<f64> = values.iter().map(|x| x * 10_f64.powi(power)).collect();
    let mut report = Report::default();
    report.line("").line(match 1 - power {
        0 => "  The decimal point is at the |".into(),
        places => format!(
            "  The decimal point is {} digit(s) to the {} of the |",
            places.abs(),
            if places > 0 { "right" } else { "left" }
        ),
    });
    r.show(report.line("").lines(lines(&leaves, span, width)?).line(""))
}

/// `leaves` are the values in leaf units, in ascending order.
fn lines(leaves: &[f64], span: i64, width: usize) -> Result<Vec<String>> {
    let floored = |leaf: f64| (leaf / span as f64).floor().clamp(-1e15, 1e15) as i64 * span;
    let (low, high) = (floored(leaves[0]), floored(leaves[leaves.len() - 1]));
    ensure!(
        (high - low) / span < MAX_LINES && low.abs().max(high.abs()) < 1e15 as i64,
        "'scale' is too large for these values"
    );
    let digits = |n: i64| n.checked_ilog10().map_or(0, |log| log as usize);
    let stem_width = if low < 0 { digits(-low) + 1 } else { 0 }.max(digits(high));
    let rounded: Vec<i64> = leaves.iter().map(|leaf| leaf.round() as i64).collect();
    let (mut rest, mut lines) = (&rounded[..], Vec::new());
    // Negative lines hold the end that is nearer zero, so that they mirror the positive ones.
    let mut start = if low < 0 && leaves[0].floor() as i64 == low { low - span } else { low };

    if start < 0 && rounded[0] > start + span {
        start += span;
    }
    while !rest.is_empty() {
        let end = start + span;
        let before = rounded.len() - rest.len();
        let count = rest
            .iter()
            .zip(&leaves[before..])
            .take_while(
                |&(&leaf, &exact)| if start >= 0 { leaf < end } else { leaf <= end && (end < 0 || exact < 0.0) },
            )
            .count();
        let stem = if start < 0 { format!("-{}", -end / 10) } else { (start / 10).to_string() };
        let room = width.saturating_sub(12);
        let shown: String = rest[..count.min(room)].iter().map(|leaf| (leaf.abs() % 10).to_string()).collect();
        let more = if count > width { format!("+{}", count - width) } else { String::new() };
        lines.push(format!("  {stem:>stem_width$} | {shown}{more}"));
        (rest, start) = (&rest[count..], end);
    }
    Ok(lines)
}
