//! Time series: vectors and matrices whose `tsp` attribute says when each row was observed.

mod autocorrelation;
mod axis;
mod bind;
mod construct;
mod filter;
mod print;
mod window;

pub use axis::TimeAxis;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Time series",
    builtins: &[
        construct::BUILTINS,
        window::BUILTINS,
        bind::BUILTINS,
        filter::BUILTINS,
        autocorrelation::BUILTINS,
        print::BUILTINS,
    ],
};
