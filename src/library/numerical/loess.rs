//! `loess` and its methods.

use super::points::Points;
use crate::display::format_number;
use crate::library::mathematics::{round, signif};
use crate::library::models::{Formula, ModelFrame, NaAction, Terms};
use crate::library::prelude::*;
use crate::stats::smooth::{Loess, LoessFit, SpanTooSmall};

builtins! {
    /// Fits a smooth curve by local regression on one predictor. `predict` reads values off it.
    ///
    /// - span: the share of the points that shapes the curve at each place. More is smoother.
    /// - degree: 1 for local lines, or 2 for local parabolas.
    /// - family: `"symmetric"` to weight outliers down.
    /// - ...: the settings of `loess.control`.
    ///
    /// > loess(dist ~ speed, data = cars)
    "loess(formula, data, weights, subset, na.action, model = FALSE, span = 0.75, enp.target, degree = 2L, parametric = FALSE, drop.square = FALSE, normalize = TRUE, family = c(\"gaussian\", \"symmetric\"), method = c(\"loess\", \"model.frame\"), control = loess.control(...), ...)"
        => loess, refuses("weights model enp.target parametric drop.square normalize method");

    /// Settings for `loess`.
    ///
    /// - surface: `"direct"` to fit afresh at every point, which allows predictions beyond the data.
    ///
    /// > loess(dist ~ speed, cars, control = loess.control(surface = "direct"))
    "loess.control(surface = c(\"interpolate\", \"direct\"), statistics = c(\"approximate\", \"exact\", \"none\"), trace.hat = c(\"exact\", \"approximate\"), cell = 0.2, iterations = 4L, iterTrace = FALSE, ...)"
        => |surface: Surface, cell: f64, iterations: usize| {
            Ok(Value::record([("surface", surface.name().into()), ("cell", cell.into()), ("iterations", iterations.into())]))
        }, ignores_dots, refuses("statistics trace.hat iterTrace");

    /// The heights of a `loess` curve, which are `NA` beyond the data.
    ///
    /// - se: `TRUE` for standard errors too.
    ///
    /// > predict(loess(dist ~ speed, cars), data.frame(speed = c(10, 20)))
    "predict.loess(object, newdata = NULL, se = FALSE, na.action = na.pass, ...)"
        => predict, ignores_dots, refuses("na.action");

    /// Shows how flexible a `loess` curve is, and how far the points lie from it.
    ///
    /// > print(loess(dist ~ speed, cars), digits = 3)
    "print.loess(x, digits = max(3L, getOption(\"digits\") - 3L), ...)"
        => print, invisible, ignores_dots, alias("print.summary.loess");

    /// A `loess` fit, to be shown with its settings.
    ///
    /// > summary(loess(dist ~ speed, cars))
    "summary.loess(object, ...)" => |fit: Value| Ok(fit.with_class(&["summary.loess"])), ignores_dots;

    /// Evenly spaced points on a `loess` curve, for `lines` to draw.
    ///
    /// > loess.smooth(cars$speed, cars$dist, evaluation = 4)
    "loess.smooth(x, y, span = 2/3, degree = 1, family = c(\"symmetric\", \"gaussian\"), evaluation = 50, ...)"
        => loess_smooth, refuses("...");
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Gaussian,
    Symmetric,
}

choices!(Family { "gaussian" => Gaussian, "symmetric" => Symmetric });

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Interpolate,
    Direct,
}

choices!(Surface { "interpolate" => Interpolate, "direct" => Direct });

impl From<SpanTooSmall> for Error {
    fn from(_: SpanTooSmall) -> Error {
        error!("span too small.   fewer data values than degrees of freedom.").help(
            "each neighbourhood needs several distinct values of the predictor; try a larger `span` or `degree = 1`",
        )
    }
}

fn number(list: &Value, name: &str) -> f64 {
    list.field(name).and_then(Value::as_f64).unwrap_or(NA_REAL)
}

fn word<'a>(list: &'a Value, name: &str) -> &'a str {
    list.field(name).and_then(Value::as_str).unwrap_or_default()
}

