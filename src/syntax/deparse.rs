//! A tree back to text, laid out as R lays it out.

use super::operator::Precedence;
use super::{Argument, Constant, Expr, ExprKind, Layout, quote, quote_name_if_needed};

/// The line length past which R looks for a place to break, unless told otherwise.
pub const DEFAULT_CUTOFF: usize = 60;

/// The lines of `expr`. A line ends at the first chance after it passes `cutoff` bytes.
pub fn deparse(expr: &Expr, cutoff: usize) -> Vec<String> {
    let mut writer = Writer { lines: Vec::new(), line: String::new(), cutoff, indent: 0, in_braces: false };
    writer.expr(expr);
    writer.lines.push(writer.line);
    writer.lines
}

/// Inside a call to one of these, R keeps an `if` on one line even within braces.
const ONE_LINE_CALLS: [&str; 12] =
    ["c", "list", "sum", "max", "min", "length", "abs", "sqrt", "exp", "invisible", "as.numeric", "as.integer"];

struct Writer {
    lines: Vec<String>,
    line: String,
    cutoff: usize,
    indent: usize,
    in_braces: bool,
}

impl Writer {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(constant) => self.write(&constant_text(constant)),
            ExprKind::Name(name) => self.write(&quote_name_if_needed(name)),
            ExprKind::Empty => {}
            ExprKind::Verbatim(text) => self.write(text),
            ExprKind::Function(parameters, body) => {
                self.parameters("function(", parameters);
                self.expr(body);
            }
            ExprKind::Built(layout, parts) => self.built(*layout, parts),
            ExprKind::Call(function, arguments) => {
                if !function.as_name().is_some_and(|name| self.syntax(name, arguments)) {
                    self.call(function, arguments);
                }
            }
        }
    }

    fn call(&mut self, function: &Expr, arguments: &[Argument]) {
        let outer = self.in_braces;
        self.in_braces &= !function.as_name().is_some_and(|name| ONE_LINE_CALLS.contains(&name));
        self.left_operand(function, Precedence::Postfix);
        self.arguments("(", arguments, ")");
        self.in_braces = outer;
    }

    /// Writes a call that has a syntax of its own, and says whether this was one.
    fn syntax(&mut self, name: &str, arguments: &[Argument]) -> bool {
        let operands: Vec<&Expr> = arguments.iter().map(|argument| &argument.value).collect();
        match (name, &operands[..]) {
            ("{", statements) => self.block(statements),
            ("(", [inner]) => self.parenthesised(inner),
            ("if", [condition, then]) => self.branches(condition, then, None),
            ("if", [condition, then, otherwise]) => self.branches(condition, then, Some(otherwise)),
            ("for", [variable, sequence, body]) => {
                self.interleave(&[("for (", variable), (" in ", sequence), (") ", body)])
            }
            ("while", [condition, body]) => self.interleave(&[("while (", condition), (") ", body)]),
            ("repeat", [body]) => self.interleave(&[("repeat ", body)]),
            ("break" | "next", []) => self.write(name),
            ("[" | "[[", [object, ..]) => {
                self.left_operand(object, Precedence::Postfix);
                self.arguments(name, &arguments[1..], if name == "[" { "]" } else { "]]" });
            }
            ("$" | "@" | "::" | ":::", [object, member]) if !matches!(member.kind, ExprKind::Call(..)) => {
                self.left_operand(object, Precedence::Postfix);
                self.interleave(&[(name, member)]);
            }
            _ => match (operator(name, operands.len()), &operands[..]) {
                (Some(precedence), [operand]) => {
                    self.write(name);
                    self.right_operand(operand, precedence);
                }
                (Some(precedence), [left, right]) => self.infix(left, name, precedence, right),
                _ => return false,
            },
        }
        true
    }

    fn infix(&mut self, left: &Expr, name: &str, precedence: Precedence, right: &Expr) {
        self.left_operand(left, precedence);
        let is_tight = matches!(name, "/" | "^" | ":" | "%%" | "%/%");
        self.write(&if is_tight { name.to_owned() } else { format!(" {name} ") });
        let outer = self.indent;
        if !is_tight && precedence > Precedence::LeftAssign {
            self.break_if_long(outer);
        }
        self.right_operand(right, precedence);
        self.indent = outer;
    }

    /// A tree built by `substitute` may need parentheses that nobody wrote.
    fn left_operand(&mut self, operand: &Expr, next: Precedence) {
        let is_loose = |inner: Precedence| next.outbinds(inner) || (inner == next && next == Precedence::Compare);
        if looseness(operand).is_some_and(is_loose) { self.parenthesised(operand) } else { self.expr(operand) }
    }

    fn right_operand(&mut self, operand: &Expr, earlier: Precedence) {
        let inner =
            operand.as_call().filter(|(_, operands)| operands.len() == 2).and_then(|(name, _)| operator(name, 2));
        if inner.is_some_and(|inner| !inner.outbinds(earlier)) {
            self.parenthesised(operand)
        } else {
            self.expr(operand)
        }
    }

    fn parenthesised(&mut self, inner: &Expr) {
        self.interleave(&[("(", inner)]);
        self.write(")");
    }

    fn block(&mut self, statements: &[&Expr]) {
        let outer = std::mem::replace(&mut self.in_braces, true);
        self.write("{");
        self.indent += 1;
        for statement in statements {
            self.newline();
            self.expr(statement);
        }
        self.indent -= 1;
        self.newline();
        self.write("}");
        self.in_braces = outer;
    }

    fn branches(&mut self, condition: &Expr, then: &Expr, otherwise: Option<&Expr>) {
        self.interleave(&[("if (", condition)]);
        self.write(") ");
        let on_own_line = self.in_braces && !is_block(then);
        if on_own_line {
            self.newline();
        }
        self.indent += usize::from(on_own_line);
        self.expr(then);
        self.indent -= usize::from(on_own_line);
        if let Some(otherwise) = otherwise {
            if self.in_braces {
                self.newline()
            } else {
                self.write(" ")
            }
            self.interleave(&[("else ", otherwise)]);
        }
    }

    fn built(&mut self, layout: Layout, parts: &[Argument]) {
        match (layout, parts.split_last()) {
            (Layout::List(name), _) => {
                let outer = self.indent;
                self.write(&format!("{name}("));
                if !parts.is_empty() {
                    self.break_if_long(outer);
                }
                self.separated("", parts, outer, Self::argument);
                self.write(")");
            }
            (Layout::Closure, Some((body, parameters))) => {
                self.parameters("function (", parameters);
                self.newline();
                self.expr(&body.value);
            }
            _ => {
                self.write(if layout == Layout::Atomic { "c(" } else { "structure(" });
                for (i, part) in parts.iter().enumerate() {
                    self.argument(part);
                    self.write(if i + 1 < parts.len() { ", " } else { "" });
                    if layout == Layout::Atomic && parts.len() > 1 && self.line.len() > self.cutoff {
                        self.newline();
                    }
                }
                self.write(")");
            }
        }
    }

    fn parameters(&mut self, opening: &str, parameters: &[Argument]) {
        self.separated(opening, parameters, self.indent, |writer, parameter| {
            match (&parameter.name, &parameter.value.kind) {
                (Some(name), ExprKind::Empty) => writer.write(&quote_name_if_needed(name)),
                _ => writer.argument(parameter),
            }
        });
        self.write(") ");
    }

    fn arguments(&mut self, opening: &str, arguments: &[Argument], closing: &str) {
        self.separated(opening, arguments, self.indent, Self::argument);
        self.write(closing);
    }

    fn separated(&mut self, opening: &str, items: &[Argument], outer: usize, write_item: fn(&mut Self, &Argument)) {
        self.write(opening);
        for (i, item) in items.iter().enumerate() {
            if i > 0 {
                self.write(", ");
                self.break_if_long(outer);
            }
            write_item(self, item);
        }
        self.indent = outer;
    }

    fn argument(&mut self, argument: &Argument) {
        if let Some(name) = &argument.name {
            self.write(&quote_name_if_needed(name));
            self.write(" = ");
        }
        match argument.value.as_call() {
            Some(("=", [_, _])) => self.parenthesised(&argument.value),
            _ => self.expr(&argument.value),
        }
    }

    fn interleave(&mut self, pieces: &[(&str, &Expr)]) {
        for (text, expr) in pieces {
            self.write(text);
            self.expr(expr);
        }
    }

    fn break_if_long(&mut self, outer_indent: usize) {
        if self.line.len() > self.cutoff {
            self.indent = outer_indent + 1;
            self.newline();
            self.line = self.margin();
        }
    }

    fn newline(&mut self) {
        self.lines.push(std::mem::take(&mut self.line));
    }

    fn write(&mut self, text: &str) {
        if self.line.is_empty() && !text.is_empty() {
            self.line = self.margin();
        }
        self.line += text;
    }

    /// The first four levels take four spaces, and deeper ones two. Past any readable depth the margin
    /// stops growing, or the text would grow with the square of the depth.
    fn margin(&self) -> String {
        const DEEPEST: usize = 200;
        " ".repeat(2 * self.indent.min(DEEPEST) + 2 * self.indent.min(4))
    }
}

