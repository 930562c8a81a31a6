//! What each piece of some code is, for syntax colours in the shell, in help and in reports.

use super::Colour;
use crate::syntax::token::{TokenKind, tokenize};
use crate::syntax::{Constant, SourceId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Keyword,
    Function,
    Number,
    Text,
    Comment,
    Invalid,
}

impl Role {
    pub fn colour(self) -> Colour {
        match self {
            Role::Keyword => Colour::Magenta,
            Role::Function => Colour::Blue,
            Role::Number => Colour::Cyan,
            Role::Text => Colour::Green,
            Role::Comment => Colour::Faint,
            Role::Invalid => Colour::Red,
        }
    }
}

/// All of `code`, in order, cut into pieces that each have one role or none.
pub fn pieces(code: &str) -> impl Iterator<Item = (&str, Option<Role>)> {
    let tokens = tokenize(code, SourceId::NONE);
    let mut pieces = Vec::new();
    let mut done = 0;
    for (i, token) in tokens.iter().enumerate() {
        let range = token.span.range();
        let role = match &token.kind {
            TokenKind::Constant(Constant::Text(Some(_))) => Role::Text,
            TokenKind::Invalid(_) if code[range.clone()].starts_with(['"', '\'']) => Role::Text,
            TokenKind::Invalid(_) => Role::Invalid,
            TokenKind::Constant(_) => Role::Number,
            TokenKind::Comment => Role::Comment,
            TokenKind::Mark(word) if word.starts_with(char::is_alphabetic) => Role::Keyword,
            TokenKind::Name(_) if tokens[i + 1].kind == TokenKind::Mark("(") => Role::Function,
            _ => continue,
        };
        pieces.extend([(&code[done..range.start], None), (&code[range.clone()], Some(role))]);
        done = range.end;
    }
    pieces.into_iter().chain([(&code[done..], None)])
}

/// Where the partner is of the bracket at or just before the cursor.
pub fn matching_bracket(code: &str, cursor: usize) -> Option<usize> {
    let mut open = Vec::new();
    let mut pairs = Vec::new();
    for token in tokenize(code, SourceId::NONE) {
        let at = token.span.start as usize;
        match token.kind {
            TokenKind::Mark("(" | "[" | "{") => open.push(at),
            TokenKind::Mark("[[") => open.extend([at, at + 1]),
            TokenKind::Mark(")" | "]" | "}") => {
                pairs.extend(open.pop().into_iter().flat_map(|start| [(start, at), (at, start)]))
            }
            _ => {}
        }
    }
    let partner = |at: usize| pairs.iter().find(|(one, _)| *one == at).map(|&(_, other)| other);
    cursor.checked_sub(1).and_then(partner).or_else(|| partner(cursor))
}