/// The `pars` component of a fit.
fn parameters(span: f64, degree: usize, family: Family, control: &Value) -> Value {
    let iterations = if family == Family::Gaussian { 1 } else { number(control, "iterations") as usize };
    Value::record([
        ("span", span.into()),
        ("degree", degree.into()),
        ("normalize", true.into()),
        ("parametric", false.into()),
        ("drop.square", false.into()),
        ("surface", word(control, "surface").into()),
        ("cell", number(control, "cell").into()),
        ("family", family.name().into()),
        ("trace.hat", "exact".into()),
        ("iterations", iterations.into()),
    ])
}

fn settings(parameters: &Value) -> Result<Loess> {
    let (span, degree) = (number(parameters, "span"), number(parameters, "degree") as usize);
    ensure!(span > 0.0, "span is too small");
    ensure!(degree <= 2, "'degree' must be 0, 1 or 2");
    if degree == 0 {
        return Err(Error::unsupported("loess with `degree = 0`"));
    }
    let cell = (word(parameters, "surface") != "direct").then(|| number(parameters, "cell"));
    Ok(Loess { span, degree, cell, fits: number(parameters, "iterations") as usize })
}

fn loess(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na_action: NaAction,
    span: f64,
    degree: usize,
    family: Family,
    control: Option<Value>,
    LazyDots(options): LazyDots,
) -> Result<Value> {
    let frame = ModelFrame::evaluate(r, &formula, &data.into(), &subset, &na_action)?;
    let (Some(response), [predictor]) = (frame.response(), frame.predictors()) else {
        return Err(Error::unsupported("loess with other than one response and one predictor"));
    };
    ensure!(predictor.is_numeric() && predictor.len() == frame.row_count(), "predictors must all be numeric");
    let (x, y) = (predictor.doubles()?, Numbers::from_value(response.clone().without_attributes(), &frame.names[0])?);
    ensure!(
        x.len() == y.len() && x.iter().chain(y.iter()).all(|x| x.is_finite()),
        "NA/NaN/Inf in foreign function call (arg 1)"
    );
    let parameters =
        parameters(span, degree, family, &control.map_or_else(|| r.call_base("loess.control", options), Ok)?);
    let LoessFit { fitted, robustness, trace, deltas, residual_scale } = settings(&parameters)?.fit(&x, &y)?;
    let by_row = |values: Value| values.with("names", frame.row_names());
    let (n, name) = (x.len(), Value::from(frame.names[1].clone()));
    let mut fields = vec![
        ("n", n.into()),
        ("fitted", fitted[..].into()),
        ("residuals", by_row(y.iter().zip(&fitted).map(|(y, fit)| y - fit).collect())),
        ("enp", (deltas[0] + 2.0 * trace - n as f64).into()),
        ("s", residual_scale.into()),
        ("one.delta", deltas[0].into()),
        ("two.delta", deltas[1].into()),
        ("trace.hat", trace.into()),
        ("divisor", 1.0.into()),
        ("robust", robustness.into()),
        ("pars", parameters),
        ("call", call),
        ("terms", frame.terms.to_value()),
        ("xnames", name.clone().with("names", name.clone())),
        ("x", Value::matrix(&x[..], n, 1).with_dimnames([frame.row_names(), name])),
        ("y", by_row(y.value().clone())),
        ("weights", vec![1.0; n].into()),
    ];
    fields.extend(frame.clone().into_value().attr("na.action").map(|omitted| ("na.action", omitted.clone())));
    Ok(Value::record(fields).with_class(&["loess"]))
}

