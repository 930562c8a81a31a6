//! Where a pattern matches, and the text at those places.

use super::Strings;
use super::characters::byte_offset;
use super::pattern::{Dialect, Groups, Pattern, Syntax, resume_after, single};
use super::strings::recycled;
use crate::library::prelude::*;
use std::ops::Range;
use std::rc::Rc;

builtins! {
    /// Where the first match in each string begins, or -1. `regmatches` gives the text there.
    ///
    /// > regexpr("[0-9]+", "room 101")
    "regexpr(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => |r: &mut Interpreter, pattern, texts, ignores_case, perl, fixed|
            Search::new(r, pattern, texts, Syntax::new(ignores_case, perl, fixed))?.first_matches(),
            refuses("useBytes");

    /// Where all the matches in each string begin. `regmatches` gives the text there.
    ///
    /// > gregexpr("ss", "Mississippi")[[1]]
    "gregexpr(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => |r: &mut Interpreter, pattern, texts, ignores_case, perl, fixed|
            Search::new(r, pattern, texts, Syntax::new(ignores_case, perl, fixed))?.each(Search::all_matches),
            refuses("useBytes");

    /// Where the first match in each string begins, and then each of its groups in parentheses.
    ///
    /// > regmatches("BP 120/80", regexec("(\\d+)/(\\d+)", "BP 120/80"))
    "regexec(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => |r: &mut Interpreter, pattern, texts, ignores_case, perl, fixed|
            Search::new(r, pattern, texts, Syntax::new(ignores_case, perl, fixed))?.each(Search::first_groups),
            refuses("useBytes");

    /// Like `regexec`, for every match: a matrix with a column for each.
    ///
    /// > regmatches("a=1, b=2", gregexec("(\\w)=(\\d)", "a=1, b=2"))
    "gregexec(pattern, text, ignore.case = FALSE, perl = FALSE, fixed = FALSE, useBytes = FALSE)"
        => |r: &mut Interpreter, pattern, texts, ignores_case, perl, fixed|
            Search::new(r, pattern, texts, Syntax::new(ignores_case, perl, fixed))?.each(Search::all_groups),
            refuses("useBytes");

    /// Makes a data frame of the groups in parentheses, with a row for each string.
    ///
    /// - proto: a data frame with the names and types that the columns are to have.
    ///
    /// > strcapture("(\\d+)/(\\d+)", c("120/80", "145/95"), data.frame(high = integer(), low = integer()))
    "strcapture(pattern, x, proto, perl = FALSE, useBytes = FALSE)" => capture_columns, refuses("useBytes");

    /// The text that `regexpr`, `gregexpr` or `regexec` found.
    ///
    /// - invert: `TRUE` for the text between the matches.
    ///
    /// > note <- "from 12 to 15"
    /// > regmatches(note, gregexpr("[0-9]+", note))
    "regmatches(x, m, invert = FALSE)" => regmatches;

    /// Replaces the text that `regexpr` or `gregexpr` found.
    ///
    /// > note <- "from 12 to 15"
    /// > regmatches(note, gregexpr("[0-9]+", note)) <- list(c("noon", "three"))
    "`regmatches<-`(x, m, invert = FALSE, value)" => replace_matches;
}

struct Search {
    pattern: Rc<Pattern>,
    texts: Strings,
    /// The names of the groups. Only Perl's kind reports its groups.
    group_names: Vec<Str>,
    is_perl: bool,
    is_ascii: bool,
}

/// A match as R reports it, in characters counted from 1.
#[derive(Clone, Copy)]
struct Place {
    start: i32,
    length: i32,
}

impl Place {
    const NOWHERE: Place = Place { start: -1, length: -1 };
    const UNKNOWN: Place = Place { start: NA_INTEGER, length: NA_INTEGER };
    /// A group that took no part in the match.
    const UNUSED: Place = Place { start: 0, length: 0 };
}

/// Counts characters onward from the last place, so that many matches in a long text take linear time.
#[derive(Default)]
struct Counter {
    byte: usize,
    characters: i32,
}

impl Counter {
    fn place(&mut self, text: &str, range: Range<usize>) -> Place {
        let count = |range: Range<usize>| text[range].chars().count() as i32;
        self.characters +=
            count(self.byte.min(range.start)..range.start) - count(range.start.min(self.byte)..self.byte);
        self.byte = range.start;
        Place { start: self.characters + 1, length: count(range) }
    }
}

impl Search {
    fn new(r: &mut Interpreter, source: Texts, texts: Strings, syntax: Syntax) -> Result<Search> {
        let source = single(&source, "pattern")?;
        ensure!(!source.is_na(), "invalid 'pattern' argument");
        let pattern = Pattern::compiled(r, &source, syntax, &texts)?;
        let is_perl = syntax.dialect == Dialect::Perl;
        let group_names = if is_perl { pattern.group_names() } else { Vec::new() };
        let is_ascii = source.is_ascii() && texts.iter().all(|text| text.is_ascii());
        Ok(Search { pattern, texts, group_names, is_perl, is_ascii })
    }

