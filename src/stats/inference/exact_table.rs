//! Fisher's exact test for any two-way table, by the network method of Mehta and Patel (1983).
//!
//! Tables are built column by column. Partial tables that leave the same row totals share a node,
//! and are settled there as soon as bounds show that all, or none, of their completions are as
//! unlikely as the observed table.

use super::EQUALLY_LIKELY;
use super::contingency::Table;
use crate::stats::random::Generator;
use crate::stats::sum::Accumulator;
use rustc_hash::FxHashMap;

/// Some seconds of work, and some hundred megabytes.
const MOST_EDGES: usize = 200_000_000;
const MOST_PATHS: usize = 20_000_000;
const MOST_NODES: usize = 1_000_000;

/// The chance, given the margins, of a table that is no likelier. `None` if there are too many to count.
pub fn p_value(table: &Table) -> Option<f64> {
    let mut margins = [&table.row_totals, &table.column_totals].map(|totals| {
        let mut totals: Vec<usize> = totals.iter().map(|&total| total as usize).filter(|&total| total > 0).collect();
        totals.sort_unstable();
        totals
    });
    margins.sort_by_key(Vec::len);
    let [rows, columns] = margins;
    if rows.len() < 2 {
        return Some(1.0);
    }
    let factorials = LogFactorials::up_to(table.total as usize);
    let observed = factorials.of_margins(&rows, &columns) - factorials.of_counts(&table.counts);
    let mut network = Network { factorials, threshold: observed + EQUALLY_LIKELY.ln(), settled: 0.0, edges: 0 };
    let start = Node { paths: vec![Path { log_probability: 0.0, mass: 1.0 }], bounds: Bounds::CERTAIN };
    let mut nodes = Stage::from_iter([(rows, start)]);
    for j in 0..columns.len() - 1 {
        nodes = network.advance(nodes, columns[j], &columns[j + 1..])?;
    }
    Some(network.settled.min(1.0))
}

pub fn simulated_p_value(table: &Table, generator: &mut Generator, replicates: usize) -> f64 {
    let factorials = LogFactorials::up_to(table.total as usize);
    table.simulate(generator, replicates, |counts| factorials.of_counts(counts))
}

/// The nodes after some columns, by the row totals that remain, in ascending order.
type Stage = FxHashMap<Vec<usize>, Node>;

struct Node {
    paths: Vec<Path>,
    bounds: Bounds,
}

/// Partial tables that each have this probability, and `mass` together.
#[derive(Clone, Copy)]
struct Path {
    log_probability: f64,
    mass: f64,
}

/// Limits on the log probability of any completion.
#[derive(Clone, Copy)]
struct Bounds {
    least: f64,
    most: f64,
}

impl Bounds {
    const CERTAIN: Bounds = Bounds { least: 0.0, most: 0.0 };
}

struct Network {
    factorials: LogFactorials,
    threshold: f64,
    /// The p-value so far.
    settled: f64,
    edges: usize,
}

impl Network {
    fn advance(&mut self, nodes: Stage, column: usize, later_columns: &[usize]) -> Option<Stage> {
        let (mut next, mut stored, mut key) = (Stage::default(), 0, Vec::new());
        for (rows, node) in nodes.into_iter().filter(|(_, node)| !node.paths.is_empty()) {
            let paths = merged(node.paths);
            let mass_below = cumulative_mass(&paths);
            let constant = self.factorials.of_margins(&rows, &[column, rows.iter().sum::<usize>() - column]);
            let mut cells = vec![0; rows.len()];
            fill(&mut cells, &rows, column);
            loop {
                let left = rows.iter().zip(&cells).map(|(row, cell)| row - cell);
                let edge = constant - self.factorials.sum(cells.iter().copied().chain(left.clone()));
                let child = if later_columns.len() > 1 {
                    key.clear();
                    key.extend(left);
                    key.sort_unstable();
                    if !next.contains_key(&key) {
                        let bounds = self.factorials.bounds(&key, later_columns);
                        next.insert(key.clone(), Node { paths: Vec::new(), bounds });
                    }
                    next.get_mut(&key)
                } else {
                    None
                };
                let bounds = child.as_ref().map_or(Bounds::CERTAIN, |child| child.bounds);
                let count_within =
                    |rest| paths.partition_point(|path| path.log_probability + edge + rest <= self.threshold);
                let (extreme, chance) = (count_within(bounds.most), edge.exp());
                if let Some(child) = child {
                    let open = &paths[extreme..count_within(bounds.least).max(extreme)];
                    let extended =
                        |path: &Path| Path { log_probability: path.log_probability + edge, mass: path.mass * chance };
                    child.paths.extend(open.iter().map(extended));
                    stored += open.len();
                }
                self.settled += mass_below[extreme] * chance;
                self.edges += 1;
                if self.edges > MOST_EDGES || stored > MOST_PATHS || next.len() > MOST_NODES {
                    return None;
                }
                if !next_column(&mut cells, &rows) {
                    break;
                }
            }
        }
        Some(next)
    }
}

