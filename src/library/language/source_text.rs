//! Between text and code: `parse`, `deparse`, `dput` and `source`.

use crate::library::prelude::*;
use crate::syntax::{self, SourceId};
use crate::value::deparse::{self, DEFAULT_CUTOFF, Detail};

builtins! {
    /// Turns text into expressions, which `eval` can then run.
    ///
    /// > eval(parse(text = "2 * (3 + 4)"))
    "parse(file = \"\", n = NULL, text = NULL, prompt = \"?\", keep.source = FALSE, srcfile, encoding = \"unknown\")"
        => parse, refuses("n prompt keep.source srcfile encoding");

    /// Turns text into an expression vector.
    ///
    /// > str2expression(c("a + 1", "b"))
    "str2expression(text)" => |text: Texts| Ok(Value::expression(parse_lines(&text)?));

    /// Turns a string into one call or name.
    ///
    /// > str2lang("y ~ x")
    "str2lang(s)" => str2lang;

    /// The code for a value, as text. `deparse(substitute(x))` is what the caller wrote for `x`.
    ///
    /// > deparse(quote(a + b))
    "deparse(expr, width.cutoff = 60L, backtick, control, nlines = -1L)" => deparse_lines;

    /// Like `deparse`, but always one string.
    ///
    /// > deparse1(quote(a + b))
    "deparse1(expr, collapse = \" \", width.cutoff = 500L, ...)" => deparse1, refuses("...");

    /// Prints code that would make the value again, which is a good way to share a little data.
    ///
    /// > dput(c(a = 1.5, b = 2))
    "dput(x, file = \"\", control)" => dput, invisible;

    /// Reads a value that `dput` wrote.
    ///
    /// > path <- tempfile()
    /// > dput(1:3, path)
    /// > dget(path)
    "dget(file, keep.source = FALSE)" =>
        |r: &mut Interpreter, file| {
            let code = parse(r, file, None)?;
            r.call_on("eval", &code)
        }, refuses("keep.source");

    /// Runs the code in a file. Values are shown only by `print`, unless `echo` is `TRUE`.
    ///
    /// - local: `TRUE` to make its variables in the calling function.
    ///
    /// > path <- tempfile()
    /// > writeLines("cube <- function(x) x^3", path)
    /// > source(path)
    /// > cube(2)
    "source(file, local = FALSE, echo = FALSE, print.eval = echo, exprs, spaced = TRUE, verbose = FALSE, prompt.echo = \"> \", max.deparse.length = 150, chdir = FALSE, encoding = \"UTF-8\", keep.source = FALSE)"
        => source, invisible, refuses("exprs spaced verbose prompt.echo chdir keep.source");
}

fn parse_lines(lines: &[Str]) -> Result<Vec<Value>> {
    parse_text(&lines.iter().map(Str::as_str).collect::<Vec<_>>().join("\n"), SourceId::NONE)
}

fn parse_text(text: &str, source: SourceId) -> Result<Vec<Value>> {
    syntax::parse(text, source)?.iter().map(Value::from_syntax).collect()
}

fn parse(r: &mut Interpreter, file: Value, text: Option<Texts>) -> Result<Value> {
    Ok(Value::expression(match text {
        Some(text) => parse_lines(&text)?,
        None => parse_file(r, file, "UTF-8".into())?,
    }))
}

fn parse_file(r: &mut Interpreter, file: Value, encoding: Str) -> Result<Vec<Value>> {
    let name = file.as_str().unwrap_or("source").to_owned();
    let file = if encoding == "UTF-8" {
        file
    } else {
        r.call_base("file", vec![file.into(), Arg::named("encoding", encoding)])?
    };
    let text = read_source(r, file)?;
    parse_text(&text, r.add_source(&name, &text))
}

/// The text of a file, a web address or a connection.
pub fn read_source(r: &mut Interpreter, file: Value) -> Result<String> {
    let lines = r.call_base("readLines", vec![file.into(), Arg::named("warn", false)])?;
    Ok(lines.strings()?.iter().flat_map(|line| [line.as_str(), "\n"]).collect())
}

fn str2lang(text: Str) -> Result<Value> {
    let parsed = parse_lines(&[text])?;
    ensure!(parsed.len() == 1, "parsing result not of length one, but {}", parsed.len());
    Ok(parsed[0].clone())
}

/// Only the two ends of R's range of `control` are known: everything, and nothing.
fn detail(control: Explicit<Value>) -> Result<Detail> {
    match control.0 {
        None => Ok(Detail::Full),
        Some(Value::Null) => Ok(Detail::Plain),
        Some(_) => Err(Error::unsupported("a 'control' other than NULL when deparsing")),
    }
}

fn deparse_lines(
    expr: Value,
    cutoff: usize,
    backtick: Option<bool>,
    control: Explicit<Value>,
    most: i32,
) -> Result<Value> {
    if let Some(name) = expr.as_symbol().filter(|_| backtick != Some(true)) {
        return Ok(name.as_str().into());
    }
    let lines =
        deparse::lines(&expr, detail(control)?, if (20..=500).contains(&cutoff) { cutoff } else { DEFAULT_CUTOFF });
    Ok(Value::texts(lines.into_iter().take(if most > 0 { most as usize } else { usize::MAX })))
}

fn deparse1(expr: Value, separator: Str, cutoff: usize) -> Result<String> {
    let lines = deparse_lines(expr, cutoff, None, Explicit(None), -1)?;
    Ok(lines.strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join(&separator))
}

fn dput(r: &mut Interpreter, x: Value, file: Value, control: Explicit<Value>) -> Result<Value> {
    let text = deparse::lines(&x, detail(control)?, DEFAULT_CUTOFF).join("\n") + "\n";
    r.call_base("cat", vec![Value::from(text).into(), Arg::named("file", file)]).map(|_| x)
}

fn source(
    r: &mut Interpreter,
    file: Value,
    local: Value,
    echoes: bool,
    prints: Option<bool>,
    longest_echo: f64,
    encoding: Str,
) -> Result<Value> {
    let env = local.as_env().cloned().unwrap_or_else(|| if local.is_true() { r.caller() } else { r.global.clone() });
    let mut last = Value::Null;
    for expr in parse_file(r, file, encoding)? {
        if echoes {
            let code = format!("> {}", expr.deparsed_lines().join("\n+ "));
            let shown: String = code.chars().take(longest_echo as usize).collect();
            r.write(&format!("\n{shown}{}\n", if shown.len() < code.len() { " .... [TRUNCATED] " } else { "" }))?;
        }
        let value = r.eval(&expr, &env)?;
        let is_visible = r.is_visible;
        if is_visible && prints.unwrap_or(echoes) {
            r.print(&value)?;
        }
        last = Value::record([("value", value), ("visible", is_visible.into())]);
    }
    Ok(last)
}
