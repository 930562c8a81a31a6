//! `manova`: testing each term on several responses at once.

use super::anova::{AnovaTable, Source, f_p_value};
use super::fitted::{Fit, Residuals, labelled_matrix, with_part};
use super::linear::RANK_TOLERANCE;
use super::tables::{TableStyle, anova_report};
use crate::library::prelude::*;
use crate::stats::model::{Approximation, MultivariateTest, Qr};

builtins! {
    /// Fits an analysis of variance to several responses, which `cbind` joins. It takes the arguments of `aov`.
    ///
    /// > summary(manova(cbind(Sepal.Length, Petal.Length) ~ Species, data = iris))
    "manova(...)" => manova;

    /// Tests each term on all the responses together. For each response by itself, use `summary.aov`.
    ///
    /// > summary(manova(cbind(mpg, hp) ~ factor(cyl), data = mtcars), test = "Wilks")
    "summary.manova(object, test = c(\"Pillai\", \"Wilks\", \"Hotelling-Lawley\", \"Roy\"), intercept = FALSE, tol = 1e-07, ...)"
        => summary, refuses("tol"), ignores_dots;

    /// Prints the tests of a multivariate analysis of variance.
    ///
    /// > print(summary(manova(cbind(mpg, hp) ~ wt, data = mtcars)))
    "print.summary.manova(x, digits = getOption(\"digits\"), ...)" => |r: &mut Interpreter, x: Value, digits| {
        let report = anova_report(r, Fit(&x).part("stats")?, &TableStyle::new(r, digits, 2, None))?;
        r.show(&report).map(|()| x)
    }, invisible, ignores_dots;

    /// Tests each term of a linear model on all its responses together.
    ///
    /// > anova(lm(cbind(mpg, hp) ~ wt, data = mtcars))
    "anova.mlm(object, ..., test = c(\"Pillai\", \"Wilks\", \"Hotelling-Lawley\", \"Roy\"))" =>
        |r: &mut Interpreter, object: Value, test| {
            let table = tests(r, Fit(&object), test, true)?;
            Ok(AnovaTable { heading: vec!["Analysis of Variance Table\n".into()], ..table }.into_value())
        }, refuses("...");
}

choices!(MultivariateTest { "Pillai" => Pillai, "Wilks" => Wilks, "Hotelling-Lawley" => HotellingLawley, "Roy" => Roy });

fn manova(r: &mut Interpreter, call: MatchedCall, arguments: LazyDots) -> Result<Value> {
    let fit = r.call_base("aov", arguments.0)?;
    if !fit.inherits("mlm") {
        return Err(error!("need multiple responses").help("join them with `cbind()`, as in `cbind(a, b) ~ group`"));
    }
    Ok(with_part(fit, "call", call.0).with_class(&["manova", "maov", "aov", "mlm", "lm"]))
}

fn summary(r: &mut Interpreter, object: Value, test: MultivariateTest, has_intercept: bool) -> Result<Value> {
    let table = tests(r, Fit(&object), test, has_intercept)?;
    let rows = Value::from(table.rows);
    let parts = [("row.names", rows.clone()), ("stats", labelled_matrix(rows, table.columns))];
    Ok(Value::record(parts).with_class(&["summary.manova"]))
}

fn tests(r: &mut Interpreter, fit: Fit, test: MultivariateTest, has_intercept: bool) -> Result<AnovaTable> {
    let (Some((rows, responses)), effects) = (fit.part("residuals")?.matrix_shape(), fit.part("effects")?) else {
        bail!("need multiple responses")
    };
    let (errors, error_df) =
        (Qr::new(fit.residuals(Residuals::Pearson)?.into_owned(), rows, responses, RANK_TOLERANCE), fit.df_residual()?);
    ensure!(errors.rank == responses, "residuals have rank {} < {responses}", errors.rank);
    let mut sources = Source::all_of(r, fit)?;
    sources.retain(|source| has_intercept || source.term > 0);
    let mut results = Vec::new();
    for source in &sources {
        // Scaled by the residuals' triangle, the effects have the roots of E⁻¹H as their squared singular values.
        let mut scaled = Vec::new();
        for &k in &source.effects {
            let mut row = effects.take_rows(&[k])?.into_elements::<f64>()?;
            ensure!(row.len() == responses, "the model's components differ in length");
            errors.solve_transposed(&mut row);
            scaled.extend(row);
        }
        let decomposition = r.call_on("svd", &Value::matrix(scaled, responses, source.effects.len()))?;
        let mut roots: Vec<f64> = Fit(&decomposition).numbers("d")?.iter().map(|d| d * d).collect();
        roots.resize(responses, 0.0);
        results.push(test.approximate(&roots, source.effects.len() as f64, error_df));
    }
    let rows = sources.iter().map(|source| source.label.clone()).chain(["Residuals".into()]).collect();
    let mut table = AnovaTable { rows, ..AnovaTable::default() };
    table.add("Df", sources.iter().map(|source| source.effects.len() as f64).chain([error_df]));
    let mut add =
        |header, value: fn(&Approximation) -> f64| table.add(header, results.iter().map(value).chain([NA_REAL]));
    add(test.name(), |result| result.statistic);
    add("approx F", |result| result.f);
    add("num Df", |result| result.df);
    add("den Df", |result| result.residual_df);
    add("Pr(>F)", |result| f_p_value(result.f, result.df, result.residual_df));
    Ok(table)
}
