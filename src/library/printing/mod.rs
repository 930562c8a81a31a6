//! Printing and formatting.

mod cat;
mod column_summary;
mod format;
mod format_c;
mod print;
mod progress;
mod size;
mod structure;
mod summary;
mod symbols;

pub use format::{FormatOptions, Justify, checked_width};
pub use print::keeping_class;
pub use summary::six_numbers;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Printing and formatting",
    builtins: &[
        print::BUILTINS,
        cat::BUILTINS,
        format::BUILTINS,
        format_c::BUILTINS,
        structure::BUILTINS,
        summary::BUILTINS,
        column_summary::BUILTINS,
        symbols::BUILTINS,
        progress::BUILTINS,
        size::BUILTINS,
    ],
};
