//! Summaries of one sample. The values must not include `NaN`, unless a function says otherwise.

pub mod bandwidth;
pub mod density;
pub mod distance;

use super::sum::{accumulate_pairs, mean};

/// With n - 1 in the denominator. `NaN` for fewer than two values, or if any is `NaN`.
pub fn variance(xs: &[f64]) -> f64 {
    let centre = mean(xs);
    accumulate_pairs(xs, xs, |x, _| (x - centre) * (x - centre)).divided_by(xs.len().saturating_sub(1) as f64)
}

pub fn sd(xs: &[f64]) -> f64 {
    variance(xs).sqrt()
}

pub fn sorted(xs: &[f64]) -> Vec<f64> {
    let mut keys = sort_keys(xs);
    keys.sort_unstable();
    keys.into_iter().map(from_sort_key).collect()
}

/// Integers in the same order as the doubles, which compare faster.
fn sort_keys(xs: &[f64]) -> Vec<i64> {
    xs.iter().map(|&x| sort_key(x)).collect()
}

#[inline]
fn sort_key(x: f64) -> i64 {
    // Adding zero turns -0 into 0, so that they tie.
    flip_if_negative((x + 0.0).to_bits().cast_signed())
}

#[inline]
fn from_sort_key(key: i64) -> f64 {
    f64::from_bits(flip_if_negative(key).cast_unsigned())
}

