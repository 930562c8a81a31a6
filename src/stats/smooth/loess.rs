//! Local regression on one predictor (Cleveland, Grosse and Shyu 1992).
//!
//! A polynomial is fitted around each vertex of a tree that keeps halving the data, and the heights
//! and slopes found there are joined by cubics (Cleveland and Grosse 1991).

use super::{outlier_cutoff, robustness_weights, tricube};
use crate::stats::model::{Qr, dot};
use crate::stats::numerical::interpolation::{Spline, SplineKind};
use crate::stats::sum::total;

#[derive(Clone, Copy, Debug)]
pub struct Loess {
    /// The share of the points in each neighbourhood.
    pub span: f64,
    /// 1 or 2.
    pub degree: usize,
    /// The most points between vertices, as a share of a neighbourhood. `None` to fit afresh at every point.
    pub cell: Option<f64>,
    /// More than one fit weights outliers down.
    pub fits: usize,
}

/// Some neighbourhood has too few distinct points for its polynomial.
#[derive(Clone, Copy, Debug)]
pub struct SpanTooSmall;

pub struct LoessFit {
    pub fitted: Vec<f64>,
    pub robustness: Vec<f64>,
    /// Of the matrix L that turns the responses into the fitted values.
    pub trace: f64,
    /// The traces of (I - L)'(I - L) and of its square.
    pub deltas: [f64; 2],
    pub residual_scale: f64,
}

impl Loess {
    /// The values must be finite.
    pub fn fit(self, x: &[f64], y: &[f64]) -> Result<LoessFit, SpanTooSmall> {
        let mut robustness = vec![1.0; x.len()];
        let plain = Smoother::new(self, x, &robustness)?;
        let mut fitted = plain.smooth(y, x)?;
        for _ in 1..self.fits {
            let residuals = residuals(y, &fitted);
            robustness = robustness_weights(&residuals, outlier_cutoff(&residuals));
            fitted = Smoother::new(self, x, &robustness)?.smooth(y, x)?;
        }
        let mut errors = residuals(y, &fitted);
        if self.fits > 1 {
            let pseudovalues = pseudovalues(&fitted, &errors, &robustness);
            errors = residuals(&pseudovalues, &plain.smooth(&pseudovalues, x)?);
        }
        let trace = plain.trace()?;
        let deltas = deltas(trace, x.len() as f64, self.degree);
        Ok(LoessFit { fitted, robustness, trace, deltas, residual_scale: (dot(&errors, &errors) / deltas[0]).sqrt() })
    }

    /// The curve at each place. An interpolated one is `NaN` outside the data.
    pub fn predict(self, x: &[f64], y: &[f64], robustness: &[f64], at: &[f64]) -> Result<Vec<f64>, SpanTooSmall> {
        Smoother::new(self, x, robustness)?.smooth(y, at)
    }

    /// The standard error at each place, in units of the residual scale.
    pub fn relative_errors(self, x: &[f64], at: &[f64]) -> Result<Vec<f64>, SpanTooSmall> {
        let smoother = Smoother::new(self, x, &vec![1.0; x.len()])?;
        let length = |blend: Blend| total((0..x.len()).map(|i| blend.weight(i).powi(2))).sqrt();
        at.iter().map(|&at| smoother.with_blend(at, length)).collect()
    }
}

fn residuals(y: &[f64], fitted: &[f64]) -> Vec<f64> {
    y.iter().zip(fitted).map(|(y, fit)| y - fit).collect()
}

/// Responses whose ordinary fit behaves as the robust fit of the real ones does.
fn pseudovalues(fitted: &[f64], residuals: &[f64], robustness: &[f64]) -> Vec<f64> {
    let (cutoff, weighted) = (outlier_cutoff(residuals), || residuals.iter().zip(robustness));
    let influence = total(weighted().map(|(r, weight)| weight.sqrt() * (1.0 - 5.0 * (r / cutoff).powi(2))));
    weighted().zip(fitted).map(|((r, weight), fit)| fit + fitted.len() as f64 / influence * weight * r).collect()
}

