//! The language itself: operators, indexing, functions, environments, classes and conditions.

mod apply;
mod attributes;
mod classes;
mod constants;
mod control;
mod derivative;
mod environments;
mod expressions;
mod functionals;
mod functions;
mod handling;
mod indexing;
mod operators;
mod search_path;
mod session;
mod signalling;
mod source_text;
mod stack;
mod variables;

pub use apply::{as_items, simplify};
pub(super) use constants::install_constants;
pub use indexing::subscripts_and_value;
pub use search_path::data_scope;
#[cfg(not(target_arch = "wasm32"))]
pub use session::ScriptArguments;
pub use source_text::read_source;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "The language",
    builtins: &[
        operators::BUILTINS,
        indexing::BUILTINS,
        control::BUILTINS,
        apply::BUILTINS,
        functionals::BUILTINS,
        functions::BUILTINS,
        stack::BUILTINS,
        variables::BUILTINS,
        environments::BUILTINS,
        search_path::BUILTINS,
        expressions::BUILTINS,
        source_text::BUILTINS,
        derivative::BUILTINS,
        attributes::BUILTINS,
        classes::BUILTINS,
        signalling::BUILTINS,
        handling::BUILTINS,
        session::BUILTINS,
    ],
};
