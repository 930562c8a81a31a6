//! Tokens to trees, by precedence climbing. It never backtracks, so it runs in linear time.
//!
//! ```text
//! expression = operand { postfix | infix expression }
//! operand    = constant | name | prefix expression | "(" expression ")" | block
//!            | function | if | for | while | repeat | "break" | "next"
//! postfix    = "(" arguments ")" | "[" arguments "]" | "[[" arguments "]" "]" | ("$" | "@") member
//! ```

use super::operator::Precedence;
use super::token::{Token, TokenKind, tokenize};
use super::{Argument, Constant, Expr, ExprKind, SourceId, Span, SyntaxError, SyntaxErrorKind};
use std::collections::HashSet;

/// The deepest tree that is accepted. A chain such as `a + b + c` deepens by one for each term.
pub const MAX_NESTING: usize = if cfg!(target_arch = "wasm32") { 400 } else { 2500 };

type Parsed<T> = Result<T, SyntaxError>;

/// Every top-level expression of `text`, or the first error.
pub fn parse(text: &str, source: SourceId) -> Parsed<Vec<Expr>> {
    Parser::new(text, source).collect()
}

/// Yields one top-level expression at a time, so that a script runs up to its first syntax error.
/// After an error it goes on from the next line.
pub struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
    /// The brackets that are open, innermost last.
    brackets: Vec<Token<'a>>,
    /// Each `_` that no pipe has filled yet.
    placeholders: Vec<Span>,
    depth: usize,
}

