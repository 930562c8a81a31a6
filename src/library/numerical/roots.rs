//! Zeros and extremes of a function of one variable.

use super::objective::Objective;
use crate::library::prelude::*;
use crate::stats::numerical::root::{self, Crossing, Root};
use crate::stats::numerical::{Point, USUAL_TOLERANCE, minimum};

builtins! {
    /// Finds where a function is zero, between two points at which it has opposite signs.
    ///
    /// - ...: further arguments for the function.
    /// - extendInt: `"yes"` to widen the interval until the signs differ.
    /// - tol: how close to the root is close enough.
    ///
    /// > uniroot(function(x) x^2 - 2, c(0, 2))$root
    "uniroot(f, interval, ..., lower = min(interval), upper = max(interval), f.lower = f(lower, ...), f.upper = f(upper, ...), extendInt = c(\"no\", \"yes\", \"downX\", \"upX\"), check.conv = FALSE, tol = .Machine$double.eps^0.25, maxiter = 1000, trace = 0)"
        => uniroot, refuses("trace");

    /// Finds the lowest, or the highest, point of a function within an interval.
    ///
    /// - ...: further arguments for the function.
    ///
    /// > optimize(function(p) dbinom(7, 20, p), c(0, 1), maximum = TRUE)
    "optimize(f, interval, ..., lower = min(interval), upper = max(interval), maximum = FALSE, tol = .Machine$double.eps^0.25)"
        => optimize, alias("optimise");
}

#[derive(Clone, Copy)]
enum Extension {
    No,
    Yes,
    Downward,
    Upward,
}

choices!(Extension { "no" => No, "yes" => Yes, "downX" => Downward, "upX" => Upward });

/// The search that `uniroot` makes, with its complaints.
pub struct RootSearch {
    /// `None` if the ends must bracket a root as they are.
    pub widening: Option<Crossing>,
    pub tolerance: f64,
    pub most_iterations: usize,
}

pub struct Found {
    pub root: Root,
    widenings: usize,
}

impl Default for RootSearch {
    fn default() -> RootSearch {
        RootSearch { widening: None, tolerance: USUAL_TOLERANCE, most_iterations: 1000 }
    }
}

impl RootSearch {
    pub fn between(&self, f: &mut impl FnMut(f64) -> Result<f64>, [lower, upper]: [f64; 2]) -> Result<Found> {
        let ends = [Point::on(f, lower)?, Point::on(f, upper)?];
        self.from(f, ends)
    }

    fn from(&self, f: &mut impl FnMut(f64) -> Result<f64>, mut ends: [Point; 2]) -> Result<Found> {
        ensure!(ends[0].x < ends[1].x, "lower < upper  is not fulfilled");
        ensure!(!ends[0].y.is_nan(), "f.lower = f(lower) is NA");
        ensure!(!ends[1].y.is_nan(), "f.upper = f(upper) is NA");
        let widenings = match self.widening {
            Some(crossing) => root::widen(f, &mut ends, crossing, self.most_iterations)?
                .ok_or_else(|| error!("no sign change found in {} iterations", self.most_iterations))?,
            None => 0,
        };
        if !root::brackets(ends) {
            let [lower, upper] = ends.map(|end| format!("f({}) is {}", shown(end.x), shown(end.y)));
            return Err(error!("f() values at end points not of opposite sign").help(format!("{lower} and {upper}")));
        }
        ensure!(ends.iter().all(|end| end.x.is_finite()), "invalid 'xmin' or 'xmax' value");
        ensure!(self.tolerance.is_finite(), "invalid 'tol' value");
        let ends = ends.map(|end| Point { y: end.y.clamp(f64::MIN, f64::MAX), ..end });
        let root = root::brent(&mut |x| f(x).map(made_finite), ends, self.tolerance, self.most_iterations)?;
        Ok(Found { root, widenings })
    }
}

fn shown(x: f64) -> String {
    crate::display::format_number(x, 7)
}

pub(super) fn made_finite(y: f64) -> f64 {
    let (complaint, stand_in) = match y {
        f64::INFINITY => ("Inf replaced by maximum positive value", f64::MAX),
        f64::NEG_INFINITY => ("-Inf replaced by maximally negative value", f64::MIN),
        _ if y.is_nan() => ("NA/NaN replaced by maximum positive value", f64::MAX),
        _ => return y,
    };
    warn(complaint);
    stand_in
}

