//! Values back to code: each becomes a syntax tree, which `syntax` lays out.

use super::digits::{FAITHFUL_DIGITS, number_text};
use super::{Arg, Element, Frame, Kind, Str, Value, View, is_na_real, with_elements};
use crate::syntax::{self, Argument, Expr, ExprKind, Layout, quote};

pub use crate::syntax::deparse::DEFAULT_CUTOFF;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Enough to rebuild the value, as `dput` gives: `2L`, `NA_real_`, and every attribute.
    Full,
    /// As `as.character` shows the items of a list.
    Plain,
}

pub fn lines(value: &Value, detail: Detail, cutoff: usize) -> Vec<String> {
    syntax::deparse::deparse(&detail.tree(value), cutoff)
}

impl Value {
    /// The code for this value on one line, as `deparse1` gives it, for labels and messages.
    pub fn deparsed(&self) -> String {
        match self.expr() {
            Value::Symbol(name) => name.to_string(),
            value => lines(value, Detail::Full, 500).join(" "),
        }
    }

    /// The code for this value in R's usual lines, as a `Call:` heading shows it.
    pub fn deparsed_lines(&self) -> Vec<String> {
        lines(self, Detail::Full, DEFAULT_CUTOFF)
    }
}

fn verbatim(text: impl Into<String>) -> Expr {
    ExprKind::Verbatim(text.into()).into()
}

impl Detail {
    fn tree(self, value: &Value) -> Expr {
        match value {
            Value::Null | Value::Unbound => verbatim("NULL"),
            Value::Missing => ExprKind::Empty.into(),
            Value::Symbol(name) => ExprKind::Name(name.to_string()).into(),
            Value::Promise(_) => self.tree(value.expr()),
            Value::Dots(_) => verbatim("..."),
            Value::Env(_) => verbatim("<environment>"),
            Value::Builtin(_) => verbatim("<builtin>"),
            Value::Call(call) => match (call.name(), &call.args[..]) {
                (Some("function"), [formals, body, ..]) if formals.value.kind() <= Kind::List => ExprKind::Function(
                    self.arguments(&Arg::from_list(&formals.value)),
                    Box::new(self.tree(&body.value)),
                )
                .into(),
                _ => ExprKind::Call(Box::new(self.tree(&call.function)), self.arguments(&call.args)).into(),
            },
            Value::Closure(closure) => {
                let mut parts = self.arguments(&Arg::from_list(&closure.lambda.formals()));
                parts.push(self.tree(&closure.lambda.body).into());
                self.with_attributes(ExprKind::Built(Layout::Closure, parts).into(), value, false)
            }
            _ => self.vector(value),
        }
    }

    fn arguments(self, args: &[Arg]) -> Vec<Argument> {
        args.iter()
            .map(|arg| Argument { name: arg.name.map(|name| name.to_string()), value: self.tree(&arg.value) })
            .collect()
    }

    fn vector(self, value: &Value) -> Expr {
        if value.is_atomic() && value.is_empty() {
            let constructor = if value.kind() == Kind::Double { "numeric" } else { value.kind().name() };
            return self.with_attributes(verbatim(format!("{constructor}(0)")), value, false);
        }
        if let View::Integer(xs @ &[first, .., last]) = value.view()
            && !first.is_na()
            && !last.is_na()
            && xs.windows(2).all(|pair| pair[0].checked_add(if first < last { 1 } else { -1 }) == Some(pair[1]))
        {
            return self.with_attributes(verbatim(format!("{first}:{last}")), value, false);
        }
        let names = value.names();
        let names = names.filter(|names| !names.iter().any(Str::is_na) && names.iter().any(|name| !name.is_empty()));
        let name = |i: usize| names?.get(i).filter(|name| !name.is_empty()).map(Str::to_string);
        let mut parts: Vec<Argument> =
            self.elements(value).into_iter().enumerate().map(|(i, value)| Argument { name: name(i), value }).collect();
        let tree = match value.kind() {
            kind @ (Kind::List | Kind::Expression) => ExprKind::Built(Layout::List(kind.name()), parts).into(),
            _ if parts.len() == 1 && names.is_none() => parts.swap_remove(0).value,
            _ => ExprKind::Built(Layout::Atomic, parts).into(),
        };
        self.with_attributes(tree, value, names.is_some())
    }

    fn elements(self, value: &Value) -> Vec<Expr> {
        // A typed NA is spelt out only when no other element shows the type.
        let is_typed = self == Detail::Full
            && match value.view() {
                View::Double(xs) => xs.iter().all(|&x| is_na_real(x)),
                _ => with_elements!(value, xs => xs.iter().all(Element::is_na)),
            };
        let na = |typed: &str| verbatim(if is_typed { typed } else { "NA" });
        let suffix = if self == Detail::Full { "L" } else { "" };
        match value.view() {
            View::Logical(xs) => {
                xs.iter().map(|x| ExprKind::Constant(syntax::Constant::Logical(x.get())).into()).collect()
            }
            View::Integer(xs) => xs
                .iter()
                .map(|x| if x.is_na() { na("NA_integer_") } else { verbatim(format!("{x}{suffix}")) })
                .collect(),
            View::Double(xs) => xs
                .iter()
                .map(|&x| if is_na_real(x) { na("NA_real_") } else { verbatim(number_text(x, FAITHFUL_DIGITS)) })
                .collect(),
            View::Character(xs) => xs
                .iter()
                .map(|x| x.get().map_or_else(|| na("NA_character_"), |x| verbatim(quote(x, Some('"')))))
                .collect(),
            View::List(items) => items.iter().map(|item| self.tree(item)).collect(),
        }
    }

    fn with_attributes(self, tree: Expr, value: &Value, shows_names: bool) -> Expr {
        let attribute = |(name, attribute): (&str, &Value)| {
            let compact =
                Frame::view(value).filter(|_| name == "row.names").and_then(|frame| frame.compact_row_names());
            Argument { name: Some(name.to_owned()), value: self.tree(compact.as_ref().unwrap_or(attribute)) }
        };
        let wanted = value.attrs().filter(|(name, _)| self == Detail::Full && !(shows_names && *name == "names"));
        let mut parts: Vec<Argument> = wanted.map(attribute).collect();
        if parts.is_empty() {
            return tree;
        }
        parts.insert(0, tree.into());
        ExprKind::Built(Layout::Structure, parts).into()
    }
}
