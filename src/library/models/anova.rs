//! `anova`: the terms of one model in sequence, or several models side by side.

use super::Formula;
use super::fitted::{Fit, with_part};
use super::submodel::Submodels;
use crate::library::prelude::*;
use crate::stats::distribution::{ChiSquared, Distribution, FisherF};
use crate::stats::model::Family;

builtins! {
    /// Tests each term of a model after those before it or, given several models, each against the one before.
    ///
    /// - ...: further models, fitted to the same data.
    /// - test: `"F"` or `"Chisq"`.
    ///
    /// > anova(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))
    "anova(object, ..., scale = 0, dispersion = NULL, test)" => anova, generic, alias("anova.lm anova.glm");
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    None,
    Rao,
    LikelihoodRatio,
    ChiSquared,
    F,
    Cp,
}

choices!(Test { "none" => None, "Rao" => Rao, "LRT" => LikelihoodRatio, "Chisq" => ChiSquared, "F" => F, "Cp" => Cp });

/// A table of class `anova`, before it becomes a data frame.
#[derive(Default)]
pub struct AnovaTable {
    pub heading: Vec<String>,
    pub rows: Vec<Str>,
    pub columns: Vec<(&'static str, Vec<f64>)>,
}

impl AnovaTable {
    pub fn add(&mut self, header: &'static str, values: impl IntoIterator<Item = f64>) {
        self.columns.push((header, values.into_iter().collect()));
    }

    pub fn into_value(self) -> Value {
        Frame::build(self.columns.into_iter().map(|(header, values)| (header, values.into())))
            .with("row.names", self.rows)
            .with_class(&["anova", "data.frame"])
            .with("heading", (!self.heading.is_empty()).then(|| Value::texts(self.heading)))
    }
}

/// One row of an analysis of variance.
#[derive(Clone)]
pub struct Source {
    pub label: Str,
    pub term: usize,
    /// Positions among the effects: one for each degree of freedom.
    pub effects: Vec<usize>,
}

impl Source {
    /// Each term that has an estimated coefficient, starting with any intercept.
    pub fn all_of(r: &mut Interpreter, fit: Fit) -> Result<Vec<Source>> {
        let (qr, labels, assignment) = (fit.qr()?, fit.terms(r)?.labels(), fit.optional("assign"));
        let mut sources: Vec<Source> = Vec::new();
        for (k, &term) in assignment.gather(&qr.pivot[..qr.rank]).integers()?.iter().enumerate() {
            let term = term as usize;
            match sources.last_mut().filter(|last| last.term == term) {
                Some(last) => last.effects.push(k),
                None => {
                    let label = labels.get(term.wrapping_sub(1)).cloned().unwrap_or_else(|| "(Intercept)".into());
                    sources.push(Source { label, term, effects: vec![k] });
                }
            }
        }
        Ok(sources)
    }