/// In ascending order, with those of one probability made one.
fn merged(mut paths: Vec<Path>) -> Vec<Path> {
    paths.sort_unstable_by(|a, b| a.log_probability.total_cmp(&b.log_probability));
    paths.dedup_by(|path, kept| {
        let is_same = path.log_probability - kept.log_probability < 1e-9;
        kept.mass += if is_same { path.mass } else { 0.0 };
        is_same
    });
    paths
}

/// The mass of the first 0, 1, 2 and so on.
fn cumulative_mass(paths: &[Path]) -> Vec<f64> {
    running_totals(paths.iter().map(|path| path.mass))
}

fn running_totals(terms: impl Iterator<Item = f64>) -> Vec<f64> {
    let totals = std::iter::once(0.0).chain(terms).scan(Accumulator::default(), |total, term| {
        total.add(term);
        Some(total.total())
    });
    totals.collect()
}

/// Puts `amount` into the earliest cells, each up to its limit.
fn fill(cells: &mut [usize], limits: &[usize], mut amount: usize) {
    for (cell, &limit) in cells.iter_mut().zip(limits) {
        *cell = amount.min(limit);
        amount -= *cell;
    }
}

/// Steps to the next way of sharing the same amount, if there is one.
fn next_column(cells: &mut [usize], limits: &[usize]) -> bool {
    let mut earlier = 0;
    for i in 0..cells.len() {
        if earlier > 0 && cells[i] < limits[i] {
            cells[i] += 1;
            fill(&mut cells[..i], limits, earlier - 1);
            return true;
        }
        earlier += cells[i];
    }
    false
}

struct LogFactorials(Vec<f64>);

impl LogFactorials {
    fn up_to(n: usize) -> LogFactorials {
        LogFactorials(running_totals((1..=n).map(|k| (k as f64).ln())))
    }

    fn sum(&self, counts: impl Iterator<Item = usize>) -> f64 {
        counts.map(|count| self.0[count]).sum()
    }

    fn of_counts(&self, counts: &[f64]) -> f64 {
        self.sum(counts.iter().map(|&count| count as usize))
    }

    /// A table's log probability is this, less the log factorials of its cells.
    fn of_margins(&self, rows: &[usize], columns: &[usize]) -> f64 {
        self.sum(rows.iter().chain(columns).copied()) - self.0[rows.iter().sum::<usize>()]
    }

    /// Both margins must ascend.
    fn bounds(&self, rows: &[usize], columns: &[usize]) -> Bounds {
        let n = rows.iter().sum::<usize>() as f64;
        // With the margins as Lagrange multipliers, each cell is likeliest at the mode of a Poisson count.
        let expected = rows.iter().flat_map(|&row| columns.iter().map(move |&column| row as f64 * column as f64 / n));
        let most_even: f64 = expected.filter(|&e| e > 0.0).map(|e| self.0[e as usize] + e.fract() * e.ln()).sum();
        let most_uneven = self.heaped(rows, columns).min(self.heaped(columns, rows));
        let constant = self.of_margins(rows, columns);
        Bounds { least: constant - most_uneven, most: constant - most_even }
    }

    /// The log factorials if each amount could go to the largest limits, whatever the others took.
    fn heaped(&self, amounts: &[usize], limits: &[usize]) -> f64 {
        let heaps = |&amount: &usize| {
            limits
                .iter()
                .rev()
                .scan(amount, |left, &limit| Some(std::mem::replace(left, left.saturating_sub(limit)).min(limit)))
        };
        self.sum(amounts.iter().flat_map(heaps))
    }
}
