//! What the line editor does while a command is typed: colours, completion, hints and further lines.

use crate::Interpreter;
use crate::display::text::width;
use crate::eval::Stream;
use crate::teach::completion::{Completions, complete, signature_hint};
use crate::teach::highlight::{matching_bracket, pieces};
use crate::teach::{self, Colour, Painter};
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Assistant {
    r: Rc<RefCell<Interpreter>>,
    painter: Painter,
    /// Once the command has been entered, no bracket stays marked.
    is_entered: Cell<bool>,
}

impl Assistant {
    pub fn new(r: Rc<RefCell<Interpreter>>, painter: Painter) -> Assistant {
        Assistant { r, painter, is_entered: Cell::new(false) }
    }
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(match complete(&mut self.r.borrow_mut(), &line[..cursor]) {
            Completions::Words(start, words) => (start, words),
            Completions::Path(start) => {
                let typed = &line[start..cursor];
                let (folder, prefix) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
                (start + folder.len(), entries(if folder.is_empty() { "." } else { folder }, prefix))
            }
        })
    }
}

/// The files that start with `prefix`, and the folders with a slash after them.
fn entries(folder: &str, prefix: &str) -> Vec<String> {
    let name = |entry: std::fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<String> = std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).collect();
    names.retain(|name| {
        name.starts_with(prefix) && !name.contains(char::is_control) && (!prefix.is_empty() || !name.starts_with('.'))
    });
    names.sort();
    names
}

/// Faint text after the cursor, which is there to be read and is never inserted.
pub struct Reminder(String);

impl Hint for Reminder {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Reminder;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Reminder> {
        // Without colour a hint could not be told from what was typed.
        if cursor < line.len() || !self.painter.has_colour {
            return None;
        }
        let mut r = self.r.borrow_mut();
        let is_waiting = line.ends_with('\n') && teach::is_unfinished(line);
        let hint = if is_waiting {
            "+ unfinished: go on typing, or Ctrl-C to start again".to_owned()
        } else {
            signature_hint(&mut r, line)?
        };
        let room = r.host.terminal(Stream::Results)?.columns.saturating_sub(width(line.rsplit('\n').next()?) + 4);
        Some(Reminder(if width(&hint) > room { hint.chars().take(room).chain(['…']).collect() } else { hint }))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let partner = matching_bracket(line, cursor).filter(|_| !self.is_entered.get());
        let (mut painted, mut offset) = (String::new(), 0);
        for (text, role) in pieces(line) {
            match (role, partner.and_then(|partner| partner.checked_sub(offset)).filter(|&at| at < text.len())) {
                (Some(role), _) => painted += &self.painter.paint(text, role.colour()),
                (None, Some(at)) => {
                    painted.extend([&text[..at], &self.painter.paint(&text[at..=at], Colour::Inverse), &text[at + 1..]])
                }
                (None, None) => painted += text,
            }
            offset += text.len();
        }
        painted.into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.painter.paint(hint, Colour::Faint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        self.painter.has_colour
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if teach::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
