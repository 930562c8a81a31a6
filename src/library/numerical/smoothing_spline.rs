//! `smooth.spline` and its methods.

use super::points::Points;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::describe::iqr;
use crate::stats::numerical::minimum;
use crate::stats::smooth::{BSpline, Criterion, SmoothingSpline, SplineFit, usual_knot_count};
use crate::stats::sum::{mean, sum, total};

builtins! {
    /// Fits a smooth curve that trades closeness to the points against bending.
    /// Unless it is told how smooth to be, it chooses by cross-validation.
    ///
    /// - df: how flexible the curve is, from 2 for a straight line upward.
    /// - spar: how smooth it is, usually between 0 and 1.
    /// - cv: `TRUE` to choose by leaving out one point at a time.
    ///
    /// > smooth.spline(cars$speed, cars$dist, df = 5)
    "smooth.spline(x, y = NULL, w = NULL, df, spar = NULL, lambda = NULL, cv = FALSE, all.knots = FALSE, nknots = .nknots.smspl, keep.data = TRUE, df.offset = 0, penalty = 1, control.spar = list(), tol = 1e-06 * IQR(x), keep.stuff = FALSE)"
        => smooth_spline, refuses("keep.data df.offset penalty control.spar keep.stuff");

    /// Points on a smoothing spline, or on one of its derivatives.
    ///
    /// > predict(smooth.spline(cars$speed, cars$dist), c(10, 20))
    "predict.smooth.spline(object, x, deriv = 0, ...)" => predict, ignores_dots;

    /// The height of a smoothing spline at each observation.
    ///
    /// > head(fitted(smooth.spline(cars$speed, cars$dist)))
    "fitted.smooth.spline(object, ...)" => |fit: Value| heights(&fit, &numbers(&fit, "data", "x")?, 0), ignores_dots;

    /// How far each observation lies above a smoothing spline.
    ///
    /// > head(residuals(smooth.spline(cars$speed, cars$dist)))
    "residuals.smooth.spline(object, ...)" => |fit: Value| {
        let fitted = heights(&fit, &numbers(&fit, "data", "x")?, 0)?;
        Ok(numbers(&fit, "data", "y")?.iter().zip(fitted).map(|(y, fit)| y - fit).collect::<Value>())
    }, refuses("...");

    /// Shows how smooth a smoothing spline is.
    ///
    /// > print(smooth.spline(cars$speed, cars$dist), digits = 3)
    "print.smooth.spline(x, digits = getOption(\"digits\"), ...)" => print, invisible, ignores_dots;
}

/// The observations, with those that share an `x` pooled.
struct Pooled {
    points: Points,
    weights: Vec<f64>,
    /// The observations behind each point.
    members: Vec<Vec<usize>>,
}

impl Pooled {
    fn of(Points { x, y }: &Points, weights: &[f64], tolerance: f64) -> Pooled {
        let (centre, mut order) = (mean(x), Vec::from_iter(0..x.len()));
        order.sort_by(|&i, &j| x[i].total_cmp(&x[j]));
        let bin = |i: usize| ((x[i] - centre) / tolerance).round_ties_even();
        let members: Vec<Vec<usize>> = order.chunk_by(|&i, &j| bin(i) == bin(j)).map(Vec::from).collect();
        let totals: Vec<f64> = members.iter().map(|tied| total(tied.iter().map(|&i| weights[i]))).collect();
        let height = |(tied, &weight): (&Vec<usize>, &f64)| {
            total(tied.iter().map(|&i| weights[i] * y[i])) / if weight > 0.0 { weight } else { 1.0 }
        };
        let points = Points {
            x: members.iter().map(|tied| x[tied[0]]).collect(),
            y: members.iter().zip(&totals).map(height).collect(),
        };
        Pooled { points, weights: totals, members }
    }

    /// The sum of `term(point, observation)` over the observations.
    fn sum(&self, term: impl Fn(usize, usize) -> f64) -> f64 {
        total(
            self.members
                .iter()
                .enumerate()
                .flat_map(|(point, tied)| tied.iter().map(move |&i| (point, i)))
                .map(|(point, i)| term(point, i)),
        )
    }
}

/// A fit, and how its smoothness was arrived at.
struct Chosen {
    fit: SplineFit,
    spar: f64,
    iterations: usize,
}

