//! Data frames.

mod assign;
mod aggregate;
mod arithmetic;
mod bind;
mod duplicates;
mod grouped;
mod matrix;
mod merge;
mod missing;
mod split;
mod subset;
mod construct;
mod convert;
mod index;
mod names;
mod print;

pub use construct::{Construction, data_frame};
pub use missing::complete_rows;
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
        print::BUILTINS,subset::BUILTINS,bind::BUILTINS,merge::BUILTINS,duplicates::BUILTINS,missing::BUILTINS,matrix::BUILTINS,arithmetic::BUILTINS,split::BUILTINS,grouped::BUILTINS,aggregate::BUILTINS,
    ],
};

/// The argument of a data frame method, which R code can call on anything.
fn view(x: &Value) -> Result<Frame<'_>> {
    Frame::view(x).ok_or_else(|| error!("argument is not a data frame"))
}
