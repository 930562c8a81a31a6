//! Pages as text: braille dots for the data, box-drawing characters for the axes, and real letters.

use crate::graphics::geometry::{crossings, edges_of, point};
use crate::graphics::page::{Item, Outline, Pen, Role, Shape, Text};
use crate::graphics::{Colour, Page, Point, Rect};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The part of a page that one cell shows best, so that a letter of 12 points takes about one.
pub const CELL_SIZE: Point = point(7.2, 14.4);

/// The bit of a braille character for each of its dots, by column and then from the top.
const DOTS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// Indexed by the directions in which lines leave a cell: 1 is left, 2 right, 4 up and 8 down.
const JUNCTIONS: [char; 16] = [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

pub fn render(page: &Page, columns: usize, rows: usize, has_colour: bool) -> String {
    let (columns, rows) = (columns.max(1), rows.max(1));
    let mut screen = Screen {
        cells: vec![Cell::default(); columns * rows],
        columns,
        rows,
        dot_size: point(page.size.x / (2 * columns) as f64, page.size.y / (4 * rows) as f64),
        clip: Rect::sized(page.size),
    };
    page.items.iter().for_each(|item| screen.item(item));
    let mut lines: Vec<String> = screen.cells.chunks(columns).map(|cells| line(cells, has_colour)).collect();
    // Labels belong right under their axis.
    lines.dedup_by(|line, above| line.is_empty() && above.contains(['┬', '┐']));
    lines.join("\n").trim_matches('\n').to_owned() + "\n"
}

#[derive(Clone, Default)]
struct Cell {
    /// Empty for the second cell of a wide character.
    letter: Option<String>,
    is_bold: bool,
    dots: u8,
    junction: u8,
    /// `None` for the terminal's own.
    colour: Option<Colour>,
}

struct Screen {
    cells: Vec<Cell>,
    columns: usize,
    rows: usize,
    dot_size: Point,
    clip: Rect,
}

impl Screen {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Clip(rect) => self.clip = rect.grown(0.01),
            Item::Shape(shape) if shape.role == Role::Data => self.shape(shape),
            Item::Shape(shape) => self.axis(shape),
            Item::Text(text) => self.text(text),
            Item::Markers { drawings, places } => {
                for place in places {
                    self.marker(
                        drawings[place.drawing as usize].first(),
                        point(place.x.into(), place.y.into()),
                        places.len(),
                    );
                }
            }
        }
    }

    /// The column of the dot at a point, and its row from the top.
    fn dot(&self, p: Point) -> (isize, isize) {
        (
            (p.x / self.dot_size.x + 1e-6).floor() as isize,
            4 * self.rows as isize - 1 - (p.y / self.dot_size.y + 1e-6).floor() as isize,
        )
    }

    fn cell_at(&self, p: Point) -> (isize, isize) {
        let (x, y) = self.dot(p);
        (x.div_euclid(2), y.div_euclid(4))
    }

    fn cell(&mut self, column: isize, row: isize) -> Option<&mut Cell> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.columns)?;
        self.cells.get_mut(usize::try_from(row).ok()? * self.columns + column)
    }

    /// The cell of a point that shows, and the bit of its dot.
    fn dotted_cell(&mut self, p: Point) -> Option<(&mut Cell, u8)> {
        let (x, y) = Some(self.dot(p)).filter(|_| self.clip.contains(p))?;
        Some((self.cell(x.div_euclid(2), y.div_euclid(4))?, DOTS[x.rem_euclid(2) as usize][y.rem_euclid(4) as usize]))
    }

    fn plot(&mut self, p: Point, colour: Colour) {
        if let Some((cell, bit)) = self.dotted_cell(p).filter(|(cell, _)| cell.letter.is_none()) {
            (cell.dots, cell.colour) = (cell.dots | bit, tint(colour));
        }
    }

    /// A single dot is easy to miss, so the points of a small sample get a whole cell each.
    fn marker(&mut self, drawing: Option<&Item>, at: Point, count: usize) {
        let is_small_sample = count < self.cells.len() / 8;
        match drawing {
            Some(Item::Text(text)) if self.clip.contains(at) => self.write(&text.plain, self.cell_at(at), text),
            Some(Item::Shape(shape)) => {
                let (bullet, colour) =
                    if shape.fill.is_visible() { ("•", shape.fill) } else { ("o", shape.pen.colour) };
                match self.dotted_cell(at) {
                    _ if !colour.is_visible() => {}
                    Some((cell, _)) if is_small_sample => {
                        (cell.letter, cell.colour) = (Some(bullet.into()), tint(colour))
                    }
                    _ => self.plot(at, colour),
                }
            }
            _ => {}
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let corners: Vec<Point> = match shape.outline {
            Outline::Line(ref points) => {
                return self.stroke(points.windows(2).map(|ends| [ends[0], ends[1]]), shape.pen);
            }
            Outline::Polygon(ref corners) => corners.clone(),
            Outline::Rect(rect) => rect.corners().into(),
            Outline::Circle { centre, radius } => {
                (0..36).map(|i| centre + Point::polar(radius, f64::from(i) * 10.0)).collect()
            }
        };
        if shape.fill.is_visible() {
            self.fill(&corners, shape);
        }
        // A cell has one colour, and that of the fill says more than that of the border.
        let pen = tint(shape.fill).map_or(shape.pen, |fill| shape.pen.coloured(fill));
        if shape.pen.is_visible() {
            self.stroke(edges_of(&corners), pen);
        }
    }

    /// Darker fills get more dots, and those with a border fewer, so that it stands out.
    fn fill(&mut self, corners: &[Point], shape: &Shape) {
        const THRESHOLDS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let darkness = 1.0 - shape.fill.over(Colour::WHITE).intensities().iter().sum::<f64>() / 3.0;
        let density = if shape.pen.is_visible() { (darkness - 0.2) * 10.0 } else { darkness.sqrt() * 16.0 };
        let (bounds, size) = (shape.outline.bounds(), self.dot_size);
        let steps = |from: f64, to: f64, step: f64| {
            (from / step).round().max(0.0) as usize..(to / step).round().max(0.0) as usize
        };
        for row in steps(bounds.bottom, bounds.top, size.y) {
            let y = (row as f64 + 0.5) * size.y;
            for column in crossings(corners, y).as_chunks().0.iter().flat_map(|&[from, to]| steps(from, to, size.x)) {
                let at = point((column as f64 + 0.5) * size.x, y);
                if f64::from(THRESHOLDS[row % 4][column % 4]) < density {
                    self.plot(at, shape.fill);
                } else if let Some((cell, bit)) = self.dotted_cell(at).filter(|_| shape.fill.is_opaque()) {
                    cell.dots &= !bit;
                }
            }
        }
    }

    fn stroke(&mut self, segments: impl Iterator<Item = [Point; 2]>, pen: Pen) {
        let (is_solid, mut count) = (pen.dash_lengths().is_empty(), 0);
        for [from, to] in segments {
            let steps = ((to.x - from.x) / self.dot_size.x).abs().max(((to.y - from.y) / self.dot_size.y).abs());
            for step in 0..=steps.ceil() as usize {
                count += usize::from(step > 0);
                if is_solid || count % 4 < 2 {
                    let at = from.towards(to, step as f64 / steps.ceil().max(1.0));
                    self.plot(at, pen.colour);
                    if pen.width > 2.0 {
                        self.plot(at + self.dot_size, pen.colour);
                    }
                }
            }
        }
    }

    fn axis(&mut self, shape: &Shape) {
        let Outline::Line(points) = &shape.outline else { return };
        for ends in points.windows(2) {
            let run = ends[1] - ends[0];
            let (step, onward, back) = match run.x.abs() > run.y.abs() {
                true if run.x < 0.0 => ((-1, 0), 1, 2),
                true => ((1, 0), 2, 1),
                false if run.y > 0.0 => ((0, -1), 4, 8),
                false => ((0, 1), 8, 4),
            };
            let (start, end) = (self.cell_at(ends[0]), self.cell_at(ends[1]));
            let length =
                if shape.role == Role::Tick { 0 } else { (end.0 - start.0).abs().max((end.1 - start.1).abs()) };
            for i in 0..=length {
                if let Some(cell) = self.cell(start.0 + i * step.0, start.1 + i * step.1) {
                    cell.junction |= if i < length || i == 0 { onward } else { 0 } | if i > 0 { back } else { 0 };
                }
            }
        }
    }

    fn text(&mut self, text: &Text) {
        let centre = text.locate(text.bounds.centre());
        let (width, is_upright) = (text.plain.width() as isize, text.angle.to_radians().sin().abs() > 0.8);
        if !self.clip.contains(centre) {
            return;
        }
        // A label keeps the end that is at its anchor there, whatever its width becomes.
        let share = if text.bounds.width() > 0.0 { -text.bounds.left / text.bounds.width() } else { 0.5 };
        let (column, row) = self.cell_at(text.locate(point(0.0, text.bounds.centre().y)));
        let before = (share.clamp(0.0, 1.0) * (width - 1) as f64).round() as isize;
        match text.role {
            Role::Tick if is_upright && share == 0.5 => {
                let start = self.beside_axis(column, row, width);
                self.write(&text.plain, (start, row), text);
            }
            _ if is_upright => {
                let top = (row - (width - 1 - before)).min(self.rows as isize - width).max(0);
                let column = if text.role == Role::Tick { column } else { self.clear_column(column, top..top + width) };
                (top..)
                    .zip(text.plain.chars())
                    .for_each(|(row, letter)| self.write(&letter.to_string(), (column, row), text));
            }
            _ => {
                let start = (column - before).min(self.columns as isize - width).max(0);
                let is_clear = (start - 1..=start + width).all(|column| !self.has_letter(column, row));
                if is_clear || text.role != Role::Tick {
                    self.write(&text.plain, (start, row), text);
                }
            }
        }
    }

    fn has_letter(&mut self, column: isize, row: isize) -> bool {
        self.cell(column, row).is_some_and(|cell| cell.letter.is_some())
    }

    /// Where a number that runs along an upright axis starts, once it is turned level.
    fn beside_axis(&mut self, column: isize, row: isize, width: isize) -> isize {
        let mut nearby = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5].into_iter().map(|offset| column + offset);
        match nearby.find(|&column| self.cell(column, row).is_some_and(|cell| cell.junction != 0)) {
            Some(axis) if axis < column => axis + 1,
            Some(axis) => (axis - width).max(0),
            None => (column - width / 2).max(0),
        }
    }

    /// The nearest column to the left in which an upright title does not touch the numbers.
    fn clear_column(&mut self, wanted: isize, rows: std::ops::Range<isize>) -> isize {
        let mut is_clear =
            |column| rows.clone().all(|row| !self.has_letter(column, row) && !self.has_letter(column + 1, row));
        ((wanted - 4).max(0)..=wanted).rev().find(|&column| is_clear(column)).unwrap_or((wanted - 4).max(0))
    }

    fn write(&mut self, letters: &str, (mut column, row): (isize, isize), text: &Text) {
        let (colour, is_bold) = (tint(text.colour), text.runs.first().is_some_and(|run| run.font.is_bold));
        // A control character has no width, so no label can send the terminal a command.
        for (letter, width) in letters.chars().filter_map(|letter| Some((letter, letter.width()?))) {
            if width == 0 {
                self.cell(column - 1, row)
                    .and_then(|cell| cell.letter.as_mut())
                    .into_iter()
                    .for_each(|base| base.push(letter));
            }
            for part in 0..width {
                let letter = Some(if part == 0 { letter.to_string() } else { String::new() });
                self.cell(column, row)
                    .into_iter()
                    .for_each(|cell| *cell = Cell { letter: letter.clone(), is_bold, colour, ..Cell::default() });
                column += 1;
            }
        }
    }
}

