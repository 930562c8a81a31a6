//! Changing the letters of strings: their case, their codes, and the spaces around them.

use super::Strings;
use super::strings::rewrite;
use crate::library::prelude::*;
use rustc_hash::FxHashMap;

builtins! {
    /// Changes letters to capitals.
    ///
    /// > toupper("anova")
    "toupper(x)" => |x| casefold(x, true);

    /// Changes capitals to small letters.
    ///
    /// > tolower(c("Yes", "YES"))
    "tolower(x)" => |x| casefold(x, false);

    /// Changes letters to small ones or, with `upper = TRUE`, to capitals.
    ///
    /// > casefold("Yes")
    "casefold(x, upper = FALSE)" => casefold;

    /// Gives the main words of an English title a capital.
    ///
    /// > tools::toTitleCase("analysis of variance")
    "toTitleCase(text)" => to_title_case;

    /// Replaces each character in `old` by the one at the same place in `new`.
    ///
    /// > chartr("ACGT", "TGCA", "GATTACA")
    "chartr(old, new, x)" => chartr;

    /// Removes spaces from the ends of each string.
    ///
    /// > trimws("  padded ")
    "trimws(x, which = c(\"both\", \"left\", \"right\"), whitespace = \"[ \\t\\r\\n]\")" => trimws;

    /// The Unicode number of each character of one string.
    ///
    /// > utf8ToInt("Az")
    "utf8ToInt(x)" => utf8_to_int;

    /// The string whose characters have these Unicode numbers.
    ///
    /// - multiple: `TRUE` for one string per number.
    ///
    /// > intToUtf8(c(72, 105))
    "intToUtf8(x, multiple = FALSE, allow_surrogate_pairs = FALSE)" => int_to_utf8, refuses("allow_surrogate_pairs");

    /// Reads whole numbers that are written in any base.
    ///
    /// > strtoi("1011", base = 2)
    "strtoi(x, base = 0L)" => strtoi;
}

fn casefold(texts: Strings, to_upper: bool) -> Result<Value> {
    // A letter whose other case is two letters, like ß, stays as it is.
    fn one_for_one(c: char, mut changed: impl ExactSizeIterator<Item = char>) -> char {
        if changed.len() == 1 { changed.next().unwrap_or(c) } else { c }
    }
    Ok(rewrite(&texts, |text, out| match (text.is_ascii(), to_upper) {
        (true, _) => {
            out.push_str(text);
            if to_upper { out.make_ascii_uppercase() } else { out.make_ascii_lowercase() }
        }
        (false, true) => out.extend(text.chars().map(|c| one_for_one(c, c.to_uppercase()))),
        (false, false) => out.extend(text.chars().map(|c| one_for_one(c, c.to_lowercase()))),
    }))
}

/// Words that have a capital only at the start of a title or after a colon.
const MINOR_WORDS: &str =
    "an and are as at be but by en for from if in into is nor not of on or per so than that the to v. via vs vs. with";
/// Words that stay as they were typed.
const NEUTRAL_WORDS: &str = "above after all along also among any both can few it less log many may more over some \
    their then this under until using von when where which will without yet you your";

fn to_title_case(x: Value) -> Result<Value> {
    let Some(titles) = x.slice::<Str>() else { bail!("'text' must be a character vector") };
    Ok(titles.iter().map(|title| title.map(title_case)).collect())
}

fn title_case(title: &str) -> String {
    const SEPARATORS: [char; 7] = [' ', '-', '/', '(', ')', '"', '\n'];
    let mut out = String::new();
    for piece in title.split_inclusive(SEPARATORS) {
        let word = piece.trim_end_matches(SEPARATORS);
        let is_in = |list: &str| list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word));
        let (initial, rest) = piece.split_at(piece.ceil_char_boundary(1));
        let opens = out.is_empty() || out.ends_with(": ") || out.ends_with(" - ") || out.ends_with('"');
        if is_in(MINOR_WORDS) && !opens {
            out += &piece.to_lowercase();
        } else if word.len() <= 1 || is_in(NEUTRAL_WORDS) || rest.contains(char::is_uppercase) {
            out += piece;
        } else {
            out.extend([&initial.to_uppercase(), rest]);
        }
    }
    out
}

