//! A progress bar made of text, for long loops.

use super::checked_width;
use crate::display::text::width;
use crate::library::files::write_text;
use crate::library::prelude::*;

builtins! {
    /// Starts a progress bar. Move it with `setTxtProgressBar`, and end it with `close`.
    ///
    /// - style: 3 to show the percentage too.
    ///
    /// > bar <- txtProgressBar(0, 3, style = 3)
    /// > for (i in 1:3) setTxtProgressBar(bar, i)
    /// > close(bar)
    "txtProgressBar(min = 0, max = 1, initial = 0, char = \"=\", width = NA, title, label, style = 1, file = \"\")"
        => start, refuses("title label");

    /// Moves a progress bar.
    ///
    /// > bar <- txtProgressBar()
    /// > setTxtProgressBar(bar, 0.5)
    /// > close(bar)
    "setTxtProgressBar(pb, value, title = NULL, label = NULL)" => advance, invisible, refuses("title label");

    /// Where a progress bar stands.
    ///
    /// > getTxtProgressBar(txtProgressBar())
    "getTxtProgressBar(pb)" => |r: &mut Interpreter, handle| Ok(bar(r, &handle)?.value);

    /// Ends the line of a progress bar.
    ///
    /// > close(txtProgressBar())
    "close.txtProgressBar(con, ...)" => close, invisible, ignores_dots;
}

/// R code holds only a bar's place in this list.
#[derive(Default)]
struct Bars(Vec<Bar>);

struct Bar {
    range: std::ops::RangeInclusive<f64>,
    value: f64,
    block: Str,
    /// How many blocks a full bar has.
    length: usize,
    shows_percentage: bool,
    /// The blocks and the percentage that were drawn last.
    drawn: Option<(usize, usize)>,
    file: Value,
    is_closed: bool,
}

/// The columns that the frame and the percentage take.
const FRAME: usize = 10;

fn start(
    r: &mut Interpreter,
    least: f64,
    most: f64,
    initial: f64,
    block: Str,
    length: f64,
    style: i32,
    file: Value,
) -> Result<Value> {
    ensure!(most > least, "must have 'max' > 'min'");
    ensure!(width(&block) > 0, "'char' must have a non-zero width");
    if style == 2 {
        return Err(Error::unsupported("txtProgressBar(style = 2)").help("styles 1 and 3 are available"));
    }
    let shows_percentage = style == 3;
    let room = r.options.width().saturating_sub(if shows_percentage { FRAME } else { 0 }) / width(&block);
    let length = if length.is_nan() { room } else { checked_width(length as i32)?.max(0) as usize };
    let Bars(bars) = r.state();
    bars.push(Bar {
        range: least..=most,
        value: initial,
        block,
        length,
        shows_percentage,
        drawn: None,
        file,
        is_closed: false,
    });
    let handle = Value::from(bars.len()).with_class(&["txtProgressBar"]);
    advance(r, handle.clone(), initial)?;
    Ok(handle)
}

fn bar<'a>(r: &'a mut Interpreter, handle: &Value) -> Result<&'a mut Bar> {
    let index = handle
        .as_f64()
        .filter(|_| handle.inherits("txtProgressBar"))
        .and_then(|number| (number as usize).checked_sub(1));
    index
        .and_then(|index| r.state::<Bars>().0.get_mut(index))
        .ok_or_else(|| error!("'pb' is not from class ‘txtProgressBar’"))
}

fn advance(r: &mut Interpreter, handle: Value, value: f64) -> Result<f64> {
    let bar = bar(r, &handle)?;
    let previous = bar.value;
    if bar.range.contains(&value) {
        bar.value = value;
        let (update, file) = (bar.redraw(), bar.file.clone());
        write_text(r, &file, &update, true)?;
    }
    Ok(previous)
}

impl Bar {
    /// The text that brings the line up to date.
    fn redraw(&mut self) -> String {
        let share = (self.value - self.range.start()) / (self.range.end() - self.range.start());
        let [blocks, percentage] = [self.length, 100].map(|whole| (whole as f64 * share).round_ties_even() as usize);
        let before = self.drawn.replace((blocks, percentage));
        let (blocks_before, _) = before.unwrap_or_default();
        let blanks = |blocks: usize| " ".repeat(blocks * width(&self.block));
        match (self.shows_percentage, blocks.checked_sub(blocks_before)) {
            _ if before == self.drawn => String::new(),
            (true, _) => {
                let (filled, rest) = (self.block.repeat(blocks), blanks(self.length.saturating_sub(blocks)));
                format!("\r  |{}      \r  |{filled}{rest}| {percentage:3}%", blanks(self.length))
            }
            (false, Some(added)) => self.block.repeat(added),
            (false, None) => format!("\r{}\r{}", blanks(blocks_before), self.block.repeat(blocks)),
        }
    }
}

fn close(r: &mut Interpreter, handle: Value) -> Result<()> {
    let bar = bar(r, &handle)?;
    let (was_closed, file) = (std::mem::replace(&mut bar.is_closed, true), bar.file.clone());
    write_text(r, &file, if was_closed { "" } else { "\n" }, true)
}
