//! Finding, replacing and splitting by a pattern.

use super::pattern::{Dialect, Overrun, Pattern, Syntax, resume_after, single};
use super::strings::map_shared;
use super::{Strings, as_character};
use crate::library::prelude::*;

builtins! {
    /// The positions of the strings that match a regular expression.
    ///
    /// - value: `TRUE` to get the strings themselves.
    /// - fixed: `TRUE` to look for the pattern as plain text.
    /// - invert: `TRUE` to get those that do not match.
    ///
    /// > grep("^New", state.name, value = TRUE)
    "grep(pattern, x, ignore.case = FALSE, perl = FALSE, value = FALSE, fixed = FALSE, useBytes = FALSE, invert = FALSE)"
        => grep, refuses("useBytes");

    /// The strings that match a regular expression.
    ///
    /// > grepv("ber$", month.name)
    "grepv(pattern, x, ignore.case = FALSE, perl = FALSE, value = TRUE, fixed = FALSE, useBytes = FALSE, invert = FALSE)"
        => grep, refuses("useBytes");

    /// Whether each string matches a regular expression.
    ///
    /// - fixed: `TRUE` to look for the pattern as plain text.
    ///
    /// > grepl("[0-9]", c("week1", "intro"))
    "grepl(pattern, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)" => grepl, refuses("useBytes");

    /// Replaces the first match in each string.
    ///
    /// - replacement: the new text, in which `"\\1"` stands for the first group in parentheses.
    ///
    /// > sub("(\\w+), (\\w+)", "\\2 \\1", "Cox, Gertrude")
    "sub(pattern, replacement, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => replace::<false>, refuses("useBytes");

    /// Replaces every match in each string.
    ///
    /// - fixed: `TRUE` to look for the pattern as plain text.
    ///
    /// > gsub("[$,]", "", "$1,250.50")
    "gsub(pattern, replacement, x, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => replace::<true>, refuses("useBytes");

    /// Cuts each string wherever `split` matches, and gives a list with the pieces of each.
    ///
    /// - split: a regular expression, or `""` for single characters.
    ///
    /// > strsplit("2024-01-31", "-")[[1]]
    "strsplit(x, split, fixed = FALSE, perl = FALSE, useBytes = FALSE)" => strsplit, refuses("useBytes");
}

fn grepl(
    r: &mut Interpreter,
    source: Texts,
    texts: Strings,
    ignores_case: bool,
    perl: bool,
    fixed: bool,
) -> Result<Vec<Logical>> {
    let source = single(&source, "pattern")?;
    if source.is_na() {
        return Ok(vec![Logical::Na; texts.len()]);
    }
    let pattern = Pattern::compiled(r, &source, Syntax::new(ignores_case, perl, fixed), &texts)?;
    let test = |pattern: &Pattern, _: &mut String, text: &Str| {
        Ok::<_, Overrun>((!text.is_na() && pattern.is_match(text)?).into())
    };
    Ok(map_shared(&texts, &*pattern, test)?)
}

fn grep(
    r: &mut Interpreter,
    source: Texts,
    x: Value,
    ignores_case: bool,
    perl: bool,
    gives_values: bool,
    fixed: bool,
    inverts: bool,
) -> Result<Value> {
    let texts = as_character(r, x.clone())?;
    let matches = grepl(r, source, Strings(texts.clone()), ignores_case, perl, fixed)?;
    if matches.contains(&Logical::Na) {
        return Ok(if gives_values { vec![Str::NA; texts.len()].into() } else { vec![NA_INTEGER; texts.len()].into() });
    }
    let positions: Vec<usize> = (0..texts.len()).filter(|&i| matches[i].is_true() != inverts).collect();
    Ok(if gives_values {
        texts.value().gather(&positions).with("names", x.names_value().map(|names| names.gather(&positions)))
    } else {
        positions.iter().map(|&i| i as i32 + 1).collect()
    })
}

fn replace<const EVERY: bool>(
    r: &mut Interpreter,
    source: Texts,
    replacement: Texts,
    texts: Strings,
    ignores_case: bool,
    perl: bool,
    fixed: bool,
) -> Result<Value> {
    let (source, replacement) = (single(&source, "pattern")?, single(&replacement, "replacement")?);
    if source.is_na() {
        return Ok(Value::from(vec![Str::NA; texts.len()]).with_attributes_of(texts.value()));
    }
    let syntax = Syntax::new(ignores_case, perl, fixed);
    ensure!(!fixed || !source.is_empty(), "zero-length pattern");
    note_bare_dot(r, &source, syntax, &texts);
    let pattern = Pattern::compiled(r, &source, syntax, &texts)?;
    let template = Replacement::parse(&replacement, syntax.dialect);
    let replaced = map_shared(&texts, &*pattern, |pattern, buffer, text| {
        let has_match = !text.is_na() && template.apply::<EVERY>(pattern, text, buffer)?;
        Ok::<_, Overrun>(if has_match { replacement.map(|_| buffer.as_str()) } else { text.clone() })
    })?;
    Ok(Value::from(replaced).with_attributes_of(texts.value()))
}

