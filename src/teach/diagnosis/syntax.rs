//! Why source text could not be read.

use crate::syntax::token::{Token, TokenKind, tokenize};
use crate::syntax::{Constant, Span, SyntaxError, SyntaxErrorKind};

/// The cause of a syntax error in `text`. `span` is moved to the place to mend, if that is elsewhere.
pub fn explain(error: &SyntaxError, text: &str, span: &mut Option<Span>) -> Option<String> {
    let mut tokens = tokenize(text, error.span.source);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let position = tokens.iter().position(|token| token.span.start >= error.span.start)?;
    let context = Context { error, text, earlier: &tokens[..position], token: &tokens[position] };
    let (place, cause) = match &error.kind {
        _ if let Some(cause) = context.percentage() => cause,
        SyntaxErrorKind::StrayCharacter => {
            context.here(stray_character(context.text_of(context.token).chars().next()?)?)
        }
        SyntaxErrorKind::UnknownEscape(_)
        | SyntaxErrorKind::EscapeWithoutDigits(_)
        | SyntaxErrorKind::InvalidCharacterCode => context.here(context.backslash()),
        SyntaxErrorKind::UnclosedQuote => context.string_across_lines().unwrap_or_else(|| unclosed_quote(error.span)),
        SyntaxErrorKind::EndOfInput => context
            .string_across_lines()
            .or_else(|| context.unclosed_bracket())
            .or_else(|| context.dangling_operator())?,
        SyntaxErrorKind::Unexpected(_) => context.string_across_lines().or_else(|| context.unexpected())?,
        SyntaxErrorKind::PipeWithoutCall => context.here("the function after |> needs its brackets, as in x |> mean()"),
        SyntaxErrorKind::MisplacedPlaceholder => {
            context.here("_ stands only for a named argument after |>, and a name cannot start with it")
        }
        _ => return None,
    };
    *span = Some(place);
    Some(cause)
}

type Cause = (Span, String);

struct Context<'a> {
    error: &'a SyntaxError,
    text: &'a str,
    earlier: &'a [Token<'a>],
    token: &'a Token<'a>,
}

fn unclosed_quote(string: Span) -> Cause {
    (
        Span { end: string.start + 1, ..string },
        "this quote is never closed: the closing quotation mark is missing".into(),
    )
}

fn stray_character(c: char) -> Option<String> {
    let code = format!("U+{:04X}", u32::from(c));
    let pasted = |name: &str, plain: &str| {
        format!("{c} is {name} ({code}), as pasted from a document or a web page; R needs {plain}")
    };
    Some(match c {
        '“' | '”' | '„' | '«' | '»' | '″' => {
            pasted("a curly quote", "the straight quotes of the keyboard, \"")
        }
        '‘' | '’' | '´' | '′' => pasted("a curly quote", "the straight quotes of the keyboard, '"),
        '−' | '–' | '—' | '‐' | '‑' => pasted("a typographic minus or dash", "the plain hyphen, -"),
        '×' | '·' | '∗' | '⋅' => pasted("a multiplication sign", "*"),
        '÷' => pasted("a division sign", "/"),
        '≤' => pasted("a mathematical sign", "<="),
        '≥' => pasted("a mathematical sign", ">="),
        '≠' => pasted("a mathematical sign", "!="),
        '←' => pasted("an arrow", "<-"),
        '∼' | '˜' | '～' => pasted("a typographic tilde", "the plain ~"),
        '√' => pasted("a root sign", "sqrt()"),
        '±' => "R has no plus-or-minus sign: for both ends at once, write estimate + c(-1, 1) * margin".into(),
        '…' => pasted("an ellipsis", "three full stops"),
        '，' | '（' | '）' | '；' => pasted("full-width punctuation", "the plain kind"),
        '%' => "the remainder is %%, and %in% and %*% need both their signs".into(),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => {
            format!("this is a no-break space ({code}), as pasted from a web page; replace it with an ordinary space")
        }
        '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{ad}' => {
            format!("there is an invisible character here ({code}); retype this part of the line")
        }
        _ => format!("{code} has no meaning in R outside quotes"),
    })
}

