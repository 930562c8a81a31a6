//! Hypothesis tests.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Hypothesis tests", builtins: &[] };
