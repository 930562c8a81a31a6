//! Diverting what is printed.

use super::connection::{Connection, Mode, Place};
use super::write_text;
use crate::eval::{Sink, Stream};
use crate::library::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

builtins! {
    /// Sends everything that is printed to a file, until `sink()` is called with no file.
    ///
    /// - type: `"message"` to divert messages instead.
    /// - split: `TRUE` to see it on the screen as well.
    ///
    /// > sink(tempfile())
    /// > print(1:3)
    /// > sink()
    "sink(file = NULL, append = FALSE, type = c(\"output\", \"message\"), split = FALSE)" => sink, invisible;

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
        => capture_output, keeps_visibility;
}

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    Output,
    Messages,
}

choices!(Channel { "output" => Output, "message" => Messages });

fn sink(r: &mut Interpreter, file: Option<Value>, appends: bool, channel: Channel, is_split: bool) -> Result<()> {
    let connection = file.map(|file| writable(r, &file, appends)).transpose()?;
    match (channel, connection) {
        (Channel::Messages, connection) => {
            let elsewhere =
                connection.filter(|connection| !matches!(connection.place, Place::Console(Stream::Diagnostics)));
            r.message_sink = elsewhere
                .map(|connection| -> Sink { Rc::new(move |r, text| connection.write_text(r, text, Mode::Append)) });
        }
        (Channel::Output, Some(connection)) => divert_output(r, connection, is_split),
        (Channel::Output, None) if r.sinks().is_empty() => warn("no sink to remove"),
        (Channel::Output, None) => drop(r.sinks().pop()),
    }
    Ok(())
}

fn writable(r: &mut Interpreter, file: &Value, appends: bool) -> Result<Rc<Connection>> {
    let connection = Connection::find(r, file, None)?;
    if connection.mode.get().is_none() {
        connection.open(r, Mode::writing(appends))?;
    }
    ensure!(connection.can_write(), "cannot write to this connection");
    Ok(connection)
}

fn divert_output(r: &mut Interpreter, connection: Rc<Connection>, is_split: bool) {
    let outer = r.sinks().last().cloned().unwrap_or_else(|| Rc::new(|r, text| r.write_to(Stream::Results, text)));
    let sink: Sink = match connection.place {
        Place::Console(Stream::Results) => outer,
        // Messages may themselves be going to the output, and the two must not chase each other.
        Place::Console(stream) => Rc::new(move |r, text| r.write_to(stream, text)),
        _ => Rc::new(move |r, text| {
            connection.write_text(r, text, Mode::Append)?;
            if is_split { outer(r, text) } else { Ok(()) }
        }),
    };
    r.sinks().push(sink);
}

fn capture_output(
    r: &mut Interpreter,
    code: LazyDots,
    file: Option<Value>,
    appends: bool,
    channel: Channel,
    is_split: bool,
) -> Result<Value> {
    let text = match channel {
        Channel::Output => r.capture(|r| run_printing(r, code))?.0,
        Channel::Messages => capture_messages(r, code)?,
    };
    if is_split {
        r.write(&text)?;
    }
    r.is_visible = file.is_none();
    match file {
        Some(file) => write_text(r, &file, &text, appends).map(Value::from),
        None => Ok(Value::texts(text.split_terminator('\n'))),
    }
}

fn run_printing(r: &mut Interpreter, code: LazyDots) -> Result<()> {
    code.0.into_iter().try_for_each(|arg| {
        let value = Lazy(arg.value).force(r)?;
        if r.is_visible { r.print(&value) } else { Ok(()) }
    })
}

fn capture_messages(r: &mut Interpreter, code: LazyDots) -> Result<String> {
    let captured = Rc::new(RefCell::new(String::new()));
    let buffer = captured.clone();
    let outer = r.message_sink.replace(Rc::new(move |_, text| {
        buffer.borrow_mut().push_str(text);
        Ok(())
    }));
    let outcome = run_printing(r, code);
    r.message_sink = outer;
    outcome.map(|()| captured.take())
}
