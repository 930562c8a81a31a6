//! `aov`: a linear model seen as an analysis of variance, in one stratum or in several.

use super::anova::{Source, variance_table};
use super::design::Design;
use super::fitted::{Fit, list_of_present};
use super::linear::{FrameArguments, RANK_TOLERANCE, Regression, provenance};
use super::missing::deletion_notice;
use super::printing::call_text;
use super::tables::{TableStyle, anova_report, rounded};
use super::{Formula, NaAction, Terms, traps};
use crate::display::{format_number, format_numbers, text};
use crate::library::prelude::*;
use crate::stats::model::{Qr, dot};

builtins! {
    /// Fits an analysis of variance, which compares the means of groups. `summary` gives its table.
    ///
    /// - formula: `y ~ group`, `y ~ a * b`, or `y ~ treatment + Error(subject)` for repeated measures.
    ///
    /// > summary(aov(weight ~ group, data = PlantGrowth))
    "aov(formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, ..., subset, weights, na.action, offset)"
        => aov, refuses("projections qr ...");

    /// The table of an analysis of variance, with an F test for each term.
    ///
    /// - split: for each factor, a named list of the contrasts that are to have rows of their own.
    ///
    /// > summary(aov(len ~ supp * factor(dose), data = ToothGrowth))
    "summary.aov(object, intercept = FALSE, split, expand.split = TRUE, keep.zero.df = TRUE, ...)" => summary,
        refuses("expand.split keep.zero.df"), ignores_dots;

    /// The table of each stratum of an analysis of variance with an `Error` term.
    ///
    /// > summary(aov(extra ~ group + Error(ID), data = sleep))
    "summary.aovlist(object, ...)" => |r: &mut Interpreter, x: Value| {
        let tables = strata(&x).map(|(name, fit)| Ok((format!("Error: {name}"), summary(r, fit.clone(), false, None)?)));
        Ok(Value::record(tables.collect::<Result<Vec<_>>>()?).with_class(&["summary.aovlist"]))
    }, refuses("...");

    /// Prints the sums of squares of an analysis of variance.
    ///
    /// > print(aov(weight ~ group, data = PlantGrowth))
    "print.aov(x, ...)" => |r: &mut Interpreter, x: Value| {
        let mut report = Report::default();
        add_sums_of_squares(r, report.line(format!("Call:\n   {}", call_text(Fit(&x)))), Fit(&x))?;
        r.show(&report).map(|()| x)
    }, invisible, refuses("...");

    /// Prints the sums of squares in each stratum.
    ///
    /// > print(aov(extra ~ group + Error(ID), data = sleep))
    "print.aovlist(x, ...)" => print_strata, invisible, refuses("...");

    /// Prints the table of an analysis of variance.
    ///
    /// > print(summary(aov(weight ~ group, data = PlantGrowth)), digits = 6)
    "print.summary.aov(x, digits = max(3L, getOption(\"digits\") - 3L), symbolic.cor = FALSE, signif.stars = getOption(\"show.signif.stars\"), ...)"
        => print_summary, invisible, refuses("symbolic.cor"), ignores_dots;

    /// Prints the table of each stratum.
    ///
    /// > print(summary(aov(extra ~ group + Error(ID), data = sleep)))
    "print.summary.aovlist(x, digits = NULL, signif.stars = NULL, ...)" => |r: &mut Interpreter, x: Value, digits, stars| {
        for (name, tables) in strata(&x) {
            r.write(&format!("\n{name}\n"))?;
            print_summary(r, tables.clone(), digits, stars)?;
        }
        Ok(x.clone())
    }, invisible, ignores_dots;

    /// The coefficients in each stratum.
    ///
    /// > coef(aov(extra ~ group + Error(ID), data = sleep))
    "coef.aovlist(object, ...)" => |r: &mut Interpreter, x: Value| {
        let each = x.items().iter().map(|fit| r.call_on("coef", fit)).collect::<Result<Value>>()?;
        Ok(each.with_shape_of(&x).with_class(&["listof"]))
    }, ignores_dots;
}

