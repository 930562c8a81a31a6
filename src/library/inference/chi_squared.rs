//! Chi-squared tests on counts.

use super::Htest;
use super::arguments::{Counts, UNEQUAL_LENGTHS, as_matrix_if_frame, both_names, checked_counts, ensure_same_length};
use super::htest::{simulated, warn_if_sparse};
use crate::library::distributions::with_generator;
use crate::library::prelude::*;
use crate::stats::inference::contingency::{self, Expectation};
use crate::stats::sum::sum;
use crate::value::checked_length;

builtins! {
    /// Tests whether counts fit given probabilities, or whether the rows and columns of a table are independent.
    ///
    /// - x: a vector of counts, a two-way table, or a categorical variable.
    /// - y: a second categorical variable.
    /// - correct: `FALSE` for no continuity correction in a 2 by 2 table.
    /// - p: the probabilities under the null hypothesis, for a vector of counts.
    /// - simulate.p.value: `TRUE` to find the p-value from `B` random tables, which suits small counts.
    ///
    /// > chisq.test(c(61, 139, 48), p = c(0.25, 0.5, 0.25))
    /// > chisq.test(table(penguins$species, penguins$island))
    "chisq.test(x, y = NULL, correct = TRUE, p = rep(1/length(x), length(x)), rescale.p = FALSE, simulate.p.value = FALSE, B = 2000)"
        => chisq_test;

    /// Tests whether paired answers change as often in one direction as in the other.
    ///
    /// - x: a square table of the first answers against the second, or the first answers.
    ///
    /// > mcnemar.test(matrix(c(54, 9, 23, 34), 2))
    "mcnemar.test(x, y = NULL, correct = TRUE)" => mcnemar_test;
}

fn chisq_test(
    r: &mut Interpreter,
    mut x: Labelled<Value>,
    y: Labelled<Option<Value>>,
    correct: bool,
    p: Option<Numbers>,
    rescale: bool,
    simulate: bool,
    replicates: usize,
) -> Result<Htest> {
    let replicates = simulate.then_some(replicates);
    x.value = as_matrix_if_frame(r, x.value)?;
    if x.value.matrix_shape().is_some_and(|(rows, columns)| rows.min(columns) == 1) {
        x.value = x.value.without_attributes();
    }
    if x.value.dim().is_some_and(|dim| dim.len() > 2) {
        return Err(
            error!("invalid 'x'").help("for a table of three or more ways, see `margin.table` and `mantelhaen.test`")
        );
    }
    if x.value.matrix_shape().is_none() && y.value.is_none() {
        return goodness_of_fit(r, x, p, rescale, replicates);
    }
    if let (Some(second), None) = (&y.value, x.value.matrix_shape()) {
        note_if_probabilities(r, second, &y.expr);
    }
    let counts = Counts::read(r, x, y, "'x' and 'y' must have at least 2 levels")?;
    independence(r, counts, correct, replicates)
}

fn note_if_probabilities(r: &mut Interpreter, y: &Value, expr: &Value) {
    if y.slice::<f64>().is_some_and(|y| y.iter().all(|&p| p > 0.0 && p < 1.0) && (sum(y) - 1.0).abs() < 1e-6) {
        r.note_trap(
            "the second argument is being used as a second categorical variable, not as probabilities",
            &[format!("to test the fit of the counts, write `p = {}`", expr.deparsed())],
        );
    }
}

fn goodness_of_fit(
    r: &mut Interpreter,
    x: Labelled<Value>,
    p: Option<Numbers>,
    rescale: bool,
    replicates: Option<usize>,
) -> Result<Htest> {
    const METHOD: &str = "Chi-squared test for given probabilities";
    let observed = checked_counts(&x.value)?;
    let (n, k) = (sum(&observed), observed.len());
    ensure!(n > 0.0, "at least one entry of 'x' must be positive");
    ensure!(k >= 2, "'x' must at least have 2 elements");
    note_if_uncounted(r, &x);
    let probabilities =
        p.as_ref().map_or_else(|| Ok(vec![1.0 / k as f64; k]), |p| checked_probabilities(p, k, rescale))?;
    let expectation = Expectation::multinomial(n, &probabilities);
    let test = match replicates {
        Some(replicates) => {
            checked_length(n)?;
            let p_value = with_generator(r, |g| contingency::simulate_fit(g, replicates, &observed, &probabilities))?;
            by_simulation(&expectation, &observed, p_value).titled(simulated(METHOD, replicates), x.label())
        }
        None => approximately(&expectation, &observed, 0.0).titled(METHOD, x.label()),
    };
    let expected = Value::from(&expectation.counts[..]).with("names", x.value.names_value().cloned());
    Ok(with_residuals(test, &x.value, &observed, expected, &expectation))
}

