//! Dates and times.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Dates and times", builtins: &[] };
