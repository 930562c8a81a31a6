//! `var`, `cov` and `cor`, for vectors, matrices and data frames.

use super::spread::{refuse_factor, variance};
use crate::library::matrices::as_matrix;
use crate::library::prelude::*;
use crate::stats::correlation::{Association, Measure, Method, tabulate};
use crate::value::checked_length;
use crate::value::subscript::match_partially;

builtins! {
    /// The variance, with n - 1 in the denominator. For a data frame or two vectors, it is the same as `cov`.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > var(c(2, 4, 6))
    "var(x, y = NULL, na.rm = FALSE, use)" => var;

    /// The covariance of two variables, or a matrix of them for the columns of a data frame.
    ///
    /// - use: `"complete.obs"` to leave out the rows that have a missing value.
    ///
    /// > cov(c(2, 4, 7), c(48, 55, 62))
    "cov(x, y = NULL, use = \"everything\", method = c(\"pearson\", \"kendall\", \"spearman\"))" => cov;

    /// The correlation of two variables, from -1 to 1, or a matrix of them for the columns of a data frame.
    ///
    /// - use: `"complete.obs"` to leave out the rows that have a missing value, or
    ///   `"pairwise.complete.obs"` to do so for each pair of columns separately.
    /// - method: `"spearman"` or `"kendall"` for a correlation of ranks.
    ///
    /// > cor(c(2, 4, 7), c(48, 55, 62))
    "cor(x, y = NULL, use = \"everything\", method = c(\"pearson\", \"kendall\", \"spearman\"))" => cor;
}

choices!(Method { "pearson" => Pearson, "kendall" => Kendall, "spearman" => Spearman });

/// What to do about missing values.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    Forbid,
    DropRows,
    DropPairs,
    Propagate,
    DropRowsOrPropagate,
}

impl FromValue for Gaps {
    fn from_value(value: Value, _: &str) -> Result<Gaps> {
        const NAMES: [&str; 5] = ["all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete"];
        const POLICIES: [Gaps; 5] =
            [Gaps::Forbid, Gaps::DropRows, Gaps::DropPairs, Gaps::Propagate, Gaps::DropRowsOrPropagate];
        let policy = Str::from_value(value, "use").ok().and_then(|name| match_partially(&name, &NAMES));
        let help = || format!("the third argument, `use`, is one of \"{}\"", NAMES.join("\", \""));
        policy.map(|i| POLICIES[i]).ok_or_else(|| error!("invalid 'use' argument").help(help()))
    }
}

fn var(r: &mut Interpreter, x: Value, y: Option<Value>, na_rm: bool, gaps: Option<Gaps>) -> Result<Value> {
    ensure!(!x.is_null(), "'x' is NULL");
    if y.is_none() && gaps.is_none() && !x.is_frame() && x.matrix_shape().is_none() {
        return variance(r, &x, na_rm).map(Value::from);
    }
    let mut read = |x: Value, name| {
        refuse_factor(&x)?;
        let x = as_table(r, x)?;
        ensure!(x.is_atomic(), "is.atomic({name}) is not TRUE");
        Variables::new(x)
    };
    let (x, y) = (read(x, "x")?, y.map(|y| read(y, "y")).transpose()?);
    let gaps = gaps.unwrap_or(if na_rm { Gaps::DropRowsOrPropagate } else { Gaps::Propagate });
    associate(&x, y.as_ref(), gaps, Association { measure: Measure::Covariance, method: Method::Pearson })
}

fn cov(r: &mut Interpreter, x: Value, y: Option<Value>, gaps: Gaps, method: Method) -> Result<Value> {
    let (x, y) = read_pair(r, x, y, |name| error!("is.numeric({name}) || is.logical({name}) is not TRUE"))?;
    ensure!(method == Method::Pearson || gaps != Gaps::DropPairs, "cannot handle 'pairwise.complete.obs'");
    associate(&x, y.as_ref(), gaps, Association { measure: Measure::Covariance, method })
}

fn cor(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    Explicit(gaps): Explicit<Gaps>,
    method: Method,
) -> Result<Value> {
    let (x, y) = read_pair(r, x, y, |name| error!("'{name}' must be numeric"))?;
    let result = associate(
        &x,
        y.as_ref(),
        gaps.unwrap_or(Gaps::Propagate),
        Association { measure: Measure::Correlation, method },
    )?;
    if gaps.is_none() && result.has_na() && std::iter::once(&x).chain(&y).any(|variables| variables.0.value().has_na())
    {
        let help = "to leave out the incomplete cases, add `use = \"complete.obs\"`".to_owned();
        r.note_trap("a correlation is NA when either variable has missing values", &[help]);
    }
    Ok(result)
}

fn as_table(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.is_frame() { as_matrix(r, x) } else { Ok(x) }
}

fn read_pair(
    r: &mut Interpreter,
    x: Value,
    y: Option<Value>,
    complaint: fn(&str) -> Error,
) -> Result<(Variables, Option<Variables>)> {
    let mut read = |given: Value, name| match as_table(r, given.clone())? {
        table if table.is_number_like() && !table.inherits("Date") => Variables::new(table),
        _ => Err(complaint(name).help(why_not_numeric(&given, name))),
    };
    let (x, y) = (read(x, "x")?, y.map(|y| read(y, "y")).transpose()?);
    ensure!(y.is_some() || x.is_matrix(), "supply both 'x' and 'y' or a matrix-like 'x'");
    Ok((x, y))
}

