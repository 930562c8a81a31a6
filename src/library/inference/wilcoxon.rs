//! `wilcox.test`.

use super::Htest;
use super::arguments::{Level, Sample, UNEQUAL_LENGTHS, data_name, note_if_group_codes};
use crate::library::mathematics::signif;
use crate::library::prelude::*;
use crate::stats::inference::Alternative;
use crate::stats::inference::wilcoxon::{Location, Wilcoxon};

builtins! {
    /// Tests by ranks whether one sample is centred on `mu`, or two samples are centred alike.
    /// For two samples it is also called the Mann-Whitney test.
    ///
    /// - x: the sample, or a formula such as `weight ~ group` to compare two groups.
    /// - paired: `TRUE` if `x` and `y` are two measurements of the same subjects.
    /// - exact: `FALSE` for the normal approximation, which data with ties need.
    /// - conf.int: `TRUE` to estimate the centre or the shift, with an interval.
    ///
    /// > wilcox.test(mpg ~ am, data = mtcars, exact = FALSE)
    "wilcox.test(x, y = NULL, alternative = c(\"two.sided\", \"less\", \"greater\"), mu = 0, paired = FALSE, exact = NULL, correct = TRUE, conf.int = FALSE, conf.level = 0.95, tol.root = 1e-04, digits.rank = Inf, ...)"
        => wilcox_test, generic, ignores_dots;
}

/// The words in which the signed-rank and rank-sum tests differ.
struct Wording {
    statistic: &'static str,
    method: &'static str,
    null: &'static str,
    estimate: &'static str,
}

const SIGNED_RANK: Wording =
    Wording { statistic: "V", method: "signed rank", null: "location", estimate: "(pseudo)median" };
const PAIRED: Wording = Wording { null: "location shift", ..SIGNED_RANK };
const RANK_SUM: Wording = Wording { statistic: "W", method: "rank sum", estimate: "difference in location", ..PAIRED };

fn wilcox_test(
    r: &mut Interpreter,
    x: Labelled<Sample>,
    y: Labelled<Option<Sample>>,
    alternative: Alternative,
    mu: f64,
    paired: bool,
    exact: Option<bool>,
    corrects: bool,
    wants_interval: bool,
    Level(level): Level,
    tolerance: f64,
    rank_digits: f64,
) -> Result<Htest> {
    ensure!(mu.is_finite(), "'mu' must be a single number");
    note_if_group_codes(r, "wilcox.test", &x, &y);
    let (mut first, second, wording) = match &y.value {
        second if paired => (x.value.differences(second.as_ref(), UNEQUAL_LENGTHS)?, None, PAIRED),
        None => (x.value.0.to_vec(), None, SIGNED_RANK),
        Some(second) => (x.value.0.to_vec(), Some(second.observed()), RANK_SUM),
    };
    first.retain(|x| !x.is_nan());
    ensure!(!first.is_empty(), "not enough (non-missing) 'x' observations");
    ensure!(second.as_ref().is_none_or(|y| !y.is_empty()), "not enough 'y' observations");
    let has_zeros = second.is_none() && first.contains(&mu);
    first.retain(|&x| !has_zeros || x != mu);
    let rounding = |x| if rank_digits.is_finite() { signif(x, rank_digits) } else { x };
    let test = Wilcoxon { x: &first, y: second.as_deref(), alternative, corrects, rounding: &rounding };
    let statistic = test.statistic(mu);
    let wants_exact = exact.unwrap_or(first.len() < 50 && test.y.is_none_or(|y| y.len() < 50));
    let is_exact = wants_exact && !statistic.has_ties && !has_zeros;
    let (p_value, kind) = match (is_exact, corrects) {
        (true, _) => (test.exact_p_value(statistic), "exact test"),
        (false, true) => (test.asymptotic_p_value(statistic), "test with continuity correction"),
        (false, false) => (test.asymptotic_p_value(statistic), "test"),
    };
    if is_exact && p_value.is_nan() {
        return Err(Error::unsupported("an exact Wilcoxon test on samples this large").help("leave out `exact = TRUE`"));
    }
    let mut result = Htest::of(wording.statistic, statistic.value)
        .field("parameter", ())
        .p_value(p_value)
        .named("null.value", wording.null, mu)
        .alternative(alternative)
        .titled(format!("Wilcoxon {} {kind}", wording.method), data_name(r, &x, &y));
    if wants_interval {
        let location =
            if is_exact { Some(test.exact_location(level)) } else { test.asymptotic_location(level, tolerance) };
        result = with_location(result, &test, location, level, wording.estimate);
    }
    for (_, obstacle) in
        [(statistic.has_ties, "ties"), (has_zeros, "zeroes")].iter().filter(|(is_met, _)| wants_exact && *is_met)
    {
        warn(format!("cannot compute exact p-value with {obstacle}"));
        if wants_interval {
            warn(format!("cannot compute exact confidence interval with {obstacle}"));
        }
    }
    Ok(result)
}

fn with_location(result: Htest, test: &Wilcoxon, location: Option<Location>, level: f64, name: &'static str) -> Htest {
    let Some(Location { estimate, interval, lowered_level }) = location else {
        let state = if test.y.is_some() { "tied" } else { "zero or tied" };
        warn(format!("cannot compute confidence interval when all observations are {state}"));
        let [least, most] = test.extreme_shifts();
        return result.interval([f64::NAN; 2], 0.0).named("estimate", "midrange", least.midpoint(most));
    };
    let level = match (lowered_level, test.y) {
        (None, _) => level,
        (Some(lowered), Some(_)) => {
            warn("Requested conf.level not achievable");
            lowered
        }
        (Some(lowered), None) => {
            warn("requested conf.level not achievable");
            1.0 - signif(1.0 - lowered, 2.0)
        }
    };
    result.interval(interval, level).named("estimate", name, estimate)
}
