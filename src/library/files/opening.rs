//! Making, opening and closing connections.

use super::compression::Compression;
use super::connection::{Collector, Connection, Mode, Place};
use super::encoding::Charset;
use crate::library::prelude::*;
use std::cell::RefCell;

builtins! {
    /// A connection to a file. Once it is open, each read or write carries on where the last one stopped.
    ///
    /// - open: `"r"` to read, `"w"` to write or `"a"` to add to the end.
    ///
    /// > con <- file(tempfile(), "w")
    /// > writeLines("first line", con)
    /// > close(con)
    "file(description = \"\", open = \"\", blocking = TRUE, encoding = \"native.enc\", raw = FALSE, method = \"default\")"
        => file, refuses("blocking raw method");

    /// A connection to a web address, for `load` and the other readers.
    ///
    /// > con <- url("https://example.org/marks.RData")
    /// > close(con)
    "url(description, open = \"\", blocking = TRUE, encoding = \"native.enc\", method = \"default\", headers = NULL)"
        => url, refuses("blocking method headers");

    /// A connection to a file that is compressed with gzip. The readers expand such a file by themselves.
    ///
    /// > path <- tempfile(fileext = ".csv.gz")
    /// > write.csv(women, gzfile(path))
    "gzfile(description, open = \"\", encoding = \"native.enc\", compression = 6)"
        => |r: &mut Interpreter, name, open, encoding| compressed(r, name, open, encoding, Compression::Gzip),
        refuses("compression");

    /// A connection to a file that is compressed with bzip2.
    ///
    /// > writeLines("small", bzfile(tempfile()))
    "bzfile(description, open = \"\", encoding = \"native.enc\", compression = 9)"
        => |r: &mut Interpreter, name, open, encoding| compressed(r, name, open, encoding, Compression::Bzip2),
        refuses("compression");

    /// A connection to a file that is compressed with xz.
    ///
    /// > writeLines("small", xzfile(tempfile()))
    "xzfile(description, open = \"\", encoding = \"native.enc\", compression = 6)"
        => |r: &mut Interpreter, name, open, encoding| compressed(r, name, open, encoding, Compression::Xz),
        refuses("compression");

    /// Gives back its connection, since the readers expand compressed files by themselves.
    ///
    /// > close(gzcon(url("https://example.org/marks.rds")))
    "gzcon(con)" => gzcon;

    /// Lets text be read as if it were a file or, with `open = "w"`, collects lines in the variable of this name.
    ///
    /// > read.csv(textConnection(c("x,y", "1,2")))
    "textConnection(object, open = \"r\", local = FALSE)" => text_connection;

    /// The lines that have been written to a text connection.
    ///
    /// > con <- textConnection(NULL, "w")
    /// > cat("one\ntwo\n", file = con)
    /// > textConnectionValue(con)
    "textConnectionValue(con)" => collected_lines;

    /// The connection to the keyboard, or to whatever is piped in.
    ///
    /// > class(stdin())
    "stdin()" => || standard(0);

    /// The connection to which results are printed.
    ///
    /// > writeLines("a result", stdout())
    "stdout()" => || standard(1);

    /// The connection to which errors and messages are printed.
    ///
    /// > class(stderr())
    "stderr()" => || standard(2);

    /// Opens a connection to read (`"r"`), write (`"w"`) or add to the end (`"a"`).
    ///
    /// > con <- file(tempfile())
    /// > open(con, "w")
    /// > close(con)
    "open(con, open = \"r\", blocking = TRUE, ...)" => open, generic, invisible, ignores_dots, refuses("blocking");

    /// Closes a connection for good.
    ///
    /// > close(textConnection("done"))
    "close(con, ...)" => |r: &mut Interpreter, con: Value| Connection::close(r, &con), generic, invisible, ignores_dots;

    /// Closes every connection, and ends every `sink`.
    ///
    /// > closeAllConnections()
    "closeAllConnections()" => close_all, invisible;

    /// Tells whether a connection is open or, with `rw = "r"` or `"w"`, open for that.
    ///
    /// > isOpen(stdout())
    "isOpen(con, rw = \"\")" => is_open;

    /// Has nothing to do, since rstat writes to connections at once.
    ///
    /// > flush(stdout())
    "flush(con)" => |r: &mut Interpreter, con: Value| Connection::find(r, &con, None).map(drop), generic, invisible;

    /// Where a connection leads, and what can be done with it.
    ///
    /// > summary(stdout())$description
    "summary.connection(object, ...)" => summary, ignores_dots;

    /// Prints where a connection leads, and what can be done with it.
    ///
    /// > print(stdout())
    "print.connection(x, ...)" => print, invisible, ignores_dots;
}

