//! Cutting text into tokens. The shell's colours and the syntax hints use them too.

use super::literal::{self, Lexed};
use super::{Constant, SourceId, Span, SyntaxErrorKind};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, one_of};
use nom::combinator::recognize;

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind<'a> {
    Constant(Constant),
    Name(String),
    /// An operator, bracket, separator or keyword, as written.
    Mark(&'a str),
    Comment,
    Newline,
    /// Text that is no token.
    Invalid(SyntaxErrorKind),
    End,
}

/// Every token of `text`, closed by [`TokenKind::End`].
pub fn tokenize(text: &str, source: SourceId) -> Vec<Token<'_>> {
    let span = |from: &str, to: &str| Span {
        source,
        start: (text.len() - from.len()) as u32,
        end: (text.len() - to.len()) as u32,
    };
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_blank);
        if rest.is_empty() {
            tokens.push(Token { kind: TokenKind::End, span: span(rest, rest) });
            return tokens;
        }
        let (start, end, kind) = match token(rest) {
            Ok((after, kind)) => (rest, after, kind),
            Err(nom::Err::Failure(fault)) => {
                let length = if fault.kind == SyntaxErrorKind::UnclosedQuote { usize::MAX } else { 2 };
                (fault.rest, skip_characters(fault.rest, length), TokenKind::Invalid(fault.kind))
            }
            Err(_) => (rest, skip_characters(rest, 1), TokenKind::Invalid(SyntaxErrorKind::StrayCharacter)),
        };
        tokens.push(Token { kind, span: span(start, end) });
        rest = end;
    }
}

/// R takes any Unicode space as a blank, except those that forbid a line break.
fn is_blank(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\n' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn skip_characters(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or("", |(offset, _)| &text[offset..])
}

fn token(input: &str) -> Lexed<'_, TokenKind<'_>> {
    let text = alt((|input| literal::quoted('"', input), |input| literal::quoted('\'', input), literal::raw_string));
    alt((
        char('\n').map(|_| TokenKind::Newline),
        (char('#'), take_till(|c| c == '\n')).map(|_| TokenKind::Comment),
        literal::number.map(TokenKind::Constant),
        text.map(|text| TokenKind::Constant(Constant::Text(Some(text)))),
        literal::word.map(classify_word),
        backticked,
        mark.map(TokenKind::Mark),
    ))
    .parse(input)
}

fn classify_word(word: &str) -> TokenKind<'_> {
    match literal::named_constant(word) {
        Some(constant) => TokenKind::Constant(constant),
        None if literal::KEYWORDS.contains(&word) => TokenKind::Mark(word),
        None => TokenKind::Name(word.to_owned()),
    }
}

fn backticked(input: &str) -> Lexed<'_, TokenKind<'_>> {
    let (rest, name) = literal::quoted('`', input)?;
    Ok((rest, if name.is_empty() { TokenKind::Invalid(SyntaxErrorKind::EmptyName) } else { TokenKind::Name(name) }))
}

fn mark(input: &str) -> Lexed<'_, &str> {
    alt((
        alt((tag("<<-"), tag("->>"), tag(":::"))),
        alt((tag("<-"), tag("->"), tag("<="), tag(">="), tag("=="), tag("!="), tag("&&"), tag("||"))),
        alt((tag("|>"), tag("::"), tag(":="), tag("**"), tag("[["))),
        recognize(one_of("+-*/^<>=!&|~?:$@(){}[],;\\_")),
        literal::special_operator,
    ))
    .parse(input)
}

impl TokenKind<'_> {
    /// What R calls this token in a syntax error.
    pub fn description(&self) -> String {
        match self {
            TokenKind::Constant(Constant::Text(Some(_))) => "string constant".into(),
            TokenKind::Constant(Constant::Null) => "'NULL'".into(),
            TokenKind::Constant(_) => "numeric constant".into(),
            TokenKind::Name(_) => "symbol".into(),
            TokenKind::Mark("<-" | "<<-") => "assignment".into(),
            TokenKind::Mark(mark) if mark.starts_with('%') => "SPECIAL".into(),
            TokenKind::Mark(mark) => format!("'{mark}'"),
            TokenKind::Comment | TokenKind::Newline => "end of line".into(),
            TokenKind::Invalid(_) => "input".into(),
            TokenKind::End => "end of input".into(),
        }
    }
}
