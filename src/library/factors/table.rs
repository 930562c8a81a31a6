//! Counting the combinations of factors, and turning tables to and from other shapes.

use super::construct::{add_na, labels_of};
use super::{as_factor, view};
use crate::library::prelude::*;
use crate::value::{checked_length, group};

builtins! {
    /// Counts how often each value, or each combination of values, occurs.
    ///
    /// - ...: one or more equally long variables, or a data frame.
    /// - useNA: `"ifany"` to count missing values too.
    /// - dnn: titles for the rows and the columns.
    ///
    /// > table(smoker = c("no", "yes", "no"), sex = c("f", "f", "m"))
    "table(..., exclude = if (useNA == \"no\") c(NA, NaN), useNA = c(\"no\", \"ifany\", \"always\"), dnn = list.names(...), deparse.level = 1)"
        => table;

    /// Whether a value is a table.
    ///
    /// > is.table(table(c(1, 1, 2)))
    "is.table(x)" => |x: Value| Ok(x.inherits("table"));

    /// Turns a matrix or a vector of counts into a table.
    ///
    /// > as.table(rbind(c(12, 5), c(7, 9)))
    "as.table(x, ...)" => as_table, generic, ignores_dots;

    /// Labels with letters those dimensions of an array that have no labels.
    ///
    /// > provideDimnames(diag(2))
    "provideDimnames(x, sep = \"\", base = list(LETTERS), unique = TRUE)" => |x: Value| {
        ensure!(x.dim().is_some(), "'dimnames' applied to non-array");
        let labels = full_dimnames(&x);
        Ok(x.with("dimnames", labels))
    }, refuses("sep base unique");

    /// Turns a table into a data frame with one row for each cell.
    ///
    /// - responseName: the name of the column of counts.
    ///
    /// > as.data.frame(table(answer = c("no", "yes", "no")))
    "as.data.frame.table(x, row.names = NULL, ..., responseName = \"Freq\", stringsAsFactors = TRUE, sep = \"\", base = list(LETTERS))"
        => table_to_frame, ignores_dots, refuses("sep base");
}

/// Factors of one length, seen as the dimensions of an array.
pub struct Crossing {
    pub factors: Vec<Value>,
    /// The cell of each case, counted from 0. That of a case with an `NA` is past the last.
    pub cells: Vec<usize>,
    /// The number of cells.
    pub size: usize,
}

impl Crossing {
    pub fn of(factors: Vec<Value>) -> Result<Crossing> {
        let views = factors.iter().map(view).collect::<Result<Vec<_>>>()?;
        let size = views.iter().map(|factor| factor.levels.len() as f64).product::<f64>();
        ensure!(size <= f64::from(i32::MAX), "attempt to make a table with >= 2^31 elements");
        let size = checked_length(size)?;
        let (mut cells, mut stride) = (vec![0; factors.first().map_or(0, Value::len)], 1);
        for factor in views {
            for (cell, level) in cells.iter_mut().zip(factor.indices()) {
                *cell = if level < factor.levels.len() { size.min(*cell + level * stride) } else { size };
            }
            stride *= factor.levels.len();
        }
        Ok(Crossing { factors, cells, size })
    }

    /// The cell of each case, counted from 1, or `NA`.
    pub fn codes(&self) -> Vec<i32> {
        self.cells.iter().map(|&cell| if cell < self.size { cell as i32 + 1 } else { NA_INTEGER }).collect()
    }

    /// The cases in each cell.
    pub fn members(&self) -> Vec<Vec<usize>> {
        group::members(self.cells.iter().copied(), self.size)
    }

    /// One element for each cell as an array, whose dimensions have these `titles` unless they are `NULL`.
    pub fn shape(&self, elements: Value, titles: Value) -> Value {
        let levels = || self.factors.iter().map(|factor| factor.attr("levels").filter(|levels| !levels.is_empty()));
        let dim: Value = levels().map(|levels| levels.map_or(0, Value::len) as i32).collect();
        let dimnames: Value = levels().map(|levels| Value::from(levels.cloned())).collect();
        elements.with("dim", dim).with("dimnames", dimnames.with("names", titles))
    }
}

