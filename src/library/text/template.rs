//! The templates of `sprintf`, cut into their parts.

use crate::display::printf::Conversion;
use crate::library::prelude::*;
use crate::library::printing::checked_width;

const LETTERS: &str = "disfeEgGxXoaA";

pub(super) enum Piece<'a> {
    Literal(&'a str),
    Field(Field<'a>),
}

pub(super) struct Field<'a> {
    pub source: &'a str,
    pub conversion: Conversion,
    pub argument: usize,
    /// The arguments that stand for a `*`.
    pub width_argument: Option<usize>,
    pub precision_argument: Option<usize>,
}

pub(super) fn parse<'a>(template: &'a str, argument_count: usize) -> Result<Vec<Piece<'a>>> {
    let mut parser = Parser { rest: template, next_argument: 0, argument_count };
    std::iter::from_fn(|| (!parser.rest.is_empty()).then(|| parser.piece())).collect()
}

struct Parser<'a> {
    rest: &'a str,
    next_argument: usize,
    argument_count: usize,
}

impl<'a> Parser<'a> {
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
        let end = start.find(|c| LETTERS.contains(c)).map_or(start.len(), |letter| letter + 1);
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
        let letter = source.chars().last().filter(|&letter| LETTERS.contains(letter) && self.skip(letter));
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
        match position {
            _ if index < self.argument_count => Ok(index),
            Some(position) => bail!("reference to non-existent argument {position}"),
            None => Err(error!("too few arguments").help("each `%` needs a value; write `%%` for a percent sign")),
        }
    }
}
