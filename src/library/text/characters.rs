//! Counting, taking and repeating the characters of strings.

use super::Strings;
use super::strings::recycled;
use crate::display::text::{cut, width};
use crate::library::prelude::*;
use crate::value::{checked_length, recycle};

builtins! {
    /// How many characters each string has. For how many strings there are, use `length`.
    ///
    /// > nchar(c("one", "three"))
    "nchar(x, type = \"chars\", allowNA = FALSE, keepNA = NA)" => nchar;

    /// Whether each string has any characters at all.
    ///
    /// > nzchar(c("a", ""))
    "nzchar(x, keepNA = FALSE)" => nzchar;

    /// The characters of each string from position `start` to position `stop`.
    ///
    /// > substr("statistics", 1, 4)
    "substr(x, start, stop)" => |x: Strings, start, stop| substrings(&x, x.len(), start, stop);

    /// Like `substr`, but goes to the end unless told otherwise, and can take several parts of one string.
    ///
    /// > substring("median", 1:3, 3:5)
    "substring(text, first, last = 1000000L)" => substring;

    /// Overwrites some characters of each string.
    ///
    /// > word <- "mean"
    /// > substr(word, 1, 1) <- "b"
    "`substr<-`(x, start, stop, value)" => overwrite;

    /// Overwrites characters of each string from a position on.
    ///
    /// > word <- "mean"
    /// > substring(word, 3) <- "nu"
    "`substring<-`(text, first, last = 1000000L, value)" => overwrite;

    /// Cuts each string to a width.
    ///
    /// > strtrim("temperature", 4)
    "strtrim(x, width)" => strtrim;

    /// Repeats each string.
    ///
    /// > strrep("*", 1:3)
    "strrep(x, times)" => strrep;

    /// Whether each string begins with `prefix`.
    ///
    /// > startsWith(c("Sepal.Width", "Species"), "Sepal")
    "startsWith(x, prefix)" => |x, prefix| test_pairs(x, prefix, |text, part| text.starts_with(part));

    /// Whether each string ends with `suffix`.
    ///
    /// > endsWith(c("marks.csv", "notes.txt"), ".csv")
    "endsWith(x, suffix)" => |x, suffix| test_pairs(x, suffix, |text, part| text.ends_with(part));
}

fn nchar(x: Value, unit: Str, _allows_na: bool, keeps_na: Value) -> Result<Value> {
    if x.is_factor() {
        return Err(error!("'nchar()' requires a character vector").help("`as.character` gives a factor's labels"));
    }
    let unit = ["bytes", "chars", "width"].into_iter().find(|name| !unit.is_empty() && name.starts_with(unit.as_str()));
    let measure: fn(&str) -> usize = match unit {
        Some("bytes") => str::len,
        Some("chars") => |text| if text.is_ascii() { text.len() } else { text.chars().count() },
        Some(_) => width,
        None => bail!("invalid 'type' argument"),
    };
    let keeps_na = keeps_na.logicals()?.first().and_then(|flag| flag.get()).unwrap_or(unit != Some("width"));
    let texts = Texts::from_value(x, "x")?;
    let count = |text: &Str| if keeps_na && text.is_na() { NA_INTEGER } else { measure(text) as i32 };
    Ok(texts.iter().map(count).collect::<Value>().with_shape_of(texts.value()))
}

fn nzchar(x: Value, keeps_na: Value) -> Result<Value> {
    ensure!(!x.is_factor(), "'nzchar()' requires a character vector");
    let test = |text: &Str| if keeps_na.is_true() && text.is_na() { Logical::Na } else { (!text.is_empty()).into() };
    Ok(Texts::from_value(x, "x")?.iter().map(test).collect())
}

/// The byte at which the character with this index, counted from 0, begins, or else the end.
pub(super) fn byte_offset(text: &str, characters: usize) -> usize {
    match text.as_bytes().get(..characters.min(text.len())) {
        Some(start) if start.is_ascii() => start.len(),
        _ => text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset),
    }
}

/// The bytes of the characters from `first` to `last`, counted from 1.
fn byte_range(text: &str, first: i32, last: i32, offsets: Option<&[usize]>) -> std::ops::Range<usize> {
    let skipped = first.max(1) as usize - 1;
    let start = offsets
        .map_or_else(|| byte_offset(text, skipped), |offsets| offsets.get(skipped).copied().unwrap_or(text.len()));
    start..start + byte_offset(&text[start..], (last.max(0) as usize).saturating_sub(skipped))
}

