//! `influence.measures`: all the measures in one table, with the cases that stand out.

use super::fitted::{Fit, labelled_matrix};
use super::influence::Diagnosis;
use super::printing::with_digits;
use super::tables::{digits_or_fewer, rounded};
use crate::display::{PrintOptions, format_numbers, matrix_grid};
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, FisherF};
use crate::stats::model::Case;

builtins! {
    /// A table of every measure of influence, with a star on the cases that stand out.
    ///
    /// > summary(influence.measures(lm(dist ~ speed, data = cars)))
    "influence.measures(model)" => influence_measures;

    /// Prints every case's measures of influence.
    ///
    /// > print(influence.measures(lm(weight ~ height, data = women)))
    "print.infl(x, digits = max(3L, getOption(\"digits\") - 4L), ...)" => print_measures, invisible, ignores_dots;

    /// Prints the measures of influence of the cases that stand out.
    ///
    /// > summary(influence.measures(lm(weight ~ height, data = women)))
    "summary.infl(object, digits = max(2L, getOption(\"digits\") - 5L), ...)" => summarise_measures, invisible,
        ignores_dots;
}

fn influence_measures(r: &mut Interpreter, object: Value) -> Result<Value> {
    let cases = Diagnosis::of(&object, "influence.measures")?;
    let (count, rank) = (cases.qr.rows as f64, cases.qr.rank as f64);
    ensure!(count > rank, "too few cases i with h_ii > 0), n < k");
    let names = cases.fit.estimated_names(&cases.qr)?.into_elements::<Str>()?;
    let names = Value::texts(names.into_iter().map(|name| if name == "(Intercept)" { "1_".into() } else { name }));
    let names = r.call_on("abbreviate", &names)?.into_elements::<Str>()?;
    let (mut columns, mut flags) = (Vec::new(), Vec::new());
    let mut add = |name: String, values: Vec<f64>, stands_out: &dyn Fn(f64) -> bool| {
        flags.extend(values.iter().map(|&x| stands_out(x)));
        columns.push((name, values));
    };
    for (name, changes) in names.iter().zip(cases.scaled_changes()) {
        add(format!("dfb.{name}"), changes, &|change| change.abs() > 1.0);
    }
    add("dffit".into(), cases.measure(Case::dffits), &|x| x.abs() > 3.0 * (rank / (count - rank)).sqrt());
    add("cov.r".into(), cases.covariance_ratios(), &|ratio| (1.0 - ratio).abs() > 3.0 * rank / (count - rank));
    let median_f = FisherF::new(rank, count - rank).quantile(0.5);
    add("cook.d".into(), cases.cooks_distances()?, &|distance| distance > median_f);
    add("hat".into(), cases.measure(|case| case.leverage), &|leverage| leverage > 3.0 * rank / count);
    let table = labelled_matrix(cases.names.clone(), columns);
    let flags = Value::from(flags).with_shape_of(&table);
    Ok(Value::record([("infmat", table), ("is.inf", flags), ("call", cases.fit.optional("call"))])
        .with_class(&["infl"]))
}

/// The result of `influence.measures`, read back for printing.
struct Measures<'a> {
    table: &'a Value,
    flags: &'a Value,
    /// Whether each case stands out on any measure.
    is_flagged: Vec<bool>,
    call: String,
}

impl<'a> Measures<'a> {
    fn read(x: &'a Value) -> Result<Measures<'a>> {
        let (table, flags) = (Fit(x).part("infmat")?, Fit(x).part("is.inf")?);
        ensure!(table.matrix_shape().is_some() && table.dim() == flags.dim(), "invalid 'infl' object");
        let (rows, marks) = (table.row_count(), flags.logicals()?);
        let is_flagged = (0..rows).map(|i| marks.iter().skip(i).step_by(rows).any(|mark| mark.is_true())).collect();
        Ok(Measures { table, flags, is_flagged, call: Fit(x).optional("call").deparsed_lines().join(" ") })
    }
}

fn print_measures(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let measures = Measures::read(&x)?;
    let mut grid = matrix_grid(measures.table, &with_digits(r, digits_or_fewer(r, digits, 4)));
    grid.columns.push(Column::new(
        "inf",
        measures.is_flagged.iter().map(|&flag| if flag { "*" } else { " " }.into()).collect(),
    ));
    r.show(Report::default().line(format!("Influence measures of\n\t {} :\n", measures.call)).grid(grid))?;
    Ok(x.clone())
}

fn summarise_measures(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (measures, mut report) = (Measures::read(&x)?, Report::default());
    report.line(format!("Potentially influential observations of\n\t {} :", measures.call));
    let rows: Vec<usize> = (0..measures.is_flagged.len()).filter(|&i| measures.is_flagged[i]).collect();
    if rows.is_empty() {
        return r.show(report.line("NONE")).map(|()| Value::zeros(Kind::Double, 0));
    }
    let (table, flags) = (measures.table.take_rows(&rows)?, measures.flags.take_rows(&rows)?);
    let decimals = digits.unwrap_or(r.options.digits().saturating_sub(5).max(2));
    let cells = format_numbers(&rounded(r, "round", &table.doubles()?, decimals as f64)?, r.options.digits());
    let flags = flags.logicals()?;
    let cells = cells.into_iter().zip(flags.iter()).map(|(cell, flag)| if flag.is_true() { cell + "_*" } else { cell });
    let options = PrintOptions { quote: false, ..r.options.printing() };
    r.show(report.line("").grid(matrix_grid(&Value::texts(cells).with_shape_of(&table), &options)))?;
    Ok(table)
}
