//! Time series.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Time series", builtins: &[] };
