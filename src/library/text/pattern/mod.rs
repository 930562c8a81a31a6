//! Patterns of R's three kinds, compiled once and kept.

mod translate;

use crate::library::prelude::*;
use memchr::memmem::Finder;
use regex_automata::{Anchored, Input, MatchKind, meta};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;
use translate::{Translation, translate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// POSIX's extended expressions, R's default.
    Extended,
    Perl,
    Fixed,
}

/// How a pattern is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Syntax {
    pub dialect: Dialect,
    pub ignores_case: bool,
    /// Perl's `$` also matches before a last newline. That needs the slow engine, so it is asked for only if there is one.
    meets_last_newline: bool,
}

impl Syntax {
    /// From the arguments `ignore.case`, `perl` and `fixed`.
    pub fn new(ignores_case: bool, is_perl: bool, is_fixed: bool) -> Syntax {
        for (_, name) in [(ignores_case, "ignore.case"), (is_perl, "perl")].iter().filter(|flag| is_fixed && flag.0) {
            warn(format!("argument '{name} = TRUE' will be ignored"));
        }
        let dialect = match (is_fixed, is_perl) {
            (true, _) => Dialect::Fixed,
            (_, true) => Dialect::Perl,
            _ => Dialect::Extended,
        };
        Syntax { dialect, ignores_case, meets_last_newline: false }
    }
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Literal(Box<Finder<'static>>),
    /// Any one of some ASCII characters, as in `[$,]`, with a bit for each. On short text a plain scan is fastest.
    OneOf(u128),
    /// Runs in linear time. POSIX wants the longest of several alternatives, which `longest` finds.
    Automaton {
        first: meta::Regex,
        longest: Option<meta::Regex>,
    },
    /// For back-references and look-around.
    Backtracking(Box<fancy_regex::Regex>),
}

/// A search that was given up, because it would take too long.
#[derive(Debug)]
pub struct Overrun;

impl From<fancy_regex::Error> for Overrun {
    fn from(_: fancy_regex::Error) -> Overrun {
        Overrun
    }
}

impl From<Overrun> for Error {
    fn from(_: Overrun) -> Error {
        error!("the regular expression needs too much backtracking on this text")
    }
}

/// The bytes that each group matched, the whole match first.
pub type Groups = smallvec::SmallVec<[Option<Range<usize>>; 4]>;

#[derive(Default)]
struct Cache(FxHashMap<(Str, Syntax), Rc<Pattern>>);

const MOST_CACHED: usize = 256;

impl Pattern {
    /// The pattern, ready for searching `texts`.
    pub fn compiled(r: &mut Interpreter, source: &Str, mut syntax: Syntax, texts: &[Str]) -> Result<Rc<Pattern>> {
        syntax.meets_last_newline =
            syntax.dialect == Dialect::Perl && source.contains('$') && texts.iter().any(|text| text.ends_with('\n'));
        let Cache(cache) = r.state();
        if let Some(pattern) = cache.get(&(source.clone(), syntax)) {
            return Ok(pattern.clone());
        }
        let pattern = Rc::new(Pattern::new(source, syntax).map_err(|reason| invalid(source, syntax, &reason))?);
        if cache.len() >= MOST_CACHED {
            cache.clear();
        }
        cache.insert((source.clone(), syntax), pattern.clone());
        Ok(pattern)
    }

    fn new(source: &str, syntax: Syntax) -> Result<Pattern, String> {
        let is_plain = !syntax.ignores_case && !source.contains(|c| r"\^$.|?*+()[{".contains(c));
        if syntax.dialect == Dialect::Fixed || (is_plain && !source.is_empty()) {
            return Ok(Pattern::Literal(Box::new(Finder::new(source).into_owned())));
        }
        if let Some(set) = ascii_set(source).filter(|_| !syntax.ignores_case) {
            return Ok(Pattern::OneOf(set));
        }
        let Translation { code, needs_backtracking, prefers_longest } = translate(source, syntax)?;
        let build = |kind| meta::Regex::builder().configure(meta::Config::new().match_kind(kind)).build(&code).ok();
        match (!needs_backtracking).then(|| build(MatchKind::LeftmostFirst)).flatten() {
            Some(first) => {
                Ok(Pattern::Automaton { first, longest: prefers_longest.then(|| build(MatchKind::All)).flatten() })
            }
            None => fancy_regex::Regex::new(&code)
                .map(|regex| Pattern::Backtracking(Box::new(regex)))
                .map_err(|_| "Invalid regexp".into()),
        }
    }

    pub fn is_match(&self, text: &str) -> Result<bool, Overrun> {
        Ok(match self {
            Pattern::Literal(_) | Pattern::OneOf(_) => self.find(text, 0)?.is_some(),
            Pattern::Automaton { first, .. } => first.is_match(text),
            Pattern::Backtracking(regex) => regex.is_match(text)?,
        })
    }

