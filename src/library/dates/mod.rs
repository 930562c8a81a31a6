//! Dates, times and durations.
//!
//! A `Date` counts days since 1970, and a `POSIXct` seconds. A `POSIXlt` is a list of clock
//! readings, which most methods turn into a `POSIXct` first. All three are read as [`times::Times`].

mod arithmetic;
mod broken_down;
mod calendar;
mod conversion;
mod duration;
mod format;
mod parse;
mod periods;
mod times;
mod vectors;
mod zone;

pub use times::counted;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Dates and times",
    builtins: &[
        conversion::BUILTINS,
        format::BUILTINS,
        duration::BUILTINS,
        arithmetic::BUILTINS,
        periods::BUILTINS,
        vectors::BUILTINS,
        broken_down::BUILTINS,
    ],
};
