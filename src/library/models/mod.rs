//! Models.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Models", builtins: &[] };