/// The table of some factors of one length, with a title for each.
pub fn count_table(factors: Vec<Value>, titles: Value) -> Result<Value> {
    let crossing = Crossing::of(factors)?;
    let counts = group::sizes(crossing.cells.iter().copied(), crossing.size);
    Ok(crossing.shape(counts.into_iter().map(|count| count as i32).collect(), titles).with_class(&["table"]))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CountsNa {
    Never,
    IfAny,
    Always,
}
choices!(CountsNa { "no" => Never, "ifany" => IfAny, "always" => Always });

fn table(
    r: &mut Interpreter,
    args: LazyDots,
    Explicit(exclude): Explicit<Value>,
    Explicit(counts_na): Explicit<CountsNa>,
    titles: Explicit<Value>,
    deparse_level: i32,
) -> Result<Value> {
    let (variables, own_titles) = titled_variables(r, &args.0, deparse_level)?;
    ensure!(!variables.is_empty(), "nothing to tabulate");

    let excluded = exclude.map(|exclude| labels_of(r, &exclude)).transpose()?;
    let spares_na = excluded.as_ref().is_some_and(|excluded| !excluded.contains(&Str::NA));
    let counts_na = counts_na.unwrap_or(if spares_na { CountsNa::IfAny } else { CountsNa::Never });
    let factors =
        variables.iter().map(|x| classified(r, x, excluded.as_deref(), counts_na)).collect::<Result<Vec<_>>>()?;
    if let Some(other) = factors.iter().find(|factor| factor.len() != factors[0].len()) {
        let lengths = format!("one has {} values and another has {}", factors[0].len(), other.len());
        return Err(error!("all arguments must have the same length").help(lengths));
    }
    let mut names = Value::from(variables);
    names.assign_attr("names", titles.0.unwrap_or(own_titles))?;
    count_table(factors, names.attr("names").cloned().into())
}

/// The variables to tabulate, which one list may hold, and their titles.
fn titled_variables(r: &mut Interpreter, args: &[Arg], deparse_level: i32) -> Result<(Vec<Value>, Value)> {
    let values = args.iter().map(|arg| r.force(arg.value.clone())).collect::<Result<Vec<_>>>()?;
    let title = |arg: &Arg| match (arg.name, arg.value.expr().as_symbol(), deparse_level) {
        (Some(name), ..) | (None, Some(name), 1) => Str::from(name),
        (None, _, 2) => arg.value.expr().deparsed().into(),
        _ => Str::EMPTY,
    };
    match &values[..] {
        [list] if list.is_list() && !list.inherits("POSIXlt") => {
            let numbered = || Value::texts((1..=list.len()).map(|i| format!("{}.{i}", title(&args[0]))));
            Ok((list.items().into_owned(), list.names_value().cloned().unwrap_or_else(numbered)))
        }
        _ => Ok((values, args.iter().map(title).collect())),
    }
}

/// A variable as a factor with just the levels that are to be counted.
pub(super) fn classified(
    r: &mut Interpreter,
    x: &Value,
    excluded: Option<&[Str]>,
    counts_na: CountsNa,
) -> Result<Value> {
    let mut factor = as_factor(r, x)?;
    if counts_na != CountsNa::Never {
        factor = add_na(&factor, counts_na == CountsNa::IfAny)?;
    }
    let is_counted = |level: &Str| match excluded {
        Some(excluded) => !excluded.contains(level) || (level.is_na() && counts_na == CountsNa::Always),
        None => counts_na != CountsNa::Never || x.kind() != Kind::Double || level != "NaN",
    };
    let levels = view(&factor)?.levels;
    if levels.iter().all(is_counted) {
        return Ok(factor);
    }
    Factor::with_levels(&factor, levels.iter().filter(|level| is_counted(level)).cloned().collect(), false)
}

fn as_table(x: Value) -> Result<Value> {
    if x.inherits("table") {
        return Ok(x);
    }
    if !x.is_atomic() && x.dim().is_none() {
        let error = error!("cannot coerce to a table");
        return Err(if x.is_frame() {
            error.help("use `as.table(as.matrix(x))` if its cells are counts")
        } else {
            error
        });
    }
    let dim: Value = x.extents().iter().map(|&extent| extent as i32).collect();
    let (dimnames, classes) = (full_dimnames(&x), x.explicit_class().to_vec());
    let table = x.with("names", ()).with("dim", dim).with("dimnames", dimnames);
    Ok(table.with("class", std::iter::once("table".into()).chain(classes).collect::<Vec<Str>>()))
}

/// The `dimnames`, with letters for a dimension that has no labels.
pub(super) fn full_dimnames(x: &Value) -> Value {
    let labels = |(axis, extent): (usize, usize)| match x.labels(axis).or(x.names().filter(|_| x.dim().is_none())) {
        Some(labels) => Value::from(labels),
        None if extent == 0 => Value::Null,
        None => {
            let letters: Vec<Str> = ('A'..='Z').cycle().take(extent).map(|letter| letter.to_string().into()).collect();
            Str::made_unique(&letters, "").into()
        }
    };
    x.extents().into_iter().enumerate().map(labels).collect::<Value>().with("names", x.axis_titles())
}

fn table_to_frame(
    r: &mut Interpreter,
    x: Value,
    row_names: Value,
    response: Str,
    makes_factors: bool,
) -> Result<Value> {
    let options = [Arg::named("KEEP.OUT.ATTRS", false), Arg::named("stringsAsFactors", makes_factors)];
    let grid = r.call_base("expand.grid", std::iter::once(full_dimnames(&x).into()).chain(options).collect())?;
    let counts = Arg::named("Freq", x.without_attributes());
    let mut frame = r.call_base("data.frame", vec![grid.into(), counts, Arg::named("row.names", row_names)])?;
    let mut names = frame.names().unwrap_or_default().to_vec();
    names.pop();
    names.push(response);
    frame.set_attr("names", names);
    Ok(frame)
}
