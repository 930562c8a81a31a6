//! The command line, the interactive shell and the native [`Host`](crate::Host).

mod files;
mod host;
mod inline_image;

pub use host::NativeHost;

use crate::{Outcome, RunOptions};

/// Runs the command line, and gives the exit status.
pub fn main() -> u8 {
    let mut r = crate::interpreter(NativeHost::default());
    let (mut options, mut sources) = (RunOptions::default(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--keep-going" => options.keeps_going = true,
            "--style" => _ = r.options.set("rstat.style", arguments.next().into()),
            "-e" => sources.push(("-e".to_owned(), arguments.next().unwrap_or_default())),
            _ => sources.push((argument.clone(), std::fs::read_to_string(argument).unwrap_or_default())),
        }
    }
    for (name, text) in sources {
        match r.run_source(&name, &text, options) {
            Outcome::Finished => {}
            Outcome::Quit(status) => return status,
            _ => return 1,
        }
    }
    0
}
