//! Passes over the rows of tall columns, in stripes that stay in the cache and are shared among threads.

use rayon::prelude::*;
use std::ops::Range;

/// The size is fixed, so that the order of additions does not depend on the number of threads.
pub const STRIPE: usize = 1024;

/// With fewer stripes than this, handing them to a thread costs more than it saves.
const STRIPES_PER_TASK: usize = 16;

/// The result of `work` for each stripe and its position, in order.
pub fn map_stripes<S: Send, T: Send>(stripes: Vec<S>, work: impl Fn(usize, S) -> T + Sync) -> Vec<T> {
    if stripes.len() < 4 * STRIPES_PER_TASK {
        return stripes.into_iter().enumerate().map(|(i, stripe)| work(i, stripe)).collect();
    }
    stripes.into_par_iter().enumerate().with_min_len(STRIPES_PER_TASK).map(|(i, stripe)| work(i, stripe)).collect()
}

/// Has `work` write each stripe of `column`, given the rows that it covers.
pub fn fill_stripes<T: Send>(column: &mut [f64], work: impl Fn(Range<usize>, &mut [f64]) -> T + Sync) -> Vec<T> {
    map_stripes(column.chunks_mut(STRIPE).collect(), |i, stripe| work(i * STRIPE..i * STRIPE + stripe.len(), stripe))
}

/// `value(i)` for each row.
pub fn map_rows(rows: usize, value: impl Fn(usize) -> f64 + Sync) -> Vec<f64> {
    let mut column = vec![0.0; rows];
    fill_stripes(&mut column, |range, stripe| stripe.iter_mut().zip(range).for_each(|(x, i)| *x = value(i)));
    column
}

/// The columns end to end with each row multiplied by its scale, unless something is not finite.
pub fn stack(columns: &[&[f64]], rows: usize, scales: Option<&[f64]>) -> Option<Vec<f64>> {
    let mut matrix = vec![0.0; rows * columns.len()];
    for (target, column) in matrix.chunks_mut(rows.max(1)).zip(columns) {
        let are_finite = fill_stripes(target, |range, stripe| {
            stripe.copy_from_slice(&column[range.clone()]);
            if let Some(scales) = scales {
                stripe.iter_mut().zip(&scales[range]).for_each(|(x, scale)| *x *= scale);
            }
            dot(stripe, stripe).is_finite() || stripe.iter().all(|x| x.is_finite())
        });
        are_finite.iter().all(|&is_finite| is_finite).then_some(())?;
    }
    Some(matrix)
}

/// Xb. A column whose coefficient is zero is not read.
pub fn linear_combination(columns: &[&[f64]], coefficients: &[f64], rows: usize) -> Vec<f64> {
    let mut total = vec![0.0; rows];
    fill_stripes(&mut total, |range, stripe| {
        for (column, &coefficient) in columns.iter().zip(coefficients).filter(|(_, b)| **b != 0.0) {
            add_multiple(stripe, coefficient, &column[range.clone()]);
        }
    });
    total
}

/// The inner product of two slices of one length, in several running sums so that it is vectorised.
pub fn dot(xs: &[f64], ys: &[f64]) -> f64 {
    const LANES: usize = 8;
    let ((x_blocks, x_rest), (y_blocks, y_rest)) = (xs.as_chunks::<LANES>(), ys.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (x, y) in x_blocks.iter().zip(y_blocks) {
        for lane in 0..LANES {
            sums[lane] += x[lane] * y[lane];
        }
    }
    x_rest.iter().zip(y_rest).fold(sums.iter().sum(), |sum, (x, y)| sum + x * y)
}

/// Adds `multiple` times `xs` to `ys`.
pub fn add_multiple(ys: &mut [f64], multiple: f64, xs: &[f64]) {
    ys.iter_mut().zip(xs).for_each(|(y, x)| *y += multiple * x);
}