/// The interpolation formula of Cleveland and Grosse (1991), with constants fitted to what R reports.
fn deltas(trace: f64, n: f64, degree: usize) -> [f64; 2] {
    const POWERS: [[[f64; 3]; 2]; 2] = [
        [[0.0, 0.380266, 0.5886043], [-0.0423821249, 0.2254512, 0.2914126]],
        [[-0.611779889, 0.3091323, 0.4401023], [-0.358823266, 0.2822574, 0.2369957]],
    ];
    const ADJUSTMENT: Spline = Spline {
        x: &[0.0, 0.1204, 0.2017, 0.2815, 0.3705, 0.4536, 0.5591, 0.7132, 0.8751, 1.0],
        y: &[
            -1.28236222,
            -1.11767083,
            -1.18732583,
            -1.24540383,
            -1.26719583,
            -1.27764783,
            -1.27186483,
            -1.23411383,
            -1.17330583,
            -1.22054448,
        ],
        slopes: &[4.1917791, -0.7978, -0.7286, -0.4457, -0.3495, 0.032813, 0.1611, 0.335, -0.041032, -0.7421848],
        kind: SplineKind::Natural,
    };
    let terms = (degree + 1) as f64;
    let z = (((terms / trace).sqrt() - (terms / n).sqrt()) / (1.0 - (terms / n).sqrt())).clamp(0.0, 1.0);
    POWERS[degree - 1].map(|[constant, left, right]| {
        n - trace * ((constant + ADJUSTMENT.at(z, 0)).exp() * z.powf(left) * (1.0 - z).powf(right)).exp()
    })
}

/// The weights that turn the responses into the height and the slope of one local polynomial.
struct Kernel {
    height: Vec<f64>,
    slope: Vec<f64>,
}

/// The weights that turn the responses into the curve's height at one place: multiples of some kernels' weights.
struct Blend<'a>(&'a [(f64, &'a [f64])]);

impl Blend<'_> {
    fn weight(&self, point: usize) -> f64 {
        self.0.iter().map(|(share, weights)| share * weights[point]).sum()
    }
}

struct Smoother<'a> {
    settings: Loess,
    x: &'a [f64],
    robustness: Vec<f64>,
    /// In ascending order, and empty unless the curve is interpolated.
    vertices: Vec<f64>,
    kernels: Vec<Kernel>,
    range: std::ops::RangeInclusive<f64>,
}

