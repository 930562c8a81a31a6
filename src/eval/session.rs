//! The top level: running source text one expression at a time, printing and reporting as it goes.

use super::{Diagnostic, Interpreter, Stream};
use crate::syntax::{Expr, Parser};
use crate::value::{Env, Error, Result, Unwind, Value, error, symbol};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    /// Goes on with the next expression after an error.
    pub keeps_going: bool,
    /// Shows each expression above its result.
    pub echoes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Finished,
    Failed,
    Interrupted,
    /// `quit()` was called, with this exit status.
    Quit(u8),
}

impl Interpreter {
    /// Runs a script or a line from the shell. `name` is what diagnostics call it.
    pub fn run_source(&mut self, name: &str, text: &str, options: RunOptions) -> Outcome {
        self.run_source_in(&self.global.clone(), name, text, options)
    }

    pub fn run_source_in(&mut self, env: &Env, name: &str, text: &str, options: RunOptions) -> Outcome {
        let source = self.add_source(name, text);
        let (mut outcome, mut echoed) = (Outcome::Finished, 0);
        for parsed in Parser::new(text, source) {
            let result = parsed.map_err(Error::from).and_then(|expr| {
                if options.echoes {
                    echoed = self.echo(text, echoed, &expr)?;
                }
                self.surviving_panics(|r| r.run_top_level(&expr, env))
            });
            match self.conclude(result) {
                Outcome::Finished => {}
                Outcome::Failed if self.run_error_option() => {}
                Outcome::Failed if options.keeps_going => outcome = Outcome::Failed,
                stopped => return stopped,
            }
        }
        outcome
    }

    /// Evaluates one expression, and prints its value if that is visible.
    fn run_top_level(&mut self, expr: &Expr, env: &Env) -> Result<()> {
        let value = self.evaluate_top_level(expr, env)?;
        if self.is_visible {
            self.print(&value).map_err(|error| self.locate(error, &Value::Null, expr.span, env))?;
        }
        if self.host.is_interactive() {
            self.base.set(symbol!(".Last.value"), value);
        }
        Ok(())
    }

    /// Evaluates one expression as the user wrote it, once the teacher has looked it over.
    pub fn evaluate_top_level(&mut self, expr: &Expr, env: &Env) -> Result<Value> {
        if self.gives_notes() {
            self.teacher.read(self, expr);
        }
        self.eval_at(&Value::from_syntax(expr)?, expr.span, env)
    }

    /// Reports how a top-level job ended, and the warnings that it gave.
    pub fn conclude(&mut self, result: Result<()>) -> Outcome {
        _ = self.signal_pending_warnings(&Value::Null);
        self.report_warnings();
        let Err(error) = result else { return Outcome::Finished };
        match &*error.0 {
            Unwind::Quit(status) => Outcome::Quit(*status),
            Unwind::Interrupt => {
                _ = self.write_to(Stream::Diagnostics, "\nInterrupted.\n");
                Outcome::Interrupted
            }
            Unwind::Failure(failure) => {
                self.report(&Diagnostic::Error(failure));
                Outcome::Failed
            }
            Unwind::Return(..) | Unwind::Exit(..) => {
                self.conclude(Err(error!("no function to return from, jumping to top level")))
            }
            Unwind::Break(_) | Unwind::Next(_) => {
                self.conclude(Err(error!("no loop for break/next, jump to top level")))
            }
        }
    }

    /// Runs what `options(error =)` holds, if anything, after which a script goes on.
    fn run_error_option(&mut self) -> bool {
        let (Some(handler), global) = (self.options.get("error").cloned(), self.global.clone()) else { return false };
        let result = if handler.is_function() { self.call(&handler, Vec::new()) } else { self.eval(&handler, &global) };
        self.conclude(result.map(drop)) == Outcome::Finished
    }

    /// Turns a panic into an error, so that a bug in rstat does not cost the user their variables.
    pub fn surviving_panics<T>(&mut self, work: impl FnOnce(&mut Interpreter) -> Result<T>) -> Result<T> {
        let (frames, depth, sinks) = (self.stack.len(), self.depth, self.sinks.len());
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            self.stack.truncate(frames);
            self.sinks.truncate(sinks);
            self.depth = depth;
            self.current.env = self.global.clone();
            self.reset_conditions();
            Err(error!("internal error: this is a bug in rstat, not in your code"))
        })
    }

    /// Shows the text from `start` to the end of the expression's last line, and gives that end.
    fn echo(&mut self, text: &str, start: usize, expr: &Expr) -> Result<usize> {
        let span = expr.span.range();
        let end = text[span.end..].find('\n').map_or(text.len(), |offset| span.end + offset + 1);
        let mut offset = start;
        for line in text[start.min(end)..end].split_inclusive('\n') {
            let prompt = if line.trim().is_empty() {
                ""
            } else if offset <= span.start {
                "> "
            } else {
                "+ "
            };
            self.write(&format!("{prompt}{}\n", line.trim_end()))?;
            offset += line.len();
        }
        Ok(end)
    }
}
