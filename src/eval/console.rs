//! Writing results: to the console, or to wherever they have been diverted.

use super::{Interpreter, Stream};
use crate::display::{self, Output, PrintOptions, Report, Style};
use crate::value::{Arg, BuiltinId, Result, Unwind, Value, error, symbol};
use std::io;
use std::rc::Rc;

/// Takes the results instead of the console, for `sink` and `capture.output`.
pub type Sink = Rc<dyn Fn(&mut Interpreter, &str) -> Result<()>>;

impl Interpreter {
    pub fn write(&mut self, text: &str) -> Result<()> {
        match self.sinks.last().cloned() {
            Some(sink) => sink(self, text),
            None => self.write_to(Stream::Results, text),
        }
    }

    /// Writes a message, which goes beside the diagnostics unless it has been diverted.
    pub fn write_message(&mut self, text: &str) -> Result<()> {
        match self.message_sink.clone() {
            Some(sink) => sink(self, text),
            None => self.write_to(Stream::Diagnostics, text),
        }
    }

    /// Writes to the console itself, past any sink.
    pub fn write_to(&mut self, stream: Stream, text: &str) -> Result<()> {
        self.host.write(stream, text).map_err(console_error)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.host.flush().map_err(console_error)
    }

    /// Tables at a terminal and R's text elsewhere, unless the user chose.
    pub fn style(&self) -> Style {
        match self.options.style {
            _ if !self.sinks.is_empty() => Style::R,
            Some(style) => style,
            None if self.host.terminal(Stream::Results).is_some() => Style::Table,
            None => Style::R,
        }
    }

    pub fn show(&mut self, report: &Report) -> Result<()> {
        let style = self.style();
        let terminal = self.host.terminal(Stream::Results).filter(|_| style == Style::Table);
        self.write(&report.render(style, terminal.map_or(self.options.width(), |terminal| terminal.columns)))
    }

    /// Prints a value as the top level does, by its S3 method if it has one.
    pub fn print(&mut self, value: &Value) -> Result<()> {
        let options = self.options.printing();
        if value.is_object() { self.print_object(value, &options) } else { self.print_default(value, &options) }
    }

    pub fn print_default(&mut self, value: &Value, options: &PrintOptions) -> Result<()> {
        display::print_value(self, value, options)
    }

    pub fn sinks(&mut self) -> &mut Vec<Sink> {
        &mut self.sinks
    }

    /// What `work` prints, as R's text, and its result.
    pub fn capture<T>(&mut self, work: impl FnOnce(&mut Interpreter) -> Result<T>) -> Result<(String, T)> {
        let captured = Rc::new(std::cell::RefCell::new(String::new()));
        let (buffer, depth) = (captured.clone(), self.sinks.len());
        self.sinks.push(Rc::new(move |_, text| {
            buffer.borrow_mut().push_str(text);
            Ok(())
        }));
        let result = work(self);
        self.sinks.truncate(depth);
        Ok((captured.take(), result?))
    }
}

fn console_error(cause: io::Error) -> crate::value::Error {
    match cause.kind() {
        // Whoever was reading, such as `head`, has seen enough.
        io::ErrorKind::BrokenPipe => Unwind::Quit(0).into(),
        _ => error!("cannot write to the console: {cause}"),
    }
}

impl Output for Interpreter {
    fn show(&mut self, report: &Report) -> Result<()> {
        Interpreter::show(self, report)
    }

    fn print_object(&mut self, object: &Value, options: &PrintOptions) -> Result<()> {
        let mut args = vec![Arg::from(crate::value::Promise::labelled(symbol!("x").into(), object.clone()))];
        args.extend((options.digits != self.options.digits()).then(|| Arg::named("digits", options.digits)));
        self.call_base("print", args).map(drop)
    }

    fn describe_builtin(&mut self, builtin: BuiltinId) -> String {
        format!("function ({}) \n<builtin: {}>", self.builtin(builtin).parameter_text(), self.builtin(builtin).name())
    }
}