fn predict(r: &mut Interpreter, fit: Value, new_data: Option<Value>, wants_errors: bool) -> Result<Value> {
    if new_data.is_none() && !wants_errors {
        return r.call_on("fitted", &fit);
    }
    let part = |name: &str| Value::from(fit.field(name).cloned());
    let [x, y, robustness] = ["x", "y", "robust"].map(|name| Numbers::from_value(part(name), name));
    let (x, y, robustness, curve) = (x?, y?, robustness?, settings(&part("pars"))?);
    ensure!(x.len() == y.len() && x.len() == robustness.len(), "first argument must be a \"loess\" object");
    let places = match new_data {
        Some(data) if data.is_list() => {
            let formula = Formula { response: None, ..Terms::read(r, &part("terms"))?.formula }.to_value();
            let frame = ModelFrame::evaluate(r, &formula, &data, &Lazy(Value::Missing), &NaAction::Pass)?;
            Value::from(frame.columns.first().cloned()).with("names", frame.row_names())
        }
        Some(places) => places,
        None => Value::from(&x[..]).with("names", y.value().names_value().cloned()),
    };
    let places = Numbers::from_value(places, "newdata")?;
    let labelled = |values: Vec<f64>, scale: f64| {
        let values: Value = values.iter().map(|x| if x.is_nan() { NA_REAL } else { x * scale }).collect();
        values.with("names", places.value().names_value().cloned())
    };
    let heights = labelled(curve.predict(&x, &y, &robustness, &places)?, 1.0);
    if !wants_errors {
        return Ok(heights);
    }
    Ok(Value::record([
        ("fit", heights),
        ("se.fit", labelled(curve.relative_errors(&x, &places)?, number(&fit, "s"))),
        ("residual.scale", part("s")),
        ("df", (number(&fit, "one.delta").powi(2) / number(&fit, "two.delta")).into()),
    ]))
}

fn print(r: &mut Interpreter, fit: Value, digits: Option<usize>) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits().saturating_sub(3).max(3)).clamp(1, 22);
    let (parameters, call) = (Value::from(fit.field("pars").cloned()), Value::from(fit.field("call").cloned()));
    let two_places = |name| format_number(round(number(&fit, name), 2.0), 7);
    let scale = if word(&parameters, "family") == "gaussian" { "Standard Error" } else { "Scale Estimate" };
    let mut report = Report::default();
    report.line("Call:").lines(call.deparsed_lines()).lines([
        format!("\nNumber of Observations: {} ", number(&fit, "n")),
        format!("Equivalent Number of Parameters: {} ", two_places("enp")),
        format!("Residual {scale}: {} ", format_number(signif(number(&fit, "s"), digits as f64), 7)),
    ]);
    if fit.inherits("summary.loess") {
        report
            .line(format!("Trace of smoother matrix: {}  (exact)\n", two_places("trace.hat")))
            .append(control_settings(&parameters));
    }
    r.show(&report)?;
    Ok(fit)
}

fn control_settings(parameters: &Value) -> Report {
    let shown = |name| format_number(number(parameters, name), 7);
    let with_detail = |name, detailed: &str, gap: &str, detail| match word(parameters, name) {
        choice if choice == detailed => format!("{choice}\t{gap}{detail} = {}", shown(detail)),
        choice => choice.to_owned(),
    };
    let mut report = Report::default();
    report.lines([
        "Control settings:".into(),
        format!("  span     :  {} ", shown("span")),
        format!("  degree   :  {} ", shown("degree")),
        format!("  family   :  {}", with_detail("family", "symmetric", "    ", "iterations")),
        format!("  surface  :  {}", with_detail("surface", "interpolate", "  ", "cell")),
        "  normalize:  TRUE\n parametric:  FALSE\ndrop.square:  FALSE ".into(),
    ]);
    report
}

fn loess_smooth(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    span: f64,
    degree: usize,
    Explicit(family): Explicit<Family>,
    count: usize,
) -> Result<Points> {
    let Points { x, y } = Points::read(r, x, y)?;
    let (x, y): (Vec<f64>, Vec<f64>) = x.into_iter().zip(y).filter(|(x, y)| x.is_finite() && y.is_finite()).unzip();
    let control = r.call_base("loess.control", Vec::new())?;
    let curve = settings(&parameters(span, degree, family.unwrap_or(Family::Symmetric), &control))?;
    let robustness = curve.fit(&x, &y)?.robustness;
    let [least, most] = [f64::min, f64::max].map(|pick| x.iter().copied().fold(f64::NAN, pick));
    let places: Vec<f64> = super::interpolate::evenly_spaced(r, least, most, count, "loess.smooth")?.into_elements()?;
    Ok(Points { y: curve.predict(&x, &y, &robustness, &places)?, x: places })
}
