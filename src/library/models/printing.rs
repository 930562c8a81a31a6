//! Printing linear and generalised linear models and their summaries.

use super::fitted::Fit;
use super::missing::deletion_notice;
use super::tables::{TableStyle, coefficient_report, digits_or_fewer, rounded};
use crate::display::{NumberFormat, PrintOptions, format_number, format_numbers, format_p_values, matrix_grid, text};
use crate::library::prelude::*;
use crate::stats::describe::{QuantileType, quantiles};
use crate::stats::distribution::{Distribution, FisherF};

builtins! {
    /// Prints the call and the coefficients of a linear model.
    ///
    /// > print(lm(dist ~ speed, data = cars), digits = 3)
    "print.lm(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print_lm, invisible, ignores_dots;

    /// Prints the coefficients and the deviances of a generalised linear model.
    ///
    /// > print(glm(am ~ wt, binomial, mtcars))
    "print.glm(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print_glm, invisible, ignores_dots;

    /// Prints the summary of a linear model.
    ///
    /// - signif.stars: `FALSE` to leave out the stars.
    ///
    /// > print(summary(lm(dist ~ speed, data = cars)), signif.stars = FALSE)
    "print.summary.lm(x, digits = max(3L, getOption(\"digits\") - 3L), symbolic.cor = FALSE, signif.stars = getOption(\"show.signif.stars\"), ...)"
        => print_summary_lm, invisible, refuses("symbolic.cor"), ignores_dots;

    /// Prints the summary of a generalised linear model.
    ///
    /// > print(summary(glm(am ~ wt, binomial, mtcars)), show.residuals = TRUE)
    "print.summary.glm(x, digits = max(3L, getOption(\"digits\") - 3L), symbolic.cor = FALSE, signif.stars = getOption(\"show.signif.stars\"), show.residuals = FALSE, ...)"
        => print_summary_glm, invisible, refuses("symbolic.cor"), ignores_dots;

    /// Prints each item of a list under its name.
    ///
    /// > print(summary(lm(cbind(mpg, qsec) ~ wt, data = mtcars)))
    "print.listof(x, ...)" => print_each, invisible;
}

pub(super) fn call_text(fit: Fit) -> String {
    fit.optional("call").deparsed_lines().join("\n")
}

pub(super) fn with_digits(r: &Interpreter, digits: usize) -> PrintOptions {
    PrintOptions { digits, ..r.options.printing() }
}

/// A number rounded to significant digits, even in front of the point.
pub(super) fn significant(r: &mut Interpreter, x: f64, digits: usize) -> Result<String> {
    let x = rounded(r, "signif", &[x], digits as f64)?;
    Ok(format_numbers(&x, r.options.digits()).concat())
}

/// What `formatC(x, digits = digits)` gives.
fn general(r: &mut Interpreter, x: f64, digits: usize) -> Result<String> {
    let text = r.call_base("formatC", vec![Value::from(x).into(), Arg::named("digits", digits)])?;
    Ok(text.as_str().unwrap_or("NA").to_owned())
}

fn add_coefficients(report: &mut Report, coefficients: &Value, digits: usize) -> Result<()> {
    let cells = format_numbers(&coefficients.doubles()?, digits);
    if cells.is_empty() {
        report.line("No coefficients");
    } else if coefficients.dim().is_some() {
        let options = PrintOptions { quote: false, gap: 2, ..PrintOptions::default() };
        report.line("Coefficients:").grid(matrix_grid(&Value::texts(cells).with_shape_of(coefficients), &options));
    } else {
        report.line("Coefficients:").named(coefficients.names().unwrap_or_default(), cells, 2);
    }
    Ok(())
}

fn print_lm(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let mut report = Report::default();
    report.line(format!("\nCall:\n{}\n", call_text(Fit(&x))));
    add_coefficients(&mut report, &r.call_on("coef", &x)?, digits_or_fewer(r, digits, 3))?;
    r.show(report.line("")).map(|()| x)
}

