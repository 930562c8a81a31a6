//! Data frames.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Data frames", builtins: &[] };
