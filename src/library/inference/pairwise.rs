//! Comparing every pair of groups, and adjusting p-values for their number.

use super::arguments::{Grouped, Sample, both_names};
use super::proportions::read_proportions;
use crate::library::prelude::*;
use crate::stats::inference::Alternative;
use crate::stats::inference::adjustment::Adjustment;
use crate::stats::inference::means::{Moments, Pooled, TTest};
use crate::value::Promise;

builtins! {
    /// Raises p-values to allow for the number of tests that were made.
    ///
    /// - method: `"holm"`, `"bonferroni"`, `"hochberg"`, `"hommel"`, `"none"`, or for the false discovery rate `"BH"` or `"BY"`.
    /// - n: the number of tests, if more were made than are given.
    ///
    /// > p.adjust(c(0.01, 0.02, 0.04), method = "bonferroni")
    "p.adjust(p, method = p.adjust.methods, n = length(p))" => p_adjust;

    /// Compares the means of every pair of groups, with p-values adjusted for the number of pairs.
    ///
    /// - g: the group of each measurement.
    /// - p.adjust.method: a method of `p.adjust`, such as `"bonferroni"`.
    /// - pool.sd: `FALSE` for separate t tests, with no common standard deviation.
    ///
    /// > pairwise.t.test(chickwts$weight, chickwts$feed)
    "pairwise.t.test(x, g, p.adjust.method = p.adjust.methods, pool.sd = !paired, paired = FALSE, alternative = c(\"two.sided\", \"less\", \"greater\"), ...)"
        => pairwise_t_test;

    /// Compares every pair of groups by ranks, with p-values adjusted for the number of pairs.
    ///
    /// - ...: further arguments for `wilcox.test`.
    ///
    /// > pairwise.wilcox.test(chickwts$weight, chickwts$feed, exact = FALSE)
    "pairwise.wilcox.test(x, g, p.adjust.method = p.adjust.methods, paired = FALSE, ...)" => pairwise_wilcox_test;

    /// Compares every pair of proportions, with p-values adjusted for the number of pairs.
    ///
    /// - ...: further arguments for `prop.test`.
    ///
    /// > pairwise.prop.test(c(12, 21, 33), c(50, 50, 50))
    "pairwise.prop.test(x, n, p.adjust.method = p.adjust.methods, ...)" => pairwise_prop_test;
}

choices!(Adjustment {
    "holm" => Holm,
    "hochberg" => Hochberg,
    "hommel" => Hommel,
    "bonferroni" => Bonferroni,
    "BH" => BenjaminiHochberg,
    "BY" => BenjaminiYekutieli,
    "fdr" => FalseDiscoveryRate,
    "none" => None,
});

pub fn install_constants(r: &mut Interpreter) {
    r.base.set(Symbol::new("p.adjust.methods"), Value::texts(Adjustment::NAMES.iter().copied()));
}

fn p_adjust(p: Value, method: Option<Adjustment>, comparisons: Option<usize>) -> Result<Value> {
    let mut p_values = p.doubles()?.into_owned();
    let observed = p_values.iter().filter(|p| !p.is_nan()).count();
    ensure!(comparisons.is_none_or(|n| n >= observed), "n >= lp is not TRUE");
    method.unwrap_or(Adjustment::Holm).apply(&mut p_values, comparisons.unwrap_or(observed));
    Ok(Value::from(p_values).with("names", p.names_value().cloned()))
}

/// The lower triangle of a table of p-values.
struct Comparisons {
    p_values: Value,
    adjustment: Adjustment,
}

impl Comparisons {
    /// `p_value` is given the later group of each pair first.
    fn of(
        levels: &[Str],
        adjustment: Option<Adjustment>,
        mut p_value: impl FnMut(usize, usize) -> Result<f64>,
    ) -> Result<Comparisons> {
        let (size, adjustment) = (levels.len().saturating_sub(1), adjustment.unwrap_or(Adjustment::Holm));
        let mut p_values = vec![NA_REAL; crate::value::checked_length((size as f64).powi(2))?];
        for (row, column) in (0..size).flat_map(|column| (column..size).map(move |row| (row, column))) {
            p_values[row + size * column] = p_value(row + 1, column)?;
        }
        let observed = p_values.iter().filter(|p| !p.is_nan()).count();
        adjustment.apply(&mut p_values, observed);
        let labels =
            [&levels[levels.len() - size..], &levels[..size]].map(|labels| (size > 0).then_some(labels).into());
        Ok(Comparisons { p_values: Value::matrix(p_values, size, size).with_dimnames(labels), adjustment })
    }

