//! Conditions: handlers, restarts, and what happens to an error or a warning that nobody handles.

use super::{Interpreter, Stream};
use crate::syntax::Span;
use crate::value::{Arg, Call, Env, Error, ErrorKind, Failure, Result, Str, Unwind, Value, error, warning};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// Warnings past this many in one top-level expression are only counted.
const MOST_WARNINGS: usize = 50;

/// Something to tell the user, before it is put into words.
pub enum Diagnostic<'a> {
    Error(&'a Failure),
    Warning(&'a Warning),
    /// It is not a condition, and never changes a result.
    Note {
        message: &'a str,
        help: &'a [String],
        span: Option<Span>,
    },
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub message: String,
    /// `NULL` if there is none.
    pub call: Value,
    pub span: Option<Span>,
    pub env: Env,
    /// How often this place gave this warning.
    pub count: usize,
}

pub struct Handler {
    pub class: Str,
    pub action: HandlerAction,
}

pub enum HandlerAction {
    /// Calls a function where the condition arose, as `withCallingHandlers` does.
    Call(Value),
    /// Unwinds with [`Unwind::Exit`], this number and the condition, as `tryCatch` does.
    Exit(u64),
    /// The same, with a Rust function.
    Run(fn(&mut Interpreter, &Value) -> Result<()>),
    /// Invokes the innermost restart of this name, as `suppressWarnings` does.
    Restart(&'static str),
}

pub struct Restart {
    pub name: Str,
    /// Invoking it unwinds with [`Unwind::Exit`], this number and the list of arguments.
    pub exit: u64,
}

#[derive(Default)]
pub(super) struct Conditions {
    /// Set while rstat runs code for its own purposes.
    is_silent: bool,
    /// One group for each `tryCatch` or the like, innermost last.
    handlers: Vec<Rc<[Handler]>>,
    restarts: Vec<Restart>,
    last_exit: u64,
    deferred: Vec<Warning>,
    reported: Vec<Warning>,
    noted: FxHashSet<Span>,
}

/// A condition object with this message and call, of these classes and then `condition`.
pub fn make_condition(message: &str, call: Value, classes: &[&str]) -> Value {
    Value::record([("message", message.into()), ("call", call)]).with_class(&[classes, &["condition"]].concat())
}

impl Interpreter {
    /// Numbers for `count` handlers or restarts, of which this is the first.
    pub fn new_exits(&mut self, count: usize) -> u64 {
        self.conditions.last_exit += count as u64;
        self.conditions.last_exit - count as u64
    }

    pub fn with_handlers<T>(&mut self, handlers: Vec<Handler>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.conditions.handlers.len();
        self.conditions.handlers.push(handlers.into());
        let result = work(self).and_then(|value| self.signal_pending_warnings(&Value::Null).map(|()| value));
        let result = result.map_err(|error| self.signal_error(error));
        self.conditions.handlers.truncate(depth);
        result
    }

    pub fn with_restarts<T>(&mut self, restarts: Vec<Restart>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.conditions.restarts.len();
        self.conditions.restarts.extend(restarts);
        let result = work(self);
        self.conditions.restarts.truncate(depth);
        result
    }

    /// The result of `work`, or the condition if it signals one of this class, as with `tryCatch`.
    pub fn catching<T>(&mut self, class: &str, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Result<T, Value>> {
        let exit = self.new_exits(1);
        match self.with_handlers(vec![Handler { class: class.into(), action: HandlerAction::Exit(exit) }], work) {
            Ok(value) => Ok(Ok(value)),
            Err(error) => match &*error.0 {
                Unwind::Exit(target, condition) if *target == exit => Ok(Err(condition.clone())),
                _ => Err(error),
            },
        }
    }

    /// The result of `work`, unless it fails. Nothing that it signals is seen outside.
    pub fn silently<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        self.unobserved(work).ok()
    }

    /// Runs `work` away from the user's handlers, and shows none of its warnings or notes.
    pub fn unobserved<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.conditions, Conditions { is_silent: true, ..Conditions::default() });
        let result = work(self);
        self.conditions = outer;
        result
    }

    pub fn restarts(&self) -> &[Restart] {
        &self.conditions.restarts
    }

    /// The unwinding that invokes the innermost restart of this name.
    pub fn invoke_restart(&self, name: &str, args: Value) -> Option<Error> {
        let restart = self.conditions.restarts.iter().rev().find(|restart| restart.name == name)?;
        Some(Unwind::Exit(restart.exit, args).into())
    }

    /// Offers a condition to each handler, innermost first. It returns if none takes it.
    pub fn signal(&mut self, condition: &Value) -> Result<()> {
        for level in (0..self.conditions.handlers.len()).rev() {
            let group = self.conditions.handlers[level].clone();
            for handler in group.iter().filter(|handler| condition.inherits(&handler.class)) {
                match &handler.action {
                    HandlerAction::Exit(exit) => return Err(Unwind::Exit(*exit, condition.clone()).into()),
                    HandlerAction::Restart(name) => self.invoke_restart(name, Value::Null).map_or(Ok(()), Err)?,
                    HandlerAction::Run(function) => function(self, condition)?,
                    HandlerAction::Call(function) => {
                        // While a handler runs, only those outside it are in force.
                        let inner = self.conditions.handlers.split_off(level);
                        let result = self
                            .call(function, vec![Arg::from(condition.clone())])
                            .map_err(|error| self.signal_error(error));
                        self.conditions.handlers.extend(inner);
                        result?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Signals a condition with a restart such as `muffleWarning`, and says whether that was invoked.
    pub fn signal_mufflable(&mut self, condition: &Value, restart: &str) -> Result<bool> {
        let exit = self.new_exits(1);
        match self.with_restarts(vec![Restart { name: restart.into(), exit }], |r| r.signal(condition)) {
            Err(error) if matches!(*error.0, Unwind::Exit(target, _) if target == exit) => Ok(true),
            result => result.map(|()| false),
        }
    }

    /// Signals a warning, which is reported at the top level unless a handler deals with it.
    /// Builtins use [`crate::value::warn`], which ends up here.
    pub fn signal_warning(&mut self, condition: &Value) -> Result<()> {
        if self.signal_mufflable(condition, "muffleWarning")? {
            return Ok(());
        }
        let message = condition.field("message").and_then(Value::as_str).unwrap_or_default().to_owned();
        let call = condition.field("call").cloned().unwrap_or_default();
        match self.options.get("warn").and_then(Value::as_f64).unwrap_or(0.0) {
            ..0.0 => return Ok(()),
            2.0.. => return Err(self.blame(error!("(converted from warning) {message}"), &call)),
            _ => {}
        }
        let span = call.as_call().and_then(|call| call.span.known()).or_else(|| self.current_span());
        let (env, deferred) = (self.caller(), &mut self.conditions.deferred);
        match deferred.iter().position(|earlier| earlier.span == span && earlier.message == message) {
            Some(i) => deferred[i].count += 1,
            None if deferred.len() < MOST_WARNINGS => deferred.push(Warning { message, call, span, env, count: 1 }),
            None => {}
        }
        Ok(())
    }

    #[inline]
    pub(super) fn signal_pending_warnings(&mut self, call: &Value) -> Result<()> {
        if warning::any_pending() { self.signal_warnings_of(call) } else { Ok(()) }
    }

    #[cold]
    fn signal_warnings_of(&mut self, call: &Value) -> Result<()> {
        let was_visible = self.is_visible;
        let call = if self.is_anonymous(call) { self.current_call() } else { call }.clone();
        for message in warning::take_pending() {
            self.signal_warning(&make_condition(&message, call.clone(), &["simpleWarning", "warning"]))?;
        }
        self.is_visible = was_visible;
        Ok(())
    }

    /// Reports the warnings that have gathered since the last report.
    pub fn report_warnings(&mut self) {
        if !self.conditions.deferred.is_empty() {
            let warnings = std::mem::take(&mut self.conditions.deferred);
            warnings.iter().for_each(|warning| self.report(&Diagnostic::Warning(warning)));
            self.conditions.reported = warnings;
        }
    }

    /// The warnings that were reported last, for `warnings()`.
    pub fn last_warnings(&self) -> &[Warning] {
        &self.conditions.reported
    }

    pub fn report(&mut self, diagnostic: &Diagnostic) {
        if self.conditions.is_silent {
            return;
        }
        let text = self.teacher.word(self, diagnostic);
        // There is nowhere left to say that a diagnostic could not be written.
        _ = self.write_to(Stream::Diagnostics, &text);
    }

    /// Points out a trap in the running builtin's call: once for each place, and only if notes are on.
    pub fn note_trap(&mut self, message: &str, help: &[String]) {
        if let Some(span) = self.current_span()
            && self.gives_notes()
            && self.conditions.noted.insert(span)
        {
            self.note(message, help);
        }
    }

    /// Tells what the running builtin did beyond what R would, such as tidying a file.
    pub fn note(&mut self, message: &str, help: &[String]) {
        self.report(&Diagnostic::Note { message, help, span: self.current_span() });
    }

    /// The innermost place in the user's code that is running.
    pub fn current_span(&self) -> Option<Span> {
        let calls =
            std::iter::once(&self.current.call).chain(self.stack.iter().rev().map(|activation| &activation.call));
        calls.filter_map(|call| call.as_call()?.span.known()).next()
    }

    fn is_anonymous(&self, call: &Value) -> bool {
        matches!((call, &self.anonymous_call), (Value::Call(a), Value::Call(b)) if Rc::ptr_eq(a, b))
    }

    /// Makes `call` the error's call, unless it has one. A builtin that another called leaves that to its caller.
    #[cold]
    pub(super) fn blame(&self, mut error: Error, call: &Value) -> Error {
        if let Some(failure) = error.failure_mut().filter(|_| !self.is_anonymous(call)) {
            failure.call.get_or_insert_with(|| call.clone());
        }
        error
    }

    /// Records where an error arose, and lets the handlers see it while the stack still stands.
    #[cold]
    pub(super) fn locate(&mut self, mut error: Error, expr: &Value, span: Span, env: &Env) -> Error {
        let Some(failure) = error.failure_mut() else { return error };
        let name_span = |name| expr.as_call().and_then(|call| call.span_of(name)).unwrap_or(span);
        let (call, span) = match failure.kind {
            ErrorKind::ObjectNotFound(name) | ErrorKind::MissingArgument(name) => {
                (self.activation_of(env).map(|i| self.stack[i].call.clone()).into(), name_span(name))
            }
            ErrorKind::FunctionNotFound(name) if expr.args_of(name.as_str()).is_some() => {
                (expr.clone(), expr.as_call().map_or(span, Call::function_span))
            }
            _ => (expr.clone(), span),
        };
        failure.call.get_or_insert(call);
        if failure.span.is_none() && span.known().is_some() {
            failure.span = Some(span);
            failure.site = Some((expr.clone(), env.clone()));
            failure.trace = self.stack.iter().map(|activation| activation.call.clone()).collect();
        }
        self.signal_error(error)
    }

    fn signal_error(&mut self, mut error: Error) -> Error {
        let Some(failure) = error.failure_mut().filter(|failure| !failure.is_signalled) else { return error };
        failure.is_signalled = true;
        if self.conditions.handlers.is_empty() {
            return error;
        }
        let classes: &[&str] = match failure.kind {
            ErrorKind::OutOfBounds => &["subscriptOutOfBoundsError", "error"],
            ErrorKind::NotSubsettable(_) => &["notSubsettableError", "error"],
            ErrorKind::MissingArgument(_) => &["getvarError", "missingArgError", "error"],
            ErrorKind::TooDeep => &["expressionStackOverflowError", "stackOverflowError", "error"],
            _ => &["simpleError", "error"],
        };
        let condition = make_condition(&failure.kind.to_string(), failure.call.clone().into(), classes);
        self.signal(&condition).err().unwrap_or(error)
    }

    /// Forgets the handlers and restarts, after a panic has skipped their removal.
    pub(super) fn reset_conditions(&mut self) {
        self.conditions.handlers.clear();
        self.conditions.restarts.clear();
    }
}
