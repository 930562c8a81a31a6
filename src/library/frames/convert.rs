//! `as.data.frame`.

use super::construct::Construction;
use super::names::{checked_row_names, mended_row_names};
use crate::library::factors::as_factor;
use crate::library::prelude::*;
use crate::value::Promise;
use crate::value::group::Groups;

builtins! {
    /// Turns a matrix, a list, a table or a vector into a data frame.
    ///
    /// - stringsAsFactors: `TRUE` to turn text into factors.
    ///
    /// > as.data.frame(matrix(1:6, nrow = 2))
    "as.data.frame(x, row.names = NULL, optional = FALSE, ..., col.names, check.names = !optional, fix.empty.names = TRUE, nm, stringsAsFactors = FALSE)"
        => convert, generic, ignores_dots, alias("as.data.frame.list as.data.frame.vector");

    /// Turns each column of a matrix, or of a two-way table, into a column of a data frame.
    ///
    /// > as.data.frame.matrix(table(c("a", "b", "a"), c("x", "x", "y")))
    "as.data.frame.matrix(x, row.names = NULL, optional = FALSE, make.names = TRUE, ..., stringsAsFactors = FALSE)"
        => convert_matrix, ignores_dots, refuses("make.names");
}

/// How `as.data.frame` treats names and text.
#[derive(Clone, Copy, Default)]
pub(super) struct Conversion {
    /// R's `optional`: columns are neither given names nor have them checked.
    pub leaves_names: bool,
    pub makes_factors: bool,
}

/// What `as.data.frame(x)` gives.
pub fn as_frame(r: &mut Interpreter, x: Value) -> Result<Value> {
    Conversion::default().dispatch(r, x)
}

impl Conversion {
    pub fn dispatch(self, r: &mut Interpreter, x: Value) -> Result<Value> {
        if x.is_frame() && x.explicit_class().len() == 1 {
            return Ok(x);
        }
        // The labels of a table become factors whatever is asked for text.
        let text_option = (x.is_character() || x.is_list()).then(|| Arg::named("stringsAsFactors", self.makes_factors));
        let args = [Promise::labelled(Value::symbol("x"), x).into(), Arg::named("optional", self.leaves_names)];
        r.call_base("as.data.frame", args.into_iter().chain(text_option).collect())
    }

    /// Dimensions beyond the second are laid side by side.
    fn matrix(self, r: &mut Interpreter, x: &Value) -> Result<Value> {
        let extents = x.extents();
        let count = extents[1..].iter().product();
        let column =
            |j| if self.makes_factors && x.is_character() { as_factor(r, &x.column(j)) } else { Ok(x.column(j)) };
        let columns = (0..count).map(column).collect::<Result<Vec<_>>>()?;
        let name = |j: usize| column_label(x, &extents, j).unwrap_or_else(|| format!("V{}", j + 1).into());
        let has_names = !self.leaves_names || (1..extents.len()).any(|axis| x.labels(axis).is_some());
        let row_names = match x.dimnames().and_then(<[Value]>::first).filter(|labels| !labels.is_null()) {
            Some(labels) => mended_row_names(labels)?,
            None => Value::range(1, extents[0]),
        };
        let frame = Frame::assemble((0..count).map(name).collect(), columns, row_names);
        Ok(if has_names { frame } else { frame.with("names", ()) })
    }
}

/// The label of column `j` when every dimension but the first is flattened, such as `Blue.Male`.
fn column_label(x: &Value, extents: &[usize], mut j: usize) -> Option<Str> {
    (1..extents.len()).find_map(|axis| x.labels(axis))?;
    let mut parts = Vec::new();
    for (axis, &extent) in extents.iter().enumerate().skip(1) {
        let label = x.labels(axis).and_then(|labels| labels.get(j % extent));
        parts.push(label.map_or_else(|| (j % extent + 1).to_string(), Str::to_string));
        j /= extent;
    }
    Some(Str::from(parts.join("."))).filter(|label| !label.is_empty())
}

