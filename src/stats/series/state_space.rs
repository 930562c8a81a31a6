//! An ARIMA process in state-space form, and its Kalman filter (Harvey 1993, chapter 4; Durbin and Koopman 2001).

use crate::stats::model::dot;

/// The prior variance of the levels that differencing leaves undetermined.
const DIFFUSE: f64 = 1e6;
/// An observation with more variance than this only serves to fix those levels.
const UNINFORMATIVE: f64 = 1e4;

/// Variances are in units of the innovations' variance.
#[derive(Clone, Debug)]
pub struct StateSpace {
    /// The first entries of the state are the ARMA part; the autoregression is padded to their number.
    autoregression: Vec<f64>,
    /// How an innovation enters those entries.
    loadings: Vec<f64>,
    /// The weights of the past values, which are the rest of the state.
    differencing: Vec<f64>,
    state: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, Default)]
pub struct Filtered {
    /// The errors of prediction, scaled to one variance.
    pub residuals: Vec<f64>,
    squares: f64,
    log_variances: f64,
    count: f64,
}

impl Filtered {
    pub fn variance(&self) -> f64 {
        self.squares / self.count
    }

    /// The negative log-likelihood for each observation, up to a constant.
    pub fn loss(&self) -> f64 {
        0.5 * (self.variance().ln() + self.log_variances / self.count)
    }
}

impl StateSpace {
    /// The autoregression must be stationary.
    pub fn new(ar: &[f64], ma: &[f64], differencing: &[f64]) -> StateSpace {
        let order = ar.len().max(ma.len() + 1);
        let padded = |xs: &[f64]| xs.iter().copied().chain(std::iter::repeat(0.0)).take(order).collect::<Vec<f64>>();
        let (autoregression, loadings, size) = (padded(ar), padded(&[&[1.0], ma].concat()), order + differencing.len());
        let stationary = stationary_covariance(&autoregression, &loadings);
        let entry = |i: usize, j: usize| if i.max(j) < order { stationary[i][j] } else { DIFFUSE * f64::from(i == j) };
        let covariance = (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect();
        StateSpace { autoregression, loadings, differencing: differencing.to_vec(), state: vec![0.0; size], covariance }
    }

    /// Takes in a series, in which `NaN` marks a gap.
    pub fn filter(&mut self, series: impl Iterator<Item = f64>) -> Filtered {
        let mut filtered = Filtered::default();
        for x in series {
            let (error, (link, variance)) = (x - self.observe(&self.state), self.uncertainty());
            filtered.residuals.push(error / variance.sqrt());
            if !x.is_nan() {
                if variance < UNINFORMATIVE {
                    filtered.squares += error * error / variance;
                    filtered.log_variances += variance.ln();
                    filtered.count += 1.0;
                }
                for ((entry, row), own) in self.state.iter_mut().zip(&mut self.covariance).zip(&link) {
                    *entry += own * error / variance;
                    row.iter_mut().zip(&link).for_each(|(cell, other)| *cell -= own * other / variance);
                }
            }
            self.advance();
        }
        filtered
    }

    /// The mean and the variance of the next value, which is then passed over.
    pub fn forecast(&mut self) -> (f64, f64) {
        let next = (self.observe(&self.state), self.uncertainty().1);
        self.advance();
        next
    }

    /// At lags 0 to `most`, for a process without differences that has seen no data.
    pub(super) fn autocovariances(&self, most: usize) -> Vec<f64> {
        let mut link = self.uncertainty().0;
        let next = |_| {
            let covariance = link[0];
            self.transition(&mut link);
            covariance
        };
        (0..=most).map(next).collect()
    }

    fn observe(&self, state: &[f64]) -> f64 {
        state[0] + dot(&self.differencing, &state[self.loadings.len()..])
    }

    /// The covariance of the next value with the state, and its variance.
    fn uncertainty(&self) -> (Vec<f64>, f64) {
        let link: Vec<f64> = self.covariance.iter().map(|row| self.observe(row)).collect();
        let variance = self.observe(&link);
        (link, variance)
    }

    fn transition(&self, state: &mut [f64]) {
        let (first, value, order) = (state[0], self.observe(state), self.loadings.len());
        let (arma, past) = state.split_at_mut(order);
        arma.copy_within(1.., 0);
        arma[order - 1] = 0.0;
        arma.iter_mut().zip(&self.autoregression).for_each(|(entry, weight)| *entry += weight * first);
        if let Some(oldest) = past.last_mut() {
            *oldest = value;
            past.rotate_right(1);
        }
    }

    fn advance(&mut self) {
        let (mut state, mut covariance) = (std::mem::take(&mut self.state), std::mem::take(&mut self.covariance));
        self.transition(&mut state);
        covariance.iter_mut().for_each(|row| self.transition(row));
        transpose(&mut covariance);
        covariance.iter_mut().for_each(|row| self.transition(row));
        for (row, own) in covariance.iter_mut().zip(&self.loadings) {
            row.iter_mut().zip(&self.loadings).for_each(|(cell, other)| *cell += own * other);
        }
        (self.state, self.covariance) = (state, covariance);
    }
}

fn transpose(matrix: &mut [Vec<f64>]) {
    for i in 1..matrix.len() {
        let (above, below) = matrix.split_at_mut(i);
        above.iter_mut().zip(&mut below[0]).for_each(|(row, cell)| std::mem::swap(&mut row[i], cell));
    }
}

/// The sum of the effects of all past innovations, whose number doubles in each round (Smith 1968).
fn stationary_covariance(autoregression: &[f64], loadings: &[f64]) -> Vec<Vec<f64>> {
    type Matrix = Vec<Vec<f64>>;
    let times_transposed =
        |a: &Matrix, b: &Matrix| -> Matrix { a.iter().map(|x| b.iter().map(|y| dot(x, y)).collect()).collect() };
    let row = |(i, &weight): (usize, &f64)| {
        (0..loadings.len()).map(|j| if j == 0 { weight } else { f64::from(j == i + 1) }).collect()
    };
    let mut power: Matrix = autoregression.iter().enumerate().map(row).collect();
    let mut sum: Matrix = loadings.iter().map(|a| loadings.iter().map(|b| a * b).collect()).collect();
    for _ in 0..f64::MANTISSA_DIGITS {
        if power.iter().flatten().all(|entry| entry.abs() < f64::EPSILON.sqrt()) {
            break;
        }
        let older = times_transposed(&times_transposed(&power, &sum), &power);
        sum.iter_mut().flatten().zip(older.iter().flatten()).for_each(|(entry, term)| *entry += term);
        let mut flipped = power.clone();
        transpose(&mut flipped);
        power = times_transposed(&power, &flipped);
    }
    sum
}
