//! The R of a statistics course.
//!
//! Each module uses only those listed above it.

pub mod syntax;

pub mod stats;

pub mod graphics;

pub mod value;

pub mod display;

pub mod eval;

pub mod library;

pub mod teach;

#[cfg(not(target_arch = "wasm32"))]
pub mod shell;

#[cfg(target_arch = "wasm32")]
mod browser;

pub use eval::{Host, Interpreter, Outcome, RunOptions};

/// The stack that a thread needs to run an interpreter up to its limits on nesting.
/// Only the part that is used takes memory.
pub const STACK_SIZE: usize = 1 << 30;

/// Every subject of the function reference.
pub fn subjects() -> impl Iterator<Item = &'static eval::Subject> {
    library::SUBJECTS.iter().copied().chain([&teach::SUBJECT])
}

/// An interpreter with every builtin and data set, which reaches the outside through `host`.
pub fn interpreter(host: impl Host + 'static) -> Interpreter {
    let builtins = subjects().flat_map(|subject| subject.builtins).copied().flatten();
    let mut r = Interpreter::with_builtins(Box::new(host), builtins, &teach::Tutor);
    library::install(&mut r);
    teach::report::install(&mut r);
    r
}
