//! Traps that show only in the values, which the evaluator points out as it meets them.

use super::scene::categories;
use super::spelling::{distance, nearest};
use super::{brief, listed, names};
use crate::eval::{Signature, Trap};
use crate::library::prelude::*;

/// What students call an argument, and what R may call it.
const SYNONYMS: [(&str, &str); 18] = [
    ("data", "newdata"),
    ("new_data", "newdata"),
    ("alpha", "conf.level"),
    ("level", "conf.level"),
    ("confidence", "conf.level"),
    ("conf.level", "level"),
    ("mean", "mu"),
    ("mu", "mean"),
    ("sigma", "sd"),
    ("n", "size"),
    ("title", "main"),
    ("bins", "breaks"),
    ("rows", "nrow"),
    ("tail", "alternative"),
    ("descending", "decreasing"),
    ("desc", "decreasing"),
    ("equal.var", "var.equal"),
    ("rm.na", "na.rm"),
];

pub fn check(r: &mut Interpreter, trap: Trap, call: &Value) {
    let Some(written) = call.as_call() else { return };
    let finding = match trap {
        Trap::AbsentMember(owner, name) => absent_member(written, owner, name.as_str()),
        Trap::Equality(left, right) => {
            recycled_comparison(written, left, right).or_else(|| absent_category(written, left, right))
        }
        Trap::TextOrder(text) => text_order(written, text),
        Trap::IgnoredArguments(signature, ignored) => ignored_arguments(written, signature, ignored),
    };
    if let Some((message, help)) = finding {
        r.report(&crate::eval::Diagnostic::Note { message: &message, help: &[help], span: written.span.known() });
    }
}

/// Asking a list for an item that it may not have is ordinary, so only a near miss counts.
fn absent_member(call: &Call, owner: &Value, name: &str) -> Option<(String, String)> {
    let near = nearest(name, owner.names()?.iter().map(Str::as_str))?;
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit()) && distance(name, near) > Some(0);
    let help = names::no_such_member(&call.args.first()?.value, owner, name)?;
    (!is_numbered && (owner.is_frame() || name.len() > 4 || distance(name, near) == Some(0)))
        .then(|| (format!("there is nothing named `{name}`, so the result is NULL"), help))
}

/// `Species == c("setosa", "virginica")`
fn recycled_comparison(call: &Call, left: &Value, right: &Value) -> Option<(String, String)> {
    let [subject, options] = &call.args[..] else { return None };
    let is_listing = options.value.args_of("c").or(options.value.args_of(":")).is_some() && left.dim().is_none();
    let negation = if call.name() == Some("!=") { "!" } else { "" };
    (is_listing && right.len() > 1 && left.len() > right.len()).then(|| {
        let message =
            format!("the {} values are compared in turn, one to each element, so matches are missed", right.len());
        (message, format!("for any of them, write {negation}{} %in% {}", brief(&subject.value), brief(&options.value)))
    })
}

/// `feed == "Casein"`
fn absent_category(call: &Call, left: &Value, right: &Value) -> Option<(String, String)> {
    let [subject, literal] = &call.args[..] else { return None };
    let wanted = right.as_str().filter(|_| literal.value.is_character())?;
    if left.slice::<Str>().is_some_and(|texts| texts.iter().any(|text| text == wanted)) {
        return None;
    }
    let labels = Some(categories(left)).filter(|labels| !labels.iter().any(|label| label == wanted))?;
    let help = match nearest(wanted, labels.iter().map(Str::as_str)) {
        Some(near) if left.is_factor() || distance(wanted, near) == Some(0) => format!("did you mean \"{near}\"?"),
        _ if left.is_factor() => format!("its levels are {}", listed(&labels)),
        _ => return None,
    };
    Some((format!("{} is never \"{wanted}\"", brief(&subject.value)), help))
}

/// `age > 18`, where `age` is text.
fn text_order(call: &Call, text: &Value) -> Option<(String, String)> {
    let subject = brief(&call.args.first().filter(|arg| arg.value.is_language() && !text.is_object())?.value);
    let message = format!("{subject} is text, so it is compared alphabetically, and \"9\" comes after \"18\"");
    Some((message, format!("convert it first, with as.numeric({subject})")))
}

/// The parameter that students know by another name.
pub fn synonym(name: &str, parameters: &[&str]) -> Option<&'static str> {
    SYNONYMS.iter().find(|&&(wrong, right)| wrong == name && parameters.contains(&right)).map(|&(_, right)| right)
}

fn ignored_arguments(call: &Call, signature: &Signature, ignored: &[Arg]) -> Option<(String, String)> {
    let function = call.name()?;
    let parameters: Vec<&str> =
        signature.names.iter().map(|name| name.as_str()).filter(|&name| name != "...").collect();
    // What a user's own method passes on in `...` was not written here.
    let is_written_here =
        |arg: &&Arg| call.args.iter().any(|own| own.name == arg.name && own.value.identical(arg.value.expr()));
    let arg = ignored.iter().filter(|arg| !arg.value.is_missing()).find(is_written_here)?;
    let Some(name) = arg.name.map(Symbol::as_str) else {
        // Loose numbers have been pointed out already, as a whole.
        (!call.args.iter().all(|own| own.value.as_f64().is_some())).then_some(())?;
        return Some((
            format!("{function}() ignores `{}`", brief(arg.value.expr())),
            "several values are joined into one vector with c()".into(),
        ));
    };
    let help = match synonym(name, &parameters).or_else(|| nearest(name, parameters.iter().copied())) {
        Some("conf.level") if let ("alpha", Some(alpha)) = (name, arg.value.expr().as_f64()) => {
            format!(
                "give the confidence level, which is 1 − alpha: conf.level = {}",
                super::percentage(100.0 - 100.0 * alpha)
            )
        }
        Some(near) => format!("did you mean `{near}`?"),
        // Textbooks pass these to functions that do not need them, and get what they wanted.
        None if name == "na.rm" || function.starts_with("as.") || matches!(function, "print" | "format") => {
            return None;
        }
        None => format!("it takes {}", listed(&parameters)),
    };
    Some((format!("{function}() has no argument `{name}`, and ignores it"), help))
}
