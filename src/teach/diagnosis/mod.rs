//! Putting errors, warnings and notes into words that teach.
//!
//! The first line is R's. [`syntax`], [`names`] and [`values`] each know one kind of mistake, and
//! look at the [`scene`] to find its cause. [`traps`] and [`lints`] notice what R runs silently.

mod lints;
mod names;
mod other_packages;
pub(super) mod scene;
mod snippet;
pub(super) mod spelling;
mod syntax;
mod traps;
mod values;

use super::{Colour, Painter};
use crate::eval::{Diagnostic, Stream, Teacher, Trap};
use crate::library::prelude::*;
use crate::syntax::{Expr, Span};
use crate::value::{ErrorKind, Failure};
use scene::Scene;

builtins! {
    /// Shows the calls of your own functions that led to the last error, innermost first.
    ///
    /// > traceback()
    "traceback(x = NULL, max.lines = -1L)" => traceback, invisible, refuses("x max.lines");
}

/// A trace longer than this shows only its innermost calls.
const LONGEST_TRACE: usize = 4;

/// What marks a fact as being about one name, one element or one pair of quotes.
const PARTICULARS: [&str; 3] = ["did you mean", ": element ", "in quotes"];

/// The one [`Teacher`].
pub struct Tutor;

#[derive(Default)]
struct LastTrace(Vec<Value>);

/// A diagnostic, ready to be laid out.
struct Finding {
    heading: String,
    colour: Colour,
    message: String,
    span: Option<Span>,
    help: Vec<String>,
    trace: Vec<String>,
}

impl Teacher for Tutor {
    fn word(&self, r: &mut Interpreter, diagnostic: &Diagnostic) -> String {
        // Looking at values may coerce them, which is no concern of the user's.
        let finding = crate::value::warning::quietly(|| match diagnostic {
            Diagnostic::Error(failure) => error_finding(r, failure),
            Diagnostic::Warning(warning) => {
                let mut help = values::explain(
                    &mut Scene::new(r, warning.call.clone(), warning.env.clone(), warning.span),
                    &warning.message,
                );
                help.extend((warning.count > 1).then(|| format!("this happened {} times", warning.count)));
                let heading = heading("Warning", Some(&warning.call), warning.span);
                Finding {
                    heading,
                    colour: Colour::Yellow,
                    message: warning.message.clone(),
                    span: warning.span,
                    help,
                    trace: Vec::new(),
                }
            }
            &Diagnostic::Note { message, help, span } => Finding {
                heading: "Note".into(),
                colour: Colour::Cyan,
                message: message.into(),
                span,
                help: help.to_vec(),
                trace: Vec::new(),
            },
        });
        let painter = Painter::of(r, Stream::Diagnostics);
        snippet::render(r, &finding, painter)
    }

    fn read(&self, r: &mut Interpreter, expr: &Expr) {
        lints::check(r, expr);
    }

    fn notice(&self, r: &mut Interpreter, trap: Trap, call: &Value) {
        crate::value::warning::quietly(|| traps::check(r, trap, call));
    }
}

fn error_finding(r: &mut Interpreter, failure: &Failure) -> Finding {
    r.state::<LastTrace>().0.clone_from(&failure.trace);
    let (expr, env) = failure.site.clone().unwrap_or_else(|| (Value::Null, r.global.clone()));
    let (message, mut span) = (failure.kind.to_string(), failure.span);
    let mut scene = Scene::new(r, expr, env, span);
    let mut help = failure.help.clone();
    match &failure.kind {
        ErrorKind::Syntax(error) => {
            help.extend(scene.source().and_then(|source| syntax::explain(error, &source.text, &mut span)))
        }
        ErrorKind::ObjectNotFound(name) if help.is_empty() => help = names::unknown_object(&mut scene, name.as_str()),
        ErrorKind::FunctionNotFound(name) => help.extend(names::unknown_function(&mut scene, name.as_str())),
        _ if let Some(parameter) = failure.parameter => {
            help.extend(values::unknown_choice(&mut scene, parameter, &message))
        }
        ErrorKind::Raised(_) | ErrorKind::Unsupported(_) => {}
        _ if help.is_empty() => help = values::explain(&mut scene, &message),
        // The builtin has said what it knows, but the scene may show something more particular.
        _ => match values::explain(&mut scene, &message) {
            facts if facts.iter().any(|fact| PARTICULARS.iter().any(|words| fact.contains(words))) => help = facts,
            _ => help.extend(values::faulty_argument(&mut scene)),
        },
    }
    if let Some(first) = scene.expr.as_call().and_then(|call| call.args.first()).filter(|arg| arg.value.is_language()) {
        // A builtin knows its first argument only as `x`.
        help.iter_mut().for_each(|fact| *fact = fact.replace("table(x)", &format!("table({})", brief(&first.value))));
    }
    let mut calls: Vec<_> =
        failure.trace.iter().rev().filter_map(|call| Some((call, call.as_call()?.span.known()?))).collect();
    // A generic and its method share one call, as do the turns of a recursion.
    calls.dedup_by_key(|&mut (_, span)| span);
    let mut calls = calls.into_iter();
    let mut trace: Vec<String> = calls
        .by_ref()
        .take(LONGEST_TRACE)
        .map(|(call, span)| format!("{} at {}", brief(call), snippet::place(r, span)))
        .collect();
    trace.extend(
        Some(calls.count()).filter(|&more| more > 0).map(|more| format!("{more} more calls, which traceback() lists")),
    );
    Finding { heading: heading("Error", failure.call.as_ref(), span), colour: Colour::Red, message, span, help, trace }
}

/// The call is named only where there is no source to show it in.
fn heading(level: &str, call: Option<&Value>, span: Option<Span>) -> String {
    call.filter(|call| span.is_none() && !call.is_null())
        .map_or_else(|| level.to_owned(), |call| format!("{level} in {}", brief(call)))
}

/// Code, cut short enough to stand in a sentence.
fn brief(code: &Value) -> String {
    const LONGEST: usize = 50;
    let text = code.deparsed();
    if text.chars().count() > LONGEST { text.chars().take(LONGEST - 1).chain(['…']).collect() } else { text }
}

/// A percentage as a proportion.
fn percentage(percent: f64) -> String {
    crate::display::format_number(percent / 100.0, 7)
}

/// `a, b and c`, with no more than a few named.
fn listed<T: AsRef<str>>(items: &[T]) -> String {
    const MOST: usize = 12;
    let texts: Vec<&str> = items.iter().take(MOST).map(AsRef::as_ref).collect();
    match &texts[..] {
        _ if items.len() > MOST => format!("{} and {} more", texts.join(", "), items.len() - MOST),
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => texts.concat(),
    }
}

fn traceback(r: &mut Interpreter) -> Result<()> {
    let calls = r.state::<LastTrace>().0.iter().enumerate().rev();
    let text: String = calls.map(|(i, call)| format!("{}: {}\n", i + 1, call.deparsed_lines().join("\n   "))).collect();
    r.write(if text.is_empty() { "No traceback available \n" } else { &text })
}
