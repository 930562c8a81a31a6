//! The functions that R code sees, by subject: thin adaptors onto the engines and the statistics core.

pub mod datasets;
pub mod dates;
pub mod descriptive;
pub mod distributions;
pub mod factors;
pub mod files;
pub mod frames;
pub mod inference;
pub mod language;
pub mod mathematics;
pub mod matrices;
pub mod models;
pub mod numerical;
pub mod plots;
pub mod printing;
pub mod series;
pub mod text;
pub mod vectors;

use crate::eval::{Interpreter, Subject};

pub static SUBJECTS: &[&Subject] = &[
    &language::SUBJECT,
    &vectors::SUBJECT,
    &mathematics::SUBJECT,
    &matrices::SUBJECT,
    &text::SUBJECT,
    &printing::SUBJECT,
    &dates::SUBJECT,
    &factors::SUBJECT,
    &frames::SUBJECT,
    &files::SUBJECT,
    &datasets::SUBJECT,
    &distributions::SUBJECT,
    &descriptive::SUBJECT,
    &inference::SUBJECT,
    &models::SUBJECT,
    &numerical::SUBJECT,
    &series::SUBJECT,
    &plots::SUBJECT,
];

/// Binds what is not a function: the constants, and the data sets.
pub fn install(r: &mut Interpreter) {
    language::install_constants(r);
    inference::install_constants(r);
    datasets::install(r);
}

/// What nearly every file of the library needs.
pub(crate) mod prelude {
    pub(crate) use crate::display::{Align, Column, Grid, Report};
    pub(crate) use crate::eval::{
        Choice, Dots, Explicit, FromValue, Interpreter, Labelled, Lazy, LazyDots, MatchedCall, Numbers, Texts,
        builtins, choices,
    };
    pub(crate) use crate::value::{
        Arg, Call, Element, Env, Error, Factor, Frame, Kind, Logical, NA_INTEGER, NA_REAL, Result, Str, Symbol, Value,
        View, bail, ensure, error, warn, with_elements,
    };
}
