//! Explaining a hypothesis test.

use super::assumptions::{INDEPENDENCE, equal_spread, normality};
use super::essay::{Essay, confidence, operand, percent, shown, verdict};
use super::{number, numbers};
use crate::library::prelude::*;
use crate::stats::describe::sd;
use crate::stats::sum::mean;
use crate::teach::diagnosis::scene::Scene;

/// For tests with no single parameter: part of the name, the null hypothesis and the alternative.
const HYPOTHESES: [(&str, &str, &str); 13] = [
    (
        "given probabilities",
        "the categories occur in the stated proportions",
        "the categories do not occur in the stated proportions",
    ),
    ("McNemar", "a change in one direction is as likely as in the other", "changes go more one way than the other"),
    ("Chi-squared test", "the two variables are independent", "the two variables are associated"),
    ("Fisher's Exact", "the two variables are independent", "the two variables are associated"),
    (
        "Trend in Proportions",
        "the proportion has no trend across the groups",
        "the proportion rises or falls across the groups",
    ),
    ("proportions", "the true proportions are equal", "the true proportions differ"),
    ("Shapiro", "the data come from a normal distribution", "the data do not come from a normal distribution"),
    ("Kolmogorov", "the two distributions are the same", "the two distributions differ"),
    ("homogeneity of variances", "every group has the same variance", "the groups' variances are not all equal"),
    ("Kruskal", "every group has the same distribution", "some group tends to have larger values than another"),
    (
        "Friedman",
        "within a block, no treatment tends to rank higher",
        "some treatment tends to rank higher than another",
    ),
    ("analysis of means", "every group has the same mean", "the groups' means are not all equal"),
    ("Box-", "the series has no autocorrelation", "the series is autocorrelated"),
];

/// The smallest expected count at which the chi-squared approximation is trusted.
const SMALLEST_EXPECTED: f64 = 5.0;

pub fn explain(r: &mut Interpreter, essay: &mut Essay, test: &Value, env: &Env) -> Result<()> {
    let (method, data) = (text(test, "method"), text(test, "data.name"));
    let (null, alternative) = hypotheses(test);
    essay.heading(&method.split_whitespace().collect::<Vec<_>>().join(" ")).say(format!("The data: {data}."));
    essay.heading("The hypotheses").point(format!("Null: {null}.")).point(format!("Alternative: {alternative}."));
    let samples = if method.contains("t-test") { samples(r, test, env) } else { Vec::new() };
    working(essay, test, &samples);
    verdict(essay.heading("The p-value"), number(test, "p.value"), &alternative);
    if let ([lower, upper], Some(level)) =
        (&numbers(test, "conf.int")[..], test.field("conf.int").and_then(|ends| ends.attr("conf.level")?.as_f64()))
    {
        let what = parameter(test).unwrap_or(if numbers(test, "estimate").len() == 2 {
            "difference in proportions"
        } else {
            "value"
        });
        essay.heading("The interval").say(format!(
            "Values from {} to {} are plausible for the true {what}. {}",
            shown(*lower),
            shown(*upper),
            confidence(level)
        ));
    }
    conditions(r, essay.heading("Conditions"), test, &samples);
    Ok(())
}

fn text<'a>(test: &'a Value, name: &str) -> &'a str {
    test.field(name).and_then(Value::as_str).unwrap_or_default()
}

fn parameter(test: &Value) -> Option<&str> {
    match test.field("null.value")?.names()? {
        [name] if name == "p" => Some("proportion"),
        [name] => Some(name),
        _ => None,
    }
}

fn hypotheses(test: &Value) -> (String, String) {
    let side = match text(test, "alternative") {
        "less" => Some("less than"),
        "greater" => Some("greater than"),
        _ => None,
    };
    if let Some(name) = parameter(test) {
        let value = shown(number(test, "null.value"));
        return (
            format!("the true {name} is {value}"),
            format!("the true {name} is {} {value}", side.unwrap_or("not")),
        );
    }
    let known = HYPOTHESES.iter().find(|(part, ..)| text(test, "method").contains(part));
    let (null, alternative) =
        known.map_or(("there is no effect", "there is an effect"), |&(_, null, alternative)| (null, alternative));
    match (side, text(test, "alternative")) {
        (Some(side), _) => (null.into(), format!("the first true proportion is {side} the second")),
        (_, stated) if stated.contains(" lies ") => (null.into(), stated.into()),
        _ => (null.into(), alternative.into()),
    }
}