impl<'a> Smoother<'a> {
    fn new(settings: Loess, x: &'a [f64], robustness: &[f64]) -> Result<Smoother<'a>, SpanTooSmall> {
        let sorted = crate::stats::describe::sorted(x);
        let (&least, &most) = sorted.first().zip(sorted.last()).ok_or(SpanTooSmall)?;
        let (mut vertices, mut range) = (Vec::new(), f64::MIN..=f64::MAX);
        if let Some(cell) = settings.cell {
            let margin = 0.005 * (most - least);
            let bounds = [least - margin, most + margin];
            (vertices, range) = (bounds.to_vec(), least..=most);
            cut(&sorted, bounds, (x.len() as f64 * settings.span * cell) as usize, &mut vertices);
            vertices.sort_by(f64::total_cmp);
        }
        let mut smoother =
            Smoother { settings, x, robustness: robustness.to_vec(), vertices, kernels: Vec::new(), range };
        smoother.kernels = smoother.vertices.iter().map(|&vertex| smoother.kernel(vertex)).collect::<Result<_, _>>()?;
        Ok(smoother)
    }

    fn kernel(&self, at: f64) -> Result<Kernel, SpanTooSmall> {
        let (n, Loess { span, degree, .. }) = (self.x.len(), self.settings);
        let farthest = ((n as f64 * span + 1e-5) as usize).min(n).checked_sub(1).ok_or(SpanTooSmall)?;
        let mut distances: Vec<f64> = self.x.iter().map(|x| (x - at).abs()).collect();
        let radius = *distances.select_nth_unstable_by(farthest, f64::total_cmp).1 * span.max(1.0).sqrt();
        let offset = |i: usize| (self.x[i] - at) / radius;
        let near: Vec<usize> = (0..n).filter(|&i| offset(i).abs() < 1.0).collect();
        let roots: Vec<f64> = near.iter().map(|&i| (tricube(offset(i).abs()) * self.robustness[i]).sqrt()).collect();
        let column = |power: usize| near.iter().zip(&roots).map(move |(&i, root)| root * offset(i).powi(power as i32));
        let qr = Qr::new((0..=degree).flat_map(column).collect(), near.len(), degree + 1, 1e-7);
        if qr.rank <= degree {
            return Err(SpanTooSmall);
        }
        let weights_of = |coefficient: usize, scale: f64| {
            let (mut row, mut weights) = (vec![0.0; near.len()], vec![0.0; n]);
            row[coefficient] = scale;
            qr.solve_transposed(&mut row[..=degree]);
            qr.apply(&mut row);
            near.iter().zip(&roots).zip(row).for_each(|((&i, root), weight)| weights[i] = root * weight);
            weights
        };
        Ok(Kernel { height: weights_of(0, 1.0), slope: weights_of(1, 1.0 / radius) })
    }

    /// `NaN` where there is no curve.
    fn with_blend(&self, at: f64, work: impl FnOnce(Blend) -> f64) -> Result<f64, SpanTooSmall> {
        if !self.range.contains(&at) {
            return Ok(f64::NAN);
        }
        if self.vertices.is_empty() {
            return Ok(work(Blend(&[(1.0, &self.kernel(at)?.height)])));
        }
        let right = self.vertices.partition_point(|&vertex| vertex < at).clamp(1, self.vertices.len() - 1);
        let (width, [a, b]) =
            (self.vertices[right] - self.vertices[right - 1], [&self.kernels[right - 1], &self.kernels[right]]);
        let t = (at - self.vertices[right - 1]) / width;
        Ok(work(Blend(&[
            ((1.0 - t).powi(2) * (1.0 + 2.0 * t), &a.height),
            (t * (1.0 - t).powi(2) * width, &a.slope),
            (t * t * (3.0 - 2.0 * t), &b.height),
            (t * t * (t - 1.0) * width, &b.slope),
        ])))
    }

    fn smooth(&self, y: &[f64], at: &[f64]) -> Result<Vec<f64>, SpanTooSmall> {
        if self.vertices.is_empty() {
            return at
                .iter()
                .map(|&at| self.with_blend(at, |blend| total((0..y.len()).map(|i| blend.weight(i) * y[i]))))
                .collect();
        }
        let (heights, slopes): (Vec<f64>, Vec<f64>) =
            self.kernels.iter().map(|k| (dot(&k.height, y), dot(&k.slope, y))).unzip();
        let curve = Spline { x: &self.vertices, y: &heights, slopes: &slopes, kind: SplineKind::Natural };
        Ok(at.iter().map(|at| if self.range.contains(at) { curve.at(*at, 0) } else { f64::NAN }).collect())
    }

    fn trace(&self) -> Result<f64, SpanTooSmall> {
        self.x.iter().enumerate().map(|(i, &x)| self.with_blend(x, |blend| blend.weight(i))).sum()
    }
}

/// Cuts a cell at the change of value nearest its median, and its halves likewise, while they are too full.
fn cut(sorted: &[f64], [lower, upper]: [f64; 2], capacity: usize, vertices: &mut Vec<f64>) {
    if sorted.len() <= capacity.max(1) {
        return;
    }
    let median = (sorted.len() - 1) / 2;
    let outward = (0..).flat_map(|offset| [median.checked_sub(offset), Some(median + offset + 1)]);
    let mut candidates = outward.map_while(|place| place.filter(|place| place + 1 < sorted.len()));
    let last = candidates.find(|&place| sorted[place] != sorted[place + 1]).unwrap_or(median);
    if sorted[last] != lower && sorted[last] != upper {
        vertices.push(sorted[last]);
        cut(&sorted[..=last], [lower, sorted[last]], capacity, vertices);
        cut(&sorted[last + 1..], [sorted[last], upper], capacity, vertices);
    }
}