fn why_not_numeric(x: &Value, name: &str) -> String {
    let odd_column = Frame::view(x).and_then(|frame| frame.iter().find(|(_, column)| !column.is_number_like()));
    match odd_column {
        Some((column, _)) => {
            format!("the column `{column}` is not numeric: leave it out, as `Filter(is.numeric, data)` does")
        }
        None if x.is_language() => "this function takes no formula: give the two variables, as `data$x, data$y`".into(),
        None if x.is_null() => format!("`{name}` is NULL: check the spelling of the column's name"),
        None => format!("the class of `{name}` is \"{}\"", x.class()[0]),
    }
}

/// A vector, or the columns of a matrix.
struct Variables(Numbers);

impl Variables {
    fn new(x: Value) -> Result<Variables> {
        Numbers::from_value(x.coerced(Kind::Double)?, "x").map(Variables)
    }

    fn is_matrix(&self) -> bool {
        self.0.value().matrix_shape().is_some()
    }

    fn shape(&self) -> (usize, usize) {
        self.0.value().matrix_shape().unwrap_or((self.0.len(), 1))
    }

    fn columns(&self) -> impl Iterator<Item = &[f64]> {
        let (rows, columns) = self.shape();
        (0..columns).map(move |j| &self.0[j * rows..(j + 1) * rows])
    }

    fn names(&self) -> Value {
        self.0.value().labels(1).filter(|_| self.is_matrix()).map(Value::from).into()
    }
}

fn associate(x: &Variables, y: Option<&Variables>, gaps: Gaps, association: Association) -> Result<Value> {
    let ((cases, rows), other) = (x.shape(), y.unwrap_or(x));
    if other.shape().0 != cases {
        return Err(
            error!("incompatible dimensions").help(format!("`x` has {cases} cases and `y` has {}", other.shape().0))
        );
    }
    checked_length(rows as f64 * other.shape().1 as f64)?;
    let columns: Vec<&[f64]> = x.columns().chain(y.into_iter().flat_map(Variables::columns)).collect();
    let mut table = Table { association, split: y.map(|_| rows), has_constant: false };
    let cells = match gaps {
        Gaps::Propagate => table.of_whole_columns(&columns),
        Gaps::DropPairs => table.of_complete_pairs(&columns),
        Gaps::Forbid | Gaps::DropRows | Gaps::DropRowsOrPropagate => {
            let kept = complete_rows(&columns);
            let count = kept.first().map_or(0, Vec::len);
            ensure!(gaps != Gaps::Forbid || count == cases, "missing observations in cov/cor");
            ensure!(gaps != Gaps::DropRows || count > 0, "no complete element pairs");
            table.of_whole_columns(&kept.iter().map(Vec::as_slice).collect::<Vec<_>>())
        }
    };
    if table.has_constant {
        warn("the standard deviation is zero");
    }
    if !x.is_matrix() && !other.is_matrix() {
        return Ok(cells.into());
    }
    Ok(Value::matrix(cells, rows, other.shape().1).with_dimnames([x.names(), other.names()]))
}

fn complete_rows(columns: &[&[f64]]) -> Vec<Vec<f64>> {
    let mut is_complete = vec![true; columns.first().map_or(0, |xs| xs.len())];
    columns
        .iter()
        .for_each(|xs| is_complete.iter_mut().zip(*xs).for_each(|(is_complete, x)| *is_complete &= !x.is_nan()));
    columns.iter().map(|xs| xs.iter().zip(&is_complete).filter(|(_, keep)| **keep).map(|(&x, _)| x).collect()).collect()
}

/// Works out the cells, and decides which of them are `NA`.
struct Table {
    association: Association,
    /// How many of the columns belong to `x`, if the rest belong to `y`.
    split: Option<usize>,
    has_constant: bool,
}

type Columns<'a> = &'a [&'a [f64]];

impl Table {
    fn sides<'a>(&self, columns: Columns<'a>) -> (Columns<'a>, Option<Columns<'a>>) {
        self.split.map_or((columns, None), |count| (&columns[..count], Some(&columns[count..])))
    }

    fn of_whole_columns(&mut self, columns: Columns) -> Vec<f64> {
        let (left, right) = self.sides(columns);
        let mut cells = self.association.matrix(left, right);
        let has_cases = columns.first().is_some_and(|xs| xs.len() > 1);
        // Ranks hide a missing value, but otherwise any trouble shows as `NaN`.
        if self.association.method != Method::Pearson || !has_cases || cells.iter().any(|cell| cell.is_nan()) {
            let is_usable: Vec<bool> = columns.iter().map(|xs| self.is_usable(xs)).collect();
            for (k, cell) in cells.iter_mut().enumerate() {
                if !is_usable[k % left.len()] || !is_usable[self.split.unwrap_or(0) + k / left.len()] {
                    *cell = NA_REAL;
                }
            }
        }
        if right.is_none() && has_cases && self.association.measure == Measure::Correlation {
            cells.iter_mut().step_by(left.len() + 1).for_each(|cell| *cell = 1.0);
        }
        cells
    }

    fn of_complete_pairs(&mut self, columns: Columns) -> Vec<f64> {
        let (left, right) = self.sides(columns);
        tabulate(left, right, |xs, ys| match &complete_rows(&[xs, ys])[..] {
            [xs, ys] if self.is_usable(xs) && self.is_usable(ys) => self.association.between(xs, ys),
            _ => NA_REAL,
        })
    }

    fn is_usable(&mut self, xs: &[f64]) -> bool {
        if xs.len() < 2 || xs.iter().any(|x| x.is_nan()) {
            return false;
        }
        let is_constant = self.association.measure == Measure::Correlation && xs.iter().all(|&x| x == xs[0]);
        self.has_constant |= is_constant;
        !is_constant
    }
}
