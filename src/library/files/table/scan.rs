//! Reading values one after another, whatever the lines look like.

use super::cells::{Cells, Spelling, Type};
use super::fields::{Dialect, Field, Fields, line_number, line_shown, single_byte, skip_lines};
use super::request::{charset, limit, refuse_unusual, with_full_names};
use crate::library::files::reading::{Input, Typing};
use crate::library::prelude::*;

builtins! {
    /// Reads values that are separated by spaces, or by `sep`, into a vector.
    ///
    /// - what: an example of their type, such as `""` for text, or a list of examples to read records.
    /// - text: the values themselves, in place of a file.
    /// - ...: also `flush`, `fill`, `multi.line`, `strip.white`, `blank.lines.skip`, `comment.char` and `fileEncoding`.
    ///
    /// > scan(text = "4.5 3 12", quiet = TRUE)
    "scan(file = \"\", what = 0, nmax = -1L, n = -1L, sep = \"\", quote, dec = \".\", skip = 0L, nlines = 0L, \
     na.strings = \"NA\", quiet = FALSE, text, ...)" => scan;

    /// How many fields each line of a file has, which shows where a table is ragged.
    ///
    /// > count.fields(textConnection(c("a,b", "1,2,3")), sep = ",")
    "count.fields(file, sep = \"\", quote = \"\\\"'\", skip = 0, blank.lines.skip = TRUE, comment.char = \"#\")"
        => count_fields;
}

const FURTHER_ARGUMENTS: &str =
    "flush fill strip.white blank.lines.skip multi.line comment.char allowEscapes fileEncoding encoding skipNul";

struct Scanner {
    spelling: Spelling,
    /// One for each item of a record. A plain vector has records of one.
    columns: Vec<Cells>,
    item_limit: usize,
    fills: bool,
    flushes: bool,
    spans_lines: bool,
    skips_blank_lines: bool,
    items: usize,
}

fn scan(
    r: &mut Interpreter,
    Explicit(file): Explicit<Value>,
    what: Value,
    most_records: f64,
    most_items: f64,
    separator: Str,
    Explicit(quotes): Explicit<Option<Str>>,
    decimal: Str,
    skip: f64,
    most_lines: f64,
    missing: Texts,
    is_quiet: bool,
    text: Option<Texts>,
    dots: Dots,
) -> Result<Value> {
    let mut dots = with_full_names(dots, FURTHER_ARGUMENTS)?;
    refuse_unusual(&mut dots)?;
    let dialect = Dialect {
        separator: single_byte(&separator, "sep")?,
        quotes: quotes.map_or_else(|| if separator == "\n" { "" } else { "\"'" }.into(), Option::unwrap_or_default),
        comment: single_byte(&dots.remove::<Str>("comment.char")?.unwrap_or_default(), "comment.char")?,
        strips_white: dots.remove("strip.white")?.unwrap_or(false),
        is_wary: false,
    };
    let examples = if what.is_list() { what.items().into_owned() } else { vec![what.clone()] };
    ensure!(!examples.is_empty(), "empty 'what' specified");
    let mut scanner = Scanner {
        spelling: Spelling::new(Some(missing), &decimal)?,
        columns: examples.iter().map(empty_column).collect::<Result<_>>()?,
        item_limit: limit(Some(most_items)).min(limit(Some(most_records)).saturating_mul(examples.len())),
        fills: dots.remove("fill")?.unwrap_or(false),
        flushes: dots.remove("flush")?.unwrap_or(false),
        spans_lines: dots.remove("multi.line")?.unwrap_or(true),
        skips_blank_lines: dots.remove("blank.lines.skip")?.unwrap_or(true),
        items: 0,
    };
    let file = file.or_else(|| text.is_none().then(|| "".into()));
    let input = Input::either(r, file, text, charset(&mut dots)?)?;
    let start = skip_lines(input.text(), 0, skip as usize);
    let end = skip_lines(input.text(), start, limit(Some(most_lines)));
    input.consume(scanner.run(&input.text()[..end], start, &dialect)?);
    if !is_quiet {
        let count = scanner.items.div_ceil(examples.len());
        let (noun, plural) = (if what.is_list() { "record" } else { "item" }, if count == 1 { "" } else { "s" });
        r.write_message(&format!("Read {count} {noun}{plural}\n"))?;
    }
    let columns: Value = scanner.columns.into_iter().map(Value::from).collect();
    Ok(if what.is_list() { columns.with("names", what.names_value().cloned()) } else { columns.item(0) })
}

