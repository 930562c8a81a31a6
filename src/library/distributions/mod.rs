//! Distributions and random numbers.

mod continuous;
mod discrete;
mod draws;
mod jitter;
mod multivariate;
mod normal_theory;
mod query;
mod ranks;
mod sample;
mod seed;

pub use seed::with_generator;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Distributions and random numbers",
    builtins: &[
        seed::BUILTINS,
        sample::BUILTINS,
        jitter::BUILTINS,
        normal_theory::BUILTINS,
        continuous::BUILTINS,
        discrete::BUILTINS,
        ranks::BUILTINS,
        multivariate::BUILTINS,
    ],
};