    fn titled(self, method: impl Into<Value>, data_name: String) -> Value {
        Value::record([
            ("method", method.into()),
            ("data.name", data_name.into()),
            ("p.value", self.p_values),
            ("p.adjust.method", self.adjustment.name().into()),
        ])
        .with_class(&["pairwise.htest"])
    }
}

fn run_test(r: &mut Interpreter, test: &str, data: [&[f64]; 2], options: &[Arg]) -> Result<Value> {
    let data = data.map(|values| Arg::from(Promise::labelled(Value::symbol("x"), values.into())));
    r.call_base(test, [&data, options].concat())
}

fn p_value_of(result: &Value) -> f64 {
    result.field("p.value").and_then(Value::as_f64).unwrap_or(NA_REAL)
}

fn pairwise_t_test(
    r: &mut Interpreter,
    x: Labelled<Sample>,
    g: Labelled<Value>,
    adjustment: Option<Adjustment>,
    pools: Option<bool>,
    paired: bool,
    alternative: Alternative,
    LazyDots(mut options): LazyDots,
) -> Result<Value> {
    let Grouped { levels, mut groups } = Grouped::split(r, &x.value.0, &g.value)?;
    if !pools.unwrap_or(!paired) {
        options.extend([Arg::named("paired", paired), Arg::named("alternative", alternative.name())]);
        let p_value = |i: usize, j: usize| Ok(p_value_of(&run_test(r, "t.test", [&groups[i], &groups[j]], &options)?));
        let method = if paired { "paired t tests" } else { "t tests with non-pooled SD" };
        return Ok(Comparisons::of(&levels, adjustment, p_value)?.titled(method, both_names(&x, &g)));
    }
    ensure!(!paired, "pooling of SD is incompatible with paired tests");
    groups.iter_mut().for_each(|group| group.retain(|x| !x.is_nan()));
    let moments: Vec<Moments> = groups.iter().map(|group| Moments::of(group)).collect();
    let pooled = Pooled::of(&moments.iter().copied().filter(|group| group.n > 0.0).collect::<Vec<_>>());
    let p_value = |i: usize, j: usize| Ok(TTest::pooled(moments[i], moments[j], pooled).p_value(0.0, alternative));
    Ok(Comparisons::of(&levels, adjustment, p_value)?.titled("t tests with pooled SD", both_names(&x, &g)))
}

fn pairwise_wilcox_test(
    r: &mut Interpreter,
    x: Labelled<Sample>,
    g: Labelled<Value>,
    adjustment: Option<Adjustment>,
    paired: bool,
    LazyDots(mut options): LazyDots,
) -> Result<Value> {
    let (Grouped { levels, groups }, mut method) = (Grouped::split(r, &x.value.0, &g.value)?, None);
    options.push(Arg::named("paired", paired));
    let comparisons = Comparisons::of(&levels, adjustment, |i, j| {
        let result = run_test(r, "wilcox.test", [&groups[i], &groups[j]], &options)?;
        method = method.take().or_else(|| result.field("method").cloned());
        Ok(p_value_of(&result))
    })?;
    Ok(comparisons.titled(method, both_names(&x, &g)))
}

fn pairwise_prop_test(
    r: &mut Interpreter,
    x: Labelled<Numbers>,
    n: Labelled<Option<Numbers>>,
    adjustment: Option<Adjustment>,
    options: LazyDots,
) -> Result<Value> {
    let ((groups, data_name), counts) = (read_proportions(&x, &n)?, x.value.value());
    ensure!(groups.len() >= 2, "too few groups");
    let numbers = Value::numerals(Value::range(1, groups.len()));
    let levels = counts.labels(0).or(counts.names()).or(numbers.slice()).unwrap_or_default();
    let comparisons = Comparisons::of(&levels[..groups.len().min(levels.len())], adjustment, |i, j| {
        let (a, b) = (groups[i], groups[j]);
        Ok(p_value_of(&run_test(r, "prop.test", [&[a.successes, b.successes], &[a.trials, b.trials]], &options.0)?))
    })?;
    Ok(comparisons.titled("Pairwise comparison of proportions", data_name))
}
