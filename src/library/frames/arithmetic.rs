//! Operators and mathematical functions on whole data frames.

use super::matrix::{flattened, is_number_column, side_by_side};
use super::view;
use crate::library::prelude::*;
use crate::value::arithmetic::Arithmetic;

builtins! {
    /// Arithmetic and comparison on every cell of a data frame.
    ///
    /// > data.frame(x = 1:2, y = 3:4) * 10
    "Ops.data.frame(e1, e2)" => operate;

    /// Functions such as `round` and `log` on every cell of a data frame.
    ///
    /// > round(data.frame(x = c(1.26, 3.14)), 1)
    "Math.data.frame(x, ...)" => map_columns;

    /// Functions such as `sum` and `max` over all the cells of a data frame.
    ///
    /// > max(data.frame(x = 1:2, y = 3:4))
    "Summary.data.frame(..., na.rm = FALSE)" => summarise;
}

fn operate(r: &mut Interpreter, left: Value, Explicit(right): Explicit<Value>) -> Result<Value> {
    let operator = r.generic();
    let operands: Vec<Value> = std::iter::once(left).chain(right).collect();
    let frames = || operands.iter().filter_map(Frame::view);
    let Some(frame) = frames().next() else { bail!("argument is not a data frame") };
    let (rows, count) = (frame.row_count(), frame.columns.len());
    let are_alike = frames().all(|other| other.row_count() == rows && other.columns.len() == count);
    ensure!(are_alike, "‘{operator}’ only defined for equally-sized data frames");
    let mut columns = Vec::with_capacity(count);
    for j in 0..count {
        let args = operands.iter().map(|operand| column_share(operand, j, rows, count).map(Arg::from));
        columns.push(r.call_base(operator, args.collect::<Result<_>>()?)?);
    }
    let named = frames().find(|frame| !frame.has_automatic_row_names()).unwrap_or(frame);
    let result = Frame::assemble(frame.names.to_vec(), columns, named.stored_row_names());
    if Arithmetic::from_name(operator).is_some() {
        return Ok(result);
    }
    let result = view(&result)?;
    side_by_side(result, &flattened(result, &mut |column| Ok(column.clone()))?, None)
}

/// The part of an operand that meets column `j`. A vector is recycled down the columns.
fn column_share(operand: &Value, j: usize, rows: usize, count: usize) -> Result<Value> {
    match operand.len() {
        len if operand.is_list() => {
            ensure!(len == 1 || len == count, "list of length {len} not meaningful");
            Ok(operand.item(j % len))
        }
        0 | 1 => Ok(operand.clone()),
        len => Ok(operand.take(&Vec::from_iter((j * rows..(j + 1) * rows).map(|i| i % len))).with("names", ())),
    }
}

fn map_columns(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    let (frame, function) = (view(&x)?, r.generic());
    let is_unfit = |column: &Value| !is_number_column(column) && !column.inherits("difftime");
    let unfit: Vec<&str> = frame.iter().filter(|(_, column)| is_unfit(column)).map(|(name, _)| name.as_str()).collect();
    if !unfit.is_empty() {
        let error = error!("non-numeric-alike variable(s) in data frame: {}", unfit.join(", "));
        return Err(error.help("pick the numeric columns first, as in `d[sapply(d, is.numeric)]`"));
    }
    let apply = |column: &Value| {
        r.call_base(function, std::iter::once(column.clone().into()).chain(extra.iter().cloned()).collect())
    };
    Ok(frame.columns.iter().map(apply).collect::<Result<Value>>()?.with_attributes_of(&x).with_class_last())
}

fn summarise(r: &mut Interpreter, Dots(mut args): Dots, na_rm: bool) -> Result<Value> {
    let function = r.generic();
    for arg in args.iter_mut().filter(|arg| arg.value.is_frame()) {
        if let Some((name, _)) = view(&arg.value)?.iter().find(|(_, column)| !is_number_column(column)) {
            let error = error!("only defined on a data frame with all numeric-alike variables");
            return Err(error.help(format!("the column `{name}` is not numeric")));
        }
        arg.value = r.call_on("as.matrix", &arg.value)?;
    }
    args.push(Arg::named("na.rm", na_rm));
    r.call_base(function, args)
}