impl Iterator for Parser<'_> {
    type Item = Parsed<Expr>;

    fn next(&mut self) -> Option<Parsed<Expr>> {
        self.skip_newlines();
        if self.peek().kind == TokenKind::End {
            return None;
        }
        Some(self.top_level().inspect_err(|_| self.recover()))
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, source: SourceId) -> Parser<'a> {
        let mut tokens = tokenize(text, source);
        tokens.retain(|token| token.kind != TokenKind::Comment);
        Parser { tokens, position: 0, brackets: Vec::new(), placeholders: Vec::new(), depth: 0 }
    }

    fn top_level(&mut self) -> Parsed<Expr> {
        let expr = self.expression(None)?;
        if !self.eat(";") && !matches!(self.peek().kind, TokenKind::Newline | TokenKind::End) {
            return Err(self.unexpected());
        }
        match self.placeholders.first() {
            Some(&span) => Err(self.error(SyntaxErrorKind::MisplacedPlaceholder, span)),
            None => Ok(expr),
        }
    }

    fn recover(&mut self) {
        self.brackets.clear();
        self.placeholders.clear();
        self.depth = 0;
        while !matches!(self.peek().kind, TokenKind::Newline | TokenKind::End) {
            self.position += 1;
        }
    }

    /// An expression that follows an operator of precedence `after`, or a whole one.
    fn expression(&mut self, after: Option<Precedence>) -> Parsed<Expr> {
        let outer_depth = self.depth;
        self.deepen()?;
        let mut left = self.operand()?;
        let mut previous = None;
        while let TokenKind::Mark(mark) = self.peek().kind {
            left = match (mark, Precedence::of_infix(mark)) {
                ("(" | "[" | "[[", _) => self.call_or_index(left)?,
                ("$" | "@", _) => self.member(left)?,
                (_, Some(precedence)) if after.is_none_or(|after| precedence.outbinds(after)) => {
                    // Comparisons do not chain: `a < x < b` is an error.
                    if previous.replace(precedence) == Some(Precedence::Compare) && precedence == Precedence::Compare {
                        return Err(self.unexpected());
                    }
                    self.infix(left, mark, precedence)?
                }
                _ => break,
            };
            self.deepen()?;
        }
        self.depth = outer_depth;
        Ok(left)
    }

    /// An argument or a condition, where `=` does not assign.
    fn expression_without_equals(&mut self) -> Parsed<Expr> {
        self.expression(Some(Precedence::LeftAssign))
    }

    /// The body of a function, branch or loop, which runs as far to the right as it can.
    fn body(&mut self) -> Parsed<Expr> {
        self.expression(Some(Precedence::Help))
    }

    fn infix(&mut self, left: Expr, mark: &str, precedence: Precedence) -> Parsed<Expr> {
        let at = self.advance().span;
        let placeholders_before = self.placeholders.len();
        let right = self.expression(Some(precedence))?;
        let span = left.span.to(right.span);
        Ok(match mark {
            "->" => call("<-", at, [right, left], span),
            "->>" => call("<<-", at, [right, left], span),
            "**" => call("^", at, [left, right], span),
            "|>" => self.pipe(left, right, placeholders_before)?,
            _ => call(mark, at, [left, right], span),
        })
    }

    /// `x |> f(y)` is `f(x, y)`, and `x |> f(y, data = _)` is `f(y, data = x)`.
    fn pipe(&mut self, left: Expr, mut right: Expr, placeholders_before: usize) -> Parsed<Expr> {
        let right_span = right.span;
        right.span = left.span.to(right_span);
        if self.placeholders.len() > placeholders_before {
            let slot = placeholder_in(&mut right);
            *slot.ok_or_else(|| self.error(SyntaxErrorKind::MisplacedPlaceholder, right_span))? = left;
            self.placeholders.pop();
            return Ok(right);
        }
        if let Some((name, _)) = right.as_call()
            && (Precedence::of_infix(name).is_some()
                || ["(", "{", "if", "for", "while", "[", "[[", "$"].contains(&name))
        {
            return Err(self.error(SyntaxErrorKind::PipeIntoSyntax(name.to_owned()), right_span));
        }
        match &mut right.kind {
            ExprKind::Call(_, arguments) => arguments.insert(0, left.into()),
            _ => return Err(self.error(SyntaxErrorKind::PipeWithoutCall, right_span)),
        }
        Ok(right)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        self.skip_newlines();
        let Token { kind, span: at } = self.peek().clone();
        let TokenKind::Mark(mark) = kind else { return self.atom() };
        let operands = match mark {
            "(" => vec![self.bracketed(")", |parser| parser.expression(None))?],
            "{" => self.bracketed("}", Self::statements)?,
            "function" | "\\" => return self.function(),
            "_" => {
                self.advance();
                self.placeholders.push(at);
                return Ok(Expr { kind: ExprKind::Name("_".into()), span: at });
            }
            "if" | "for" | "while" | "repeat" | "break" | "next" => self.control_flow(mark)?,
            _ => {
                let precedence = Precedence::of_prefix(mark).ok_or_else(|| self.unexpected())?;
                self.advance();
                vec![self.expression(Some(precedence))?]
            }
        };
        Ok(call(mark, at, operands, at.to(self.last_span())))
    }

    /// A constant or a name, perhaps with its package.
    fn atom(&mut self) -> Parsed<Expr> {
        let first = self.name_or_constant()?;
        let TokenKind::Mark(mark @ ("::" | ":::")) = self.peek().kind else { return Ok(first) };
        let at = self.advance().span;
        let second = self.name_or_constant()?;
        let span = first.span.to(second.span);
        Ok(call(mark, at, [first, second], span))
    }

    fn name_or_constant(&mut self) -> Parsed<Expr> {
        let kind = match self.peek().kind.clone() {
            TokenKind::Constant(constant) => ExprKind::Constant(constant),
            TokenKind::Name(name) => ExprKind::Name(name),
            _ => return Err(self.unexpected()),
        };
        Ok(Expr { kind, span: self.advance().span })
    }

    fn name(&mut self) -> Parsed<Expr> {
        match self.peek().kind {
            TokenKind::Name(_) => self.name_or_constant(),
            _ => Err(self.unexpected()),
        }
    }

    fn statements(&mut self) -> Parsed<Vec<Expr>> {
        let mut statements = Vec::new();
        loop {
            self.skip_newlines();
            if self.at("}") {
                return Ok(statements);
            }
            if !self.eat(";") {
                statements.push(self.expression(None)?);
                if !matches!(self.peek().kind, TokenKind::Newline | TokenKind::Mark(";" | "}")) {
                    return Err(self.unexpected());
                }
            }
        }
    }

    fn control_flow(&mut self, keyword: &str) -> Parsed<Vec<Expr>> {
        self.advance();
        let mut operands = match keyword {
            "break" | "next" => return Ok(Vec::new()),
            "repeat" => Vec::new(),
            "for" => self.header(|parser| {
                let variable = parser.name()?;
                parser.expect("in")?;
                Ok(vec![variable, parser.expression_without_equals()?])
            })?,
            _ => vec![self.header(Self::expression_without_equals)?],
        };
        operands.push(self.body()?);
        if keyword == "if" && self.eat_else() {
            operands.push(self.body()?);
        }
        Ok(operands)
    }

    /// Inside brackets `else` may start a line. At the top level the `if` has already ended.
    fn eat_else(&mut self) -> bool {
        let before = self.position;
        if !self.brackets.is_empty() {
            self.skip_newlines();
        }
        let found = self.eat("else");
        if !found {
            self.position = before;
        }
        found
    }

    fn function(&mut self) -> Parsed<Expr> {
        let at = self.advance().span;
        let parameters = self.header(Self::parameters)?;
        let body = self.body()?;
        Ok(Expr { span: at.to(body.span), kind: ExprKind::Function(parameters, Box::new(body)) })
    }

    fn parameters(&mut self) -> Parsed<Vec<Argument>> {
        let mut parameters = Vec::new();
        let mut seen = HashSet::new();
        while if parameters.is_empty() { !self.at(")") } else { self.eat(",") } {
            let word = self.name()?;
            let name = word.as_name().unwrap_or_default().to_owned();
            if !seen.insert(name.clone()) {
                return Err(self.error(SyntaxErrorKind::RepeatedParameter(name), word.span));
            }
            let value = if self.eat("=") { self.expression_without_equals()? } else { self.empty() };
            parameters.push(Argument { name: Some(name), value });
        }
        Ok(parameters)
    }

    fn call_or_index(&mut self, mut target: Expr) -> Parsed<Expr> {
        let Token { kind: TokenKind::Mark(mark), span: at } = *self.peek() else { return Err(self.unexpected()) };
        let mut arguments = self.bracketed(if mark == "(" { ")" } else { "]" }, |parser| {
            let arguments = parser.arguments()?;
            if mark == "[[" {
                parser.expect("]")?;
            }
            Ok(arguments)
        })?;
        let span = target.span.to(self.last_span());
        if mark != "(" {
            arguments.insert(0, target.into());
            target = Expr { kind: ExprKind::Name(mark.to_owned()), span: at };
        } else if let [Argument { name: None, value: Expr { kind: ExprKind::Empty, .. } }] = arguments[..] {
            // `f()` has no arguments, while `x[]` has an empty one.
            arguments.clear();
        }
        Ok(Expr { kind: ExprKind::Call(Box::new(string_as_name(target)), arguments), span })
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.eat(",") {
            let name = self.argument_name();
            let is_empty = matches!(self.peek().kind, TokenKind::Mark("," | ")" | "]"));
            let value = if is_empty { self.empty() } else { self.expression_without_equals()? };
            arguments.push(Argument { name, value });
        }
        Ok(arguments)
    }

    fn argument_name(&mut self) -> Option<String> {
        let name = match &self.peek().kind {
            TokenKind::Name(name) | TokenKind::Constant(Constant::Text(Some(name))) => name.clone(),
            TokenKind::Constant(Constant::Null) => "NULL".to_owned(),
            _ => return None,
        };
        let before = self.position;
        self.advance();
        if self.eat("=") {
            return Some(name);
        }
        self.position = before;
        None
    }

    fn member(&mut self, object: Expr) -> Parsed<Expr> {
        let Token { kind: TokenKind::Mark(mark), span: at } = *self.advance() else { return Err(self.unexpected()) };
        self.skip_newlines();
        let member = match self.peek().kind {
            TokenKind::Constant(Constant::Text(Some(_))) => string_as_name(self.name_or_constant()?),
            _ => self.name()?,
        };
        let span = object.span.to(member.span);
        Ok(call(mark, at, [object, member], span))
    }

    /// The parenthesised part of `if`, `for`, `while` or `function`.
    fn header<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.skip_newlines();
        if self.at("(") { self.bracketed(")", inside) } else { Err(self.unexpected()) }
    }

    fn bracketed<T>(&mut self, closing: &str, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opening = self.advance().clone();
        self.brackets.push(opening);
        let parsed = inside(self)?;
        self.expect(closing)?;
        self.brackets.pop();
        Ok(parsed)
    }

    /// The next token. Newlines count only at the top level and directly inside braces.
    fn peek(&mut self) -> &Token<'a> {
        if self.brackets.last().is_some_and(|bracket| bracket.kind != TokenKind::Mark("{")) {
            self.skip_newlines();
        }
        &self.tokens[self.position]
    }

    fn advance(&mut self) -> &Token<'a> {
        self.peek();
        self.position += 1;
        &self.tokens[self.position - 1]
    }

    fn skip_newlines(&mut self) {
        while self.tokens[self.position].kind == TokenKind::Newline {
            self.position += 1;
        }
    }

    fn at(&mut self, mark: &str) -> bool {
        self.peek().kind == TokenKind::Mark(mark)
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.at(mark);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn empty(&mut self) -> Expr {
        let next = self.peek().span;
        Expr { kind: ExprKind::Empty, span: Span { end: next.start, ..next } }
    }

    fn last_span(&self) -> Span {
        let consumed = self.tokens[..self.position].iter().rev();
        consumed.filter(|token| token.kind != TokenKind::Newline).map(|token| token.span).next().unwrap_or_default()
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(self.error(SyntaxErrorKind::TooDeep, self.last_span())) } else { Ok(()) }
    }

    #[cold]
    fn unexpected(&mut self) -> SyntaxError {
        let Token { kind, span } = self.peek().clone();
        let kind = match kind {
            TokenKind::End => SyntaxErrorKind::EndOfInput,
            TokenKind::Invalid(kind) => kind,
            token => SyntaxErrorKind::Unexpected(token.description()),
        };
        self.error(kind, span)
    }

    fn error(&self, kind: SyntaxErrorKind, span: Span) -> SyntaxError {
        SyntaxError { kind, span, open_bracket: self.brackets.last().map(|bracket| bracket.span) }
    }
}

