//! Text.

mod characters;
pub mod paste;
mod sprintf;
mod strings;

pub use strings::{Strings, as_character};

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "Text", builtins: &[paste::BUILTINS, sprintf::BUILTINS, characters::BUILTINS] };
