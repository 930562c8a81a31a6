//! Nonlinear least squares by the Gauss-Newton method, with step halving and the relative offset
//! criterion of Bates and Watts (1988, section 2.2).

use super::{Qr, add_multiple, dot};

#[derive(Clone, Copy, Debug)]
pub struct GaussNewton {
    pub most_iterations: usize,
    /// The relative offset below which the fit has converged.
    pub tolerance: f64,
    /// The shortest share of a step that is tried.
    pub least_factor: f64,
}

pub struct NonlinearFit {
    pub parameters: Vec<f64>,
    /// Of the gradient at the estimates.
    pub qr: Qr<'static>,
    pub iterations: usize,
    pub relative_offset: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NonlinearError {
    #[error("singular gradient matrix at initial parameter estimates")]
    SingularAtStart,
    #[error("singular gradient")]
    Singular,
    #[error("step factor {factor} reduced below 'minFactor' of {least}")]
    NoProgress { factor: f64, least: f64 },
    #[error("number of iterations exceeded maximum of {0}")]
    TooManyIterations(usize),
}

impl GaussNewton {
    /// `residuals` gives observed minus predicted at some parameters, always for the same rows.
    pub fn fit<E: From<NonlinearError>>(
        self,
        mut parameters: Vec<f64>,
        mut residuals: impl FnMut(&[f64]) -> Result<Vec<f64>, E>,
    ) -> Result<NonlinearFit, E> {
        let (mut current, mut factor) = (residuals(&parameters)?, 1.0);
        for iterations in 0..self.most_iterations {
            let gradient = gradient(&parameters, &current, &mut residuals)?;
            let mut effects = current.clone();
            let qr = Qr::with_responses(gradient, current.len(), parameters.len(), 1e-7, &mut effects);
            if qr.rank < parameters.len() {
                return Err(
                    if iterations == 0 { NonlinearError::SingularAtStart } else { NonlinearError::Singular }.into()
                );
            }
            let (along, across) = effects.split_at(qr.rank);
            let relative_offset = (dot(along, along) / dot(across, across)).sqrt();
            if relative_offset <= self.tolerance {
                return Ok(NonlinearFit { parameters, qr, iterations, relative_offset });
            }
            let step = qr.solve(&effects);
            (parameters, current) = loop {
                if factor < self.least_factor || factor == 0.0 {
                    return Err(NonlinearError::NoProgress { factor, least: self.least_factor }.into());
                }
                let mut trial = parameters.clone();
                add_multiple(&mut trial, factor, &step);
                let left = residuals(&trial)?;
                if dot(&left, &left) <= dot(&current, &current) {
                    break (trial, left);
                }
                factor /= 2.0;
            };
            factor = f64::min(2.0 * factor, 1.0);
        }
        Err(NonlinearError::TooManyIterations(self.most_iterations).into())
    }
}

/// The derivatives of the predictions by forward differences, with a column for each parameter.
fn gradient<E>(
    parameters: &[f64],
    current: &[f64],
    residuals: &mut impl FnMut(&[f64]) -> Result<Vec<f64>, E>,
) -> Result<Vec<f64>, E> {
    let mut columns = Vec::with_capacity(parameters.len() * current.len());
    for (j, &value) in parameters.iter().enumerate() {
        let nudge = f64::EPSILON.sqrt() * if value == 0.0 { 1.0 } else { value.abs() };
        let mut nudged = parameters.to_vec();
        nudged[j] += nudge;
        columns.extend(current.iter().zip(residuals(&nudged)?).map(|(before, after)| (before - after) / nudge));
    }
    Ok(columns)
}
