//! Explaining an analysis of variance.

use super::assumptions::{INDEPENDENCE, equal_spread, normality};
use super::essay::{Essay, percent, shown, verdict};
use super::numbers;
use crate::library::prelude::*;
use crate::value::group::Groups;

pub fn explain_fit(r: &mut Interpreter, essay: &mut Essay, fit: &Value) -> Result<()> {
    explain_table(essay, &r.call_on("anova", fit)?)?;
    let (frame, residuals) = (r.call_on("model.frame", fit)?, numbers(fit, "residuals"));
    let factors: Vec<Value> = frame.items().iter().skip(1).filter(|column| !column.is_numeric()).cloned().collect();
    let groups: Vec<Vec<f64>> = Groups::of_rows(&factors)
        .members()
        .iter()
        .map(|rows| rows.iter().filter_map(|&i| residuals.get(i).copied()).collect())
        .collect();
    if groups.len() > 2 {
        essay.heading("Which groups differ").say(
            "A small p-value says only that the means are not all equal. TukeyHSD(fit) compares \
             each pair, and allows for the number of comparisons.",
        );
    }
    essay.heading("Conditions");
    if groups.iter().filter(|group| group.len() > 1).count() > 1 {
        essay.point(equal_spread(&groups, "among the groups"));
    }
    essay.point(normality(r, "the residuals", &residuals)).point(INDEPENDENCE);
    Ok(())
}

pub fn explain_table(essay: &mut Essay, table: &Value) -> Result<()> {
    let p_values = table
        .names()
        .unwrap_or_default()
        .iter()
        .find(|name| name.starts_with("Pr("))
        .map(|name| numbers(table, name))
        .unwrap_or_default();
    let rows = Frame::view(table).map(|frame| frame.row_names()).unwrap_or_default();
    let (terms, sums, freedoms) = (rows.strings()?, numbers(table, "Sum Sq"), numbers(table, "Df"));
    ensure!(p_values.iter().any(|p| !p.is_nan()), "this table has no test to explain");
    for (i, (term, &p)) in terms.iter().zip(&p_values).enumerate().filter(|(_, (_, p))| !p.is_nan()) {
        let is_comparison = term.parse::<usize>().is_ok();
        let subject = if is_comparison { format!("what model {term} adds") } else { term.to_string() };
        let given = if i > 0 && !is_comparison && terms[0] != "NULL" {
            ", once the terms above it are allowed for"
        } else {
            ""
        };
        essay.heading(&format!("The test of {subject}"));
        essay.say(format!(
            "Null hypothesis: the mean response does not depend on {subject}{given}. Alternative: it does."
        ));
        if let (Some(sum), Some(freedom), Some(error), Some(error_freedom)) =
            (sums.get(i), freedoms.get(i), sums.last(), freedoms.last())
        {
            let (between, within) = (sum / freedom, error / error_freedom);
            essay.say(
                "F compares the variation that the term accounts for with what is left over. It \
                 is near 1 when the term does nothing.",
            );
            essay.working(format!(
                "F = ({} / {freedom}) / ({} / {error_freedom}) = {} / {} = {}",
                shown(*sum),
                shown(*error),
                shown(between),
                shown(within),
                shown(between / within)
            ));
            essay.say(format!(
                "The term accounts for {} of the total variability.",
                percent(sum / sums.iter().sum::<f64>())
            ));
        }
        verdict(essay, p, &format!("the mean response depends on {subject}"));
    }
    Ok(())
}
