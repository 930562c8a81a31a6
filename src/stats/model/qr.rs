//! The QR decomposition by Householder reflections (Golub and Van Loan, section 5.2).
//!
//! Pivoting is limited, as in R: the columns keep their order, except that one which the earlier
//! ones all but span moves to the end. So the first terms of a model are the ones that get estimates.

use super::rows::{STRIPE, add_multiple, dot, map_stripes};
use std::borrow::Cow;

/// A decomposition in LINPACK's layout, which R code can see.
#[derive(Clone, Debug)]
pub struct Qr<'a> {
    /// Column by column: R on and above the diagonal, and the reflections' vectors below it.
    pub factors: Cow<'a, [f64]>,
    /// The first element of each reflection's vector, whose place the diagonal of R has taken.
    pub auxiliary: Cow<'a, [f64]>,
    /// Where each column came from, counted from 0.
    pub pivot: Vec<usize>,
    pub rows: usize,
    pub rank: usize,
}

impl Qr<'_> {
    /// A column is set aside once its norm has shrunk by the factor `tolerance`.
    pub fn new(matrix: Vec<f64>, rows: usize, columns: usize, tolerance: f64) -> Qr<'static> {
        Qr::with_responses(matrix, rows, columns, tolerance, &mut [])
    }

    /// Also turns each column y of `responses` into Q'y, in the same passes over the rows.
    pub fn with_responses(
        mut matrix: Vec<f64>,
        rows: usize,
        columns: usize,
        tolerance: f64,
        responses: &mut [f64],
    ) -> Qr<'static> {
        let (mut pivot, mut auxiliary): (Vec<usize>, _) = ((0..columns).collect(), vec![0.0; columns]);
        let sizes: Vec<ColumnSize> = matrix.chunks_mut(rows.max(1)).map(ColumnSize::normalise).collect();
        let (mut step, mut usable) = (0, columns);
        let mut products: Option<Vec<f64>> = None;
        while step < columns.min(rows) {
            let carried = if step < usable { &mut *responses } else { &mut [] };
            let mut active: Vec<&mut [f64]> = matrix[step * rows..]
                .chunks_mut(rows)
                .chain(carried.chunks_mut(rows))
                .map(|c| &mut c[step..])
                .collect();
            let below = products.take().unwrap_or_else(|| products_below_first_row(&active));
            let norm = (active[0][0].powi(2) + below[0]).sqrt();
            if step < usable && norm < tolerance * sizes[pivot[step]].norm {
                matrix[step * rows..].rotate_left(rows);
                pivot[step..].rotate_left(1);
                usable -= 1;
                continue;
            }
            auxiliary[step] = norm;
            if norm > 0.0 && step + 1 < rows {
                let reflection = Reflection::start(&mut active, norm, &below);
                auxiliary[step] = reflection.head;
                products = Some(reflection.finish(active));
            }
            step += 1;
        }
        for (j, column) in matrix.chunks_mut(rows.max(1)).enumerate() {
            column.iter_mut().take(j + 1).for_each(|x| *x *= sizes[pivot[j]].unit);
        }
        Qr { factors: matrix.into(), auxiliary: auxiliary.into(), pivot, rows, rank: usable.min(rows) }
    }

    /// An element of R, on or above the diagonal.
    pub fn upper(&self, i: usize, j: usize) -> f64 {
        self.factors[j * self.rows + i]
    }

    /// Replaces y by Q'y.
    pub fn apply_transposed(&self, y: &mut [f64]) {
        (0..self.rank).for_each(|step| self.reflect(step, y));
    }

    /// Replaces y by Qy.
    pub fn apply(&self, y: &mut [f64]) {
        (0..self.rank).rev().for_each(|step| self.reflect(step, y));
    }

    /// The least-squares coefficients of the first `rank` columns, in pivoted order.
    pub fn coefficients(&self, y: &[f64]) -> Vec<f64> {
        let mut effects = y.to_vec();
        self.apply_transposed(&mut effects);
        self.solve(&effects)
    }

    /// The part of y that the columns do not span.
    pub fn residuals(&self, y: &[f64]) -> Vec<f64> {
        let mut residuals = y.to_vec();
        self.apply_transposed(&mut residuals);
        residuals[..self.rank].fill(0.0);
        self.apply(&mut residuals);
        residuals
    }

    /// One value for each column in its original place, with `fill` for the columns that were set aside.
    pub fn unpivot(&self, values: &[f64], fill: f64) -> Vec<f64> {
        let mut placed = vec![fill; self.pivot.len()];
        self.pivot.iter().zip(values).for_each(|(&j, &value)| placed[j] = value);
        placed
    }

    /// The b for which Rb is the first `rank` elements of `right`.
    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut b = right[..self.rank].to_vec();
        for j in (0..self.rank).rev() {
            b[j] /= self.upper(j, j);
            let (earlier, rest) = b.split_at_mut(j);
            add_multiple(earlier, -rest[0], &self.factors[j * self.rows..]);
        }
        b
    }

    /// Replaces `right`, of length `rank`, by the z for which R'z is `right`.
    pub fn solve_transposed(&self, right: &mut [f64]) {
        for j in 0..self.rank {
            right[j] = (right[j] - dot(&right[..j], &self.factors[j * self.rows..][..j])) / self.upper(j, j);
        }
    }

    /// The inverse of X'X for the first `rank` columns, in pivoted order.
    pub fn unscaled_covariance(&self) -> Vec<f64> {
        let unit_solution = |j: usize| {
            let mut unit = vec![0.0; self.rank];
            unit[j] = 1.0;
            self.solve_transposed(&mut unit);
            unit
        };
        let halves: Vec<Vec<f64>> = (0..self.rank).map(unit_solution).collect();
        halves.iter().flat_map(|a| halves.iter().map(|b| dot(a, b))).collect()
    }

    /// Column `j` of Q.
    pub fn basis_vector(&self, j: usize) -> Vec<f64> {
        let mut column = vec![0.0; self.rows];
        column[j] = 1.0;
        (0..self.rank.min(j + 1)).rev().for_each(|step| self.reflect(step, &mut column));
        column
    }

    fn reflect(&self, step: usize, y: &mut [f64]) {
        let (head, tail) = (self.auxiliary[step], &self.factors[step * self.rows..][step + 1..self.rows]);
        if head != 0.0 && !tail.is_empty() {
            let multiple = -(head * y[step] + dot(tail, &y[step + 1..])) / head;
            y[step] += multiple * head;
            add_multiple(&mut y[step + 1..], multiple, tail);
        }
    }
}

