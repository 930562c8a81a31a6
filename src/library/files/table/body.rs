//! Reading the rows of a table straight into typed columns, on every core.
//!
//! The first rows suggest each column's type. A chunk in which a cell does not fit is read once more,
//! with the types that all the chunks together call for.

use super::cells::{Cells, Spelling, Type};
use super::fields::{Dialect, Field, Fields, OpenQuote, skip_lines};
use super::parallel_map;
use std::ops::Range;

const CHUNK_SIZE: usize = 1 << 18;
const FIRST_ROWS: usize = 100;

pub struct Body<'a> {
    pub text: &'a str,
    pub start: usize,
    pub dialect: &'a Dialect,
    pub spelling: &'a Spelling,
    /// For each column, its type if the user gave one.
    pub declared: Vec<Option<Type>>,
    pub rules: RowRules,
}

#[derive(Clone, Copy, Debug)]
pub struct RowRules {
    pub limit: usize,
    /// A row with fewer fields than this is short. Any others that it lacks have no name.
    pub expected_fields: usize,
    pub fills_short_rows: bool,
    pub extra_fields: ExtraFields,
    pub skips_blank_lines: bool,
    /// Whether to skip rows that have separators but no values.
    pub skips_empty_rows: bool,
}

/// What becomes of the fields beyond the last column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExtraFields {
    StartNewRow,
    Ignored,
    RefusedUnlessEmpty,
}

/// Why a table cannot be read. Positions count bytes.
pub enum Fault {
    Quote(OpenQuote),
    Ragged { row_start: usize },
    Misfit { row_start: usize, expected: Type, text: String },
}

impl From<OpenQuote> for Fault {
    fn from(quote: OpenQuote) -> Fault {
        Fault::Quote(quote)
    }
}

/// What was seen on a walk through some rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Observations {
    pub rows: usize,
    pub empty_rows: usize,
    pub has_padding: bool,
    pub first_short_row: Option<usize>,
    pub first_long_row: Option<usize>,
    pub last_row_start: usize,
    pub end: usize,
}

impl Observations {
    fn followed_by(self, later: Observations) -> Observations {
        Observations {
            rows: self.rows + later.rows,
            empty_rows: self.empty_rows + later.empty_rows,
            has_padding: self.has_padding || later.has_padding,
            first_short_row: self.first_short_row.or(later.first_short_row),
            first_long_row: self.first_long_row.or(later.first_long_row),
            ..later
        }
    }
}

pub struct Rows {
    pub columns: Vec<Cells>,
    pub seen: Observations,
}

struct Chunk {
    span: Range<usize>,
    rows: Rows,
    /// The types that its cells call for. A column that was read as a narrower one is incomplete.
    needed: Vec<Type>,
}

