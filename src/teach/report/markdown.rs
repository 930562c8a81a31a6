//! Markdown and TeX as HTML. What R code computed is put in only afterwards, so that it stays text.

use super::document::Excerpt;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::teach::highlight::pieces;
use base64::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// A private character on each side of its number stands for the value of some inline code.
const PLACEHOLDER: char = '\u{e000}';

static INLINE_CODE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"`(?:r|\{r\})[ \n]([^`]+)`").ok());
/// Pandoc's `\(x\)` and `\[x\]`, outside code, and Quarto's `:::` lines.
static PANDOC_SYNTAX: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?ms)```.*?```|`[^`\n]*`|\$\$.*?\$\$|\\\((.+?)\\\)|\\\[(.+?)\\\]|^(:::+)[^\n]*$").ok()
});

#[derive(Default)]
pub struct Renderer {
    values: Vec<String>,
    pub headings: Vec<Heading>,
}

pub struct Heading {
    pub level: usize,
    pub id: String,
    pub text: String,
}

impl Renderer {
    /// The text with each piece of inline code run, and replaced by a placeholder.
    pub fn run_inline_code(&mut self, r: &mut Interpreter, name: &str, prose: &Excerpt) -> Result<String> {
        let (text, mut replaced, mut done) = (prose.text.replace(PLACEHOLDER, ""), String::new(), 0);
        for found in INLINE_CODE.iter().flat_map(|pattern| pattern.captures_iter(&text)) {
            let whole = found.get_match().range();
            let code = Excerpt {
                text: found[1].to_owned(),
                lines_before: prose.lines_before + text[..whole.start].matches('\n').count(),
            }
            .in_place();
            let mut value = Value::Null;
            for expr in crate::syntax::parse(&code, r.add_source(name, &code))? {
                value = r.evaluate_top_level(&expr, &r.global.clone())?;
            }
            replaced += &format!("{}{PLACEHOLDER}{}{PLACEHOLDER}", &text[done..whole.start], self.values.len());
            self.values.push(if r.is_visible { inline_text(r, &value)? } else { String::new() });
            done = whole.end;
        }
        Ok(replaced + &text[done..])
    }

    pub fn blocks(&mut self, r: &mut Interpreter, markdown: &str) -> String {
        let common = |found: &Captures| match (found.get(1), found.get(2), found.get(3)) {
            (Some(inline), ..) => format!("${}$", inline.as_str().trim()),
            (_, Some(display), _) => format!("$${}$$", display.as_str()),
            (.., Some(_)) => String::new(),
            _ => found[0].to_owned(),
        };
        let markdown = PANDOC_SYNTAX.as_ref().map_or(markdown.into(), |pattern| pattern.replace_all(markdown, common));
        let extensions =
            Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
        let parser = Parser::new_ext(
            &markdown,
            extensions | Options::ENABLE_HEADING_ATTRIBUTES | Options::ENABLE_SMART_PUNCTUATION,
        );
        let (mut is_r_code, mut is_heading) = (false, false);
        let events = parser.map(|event| match event {
            Event::Start(Tag::Heading { level, id, classes, .. }) => {
                let id = id.map_or_else(|| format!("section-{}", self.headings.len() + 1), |id| id.to_string());
                self.headings.push(Heading { level: level as usize, id: id.clone(), text: String::new() });
                is_heading = true;
                Event::Start(Tag::Heading { level, id: Some(id.into()), classes, attrs: Vec::new() })
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref language))) => {
                is_r_code = language.eq_ignore_ascii_case("r");
                event
            }
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock) => {
                (is_r_code, is_heading) = (false, false);
                event
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => Event::Start(Tag::Image {
                link_type,
                dest_url: image_address(r, &self.filled(&dest_url, str::to_owned)).into(),
                title,
                id,
            }),
            other => self.inline(other, is_r_code, is_heading),
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        html
    }

    fn inline<'a>(&mut self, event: Event<'a>, is_r_code: bool, is_heading: bool) -> Event<'a> {
        if let Event::Text(text) | Event::Code(text) | Event::InlineMath(text) = &event {
            let text = self.filled(text, str::to_owned);
            self.headings.last_mut().filter(|_| is_heading).into_iter().for_each(|heading| heading.text += &text);
        }
        match event {
            Event::Text(code) if is_r_code => Event::Html(highlighted(&self.filled(&code, str::to_owned)).into()),
            Event::Text(text) => Event::Text(self.filled(&text, str::to_owned).into()),
            Event::Code(text) => Event::Code(self.filled(&text, str::to_owned).into()),
            Event::Html(html) | Event::InlineHtml(html) => Event::InlineHtml(self.filled(&html, escaped).into()),
            Event::InlineMath(tex) => Event::InlineHtml(mathml(&self.filled(&tex, as_tex), DisplayMode::Inline).into()),
            Event::DisplayMath(tex) => Event::InlineHtml(mathml(&self.filled(&tex, as_tex), DisplayMode::Block).into()),
            other => other,
        }
    }

    /// Text that may come from data, in which only mathematics such as `$\beta$` is interpreted.
    pub fn plain_with_math(&self, text: &str) -> String {
        let text = self.filled(text, str::to_owned);
        let parts: Vec<&str> = text.split('$').collect();
        let is_math = |part: &&str| {
            !part.ends_with(' ')
                && !part.starts_with(|c: char| c.is_ascii_digit() || c == ' ')
                && !part.contains(['<', '&', '"'])
        };
        if parts.len().is_multiple_of(2) || !parts.iter().skip(1).step_by(2).all(is_math) {
            return escaped(&text);
        }
        parts
            .iter()
            .enumerate()
            .map(|(i, part)| if i % 2 == 1 { mathml(part, DisplayMode::Inline) } else { escaped(part) })
            .collect()
    }

    /// `text` with each placeholder replaced by its value, made safe by `protect`.
    pub fn filled(&self, text: &str, protect: fn(&str) -> String) -> String {
        let value = |number: &str| {
            number
                .parse()
                .ok()
                .and_then(|i: usize| self.values.get(i))
                .map_or_else(|| protect(number), |value| protect(value))
        };
        text.split(PLACEHOLDER)
            .enumerate()
            .map(|(i, part)| if i % 2 == 1 { value(part) } else { part.to_owned() })
            .collect()
    }
}

/// A value as it stands in a sentence. As in knitr, `digits` counts decimal places here.
fn inline_text(r: &mut Interpreter, value: &Value) -> Result<String> {
    let digits = r.options.digits();
    let number = |&x: &f64| match x.abs() {
        1e-4..1e15 => format_number(format!("{x:.digits$}").parse().unwrap_or(x), 15),
        _ => format_number(x, digits),
    };
    let texts: Vec<String> = match value.slice::<f64>().filter(|_| !value.is_object()) {
        Some(numbers) => numbers.iter().map(number).collect(),
        None => r.call_on("as.character", value)?.strings()?.iter().map(Str::to_string).collect(),
    };
    Ok(texts.join(", "))
}

/// A value inside mathematics, without anything that TeX or HTML would act on.
fn as_tex(value: &str) -> String {
    let character = |c: char| match c {
        '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '<' => "\\lt ".into(),
        '>' => "\\gt ".into(),
        '\\' | '&' | '^' | '"' => " ".into(),
        _ => c.into(),
    };
    value.chars().map(character).collect()
}

fn mathml(tex: &str, display_mode: DisplayMode) -> String {
    let storage = pulldown_latex::Storage::new();
    let events: Result<Vec<_>, _> = pulldown_latex::Parser::new(tex, &storage).collect();
    let mut html = String::new();
    let config = pulldown_latex::RenderConfig { display_mode, ..Default::default() };
    match events
        .map(|events| pulldown_latex::push_mathml(&mut html, events.into_iter().map(Ok::<_, std::fmt::Error>), config))
    {
        // Without a mathematics font, browsers draw the macron over a letter but not the overline.
        Ok(Ok(())) => html.replace('\u{203e}', "\u{af}"),
        _ => format!("<code class=\"error\" title=\"This TeX could not be read\">{}</code>", escaped(tex)),
    }
}

/// A picture file as an address that holds it, so that the page needs no other file.
pub fn image_address(r: &mut Interpreter, path: &str) -> String {
    let kind = match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        _ if path.starts_with("http://") || path.starts_with("https://") => return path.to_owned(),
        "svg" => "svg+xml",
        "png" => "png",
        "jpg" | "jpeg" => "jpeg",
        "gif" => "gif",
        "webp" => "webp",
        _ => "",
    };
    match r.host.files().read(path).ok().filter(|_| !kind.is_empty()) {
        Some(bytes) => data_address(kind, &bytes),
        None => {
            warn(format!(
                "the picture '{path}' was left out: it must be a PNG, JPEG, GIF, WebP or SVG file that exists"
            ));
            String::new()
        }
    }
}

pub fn data_address(image_kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{image_kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

pub fn highlighted(code: &str) -> String {
    let span = |(text, role)| match role {
        Some(role) => format!("<span class=\"{}\">{}</span>", format!("{role:?}").to_lowercase(), escaped(text)),
        None => escaped(text),
    };
    pieces(code).map(span).collect()
}
