//! `optim` and `nlm`: the minimum of a function of several parameters.

use super::objective::Objective;
use super::roots::{lowest_point, made_finite};
use super::scaled::{Control, Scaled};
use crate::library::prelude::*;
use crate::stats::numerical::descent::{self, Bounded, Ending, Minimum, Moves, Secant, Spot, Stopping, Surface};
use crate::value::combine;

builtins! {
    /// Finds the parameters at which a function is least, such as a negative log-likelihood.
    ///
    /// - par: where to start.
    /// - fn: a function of the whole vector of parameters.
    /// - gr: its gradient, if that is known.
    /// - ...: further arguments for both.
    /// - method: `"BFGS"` for a smooth function, `"L-BFGS-B"` with `lower` and `upper`, or `"Brent"` for one parameter.
    /// - control: a list of settings, such as `fnscale = -1` to maximise and `maxit` for more iterations.
    /// - hessian: `TRUE` to get the second derivatives too.
    ///
    /// > optim(c(0, 0), function(p) (p[1] - 3)^2 + (p[2] + 1)^2)$par
    "optim(par, fn, gr = NULL, ..., method = c(\"Nelder-Mead\", \"BFGS\", \"CG\", \"L-BFGS-B\", \"SANN\", \"Brent\"), lower = -Inf, upper = Inf, control = list(), hessian = FALSE)"
        => optim;

    /// The second derivatives of a function at a point, by differences.
    ///
    /// > optimHess(c(1, 2), function(p) p[1]^2 * p[2])
    "optimHess(par, fn, gr = NULL, ..., control = list())" => |r: &mut Interpreter, at, f, gradient, fixed, control| {
        Scaled::new(r, &at, &f, gradient, &fixed, &Control::read(control)?)?.hessian(&at)
    };

    /// Finds the parameters at which a smooth function is least, by a method like Newton's.
    ///
    /// - p: where to start.
    /// - ...: further arguments for the function.
    ///
    /// > nlm(function(p) sum((p - c(3, -1))^2), c(0, 0))$estimate
    "nlm(f, p, ..., hessian = FALSE, typsize = rep(1, length(p)), fscale = 1, print.level = 0, ndigit = 12, gradtol = 1e-06, stepmax = max(1000 * sqrt(sum((p/typsize)^2)), 1000), steptol = 1e-06, iterlim = 100, check.analyticals = TRUE)"
        => nlm, refuses("typsize print.level check.analyticals");
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    NelderMead,
    Bfgs,
    ConjugateGradients,
    BoundedBfgs,
    Annealing,
    Brent,
}

choices!(Method {
    "Nelder-Mead" => NelderMead,
    "BFGS" => Bfgs,
    "CG" => ConjugateGradients,
    "L-BFGS-B" => BoundedBfgs,
    "SANN" => Annealing,
    "Brent" => Brent,
});

/// The methods hold a square matrix with a row for each parameter.
const MOST_PARAMETERS: usize = 5000;

fn check_size(start: &[f64]) -> Result<()> {
    if start.len() > MOST_PARAMETERS {
        return Err(Error::unsupported(format!("minimising over more than {MOST_PARAMETERS} parameters")));
    }
    Ok(())
}

fn optim(
    r: &mut Interpreter,
    start: Value,
    f: Value,
    gradient: Option<Value>,
    fixed: LazyDots,
    mut method: Method,
    lower: Numbers,
    upper: Numbers,
    control: Value,
    wants_hessian: bool,
) -> Result<Value> {
    let start =
        Numbers::from_value(if start.is_list() { combine::unlist(&start, false, true)? } else { start }, "par")?;
    check_size(&start)?;
    let has_bounds = lower.iter().chain(upper.iter()).any(|limit| limit.is_finite());
    if has_bounds && !matches!(method, Method::BoundedBfgs | Method::Brent) {
        warn("bounds can only be used with method L-BFGS-B (or Brent)");
        method = Method::BoundedBfgs;
    }
    let control = Control::read(control)?;
    let mut surface = Scaled::new(r, &start, &f, gradient, &fixed, &control)?;
    surface.limit(&lower, &upper);
    let start = surface.scaled(&start);
    let minimum = minimise(&mut surface, start, method, &control)?;
    let (best, mut fields) = (surface.unscaled(&minimum.best.x), outcome(&minimum, method));
    fields.insert(0, ("value", (minimum.best.height * surface.height_scale).into()));
    fields.insert(0, ("par", best.clone()));
    if wants_hessian {
        surface.limit(&[], &[]);
        fields.push(("hessian", surface.hessian(&best.doubles()?)?));
    }
    Ok(Value::record(fields))
}

