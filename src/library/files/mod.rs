//! Getting data in and out.

mod compression;
pub mod rds;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Files", builtins: &[] };
