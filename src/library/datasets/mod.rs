//! Data sets and packages.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Data sets and packages", builtins: &[] };
