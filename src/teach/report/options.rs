//! Chunk options, from the header, from `opts_chunk$set` and from the chunk itself.

use super::document::{Chunk, Document, Excerpt};
use crate::library::prelude::*;
use crate::syntax;

/// What `opts_chunk$set` has set.
#[derive(Default)]
pub struct ChunkDefaults(pub Vec<Arg>);

#[derive(Clone, Copy, PartialEq)]
pub enum Results {
    Markup,
    /// The output is Markdown.
    AsIs,
    /// All the output comes after all the code.
    Hold,
    Hide,
}

choices!(Results { "markup" => Markup, "asis" => AsIs, "hold" => Hold, "hide" => Hide });

pub struct ChunkOptions {
    pub echo: bool,
    pub eval: bool,
    pub include: bool,
    pub results: Results,
    pub message: bool,
    pub warning: bool,
    /// Whether an error is shown in the report, instead of stopping it.
    pub error: bool,
    pub comment: String,
    pub shows_figures: bool,
    /// In inches.
    pub figure_size: (f64, f64),
    pub captions: Vec<Str>,
}

impl ChunkOptions {
    pub fn of(r: &mut Interpreter, document: &Document, chunk: &Chunk) -> Result<ChunkOptions> {
        let from_yaml = |settings: &[(String, Excerpt)]| {
            settings
                .iter()
                .map(|(key, value)| Arg::named(&key.replace('_', "."), yaml_value(&value.text)))
                .collect::<Vec<_>>()
        };
        let mut given = from_yaml(document.header());
        given.retain(|arg| !arg.is_named("output"));
        given.extend(r.state::<ChunkDefaults>().0.clone());
        let call =
            Excerpt { text: format!("list({})", chunk.arguments.text.trim_end_matches([' ', ','])), ..chunk.arguments }
                .in_place();
        let source = r.add_source(&document.name, &call);
        for expr in syntax::parse(&call, source)? {
            given.extend(Arg::from_list(&r.eval(&Value::from_syntax(&expr)?, &r.global.clone())?));
        }
        given.extend(from_yaml(&chunk.settings));
        let span = syntax::Span { source, start: chunk.arguments.lines_before as u32, end: call.len() as u32 };
        given.reverse();
        ChunkOptions::read(&mut Dots(given), document.name.to_lowercase().ends_with(".qmd"))
            .map_err(|error| error.at(span))
    }

    /// Of two settings for one option, the first counts.
    fn read(given: &mut Dots, is_quarto: bool) -> Result<ChunkOptions> {
        let output = given.remove::<Value>("output")?;
        let shows_output = output.as_ref().is_none_or(|output| output.as_f64() != Some(0.0));
        let results = match given.remove::<Value>("results")?.or(output) {
            Some(flag) if flag.kind() == Kind::Logical => {
                if flag.is_true() {
                    Results::Markup
                } else {
                    Results::Hide
                }
            }
            name => Results::from_value(name.into(), "results")?,
        };
        let comment = match given.get("comment").map(|comment| comment.as_str().unwrap_or_default()) {
            Some("") => String::new(),
            Some(prefix) => format!("{prefix} "),
            None => if is_quarto { "" } else { "## " }.to_owned(),
        };
        let width = given.remove("fig.width")?.unwrap_or(7.0);
        let height =
            given.remove::<f64>("fig.asp")?.map(|ratio| ratio * width).or(given.remove("fig.height")?).unwrap_or(5.0);
        let is_hidden = |option: &str, word: &str| given.get(option).and_then(Value::as_str) == Some(word);
        let shows_figures = shows_output && !is_hidden("fig.show", "hide") && !is_hidden("fig.keep", "none");
        let mut switch = |name: &str, default: bool| match given.remove::<Value>(name)? {
            Some(positions) if positions.len() > 1 || positions.as_f64().is_some_and(|x| x != 0.0 && x != 1.0) => {
                Err(Error::unsupported(format!("picking expressions by number with the chunk option '{name}'")))
            }
            Some(flag) => bool::from_value(flag, name),
            None => Ok(default),
        };
        Ok(ChunkOptions {
            echo: switch("echo", true)?,
            eval: switch("eval", true)?,
            include: switch("include", true)?,
            message: switch("message", true)? && shows_output,
            warning: switch("warning", true)? && shows_output,
            error: switch("error", false)?,
            captions: given.remove::<Texts>("fig.cap")?.map(|captions| captions.to_vec()).unwrap_or_default(),
            figure_size: (width, height),
            results,
            comment,
            shows_figures,
        })
    }
}

pub fn yaml_value(text: &str) -> Value {
    match text.to_lowercase().as_str() {
        "true" | "yes" => true.into(),
        "false" | "no" => false.into(),
        _ => text.parse().map_or_else(|_| text.into(), Value::Double),
    }
}
