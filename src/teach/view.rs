//! Paging through data.

use crate::eval::Stream;
use crate::library::prelude::*;

builtins! {
    /// Shows a data frame or a matrix one screen at a time. Enter goes on, and `q` stops.
    /// In a script it shows nothing, as R's viewer is no part of a script's output either.
    ///
    /// > View(faithful)
    "View(x, title)" => view, invisible;
}

/// The rules, the header and the prompt.
const LINES_AROUND_PAGE: usize = 6;
/// A table of more rows than this would be shown cut.
const LONGEST_PAGE: usize = 50;

fn view(r: &mut Interpreter, x: Value, title: Option<Str>) -> Result<()> {
    let frame = r.call_on("as.data.frame", &x)?;
    let Some(terminal) = r.host.terminal(Stream::Results).filter(|_| r.host.is_interactive()) else { return Ok(()) };
    let rows = Vec::from_iter(0..frame.row_count());
    let (bands, _) = r.capture(|r| r.print(&frame.take_rows(&rows[..rows.len().min(1)])?))?;
    let page_length =
        (terminal.rows / (bands.lines().count() / 2).max(1)).saturating_sub(LINES_AROUND_PAGE).clamp(3, LONGEST_PAGE);
    if let Some(title) = title {
        r.write(&format!("{title}\n"))?;
    }
    for page in rows.chunks(page_length) {
        r.print(&frame.take_rows(page)?)?;
        let shown = page[page.len() - 1] + 1;
        let prompt = format!("Rows {} to {shown} of {}. Enter for more, q to stop: ", page[0] + 1, rows.len());
        if shown == rows.len() || r.host.read_line(&prompt).is_none_or(|answer| !answer.trim().is_empty()) {
            break;
        }
    }
    r.check_interrupt()
}