fn smooth_spline(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    x: Value,
    y: Option<Value>,
    given_weights: Option<Numbers>,
    df: Option<f64>,
    spar: Option<f64>,
    lambda: Option<f64>,
    leaves_one_out: bool,
    all_knots: bool,
    knot_count: Option<usize>,
    tolerance: Option<f64>,
) -> Result<Value> {
    let data = Points::read(r, x, y)?;
    ensure!(
        data.x.iter().chain(&data.y).all(|x| x.is_finite()),
        "missing or infinite values in inputs are not allowed"
    );
    let (weights, tolerance) =
        (normalised(given_weights.as_deref(), data.x.len())?, tolerance.unwrap_or_else(|| 1e-6 * iqr(&data.x)));
    ensure!(tolerance > 0.0 && tolerance.is_finite(), "'tol' must be strictly positive and finite");
    let pooled = Pooled::of(&data, &weights, tolerance);
    let (Points { x, y }, n) = (&pooled.points, data.x.len());
    let &[least, _, _, .., most] = &x[..] else { bail!("need at least four unique 'x' values") };
    if leaves_one_out && x.len() < n {
        warn("cross-validation with non-unique 'x' values seems doubtful");
    }
    let places: Vec<f64> = x.iter().map(|x| (x - least) / (most - least)).collect();
    let knots = knots(&places, if all_knots { x.len() } else { knot_count.unwrap_or(usual_knot_count(x.len())) })?;
    let problem = SmoothingSpline::new(BSpline { knots: &knots }, &places, y, &pooled.weights);
    let within_ties = pooled.sum(|point, i| weights[i] * (data.y[i] - y[point]).powi(2));
    let criterion = match usable_df(df, x.len()) {
        Some(df) => Criterion::DegreesOfFreedom(df),
        None if leaves_one_out => Criterion::LeaveOneOut { within_ties },
        None => Criterion::Generalised { within_ties },
    };
    let Chosen { fit, spar, iterations } = choose(&problem, criterion, spar, lambda)?;
    let shrinkage = |point: usize, i: usize| match leaves_one_out {
        true => 1.0 - fit.leverages[point] * weights[i] / pooled.weights[point].max(f64::MIN_POSITIVE),
        false => 1.0 - fit.degrees_of_freedom() / n as f64,
    };
    let validation = pooled
        .sum(|point, i| weights[i] * ((data.y[i] - fit.fitted[point]) / shrinkage(point, i)).powi(2))
        / sum(&weights);
    let curve = Value::record([
        ("knot", knots[..].into()),
        ("nk", fit.coefficients.len().into()),
        ("min", least.into()),
        ("range", (most - least).into()),
        ("coef", fit.coefficients[..].into()),
    ]);
    let stored_weights = if given_weights.is_some() { weights.into() } else { 1.0.into() };
    Ok(Value::record([
        ("x", x[..].into()),
        ("y", fit.fitted[..].into()),
        ("w", pooled.weights[..].into()),
        ("yin", y[..].into()),
        ("tol", tolerance.into()),
        ("data", Value::record([("x", data.x.into()), ("y", data.y.into()), ("w", stored_weights)])),
        ("no.weights", given_weights.is_none().into()),
        ("n", n.into()),
        ("lev", fit.leverages[..].into()),
        ("cv", leaves_one_out.into()),
        ("cv.crit", validation.into()),
        ("pen.crit", problem.squares(&fit, |_| 1.0).into()),
        ("crit", problem.score(&fit, criterion).into()),
        ("df", fit.degrees_of_freedom().into()),
        ("spar", spar.into()),
        ("ratio", if spar.is_nan() { NA_REAL } else { problem.balance() }.into()),
        ("lambda", fit.lambda.into()),
        ("iparms", Value::named([("iter", iterations as i32)])),
        ("fit", curve.with_class(&["smooth.spline.fit"])),
        ("call", call),
    ])
    .with_class(&["smooth.spline"]))
}

/// Scaled so that those above zero have a mean of 1.
fn normalised(weights: Option<&[f64]>, n: usize) -> Result<Vec<f64>> {
    let Some(weights) = weights else { return Ok(vec![1.0; n]) };
    ensure!(weights.len() == n, "lengths of 'x' and 'w' must match");
    ensure!(weights.iter().all(|&weight| weight >= 0.0), "all weights should be non-negative");
    let (positive, whole) = (weights.iter().filter(|&&weight| weight > 0.0).count() as f64, sum(weights));
    ensure!(positive > 0.0, "some weights should be positive");
    Ok(weights.iter().map(|weight| weight * positive / whole).collect())
}

