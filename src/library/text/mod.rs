//! Text.

pub mod paste;
mod strings;

pub use strings::{Strings, as_character};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Text", builtins: &[paste::BUILTINS] };
