//! Diverting what is printed.

use super::connection::{Connection, Mode, Place};
use super::write_text;
use crate::eval::{Sink, Stream};
use crate::library::prelude::*;
use std::rc::Rc;

builtins! {
    /// Sends everything that is printed to a file, until `sink()` is called with no file.
    ///
    /// - split: `TRUE` to see it on the screen as well.
    ///
    /// > sink(tempfile())
    /// > print(1:3)
    /// > sink()
    "sink(file = NULL, append = FALSE, type = c(\"output\", \"message\"), split = FALSE)"
        => sink, invisible, refuses("type");

    /// How many calls of `sink` are in force.
    ///
    /// > sink.number()
    "sink.number(type = c(\"output\", \"message\"))" => |r: &mut Interpreter| Ok(r.sinks().len()), refuses("type");

    /// Runs code, and gives what it would have printed as one string for each line.
    ///
    /// - file: a file to write the lines to instead.
    ///
    /// > capture.output(1:3, "done")
    "capture.output(..., file = NULL, append = FALSE, type = c(\"output\", \"message\"), split = FALSE)"
        => capture_output, keeps_visibility, refuses("type");
}

fn sink(r: &mut Interpreter, file: Option<Value>, appends: bool, is_split: bool) -> Result<()> {
    let Some(file) = file else {
        if r.sinks().pop().is_none() {
            warn("no sink to remove");
        }
        return Ok(());
    };
    let connection = Connection::find(r, &file, None)?;
    if connection.mode.get().is_none() {
        connection.open(r, Mode::writing(appends))?;
    }
    ensure!(connection.can_write(), "cannot write to this connection");
    let outer = r.sinks().last().cloned().unwrap_or_else(|| Rc::new(|r, text| r.write_to(Stream::Results, text)));
    let sink: Sink = match connection.place {
        Place::Console(Stream::Results) => outer,
        _ => Rc::new(move |r, text| {
            connection.write_text(r, text, Mode::Append)?;
            if is_split { outer(r, text) } else { Ok(()) }
        }),
    };
    r.sinks().push(sink);
    Ok(())
}

fn capture_output(
    r: &mut Interpreter,
    code: LazyDots,
    file: Option<Value>,
    appends: bool,
    is_split: bool,
) -> Result<Value> {
    let (text, ()) = r.capture(|r| {
        code.0.into_iter().try_for_each(|arg| {
            let value = Lazy(arg.value).force(r)?;
            if r.is_visible { r.print(&value) } else { Ok(()) }
        })
    })?;
    if is_split {
        r.write(&text)?;
    }
    r.is_visible = file.is_none();
    match file {
        Some(file) => write_text(r, &file, &text, appends).map(Value::from),
        None => Ok(Value::texts(text.split_terminator('\n'))),
    }
}
