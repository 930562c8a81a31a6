//! Splitting text into fields by R's rules, which differ from those of CSV: a quote may open anywhere
//! in a separated field, there may be several kinds of quote, and white space can be the separator.

use crate::library::prelude::*;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Dialect {
    /// `None` for any run of white space.
    pub separator: Option<u8>,
    pub quotes: Str,
    pub comment: Option<u8>,
    pub strips_white: bool,
    /// Whether to refuse a quote in the middle of a field that would swallow the following lines.
    pub is_wary: bool,
}

/// A `sep` or `comment.char` argument.
pub fn single_byte(text: &str, name: &str) -> Result<Option<u8>> {
    ensure!(text.len() <= 1, "invalid '{name}' value: must be one byte");
    Ok(text.bytes().next())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Separator,
    Quote,
    Comment,
    LineEnd,
}

pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub ends_line: bool,
}

impl Field<'_> {
    /// What a short line is filled out with.
    pub const ABSENT: Field<'static> = Field { text: Cow::Borrowed(""), ends_line: true };

    /// Whether a line that starts with this field has nothing on it.
    pub fn is_blank_line(&self) -> bool {
        self.ends_line && self.text.is_empty()
    }
}

/// A quote at this position has no partner.
#[derive(Clone, Copy, Debug)]
pub struct OpenQuote(pub usize);

impl OpenQuote {
    pub fn error(self, text: &str) -> Error {
        error!("the quote on line {} is never closed", line_number(text, self.0))
            .help(line_shown(text, self.0))
            .help("remove the mark, or read with `quote = \"\"` if no mark in the file is meant as a quote")
    }
}

/// The fields of one line, or of several if a quote spans them.
pub struct Record<'a> {
    pub start: usize,
    pub end: usize,
    pub cells: Vec<Cow<'a, str>>,
}

