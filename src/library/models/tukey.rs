//! Tukey's honest significant differences, with Kramer's (1956) allowance for groups of unequal size.

use super::fitted::{Fit, labelled_matrix};
use super::means::{Entries, TermTable};
use super::printing::with_digits;
use super::tables::rounded;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, Tukey};

builtins! {
    /// Compares every pair of groups after `aov`, with intervals and p-values that allow for how many pairs there are.
    ///
    /// - which: the terms to compare, if not all.
    ///
    /// > TukeyHSD(aov(weight ~ group, data = PlantGrowth))
    "TukeyHSD(x, which, ordered = FALSE, conf.level = 0.95, ...)" => tukey_hsd, generic, ignores_dots;

    /// Prints the comparisons that `TukeyHSD` made.
    ///
    /// > print(TukeyHSD(aov(weight ~ group, data = PlantGrowth)), digits = 3)
    "print.TukeyHSD(x, digits = getOption(\"digits\"), ...)" => print_comparisons, invisible, ignores_dots;
}

fn tukey_hsd(r: &mut Interpreter, object: Value, which: Option<Texts>, is_ordered: bool, level: f64) -> Result<Value> {
    if !object.inherits("aov") {
        let help = match object.inherits("lm") {
            true => "this fit came from `lm`, and `TukeyHSD` needs one from `aov`: write `TukeyHSD(aov(fit))`",
            false => "`TukeyHSD` needs a fit from `aov(y ~ group, data)` that has no `Error` term",
        };
        return Err(crate::eval::no_method("TukeyHSD", &object).help(help));
    }
    let fit = Fit::single(&object, "TukeyHSD")?;
    let mut tables = TermTable::all_of(r, fit, Entries::Means)?;
    if tables.is_empty() {
        return Err(
            error!("no factors in the fitted model").help("if numbers stand for groups, put them in `factor()`")
        );
    }
    if let Some(which) = which {
        tables.retain(|table| which.contains(&table.label));
        tables.sort_by_key(|table| which.iter().position(|label| *label == table.label));
        ensure!(!tables.is_empty(), "'which' specified no factors");
        if tables.len() < which.len() {
            warn("'which' specified some non-factors which will be dropped");
        }
    }
    let results = tables.iter().map(|table| Ok((table.label.clone(), comparisons(r, fit, table, is_ordered, level)?)));
    Ok(Value::record(results.collect::<Result<Vec<_>>>()?)
        .with_class(&["TukeyHSD", "multicomp"])
        .with("orig.call", fit.optional("call"))
        .with("conf.level", level)
        .with("ordered", is_ordered))
}

/// Names such as `OJ:0.5`, in the order of the cells.
fn cell_names(table: &TermTable) -> Vec<String> {
    let each = table.levels.iter().map(|(_, levels)| Vec::from_iter(levels.iter().map(Str::to_string)));
    each.reduce(|earlier, levels| levels.iter().flat_map(|b| earlier.iter().map(move |a| format!("{a}:{b}"))).collect())
        .unwrap_or_default()
}

fn comparisons(r: &mut Interpreter, fit: Fit, table: &TermTable, is_ordered: bool, level: f64) -> Result<Value> {
    let (means, names, variance) = (&table.entries, cell_names(table), fit.dispersion()?);
    crate::value::checked_length((means.len() as f64).powi(2))?;
    let mut cells: Vec<usize> = (0..means.len()).collect();
    if is_ordered {
        cells.sort_by(|&a, &b| means[a].total_cmp(&means[b]));
    }
    let range = Tukey::new(1.0, means.len() as f64, fit.df_residual()?);
    let (critical, mut labels, mut columns) = (range.quantile(level), Vec::new(), [const { Vec::new() }; 4]);
    for (k, &first) in cells.iter().enumerate() {
        for &second in &cells[k + 1..] {
            r.step()?;
            let difference = means[second] - means[first];
            let error = (variance / 2.0 * (table.counts[first].recip() + table.counts[second].recip())).sqrt();
            let p = if difference.is_nan() { NA_REAL } else { range.survival(difference.abs() / error) };
            let row = [difference, difference - critical * error, difference + critical * error, p];
            columns.iter_mut().zip(row).for_each(|(column, x)| column.push(x));
            labels.push(format!("{}-{}", names[second], names[first]));
        }
    }
    Ok(labelled_matrix(Value::texts(labels), ["diff", "lwr", "upr", "p adj"].into_iter().zip(columns)))
}

fn print_comparisons(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits()).clamp(1, 22);
    let percent = format_number(100.0 * x.attr("conf.level").and_then(Value::as_f64).unwrap_or(NA_REAL), 2);
    let mut report = Report::default();
    report.line(format!("  Tukey multiple comparisons of means\n    {percent}% family-wise confidence level"));
    report.lines(x.attr("ordered").is_some_and(Value::is_true).then_some("    factor levels have been ordered"));
    r.show(report.line(format!("\nFit: {}\n", Value::from(x.attr("orig.call").cloned()).deparsed())))?;
    let mut shown = Vec::new();
    for table in x.items().iter() {
        let mut cells = table.doubles()?.into_owned();
        let p_values = cells.split_off(cells.len().saturating_sub(table.row_count()));
        cells.extend(rounded(r, "round", &p_values, digits as f64)?);
        shown.push(Value::from(cells).with_shape_of(table));
    }
    r.print_default(&Value::from(shown).with_shape_of(&x), &with_digits(r, digits)).map(|()| x)
}