    /// Up to `most` matches, each as its own place and then those of `group_count` groups.
    fn places(&self, text: &Str, most: usize, group_count: usize) -> Result<Vec<Place>> {
        let (mut places, mut counter) = (Vec::new(), Counter::default());
        let mut next = text.get().map(|_| 0);
        while let Some(start) = next
            && let Some(found) = self.pattern.find(text, start)?
        {
            places.push(counter.place(text, found.clone()));
            next = resume_after(text, &found).filter(|&next| next < text.len() && places.len() < most);
            let groups = if group_count > 0 { self.pattern.groups(text, start, found)? } else { Groups::new() };
            let group =
                |i: usize| groups.get(i).cloned().flatten().map_or(Place::UNUSED, |range| counter.place(text, range));
            places.extend((1..=group_count).map(group));
        }
        if places.is_empty() {
            places.resize(1 + group_count, if text.is_na() { Place::UNKNOWN } else { Place::NOWHERE });
        }
        Ok(places)
    }

    fn first_matches(&self) -> Result<Value> {
        let places = self.texts.iter().map(|text| self.places(text, 1, self.group_names.len()));
        Ok(self.with_captures(&places.collect::<Result<Vec<_>>>()?.concat()))
    }

    fn each(&self, search: fn(&Search, &Str) -> Result<Value>) -> Result<Value> {
        let answer = |text: &Str| if text.is_na() { Ok(positions(&[Place::UNKNOWN])) } else { search(self, text) };
        self.texts.iter().map(answer).collect()
    }

    fn all_matches(&self, text: &Str) -> Result<Value> {
        Ok(self.with_captures(&self.places(text, usize::MAX, self.group_names.len())?))
    }

    fn first_groups(&self, text: &Str) -> Result<Value> {
        let mut places = self.places(text, 1, self.pattern.group_names().len())?;
        places.truncate(if places[0].start < 0 { 1 } else { places.len() });
        let result = positions(&places).with("names", self.group_labels().filter(|_| places.len() > 1));
        Ok(self.with_units(if self.is_perl && self.is_ascii { result.with("useBytes", true) } else { result }))
    }

    fn all_groups(&self, text: &Str) -> Result<Value> {
        let rows = 1 + self.pattern.group_names().len();
        let places = self.places(text, usize::MAX, rows - 1)?;
        if places[0].start < 0 {
            return Ok(self.with_units(positions(&places[..1])));
        }
        let shaped = |cells: Value| Value::matrix(cells, rows, places.len() / rows);
        let starts: Value = places.iter().map(|place| place.start).collect();
        let result = starts.with("match.length", shaped(places.iter().map(|place| place.length).collect()));
        let result = self.with_units(result.with("useBytes", self.is_ascii.then_some(true)));
        Ok(shaped(result).with_dimnames([self.group_labels().into(), Value::Null]))
    }

    /// A label for the whole match and then for each group, if any group has a name.
    fn group_labels(&self) -> Option<Vec<Str>> {
        self.group_names.iter().any(|name| !name.is_empty()).then(|| [&[Str::EMPTY], &self.group_names[..]].concat())
    }

    fn with_units(&self, result: Value) -> Value {
        if self.is_ascii { result.with("index.type", "chars").with("useBytes", true) } else { result }
    }

    fn with_captures(&self, places: &[Place]) -> Value {
        let stride = 1 + self.group_names.len();
        let column = |j: usize| places.iter().copied().skip(j).step_by(stride);
        let result = self.with_units(positions(&column(0).collect::<Vec<_>>()));
        if self.group_names.is_empty() {
            return result;
        }
        let names = Value::from(&self.group_names[..]);
        let table = |measure: fn(Place) -> i32| {
            let cells: Value = (1..stride).flat_map(column).map(measure).collect();
            Value::matrix(cells, places.len() / stride, stride - 1).with_dimnames([Value::Null, names.clone()])
        };
        let result = result.with("capture.start", table(|place| place.start));
        result.with("capture.length", table(|place| place.length)).with("capture.names", names.clone())
    }
}

fn capture_columns(r: &mut Interpreter, source: Texts, texts: Strings, model: Value, perl: bool) -> Result<Value> {
    let Search { pattern, texts, .. } = Search::new(r, source, texts, Syntax::new(false, perl, false))?;
    ensure!(pattern.group_names().len() == model.len(), "The number of captures in 'pattern' != 'length(proto)'");
    let mut cells = vec![vec![Str::NA; texts.len()]; model.len()];
    for (i, text) in texts.iter().enumerate().filter(|(_, text)| !text.is_na()) {
        let Some(found) = pattern.find(text, 0)? else { continue };
        for (column, group) in cells.iter_mut().zip(pattern.groups(text, 0, found)?.into_iter().skip(1)) {
            column[i] = text[group.unwrap_or_default()].into();
        }
    }
    let typed = |(cells, like): (Vec<Str>, &Value)| {
        if like.is_factor() { Factor::from_values(&cells.into()) } else { Value::from(cells).coerced(like.kind()) }
    };
    let columns = cells.into_iter().zip(model.items().iter()).map(typed).collect::<Result<Value>>()?;
    r.call_on("as.data.frame", &columns.with("names", model.names_value().cloned()))
}

