//! Roots, minima, integrals, interpolation and smoothing.

mod integrate;
mod interpolate;
mod loess;
mod objective;
mod optim;
mod points;
mod roots;
mod scaled;
mod smooth;
mod smoothing_spline;

pub use roots::RootSearch;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Smoothing and optimisation",
    builtins: &[
        roots::BUILTINS,
        optim::BUILTINS,
        integrate::BUILTINS,
        interpolate::BUILTINS,
        smooth::BUILTINS,
        loess::BUILTINS,
        smoothing_spline::BUILTINS,
    ],
};