    pub fn sum_of_squares(&self, effects: &[f64]) -> f64 {
        crate::stats::sum::total(self.effects.iter().filter_map(|&k| effects.get(k)).map(|effect| effect * effect))
    }
}

/// The sums of squares of some sources, each tested against the residuals.
pub fn variance_table(fit: Fit, sources: &[Source]) -> Result<AnovaTable> {
    let (effects, residual_df) = (fit.numbers("effects").unwrap_or_default(), fit.df_residual()?);
    let df: Vec<f64> = sources.iter().map(|source| source.effects.len() as f64).chain([residual_df]).collect();
    let squares: Vec<f64> =
        sources.iter().map(|source| source.sum_of_squares(&effects)).chain([fit.deviance()?]).collect();
    let means: Vec<f64> = squares.iter().zip(&df).map(|(sum, df)| sum / df).collect();
    let f: Vec<f64> = means[..sources.len()].iter().map(|mean| mean / means[sources.len()]).chain([NA_REAL]).collect();
    let p = f.iter().zip(&df).map(|(&f, &df)| f_p_value(f, df, residual_df)).collect();
    Ok(AnovaTable {
        heading: Vec::new(),
        rows: sources.iter().map(|source| source.label.clone()).chain(["Residuals".into()]).collect(),
        columns: vec![("Df", df), ("Sum Sq", squares), ("Mean Sq", means), ("F value", f), ("Pr(>F)", p)],
    })
}

pub fn f_p_value(f: f64, df: f64, residual_df: f64) -> f64 {
    if f.is_nan() { f } else { FisherF::new(df, residual_df).survival(f) }
}

/// `NA` unless the statistic has degrees of freedom and is not negative.
pub fn chi_squared_p_value(statistic: f64, df: f64) -> f64 {
    if df > 0.0 && statistic >= 0.0 { ChiSquared::new(df).survival(statistic) } else { NA_REAL }
}

pub fn warn_of_needless_f_test(fit: Fit, message: fn(&str) -> String) -> Result<()> {
    if fit.family()?.is_some_and(Family::has_fixed_dispersion) {
        warn(message(fit.part("family")?.item(0).as_str().unwrap_or_default()));
    }
    Ok(())
}

/// Models in a row, each to be compared with the one before.
#[derive(Default)]
struct Sequence {
    residual_df: Vec<f64>,
    deviances: Vec<f64>,
    /// Rao's statistic for each step, if it is wanted.
    scores: Vec<f64>,
}

/// The estimate of the dispersion against which a sequence is judged.
struct Yardstick {
    dispersion: f64,
    df: f64,
    observations: f64,
}

impl Yardstick {
    fn of(fit: Fit, known: Option<f64>) -> Result<Yardstick> {
        let df = if known.is_some() && fit.is_glm() { f64::INFINITY } else { fit.dispersion_df()? };
        Ok(Yardstick { dispersion: known.map_or_else(|| fit.dispersion(), Ok)?, df, observations: fit.observations()? })
    }
}

fn decreases(values: &[f64]) -> Vec<f64> {
    std::iter::once(NA_REAL).chain(values.windows(2).map(|pair| pair[0] - pair[1])).collect()
}

impl Sequence {
    fn add_test(&self, table: &mut AnovaTable, test: Test, against: &Yardstick) {
        let (df, drops) = (decreases(&self.residual_df), decreases(&self.deviances));
        let chi_squared =
            |(statistic, df): (&f64, &f64)| chi_squared_p_value(statistic * df.signum() / against.dispersion, df.abs());
        match test {
            Test::None => {}
            Test::ChiSquared | Test::LikelihoodRatio => table.add("Pr(>Chi)", drops.iter().zip(&df).map(chi_squared)),
            Test::Rao => {
                table.add("Rao", self.scores.iter().copied());
                table.add("Pr(>Chi)", self.scores.iter().zip(&df).map(chi_squared));
            }
            Test::F => {
                let ratio = |(drop, df): (&f64, &f64)| {
                    if *df != 0.0 && drop / df >= 0.0 { drop / df / against.dispersion } else { NA_REAL }
                };
                let f: Vec<f64> = drops.iter().zip(&df).map(ratio).collect();
                table.add("F", f.iter().copied());
                table.add("Pr(>F)", f.iter().zip(&df).map(|(&f, df)| f_p_value(f, df.abs(), against.df)));
            }
            Test::Cp => {
                let cp =
                    |(deviance, df): (&f64, &f64)| deviance + 2.0 * against.dispersion * (against.observations - df);
                table.add("Cp", self.deviances.iter().zip(&self.residual_df).map(cp));
            }
        }
    }
}

fn anova(
    r: &mut Interpreter,
    object: Value,
    others: Dots,
    scale: f64,
    dispersion: Option<f64>,
    test: Explicit<Value>,
) -> Result<Value> {
    let first = Fit::single(&object, "anova")?;
    let test = match test.0.filter(|test| !first.is_glm() || !test.is_null()) {
        Some(test) if test.is_character() => Test::from_value(test, "test")?,
        Some(_) => Test::None,
        None if first.dispersion_df()?.is_finite() && dispersion.is_none() => Test::F,
        None => Test::ChiSquared,
    };
    if test == Test::F {
        warn_of_needless_f_test(first, |family| format!("using F test with a '{family}' family is inappropriate"))?;
    }
    let others = others
        .iter()
        .filter(|arg| arg.name.is_none() || arg.value.is_list())
        .map(|arg| Fit::single(&arg.value, "anova"));
    let fits = with_same_response(r, std::iter::once(Ok(first)).chain(others).collect::<Result<_>>()?)?;
    let known_dispersion = dispersion.or((scale > 0.0).then_some(scale));
    Ok(match fits.len() {
        1 if first.is_glm() => deviance_by_term(r, first, test, known_dispersion)?,
        1 => return variance_by_term(r, first),
        _ => comparison(r, &fits, test, known_dispersion)?,
    }
    .into_value())
}

fn response_text(r: &mut Interpreter, fit: Fit) -> Result<String> {
    Ok(Value::from(Formula::read(r, fit.0)?.response).deparsed())
}

fn with_same_response<'a>(r: &mut Interpreter, fits: Vec<Fit<'a>>) -> Result<Vec<Fit<'a>>> {
    let (mut kept, wanted) = (Vec::new(), response_text(r, fits[0])?);
    for fit in fits {
        match response_text(r, fit)? {
            response if response == wanted => kept.push(fit),
            other => warn(format!("models with response ‘\"{other}\"’ removed because response differs from model 1")),
        }
    }
    Ok(kept)
}

