//! Roots, minima, integrals and interpolation.
//!
//! The function under study may be the user's and so may fail. Each method passes its error on.

pub mod descent;
pub mod interpolation;
pub mod minimum;
pub mod quadrature;
pub mod root;

/// The fourth root of the machine's precision, which is R's usual tolerance.
pub const USUAL_TOLERANCE: f64 = 1.0 / 8192.0;

/// An argument with the function's value there.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn on<E>(f: &mut impl FnMut(f64) -> Result<f64, E>, x: f64) -> Result<Point, E> {
        Ok(Point { x, y: f(x)? })
    }
}
