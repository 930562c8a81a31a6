//! Curves through scattered points.

mod kernel;
mod loess;
mod lowess;
mod spline;

pub use kernel::{Window, local_average};
pub use loess::{Loess, LoessFit, SpanTooSmall};
pub use lowess::{Lowess, lowess};
pub use spline::{BSpline, Criterion, SmoothingSpline, SplineFit, usual_knot_count};

/// The points in order of `x`, with ties as they came.
pub fn by_ascending_x(x: &[f64], y: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let mut points: Vec<(f64, f64)> = x.iter().copied().zip(y.iter().copied()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.into_iter().unzip()
}

/// The weight of a neighbour at this fraction of the neighbourhood's radius.
fn tricube(distance: f64) -> f64 {
    (1.0 - distance.powi(3)).powi(3)
}

/// Tukey's biweights for residuals, which fall to zero at `cutoff`.
fn robustness_weights(residuals: &[f64], cutoff: f64) -> Vec<f64> {
    let weight = |residual: &f64| match residual.abs() {
        size if size <= 0.001 * cutoff => 1.0,
        size if size <= 0.999 * cutoff => (1.0 - (size / cutoff).powi(2)).powi(2),
        _ => 0.0,
    };
    residuals.iter().map(weight).collect()
}

/// Six times the median size of the residuals, of which there is at least one.
fn outlier_cutoff(residuals: &[f64]) -> f64 {
    let mut sizes: Vec<f64> = residuals.iter().map(|residual| residual.abs()).collect();
    let (smaller, &mut middle, _) = sizes.select_nth_unstable_by(residuals.len() / 2, f64::total_cmp);
    let below = if residuals.len() % 2 == 1 { middle } else { smaller.iter().copied().fold(0.0, f64::max) };
    3.0 * (below + middle)
}
