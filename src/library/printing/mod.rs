//! Printing and formatting.

mod cat;
mod print;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Printing and formatting", builtins: &[print::BUILTINS, cat::BUILTINS] };
