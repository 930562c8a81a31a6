//! Tables as text.
//!
//! [`read`] takes a [`request`], lets [`layout`] adapt it to the file, finds the [`header`], has [`body`]
//! turn [`fields`] into typed [`cells`], and lets [`tidy`] look those over. [`remarks`] tells the user.

mod body;
mod cells;
pub mod convert;
mod fields;
mod format;
mod formula;
mod header;
mod layout;
mod numbers;
pub mod read;
mod remarks;
mod request;
pub mod scan;
mod tidy;
pub mod write;

pub use cells::Cells;
pub use layout::title_rows;
pub use remarks::Remarks;
pub use tidy::{Decimal, Tidier};

use rayon::prelude::*;

/// Does the jobs on every core. A single job starts no threads, which would take longer than a small table.
fn parallel_map<Job: Send, Out: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> Out + Send + Sync) -> Vec<Out> {
    if jobs.len() > 1 { jobs.into_par_iter().map(work).collect() } else { jobs.into_iter().map(work).collect() }
}
