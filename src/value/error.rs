//! Errors, and the other ways of leaving an evaluation early.

use super::{Env, Symbol, Value};
use crate::syntax::{Span, SyntaxError};
use thiserror::Error;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One pointer wide, so that success stays cheap.
#[derive(Debug)]
pub struct Error(pub Box<Unwind>);

#[derive(Debug)]
pub enum Unwind {
    Failure(Failure),
    /// `return` from inside a promise, to the function whose frame this is.
    Return(Env, Value),
    Break(Env),
    Next(Env),
    /// A jump to the `tryCatch` handler or the restart with this number.
    Exit(u64, Value),
    Interrupt,
    Quit(u8),
}

/// An R error, with what a diagnosis needs. The evaluator fills in the place.
#[derive(Debug)]
pub struct Failure {
    pub kind: ErrorKind,
    /// Facts that only the code which failed knows, such as the two lengths that differed.
    pub help: Vec<String>,
    pub parameter: Option<Symbol>,
    /// What `conditionCall` tells.
    pub call: Option<Value>,
    /// The innermost piece of the user's code that was running, and where it was evaluated.
    pub site: Option<(Value, Env)>,
    pub span: Option<Span>,
    /// The calls of the user's functions that led here, outermost first.
    pub trace: Vec<Value>,
    /// Whether the handlers have had their turn.
    pub is_signalled: bool,
}

/// The first line of an error, in R's words.
#[derive(Debug, Error)]
pub enum ErrorKind {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("object '{0}' not found")]
    ObjectNotFound(Symbol),
    #[error("could not find function \"{0}\"")]
    FunctionNotFound(Symbol),
    #[error("argument \"{0}\" is missing, with no default")]
    MissingArgument(Symbol),
    #[error("subscript out of bounds")]
    OutOfBounds,
    #[error("object of type '{0}' is not subsettable")]
    NotSubsettable(&'static str),
    #[error("evaluation nested too deeply: infinite recursion / options(expressions=)?")]
    TooDeep,
    /// Something that R has and rstat lacks.
    #[error("rstat does not support {0}")]
    Unsupported(String),
    /// From `stop`, in the user's own words.
    #[error("{0}")]
    Raised(String),
    #[error("{0}")]
    Message(String),
}

/// An error with a formatted message.
macro_rules! error {
    ($($message:tt)*) => { $crate::value::Error::formatted(format_args!($($message)*)) };
}

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::value::error!($($message)*)) };
}

/// Returns an error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        match $condition {
            true => {}
            false => $crate::value::bail!($($message)*),
        }
    };
}

pub(crate) use {bail, ensure, error};

impl Error {
    #[cold]
    pub fn formatted(message: std::fmt::Arguments) -> Error {
        ErrorKind::Message(message.to_string()).into()
    }

    /// A refusal: `Error::unsupported("complex numbers")`.
    #[cold]
    pub fn unsupported(what: impl Into<String>) -> Error {
        ErrorKind::Unsupported(what.into()).into()
    }

    /// Adds a line below R's message, which `conditionMessage` does not see.
    #[cold]
    pub fn help(mut self, fact: impl Into<String>) -> Error {
        if let Some(failure) = self.failure_mut() {
            failure.help.push(fact.into());
        }
        self
    }

    /// Records which parameter of a builtin could not take its argument.
    pub fn about(mut self, parameter: &str) -> Error {
        if let Some(failure) = self.failure_mut() {
            failure.parameter = Some(Symbol::new(parameter));
        }
        self
    }

    /// Points the error at a place in some source.
    pub fn at(mut self, span: Span) -> Error {
        if let Some(failure) = self.failure_mut() {
            failure.span = Some(span);
        }
        self
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Unwind::Failure(failure) = &*self.0 { Some(failure) } else { None }
    }

    pub fn failure_mut(&mut self) -> Option<&mut Failure> {
        if let Unwind::Failure(failure) = &mut *self.0 { Some(failure) } else { None }
    }
}

impl From<Unwind> for Error {
    #[cold]
    fn from(unwind: Unwind) -> Error {
        Error(Box::new(unwind))
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    fn from(kind: ErrorKind) -> Error {
        let span = if let ErrorKind::Syntax(error) = &kind { error.span.known() } else { None };
        let (help, trace) = (Vec::new(), Vec::new());
        Unwind::Failure(Failure {
            kind,
            help,
            parameter: None,
            call: None,
            site: None,
            span,
            trace,
            is_signalled: false,
        })
        .into()
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Error {
        ErrorKind::Syntax(error).into()
    }
}
