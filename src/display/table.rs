//! Grids drawn as ruled tables, with comfy-table.

use super::text::{Align, widest};
use super::{Column, Grid};
use comfy_table::{Cell, CellAlignment, ContentArrangement, ContentLineStyle, LineStyle, Table, TableStyle};

const RULES: TableStyle = TableStyle::new()
    .top_border(LineStyle::new('╭', '─', '┬', '╮'))
    .header_lines(ContentLineStyle::new('│', '│', '│'))
    .header_separator(LineStyle::new('├', '─', '┼', '┤'))
    .content_lines(ContentLineStyle::new('│', '│', '│'))
    .bottom_border(LineStyle::new('╰', '─', '┴', '╯'));

/// A space on each side of a cell, and the rule to its right.
const CELL_OVERHEAD: usize = 3;
/// Data with more rows than this show only their two ends.
const MOST_DATA_ROWS: usize = 60;
const ROWS_AT_EACH_END: usize = 10;

pub(super) fn write_grid(out: &mut String, grid: &Grid, line_width: usize) {
    let labels = grid.row_labels.texts();
    let count = labels.len();
    let is_cut = grid.is_data && count > MOST_DATA_ROWS;
    let shown = |cells: &[String]| -> Vec<String> {
        let cell = |i: usize| cells.get(i).map_or("", |cell| cell.trim()).to_owned();
        let ends = || {
            (0..ROWS_AT_EACH_END).map(cell).chain(["⋮".to_owned()]).chain((count - ROWS_AT_EACH_END..count).map(cell))
        };
        if is_cut { ends().collect() } else { (0..count).map(cell).collect() }
    };
    let tidy = |column: &Column| Column {
        header: column.header.trim().into(),
        cells: shown(&column.cells),
        align: column.align,
    };
    let (row_title, column_title) = grid.titles.clone().unwrap_or_default();
    let margin = Column::new(row_title, shown(&labels)).aligned(Align::Left);
    let margin = Some(&margin).filter(|margin| margin.width() > 0);
    let room = line_width.saturating_sub(1 + margin.map_or(0, |margin| margin.width() + CELL_OVERHEAD));
    for band in Grid::new::<&str>(&[], grid.columns.iter().map(tidy).collect()).bands(room, CELL_OVERHEAD) {
        if !column_title.is_empty() {
            let indent = 2 + margin.map_or(0, |margin| margin.width() + CELL_OVERHEAD);
            *out += &format!("{:indent$}{column_title}\n", "");
        }
        write_table(out, &margin.into_iter().chain(band).collect::<Vec<_>>(), line_width);
    }
    if is_cut {
        *out += &format!("{count} rows. View() pages through them all.\n");
    }
}

pub(super) fn write_named(out: &mut String, names: &[String], cells: &[String], line_width: usize) {
    let columns = names.iter().zip(cells).map(|(name, cell)| Column::new(name, vec![cell.clone()])).collect();
    write_grid(out, &Grid::new(&[""], columns), line_width);
}

fn write_table(out: &mut String, columns: &[&Column], line_width: usize) {
    let cell = |text: &str, column: &Column| {
        Cell::new(text.replace(char::is_control, "\u{fffd}")).set_alignment(match column.align {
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
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        table.add_row(columns.iter().map(|column| cell(column.cell(row), column)));
    }
    *out += &format!("{table}\n");
}
