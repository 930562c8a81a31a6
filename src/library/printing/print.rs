//! `print`.

use crate::display::PrintOptions;
use crate::library::prelude::*;

builtins! {
    /// Shows a value, as typing its name does. Inside a loop or a function, nothing is shown without it.
    ///
    /// - digits: how many significant digits to show.
    /// - quote: `FALSE` to show text without quotation marks.
    ///
    /// > print(pi, digits = 3)
    "print(x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, max = NULL, width = NULL, useSource = TRUE, ...)"
        => print, generic, invisible, ignores_dots, refuses("useSource");
}

fn print(
    r: &mut Interpreter,
    x: Value,
    digits: Option<usize>,
    quote: bool,
    na_print: Option<Str>,
    gap: Option<usize>,
    right: bool,
    max: Option<usize>,
    width: Option<usize>,
) -> Result<Value> {
    let usual = r.options.printing();
    ensure!(digits.is_none_or(|digits| digits <= 22), "invalid digits argument");
    let options = PrintOptions {
        digits: digits.unwrap_or(usual.digits),
        width: width.unwrap_or(usual.width),
        na_print: na_print.map(|text| text.to_string()),
        gap: gap.unwrap_or(usual.gap),
        max: max.unwrap_or(usual.max),
        quote,
        right,
    };
    r.print_default(&x, &options)?;
    Ok(x)
}
