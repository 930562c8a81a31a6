//! Judging an attempt by its value, so that every correct way of writing it passes.

use super::script::Step;
use crate::library::prelude::*;
use crate::teach::diagnosis::scene::described;
use crate::value::symbol;

/// Numbers this close, relative to their size, are the same answer.
const TOLERANCE: f64 = 1e-6;
/// Numbers this close were probably rounded on the way.
const NEARLY: f64 = 0.02;

/// The values of a step's answer and of its likely mistakes, worked out before the student tries.
#[derive(Clone, Default)]
pub struct Expected {
    answer: Value,
    mistakes: Vec<Option<Value>>,
}

impl Expected {
    pub fn of(r: &mut Interpreter, step: &Step) -> Result<Expected> {
        let scratch = |r: &Interpreter| Env::new(Some(r.global.clone()));
        let answer =
            if step.check.is_some() { Value::Null } else { r.unobserved(|r| step.answer.run(r, &scratch(r)))? };
        let mistakes = step.mistakes.iter().map(|(code, _)| r.silently(|r| code.run(r, &scratch(r)))).collect();
        Ok(Expected { answer, mistakes })
    }

    /// The feedback, unless the last command did the task.
    pub fn judge(&self, r: &mut Interpreter, step: &Step) -> Result<(), String> {
        let attempt = r.base.get(symbol!(".Last.value")).unwrap_or_default();
        let is_right = match &step.check {
            Some(check) => {
                r.silently(|r| check.run(r, &Env::new(Some(r.global.clone())))).is_some_and(|verdict| verdict.is_true())
            }
            None => same(&attempt, &self.answer, TOLERANCE),
        };
        match step.answer.assigned() {
            Some(name)
                if is_right
                    && step.check.is_none()
                    && !r.global.get(name).is_some_and(|kept| same(&kept, &self.answer, TOLERANCE)) =>
            {
                Err(format!("That is the right value. Now keep it, with {name} <- in front."))
            }
            _ if is_right => Ok(()),
            _ => Err(self.feedback(step, &attempt)),
        }
    }

    fn feedback(&self, step: &Step, attempt: &Value) -> String {
        let is_this =
            |mistake: &Option<Value>| mistake.as_ref().is_some_and(|mistake| same(attempt, mistake, TOLERANCE));
        let (found, wanted) = (described(attempt), described(&self.answer));
        match self.mistakes.iter().position(is_this) {
            Some(i) => step.mistakes[i].1.clone(),
            None if step.check.is_some() => "Look at the task again, or try hint().".into(),
            None if same(attempt, &self.answer, NEARLY) => {
                "That is close. Let R work it out in full, with nothing rounded on the way.".into()
            }
            None if attempt.has_na() && !self.answer.has_na() => "That gave NA, so a missing value got in.".into(),
            None if found != wanted => format!("That gave {found}, and the task asks for {wanted}."),
            None => "That is the right kind of thing, but not the right value. Try hint().".into(),
        }
    }
}

/// Names, classes of numbers and the way a fit was called make no difference.
fn same(attempt: &Value, answer: &Value, tolerance: f64) -> bool {
    fn pairs<T>(a: &[T], b: &[T], agree: impl Fn(&T, &T) -> bool) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b))
    }
    match (attempt.defactored(), answer.defactored()) {
        (a, b) if a.inherits("lm") && b.inherits("lm") => {
            a.field("fitted.values").zip(b.field("fitted.values")).is_some_and(|(a, b)| same(a, b, tolerance))
        }
        (a, b) if a.is_number_like() && b.is_number_like() => {
            let close =
                |a: &f64, b: &f64| a == b || (a - b).abs() <= tolerance * b.abs() + 1e-12 || (a.is_nan() && b.is_nan());
            a.doubles().ok().zip(b.doubles().ok()).is_some_and(|(a, b)| pairs(&a, &b, close))
        }
        (a, b) if a.is_list() && b.is_list() => pairs(&a.items(), &b.items(), |a, b| same(a, b, tolerance)),
        (a, b) => match (a.slice::<Str>(), b.slice::<Str>()) {
            (Some(a), Some(b)) => pairs(a, b, |a, b| a.trim().eq_ignore_ascii_case(b.trim())),
            _ => a.identical(&b),
        },
    }
}