fn chartr(old: Str, new: Str, texts: Strings) -> Result<Value> {
    let (old, new) = (spelt_out(&old)?, spelt_out(&new)?);
    ensure!(old.len() <= new.len(), "'old' is longer than 'new'");
    let table: FxHashMap<char, char> = old.into_iter().zip(new).collect();
    Ok(rewrite(&texts, |text, out| out.extend(text.chars().map(|c| table.get(&c).copied().unwrap_or(c)))))
}

/// The characters that a list such as `a-cx` stands for.
fn spelt_out(list: &str) -> Result<Vec<char>> {
    let (given, mut all) = (list.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &given[..];
    loop {
        rest = match *rest {
            [low, '-', high, ..] if low > high => bail!("decreasing range specification ('{low}-{high}')"),
            [low, '-', high, ..] => {
                all.extend(low..=high);
                &rest[3..]
            }
            [c, ..] => {
                all.push(c);
                &rest[1..]
            }
            [] => return Ok(all),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Both,
    Left,
    Right,
}

choices!(Ends { "both" => Both, "left" => Left, "right" => Right });

fn trimws(r: &mut Interpreter, texts: Strings, ends: Ends, Explicit(whitespace): Explicit<Str>) -> Result<Value> {
    const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];
    if let Some(blank) = whitespace {
        let pattern = match ends {
            Ends::Both => format!("^{blank}+|{blank}+$"),
            Ends::Left => format!("^{blank}+"),
            Ends::Right => format!("{blank}+$"),
        };
        let args = [pattern.into(), "".into(), texts.value().clone()].map(Arg::from);
        return r.call_base("gsub", args.into_iter().chain([Arg::named("perl", true)]).collect());
    }
    Ok(rewrite(&texts, |text, out| {
        out.push_str(match ends {
            Ends::Both => text.trim_matches(BLANKS),
            Ends::Left => text.trim_start_matches(BLANKS),
            Ends::Right => text.trim_end_matches(BLANKS),
        });
    }))
}

fn utf8_to_int(x: Value) -> Result<Value> {
    let Some([text, others @ ..]) = x.slice::<Str>() else { bail!("argument must be a character vector of length 1") };
    if !others.is_empty() {
        warn("argument should be a character vector of length 1\nall but the first element will be ignored");
    }
    Ok(text.get().map_or(NA_INTEGER.into(), |text| text.chars().map(|c| c as i32).collect()))
}

fn int_to_utf8(x: Value, is_one_each: bool) -> Result<Value> {
    let text = |codes: &[i32]| {
        let characters = codes.iter().filter(|&&code| code != 0).map(|&code| char::from_u32(code as u32));
        characters.collect::<Option<String>>().map_or(Str::NA, Str::from)
    };
    let codes = x.integers()?;
    Ok(if is_one_each { codes.chunks(1).map(text).collect() } else { text(&codes).into() })
}

fn strtoi(texts: Strings, base: i32) -> Result<Vec<i32>> {
    ensure!(base == 0 || (2..=36).contains(&base), "invalid 'base' argument");
    let read = |text: &str| {
        let text = text.trim_ascii_start();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (digits, base) = match (unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")), base) {
            (Some(digits), 0 | 16) => (digits, 16),
            (_, 0) => (unsigned, if unsigned.starts_with('0') { 8 } else { 10 }),
            _ => (unsigned, base as u32),
        };
        let size = i32::try_from(u32::from_str_radix(digits, base).ok()?).ok()?;
        Some(if text.starts_with('-') { -size } else { size })
    };
    Ok(texts.iter().map(|text| text.get().and_then(read).unwrap_or(NA_INTEGER)).collect())
}
