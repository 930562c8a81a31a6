//! Making a data frame out of vectors, matrices, lists and other data frames.

use super::convert::{Conversion, as_column, is_one_column};
use super::names::as_row_names;

use crate::library::prelude::*;
use crate::library::text::names::make_names;
use crate::value::checked_length;
use crate::value::group::Groups;

builtins! {
    /// Makes a table of data, with one column for each variable and one row for each case.
    ///
    /// - ...: the columns, as `name = values`. Short ones are repeated to fit.
    /// - check.names: `FALSE` to keep names with spaces as they are.
    /// - stringsAsFactors: `TRUE` to turn text into factors.
    ///
    /// > data.frame(name = c("Ann", "Bo"), age = c(21, 19))
    "data.frame(..., row.names = NULL, check.rows = FALSE, check.names = TRUE, fix.empty.names = TRUE, stringsAsFactors = FALSE)"
        => construct, refuses("check.rows");

    /// Whether a value is a data frame.
    ///
    /// > is.data.frame(data.frame(x = 1))
    "is.data.frame(x)" => |x: Value| Ok(x.is_frame());

    /// Makes a data frame of a list of equally long columns, which may be lists themselves.
    ///
    /// > list2DF(list(a = 1:2, b = c("x", "y")))
    "list2DF(x = list(), nrow = 0)" => list_to_frame;

    /// Makes a data frame with one row for every combination of the values given.
    ///
    /// > expand.grid(first = 1:2, second = c("heads", "tails"))
    "expand.grid(..., KEEP.OUT.ATTRS = TRUE, stringsAsFactors = TRUE)" => expand_grid;

    /// Marks a value to be taken as it is. In a formula, `I(x^2)` means arithmetic.
    ///
    /// > data.frame(id = 1:2, scores = I(list(1:3, 4:5)))
    "I(x)" => |x: Value| Ok(as_is(x));
}

/// The arguments of `data.frame` other than the columns.
#[derive(Clone)]
pub struct Construction {
    /// `None` takes them from the columns, and `NULL` makes them automatic.
    pub row_names: Option<Value>,
    pub checks_names: bool,
    pub fixes_empty_names: bool,
    pub makes_factors: bool,
}

impl Default for Construction {
    fn default() -> Construction {
        Construction { row_names: None, checks_names: true, fixes_empty_names: true, makes_factors: false }
    }
}

/// What `data.frame(...)` makes of these arguments.
pub fn data_frame(r: &mut Interpreter, args: &[Arg]) -> Result<Value> {
    Construction::default().build(r, args)
}

fn construct(
    r: &mut Interpreter,
    columns: LazyDots,
    Explicit(row_names): Explicit<Value>,
    checks_names: bool,
    fixes_empty_names: bool,
    makes_factors: bool,
) -> Result<Value> {
    Construction { row_names, checks_names, fixes_empty_names, makes_factors }.build(r, &columns.0)
}

/// The columns gathered so far, which may still differ in length.
#[derive(Default)]
struct Gathered {
    names: Vec<Str>,
    columns: Vec<Value>,
    /// The number of rows that each argument has.
    heights: Vec<usize>,
    row_names: Option<Value>,
}

impl Construction {
    /// The arguments may be promises, whose expressions name the columns that have no name.
    pub fn build(&self, r: &mut Interpreter, args: &[Arg]) -> Result<Value> {
        let mut gathered = Gathered::default();
        for arg in args {
            ensure!(!arg.value.is_missing(), "argument is missing, with no default");
            self.gather(r, arg, &mut gathered)?;
        }
        let mut rows = gathered.heights.iter().copied().max().unwrap_or(0);
        gathered.recycle_to(rows)?;
        let row_names = match &self.row_names {
            Some(given) if args.is_empty() => {
                rows = given.len();
                given.clone().non_null()
            }
            Some(given) => gathered.supplied_row_names(given, rows)?,
            None => gathered.inherited_row_names(rows),
        };
        let row_names = row_names.map_or(Ok(Value::range(1, rows)), checked_supplied_names)?;
        let names = if self.checks_names { self.syntactic(gathered.names) } else { gathered.names };
        Ok(Frame::assemble(names, gathered.columns, row_names))
    }

