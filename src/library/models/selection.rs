//! `drop1` and `add1`: the models that differ from a fit by a single term.

use super::anova::{AnovaTable, Test, chi_squared_p_value, f_p_value, warn_of_needless_f_test};
use super::fitted::Fit;
use super::formula::{parse, sum_of};
use super::likelihood::{normal_misfit, selection_criterion};
use super::submodel::{Submodel, Submodels};
use super::{Formula, Terms};
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::model::Variance;

builtins! {
    /// Shows what dropping each term of a model, by itself, would cost.
    ///
    /// - test: `"F"` or `"Chisq"` to add p-values.
    ///
    /// > drop1(lm(mpg ~ wt + hp + qsec, data = mtcars), test = "F")
    "drop1(object, scope, scale = 0, test = \"none\", k = 2, ...)" => drop1, generic, ignores_dots;

    /// Shows what adding each of some terms to a model, by itself, would gain.
    ///
    /// - scope: a formula for the largest model, in which a dot stands for the present one.
    ///
    /// > add1(lm(mpg ~ wt, data = mtcars), ~ . + hp + qsec, test = "F")
    "add1(object, scope, scale = 0, test = \"none\", k = 2, ...)" => add1, generic, ignores_dots;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Drop,
    Add,
}

/// A term by the names of its variables, so that `a:b` in one formula is `b:a` in another.
#[derive(Clone)]
pub struct NamedTerm {
    label: Str,
    variables: Vec<Str>,
    expr: Value,
}

impl NamedTerm {
    pub fn all_of(terms: &Terms) -> Vec<NamedTerm> {
        let names = terms.variable_labels();
        let named = |(term, label): (&super::terms::Term, Str)| NamedTerm {
            label,
            variables: term.iter().map(|&i| names[i].clone()).collect(),
            expr: terms.expression(term),
        };
        terms.terms.iter().zip(terms.labels()).map(named).collect()
    }

    /// From labels, or from a formula in which a dot stands for the model's own terms.
    pub fn in_scope(r: &mut Interpreter, own: &Formula, scope: &Value) -> Result<Vec<NamedTerm>> {
        let predictors = match scope.slice::<Str>().filter(|texts| !texts.iter().any(|text| text.contains('~'))) {
            Some(labels) => sum_of(labels.iter().map(|label| parse(r, label)).collect::<Result<Vec<_>>>()?).into(),
            None => Formula::read(r, scope)?.predictors,
        };
        let formula = own.updated(&Formula { response: None, predictors, env: own.env.clone() })?;
        Ok(NamedTerm::all_of(&Terms::expand(formula)?))
    }

    fn is_marginal_to(&self, other: &NamedTerm) -> bool {
        self.variables.len() < other.variables.len() && self.variables.iter().all(|name| other.variables.contains(name))
    }
}

impl PartialEq for NamedTerm {
    fn eq(&self, other: &NamedTerm) -> bool {
        self.variables.len() == other.variables.len()
            && self.variables.iter().all(|name| other.variables.contains(name))
    }
}

/// The terms that no interaction in the model depends on.
pub fn droppable(own: &[NamedTerm], required: &[NamedTerm]) -> Vec<NamedTerm> {
    own.iter()
        .filter(|term| !required.contains(term) && !own.iter().any(|other| term.is_marginal_to(other)))
        .cloned()
        .collect()
}

/// The terms whose margins are in the model already.
pub fn addable(own: &[NamedTerm], allowed: &[NamedTerm]) -> Vec<NamedTerm> {
    let absent: Vec<&NamedTerm> = allowed.iter().filter(|term| !own.contains(term)).collect();
    absent
        .iter()
        .filter(|term| !absent.iter().any(|other| other.is_marginal_to(term)))
        .map(|&term| term.clone())
        .collect()
}

#[derive(Clone, Copy)]
pub struct Criterion {
    /// The variance of the errors if it is known, and otherwise 0.
    pub scale: f64,
    pub test: Test,
    pub penalty: f64,
}

/// A model that differs from the present one by a single term.
pub struct Candidate {
    pub change: Change,
    pub term: NamedTerm,
    pub df: f64,
    deviance: f64,
    /// The difference in deviance between the smaller model of the two and the larger.
    gain: f64,
    pub aic: f64,
    statistic: f64,
    p_value: f64,
}

