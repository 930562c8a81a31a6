//! Text measured in terminal columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Align {
    Left,
    Centre,
    #[default]
    Right,
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

pub fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> usize {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// As much of the start of `text` as fits in `columns`.
pub fn cut(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let overflows = |c: char| {
        used += c.width().unwrap_or(1);
        used > columns
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

pub fn write_padded(out: &mut String, text: &str, columns: usize, align: Align) {
    let spare = columns.saturating_sub(width(text));
    let before = match align {
        Align::Left => 0,
        Align::Centre => spare / 2,
        Align::Right => spare,
    };
    out.extend(std::iter::repeat_n(' ', before));
    out.push_str(text);
    out.extend(std::iter::repeat_n(' ', spare - before));
}

pub fn pad(text: &str, columns: usize, align: Align) -> String {
    let mut padded = String::with_capacity(columns.max(text.len()));
    write_padded(&mut padded, text, columns, align);
    padded
}

/// Pads every text to the width of the widest.
pub fn justify<T: AsRef<str>>(texts: &[T], align: Align) -> Vec<String> {
    let columns = widest(texts);
    texts.iter().map(|text| pad(text.as_ref(), columns, align)).collect()
}

/// One paragraph in lines narrower than `columns`, as `strwrap` breaks it. The first line is
/// indented by `indent` and the others by `exdent`.
pub fn wrap(paragraph: &str, columns: usize, indent: usize, exdent: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut line, mut used, mut gap) = (" ".repeat(indent), indent, "");
    let mut pieces = paragraph.split([' ', '\t', '\n']).peekable();
    while let Some(word) = pieces.next() {
        if word.is_empty() {
            continue;
        }
        if !gap.is_empty() && used + gap.len() + width(word) >= columns {
            lines.push(std::mem::replace(&mut line, " ".repeat(exdent)));
            (used, gap) = (exdent, "");
        }
        line.extend([gap, word]);
        used += gap.len() + width(word);
        // Two spaces after a sentence are kept.
        let ends_sentence = word.trim_end_matches([')', '"', '\'']).ends_with(['.', '?', '!']);
        gap = if ends_sentence && pieces.peek() == Some(&"") { "  " } else { " " };
    }
    lines.push(if gap.is_empty() { String::new() } else { line });
    lines
}
