//! `write.table` and `write.csv`.

use super::format::{Format, InnerQuote, Slice};
use super::request::with_full_names;
use super::{formula, parallel_map};
use crate::library::files::connection::{Connection, Mode};
use crate::library::files::encoding::Charset;
use crate::library::files::excerpt;
use crate::library::prelude::*;
use crate::value::Promise;
use crate::value::digits::SCIENTIFIC_PENALTY;

builtins! {
    /// Writes a data frame or matrix as text, one row to a line.
    ///
    /// - file: `""` for the screen.
    /// - quote: whether to put quotes around text.
    ///
    /// > write.table(head(women, 3), sep = "\t", quote = FALSE, row.names = FALSE)
    "write.table(x, file = \"\", append = FALSE, quote = TRUE, sep = \" \", eol = \"\\n\", na = \"NA\", dec = \".\", \
     row.names = TRUE, col.names = TRUE, qmethod = c(\"escape\", \"double\"), fileEncoding = \"\")"
        => write_table, invisible;

    /// Writes a data frame as comma-separated values, which a spreadsheet can open.
    ///
    /// - file: `""` for the screen.
    /// - row.names: `FALSE` to leave out the first column, of row names.
    /// - ...: `quote`, `na`, `eol` or `fileEncoding`, as for `write.table`.
    ///
    /// > write.csv(head(women, 3), row.names = FALSE)
    "write.csv(x, file = \"\", ..., row.names = TRUE)"
        => |r: &mut Interpreter, x, file, dots, row_names| write_csv(r, x, file, dots, row_names, '.'), invisible;

    /// Like `write.csv`, with semicolons between the values and commas for decimal points.
    ///
    /// > write.csv2(head(cars / 10, 3), row.names = FALSE)
    "write.csv2(x, file = \"\", ..., row.names = TRUE)"
        => |r: &mut Interpreter, x, file, dots, row_names| write_csv(r, x, file, dots, row_names, ','), invisible;
}

const CELLS_PER_CHUNK: usize = 1 << 16;

/// The arguments that say which labels are written, and what is quoted.
struct Labelling {
    quote: Value,
    row_names: Value,
    column_names: Value,
}

fn write_table(
    r: &mut Interpreter,
    x: Value,
    file: Value,
    appends: bool,
    quote: Value,
    separator: Str,
    line_end: Str,
    missing: Str,
    decimal: Str,
    row_names: Value,
    column_names: Value,
    inner_quote: InnerQuote,
    encoding: Str,
) -> Result<()> {
    let decimal = decimal.parse().map_err(|_| error!("'dec' must be a single character"))?;
    let format = Format { separator, line_end, missing, decimal, inner_quote, protects_formulas: false };
    let table = Table::new(r, x, &Labelling { quote, row_names, column_names })?;
    if appends && table.header.is_some() {
        warn("appending column names to file");
    }
    let connection = Connection::find(r, &file, Charset::named(&encoding)?)?;
    connection.write_text(r, &table.text(&format), Mode::writing(appends))
}

fn write_csv(r: &mut Interpreter, x: Value, file: Value, dots: Dots, row_names: Value, decimal: char) -> Result<()> {
    let mut dots = with_full_names(dots, "append col.names sep dec qmethod quote eol na fileEncoding row.names")?;
    for name in ["append", "col.names", "sep", "dec", "qmethod"].into_iter().filter(|name| dots.get(name).is_some()) {
        warn(format!("attempt to set '{name}' ignored"));
    }
    let connection =
        Connection::find(r, &file, Charset::named(&dots.remove::<Str>("fileEncoding")?.unwrap_or_default())?)?;
    let format = Format {
        separator: if decimal == '.' { "," } else { ";" }.into(),
        line_end: dots.remove("eol")?.unwrap_or_else(|| "\n".into()),
        missing: dots.remove("na")?.unwrap_or_else(|| "NA".into()),
        decimal,
        inner_quote: InnerQuote::Doubled,
        protects_formulas: connection.is_stored(),
    };
    let row_names = dots.remove("row.names")?.unwrap_or(row_names);
    let has_row_names = !matches!(row_names.view(), View::Logical([Logical::False]));
    let column_names = if has_row_names { Logical::Na } else { Logical::True }.into();
    let table =
        Table::new(r, x, &Labelling { quote: dots.remove("quote")?.unwrap_or(true.into()), row_names, column_names })?;
    connection.write_text(r, &table.text(&format), Mode::Write)?;
    if let Some(cell) = format.protects_formulas.then(|| table.first_formula()).flatten() {
        r.note(
            &format!(
                "text that a spreadsheet would run as a formula, such as {}, was written after an apostrophe",
                excerpt(cell)
            ),
            &["`read.csv` removes it again; `write.table(sep = \",\")` writes every cell as it is".into()],
        );
    }
    Ok(())
}

/// A vector with no class.
struct Field {
    cells: Value,
    is_quoted: bool,
}

struct Table {
    header: Option<Vec<Str>>,
    is_header_quoted: bool,
    /// The row names, if they are written, and then the columns.
    fields: Vec<Field>,
    rows: usize,
}

