//! Printing and formatting.

mod cat;
mod format;
mod format_c;
mod print;

pub use format::{FormatOptions, Justify, checked_digits, checked_width};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Printing and formatting",
    builtins: &[print::BUILTINS, cat::BUILTINS, format::BUILTINS, format_c::BUILTINS],
};
