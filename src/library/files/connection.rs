//! Connections: the places that R code reads from and writes to, and how far it has got in each.

use super::compression::Compression;
use super::encoding::Charset;
use crate::eval::Stream;
use crate::library::prelude::*;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

pub struct Connection {
    /// The file name or address, as the user gave it.
    pub description: Str,
    pub place: Place,
    pub charset: Option<Charset>,
    /// `None` until it is opened. Till then, each reader and writer starts afresh.
    pub mode: Cell<Option<Mode>>,
    /// The path of an open file, which stays right after `setwd`.
    pub full_path: OnceCell<String>,
    /// The text of a connection that is open for reading, and how many bytes of it have been read.
    pub contents: RefCell<Option<Rc<String>>>,
    pub position: Cell<usize>,
}

pub enum Place {
    Keyboard,
    Console(Stream),
    File(Compression),
    Web,
    /// Lines that R code supplied.
    Text,
    /// Lines that R code is writing.
    Collector(RefCell<Collector>),
}

pub struct Collector {
    /// The variable that holds the lines.
    pub name: Symbol,
    pub env: Env,
    pub unfinished_line: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Read,
    Write,
    Append,
}

impl Mode {
    /// The meaning of an `open` argument. Text and binary modes are alike here.
    pub fn named(name: &str) -> Result<Option<Mode>> {
        match name.trim_end_matches(['t', 'b']) {
            "" => Ok(None),
            "r" => Ok(Some(Mode::Read)),
            "w" => Ok(Some(Mode::Write)),
            "a" => Ok(Some(Mode::Append)),
            _ => Err(Error::unsupported(format!("opening a connection with \"{name}\""))),
        }
    }

    pub fn writing(appends: bool) -> Mode {
        if appends { Mode::Append } else { Mode::Write }
    }
}

/// The connections that R code holds. Numbers are not reused, so a closed one never reaches another's file.
#[derive(Default)]
struct Registry {
    connections: FxHashMap<i32, Rc<Connection>>,
    made: i32,
}

const STANDARD_NAMES: [&str; 3] = ["stdin", "stdout", "stderr"];

impl Connection {
    pub fn new(description: Str, place: Place) -> Connection {
        Connection {
            description,
            place,
            charset: None,
            mode: Cell::new(None),
            full_path: OnceCell::new(),
            contents: RefCell::new(None),
            position: Cell::new(0),
        }
    }

    /// The file or web address that a string names.
    pub fn named(name: Str) -> Connection {
        let is_web = ["http://", "https://"].iter().any(|scheme| name.starts_with(scheme));
        Connection::new(name, if is_web { Place::Web } else { Place::File(Compression::None) })
    }

    pub fn of_lines(description: Str, lines: &[Str]) -> Connection {
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let contents = RefCell::new(Some(Rc::new(text.replace("\r\n", "\n"))));
        Connection { contents, ..Connection::new(description, Place::Text) }.opened(Mode::Read)
    }

    /// Standard input, output or error, by its number.
    pub fn standard(number: usize) -> Connection {
        let (place, mode) = match number {
            0 => (Place::Keyboard, Mode::Read),
            1 => (Place::Console(Stream::Results), Mode::Write),
            _ => (Place::Console(Stream::Diagnostics), Mode::Write),
        };
        Connection::new(STANDARD_NAMES[number].into(), place).opened(mode)
    }

    pub fn opened(self, mode: Mode) -> Connection {
        self.mode.set(Some(mode));
        self
    }

    /// What a `file` argument stands for. `charset` applies if it is a name; the name `""` is the console.
    pub fn find(r: &mut Interpreter, file: &Value, charset: Option<Charset>) -> Result<Rc<Connection>> {
        let connection = match (file.as_str(), Connection::number(file)) {
            (Some(""), _) => Connection::standard(1),
            (Some(name), _) => Connection { charset, ..Connection::named(name.into()) },
            (_, Some(number @ 0..3)) => Connection::standard(number as usize),
            (_, Some(number)) => {
                return r
                    .state::<Registry>()
                    .connections
                    .get(&number)
                    .cloned()
                    .ok_or_else(|| error!("invalid connection"));
            }
            _ if file.is_character() => {
                return Err(error!("invalid 'description' argument").help("give one file name at a time"));
            }
            _ => bail!("'file' must be a character string or connection"),
        };
        Ok(Rc::new(connection))
    }

