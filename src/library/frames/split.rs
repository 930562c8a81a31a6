//! Dividing data into groups, and putting the groups back together.

use crate::library::factors::{self, as_factor, combined};
use crate::library::models::{ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::value::subscript::{NOWHERE, Selection};
use crate::value::{ErrorKind, combine};

builtins! {
    /// Divides a vector, or the rows of a data frame, into a list of groups.
    ///
    /// - f: the group of each element, a list of such variables, or a formula such as `~ sex`.
    /// - drop: `TRUE` to leave out empty groups.
    ///
    /// > split(c(5, 8, 6, 9), c("a", "b", "a", "b"))
    "split(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)" => split, generic, ignores_dots;

    /// Divides the rows of a data frame or of a matrix into a list of groups.
    ///
    /// > split.data.frame(matrix(1:8, 4), c("a", "b", "a", "b"))
    "split.data.frame(x, f, drop = FALSE, sep = \".\", lex.order = FALSE, ...)" => split_rows, ignores_dots;

    /// Replaces each group of a vector or a data frame.
    ///
    /// > x <- c(5, 8, 6, 9)
    /// > g <- c("a", "b", "a", "b")
    /// > split(x, g) <- lapply(split(x, g), rank)
    /// > x
    "`split<-`(x, f, drop = FALSE, ..., value)" => replace_groups, generic, refuses("...");

    /// Puts the groups that `split` made back in their original order.
    ///
    /// > g <- c("a", "b", "a", "b")
    /// > unsplit(split(c(5, 8, 6, 9), g), g)
    "unsplit(value, f, drop = FALSE)" => unsplit;

    /// Replaces each value by the mean, or another summary, of its group.
    ///
    /// - ...: the grouping variables.
    ///
    /// > ave(c(5, 8, 6, 9), c("a", "b", "a", "b"))
    "ave(x, ..., FUN = mean)" => group_averages;
}

/// A list of grouping variables, from one variable, a list, or a formula in the columns of `data`.
pub(super) fn grouping_variables(r: &mut Interpreter, data: &Value, by: Value) -> Result<Value> {
    if by.inherits("formula") {
        let frame = ModelFrame::evaluate(r, &by, data, &Lazy(Value::Missing), &NaAction::Pass)?;
        return Ok(Value::record(frame.names.into_iter().zip(frame.columns)));
    }
    Ok(if by.is_list() && !by.inherits("POSIXlt") { by } else { vec![by].into() })
}

/// The arguments of `split` that decide the groups.
struct Grouping {
    by: Value,
    drops: bool,
    separator: Str,
    is_lexical: bool,
}

/// The names of some groups, and the positions in each.
struct Partition {
    names: Value,
    members: Vec<Vec<usize>>,
}

impl Grouping {
    fn new(by: Value, drops: bool) -> Grouping {
        Grouping { by, drops, separator: ".".into(), is_lexical: false }
    }

    fn factor(self, r: &mut Interpreter, data: &Value) -> Result<Value> {
        match &grouping_variables(r, data, self.by)?.items()[..] {
            [only] if self.drops => factors::factor(r, only),
            [only] => as_factor(r, only),
            several => combined(r, several, self.drops, &self.separator, self.is_lexical),
        }
    }

    fn partition(self, r: &mut Interpreter, data: &Value, len: usize) -> Result<Partition> {
        let groups = self.factor(r, data)?;
        ensure!(len == 0 || !groups.is_empty(), "group length is 0 but data length > 0");
        if !groups.is_empty() && !len.is_multiple_of(groups.len()) {
            warn("data length is not a multiple of split variable");
        }
        let groups = if groups.len() == len { groups } else { groups.recycled(len) };
        let groups = factors::view(&groups)?;
        Ok(Partition { names: groups.levels.into(), members: groups.members() })
    }
}

fn split(r: &mut Interpreter, x: Value, by: Value, drops: bool, separator: Str, is_lexical: bool) -> Result<Value> {
    ensure!(x.is_vector(), "first argument must be a vector");
    let Partition { names, members } = Grouping { by, drops, separator, is_lexical }.partition(r, &x, x.len())?;
    Ok(members.iter().map(|positions| x.take(positions)).collect::<Value>().with("names", names))
}

fn split_rows(
    r: &mut Interpreter,
    x: Value,
    by: Value,
    drops: bool,
    separator: Str,
    is_lexical: bool,
) -> Result<Value> {
    let Partition { names, members } = Grouping { by, drops, separator, is_lexical }.partition(r, &x, x.row_count())?;
    Ok(members.iter().map(|rows| x.take_rows(rows)).collect::<Result<Value>>()?.with("names", names))
}

fn replace_groups(r: &mut Interpreter, x: Value, by: Value, drops: bool, parts: Value) -> Result<Value> {
    let len = if x.is_frame() { x.row_count() } else { x.len() };
    let members = Grouping::new(by, drops).partition(r, &x, len)?.members;
    put_groups(r, x, &members, &parts.items())
}

fn put_groups(r: &mut Interpreter, mut x: Value, members: &[Vec<usize>], parts: &[Value]) -> Result<Value> {
    for (positions, part) in members.iter().zip(parts.iter().cycle()).filter(|(positions, _)| !positions.is_empty()) {
        if x.is_frame() {
            super::assign::put_rows(r, &mut x, positions, part)?;
        } else {
            x.put(&Selection { positions: positions.clone(), new_names: Vec::new() }, part)?;
        }
    }
    Ok(x)
}

fn unsplit(r: &mut Interpreter, parts: Value, by: Value, drops: bool) -> Result<Value> {
    let groups = Grouping::new(by, drops).factor(r, &Value::Null)?;
    let (members, parts) = (factors::view(&groups)?.members(), parts.items());
    let Some(first) = parts.first() else { return Err(ErrorKind::OutOfBounds.into()) };
    if !first.is_frame() {
        return put_groups(r, first.take(&vec![NOWHERE; groups.len()]).with("names", ()), &members, &parts);
    }
    let mut rows = vec![NOWHERE; groups.len()];
    members.iter().flatten().enumerate().for_each(|(stacked_row, &row)| rows[row] = stacked_row);
    let row_names = parts.iter().map(|part| Ok(super::view(part)?.stored_row_names())).collect::<Result<Vec<_>>>()?;
    let row_names = combine::concatenate(row_names.iter())?;
    super::bind::stacked(r, parts.to_vec())?.with("row.names", row_names).take_rows(&rows)
}

fn group_averages(r: &mut Interpreter, x: Value, groups: Dots, summary: Option<Value>) -> Result<Value> {
    let summary = r.function(&summary.unwrap_or_else(|| "mean".into()))?;
    if groups.values().any(Value::is_function) {
        return Err(error!("unique() applies only to vectors").help("name the function: `FUN = ...`"));
    }
    let members = match groups.len() {
        0 => vec![Vec::from_iter(0..x.len())],
        _ => Grouping::new(groups.values().cloned().collect(), true).partition(r, &x, x.len())?.members,
    };
    let parts = members.iter().map(|positions| r.call(&summary, vec![x.take(positions).into()]));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    put_groups(r, x, &members, &parts)
}