fn variance_by_term(r: &mut Interpreter, fit: Fit) -> Result<Value> {
    let mut sources = Source::all_of(r, fit)?;
    sources.retain(|source| source.term > 0);
    if fit.deviance()? < 1e-10 * fit.numbers("fitted.values")?.iter().map(|f| f * f).sum::<f64>() {
        warn("ANOVA F-tests on an essentially perfect fit are unreliable");
    }
    let heading = vec!["Analysis of Variance Table\n".into(), format!("Response: {}", response_text(r, fit)?)];
    let table = AnovaTable { heading, ..variance_table(fit, &sources)? }.into_value();
    let df = table.item(0).coerced(Kind::Integer)?;
    Ok(with_part(table, "Df", df))
}

fn deviance_by_term(r: &mut Interpreter, fit: Fit, test: Test, dispersion: Option<f64>) -> Result<AnovaTable> {
    let frame = fit.frame(r)?;
    let (submodels, labels) = (Submodels::new(r, fit, &frame)?, frame.terms.labels());
    let mut sequence = Sequence { scores: vec![NA_REAL], ..Sequence::default() };
    for last in 0..=labels.len() {
        r.step()?;
        let submodel = submodels.fit(|term| term <= last)?;
        sequence.residual_df.push(fit.observations()? - submodel.rank as f64);
        // A term cannot make the fit worse, though rounding can make it seem to.
        sequence
            .deviances
            .push(sequence.deviances.last().map_or(submodel.deviance, |last| last.min(submodel.deviance)));
        if test == Test::Rao && last < labels.len() {
            sequence.scores.push(submodels.score(&submodel, |term| term <= last + 1)?);
        }
    }
    let (family, response) = (fit.part("family")?, response_text(r, fit)?);
    let [name, link] = [0, 1].map(|i| family.item(i).as_str().unwrap_or_default().to_owned());
    let mut table = AnovaTable {
        heading: vec![format!(
            "Analysis of Deviance Table\n\nModel: {name}, link: {link}\n\nResponse: {response}\n\n\
             Terms added sequentially (first to last)\n\n"
        )],
        rows: std::iter::once("NULL".into()).chain(labels).collect(),
        columns: vec![
            ("Df", decreases(&sequence.residual_df)),
            ("Deviance", decreases(&sequence.deviances)),
            ("Resid. Df", sequence.residual_df.clone()),
            ("Resid. Dev", sequence.deviances.clone()),
        ],
    };
    sequence.add_test(&mut table, test, &Yardstick::of(fit, dispersion)?);
    Ok(table)
}

fn comparison(r: &mut Interpreter, fits: &[Fit], test: Test, dispersion: Option<f64>) -> Result<AnovaTable> {
    let (mut sequence, mut formulas, mut largest) = (Sequence::default(), Vec::new(), fits[0]);
    let number_width = fits.len().to_string().len();
    for (i, &fit) in fits.iter().enumerate() {
        let [expected, rows] = [fits[0].part("residuals")?.len(), fit.part("residuals")?.len()];
        if rows != expected {
            return Err(error!("models were not all fitted to the same size of dataset").help(format!(
                "model 1 used {expected} rows and model {} used {rows}; rows with missing values may have been dropped",
                i + 1
            )));
        }
        sequence.residual_df.push(fit.df_residual()?);
        sequence.deviances.push(fit.deviance()?);
        sequence.scores.push(if test == Test::Rao && i > 0 { score_between(r, fits[i - 1], fit)? } else { NA_REAL });
        let formula = Formula::read(r, fit.0)?.to_value().deparsed_lines().join("\n");
        formulas.push(format!("Model {:>number_width$}: {formula}", i + 1));
        largest = if fit.df_residual()? < largest.df_residual()? { fit } else { largest };
    }
    let (title, headers) = match fits[0].is_glm() {
        true => ("Deviance", ["Resid. Df", "Resid. Dev", "Df", "Deviance"]),
        false => ("Variance", ["Res.Df", "RSS", "Df", "Sum of Sq"]),
    };
    let (df, deviances) = (&sequence.residual_df, &sequence.deviances);
    let mut table = AnovaTable {
        heading: vec![format!("Analysis of {title} Table\n"), formulas.join("\n")],
        rows: (1..=fits.len()).map(|i| i.to_string().into()).collect(),
        columns: headers
            .into_iter()
            .zip([df.clone(), deviances.clone(), decreases(df), decreases(deviances)])
            .collect(),
    };
    sequence.add_test(&mut table, test, &Yardstick::of(largest, dispersion)?);
    Ok(table)
}

/// Rao's statistic, which is negative when the step is to the smaller model.
fn score_between(r: &mut Interpreter, from: Fit, to: Fit) -> Result<f64> {
    if from.rank()? > to.rank()? {
        return score_between(r, to, from).map(|score| -score);
    }
    let (small_frame, large_frame) = (from.frame(r)?, to.frame(r)?);
    let smaller = Submodels::new(r, from, &small_frame)?.fit(|_| true)?;
    Submodels::new(r, to, &large_frame)?.score(&smaller, |_| true)
}