impl Criterion {
    pub fn candidates(
        self,
        r: &mut Interpreter,
        fit: Fit,
        change: Change,
        terms: Vec<NamedTerm>,
    ) -> Result<Vec<Candidate>> {
        let own = fit.terms(r)?;
        let frame = match change {
            Change::Add if !terms.is_empty() => fit.frame_for(r, changed(&own.formula, change, &terms)?.to_value())?,
            _ => fit.frame(r)?,
        };
        let rows = fit.part("residuals")?.len();
        if frame.row_count() < rows {
            warn(format!("using the {}/{rows} rows from a combined fit", frame.row_count()));
        }
        let (submodels, all, own) =
            (Submodels::new(r, fit, &frame)?, NamedTerm::all_of(&frame.terms), NamedTerm::all_of(&own));
        let is_own: Vec<bool> = std::iter::once(true).chain(all.iter().map(|term| own.contains(term))).collect();
        let present = submodels.fit(|j| is_own[j])?;
        let mut candidates = Vec::new();
        for term in terms {
            r.step()?;
            let Some(position) = all.iter().position(|other| *other == term) else {
                bail!("scope is not a subset of term labels")
            };
            let other = submodels.fit(|j| if j == position + 1 { change == Change::Add } else { is_own[j] })?;
            let smaller = if change == Change::Add { &present } else { &other };
            let score = (self.test == Test::Rao)
                .then(|| submodels.score(smaller, |j| is_own[j] || j == position + 1))
                .transpose()?;
            candidates.push(self.judge(fit, change, term, [&present, &other], score)?);
        }
        Ok(candidates)
    }

    fn judge(
        self,
        fit: Fit,
        change: Change,
        term: NamedTerm,
        [present, other]: [&Submodel; 2],
        score: Option<f64>,
    ) -> Result<Candidate> {
        let (count, dispersion) = (fit.observations()?, self.dispersion(fit)?);
        let is_normal = fit.family()?.is_none_or(|family| family.variance == Variance::Gaussian && !family.is_quasi);
        let misfit = |model: &Submodel| {
            if is_normal { normal_misfit(model.deviance, count, self.scale) } else { model.deviance / dispersion }
        };
        let (smaller, larger) = if change == Change::Add { (present, other) } else { (other, present) };
        let (df, gain) = (larger.rank as f64 - smaller.rank as f64, smaller.deviance - larger.deviance);
        let residual_df = count - larger.rank as f64;
        let statistic = match (self.test, score) {
            (Test::F, _) if df == 0.0 => NA_REAL,
            (Test::F, _) => gain.max(0.0) / df / (larger.deviance / residual_df),
            (_, Some(score)) => score.max(0.0) / dispersion,
            _ => (misfit(smaller) - misfit(larger)).max(0.0),
        };
        let p_value = if self.test == Test::F {
            f_p_value(statistic, df, residual_df)
        } else {
            chi_squared_p_value(statistic, df)
        };
        let aic_change = misfit(other) - misfit(present) + self.penalty * (other.rank as f64 - present.rank as f64);
        Ok(Candidate {
            change,
            term,
            df,
            deviance: other.deviance,
            gain,
            aic: self.of(fit)? + aic_change,
            statistic,
            p_value,
        })
    }

    pub fn of(self, fit: Fit) -> Result<f64> {
        selection_criterion(fit, self.scale, self.penalty)
    }

    fn dispersion(self, fit: Fit) -> Result<f64> {
        if self.scale > 0.0 { Ok(self.scale) } else { fit.dispersion() }
    }

