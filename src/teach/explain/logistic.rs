//! Explaining a generalised linear model, above all logistic regression.

use super::assumptions::INDEPENDENCE;
use super::essay::{ALPHA, Essay, change, p_value, percent, shown};
use super::model::{Coefficient, Meaning, Model};
use super::{number, numbers};
use crate::library::prelude::*;

pub fn explain(r: &mut Interpreter, essay: &mut Essay, fit: &Value) -> Result<()> {
    let model = Model::read(r, fit)?;
    let of_family =
        |part: &str| fit.field("family").and_then(|family| family.field(part)?.as_str()).unwrap_or_default();
    let (link, response) = (of_family("link"), &model.response);
    let event = match Factor::view(&model.frame.item(0)).map(|factor| factor.levels) {
        Some([_, second]) => format!("{response} being {second}"),
        _ if model.frame.item(0).dim().is_some() => "a success".to_owned(),
        _ => format!("{response} being 1"),
    };
    let (left_side, multiplied) = match link {
        "logit" => ("log(p / (1 − p))".to_owned(), Some(format!("odds of {event} are"))),
        "log" => (format!("log(mean {response})"), Some(format!("mean of {response} is"))),
        _ => (format!("{link}(mean {response})"), None),
    };
    essay.heading("The fitted equation").working(format!("{left_side} = {}", model.right_side()));
    if link == "logit" {
        essay.say(format!(
            "p is the probability of {event}, and p / (1 − p) is its odds. The line is straight \
             in the log of the odds, which keeps p between 0 and 1."
        ));
    }
    essay.heading("What the coefficients mean");
    for coefficient in &model.coefficients {
        essay.point(describe(&model, coefficient, multiplied.as_deref(), &left_side));
    }
    if link == "logit" {
        essay.say(
            "An odds ratio is not a ratio of probabilities. For those, use predict(fit, new, type = \"response\").",
        );
    }
    essay.say("These are associations. Unless the data come from an experiment, they do not show what causes what.");
    let (null, residual) = (number(fit, "null.deviance"), number(fit, "deviance"));
    essay.heading("How well it fits").say(format!(
        "Deviance measures lack of fit. The predictors bring it down from {} to {}, by {}. \
             Between models for the same data, the lower AIC is better; this one's is {}.",
        shown(null),
        shown(residual),
        percent(1.0 - residual / null),
        shown(number(fit, "aic"))
    ));
    essay.heading("Conditions");
    conditions(essay, fit, of_family("family"), model.coefficients.len() - usize::from(model.has_intercept()));
    essay.point(INDEPENDENCE);
    Ok(())
}

/// `multiplied` is what the exponential of a coefficient multiplies, if it multiplies anything.
fn describe(model: &Model, coefficient: &Coefficient, multiplied: Option<&str>, left_side: &str) -> String {
    let Coefficient { name, estimate, p, .. } = coefficient;
    let effect = match multiplied {
        Some(what) => format!("the {what} multiplied by exp({}) = {}", shown(*estimate), shown(estimate.exp())),
        None => format!("{left_side} is {}", change(*estimate)),
    };
    let others = if model.predictors().count() > 1 { ", among cases alike in the other predictors" } else { "" };
    let evidence = if *p < ALPHA {
        "That is clearly different from no effect"
    } else {
        "The data cannot tell that from no effect, which does not show that there is none"
    };
    match model.meaning(coefficient) {
        Meaning::Intercept => format!(
            "The intercept, {}, is {left_side} when every numeric predictor is 0 and every factor is at its baseline.",
            shown(*estimate)
        ),
        Meaning::Slope => format!("For each 1 more of {name}, {effect}{others}. {evidence} ({}).", p_value(*p)),
        Meaning::Contrast { variable, level, baseline } => format!(
            "Where {variable} is {level} rather than {baseline}, {effect}{others}. {evidence} ({}).",
            p_value(*p)
        ),
        Meaning::Entangled => format!(
            "{name}, {}, cannot be read on its own, since other terms change with it. Compare predictions instead.",
            shown(*estimate)
        ),
    }
}

fn conditions(essay: &mut Essay, fit: &Value, family: &str, predictors: usize) {
    const EVENTS_PER_PREDICTOR: usize = 10;
    let outcomes = numbers(fit, "y");
    if family == "binomial" && outcomes.iter().all(|&y| y == 0.0 || y == 1.0) {
        let events = outcomes.iter().filter(|&&y| y == 1.0).count();
        let rarer = events.min(outcomes.len() - events);
        let verdict = if rarer < EVENTS_PER_PREDICTOR * predictors {
            "so the estimates may be unstable"
        } else {
            "and there are enough"
        };
        essay.point(format!(
            "Enough data: the rarer outcome occurs {rarer} times. About {EVENTS_PER_PREDICTOR} \
             for each coefficient are wanted, {verdict}."
        ));
    } else if matches!(family, "binomial" | "poisson") {
        let dispersion = number(fit, "deviance") / number(fit, "df.residual");
        let verdict = if dispersion > 1.5 {
            format!("The data vary more than the model allows, so its p-values are too small: try quasi{family}.")
        } else {
            "That is no cause for concern.".into()
        };
        essay.point(format!(
            "Dispersion: the deviance is {} times its degrees of freedom, where about 1 is expected. {verdict}",
            shown(dispersion)
        ));
    }
}
