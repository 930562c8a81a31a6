//! `step`: choosing a model by repeating the best single change.

use super::Formula;
use super::anova::Test;
use super::extract::changed_call;
use super::fitted::{Fit, with_part};
use super::selection::{Candidate, Change, Criterion, NamedTerm, addable, changed, droppable};
use super::tables::rounded;
use crate::display::format_numbers;
use crate::library::prelude::*;

builtins! {
    /// Adds or drops one term at a time for as long as the AIC falls.
    ///
    /// - scope: a formula for the largest model, or a list with `lower` and `upper`.
    /// - trace: 0 to print nothing on the way.
    /// - k: the cost of a coefficient; `log(n)` gives the BIC.
    ///
    /// > step(lm(mpg ~ wt + hp + qsec + drat, data = mtcars), trace = 0)
    "step(object, scope, scale = 0, direction = c(\"both\", \"backward\", \"forward\"), trace = 1, keep = NULL, steps = 1000, k = 2, test = \"none\", ...)"
        => step, refuses("keep"), ignores_dots;
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Both,
    Backward,
    Forward,
}

choices!(Direction { "both" => Both, "backward" => Backward, "forward" => Forward });

/// The limits of the search.
struct Scope {
    required: Vec<NamedTerm>,
    allowed: Vec<NamedTerm>,
    direction: Direction,
}

impl Scope {
    fn read(r: &mut Interpreter, fit: Fit, scope: Option<Value>, direction: Option<Direction>) -> Result<Scope> {
        let own = fit.terms(r)?;
        let Some(scope) = scope else {
            let direction = direction.unwrap_or(Direction::Backward);
            return Ok(Scope { required: Vec::new(), allowed: NamedTerm::all_of(&own), direction });
        };
        let (lower, upper) =
            if scope.is_list() { (scope.field("lower"), scope.field("upper")) } else { (None, Some(&scope)) };
        let mut terms_of =
            |limit: Option<&Value>| limit.map_or(Ok(Vec::new()), |limit| NamedTerm::in_scope(r, &own.formula, limit));
        Ok(Scope {
            required: terms_of(lower)?,
            allowed: terms_of(upper)?,
            direction: direction.unwrap_or(Direction::Both),
        })
    }

    /// Every permitted change that alters the degrees of freedom, best first; or else one idle term to drop.
    fn candidates(&self, r: &mut Interpreter, fit: Fit, criterion: Criterion) -> Result<Vec<Candidate>> {
        let (own, mut candidates) = (NamedTerm::all_of(&fit.terms(r)?), Vec::new());
        if self.direction != Direction::Forward {
            candidates = criterion.candidates(r, fit, Change::Drop, droppable(&own, &self.required))?;
            if let Some(idle) = candidates.iter().rposition(|candidate| candidate.df == 0.0) {
                return Ok(vec![candidates.swap_remove(idle)]);
            }
        }
        if self.direction != Direction::Backward {
            candidates.extend(criterion.candidates(r, fit, Change::Add, addable(&own, &self.allowed))?);
        }
        candidates.retain(|candidate| candidate.df != 0.0);
        candidates.sort_by(|a, b| a.aic.total_cmp(&b.aic));
        Ok(candidates)
    }
}

/// One model on the way to the last.
struct Stage {
    change: Str,
    residual_df: f64,
    deviance: f64,
    aic: f64,
}

impl Stage {
    fn of(fit: Fit, change: Str, criterion: Criterion) -> Result<Stage> {
        Ok(Stage { change, residual_df: fit.df_residual()?, deviance: fit.deviance()?, aic: criterion.of(fit)? })
    }
}

fn path_table(path: &[Stage]) -> Value {
    let differences = |difference: fn(&Stage, &Stage) -> f64| {
        std::iter::once(NA_REAL).chain(path.windows(2).map(|pair| difference(&pair[0], &pair[1]))).collect()
    };
    Frame::build([
        ("Step", Value::texts(path.iter().map(|stage| stage.change.clone())).with_class(&["AsIs"])),
        ("Df", differences(|before, after| after.residual_df - before.residual_df)),
        ("Deviance", differences(|before, after| (after.deviance - before.deviance).abs())),
        ("Resid. Df", path.iter().map(|stage| stage.residual_df).collect()),
        ("Resid. Dev", path.iter().map(|stage| stage.deviance).collect()),
        ("AIC", path.iter().map(|stage| stage.aic).collect()),
    ])
}

fn announce(r: &mut Interpreter, title: &str, aic: f64, formula: &Formula) -> Result<()> {
    let aic = format_numbers(&rounded(r, "round", &[aic], 2.0)?, r.options.digits()).concat();
    r.write(&format!("{title}:  AIC={aic}\n{}\n\n", formula.to_value().deparsed_lines().join("\n")))
}

fn step(
    r: &mut Interpreter,
    object: Value,
    scope: Option<Value>,
    scale: f64,
    direction: Explicit<Direction>,
    trace: f64,
    most_steps: usize,
    penalty: f64,
    test: Test,
) -> Result<Value> {
    let (first, criterion, caller) = (Fit::single(&object, "step")?, Criterion { scale, test, penalty }, r.caller());
    let (scope, mut formula) = (Scope::read(r, first, scope, direction.0)?, Formula::read(r, &object)?);
    ensure!(!criterion.of(first)?.is_nan(), "AIC is not defined for this model, so 'step' cannot proceed");
    ensure!(criterion.of(first)?.is_finite(), "AIC is -infinity for this model, so 'step' cannot proceed");
    let mut model =
        with_part(object.clone(), "call", changed_call(&object, [Arg::named("formula", formula.to_value())])?);
    let mut path = vec![Stage::of(first, Str::EMPTY, criterion)?];
    loop {
        let (fit, aic) = (Fit(&model), criterion.of(Fit(&model))?);
        if trace > 0.0 {
            announce(r, if path.len() == 1 { "Start" } else { "\nStep" }, aic, &formula)?;
        }
        let candidates = if path.len() > most_steps { Vec::new() } else { scope.candidates(r, fit, criterion)? };
        let Some(best) = candidates.first() else { break };
        if trace > 0.0 && best.df != 0.0 {
            let own_row = candidates.partition_point(|candidate| candidate.aic < aic);
            r.print(&criterion.table(fit, &candidates, own_row, Candidate::signed_label)?.into_value())?;
        }
        if best.aic >= aic && best.df != 0.0 {
            break;
        }
        formula = changed(&formula, best.change, std::slice::from_ref(&best.term))?;
        let next = r.eval(&changed_call(&model, [Arg::named("formula", formula.to_value())])?, &caller)?;
        if Fit(&next).observations()? != fit.observations()? {
            return Err(error!("number of rows in use has changed: remove missing values?")
                .help("models can be compared only on the same rows; `na.omit()` keeps the complete ones"));
        }
        path.push(Stage::of(Fit(&next), best.signed_label(), criterion)?);
        model = next;
    }
    Ok(with_part(model, "anova", path_table(&path)))
}
