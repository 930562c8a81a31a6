//! POSIX and Perl expressions rewritten in the syntax of the regex crates.

use super::{Dialect, Syntax};
use std::fmt::Write;

#[derive(Default)]
pub(super) struct Translation {
    pub code: String,
    pub needs_backtracking: bool,
    /// Whether there are alternatives, of which POSIX takes the longest and not the first.
    pub prefers_longest: bool,
}

/// Why a pattern is invalid, in R's words.
type Outcome<T = ()> = Result<T, &'static str>;

/// POSIX's classes, with their members beyond ASCII.
const CLASSES: [(&str, &str); 14] = [
    ("alnum", r"\p{Alphabetic}\p{Nd}"),
    ("alpha", r"\p{Alphabetic}"),
    ("ascii", ""),
    ("blank", r"\p{Zs}"),
    ("cntrl", r"\p{Cc}"),
    ("digit", ""),
    ("graph", r"[^\s\p{C}]"),
    ("lower", r"\p{Lowercase}"),
    ("print", r"\P{C}"),
    ("punct", r"\p{P}\p{S}"),
    ("space", r"\s"),
    ("upper", r"\p{Uppercase}"),
    ("word", r"\w"),
    ("xdigit", ""),
];

pub(super) fn translate(source: &str, syntax: Syntax) -> Outcome<Translation> {
    let is_perl = syntax.dialect == Dialect::Perl;
    let mut translator = Translator {
        rest: source,
        syntax,
        is_perl,
        depth: 0,
        last: Last::Nothing,
        has_lazy: false,
        out: Translation::default(),
    };
    translator.out.code += if syntax.ignores_case { "(?i)" } else { "" };
    translator.out.code += if is_perl { "" } else { "(?s)" };
    while let Some(c) = translator.next() {
        translator.token(c)?;
    }
    translator.out.prefers_longest &= !is_perl && !translator.has_lazy;
    if translator.depth > 0 { Err("Missing ')'") } else { Ok(translator.out) }
}

/// What came before, which decides the meaning of `*`, `+` and `?`.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Atom,
    Repetition,
}

