//! The R of a statistics course.
//!
//! [`stats`] is the statistics core, and needs no interpreter:
//!
//! ```
//! let r = rstat::stats::correlation::pearson(&[1.0, 2.0, 3.0], &[2.0, 4.0, 6.0]);
//! assert!((r - 1.0).abs() < 1e-15);
//! ```
//!
//! [`interpreter`] makes an [`Interpreter`], which runs R code with [`Interpreter::run_source`] and
//! reaches the console and files through a [`Host`]. The modules that these pages leave out are
//! public only for the tests and the binary.

// Each module uses only those above it.

#[doc(hidden)]
pub mod syntax;

pub mod stats;

#[doc(hidden)]
pub mod graphics;

#[doc(hidden)]
pub mod value;

#[doc(hidden)]
pub mod display;

#[doc(hidden)]
pub mod eval;

mod library;

#[doc(hidden)]
pub mod teach;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod shell;

#[cfg(target_arch = "wasm32")]
mod browser;

#[doc(inline)]
pub use eval::{Entry, Files, Host, Interpreter, Outcome, RunOptions, Stream, Terminal};
#[cfg(not(target_arch = "wasm32"))]
#[doc(inline)]
pub use shell::NativeHost;

/// The stack that a thread needs to run an interpreter up to its limits on nesting.
/// Only the part that is used takes memory.
pub const STACK_SIZE: usize = 1 << 30;

/// An interpreter with every builtin and data set, which reaches the outside through `host`.
pub fn interpreter(host: impl Host + 'static) -> Interpreter {
    let builtins = subjects().flat_map(|subject| subject.builtins).copied().flatten();
    let mut r = Interpreter::with_builtins(Box::new(host), builtins, &teach::Tutor);
    library::install(&mut r);
    teach::report::install(&mut r);
    r
}

/// Every subject of the function reference.
#[doc(hidden)]
pub fn subjects() -> impl Iterator<Item = &'static eval::Subject> {
    library::SUBJECTS.iter().copied().chain([&teach::SUBJECT])
}
