//! The parts of an R Markdown or Quarto file: its header, its prose and its chunks of code.

use crate::library::prelude::*;
use crate::syntax::Span;

pub struct Document {
    pub name: String,
    /// The `key: value` lines of the YAML header, at any depth.
    header: Vec<(String, Excerpt)>,
    pub parts: Vec<Part>,
}

pub enum Part {
    Prose(Excerpt),
    Chunk(Chunk),
}

pub struct Chunk {
    /// What follows the label in `{r label, echo = FALSE}`.
    pub arguments: Excerpt,
    /// The `#| key: value` lines.
    pub settings: Vec<(String, Excerpt)>,
    pub code: Excerpt,
}

/// Some of the file's text, and how many lines come before it.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub text: String,
    pub lines_before: usize,
}

impl Excerpt {
    /// The text after enough blank lines that a diagnostic names the file's own line.
    pub fn in_place(&self) -> String {
        "\n".repeat(self.lines_before) + &self.text
    }

    fn of(lines: &[&str], range: std::ops::Range<usize>) -> Excerpt {
        Excerpt { lines_before: range.start, text: lines[range].iter().flat_map(|line| [line, "\n"]).collect() }
    }
}

impl Document {
    pub fn of_script(name: &str, text: &str) -> Document {
        let chunk = Chunk {
            arguments: Excerpt::default(),
            settings: Vec::new(),
            code: Excerpt { text: text.to_owned(), lines_before: 0 },
        };
        Document { name: name.to_owned(), header: Vec::new(), parts: vec![Part::Chunk(chunk)] }
    }

    pub fn parse(r: &mut Interpreter, name: &str, text: &str) -> Result<Document> {
        let lines: Vec<&str> = text.lines().collect();
        let (header, mut prose_start) = header(&lines);
        let mut parts = Vec::new();
        let mut next = prose_start;
        while let Some((opening, fence, info)) =
            (next..lines.len()).find_map(|i| fence_of(lines[i]).map(|(fence, info)| (i, fence, info)))
        {
            let is_closing =
                |&i: &usize| fence_of(lines[i]).is_some_and(|(closing, rest)| closing >= fence && rest.is_empty());
            let closing = (opening + 1..lines.len()).find(is_closing);
            next = closing.map_or(lines.len(), |closing| closing + 1);
            let Some(arguments) = chunk_arguments(info) else { continue };
            let runs_into_next = |closing: &usize| {
                (opening + 1..*closing)
                    .any(|i| fence_of(lines[i]).and_then(|(_, info)| chunk_arguments(info)).is_some())
            };
            let Some(closing) = closing.filter(|closing| !runs_into_next(closing)) else {
                let place = Excerpt::of(&lines, opening..opening + 1).in_place();
                let span = Span { source: r.add_source(name, &place), start: opening as u32, end: place.len() as u32 };
                return Err(error!("this chunk is never closed")
                    .help("end it with a line of three backticks")
                    .at(span));
            };
            let settings: Vec<_> =
                (opening + 1..closing).map_while(|i| setting(lines[i].trim_start().strip_prefix("#|")?, i)).collect();
            let code = Excerpt::of(&lines, opening + 1 + settings.len()..closing);
            parts.push(Part::Prose(Excerpt::of(&lines, prose_start..opening)));
            parts.push(Part::Chunk(Chunk {
                arguments: Excerpt { text: arguments.to_owned(), lines_before: opening },
                settings,
                code,
            }));
            prose_start = next;
        }
        parts.push(Part::Prose(Excerpt::of(&lines, prose_start..lines.len())));
        Ok(Document { name: name.to_owned(), header, parts })
    }

    pub fn setting(&self, key: &str) -> Option<&Excerpt> {
        self.header.iter().find(|(own, _)| own == key).map(|(_, value)| value).filter(|value| !value.text.is_empty())
    }

    pub fn header(&self) -> &[(String, Excerpt)] {
        &self.header
    }
}

/// The settings between two `---` lines at the top, and the line after them.
fn header(lines: &[&str]) -> (Vec<(String, Excerpt)>, usize) {
    let start = lines.iter().position(|line| !line.trim().is_empty()).filter(|&i| lines[i].trim_end() == "---");
    let Some((start, end)) = start.and_then(|start| {
        Some((start, (start + 1..lines.len()).find(|&i| matches!(lines[i].trim_end(), "---" | "..."))?))
    }) else {
        return (Vec::new(), 0);
    };
    let mut settings: Vec<(String, Excerpt)> = Vec::new();
    for (i, line) in lines.iter().enumerate().take(end).skip(start + 1) {
        let item = line.trim_start().strip_prefix("- ").map(|item| item.trim_start_matches("name:"));
        // A list, such as several authors, and a value that runs over several lines are each joined up.
        match (item, setting(line, i), settings.last_mut()) {
            (None, Some(setting), _) => settings.push(setting),
            (_, _, Some((_, value))) if !line.trim_start().starts_with('#') => {
                let separator = if value.text.is_empty() {
                    ""
                } else if item.is_some() {
                    ", "
                } else {
                    " "
                };
                value.text.extend([separator, &unquoted(item.unwrap_or(line))]);
            }
            _ => {}
        }
    }
    (settings, end + 1)
}

/// `fig-width: 5`, with the key spelt `fig.width`.
fn setting(line: &str, lines_before: usize) -> Option<(String, Excerpt)> {
    let (key, value) =
        line.trim().split_once(':').filter(|(key, _)| key.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)))?;
    Some((key.replace('-', "."), Excerpt { text: unquoted(value), lines_before }))
}

fn unquoted(value: &str) -> String {
    let between = |mark| value.trim().strip_prefix(mark)?.strip_suffix(mark);
    match (between('"'), between('\'')) {
        (Some(inner), _) => inner.replace("\\\"", "\"").replace("\\\\", "\\"),
        (_, Some(inner)) => inner.replace("''", "'"),
        _ => value.trim().trim_start_matches(['|', '>']).to_owned(),
    }
}

/// The number of backticks that start a fence, and what follows them.
fn fence_of(line: &str) -> Option<(usize, &str)> {
    let (line, info) = (line.trim_start(), line.trim_start().trim_start_matches('`'));
    (line.len() - info.len() >= 3 && (!info.contains('`') || info.trim_start().starts_with('{')))
        .then(|| (line.len() - info.len(), info.trim()))
}

/// The arguments in `{r label, echo = FALSE}`, if that opens a chunk of R.
fn chunk_arguments(info: &str) -> Option<&str> {
    let inside = info.strip_prefix('{')?.strip_suffix('}')?.trim_start().strip_prefix(['r', 'R'])?;
    let arguments = inside.trim_start_matches([' ', ',']);
    let (first, rest) = arguments.split_once(',').unwrap_or((arguments, ""));
    let after_label = match first.split_once('=') {
        Some((words, _)) => &arguments[words.trim_end().rfind(' ').map_or(0, |space| space + 1)..],
        None => rest,
    };
    (inside.is_empty() || arguments.len() < inside.len()).then_some(after_label)
}
