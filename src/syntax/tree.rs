//! The syntax tree. As in R itself, every construct but a function definition is a call:
//! `a + b` is `` `+`(a, b) `` and `if (a) b` is `` `if`(a, b) ``.

use super::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Constant(Constant),
    Name(String),
    /// The gap in `x[1, ]`, or the default of a parameter that has none.
    Empty,
    Call(Box<Expr>, Vec<Argument>),
    /// Each parameter is a named argument whose value is its default.
    Function(Vec<Argument>, Box<Expr>),
    /// Text that stands for a value. The parser makes neither this nor `Built`.
    Verbatim(String),
    /// The code that would build a value, which R lays out differently from an ordinary call.
    Built(Layout, Vec<Argument>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// `c(1, 2)`, whose continuation lines are not indented.
    Atomic,
    /// `list(...)` or `expression(...)`.
    List(&'static str),
    /// `structure(x, ...)`, which never breaks between attributes.
    Structure,
    /// A function object: its parameters, then its body.
    Closure,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Logical(Option<bool>),
    Integer(Option<i32>),
    Double(Option<f64>),
    Imaginary(f64),
    Text(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: Option<String>,
    pub value: Expr,
}

/// Two trees are equal when they have the same shape, wherever they were written.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.kind == other.kind
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Expr {
        Expr { kind, span: Span::default() }
    }
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Argument {
        Argument { name: None, value }
    }
}

impl Expr {
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The function's name and the arguments, if this is a call by name.
    pub fn as_call(&self) -> Option<(&str, &[Argument])> {
        match &self.kind {
            ExprKind::Call(function, arguments) => Some((function.as_name()?, arguments)),
            _ => None,
        }
    }
}