fn file(r: &mut Interpreter, name: Str, open: Str, encoding: Str) -> Result<Value> {
    match name.as_str() {
        "stdin" => Ok(Connection::standard(0).register(r).with_class(&["file", "connection"])),
        "" => Err(Error::unsupported("a file with no name").help("use `tempfile()` or `textConnection`")),
        "clipboard" => Err(Error::unsupported("the clipboard").help("paste the data into `text = \"...\"`")),
        _ => make(r, Connection::named(name), &open, &encoding),
    }
}

fn url(r: &mut Interpreter, address: Str, open: Str, encoding: Str) -> Result<Value> {
    let connection = Connection::named(address.clone());
    ensure!(
        matches!(connection.place, Place::Web) || address.starts_with("file://"),
        "URL scheme unsupported by this method"
    );
    make(r, connection, &open, &encoding)
}

fn compressed(r: &mut Interpreter, name: Str, open: Str, encoding: Str, compression: Compression) -> Result<Value> {
    make(r, Connection::new(name, Place::File(compression)), &open, &encoding)
}

fn make(r: &mut Interpreter, connection: Connection, open: &str, encoding: &str) -> Result<Value> {
    let connection = Connection { charset: Charset::named(encoding)?, ..connection };
    if let Some(mode) = Mode::named(open)? {
        connection.open(r, mode)?;
    }
    Ok(connection.register(r))
}

fn gzcon(r: &mut Interpreter, con: Value) -> Result<Value> {
    let can_read = Connection::find(r, &con, None)?.can_read();
    if can_read { Ok(con) } else { Err(Error::unsupported("writing through `gzcon`").help("use `gzfile`")) }
}

fn text_connection(r: &mut Interpreter, object: Labelled<Value>, open: Str, is_local: bool) -> Result<Value> {
    let mode = Mode::named(&open)?.unwrap_or(Mode::Read);
    if mode == Mode::Read {
        let lines = object.value.slice::<Str>().ok_or_else(|| error!("invalid 'text' argument"))?;
        return Ok(Connection::of_lines(object.label().into(), lines).register(r));
    }
    let (name, env) = match Option::<Str>::from_value(object.value, "text")? {
        Some(name) => (Symbol::new(&name), if is_local { r.caller() } else { r.global.clone() }),
        None => (Symbol::new("NULL"), Env::new(None)),
    };
    if mode == Mode::Write || !env.has(name) {
        env.assign(name, Value::zeros(Kind::Character, 0))?;
    }
    let collector = RefCell::new(Collector { name, env, unfinished_line: String::new() });
    Ok(Connection::new(name.into(), Place::Collector(collector)).opened(mode).register(r))
}

fn collected_lines(r: &mut Interpreter, con: Value) -> Result<Vec<Str>> {
    match &Connection::find(r, &con, None)?.place {
        Place::Collector(collector) => collector.borrow().lines(),
        _ => bail!("'con' is not an output textConnection"),
    }
}

fn standard(number: i32) -> Result<Value> {
    Ok(Value::from(number).with_class(&["terminal", "connection"]))
}

fn open(r: &mut Interpreter, con: Value, mode: Str) -> Result<()> {
    let connection = Connection::find(r, &con, None)?;
    if connection.mode.get().is_some() {
        warn("connection is already open");
        return Ok(());
    }
    connection.open(r, Mode::named(&mode)?.unwrap_or(Mode::Read))
}

fn close_all(r: &mut Interpreter) -> Result<()> {
    r.sinks().clear();
    r.message_sink = None;
    Connection::close_all(r);
    Ok(())
}

fn is_open(r: &mut Interpreter, con: Value, purpose: Str) -> Result<bool> {
    let connection = Connection::find(r, &con, None)?;
    let serves = match purpose.chars().next() {
        Some('r') => connection.can_read(),
        Some('w') => connection.can_write(),
        _ => true,
    };
    Ok(connection.mode.get().is_some() && serves)
}

fn summary(r: &mut Interpreter, con: Value) -> Result<Value> {
    let connection = Connection::find(r, &con, None)?;
    let mode = match connection.mode.get() {
        None | Some(Mode::Read) => "r",
        Some(Mode::Write) => "w",
        Some(Mode::Append) => "a",
    };
    let answer = |is_so| Value::from(if is_so { "yes" } else { "no" });
    Ok(Value::record([
        ("description", connection.description.clone().into()),
        ("class", connection.class().into()),
        ("mode", mode.into()),
        ("text", "text".into()),
        ("opened", if connection.mode.get().is_some() { "opened" } else { "closed" }.into()),
        ("can read", answer(connection.can_read())),
        ("can write", answer(connection.can_write())),
    ]))
}

fn print(r: &mut Interpreter, con: Value) -> Result<Value> {
    let facts = summary(r, con.clone())?;
    let labels = vec![facts.names_value().cloned().into(), "".into()];
    r.write("A connection with")?;
    r.print(&Value::matrix(facts.bare(Kind::Character)?, facts.len(), 1).with_dimnames(labels))?;
    Ok(con)
}
