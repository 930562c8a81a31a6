//! Power and sample size: all the quantities but one are given, and that one is solved for.

use super::Htest;
use super::arguments::hint_at_percent;
use crate::library::numerical::RootSearch;
use crate::library::prelude::*;
use crate::stats::inference::power::{self, Rejection};
use crate::stats::numerical::USUAL_TOLERANCE;
use crate::stats::numerical::root::Crossing;
use crate::value::recycle;

builtins! {
    /// The power of a t test, or the sample size or effect that gives a power. Leave out the one to find.
    ///
    /// - n: the size of each group.
    /// - delta: the true difference in means.
    /// - strict: `TRUE` to count rejections in the wrong direction too.
    ///
    /// > power.t.test(delta = 0.5, sd = 1, power = 0.8)
    "power.t.test(n = NULL, delta = NULL, sd = 1, sig.level = 0.05, power = NULL, type = c(\"two.sample\", \"one.sample\", \"paired\"), alternative = c(\"two.sided\", \"one.sided\"), strict = FALSE, tol = .Machine$double.eps^0.25)"
        => power_t_test;

    /// The power to tell two proportions apart, or the sample size that gives a power. Leave out the one to find.
    ///
    /// - n: the size of each group.
    ///
    /// > power.prop.test(p1 = 0.2, p2 = 0.3, power = 0.8)
    "power.prop.test(n = NULL, p1 = NULL, p2 = NULL, sig.level = 0.05, power = NULL, alternative = c(\"two.sided\", \"one.sided\"), strict = FALSE, tol = .Machine$double.eps^0.25)"
        => power_prop_test;

    /// The power of a one-way analysis of variance, or the group size that gives a power. Leave out the one to find.
    ///
    /// - between.var: the variance of the groups' true means.
    ///
    /// > power.anova.test(groups = 4, between.var = 1, within.var = 3, power = 0.8)
    "power.anova.test(groups = NULL, n = NULL, between.var = NULL, within.var = NULL, sig.level = 0.05, power = NULL)"
        => power_anova_test;
}

#[derive(Clone, Copy, PartialEq)]
enum Sides {
    One = 1,
    Two = 2,
}

choices!(Sides { "two.sided" => Two, "one.sided" => One });