struct Translator<'a> {
    rest: &'a str,
    syntax: Syntax,
    is_perl: bool,
    depth: usize,
    last: Last,
    has_lazy: bool,
    out: Translation,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|&rest| self.rest = rest).is_some()
    }

    /// The text up to `end`, which is passed over too.
    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn emit(&mut self, code: &str) {
        self.out.code += code;
    }

    fn literal(&mut self, c: char) {
        if c.is_ascii_punctuation() {
            _ = write!(self.out.code, r"\x{:02x}", u32::from(c));
        } else {
            self.out.code.push(c);
        }
    }

    fn token(&mut self, c: char) -> Outcome {
        let before = std::mem::replace(&mut self.last, Last::Atom);
        match c {
            '\\' => self.escape()?,
            '[' => self.bracket()?,
            '(' => self.group()?,
            ')' if self.depth > 0 => {
                self.depth -= 1;
                self.emit(")");
            }
            ')' if self.is_perl => return Err("unmatched closing parenthesis"),
            '|' => {
                (self.last, self.out.prefers_longest) = (Last::Nothing, true);
                self.emit("|");
            }
            '*' | '+' | '?' => self.repetition(c.encode_utf8(&mut [0; 4]), before)?,
            '{' => self.bounds(before)?,
            '$' if self.syntax.meets_last_newline => {
                self.out.needs_backtracking = true;
                self.emit(r"(?:$|(?=\n\z))");
            }
            '.' | '^' | '$' | '#' => self.out.code.push(c),
            _ => self.literal(c),
        }
        Ok(())
    }

    fn repetition(&mut self, operator: &str, before: Last) -> Outcome {
        match (before, operator) {
            (Last::Nothing, _) if self.is_perl => return Err("quantifier does not follow a repeatable item"),
            // There is nothing to repeat in `*.csv`, and the star is passed over.
            (Last::Nothing, _) => self.emit("(?:)"),
            (Last::Repetition, "?") => self.has_lazy = true,
            (Last::Repetition, "+") if self.is_perl => self.out.needs_backtracking = true,
            (Last::Repetition, "*" | "+") => return Err("Invalid use of repetition operators"),
            _ => {}
        }
        self.last = Last::Repetition;
        self.emit(operator);
        Ok(())
    }

    fn bounds(&mut self, before: Last) -> Outcome {
        let are_bounds =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        match self.rest.split_once('}') {
            Some((bounds, rest)) if are_bounds(bounds) => {
                self.rest = rest;
                self.repetition(&format!("{{{}{bounds}}}", if bounds.starts_with(',') { "0" } else { "" }), before)?;
            }
            _ if self.is_perl => self.literal('{'),
            Some(_) => return Err("Invalid contents of {}"),
            None => return Err("Missing '}'"),
        }
        Ok(())
    }

    fn group(&mut self) -> Outcome {
        (self.depth, self.last) = (self.depth + 1, Last::Nothing);
        self.emit("(");
        if self.is_perl && self.rest.starts_with('*') {
            self.out.needs_backtracking = true;
        } else if !self.rest.starts_with('?') {
            return Ok(());
        }
        let special = ["?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|opening| self.rest.starts_with(opening));
        if !self.is_perl && (special.is_some() || self.rest.starts_with("?<")) {
            return Err("Invalid regexp");
        }
        self.out.needs_backtracking |= special.is_some();
        let end_of_flags =
            || self.rest.find([':', '>', ')']).map(|at| at + usize::from(!self.rest[at..].starts_with(')')));
        let (opening, rest) = self.rest.split_at(special.map(str::len).or_else(end_of_flags).ok_or("Missing ')'")?);
        self.rest = rest;
        self.emit(opening);
        Ok(())
    }

    fn escape(&mut self) -> Outcome {
        match self.next().ok_or("Trailing backslash")? {
            '<' if !self.is_perl => self.emit(r"\b{start}"),
            '>' if !self.is_perl => self.emit(r"\b{end}"),
            'b' => self.emit(r"\b"),
            'Q' => self
                .until(r"\E")
                .unwrap_or_else(|| std::mem::take(&mut self.rest))
                .chars()
                .for_each(|c| self.literal(c)),
            c @ ('1'..='9' | 'K' | 'G' | 'Z' | 'R' | 'k' | 'g') if self.is_perl || c.is_ascii_digit() => {
                self.out.needs_backtracking = true;
                self.out.code.extend(['\\', c]);
                if matches!(c, 'k' | 'g')
                    && let Some(name) = self.until(">")
                {
                    self.out.code.extend([name, ">"]);
                }
            }
            c => self.character_escape(c)?,
        }
        Ok(())
    }

    /// The escapes that Perl also allows between brackets.
    fn character_escape(&mut self, c: char) -> Outcome {
        match c {
            'd' => self.emit("[0-9]"),
            'D' => self.emit("[^0-9]"),
            'w' if self.is_perl => self.emit("[[:word:]]"),
            'W' if self.is_perl => self.emit("[^[:word:]]"),
            'h' if self.is_perl => self.emit(r"[\t\p{Zs}]"),
            'v' if self.is_perl => self.emit(r"[\n-\r\x85\x{2028}\x{2029}]"),
            'e' => self.emit(r"\x1b"),
            'x' | 'p' | 'P' if (self.is_perl || c == 'x') && self.skip("{") => {
                let name = self.until("}").ok_or("Missing '}'")?;
                _ = write!(self.out.code, r"\{c}{{{name}}}");
            }
            'w' | 'W' | 's' | 'S' | 'B' | 'a' | 'f' | 'n' | 'r' | 't' | 'x' => self.out.code.extend(['\\', c]),
            _ if self.is_perl && c.is_ascii_alphanumeric() => self.out.code.extend(['\\', c]),
            ' ' => self.emit(r"\x20"),
            _ => self.literal(c),
        }
        Ok(())
    }

    fn bracket(&mut self) -> Outcome {
        let opening = if self.skip("^") { "[^" } else { "[" };
        self.emit(opening);
        let mut is_first = true;
        while std::mem::take(&mut is_first) || !self.skip("]") {
            let low = self.bracket_member()?;
            if let Some(low) = low
                && !self.rest.starts_with("-]")
                && self.skip("-")
            {
                self.emit("-");
                if self.bracket_member()?.is_none_or(|high| high < low) && !self.is_perl {
                    return Err("Invalid character range");
                }
            }
        }
        self.emit("]");
        Ok(())
    }

    /// Translates one member, and gives the character that it began with unless it is a class.
    fn bracket_member(&mut self) -> Outcome<Option<char>> {
        if self.skip("[:") {
            let name = self.until(":]").ok_or("Missing ']'")?;
            let (_, beyond) = CLASSES.iter().find(|class| class.0 == name).ok_or("Unknown character class name")?;
            _ = write!(self.out.code, "[:{name}:]{}", if self.is_perl { "" } else { beyond });
            return Ok(None);
        }
        let c = self.next().ok_or("Missing ']'")?;
        if c != '\\' || !self.is_perl {
            self.literal(c);
            return Ok(Some(c));
        }
        let escaped = self.next().ok_or("Missing ']'")?;
        self.character_escape(escaped)?;
        Ok((!"dDwWsShvpP".contains(escaped)).then_some(escaped))
    }
}
