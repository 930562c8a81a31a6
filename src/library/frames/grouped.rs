//! A summary for each cell of a classification: `tapply`, `by` and `rowsum`.

use super::split::grouping_variables;
use crate::library::factors::{self, Crossing, as_factor};
use crate::library::prelude::*;
use crate::value::group::Groups;
use crate::value::subscript::Selection;
use crate::value::{combine, order};

builtins! {
    /// Calls a function on the values of each group, and arranges the results as a table.
    ///
    /// - INDEX: the group of each value, or a list of such variables.
    /// - ...: further arguments for the function, such as `na.rm = TRUE`.
    /// - default: the result for a group with no values.
    ///
    /// > tapply(c(5, 8, 6, 9), c("a", "b", "a", "b"), mean)
    "tapply(X, INDEX, FUN = NULL, ..., default = NA, simplify = TRUE)" => tapply;

    /// Calls a function on each group of rows of a data frame.
    ///
    /// - INDICES: the group of each row, or a list of such variables.
    ///
    /// > d <- data.frame(x = 1:4, y = c(2, 4, 6, 9), g = c("a", "b"))
    /// > by(d[1:2], d$g, colMeans)
    "by(data, INDICES, FUN, ..., simplify = TRUE)" => by, generic;

    /// Shows the result of `by` for each group under its heading.
    ///
    /// > print(by(c(5, 8, 6, 9), c("a", "b", "a", "b"), mean))
    "print.by(x, ..., vsep)" => print_by, invisible;

    /// Adds up the rows of a matrix or a data frame within each group.
    ///
    /// > rowsum(c(5, 8, 6, 9), c("a", "b", "a", "b"))
    "rowsum(x, group, reorder = TRUE, na.rm = FALSE, ...)" => rowsum, generic, ignores_dots;
}

/// `function` of each part, called as `lapply` calls it.
pub(super) fn apply_to_each(r: &mut Interpreter, parts: Value, function: &Value, extra: &LazyDots) -> Result<Value> {
    let args = [Arg::named("X", parts), Arg::named("FUN", function.clone())];
    r.call_base("lapply", args.into_iter().chain(extra.0.iter().cloned()).collect())
}

fn tapply(
    r: &mut Interpreter,
    x: Value,
    index: Value,
    function: Option<Value>,
    extra: LazyDots,
    default: Value,
    simplifies: bool,
) -> Result<Value> {
    let function = function.map(|function| r.function(&function)).transpose()?;
    let index = grouping_variables(r, &x, index)?;
    ensure!(!index.is_empty(), "'INDEX' is of length zero");
    let factors = index.items().iter().map(|variable| as_factor(r, variable)).collect::<Result<Vec<_>>>()?;
    let len = if x.is_frame() { x.row_count() } else { x.len() };
    if let Some(odd) = factors.iter().find(|factor| factor.len() != len) {
        let lengths = format!("there are {len} values, and {} to say which group each is in", odd.len());
        return Err(error!("arguments must have same length").help(lengths));
    }
    let crossing = Crossing::of(factors)?;
    let Some(function) = function else { return Ok(crossing.codes().into()) };
    let members = crossing.members();
    let filled = Vec::from_iter((0..crossing.size).filter(|&cell| !members[cell].is_empty()));
    let part = |&cell: &usize| if x.is_frame() { x.take_rows(&members[cell]) } else { Ok(x.take(&members[cell])) };
    let results = apply_to_each(r, filled.iter().map(part).collect::<Result<_>>()?, &function, &extra)?;
    let (results, mut cells) = if simplifies && results.items().iter().all(|result| result.len() == 1) {
        let results = combine::concatenate(results.items().iter())?;
        let blank =
            if results.is_list() { Value::zeros(Kind::List, crossing.size) } else { default.recycled(crossing.size) };
        (results, blank)
    } else {
        (results, Value::zeros(Kind::List, crossing.size))
    };
    cells.put(&Selection { positions: filled, new_names: Vec::new() }, &results)?;
    Ok(crossing.shape(cells, index.names_value().cloned().into()))
}

fn by(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    data: Value,
    index: Labelled<Value>,
    function: Value,
    extra: LazyDots,
    simplifies: bool,
) -> Result<Value> {
    let method = if data.is_frame() { "by.data.frame" } else { "by.default" };
    let call = call.as_call().map(|call| Call::new(Value::symbol(method), call.args.clone()));
    let data = if data.matrix_shape().is_some() { super::as_frame(r, data)? } else { data };
    let index = match index.value.is_list() || index.value.inherits("formula") {
        true => index.value,
        false => Value::record([(index.expr.deparsed_lines().swap_remove(0), index.value)]),
    };
    let results = tapply(r, data, index, Some(function), extra, Logical::Na.into(), simplifies)?;
    Ok(results.with("call", call).with_class(&["by"]))
}

fn print_by(r: &mut Interpreter, x: Value, options: Dots, separator: Option<Str>) -> Result<Value> {
    let separator = separator.unwrap_or_else(|| "-".repeat(r.options.width() * 3 / 4).into());
    let extents = x.extents();
    for cell in 0..x.len() {
        let mut heading = Report::default();
        heading.lines((cell > 0).then(|| format!("{separator} ")));
        let mut rest = cell;
        for (axis, extent) in extents.iter().enumerate() {
            let title = x.axis_titles().and_then(|titles| titles.get(axis)).map_or("", Str::as_str);
            let level = x.labels(axis).and_then(|labels| labels.get(rest % extent)).map_or("", Str::as_str);
            heading.line(format!("{title}: {level}"));
            rest /= extent;
        }
        r.show(&heading)?;
        r.call_base("print", std::iter::once(x.item(cell).into()).chain(options.iter().cloned()).collect())?;
    }
    Ok(x)
}

fn rowsum(r: &mut Interpreter, x: Value, group: Value, sorts: bool, na_rm: bool) -> Result<Value> {
    ensure!(group.len() == x.row_count(), "incorrect length for 'group'");
    if group.has_na() {
        warn("missing values for 'group'");
    }
    let groups = Groups::of(&group);
    let distinct = group.take(&groups.firsts);
    let ranking = if sorts { order::ascending(&distinct)? } else { Vec::from_iter(0..groups.count()) };
    let labels = Value::from(factors::labels_of(r, &distinct.take(&ranking))?);
    let sums = |column: &Value| Ok(group_sums(column, &groups, na_rm)?.gather(&ranking));
    if let Some(frame) = Frame::view(&x) {
        ensure!(frame.columns.iter().all(Value::is_numeric), "non-numeric data frame in rowsum");
        return Ok(Frame::assemble(
            frame.names.to_vec(),
            frame.columns.iter().map(sums).collect::<Result<_>>()?,
            labels,
        ));
    }
    ensure!(x.is_numeric(), "'x' must be numeric");
    let count = x.matrix_shape().map_or(1, |(_, count)| count);
    let columns = (0..count).map(|j| sums(&x.column(j))).collect::<Result<Vec<_>>>()?;
    let matrix = Value::matrix(combine::concatenate(columns.iter())?, groups.count(), count);
    Ok(matrix.with_dimnames([labels, x.labels(1).into()]))
}

/// Sums of integers stay integers.
fn group_sums(column: &Value, groups: &Groups, na_rm: bool) -> Result<Value> {
    let mut sums = vec![0.0; groups.count()];
    for (&x, &group) in column.doubles()?.iter().zip(&groups.codes).filter(|(x, _)| !(na_rm && x.is_nan())) {
        sums[group as usize] += x;
    }
    Value::from(sums).coerced(column.kind())
}
