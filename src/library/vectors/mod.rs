//! Vectors.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Vectors", builtins: &[] };