fn empty_column(example: &Value) -> Result<Cells> {
    let kind = match example.kind() {
        Kind::Null => Type::Skipped,
        Kind::Logical => Type::Logical,
        Kind::Integer => Type::Integer,
        Kind::Double => Type::Double,
        Kind::Character => Type::Text,
        _ => bail!("invalid 'what' specified"),
    };
    Ok(Cells::new(kind, 0))
}

impl Scanner {
    /// Reads from `start`, and gives the position at which it stopped.
    fn run(&mut self, text: &str, start: usize, dialect: &Dialect) -> Result<usize> {
        let mut fields = Fields::new(text, start, dialect);
        let mut starts_line = true;
        while !(starts_line && fields.is_finished()) && self.items < self.item_limit {
            let position = fields.position;
            let mut field = fields.field().map_err(|quote| quote.error(text))?;
            if starts_line && self.skips_blank_lines && field.is_blank_line() {
                continue;
            }
            self.add(&field).map_err(|error| error.help(line_shown(text, position)))?;
            if self.flushes && self.is_between_records() && !field.ends_line {
                fields.skip_line();
                field.ends_line = true;
            }
            starts_line = field.ends_line;
            if starts_line && self.fills {
                self.complete_record()?;
            } else if starts_line && !self.spans_lines && !self.is_between_records() {
                let line = line_number(&text[start..], position - start);
                bail!("line {line} did not have {} elements", self.columns.len());
            }
        }
        self.complete_record()?;
        Ok(fields.position)
    }

    fn add(&mut self, field: &Field) -> Result<()> {
        let j = self.items % self.columns.len();
        self.items += 1;
        let fits = self.columns[j].push_declared(&field.text, &self.spelling);
        if fits { Ok(()) } else { Err(self.columns[j].kind().misfit(&field.text)) }
    }

    fn is_between_records(&self) -> bool {
        self.items.is_multiple_of(self.columns.len())
    }

    fn complete_record(&mut self) -> Result<()> {
        while !self.is_between_records() {
            self.add(&Field::ABSENT)?;
        }
        Ok(())
    }
}

fn count_fields(
    r: &mut Interpreter,
    file: Value,
    separator: Str,
    quotes: Option<Str>,
    skip: usize,
    skips_blank_lines: bool,
    comment: Str,
) -> Result<Option<Vec<i32>>> {
    let (separator, comment) = (single_byte(&separator, "sep")?, single_byte(&comment, "comment.char")?);
    let dialect =
        Dialect { separator, quotes: quotes.unwrap_or_default(), comment, strips_white: false, is_wary: false };
    let input = Input::open(r, &file, None, Typing::UntilBlankLine)?;
    let (text, mut counts) = (input.text(), Vec::new());
    for record in Fields::new(text, skip_lines(text, 0, skip), &dialect).records() {
        let record = record.map_err(|quote| quote.error(text))?;
        // A line that ends inside a quote has no count of its own.
        counts.extend(record.cells.iter().flat_map(|cell| cell.matches('\n')).map(|_| NA_INTEGER));
        match record.is_blank_line() {
            true => counts.extend((!skips_blank_lines).then_some(0)),
            false => counts.push(record.cells.len() as i32),
        }
    }
    input.consume(text.len());
    Ok((!counts.is_empty()).then_some(counts))
}
