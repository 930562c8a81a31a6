//! Sharing a loop over a long vector between threads.

use rayon::prelude::*;

/// Shorter vectors are done before another thread has woken.
const THRESHOLD: usize = 1 << 17;

const BLOCK: usize = 1 << 14;

/// Calls `work` on each block of `target`, with the position at which the block starts.
/// `work` is a trait object so that rayon's machinery is compiled once for each element type.
#[inline]
pub fn in_blocks<T: Send>(target: &mut [T], work: &(dyn Fn(usize, &mut [T]) + Sync)) {
    #[inline(never)]
    fn share<T: Send>(target: &mut [T], work: &(dyn Fn(usize, &mut [T]) + Sync)) {
        target.par_chunks_mut(BLOCK).enumerate().for_each(|(i, block)| work(i * BLOCK, block));
    }
    if target.len() < THRESHOLD { work(0, target) } else { share(target, work) }
}

/// `function` of each element.
#[inline]
pub fn map<A: Copy + Sync, B: Clone + Default + Send>(elements: &[A], function: impl Fn(A) -> B + Sync) -> Vec<B> {
    let mut results = vec![B::default(); elements.len()];
    in_blocks(&mut results, &|start, block| {
        block.iter_mut().zip(&elements[start..]).for_each(|(result, &x)| *result = function(x));
    });
    results
}

/// Sorts by splitting at the median until each thread has a part of its own.
pub fn sort(words: &mut [u64]) {
    fn sort_on(words: &mut [u64], threads: usize) {
        if threads < 2 || words.len() < THRESHOLD {
            return words.sort_unstable();
        }
        let (low, _, high) = words.select_nth_unstable(words.len() / 2);
        rayon::join(|| sort_on(low, threads.div_ceil(2)), || sort_on(high, threads.div_ceil(2)));
    }
    if !words.is_sorted() {
        sort_on(words, if words.len() < THRESHOLD { 1 } else { rayon::current_num_threads() });
    }
}
