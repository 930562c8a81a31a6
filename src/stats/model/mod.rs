//! Linear and generalised linear models.

mod qr;

pub use qr::{Qr, add_multiple, dot};
