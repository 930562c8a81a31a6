//! The language itself: operators, indexing, functions, environments, classes and conditions.

mod apply;
mod constants;
mod indexing;
mod operators;

pub(super) use constants::install_constants;

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "The language", builtins: &[operators::BUILTINS, indexing::BUILTINS, apply::BUILTINS] };

pub use apply::{as_items, simplify};
pub use indexing::subscripts_and_value;
