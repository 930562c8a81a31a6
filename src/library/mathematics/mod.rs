//! Mathematics.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Mathematics", builtins: &[] };