    /// The first match that begins at byte `start` or later.
    #[inline]
    pub fn find(&self, text: &str, start: usize) -> Result<Option<Range<usize>>, Overrun> {
        Ok(match self {
            Pattern::Literal(finder) => {
                finder.find(&text.as_bytes()[start..]).map(|at| start + at..start + at + finder.needle().len())
            }
            Pattern::OneOf(set) => {
                let is_member = |&byte: &u8| byte.is_ascii() && (set >> byte) & 1 == 1;
                text.as_bytes()[start..].iter().position(is_member).map(|at| start + at..start + at + 1)
            }
            Pattern::Automaton { first, longest } => first.search(&Input::new(text).range(start..)).map(|found| {
                let anchored = Input::new(text).range(found.start()..).anchored(Anchored::Yes);
                let end = longest.as_ref().and_then(|longest| longest.search_half(&anchored));
                found.start()..end.map_or(found.end(), |end| end.offset())
            }),
            Pattern::Backtracking(regex) => regex.find_from_pos(text, start)?.map(|found| found.range()),
        })
    }

    /// The groups of the match that [`Pattern::find`] gave when searching from `start`.
    pub fn groups(&self, text: &str, start: usize, whole: Range<usize>) -> Result<Groups, Overrun> {
        let capture = |regex: &meta::Regex| -> Groups {
            let mut captures = regex.create_captures();
            regex.search_captures(&Input::new(text).range(whole.clone()).anchored(Anchored::Yes), &mut captures);
            captures.iter().map(|span| Some(span?.range())).collect()
        };
        Ok(match self {
            Pattern::Literal(_) | Pattern::OneOf(_) => Groups::from_iter([Some(whole)]),
            Pattern::Automaton { first, longest } => match (capture(first), longest) {
                (shorter, Some(longest)) if shorter.first() != Some(&Some(whole.clone())) => capture(longest),
                (groups, _) => groups,
            },
            Pattern::Backtracking(regex) => match regex.captures_from_pos(text, start)? {
                Some(captures) => captures.iter().map(|group| Some(group?.range())).collect(),
                None => Groups::new(),
            },
        })
    }

    /// The name of each group in parentheses, or `""`.
    pub fn group_names(&self) -> Vec<Str> {
        let name = |name: Option<&str>| name.unwrap_or_default().into();
        match self {
            Pattern::Literal(_) | Pattern::OneOf(_) => Vec::new(),
            Pattern::Automaton { first, .. } => {
                first.group_info().all_names().skip(1).map(|entry| name(entry.2)).collect()
            }
            Pattern::Backtracking(regex) => regex.capture_names().skip(1).map(name).collect(),
        }
    }
}

/// The members of a pattern that is only a list of characters in brackets, with no range, class or escape.
fn ascii_set(source: &str) -> Option<u128> {
    let members = source.strip_prefix('[')?.strip_suffix(']')?;
    let is_plain = !members.is_empty() && members.is_ascii() && !members.contains(['[', ']', '^', '-', '\\']);
    is_plain.then(|| members.bytes().fold(0, |set, byte| set | (1 << byte)))
}

/// Where to search next after a match: one character on if it was empty. Past the end there is nowhere.
pub fn resume_after(text: &str, found: &Range<usize>) -> Option<usize> {
    if found.is_empty() { Some(found.end + text[found.end..].chars().next()?.len_utf8()) } else { Some(found.end) }
}

/// The first string of an argument that should hold only one.
pub fn single(argument: &Texts, name: &str) -> Result<Str> {
    if argument.len() > 1 {
        warn(format!("argument '{name}' has length > 1 and only the first element will be used"));
    }
    argument.first().cloned().ok_or_else(|| error!("invalid '{name}' argument"))
}

fn invalid(source: &str, syntax: Syntax, reason: &str) -> Error {
    if syntax.dialect == Dialect::Perl && source.contains("(*") {
        return Error::unsupported("verbs such as (*SKIP) in a pattern");
    }
    let error = if syntax.dialect == Dialect::Perl {
        warn(format!("PCRE pattern compilation error\n\t'{reason}'"));
        error!("invalid regular expression '{source}'")
    } else {
        warn(format!("TRE pattern compilation error '{reason}'"));
        error!("invalid regular expression '{source}', reason '{reason}'")
    };
    if syntax.dialect == Dialect::Extended && ["(?=", "(?!", "(?<"].iter().any(|opening| source.contains(opening)) {
        return error.help("looking ahead or behind needs `perl = TRUE`");
    }
    error.help(r"to find one of ( ) [ { . * + ? as it stands, write `\\` before it or pass `fixed = TRUE`")
}
