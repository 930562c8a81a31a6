//! Text.

mod characters;
mod encoding;
mod layout;
mod letters;
mod matches;
pub mod names;
pub mod paste;
mod paths;
mod pattern;
mod roman;
mod search;
mod similar;
mod sprintf;
mod strings;
mod template;

pub use strings::{Strings, as_character};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Text",
    builtins: &[
        paste::BUILTINS,
        sprintf::BUILTINS,
        characters::BUILTINS,
        letters::BUILTINS,
        layout::BUILTINS,
        search::BUILTINS,
        matches::BUILTINS,
        names::BUILTINS,
        paths::BUILTINS,
        encoding::BUILTINS,
        roman::BUILTINS,
        similar::BUILTINS,
    ],
};