fn call(name: &str, at: Span, operands: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    let function = Expr { kind: ExprKind::Name(name.to_owned()), span: at };
    Expr { kind: ExprKind::Call(Box::new(function), operands.into_iter().map(Argument::from).collect()), span }
}

/// `"f"(x)` is `f(x)`, and `d$"a"` is `d$a`.
fn string_as_name(expr: Expr) -> Expr {
    match expr.kind {
        ExprKind::Constant(Constant::Text(Some(name))) if !name.is_empty() => {
            Expr { kind: ExprKind::Name(name), ..expr }
        }
        _ => expr,
    }
}

/// The `_` that is a named argument, or the head of a chain such as `_$coef[2]`.
fn placeholder_in(expr: &mut Expr) -> Option<&mut Expr> {
    let extracts = matches!(expr.as_call(), Some(("$" | "[" | "[[" | "@", _)));
    let ExprKind::Call(_, arguments) = &mut expr.kind else { return None };
    if extracts {
        let head = &mut arguments.first_mut()?.value;
        return if head.as_name() == Some("_") { Some(head) } else { placeholder_in(head) };
    }
    let named = arguments.iter_mut().filter(|argument| argument.name.is_some());
    named.map(|argument| &mut argument.value).find(|value| value.as_name() == Some("_"))
}
