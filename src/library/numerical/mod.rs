//! Roots, minima, integrals, interpolation and smoothing.

mod integrate;
mod objective;
mod roots;

pub use roots::RootSearch;

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "Smoothing and optimisation", builtins: &[roots::BUILTINS, integrate::BUILTINS] };