fn print_glm(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (fit, digits, mut report) = (Fit(&x), digits_or_fewer(r, digits, 3), Report::default());
    report.line(format!("\nCall:  {}\n", call_text(fit)));
    add_coefficients(&mut report, fit.part("coefficients")?, digits)?;
    report.line(format!(
        "\nDegrees of Freedom: {} Total (i.e. Null);  {} Residual",
        fit.number("df.null")?,
        fit.df_residual()?
    ));
    report.lines(deletion_line(fit));
    let mut measure = |name: &str| significant(r, fit.number(name)?, digits);
    report.line(format!("Null Deviance:\t    {} ", measure("null.deviance")?));
    report.line(format!("Residual Deviance: {} \tAIC: {}", measure("deviance")?, measure("aic")?));
    r.show(&report).map(|()| x)
}

pub(super) fn deletion_line(fit: Fit) -> Option<String> {
    deletion_notice(fit.omitted()).map(|notice| format!("  ({notice})"))
}

/// Five numbers for many residuals, and every one of a few.
fn add_residuals(r: &mut Interpreter, report: &mut Report, residuals: &Value, df: f64, digits: usize) -> Result<()> {
    let values: Vec<f64> = residuals.doubles()?.iter().copied().filter(|e| !e.is_nan()).collect();
    if df > 5.0 {
        let five = quantiles(&values, &[0.0, 0.25, 0.5, 0.75, 1.0], QuantileType::DEFAULT);
        let five = rounded(r, "zapsmall", &five, digits as f64 + 1.0)?;
        report.named(&["Min", "1Q", "Median", "3Q", "Max"], format_numbers(&five, digits), 1);
    } else if df > 0.0 {
        report.named(residuals.names().unwrap_or_default(), format_numbers(&residuals.doubles()?, digits), 1);
    } else {
        report.line(format!("ALL {} residuals are 0: no residual degrees of freedom!", values.len()));
    }
    Ok(())
}

/// The table of a summary, with a row of `NA` for each coefficient that could not be estimated.
fn add_coefficient_table(r: &mut Interpreter, report: &mut Report, summary: Fit, style: &TableStyle) -> Result<()> {
    let (mut table, aliased) = (summary.part("coefficients")?.clone(), summary.part("aliased")?);
    if aliased.is_empty() {
        report.line("No Coefficients");
        return Ok(());
    }
    let undefined = aliased.logicals()?.iter().filter(|flag| flag.is_true()).count();
    if undefined == 0 {
        report.line("Coefficients:");
    } else {
        report.line(format!("Coefficients: ({undefined} not defined because of singularities)"));
        let (numbers, flags) = (table.doubles()?.into_owned(), aliased.logicals()?);
        let mut known = numbers.into_iter();
        let cell = |flag: &Logical| if flag.is_true() { NA_REAL } else { known.next().unwrap_or(NA_REAL) };
        let cells: Vec<f64> = flags.iter().cycle().take(4 * flags.len()).map(cell).collect();
        table = Value::matrix(cells, flags.len(), 4).with_dimnames([aliased.names().into(), table.labels(1).into()]);
    }
    report.append(coefficient_report(r, &table, style)?);
    Ok(())
}

/// The lower triangle of the correlations between the coefficients, if the summary has them.
pub(super) fn add_correlations(r: &mut Interpreter, report: &mut Report, summary: Fit, digits: usize) -> Result<()> {
    let correlation = summary.optional("correlation");
    let Some(names @ [_, later @ ..]) = correlation.labels(0).filter(|names| names.len() > 1) else { return Ok(()) };
    let values = rounded(r, "round", &correlation.doubles()?, 2.0)?;
    let format = NumberFormat::fitted(&values, digits, 2, 0);
    let column = |(j, (name, values)): (usize, (&Str, &[f64]))| {
        let cell = |i: usize| {
            if i > j { text::pad(&format.text(values[i]), format.width, Align::Right) } else { String::new() }
        };
        Column::new(name, (1..values.len()).map(cell).collect()).aligned(Align::Left)
    };
    let columns = names.iter().zip(values.chunks(names.len())).take(later.len()).enumerate().map(column).collect();
    report.line("\nCorrelation of Coefficients:").grid(Grid::new(later, columns));
    Ok(())
}

