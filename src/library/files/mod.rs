//! Files.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Files", builtins: &[] };