/// A column's norm, in a unit that keeps its squares from overflowing or vanishing.
struct ColumnSize {
    norm: f64,
    unit: f64,
}

impl ColumnSize {
    fn normalise(column: &mut [f64]) -> ColumnSize {
        let squares = dot(column, column);
        if (1e-200..1e200).contains(&squares) {
            return ColumnSize { norm: squares.sqrt(), unit: 1.0 };
        }
        let largest = column.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
        if !largest.is_normal() {
            return ColumnSize { norm: 1.0, unit: 1.0 };
        }
        let unit = largest.log2().floor().exp2();
        column.iter_mut().for_each(|x| *x /= unit);
        ColumnSize { norm: dot(column, column).sqrt(), unit }
    }
}

/// The reflection that clears the first of some columns below its first row.
struct Reflection {
    head: f64,
    /// Turns the first column into the reflection's vector.
    scale: f64,
    /// How much of that vector to add to each later column.
    multiples: Vec<f64>,
}

impl Reflection {
    /// Does the first row. `below` holds each column's product with the first, over the other rows.
    fn start(columns: &mut [&mut [f64]], norm: f64, below: &[f64]) -> Reflection {
        let norm = if columns[0][0] < 0.0 { -norm } else { norm };
        let (head, scale) = (1.0 + columns[0][0] / norm, 1.0 / norm);
        columns[0][0] = -norm;
        let start_column = |(column, product): (&mut &mut [f64], &f64)| {
            let multiple = -(head * column[0] + product * scale) / head;
            column[0] += multiple * head;
            multiple
        };
        Reflection { head, scale, multiples: columns.iter_mut().zip(below).skip(1).map(start_column).collect() }
    }

    /// Does the other rows and, while each stripe is in the cache, the products for the next step.
    fn finish(&self, columns: Vec<&mut [f64]>) -> Vec<f64> {
        let mut stripes: Vec<Vec<&mut [f64]>> = Vec::new();
        stripes.resize_with((columns[0].len() - 1).div_ceil(STRIPE), || Vec::with_capacity(columns.len()));
        for column in columns {
            stripes.iter_mut().zip(column[1..].chunks_mut(STRIPE)).for_each(|(stripe, part)| stripe.push(part));
        }
        let partial = map_stripes(stripes, |i, stripe| self.apply_to_stripe(stripe, usize::from(i == 0)));
        (0..self.multiples.len()).map(|j| partial.iter().map(|products| products[j]).sum()).collect()
    }

    fn apply_to_stripe(&self, mut stripe: Vec<&mut [f64]>, skipped_rows: usize) -> Vec<f64> {
        let (first, later) = stripe.split_at_mut(1);
        first[0].iter_mut().for_each(|x| *x *= self.scale);
        let reflect_column = |(j, &multiple): (usize, &f64)| {
            add_multiple(later[j], multiple, first[0]);
            dot(&later[0][skipped_rows..], &later[j][skipped_rows..])
        };
        self.multiples.iter().enumerate().map(reflect_column).collect()
    }
}

fn products_below_first_row(columns: &[&mut [f64]]) -> Vec<f64> {
    columns.iter().map(|column| dot(&columns[0][1..], &column[1..])).collect()
}
