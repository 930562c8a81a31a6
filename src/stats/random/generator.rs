//! The Mersenne Twister of Matsumoto and Nishimura (1998), and the uniform, normal and integer
//! draws that come straight from it.

use crate::stats::distribution::{Formulas, Normal, Tail, to_normal_quantiles};

const WORDS: usize = 624;
const SHIFT: usize = 397;

/// A code that the generator does not touch, the position of the next word, and the words.
pub const STATE_LENGTH: usize = 2 + WORDS;

/// How a uniform draw becomes an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IndexMethod {
    /// Scaling and rounding down, as before R 3.6, which is slightly uneven.
    Rounding,
    Rejection,
}

/// Works in place on a state laid out as `.Random.seed` is.
pub struct Generator<'a> {
    words: &'a mut [i32; WORDS],
    position: usize,
    saved_position: &'a mut i32,
    pub index_method: IndexMethod,
}

impl Drop for Generator<'_> {
    fn drop(&mut self) {
        *self.saved_position = self.position as i32;
    }
}

impl<'a> Generator<'a> {
    pub fn new(state: &'a mut [i32; STATE_LENGTH], index_method: IndexMethod) -> Self {
        let [_, saved_position, words @ ..] = state;
        Generator { words, position: (*saved_position as usize).min(WORDS), saved_position, index_method }
    }

    /// Fills the state from Marsaglia's congruential generator, once that has warmed up.
    pub fn seed(&mut self, seed: i32) {
        let sequence = std::iter::successors(Some(seed), |x| Some(x.wrapping_mul(69069).wrapping_add(1)));
        self.words.iter_mut().zip(sequence.skip(52)).for_each(|(word, x)| *word = x);
        self.position = WORDS;
    }

    /// Makes the next block of words. The loops are split so that each can be vectorised.
    #[inline(never)]
    fn twist(&mut self) {
        let mix = |word: i32, next: i32, far: i32| {
            let joined = (word & i32::MIN) | (next & i32::MAX);
            far ^ (joined.cast_unsigned() >> 1).cast_signed() ^ (-(joined & 1) & 0x9908_B0DF_u32.cast_signed())
        };
        let words = &mut *self.words;
        for i in 0..WORDS - SHIFT {
            words[i] = mix(words[i], words[i + 1], words[i + SHIFT]);
        }
        for i in WORDS - SHIFT..WORDS - 1 {
            words[i] = mix(words[i], words[i + 1], words[i + SHIFT - WORDS]);
        }
        words[WORDS - 1] = mix(words[WORDS - 1], words[0], words[SHIFT - 1]);
        self.position = 0;
    }

    #[inline(always)]
    fn word(&mut self) -> u32 {
        if self.position >= WORDS {
            self.twist();
        }
        self.position += 1;
        temper(self.words[self.position - 1])
    }

    /// The next words of the current block, but no more than `limit`.
    #[inline]
    fn run(&mut self, limit: usize) -> impl ExactSizeIterator<Item = u32> {
        if self.position >= WORDS {
            self.twist();
        }
        let start = self.position;
        self.position = WORDS.min(start + limit);
        self.words[start..self.position].iter().map(|&word| temper(word))
    }

    /// Strictly between 0 and 1.
    #[inline(always)]
    pub fn uniform(&mut self) -> f64 {
        to_unit(self.word())
    }

    /// `transform` of each of `n` uniform draws.
    #[inline]
    pub fn uniforms<T>(&mut self, n: usize, transform: impl Fn(f64) -> T) -> Vec<T> {
        let mut draws = Vec::with_capacity(n);
        while draws.len() < n {
            draws.extend(self.run(n - draws.len()).map(|word| transform(to_unit(word))));
        }
        draws
    }

