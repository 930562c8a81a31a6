//! Factors and tables.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Factors and tables", builtins: &[] };
