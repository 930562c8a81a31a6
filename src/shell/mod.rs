//! The command line, the interactive shell and the native [`Host`](crate::Host).

mod command_line;
mod editor;
mod files;
mod host;
mod inline_image;
mod repl;

pub use host::NativeHost;

use crate::library::language::ScriptArguments;
use crate::teach::report;
use crate::value::{Result, error};
use crate::{Interpreter, Outcome};
use command_line::{CommandLine, Task};
use std::cell::RefCell;
use std::io::{IsTerminal, Read};
use std::rc::Rc;

/// Runs the command line, and gives the exit status.
pub fn main() -> u8 {
    let mut command_line = match CommandLine::parse(lexopt::Parser::from_env()) {
        Ok(command_line) => command_line,
        Err(problem) => {
            eprintln!("Error: {problem}\nrstat --help shows how to call it.");
            return 2;
        }
    };
    let is_interactive = matches!(command_line.task, Task::Shell(_)) && std::io::stdin().is_terminal();
    let r = Rc::new(RefCell::new(crate::interpreter(NativeHost::new(is_interactive))));
    r.borrow_mut().options.style = command_line.style;
    r.borrow_mut().state::<ScriptArguments>().0 = std::mem::take(&mut command_line.arguments);
    let outcome = match &command_line.task {
        Task::Shell(opening) if is_interactive => repl::run(&r, opening.as_deref()),
        _ => run_task(&mut r.borrow_mut(), &command_line),
    };
    let ending = finish(&mut r.borrow_mut());
    // The process is about to end, and freeing large values one by one would only delay that.
    std::mem::forget(r);
    match if outcome == Outcome::Finished { ending } else { outcome } {
        Outcome::Finished => 0,
        Outcome::Quit(status) => status,
        Outcome::Failed => 1,
        Outcome::Interrupted => 130,
    }
}

fn run_task(r: &mut Interpreter, command_line: &CommandLine) -> Outcome {
    let source = match &command_line.task {
        Task::Print(text) => {
            let written = r.write(text);
            return r.conclude(written);
        }
        Task::Code(code) => Ok(("-e", code.clone())),
        Task::Script(path) => read_script(path, std::fs::File::open(path)).map(|text| (path.as_str(), text)),
        Task::Shell(_) => read_script("stdin", Ok(std::io::stdin())).map(|text| ("stdin", text)),
    };
    match source {
        Ok((name, text)) if report::is_document(name) => report::run_chunks(r, name, &text, command_line.options),
        Ok((name, text)) => r.run_source(name, &text, command_line.options),
        Err(error) => r.conclude(Err(error)),
    }
}

fn read_script(name: &str, source: std::io::Result<impl Read>) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .and_then(|mut source| source.read_to_end(&mut bytes))
        .map_err(|cause| error!("cannot open file '{name}': {cause}"))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, ..) => {
            let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
            Err(error!("line {line} of '{name}' is not valid UTF-8")
                .help("save the script again, choosing UTF-8 as its encoding"))
        }
    }
}

/// Writes out whatever is still open, and lets the host tidy up.
fn finish(r: &mut Interpreter) -> Outcome {
    let closed = r.surviving_panics(crate::library::plots::close_devices).and_then(|()| r.flush());
    let outcome = r.conclude(closed);
    r.host = Box::new(NativeHost::default());
    outcome
}
