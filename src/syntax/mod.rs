//! R source text to a tree with spans, and back.
//!
//! `grammar/rstat.ebnf` describes what is accepted. [`token`] cuts the text up with nom,
//! [`parser`] climbs the precedence table in [`operator`], and [`deparse`] writes a tree as R would.
//! Nothing here knows about values or evaluation.

pub mod deparse;
mod error;
mod literal;
pub mod operator;
mod parser;
mod span;
pub mod token;
mod tree;

pub use error::{SyntaxError, SyntaxErrorKind};
pub use literal::{is_syntactic_name, quote, quote_name_if_needed};
pub use parser::{MAX_NESTING, Parser, parse};
pub use span::{Source, SourceId, Span};
pub use tree::{Argument, Constant, Expr, ExprKind, Layout};