fn minimise(surface: &mut Scaled, start: Vec<f64>, method: Method, control: &Control) -> Result<Minimum> {
    let stopping = Stopping {
        absolute: control.number("abstol", f64::NEG_INFINITY)?,
        relative: control.number("reltol", f64::EPSILON.sqrt())?,
        most_iterations: control.number("maxit", if method == Method::NelderMead { 500.0 } else { 100.0 })? as usize,
    };
    let mut finite_start = |complaint: &str| {
        let spot = Spot::on(surface, start.clone())?;
        if spot.height.is_finite() {
            Ok(spot)
        } else {
            Err(error!("{complaint}").help("choose a `par` at which the function is finite"))
        }
    };
    match method {
        Method::NelderMead => {
            if start.len() == 1 && control.number("warn.1d.NelderMead", 1.0)? != 0.0 {
                warn(
                    "one-dimensional optimization by Nelder-Mead is unreliable:\nuse \"Brent\" or optimize() directly",
                );
            }
            let moves = Moves {
                reflection: control.number("alpha", 1.0)?,
                contraction: control.number("beta", 0.5)?,
                expansion: control.number("gamma", 2.0)?,
            };
            let start = finite_start("function cannot be evaluated at initial parameters")?;
            descent::nelder_mead(surface, start, moves, stopping)
        }
        Method::Bfgs => {
            let start = finite_start("initial value in 'vmmin' is not finite")?;
            descent::bfgs(surface, start, stopping)
        }
        Method::BoundedBfgs => within_bounds(surface, start, control, stopping.most_iterations),
        Method::Brent => {
            let [limits] = surface.limits[..] else {
                bail!("method = \"Brent\" is only available for one-dimensional optimization")
            };
            ensure!(limits.iter().all(|limit| limit.is_finite()), "'lower' and 'upper' must be finite values");
            let best = lowest_point(|x| surface.height(&[x]), limits, stopping.relative)?;
            Ok(Minimum { best: Spot::on(surface, vec![best])?, heights: 0, gradients: None, ending: Ending::SmallStep })
        }
        Method::ConjugateGradients | Method::Annealing => {
            Err(Error::unsupported(format!("optim's method \"{}\"", method.name())))
        }
    }
}

fn within_bounds(surface: &mut Scaled, start: Vec<f64>, control: &Control, most_iterations: usize) -> Result<Minimum> {
    ensure!(surface.limits.iter().all(|[least, most]| least <= most), "'lower' must not be above 'upper'");
    let problem = Bounded {
        limits: surface.limits.clone(),
        memory: control.number("lmm", 5.0)? as usize,
        least_relative_gain: control.number("factr", 1e7)? * f64::EPSILON,
        least_gradient: control.number("pgtol", 0.0)?,
        most_iterations,
    };
    surface.must_be_finite = true;
    let start = Spot::on(surface, problem.clamped(start))?;
    descent::bounded_bfgs(surface, start, &problem)
}

fn outcome(minimum: &Minimum, method: Method) -> Vec<(&'static str, Value)> {
    let (code, message) = match minimum.ending {
        Ending::OutOfIterations => (1, "NEW_X"),
        Ending::Stuck if method == Method::NelderMead => (10, ""),
        Ending::Stuck => (52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"),
        Ending::SmallGradient => (0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"),
        _ => (0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"),
    };
    let counts: Value = match method {
        Method::Brent => vec![Logical::Na; 2].into(),
        _ => vec![minimum.heights as i32, minimum.gradients.map_or(NA_INTEGER, |count| count as i32)].into(),
    };
    vec![
        ("counts", counts.with("names", Value::texts(["function", "gradient"]))),
        ("convergence", code.into()),
        ("message", (method == Method::BoundedBfgs).then_some(message).into()),
    ]
}

fn nlm(
    r: &mut Interpreter,
    f: Value,
    start: Numbers,
    fixed: LazyDots,
    wants_hessian: bool,
    typical_height: f64,
    digits: i32,
    least_gradient: f64,
    longest_step: Option<f64>,
    least_step: f64,
    most_iterations: usize,
) -> Result<Value> {
    check_size(&start)?;
    ensure!(!start.is_empty(), "invalid parameter length in 'nlm' optimizer");
    ensure!(start.iter().all(|x| x.is_finite()), "missing value in parameter");
    let f = Objective::new(r, &f, &fixed)?;
    let mut height = |x: &[f64]| match f.at(r, x)?.as_f64() {
        Some(height) => Ok(made_finite(height)),
        None => bail!("invalid function value in 'nlm' optimizer"),
    };
    let longest_step =
        longest_step.unwrap_or_else(|| 1000.0 * start.iter().map(|x| x * x).sum::<f64>().sqrt().max(1.0));
    let noise = 10_f64.powi(-digits.max(1)).max(f64::EPSILON);
    let settings = Secant { typical_height, noise, least_gradient, least_step, longest_step, most_iterations };
    let found = descent::secant(&mut height, start.to_vec(), settings)?;
    let hessian = wants_hessian.then(|| settings.hessian(&mut height, &found.best)).transpose()?;
    let code = match found.ending {
        Ending::SmallGradient | Ending::SmallGain => 1,
        Ending::SmallStep => 2,
        Ending::Stuck => 3,
        Ending::OutOfIterations => 4,
        Ending::Unbounded => 5,
    };
    let mut fields = vec![
        ("minimum", found.best.height.into()),
        ("estimate", found.best.x.into()),
        ("gradient", found.gradient.into()),
    ];
    fields.extend(hessian.map(|hessian| ("hessian", Value::matrix(hessian, start.len(), start.len()))));
    fields.extend([("code", code.into()), ("iterations", found.iterations.into())]);
    Ok(Value::record(fields))
}
