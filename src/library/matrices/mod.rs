//! Matrices and arrays.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Matrices and arrays", builtins: &[] };
