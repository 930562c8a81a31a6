//! Sums and means of rows and columns, and adjusting a matrix by them.

use super::building::{axes_named, permuted};
use super::{NumericMatrix, as_matrix, axis_labels, with_axes};
use crate::library::prelude::*;
use crate::library::vectors::dim_of;
use crate::stats::sum::{self, Accumulator};
use crate::value::checked_length;

builtins! {
    /// The total of each row of a matrix or a data frame.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > rowSums(matrix(1:6, 2))
    "rowSums(x, na.rm = FALSE, dims = 1L)" => |r: &mut Interpreter, x, na_rm, dims| {
        summarise(r, x, Margin::Rows, dims, Summary { is_mean: false, na_rm })
    };

    /// The total of each column of a matrix or a data frame.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > colSums(matrix(1:6, 2))
    "colSums(x, na.rm = FALSE, dims = 1L)" => |r: &mut Interpreter, x, na_rm, dims| {
        summarise(r, x, Margin::Columns, dims, Summary { is_mean: false, na_rm })
    };

    /// The mean of each row of a matrix or a data frame.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > rowMeans(matrix(1:6, 2))
    "rowMeans(x, na.rm = FALSE, dims = 1L)" => |r: &mut Interpreter, x, na_rm, dims| {
        summarise(r, x, Margin::Rows, dims, Summary { is_mean: true, na_rm })
    };

    /// The mean of each column of a matrix or a data frame.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > colMeans(matrix(1:6, 2))
    "colMeans(x, na.rm = FALSE, dims = 1L)" => |r: &mut Interpreter, x, na_rm, dims| {
        summarise(r, x, Margin::Columns, dims, Summary { is_mean: true, na_rm })
    };

    /// Subtracts a value from each row or column, or combines it by another function.
    ///
    /// - MARGIN: 1 for rows, 2 for columns.
    /// - STATS: one value for each of them.
    ///
    /// > m <- matrix(1:4, 2)
    /// > sweep(m, 2, colSums(m), "/")
    "sweep(x, MARGIN, STATS, FUN = \"-\", check.margin = TRUE, ...)" => sweep;

    /// Standardises each column to z-scores, by subtracting its mean and dividing by its standard deviation.
    ///
    /// - center, scale: `FALSE` to skip that step, or one number for each column to use instead.
    ///
    /// > scale(c(2, 4, 9))
    "scale(x, center = TRUE, scale = TRUE)" => scale, generic;

    /// The column in which each row has its largest value.
    ///
    /// > max.col(rbind(c(1, 5, 2), c(7, 3, 4)))
    "max.col(m, ties.method = c(\"random\", \"first\", \"last\"))" => max_column;
}

#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Rows,
    Columns,
}

#[derive(Clone, Copy)]
struct Summary {
    is_mean: bool,
    na_rm: bool,
}

impl Summary {
    fn term(self, x: f64) -> f64 {
        if self.na_rm && x.is_nan() { 0.0 } else { x }
    }

    fn finish<'a>(self, total: Accumulator, terms: impl ExactSizeIterator<Item = &'a f64>) -> f64 {
        match self {
            Summary { is_mean: false, .. } => total.total(),
            Summary { na_rm: false, .. } => total.divided_by(terms.len() as f64),
            _ => total.divided_by(terms.filter(|x| !x.is_nan()).count() as f64),
        }
    }

    fn of_column(self, column: &[f64]) -> f64 {
        self.finish(sum::accumulate_pairs(column, column, |x, _| self.term(x)), column.iter())
    }

    fn of_rows(self, elements: &[f64], rows: usize) -> Vec<f64> {
        let mut totals = vec![Accumulator::default(); rows];
        for column in elements.chunks(rows.max(1)) {
            totals.iter_mut().zip(column).for_each(|(total, &x)| total.add(self.term(x)));
        }
        (0..rows).map(|i| self.finish(totals[i], elements.iter().skip(i).step_by(rows))).collect()
    }
}

/// The first `dims` dimensions count as rows, and the rest as columns.
fn summarise(r: &mut Interpreter, given: Value, margin: Margin, dims: usize, summary: Summary) -> Result<Value> {
    let x = if given.is_frame() { as_matrix(r, given.clone())? } else { given.clone() };
    let extents = x.extents();
    if extents.len() < 2 {
        let error = error!("'x' must be an array of at least two dimensions");
        return Err(error.help("this is a plain vector, which `sum` and `mean` take"));
    }
    ensure!((1..extents.len()).contains(&dims), "invalid 'dims'");
    if !x.is_number_like() {
        let error = error!("'x' must be numeric or complex");
        let culprit = Frame::view(&given).and_then(|frame| frame.iter().find(|(_, column)| !column.is_number_like()));
        return Err(culprit.into_iter().fold(error, |error, (name, _)| error.help(format!("`{name}` is not numeric"))));
    }
    let (elements, rows) = (x.doubles()?, extents[..dims].iter().product::<usize>());
    let (results, kept) = match margin {
        Margin::Rows => (summary.of_rows(&elements, rows), 0..dims),
        Margin::Columns => {
            let columns = (0..extents[dims..].iter().product()).map(|j: usize| &elements[j * rows..][..rows]);
            (columns.map(|column| summary.of_column(column)).collect(), dims..extents.len())
        }
    };
    if !summary.na_rm && results.iter().any(|result| result.is_nan()) && r.stack.is_empty() {
        crate::library::mathematics::note_missing(r, &x);
    }
    Ok(match kept.len() {
        1 => Value::from(results).with("names", axis_labels(&x, kept.start)),
        _ => with_axes(results.into(), &Vec::from_iter(kept.map(|axis| (&x, axis)))),
    })
}

