//! Tests of the shape of a distribution.

use super::Htest;
use super::arguments::{Sample, both_names};
use crate::library::distributions::with_generator;
use crate::library::prelude::*;
use crate::stats::describe::sorted;
use crate::stats::inference::kolmogorov::{self, Merged};
use crate::stats::inference::{Alternative, shapiro};

builtins! {
    /// Tests whether a sample comes from a normal distribution. A small p-value says that it does not.
    ///
    /// > shapiro.test(precip)
    "shapiro.test(x)" => shapiro_test;

    /// Tests whether a sample comes from a given distribution, or two samples from the same one.
    ///
    /// - y: a second sample, or a distribution function such as `"pnorm"`.
    /// - ...: the parameters of that distribution, which should not be estimated from `x`.
    ///
    /// > ks.test(women$weight, "pnorm", mean = 135, sd = 15)
    "ks.test(x, y, ..., alternative = c(\"two.sided\", \"less\", \"greater\"), exact = NULL, simulate.p.value = FALSE, B = 2000)"
        => ks_test, generic;
}

fn shapiro_test(x: Labelled<Value>) -> Result<Htest> {
    ensure!(x.value.is_numeric(), "is.numeric(x) is not TRUE");
    let values = sorted(&Sample::from_value(x.value.clone(), "x")?.observed());
    if !(3..=5000).contains(&values.len()) {
        return Err(
            error!("sample size must be between 3 and 5000").help(format!("this sample has {} values", values.len()))
        );
    }
    ensure!(values.first() != values.last(), "all 'x' values are identical");
    let test = shapiro::shapiro_wilk(&values);
    Ok(Htest::of("W", test.w).p_value(test.p_value).titled("Shapiro-Wilk normality test", x.label()))
}

/// How a Kolmogorov-Smirnov p-value was found.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Exact,
    Asymptotic,
    Simulated,
}

struct Gap {
    size: f64,
    p_value: f64,
    way: Way,
}

fn ks_test(
    r: &mut Interpreter,
    x: Labelled<Value>,
    y: Labelled<Value>,
    parameters: LazyDots,
    alternative: Alternative,
    exact: Option<bool>,
    simulate: bool,
    replicates: usize,
) -> Result<Value> {
    let as_sample =
        |x: &Value, name| Sample::from_value(if x.inherits("ordered") { x.clone().unclass() } else { x.clone() }, name);
    let first = sorted(&as_sample(&x.value, "x")?.observed());
    ensure!(!first.is_empty(), "not enough 'x' data");
    let (gap, samples, reference, data_name) = if y.value.is_numeric() || y.value.inherits("ordered") {
        if !parameters.0.is_empty() {
            let names: Vec<&str> = parameters.0.iter().filter_map(|arg| Some(arg.name?.as_str())).collect();
            warn(format!("Parameter(s) {} ignored", names.join(", ")));
        }
        let second = as_sample(&y.value, "y")?;
        let gap = two_samples(r, &first, &second.observed(), alternative, exact, simulate.then_some(replicates))?;
        (gap, "two", "that of y", both_names(&x, &y))
    } else {
        let is_named = y.value.is_function() || y.value.as_str().is_some();
        ensure!(is_named, "'y' must be numeric or a function or a string naming a valid function");
        (one_sample(r, first, &y.value, parameters, alternative, exact)?, "one", "the null hypothesis", x.label())
    };
    let (statistic, hypothesis) = match alternative {
        Alternative::TwoSided => ("D", "two-sided".into()),
        Alternative::Less => ("D^-", format!("the CDF of x lies below {reference}")),
        Alternative::Greater => ("D^+", format!("the CDF of x lies above {reference}")),
    };
    let way = match gap.way {
        Way::Exact => "Exact",
        Way::Asymptotic => "Asymptotic",
        Way::Simulated => "Monte-Carlo",
    };
    Ok(Htest::of(statistic, gap.size)
        .p_value(gap.p_value)
        .field("alternative", hypothesis)
        .titled(format!("{way} {samples}-sample Kolmogorov-Smirnov test"), data_name)
        .field("exact", gap.way == Way::Exact)
        .into_class(&["ks.test", "htest"]))
}

fn one_sample(
    r: &mut Interpreter,
    x: Vec<f64>,
    cdf: &Value,
    parameters: LazyDots,
    alternative: Alternative,
    exact: Option<bool>,
) -> Result<Gap> {
    let (n, has_ties) = (x.len(), x.windows(2).any(|pair| pair[0] == pair[1]));
    if has_ties {
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test");
    }
    let cdf = r.function(cdf)?;
    let probabilities = r.call(&cdf, std::iter::once(Value::from(x).into()).chain(parameters.0).collect())?;
    let probabilities = Numbers::from_value(probabilities, "y")?;
    let is_valid = probabilities.len() == n && !probabilities.value().has_na();
    ensure!(is_valid, "'y' must give a probability for each value of 'x'");
    let size = kolmogorov::one_sample_statistic(&probabilities, alternative);
    Ok(if exact.unwrap_or(n < 100 && !has_ties) {
        Gap { size, p_value: kolmogorov::one_sample_p_value(size, n, alternative), way: Way::Exact }
    } else {
        Gap { size, p_value: kolmogorov::asymptotic_p_value(size, n as f64, alternative), way: Way::Asymptotic }
    })
}

fn two_samples(
    r: &mut Interpreter,
    x: &[f64],
    y: &[f64],
    alternative: Alternative,
    exact: Option<bool>,
    replicates: Option<usize>,
) -> Result<Gap> {
    ensure!(!y.is_empty(), "not enough 'y' data");
    let (merged, m, n) = (Merged::new(x, y), x.len() as f64, y.len() as f64);
    let size = merged.statistic(alternative);
    let (p_value, way) = match replicates {
        _ if exact.unwrap_or(m * n < 10_000.0) => (merged.exact_p_value(alternative), Way::Exact),
        Some(replicates) => {
            (with_generator(r, |g| merged.simulated_p_value(alternative, g, replicates))?, Way::Simulated)
        }
        None => (kolmogorov::asymptotic_p_value(size, m * n / (m + n), alternative), Way::Asymptotic),
    };
    if way == Way::Asymptotic && merged.has_ties() {
        warn("p-value will be approximate in the presence of ties");
    }
    Ok(Gap { size, p_value, way })
}