impl Table {
    fn new(r: &mut Interpreter, x: Value, labelling: &Labelling) -> Result<Table> {
        let x = if x.is_frame() || x.matrix_shape().is_some() {
            x
        } else {
            r.call_on("data.frame", &Promise::labelled(Value::symbol("x"), x))?
        };
        let Parts { mut names, mut fields, row_names } = Parts::of(r, &x)?;
        let rows = x.row_count();
        let quotes_any = labelling.quote.is_true() || (labelling.quote.is_numeric() && !labelling.quote.is_empty());
        let chosen = labelling.quote.is_numeric().then(|| labelling.quote.integers()).transpose()?;
        for (field, j) in fields.iter_mut().zip(1..) {
            field.is_quoted = chosen.as_ref().map_or(field.is_quoted && quotes_any, |chosen| chosen.contains(&j));
        }
        let row_names = match labelling.row_names.view() {
            View::Logical([flag]) => flag.is_true().then_some(row_names),
            _ if labelling.row_names.len() == rows => Some((&*labelling.row_names.strings()?).into()),
            _ => bail!("invalid 'row.names' specification"),
        };
        let header = match labelling.column_names.view() {
            View::Logical([Logical::Na]) => {
                ensure!(row_names.is_some(), "'col.names = NA' makes no sense when 'row.names = FALSE'");
                names.insert(0, Str::EMPTY);
                Some(names)
            }
            View::Logical([flag]) => flag.is_true().then_some(names),
            _ if labelling.column_names.len() == names.len() => Some(labelling.column_names.strings()?.into_owned()),
            _ => bail!("invalid 'col.names' specification"),
        };
        // R ends a row name with the separator, even if no column follows.
        if fields.is_empty() {
            fields.push(Field { cells: Value::zeros(Kind::Character, rows), is_quoted: false });
        }
        fields.splice(0..0, row_names.map(|cells| Field { cells, is_quoted: quotes_any }));
        Ok(Table { header, is_header_quoted: quotes_any, fields, rows })
    }

    fn text(&self, format: &Format) -> String {
        let mut text = String::new();
        if let Some(header) = &self.header {
            for (j, name) in header.iter().enumerate() {
                text.push_str(if j > 0 { &format.separator } else { "" });
                format.write_text(&mut text, name, self.is_header_quoted);
            }
            text.push_str(&format.line_end);
        }
        let columns: Vec<_> = self.fields.iter().map(|field| (Slice::of(&field.cells), field.is_quoted)).collect();
        let step = CELLS_PER_CHUNK.div_ceil(columns.len().max(1));
        let spans = (0..self.rows).step_by(step).map(|start| start..self.rows.min(start + step)).collect();
        let penalty = SCIENTIFIC_PENALTY.get();
        let chunks = parallel_map(spans, |rows| {
            SCIENTIFIC_PENALTY.set(penalty);
            format.lines(&columns, rows)
        });
        text.reserve(chunks.iter().map(String::len).sum());
        text.extend(chunks);
        text
    }

    fn first_formula(&self) -> Option<&str> {
        let cells = self.fields.iter().filter_map(|field| field.cells.slice::<Str>()).flatten();
        self.header.iter().flatten().chain(cells).map(Str::as_str).find(|cell| formula::needs_protection(cell))
    }
}

/// A data frame or a matrix, taken apart.
struct Parts {
    names: Vec<Str>,
    fields: Vec<Field>,
    row_names: Value,
}

impl Parts {
    fn of(r: &mut Interpreter, x: &Value) -> Result<Parts> {
        let Some(frame) = Frame::view(x) else { return Parts::of_matrix(x) };
        let is_text = |column: &Value| column.is_character() || column.is_factor();
        if frame
            .columns
            .iter()
            .any(|column| column.is_frame() || column.matrix_shape().is_some_and(|(_, width)| width > 1))
        {
            let mut parts = Parts::of_matrix(&r.call_on("as.matrix", x)?)?;
            let width =
                |column: &Value| if column.is_frame() { column.len() } else { column.len() / frame.row_count().max(1) };
            let are_text = frame.columns.iter().flat_map(|column| std::iter::repeat_n(is_text(column), width(column)));
            parts.fields.iter_mut().zip(are_text).for_each(|(field, is_text)| field.is_quoted = is_text);
            return Ok(parts);
        }
        let mut fields = Vec::new();
        for column in frame.columns {
            let cells = if column.is_object() { r.call_on("as.character", column)? } else { column.clone() };
            ensure!(cells.is_atomic(), "unimplemented type '{}' in 'EncodeElement'", cells.kind().name());
            ensure!(cells.len() == frame.row_count(), "corrupt data frame -- length of a column does not match nrows");
            fields.push(Field { cells, is_quoted: is_text(column) });
        }
        Ok(Parts { names: frame.names.to_vec(), fields, row_names: frame.row_names() })
    }

    fn of_matrix(x: &Value) -> Result<Parts> {
        ensure!(x.is_atomic(), "unimplemented type '{}' in 'EncodeElement'", x.kind().name());
        let (rows, columns) = x.matrix_shape().unwrap_or_default();
        Ok(Parts {
            names: x.labels(1).map_or_else(|| (1..=columns).map(|j| format!("V{j}").into()).collect(), <[Str]>::to_vec),
            fields: (0..columns).map(|j| Field { cells: x.column(j), is_quoted: x.is_character() }).collect(),
            row_names: x.labels(0).map_or_else(|| Value::numerals(Value::range(1, rows)), Value::from),
        })
    }
}