fn working(essay: &mut Essay, test: &Value, samples: &[Vec<f64>]) {
    let (statistic, estimates, method) = (number(test, "statistic"), numbers(test, "estimate"), text(test, "method"));
    let (null, freedom) = (number(test, "null.value"), number(test, "parameter"));
    let Some(symbol) = test.field("statistic").and_then(|statistic| statistic.names()?.first()) else { return };
    essay.heading("The working");
    match (&estimates[..], &numbers(test, "observed")[..], &numbers(test, "expected")[..]) {
        ([first, second @ ..], ..) if method.contains("t-test") => {
            let (estimate, error) = (first - second.iter().sum::<f64>(), number(test, "stderr"));
            essay.say("t counts how many standard errors the estimate lies from the null value.");
            match samples {
                [only] => {
                    _ = essay.working(format!("SE = s / √n = {} / √{} = {}", shown(sd(only)), only.len(), shown(error)))
                }
                [a, b] if method.contains("Welch") => {
                    essay.working(format!(
                        "SE = √(s1²/n1 + s2²/n2) = √({}²/{} + {}²/{}) = {}",
                        shown(sd(a)),
                        a.len(),
                        shown(sd(b)),
                        b.len(),
                        shown(error)
                    ));
                }
                _ => {}
            }
            essay.working(format!(
                "t = (estimate − null) / SE = ({} − {}) / {} = {}",
                shown(estimate),
                operand(null),
                shown(error),
                shown(statistic)
            ));
        }
        ([r], ..) if method.starts_with("Pearson's product") => {
            essay.working(format!(
                "t = r·√(n − 2) / √(1 − r²) = {} × √{freedom} / √(1 − {}²) = {}",
                shown(*r),
                operand(*r),
                shown(statistic)
            ));
        }
        (_, [observed, ..], [expected, ..]) => {
            let correction =
                if method.contains("Yates") { ", after Yates' correction takes up to ½ off each gap" } else { "" };
            essay.say("Each observed count is compared with the count that the null hypothesis expects.");
            essay.working(format!(
                "X² = Σ (observed − expected)² / expected = ({observed} − {0})² / {0} + … = {1}{correction}",
                shown(*expected),
                shown(statistic)
            ));
        }
        _ => {
            let names = test.field("estimate").and_then(Value::names).unwrap_or_default();
            names
                .iter()
                .zip(&estimates)
                .for_each(|(name, &estimate)| _ = essay.working(format!("observed {name} = {}", shown(estimate))));
            essay.working(format!("{symbol} = {}", shown(statistic)));
        }
    }
    if test.field("parameter").and_then(Value::names).is_some_and(|names| names == [Str::literal("df")]) {
        essay.say(format!("It is compared with its distribution on {} degrees of freedom.", shown(freedom)));
    }
}

/// The samples of a t test, found again from their names, and kept only if their means are the test's.
fn samples(r: &mut Interpreter, test: &Value, env: &Env) -> Vec<Vec<f64>> {
    let mut scene = Scene::new(r, Value::Null, env.clone(), None);
    let scopes: Vec<Env> = std::iter::once(env.clone())
        .chain(scene.frames().iter().map(|(_, frame)| Env::from_list(frame, env.clone())))
        .collect();
    let estimates = numbers(test, "estimate");
    let agrees = |samples: &Vec<Vec<f64>>| {
        samples.len() == estimates.len()
            && samples
                .iter()
                .zip(&estimates)
                .all(|(sample, estimate)| (mean(sample) - estimate).abs() <= 1e-9 * estimate.abs())
    };
    let found = scopes.into_iter().filter_map(|scope| {
        scene.env = scope;
        named_samples(&mut scene, text(test, "data.name"), text(test, "method").contains("Paired"))
    });
    found.into_iter().find(agrees).unwrap_or_default()
}

/// The values behind `x`, `x and y` or `x by group`.
fn named_samples(scene: &mut Scene, data_name: &str, is_paired: bool) -> Option<Vec<Vec<f64>>> {
    let mut value = |code: &str| {
        scene.peek(&Value::from_syntax(crate::syntax::parse(code, Default::default()).ok()?.first()?).ok()?)
    };
    let doubles = |value: Value| value.is_number_like().then(|| value.into_elements::<f64>().ok())?;
    let mut samples = match (data_name.split_once(" by "), data_name.split_once(" and ")) {
        (Some((response, group)), _) => {
            let (response, group) = (value(response)?, Factor::from_values(&value(group)?).ok()?);
            Factor::view(&group)?
                .members()
                .iter()
                .filter(|rows| !rows.is_empty())
                .map(|rows| doubles(response.gather(rows)))
                .collect::<Option<_>>()?
        }
        (_, Some((x, y))) if is_paired => {
            vec![doubles(value(x)?)?.iter().zip(doubles(value(y)?)?).map(|(x, y)| x - y).collect()]
        }
        (_, Some((x, y))) => vec![doubles(value(x)?)?, doubles(value(y)?)?],
        _ => vec![doubles(value(data_name)?)?],
    };
    samples.iter_mut().for_each(|sample: &mut Vec<f64>| sample.retain(|x| !x.is_nan()));
    Some(samples)
}

fn conditions(r: &mut Interpreter, essay: &mut Essay, test: &Value, samples: &[Vec<f64>]) {
    let (method, expected) = (text(test, "method"), numbers(test, "expected"));
    match samples {
        [only] => {
            _ = essay.point(normality(r, if method.contains("Paired") { "the differences" } else { "the data" }, only))
        }
        [first, second] => {
            essay.point(normality(r, "the first group", first)).point(normality(r, "the second group", second));
            essay.point(if method.contains("Welch") {
                "Equal spread is not needed for Welch's test.".into()
            } else {
                equal_spread(samples, "between the groups")
            });
        }
        _ if ["t-test", "F test", "Bartlett", "Pearson's product", "analysis of means"]
            .iter()
            .any(|name| method.contains(name)) =>
        {
            essay.point(
                "Normality: the test takes the data to be roughly normal, with no far outliers. \
                 Look at hist() or qqnorm().",
            );
        }
        _ if !expected.is_empty() && !method.contains("simulated") => {
            let small =
                expected.iter().filter(|&&count| count < SMALLEST_EXPECTED).count() as f64 / expected.len() as f64;
            essay.point(match small {
                0.0 => format!(
                    "Expected counts: the smallest is {}, and at least 5 is enough.",
                    shown(super::model::range(&expected).0)
                ),
                _ => format!(
                    "Expected counts: {} of them are below 5, so the p-value is unreliable. Use \
                     fisher.test() or simulate.p.value = TRUE.",
                    percent(small)
                ),
            });
        }
        _ if method.contains("proportions") => {
            _ = essay.point(
                "Enough data: each group should expect about 10 successes and 10 failures. \
             Otherwise use binom.test() or fisher.test().",
            )
        }
        _ => {}
    }
    essay.point(INDEPENDENCE);
}
