//! The one line that `str` gives a vector, a factor or an array.

use super::{Describer, Position};
use crate::display::marks::Marks;
use crate::display::text::width;
use crate::display::{PrintOptions, format_cells};
use crate::library::mathematics::signif;
use crate::library::prelude::*;
use crate::library::printing::FormatOptions;
use crate::syntax::quote;

/// Levels are listed until they have taken more columns than this.
const ROOM_FOR_LEVELS: usize = 13;

impl Describer<'_> {
    pub(super) fn vector(&mut self, x: &Value, at: &Position) -> Result<&'static [&'static str]> {
        let heading = match (Factor::view(x), x.attr("tsp").and_then(Value::slice::<f64>)) {
            (Some(factor), _) => factor_heading(factor),
            (_, Some(&[start, end, _])) if x.inherits("ts") => {
                let ends = self.number_options().numbers(&[start, end]);
                format!(" Time-Series{} from {} to {}:", extent(x, at), ends[0], ends[1])
            }
            _ => {
                let class = x.explicit_class().first().map_or(String::new(), |class| format!(" '{class}'"));
                let named = if x.attr("names").is_some() { " Named" } else { "" };
                format!("{class}{named} {}{}", type_name(x.kind()), extent(x, at))
            }
        };
        let elements = self.first_elements(x, self.count_shown(x, width(&heading), at))?;
        if self.shows_type {
            self.out.extend([&heading, " "]);
        }
        self.line(format_args!("{elements}"))?;
        Ok(match x {
            _ if x.is_factor() => &["class", "dim", "levels"],
            _ if x.inherits("ts") => &["class", "dim", "tsp"],
            _ => &["class", "dim"],
        })
    }

    pub(super) fn times(&mut self, x: &Value, at: &Position) -> Result<()> {
        /// More than can be shown on any line.
        const ENOUGH: usize = 1000;
        let count = self.r.call_on("length", x)?.as_f64().unwrap_or(0.0) as usize;
        let start = self.r.call_base("[", vec![x.clone().into(), Value::range(1, count.min(ENOUGH)).into()])?;
        let texts = self.r.call_on("format", &start)?;
        let shown = match at.elements {
            Some(unit) => (unit / 2.0).round_ties_even() as usize,
            None => self.count_shown(&texts, 0, at),
        };
        let class = x.explicit_class().first().cloned().unwrap_or_default();
        let extent = if at.shows_length == Some(false) { String::new() } else { format!("[1:{count}]") };
        let elements = self.first_elements(&texts, shown)?;
        self.line(format_args!(" {class}{extent}, format: {elements}"))
    }

    /// The briefer the elements are, the more are shown.
    fn count_shown(&self, x: &Value, heading_width: usize, at: &Position) -> usize {
        let times = |factor: f64| (at.elements.unwrap_or(Position::USUAL_ELEMENTS) * factor).round_ties_even() as usize;
        match x.view() {
            _ if x.inherits("difftime") => times(1.0),
            View::Logical(_) => times(1.5),
            View::Double(xs) if !xs.iter().take(times(2.5)).all(|&x| self.is_brief(x)) => times(1.25),
            View::Character(texts) if at.elements.is_none() => {
                let room = self.width.saturating_sub(4 + 3 * at.level + heading_width);
                count_within(texts, room.saturating_sub(1)).max(1)
            }
            View::Character(_) => times(1.0),
            _ => times(2.5),
        }
    }

    fn is_brief(&self, x: f64) -> bool {
        let is_exact = || (x - signif(x, self.digits as f64)).abs() <= 4.0 * f64::EPSILON * x.abs();
        x.is_nan() || x == 0.0 || (x.abs() > 1e-10 && x.abs() < 1e10 && is_exact())
    }

    fn number_options(&self) -> FormatOptions {
        let marks = Marks { drops_trailing_zeros: true, ..Marks::default() };
        FormatOptions { trim: Some(true), marks, ..FormatOptions::with_digits(self.digits) }
    }

    fn first_elements(&mut self, x: &Value, count: usize) -> Result<String> {
        let start = x.gather(&Vec::from_iter(0..count.min(x.len())));
        let plain = |texts: &[Str]| texts.iter().map(Str::to_string).collect();
        let mut cells = match start.view() {
            _ if x.inherits("difftime") => plain(&start.strings()?),
            _ if x.is_numeric() && (x.inherits("AsIs") || x.inherits("roman")) => {
                plain(&self.r.call_on("format", &start.with_meaning_of(x))?.strings()?)
            }
            View::Double(xs) => self.number_options().numbers(xs),
            others => format_cells(others, &PrintOptions::default()),
        };
        cells.extend((x.len() > count).then(|| "...".to_owned()));
        Ok(cells.into_iter().map(|cell| self.truncated(cell, "\"| __truncated__")).collect::<Vec<_>>().join(" "))
    }
}

fn type_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Logical => "logi",
        Kind::Integer => "int",
        Kind::Double => "num",
        _ => "chr",
    }
}

/// The ` [1:150]` after the type.
fn extent(x: &Value, at: &Position) -> String {
    let range = |&extent: &i32| match extent {
        0 => "0 ".to_owned(),
        1 => "1".to_owned(),
        _ => format!("1:{extent}"),
    };
    let gap = if x.is_empty() { "" } else { " " };
    match (x.dim(), x.len(), at.shows_length.unwrap_or(true)) {
        (Some([only]), ..) => format!("{gap}[{}(1d)]", range(only)),
        (Some(dim), ..) => format!("{gap}[{}]", dim.iter().map(range).collect::<Vec<_>>().join(", ")),
        (None, 0, true) => "(0)".to_owned(),
        (None, 0 | 1, _) => String::new(),
        (None, len, true) => format!(" [1:{len}]"),
        (None, _, false) => " ".to_owned(),
    }
}

fn factor_heading(factor: Factor) -> String {
    let (kind, separator) = if factor.is_ordered { ("Ord.factor", "<") } else { ("Factor", ",") };
    let (count, shown) = (factor.levels.len(), count_within(factor.levels, ROOM_FOR_LEVELS) + 1);
    let quoted = |level: &Str| level.get().map_or("NA".to_owned(), |level| quote(level, Some('"')).into());
    let levels: Vec<String> =
        factor.levels.iter().take(shown).map(quoted).chain((count > shown).then(|| "..".into())).collect();
    match count {
        0 => format!(" {kind} w/ 0 levels:"),
        _ => format!(" {kind} w/ {count} level{} {}:", if count > 1 { "s" } else { "" }, levels.join(separator)),
    }
}

/// How many of the first texts fit in `room`, each with its quotation marks and a separator.
fn count_within(texts: &[Str], room: usize) -> usize {
    let mut used = 0;
    let fits = |text: &&Str| {
        used += 3 + width(text);
        used <= room
    };
    texts.iter().take_while(fits).count()
}
