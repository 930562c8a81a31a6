//! Tab completion and signature hints, for the shell and the browser alike.

use super::diagnosis::scene::Scene;
use crate::eval::Interpreter;
use crate::syntax::token::{Token, TokenKind, tokenize};
use crate::syntax::{SourceId, SyntaxErrorKind, quote_name_if_needed};
use crate::value::{Str, Symbol, Value};

#[derive(Debug, PartialEq)]
pub enum Completions {
    /// What could replace the text from this offset to the cursor.
    Words(usize, Vec<String>),
    /// The cursor is in a string that starts at this offset, and may be naming a file.
    Path(usize),
}

/// What could follow `typed`, which is the command up to the cursor.
pub fn complete(r: &mut Interpreter, typed: &str) -> Completions {
    let tokens = tokenize(typed, SourceId::NONE);
    if let Some(string) = tokens.iter().find(|token| token.kind == TokenKind::Invalid(SyntaxErrorKind::UnclosedQuote)) {
        return Completions::Path(string.span.start as usize + 1);
    }
    let start = typed.trim_end_matches(is_name_character).len();
    let (before, prefix) = typed.split_at(start);
    let mut words = match before.strip_suffix('$') {
        Some(owner) => members(r, &owner[owner.trim_end_matches(|c| is_name_character(c) || c == '$').len()..]),
        None => {
            // Inside a call, its own arguments and the data's columns are all that an empty prefix offers.
            let mut words = Vec::new();
            if let Some(function) = enclosing_function(&tokens) {
                words.extend(
                    parameters(r, function).iter().filter(|&name| name != "...").map(|name| format!("{name} = ")),
                );
                words.extend(columns_in_reach(r, typed, &tokens));
            }
            if !prefix.is_empty() {
                words.extend(visible_names(r, prefix));
            }
            words
        }
    };
    words.retain(|word| word.trim_start_matches('`').starts_with(prefix));
    words.sort();
    words.dedup();
    Completions::Words(start, words)
}

/// The parameters of the function whose call has just been opened.
pub fn signature_hint(r: &mut Interpreter, typed: &str) -> Option<String> {
    let function = enclosing_function(&tokenize(typed, SourceId::NONE)).filter(|_| typed.ends_with('('))?;
    Some(format!("{})", parameters(r, function).iter().map(Str::as_str).collect::<Vec<_>>().join(", ")))
        .filter(|hint| hint.len() > 1)
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '.' || c == '_'
}

fn members(r: &mut Interpreter, owner: &str) -> Vec<String> {
    let code =
        crate::syntax::parse(owner, SourceId::NONE).ok().and_then(|parsed| Value::from_syntax(parsed.first()?).ok());
    match code.and_then(|code| Scene::global(r).peek(&code)) {
        Some(Value::Env(env)) => env.names().iter().map(|name| quote_name_if_needed(name.as_str()).into()).collect(),
        Some(list) if list.is_list() => quoted_names(&list).collect(),
        _ => Vec::new(),
    }
}

fn quoted_names(list: &Value) -> impl Iterator<Item = String> {
    list.names().unwrap_or_default().iter().map(|name| quote_name_if_needed(name).into())
}

/// The name before the innermost parenthesis that is still open.
fn enclosing_function(tokens: &[Token]) -> Option<Symbol> {
    let mut open = Vec::new();
    for (i, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Mark("(") => open.push(i),
            TokenKind::Mark(")") => _ = open.pop(),
            _ => {}
        }
    }
    if let TokenKind::Name(name) = &tokens[open.pop()?.checked_sub(1)?].kind { Symbol::existing(name) } else { None }
}

fn parameters(r: &mut Interpreter, function: Symbol) -> Vec<Str> {
    match r.global.find_callable(function) {
        Some((Value::Closure(closure), _)) => {
            closure.lambda.parameters.iter().map(|parameter| parameter.name.into()).collect()
        }
        Some((Value::Builtin(builtin), _)) => {
            let names = r.signature(builtin).map(|signature| signature.names.clone()).unwrap_or_default();
            names
                .into_iter()
                .filter(|&name| !r.builtin(builtin).refused().any(|refused| name == refused))
                .map(Str::from)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The columns of the data frames that the command names or, in a formula, of any that is in use.
fn columns_in_reach(r: &mut Interpreter, typed: &str, tokens: &[Token]) -> Vec<String> {
    let takes_formula = enclosing_function(tokens).is_some_and(|name| matches!(name.as_str(), "lm" | "glm" | "aov"));
    let mut scene = Scene::global(r);
    let mut frames = scene.frames_named_in(typed);
    if frames.is_empty() && (takes_formula || typed.contains('~')) {
        frames = scene.frames();
    }
    frames.iter().flat_map(|(_, frame)| quoted_names(frame)).collect()
}

/// Functions end in `(`. Methods such as `print.lm` are not offered until their dot has been typed.
fn visible_names(r: &Interpreter, prefix: &str) -> Vec<String> {
    let is_method = |name: &str| {
        let is_generic = |generic: &str| matches!(Symbol::existing(generic).and_then(|name| r.base.get(name)), Some(Value::Builtin(id)) if r.builtin(id).dispatch != crate::eval::Dispatch::Never);
        name.match_indices('.')
            .any(|(dot, _)| dot >= prefix.len() && is_generic(&name[..dot]) && !name.ends_with(".test"))
    };
    let mut words = Vec::new();
    for env in r.global.ancestry() {
        for name in
            env.names().into_iter().filter(|name| name.as_str().starts_with(prefix) && !name.as_str().ends_with("<-"))
        {
            match env.get(name) {
                Some(Value::Builtin(_)) if is_method(name.as_str()) => {}
                Some(value) if value.is_function() => words.push(format!("{name}(")),
                _ => words.push(quote_name_if_needed(name.as_str()).into()),
            }
        }
    }
    words
}
