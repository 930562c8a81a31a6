//! Covariances and correlations among several columns of one length.

use super::{Concordance, both_ranks, covariance, kendall, pearson, spearman};
use crate::stats::describe::{ranks, sd};
use crate::stats::linalg::Matrix;
use crate::stats::sum::mean;
use rayon::prelude::*;

/// The number of products above which a matrix is worth threads and a blocked multiplication.
const LARGE: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Pearson,
    Kendall,
    Spearman,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Covariance,
    Correlation,
}

#[derive(Clone, Copy, Debug)]
pub struct Association {
    pub measure: Measure,
    pub method: Method,
}

impl Association {
    pub fn between(self, xs: &[f64], ys: &[f64]) -> f64 {
        match (self.measure, self.method) {
            (Measure::Correlation, Method::Pearson) => pearson(xs, ys),
            (Measure::Correlation, Method::Kendall) => kendall(xs, ys),
            (Measure::Correlation, Method::Spearman) => spearman(xs, ys),
            (Measure::Covariance, Method::Pearson) => covariance(xs, ys),
            (Measure::Covariance, Method::Kendall) => 2.0 * Concordance::of(xs, ys).score,
            (Measure::Covariance, Method::Spearman) => {
                let (x_ranks, y_ranks) = both_ranks(xs, ys);
                covariance(&x_ranks, &y_ranks)
            }
        }
    }

    /// The matrix, column by column, with a row for each of `left` and a column for each of
    /// `right`, or else for each of `left` again.
    pub fn matrix(self, left: &[&[f64]], right: Option<&[&[f64]]>) -> Vec<f64> {
        let others = right.unwrap_or(left);
        let is_large = left.iter().map(|xs| xs.len()).sum::<usize>() * others.len() > LARGE;
        match (self.method, left, others) {
            (_, [xs], [ys]) => vec![self.between(xs, ys)],
            (Method::Spearman, ..) => {
                let (left, right) = (ranked(left), right.map(ranked));
                Association { method: Method::Pearson, ..self }
                    .matrix(&slices(&left), right.as_deref().map(slices).as_deref())
            }
            (Method::Pearson, ..) if is_large => self.by_products(left, right),
            _ => tabulate(left, right, |xs, ys| self.between(xs, ys)),
        }
    }

    fn by_products(self, left: &[&[f64]], right: Option<&[&[f64]]>) -> Vec<f64> {
        let mut cells = covariances(left, right);
        match (self.measure, right) {
            (Measure::Covariance, _) => {}
            (Measure::Correlation, None) => to_correlations(&mut cells, left.len()),
            (Measure::Correlation, Some(right)) => {
                let sds = |columns: &[&[f64]]| columns.iter().map(|xs| sd(xs)).collect::<Vec<f64>>();
                standardise(&mut cells, &sds(left), &sds(right));
            }
        }
        if self.measure == Measure::Correlation {
            cells.iter_mut().for_each(|cell| *cell = cell.clamp(-1.0, 1.0));
        }
        cells
    }
}

/// Scales a square covariance matrix of this order.
pub fn to_correlations(cells: &mut [f64], order: usize) {
    let sds: Vec<f64> = cells.iter().step_by(order + 1).map(|variance| variance.sqrt()).collect();
    standardise(cells, &sds, &sds);
}

fn standardise(cells: &mut [f64], row_sds: &[f64], column_sds: &[f64]) {
    for (column, column_sd) in cells.chunks_mut(row_sds.len().max(1)).zip(column_sds) {
        column.iter_mut().zip(row_sds).for_each(|(cell, row_sd)| *cell /= row_sd * column_sd);
    }
}

fn ranked(columns: &[&[f64]]) -> Vec<Vec<f64>> {
    columns.iter().map(|xs| ranks(xs).ranks).collect()
}

fn slices(columns: &[Vec<f64>]) -> Vec<&[f64]> {
    columns.iter().map(Vec::as_slice).collect()
}

/// `cell` of each pair of columns, worked out only once where the matrix is symmetric.
pub fn tabulate(left: &[&[f64]], right: Option<&[&[f64]]>, mut cell: impl FnMut(&[f64], &[f64]) -> f64) -> Vec<f64> {
    let mut cells = Vec::new();
    for (j, ys) in right.unwrap_or(left).iter().enumerate() {
        for (i, xs) in left.iter().enumerate() {
            cells.push(if right.is_none() && i < j { cells[j + i * left.len()] } else { cell(xs, ys) });
        }
    }
    cells
}

/// Centres a panel of rows at a time, so that it is still in the cache when it is multiplied.
fn covariances(left: &[&[f64]], right: Option<&[&[f64]]>) -> Vec<f64> {
    const PANEL: usize = 256;
    // A fixed number of parts keeps the rounding the same on every machine.
    const PARTS: usize = 4;
    let (n, rows, columns) = (left[0].len(), left.len(), right.unwrap_or(left).len());
    let (left, right) = (Centred::new(left), right.map(Centred::new));
    let starts: Vec<usize> = (0..n).step_by(PANEL).collect();
    let sum_panels = |starts: &[usize]| {
        let (mut sums, mut left_panel, mut right_panel) = (vec![0.0; rows * columns], Vec::new(), Vec::new());
        for span in starts.iter().map(|&start| start..n.min(start + PANEL)) {
            let transposed = left.panel(span.clone(), &mut left_panel).transposed();
            match &right {
                Some(right) => transposed.add_product(right.panel(span, &mut right_panel), &mut sums),
                None => transposed.add_times_transpose(&mut sums),
            }
        }
        sums
    };
    let parts: Vec<Vec<f64>> = starts.par_chunks(starts.len().div_ceil(PARTS)).map(sum_panels).collect();
    let cell = |i: usize, j: usize| {
        let position = if right.is_none() && i < j { j + i * rows } else { i + j * rows };
        parts.iter().map(|sums| sums[position]).sum::<f64>() / (n - 1) as f64
    };
    (0..columns).flat_map(|j| (0..rows).map(move |i| cell(i, j))).collect()
}

struct Centred<'a> {
    columns: &'a [&'a [f64]],
    means: Vec<f64>,
}

impl<'a> Centred<'a> {
    fn new(columns: &'a [&'a [f64]]) -> Self {
        Centred { columns, means: columns.par_iter().map(|xs| mean(xs)).collect() }
    }

    fn panel<'b>(&self, rows: std::ops::Range<usize>, buffer: &'b mut Vec<f64>) -> Matrix<'b> {
        buffer.clear();
        for (xs, mean) in self.columns.iter().zip(&self.means) {
            buffer.extend(xs[rows.clone()].iter().map(|x| x - mean));
        }
        Matrix::new(buffer, rows.len(), self.columns.len())
    }
}