/// Calls `edit` with the index, text and byte range of each of `count` parts. Any `NA` gives `NA`.
fn map_parts(
    texts: &Texts,
    count: usize,
    (firsts, lasts): (Value, Value),
    edit: impl Fn(usize, &str, std::ops::Range<usize>) -> Str,
) -> Result<Value> {
    let (firsts, lasts) = (firsts.integers()?, lasts.integers()?);
    ensure!(count == 0 || (!firsts.is_empty() && !lasts.is_empty()), "invalid substring arguments");
    // Many parts of one long text would otherwise each count from its start.
    let offsets: Option<Vec<usize>> = match &texts[..] {
        [text] if count > 1 => Some(text.char_indices().map(|(offset, _)| offset).collect()),
        _ => None,
    };
    let part = |i: usize| {
        let position = |positions| recycled::<i32>(positions, i).copied().filter(|position| !position.is_na());
        let text = recycled(texts, i)?.get()?;
        Some(edit(i, text, byte_range(text, position(&firsts)?, position(&lasts)?, offsets.as_deref())))
    };
    let parts: Value = (0..count).map(|i| part(i).unwrap_or(Str::NA)).collect();
    Ok(if count == texts.len() { parts.with_attributes_of(texts.value()) } else { parts })
}

fn substrings(texts: &Texts, count: usize, firsts: Value, lasts: Value) -> Result<Value> {
    map_parts(texts, count, (firsts, lasts), |_, text, range| text[range].into())
}

fn substring(texts: Strings, firsts: Value, lasts: Value) -> Result<Value> {
    let count = if texts.is_empty() { 0 } else { texts.len().max(firsts.len()).max(lasts.len()) };
    substrings(&texts, count, firsts, lasts)
}

fn overwrite(x: Value, firsts: Value, lasts: Value, replacements: Texts) -> Result<Value> {
    ensure!(x.is_character(), "replacing substrings in a non-character object");
    ensure!(x.is_empty() || !replacements.is_empty(), "invalid value");
    map_parts(&Texts::from_value(x.clone(), "x")?, x.len(), (firsts, lasts), |i, text, range| {
        recycled(&replacements, i).unwrap_or(&Str::NA).map(|new| {
            let count = text[range.clone()].chars().count().min(new.chars().count());
            let (before, rest) = text.split_at(range.start);
            [before, &new[..byte_offset(new, count)], &rest[byte_offset(rest, count)..]].concat()
        })
    })
}

fn strtrim(texts: Strings, widths: Value) -> Result<Value> {
    let widths = widths.integers()?;
    let fits = texts.is_empty()
        || (!widths.is_empty() && (widths.len() > texts.len() || texts.len().is_multiple_of(widths.len())));
    ensure!(fits && widths.iter().all(|&width| width >= 0), "invalid 'width' argument");
    let trimmed =
        texts.iter().zip(widths.iter().cycle()).map(|(text, &most)| text.map(|text| cut(text, most as usize)));
    Ok(trimmed.collect::<Value>().with_attributes_of(texts.value()))
}

fn strrep(texts: Strings, times: Value) -> Result<Value> {
    let times = times.integers()?;
    ensure!(times.iter().all(|&count| count >= 0 || count.is_na()), "invalid 'times' value");
    let sizes = recycle::zip(&texts, &times, |text, &count| text.len() as f64 * f64::from(count.max(0)));
    checked_length(sizes.iter().sum())?;
    let repeat =
        |text: &Str, &count: &i32| if count.is_na() { Str::NA } else { text.map(|text| text.repeat(count as usize)) };
    let repeated = Value::from(recycle::zip(&texts, &times, repeat));
    let names = texts.value().names_value().filter(|names| names.len() == repeated.len()).cloned();
    Ok(repeated.with("names", names))
}

fn test_pairs(texts: Value, parts: Value, test: fn(&str, &str) -> bool) -> Result<Vec<Logical>> {
    let (Some(texts), Some(parts)) = (texts.slice::<Str>(), parts.slice::<Str>()) else {
        return Err(error!("non-character object(s)").help("`as.character` turns numbers and factors into text"));
    };
    Ok(recycle::zip(texts, parts, |text, part| text.get().zip(part.get()).map(|(text, part)| test(text, part)).into()))
}