/// The precedence of `name`, if R writes it as an operator when it has this many operands.
fn operator(name: &str, operands: usize) -> Option<Precedence> {
    match (name, operands) {
        ("?" | "->" | "->>" | "**" | "|>" | ":=", _) => None,
        (_, 1) => Precedence::of_prefix(name),
        (_, 2) => Precedence::of_infix(name),
        _ => None,
    }
}

/// How loosely `expr` holds its right end, if a following operator could take that away.
fn looseness(expr: &Expr) -> Option<Precedence> {
    match (&expr.kind, expr.as_call()) {
        (ExprKind::Function(..) | ExprKind::Built(Layout::Closure, _), _) => Some(Precedence::Help),
        (_, Some(("if" | "for" | "while" | "repeat", _))) => Some(Precedence::Help),
        (_, Some((name, operands))) => operator(name, operands.len()),
        _ => None,
    }
}

fn is_block(expr: &Expr) -> bool {
    matches!(expr.as_call(), Some(("{", _)))
}

fn constant_text(constant: &Constant) -> String {
    match constant {
        Constant::Null => "NULL".into(),
        Constant::Logical(None) => "NA".into(),
        Constant::Logical(Some(flag)) => flag.to_string().to_uppercase(),
        Constant::Integer(None) => "NA_integer_".into(),
        Constant::Integer(Some(number)) => format!("{number}L"),
        Constant::Double(None) => "NA_real_".into(),
        Constant::Double(Some(f64::INFINITY)) => "Inf".into(),
        Constant::Double(Some(number)) => format!("{number:?}").trim_end_matches(".0").into(),
        Constant::Imaginary(number) => format!("{number:?}i"),
        Constant::Text(None) => "NA_character_".into(),
        Constant::Text(Some(text)) => quote(text, Some('"')).into(),
    }
}
