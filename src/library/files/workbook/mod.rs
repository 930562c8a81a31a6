//! The readxl package: tables from Excel and OpenDocument workbooks.

mod sheet;

use super::table::{Cells, Decimal, Remarks, Tidier, title_rows};
use crate::eval::choose;
use crate::library::prelude::*;
use crate::value::coerce::parse_logical;
use crate::value::group::Groups;
use sheet::{Area, Cell, Row, Workbook};

builtins! {
    /// Reads one sheet of a workbook (.xlsx, .xls or .ods) into a data frame.
    ///
    /// - sheet: its name or number. The first is read unless you say.
    /// - range: the cells to read, such as `"B3:E20"`.
    /// - col_names: `FALSE` if there is no header, or the names to use.
    /// - col_types: for each column, `"guess"`, `"numeric"`, `"text"`, `"date"`, `"logical"` or `"skip"`.
    /// - na: the ways in which a missing value is written.
    ///
    /// > if (file.exists("marks.xlsx")) marks <- read_excel("marks.xlsx", sheet = 2)
    "read_excel(path, sheet = NULL, range = NULL, col_names = TRUE, col_types = NULL, na = \"\", trim_ws = TRUE, \
     skip = 0, n_max = Inf, guess_max, .name_repair = \"unique\")"
        => read_excel, alias("read_xlsx read_xls"), refuses(".name_repair");

    /// The names of the sheets in a workbook.
    ///
    /// > if (file.exists("marks.xlsx")) excel_sheets("marks.xlsx")
    "excel_sheets(path)" => |r: &mut Interpreter, path| Ok(Value::texts(Workbook::open(r, &path)?.sheet_names()));
}

/// How many rows are searched for the header.
const SAMPLE_ROWS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum ColumnType {
    Guess,
    Skip,
    Logical,
    Numeric,
    Date,
    Text,
}

choices!(ColumnType {
    "guess" => Guess, "skip" => Skip, "logical" => Logical, "numeric" => Numeric, "date" => Date, "text" => Text,
});

/// Types are guessed from every row, so no `guess_max` can be too small.
fn read_excel(
    r: &mut Interpreter,
    path: Str,
    sheet: Option<Value>,
    range: Option<Str>,
    column_names: Value,
    column_types: Option<Texts>,
    Explicit(missing): Explicit<Texts>,
    trims: bool,
    Explicit(skip): Explicit<usize>,
    most_rows: f64,
    _rows_guessed_from: Option<f64>,
) -> Result<Value> {
    let mut book = Workbook::open(r, &path)?;
    let sheets = book.sheet_names();
    let has_unseen_sheets = sheet.is_none() && range.is_none() && sheets.len() > 1;
    let (sheet, area) = locate(&sheets, sheet, range.as_deref())?;
    let (is_tidying, mut remarks) = (area.is_none(), Remarks::default());
    let mut rows = book.rows(&sheet, area, skip.unwrap_or(0))?;
    clean(&mut rows, trims, missing.as_deref().unwrap_or_default());
    if is_tidying && skip.is_none() && column_names.is_true() {
        drop_titles(&mut rows, &mut remarks);
    }
    let names = take_names(&mut rows, &column_names)?;
    if is_tidying {
        let count = rows.len();
        rows.retain(|row| row.cells.iter().any(|cell| *cell != Cell::Empty));
        remarks.empty_rows(count - rows.len());
        rows.truncate(most_rows as usize);
    }
    if has_unseen_sheets && (rows.len() < 2 || names.len() < 2) {
        let help = format!("the sheets are {sheets:?}; pick one with `sheet =`");
        remarks.doubt(format!("the first sheet, {sheet:?}, holds hardly any table"), [help]);
    }
    let asked = asked_types(column_types, names.len())?;
    let types: Vec<ColumnType> = (0..names.len()).map(|j| column_type(&rows, j, asked[j])).collect();
    let mut columns: Vec<Cells> = (0..names.len()).map(|j| column(&rows, j, types[j])).collect();
    if is_tidying {
        let is_free = |j: usize| asked[j] == ColumnType::Guess && !rows.iter().any(|row| is_code(&row.cells[j]));
        let place = |i: usize| format!("row {}", rows[i].number);
        let missing_argument = missing.is_none().then_some("na");
        let mut tidier =
            Tidier { remarks: &mut remarks, decimal: Decimal::Customary('.'), missing_argument, place: &place };
        if column_names.is_true() {
            tidier.drop_unused(&names, &mut columns, is_free);
        }
        tidier.tidy(&names, &mut columns, rows.len(), is_free);
    }
    let frame = frame(&names, columns, &types, &mut remarks);
    remarks.report(r, &path);
    frame
}

/// The sheet and the cells that were asked for. A range may name its sheet, as in `Marks!A1:C9`.
fn locate(names: &[String], sheet: Option<Value>, range: Option<&str>) -> Result<(String, Option<Area>)> {
    let (sheet, range) = match range.and_then(|range| range.rsplit_once('!')) {
        Some((name, cells)) => (name.trim_matches('\'').into(), Some(cells)),
        None => (sheet.unwrap_or(1.into()), range),
    };
    let found = match sheet.as_str() {
        Some(wanted) => names.iter().find(|name| *name == wanted).ok_or_else(|| error!("Sheet '{wanted}' not found")),
        None => {
            let number = usize::from_value(sheet, "sheet")?;
            let error = || error!("Can't retrieve sheet in position {number}, only {} sheet(s) found.", names.len());
            names.get(number.wrapping_sub(1)).ok_or_else(error)
        }
    };
    let name = found.map_err(|error| error.help(format!("the sheets are {names:?}")))?;
    let area =
        range.map(|range| Area::parse(range).ok_or_else(|| error!("`range` must be like \"B3:E20\", not \"{range}\"")));
    Ok((name.clone(), area.transpose()?))
}

