//! The dimensions of a data frame, and the names of its rows and columns.

use super::view;
use crate::library::prelude::*;
use crate::library::text::names::make_names;
use crate::value::group::Groups;

builtins! {
    /// The numbers of rows and of columns of a data frame.
    ///
    /// > dim(data.frame(x = 1:3, y = 4:6))
    "dim.data.frame(x)" => |x: Value| Ok(vec![view(&x)?.row_count() as i32, x.len() as i32]);

    /// The row names and the column names of a data frame.
    ///
    /// > dimnames(data.frame(x = 1:3, y = 4:6))
    "dimnames.data.frame(x)" => |x: Value| Ok(vec![view(&x)?.row_names(), x.names_value().cloned().into()]);

    /// Sets the row names and the column names of a data frame.
    ///
    /// > d <- data.frame(1:2)
    /// > dimnames(d) <- list(c("a", "b"), "score")
    /// > d
    "`dimnames<-.data.frame`(x, value)" => set_dimnames;

    /// The names of the rows of a data frame or a matrix.
    ///
    /// > row.names(data.frame(x = c(a = 1, b = 2)))
    "row.names(x)" => row_names, generic, alias("row.names.data.frame");

    /// Sets the names of the rows or, given `NULL`, numbers them afresh.
    ///
    /// > d <- data.frame(x = 1:2)
    /// > row.names(d) <- c("first", "second")
    /// > d
    "`row.names<-`(x, value)" => set_row_names, generic;
}

fn row_names(x: Value) -> Result<Value> {
    Ok(Frame::view(&x).map(|frame| frame.row_names()).or_else(|| x.dimnames()?.first().cloned()).into())
}

fn set_row_names(r: &mut Interpreter, x: Value, names: Value) -> Result<Value> {
    if !x.is_frame() {
        return r.call_base("rownames<-", vec![x.into(), Arg::named("value", names)]);
    }
    let names = if names.is_object() { r.call_on("as.character", &names)? } else { names };
    let rows = if x.is_empty() && x.row_count() == 0 { names.len() } else { x.row_count() };
    Ok(x.with("row.names", checked_row_names(&names, rows)?))
}

fn set_dimnames(r: &mut Interpreter, x: Value, labels: Value) -> Result<Value> {
    let fits = |rows: &Value, columns: &Value| rows.len() == x.row_count() && columns.len() == x.len();
    match labels.slice::<Value>() {
        // `colnames<-` passes the row names back, which must not make automatic ones explicit.
        Some([rows, columns]) if fits(rows, columns) || rows.is_null() => {
            let x = if rows.identical(&view(&x)?.row_names()) { x } else { set_row_names(r, x, rows.clone())? };
            Ok(x.with("names", &*columns.strings()?))
        }
        _ => bail!("invalid 'dimnames' given for data frame"),
    }
}

/// Integers stay so, and anything else becomes text.
pub(super) fn as_row_names(names: &Value) -> Result<Value> {
    ensure!(names.is_vector(), "invalid 'row.names' of type '{}'", names.kind().name());
    match names.view() {
        View::Integer(numbers) if !names.is_factor() => Ok(numbers.into()),
        _ => Ok(Value::from(&*names.strings()?)),
    }
}

pub(super) fn checked_row_names(names: &Value, rows: usize) -> Result<Value> {
    if names.is_null() {
        return Ok(Value::range(1, rows));
    }
    if names.len() != rows {
        let counts = format!("there are {rows} rows and {} names", names.len());
        return Err(error!("invalid 'row.names' length").help(counts));
    }
    let names = as_row_names(names)?;
    let groups = Groups::of(&names);
    if let Some(repeat) = (0..rows).find(|&i| groups.is_duplicate(i)) {
        let repeated = format!("{} occurs more than once", names.item(repeat).deparsed());
        return Err(error!("duplicate 'row.names' are not allowed").help(repeated));
    }
    ensure!(!names.has_na(), "missing values in 'row.names' are not allowed");
    Ok(names)
}

/// A matrix may repeat its row names, which a data frame cannot.
pub(super) fn mended_row_names(names: &Value) -> Result<Value> {
    let are_fine = !names.has_na() && Groups::of(names).count() == names.len();
    Ok(if are_fine { names.clone() } else { make_names(&names.strings()?, true, true).into() })
}
