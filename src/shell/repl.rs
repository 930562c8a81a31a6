//! The interactive shell: read a command, run it, and go round again.

use super::editor::Assistant;
use crate::eval::Stream;
use crate::teach::{self, Painter};
use crate::{Interpreter, Outcome};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

const HISTORY_LENGTH: usize = 5000;

pub fn run(r: &Rc<RefCell<Interpreter>>, opening: Option<&str>) -> Outcome {
    converse(r, opening).unwrap_or_else(|cause| {
        r.borrow_mut().conclude(Err(crate::value::error!("cannot read from the terminal: {cause}")))
    })
}

fn converse(r: &Rc<RefCell<Interpreter>>, opening: Option<&str>) -> rustyline::Result<Outcome> {
    let config = Config::builder()
        .max_history_size(HISTORY_LENGTH)?
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config)?;
    let painter = Painter::of(&mut r.borrow_mut(), Stream::Results);
    editor.set_helper(Some(Assistant::new(r.clone(), painter)));
    // The shell is as useful without a history file, so trouble with one is not reported.
    let history = history_file();
    history.iter().for_each(|path| _ = editor.load_history(path));
    match opening {
        Some(command) => _ = teach::run_command(&mut r.borrow_mut(), command),
        None => println!("{}", teach::BANNER),
    }
    loop {
        let prompt = r.borrow().options.get("prompt").and_then(|prompt| prompt.as_str()).unwrap_or("> ").to_owned();
        let command = match editor.readline(&prompt) {
            Ok(command) => command,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Outcome::Finished),
            Err(cause) => return Err(cause),
        };
        // Appending takes a lock on the file, so two shells keep each other's commands.
        history.iter().for_each(|path| _ = editor.append_history(path));
        let mut r = r.borrow_mut();
        r.host.take_interrupt();
        if let quit @ Outcome::Quit(_) = teach::run_command(&mut r, &command) {
            return Ok(quit);
        }
        if r.flush().is_err() {
            return Ok(Outcome::Failed);
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = super::host::data_folder()?;
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
