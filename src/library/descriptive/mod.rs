//! Describing data.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Describing data", builtins: &[] };