    fn gather(&self, r: &mut Interpreter, arg: &Arg, gathered: &mut Gathered) -> Result<()> {
        let value = r.force(arg.value.clone())?;
        let tag = arg.name.map(Str::from).filter(|tag| !tag.is_empty());
        let own_name = || tag.clone().unwrap_or_else(|| self.name_from_expression(arg.value.expr()));
        if is_one_column(&value) {
            let (column, row_names) = as_column(r, value, self.makes_factors)?;
            gathered.heights.push(column.row_count());
            gathered.row_names = gathered.row_names.take().or(row_names);
            gathered.names.push(own_name());
            gathered.columns.push(column);
            return Ok(());
        }
        let conversion = Conversion { leaves_names: true, makes_factors: self.makes_factors };
        let part = conversion.dispatch(r, value)?;
        let part = super::view(&part)?;
        gathered.heights.push(part.row_count());
        if gathered.row_names.is_none() && !part.has_automatic_row_names() {
            gathered.row_names = Some(part.stored_row_names());
        }
        for j in 0..part.columns.len() {
            let inner = part.names.get(j).cloned();
            let numbered = || inner.clone().unwrap_or_else(|| (j + 1).to_string().into());
            gathered.names.push(match &tag {
                _ if part.columns.len() == 1 => inner.clone().unwrap_or_else(own_name),
                Some(tag) => format!("{tag}.{}", numbered()).into(),
                None => numbered(),
            });
        }
        gathered.columns.extend_from_slice(part.columns);
        Ok(())
    }

    fn name_from_expression(&self, expr: &Value) -> Str {
        let expr = if let Some([inner]) = expr.args_of("I") { &inner.value } else { expr };
        match expr.as_symbol() {
            _ if !self.fixes_empty_names => Str::EMPTY,
            Some(name) => name.into(),
            None => expr.deparsed_lines().into_iter().next().unwrap_or_default().into(),
        }
    }

    fn syntactic(&self, mut names: Vec<Str>) -> Vec<Str> {
        for (j, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty() && self.fixes_empty_names) {
            *name = format!("Var.{}", j + 1).into();
        }
        let made = make_names(&names, true, true);
        names.into_iter().zip(made).map(|(old, new)| if old.is_empty() { old } else { new }).collect()
    }
}

impl Gathered {
    fn recycle_to(&mut self, rows: usize) -> Result<()> {
        if self.heights.iter().all(|&height| height == rows) {
            return Ok(());
        }
        let fits = |height: usize| height > 0 && rows.is_multiple_of(height);
        let can_repeat = |column: &Value| column.row_count() == rows || column.dim().is_none();
        if !self.heights.iter().all(|&height| fits(height)) || !self.columns.iter().all(can_repeat) {
            return Err(self.differing_rows());
        }
        for column in self.columns.iter_mut().filter(|column| column.row_count() < rows) {
            *column = column.recycled(rows);
        }
        Ok(())
    }

    fn differing_rows(&self) -> Error {
        let firsts = Groups::by_key(self.heights.iter()).firsts;
        let heights: Vec<String> = firsts.iter().map(|&i| self.heights[i].to_string()).collect();
        let error = error!("arguments imply differing number of rows: {}", heights.join(", "));
        let firsts = Groups::by_key(self.columns.iter().map(Value::row_count)).firsts;
        let lengths: Vec<String> =
            firsts.iter().map(|&j| format!("`{}` has {}", self.names[j], self.columns[j].row_count())).collect();
        if lengths.len() < 2 {
            return error;
        }
        error.help(format!("every column needs the same number of values, but {}", lengths.join(" and ")))
    }

    /// A single name or number picks the column that holds the row names.
    fn supplied_row_names(&mut self, given: &Value, rows: usize) -> Result<Option<Value>> {
        if given.len() != 1 || (rows == 1 && given.is_character()) {
            ensure!(given.is_null() || given.len() == rows, "row names supplied are of the wrong length");
            return Ok(given.clone().non_null());
        }
        let by_name = given.as_str().and_then(|name| self.names.iter().position(|candidate| candidate == name));
        let by_number = given.as_f64().map(|j| (j as usize).wrapping_sub(1)).filter(|&j| j < self.columns.len());
        let j = by_name.or(by_number).ok_or_else(|| error!("'row.names' should specify one of the variables"))?;
        self.names.remove(j);
        Ok(Some(self.columns.remove(j)))
    }