    /// A standard normal draw, by inversion.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        Normal::STANDARD.point_with_tail(to_fine_unit(self.word(), self.word()), Tail::Lower)
    }

    /// `n` normal draws. Only the uniform ones must be made in order: other threads invert them.
    pub fn normals(&mut self, n: usize, normal: Normal) -> Vec<f64> {
        const BATCH: usize = 1 << 15;
        let invert = move |batch: &mut [f64]| {
            to_normal_quantiles(batch);
            batch.iter_mut().for_each(|z| *z = normal.mean + normal.sd * *z);
        };
        let mut draws = vec![0.0; n];
        if n <= BATCH {
            self.fill_finely(&mut draws);
            invert(&mut draws);
        } else {
            rayon::in_place_scope(|scope| {
                for batch in draws.chunks_mut(BATCH) {
                    self.fill_finely(batch);
                    scope.spawn(move |_| invert(batch));
                }
            });
        }
        draws
    }

    fn fill_finely(&mut self, mut draws: &mut [f64]) {
        while let [first, rest @ ..] = draws {
            // This pair may straddle two blocks. Those that follow it do not.
            *first = to_fine_unit(self.word(), self.word());
            let pairs = self.words[self.position..].as_chunks::<2>().0;
            let (filled, unfilled) = rest.split_at_mut(pairs.len().min(rest.len()));
            filled.iter_mut().zip(pairs).for_each(|(draw, &[a, b])| *draw = to_fine_unit(temper(a), temper(b)));
            self.position += 2 * filled.len();
            draws = unfilled;
        }
    }

    /// One of `0..n`, where `n` is at least 1.
    #[inline]
    pub fn index(&mut self, n: usize) -> usize {
        self.large_index(n as u64) as usize
    }

    #[inline]
    pub fn large_index(&mut self, n: u64) -> u64 {
        if self.index_method == IndexMethod::Rounding {
            let fine = if n > i32::MAX as u64 { self.uniform_of_two_draws() } else { self.uniform() };
            return (n as f64 * fine) as u64;
        }
        loop {
            let candidate = self.candidate(n);
            if candidate < n {
                return candidate;
            }
        }
    }

    /// A draw from below the first power of two that is at least `n`. Each word gives its upper 16 bits.
    #[inline(always)]
    fn candidate(&mut self, n: u64) -> u64 {
        let range = n.next_power_of_two();
        let mut bits = u64::from(self.word() >> 16);
        for _ in 0..range.trailing_zeros() / 16 {
            bits = bits << 16 | u64::from(self.word() >> 16);
        }
        bits & (range - 1)
    }

    /// A draw from `0..size(i)` for each `i` below `count`. Overwriting a reject needs no branch.
    #[inline(always)]
    fn indices_below(&mut self, count: usize, size: impl Fn(usize) -> u32) -> Vec<u32> {
        if self.index_method == IndexMethod::Rounding {
            return (0..count).map(|i| self.index(size(i) as usize) as u32).collect();
        }
        let (mut draws, mut filled) = (vec![0; count], 0);
        while filled < count {
            draws[filled] = self.candidate(size(filled).into()) as u32;
            filled += usize::from(draws[filled] < size(filled));
        }
        draws
    }

    /// Draws from `0..n`, `0..n - 1` and so on, `count` in all, which is at most `n`.
    pub(super) fn shrinking_indices(&mut self, n: u32, count: usize) -> Vec<u32> {
        self.indices_below(count, |i| n - i as u32)
    }

    fn uniform_of_two_draws(&mut self) -> f64 {
        const SCALE: f64 = (1 << 25) as f64;
        ((SCALE * self.uniform()).floor() + self.uniform()) / SCALE
    }

    /// `count` draws from `0..n`, with replacement.
    pub fn indices(&mut self, n: u32, count: usize) -> Vec<u32> {
        let mask = n.next_power_of_two() - 1;
        if self.index_method == IndexMethod::Rounding || mask >= 1 << 15 || count < 8 {
            return self.indices_below(count, |_| n);
        }
        let (mut draws, mut filled) = (vec![0; count], 0);
        while filled < count {
            // Tempering a whole run before any rejection lets it be vectorised.
            let start = filled;
            let run = self.run(count - filled);
            let end = start + run.len();
            draws[start..end].iter_mut().zip(run).for_each(|(draw, word)| *draw = (word >> 16) & mask);
            for i in start..end {
                let candidate = draws[i];
                draws[filled] = candidate;
                filled += usize::from(candidate < n);
            }
        }
        draws
    }
}

#[inline(always)]
fn temper(word: i32) -> u32 {
    let mut y = word.cast_unsigned();
    y ^= y >> 11;
    y ^= (y << 7) & 0x9D2C_5680;
    y ^= (y << 15) & 0xEFC6_0000;
    y ^ (y >> 18)
}

#[inline(always)]
fn to_unit(word: u32) -> f64 {
    const INSTEAD_OF_ZERO: f64 = 0.5 / u32::MAX as f64;
    let u = f64::from(word) / (1_u64 << 32) as f64;
    if u > INSTEAD_OF_ZERO { u } else { INSTEAD_OF_ZERO }
}

/// One word has too few bits to reach far into the normal tails, so a second one refines it.
#[inline(always)]
fn to_fine_unit(coarse: u32, fine: u32) -> f64 {
    (f64::from((coarse >> 5).cast_signed()) + to_unit(fine)) / f64::from(1 << 27)
}
