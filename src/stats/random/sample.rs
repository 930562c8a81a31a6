//! Sampling from a finite population, whose members are numbered from 0.

use super::{Generator, IndexMethod};
use rustc_hash::{FxHashMap, FxHashSet};

impl Generator<'_> {
    /// `count` different members of `0..n`: each draw's place is filled by the last one left.
    pub fn distinct_indices(&mut self, n: u32, count: usize) -> Vec<u32> {
        let (mut draws, sizes) = (self.shrinking_indices(n, count), (1..=n).rev());
        if n as usize > 64 * count {
            // Only the places that have changed are stored, so a small sample is quick however large `n` is.
            let mut moved = FxHashMap::default();
            for (place, left) in draws.iter_mut().zip(sizes) {
                let last = moved.get(&(left - 1)).copied().unwrap_or(left - 1);
                *place = moved.insert(*place, last).unwrap_or(*place);
            }
        } else {
            let mut pool: Vec<u32> = (0..n).collect();
            draws.iter_mut().for_each(|place| *place = pool.swap_remove(*place as usize));
        }
        draws
    }

    /// `count` different members of `0..n`, drawing again after each repeat.
    pub fn distinct_indices_by_redrawing(&mut self, n: u64, count: usize) -> Vec<u64> {
        let mut seen = FxHashSet::default();
        std::iter::repeat_with(|| self.large_index(n)).filter(|&index| seen.insert(index)).take(count).collect()
    }

    /// The sum of a random subset of the ranks 1 to `n`.
    pub fn signed_rank(&mut self, n: u32) -> f64 {
        (1..=n).filter(|_| self.uniform() >= 0.5).fold(0.0, |sum, rank| sum + f64::from(rank))
    }

    /// The Mann-Whitney count for a random split of `m + n` ranks.
    pub fn rank_sum(&mut self, m: u32, n: u32) -> f64 {
        let ranks = if m == 0 { Vec::new() } else { self.distinct_indices(m + n, n as usize) };
        ranks.into_iter().zip(0..).fold(0.0, |sum, (rank, least)| sum + f64::from(rank) - f64::from(least))
    }
}

#[derive(Clone, Copy, Debug)]
struct Member {
    index: u32,
    weight: f64,
}

/// Draws with replacement and unequal probabilities.
pub struct WeightedSampler(Method);

enum Method {
    /// The members from the likeliest down, with their cumulative probabilities.
    Inversion(Vec<Member>),
    /// Walker's (1977) table: for each cell, the point beyond which a draw goes to another member.
    Alias(Vec<Member>),
}

impl WeightedSampler {
    /// `weights` must not be negative, and must have a positive sum.
    pub fn new(weights: &[f64]) -> WeightedSampler {
        let mut members = normalised(weights);
        if members.iter().filter(|member| members.len() as f64 * member.weight > 0.1).count() > 200 {
            return WeightedSampler(Method::Alias(alias_table(&members)));
        }
        heapsort_descending(&mut members);
        for i in 1..members.len() {
            members[i].weight += members[i - 1].weight;
        }
        WeightedSampler(Method::Inversion(members))
    }

    #[inline]
    pub fn draw(&self, generator: &mut Generator) -> usize {
        match &self.0 {
            Method::Inversion(members) => {
                let u = generator.uniform();
                members[members[..members.len() - 1].partition_point(|member| member.weight < u)].index as usize
            }
            Method::Alias(cells) => {
                let point = match generator.index_method {
                    IndexMethod::Rounding => generator.uniform() * cells.len() as f64,
                    IndexMethod::Rejection => generator.index(cells.len()) as f64 + generator.uniform(),
                };
                let cell = cells[point as usize];
                if point < cell.weight { point as usize } else { cell.index as usize }
            }
        }
    }
}

/// Draws one at a time, each in proportion to the weights of those that are left.
pub fn weighted_without_replacement(generator: &mut Generator, weights: &[f64], count: usize) -> Vec<u32> {
    let mut members = normalised(weights);
    heapsort_descending(&mut members);
    let (mut tree, mut remaining) = (SumTree::new(&members), 1.0);
    let draw = |_| {
        let member = members[tree.take(remaining * generator.uniform())];
        remaining -= member.weight;
        member.index
    };
    (0..count.min(weights.len())).map(draw).collect()
}

/// Weights in the leaves of a binary tree, where node `i` holds the sum of nodes `2i` and `2i + 1`.
struct SumTree(Vec<f64>);

impl SumTree {
    fn new(members: &[Member]) -> SumTree {
        let leaves = members.len().next_power_of_two();
        let mut nodes = vec![0.0; 2 * leaves];
        nodes[leaves..].iter_mut().zip(members).for_each(|(node, member)| *node = member.weight);
        for i in (1..leaves).rev() {
            nodes[i] = nodes[2 * i] + nodes[2 * i + 1];
        }
        SumTree(nodes)
    }

    /// Removes the first weight at which the running total reaches `target`, and gives its position.
    fn take(&mut self, mut target: f64) -> usize {
        let (leaves, nodes, mut i) = (self.0.len() / 2, &mut self.0, 1);
        while i < leaves {
            i *= 2;
            if nodes[i + 1] > 0.0 && (target > nodes[i] || nodes[i] == 0.0) {
                target -= nodes[i];
                i += 1;
            }
        }
        let position = i - leaves;
        nodes[i] = 0.0;
        while i > 1 {
            i /= 2;
            nodes[i] = nodes[2 * i] + nodes[2 * i + 1];
        }
        position
    }
}

fn normalised(weights: &[f64]) -> Vec<Member> {
    let total: f64 = weights.iter().sum();
    weights.iter().zip(0..).map(|(weight, index)| Member { index, weight: weight / total }).collect()
}

/// Each cell that has too little probability is topped up from one that has too much (Ripley, 1987, 3.13B).
fn alias_table(members: &[Member]) -> Vec<Member> {
    let n = members.len();
    let mut cells: Vec<Member> =
        members.iter().map(|&member| Member { weight: member.weight * n as f64, ..member }).collect();
    let (mut queue, rich): (Vec<usize>, Vec<usize>) = (0..n).partition(|&i| cells[i].weight < 1.0);
    let mut first_rich = queue.len();
    queue.extend(rich.into_iter().rev());
    for turn in 0..n {
        if turn >= first_rich || first_rich == n {
            break;
        }
        let (poor, donor) = (queue[turn], queue[first_rich]);
        cells[poor].index = donor as u32;
        cells[donor].weight += cells[poor].weight - 1.0;
        first_rich += usize::from(cells[donor].weight < 1.0);
    }
    cells.iter_mut().zip(0..).for_each(|(cell, i)| cell.weight += f64::from(i));
    cells
}

/// Williams's heapsort. The order in which it leaves equal weights decides which member a draw gives.
fn heapsort_descending(members: &mut [Member]) {
    for root in (0..members.len() / 2).rev() {
        sift_down(members, root);
    }
    for end in (1..members.len()).rev() {
        members.swap(0, end);
        sift_down(&mut members[..end], 0);
    }
}

fn sift_down(heap: &mut [Member], mut parent: usize) {
    while let Some(left) = heap.get(2 * parent + 1) {
        let child =
            2 * parent + 1 + usize::from(heap.get(2 * parent + 2).is_some_and(|right| right.weight < left.weight));
        if heap[parent].weight <= heap[child].weight {
            return;
        }
        heap.swap(parent, child);
        parent = child;
    }
}
