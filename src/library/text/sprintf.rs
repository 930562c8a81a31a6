//! `sprintf`: values written into a template.

use super::strings::{as_character, recycled, write_each};
use super::template::{self, Field, Piece};
use crate::display::printf::Conversion;
use crate::library::prelude::*;
use crate::library::printing::checked_width;
use crate::value::{is_na_real, recycle};
use std::borrow::Cow;

builtins! {
    /// Writes values into a template: `%d` takes a whole number, `%.2f` a number with two decimals,
    /// `%s` any text, and `%%` is a percent sign. A number after the `%` sets the width.
    ///
    /// > sprintf("t(%d) = %.2f, p = %.3f", 18, -2.4567, 0.02449)
    "sprintf(fmt, ...)" => sprintf;

    /// The same as `sprintf`.
    ///
    /// > gettextf("%d rows", 3)
    "gettextf(fmt, ..., domain = NULL, trim = TRUE)"
        => |r: &mut Interpreter, templates, values, _: Value, _: bool| sprintf(r, templates, values);
}

/// An argument in the type that its field needs.
enum Operand<'a> {
    Integers(Cow<'a, [i32]>),
    Doubles(Cow<'a, [f64]>),
    Texts(Cow<'a, [Str]>),
}

/// The forms in which the templates use one argument, each made once however many templates there are.
#[derive(Default)]
struct Forms<'a> {
    by_letter: Vec<(char, Operand<'a>)>,
    /// As the widths or precisions for a `*`.
    sizes: Vec<i32>,
}

fn sprintf(r: &mut Interpreter, templates: Value, arguments: Dots) -> Result<Vec<Str>> {
    let Some(texts) = templates.slice::<Str>() else { bail!("'fmt' is not a character vector") };
    let lengths = || arguments.values().map(Value::len).chain([texts.len()]);
    let count = recycle::common_length(lengths());
    if count == 0 {
        return Ok(Vec::new());
    }
    ensure!(lengths().all(|len| count.is_multiple_of(len)), "arguments cannot be recycled to the same length");
    let templates = texts.iter().map(|text| template::parse(text, arguments.len())).collect::<Result<Vec<_>>>()?;
    let forms = prepare(r, &templates, &arguments)?;
    match (forms.iter().filter(|forms| forms.by_letter.is_empty() && forms.sizes.is_empty()).count(), texts) {
        (1, [text]) => warn(format!("one argument not used by format '{text}'")),
        (unused @ 2.., [text]) => warn(format!("{unused} arguments not used by format '{text}'")),
        _ => {}
    }
    Ok(write_each(count, |row, out| {
        for piece in recycled(&templates, row).into_iter().flatten() {
            match piece {
                Piece::Literal(text) => out.push_str(text),
                Piece::Field(field) => write_field(out, field, &forms, row),
            }
        }
    }))
}

fn prepare<'a>(r: &mut Interpreter, templates: &[Vec<Piece>], arguments: &'a [Arg]) -> Result<Vec<Forms<'a>>> {
    let mut forms: Vec<Forms> = arguments.iter().map(|_| Forms::default()).collect();
    for piece in templates.iter().flatten() {
        let Piece::Field(field) = piece else { continue };
        for index in field.width_argument.into_iter().chain(field.precision_argument) {
            if forms[index].sizes.is_empty() {
                forms[index].sizes = sizes(&arguments[index].value)?;
            }
        }
        let (made, letter) = (&mut forms[field.argument].by_letter, field.conversion.letter);
        if made.iter().all(|form| form.0 != letter) {
            made.push((letter, Operand::new(r, field, &arguments[field.argument].value)?));
        }
    }
    Ok(forms)
}

fn sizes(value: &Value) -> Result<Vec<i32>> {
    let is_valid = value.is_numeric() && !value.has_na();
    ensure!(is_valid, "argument for '*' conversion specification must be a number of length 1");
    value.integers()?.iter().copied().map(checked_width).collect()
}

fn write_field(out: &mut String, field: &Field, forms: &[Forms], row: usize) {
    let size = |argument: Option<usize>| recycled(&forms[argument?].sizes, row).copied();
    let mut conversion = field.conversion;
    if let Some(width) = size(field.width_argument) {
        conversion.set_signed_width(width);
    }
    if let Some(precision) = size(field.precision_argument) {
        conversion.precision = precision.try_into().ok();
    }
    if let Some((_, operand)) = forms[field.argument].by_letter.iter().find(|form| form.0 == conversion.letter) {
        operand.write(out, &conversion, row);
    }
}

impl<'a> Operand<'a> {
    fn new(r: &mut Interpreter, field: &Field, value: &'a Value) -> Result<Operand<'a>> {
        ensure!(!value.is_language(), "invalid type of argument[{}]: '{}'", field.argument + 1, value.kind().name());
        let invalid = |advice: &str| error!("invalid format '{}'; use format {advice} objects", field.source);
        let is_whole = |&x: &f64| is_na_real(x) || (f64::from(x as i32) == x && x as i32 != NA_INTEGER);
        Ok(match (field.conversion.letter, value.view()) {
            ('s', View::Character(texts)) => Operand::Texts(texts.into()),
            ('s', _) => Operand::Texts(as_character(r, value.clone())?.to_vec().into()),
            (_, View::List(_)) => bail!("unsupported type"),
            (_, View::Character(_)) => return Err(invalid("%s for character")),
            ('o' | 'x' | 'X', View::Logical(_)) => return Err(invalid("%d or %i for logical")),
            ('d' | 'i' | 'o' | 'x' | 'X', View::Double(xs)) if !xs.iter().all(is_whole) => {
                let help =
                    format!("`{}` takes whole numbers; `%.2f` shows two decimals, and `%.0f` none", field.source);
                return Err(invalid("%f, %e, %g or %a for numeric").help(help));
            }
            ('d' | 'i' | 'o' | 'x' | 'X', _) => Operand::Integers(value.integers()?),
            _ => Operand::Doubles(value.doubles()?),
        })
    }

    fn write(&self, out: &mut String, conversion: &Conversion, row: usize) {
        match self {
            Operand::Integers(xs) => match *recycled(xs, row).unwrap_or(&NA_INTEGER) {
                NA_INTEGER => conversion.write_word(out, "NA"),
                x => conversion.write_integer(out, x),
            },
            Operand::Doubles(xs) => conversion.write_double(out, *recycled(xs, row).unwrap_or(&NA_REAL)),
            Operand::Texts(xs) => conversion.write_text(out, recycled(xs, row).map_or("", Str::as_str)),
        }
    }
}
