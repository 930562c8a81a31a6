//! Explaining a correlation.

use super::Evaluated;
use super::assumptions::curvature;
use super::essay::{Essay, percent, shown};
use crate::library::prelude::*;
use crate::stats::describe::sd;
use crate::stats::sum::mean;

pub fn explain(essay: &mut Essay, call: &Evaluated) -> Result<()> {
    let (Some(x), Some(y), Some(r)) = (call.promise("x"), call.promise("y"), call.result.as_f64()) else {
        return Err(error!("explain() takes the correlation of two variables")
            .help("pick one pair: explain(cor(data$a, data$b))"));
    };
    let (x_name, y_name) = (short_name(x.expr()), short_name(y.expr()));
    essay.heading(&format!("The correlation of {x_name} and {y_name}"));
    if r.is_nan() {
        essay.say(
            "It is NA. Either some values are missing, and use = \"complete.obs\" would leave \
             those rows out, or one variable never varies.",
        );
        return Ok(());
    }
    let values = |name| call.value(name).and_then(|value| value.doubles().ok()).unwrap_or_default();
    let (xs, ys): (Vec<f64>, Vec<f64>) =
        values("x").iter().zip(values("y").iter()).filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
    let is_pearson = call.value("method").and_then(Value::as_str).is_none_or(|method| method.starts_with('p'));
    essay.say(reading(r, &x_name, &y_name, is_pearson));
    if is_pearson {
        working(essay, r, &xs, &ys);
    }
    essay.heading("What it does not say");
    essay.point(format!(
        "Correlation is not causation. {x_name} may affect {y_name}, {y_name} may affect \
         {x_name}, or something else may drive both."
    ));
    essay.point(format!(
        "It is the same either way round: cor({y_name}, {x_name}) is {} too. The regression \
         line is not: predicting {y_name} from {x_name} gives a different line from the reverse.",
        shown(r)
    ));
    essay.point(match curvature(&xs, &ys) {
        Some(gain) => format!(
            "It misses a curve, and these data are curved: a parabola accounts for {} more of the variability in {y_name} than a straight line. \
             Even y = x², a perfect relationship, gives 0 when x is centred on zero. Look at the scatterplot.",
            percent(gain)
        ),
        None => "One unusual point can change it a great deal, so look at the scatterplot too.".to_owned(),
    });
    Ok(())
}

/// `waiting` for `faithful$waiting`.
fn short_name(expr: &Value) -> String {
    expr.args_of("$").and_then(<[Arg]>::last).map_or(expr, |column| &column.value).deparsed()
}

/// The sign and the strength, in words.
pub fn reading(r: f64, x: &str, y: &str, is_pearson: bool) -> String {
    let (symbol, shape) = if is_pearson { ("r", "linear") } else { ("The rank correlation", "monotonic") };
    let strength = match r.abs() {
        ..0.1 => {
            return format!(
                "{symbol} = {}: there is next to no {shape} relationship between {x} and {y}.",
                shown((r * 1e10).round() / 1e10)
            );
        }
        ..0.4 => "weak",
        ..0.7 => "moderate",
        ..0.999_999 => "strong",
        _ => "perfect",
    };
    let (sign, direction) = if r > 0.0 { ("positive", "higher") } else { ("negative", "lower") };
    format!(
        "{symbol} = {}: a {strength}, {sign} {shape} relationship. Where {x} is higher, {y} tends to be {direction}. \
         A correlation runs from −1 to 1, and has no units.",
        shown(r)
    )
}

fn working(essay: &mut Essay, r: f64, xs: &[f64], ys: &[f64]) {
    let pairs = xs.len() as f64;
    essay.heading("The working").say("Turn each value into a z-score, multiply the pairs, and average with n − 1:");
    essay.working(format!(
        "x̄ = {}, sx = {}, ȳ = {}, sy = {}, n = {pairs}",
        shown(mean(xs)),
        shown(sd(xs)),
        shown(mean(ys)),
        shown(sd(ys))
    ));
    essay.working(format!("r = Σ zx·zy / (n − 1) = {} / {} = {}", shown(r * (pairs - 1.0)), pairs - 1.0, shown(r)));
}
