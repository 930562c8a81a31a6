//! Robust locally weighted lines (Cleveland 1979, 1981).

use super::{by_ascending_x, outlier_cutoff, robustness_weights, tricube};
use crate::stats::model::dot;
use crate::stats::sum::sum;

#[derive(Clone, Copy, Debug)]
pub struct Lowess {
    /// The share of the points that each local line is fitted to.
    pub span: f64,
    /// How many times outliers are weighted down and the curve is fitted again.
    pub iterations: usize,
    /// Points this close to a fitted one are interpolated. `None` is 1% of the range.
    pub delta: Option<f64>,
}

impl Default for Lowess {
    fn default() -> Lowess {
        Lowess { span: 2.0 / 3.0, iterations: 3, delta: None }
    }
}

/// The `x` in ascending order, and the smoothed `y` at each.
pub fn lowess(x: &[f64], y: &[f64], settings: Lowess) -> (Vec<f64>, Vec<f64>) {
    let (x, y) = by_ascending_x(x, y);
    let n = x.len();
    if n < 2 {
        return (x, y);
    }
    let neighbours = ((settings.span * n as f64 + 1e-7) as usize).clamp(2, n);
    let delta = settings.delta.unwrap_or(0.01 * (x[n - 1] - x[0]));
    let mut smoother =
        Smoother { x: &x, y: &y, neighbours, robustness: vec![1.0; n], weights: Vec::new(), offsets: Vec::new() };
    let mut fitted = smoother.curve(delta);
    for _ in 0..settings.iterations {
        let residuals: Vec<f64> = y.iter().zip(&fitted).map(|(y, fit)| y - fit).collect();
        let cutoff = outlier_cutoff(&residuals);
        if cutoff < 1e-7 * residuals.iter().map(|residual| residual.abs()).sum::<f64>() / n as f64 {
            break;
        }
        smoother.robustness = robustness_weights(&residuals, cutoff);
        fitted = smoother.curve(delta);
    }
    (x, fitted)
}

struct Smoother<'a> {
    x: &'a [f64],
    y: &'a [f64],
    neighbours: usize,
    robustness: Vec<f64>,
    /// Room for one neighbourhood's weights, and for its distances.
    weights: Vec<f64>,
    offsets: Vec<f64>,
}

impl Smoother<'_> {
    fn curve(&mut self, delta: f64) -> Vec<f64> {
        let x = self.x;
        let mut fitted: Vec<f64> = Vec::with_capacity(x.len());
        let (mut left, mut next) = (0, 0);
        while next < x.len() {
            while x.get(left + self.neighbours).is_some_and(|&beyond| x[next] - x[left] > beyond - x[next]) {
                left += 1;
            }
            let fit = self.local_line(x[next], left).unwrap_or(self.y[next]);
            if let Some(&last_fit) = fitted.last() {
                let (last_x, skipped) = (x[fitted.len() - 1], &x[fitted.len()..next]);
                let shares = skipped.iter().map(|between| (between - last_x) / (x[next] - last_x));
                fitted.extend(shares.map(|share| share * fit + (1.0 - share) * last_fit));
            }
            let ties = x[next + 1..].iter().take_while(|&&other| other == x[next]).count();
            fitted.resize(next + 1 + ties, fit);
            let near = x[next + 1..].iter().take_while(|&&other| other <= x[next] + delta).count();
            next = fitted.len().max(next + near);
        }
        fitted
    }

    /// The fit at `at` from the neighbourhood that starts at `left`, unless all its weights are zero.
    fn local_line(&mut self, at: f64, left: usize) -> Option<f64> {
        let (x, y) = (&self.x[left..], &self.y[left..]);
        let radius = (at - x[0]).max(x[self.neighbours - 1] - at);
        let x = &x[..x.partition_point(|&other| other - at <= 0.999 * radius)];
        let scale = if radius > 0.0 { radius.recip() } else { 0.0 };
        self.weights.clear();
        self.weights.extend(
            x.iter().zip(&self.robustness[left..]).map(|(x, weight)| closeness((x - at).abs() * scale) * weight),
        );
        self.offsets.clear();
        self.offsets.extend(x.iter().map(|x| x - at));
        let (y, total) = (&y[..x.len()], sum(&self.weights));
        if total <= 0.0 {
            return None;
        }
        let (centre, level) = (dot(&self.weights, &self.offsets) / total, dot(&self.weights, y) / total);
        self.offsets.iter_mut().for_each(|offset| *offset -= centre);
        self.weights.iter_mut().zip(&self.offsets).for_each(|(weight, offset)| *weight *= offset);
        let squares = dot(&self.weights, &self.offsets);
        let has_slope = radius > 0.0 && (squares / total).sqrt() > 0.001 * (self.x[self.x.len() - 1] - self.x[0]);
        Some(if has_slope { level - centre * dot(&self.weights, y) / squares } else { level })
    }
}

/// The weight of a point at this fraction of the radius, made exactly 1 or 0 near the two ends.
fn closeness(distance: f64) -> f64 {
    let weight = if distance <= 0.999 { tricube(distance) } else { 0.0 };
    if distance <= 0.001 { 1.0 } else { weight }
}
