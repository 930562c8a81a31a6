//! Getting data in and out.
//!
//! Every reader and writer goes through a [`connection`], even for a bare file name, so that each
//! takes files, web addresses, compressed files and text alike.

mod compression;
mod connection;
mod encoding;
mod lines;
mod opening;
pub mod rds;
mod reading;
mod sink;
mod table;
mod writing;

pub use reading::read_text;
pub use writing::write_text;

use crate::eval::Subject;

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
    ],
};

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