/// Black and white become the terminal's own colour, which shows on any background.
fn tint(colour: Colour) -> Option<Colour> {
    let [red, green, blue, _] = colour.channels();
    let (lightest, darkest) = (red.max(green).max(blue), red.min(green).min(blue));
    (colour.is_visible() && lightest > 70 && darkest < 235).then_some(colour)
}

/// The nearest of the 216 colours that every terminal of 256 has.
fn cube_index(colour: Colour) -> u8 {
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue)
}

fn line(cells: &[Cell], has_colour: bool) -> String {
    let (mut out, mut current) = (String::new(), String::new());
    let used = cells.iter().rposition(|cell| cell.letter.is_some() || cell.dots != 0 || cell.junction != 0);
    for cell in &cells[..used.map_or(0, |last| last + 1)] {
        let (glyph, colour) = match &cell.letter {
            Some(letter) => (letter.clone(), cell.colour),
            None if cell.junction != 0 || cell.dots == 0 => (JUNCTIONS[usize::from(cell.junction)].into(), None),
            None => (char::from_u32(0x2800 + u32::from(cell.dots)).unwrap_or(' ').into(), cell.colour),
        };
        let look = colour.map_or(String::new(), |colour| format!(";38;5;{}", cube_index(colour)))
            + if cell.is_bold { ";1" } else { "" };
        if has_colour && look != current {
            out += &format!("\x1b[0{look}m");
            current = look;
        }
        out += &glyph;
    }
    out + if current.is_empty() { "" } else { "\x1b[0m" }
}
