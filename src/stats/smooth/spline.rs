//! Cubic smoothing splines on a B-spline basis (de Boor 1978; Green and Silverman 1994), with the
//! leverages of Hutchinson and de Hoog (1985).

use crate::stats::sum::total;

/// How many basis functions are not zero at any one place.
const ORDER: usize = 4;

/// A symmetric band matrix, as each row from its diagonal rightward.
type Band = Vec<[f64; ORDER]>;

/// How many knots suffice for this many distinct points.
pub fn usual_knot_count(points: usize) -> usize {
    let n = points as f64;
    let between = |[from, to]: [f64; 2], [fewest, most]: [f64; 2]| {
        2_f64.powf(fewest.log2() + (most.log2() - fewest.log2()) * (n - from) / (to - from))
    };
    (match points {
        ..50 => n,
        50..200 => between([50.0, 200.0], [50.0, 100.0]),
        200..800 => between([200.0, 800.0], [100.0, 140.0]),
        800..3200 => between([800.0, 3200.0], [140.0, 200.0]),
        _ => 200.0 + (n - 3200.0).powf(0.2),
    }) as usize
}

/// The basis on at least eight ascending knots, of which the first four and the last four coincide.
#[derive(Clone, Copy, Debug)]
pub struct BSpline<'a> {
    pub knots: &'a [f64],
}

/// The basis functions that are not zero at one place.
#[derive(Clone, Copy, Debug)]
struct Active {
    first: usize,
    values: [f64; ORDER],
}

impl Active {
    fn combine(&self, coefficients: &[f64]) -> f64 {
        self.values.iter().zip(&coefficients[self.first..]).map(|(value, coefficient)| value * coefficient).sum()
    }
}

impl BSpline<'_> {
    fn size(&self) -> usize {
        self.knots.len() - ORDER
    }

    /// A derivative of the curve with these coefficients, which goes on straight beyond the knots.
    pub fn at(&self, coefficients: &[f64], x: f64, derivative: usize) -> f64 {
        let inside = x.max(self.knots[0]).min(self.knots[self.size()]);
        let at_edge = |derivative| self.active(inside, derivative).combine(coefficients);
        match derivative {
            _ if x == inside => at_edge(derivative),
            0 => at_edge(0) + at_edge(1) * (x - inside),
            1 => at_edge(1),
            _ => 0.0,
        }
    }

    fn active(&self, x: f64, derivative: usize) -> Active {
        self.in_piece(self.knots.partition_point(|&knot| knot <= x).clamp(ORDER, self.size()) - ORDER, x, derivative)
    }

    /// By the recurrence of Cox and de Boor, whose last steps differentiate.
    fn in_piece(&self, first: usize, x: f64, derivative: usize) -> Active {
        let mut values = [1.0, 0.0, 0.0, 0.0];
        for degree in 1..ORDER {
            let mut carried = 0.0;
            for (i, value) in values[..degree].iter_mut().enumerate() {
                let (left, right) = (self.knots[first + ORDER + i - degree], self.knots[first + ORDER + i]);
                let share = *value / (right - left);
                let (falling, rising) = if degree + derivative >= ORDER {
                    (-(degree as f64), degree as f64)
                } else {
                    (right - x, x - left)
                };
                (*value, carried) = (carried + falling * share, rising * share);
            }
            values[degree] = carried;
        }
        Active { first, values }
    }

    /// The integrals of the products of second derivatives.
    fn roughness(&self) -> Band {
        // R's matrix shows 0.333 where calculus has a third, and its smoothing parameters depend on that.
        const THIRD: f64 = 0.333;
        let mut band = vec![[0.0; ORDER]; self.size()];
        for (first, ends) in self.knots[ORDER - 1..=self.size()].windows(2).enumerate() {
            let [start, end] = [ends[0], ends[1]].map(|x| self.in_piece(first, x, 2).values);
            let rise = |i: usize| end[i] - start[i];
            for (i, j) in pairs() {
                let mean =
                    start[i] * start[j] + (start[i] * rise(j) + start[j] * rise(i)) / 2.0 + rise(i) * rise(j) * THIRD;
                band[first + i][j - i] += (ends[1] - ends[0]) * mean;
            }
        }
        band
    }
}

/// The upper triangle of one place's basis functions.
fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..ORDER).flat_map(|i| (i..ORDER).map(move |j| (i, j)))
}

/// What the choice of smoothness minimises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Criterion {
    /// Generalised cross-validation, given the sum of squares among points that share an `x`.
    Generalised {
        within_ties: f64,
    },
    LeaveOneOut {
        within_ties: f64,
    },
    DegreesOfFreedom(f64),
}

/// The penalised least-squares problem for points with distinct `x`.
pub struct SmoothingSpline<'a> {
    y: &'a [f64],
    weights: &'a [f64],
    rows: Vec<Active>,
    normal: Band,
    projections: Vec<f64>,
    roughness: Band,
}

#[derive(Clone, Debug, Default)]
pub struct SplineFit {
    pub lambda: f64,
    pub coefficients: Vec<f64>,
    pub fitted: Vec<f64>,
    pub leverages: Vec<f64>,
}