fn ends(interval: Option<Numbers>, lower: Option<f64>, upper: Option<f64>) -> Result<[f64; 2]> {
    let end = |given: Option<f64>, pick: fn(f64, f64) -> f64| {
        given
            .or_else(|| interval.as_ref()?.iter().copied().reduce(pick))
            .ok_or_else(|| error!("argument \"interval\" is missing, with no default"))
    };
    Ok([end(lower, f64::min)?, end(upper, f64::max)?])
}

fn height(r: &mut Interpreter, f: &Objective, x: f64, routine: &str) -> Result<f64> {
    let y = f.at(r, x)?;
    y.as_f64().ok_or_else(|| {
        let fact = format!("the function must give one number, but gave a {} of length {}", y.kind().mode(), y.len());
        error!("invalid function value in '{routine}'").help(fact)
    })
}

fn uniroot(
    r: &mut Interpreter,
    f: Value,
    interval: Option<Numbers>,
    fixed: LazyDots,
    lower: Option<f64>,
    upper: Option<f64>,
    f_lower: Option<f64>,
    f_upper: Option<f64>,
    extension: Extension,
    must_converge: bool,
    tolerance: Option<f64>,
    most_iterations: usize,
) -> Result<Value> {
    ensure!(interval.as_ref().is_none_or(|ends| ends.len() == 2), "'interval' must be a vector of length 2");
    let (f, [lower, upper]) = (Objective::new(r, &f, &fixed)?, ends(interval, lower, upper)?);
    let mut height = |x| height(r, &f, x, "zeroin");
    let mut end = |x, known: Option<f64>| known.map_or_else(|| Point::on(&mut height, x), |y| Ok(Point { x, y }));
    let ends = [end(lower, f_lower)?, end(upper, f_upper)?];
    let widening = match extension {
        Extension::No => None,
        Extension::Yes => Some(Crossing::Unknown),
        Extension::Downward => Some(Crossing::Downward),
        Extension::Upward => Some(Crossing::Upward),
    };
    let search = RootSearch { widening, tolerance: tolerance.unwrap_or(USUAL_TOLERANCE), most_iterations };
    let Found { root, widenings } = search.from(&mut height, ends)?;
    if !root.has_converged {
        ensure!(!must_converge, "_NOT_ converged in {most_iterations} iterations");
        warn(format!("_NOT_ converged in {most_iterations} iterations"));
    }
    Ok(Value::record([
        ("root", root.x.into()),
        ("f.root", f.at(r, root.x)?),
        ("iter", (root.iterations + widenings).into()),
        ("init.it", if widenings > 0 { widenings.into() } else { NA_INTEGER.into() }),
        ("estim.prec", root.precision.into()),
    ]))
}

fn optimize(
    r: &mut Interpreter,
    f: Value,
    interval: Option<Numbers>,
    fixed: LazyDots,
    lower: Option<f64>,
    upper: Option<f64>,
    maximum: bool,
    tolerance: Option<f64>,
) -> Result<Value> {
    let (f, sign) = (Objective::new(r, &f, &fixed)?, if maximum { -1.0 } else { 1.0 });
    let height = |x| Ok(sign * height(r, &f, x, "optimize")?);
    let best = lowest_point(height, ends(interval, lower, upper)?, tolerance.unwrap_or(USUAL_TOLERANCE))?;
    Ok(Value::record([(if maximum { "maximum" } else { "minimum" }, best.into()), ("objective", f.at(r, best)?)]))
}

pub(super) fn lowest_point(
    mut f: impl FnMut(f64) -> Result<f64>,
    [lower, upper]: [f64; 2],
    tolerance: f64,
) -> Result<f64> {
    ensure!(lower.is_finite(), "invalid 'xmin' value");
    ensure!(upper.is_finite(), "invalid 'xmax' value");
    ensure!(lower < upper, "'xmin' not less than 'xmax'");
    ensure!(tolerance > 0.0 && tolerance.is_finite(), "invalid 'tol' value");

    Ok(minimum::brent(&mut |x| f(x).map(made_finite), lower, upper, tolerance)?.x)
}
