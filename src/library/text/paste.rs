//! Joining text.

use super::strings::{as_character, recycled, write_each};
use crate::display::text::{cut, width};
use crate::library::prelude::*;

builtins! {
    /// Joins its arguments into text, element by element.
    ///
    /// - sep: what goes between the arguments.
    /// - collapse: if given, the results are joined into one string with this between them.
    ///
    /// > paste("Group", 1:3)
    /// > paste(c("a", "b", "c"), collapse = "+")
    "paste(..., sep = \" \", collapse = NULL, recycle0 = FALSE)" => paste;

    /// Like `paste`, with nothing between the arguments.
    ///
    /// > paste0("x", 1:3)
    "paste0(..., collapse = NULL, recycle0 = FALSE)"
        => |r: &mut Interpreter, parts, collapse, recycle0| paste_with(r, parts, "", collapse, recycle0);

    /// Lists the elements in one string, with commas between them.
    ///
    /// - width: the most characters to give.
    ///
    /// > toString(1:5)
    "toString(x, width = NULL, ...)" => shortened_list, generic, ignores_dots;
}

fn paste(r: &mut Interpreter, parts: Dots, separator: Value, collapse: Value, recycle0: bool) -> Result<Value> {
    paste_with(r, parts, separator.as_str().ok_or_else(|| error!("invalid separator"))?, collapse, recycle0)
}

fn paste_with(r: &mut Interpreter, parts: Dots, separator: &str, collapse: Value, recycle0: bool) -> Result<Value> {
    let parts = parts.0.into_iter().map(|part| as_character(r, part.value)).collect::<Result<Vec<_>>>()?;
    let columns: Vec<&[Str]> = parts.iter().map(|part| &**part).collect();
    let is_void = recycle0 && columns.iter().any(|column| column.is_empty());
    let joined = if is_void { Vec::new() } else { join_columns(&columns, separator) };
    match collapse.slice::<Str>().and_then(|texts| texts.first()?.get()) {
        Some(between) => Ok(join(&joined, between).into()),
        None if collapse.is_null() => Ok(joined.into()),
        None => bail!("invalid 'collapse' argument"),
    }
}

/// Joins the columns row by row, recycling the shorter. An empty column counts as `""`.
pub fn join_columns(columns: &[&[Str]], separator: &str) -> Vec<Str> {
    write_each(columns.iter().map(|column| column.len()).max().unwrap_or(0), |i, text| {
        for (j, column) in columns.iter().enumerate() {
            text.push_str(if j > 0 { separator } else { "" });
            text.push_str(recycled(column, i).map_or("", Str::as_str));
        }
    })
}

pub fn join(texts: &[Str], separator: &str) -> String {
    texts.iter().map(Str::as_str).collect::<Vec<_>>().join(separator)
}

/// What `toString` gives.
pub fn shortened_list(r: &mut Interpreter, x: Value, most: Option<usize>) -> Result<String> {
    const ELLIPSIS: &str = "....";
    let text = join(&as_character(r, x)?, ", ");
    Ok(match most.filter(|&most| most > 0 && width(&text) > most) {
        Some(most) => [cut(&text, most.max(6) - ELLIPSIS.len()), ELLIPSIS].concat(),
        None => text,
    })
}