impl SplineFit {
    pub fn degrees_of_freedom(&self) -> f64 {
        crate::stats::sum::sum(&self.leverages)
    }
}

impl<'a> SmoothingSpline<'a> {
    pub fn new(basis: BSpline, x: &[f64], y: &'a [f64], weights: &'a [f64]) -> SmoothingSpline<'a> {
        let rows: Vec<Active> = x.iter().map(|&x| basis.active(x, 0)).collect();
        let (mut normal, mut projections) = (vec![[0.0; ORDER]; basis.size()], vec![0.0; basis.size()]);
        for ((Active { first, values }, y), weight) in rows.iter().zip(y).zip(weights) {
            pairs().for_each(|(i, j)| normal[first + i][j - i] += weight * values[i] * values[j]);
            (0..ORDER).for_each(|i| projections[first + i] += weight * values[i] * y);
        }
        SmoothingSpline { y, weights, rows, normal, projections, roughness: basis.roughness() }
    }

    /// The penalty at which fit and roughness weigh about the same.
    pub fn balance(&self) -> f64 {
        let inner_trace = |band: &Band| total(band[2..band.len() - 3].iter().map(|row| row[0]));
        inner_trace(&self.normal) / inner_trace(&self.roughness)
    }

    /// `None` if the penalty is too small or too large to solve with.
    pub fn fit(&self, lambda: f64) -> Option<SplineFit> {
        let penalised =
            self.normal.iter().zip(&self.roughness).map(|(a, b)| std::array::from_fn(|k| a[k] + lambda * b[k]));
        let root = Cholesky::of(penalised.collect())?;
        let (coefficients, inverse) = (root.solve(self.projections.clone()), root.inverse());
        let leverage = |(Active { first, values }, weight): (&Active, &f64)| {
            let term = |(i, j): (usize, usize)| if i == j { 1.0 } else { 2.0 } * values[i] * values[j] * inverse[first + i][j - i];
            weight * pairs().map(term).sum::<f64>()
        };
        Some(SplineFit {
            lambda,
            fitted: self.rows.iter().map(|row| row.combine(&coefficients)).collect(),
            leverages: self.rows.iter().zip(self.weights).map(leverage).collect(),
            coefficients,
        })
    }

    /// The weighted sum of the squared residuals, each first divided by `shrinkage(leverage)`.
    pub fn squares(&self, fit: &SplineFit, shrinkage: impl Fn(f64) -> f64) -> f64 {
        total(
            (0..self.y.len())
                .map(|i| self.weights[i] * ((self.y[i] - fit.fitted[i]) / shrinkage(fit.leverages[i])).powi(2)),
        )
    }

    pub fn score(&self, fit: &SplineFit, criterion: Criterion) -> f64 {
        let (n, df) = (crate::stats::sum::sum(self.weights), fit.degrees_of_freedom());
        match criterion {
            Criterion::Generalised { within_ties } => {
                (within_ties + self.squares(fit, |_| 1.0)) / n / (1.0 - df / n).powi(2)
            }
            Criterion::LeaveOneOut { within_ties } => {
                (within_ties + self.squares(fit, |leverage| 1.0 - leverage)) / self.y.len() as f64
            }
            Criterion::DegreesOfFreedom(wanted) => 3.0 + (wanted - df).powi(2),
        }
    }
}

/// The upper triangular U for which a band matrix is U'U.
struct Cholesky(Band);

impl Cholesky {
    fn of(mut band: Band) -> Option<Cholesky> {
        for i in 0..band.len() {
            let pivot = Some(band[i][0]).filter(|&pivot| pivot > 0.0)?.sqrt();
            let row = band[i].map(|entry| entry / pivot);
            for (a, b) in pairs().filter(|&(a, _)| a > 0) {
                if let Some(later) = band.get_mut(i + a) {
                    later[b - a] -= row[a] * row[b];
                }
            }
            band[i] = row;
        }
        Some(Cholesky(band))
    }

    /// How far right of the diagonal the entries of a row reach.
    fn reach(&self, row: usize) -> std::ops::Range<usize> {
        1..ORDER.min(self.0.len() - row)
    }

    fn solve(&self, mut x: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            x[i] /= row[0];
            self.reach(i).for_each(|k| x[i + k] -= row[k] * x[i]);
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            x[i] = (x[i] - self.reach(i).map(|k| row[k] * x[i + k]).sum::<f64>()) / row[0];
        }
        x
    }

    /// The entries of the inverse that lie within the band.
    fn inverse(&self) -> Band {
        let mut inverse = vec![[0.0; ORDER]; self.0.len()];
        for (i, row) in self.0.iter().enumerate().rev() {
            for j in (0..self.reach(i).end).rev() {
                let known: f64 = self.reach(i).map(|k| row[k] * inverse[i + k.min(j)][k.abs_diff(j)]).sum();
                inverse[i][j] = (if j == 0 { 1.0 / row[0] } else { 0.0 } - known) / row[0];
            }
        }
        inverse
    }
}
