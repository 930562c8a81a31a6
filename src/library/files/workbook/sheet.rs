//! The cells of one sheet of a workbook.

use crate::library::files::connection::Connection;
use crate::library::prelude::*;
use crate::value::digits::{FAITHFUL_DIGITS, number_text};
use calamine::{Data, Reader, Sheets};
use jiff::civil::DateTime;
use std::io::Cursor;
use std::ops::RangeInclusive;

/// The most cells, counting the empty ones among them, that a table may span.
const MAX_AREA: usize = 50_000_000;

const EPOCH: DateTime = jiff::civil::datetime(1970, 1, 1, 0, 0, 0, 0);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Logical(bool),
    Number(f64),
    Time(DateTime),
    Text(Str),
}

impl Cell {
    fn new(data: Data) -> Cell {
        match data {
            Data::Empty | Data::Error(_) => Cell::Empty,
            Data::Bool(flag) => Cell::Logical(flag),
            Data::Int(number) => Cell::Number(number as f64),
            Data::Float(number) => Cell::Number(number),
            Data::DateTime(time) => {
                let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
                let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(u8::cast_signed);
                let civil =
                    DateTime::new(year.cast_signed(), month, day, hour, minute, second, i32::from(milli) * 1_000_000);
                civil.map_or(Cell::Number(time.as_f64()), Cell::Time)
            }
            Data::DateTimeIso(text) => text.parse().map_or_else(|_| Cell::Text(text.into()), Cell::Time),
            Data::String(text) | Data::DurationIso(text) => Cell::Text(text.into()),
        }
    }

    pub fn text(&self) -> Str {
        match self {
            Cell::Empty => Str::NA,
            Cell::Logical(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
            Cell::Number(x) if x.abs() < 1e-5 && *x != 0.0 => number_text(*x, FAITHFUL_DIGITS).into(),
            Cell::Number(x) => x.to_string().into(),
            Cell::Time(time) => time.strftime("%F %T").to_string().trim_end_matches(" 00:00:00").into(),
            Cell::Text(text) => text.clone(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Cell::Logical(flag) => Some(f64::from(*flag)),
            Cell::Number(x) => Some(*x),
            Cell::Text(text) => crate::value::coerce::parse_double(text),
            Cell::Empty | Cell::Time(_) => None,
        }
    }

    /// Seconds since the start of 1970.
    pub fn time(&self) -> Option<f64> {
        if let Cell::Time(time) = self { Some(time.duration_since(EPOCH).as_secs_f64()) } else { None }
    }
}

/// Rows and columns, counted from 0.
pub struct Area {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

impl Area {
    /// A range such as `B3:D12`.
    pub fn parse(range: &str) -> Option<Area> {
        let corner = |name: &str| {
            let name = name.replace('$', "").to_ascii_uppercase();
            let (letters, digits) =
                name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|&count| count <= 3)?);
            let column = letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter - b'@'));
            Some((digits.parse::<u32>().ok()?.checked_sub(1)? as usize, column.checked_sub(1)?))
        };
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let ((top, left), (bottom, right)) = (corner(first)?, corner(last)?);
        (top <= bottom && left <= right).then_some(Area { rows: top..=bottom, columns: left..=right })
    }
}

pub struct Row {
    /// As the spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

struct Placed {
    row: usize,
    column: usize,
    cell: Cell,
}

pub struct Workbook(Sheets<Cursor<Vec<u8>>>);

fn unreadable(cause: impl std::fmt::Display) -> Error {
    error!("the workbook cannot be read: {cause}")
}

impl Workbook {
    pub fn open(r: &mut Interpreter, path: &Str) -> Result<Workbook> {
        let bytes = Connection::named(path.clone()).read_bytes(r)?;
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map(Workbook).map_err(|_| {
            error!("'{path}' is not a workbook, or is damaged or has a password")
                .help("a text file, whatever its name ends in, needs `read.csv`")
        })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        self.0.sheet_names()
    }

    /// The rows of `area`, or else of the smallest area that holds every value after the first `skip` rows.
    pub fn rows(&mut self, sheet: &str, area: Option<Area>, skip: usize) -> Result<Vec<Row>> {
        let mut placed = self.cells(sheet)?;
        placed.retain(|placed| placed.cell != Cell::Empty && (area.is_some() || placed.row >= skip));
        let span =
            |along: fn(&Placed) -> usize| Some(placed.iter().map(along).min()?..=placed.iter().map(along).max()?);
        let bounds = || Some(Area { rows: span(|placed| placed.row)?, columns: span(|placed| placed.column)? });
        let Some(Area { rows, columns }) = area.or_else(bounds) else { return Ok(Vec::new()) };
        let (height, width) = (rows.clone().count(), columns.clone().count());
        if height.saturating_mul(width) > MAX_AREA {
            return Err(error!("the sheet spans {height} rows and {width} columns, which is too many")
                .help("look for a stray value far from the table, or give its `range`"));
        }
        let mut table: Vec<Row> =
            rows.clone().map(|i| Row { number: i + 1, cells: vec![Cell::Empty; width] }).collect();
        for Placed { row, column, cell } in placed {
            if rows.contains(&row) && columns.contains(&column) {
                table[row - rows.start()].cells[column - columns.start()] = cell;
            }
        }
        Ok(table)
    }

    fn cells(&mut self, sheet: &str) -> Result<Vec<Placed>> {
        // Read whole, an .xlsx sheet with one far-off cell would take memory for all the cells between.
        if let Sheets::Xlsx(book) = &mut self.0 {
            let mut reader = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
            let place = |cell: calamine::Cell<calamine::DataRef>| {
                let (row, column) = cell.get_position();
                Placed { row: row as usize, column: column as usize, cell: Cell::new(cell.get_value().clone().into()) }
            };
            let cells = std::iter::from_fn(|| reader.next_cell().transpose());
            return cells.map(|cell| cell.map(place).map_err(unreadable)).collect();
        }
        let range = self.0.worksheet_range(sheet).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let place = |(i, j, data): (usize, usize, &Data)| Placed {
            row: top as usize + i,
            column: left as usize + j,
            cell: Cell::new(data.clone()),
        };
        Ok(range.used_cells().map(place).collect())
    }
}
