//! Reading bytes and text from a connection.

use super::compression::{Compression, expanding};
use super::connection::{Connection, Mode, Place};
use super::encoding::{self, Charset};
use super::reason;
use crate::library::prelude::*;
use crate::value::Unwind;
use std::io::{self, Read};
use std::rc::Rc;
use std::time::Duration;

const MAX_EXPANDED_SIZE: u64 = 4 << 30;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// All the text of a file name, a web address or a connection.
pub fn read_text(r: &mut Interpreter, file: &Value, encoding: &str) -> Result<String> {
    let input = Input::open(r, file, Charset::named(encoding)?, Typing::Lines(usize::MAX))?;
    input.consume(input.text().len());
    Ok(input.text().to_owned())
}

/// The text that is left in a connection.
pub struct Input {
    pub connection: Rc<Connection>,
    contents: Rc<String>,
    start: usize,
}

/// How much to wait for, if the text comes from the keyboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    Lines(usize),
    UntilBlankLine,
}

impl Input {
    pub fn open(r: &mut Interpreter, file: &Value, charset: Option<Charset>, typing: Typing) -> Result<Input> {
        let connection = match file.as_str() {
            Some("") => Rc::new(Connection::standard(0)),
            _ => Connection::find(r, file, charset)?,
        };
        ensure!(connection.can_read(), "cannot read from connection");
        let kept = connection.contents.borrow().clone();
        let contents = match (kept, &connection.place) {
            (Some(contents), _) => contents,
            (None, Place::Keyboard) => return Ok(Input { contents: Rc::new(typed(r, typing)), connection, start: 0 }),
            (None, _) => {
                let bytes = expanded(connection.read_bytes(r)?, &connection.description)?;
                Rc::new(encoding::decode(bytes, connection.charset.or(charset), &connection.description)?)
            }
        };
        let start = connection.position.get();
        Ok(Input { connection, contents, start })
    }

    /// From a `text` argument if there is one, and otherwise from `file`.
    pub fn either(
        r: &mut Interpreter,
        file: Option<Value>,
        text: Option<Texts>,
        charset: Option<Charset>,
    ) -> Result<Input> {
        match (file, text) {
            (None, Some(lines)) => {
                let connection = Rc::new(Connection::of_lines("text".into(), &lines));
                Ok(Input { contents: connection.contents.take().unwrap_or_default(), connection, start: 0 })
            }
            (Some(file), _) => {
                let typing = if file.inherits("file") { Typing::Lines(usize::MAX) } else { Typing::UntilBlankLine };
                Input::open(r, &file, charset, typing)
            }
            (None, None) => bail!("argument \"file\" is missing, with no default"),
        }
    }

    pub fn text(&self) -> &str {
        &self.contents[self.start..]
    }

    /// Lets the next reader of an open connection carry on this many bytes further.
    pub fn consume(&self, length: usize) {
        if self.connection.mode.get() == Some(Mode::Read) && !matches!(self.connection.place, Place::Keyboard) {
            let is_finished = length == self.text().len();
            self.connection.contents.replace(Some(if is_finished { Rc::default() } else { self.contents.clone() }));
            self.connection.position.set(if is_finished { 0 } else { self.start + length });
        }
    }
}

fn typed(r: &mut Interpreter, typing: Typing) -> String {
    let limit = if let Typing::Lines(limit) = typing { limit } else { usize::MAX };
    let lines = std::iter::from_fn(|| r.host.read_line("")).take(limit);
    lines.take_while(|line| typing != Typing::UntilBlankLine || !line.is_empty()).map(|line| line + "\n").collect()
}

fn expanded(bytes: Vec<u8>, name: &str) -> Result<Vec<u8>> {
    if Compression::of(&bytes) == Compression::None {
        return Ok(bytes);
    }
    let mut contents = Vec::new();
    let size = expanding(&bytes).take(MAX_EXPANDED_SIZE).read_to_end(&mut contents);
    let size = size.map_err(|cause| error!("the compressed file '{name}' is damaged or incomplete: {cause}"))?;
    ensure!((size as u64) < MAX_EXPANDED_SIZE, "'{name}' expands to more than {} GB", MAX_EXPANDED_SIZE >> 30);
    Ok(contents)
}

impl Connection {
    /// The whole file as it is stored.
    pub fn read_bytes(&self, r: &mut Interpreter) -> Result<Vec<u8>> {
        match self.place {
            Place::File(_) => r.host.files().read(self.path()).map_err(|cause| self.unreadable(r, &cause)),
            Place::Web => fetch(r, &self.description),
            _ => bail!("can only read from a binary connection"),
        }
    }

    pub(super) fn check_readable(&self, r: &mut Interpreter) -> Result<()> {
        match self.place {
            Place::File(_) => {
                r.host.files().describe(self.path()).map(drop).map_err(|cause| self.unreadable(r, &cause))
            }
            _ => Ok(()),
        }
    }

    fn unreadable(&self, r: &mut Interpreter, cause: &io::Error) -> Error {
        let error = self.cannot_open(cause);
        if cause.kind() != io::ErrorKind::NotFound {
            return error;
        }
        let (folder, name) = self.path().rsplit_once('/').unwrap_or((".", self.path()));
        let files = r.host.files();
        let error = match files.absolute(if folder.is_empty() { "/" } else { folder }) {
            Ok(full) if folder == "." => error.help(format!(
                "there is no \"{name}\" in the working directory, {full}; give its full path, or use `setwd`"
            )),
            Ok(full) => error.help(format!("there is no \"{name}\" in {full}")),
            Err(_) => {
                let working = files.absolute(".").unwrap_or_default();
                error.help(format!("there is no folder \"{folder}\"; the working directory is {working}"))
            }
        };
        match nearest_name(name, files.list(folder).unwrap_or_default()) {
            Some(nearest) => error.help(format!("that folder has a file named {nearest:?}")),
            None => error,
        }
    }

    /// R gives the cause as a warning, and then a general error.
    pub(super) fn cannot_open(&self, cause: &io::Error) -> Error {
        let (name, reason) = (&self.description, reason(cause));
        warn(match self.place {
            Place::File(Compression::None) => format!("cannot open file '{name}': {reason}"),
            _ => format!("cannot open compressed file '{name}', probable reason '{reason}'"),
        });
        error!("cannot open the connection")
    }
}

/// A name that differs by a slip of typing, by letter case or by an extension that was left off.
fn nearest_name(wanted: &str, names: Vec<String>) -> Option<String> {
    let wanted = wanted.to_lowercase();
    let stem = wanted.rsplit_once('.').map_or(&*wanted, |(stem, _)| stem);
    let distance = |name: &String| strsim::damerau_levenshtein(&name.to_lowercase(), &wanted);
    let is_near = |name: &String| distance(name) <= 2 || name.to_lowercase().starts_with(&format!("{stem}."));
    names.into_iter().filter(is_near).min_by_key(distance)
}

fn fetch(r: &mut Interpreter, address: &str) -> Result<Vec<u8>> {
    let seconds = r.options.get("timeout").and_then(Value::as_f64).filter(|&seconds| seconds > 0.0);
    let patience = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(1e6)).ok());
    r.host.files().fetch(address, patience.unwrap_or(DEFAULT_TIMEOUT)).map_err(|cause| {
        if cause.kind() == io::ErrorKind::Interrupted {
            return Unwind::Interrupt.into();
        }
        warn(format!("cannot open URL '{address}': {}", reason(&cause)));
        error!("cannot open the connection to '{address}'")
    })
}