fn is_value(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Name(_) | TokenKind::Constant(_) | TokenKind::Mark(")" | "]"))
}

fn is_number(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Constant(Constant::Double(_) | Constant::Integer(_) | Constant::Imaginary(_)))
}

impl Context<'_> {
    fn here(&self, cause: impl Into<String>) -> Cause {
        (self.error.span, cause.into())
    }

    fn text_of(&self, token: &Token) -> &str {
        &self.text[token.span.range()]
    }

    /// The token before the error, on its line or an earlier one.
    fn previous(&self) -> Option<&Token<'_>> {
        self.earlier.iter().rev().find(|token| token.kind != TokenKind::Newline)
    }

    fn starts_line(&self) -> bool {
        self.earlier.last().is_none_or(|token| token.kind == TokenKind::Newline)
    }

    /// The innermost open bracket, and the token before it.
    fn open_bracket(&self) -> Option<(&Token<'_>, Option<&Token<'_>>)> {
        let position = self.earlier.iter().rposition(|token| Some(token.span) == self.error.open_bracket)?;
        Some((&self.earlier[position], self.earlier[..position].last()))
    }

    /// `90%`, which is a stray sign, or with a second one on the line an operator that makes no sense.
    fn percentage(&self) -> Option<Cause> {
        let is_sign = |pair: &&[Token]| {
            is_number(&pair[0]) && self.text_of(&pair[1]).starts_with('%') && pair[0].span.end == pair[1].span.start
        };
        let this_line = self.earlier.rsplit(|token| token.kind == TokenKind::Newline).next()?;
        let tokens: Vec<Token> = this_line.iter().chain([self.token]).cloned().collect();
        let pair = tokens
            .windows(2)
            .find(is_sign)
            .filter(|pair| !matches!(self.text_of(&pair[1]), "%%" | "%/%" | "%in%" | "%*%"))?;
        let number = self.text_of(&pair[0]);
        let cause = format!("R has no percentages: write {} for {number}%", super::percentage(number.parse().ok()?));
        Some((Span { end: pair[1].span.start + 1, ..pair[0].span }, cause))
    }

    fn backslash(&self) -> String {
        let (before, after) = self.text.split_at(self.error.span.start as usize);
        let start = before.rfind(['"', '\'']).map_or(0, |quote| quote + 1);
        let string = &self.text[start..before.len() + after.find(['"', '\'']).unwrap_or(0)];
        if string.get(1..3) == Some(":\\")
            || string
                .rsplit_once('.')
                .is_some_and(|(_, ending)| ending.len() > 1 && ending.chars().all(char::is_alphabetic))
        {
            return format!(
                "in a string, a backslash starts an escape such as \\n; write a path with forward slashes: \"{}\"",
                string.replace('\\', "/")
            );
        }
        format!("in a string, a backslash must be doubled, as in \"{}\"", string.replace('\\', "\\\\"))
    }

    /// A quote left open swallows the code up to the next one, and the error comes after that.
    fn string_across_lines(&self) -> Option<Cause> {
        let is_string = |token: &&Token| matches!(token.kind, TokenKind::Constant(Constant::Text(Some(_))));
        let this_line = self.earlier.rsplit(|token| token.kind == TokenKind::Newline).next()?;
        let swallows_code = |token: &&Token| {
            self.text_of(token).lines().next().is_some_and(|line| line.trim_end().ends_with([')', ',']))
                && self.text_of(token).contains('\n')
        };
        let across = this_line.iter().filter(is_string).find(swallows_code);
        // In `main = "Speed, xlab = "mph"` the first string ends where the second should start.
        let ends_early = |token: &&Token| {
            self.text_of(token).trim_end_matches(['"', '\'']).trim_end().ends_with(['=', ','])
                && token.span.end == self.error.span.start
        };
        across
            .or_else(|| self.previous().filter(is_string).filter(ends_early))
            .map(|string| unclosed_quote(string.span))
    }

    fn unclosed_bracket(&self) -> Option<Cause> {
        let (bracket, _) = self.open_bracket()?;
        let (name, closing) = bracket_names(self.text_of(bracket));
        Some((bracket.span, format!("this {name} is never closed: a `{closing}` is missing")))
    }

    fn dangling_operator(&self) -> Option<Cause> {
        self.previous().map(|last| (last.span, format!("something must follow `{}`", self.text_of(last))))
    }

    fn unexpected(&self) -> Option<Cause> {
        let word = self.text_of(self.token);
        let previous = self.previous().map_or("", |token| self.text_of(token));
        let opener = self.open_bracket().map(|(bracket, before)| (self.text_of(bracket), before));
        let keyword = opener.and_then(|(_, before)| before).map_or("", |token| self.text_of(token));
        let cause = match (previous, word) {
            (_, ">") if self.starts_line() => {
                "`>` is the prompt that the console prints; remove it from the start of the line".into()
            }
            (_, "[") if self.starts_line() => {
                "a line such as `[1] 5` is what R printed, not code; remove it, and make a \
                 vector with c()"
                    .into()
            }
            (_, "[") => "square brackets only pick elements: group a calculation with round brackets, and make a \
                 vector with c(1, 2, 3)"
                .into(),
            (_, "else") => "`else` must be on the same line as the end of its `if`: write `} else {`".into(),
            (_, "/" | "*") if self.starts_line() || matches!(previous, "/") => {
                "a comment starts with #; whole-number division is %/%; and to go on with a \
                 calculation, end the earlier line with the operator"
                    .into()
            }
            (_, "|>" | "&" | "|") | (_, "%>%") if self.starts_line() => {
                format!("the line above was already complete; put `{word}` at the end of that line")
            }
            (_, "=") if let Some(sign @ ('<' | '>')) = self.text[self.error.span.end as usize..].chars().next() => {
                format!("the sign is written `{sign}=`, with the `=` last")
            }
            ("=", "<" | ">") => format!("the sign is written `{word}=`"),
            ("<", ">") => "`not equal` is written `!=`".into(),
            ("==" | "=", "=") => "equality is tested with exactly two signs, `==`, with no space between them".into(),
            (_, "=") if matches!(keyword, "if" | "while") => {
                "a condition tests equality with two signs, `==`; a single `=` assigns".into()
            }
            (_, "=") if keyword == "for" => "a loop is written for (i in 1:10)".into(),
            (_, "=") if opener.is_some() => {
                "to test equality use `==`; a single `=` only gives a value to an argument's name".into()
            }
            (_, "<" | ">" | "<=" | ">=" | "==") if self.previous().is_some_and(is_value) => {
                "comparisons cannot be chained as in algebra: write a < x & x < b".into()
            }
            ("if" | "while" | "for" | "function", _) => {
                format!("what follows `{previous}` goes in round brackets: {previous} (...)")
            }
            (_, "in") => "`in` belongs to for loops; to ask whether a value is in a vector, use %in%".into(),
            (_, "and" | "AND") => "`and` is written `&`".into(),
            (_, "or" | "OR") => "`or` is written `|`".into(),
            (_, "!") => "a factorial is written factorial(n), and `not equal` is `!=`".into(),
            ("$", _) => "a name that starts with a digit or has spaces needs backticks after $, as in \
                 data$`2020`"
                .into(),
            (_, ",") => self.stray_comma(opener.map(|(_, before)| before.is_some_and(is_value)))?,
            (_, ")" | "]" | "}") => return self.stray_closer(word),
            _ => return self.two_values(),
        };
        Some(self.here(cause))
    }

    /// `is_call` is absent outside brackets.
    fn stray_comma(&self, is_call: Option<bool>) -> Option<String> {
        let digits_after = self.text[self.error.span.end as usize..].bytes().take_while(u8::is_ascii_digit).count();
        Some(match is_call {
            _ if !self.previous().is_some_and(is_value) => "something is missing before this comma".into(),
            None if self.previous().is_some_and(is_number) && digits_after > 0 => {
                "a number has no commas: write 1000 for a thousand, and 2.5 with a point. \
                     Several values are joined with c(...)"
                    .into()
            }
            None if self.previous()?.kind == TokenKind::Mark(")") => {
                "this comma is outside the call: a `)` before it comes too early".into()
            }
            _ => "several values are joined into a vector with c(), as in c(1, 2, 3)".into(),
        })
    }

    fn stray_closer(&self, closer: &str) -> Option<Cause> {
        let Some((bracket, _)) = self.open_bracket() else {
            return Some(
                self.here(format!("this `{closer}` is one too many: there is no opening bracket left to match it")),
            );
        };
        let (name, closing) = bracket_names(self.text_of(bracket));
        match closing.starts_with(closer) {
            true => self.dangling_operator(),
            false => {
                Some((bracket.span, format!("this {name} needs a closing `{closing}`, but `{closer}` comes first")))
            }
        }
    }

    /// Two values with nothing between them.
    fn two_values(&self) -> Option<Cause> {
        let Some(previous) = self.previous().filter(|token| is_value(token)) else { return self.dangling_operator() };
        let (left, right) = (self.text_of(previous), self.text_of(self.token));
        let is_in_call = self.open_bracket().is_some_and(|(bracket, _)| bracket.kind != TokenKind::Mark("{"));
        let rest_of_line = self.text[self.error.span.end as usize..].lines().next().unwrap_or_default();
        if is_in_call && self.starts_line() && (self.is_never_closed() || rest_of_line.trim_start().starts_with("<-")) {
            return self.unclosed_bracket();
        }
        let is_name = |token: &Token| matches!(token.kind, TokenKind::Name(_));
        let is_touching = previous.span.end == self.token.span.start;
        Some(
            self.here(match () {
                _ if is_touching && is_number(previous) && rest_of_line.contains("<-") => {
                    "a name cannot start with a digit".into()
                }
                _ if is_touching && matches!(previous.kind, TokenKind::Constant(Constant::Text(_))) => {
                    "the quote before this ended the text; use the other kind of quotes around \
                     text that has one inside, or add a comma"
                        .into()
                }
                _ if (is_number(previous) || left == ")") && is_name(self.token) && (is_touching || !is_in_call) => {
                    format!("to multiply, R needs the sign: {left} * {right}")
                }
                _ if is_in_call
                    && is_name(previous)
                    && is_name(self.token)
                    && !rest_of_line.trim_start().starts_with('=') =>
                {
                    format!(
                        "a comma or an operator is missing between {left} and {right}; text needs \
                     quotes, and a name with a space needs backticks: `{left} {right}`"
                    )
                }
                _ if is_in_call => format!("a comma is missing: {left}, {right}"),
                _ if is_name(previous) && is_name(self.token) && rest_of_line.contains(['<', '=']) => {
                    format!("a name cannot contain a space: write {left}_{right}")
                }
                _ if is_name(previous) && is_name(self.token) => {
                    format!(
                        "a name cannot contain a space: write {left}_{right}, or `{left} {right}` \
                     in backticks. A comment starts with #, and a call needs brackets: {left}({right})"
                    )
                }
                _ => format!("an operator, a comma or a bracket is missing between {left} and {right}"),
            }),
        )
    }

    fn is_never_closed(&self) -> bool {
        let mut depth = 1;
        !tokenize(&self.text[self.error.span.start as usize..], Default::default()).iter().any(|token| {
            depth += match token.kind {
                TokenKind::Mark("(" | "[") => 1,
                TokenKind::Mark("[[") => 2,
                TokenKind::Mark(")" | "]") => -1,
                _ => 0,
            };
            depth == 0
        })
    }
}

fn bracket_names(opening: &str) -> (&'static str, &'static str) {
    match opening {
        "(" => ("parenthesis", ")"),
        "{" => ("brace", "}"),
        "[" => ("square bracket", "]"),
        _ => ("double bracket", "]]"),
    }
}
