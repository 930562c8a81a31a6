//! Explaining a linear model.

use super::assumptions::{INDEPENDENCE, curvature, equal_spread, normality};
use super::essay::{ALPHA, Essay, change, operand, p_value, percent, shown};
use super::model::{Coefficient, Meaning, Model, range};
use super::{number, numbers};
use crate::library::prelude::*;
use crate::stats::correlation::pearson;
use crate::stats::describe::sd;
use crate::stats::sum::mean;

pub fn explain(r: &mut Interpreter, essay: &mut Essay, fit: &Value) -> Result<()> {
    let model = Model::read(r, fit)?;
    let (fitted, residuals) = (numbers(fit, "fitted.values"), numbers(fit, "residuals"));
    essay.heading("The fitted equation").working(format!("predicted {} = {}", model.response, model.right_side()));
    essay.heading("What the coefficients mean");
    let (intercepts, effects) = model.coefficients.split_at(model.has_intercept().into());
    effects.iter().chain(intercepts).for_each(|each| describe(essay, &model, each));
    essay.say(
        "These describe how the variables go together in the data. Unless the data come from an \
         experiment, they do not show what causes what.",
    );
    if let ([(_, x)], [intercept, slope]) = (&model.predictors().collect::<Vec<_>>()[..], &model.coefficients[..])
        && x.is_numeric()
        && model.has_intercept()
        && fit.field("weights").is_none()
    {
        working(essay, &x.doubles()?, &model.frame.item(0).doubles()?, intercept, slope);
    }
    goodness(essay, &model);
    one_residual(essay, &model, &fitted, &residuals);
    if residuals.len() > model.coefficients.len() + 2 && number(&model.summary, "r.squared") < 1.0 - 1e-10 {
        conditions(r, essay, &fitted, &residuals);
    }
    Ok(())
}

fn describe(essay: &mut Essay, model: &Model, coefficient: &Coefficient) {
    let Coefficient { name, estimate, error, p } = coefficient;
    let (response, by) = (&model.response, change(*estimate));
    let others = if model.predictors().count() > 1 { ", among cases alike in the other predictors" } else { "" };
    let meaning = match model.meaning(coefficient) {
        Meaning::Intercept => {
            essay.point(intercept(model, *estimate));
            return;
        }
        Meaning::Slope => format!(
            "The slope, {}: for each 1 more of {name}, the predicted {response} is {by}{others}.",
            shown(*estimate)
        ),
        Meaning::Contrast { variable, level, baseline } => {
            format!(
                "{name}: where {variable} is {level}, the predicted {response} is {by} than \
                     where it is {baseline}, the baseline{others}."
            )
        }
        Meaning::Entangled if name.contains(':') => format!(
            "{name}, {}, is an interaction: how much the effect of one of its parts changes with the other.",
            shown(*estimate)
        ),
        Meaning::Entangled => format!(
            "{name}, {}, cannot be read on its own, since other terms change with it. Compare predictions instead.",
            shown(*estimate)
        ),
    };
    let evidence = if *p < ALPHA {
        "it is clearly different from 0"
    } else {
        "the data cannot tell it from 0, which does not show that it is 0"
    };
    essay.point(if p.is_nan() {
        meaning
    } else {
        format!("{meaning} With a standard error of {}, {evidence} ({}).", shown(*error), p_value(*p))
    });
}

fn intercept(model: &Model, estimate: f64) -> String {
    let setting = match &model.predictors().collect::<Vec<_>>()[..] {
        [] => return format!("The intercept, {}, is the mean of {}.", shown(estimate), model.response),
        [(name, values)] if values.is_numeric() => format!("{name} is 0"),
        _ => "every numeric predictor is 0 and every factor is at its baseline".to_owned(),
    };
    let far_from_zero = |(name, values): (&Str, &Value)| {
        let (least, most) = range(&values.doubles().ok().filter(|_| values.is_numeric())?);
        (least.max(-most) > 0.1 * (most - least)).then(|| {
            format!(
                " Here it means nothing in practice: {name} runs from {} to {}, far from 0.",
                shown(least),
                shown(most)
            )
        })
    };
    let caveat = model.predictors().find_map(far_from_zero).unwrap_or_default();
    format!("The intercept, {}: the predicted {} when {setting}.{caveat}", shown(estimate), model.response)
}