impl Sides {
    fn rejection(self, significance: f64, strict: bool) -> Rejection {
        Rejection { tail_area: significance / f64::from(self as u8), counts_both_tails: strict && self == Sides::Two }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Design {
    TwoSample,
    OneSample,
    Paired,
}

choices!(Design { "two.sample" => TwoSample, "one.sample" => OneSample, "paired" => Paired });

type Quantity = Option<Numbers>;

const SIGNIFICANCE_RANGE: [f64; 2] = [1e-10, 1.0 - 1e-10];

fn multiples_of(x: f64) -> [f64; 2] {
    [x * 1e-7, x * 1e7]
}

fn power_t_test(
    n: Quantity,
    delta: Quantity,
    sd: Quantity,
    significance: Quantity,
    power: Quantity,
    design: Design,
    sides: Sides,
    strict: bool,
    tolerance: Option<f64>,
) -> Result<Value> {
    let size = |delta: Numbers| Numbers::from_value(delta.iter().map(|x| x.abs()).collect(), "delta");
    let delta = if sides == Sides::Two { delta.map(size).transpose()? } else { delta };
    let groups = if design == Design::TwoSample { 2.0 } else { 1.0 };
    let solved = solve(
        [("n", n), ("delta", delta), ("sd", sd), ("sig.level", significance)],
        power,
        tolerance,
        |[n, delta, sd, significance]| power::of_t_test(groups, n, delta / sd, sides.rejection(significance, strict)),
        |unknown, [_, delta, sd, _]| match unknown {
            "n" => ([2.0, 1e7], Some(Crossing::Upward)),
            "delta" => (multiples_of(sd), Some(Crossing::Upward)),
            "sd" => (multiples_of(delta), Some(Crossing::Downward)),
            _ => (SIGNIFICANCE_RANGE, Some(Crossing::Unknown)),
        },
    )?;
    let (kind, note) = match design {
        Design::TwoSample => ("Two-sample", Some("n is number in *each* group")),
        Design::OneSample => ("One-sample", None),
        Design::Paired => ("Paired", Some("n is number of *pairs*, sd is std.dev. of *differences* within pairs")),
    };
    Ok(finished(solved.field("alternative", sides.name()), note, &format!("{kind} t test")))
}

fn power_prop_test(
    n: Quantity,
    p1: Quantity,
    p2: Quantity,
    significance: Quantity,
    power: Quantity,
    sides: Sides,
    strict: bool,
    tolerance: Option<f64>,
) -> Result<Value> {
    let solved = solve(
        [("n", n), ("p1", p1), ("p2", p2), ("sig.level", significance)],
        power,
        tolerance,
        |[n, p1, p2, significance]| power::of_proportion_test(n, p1, p2, sides.rejection(significance, strict)),
        |unknown, [_, p1, p2, _]| match unknown {
            "n" => ([1.0, 1e7], Some(Crossing::Upward)),
            "p1" => ([0.0, p2], None),
            "p2" => ([p1, 1.0], None),
            _ => (SIGNIFICANCE_RANGE, Some(Crossing::Upward)),
        },
    )?;
    let note = Some("n is number in *each* group");
    Ok(finished(solved.field("alternative", sides.name()), note, "Two-sample comparison of proportions"))
}

fn power_anova_test(
    groups: Quantity,
    n: Quantity,
    between: Quantity,
    within: Quantity,
    significance: Quantity,
    power: Quantity,
) -> Result<Value> {
    let is_plural = |count: &Quantity| count.as_deref().unwrap_or_default().iter().all(|&count| count >= 2.0);
    ensure!(is_plural(&groups), "number of groups must be at least 2");
    ensure!(is_plural(&n), "number of observations in each group must be at least 2");
    let solved = solve(
        [("groups", groups), ("n", n), ("between.var", between), ("within.var", within), ("sig.level", significance)],
        power,
        None,
        |[groups, n, between, within, significance]| power::of_one_way_anova(groups, n, between / within, significance),
        |unknown, [_, _, between, within, _]| match unknown {
            "groups" => ([2.0, 100.0], None),
            "n" => ([2.0, 1e5], None),
            "between.var" => (multiples_of(within), None),
            "within.var" => (multiples_of(between), None),
            _ => (SIGNIFICANCE_RANGE, None),
        },
    )?;
    Ok(finished(solved, Some("n is number in each group"), "Balanced one-way analysis of variance"))
}

fn finished(solved: Htest, note: Option<&str>, subject: &str) -> Value {
    solved.field("note", note).field("method", format!("{subject} power calculation")).into_class(&["power.htest"])
}

/// Lists the `quantities` and the power, with the missing one filled in. For an unknown quantity,
/// `search` tells the range to look in, and how to widen it if that is allowed.
fn solve<const N: usize>(
    quantities: [(&'static str, Quantity); N],
    power: Quantity,
    tolerance: Option<f64>,
    power_at: impl Fn([f64; N]) -> f64,
    search: impl Fn(&str, [f64; N]) -> ([f64; 2], Option<Crossing>),
) -> Result<Htest> {
    let all: Vec<(&'static str, Quantity)> = quantities.into_iter().chain([("power", power)]).collect();
    let unknown = only_unknown(&all)?;
    let given: Vec<&[f64]> = all.iter().map(|(_, values)| values.as_deref().unwrap_or(&[f64::NAN])).collect();
    let count = recycle::common_length(given.iter().map(|values| values.len()));
    let case = |i: usize| std::array::from_fn(|j| given[j][i % given[j].len()]);
    let found: Value = if unknown == N {
        (0..count).map(|i| power_at(case(i))).collect()
    } else {
        ensure!(count == 1, "to find '{}', every other argument must be a single number", all[unknown].0);
        let (range, widening) = search(all[unknown].0, case(0));
        let mut shortfall =
            |x| Ok(power_at(std::array::from_fn(|j| if j == unknown { x } else { given[j][0] })) - given[N][0]);
        let search = RootSearch { widening, tolerance: tolerance.unwrap_or(USUAL_TOLERANCE), ..RootSearch::default() };
        let found = search.between(&mut shortfall, range);
        found.map_err(|error| error.help(format!("no value of `{}` gives that power", all[unknown].0)))?.root.x.into()
    };
    let listed = |test: Htest, (name, values): (_, Quantity)| {
        test.field(name, values.map_or_else(|| found.clone(), Numbers::into_value))
    };
    Ok(all.into_iter().fold(Htest::default(), listed))
}

/// The place of the one quantity that is not given. The last two are probabilities.
fn only_unknown(all: &[(&str, Quantity)]) -> Result<usize> {
    let (design, probabilities) = all.split_at(all.len() - 2);
    let unknowns: Vec<usize> = (0..all.len()).filter(|&i| all[i].1.is_none()).collect();
    let [unknown] = unknowns[..] else {
        let listed: String = design.iter().map(|(name, _)| format!("'{name}', ")).collect();
        return Err(error!("exactly one of {listed}'power', and 'sig.level' must be NULL")
            .help("give all of them but the one to be found"));
    };
    for (name, values) in probabilities {
        if let Some(&outside) = values.as_deref().unwrap_or_default().iter().find(|p| !(0.0..=1.0).contains(*p)) {
            return Err(hint_at_percent(error!("'{name}' must be numeric in [0, 1]"), outside));
        }
    }
    Ok(unknown)
}
