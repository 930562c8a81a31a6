//! A printed result before it is laid out: text, and grids of formatted cells.

use super::{Align, plain, table};

/// How grids are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Byte for byte as R prints them.
    R,
    /// As ruled tables, for a terminal.
    Table,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub blocks: Vec<Block>,
    /// A limit on the length of R's lines that overrides the console's, as in `print(x, width = 40)`.
    pub width: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Block {
    /// Written as it is, newlines and all.
    Text(String),
    Grid(Grid),
    /// Values under their names, in columns of one width that are `gap` apart.
    Named {
        names: Vec<String>,
        cells: Vec<String>,
        gap: usize,
    },
    /// A result that R words as sentences, but that reads better as a table at a terminal.
    Styled {
        plain: Report,
        table: Report,
    },
}

/// Rows and columns. Columns that do not fit the line continue below, with the row labels repeated.
#[derive(Clone, Debug)]
pub struct Grid {
    pub row_labels: RowLabels,
    /// The heading of the row labels, and the one over all the columns, as in a two-way table.
    pub titles: Option<(String, String)>,
    pub columns: Vec<Column>,
    pub gap: usize,
    /// Whether a terminal may show only the two ends when there are many rows.
    pub is_data: bool,
}

#[derive(Clone, Debug)]
pub enum RowLabels {
    /// `[1,]`, `[2,]` and so on, for this many rows.
    Numbered(usize),
    Named(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Column {
    pub header: String,
    pub cells: Vec<String>,
    /// Of the cells and the header alike.
    pub align: Align,
}

impl Report {
    /// Adds text with no newline of its own.
    pub fn text(&mut self, text: impl AsRef<str>) -> &mut Report {
        match self.blocks.last_mut() {
            Some(Block::Text(earlier)) => earlier.push_str(text.as_ref()),
            _ => self.blocks.push(Block::Text(text.as_ref().to_owned())),
        }
        self
    }

    pub fn line(&mut self, line: impl AsRef<str>) -> &mut Report {
        self.text(line).text("\n")
    }

    pub fn lines<T: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = T>) -> &mut Report {
        lines.into_iter().fold(self, Report::line)
    }

    pub fn grid(&mut self, grid: Grid) -> &mut Report {
        self.blocks.push(Block::Grid(grid));
        self
    }

    /// Adds values under their names, as a named vector prints.
    pub fn named<N: ToString>(&mut self, names: &[N], cells: Vec<String>, gap: usize) -> &mut Report {
        self.blocks.push(Block::Named { names: names.iter().map(N::to_string).collect(), cells, gap });
        self
    }

    /// Adds what differs between the two styles by more than the drawing of its grids.
    pub fn styled(&mut self, plain: Report, table: Report) -> &mut Report {
        self.blocks.push(Block::Styled { plain, table });
        self
    }

    pub fn append(&mut self, other: Report) -> &mut Report {
        self.blocks.extend(other.blocks);
        self
    }

    /// The text, in lines of at most `width` columns where the content allows.
    pub fn render(&self, style: Style, width: usize) -> String {
        let width = self.width.filter(|_| style == Style::R).unwrap_or(width);
        let mut out = String::new();
        for block in &self.blocks {
            match (block, style) {
                (Block::Text(text), _) => out += text,
                (Block::Styled { plain: report, .. }, Style::R)
                | (Block::Styled { table: report, .. }, Style::Table) => out += &report.render(style, width),
                (Block::Grid(grid), Style::R) => plain::write_grid(&mut out, grid, width),
                (Block::Grid(grid), Style::Table) => table::write_grid(&mut out, grid, width),
                (Block::Named { names, cells, gap }, Style::R) => {
                    plain::write_named(&mut out, names, cells, *gap, width)
                }
                (Block::Named { names, cells, .. }, Style::Table) => table::write_named(&mut out, names, cells, width),
            }
        }
        out
    }
}

impl Grid {
    pub fn new<L: ToString>(row_labels: &[L], columns: Vec<Column>) -> Grid {
        let row_labels = RowLabels::Named(row_labels.iter().map(L::to_string).collect());
        Grid { row_labels, titles: None, columns, gap: 1, is_data: false }
    }

    /// The columns of each band, when every band has `room` and a column takes its width plus `gap`.
    pub(super) fn bands(&self, room: usize, gap: usize) -> Vec<&[Column]> {
        let mut bands = Vec::new();
        let (mut start, mut used) = (0, 0);
        for (j, column) in self.columns.iter().enumerate() {
            let needed = column.width() + gap;
            if j > start && used + needed > room {
                bands.push(&self.columns[start..j]);
                (start, used) = (j, 0);
            }
            used += needed;
        }
        bands.push(&self.columns[start..]);
        bands
    }
}

impl RowLabels {
    pub(super) fn texts(&self) -> std::borrow::Cow<'_, [String]> {
        match self {
            RowLabels::Named(labels) => labels.into(),
            RowLabels::Numbered(count) => {
                let width = (count + 1).to_string().len() + 3;
                (1..=*count).map(|i| format!("{:>width$}", format!("[{i},]"))).collect()
            }
        }
    }
}

impl Column {
    /// A column aligned to the right, as numbers are.
    pub fn new(header: impl ToString, cells: Vec<String>) -> Column {
        Column { header: header.to_string(), cells, align: Align::Right }
    }

    pub fn aligned(self, align: Align) -> Column {
        Column { align, ..self }
    }

    pub fn width(&self) -> usize {
        super::text::widest(self.cells.iter().chain([&self.header]))
    }

    pub(super) fn cell(&self, row: usize) -> &str {
        self.cells.get(row).map_or("", String::as_str)
    }
}
