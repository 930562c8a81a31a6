//! Hashing and grouping: the one engine behind `unique`, `match`, `factor`, `table`, `split` and `merge`.

use super::{Kind, NA_INTEGER, Result, Str, Value, View, deparse, is_na_real};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Equal elements gathered into groups, which are numbered from 0 in order of first appearance.
/// `NA` is a value like any other.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// The group of each element.
    pub codes: Vec<u32>,
    /// The position of the first element of each group.
    pub firsts: Vec<usize>,
}

impl Groups {
    pub fn of(x: &Value) -> Groups {
        match x.view() {
            View::Logical(xs) => Groups::by_index(xs.iter().map(|&x| x as usize), 3),
            View::Integer(xs) => Groups::of_integers(xs),
            View::Double(xs) => Groups::by_key(xs.iter().map(|&x| double_key(x))),
            View::Character(xs) => Groups::by_key(xs.iter()),
            View::List(items) => Groups::of_items(items),
        }
    }

    /// The groups of equal rows in some columns of one length.
    pub fn of_rows(columns: &[Value]) -> Groups {
        columns.iter().map(Groups::of).reduce(|left, right| left.crossed(&right)).unwrap_or_default()
    }

    pub fn by_key<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Groups {
        let mut known = FxHashMap::default();
        let mut firsts = Vec::new();
        let codes =
            keys.enumerate().map(|(i, key)| *known.entry(key).or_insert_with(|| open_group(&mut firsts, i))).collect();
        Groups { codes, firsts }
    }

    /// Keys below a small `bound` need no hashing.
    fn by_index(keys: impl Iterator<Item = usize>, bound: usize) -> Groups {
        let mut known = vec![u32::MAX; bound];
        let mut firsts = Vec::new();
        let code = |(i, key): (usize, usize)| {
            if known[key] == u32::MAX {
                known[key] = open_group(&mut firsts, i);
            }
            known[key]
        };
        Groups { codes: keys.enumerate().map(code).collect(), firsts }
    }

    fn of_integers(xs: &[i32]) -> Groups {
        let least = xs.iter().map(|&x| if x == NA_INTEGER { i32::MAX } else { x }).min().unwrap_or(0);
        let spread = xs.iter().max().map_or(0, |&most| most.max(least).abs_diff(least) as usize);
        if !is_dense(spread, xs.len()) {
            return Groups::by_key(xs.iter().copied());
        }
        Groups::by_index(
            xs.iter().map(|&x| if x == NA_INTEGER { spread + 1 } else { x.abs_diff(least) as usize }),
            spread + 2,
        )
    }

    /// The text of an item serves as its hash, and `identical` has the last word.
    fn of_items(items: &[Value]) -> Groups {
        let mut known: FxHashMap<Vec<String>, Vec<u32>> = FxHashMap::default();
        let mut firsts: Vec<usize> = Vec::new();
        let code = |(i, item): (usize, &Value)| {
            let lookalikes = known.entry(deparse::lines(item, deparse::Detail::Plain, usize::MAX)).or_default();
            lookalikes.iter().copied().find(|&code| items[firsts[code as usize]].identical(item)).unwrap_or_else(|| {
                lookalikes.push(open_group(&mut firsts, i));
                firsts.len() as u32 - 1
            })
        };
        Groups { codes: items.iter().enumerate().map(code).collect(), firsts }
    }

    /// The groups of elements that agree in both groupings.
    pub fn crossed(&self, other: &Groups) -> Groups {
        let keys =
            self.codes.iter().zip(&other.codes).map(|(&a, &b)| u64::from(a) * other.count() as u64 + u64::from(b));
        match self.count().checked_mul(other.count()) {
            Some(bound) if is_dense(bound, self.codes.len()) => Groups::by_index(keys.map(|key| key as usize), bound),
            _ => Groups::by_key(keys),
        }
    }

    pub fn count(&self) -> usize {
        self.firsts.len()
    }

    /// Whether element `i` repeats an earlier one.
    pub fn is_duplicate(&self, i: usize) -> bool {
        self.firsts[self.codes[i] as usize] != i
    }

    /// The positions in each group.
    pub fn members(&self) -> Vec<Vec<usize>> {
        members(self.codes.iter().map(|&code| code as usize), self.count())
    }
}

/// The positions that have each of the codes `0..count`. Any other code belongs to no group.
pub fn members(codes: impl Iterator<Item = usize> + Clone, count: usize) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = sizes(codes.clone(), count).into_iter().map(Vec::with_capacity).collect();
    codes.enumerate().filter(|&(_, code)| code < count).for_each(|(i, code)| groups[code].push(i));
    groups
}

/// How often each of the codes `0..count` occurs.
pub fn sizes(codes: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut sizes = vec![0; count];
    codes.filter(|&code| code < count).for_each(|code| sizes[code] += 1);
    sizes
}

/// Where each element of `x` first occurs in `table`, counted from 0. Factors match by their labels.
pub fn match_positions(x: &Value, table: &Value) -> Result<Vec<Option<u32>>> {
    if let Some(factor) = super::Factor::view(x) {
        let labels: Value = factor.levels.iter().cloned().chain([Str::NA]).collect();
        let by_level = match_positions(&labels, table)?;
        return Ok(factor.indices().map(|level| by_level[level.min(factor.levels.len())]).collect());
    }
    let table = table.defactored();
    Ok(match x.kind().max(table.kind()) {
        Kind::Null | Kind::Logical | Kind::Integer => look_up(&x.integers()?, &table.integers()?, |&x| x),
        Kind::Double => look_up(&x.doubles()?, &table.doubles()?, |&x| double_key(x)),
        _ => look_up(&x.strings()?, &table.strings()?, |x| x),
    })
}

fn look_up<'a, T, K: Hash + Eq>(wanted: &'a [T], table: &'a [T], key: impl Fn(&'a T) -> K) -> Vec<Option<u32>> {
    /// With this few on either side, searching is quicker than hashing.
    const FEW: usize = 4;
    if wanted.len().min(table.len()) <= FEW {
        let search = |wanted: K| table.iter().position(|entry| key(entry) == wanted).map(|i| i as u32);
        return wanted.iter().map(|x| search(key(x))).collect();
    }
    let known: FxHashMap<K, u32> = table.iter().enumerate().rev().map(|(i, entry)| (key(entry), i as u32)).collect();
    wanted.iter().map(|x| known.get(&key(x)).copied()).collect()
}

fn open_group(firsts: &mut Vec<usize>, first: usize) -> u32 {
    firsts.push(first);
    firsts.len() as u32 - 1
}

fn is_dense(bound: usize, len: usize) -> bool {
    bound <= len.saturating_mul(4) + 256
}

/// Equal doubles get equal keys: 0 and -0, every `NA`, and every other `NaN`.
fn double_key(x: f64) -> u64 {
    let bits = if x.is_nan() { u64::MAX - u64::from(is_na_real(x)) } else { (x + 0.0).to_bits() };
    // Whole numbers differ only in their high bits, which the hash function would waste.
    bits ^ (bits >> 32)
}
