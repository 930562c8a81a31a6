//! Matrices and arrays.

mod binding;
mod building;

pub use building::{as_matrix, transpose};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject { title: "Matrices", builtins: &[building::BUILTINS, binding::BUILTINS] };
