//! Checking the conditions behind a method against the data.

use super::essay::{ALPHA, p_value, shown};
use super::number;
use crate::library::prelude::*;
use crate::stats::correlation::pearson;
use crate::stats::describe::sd;
use crate::stats::sum::mean;

pub const INDEPENDENCE: &str =
    "Independence: this depends on how the data were collected, and cannot be read from the numbers.";
/// The sample size from which a mean is usually close to normal.
const LARGE_SAMPLE: usize = 30;

/// The share of the variability in `y` that a parabola in `x` accounts for beyond a straight line,
/// if that is both sizeable and too much for chance.
pub fn curvature(x: &[f64], y: &[f64]) -> Option<f64> {
    let centre = mean(x);
    let squares: Vec<f64> = x.iter().map(|x| (x - centre).powi(2)).collect();
    let (with_x, with_squares, between) = (pearson(x, y), pearson(&squares, y), pearson(x, &squares));
    let gain = (with_squares - with_x * between).powi(2) / (1.0 - between * between);
    let unexplained = (1.0 - with_x * with_x - gain).max(0.0);
    (x.len() > 4 && gain > 0.03 && gain * (x.len() - 3) as f64 > 7.0 * unexplained).then_some(gain)
}

/// Whether `what` can be taken as normal enough for a test about means.
pub fn normality(r: &mut Interpreter, what: &str, sample: &[f64]) -> String {
    let (n, centre, spread) = (sample.len(), mean(sample), sd(sample));
    let farthest = sample.iter().map(|x| (x - centre).abs() / spread).fold(0.0, f64::max);
    let outlier = if farthest > 3.5 {
        format!(" One value lies {} standard deviations out, and may sway the result.", shown(farthest))
    } else {
        String::new()
    };
    if n >= LARGE_SAMPLE {
        return format!(
            "Normality of {what}: with {n} values, moderate skew matters little for a mean or a slope.{outlier}"
        );
    }
    match r.silently(|r| r.call_on("shapiro.test", &sample.into())).map(|test| number(&test, "p.value")) {
        Some(p) if p < ALPHA => format!(
            "Normality of {what}: doubtful (Shapiro-Wilk {}), and {n} values are too few to \
                 make up for it. Look at qqnorm().{outlier}",
            p_value(p)
        ),
        Some(p) => format!(
            "Normality of {what}: nothing speaks against it (Shapiro-Wilk {}), although {n} \
                 values could hide a lot.{outlier}",
            p_value(p)
        ),
        None => format!("Normality of {what}: {n} values cannot show whether it holds."),
    }
}

/// Whether some groups vary about equally, by the rule that no standard deviation is twice another.
pub fn equal_spread(groups: &[Vec<f64>], where_compared: &str) -> String {
    let spreads: Vec<f64> = groups.iter().filter(|group| group.len() > 1).map(|group| sd(group)).collect();
    let (least, most) = super::model::range(&spreads);
    let verdict = if most > 2.0 * least {
        "which is more than twofold, so treat the p-values with caution"
    } else {
        "which is close enough"
    };
    format!(
        "Equal spread: {where_compared}, standard deviations run from {} to {}, {verdict}.",
        shown(least),
        shown(most)
    )
}