impl Body<'_> {
    pub fn read(&self) -> Result<Rows, Fault> {
        let whole = self.start..self.text.len();
        let narrowest: Vec<Type> = self.declared.iter().map(|declared| declared.unwrap_or(Type::Blank)).collect();
        let types = self.chunk(whole.clone(), &narrowest, FIRST_ROWS.min(self.rules.limit))?.needed;
        let mut chunks = match self.chunks(&types) {
            Some(chunks) => chunks,
            None => vec![self.chunk(whole, &types, self.rules.limit)?],
        };
        let needed: Vec<Type> = (0..types.len())
            .map(|j| chunks.iter().fold(types[j], |kind, chunk| kind.joined(chunk.needed[j])))
            .collect();
        if needed != types {
            let spans = chunks.into_iter().map(|chunk| chunk.span).collect();
            let reread = parallel_map(spans, |span| self.chunk(span, &needed, self.rules.limit));
            chunks = reread.into_iter().collect::<Result<_, _>>()?;
        }
        Ok(join(chunks))
    }

    /// Where a row starts, counting rows from 0.
    pub fn row_start(&self, row: usize) -> usize {
        self.walk(self.start..self.text.len(), row + 1, |_, _| Ok(())).map_or(self.start, |seen| seen.last_row_start)
    }

    /// Reads a long text in pieces, on the bet that no piece starts inside a quote. That was so if
    /// each piece ended where the next began.
    fn chunks(&self, types: &[Type]) -> Option<Vec<Chunk>> {
        let size = CHUNK_SIZE.max(types.len() * 256);
        if self.rules.limit < self.text.len() || self.text.len() - self.start <= size {
            return None;
        }
        let span_from = |start: usize| start..skip_lines(self.text, self.text.len().min(start + size), 1);
        let next = |span: &Range<usize>| (span.end < self.text.len()).then(|| span_from(span.end));
        let spans = std::iter::successors(Some(span_from(self.start)), next).collect();
        let read =
            |span| self.chunk(span, types, usize::MAX).ok().filter(|chunk| chunk.rows.seen.end == chunk.span.end);
        parallel_map(spans, read).into_iter().collect()
    }

    fn chunk(&self, span: Range<usize>, types: &[Type], limit: usize) -> Result<Chunk, Fault> {
        let lines = || memchr::memchr_iter(b'\n', &self.text.as_bytes()[span.clone()]).count() + 1;
        let capacity =
            if limit <= FIRST_ROWS { 0 } else { lines().min(limit).min(span.len() / types.len().max(1) + 1) };
        let mut columns: Vec<Cells> = types.iter().map(|&kind| Cells::new(kind, capacity)).collect();
        let mut needed = types.to_vec();
        let seen = self.walk(span.clone(), limit, |j, text| {
            match self.declared[j] {
                Some(declared) if !columns[j].push_declared(text, self.spelling) => return Err(declared),
                None if !columns[j].push(text, self.spelling) && needed[j] != Type::Text => {
                    needed[j] = needed[j].joined(self.spelling.type_of(text));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(Chunk { span, rows: Rows { columns, seen }, needed })
    }

    /// Offers each cell to `take` with its column. `take` may refuse it, by giving the type that it wanted.
    fn walk(
        &self,
        span: Range<usize>,
        limit: usize,
        mut take: impl FnMut(usize, &str) -> Result<(), Type>,
    ) -> Result<Observations, Fault> {
        let (rules, mut seen) = (self.rules, Observations::default());
        let mut fields = Fields::new(self.text, span.start, self.dialect);
        while fields.position < span.end && seen.rows < limit {
            let row_start = fields.position;
            let mut field = fields.field()?;
            if rules.skips_blank_lines && field.is_blank_line() {
                continue;
            }
            if rules.skips_empty_rows && field.text.is_empty() && skip_if_empty(&mut fields)? {
                seen.empty_rows += 1;
                continue;
            }
            for j in 0..self.declared.len() {
                if j > 0 && !field.ends_line {
                    field = fields.field()?;
                } else if j > 0 {
                    if !rules.fills_short_rows {
                        return Err(Fault::Ragged { row_start });
                    }
                    seen.first_short_row = seen.first_short_row.or((j < rules.expected_fields).then_some(row_start));
                    field = Field::ABSENT;
                }
                take(j, &field.text).map_err(|expected| Fault::Misfit {
                    row_start,
                    expected,
                    text: field.text.to_string(),
                })?;
            }
            if !field.ends_line && !skip_if_empty(&mut fields)? {
                match rules.extra_fields {
                    ExtraFields::StartNewRow => seen.first_long_row = seen.first_long_row.or(Some(row_start)),
                    ExtraFields::Ignored => fields.skip_line(),
                    ExtraFields::RefusedUnlessEmpty => return Err(Fault::Ragged { row_start }),
                }
            }
            seen.rows += 1;
            seen.last_row_start = row_start;
        }
        Ok(Observations { end: fields.position, has_padding: fields.has_stripped, ..seen })
    }
}

/// Passes over the rest of the line if all its fields are empty, and tells whether they were.
fn skip_if_empty(fields: &mut Fields) -> Result<bool, OpenQuote> {
    let start = fields.position;
    loop {
        let field = fields.field()?;
        if !field.text.is_empty() {
            fields.position = start;
            return Ok(false);
        } else if field.ends_line {
            return Ok(true);
        }
    }
}

fn join(mut chunks: Vec<Chunk>) -> Rows {
    if chunks.len() == 1 {
        return chunks.remove(0).rows;
    }
    let seen = chunks.iter().map(|chunk| chunk.rows.seen).fold(Observations::default(), Observations::followed_by);
    let mut parts: Vec<Vec<Cells>> = Vec::new();
    for chunk in chunks {
        parts.resize_with(chunk.rows.columns.len(), Vec::new);
        parts.iter_mut().zip(chunk.rows.columns).for_each(|(parts, part)| parts.push(part));
    }
    let columns = parallel_map(parts, |parts| {
        let mut column = Cells::new(parts.first().map_or(Type::Blank, Cells::kind), seen.rows);
        parts.into_iter().for_each(|part| column.append(part));
        column
    });
    Rows { columns, seen }
}
