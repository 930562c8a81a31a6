//! P-values adjusted for multiple comparisons, as surveyed by Wright (1992).

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Holm,
    Hochberg,
    Hommel,
    Bonferroni,
    BenjaminiHochberg,
    BenjaminiYekutieli,
    /// Another name for `BenjaminiHochberg`.
    FalseDiscoveryRate,
    None,
}

impl Adjustment {
    /// Adjusts in place for `comparisons` tests, which are no fewer than the p-values. `NaN` stays so.
    pub fn apply(self, p_values: &mut [f64], comparisons: usize) {
        if comparisons <= 1 || self == Adjustment::None {
            return;
        }
        let mut order: Vec<(f64, usize)> = p_values.iter().copied().zip(0..).filter(|(p, _)| !p.is_nan()).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let ascending: Vec<f64> = order.iter().map(|&(p, _)| p).collect();
        for (adjusted, (_, place)) in self.of_ascending(&ascending, comparisons).into_iter().zip(order) {
            p_values[place] = adjusted.min(1.0);
        }
    }

    fn of_ascending(self, p: &[f64], comparisons: usize) -> Vec<f64> {
        let n = comparisons as f64;
        let scaled =
            |factor: &dyn Fn(f64) -> f64| p.iter().enumerate().map(|(i, p)| factor((i + 1) as f64) * p).collect();
        match self {
            Adjustment::None => p.to_vec(),
            Adjustment::Bonferroni => scaled(&|_| n),
            Adjustment::Holm => step_down(scaled(&|rank| n + 1.0 - rank)),
            Adjustment::Hochberg => step_up(scaled(&|rank| n + 1.0 - rank)),
            Adjustment::BenjaminiHochberg | Adjustment::FalseDiscoveryRate => step_up(scaled(&|rank| n / rank)),
            Adjustment::BenjaminiYekutieli => {
                let harmonic = crate::stats::sum::total((1..=comparisons).map(|k| 1.0 / k as f64));
                step_up(scaled(&|rank| harmonic * n / rank))
            }
            Adjustment::Hommel => hommel(p, comparisons),
        }
    }
}

fn step_down(mut p: Vec<f64>) -> Vec<f64> {
    (1..p.len()).for_each(|i| p[i] = p[i].max(p[i - 1]));
    p
}

fn step_up(mut p: Vec<f64>) -> Vec<f64> {
    (1..p.len()).rev().for_each(|i| p[i - 1] = p[i - 1].min(p[i]));
    p
}

/// Each hypothesis gets the largest Simes p-value of any set that holds it. Unseen p-values count as 1.
fn hommel(p: &[f64], comparisons: usize) -> Vec<f64> {
    let mut adjusted = p.to_vec();
    for size in 2..=comparisons {
        let largest = p.iter().skip(comparisons + 1 - size).zip(2..);
        let simes = largest.map(|(p, rank)| size as f64 * p / f64::from(rank)).fold(1.0, f64::min);
        let place_of_smallest = comparisons - size;
        for (i, adjusted) in adjusted.iter_mut().enumerate() {
            *adjusted = adjusted.max(simes.min(size as f64 * p[i.min(place_of_smallest)]));
        }
    }
    adjusted
}