fn aov(
    r: &mut Interpreter,
    call: MatchedCall,
    formula: Lazy,
    data: Lazy,
    contrasts: Value,
    subset: Lazy,
    weights: Lazy,
    na_action: NaAction,
    offset: Lazy,
) -> Result<Value> {
    let arguments = FrameArguments { formula, data, subset, weights, na_action, offset };
    let (terms, data) = arguments.terms_and_data(r)?;
    if let [position, others @ ..] = &terms.calls_to("Error")[..] {
        ensure!(others.is_empty(), "there are {} Error terms: only 1 is allowed", others.len() + 1);
        let error_term = terms.variables[*position].clone();
        let strata = stratified(r, &arguments, &terms.formula, error_term, &data, &contrasts)?;
        return Ok(strata.with("call", call.0).with("terms", terms.to_value()));
    }
    let frame = arguments.frame(r, terms, &data)?;
    traps::note_numbered_groups(r, &frame);
    let design = Design::of(r, &frame, &contrasts)?;
    let regression = Regression::of(&frame, &design)?;
    let mut parts = regression.fit()?;
    parts.extend(provenance(call.0, &frame, &regression)?);
    parts.push(("model", frame.into_value()));
    let has_several_responses = regression.response.len() > design.rows;
    Ok(list_of_present(parts).with_class(if has_several_responses {
        &["maov", "aov", "mlm", "lm"]
    } else {
        &["aov", "lm"]
    }))
}

/// Rotates the data so that each term of the error model has rows of its own, and fits the
/// treatments within each of those strata (Chambers and Hastie 1992, chapter 5).
fn stratified(
    r: &mut Interpreter,
    arguments: &FrameArguments,
    formula: &Formula,
    error_term: Value,
    data: &Value,
    contrasts: &Value,
) -> Result<Value> {
    let with = |predictors: Value| Formula { predictors, ..formula.clone() };
    let Some([units]) = error_term.args_of("Error") else { bail!("Error() takes one term, such as Error(subject)") };
    let treatments = Terms::expand(with(Call::to("-", [formula.predictors.clone(), error_term.clone()]).into()))?;
    let treatments = treatments.simplified_formula();
    let everything = with(Call::to("+", [treatments.predictors.clone(), units.value.clone()]).into());
    let whole = arguments.frame(r, Terms::expand(everything)?, data)?;
    let frame_of = |formula: Formula| whole.clone().for_terms(Terms::expand(formula)?);
    let (frame, unit_frame) = (frame_of(treatments)?, frame_of(with(units.value.clone()))?);
    let (design, unit_design) = (Design::of(r, &frame, contrasts)?, Design::of(r, &unit_frame, &Value::Null)?);
    let plain = Regression::of(&frame, &design)?;
    if plain.weights.is_some() || plain.offset.is_some() || plain.response.len() != design.rows {
        return Err(Error::unsupported("weights, offsets or several responses together with an `Error` term"));
    }
    let qr = Qr::new(unit_design.slices().concat(), design.rows, unit_design.columns.len(), RANK_TOLERANCE);
    if qr.rank < unit_design.columns.len() {
        warn("Error() model is singular");
    }
    let rotated = |column: &[f64]| {
        let mut column = column.to_vec();
        qr.apply_transposed(&mut column);
        column
    };
    let (y, columns) = (rotated(&plain.response.doubles()?), design.transformed(design.rows, |_, x| Some(rotated(x))));
    let names = [&["(Intercept)".into()], &unit_frame.terms.labels()[..], &["Within".into()]].concat();
    let stratum_of: Vec<usize> = (0..qr.rows)
        .map(|i| if i < qr.rank { unit_design.columns[qr.pivot[i]].term } else { names.len() - 1 })
        .collect();
    let (mut fits, mut start) = (Vec::new(), 0);
    for run in stratum_of.chunk_by(|a, b| a == b) {
        let rows = start..start + run.len();
        let has_effect = |x: &[f64]| dot(&x[rows.clone()], &x[rows.clone()]) > 1e-10 * dot(x, x);
        let within = columns.transformed(run.len(), |_, x| has_effect(x).then(|| x[rows.clone()].to_vec()));
        let row_names = Value::numerals(Value::range(start as i32 + 1, run.len()));
        let mut parts = Regression {
            design: &within,
            response: y[rows.clone()].into(),
            row_names,
            ..Regression::of(&frame, &design)?
        }
        .fit()?;
        parts.push(("terms", frame.terms.to_value()));
        fits.push((names[run[0]].clone(), list_of_present(parts).with_class(&["aov", "lm"])));
        start = rows.end;
    }
    Ok(Value::record(fits).with_class(&["aovlist", "listof"]))
}

