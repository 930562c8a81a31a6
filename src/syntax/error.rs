//! What can be wrong with source text.

use super::Span;
use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq)]
#[error("{kind}")]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    /// The text at fault.
    pub span: Span,
    /// The innermost bracket that was still open.
    pub open_bracket: Option<Span>,
}

#[derive(Clone, Debug, Error, PartialEq)]
pub enum SyntaxErrorKind {
    /// Carries R's description of the token, such as `symbol` or `')'`.
    #[error("unexpected {0}")]
    Unexpected(String),
    #[error("unexpected end of input")]
    EndOfInput,
    #[error("unexpected INCOMPLETE_STRING")]
    UnclosedQuote,
    #[error("unexpected input")]
    StrayCharacter,
    #[error("'\\{0}' is an unrecognized escape in character string")]
    UnknownEscape(char),
    #[error("'\\{0}' used without hex digits in character string")]
    EscapeWithoutDigits(char),
    #[error("invalid character code in character string")]
    InvalidCharacterCode,
    #[error("malformed raw string literal")]
    MalformedRawString,
    #[error("attempt to use zero-length variable name")]
    EmptyName,
    #[error("repeated formal argument '{0}'")]
    RepeatedParameter(String),
    #[error("The pipe operator requires a function call as RHS")]
    PipeWithoutCall,
    #[error("function '{0}' not supported in RHS call of a pipe")]
    PipeIntoSyntax(String),
    #[error("invalid use of pipe placeholder")]
    MisplacedPlaceholder,
    #[error("code is nested more than {} levels deep", super::MAX_NESTING)]
    TooDeep,
}

impl SyntaxError {
    /// Whether more text could complete the input, in which case the shell asks for another line.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.kind, SyntaxErrorKind::EndOfInput | SyntaxErrorKind::UnclosedQuote)
    }
}
