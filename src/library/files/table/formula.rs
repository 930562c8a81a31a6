//! Keeping a spreadsheet from running a cell of text as a formula, by putting an apostrophe before it.

use crate::library::prelude::*;

/// Whether a cell needs the apostrophe. One that already starts with some gets another, so that it reads back whole.
#[inline]
pub fn needs_protection(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
        && is_formula(text.trim_start_matches('\'').trim_start())
}

/// Takes the apostrophe off again, and tells whether there was one.
#[inline]
pub fn unprotect(cell: &mut Str) -> bool {
    let bare = cell.strip_prefix('\'').filter(|bare| needs_protection(bare)).map(Str::from);
    bare.map(|bare| *cell = bare).is_some()
}

/// A spreadsheet also starts a formula at `+`, `-` or `@`, but so does much ordinary text. That
/// counts only if it goes on to call a function, reach another program or sheet, or do arithmetic.
fn is_formula(text: &str) -> bool {
    if let Some(rest) = text.strip_prefix('=') {
        return rest.contains(|c: char| c != '=' && !c.is_whitespace());
    }
    let Some(rest) = text.strip_prefix(['+', '-', '@']) else { return false };
    let has_call = rest.match_indices('(').any(|(i, _)| {
        let before = &rest[..i];
        let word = before.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        word.contains(char::is_alphabetic) && (before.ends_with(word) || !word.contains(char::is_lowercase))
    });
    let has_link = rest.contains('|')
        || rest.split('!').skip(1).any(|after| after.starts_with(|c: char| c.is_alphanumeric() || c == '$'));
    has_call || has_link || (rest.trim().parse::<f64>().is_err() && is_arithmetic(rest))
}

fn is_arithmetic(text: &str) -> bool {
    let is_term = |term: &str| {
        let digits = term.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '$');
        term.len() - digits.len() <= "$XFD$".len()
            && digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.parse::<f64>().is_ok()
    };
    let mut terms =
        text.split(|c| "+-*/^&=<>():".contains(c)).map(str::trim).filter(|term| !term.is_empty()).peekable();
    terms.peek().is_some() && terms.all(is_term)
}
