//! Grids drawn as ruled tables, with comfy-table.

use super::text::{Align, widest};
use super::{Column, Grid};
use crate::value::coerce::parse_double;
use comfy_table::{
    Cell, CellAlignment, ColumnConstraint, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle, Width,
};

const RULES: TableStyle = TableStyle::new()
    .top_border(LineStyle::new('╭', '─', '┬', '╮'))
    .header_lines(ContentLineStyle::new('│', '│', '│'))
    .header_separator(LineStyle::new('├', '─', '┼', '┤'))
    .content_lines(ContentLineStyle::new('│', '│', '│'))
    .bottom_border(LineStyle::new('╰', '─', '┴', '╯'));

/// A space on each side of a cell.
const PADDING: usize = 2;
/// The padding, and the rule to the right of a cell.
const CELL_OVERHEAD: usize = PADDING + 1;
/// Data with more rows than this show only their two ends.
const MOST_DATA_ROWS: usize = 60;
const ROWS_AT_EACH_END: usize = 10;

pub(super) fn write_grid(out: &mut String, grid: &Grid, line_width: usize) {
    let labels = grid.row_labels.texts();
    let count = labels.len();
    let is_cut = grid.is_data && count > MOST_DATA_ROWS;
    let rows: Vec<Option<usize>> = if is_cut {
        (0..ROWS_AT_EACH_END).map(Some).chain([None]).chain((count - ROWS_AT_EACH_END..count).map(Some)).collect()
    } else {
        (0..count).map(Some).collect()
    };
    let (row_title, column_title) = grid.titles.clone().unwrap_or_default();
    let margin = Some(tidy(&row_title, &labels, Align::Left, &rows)).filter(|margin| margin.width() > 0);
    let margin_width = margin.as_ref().map_or(0, |margin| margin.width() + CELL_OVERHEAD);
    let columns = grid.columns.iter().map(|column| tidy(&column.header, &column.cells, column.align, &rows)).collect();
    for band in Grid::new::<&str>(&[], columns).bands(line_width.saturating_sub(1 + margin_width), CELL_OVERHEAD) {
        if !column_title.is_empty() {
            *out += &format!("{}  {}\n", " ".repeat(margin_width), printable(&column_title));
        }
        write_table(out, &margin.iter().chain(band).collect::<Vec<_>>(), line_width);
    }
    if is_cut {
        *out += &format!("{count} rows. View() pages through them all.\n");
    }
}

pub(super) fn write_named(out: &mut String, names: &[String], cells: &[String], line_width: usize) {
    let columns = names.iter().zip(cells).map(|(name, cell)| Column::new(name, vec![cell.clone()])).collect();
    write_grid(out, &Grid::new(&[""], columns), line_width);
}

/// The cells in these rows, where `None` marks a gap, with only the padding that lines them up.
fn tidy(header: &str, cells: &[String], align: Align, rows: &[Option<usize>]) -> Column {
    let filled = || rows.iter().filter_map(|&row| cells.get(row?)).filter(|cell| !cell.trim().is_empty());
    let shared = |trim: fn(&str) -> &str| filled().map(|cell| cell.len() - trim(cell).len()).min().unwrap_or(0);
    let (before, after) = (shared(|cell| cell.trim_start_matches(' ')), shared(|cell| cell.trim_end_matches(' ')));
    let cell = |row: &Option<usize>| match (row.map(|row| cells.get(row).map_or("", String::as_str)), align) {
        (None, _) => "⋮".to_owned(),
        (Some(cell), _) if cell.trim().is_empty() => String::new(),
        (Some(cell), Align::Left) => printable(cell[before..].trim_end()),
        (Some(cell), _) => printable(cell[..cell.len() - after].trim_start()),
    };
    Column { header: printable(header.trim()), cells: rows.iter().map(cell).collect(), align }
}

/// Text from the user's data must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn write_table(out: &mut String, columns: &[&Column], line_width: usize) {
    let cell = |text: &str, column: &Column| {
        Cell::new(text).set_alignment(match column.align {
            Align::Left => CellAlignment::Left,
            Align::Centre => CellAlignment::Center,
            Align::Right => CellAlignment::Right,
        })
    };
    let mut table = Table::new();
    table
        .load_style(RULES)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(line_width.try_into().unwrap_or(u16::MAX));
    if widest(columns.iter().map(|column| &column.header)) > 0 {
        table.set_header(columns.iter().map(|column| cell(&column.header, column)));
    }
    let last_filled = |column: &&Column| column.cells.iter().rposition(|cell| !cell.is_empty());
    for row in 0..columns.iter().filter_map(last_filled).max().map_or(0, |last| last + 1) {
        table.add_row(columns.iter().map(|column| cell(column.cell(row), column)));
    }
    table.set_constraints(columns.iter().map(|column| {
        // A number that was broken over two lines would read as two numbers.
        let numbers = column.cells.iter().filter(|cell| parse_double(cell).is_some());
        ColumnConstraint::LowerBoundary(Width::Fixed((widest(numbers).max(1) + PADDING).try_into().unwrap_or(u16::MAX)))
    }));
    *out += &format!("{table}\n");
}
