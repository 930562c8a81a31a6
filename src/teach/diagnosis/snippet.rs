//! The layout of a diagnostic: R's line, the place in the source, and the help.

use super::Finding;
use crate::display::text::{width, wrap};
use crate::eval::{Interpreter, Stream};
use crate::syntax::{Source, Span};
use crate::teach::paint::printable;
use crate::teach::{Colour, Painter};

/// The most characters of a long line to show on each side of the place.
const CONTEXT: usize = 60;

pub(super) fn render(r: &Interpreter, finding: &Finding, painter: Painter) -> String {
    let mut out =
        format!("{}: {}\n", painter.paint(&printable(&finding.heading), finding.colour), printable(&finding.message));
    let mut gutter = " ".to_owned();
    if let Some((span, source)) = finding.span.and_then(|span| Some((span, r.source(span.source)?))) {
        let number = source.position(span.start).0.to_string();
        gutter = " ".repeat(number.len());
        let (line, marks) = excerpt(&source, span);
        let rule = |label: &str| painter.paint(&format!("{label} |"), Colour::Faint);
        out += &format!("{gutter}{} {}\n{}\n", painter.paint("-->", Colour::Faint), place(r, span), rule(&gutter));
        out += &format!("{} {line}\n{} {}\n", rule(&number), rule(&gutter), painter.paint(&marks, finding.colour));
    }
    // Only a window needs its lines broken. A file or a pipe gets each fact on one line.
    let columns = r.host.terminal(Stream::Diagnostics).map_or(usize::MAX, |terminal| terminal.columns);
    for (label, fact) in
        finding.help.iter().map(|fact| ("help", fact)).chain(finding.trace.iter().map(|call| ("from", call)))
    {
        let margin = gutter.len() + " = help: ".len();
        let lines: Vec<String> = printable(fact).lines().flat_map(|line| wrap(line, columns, margin, margin)).collect();
        out += &format!("{gutter} = {}: {}\n", painter.paint(label, Colour::Bold), lines.join("\n").trim_start());
    }
    out
}

/// `homework.R:3:16`
pub(super) fn place(r: &Interpreter, span: Span) -> String {
    r.source(span.source).map_or_else(String::new, |source| {
        let (line, column) = source.position(span.start);
        format!("{}:{line}:{column}", printable(&source.name))
    })
}

/// The line on which a span starts, and the carets that go under it.
fn excerpt(source: &Source, span: Span) -> (String, String) {
    let (earlier, later) = source.text.split_at_checked(span.start as usize).unwrap_or((&source.text, ""));
    let (before, rest) = (earlier.rsplit('\n').next().unwrap_or_default(), later.lines().next().unwrap_or_default());
    let (marked, after) = rest.split_at_checked(span.range().len()).unwrap_or((rest, ""));
    let before = match before.char_indices().rev().nth(CONTEXT) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.to_owned(),
    };
    let clipped = |text: &str, most: usize| {
        text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
    };
    let [before, marked, after] =
        [before, clipped(marked, 2 * CONTEXT), clipped(after, CONTEXT)].map(|text| printable(&text));
    (format!("{before}{marked}{after}"), " ".repeat(width(&before)) + &"^".repeat(width(&marked).max(1)))
}
