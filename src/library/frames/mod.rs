//! Data frames.

mod aggregate;
mod arithmetic;
mod assign;
mod bind;
mod construct;
mod convert;
mod duplicates;
mod grouped;
mod index;
mod matrix;
mod merge;
mod missing;
mod names;
mod print;
mod reshape;
mod split;
mod stack;
mod subset;

pub use construct::{Construction, data_frame};
pub use convert::as_frame;
pub use index::select_columns;

use crate::eval::Subject;
use crate::library::prelude::*;

pub static SUBJECT: Subject = Subject {
    title: "Data frames",
    builtins: &[
        construct::BUILTINS,
        convert::BUILTINS,
        names::BUILTINS,
        index::BUILTINS,
        assign::BUILTINS,
        print::BUILTINS,
        subset::BUILTINS,
        bind::BUILTINS,
        merge::BUILTINS,
        duplicates::BUILTINS,
        missing::BUILTINS,
        matrix::BUILTINS,
        arithmetic::BUILTINS,
        split::BUILTINS,
        grouped::BUILTINS,
        aggregate::BUILTINS,
        stack::BUILTINS,
        reshape::BUILTINS,
    ],
};

/// The argument of a data frame method, which R code can call on anything.
fn view(x: &Value) -> Result<Frame<'_>> {
    Frame::view(x).ok_or_else(|| error!("argument is not a data frame"))
}