fn print_summary_lm(r: &mut Interpreter, x: Value, digits: Option<usize>, has_stars: Option<bool>) -> Result<Value> {
    let (summary, style, mut report) = (Fit(&x), TableStyle::new(r, digits, 3, has_stars), Report::default());
    let (digits, df) = (style.digits, summary.numbers("df")?.get(1).copied().unwrap_or_default());
    let weights = summary.prior_weights()?.unwrap_or_default();
    let is_weighted = weights.windows(2).any(|pair| pair[0] != pair[1]);
    report.line(format!("\nCall:\n{}\n\n{}Residuals:", call_text(summary), if is_weighted { "Weighted " } else { "" }));
    add_residuals(r, &mut report, summary.part("residuals")?, df, digits)?;
    add_coefficient_table(r, report.line(""), summary, &style)?;
    let sigma = significant(r, summary.number("sigma")?, digits)?;
    report.line(format!("\nResidual standard error: {sigma} on {df} degrees of freedom")).lines(deletion_line(summary));
    if let Ok(&[f, model_df, _]) = summary.numbers("fstatistic").as_deref() {
        let mut shown = |x: f64| general(r, x, digits);
        let (r_squared, adjusted) = (shown(summary.number("r.squared")?)?, shown(summary.number("adj.r.squared")?)?);
        let p = format_p_values(&[FisherF::new(model_df, df).survival(f)], digits, f64::EPSILON).concat();
        report.line(format!("Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted} "));
        report.line(format!("F-statistic: {} on {model_df} and {df} DF,  p-value: {p}", shown(f)?));
    }
    add_correlations(r, &mut report, summary, digits)?;
    r.show(report.line("")).map(|()| x)
}

fn print_summary_glm(
    r: &mut Interpreter,
    x: Value,
    digits: Option<usize>,
    has_stars: Option<bool>,
    shows_residuals: bool,
) -> Result<Value> {
    let (summary, style, mut report) = (Fit(&x), TableStyle::new(r, digits, 3, has_stars), Report::default());
    let (digits, df) = (style.digits, summary.df_residual()?);
    report.line(format!("\nCall:\n{}\n", call_text(summary)));
    if shows_residuals {
        add_residuals(r, report.line("Deviance Residuals: "), summary.part("deviance.resid")?, df.max(1.0), digits)?;
        report.line("");
    }
    add_coefficient_table(r, &mut report, summary, &style)?;
    let (family, dispersion) =
        (summary.part("family")?.item(0), format_number(summary.number("dispersion")?, r.options.digits()));
    report.line(format!(
        "\n(Dispersion parameter for {} family taken to be {dispersion})\n",
        family.as_str().unwrap_or_default()
    ));
    let deviances =
        format_numbers(&[summary.number("null.deviance")?, summary.number("deviance")?], (digits + 1).max(5));
    let dfs = text::justify(&[summary.number("df.null")?, df].map(|df| df.to_string()), Align::Right);
    for ((label, deviance), df) in ["    Null", "Residual"].into_iter().zip(deviances).zip(dfs) {
        report.line(format!("{label} deviance: {deviance}  on {df}  degrees of freedom"));
    }
    report.lines(deletion_line(summary));
    report.line(format!("AIC: {}\n", format_number(summary.number("aic")?, (digits + 1).max(4))));
    report.line(format!("Number of Fisher Scoring iterations: {}", summary.number("iter")?));
    add_correlations(r, &mut report, summary, digits)?;
    r.show(report.line("")).map(|()| x)
}

pub(super) fn print_each(r: &mut Interpreter, x: Value, settings: Dots) -> Result<Value> {
    for (i, item) in x.items().iter().enumerate() {
        let name = x.names().map_or_else(|| format!("Component {}", i + 1), |names| names[i].to_string());
        r.write(&format!("{name} :\n"))?;
        r.call_base("print", std::iter::once(item.clone().into()).chain(settings.iter().cloned()).collect())?;
        r.write("\n")?;
    }
    Ok(x)
}
