//! Distributions and random numbers.

mod sample;
mod seed;

pub use seed::with_generator;

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "Distributions and random numbers", builtins: &[seed::BUILTINS, sample::BUILTINS] };
