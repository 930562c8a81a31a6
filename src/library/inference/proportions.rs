//! Tests of proportions and rates.

use super::Htest;
use super::arguments::{Level, both_names, ensure_same_length, hint_at_percent, whole_count};
use super::htest::{warn_if_sparse, with_correction};
use crate::library::prelude::*;
use crate::stats::distribution::{Binomial, Poisson};
use crate::stats::inference::Alternative;
use crate::stats::inference::proportions::{self, Proportion, ProportionTest};

builtins! {
    /// Tests a proportion, or whether several are equal, by the normal approximation.
    ///
    /// - x: the numbers of successes, or a table whose two columns are successes and failures.
    /// - n: the numbers of trials.
    /// - p: the proportions under the null hypothesis.
    /// - correct: `FALSE` for no continuity correction, as in most calculations by hand.
    ///
    /// > prop.test(58, 100, p = 0.5)
    /// > prop.test(c(45, 28), c(120, 115))
    "prop.test(x, n, p = NULL, alternative = c(\"two.sided\", \"less\", \"greater\"), conf.level = 0.95, correct = TRUE)"
        => prop_test;

    /// Tests whether proportions rise or fall steadily across ordered groups.
    ///
    /// - score: a number for each group, such as its dose.
    ///
    /// > prop.trend.test(c(12, 21, 33), c(50, 50, 50))
    "prop.trend.test(x, n, score = seq_along(x))" => prop_trend_test;

    /// Tests a proportion exactly, by the binomial distribution.
    ///
    /// - x: the number of successes, or the numbers of successes and failures.
    /// - n: the number of trials.
    /// - p: the probability of success under the null hypothesis.
    ///
    /// > binom.test(9, 12)
    "binom.test(x, n, p = 0.5, alternative = c(\"two.sided\", \"less\", \"greater\"), conf.level = 0.95)" => binom_test;

    /// Tests a rate of events, or the ratio of two rates, exactly.
    ///
    /// - x: one or two counts of events.
    /// - T: the time or exposure behind each count.
    /// - r: the rate, or the ratio, under the null hypothesis.
    ///
    /// > poisson.test(17, T = 2.5, r = 4)
    "poisson.test(x, T = 1, r = 1, alternative = c(\"two.sided\", \"less\", \"greater\"), conf.level = 0.95)"
        => poisson_test;
}

/// The groups that `x` and `n` describe, and what the `data:` line says of them.
pub fn read_proportions(x: &Labelled<Numbers>, n: &Labelled<Option<Numbers>>) -> Result<(Vec<Proportion>, String)> {
    let counts = &x.value;
    match (counts.value().dim(), &n.value) {
        (Some([entries]), _) if counts.value().inherits("table") => {
            ensure!(*entries == 2, "table 'x' should have 2 entries")
        }
        (Some([_, columns]), _) => ensure!(*columns == 2, "'x' must have 2 columns"),
        (_, None) => bail!("argument \"n\" is missing, with no default"),
        (_, Some(trials)) => {
            ensure_same_length(counts.len(), trials.len(), "'x' and 'n' must have the same length")?;
            let groups = counts.iter().zip(trials.iter()).map(|(&successes, &trials)| Proportion { successes, trials });
            return Ok((groups.collect(), format!("{} out of {}", x.label(), n.label())));
        }
    }
    let (successes, failures) = counts.split_at(counts.len() / 2);
    let group = |(&successes, failures)| Proportion { successes, trials: successes + failures };
    Ok((successes.iter().zip(failures).map(group).collect(), x.label()))
}

fn prop_test(
    x: Labelled<Numbers>,
    n: Labelled<Option<Numbers>>,
    p: Labelled<Option<Numbers>>,
    alternative: Alternative,
    Level(level): Level,
    correct: bool,
) -> Result<Htest> {
    let (all_groups, mut data_name) = read_proportions(&x, &n)?;
    let kept: Vec<usize> =
        (0..all_groups.len()).filter(|&i| !(all_groups[i].successes + all_groups[i].trials).is_nan()).collect();
    let groups: Vec<Proportion> = kept.iter().map(|&i| all_groups[i]).collect();
    check_proportions(&groups)?;
    let given = match &p.value {
        Some(given) => {
            ensure!(given.len() == all_groups.len(), "'p' must have the same length as 'x' and 'n'");
            if let Some(&outside) = given.iter().find(|&&p| p <= 0.0 || p >= 1.0 || p.is_nan()) {
                return Err(hint_at_percent(error!("elements of 'p' must be in (0,1)"), outside));
            }
            let noun = if groups.len() == 1 { "probability" } else { "probabilities" };
            data_name += &format!(", null {noun} {}", p.label());
            Some(kept.iter().map(|&i| given[i]).collect())
        }
        None if groups.len() == 1 => {
            data_name += ", null probability 0.5";
            Some(vec![0.5])
        }
        None => None,
    };
    let test = ProportionTest::new(&groups, given.as_deref(), correct);
    warn_if_sparse(test.expected_counts());
    let alternative = if test.is_directed() { alternative } else { Alternative::TwoSided };
    let names =
        Value::texts(kept.iter().map(|i| if groups.len() == 1 { "p".into() } else { format!("prop {}", i + 1) }));
    let subject = match (groups.len(), &given) {
        (1, _) => "proportions test",
        (_, Some(_)) => "test for given proportions",
        (_, None) => "test for equality of proportions",
    };
    let result = Htest::of("X-squared", test.chi_squared().statistic).df(test.chi_squared().df);
    Ok(if given.is_some() { result.with_integer_df() } else { result }
        .p_value(test.p_value(alternative))
        .field("estimate", groups.iter().map(Proportion::estimate).collect::<Value>().with("names", names.clone()))
        .field("null.value", given.clone().map(|given| Value::from(given).with("names", names)))
        .interval(test.interval(alternative, level), level)
        .alternative(alternative)
        .titled(format!("{}-sample {subject} {}", groups.len(), with_correction(test.correction > 0.0)), data_name))
}

