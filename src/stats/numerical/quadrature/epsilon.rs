//! The limit of a sequence, by the epsilon algorithm of Wynn (1956).

use super::Estimate;

const LONGEST_TABLE: usize = 50;

#[derive(Default)]
pub struct EpsilonTable {
    /// The last two diagonals of the table's even columns, interleaved.
    entries: Vec<f64>,
    earlier_limits: Vec<f64>,
}

impl EpsilonTable {
    pub fn push(&mut self, term: f64) {
        self.entries.push(term);
    }

    /// Whether rounding has left nothing to extrapolate from.
    pub fn is_exhausted(&self) -> bool {
        self.entries.len() == 1
    }

    /// Adds a term, and gives the best guess at the limit.
    pub fn extrapolate(&mut self, term: f64) -> Estimate {
        self.push(term);
        let count = self.entries.len();
        let mut kept = if count == LONGEST_TABLE { count - 1 } else { count };
        let mut best = Estimate { value: term, error: f64::MAX };
        let mut table = [&self.entries[..], &[0.0, term]].concat();
        let columns = (count - 1) / 2;
        table[count - 1] = f64::MAX;
        for column in 0..columns {
            // The names are those of Wynn's cross rule.
            let k = count - 1 - 2 * column;
            let (north, centre, west, south) = (table[k - 2], table[k - 1], table[k], table[k + 2]);
            let equals_centre = |x: f64| (x - centre).abs() <= x.abs().max(centre.abs()) * f64::EPSILON;
            let spread = (south - centre).abs() + (centre - north).abs();
            if equals_centre(south) && equals_centre(north) {
                self.entries = table[..count].to_vec();
                return with_rounding(south, spread);
            }
            table[k] = centre;
            let reciprocal = 1.0 / (centre - west) + 1.0 / (south - centre) - 1.0 / (centre - north);
            if [north, west, south].into_iter().any(equals_centre) || (reciprocal * centre).abs() <= 1e-4 {
                kept = 2 * column + 1;
                break;
            }
            table[k] = centre + 1.0 / reciprocal;
            let error = spread + (table[k] - south).abs();
            if error <= best.error {
                best = Estimate { value: table[k], error };
            }
        }
        for i in (1 - count % 2..count).step_by(2) {
            table[i] = table[i + 2];
        }
        self.entries = table[count - kept..count].to_vec();
        let last_three = self.earlier_limits.last_chunk::<3>();
        let error = last_three.map_or(f64::MAX, |limits| limits.iter().rev().map(|x| (best.value - x).abs()).sum());
        self.earlier_limits.push(best.value);
        with_rounding(best.value, error)
    }
}

fn with_rounding(value: f64, error: f64) -> Estimate {
    Estimate { value, error: error.max(5.0 * f64::EPSILON * value.abs()) }
}
