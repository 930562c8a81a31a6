//! Robust locally weighted lines (Cleveland 1979, 1981).

use super::{outlier_cutoff, robustness_weights, tricube};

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
    let mut points: Vec<(f64, f64)> = x.iter().copied().zip(y.iter().copied()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (x, y): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
    let n = x.len();
    if n < 2 {
        return (x, y);
    }
    let neighbours = ((settings.span * n as f64 + 1e-7) as usize).clamp(2, n);
    let delta = settings.delta.unwrap_or(0.01 * (x[n - 1] - x[0]));
    let mut smoother = Smoother { x: &x, y: &y, neighbours, robustness: vec![1.0; n], weights: Vec::new() };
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
    /// Room for one neighbourhood's weights.
    weights: Vec<f64>,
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
        let closeness = |other: f64| match (other - at).abs() {
            distance if distance <= 0.001 * radius => 1.0,
            distance if distance <= 0.999 * radius => tricube(distance / radius),
            _ => 0.0,
        };
        self.weights.clear();
        self.weights.extend(x.iter().zip(&self.robustness[left..]).map(|(&x, weight)| closeness(x) * weight));
        let total: f64 = self.weights.iter().sum();
        if total <= 0.0 {
            return None;
        }
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        let weighted = || self.weights.iter().zip(x);
        let centre: f64 = weighted().map(|(weight, x)| weight * x).sum();
        let spread: f64 = weighted().map(|(weight, x)| weight * (x - centre) * (x - centre)).sum();
        let has_slope = radius > 0.0 && spread.sqrt() > 0.001 * (self.x[self.x.len() - 1] - self.x[0]);
        let leverage = if has_slope { (at - centre) / spread } else { 0.0 };
        Some(weighted().zip(y).map(|((weight, x), y)| weight * (leverage * (x - centre) + 1.0) * y).sum())
    }
}