/// A long column with only a few different values holds one code for each case, not counts.
fn note_if_uncounted(r: &mut Interpreter, x: &Labelled<Value>) {
    let (cases, codes) = (x.value.len(), crate::value::group::Groups::of(&x.value).count());
    if x.expr.args_of("$").is_some() && cases >= 20 && codes <= 5 {
        let message = format!("the {cases} values were taken as the counts of {cases} categories");
        r.note_trap(&message, &[format!("count the cases in each category first: chisq.test(table({}))", x.label())]);
    }
}

fn checked_probabilities(p: &[f64], categories: usize, rescale: bool) -> Result<Vec<f64>> {
    ensure_same_length(categories, p.len(), "'x' and 'p' must have the same number of elements")?;
    ensure!(p.iter().all(|&p| p >= 0.0), "probabilities must be non-negative.");
    let whole = sum(p);
    if (whole - 1.0).abs() <= f64::EPSILON.sqrt() {
        return Ok(p.to_vec());
    }
    if !rescale {
        let help = match crate::display::format_number(whole, 10) {
            total if total == "100" => "`p` takes proportions, not percentages: divide them by 100".to_owned(),
            total => format!("those in `p` sum to {total}; `rescale.p = TRUE` divides by that"),
        };
        return Err(error!("probabilities must sum to 1.").help(help));
    }
    Ok(p.iter().map(|p| p / whole).collect())
}

fn independence(r: &mut Interpreter, counts: Counts, correct: bool, replicates: Option<usize>) -> Result<Htest> {
    const METHOD: &str = "Pearson's Chi-squared test";
    let Counts { value, table, data_name } = counts;
    ensure!(table.total > 0.0, "at least one entry of 'x' must be positive");
    let (expectation, observed) = (table.expectation(), &table.counts);
    if replicates.is_some() && table.has_empty_margin() {
        warn("cannot compute simulated p-value with zero marginals");
    }
    let test = if let Some(replicates) = replicates.filter(|_| !table.has_empty_margin()) {
        checked_length(table.total)?;
        ensure!(observed.iter().all(|count| count.fract() == 0.0), "a simulated p-value needs whole counts");
        let p_value =
            with_generator(r, |g| table.simulate(g, replicates, |counts| expectation.test(counts, 0.0).statistic))?;
        by_simulation(&expectation, observed, p_value).titled(simulated(METHOD, replicates), data_name)
    } else {
        let correction =
            if correct && table.shape() == (2, 2) { expectation.continuity_correction(observed) } else { 0.0 };
        let remark = if correction > 0.0 { " with Yates' continuity correction" } else { "" };
        approximately(&expectation, observed, correction)
            .with_integer_df()
            .titled(format!("{METHOD}{remark}"), data_name)
    };
    Ok(with_residuals(test, &value, observed, Value::from(&expectation.counts[..]).with_shape_of(&value), &expectation))
}

fn approximately(expectation: &Expectation, observed: &[f64], correction: f64) -> Htest {
    warn_if_sparse(expectation.counts.iter().copied());
    Htest::chi_squared("X-squared", expectation.test(observed, correction))
}

fn by_simulation(expectation: &Expectation, observed: &[f64], p_value: f64) -> Htest {
    Htest::of("X-squared", expectation.test(observed, 0.0).statistic).df(Logical::Na).p_value(p_value)
}

fn with_residuals(test: Htest, given: &Value, observed: &[f64], expected: Value, expectation: &Expectation) -> Htest {
    let residuals = |variances| Value::from(expectation.residuals(observed, variances)).with_attributes_of(given);
    test.field("observed", given.clone())
        .field("expected", expected)
        .field("residuals", residuals(&expectation.counts))
        .field("stdres", residuals(&expectation.variances))
}

fn mcnemar_test(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Option<Value>>, correct: bool) -> Result<Htest> {
    const UNEQUAL_LEVELS: &str = "'x' and 'y' must have the same number of levels (minimum 2)";
    let table = match &y.value {
        // A factor's unused levels count here, since they keep the table square.
        Some(second) if x.value.matrix_shape().is_none() => {
            ensure_same_length(x.value.len(), second.len(), UNEQUAL_LENGTHS)?;
            let table =
                r.call_base("table", vec![Arg::named("x", x.value.clone()), Arg::named("y", second.clone())])?;
            ensure!(is_square(&table), "{UNEQUAL_LEVELS}");
            Some(table)
        }
        _ => None,
    };
    let data_name = if table.is_some() { both_names(&x, &y) } else { x.label() };
    let Counts { value, table, .. } =
        Counts::read(r, Labelled { value: table.unwrap_or(x.value), ..x }, y, UNEQUAL_LEVELS)?;
    ensure!(is_square(&value), "'x' must be square with at least two rows and columns");
    let corrects = correct && table.shape() == (2, 2) && table.counts[1] != table.counts[2];
    let remark = if corrects { " with continuity correction" } else { "" };
    Ok(Htest::chi_squared("McNemar's chi-squared", table.symmetry(f64::from(corrects)))
        .titled(format!("McNemar's Chi-squared test{remark}"), data_name))
}

fn is_square(table: &Value) -> bool {
    table.matrix_shape().is_some_and(|(rows, columns)| rows == columns && rows >= 2)
}
