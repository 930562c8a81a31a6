//! Descriptive statistics.

mod bandwidth;
mod correlation;
mod covariance_matrix;
mod density;
mod distance;
mod quantile;
mod spread;
mod step_function;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Descriptive statistics",
    builtins: &[
        quantile::BUILTINS,
        spread::BUILTINS,
        correlation::BUILTINS,
        covariance_matrix::BUILTINS,
        density::BUILTINS,
        bandwidth::BUILTINS,
        step_function::BUILTINS,
        distance::BUILTINS,
    ],
};
