//! What rstat says that R does not: diagnoses, help, explanations, lessons and reports.

use crate::eval::{Diagnostic, Interpreter, Subject};

pub static SUBJECT: Subject = Subject { title: "Help and lessons", builtins: &[] };

/// The text of an error, a warning or a note.
pub fn word(r: &mut Interpreter, diagnostic: &Diagnostic) -> String {
    let (first_line, span, help) = match diagnostic {
        Diagnostic::Error(failure) => (format!("Error: {}", failure.kind), failure.span, &failure.help[..]),
        Diagnostic::Warning(warning) => (format!("Warning: {}", warning.message), warning.span, &[][..]),
        Diagnostic::Note { message, help, span } => (format!("Note: {message}"), *span, *help),
    };
    let place = span.and_then(|span| {
        let source = r.source(span.source)?;
        let (line, column) = source.position(span.start);
        Some(format!(" --> {}:{line}:{column}\n", source.name))
    });
    let help: String = help.iter().map(|fact| format!("  = help: {fact}\n")).collect();
    format!("{first_line}\n{}{help}", place.unwrap_or_default())
}
