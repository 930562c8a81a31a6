//! Data frames.

mod assign;
mod construct;
mod convert;
mod index;
mod names;
mod print;

pub use construct::data_frame;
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
    ],
};

/// The argument of a data frame method, which R code can call on anything.
fn view(x: &Value) -> Result<Frame<'_>> {
    Frame::view(x).ok_or_else(|| error!("argument is not a data frame"))
}
