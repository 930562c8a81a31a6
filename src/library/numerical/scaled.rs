//! The surface that `optim` searches: the user's function, rescaled as its `control` list says.

use super::objective::Objective;
use crate::library::prelude::*;
use crate::stats::numerical::descent::{self, Surface};

const SETTINGS: [&str; 18] = [
    "trace",
    "fnscale",
    "parscale",
    "ndeps",
    "maxit",
    "abstol",
    "reltol",
    "alpha",
    "beta",
    "gamma",
    "REPORT",
    "warn.1d.NelderMead",
    "type",
    "lmm",
    "factr",
    "pgtol",
    "tmax",
    "temp",
];

pub struct Control(Value);

impl Control {
    pub fn read(list: Value) -> Result<Control> {
        let list = list.coerced(Kind::List)?;
        let names = list.names().unwrap_or_default().iter().map(Str::as_str);
        let unknown: Vec<&str> = names.filter(|name| !SETTINGS.contains(name)).collect();
        if !unknown.is_empty() {
            warn(format!("unknown names in control: {}", unknown.join(", ")));
        }
        let control = Control(list);
        if control.number("trace", 0.0)? > 0.0 { Err(Error::unsupported("optim's `trace`")) } else { Ok(control) }
    }

    pub fn number(&self, name: &str, usual: f64) -> Result<f64> {
        self.0.field(name).map_or(Ok(usual), |value| f64::from_value(value.clone(), name))
    }

    fn per_parameter(&self, name: &str, usual: f64, count: usize) -> Result<Vec<f64>> {
        let values = self.0.field(name).map_or(Ok(vec![usual; count]), |value| value.clone().into_elements())?;
        ensure!(values.len() == count, "'{name}' is of the wrong length");
        Ok(values)
    }
}

pub struct Scaled<'r> {
    r: &'r mut Interpreter,
    function: Objective,
    gradient: Option<Objective>,
    names: Value,
    scales: Vec<f64>,
    /// For differences.
    steps: Vec<f64>,
    pub height_scale: f64,
    pub limits: Vec<[f64; 2]>,
    pub must_be_finite: bool,
}

impl<'r> Scaled<'r> {
    pub fn new(
        r: &'r mut Interpreter,
        start: &Numbers,
        function: &Value,
        gradient: Option<Value>,
        fixed: &LazyDots,
        control: &Control,
    ) -> Result<Scaled<'r>> {
        Ok(Scaled {
            function: Objective::new(r, function, fixed)?,
            gradient: gradient.map(|gradient| Objective::new(r, &gradient, fixed)).transpose()?,
            names: start.value().names_value().cloned().into(),
            scales: control.per_parameter("parscale", 1.0, start.len())?,
            steps: control.per_parameter("ndeps", descent::STEP, start.len())?,
            height_scale: control.number("fnscale", 1.0)?,
            limits: vec![[f64::NEG_INFINITY, f64::INFINITY]; start.len()],
            must_be_finite: false,
            r,
        })
    }

    /// Recycles the limits. A missing one is no limit.
    pub fn limit(&mut self, lower: &[f64], upper: &[f64]) {
        let limit = |given: &[f64], i: usize, none: f64| {
            given.iter().cycle().nth(i).filter(|x| !x.is_nan()).map_or(none, |x| x / self.scales[i])
        };
        self.limits = (0..self.scales.len())
            .map(|i| [limit(lower, i, f64::NEG_INFINITY), limit(upper, i, f64::INFINITY)])
            .collect();
    }

    pub fn scaled(&self, parameters: &[f64]) -> Vec<f64> {
        parameters.iter().zip(&self.scales).map(|(x, scale)| x / scale).collect()
    }

    pub fn unscaled(&self, x: &[f64]) -> Value {
        x.iter().zip(&self.scales).map(|(x, scale)| x * scale).collect::<Value>().with("names", self.names.clone())
    }

    /// In the user's units, by central differences of the gradient.
    pub fn hessian(&mut self, parameters: &[f64]) -> Result<Value> {
        let (n, x, steps) = (parameters.len(), self.scaled(parameters), self.scaled(&self.steps));
        let entries = descent::hessian(self, &x, &steps)?.into_iter().enumerate();
        let unscaled: Value =
            entries.map(|(k, entry)| self.height_scale * entry / (self.scales[k / n] * self.scales[k % n])).collect();
        Ok(Value::matrix(unscaled, n, n).with_dimnames([self.names.clone(), self.names.clone()]))
    }

    fn differences(&mut self, x: &[f64]) -> Result<Vec<f64>> {
        let (steps, limits) = (self.steps.clone(), self.limits.clone());
        let slopes = descent::gradient(self, x, &steps, &limits)?;
        match slopes.iter().position(|slope| !slope.is_finite()) {
            Some(i) => bail!("non-finite finite-difference value [{}]", i + 1),
            None => Ok(slopes),
        }
    }
}

impl Surface for Scaled<'_> {
    type Error = Error;

    fn height(&mut self, x: &[f64]) -> Result<f64> {
        ensure!(x.iter().all(|x| x.is_finite()), "non-finite value supplied by optim");
        let parameters = self.unscaled(x);
        let height = self.function.at(self.r, parameters)?;
        if height.len() != 1 {
            return Err(error!("objective function in optim evaluates to length {} not 1", height.len())
                .help("the function must give one number, such as a sum over the observations"));
        }
        let height = f64::from_value(height, "fn")?;
        ensure!(height.is_finite() || !self.must_be_finite, "L-BFGS-B needs finite values of 'fn'");
        Ok(height / self.height_scale)
    }

    fn gradient(&mut self, x: &[f64]) -> Result<Vec<f64>> {
        let Some(gradient) = &self.gradient else {
            return self.differences(x);
        };
        let parameters = self.unscaled(x);
        let slopes: Vec<f64> = gradient.at(self.r, parameters)?.into_elements()?;
        ensure!(slopes.len() == x.len(), "gradient in optim evaluated to length {} not {}", slopes.len(), x.len());
        Ok(slopes.iter().zip(&self.scales).map(|(slope, scale)| slope * scale / self.height_scale).collect())
    }
}
