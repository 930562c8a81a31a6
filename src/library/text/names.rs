//! Making names valid, distinct or short.

use super::Strings;
use crate::library::prelude::*;
use crate::syntax::is_syntactic_name;
use crate::value::group::Groups;

builtins! {
    /// Turns text into names that need no backticks, as `read.csv` does with a header.
    ///
    /// > make.names(c("body mass (g)", "2nd visit"))
    "make.names(names, unique = FALSE, allow_ = TRUE)"
        => |names: Strings, unique, allows_underscore| Ok(make_names(&names, unique, allows_underscore));

    /// Numbers the repeats in a vector of names, so that all differ.
    ///
    /// > make.unique(c("x", "x", "y"))
    "make.unique(names, sep = \".\")" => make_unique;

    /// Shortens names by dropping letters, vowels first, while keeping them distinct.
    ///
    /// > abbreviate(c("temperature", "precipitation"), 5)
    "abbreviate(names.arg, minlength = 4L, use.classes = TRUE, dot = FALSE, strict = FALSE, method = \"left.kept\", named = TRUE)"
        => abbreviate, refuses("method");
}

/// What `make.names` gives.
pub fn make_names(texts: &[Str], are_unique: bool, allows_underscore: bool) -> Vec<Str> {
    let mut names: Vec<Str> = texts.iter().map(|text| valid_name(text, allows_underscore)).collect();
    if are_unique {
        // Names that were valid already have the first claim.
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&i| names[i] != texts[i]);
        let distinct = Str::made_unique(&order.iter().map(|&i| names[i].clone()).collect::<Vec<_>>(), ".");
        order.into_iter().zip(distinct).for_each(|(i, name)| names[i] = name);
    }
    names
}

fn valid_name(text: &str, allows_underscore: bool) -> Str {
    let starts_well = match text.strip_prefix('.') {
        Some(rest) => !rest.starts_with(|c: char| c.is_ascii_digit()),
        None => text.starts_with(char::is_alphabetic),
    };
    let mut name = String::from(if starts_well { "" } else { "X" });
    name.extend(text.chars().map(|c| if c.is_alphanumeric() || (c == '_' && allows_underscore) { c } else { '.' }));
    if !is_syntactic_name(&name) {
        name.push('.');
    }
    name.into()
}

fn make_unique(names: Value, separator: Str) -> Result<Vec<Str>> {
    let Some(names) = names.slice() else { bail!("'names' must be a character vector") };
    Ok(Str::made_unique(names, &separator))
}

fn abbreviate(
    names: Strings,
    length: usize,
    uses_classes: bool,
    adds_dot: bool,
    is_strict: bool,
    is_named: bool,
) -> Result<Value> {
    let mut short = abbreviations(&names, length, uses_classes, is_strict);
    for (short, name) in short.iter_mut().zip(names.iter()).filter(|_| adds_dot) {
        if short.as_str() != name.trim() {
            *short = format!("{short}.").into();
        }
    }
    Ok(Value::from(short).with("names", is_named.then(|| names.to_vec())))
}

/// Unless `is_strict`, abbreviations that clash grow until they differ.
pub fn abbreviations(names: &[Str], length: usize, uses_classes: bool, is_strict: bool) -> Vec<Str> {
    let groups = Groups::by_key(names.iter());
    let shorten = |group: usize, length| names[groups.firsts[group]].map(|name| shortened(name, length, uses_classes));
    let mut short: Vec<Str> = (0..groups.count()).map(|group| shorten(group, length)).collect();
    let longest = if is_strict { 0 } else { names.iter().map(|name| name.len()).max().unwrap_or(0) };
    for length in length + 1..=longest {
        let clashes: Vec<_> =
            Groups::by_key(short.iter()).members().into_iter().filter(|same| same.len() > 1).collect();
        if clashes.is_empty() {
            break;
        }
        clashes.into_iter().flatten().for_each(|group| short[group] = shorten(group, length));
    }
    groups.codes.iter().map(|&group| short[group as usize].clone()).collect()
}

/// Drops the least telling characters first, from the right, and never the first of a word.
fn shortened(name: &str, length: usize, uses_classes: bool) -> String {
    type Expendable = fn(char, bool) -> bool;
    const PASSES: [Expendable; 5] = [
        |c, ends_word| ends_word && "aeiou".contains(c),
        |c, _| "aeiou".contains(c),
        |c, ends_word| ends_word && c.is_lowercase(),
        |c, _| c.is_lowercase(),
        |_, _| true,
    ];
    if name.trim().chars().count() <= length {
        return name.trim().to_owned();
    }
    let mut words: Vec<Vec<char>> = name.split_whitespace().map(|word| word.chars().collect()).collect();
    let mut excess = words.iter().map(Vec::len).sum::<usize>().saturating_sub(length);
    for is_expendable in &PASSES[if uses_classes { 0 } else { PASSES.len() - 1 }..] {
        for word in words.iter_mut().rev() {
            for i in (1..word.len()).rev() {
                if excess > 0 && is_expendable(word[i], i + 1 == word.len()) {
                    word.remove(i);
                    excess -= 1;
                }
            }
        }
    }
    words.into_iter().flatten().collect()
}
