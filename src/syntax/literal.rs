//! Numbers, strings and names: reading each with nom, and writing the last two back.

use super::{Constant, SyntaxErrorKind};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, tag_no_case, take_until, take_while, take_while_m_n};
use nom::character::complete::{anychar, char, digit0, digit1, hex_digit0, hex_digit1, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{Err, IResult, Parser};
use std::borrow::Cow;

/// Why a token could not be read, and the text from that point on.
pub(super) struct Fault<'a> {
    pub kind: SyntaxErrorKind,
    pub rest: &'a str,
}

pub(super) type Lexed<'a, T> = IResult<&'a str, T, Fault<'a>>;

impl<'a> nom::error::ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: nom::error::ErrorKind) -> Self {
        Fault { kind: SyntaxErrorKind::StrayCharacter, rest }
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

fn failure(kind: SyntaxErrorKind, rest: &str) -> Err<Fault<'_>> {
    Err::Failure(Fault { kind, rest })
}

pub(super) fn number(input: &str) -> Lexed<'_, Constant> {
    let (rest, (value, suffix)) = (alt((hexadecimal, decimal)), opt(one_of("Li"))).parse(input)?;
    let constant = match suffix {
        Some('i') => Constant::Imaginary(value),
        // `1.5L` is the double 1.5.
        Some(_) if f64::from(value as i32) == value => Constant::Integer(Some(value as i32)),
        _ => Constant::Double(Some(value)),
    };
    Ok((rest, constant))
}

fn decimal(input: &str) -> Lexed<'_, f64> {
    let mantissa = alt((recognize((digit1, opt((char('.'), digit0)))), recognize((char('.'), digit1))));
    let exponent = (one_of("eE"), opt(one_of("+-")), digit1);
    recognize((mantissa, opt(exponent))).map_opt(|text: &str| text.parse().ok()).parse(input)
}

fn hexadecimal(input: &str) -> Lexed<'_, f64> {
    let fraction = opt(preceded(char('.'), hex_digit0));
    let exponent = opt(preceded(one_of("pP"), nom::character::complete::i32));
    let (rest, (whole, fraction, exponent)) =
        preceded(tag_no_case("0x"), (hex_digit1, fraction, exponent)).parse(input)?;
    let fraction = fraction.unwrap_or("");
    let digits = whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16));
    let mantissa = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
    Ok((rest, mantissa * (f64::from(exponent.unwrap_or(0)) - 4.0 * fraction.len() as f64).exp2()))
}

pub(super) fn word(input: &str) -> Lexed<'_, &str> {
    recognize((satisfy(|c| c.is_alphabetic() || c == '.'), take_while(continues_name))).parse(input)
}

fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || c == '.' || c == '_'
}

pub(super) fn named_constant(word: &str) -> Option<Constant> {
    Some(match word {
        "NULL" => Constant::Null,
        "TRUE" => Constant::Logical(Some(true)),
        "FALSE" => Constant::Logical(Some(false)),
        "NA" => Constant::Logical(None),
        "NA_integer_" => Constant::Integer(None),
        "NA_real_" => Constant::Double(None),
        "NA_character_" => Constant::Text(None),
        "Inf" => Constant::Double(Some(f64::INFINITY)),
        "NaN" => Constant::Double(Some(f64::NAN)),
        _ => return None,
    })
}

pub(super) const KEYWORDS: [&str; 9] = ["if", "else", "for", "in", "while", "repeat", "break", "next", "function"];

/// Text between two `mark`s, with its escapes resolved.
pub(super) fn quoted(mark: char, input: &str) -> Lexed<'_, String> {
    let (mut rest, _) = char(mark).parse(input)?;
    let mut bytes = Vec::new();
    loop {
        let (after, plain) = take_while(|c| c != mark && c != '\\').parse(rest)?;
        bytes.extend(plain.replace("\r\n", "\n").bytes());
        if let Some(after) = after.strip_prefix(mark) {
            let text = String::from_utf8(bytes).map_err(|_| failure(SyntaxErrorKind::InvalidCharacterCode, input))?;
            return Ok((after, text));
        }
        if after.len() < 2 {
            return Err(failure(SyntaxErrorKind::UnclosedQuote, input));
        }
        (rest, ()) = escape(after, &mut bytes)?;
    }
}

