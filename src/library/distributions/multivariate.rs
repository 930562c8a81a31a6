//! Distributions of several counts at once.

use super::sample::count_possible;
use super::with_generator;
use crate::library::prelude::*;
use crate::stats::distribution::log_multinomial;
use crate::stats::random::{RandomTables, draw_multinomial};
use crate::stats::sum::sum;
use crate::value::checked_length;

builtins! {
    /// The probability of exactly the counts `x` when each trial falls in one of several categories.
    ///
    /// - prob: the chance of each category.
    ///
    /// > dmultinom(c(3, 5, 2), prob = c(0.25, 0.5, 0.25))
    "dmultinom(x, size = NULL, prob, log = FALSE)" => dmultinom;

    /// Shares `size` trials among categories at random, `n` times, giving a column of counts for each.
    ///
    /// > rmultinom(3, size = 30, prob = c(a = 0.2, b = 0.5, c = 0.3))
    "rmultinom(n, size, prob)" => rmultinom;

    /// A list of `n` random two-way tables that have the row totals `r` and the column totals `c`.
    ///
    /// > r2dtable(1, c(3, 2), c(3, 2))
    "r2dtable(n, r, c)" => r2dtable;
}

fn normalised(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

fn dmultinom(x: Numbers, size: Option<f64>, prob: Numbers, is_log: bool) -> Result<f64> {
    ensure!(x.len() == prob.len(), "x[] and prob[] must be equal length vectors.");
    ensure!(
        count_possible(&prob).is_ok_and(|count| count > 0),
        "probabilities must be finite, non-negative and not all 0"
    );
    let counts: Vec<f64> = x.iter().map(|count| (count + 0.5).trunc()).collect();
    ensure!(counts.iter().all(|&count| count >= 0.0), "'x' must be non-negative");
    ensure!(size.is_none_or(|size| size == sum(&counts)), "size != sum(x), i.e. one is wrong");
    let log = log_multinomial(&counts, &normalised(&prob));
    Ok(if is_log { log } else { log.exp() })
}

fn rmultinom(r: &mut Interpreter, n: Numbers, size: Numbers, prob: Numbers) -> Result<Value> {
    let first =
        |numbers: &[f64]| numbers.first().filter(|x| (0.0..=f64::from(i32::MAX)).contains(*x)).map(|&x| x as i32);
    let n = first(&n).ok_or_else(|| error!("invalid first argument 'n'"))?;
    let size = first(&size).ok_or_else(|| error!("invalid second argument 'size'"))?;
    ensure!(count_possible(&prob)? > 0, "no positive probabilities");
    let (mut counts, shares) = (vec![0; checked_length(f64::from(n) * prob.len() as f64)?], normalised(&prob));
    with_generator(r, |generator| {
        counts.chunks_mut(shares.len()).for_each(|column| draw_multinomial(generator, size, &shares, column));
    })?;
    Ok(Value::matrix(counts, prob.len(), n as usize)
        .with_dimnames([prob.value().names_value().cloned().into(), Value::Null]))
}

fn r2dtable(r: &mut Interpreter, n: usize, rows: Numbers, columns: Numbers) -> Result<Vec<Value>> {
    let totals = |margin: &[f64], name: &str| -> Result<Vec<usize>> {
        let is_valid =
            margin.len() > 1 && margin.iter().all(|&total| total >= 0.0) && sum(margin) <= f64::from(i32::MAX);
        ensure!(is_valid, "invalid argument '{name}'");
        Ok(margin.iter().map(|&total| total as usize).collect())
    };
    let (rows, columns) = (totals(&rows, "r")?, totals(&columns, "c")?);
    ensure!(
        rows.iter().sum::<usize>() == columns.iter().sum::<usize>(),
        "arguments 'r' and 'c' must have the same sums"
    );
    checked_length(n.max(1) as f64 * rows.len() as f64 * columns.len() as f64)?;
    let (tables, mut cells) = (RandomTables::new(&rows, &columns), vec![0; rows.len() * columns.len()]);
    with_generator(r, |generator| {
        let next = |_| {
            tables.draw(generator, &mut cells);
            Value::matrix(cells.iter().map(|&count| count as i32).collect::<Value>(), rows.len(), columns.len())
        };
        (0..n).map(next).collect()
    })
}
