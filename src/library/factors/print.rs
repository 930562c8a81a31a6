//! Printing factors and tables.

use super::view;
use crate::display::{PrintOptions, format_cells, text};
use crate::library::prelude::*;
use crate::syntax::quote;

builtins! {
    /// Shows the values of a factor, and then its levels.
    ///
    /// - max.levels: the most levels to list, or 0 for none.
    ///
    /// > print(factor(c("b", "a")), max.levels = 0)
    "print.factor(x, quote = FALSE, max.levels = NULL, width = getOption(\"width\"), ...)"
        => print_factor, invisible, ignores_dots;

    /// Shows a table.
    ///
    /// - zero.print: what to show in place of a zero.
    ///
    /// > print(table(c(1, 2), c("a", "b")), zero.print = ".")
    "print.table(x, digits = getOption(\"digits\"), quote = FALSE, na.print = \"\", zero.print = \"0\", right = is.numeric(x), justify = \"none\", ...)"
        => print_table, invisible, refuses("justify");
}

/// The room that `Levels: ` and the dots of a shortened list are allowed.
const LEVELS_OVERHEAD: usize = 15;

fn print_factor(
    r: &mut Interpreter,
    x: Value,
    quotes: bool,
    most: Option<usize>,
    width: Option<usize>,
) -> Result<Value> {
    let factor = view(&x)?;
    let usual = r.options.printing();
    let width = width.unwrap_or(usual.width);
    if x.is_empty() {
        r.write(if factor.is_ordered { "ordered()\n" } else { "factor()\n" })?;
    } else {
        let labels = Value::from(factor.labels()).with_attributes_where(&x, |name| name != "levels" && name != "class");
        r.print_default(&labels, &PrintOptions { quote: quotes, ..usual })?;
    }
    if most != Some(0) {
        r.write(&levels_line(factor, quotes, most, width))?;
    }
    Ok(x)
}

fn levels_line(factor: Factor, quotes: bool, most: Option<usize>, width: usize) -> String {
    let separator = if factor.is_ordered { " < " } else { " " };
    let label =
        |level: &Str| level.get().map_or("<NA>".into(), |level| String::from(quote(level, quotes.then_some('"'))));
    let mut labels: Vec<String> = factor.levels.iter().map(label).collect();
    let mut used = LEVELS_OVERHEAD;
    let fits = |label: &&String| {
        used += text::width(label) + separator.len();
        used <= width
    };
    let (count, shown) = (labels.len(), most.unwrap_or_else(|| labels.iter().take_while(fits).count().max(1)));
    if count <= shown {
        return format!("Levels: {}\n", labels.join(separator));
    }
    let omitted = if shown > 1 { shown - 1..count - 1 } else { 1..count };
    labels.splice(omitted, ["...".to_owned()]);
    format!("{count} Levels: {}\n", labels.join(separator))
}

fn print_table(
    r: &mut Interpreter,
    x: Value,
    digits: Option<usize>,
    quote: bool,
    na_text: Str,
    zero_text: Str,
    right: Option<bool>,
    mut extra: Dots,
) -> Result<Value> {
    if x.dim().is_some_and(|dim| dim.contains(&0)) {
        let extents: Vec<String> = x.extents().iter().map(usize::to_string).collect();
        r.write(&format!("< table of extent {} >\n", extents.join(" x ")))?;
        return Ok(x);
    }
    let usual = r.options.printing();
    ensure!(digits.is_none_or(|digits| digits <= 22), "invalid digits argument");
    let options = PrintOptions {
        digits: digits.unwrap_or(usual.digits),
        right: right.unwrap_or(true) && x.is_numeric(),
        gap: extra.remove("print.gap")?.unwrap_or(usual.gap),
        max: extra.remove("max")?.unwrap_or(usual.max),
        quote,
        ..usual
    };
    let mut cells = match x.view() {
        View::Character(texts) => texts.iter().map(Str::to_string).collect(),
        elements => text::justify(&format_cells(elements, &options), Align::Right),
    };
    if x.is_numeric() && zero_text != "0" {
        for (cell, _) in cells.iter_mut().zip(x.doubles()?.iter()).filter(|(_, number)| **number == 0.0) {
            *cell = zero_text.to_string();
        }
    }
    cells.iter_mut().zip(x.na_mask()).filter(|(_, is_na)| *is_na).for_each(|(cell, _)| *cell = na_text.to_string());
    r.print_default(&Value::texts(cells).with_shape_of(&x), &options)?;
    Ok(x)
}
