//! How much each case moves a fit, by the deletion formulas of Belsley, Kuh and Welsch (1980).

use super::{Qr, dot};

pub struct Influence {
    pub cases: Vec<Case>,
}

/// What the measures of one case's influence are made from.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Weighted; for a generalised linear model, the deviance residual.
    pub residual: f64,
    pub leverage: f64,
    /// The residual standard deviation of the fit without this case.
    pub sigma_without: f64,
}

/// The diagonal of the hat matrix.
pub fn leverages(qr: &Qr) -> Vec<f64> {
    let mut leverages = vec![0.0; qr.rows];
    for j in 0..qr.rank {
        leverages.iter_mut().zip(qr.basis_vector(j)).for_each(|(h, q)| *h += q * q);
    }
    // A case that has a coefficient to itself must come out at exactly 1, so that its measures are undefined.
    leverages.iter_mut().filter(|h| **h >= 1.0 - 10.0 * f64::EPSILON).for_each(|h| *h = 1.0);
    leverages
}

impl Influence {
    /// There must be one residual for each row of the decomposition.
    pub fn new(qr: &Qr, residuals: &[f64]) -> Influence {
        let (deviance, df_without) = (dot(residuals, residuals), qr.rows as f64 - qr.rank as f64 - 1.0);
        let case = |(leverage, &residual): (f64, &f64)| {
            let residual = if leverage < 1.0 { residual } else { 0.0 };
            let share = if leverage < 1.0 { residual * residual / (1.0 - leverage) } else { 0.0 };
            Case { residual, leverage, sigma_without: ((deviance - share) / df_without).sqrt() }
        };
        Influence { cases: leverages(qr).into_iter().zip(residuals).map(case).collect() }
    }

    /// For each estimated coefficient, how much it falls when each case is left out.
    pub fn coefficient_changes(&self, qr: &Qr) -> Vec<Vec<f64>> {
        let changes_of = |j: usize| {
            let mut changes = vec![0.0; qr.rows];
            changes[j] = 1.0;
            qr.solve_transposed(&mut changes[..qr.rank]);
            qr.apply(&mut changes);
            for (change, case) in changes.iter_mut().zip(&self.cases) {
                *change *= if case.leverage < 1.0 { case.predictive_residual() } else { 0.0 };
            }
            changes
        };
        (0..qr.rank).map(changes_of).collect()
    }
}

impl Case {
    /// The error in predicting this case from the others.
    pub fn predictive_residual(&self) -> f64 {
        self.residual / (1.0 - self.leverage)
    }

    pub fn standardised(&self, sigma: f64) -> f64 {
        self.residual / (sigma * (1.0 - self.leverage).sqrt())
    }

    pub fn studentised(&self) -> f64 {
        self.standardised(self.sigma_without)
    }

    pub fn cooks_distance(&self, sigma: f64, rank: usize) -> f64 {
        (self.predictive_residual() / sigma).powi(2) * self.leverage / rank as f64
    }

    pub fn dffits(&self) -> f64 {
        self.predictive_residual() * self.leverage.sqrt() / self.sigma_without
    }

    pub fn covariance_ratio(&self, df_residual: f64, rank: usize) -> f64 {
        let variance_ratio = (df_residual - 1.0 + self.studentised().powi(2)) / df_residual;
        1.0 / ((1.0 - self.leverage) * variance_ratio.powi(rank as i32))
    }
}
