//! Kernel density estimates.

use super::bandwidth;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::describe::density::{Estimator, Kernel, Lattice};
use crate::stats::sum::sum;

builtins! {
    /// A smooth estimate of the distribution of `x`: a histogram without the steps. `plot` draws it.
    ///
    /// - bw: the bandwidth, or the name of a rule for it. A larger one gives a smoother curve.
    /// - adjust: multiplies the bandwidth.
    /// - from: where the curve starts.
    /// - to: where it ends.
    ///
    /// > density(faithful$eruptions, adjust = 0.5)
    "density(x, bw = \"nrd0\", adjust = 1, kernel = \"gaussian\", weights = NULL, window = kernel, width, \
     give.Rkern = FALSE, subdensity = FALSE, warnWbw = var(weights) > 0, n = 512, from, to, cut = 3, ext = 4, \
     old.coords = FALSE, na.rm = FALSE, ...)" => density, generic, refuses("ext old.coords"), ignores_dots;

    /// Prints the bandwidth of a density estimate, and summaries of its coordinates.
    ///
    /// > print(density(precip), digits = 3)
    "print.density(x, digits = NULL, ...)" => print, invisible, ignores_dots;
}

choices!(Kernel {
    "gaussian" => Gaussian,
    "epanechnikov" => Epanechnikov,
    "rectangular" => Rectangular,
    "triangular" => Triangular,
    "biweight" => Biweight,
    "cosine" => Cosine,
    "optcosine" => OptimalCosine,
});

/// The convolution takes time in the square of this.
const MOST_POINTS: usize = 1 << 17;

fn density(
    MatchedCall(call): MatchedCall,
    x: Labelled<Option<Value>>,
    Explicit(bw): Explicit<Value>,
    adjust: f64,
    kernel: Kernel,
    weights: Option<Numbers>,
    window: Option<Kernel>,
    width: Option<Value>,
    gives_roughness: bool,
    is_subdensity: bool,
    warns_of_weights: Option<bool>,
    count: usize,
    from: Option<f64>,
    to: Option<f64>,
    cut: f64,
    na_rm: bool,
) -> Result<Value> {
    let kernel = window.unwrap_or(kernel);
    if gives_roughness {
        return Ok(kernel.roughness().into());
    }
    ensure!((1..=MOST_POINTS).contains(&count), "'n' must be between 1 and {MOST_POINTS}");
    let sample = Sample::new(x.value.as_ref().unwrap_or(&Value::Null), weights, na_rm, is_subdensity)?;
    let from_width = |width: Value| width.as_f64().map_or(width, |width| (width / (2.0 * kernel.half_width())).into());
    let bandwidth =
        adjust * sample.bandwidth(bw.or(width.map(from_width)).unwrap_or("nrd0".into()), warns_of_weights)?;
    ensure!(bandwidth.is_finite(), "non-finite 'bw'");
    ensure!(bandwidth > 0.0, "'bw' is not positive.");
    let from = from.unwrap_or_else(|| sample.values.iter().copied().fold(f64::INFINITY, f64::min) - cut * bandwidth);
    let to = to.unwrap_or_else(|| sample.values.iter().copied().fold(f64::NEG_INFINITY, f64::max) + cut * bandwidth);
    ensure!(from.is_finite(), "non-finite 'from'");
    ensure!(to.is_finite(), "non-finite 'to'");
    let (lattice, estimator) = (Lattice { from, to, count }, Estimator { kernel, bandwidth, margin: 4.0 });
    let fields = [
        ("x", lattice.points().into()),
        ("y", estimator.estimate(sample.values.iter().copied().zip(sample.weights), lattice).into()),
        ("bw", bandwidth.into()),
        ("n", sample.size.into()),
        ("old.coords", false.into()),
        ("call", as_call_of(&call, "density.default")),
        ("data.name", x.label().into()),
        ("has.na", false.into()),
    ];
    Ok(Value::record(fields).with_class(&["density"]))
}

/// The call as R records it: under the name of the method that ran.
pub(super) fn as_call_of(call: &Value, method: &str) -> Value {
    call.as_call().map(|call| Call::new(Value::symbol(method), call.args.to_vec())).into()
}

struct Sample {
    /// The finite values.
    values: Vec<f64>,
    weights: Vec<f64>,
    /// How many values are not missing.
    size: usize,
}

impl Sample {
    fn new(x: &Value, weights: Option<Numbers>, na_rm: bool, is_subdensity: bool) -> Result<Sample> {
        ensure!(x.is_numeric(), "argument 'x' must be numeric");
        if x.has_na() && !na_rm {
            return Err(error!("'x' contains missing values").help("to leave out missing values, add `na.rm = TRUE`"));
        }
        let xs = x.doubles()?;
        let weights = weights.map_or_else(|| vec![1.0 / xs.len() as f64; xs.len()], |weights| weights.to_vec());
        ensure!(weights.len() == xs.len(), "'x' and 'weights' have unequal length");
        ensure!(weights.iter().all(|weight| weight.is_finite()), "'weights' must all be finite");
        ensure!(weights.iter().all(|&weight| weight >= 0.0), "'weights' must not be negative");
        let sums_to_one = xs.is_empty() || (sum(&weights) - 1.0).abs() < 1.5e-8;
        if !sums_to_one && !is_subdensity {
            warn("sum(weights) != 1  -- will not get true density");
        }
        let observed = xs.iter().zip(&weights).filter(|(x, _)| !x.is_nan());
        let total = if sums_to_one { observed.clone().map(|(_, weight)| weight).sum() } else { 1.0 };
        let size = observed.clone().count();
        let (values, weights) = observed.filter(|(x, _)| x.is_finite()).map(|(&x, weight)| (x, weight / total)).unzip();
        Ok(Sample { values, weights, size })
    }

    fn bandwidth(&self, given: Value, warns_of_weights: Option<bool>) -> Result<f64> {
        let Some(rule) = given.as_str() else { return f64::from_value(given, "bw") };
        if warns_of_weights != Some(false) && self.weights.windows(2).any(|pair| pair[0] != pair[1]) {
            warn("Selecting bandwidth *not* using 'weights'");
        }
        bandwidth::by_rule(rule, &self.values)
    }
}

fn print(r: &mut Interpreter, x: Value, digits: Option<Value>) -> Result<Value> {
    let field = |name| x.field(name).cloned().unwrap_or_default();
    let number = |name, digits| format_number(field(name).as_f64().unwrap_or(NA_REAL), digits);
    let mut report = Report::default();
    report.line(format!(
        "\nCall:\n\t{}\n",
        r.call_on("deparse", &field("call"))?.strings()?.iter().map(Str::as_str).collect::<String>()
    ));
    let name = field("data.name");
    report.line(format!(
        "Data: {} ({:.0} obs.);\tBandwidth 'bw' = {}\n",
        name.as_str().unwrap_or(""),
        field("n").as_f64().unwrap_or(0.0),
        number("bw", 4)
    ));
    r.show(&report)?;
    let summary = r.call_on("summary", &Frame::build([("x", field("x")), ("y", field("y"))]))?;
    r.call_base(
        "print",
        std::iter::once(summary.into()).chain(digits.map(|digits| Arg::named("digits", digits))).collect(),
    )?;
    Ok(x)
}
