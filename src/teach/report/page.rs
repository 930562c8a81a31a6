//! The page around a report's body: its title, its contents and its style.

use super::document::Document;
use super::markdown::{Heading, Renderer, data_address, escaped};
use super::options::yaml_value;
use crate::graphics::Page;
use crate::graphics::render::svg;
use crate::library::prelude::*;

const STYLE: &str = include_str!("report.css");
const USUAL_CONTENTS_DEPTH: f64 = 3.0;

pub fn assemble(
    r: &mut Interpreter,
    document: &Document,
    renderer: &mut Renderer,
    body: &str,
    fallback_title: &str,
) -> Result<String> {
    let (mut title, mut header) = (escaped(fallback_title), String::new());
    for (key, tag) in [("title", "h1"), ("subtitle", "p"), ("author", "p"), ("date", "p")] {
        let Some(setting) = document.setting(key) else { continue };
        let text = match setting.text.as_str() {
            "today" if key == "date" => r
                .call_base("Sys.Date", Vec::new())
                .and_then(|today| r.call_on("format", &today))?
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            _ => renderer.run_inline_code(r, &document.name, setting)?,
        };
        header += &format!("<{tag} class=\"{key}\">{}</{tag}>\n", renderer.plain_with_math(&text));
        if key == "title" {
            title = escaped(&renderer.filled(&text, str::to_owned));
        }
    }
    let setting = |key: &str| document.setting(key).map(|setting| yaml_value(&setting.text));
    let depth =
        setting("toc_depth").or(setting("toc.depth")).and_then(|depth| depth.as_f64()).unwrap_or(USUAL_CONTENTS_DEPTH);
    let contents = if setting("toc").is_some_and(|wanted| wanted.is_true()) {
        contents(&renderer.headings, depth as usize)
    } else {
        String::new()
    };
    let header = if header.is_empty() { header } else { format!("<header>\n{header}</header>\n") };
    Ok(format!(
        "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{header}{contents}<main>\n{body}</main>\n</body>\n</html>\n"
    ))
}

fn contents(headings: &[Heading], depth: usize) -> String {
    let top = headings.iter().map(|heading| heading.level).min().unwrap_or(1);
    let entry = |Heading { level, id, text }: &Heading| {
        format!("<li style=\"margin-left:{}em\"><a href=\"#{}\">{}</a></li>\n", level - top, escaped(id), escaped(text))
    };
    format!(
        "<nav aria-label=\"Contents\"><ul>\n{}</ul></nav>\n",
        headings.iter().filter(|heading| heading.level <= depth).map(entry).collect::<String>()
    )
}

pub fn figure_address(page: &Page) -> String {
    data_address("svg+xml", svg::render(page, svg::Fonts::Named, "").as_bytes())
}