/// Whether a value goes into a data frame whole, and not split into several columns.
pub(super) fn is_one_column(x: &Value) -> bool {
    let is_flat = x.dim().is_none_or(|dim| dim.len() == 1) && !x.inherits("table");
    let is_kept_whole = ["AsIs", "POSIXlt", "model.matrix"].iter().any(|class| x.inherits(class));
    (x.is_atomic() && is_flat) || (is_kept_whole && !x.is_frame())
}

/// A `POSIXlt` is a list of its fields, so a column holds the same times as `POSIXct`.
pub(super) fn storable(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.inherits("POSIXlt") { r.call_on("as.POSIXct", &x) } else { Ok(x) }
}

/// A value as a column, and its names if they can serve as row names.
pub(super) fn as_column(r: &mut Interpreter, x: Value, makes_factors: bool) -> Result<(Value, Option<Value>)> {
    if x.attributes().is_none() && !makes_factors {
        return Ok((x, None));
    }
    let x = storable(r, x)?;
    let is_usable = |names: &&Value| {
        Groups::of(names).count() == names.len() && names.slice::<Str>().is_some_and(|names| names != [Str::EMPTY])
    };
    let names = x.names_value().or(x.dimnames().and_then(<[Value]>::first)).filter(is_usable).cloned();
    let mut column = if x.inherits("AsIs") { x } else { x.with("names", ()) };
    if column.dim().is_some_and(|dim| dim.len() == 1) {
        column = column.with("dim", ()).with("dimnames", ());
    }
    let becomes_factor = makes_factors && column.is_character() && !column.is_object();
    Ok((if becomes_factor { as_factor(r, &column)? } else { column }, names))
}

fn convert(
    r: &mut Interpreter,
    x: Labelled<Value>,
    row_names: Option<Value>,
    leaves_names: bool,
    column_names: Option<Texts>,
    checks_names: Option<bool>,
    fixes_empty_names: bool,
    name: Option<Str>,
    makes_factors: bool,
) -> Result<Value> {
    let value = &x.value;
    let frame = if value.is_frame() {
        let classes = value.explicit_class().iter().skip_while(|class| *class != "data.frame");
        value.clone().with("class", classes.cloned().collect::<Value>())
    } else if is_one_column(value) {
        let label = || if value.inherits("ts") || value.inherits("AsIs") { "x".into() } else { x.label().into() };
        let (column, own_names) = as_column(r, value.clone(), makes_factors)?;
        let own_names = own_names.unwrap_or_else(|| Value::range(1, column.row_count()));
        Frame::assemble(vec![name.unwrap_or_else(label)], vec![column], own_names).with_class_last()
    } else if value.dim().is_some_and(|dim| dim.len() > 1) {
        Conversion { leaves_names, makes_factors }.matrix(r, value)?
    } else if value.is_null() || (value.is_list() && (!value.is_object() || value.inherits("list"))) {
        let mut list = value.clone();
        if let Some(names) = column_names {
            list.assign_attr("names", names.value().clone())?;
        }
        let checks_names = checks_names.unwrap_or(!leaves_names);
        let construction =
            Construction { row_names: row_names.clone(), checks_names, fixes_empty_names, makes_factors };
        return construction.build(r, &Arg::from_list(&list));
    } else {
        bail!("cannot coerce class ‘{}’ to a data.frame", Value::from(value.class()).deparsed());
    };
    with_row_names(frame, row_names)
}

fn convert_matrix(
    r: &mut Interpreter,
    x: Value,
    row_names: Option<Value>,
    leaves_names: bool,
    makes_factors: bool,
) -> Result<Value> {
    ensure!(x.matrix_shape().is_some(), "'x' must have two dimensions");
    with_row_names(Conversion { leaves_names, makes_factors }.matrix(r, &x)?, row_names)
}

fn with_row_names(frame: Value, row_names: Option<Value>) -> Result<Value> {
    let Some(row_names) = row_names else { return Ok(frame) };
    let row_names = checked_row_names(&row_names, frame.row_count())?;
    Ok(frame.with("row.names", row_names))
}