/// `strsplit("1.2", ".")` gives only empty strings, which is seldom what was meant.
fn note_bare_dot(r: &mut Interpreter, source: &Str, syntax: Syntax, texts: &[Str]) {
    if source == "." && syntax.dialect != Dialect::Fixed && texts.iter().any(|text| text.contains('.')) {
        r.note_trap(
            "in a pattern, `.` matches any character",
            &["pass `fixed = TRUE` to match only full stops".into()],
        );
    }
}

struct Replacement<'a> {
    pieces: Vec<Piece<'a>>,
    has_groups: bool,
}

enum Piece<'a> {
    Literal(&'a str),
    Group(usize, Option<fn(&str) -> String>),
}

impl<'a> Replacement<'a> {
    fn parse(mut rest: &'a str, dialect: Dialect) -> Replacement<'a> {
        let mut pieces = Vec::new();
        let mut change_case: Option<fn(&str) -> String> = None;
        while let Some((literal, escaped)) = rest.split_once('\\').filter(|_| dialect != Dialect::Fixed) {
            pieces.push(Piece::Literal(literal));
            let letter;
            (letter, rest) = escaped.split_at(escaped.ceil_char_boundary(1));
            match (letter, letter.parse()) {
                (_, Ok(group @ 1..)) => pieces.push(Piece::Group(group, change_case)),
                ("U", _) if dialect == Dialect::Perl => change_case = Some(str::to_uppercase),
                ("L", _) if dialect == Dialect::Perl => change_case = Some(str::to_lowercase),
                ("E", _) if dialect == Dialect::Perl => change_case = None,
                _ => pieces.push(Piece::Literal(letter)),
            }
        }
        pieces.push(Piece::Literal(rest));
        Replacement { has_groups: pieces.iter().any(|piece| matches!(piece, Piece::Group(..))), pieces }
    }

    /// Writes `text` with its matches replaced, if it has any.
    fn apply<const EVERY: bool>(&self, pattern: &Pattern, text: &str, out: &mut String) -> Result<bool, Overrun> {
        let (mut next, mut copied) = (Some(0), None);
        while let Some(start) = next
            && let Some(found) = pattern.find(text, start)?
        {
            next = resume_after(text, &found).filter(|_| EVERY);
            // An empty match does not count right after another match.
            if copied == Some(found.end) {
                continue;
            }
            out.push_str(&text[copied.unwrap_or(0)..found.start]);
            copied = Some(found.end);
            let groups = if self.has_groups { pattern.groups(text, start, found)? } else { Default::default() };
            let group = |number: usize| groups.get(number).cloned().flatten().map_or("", |range| &text[range]);
            for piece in &self.pieces {
                match *piece {
                    Piece::Literal(literal) => out.push_str(literal),
                    Piece::Group(number, None) => out.push_str(group(number)),
                    Piece::Group(number, Some(change_case)) => out.push_str(&change_case(group(number))),
                }
            }
        }
        out.extend(copied.map(|end| &text[end..]));
        Ok(copied.is_some())
    }
}

fn strsplit(r: &mut Interpreter, x: Value, separators: Texts, fixed: bool, perl: bool) -> Result<Value> {
    let Some(texts) = x.slice::<Str>() else {
        return Err(error!("non-character argument").help("`as.character` turns numbers and factors into text"));
    };
    let syntax = Syntax::new(false, perl, fixed);
    let mut split_all = |texts: &[Str], separator: Option<&Str>| -> Result<Vec<Vec<Str>>> {
        let separator = &separator.cloned().unwrap_or_default();
        if separator.is_empty() {
            return Ok(map_shared(texts, &(), |(), _, text| Ok::<_, Overrun>(characters(text)))?);
        }
        note_bare_dot(r, separator, syntax, texts);
        let pattern = Pattern::compiled(r, separator, syntax, texts)?;
        Ok(map_shared(texts, &*pattern, |pattern, _, text| {
            if text.is_na() || separator.is_na() { Ok(vec![text.clone()]) } else { split(pattern, text) }
        })?)
    };
    let pieces = if separators.len() <= 1 {
        split_all(texts, separators.first())?
    } else {
        let each =
            texts.chunks(1).zip(separators.iter().cycle()).map(|(text, separator)| split_all(text, Some(separator)));
        each.collect::<Result<Vec<_>>>()?.concat()
    };
    Ok(pieces.into_iter().map(Value::from).collect::<Value>().with("names", x.names_value().cloned()))
}

fn characters(text: &Str) -> Vec<Str> {
    let Some(text) = text.get() else { return vec![Str::NA] };
    let mut pieces = Vec::with_capacity(text.len());
    pieces.extend(text.split_inclusive(|_| true).map(Str::from));
    pieces
}

/// Each search sees only what is left of the text, and an empty match at its start cuts off one character.
fn split(pattern: &Pattern, mut rest: &str) -> Result<Vec<Str>, Overrun> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let cut = match pattern.find(rest, 0)? {
            None => rest.len()..rest.len(),
            Some(found) if found.end == 0 => rest.ceil_char_boundary(1)..rest.ceil_char_boundary(1),
            Some(found) => found,
        };
        pieces.push(rest[..cut.start].into());
        rest = &rest[cut.end..];
    }
    Ok(pieces)
}
