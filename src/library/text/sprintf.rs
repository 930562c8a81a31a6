//! `sprintf`: values written into a template.

use super::strings::{as_character, recycled};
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

/// A template, cut into its parts.
struct Template<'a> {
    pieces: Vec<Piece<'a>>,
}

enum Piece<'a> {
    Literal(&'a str),
    Field(Field<'a>),
}

struct Field<'a> {
    source: &'a str,
    conversion: Conversion,
    argument: usize,
    /// The arguments that stand for a `*`.
    width_argument: Option<usize>,
    precision_argument: Option<usize>,
}

/// An argument in the type that its field needs.
enum Operand<'a> {
    Integers(Cow<'a, [i32]>),
    Doubles(Cow<'a, [f64]>),
    Texts(Texts),
}

fn sprintf(r: &mut Interpreter, templates: Value, arguments: Dots) -> Result<Value> {
    let Some(texts) = templates.slice::<Str>() else { bail!("'fmt' is not a character vector") };
    let lengths = || arguments.values().map(Value::len).chain([texts.len()]);
    let count = recycle::common_length(lengths());
    ensure!(lengths().all(|len| count.is_multiple_of(len)), "arguments cannot be recycled to the same length");
    let mut results = vec![Str::EMPTY; count];
    let mut is_used = vec![false; arguments.len()];
    for (first, text) in texts.iter().enumerate().take(count) {
        let template = Template::parse(text, &mut is_used)?;
        let operands = template.fields().map(|field| field.operand(r, &arguments)).collect::<Result<Vec<_>>>()?;
        let mut out = String::new();
        for row in (first..count).step_by(texts.len()) {
            out.clear();
            template.write(&mut out, &operands, &arguments, row)?;
            results[row] = out.as_str().into();
        }
    }
    match (is_used.iter().filter(|&&used| !used).count(), texts) {
        (0, _) => {}
        (1, [text]) if count > 0 => warn(format!("one argument not used by format '{text}'")),
        (unused, [text]) if count > 0 => warn(format!("{unused} arguments not used by format '{text}'")),
        _ => {}
    }
    Ok(results.into())
}

impl<'a> Template<'a> {
    fn parse(text: &'a str, is_used: &mut [bool]) -> Result<Template<'a>> {
        let mut parser = Parser { rest: text, next_argument: 0, is_used };
        let mut pieces = Vec::new();
        while !parser.rest.is_empty() {
            pieces.push(parser.piece()?);
        }
        Ok(Template { pieces })
    }

    fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.pieces.iter().filter_map(|piece| if let Piece::Field(field) = piece { Some(field) } else { None })
    }

    fn write(&self, out: &mut String, operands: &[Operand], arguments: &[Arg], row: usize) -> Result<()> {
        let mut operands = operands.iter();
        for piece in &self.pieces {
            match piece {
                Piece::Literal(text) => out.push_str(text),
                Piece::Field(field) => {
                    let conversion = field.conversion_at(arguments, row)?;
                    operands.next().into_iter().for_each(|operand| operand.write(out, &conversion, row));
                }
            }
        }
        Ok(())
    }
}

struct Parser<'a, 'b> {
    rest: &'a str,
    next_argument: usize,
    is_used: &'b mut [bool],
}

impl<'a> Parser<'a, '_> {
    fn piece(&mut self) -> Result<Piece<'a>> {
        let start = self.rest;
        if !self.skip('%') {
            let (literal, rest) = start.split_at(start.find('%').unwrap_or(start.len()));
            self.rest = rest;
            return Ok(Piece::Literal(literal));
        }
        if self.skip('%') {
            return Ok(Piece::Literal("%"));
        }
        let end = start.find(|c| "disfeEgGxXoaA".contains(c)).map_or(start.len(), |letter| letter + 1);
        let field = self.field(&start[..end])?.filter(|_| self.rest.len() == start.len() - end);
        field.map(Piece::Field).ok_or_else(|| {
            error!("unrecognised format specification '{}'", &start[..end]).help("write `%%` for a percent sign")
        })
    }

    fn field(&mut self, source: &'a str) -> Result<Option<Field<'a>>> {
        let position = self.position();
        let mut conversion = Conversion::default();
        self.rest = self.rest.trim_start_matches(|flag| conversion.set_flag(flag));
        let width_argument = self.star()?;
        conversion.width = self.number()?;
        let has_precision = self.skip('.');
        let precision_argument = self.star()?;
        conversion.precision = has_precision.then(|| self.number()).transpose()?;
        let letter = source.chars().last().filter(|&letter| "disfeEgGxXoaA".contains(letter) && self.skip(letter));
        let Some(letter) = letter else { return Ok(None) };
        conversion.letter = letter;
        Ok(Some(Field { source, conversion, argument: self.argument(position)?, width_argument, precision_argument }))
    }

    fn skip(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).inspect(|&rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Result<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        Ok(if digits.is_empty() { 0 } else { checked_width(digits.parse().unwrap_or(i32::MAX))? as usize })
    }

    /// The 2 of `%2$s`.
    fn position(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let (rest, position) = (rest.strip_prefix('$')?, digits.parse().ok()?);
        self.rest = rest;
        Some(position)
    }

    fn star(&mut self) -> Result<Option<usize>> {
        if !self.skip('*') {
            return Ok(None);
        }
        let position = self.position();
        self.argument(position).map(Some)
    }

    /// Claims the argument at this position, counted from 1, or else the next in turn.
    fn argument(&mut self, position: Option<usize>) -> Result<usize> {
        let index = position.map_or(self.next_argument, |position| position.wrapping_sub(1));
        self.next_argument += usize::from(position.is_none());
        match (self.is_used.get_mut(index), position) {
            (Some(is_used), _) => *is_used = true,
            (None, Some(position)) => bail!("reference to non-existent argument {position}"),
            (None, None) => {
                return Err(error!("too few arguments").help("each `%` needs a value; write `%%` for a percent sign"));
            }
        }
        Ok(index)
    }
}

