//! Tests that condition on a table's margins: Fisher's, and that of Mantel and Haenszel.

use super::Htest;
use super::arguments::{Counts, Level, checked_counts, cross};
use super::htest::{simulated, with_correction};
use crate::library::distributions::with_generator;
use crate::library::prelude::*;
use crate::stats::inference::contingency::{self, MantelHaenszel, Table};
use crate::stats::inference::odds_ratio::FirstCell;
use crate::stats::inference::{Alternative, exact_table};
use crate::stats::sum::total;

builtins! {
    /// Tests exactly whether the rows and columns of a table are independent, which suits small counts.
    ///
    /// - x: a two-way table, or a categorical variable.
    /// - y: a second categorical variable.
    /// - or: the odds ratio under the null hypothesis, for a 2 by 2 table.
    /// - workspace: has no effect, since memory is taken as it is needed.
    /// - simulate.p.value: `TRUE` to find the p-value of a larger table from `B` random ones.
    ///
    /// > fisher.test(matrix(c(3, 1, 1, 3), 2))
    "fisher.test(x, y = NULL, workspace = 200000, hybrid = FALSE, hybridPars = c(expect = 5, percent = 80, Emin = 1), control = list(), or = 1, alternative = \"two.sided\", conf.int = TRUE, conf.level = 0.95, simulate.p.value = FALSE, B = 2000)"
        => fisher_test, refuses("hybrid hybridPars control");

    /// Tests whether two categorical variables are independent within each level of a third.
    ///
    /// - x: a three-way table whose last dimension is the strata, or the first of three variables.
    ///
    /// > mantelhaen.test(UCBAdmissions)
    "mantelhaen.test(x, y = NULL, z = NULL, alternative = c(\"two.sided\", \"less\", \"greater\"), correct = TRUE, exact = FALSE, conf.level = 0.95)"
        => mantelhaen_test;
}

/// The most cases in a table for an exact test, whose memory grows with their number.
const MOST_CASES: f64 = 2e8;

fn fisher_test(
    r: &mut Interpreter,
    x: Labelled<Value>,
    y: Labelled<Option<Value>>,
    _workspace: f64,
    null: f64,
    alternative: Alternative,
    wants_interval: bool,
    Level(level): Level,
    simulate: bool,
    replicates: usize,
) -> Result<Htest> {
    const METHOD: &str = "Fisher's Exact Test for Count Data";
    let Counts { table, data_name, .. } = Counts::read(r, x, y, "'x' and 'y' must have at least 2 levels")?;
    ensure!(matches!(table.shape(), (2.., 2..)), "'x' must have at least 2 rows and columns");
    ensure!(null >= 0.0, "'or' must be a single number between 0 and Inf");
    let table = rounded(table)?;
    if table.shape() == (2, 2) {
        let cell = FirstCell::of(&table);
        return Ok(Htest::default()
            .p_value(cell.p_value(null, alternative))
            .interval(wants_interval.then(|| cell.interval(alternative, level)), level)
            .estimate("odds ratio", cell.estimate(), null)
            .alternative(alternative)
            .titled(METHOD, data_name));
    }
    let (p_value, method) = if simulate {
        let table = table.without_empty_margins();
        ensure!(table.shape().0 >= 2, "need 2 or more non-zero row marginals");
        ensure!(table.shape().1 >= 2, "need 2 or more non-zero column marginals");
        (with_generator(r, |g| exact_table::simulated_p_value(&table, g, replicates))?, simulated(METHOD, replicates))
    } else {
        let too_large = || {
            error!("the table is too large for an exact p-value").help("use `simulate.p.value = TRUE`, or `chisq.test`")
        };
        (exact_table::p_value(&table).ok_or_else(too_large)?, METHOD.into())
    };
    Ok(Htest::default().p_value(p_value).alternative(alternative).titled(method, data_name))
}

fn rounded(table: Table) -> Result<Table> {
    ensure!(table.total <= MOST_CASES, "'x' has entries too large for an exact test");
    let fractional = || table.counts.iter().copied().filter(|count| count.fract() != 0.0);
    let change = total(fractional().map(|count| (count - count.round_ties_even()).abs())) / total(fractional());
    if change > 1.5e-8 {
        let change = crate::display::format_number(change, 7);
        warn(format!("'x' has been rounded to integer: Mean relative difference: {change}"));
    }
    Ok(Table::new(table.counts.iter().map(|count| count.round_ties_even()).collect(), table.shape().0))
}

fn mantelhaen_test(
    r: &mut Interpreter,
    x: Labelled<Value>,
    y: Labelled<Option<Value>>,
    z: Labelled<Option<Value>>,
    alternative: Alternative,
    correct: bool,
    exact: bool,
    Level(level): Level,
) -> Result<Htest> {
    let (array, data_name) = match (x.value.dim(), &y.value, &z.value) {
        (Some(_), ..) => (x.value.clone(), x.label()),
        (None, None, _) => bail!("if 'x' is not an array, 'y' must be given"),
        (None, _, None) => bail!("if 'x' is not an array, 'z' must be given"),
        (None, Some(second), Some(third)) => {
            (cross(r, &[&x.value, second, third], Value::Null)?, [x.label(), y.label(), z.label()].join(" and "))
        }
    };
    let strata = strata(&array)?;
    if array.extents()[..2] != [2, 2] {
        let test = contingency::general_association(&strata)
            .ok_or_else(|| error!("a row or a column is empty in every stratum"))?;
        return Ok(
            Htest::chi_squared("Cochran-Mantel-Haenszel M^2", test).titled("Cochran-Mantel-Haenszel test", data_name)
        );
    }
    let (test, estimate, interval, method) = if exact {
        let test = Htest::of("S", total(strata.iter().map(|table| table.counts[0])));
        let cells = strata.into_iter().map(|table| rounded(table).map(|table| FirstCell::of(&table)));
        let Some(cell) = cells.collect::<Result<Vec<_>>>()?.into_iter().reduce(FirstCell::plus) else {
            bail!("not enough data")
        };
        let method = "Exact conditional test of independence in 2 x 2 x k tables".into();
        (test.p_value(cell.p_value(1.0, alternative)), cell.estimate(), cell.interval(alternative, level), method)
    } else {
        let pooled = MantelHaenszel::new(&strata, correct);
        let test = Htest::of("Mantel-Haenszel X-squared", pooled.chi_squared().statistic).df(1.0);
        let method = format!("Mantel-Haenszel chi-squared test {}", with_correction(pooled.correction > 0.0));
        (test.p_value(pooled.p_value(alternative)), pooled.odds_ratio(), pooled.interval(alternative, level), method)
    };
    Ok(test
        .interval(interval, level)
        .estimate("common odds ratio", estimate, 1.0)
        .alternative(alternative)
        .titled(method, data_name))
}

fn strata(array: &Value) -> Result<Vec<Table>> {
    let [rows, columns, layers] = array.extents()[..] else { bail!("'x' must be a 3-dimensional array") };
    ensure!(rows.min(columns).min(layers) >= 2, "each dimension in table must be >= 2");
    let counts = checked_counts(array)?;
    let strata: Vec<Table> = counts.chunks(rows * columns).map(|layer| Table::new(layer.to_vec(), rows)).collect();
    ensure!(strata.iter().all(|table| table.total >= 2.0), "sample size in each stratum must be > 1");
    Ok(strata)
}
