//! Getting data in and out.
//!
//! Every reader and writer goes through a [`connection`], even for a bare file name, so that each
//! takes files, web addresses, compressed files and text alike.

mod compression;
mod connection;
mod encoding;
mod lines;
mod listing;
mod managing;
mod opening;
mod paths;
pub mod rds;
mod reading;
mod saving;
mod sink;
mod table;
mod workbook;
mod writing;

pub use reading::read_text;
pub use writing::write_text;

use crate::eval::Subject;
use crate::library::prelude::*;

pub static SUBJECT: Subject = Subject {
    title: "Files",
    builtins: &[
        table::read::BUILTINS,
        table::write::BUILTINS,
        table::scan::BUILTINS,
        table::convert::BUILTINS,
        lines::BUILTINS,
        opening::BUILTINS,
        sink::BUILTINS,
        saving::BUILTINS,
        workbook::BUILTINS,
        paths::BUILTINS,
        listing::BUILTINS,
        managing::BUILTINS,
    ],
};

/// The names in `list`, and then those that were written in `...`, with or without quotes.
pub(super) fn written_names(written: &LazyDots, list: Option<Texts>) -> Vec<Str> {
    let name = |arg: &Arg| match arg.value.expr() {
        Value::Symbol(name) => Str::from(*name),
        other => other.as_str().map_or_else(|| other.deparsed().into(), Str::from),
    };
    list.iter().flat_map(|list| list.iter().cloned()).chain(written.0.iter().map(name)).collect()
}

/// The system's words for a failure, without the number or the path that Rust adds.
fn reason(cause: &std::io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// A piece of a user's file for a message: short, quoted, and with nothing that a terminal would obey.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let shown = text.chars().take(LENGTH).map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.into() });
    format!("`{}{}`", shown.collect::<String>(), if text.chars().nth(LENGTH).is_some() { "..." } else { "" })
}
