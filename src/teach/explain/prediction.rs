//! Explaining predictions, and the intervals for a model's coefficients.

use super::Evaluated;
use super::essay::{Essay, confidence, operand, percent, shown, signed};
use super::model::{Model, range};
use crate::library::prelude::*;

/// Past this many, further predictions would only repeat the lesson.
const MOST_ROWS: usize = 3;

pub fn explain(r: &mut Interpreter, essay: &mut Essay, call: &Evaluated) -> Result<()> {
    let (Some(fit), Some(new)) = (call.value("object").filter(|fit| fit.inherits("lm")), call.value("newdata")) else {
        return Err(error!("explain() takes a prediction from lm() or glm() for new data")
            .help("explain(predict(fit, data.frame(x = 80)))"));
    };
    let model = Model::read(r, fit)?;
    let result = call.result.field("fit").unwrap_or(&call.result);
    let (rows, cells) = (result.row_count(), result.doubles()?);
    let is_on_link_scale =
        fit.inherits("glm") && call.value("type").and_then(Value::as_str).is_none_or(|kind| kind.starts_with('l'));
    for row in 0..rows.min(MOST_ROWS) {
        let settings: Vec<(&Str, Value)> = new
            .names()
            .unwrap_or_default()
            .iter()
            .zip(new.items().iter().map(|column| column.defactored().item(row)))
            .collect();
        let described: Vec<String> = settings
            .iter()
            .map(|(name, value)| format!("{name} = {}", value.as_f64().map_or_else(|| value.deparsed(), shown)))
            .collect();
        essay.heading(&format!("The prediction for {}", described.join(", ")));
        if let Some(sum) = substituted(&model, &settings).filter(|_| is_on_link_scale || !fit.inherits("glm")) {
            essay.working(format!("{sum} = {}", shown(cells[row])));
        }
        essay.say(match is_on_link_scale {
            true => format!(
                "{} is on the scale of the link function. Add type = \"response\" for a probability or a mean.",
                shown(cells[row])
            ),
            false => format!(
                "The model predicts an average {} of {} for such cases. Single cases scatter around that.",
                model.response,
                shown(cells[row])
            ),
        });
        if let (Some(lower), Some(upper)) = (cells.get(rows + row), cells.get(2 * rows + row)) {
            essay.say(interval(call, &model.response, *lower, *upper));
        }
        for (name, value) in &settings {
            position_in_data(r, essay, fit, &model, name, value);
        }
    }
    if rows > MOST_ROWS {
        essay.heading("The rest").say(format!("The other {} predictions are read in the same way.", rows - MOST_ROWS));
    }
    Ok(())
}

/// The equation with the new values put in, when every term is one of them.
fn substituted(model: &Model, settings: &[(&Str, Value)]) -> Option<String> {
    let term = |coefficient: &super::model::Coefficient| match coefficient.name.as_str() {
        "(Intercept)" => Some(shown(coefficient.estimate)),
        name => Some(format!(
            "{} × {}",
            signed(coefficient.estimate),
            operand(settings.iter().find(|(own, _)| *own == name)?.1.as_f64()?)
        )),
    };
    Some(model.coefficients.iter().map(term).collect::<Option<Vec<_>>>()?.join(" "))
}

fn interval(call: &Evaluated, response: &str, lower: f64, upper: f64) -> String {
    let level = percent(call.value("level").and_then(Value::as_f64).unwrap_or(0.95));
    let span = format!("{} to {}", shown(lower), shown(upper));
    if call.value("interval").and_then(Value::as_str).is_some_and(|kind| kind.starts_with('p')) {
        format!(
            "The {level} prediction interval, {span}, is for the {response} of one new \
                 case. It is wider than a confidence interval, because it also allows for the \
                 scatter around the line."
        )
    } else {
        format!(
            "The {level} confidence interval, {span}, is for the mean {response} of all \
                 such cases, not for any one of them. For one case, use interval = \"prediction\"."
        )
    }
}

fn position_in_data(r: &mut Interpreter, essay: &mut Essay, fit: &Value, model: &Model, name: &str, value: &Value) {
    let observed =
        model.frame.field(name).cloned().or_else(|| original_variable(r, fit, name)).filter(Value::is_numeric);
    let Some((x, (least, most))) =
        value.as_f64().zip(observed.and_then(|observed| Some(range(&observed.doubles().ok()?))))
    else {
        return;
    };
    let span = format!("the range of the data, {} to {}", shown(least), shown(most));
    essay.say(if (least..=most).contains(&x) {
        format!("{name} = {} lies inside {span}, so this is interpolation.", shown(x))
    } else {
        format!(
            "{name} = {} lies outside {span}. This is extrapolation: nothing in the data shows \
             that the pattern goes on that far, so do not trust it.",
            shown(x)
        )
    });
}

/// A variable that the model frame holds only transformed, as in `log(x)`.
fn original_variable(r: &mut Interpreter, fit: &Value, name: &str) -> Option<Value> {
    let env = fit.field("terms")?.attr(".Environment")?.as_env()?.clone();
    let mut scene = crate::teach::diagnosis::scene::Scene::new(r, Value::Null, env, None);
    let data = fit
        .field("call")?
        .as_call()?
        .args
        .iter()
        .find(|arg| arg.is_named("data"))
        .and_then(|data| scene.peek(&data.value));
    data.and_then(|data| data.field(name).cloned()).or_else(|| scene.peek(&Value::symbol(name)))
}

pub fn explain_coefficient_intervals(essay: &mut Essay, call: &Evaluated) -> Result<()> {
    let level = call.value("level").and_then(Value::as_f64).unwrap_or(0.95);
    let (names, ends) = (call.result.labels(0).unwrap_or_default(), call.result.doubles()?);
    essay.heading(&format!("{} confidence intervals", percent(level)));
    for (name, (&lower, &upper)) in
        names.iter().zip(ends.iter().zip(ends.iter().skip(names.len()))).filter(|(_, (lower, _))| !lower.is_nan())
    {
        let zero =
            if lower > 0.0 || upper < 0.0 { "0 is not among them" } else { "0 is among them, but so are other values" };
        essay.point(format!(
            "{name}: values from {} to {} are plausible for the true coefficient. {zero}.",
            shown(lower),
            shown(upper)
        ));
    }
    essay.heading("What the level means").say(confidence(level));
    Ok(())
}
