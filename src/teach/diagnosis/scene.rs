//! What can be seen at the place of a mistake, without running any of the user's code.

use crate::library::prelude::*;
use crate::syntax::token::{TokenKind, tokenize};
use crate::syntax::{Source, SourceId, Span};
use crate::value::extract;
use std::rc::Rc;

/// Calls that only compute, and are cheap enough to make again.
const HARMLESS_FUNCTIONS: [&str; 22] = [
    "(", "+", "-", "*", "/", "^", ":", "[", "[[", "==", "!=", "<", ">", "<=", ">=", "&", "|", "c", "length", "nrow",
    "ncol", "t",
];

pub struct Scene<'a> {
    pub r: &'a mut Interpreter,
    /// The innermost piece of the user's code that was running.
    pub expr: Value,
    pub env: Env,
    pub span: Option<Span>,
}

/// One argument of the call at the scene.
pub struct Operand {
    pub name: Option<Symbol>,
    pub expr: Value,
    /// As written, for messages.
    pub code: String,
    pub value: Option<Value>,
}

impl<'a> Scene<'a> {
    pub fn new(r: &'a mut Interpreter, expr: Value, env: Env, span: Option<Span>) -> Scene<'a> {
        Scene { r, expr, env, span }
    }

    pub fn global(r: &'a mut Interpreter) -> Scene<'a> {
        Scene { env: r.global.clone(), r, expr: Value::Null, span: None }
    }

    pub fn source(&self) -> Option<Rc<Source>> {
        self.r.source(self.span?.source)
    }

    /// The source text of the scene's line: before its place, and from there on.
    pub fn line(&self) -> (String, String) {
        let halves = self.source().zip(self.span).and_then(|(source, span)| {
            let (before, after) = source.text.split_at_checked(span.start as usize)?;
            Some((before.rsplit('\n').next()?.to_owned(), after.lines().next()?.to_owned()))
        });
        halves.unwrap_or_default()
    }

    /// The name of the function that was being called, or `""`.
    pub fn function(&self) -> &'static str {
        self.expr.as_call().and_then(Call::name).unwrap_or_default()
    }

    pub fn operands(&mut self) -> Vec<Operand> {
        self.operands_of(&self.expr.clone())
    }

    pub fn operands_of(&mut self, call: &Value) -> Vec<Operand> {
        let args = call.as_call().map_or(&[][..], |call| &call.args);
        args.iter().map(|arg| self.operand(arg)).collect()
    }

    pub fn operand(&mut self, arg: &Arg) -> Operand {
        Operand {
            name: arg.name,
            expr: arg.value.clone(),
            code: super::brief(&arg.value),
            value: self.peek(&arg.value),
        }
    }

    /// The value of an expression, if it can be had with no side effect.
    pub fn peek(&mut self, expr: &Value) -> Option<Value> {
        match expr {
            Value::Symbol(name) => {
                let holder = self.env.holder(*name)?;
                // A promise on the search path is only a data set that has not been decoded yet.
                let held = holder.get(*name)?;
                if holder.title().is_some() { self.r.force(held).ok() } else { held.settled().cloned() }
            }
            _ if let Some([owner, name]) = expr.args_of("$") => {
                extract::member(&self.peek(&owner.value)?, name.value.as_symbol()?.as_str()).ok()
            }
            Value::Call(call) => {
                let name = call.name().filter(|name| HARMLESS_FUNCTIONS.contains(name))?;
                let args = call
                    .args
                    .iter()
                    .map(|arg| Some(Arg { value: self.peek(&arg.value)?, ..*arg }))
                    .collect::<Option<Vec<_>>>()?;
                let is_plain = |arg: &Arg| !arg.value.is_object() || arg.value.is_frame() || arg.value.is_factor();
                args.iter().all(is_plain).then(|| self.r.silently(|r| r.call_base(name, args)))?
            }
            constant => Some(constant.clone()),
        }
    }

    /// The data frames that the user may have in mind, the likeliest first: those named on this
    /// line, then earlier in the source or the session, then any other of their own.
    pub fn frames(&mut self) -> Vec<(Symbol, Value)> {
        const RECENT_COMMANDS: u32 = 50;
        let (before, after) = self.line();
        let mut frames = self.frames_named_in(&(before + &after));
        let latest = self.span.map_or(self.r.latest_source(), |span| span.source).0;
        for source in (latest.saturating_sub(RECENT_COMMANDS)..=latest)
            .rev()
            .filter_map(|id| self.r.source(SourceId(id)))
            .collect::<Vec<_>>()
        {
            frames.extend(self.frames_named_in(&source.text));
        }
        frames.extend(self.own_names().into_iter().filter_map(|name| self.frame(name)));
        let mut seen = std::collections::HashSet::new();
        frames.retain(|(name, _)| seen.insert(*name));
        frames
    }

    /// The data frames that some code names, the last first.
    pub fn frames_named_in(&mut self, code: &str) -> Vec<(Symbol, Value)> {
        let names = tokenize(code, SourceId::NONE).into_iter().rev();
        names
            .filter_map(|token| {
                if let TokenKind::Name(name) = token.kind { self.frame(Symbol::existing(&name)?) } else { None }
            })
            .collect()
    }

    pub fn frame(&mut self, name: Symbol) -> Option<(Symbol, Value)> {
        Some((name, self.peek(&name.into()).filter(Value::is_frame)?))
    }

    /// The variables in reach that are not built in.
    pub fn own_names(&self) -> Vec<Symbol> {
        let is_own = |env: &Env| env.title().is_none_or(|title| title != "base" && !title.starts_with("package:"));
        self.env.ancestry().filter(is_own).flat_map(|env| env.names()).collect()
    }
}

/// What a value is, in a student's words: `text`, `a factor`, `a data frame of 32 rows`.
pub fn described(value: &Value) -> String {
    match value.kind() {
        _ if value.is_frame() => format!("a data frame of {} rows and {} columns", value.row_count(), value.len()),
        _ if value.is_factor() => "a factor (categories)".into(),
        _ if let Some((rows, columns)) = value.matrix_shape() => format!("a {rows} by {columns} matrix"),
        _ if value.is_object() => format!("an object of class \"{}\"", value.class()[0]),
        _ if value.is_function() => "a function".into(),
        Kind::Null => "NULL (nothing)".into(),
        Kind::Character => "text".into(),
        Kind::List => format!("a list of {}", counted(value.len(), "item")),
        _ if value.is_atomic() => format!("a vector of {}", counted(value.len(), "value")),
        kind => format!("a {}", kind.mode()),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The labels that a factor or a character vector has.
pub fn categories(column: &Value) -> Vec<Str> {
    match Factor::view(column) {
        Some(factor) => factor.levels.to_vec(),
        None if column.is_character() => {
            let distinct = column.gather(&crate::value::group::Groups::of(column).firsts);
            distinct.slice::<Str>().unwrap_or_default().iter().filter(|label| !label.is_na()).cloned().collect()
        }
        None => Vec::new(),
    }
}
