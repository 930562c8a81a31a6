//! `integrate`.

use super::objective::Objective;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::numerical::USUAL_TOLERANCE;
use crate::stats::numerical::quadrature::{self, Accuracy, Trouble};

builtins! {
    /// The area under a function between two limits, which may be infinite.
    ///
    /// - f: a function that takes a vector and gives one value for each element.
    /// - ...: further arguments for the function.
    ///
    /// > integrate(dnorm, -1.96, 1.96)
    "integrate(f, lower, upper, ..., subdivisions = 100L, rel.tol = .Machine$double.eps^0.25, abs.tol = rel.tol, stop.on.error = TRUE, keep.xy = FALSE, aux = NULL)"
        => integrate, refuses("keep.xy aux");

    /// Shows an integral with the bound on its error.
    ///
    /// > print(integrate(dnorm, 0, 1), digits = 3)
    "print.integrate(x, digits = getOption(\"digits\"), ...)" => print_integral, invisible, ignores_dots;
}

fn integrate(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    f: Value,
    lower: Numbers,
    upper: Numbers,
    fixed: LazyDots,
    most_pieces: usize,
    relative: Option<f64>,
    absolute: Option<f64>,
    stops_on_trouble: bool,
) -> Result<Value> {
    let [lower] = lower[..] else { bail!("length(lower) == 1 is not TRUE") };
    let [upper] = upper[..] else { bail!("length(upper) == 1 is not TRUE") };
    ensure!(!lower.is_nan() && !upper.is_nan(), "a limit is NA or NaN");
    let relative = relative.unwrap_or(USUAL_TOLERANCE);
    let accuracy = Accuracy { absolute: absolute.unwrap_or(relative), relative, most_pieces };
    ensure!(
        most_pieces >= 1 && (accuracy.absolute > 0.0 || relative >= 50.0 * f64::EPSILON),
        "invalid parameter values"
    );
    let f = Objective::new(r, &f, &fixed)?;
    let integral = quadrature::integrate(|points| heights(r, &f, points), lower, upper, accuracy)?;
    let message = integral.trouble.map_or("OK", describe);
    ensure!(integral.trouble.is_none() || !stops_on_trouble, "{message}");
    Ok(Value::record([
        ("value", integral.estimate.value.into()),
        ("abs.error", integral.estimate.error.into()),
        ("subdivisions", integral.pieces.into()),
        ("message", message.into()),
        ("call", call),
    ])
    .with_class(&["integrate"]))
}

fn heights(r: &mut Interpreter, f: &Objective, points: Vec<f64>) -> Result<Vec<f64>> {
    let count = points.len();
    let heights = f.at(r, points)?;
    if heights.len() != count {
        return Err(error!("evaluation of function gave a result of wrong length")
            .help(format!("the function was given {count} points at once, and its result had length {}", heights.len()))
            .help("`Vectorize(f)` makes a function take one point at a time"));
    }
    ensure!(heights.is_numeric(), "evaluation of function gave a result of wrong type");
    let heights: Vec<f64> = heights.into_elements()?;
    ensure!(heights.iter().all(|height| height.is_finite()), "non-finite function value");
    Ok(heights)
}

fn describe(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::TooManyPieces => "maximum number of subdivisions reached",
        Trouble::Rounding => "roundoff error was detected",
        Trouble::BadIntegrand => "extremely bad integrand behaviour",
        Trouble::RoundingInExtrapolation => "roundoff error is detected in the extrapolation table",
        Trouble::Divergence => "the integral is probably divergent",
    }
}

fn print_integral(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let number = |name, digits| format_number(x.field(name).and_then(Value::as_f64).unwrap_or(NA_REAL), digits);
    let digits = digits.unwrap_or(r.options.digits()).clamp(1, 22);
    r.write(&match x.field("message").and_then(Value::as_str).unwrap_or_default() {
        "OK" => format!("{} with absolute error < {}\n", number("value", digits), number("abs.error", 2)),
        message => format!("failed with message ‘{message}’\n"),
    })?;
    Ok(x)
}
