//! Distributions and random numbers.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Distributions and random numbers", builtins: &[] };
