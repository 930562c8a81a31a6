//! The four tests of multivariate analysis of variance, with their F approximations (Rencher 2002, section 6.1).

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MultivariateTest {
    Pillai,
    Wilks,
    HotellingLawley,
    Roy,
}

#[derive(Clone, Copy, Debug)]
pub struct Approximation {
    pub statistic: f64,
    pub f: f64,
    pub df: f64,
    pub residual_df: f64,
}

impl MultivariateTest {
    /// `roots` are the eigenvalues of E⁻¹H, one for each response.
    pub fn approximate(self, roots: &[f64], term_df: f64, error_df: f64) -> Approximation {
        let (p, q) = (roots.len() as f64, term_df);
        let (s, larger, spare) = (p.min(q), p.max(q), error_df - p - 1.0);
        let with_ratio = |statistic: f64, ratio: f64, df: f64, residual_df: f64| Approximation {
            statistic,
            f: ratio * residual_df / df,
            df,
            residual_df,
        };
        match self {
            MultivariateTest::Pillai => {
                let trace: f64 = roots.iter().map(|root| root / (1.0 + root)).sum();
                with_ratio(trace, trace / (s - trace), p * q, s * (spare + s + 1.0))
            }
            MultivariateTest::Wilks => {
                let lambda: f64 = roots.iter().map(|root| (1.0 + root).recip()).product();
                let t =
                    if p * p + q * q > 5.0 { (((p * q).powi(2) - 4.0) / (p * p + q * q - 5.0)).sqrt() } else { 1.0 };
                let residual_df = (error_df - (p - q + 1.0) / 2.0) * t - (p * q - 2.0) / 2.0;
                with_ratio(lambda, lambda.powf(-t.recip()) - 1.0, p * q, residual_df)
            }
            MultivariateTest::HotellingLawley => {
                let trace: f64 = roots.iter().sum();
                with_ratio(trace, trace / s, p * q, s * spare + 2.0)
            }
            MultivariateTest::Roy => {
                let largest = roots.iter().copied().fold(0.0, f64::max);
                with_ratio(largest, largest, larger, error_df - larger + q)
            }
        }
    }
}
