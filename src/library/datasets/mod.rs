//! The built-in data sets and packages.

mod catalogue;
mod data;
mod packages;
mod versions;

pub use catalogue::{DATASETS, Dataset};
pub use packages::{Package, install};

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "Data sets and packages", builtins: &[data::BUILTINS, packages::BUILTINS, versions::BUILTINS] };