    fn number(value: &Value) -> Option<i32> {
        value.as_f64().filter(|_| value.inherits("connection")).map(|number| number as i32)
    }

    /// The object by which R code refers to the connection.
    pub fn register(self, r: &mut Interpreter) -> Value {
        let registry = r.state::<Registry>();
        let number = STANDARD_NAMES.len() as i32 + registry.made;
        let object = Value::from(number).with_class(&[self.class(), "connection"]);
        registry.made += 1;
        registry.connections.insert(number, Rc::new(self));
        object
    }

    pub fn close(r: &mut Interpreter, object: &Value) -> Result<()> {
        let number = Connection::number(object).ok_or_else(|| error!("invalid connection"))?;
        ensure!(number >= STANDARD_NAMES.len() as i32, "cannot close standard connections");
        let connection = r.state::<Registry>().connections.remove(&number);
        connection.ok_or_else(|| error!("invalid connection"))?.finish();
        Ok(())
    }

    pub fn close_all(r: &mut Interpreter) {
        r.state::<Registry>().connections.drain().for_each(|(_, connection)| connection.finish());
    }

    fn finish(&self) {
        if let Place::Collector(collector) = &self.place {
            collector.borrow_mut().finish();
        }
    }

    /// Opening a file to write empties it.
    pub fn open(&self, r: &mut Interpreter, mode: Mode) -> Result<()> {
        if mode == Mode::Read {
            self.check_readable(r)?;
        } else {
            self.write_bytes(r, &[], mode)?;
        }
        if let (Place::File(_), Ok(path)) = (&self.place, r.host.files().absolute(self.path())) {
            _ = self.full_path.set(path);
        }
        self.mode.set(Some(mode));
        Ok(())
    }

    pub fn path(&self) -> &str {
        self.full_path.get().map_or_else(|| self.description.trim_start_matches("file://"), String::as_str)
    }

    /// Whether it is a file of some kind, and not text in the script or at the console.
    pub fn is_stored(&self) -> bool {
        matches!(self.place, Place::File(_) | Place::Web)
    }

    pub fn class(&self) -> &'static str {
        match self.place {
            Place::Keyboard | Place::Console(_) => "terminal",
            Place::File(Compression::None) => "file",
            Place::File(Compression::Gzip) => "gzfile",
            Place::File(Compression::Bzip2) => "bzfile",
            Place::File(Compression::Xz) => "xzfile",
            Place::Web => "url",
            Place::Text | Place::Collector(_) => "textConnection",
        }
    }

    pub fn can_read(&self) -> bool {
        self.mode.get().is_none_or(|mode| mode == Mode::Read)
    }

    pub fn can_write(&self) -> bool {
        self.mode.get() != Some(Mode::Read) && !matches!(self.place, Place::Web)
    }
}

impl Collector {
    pub fn add(&mut self, text: &str) {
        let Some((complete, rest)) = text.rsplit_once('\n') else { return self.unfinished_line.push_str(text) };
        let complete = std::mem::replace(&mut self.unfinished_line, rest.to_owned()) + complete;
        // Taken out of its variable, the vector is unshared and grows in place.
        let lines = self.env.remove(self.name).unwrap_or_default().into_elements::<Str>();
        let mut lines = lines.unwrap_or_default();
        lines.extend(complete.split('\n').map(Str::from));
        self.env.set(self.name, lines.into());
    }

    fn finish(&mut self) {
        if !self.unfinished_line.is_empty() {
            self.add("\n");
        }
    }

    pub fn lines(&self) -> Result<Vec<Str>> {
        let mut lines = self.env.get(self.name).unwrap_or_default().into_elements::<Str>()?;
        lines.extend((!self.unfinished_line.is_empty()).then(|| self.unfinished_line.as_str().into()));
        Ok(lines)
    }
}
