//! Rank tests for several groups.

use super::means::{Moments, between_groups};
use super::{ChiSquaredTest, FTest};
use crate::stats::describe::{Ranks, ranks};
use crate::stats::sum::sum_of;

/// The ranks of `x` and then `y` among them all.
pub(super) fn pooled_ranks(x: &[f64], y: &[f64]) -> Ranks {
    ranks(&[x, y].concat())
}

/// Kruskal and Wallis (1952), corrected for ties.
pub fn kruskal_wallis(groups: &[Vec<f64>]) -> ChiSquaredTest {
    compare_scores(&ranks(&groups.concat()).ranks, groups)
}

/// Whether the mean scores differ between groups. The scores come group after group.
pub(super) fn compare_scores(scores: &[f64], groups: &[Vec<f64>]) -> ChiSquaredTest {
    let mut rest = scores;
    let moments: Vec<Moments> =
        groups.iter().filter_map(|group| rest.split_off(..group.len())).map(Moments::of).collect();
    let statistic = between_groups(&moments, |group| group.n) / Moments::of(scores).variance();
    ChiSquaredTest { statistic, df: groups.len() as f64 - 1.0 }
}

/// Friedman (1937), corrected for ties. Each block has one value for each treatment.
pub fn friedman(blocks: &[Vec<f64>], treatments: usize) -> ChiSquaredTest {
    let squares = BlockSquares::of(blocks, treatments, &vec![1.0; blocks.len()]);
    let df = treatments as f64 - 1.0;
    ChiSquaredTest { statistic: df * squares.of_totals / squares.of_scores, df }
}

/// Quade (1979), which weights each block by the rank of its range.
pub fn quade(blocks: &[Vec<f64>], treatments: usize) -> FTest {
    let extreme = |block: &[f64], pick: fn(f64, f64) -> f64| block.iter().copied().fold(f64::NAN, pick);
    let spans: Vec<f64> = blocks.iter().map(|block| extreme(block, f64::max) - extreme(block, f64::min)).collect();
    let squares = BlockSquares::of(blocks, treatments, &ranks(&spans).ranks);
    let (b, df) = (blocks.len() as f64, treatments as f64 - 1.0);
    let between = squares.of_totals / b;
    FTest { statistic: (b - 1.0) * between / (squares.of_scores - between), df: [df, (b - 1.0) * df] }
}

/// Sums of squares of the centred and weighted ranks within blocks, and of each treatment's total.
struct BlockSquares {
    of_scores: f64,
    of_totals: f64,
}

impl BlockSquares {
    fn of(blocks: &[Vec<f64>], treatments: usize, weights: &[f64]) -> BlockSquares {
        let (mut totals, mut of_scores) = (vec![0.0; treatments], 0.0);
        for (block, weight) in blocks.iter().zip(weights) {
            for (total, rank) in totals.iter_mut().zip(ranks(block).ranks) {
                let score = weight * (rank - (treatments + 1) as f64 / 2.0);
                *total += score;
                of_scores += score * score;
            }
        }
        BlockSquares { of_scores, of_totals: sum_of(&totals, |total| total * total) }
    }
}
