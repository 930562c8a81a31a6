//! A summary for each cell of a classification: `tapply`, `by` and `rowsum`.

use super::split::grouping_variables;
use crate::library::factors::{self, Crossing, as_factor};
use crate::library::prelude::*;
use crate::syntax::Span;
use crate::value::group::Groups;
use crate::value::subscript::Selection;
use crate::value::{Promise, Thunk, combine, order};
use std::rc::Rc;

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

/// A function to call on each group, with its further arguments.
pub(super) struct Summary {
    function: Value,
    extra: Vec<Arg>,
    /// What the function sees as the expression of its first argument, which a test prints after `data:`.
    label: Rc<Thunk>,
}

impl Summary {
    pub fn new(r: &mut Interpreter, function: &Value, LazyDots(extra): LazyDots) -> Result<Summary> {
        let label = Call::to("[[", [Value::symbol("X"), Value::symbol("i")]);
        Ok(Summary {
            function: r.function(function)?,
            extra,
            label: Rc::new(Thunk::new(label.into(), Span::default())),
        })
    }

    fn labelled(self, label: Call) -> Summary {
        Summary { label: Rc::new(Thunk::new(label.into(), Span::default())), ..self }
    }

    fn could_leave_out_na(&self, r: &Interpreter) -> bool {
        let takes_na_rm = matches!(self.function, Value::Builtin(id) if r.builtin(id).signature.contains("na.rm"));
        takes_na_rm && self.extra.is_empty()
    }

    /// The list of its results.
    pub fn of_each(&self, r: &mut Interpreter, parts: impl Iterator<Item = Result<Value>>) -> Result<Value> {
        let result = |part: Result<Value>| {
            let part = part?;
            let first = Arg::from(Promise::kept(self.label.clone(), part.clone()));
            let result = r.call(&self.function, std::iter::once(first).chain(self.extra.iter().cloned()).collect())?;
            if result.has_na() && part.is_atomic() && self.could_leave_out_na(r) {
                crate::library::mathematics::note_missing(r, &part);
            }
            Ok(result)
        };
        parts.map(result).collect()
    }
}

/// The cases of a vector or a data frame, sorted into the cells of an array.
struct Classification {
    data: Value,
    crossing: Crossing,
    titles: Value,
}

impl Classification {
    fn of(r: &mut Interpreter, data: Value, index: Value) -> Result<Classification> {
        let index = grouping_variables(r, &data, index)?;
        ensure!(!index.is_empty(), "'INDEX' is of length zero");
        let factors = index.items().iter().map(|variable| as_factor(r, variable)).collect::<Result<Vec<_>>>()?;
        let len = if data.is_frame() { data.row_count() } else { data.len() };
        if let Some(odd) = factors.iter().find(|factor| factor.len() != len) {
            let lengths = format!("there are {len} values, and {} to say which group each is in", odd.len());
            return Err(error!("arguments must have same length").help(lengths));
        }
        Ok(Classification { data, crossing: Crossing::of(factors)?, titles: index.names_value().cloned().into() })
    }

    /// An array of the results. If each is a single value and there is a `blank` for empty cells, it is no list.
    fn summarise(self, r: &mut Interpreter, summary: &Summary, blank: Option<Value>) -> Result<Value> {
        let Classification { data, crossing, titles } = self;
        let members = crossing.members();
        let filled = Vec::from_iter((0..crossing.size).filter(|&cell| !members[cell].is_empty()));
        let part = |&cell: &usize| {
            if data.is_frame() { data.take_rows(&members[cell]) } else { Ok(data.take(&members[cell])) }
        };
        let mut results = summary.of_each(r, filled.iter().map(part))?;
        let blank = blank.filter(|_| results.items().iter().all(|result| result.len() == 1));
        if blank.is_some() {
            results = combine::concatenate(results.items().iter())?;
        }
        let mut cells = match blank {
            Some(blank) if !results.is_list() => blank.recycled(crossing.size),
            _ => Value::zeros(Kind::List, crossing.size),
        };
        cells.put(&Selection { positions: filled, new_names: Vec::new() }, &results)?;
        Ok(crossing.shape(cells, titles))
    }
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
    let summary = function.map(|function| Summary::new(r, &function, extra)).transpose()?;
    let classification = Classification::of(r, x, index)?;
    match summary {
        Some(summary) => classification.summarise(r, &summary, simplifies.then_some(default)),
        None => Ok(classification.crossing.codes().into()),
    }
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
    let mut part =
        Call::to("[", [Value::symbol(if data.is_frame() { "data" } else { "dd" }), Value::symbol("x"), Value::Missing]);
    part.args.extend(data.is_frame().then(|| Arg::named("drop", false)));
    let summary = Summary::new(r, &function, extra)?.labelled(part);
    let is_titled = index.value.is_list() || index.value.inherits("formula");
    let index = if is_titled {
        index.value
    } else {
        Value::record([(index.expr.deparsed_lines().swap_remove(0), index.value)])
    };
    let results = Classification::of(r, data, index)?.summarise(r, &summary, simplifies.then(|| Logical::Na.into()))?;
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
