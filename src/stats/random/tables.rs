//! Random two-way tables with given margins, by Patefield (1981), Algorithm AS 159.

use super::Generator;
use super::hypergeometric::step_ratio;
use crate::stats::distribution::{Distribution, Hypergeometric};

/// Tables of up to this many cases look their factorials up.
const TABULATED: usize = 100_000;

pub struct RandomTables {
    row_totals: Vec<usize>,
    column_totals: Vec<usize>,
    log_factorials: Vec<f64>,
}

impl RandomTables {
    /// The two sets of totals must have the same sum.
    pub fn new(row_totals: &[usize], column_totals: &[usize]) -> RandomTables {
        let total = row_totals.iter().sum::<usize>().min(TABULATED);
        let log_factorials = (0..=total).map(|n| xsf::gammaln(n as f64 + 1.0)).collect();
        RandomTables { row_totals: row_totals.to_vec(), column_totals: column_totals.to_vec(), log_factorials }
    }

    /// Fills `table`, column by column. Its last row holds what each column has left meanwhile.
    pub fn draw(&self, generator: &mut Generator, table: &mut [usize]) {
        let Some((_, upper_rows)) = self.row_totals.split_last() else { return };
        let (last_row, mut cases) = (upper_rows.len(), self.row_totals.iter().sum::<usize>());
        for (column, &total) in table.chunks_mut(last_row + 1).zip(&self.column_totals) {
            column[last_row] = total;
        }
        for (i, &row_total) in upper_rows.iter().enumerate() {
            let (mut to_place, mut pool) = (row_total, cases);
            for (j, column) in table.chunks_mut(last_row + 1).enumerate() {
                let in_column = column[last_row];
                let is_forced = pool == 0 || j + 1 == self.column_totals.len();
                column[i] = if is_forced { to_place } else { self.draw_cell(generator, in_column, pool, to_place) };
                column[last_row] -= column[i];
                to_place -= column[i];
                pool -= in_column;
            }
            cases -= row_total;
        }
    }

    /// A hypergeometric draw, by inversion that works outward from the mean on alternate sides.
    fn draw_cell(&self, generator: &mut Generator, white: usize, total: usize, drawn: usize) -> usize {
        let urn = Hypergeometric { white: white as f64, black: (total - white) as f64, drawn: drawn as f64 };
        let (lowest, highest) = ((drawn + white).saturating_sub(total), white.min(drawn));
        let start = (urn.drawn * (urn.white / total as f64) + 0.5) as usize;
        let log_choose =
            |n: usize, k: usize| self.log_factorials[n] - self.log_factorials[k] - self.log_factorials[n - k];
        let at_start = if total <= TABULATED {
            (log_choose(white, start) + log_choose(total - white, drawn - start) - log_choose(total, drawn)).exp()
        } else {
            urn.density(start as f64)
        };
        let mut u = generator.uniform();
        loop {
            let (mut up, mut down, mut up_mass, mut down_mass, mut sum) = (start, start, at_start, at_start, at_start);
            while sum < u && (up < highest || down > lowest) {
                if up < highest {
                    up += 1;
                    up_mass *= step_ratio(urn, up as f64);
                    sum += up_mass;
                    if sum >= u {
                        return up;
                    }
                }
                if down > lowest {
                    down_mass /= step_ratio(urn, down as f64);
                    down -= 1;
                    sum += down_mass;
                }
            }
            if sum >= u {
                return down;
            }
            u = sum * generator.uniform();
        }
    }
}
