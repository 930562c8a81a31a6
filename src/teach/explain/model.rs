//! What the explanations read from a fitted model.

use super::essay::{shown, signed};
use crate::library::prelude::*;

pub struct Model {
    pub response: String,
    /// The response and then the variables, on the rows that were used.
    pub frame: Value,
    pub coefficients: Vec<Coefficient>,
    pub summary: Value,
}

pub struct Coefficient {
    pub name: String,
    pub estimate: f64,
    pub error: f64,
    pub p: f64,
}

/// What a coefficient stands for.
pub enum Meaning<'a> {
    Intercept,
    Slope,
    /// One level of a factor against its first.
    Contrast {
        variable: &'a str,
        level: &'a str,
        baseline: String,
    },
    /// Part of an interaction, a curve or another coding, which cannot be read on its own.
    Entangled,
}

impl Model {
    pub fn read(r: &mut Interpreter, fit: &Value) -> Result<Model> {
        let (frame, summary) = (r.call_on("model.frame", fit)?, r.call_on("summary", fit)?);
        let table = summary.field("coefficients").cloned().unwrap_or_default();
        let (names, cells) = (table.labels(0).unwrap_or_default(), table.doubles()?);
        let cell = |row: usize, column: usize| cells.get(row + column * names.len()).copied().unwrap_or(f64::NAN);
        let coefficient = |(i, name): (usize, &Str)| Coefficient {
            name: name.to_string(),
            estimate: cell(i, 0),
            error: cell(i, 1),
            p: cell(i, 3),
        };
        let response = frame.names().and_then(<[Str]>::first).map(Str::to_string).unwrap_or_default();
        Ok(Model { response, coefficients: names.iter().enumerate().map(coefficient).collect(), frame, summary })
    }

    /// The variables on the right of the formula.
    pub fn predictors(&self) -> impl Iterator<Item = (&Str, &Value)> {
        Frame::view(&self.frame)
            .into_iter()
            .flat_map(|frame| frame.iter())
            .skip(1)
            .filter(|(name, _)| !name.starts_with('('))
    }

    pub fn has_intercept(&self) -> bool {
        self.coefficients.first().is_some_and(|first| first.name == "(Intercept)")
    }

    /// `−1.874 + 0.07563 × waiting`
    pub fn right_side(&self) -> String {
        let term = |Coefficient { name, estimate, .. }: &Coefficient| match name.as_str() {
            "(Intercept)" => shown(*estimate),
            _ => format!("{} × {name}", signed(*estimate)),
        };
        self.coefficients.iter().map(term).collect::<Vec<_>>().join(" ").trim_start_matches("+ ").to_owned()
    }

    pub fn meaning<'a>(&'a self, coefficient: &'a Coefficient) -> Meaning<'a> {
        let name = coefficient.name.trim_matches('`');
        if name == "(Intercept)" {
            return Meaning::Intercept;
        }
        // `x` cannot change while `I(x^2)` or `x:z` stays fixed.
        let is_shared = |variable: &str| {
            let in_interaction = self
                .coefficients
                .iter()
                .any(|other| other.name.contains(':') && other.name.split(':').any(|part| part.starts_with(variable)));
            let words = |text: &'a str| text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c));
            let related = |other: &'a Str| {
                *other != *variable
                    && (words(other).any(|word| word == variable) || variable.contains(&format!("({other}")))
            };
            in_interaction || self.predictors().any(|(other, _)| related(other))
        };
        for (variable, values) in self.predictors().filter(|(variable, _)| !is_shared(variable)) {
            let levels = Factor::from_values(values)
                .ok()
                .filter(|_| !values.is_numeric())
                .and_then(|factor| factor.attr("levels").cloned())
                .unwrap_or_default();
            match (name.strip_prefix(variable.as_str()), levels.slice::<Str>()) {
                (Some(""), None) => return Meaning::Slope,
                (Some(level), Some([baseline, others @ ..]))
                    if self.has_intercept()
                        && others.iter().any(|other| other == level)
                        && !self.is_recoded(variable, baseline) =>
                {
                    return Meaning::Contrast { variable, level, baseline: baseline.to_string() };
                }
                _ => {}
            }
        }
        Meaning::Entangled
    }

    /// Under sum or Helmert contrasts, the first level is no baseline.
    fn is_recoded(&self, variable: &str, baseline: &str) -> bool {
        self.coefficients.iter().any(|other| other.name.strip_prefix(variable).is_some_and(|level| level == baseline))
    }
}

pub fn range(xs: &[f64]) -> (f64, f64) {
    xs.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), &x| (least.min(x), most.max(x)))
}