/// The items of a list of strata, other than that of the grand mean.
fn strata(list: &Value) -> impl Iterator<Item = (&Str, &Value)> {
    let items = list.names().unwrap_or_default().iter().zip(list.slice::<Value>().unwrap_or_default());
    items.filter(|(name, _)| *name != "(Intercept)")
}

fn summary(r: &mut Interpreter, object: Value, has_intercept: bool, split: Option<Value>) -> Result<Value> {
    let (fit, split) = (Fit(&object), Value::from(split));
    let tables = if object.inherits("mlm") {
        let table = |(name, model): (Str, Value)| {
            Ok((format!(" Response {name}"), table_of(r, Fit(&model), has_intercept, &split)?))
        };
        Value::record(fit.split()?.into_iter().map(table).collect::<Result<Vec<_>>>()?)
    } else {
        vec![table_of(r, fit, has_intercept, &split)?].into()
    };
    Ok(tables.with_class(&["summary.aov", "listof"]).with("na.action", fit.optional("na.action")))
}

fn table_of(r: &mut Interpreter, fit: Fit, has_intercept: bool, split: &Value) -> Result<Value> {
    let mut sources = Vec::new();
    for source in Source::all_of(r, fit)? {
        let parts = split_source(fit, &source, split)?;
        sources.extend(std::iter::once(source).chain(parts));
    }
    let mut table = variance_table(fit, &sources)?;
    table.rows = text::justify(&table.rows, Align::Left).into_iter().map(Str::from).collect();
    let skipped = usize::from(!has_intercept && sources.first().is_some_and(|source| source.term == 0));
    let mut shown = skipped..table.rows.len();
    if fit.df_residual()? == 0.0 {
        shown.end -= 1;
        table.columns.truncate(3);
    }
    table.rows = table.rows[shown.clone()].to_vec();
    table.columns.iter_mut().for_each(|(_, values)| *values = values[shown.clone()].to_vec());
    Ok(table.into_value())
}

/// The rows into which `split` divides a term: directly, or through a factor that is part of it.
fn split_source(fit: Fit, source: &Source, split: &Value) -> Result<Vec<Source>> {
    let factors: Vec<&str> = source.label.split(':').collect();
    let named: Vec<usize> = (0..factors.len()).filter(|&i| split.field(factors[i]).is_some()).collect();
    let contrast_count = |name: &&str| {
        fit.0.field("xlevels").and_then(|all| all.field(name)).map_or(1, |levels| levels.len().max(2) - 1)
    };
    let (groups, stride, period) = match (split.field(&source.label), &named[..]) {
        (Some(groups), _) => (groups, 1, source.effects.len()),
        (None, []) => return Ok(Vec::new()),
        (None, &[i]) => (
            split.field(factors[i]).unwrap_or(split),
            factors[..i].iter().map(contrast_count).product(),
            contrast_count(&factors[i]),
        ),
        _ => return Err(Error::unsupported("`split` for two factors of one interaction")),
    };
    let part = |(name, contrasts): (&Str, &Value)| {
        let contrasts = contrasts.integers()?;
        let chosen =
            source.effects.iter().enumerate().filter(|(k, _)| contrasts.contains(&((k / stride % period) as i32 + 1)));
        Ok(Source {
            label: format!("  {}: {name}", source.label).into(),
            term: source.term,
            effects: chosen.map(|(_, &k)| k).collect(),
        })
    };
    groups.names().unwrap_or_default().iter().zip(groups.items().iter()).map(part).collect()
}