#[inline]
fn flip_if_negative(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// What would stand at each of `positions` (from 0) if `xs` were sorted, found by selection.
pub fn order_statistics(xs: &[f64], positions: &[usize]) -> Vec<f64> {
    if xs.is_empty() {
        return vec![f64::NAN; positions.len()];
    }
    let (mut keys, mut wanted) = (sort_keys(xs), positions.to_vec());
    wanted.sort_unstable();
    wanted.dedup();
    select(&mut keys, 0, &wanted);
    positions.iter().map(|&position| from_sort_key(keys[position])).collect()
}

/// Puts the right key at each of the increasing `wanted` positions. `keys` starts at `offset`.
fn select(keys: &mut [i64], offset: usize, wanted: &[usize]) {
    const WORTH_A_THREAD: usize = 100_000;
    let (before, [middle, after @ ..]) = wanted.split_at(wanted.len() / 2) else { return };
    let (lower, _, upper) = keys.select_nth_unstable(middle - offset);
    if lower.len().min(upper.len()) > WORTH_A_THREAD {
        rayon::join(|| select(lower, offset, before), || select(upper, middle + 1, after));
    } else {
        select(lower, offset, before);
        select(upper, middle + 1, after);
    }
}

/// `NaN` for no values.
pub fn median(xs: &[f64]) -> f64 {
    if xs.is_empty() {
        return f64::NAN;
    }
    let mut keys = sort_keys(xs);
    let (lower, &mut middle, _) = keys.select_nth_unstable(xs.len() / 2);
    let partner = if xs.len() % 2 == 1 { None } else { lower.iter().copied().max() };
    from_sort_key(middle).midpoint(from_sort_key(partner.unwrap_or(middle)))
}

/// Tukey's minimum, lower hinge, median, upper hinge and maximum.
pub fn fivenum(xs: &[f64]) -> [f64; 5] {
    let positions = fivenum_positions(xs.len()).map(|position| [position as usize, position.ceil() as usize]);
    let neighbours = order_statistics(xs, positions.as_flattened());
    std::array::from_fn(|i| neighbours[2 * i].midpoint(neighbours[2 * i + 1]))
}

/// Where the five numbers stand among `n` sorted values, from 0. Some may be halfway between two.
pub fn fivenum_positions(n: usize) -> [f64; 5] {
    let last = n.saturating_sub(1) as f64;
    let hinge = (last / 2.0).floor() / 2.0;
    [0.0, hinge, last / 2.0, last - hinge, last]
}

/// One of the nine definitions in Hyndman and Fan (1996), "Sample quantiles in statistical packages".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuantileType(i32);

impl QuantileType {
    pub const DEFAULT: QuantileType = QuantileType(7);

    pub fn new(number: i32) -> Option<QuantileType> {
        (1..=9).contains(&number).then_some(QuantileType(number))
    }

    /// Whether every quantile is one of the values.
    pub fn picks_a_value(self) -> bool {
        matches!(self.0, 1 | 3)
    }

    /// The rank (from 1) of the value at or below the quantile, and the weight of the next value.
    fn locate(self, n: f64, p: f64) -> (f64, f64) {
        // A position that is whole but for rounding counts as whole.
        const FUZZ: f64 = 4.0 * f64::EPSILON;
        let between = |a: f64| a + p * (n + 1.0 - a - a);
        let position = match self.0 {
            3 => n * p - 0.5,
            5 => between(0.5),
            6 => between(0.0),
            7 => 1.0 + (n - 1.0) * p,
            8 => between(1.0 / 3.0),
            9 => between(3.0 / 8.0),
            _ => n * p,
        };
        let rank = (if self.0 == 7 { position } else { position * (1.0 + FUZZ) }).floor();
        let excess = position - rank;
        let weight = match self.0 {
            1..=3 if excess > 0.0 => 1.0,
            1 => 0.0,
            2 => 0.5,
            3 => rank.rem_euclid(2.0),
            7 => excess,
            _ if excess < FUZZ => 0.0,
            _ => excess,
        };
        (rank, weight)
    }
}

/// The quantiles at `probabilities`, which lie between 0 and 1. `NaN` for no values.
pub fn quantiles(xs: &[f64], probabilities: &[f64], definition: QuantileType) -> Vec<f64> {
    let places = probabilities.iter().map(|&p| definition.locate(xs.len() as f64, p));
    let position = |rank: f64| (rank as usize).min(xs.len()).saturating_sub(1);
    let positions: Vec<usize> = places.clone().flat_map(|(rank, _)| [position(rank), position(rank + 1.0)]).collect();
    let neighbours = order_statistics(xs, &positions);
    let blend = |(&[below, above], (_, weight)): (&[f64; 2], (f64, f64))| match weight {
        1.0 => above,
        _ if weight == 0.0 || below == above => below,
        _ => (1.0 - weight) * below + weight * above,
    };
    neighbours.as_chunks().0.iter().zip(places).map(blend).collect()
}

pub fn iqr(xs: &[f64]) -> f64 {
    let quartiles = quantiles(xs, &[0.25, 0.75], QuantileType::DEFAULT);
    quartiles[1] - quartiles[0]
}

pub struct Ranks {
    /// From 1, with tied values sharing the mean of their ranks.
    pub ranks: Vec<f64>,
    /// The size of each group of two or more equal values.
    pub tie_sizes: Vec<usize>,
}

pub fn ranks(xs: &[f64]) -> Ranks {
    let mut order: Vec<(i64, usize)> = xs.iter().map(|&x| sort_key(x)).zip(0..).collect();
    order.sort_unstable_by_key(|&(key, _)| key);
    let (mut ranks, mut tie_sizes, mut ranked) = (vec![0.0; xs.len()], Vec::new(), 0);
    for group in order.chunk_by(|a, b| a.0 == b.0) {
        let rank = ranked as f64 + (group.len() + 1) as f64 / 2.0;
        group.iter().for_each(|&(_, i)| ranks[i] = rank);
        ranked += group.len();
        if group.len() > 1 {
            tie_sizes.push(group.len());
        }
    }
    Ranks { ranks, tie_sizes }
}

/// The probabilities at which a quantile plot sets `n` ordered values (Blom, 1958).
pub fn plotting_positions(n: usize) -> Vec<f64> {
    offset_plotting_positions(n, if n <= 10 { 3.0 / 8.0 } else { 0.5 })
}

pub fn offset_plotting_positions(n: usize, offset: f64) -> Vec<f64> {
    (1..=n).map(|i| (i as f64 - offset) / (n as f64 + 1.0 - 2.0 * offset)).collect()
}