/// A cursor over the fields of a text.
pub struct Fields<'a> {
    pub position: usize,
    /// Whether white space has been stripped from any field.
    pub has_stripped: bool,
    text: &'a str,
    dialect: &'a Dialect,
    roles: [Role; 256],
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a str, position: usize, dialect: &'a Dialect) -> Fields<'a> {
        let mut roles = [Role::Plain; 256];
        let mut assign = |bytes: &[u8], role| {
            bytes.iter().filter(|byte| byte.is_ascii()).for_each(|&byte| roles[usize::from(byte)] = role);
        };
        match dialect.separator {
            Some(separator) => {
                assign(dialect.quotes.as_bytes(), Role::Quote);
                assign(&[separator], Role::Separator);
            }
            None => assign(b" \t", Role::Separator),
        }
        assign(dialect.comment.as_slice(), Role::Comment);
        assign(b"\n", Role::LineEnd);
        Fields { position, has_stripped: false, text, dialect, roles }
    }

    pub fn is_finished(&self) -> bool {
        self.position >= self.text.len()
    }

    /// The next field. Past the end of the text, it is empty and ends its line.
    #[inline(always)]
    pub fn field(&mut self) -> Result<Field<'a>, OpenQuote> {
        let text = if self.dialect.separator.is_some() { self.separated()? } else { self.word()? };
        let role = self.role();
        match role {
            Role::Separator => self.position += 1,
            Role::LineEnd => self.position = self.text.len().min(self.position + 1),
            Role::Comment => self.skip_line(),
            Role::Plain | Role::Quote => {}
        }
        Ok(Field { text, ends_line: matches!(role, Role::LineEnd | Role::Comment) })
    }

    /// The remaining fields of the line.
    pub fn record(&mut self) -> Result<Record<'a>, OpenQuote> {
        let (start, mut cells) = (self.position, Vec::new());
        loop {
            let field = self.field()?;
            cells.push(field.text);
            if field.ends_line {
                return Ok(Record { start, end: self.position, cells });
            }
        }
    }

    pub fn records(mut self) -> impl Iterator<Item = Result<Record<'a>, OpenQuote>> {
        std::iter::from_fn(move || {
            (!self.is_finished()).then(|| self.record().inspect_err(|_| self.position = self.text.len()))
        })
    }

    pub fn skip_line(&mut self) {
        self.position = skip_lines(self.text, self.position, 1);
    }

    #[inline]
    fn role(&self) -> Role {
        self.text.as_bytes().get(self.position).map_or(Role::LineEnd, |&byte| self.roles[usize::from(byte)])
    }

    /// The run of bytes that have this role.
    #[inline(always)]
    fn run_of(&mut self, role: Role) -> &'a str {
        let rest = &self.text[self.position..];
        let length = rest.bytes().position(|byte| self.roles[usize::from(byte)] != role).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    #[inline(always)]
    fn separated(&mut self) -> Result<Cow<'a, str>, OpenQuote> {
        let plain = self.run_of(Role::Plain);
        if self.role() == Role::Quote { self.with_quotes(plain) } else { Ok(self.stripped(plain, str::trim).into()) }
    }

    #[inline(always)]
    fn stripped(&mut self, text: &'a str, trim: impl Fn(&str) -> &str) -> &'a str {
        let is_solid = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        if !self.dialect.strips_white || (is_solid(text.as_bytes().first()) && is_solid(text.as_bytes().last())) {
            return text;
        }
        let trimmed = trim(text);
        self.has_stripped |= trimmed.len() < text.len();
        trimmed
    }

    /// A separated field whose first quote is at the cursor, after `before`.
    #[inline]
    fn with_quotes(&mut self, before: &'a str) -> Result<Cow<'a, str>, OpenQuote> {
        let opening = self.position;
        let first = self.quoted()?;
        if before.is_empty() && !matches!(self.role(), Role::Plain | Role::Quote) {
            return Ok(first);
        }
        let mut text = [self.stripped(before, str::trim_start), &first].concat();
        let mut is_irregular = !before.trim().is_empty();
        loop {
            let plain = self.run_of(Role::Plain);
            is_irregular |= !plain.trim().is_empty();
            if self.role() != Role::Quote {
                let is_runaway = self.dialect.is_wary && is_irregular && text.contains('\n');
                let text = text + self.stripped(plain, str::trim_end);
                return if is_runaway { Err(OpenQuote(opening)) } else { Ok(text.into()) };
            }
            text.extend([plain, &self.quoted()?]);
        }
    }

    /// What lies between the quote at the cursor and its partner. A doubled quote stands for itself.
    #[inline]
    fn quoted(&mut self) -> Result<Cow<'a, str>, OpenQuote> {
        let (bytes, opening) = (self.text.as_bytes(), self.position);
        let (quote, mut has_doubles) = (bytes[opening], false);
        loop {
            self.position += 2 + memchr::memchr(quote, &bytes[self.position + 1..]).ok_or(OpenQuote(opening))?;
            if bytes.get(self.position) != Some(&quote) {
                break;
            }
            has_doubles = true;
        }
        let (mark, inside) = (&self.text[opening..=opening], &self.text[opening + 1..self.position - 1]);
        Ok(if has_doubles { inside.replace(&mark.repeat(2), mark).into() } else { inside.into() })
    }

    /// A field among white space, where a quote counts only at the start, and a backslash escapes one.
    fn word(&mut self) -> Result<Cow<'a, str>, OpenQuote> {
        self.run_of(Role::Separator);
        let quote =
            self.text[self.position..].chars().next().filter(|&c| c.is_ascii() && self.dialect.quotes.contains(c));
        let word = match quote {
            Some(quote) => self.quoted_word(quote)?.into(),
            None => self.run_of(Role::Plain).into(),
        };
        self.run_of(Role::Separator);
        Ok(word)
    }

    fn quoted_word(&mut self, quote: char) -> Result<String, OpenQuote> {
        let mut word = String::new();
        let mut characters = self.text[self.position + 1..].chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' => match characters.next() {
                    Some(escaped) if escaped == quote => word.push(quote),
                    other => word.extend(std::iter::once('\\').chain(other)),
                },
                _ if character == quote => {
                    self.position = self.text.len() - characters.as_str().len();
                    return Ok(word);
                }
                _ => word.push(character),
            }
        }
        Err(OpenQuote(self.position))
    }
}

impl Record<'_> {
    pub fn is_blank_line(&self) -> bool {
        matches!(&self.cells[..], [only] if only.is_empty())
    }
}

/// The position after `count` line endings, or the end of the text.
pub fn skip_lines(text: &str, position: usize, count: usize) -> usize {
    let Some(last) = count.checked_sub(1) else { return position };
    let ending = memchr::memchr_iter(b'\n', &text.as_bytes()[position..]).nth(last);
    ending.map_or(text.len(), |offset| position + offset + 1)
}

pub fn line_number(text: &str, position: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..position]).count()
}

/// A line of help that shows the line around a position.
pub fn line_shown(text: &str, position: usize) -> String {
    let start = text[..position].rfind('\n').map_or(0, |ending| ending + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    format!("line {} is {}", line_number(text, position), crate::library::files::excerpt(line))
}
