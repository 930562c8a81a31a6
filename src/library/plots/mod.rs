//! Plots.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Plots", builtins: &[] };
