//! Dates, times and durations.

mod clock;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Dates and times", builtins: &[clock::BUILTINS] };