fn print_summary(r: &mut Interpreter, x: Value, digits: Option<usize>, has_stars: Option<bool>) -> Result<Value> {
    let mut report = Report::default();
    if let [table] = &x.items()[..] {
        report.append(anova_report(r, table, &TableStyle::new(r, digits, 3, has_stars))?);
    } else {
        for (name, table) in strata(&x) {
            report
                .line(format!("{name} :"))
                .append(anova_report(r, table, &TableStyle::new(r, digits, 2, has_stars))?)
                .line("");
        }
    }
    r.show(report.lines(deletion_notice(x.attr("na.action")))).map(|()| x)
}

fn add_sums_of_squares(r: &mut Interpreter, report: &mut Report, fit: Fit) -> Result<()> {
    let (mut sources, digits, residual_df) = (Source::all_of(r, fit)?, r.options.digits(), fit.df_residual()?);
    sources.retain(|source| source.term > 0);
    let models = if fit.0.inherits("mlm") { fit.split()? } else { vec![("Sum of Squares".into(), fit.0.clone())] };
    let tables = models.iter().map(|(_, model)| variance_table(Fit(model), &sources)).collect::<Result<Vec<_>>>()?;
    let Some(first) = tables.first() else { bail!("the model has no response") };
    let count = sources.len() + usize::from(residual_df > 0.0);
    let squares: Vec<f64> = (0..count).flat_map(|i| tables.iter().map(move |table| table.columns[1].1[i])).collect();
    let cells = format_numbers(&rounded(r, "zapsmall", &squares, digits as f64)?, digits);
    let column = |(i, squares): (usize, &[String])| {
        Column::new(&first.rows[i], [squares, &[first.columns[0].1[i].to_string()]].concat())
    };
    let labels: Vec<&str> = models.iter().map(|(name, _)| name.as_str()).chain(["Deg. of Freedom"]).collect();
    report
        .line("\nTerms:")
        .grid(Grid::new(&labels, cells.chunks(tables.len()).enumerate().map(column).collect()))
        .line("");
    if residual_df > 0.0 {
        let sigmas: Vec<String> =
            tables.iter().map(|table| format_number(table.columns[2].1[sources.len()].sqrt(), digits)).collect();
        report.line(format!(
            "Residual standard error{}: {}",
            if sigmas.len() > 1 { "s" } else { "" },
            sigmas.join(" ")
        ));
    }
    if !sources.is_empty() {
        let qr = fit.qr()?;
        let width = qr.pivot.len();
        report.lines((qr.rank < width).then(|| format!("{} out of {width} effects not estimable", width - qr.rank)));
        report.line(if has_orthogonal_columns(&qr) {
            "Estimated effects are balanced"
        } else {
            "Estimated effects may be unbalanced"
        });
    }
    report.lines(deletion_notice(fit.omitted()));
    Ok(())
}

fn has_orthogonal_columns(qr: &Qr) -> bool {
    let size = qr.rank;
    let above: f64 = (0..size).flat_map(|j| (0..j).map(move |i| qr.upper(i, j).abs())).sum();
    above <= f64::EPSILON.sqrt() * (0..size).map(|j| qr.upper(j, j).abs()).sum::<f64>()
}

fn print_strata(r: &mut Interpreter, x: Value) -> Result<Value> {
    let mut report = Report::default();
    report.line(format!("\nCall:\n{}", Value::from(x.attr("call").cloned()).deparsed_lines().join("\n")));
    if let Some(mean) = x.field("(Intercept)").and_then(|fit| fit.field("coefficients")?.item(0).as_f64()) {
        report.line(format!("\nGrand Mean: {}", format_number(mean, r.options.digits())));
    }
    for (number, (name, fit)) in (1..).zip(strata(&x)) {
        add_sums_of_squares(r, report.line(format!("\nStratum {number}: {name}")), Fit(fit))?;
    }
    r.show(&report).map(|()| x)
}