    fn inherited_row_names(&mut self, rows: usize) -> Option<Value> {
        let names = self.row_names.take()?;
        if names.len() != rows {
            warn("row names were found from a short variable and have been discarded");
            return None;
        }
        let only_count = names.slice::<i32>().is_some_and(|numbers| numbers.iter().copied().eq(1..=rows as i32));
        (!only_count).then_some(names)
    }
}

fn checked_supplied_names(names: Value) -> Result<Value> {
    ensure!(!names.has_na(), "row names contain missing values");
    let groups = Groups::of(&names);
    if groups.count() < names.len() {
        let repeats = names.take(&Vec::from_iter((0..names.len()).filter(|&i| groups.is_duplicate(i))));
        let repeats = repeats.take(&Groups::of(&repeats).firsts);
        let texts = repeats.strings()?;
        bail!("duplicate row.names: {}", texts.iter().map(Str::as_str).collect::<Vec<_>>().join(", "));
    }
    as_row_names(&names)
}

fn list_to_frame(x: Option<Value>, least_rows: usize) -> Result<Value> {
    let x = x.unwrap_or_else(|| Value::zeros(Kind::List, 0));
    let Some(columns) = x.slice::<Value>() else { bail!("is.list(x) is not TRUE") };
    let rows = columns.first().map_or(least_rows, Value::len);
    ensure!(columns.iter().all(|column| column.len() == rows), "all variables should have the same length");
    let names = x.names().map_or_else(|| vec![Str::EMPTY; columns.len()], <[Str]>::to_vec);
    Ok(Frame::assemble(names, columns.to_vec(), Value::range(1, rows)))
}

fn expand_grid(r: &mut Interpreter, variables: Dots, describes_grid: bool, makes_factors: bool) -> Result<Value> {
    let variables = match &variables[..] {
        [only] if only.value.is_list() => Arg::from_list(&only.value),
        _ => variables.0,
    };
    let rows = checked_length(variables.iter().map(|variable| variable.value.len() as f64).product())?;
    let (mut names, mut columns, mut run) = (Vec::new(), Vec::new(), 1);
    for (j, Arg { name, value }) in variables.iter().enumerate().filter(|(_, variable)| !variable.value.is_null()) {
        let name = name.map(Str::from).filter(|name| !name.is_empty());
        names.push(name.unwrap_or_else(|| format!("Var{}", j + 1).into()));
        let values = if makes_factors && value.is_character() { in_order_of_appearance(value)? } else { value.clone() };
        columns.push(values.take(&Vec::from_iter((0..rows).map(|i| i / run % value.len()))));
        run *= value.len();
    }
    let layout = describes_grid.then(|| grid_layout(r, &names, &variables)).transpose()?;
    let grid = Value::from(columns).with("names", names).with("out.attrs", layout).with_class(&["data.frame"]);
    Ok(grid.with("row.names", Value::range(1, if variables.is_empty() { 0 } else { rows })))
}

fn in_order_of_appearance(texts: &Value) -> Result<Value> {
    let distinct = texts.gather(&Groups::of(texts).firsts);
    let levels: Vec<Str> = distinct.strings()?.iter().filter(|level| !level.is_na()).cloned().collect();
    Factor::with_levels(texts, levels, false)
}

/// The `out.attrs` attribute, which lets `predict` shape its result like the grid.
fn grid_layout(r: &mut Interpreter, names: &[Str], variables: &[Arg]) -> Result<Value> {
    let dim: Value = variables.iter().map(|variable| variable.value.len() as i32).collect();
    let mut labels = Vec::new();
    for (name, Arg { value, .. }) in names.iter().zip(variables) {
        let shown = if value.is_numeric() { r.call_on("format", value)? } else { value.clone() };
        labels.push(Value::texts(shown.strings()?.iter().map(|text| format!("{name}={text}"))));
    }
    let dimnames = Value::from(labels).with("names", names);
    Ok(Value::record([("dim", dim.with("names", Arg::names_of(variables))), ("dimnames", dimnames)]))
}

fn as_is(x: Value) -> Value {
    let others = x.explicit_class().iter().filter(|class| *class != "AsIs").cloned();
    let classes: Value = std::iter::once(Str::literal("AsIs")).chain(others).collect();
    x.with("class", classes)
}