fn sweep(
    r: &mut Interpreter,
    x: Value,
    margin: Value,
    statistics: Value,
    function: Value,
    checks_margin: bool,
    extra: Dots,
) -> Result<Value> {
    let (function, extents) = (r.function(&function)?, dim_of(r, &x)?);
    ensure!(!extents.is_empty(), "'dims' cannot be of length 0");
    let mut axes = axes_named(&x, extents.len(), &margin)?;
    if checks_margin {
        check_margin(&Vec::from_iter(axes.iter().map(|&axis| extents[axis])), &statistics);
    }
    axes.extend(Vec::from_iter((0..extents.len()).filter(|axis| !axes.contains(axis))));
    let dim_in = |axes: &[usize]| axes.iter().map(|&axis| extents[axis] as i32).collect::<Value>();
    let cells = checked_length(extents.iter().map(|&extent| extent as f64).product())?;
    let spread = statistics.recycled(cells).without_attributes().with("dim", dim_in(&axes));
    let mut back: Vec<usize> = (0..axes.len()).collect();
    back.sort_by_key(|&place| axes[place]);
    let spread = permuted(&spread, &back).with("dim", dim_in(&Vec::from_iter(0..extents.len())));
    r.call(&function, [x.into(), spread.into()].into_iter().chain(extra.0).collect())
}

fn check_margin(extents: &[usize], statistics: &Value) {
    let (cells, len) = (extents.iter().product::<usize>(), statistics.len());
    let long = |extents: &[usize]| Vec::from_iter(extents.iter().copied().filter(|&extent| extent > 1));
    if len > cells {
        warn("STATS is longer than the extent of 'dim(x)[MARGIN]'");
    } else if statistics.dim().is_none() && !cells.is_multiple_of(len) {
        warn("STATS does not recycle exactly across MARGIN");
    } else if statistics.dim().is_some() && long(extents) != long(&statistics.extents()) {
        warn("length(STATS) or dim(STATS) do not match dim(x)[MARGIN]");
    }
}

fn scale(r: &mut Interpreter, x: Value, center: Value, spread: Value) -> Result<Value> {
    let x = as_matrix(r, x)?;
    ensure!(x.is_number_like(), "'x' must be numeric or complex");
    let (rows, columns) = x.matrix_shape().unwrap_or_default();
    let mut elements = x.doubles()?.into_owned();
    let mut adjust = |given: Value, name: &str, statistic: fn(&[f64]) -> f64, undo: fn(f64, f64) -> f64| {
        let amounts = match given.view() {
            View::Logical([Logical::False]) => return Ok(Value::Null),
            View::Logical(_) => {
                let each_column = (0..columns).map(|j| statistic(&elements[j * rows..][..rows]));
                each_column.collect::<Value>().with("names", axis_labels(&x, 1))
            }
            _ => given,
        };
        ensure!(amounts.len() == columns, "length of '{name}' must equal the number of columns of 'x'");
        for (column, &amount) in elements.chunks_mut(rows.max(1)).zip(amounts.doubles()?.iter()) {
            column.iter_mut().for_each(|x| *x = undo(*x, amount));
        }
        Ok(amounts)
    };
    let center = adjust(center, "center", |xs| Summary { is_mean: true, na_rm: true }.of_column(xs), |x, by| x - by)?;
    let spread = adjust(spread, "scale", root_mean_square, |x, by| x / by)?;
    Ok(Value::from(elements).with_attributes_of(&x).with("scaled:center", center).with("scaled:scale", spread))
}

/// With n - 1 in the denominator, so that for a centred column it is the standard deviation.
fn root_mean_square(xs: &[f64]) -> f64 {
    let known = xs.iter().filter(|x| !x.is_nan()).count();
    (sum::sum_of(xs, |x| if x.is_nan() { 0.0 } else { x * x }) / (known.max(2) - 1) as f64).sqrt()
}

#[derive(Clone, Copy, PartialEq)]
enum Ties {
    Random,
    First,
    Last,
}
choices!(Ties { "random" => Random, "first" => First, "last" => Last });

fn max_column(r: &mut Interpreter, x: Value, ties: Ties) -> Result<Value> {
    /// Values this close, relative to the largest in their row, are tied when ties are broken at random.
    const RANDOM_TOLERANCE: f64 = 1e-5;
    let x = NumericMatrix::new(r, x, "m")?;
    let mut winner = |row: Vec<f64>| {
        let size = row.iter().filter(|x| x.is_finite()).fold(0.0, |size, x| x.abs().max(size));
        let tolerance = if ties == Ties::Random { RANDOM_TOLERANCE * size } else { 0.0 };
        let (mut best, mut record, mut tied) = (0, row[0], 1.0);
        for (j, &x) in row.iter().enumerate().skip(1) {
            if x > record + tolerance || (ties == Ties::Last && x == record) {
                (best, record, tied) = (j, x, 1.0);
            } else if ties == Ties::Random && x >= record - tolerance {
                tied += 1.0;
                best = if r.call_on("runif", &1.into())?.as_f64().is_some_and(|u| tied * u < 1.0) { j } else { best };
            }
        }
        Ok(best as i32 + 1)
    };
    let rows = (0..x.rows).map(|i| Vec::from_iter((0..x.columns).map(|j| x.view().at(i, j))));
    rows.map(|row| if row.is_empty() || row.iter().any(|x| x.is_nan()) { Ok(NA_INTEGER) } else { winner(row) })
        .collect()
}
