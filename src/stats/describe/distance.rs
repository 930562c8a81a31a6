//! Distances between two observations, some of whose coordinates may be `NaN`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    Euclidean,
    Maximum,
    Manhattan,
    Canberra,
    Binary,
    Minkowski,
}

impl Metric {
    /// Coordinates that cannot be compared are left out, and a sum is scaled up to make good their
    /// loss. `None` if none can be compared. Only Minkowski's metric uses `power`.
    pub fn distance(self, a: &[f64], b: &[f64], power: f64) -> Option<f64> {
        let pairs = a.iter().zip(b).map(|(&x, &y)| (x, y));
        match self {
            Metric::Euclidean => scaled_sum(pairs.map(|(x, y)| (x - y) * (x - y))).map(f64::sqrt),
            Metric::Manhattan => scaled_sum(pairs.map(|(x, y)| (x - y).abs())),
            Metric::Canberra => scaled_sum(pairs.map(|(x, y)| (x - y).abs() / (x.abs() + y.abs()))),
            Metric::Minkowski => {
                scaled_sum(pairs.map(|(x, y)| (x - y).abs().powf(power))).map(|sum| sum.powf(1.0 / power))
            }
            Metric::Maximum => pairs.map(|(x, y)| (x - y).abs()).filter(|gap| !gap.is_nan()).reduce(f64::max),
            Metric::Binary => {
                let known = pairs.filter(|(x, y)| x.is_finite() && y.is_finite()).map(|(x, y)| (x != 0.0, y != 0.0));
                let (either, one) = (known.clone().filter(|&(x, y)| x || y), known.clone().filter(|(x, y)| x != y));
                (known.count() > 0).then(|| one.count() as f64 / either.count().max(1) as f64)
            }
        }
    }
}

fn scaled_sum(terms: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let all = terms.len() as f64;
    let (sum, known) =
        terms.filter(|term| !term.is_nan()).fold((0.0, 0.0), |(sum, known), term| (sum + term, known + 1.0));
    (known > 0.0).then(|| sum / (known / all))
}