    /// A row for each candidate, with one for the present model at position `own_row`.
    pub fn table(
        self,
        fit: Fit,
        candidates: &[Candidate],
        own_row: usize,
        label: fn(&Candidate) -> Str,
    ) -> Result<AnovaTable> {
        let mut table = AnovaTable { rows: candidates.iter().map(label).collect(), ..AnovaTable::default() };
        table.rows.insert(own_row, "<none>".into());
        let mut add = |header, own: f64, value: fn(&Candidate) -> f64| {
            let (before, after) = candidates.split_at(own_row);
            table.add(header, before.iter().map(value).chain([own]).chain(after.iter().map(value)));
        };
        add("Df", NA_REAL, |candidate| candidate.df);
        if !fit.is_glm() {
            add("Sum of Sq", NA_REAL, |candidate| candidate.gain);
        }
        add(if fit.is_glm() { "Deviance" } else { "RSS" }, fit.deviance()?, |candidate| candidate.deviance);
        if !self.of(fit)?.is_nan() {
            add(if self.scale > 0.0 && !fit.is_glm() { "Cp" } else { "AIC" }, self.of(fit)?, |candidate| candidate.aic);
        }
        let statistic = match (self.test, self.dispersion(fit)? == 1.0) {
            (Test::None | Test::Cp, _) => return Ok(table),
            (Test::F, _) => Some("F value"),
            _ if !fit.is_glm() => None,
            (Test::Rao, true) => Some("Rao score"),
            (Test::Rao, false) => Some("scaled Rao sc."),
            (_, true) => Some("LRT"),
            (_, false) => Some("scaled dev."),
        };
        statistic.into_iter().for_each(|header| add(header, NA_REAL, |candidate| candidate.statistic));
        add(if self.test == Test::F { "Pr(>F)" } else { "Pr(>Chi)" }, NA_REAL, |candidate| candidate.p_value);
        Ok(table)
    }

    fn single_changes(self, r: &mut Interpreter, fit: Fit, change: Change, terms: Vec<NamedTerm>) -> Result<Value> {
        if self.test == Test::F {
            warn_of_needless_f_test(fit, |family| format!("F test assumes 'quasi{family}' family"))?;
        }
        let candidates = self.candidates(r, fit, change, terms)?;
        let title = if change == Change::Add { "Single term additions" } else { "Single term deletions" };
        let mut heading = vec![title.into(), "\nModel:".into()];
        heading.extend(Formula::read(r, fit.0)?.to_value().deparsed_lines());
        heading.extend(
            (self.scale > 0.0).then(|| format!("\nscale:  {} \n", format_number(self.scale, r.options.digits()))),
        );
        Ok(AnovaTable { heading, ..self.table(fit, &candidates, 0, |candidate| candidate.term.label.clone())? }
            .into_value())
    }
}

pub fn changed(formula: &Formula, change: Change, terms: &[NamedTerm]) -> Result<Formula> {
    let apply = |sum, term: &NamedTerm| Call::to(change.sign(), [sum, term.expr.clone()]).into();
    formula.updated(&Formula {
        response: None,
        predictors: terms.iter().fold(Value::symbol("."), apply),
        env: formula.env.clone(),
    })
}

impl Change {
    fn sign(self) -> &'static str {
        if self == Change::Add { "+" } else { "-" }
    }
}

impl Candidate {
    pub fn signed_label(&self) -> Str {
        format!("{} {}", self.change.sign(), self.term.label).into()
    }
}

fn drop1(
    r: &mut Interpreter,
    object: Value,
    scope: Option<Value>,
    scale: f64,
    test: Test,
    penalty: f64,
) -> Result<Value> {
    let fit = Fit::single(&object, "drop1")?;
    let own = fit.terms(r)?;
    let terms = match scope {
        Some(scope) => NamedTerm::in_scope(r, &own.formula, &scope)?,
        None => droppable(&NamedTerm::all_of(&own), &[]),
    };
    Criterion { scale, test, penalty }.single_changes(r, fit, Change::Drop, terms)
}

fn add1(
    r: &mut Interpreter,
    object: Value,
    scope: Option<Value>,
    scale: f64,
    test: Test,
    penalty: f64,
) -> Result<Value> {
    let fit = Fit::single(&object, "add1")?;
    let (own, Some(scope)) = (fit.terms(r)?, scope) else { bail!("no terms in scope") };
    let terms = addable(&NamedTerm::all_of(&own), &NamedTerm::in_scope(r, &own.formula, &scope)?);
    ensure!(!terms.is_empty(), "no terms in scope for adding to object");
    Criterion { scale, test, penalty }.single_changes(r, fit, Change::Add, terms)
}