fn check_proportions(groups: &[Proportion]) -> Result<()> {
    ensure!(!groups.is_empty(), "not enough data");
    for Proportion { successes, trials } in groups {
        ensure!(*trials > 0.0, "elements of 'n' must be positive");
        ensure!(*successes >= 0.0, "elements of 'x' must be nonnegative");
        if successes > trials {
            return Err(error!("elements of 'x' must not be greater than those of 'n'")
                .help(format!("this asks for {successes} successes in {trials} trials; the successes come first")));
        }
    }
    Ok(())
}

fn prop_trend_test(x: Labelled<Numbers>, n: Labelled<Option<Numbers>>, score: Option<Numbers>) -> Result<Htest> {
    let (groups, data_name) = read_proportions(&x, &n)?;
    let scores = score.map_or_else(|| Value::range(1, groups.len()), Numbers::into_value);
    ensure_same_length(groups.len(), scores.len(), "'x' and 'score' must have the same length")?;
    let listed = scores.strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join(" ");
    Ok(Htest::chi_squared("X-squared", proportions::trend(&groups, &scores.doubles()?))
        .titled("Chi-squared Test for Trend in Proportions", format!("{data_name} ,\n using scores: {listed}")))
}

fn binom_test(
    x: Labelled<Numbers>,
    n: Labelled<Option<Numbers>>,
    Level(p): Level,
    alternative: Alternative,
    Level(level): Level,
) -> Result<Htest> {
    let Some(counts) = x.value.iter().map(|&count| whole_count(count)).collect::<Option<Vec<f64>>>() else {
        return Err(
            error!("'x' must be nonnegative and integer").help("`x` is the number of successes, not their share")
        );
    };
    let (successes, trials, data_name) = match (&counts[..], n.value.as_deref()) {
        (&[successes, failures], _) => (successes, successes + failures, x.label()),
        (&[_], None) => bail!("argument \"n\" is missing, with no default"),
        (&[successes], Some(trials)) => {
            let trials = if let &[trials] = trials { whole_count(trials) } else { None };
            let trials = trials.filter(|&trials| trials >= successes.max(1.0));
            let help =
                "the number of successes comes first, and cannot be more than the number of trials, which comes second";
            let trials = trials.ok_or_else(|| error!("'n' must be a positive integer >= 'x'").help(help))?;
            (successes, trials, both_names(&x, &n))
        }
        _ => return Err(error!("incorrect length of 'x'").help("count the successes first, with `sum` or `table`")),
    };
    let sample = Proportion { successes, trials };
    Ok(Htest::of("number of successes", successes)
        .named("parameter", "number of trials", trials)
        .p_value(binomial_p_value(sample, p, alternative))
        .interval(sample.exact_interval(alternative, level), level)
        .estimate("probability of success", sample.estimate(), p)
        .alternative(alternative)
        .titled("Exact binomial test", data_name))
}

fn binomial_p_value(Proportion { successes, trials }: Proportion, p: f64, alternative: Alternative) -> f64 {
    proportions::exact_p_value(Binomial::new(trials, p), trials * p, successes, alternative)
}

fn poisson_test(
    x: Labelled<Numbers>,
    times: Labelled<Numbers>,
    null: f64,
    alternative: Alternative,
    Level(level): Level,
) -> Result<Htest> {
    ensure!(times.value.len() == 1 || times.value.len() == x.value.len(), "'x' and 'T' have incompatible length");
    let counts = x.value.iter().map(|&count| whole_count(count)).collect::<Option<Vec<f64>>>();
    let counts = counts.ok_or_else(|| error!("'x' must be finite, nonnegative, and integer"))?;
    ensure!(times.value.iter().all(|&time| time >= 0.0), "'T' must be nonnegative");
    ensure!(null >= 0.0, "'r' must be a single positive number");
    let (test, method) = match (&counts[..], &times.value[..]) {
        (&[count], &[time]) => (one_rate(count, time, null, alternative, level), "Exact Poisson test"),
        (&[first, second], &[first_time, .., second_time] | &[first_time @ second_time]) => {
            let share = Proportion { successes: first, trials: first + second };
            (two_rates(share, first_time / second_time, null, alternative, level), "Comparison of Poisson rates")
        }
        ([], _) => bail!("not enough data"),
        _ => bail!("the case k > 2 is unimplemented"),
    };
    Ok(test.alternative(alternative).titled(method, format!("{} time base: {}", x.label(), times.label())))
}

fn one_rate(count: f64, time: f64, null: f64, alternative: Alternative, level: f64) -> Htest {
    Htest::of("number of events", count)
        .named("parameter", "time base", time)
        .p_value(proportions::exact_p_value(Poisson::new(null * time), null * time, count, alternative))
        .interval(proportions::poisson_interval(count, alternative, level).map(|mean| mean / time), level)
        .estimate("event rate", count / time, null)
}

/// Given the total, the first count is binomial.
fn two_rates(share: Proportion, time_ratio: f64, null: f64, alternative: Alternative, level: f64) -> Htest {
    let (p, rate_ratio) = (null * time_ratio / (null * time_ratio + 1.0), |p: f64| p / (1.0 - p) / time_ratio);
    Htest::of("count1", share.successes)
        .named("parameter", "expected count1", share.trials * p)
        .p_value(binomial_p_value(share, p, alternative))
        .interval(share.exact_interval(alternative, level).map(rate_ratio), level)
        .estimate("rate ratio", rate_ratio(share.estimate()), null)
}
