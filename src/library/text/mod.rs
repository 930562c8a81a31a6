//! Text.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Text", builtins: &[] };
