//! Mathematical functions, and sums and extremes of vectors.

mod bits;
mod combinations;
mod cumulative;
mod elementary;
mod extremes;
mod rounding;
mod special;
mod totals;

pub use rounding::{round, signif};
pub use totals::note_missing;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Mathematics",
    builtins: &[
        totals::BUILTINS,
        extremes::BUILTINS,
        elementary::BUILTINS,
        rounding::BUILTINS,
        cumulative::BUILTINS,
        special::BUILTINS,
        combinations::BUILTINS,
        bits::BUILTINS,
    ],
};
