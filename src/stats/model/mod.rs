//! Linear and generalised linear models.

mod family;
mod influence;
mod irls;
mod least_squares;
mod multivariate;
mod nonlinear;
mod polynomial;
mod qr;
mod rows;

pub use family::{Family, Link, Variance};
pub use influence::{Case, Influence, leverages};
pub use irls::{Control, GlmError, GlmFit, GlmProblem, Start};
pub use least_squares::{LeastSquares, NotFinite, Solution};
pub use multivariate::{Approximation, MultivariateTest};
pub use nonlinear::{GaussNewton, NonlinearError, NonlinearFit};
pub use polynomial::OrthogonalPolynomials;
pub use qr::Qr;
pub use rows::{add_multiple, dot, linear_combination};
