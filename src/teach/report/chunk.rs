//! Running one chunk, and setting out its code with what each expression showed.

use super::document::{Chunk, Document};
use super::knitr;
use super::markdown::{Renderer, escaped, highlighted};
use super::options::{ChunkOptions, Results};
use crate::eval::{Handler, HandlerAction};
use crate::library::plots;
use crate::library::prelude::*;
use crate::syntax::{self, Expr};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Code,
    Output,
    Message,
    Warning,
    Error,
    Html,
    /// The place of the figure with this number.
    Figure(usize),
}

/// What the running chunk has shown, in order.
#[derive(Default)]
struct Transcript(Vec<(Piece, String)>);

fn record(r: &mut Interpreter, piece: Piece, text: &str) {
    r.state::<Transcript>().0.push((piece, text.to_owned()));
}

pub fn run(r: &mut Interpreter, document: &Document, chunk: &Chunk, renderer: &mut Renderer) -> Result<String> {
    let options = ChunkOptions::of(r, document, chunk)?;
    let outer = std::mem::take(r.state::<Transcript>());
    let figures = if options.eval {
        evaluate(r, &document.name, &chunk.code.in_place(), &options, renderer)
    } else {
        Ok(Vec::new())
    };
    if !options.eval {
        record(r, Piece::Code, &chunk.code.text);
    }
    let Transcript(mut pieces) = std::mem::replace(r.state::<Transcript>(), outer);
    let figures = figures?;
    pieces.retain(|(piece, _)| options.include && is_shown(*piece, &options));
    if options.results == Results::Hold {
        pieces.sort_by_key(|(piece, _)| *piece != Piece::Code);
    }
    let runs = pieces.chunk_by(|a, b| a.0 == b.0);
    Ok(runs
        .map(|run| {
            html(
                r,
                run[0].0,
                &run.iter().map(|(_, text)| text.as_str()).collect::<String>(),
                &figures,
                &options,
                renderer,
            )
        })
        .collect())
}

fn is_shown(piece: Piece, options: &ChunkOptions) -> bool {
    match piece {
        Piece::Code => options.echo,
        Piece::Output | Piece::Html => options.results != Results::Hide,
        Piece::Message => options.message,
        Piece::Warning => options.warning,
        Piece::Figure(_) => options.shows_figures,
        Piece::Error => true,
    }
}

/// Runs the code, and gives each figure as the address of an image.
fn evaluate(
    r: &mut Interpreter,
    name: &str,
    code: &str,
    options: &ChunkOptions,
    renderer: &Renderer,
) -> Result<Vec<String>> {
    let exprs = syntax::parse(code, r.add_source(name, code))?;
    plots::open_collector(r, options.figure_size.0, options.figure_size.1)?;
    let depth = r.sinks().len();
    r.sinks().push(Rc::new(|r, text| {
        record(r, Piece::Output, text);
        Ok(())
    }));
    let handlers = ["warning", "message"]
        .map(|class| Handler { class: class.into(), action: HandlerAction::Run(record_condition) });
    let result = r.with_handlers(handlers.into(), |r| {
        let (mut shown, mut drawn) = (0, plots::progress(r));
        for expr in &exprs {
            let end = code[expr.span.end as usize..]
                .find('\n')
                .map_or(code.len(), |offset| expr.span.end as usize + offset + 1);
            record(r, Piece::Code, &code[std::mem::replace(&mut shown, end)..end]);
            run_expression(r, expr, options, renderer)?;
            let before = std::mem::replace(&mut drawn, plots::progress(r));
            place_figures(r, before, drawn);
        }
        record(r, Piece::Code, &code[shown..]);
        Ok(())
    });
    r.sinks().truncate(depth);
    let pages = plots::close_collector(r);
    result?;
    Ok(pages?.iter().map(super::page::figure_address).collect())
}

fn run_expression(r: &mut Interpreter, expr: &Expr, options: &ChunkOptions, renderer: &Renderer) -> Result<()> {
    let work = |r: &mut Interpreter| {
        let global = r.global.clone();
        let value = r.evaluate_top_level(expr, &global)?;
        match r.is_visible.then(|| knitr::as_html(r, &value, renderer)).transpose()? {
            Some(Some(html)) => record(r, Piece::Html, &html),
            Some(None) => r.print(&value).map_err(|error| error.at(expr.span))?,
            None => {}
        }
        Ok(())
    };
    if !options.error {
        return work(r);
    }
    if let Err(condition) = r.catching("error", work)? {
        record(r, Piece::Error, &worded("Error", &condition));
    }
    Ok(())
}

/// A figure stands after the last expression that drew on it. Each pair is the number of pages and the marks on the last.
fn place_figures(r: &mut Interpreter, before: (usize, usize), after: (usize, usize)) {
    if after.0 == before.0 && after != before {
        r.state::<Transcript>().0.retain(|(piece, _)| *piece != Piece::Figure(after.0.wrapping_sub(1)));
    }
    let first = if after.0 == before.0 && after != before { after.0.saturating_sub(1) } else { before.0 };
    (first..after.0).for_each(|page| record(r, Piece::Figure(page), ""));
}

fn record_condition(r: &mut Interpreter, condition: &Value) -> Result<()> {
    let is_warning = condition.inherits("warning");
    let message = condition.field("message").and_then(Value::as_str).unwrap_or_default();
    if is_warning {
        record(r, Piece::Warning, &worded("Warning", condition))
    } else {
        record(r, Piece::Message, message)
    }
    r.invoke_restart(if is_warning { "muffleWarning" } else { "muffleMessage" }, Value::Null).map_or(Ok(()), Err)
}

fn worded(level: &str, condition: &Value) -> String {
    let call = condition.field("call").filter(|call| call.as_call().is_some_and(|call| call.name() != Some("render")));
    let place = call.map(|call| format!(" in {}", call.deparsed_lines()[0])).unwrap_or_default();
    format!("{level}{place}: {}\n", condition.field("message").and_then(Value::as_str).unwrap_or_default())
}

fn html(
    r: &mut Interpreter,
    piece: Piece,
    text: &str,
    figures: &[String],
    options: &ChunkOptions,
    renderer: &mut Renderer,
) -> String {
    let output = |class: &str| {
        let lines: Vec<String> = text.lines().map(|line| escaped(&format!("{}{line}", options.comment))).collect();
        format!("<pre class=\"{class}\">\n{}</pre>\n", lines.join("\n"))
    };
    match piece {
        Piece::Figure(page) => {
            let caption = options.captions.get(page % options.captions.len().max(1));
            let description = escaped(caption.map_or("A plot", Str::as_str));
            let caption = caption
                .map(|caption| format!("<figcaption>{}</figcaption>", renderer.plain_with_math(caption)))
                .unwrap_or_default();
            let (address, width) = (figures.get(page).map_or("", String::as_str), options.figure_size.0);
            format!(
                "<figure><img src=\"{address}\" alt=\"{description}\" style=\"width:{width}in\">{caption}</figure>\n"
            )
        }
        _ if text.trim().is_empty() => String::new(),
        Piece::Code => format!("<pre class=\"code\"><code>{}</code></pre>\n", highlighted(text.trim_matches('\n'))),
        Piece::Output if options.results == Results::AsIs => renderer.blocks(r, text),
        Piece::Output => output("output"),
        Piece::Message => output("output message"),
        Piece::Warning => output("output warning"),
        Piece::Error => output("output error"),
        Piece::Html => text.to_owned(),
    }
}