impl Field<'_> {
    fn operand<'v>(&self, r: &mut Interpreter, arguments: &'v [Arg]) -> Result<Operand<'v>> {
        let value = &arguments[self.argument].value;
        ensure!(!value.is_language(), "invalid type of argument[{}]: '{}'", self.argument + 1, value.kind().name());
        let invalid = |advice: &str| error!("invalid format '{}'; use format {advice} objects", self.source);
        let is_whole = |&x: &f64| is_na_real(x) || (x.fract() == 0.0 && x.abs() <= f64::from(i32::MAX));
        Ok(match (self.conversion.letter, value.view()) {
            ('s', _) => Operand::Texts(as_character(r, value.clone())?),
            (_, View::List(_)) => bail!("unsupported type"),
            (_, View::Character(_)) => return Err(invalid("%s for character")),
            ('o' | 'x' | 'X', View::Logical(_)) => return Err(invalid("%d or %i for logical")),
            ('d' | 'i' | 'o' | 'x' | 'X', View::Double(xs)) if !xs.iter().all(is_whole) => {
                let help = format!("`{}` takes whole numbers; `%.2f` shows two decimals, and `%.0f` none", self.source);
                return Err(invalid("%f, %e, %g or %a for numeric").help(help));
            }
            ('d' | 'i' | 'o' | 'x' | 'X', _) => Operand::Integers(value.integers()?),
            _ => Operand::Doubles(value.doubles()?),
        })
    }

    fn conversion_at(&self, arguments: &[Arg], row: usize) -> Result<Conversion> {
        let star = |index: usize| {
            let value = &arguments[index].value;
            match value.item(row % value.len()).as_f64().filter(|x| !x.is_nan()) {
                Some(number) => checked_width(number as i32),
                None => bail!("argument for '*' conversion specification must be a number of length 1"),
            }
        };
        let mut conversion = self.conversion;
        if let Some(index) = self.width_argument {
            conversion.set_signed_width(star(index)?);
        }
        if let Some(index) = self.precision_argument {
            conversion.precision = star(index)?.try_into().ok();
        }
        Ok(conversion)
    }
}

impl Operand<'_> {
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