fn working(essay: &mut Essay, x: &[f64], y: &[f64], intercept: &Coefficient, slope: &Coefficient) {
    let (x_mean, y_mean, x_sd, y_sd, r) = (mean(x), mean(y), sd(x), sd(y), pearson(x, y));
    let (b0, b1) = (intercept.estimate, slope.estimate);
    essay.heading("The working").say(format!(
        "With x for {}, the line comes from two means, two standard deviations and the correlation:",
        slope.name
    ));
    essay.working(format!(
        "x̄ = {}, sx = {}, ȳ = {}, sy = {}, r = {}",
        shown(x_mean),
        shown(x_sd),
        shown(y_mean),
        shown(y_sd),
        shown(r)
    ));
    essay.working(format!("b1 = r·sy/sx = {} × {} / {} = {}", shown(r), shown(y_sd), shown(x_sd), shown(b1)));
    essay.working(format!("b0 = ȳ − b1·x̄ = {} − {} × {} = {}", shown(y_mean), operand(b1), operand(x_mean), shown(b0)));
}

fn goodness(essay: &mut Essay, model: &Model) {
    let (r_squared, response) = (number(&model.summary, "r.squared"), &model.response);
    let grade = match r_squared {
        0.9.. => "an A",
        0.8.. => "a B",
        0.7.. => "a C",
        0.6.. => "a D",
        _ => "an F",
    };
    let centre = if model.has_intercept() { "" } else { " about zero, since there is no intercept" };
    essay.heading("How well it fits").say(format!(
        "R² = {}: the model accounts for {} of the variability in {response}{centre}. Marked like a test, that is {grade}. \
         This is only a rule of thumb: what counts as good depends on the field.",
        shown(r_squared),
        percent(r_squared)
    ));
    if model.coefficients.len() > 2 {
        let adjusted = shown(number(&model.summary, "adj.r.squared"));
        essay.say(format!(
            "R² never falls when a predictor is added, so compare models by the adjusted R², here {adjusted}."
        ));
    }
}

fn one_residual(essay: &mut Essay, model: &Model, fitted: &[f64], residuals: &[f64]) {
    let (Some(&predicted), Some(&residual), Some(frame)) =
        (fitted.first(), residuals.first(), Frame::view(&model.frame))
    else {
        return;
    };
    let row = frame.row_names().item(0);
    essay
        .heading("Residuals")
        .say(format!("A residual is observed minus predicted. In row {}:", row.as_str().unwrap_or("1")));
    essay.working(format!("{} − {} = {}", shown(predicted + residual), operand(predicted), shown(residual)));
    let miss = if residual < 0.0 { "too high" } else { "too low" };
    let typical = Some(number(&model.summary, "sigma")).filter(|sigma| sigma.is_finite());
    let typical = typical
        .map(|sigma| format!(" A typical miss, the residual standard error, is {}.", shown(sigma)))
        .unwrap_or_default();
    essay.say(if residual.abs() < 1e-10 * predicted.abs() {
        format!("The prediction was exact.{typical}")
    } else {
        format!("The prediction was {miss}.{typical}")
    });
}

fn conditions(r: &mut Interpreter, essay: &mut Essay, fitted: &[f64], residuals: &[f64]) {
    let middle = mean(fitted);
    let half = |is_upper: bool| {
        fitted
            .iter()
            .zip(residuals)
            .filter(|&(&fit, _)| (fit > middle) == is_upper)
            .map(|(_, &residual)| residual)
            .collect()
    };
    essay.heading("Conditions");
    essay.point(match curvature(fitted, residuals) {
        Some(_) => "Linearity: the residuals bend, so the model misses some of the pattern. plot(fit, 1) shows it.",
        None => "Linearity: the residuals show no clear bend. Check with plot(fit, 1).",
    });
    essay.point(equal_spread(&[half(false), half(true)], "between the residuals of low and of high predictions"));
    essay.point(normality(r, "the residuals", residuals)).point(INDEPENDENCE);
}
