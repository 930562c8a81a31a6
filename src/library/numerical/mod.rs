//! Smoothing and optimisation.

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Smoothing and optimisation", builtins: &[] };