fn clean(rows: &mut [Row], trims: bool, missing: &[Str]) {
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let (Cell::Text(text), true) = (&mut *cell, trims) {
            *text = text.trim().into();
        }
        if *cell == Cell::Text(Str::EMPTY) || (!missing.is_empty() && missing.contains(&cell.text())) {
            *cell = Cell::Empty;
        }
    }
}

fn labels(row: &Row) -> Vec<Str> {
    row.cells.iter().map(|cell| if *cell == Cell::Empty { Str::EMPTY } else { cell.text() }).collect()
}

fn drop_titles(rows: &mut Vec<Row>, remarks: &mut Remarks) {
    let sample: Vec<Vec<Str>> = rows.iter().take(SAMPLE_ROWS).map(labels).collect();
    let count = title_rows(&sample.iter().map(Vec::as_slice).collect::<Vec<_>>());
    if count > 0 {
        rows.drain(..count);
        remarks.skipped_lines(rows[0].number - 1);
    }
}

fn take_names(rows: &mut Vec<Row>, column_names: &Value) -> Result<Vec<Str>> {
    let Some(width) = rows.first().map(|row| row.cells.len()) else { return Ok(Vec::new()) };
    match column_names.slice::<Str>() {
        Some(names) if names.len() == width => Ok(names.to_vec()),
        Some(names) => bail!("The sheet has {width} columns, but `col_names` has length {}.", names.len()),
        None if bool::from_value(column_names.clone(), "col_names")? => Ok(labels(&rows.remove(0))),
        None => Ok(vec![Str::EMPTY; width]),
    }
}

fn asked_types(names: Option<Texts>, width: usize) -> Result<Vec<ColumnType>> {
    let names = names.as_deref().unwrap_or(const { &[Str::literal("guess")] });
    ensure!(
        names.len() == 1 || names.len() == width,
        "The sheet has {width} columns, but `col_types` has length {}.",
        names.len()
    );
    let named = |name: &Str| Ok(ColumnType::VALUES[choose(&name.clone().into(), ColumnType::NAMES)?]);
    names.iter().cycle().take(width).map(named).collect()
}

/// Still `Guess` if the column is empty. Dates among numbers are kept apart as text.
fn column_type(rows: &[Row], j: usize, asked: ColumnType) -> ColumnType {
    let widen = |kind, row: &Row| match (kind, &row.cells[j]) {
        (_, Cell::Empty) | (ColumnType::Numeric, Cell::Logical(_)) => kind,
        (ColumnType::Guess | ColumnType::Logical, Cell::Logical(_)) => ColumnType::Logical,
        (ColumnType::Guess | ColumnType::Logical | ColumnType::Numeric, Cell::Number(_)) => ColumnType::Numeric,
        (ColumnType::Guess | ColumnType::Date, Cell::Time(_)) => ColumnType::Date,
        _ => ColumnType::Text,
    };
    if asked == ColumnType::Guess { rows.iter().fold(asked, widen) } else { asked }
}

fn column(rows: &[Row], j: usize, kind: ColumnType) -> Cells {
    fn converted<T: Element>(rows: &[Row], j: usize, kind: ColumnType, convert: fn(&Cell) -> Option<T>) -> Vec<T> {
        if let Some(row) = rows.iter().find(|row| row.cells[j] != Cell::Empty && convert(&row.cells[j]).is_none()) {
            warn(format!(
                "Expecting {} in row {}, column {}: got '{}'",
                kind.name(),
                row.number,
                j + 1,
                row.cells[j].text()
            ));
        }
        rows.iter().map(|row| convert(&row.cells[j]).unwrap_or_else(T::na)).collect()
    }
    let logical =
        |cell: &Cell| cell.number().map(|x| x != 0.0).or_else(|| parse_logical(&cell.text())).map(Logical::from);
    match kind {
        ColumnType::Guess => Cells::Blank(rows.len()),
        ColumnType::Skip => Cells::Skipped,
        ColumnType::Logical => Cells::Logical(converted(rows, j, kind, logical)),
        ColumnType::Numeric => Cells::Double(converted(rows, j, kind, Cell::number)),
        ColumnType::Date => Cells::Double(converted(rows, j, kind, Cell::time)),
        ColumnType::Text => Cells::Text(rows.iter().map(|row| row.cells[j].text()).collect()),
    }
}

/// Digits that were typed as text so as to keep a leading zero, or more of them than a number holds.
fn is_code(cell: &Cell) -> bool {
    let Cell::Text(text) = cell else { return false };
    text.bytes().all(|byte| byte.is_ascii_digit()) && (text.len() > 15 || (text.len() > 1 && text.starts_with('0')))
}

fn frame(names: &[Str], columns: Vec<Cells>, types: &[ColumnType], remarks: &mut Remarks) -> Result<Value> {
    let groups = Groups::by_key(names.iter());
    let members = groups.members();
    let mut named = Vec::new();
    for (j, cells) in columns.into_iter().enumerate() {
        let is_distinct = !names[j].is_empty() && members[groups.codes[j] as usize].len() == 1;
        let name = if is_distinct { names[j].to_string() } else { format!("{}...{}", names[j], j + 1) };
        let column = match (types[j], Value::from(cells)) {
            (_, Value::Null) => continue,
            (ColumnType::Date, times) => times.with_class(&["POSIXct", "POSIXt"]).with("tzone", "UTC"),
            (ColumnType::Text, numbers) if numbers.is_numeric() => {
                remarks.change(format!("column {} has cells of text, but was read as numbers", super::excerpt(&name)));
                numbers.coerced(Kind::Double)?
            }
            (_, column) => column,
        };
        named.push((name, column));
    }
    Ok(Frame::build(named))
}