fn positions(places: &[Place]) -> Value {
    let lengths: Value = places.iter().map(|place| place.length).collect();
    places.iter().map(|place| place.start).collect::<Value>().with("match.length", lengths)
}

/// The bytes of each match in each text, read back from what a search gave.
fn byte_ranges(texts: &[Str], found: &Value) -> Result<Vec<Vec<Range<usize>>>> {
    ensure!(texts.len() == found.len(), "‘x’ and ‘m’ must have the same length");
    let read = |found: &Value| -> Result<Vec<Place>> {
        let lengths = found.attr("match.length").ok_or_else(|| error!("invalid match data"))?.integers()?;
        Ok(found.integers()?.iter().zip(&*lengths).map(|(&start, &length)| Place { start, length }).collect())
    };
    if found.is_list() {
        texts.iter().zip(&*found.items()).map(|(text, found)| Ok(locate(text, &read(found)?))).collect()
    } else {
        Ok(texts.iter().zip(read(found)?).map(|(text, place)| locate(text, &[place])).collect())
    }
}

fn locate(text: &str, places: &[Place]) -> Vec<Range<usize>> {
    let mut counter = Counter::default();
    let range = |place: &Place| {
        let skipped = place.start.max(1) - 1;
        if skipped < counter.characters {
            counter = Counter::default();
        }
        counter.byte += byte_offset(&text[counter.byte..], (skipped - counter.characters) as usize);
        counter.characters = skipped;
        counter.byte..counter.byte + byte_offset(&text[counter.byte..], place.length.max(0) as usize)
    };
    places.iter().filter(|place| place.start >= 0).map(range).collect()
}

/// The stretches before, between and after the matches.
fn gaps(text: &str, matches: &[Range<usize>]) -> Result<Vec<Range<usize>>> {
    ensure!(matches.is_sorted_by(|a, b| a.end <= b.start), "need non-overlapping matches for ‘invert = TRUE’");
    let starts = std::iter::once(0).chain(matches.iter().map(|found| found.end));
    Ok(starts.zip(matches.iter().map(|found| found.start).chain([text.len()])).map(|(start, end)| start..end).collect())
}

fn regmatches(texts: Strings, found: Value, inverts: Value) -> Result<Value> {
    let ranges = byte_ranges(&texts, &found)?;
    let (inverts, names) = (inverts.logicals()?.first().copied().unwrap_or_default(), texts.value().names_value());
    if inverts == Logical::False && !found.is_list() {
        let rows: Vec<usize> = (0..ranges.len()).filter(|&i| !ranges[i].is_empty()).collect();
        let parts = Value::texts(rows.iter().map(|&i| &texts[i][ranges[i][0].clone()]));
        return Ok(parts.with("names", names.map(|names| names.gather(&rows))));
    }
    let parts = |(i, (text, matches)): (usize, (&Str, Vec<Range<usize>>))| {
        let shape = if inverts == Logical::False && !matches.is_empty() { found.item(i) } else { Value::Null };
        let mut wanted = if inverts == Logical::False { Vec::new() } else { gaps(text, &matches)? };
        if inverts != Logical::True {
            wanted.extend(matches);
        }
        if inverts == Logical::Na {
            wanted.sort_by_key(|range| (range.start, range.end));
        }
        Ok(wanted.into_iter().map(|range| text.map(|text| &text[range])).collect::<Value>().with_shape_of(&shape))
    };
    Ok(texts.iter().zip(ranges).enumerate().map(parts).collect::<Result<Value>>()?.with("names", names.cloned()))
}

fn replace_matches(texts: Strings, found: Value, inverts: bool, replacements: Value) -> Result<Value> {
    let (replacements, mut used) = (replacements.items(), 0);
    let replace = |(text, matches): (&Str, Vec<Range<usize>>)| {
        let targets = if inverts { gaps(text, &matches)? } else { matches };
        let own = recycled(&replacements, used).unwrap_or(&Value::Null).strings()?;
        // After `regexpr`, only the strings that matched take a replacement.
        used += usize::from(found.is_list() || !targets.is_empty());
        ensure!(targets.is_empty() || !own.is_empty(), "must have replacement values for matches");
        ensure!(!own.iter().any(Str::is_na), "missing replacement values are not allowed");
        let mut out = String::new();
        for (i, kept) in gaps(text, &targets)?.into_iter().enumerate() {
            out.extend([&text[kept], recycled(&own, i).filter(|_| i < targets.len()).map_or("", Str::as_str)]);
        }
        Ok(text.map(|_| out))
    };
    let replaced = texts.iter().zip(byte_ranges(&texts, &found)?).map(replace).collect::<Result<Value>>()?;
    Ok(replaced.with("names", texts.value().names_value().cloned()))
}
