//! Factors and tables.

mod construct;
mod cut;
mod flat;
mod levels;
mod margins;
mod operators;
mod print;
mod table;
mod xtabs;

pub use construct::{as_factor, combined, factor, labels_of};
pub use table::{Crossing, count_table};

use crate::eval::Subject;
use crate::library::prelude::*;

pub static SUBJECT: Subject = Subject {
    title: "Factors and tables",
    builtins: &[
        construct::BUILTINS,
        levels::BUILTINS,
        print::BUILTINS,
        table::BUILTINS,
        operators::BUILTINS,
        cut::BUILTINS,
        margins::BUILTINS,
        xtabs::BUILTINS,
        flat::BUILTINS,
    ],
};

/// The argument of a method for factors, which R code can call on anything.
pub(super) fn view(x: &Value) -> Result<Factor<'_>> {
    Factor::view(x).ok_or_else(|| error!("argument is not a factor"))
}