/// This many of the places, evenly spread by rank, with the ends repeated.
fn knots(places: &[f64], count: usize) -> Result<Vec<f64>> {
    ensure!(count >= 4, "'nknots' must be at least 4");
    ensure!(count <= places.len(), "cannot use more inner knots than unique 'x' values");
    let stride = (places.len() - 1) as f64 / (count - 1) as f64;
    let inner = (1..count - 1).map(|k| places[(1.0 + k as f64 * stride) as usize - 1]);
    Ok([0.0; 4].into_iter().chain(inner).chain([1.0; 4]).collect())
}

fn usable_df(df: Option<f64>, points: usize) -> Option<f64> {
    let usable = df.filter(|&df| df > 1.0 && df <= points as f64);
    if df.is_some() && usable.is_none() {
        warn(format!("not using invalid df; must have 1 < df <= n := #{{unique x}} = {points}"));
    }
    usable
}

fn choose(problem: &SmoothingSpline, criterion: Criterion, spar: Option<f64>, lambda: Option<f64>) -> Result<Chosen> {
    let fit_with =
        |lambda: f64| problem.fit(lambda).ok_or_else(|| error!("smoothing parameter value too small or too large"));
    let fit_at = |spar: f64| fit_with(problem.balance() * 256_f64.powf(3.0 * spar - 1.0));
    match (spar, lambda) {
        (Some(_), Some(_)) => bail!("must not specify both 'spar' and 'lambda'"),
        (Some(spar), None) => Ok(Chosen { fit: fit_at(spar)?, spar, iterations: 0 }),
        (None, Some(lambda)) => Ok(Chosen { fit: fit_with(lambda)?, spar: NA_REAL, iterations: 0 }),
        (None, None) => {
            // Like R, this keeps the last fit that was tried, which is within the tolerance of the best.
            let (mut fit, mut iterations) = (SplineFit::default(), 0);
            let mut score = |spar| {
                (fit, iterations) = (fit_at(spar)?, iterations + 1);
                Ok::<_, Error>(problem.score(&fit, criterion))
            };
            let spar = minimum::brent(&mut score, -1.5, 1.5, minimum::Tolerance { absolute: 1e-4, relative: 2e-8 })?.x;
            Ok(Chosen { fit, spar, iterations })
        }
    }
}

fn numbers(fit: &Value, part: &str, name: &str) -> Result<Numbers> {
    Numbers::from_value(fit.field(part).and_then(|part| part.field(name)).cloned().into(), name)
}

fn heights(fit: &Value, places: &[f64], derivative: usize) -> Result<Vec<f64>> {
    let [knots, coefficients, least, range] = ["knot", "coef", "min", "range"].map(|name| numbers(fit, "fit", name));
    let (knots, coefficients) = (knots?, coefficients?);
    let (&[least], &[range], true) =
        (&least?[..], &range?[..], knots.len() >= 8 && knots.len() == coefficients.len() + 4)
    else {
        bail!("not a valid \"smooth.spline\" object")
    };
    ensure!(derivative <= 3, "'deriv' must be between 0 and 3");
    let height = |x: &f64| BSpline { knots: &knots }.at(&coefficients, (x - least) / range, derivative);
    Ok(places.iter().map(|x| height(x) / range.powi(derivative as i32)).collect())
}

fn predict(fit: Value, places: Option<Numbers>, derivative: usize) -> Result<Value> {
    let places = places.map_or_else(|| Numbers::from_value(fit.field("x").cloned().into(), "x"), Ok)?;
    Ok(Value::record([("x", places.value().clone()), ("y", heights(&fit, &places, derivative)?.into())]))
}

fn print(r: &mut Interpreter, fit: Value, digits: Option<usize>) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits()).clamp(1, 22);
    let shown = |name| format_number(fit.field(name).and_then(Value::as_f64).unwrap_or(NA_REAL), digits);
    let iterations = fit.field("iparms").and_then(Value::as_f64).filter(|&count| count > 0.0);
    let search = iterations.map(|count| format!(" ({count} iterations)")).unwrap_or_default();
    let is_set = |name| fit.field(name).is_some_and(Value::is_true);
    let mut report = Report::default();
    report.line("Call:").lines(Value::from(fit.field("call").cloned()).deparsed_lines()).lines([
        format!("\nSmoothing Parameter  spar= {}  lambda= {}{search}", shown("spar"), shown("lambda")),
        format!("Equivalent Degrees of Freedom (Df): {}", shown("df")),
        format!(
            "Penalized Criterion ({}RSS): {}",
            if is_set("no.weights") { "" } else { "weighted " },
            shown("pen.crit")
        ),
        format!("{}: {}", if is_set("cv") { "PRESS(l.o.o. CV)" } else { "GCV" }, shown("cv.crit")),
    ]);
    r.show(&report)?;
    Ok(fit)
}
