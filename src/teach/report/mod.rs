//! Reports: an R Markdown or Quarto file, or a plain script, as one self-contained page.

mod chunk;
mod document;
mod knitr;
mod markdown;
mod options;
mod page;

pub(super) use knitr::BUILTINS as KNITR_BUILTINS;
pub use knitr::install;

use crate::eval::RunOptions;
use crate::library::prelude::*;
use document::{Document, Part};
use markdown::Renderer;
use options::ChunkOptions;

builtins! {
    /// Runs an R Markdown file, a Quarto file or a script, and writes its text, code, output and plots
    /// as one web page beside it. `rstat render FILE` does the same from the command line.
    ///
    /// > path <- tempfile(fileext = ".Rmd")
    /// > writeLines(c("# Rivers", "The median length is `r median(rivers)` miles."), path)
    /// > render(path)
    "render(input, output_file = NULL)" => render, invisible;
}

/// Whether a file is text with chunks of code in it, rather than a script.
pub fn is_document(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| ["rmd", "qmd"].contains(&extension.to_lowercase().as_str()))
}

/// Runs the chunks of a document as a script.
pub fn run_chunks(r: &mut Interpreter, name: &str, text: &str, options: RunOptions) -> crate::eval::Outcome {
    use crate::eval::Outcome;
    let document = match Document::parse(r, name, text) {
        Ok(document) => document,
        Err(error) => return r.conclude(Err(error)),
    };
    let mut outcome = Outcome::Finished;
    for part in &document.parts {
        let Part::Chunk(chunk) = part else { continue };
        let ending = match ChunkOptions::of(r, &document, chunk) {
            Ok(own) if own.eval => match r.run_source(
                name,
                &chunk.code.in_place(),
                RunOptions { keeps_going: options.keeps_going || own.error, ..options },
            ) {
                Outcome::Failed if own.error => Outcome::Finished,
                ending => ending,
            },
            other => r.conclude(other.map(drop)),
        };
        match ending {
            Outcome::Finished => {}
            Outcome::Failed if options.keeps_going => outcome = ending,
            _ => return ending,
        }
    }
    outcome
}

fn render(r: &mut Interpreter, input: Str, output: Option<Str>) -> Result<String> {
    let text = crate::library::language::read_source(r, input.clone().into())?;
    let document =
        if is_document(&input) { Document::parse(r, &input, &text)? } else { Document::of_script(&input, &text) };
    let name_start = input.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let stem = &input[..input[name_start..].rfind('.').map_or(input.len(), |dot| name_start + dot)];
    let output = output.map_or_else(|| format!("{stem}.html"), |name| name.to_string());
    ensure!(output != *input, "the report would overwrite its own source");

    // The paths in a document start from its own folder.
    let outer = r.call_on("setwd", &format!("{}.", &input[..name_start]).into())?;
    let html = weave(r, &document, &stem[name_start..]);
    r.call_on("setwd", &outer)?;
    r.host.files().write(&output, html?.as_bytes()).map_err(|cause| error!("cannot write '{output}': {cause}"))?;
    r.write_to(crate::eval::Stream::Diagnostics, &format!("Wrote {output}\n"))?;
    Ok(output)
}

fn weave(r: &mut Interpreter, document: &Document, fallback_title: &str) -> Result<String> {
    let mut renderer = Renderer::default();
    let mut body = String::new();
    for part in &document.parts {
        body += &match part {
            Part::Prose(prose) => {
                let text = renderer.run_inline_code(r, &document.name, prose)?;
                renderer.blocks(r, &text)
            }
            Part::Chunk(code) => chunk::run(r, document, code, &mut renderer)?,
        };
    }
    page::assemble(r, document, &mut renderer, &body, fallback_title)
}
