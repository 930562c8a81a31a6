//! Files as lines of text.

use super::connection::{Connection, Mode};
use super::encoding::Charset;
use super::reading::{Input, Typing};
use super::{read_text, write_text};
use crate::library::prelude::*;

builtins! {
    /// Reads a file, a web address or a connection, and gives one string for each line.
    ///
    /// - n: the most lines to read.
    ///
    /// > path <- tempfile()
    /// > writeLines(c("north", "south"), path)
    /// > readLines(path)
    "readLines(con = stdin(), n = -1L, ok = TRUE, warn = TRUE, encoding = \"unknown\", skipNul = FALSE)"
        => read_lines, refuses("skipNul");

    /// Reads a number of characters from a file as one string, line endings and all.
    ///
    /// > path <- tempfile()
    /// > writeLines(c("north", "south"), path)
    /// > readChar(path, file.size(path))
    "readChar(con, nchars, useBytes = FALSE)" => read_characters, refuses("useBytes");

    /// Prints the text in a file.
    ///
    /// > path <- tempfile()
    /// > writeLines("north", path)
    /// > file.show(path)
    "file.show(...)" => show_files, invisible;

    /// Writes code that would make the variables with these names again, for `source`.
    ///
    /// > ages <- c(31, 45)
    /// > dump("ages", "")
    "dump(list, file = \"dumpdata.R\", append = FALSE, envir = parent.frame())" => dump, invisible;

    /// Writes each string as a line, to the screen or to a file.
    ///
    /// > writeLines(c("north", "south"))
    "writeLines(text, con = stdout(), sep = \"\\n\", useBytes = FALSE)" => write_lines, invisible;

    /// Writes a vector's values, a few to each line.
    ///
    /// - file: `""` for the screen.
    ///
    /// > write(1:12, "", ncolumns = 4)
    "write(x, file = \"data\", ncolumns = if (is.character(x)) 1 else 5, append = FALSE, sep = \" \")"
        => write, invisible;

    /// Copies a web address to a file. If the transfer fails, an older file of that name stays as it was.
    ///
    /// > path <- tempfile()
    /// > writeLines("x", path)
    /// > download.file(paste0("file://", path), tempfile())
    "download.file(url, destfile, method, quiet = FALSE, mode = \"w\", cacheOK = TRUE, extra, headers = NULL, ...)"
        => download, invisible, ignores_dots, refuses("extra headers");
}

fn read_lines(
    r: &mut Interpreter,
    con: Option<Value>,
    n: f64,
    accepts_fewer: bool,
    warns: bool,
    encoding: Str,
) -> Result<Vec<Str>> {
    let limit = if n < 0.0 { usize::MAX } else { n as usize };
    let input = Input::open(r, &con.unwrap_or_else(|| "".into()), Charset::named(&encoding)?, Typing::Lines(limit))?;
    let (mut lines, mut length) = (Vec::new(), 0);
    for line in input.text().split_inclusive('\n').take(limit) {
        length += line.len();
        lines.push(Str::from(line.strip_suffix('\n').unwrap_or(line)));
    }
    if warns && length > 0 && !input.text()[..length].ends_with('\n') {
        warn(format!("incomplete final line found on '{}'", input.connection.description));
    }
    input.consume(length);
    ensure!(accepts_fewer || n < 0.0 || lines.len() == limit, "too few lines read in readLines");
    Ok(lines)
}

fn read_characters(r: &mut Interpreter, file: Value, count: usize) -> Result<Vec<Str>> {
    let connection = Connection::find(r, &file, None)?;
    if connection.mode.get().is_some() {
        return Err(Error::unsupported("`readChar` on an open connection"));
    }
    let text = String::from_utf8(connection.read_bytes(r)?).map_err(|_| error!("invalid UTF-8 input in readChar()"))?;
    Ok((!text.is_empty()).then(|| text.chars().take(count).collect::<String>().into()).into_iter().collect())
}

fn show_files(r: &mut Interpreter, paths: Dots) -> Result<()> {
    for path in super::paths::paths_in(&paths)? {
        let text = read_text(r, &path.into(), "")?;
        r.write(&text.replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}"))?;
    }
    Ok(())
}

fn dump(r: &mut Interpreter, names: Texts, file: Value, appends: bool, env: Option<Env>) -> Result<Value> {
    let (env, mut code) = (env.unwrap_or_else(|| r.caller()), String::new());
    for name in names.iter() {
        let value = r.variable(Symbol::new(name), &env)?;
        let value = if value.is_language() { Call::to("quote", [value]).into() } else { value };
        let (definition, _) = r.capture(|r| r.call_on("dput", &value))?;
        code += &format!("{} <-\n{definition}", Value::from(Call::to(name, [])).deparsed().trim_end_matches("()"));
    }
    write_text(r, &file, &code, appends).map(|()| names.value().clone())
}

/// Text is always UTF-8, so its bytes and its characters are written alike.
fn write_lines(r: &mut Interpreter, text: Value, con: Option<Value>, ending: Str, _uses_bytes: bool) -> Result<()> {
    let Some(lines) = text.slice::<Str>() else {
        return Err(
            error!("can only write character objects").help("`as.character` or `format` turns values into text")
        );
    };
    let text: String = lines.iter().flat_map(|line| [line.as_str(), ending.as_str()]).collect();
    write_text(r, &con.unwrap_or_else(|| "".into()), &text, false)
}

fn write(
    r: &mut Interpreter,
    x: Value,
    file: Value,
    columns: Option<usize>,
    appends: bool,
    separator: Str,
) -> Result<()> {
    let columns = columns.unwrap_or(if x.is_character() { 1 } else { 5 });
    ensure!(columns > 0, "invalid 'ncolumns' argument");
    let mut separators = vec![separator; columns - 1];
    separators.push("\n".into());
    let args = vec![x.into(), Arg::named("sep", separators)];
    let (mut text, _) = r.capture(|r| r.call_base("cat", args))?;
    if !text.ends_with('\n') {
        text.push('\n');
    }
    write_text(r, &file, &text, appends)
}

/// Every method fetches the same bytes, nothing is cached, and nothing is printed but a progress bar.
fn download(
    r: &mut Interpreter,
    address: Str,
    destination: Str,
    _method: Option<Str>,
    _is_quiet: bool,
    mode: Str,
    _allows_cache: bool,
) -> Result<i32> {
    ensure!(address.contains("://"), "scheme not supported in URL '{address}'");
    let mode = Mode::writing(Mode::named(&mode)? == Some(Mode::Append));
    let contents = Connection::named(address).read_bytes(r)?;
    Connection::named(destination).write_bytes(r, &contents, mode).map(|()| 0)
}