const SIMPLE_ESCAPES: [(char, char); 8] =
    [('n', '\n'), ('t', '\t'), ('r', '\r'), ('a', '\x07'), ('b', '\x08'), ('f', '\x0c'), ('v', '\x0b'), ('\\', '\\')];

/// Appends bytes, not a character, because `"\xc3\xa9"` spells one letter.
fn escape<'a>(input: &'a str, bytes: &mut Vec<u8>) -> Lexed<'a, ()> {
    let (rest, letter) = preceded(char('\\'), anychar).parse(input)?;
    let digits = |most, radix| {
        take_while_m_n(1, most, move |c: char| c.is_digit(radix))
            .map_opt(move |text| u32::from_str_radix(text, radix).ok())
    };
    let braced = |most| alt((delimited(char('{'), digits(most, 16), char('}')), digits(most, 16)));
    let code: Lexed<u32> = match letter {
        '0'..='7' => digits(3, 8).parse(&input[1..]),
        'x' => digits(2, 16).parse(rest),
        'u' => braced(4).parse(rest),
        'U' => braced(8).parse(rest),
        '"' | '\'' | '`' | ' ' | '\n' => Ok((rest, letter.into())),
        _ => match SIMPLE_ESCAPES.iter().find(|(name, _)| *name == letter) {
            Some(&(_, meaning)) => Ok((rest, meaning.into())),
            None => return Err(failure(SyntaxErrorKind::UnknownEscape(letter), input)),
        },
    };
    let (rest, code) = code.map_err(|_| failure(SyntaxErrorKind::EscapeWithoutDigits(letter), input))?;
    match (letter, char::from_u32(code), u8::try_from(code)) {
        ('u' | 'U', Some(character), _) if code != 0 => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        (_, _, Ok(byte)) if code != 0 => bytes.push(byte),
        _ => return Err(failure(SyntaxErrorKind::InvalidCharacterCode, input)),
    }
    Ok((rest, ()))
}

/// `r"(text)"`, with any number of dashes and any of three brackets.
pub(super) fn raw_string(input: &str) -> Lexed<'_, String> {
    let (rest, (_, mark, dashes)) = (one_of("rR"), one_of("\"'"), take_while(|c| c == '-')).parse(input)?;
    let bracket = match rest.chars().next() {
        Some('(') => ')',
        Some('[') => ']',
        Some('{') => '}',
        _ => return Err(failure(SyntaxErrorKind::MalformedRawString, input)),
    };
    let closing = format!("{bracket}{dashes}{mark}");
    let body: Lexed<_> = (take_until(closing.as_str()), tag(closing.as_str())).parse(&rest[1..]);
    let (rest, (text, _)) = body.map_err(|_| failure(SyntaxErrorKind::UnclosedQuote, input))?;
    Ok((rest, text.to_owned()))
}

pub(super) fn special_operator(input: &str) -> Lexed<'_, &str> {
    recognize((char('%'), opt(is_not("%\n")), char('%'))).parse(input)
}

/// Whether `name` can be written without backticks.
pub fn is_syntactic_name(name: &str) -> bool {
    matches!(word(name), Ok(("", _)))
        && decimal(name).is_err()
        && named_constant(name).is_none()
        && !KEYWORDS.contains(&name)
}

pub fn quote_name_if_needed(name: &str) -> Cow<'_, str> {
    if is_syntactic_name(name) { name.into() } else { quote(name, Some('`')) }
}

/// `text` as R shows it, with control characters escaped, between two `mark`s if there is one.
pub fn quote(text: &str, mark: Option<char>) -> Cow<'_, str> {
    if mark.is_none() && !text.contains(|c: char| c.is_control() || c == '\\') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len() + 2);
    out.extend(mark);
    for c in text.chars() {
        if !c.is_control() && c != '\\' && Some(c) != mark {
            out.push(c);
            continue;
        }
        out.push('\\');
        match SIMPLE_ESCAPES.iter().find(|(_, meaning)| *meaning == c) {
            Some(&(name, _)) => out.push(name),
            None if c.is_ascii_control() => out += &format!("{:03o}", u32::from(c)),
            None if c.is_control() => out += &format!("u{:04x}", u32::from(c)),
            None => out.push(c),
        }
    }
    out.extend(mark);
    out.into()
}
