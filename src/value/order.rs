//! Ordering: the one engine behind `order`, `sort`, `rank`, a factor's levels and `<` on text.

use super::group::Groups;
use super::{Element, Logical, Result, Str, Value, View, bail, ensure};
use icu_collator::{Collator, CollatorBorrowed};
use rayon::slice::ParallelSliceMut;
use std::cmp::Ordering;
use std::sync::LazyLock;

/// Sorts of at least this many elements are shared between threads.
const PARALLEL_SORT: usize = 50_000;

/// Compares text as R does under en_US: `"a" < "B" < "c"`.
pub fn collate(a: &str, b: &str) -> Ordering {
    static COLLATOR: LazyLock<Option<CollatorBorrowed>> =
        LazyLock::new(|| Collator::try_new(Default::default(), Default::default()).ok());
    COLLATOR.as_ref().map_or(Ordering::Equal, |collator| collator.compare(a, b)).then_with(|| a.cmp(b))
}

/// How one column is to be sorted. The default is ascending, with `NA` last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Direction {
    pub is_decreasing: bool,
    pub puts_na_first: bool,
    /// Orders text by its bytes, as `method = "radix"` does.
    pub ignores_locale: bool,
}

/// The positions, from 0, that put `x` in ascending order with `NA` last. Ties keep their order.
pub fn ascending(x: &Value) -> Result<Vec<usize>> {
    order(&[(x, Direction::default())])
}

/// The positions, from 0, that sort by the first column, then the second, and so on. Ties keep their order.
pub fn order(columns: &[(&Value, Direction)]) -> Result<Vec<usize>> {
    let Some(((last, direction), earlier)) = columns.split_last() else { return Ok(Vec::new()) };
    ensure!(earlier.iter().all(|(column, _)| column.len() == last.len()), "argument lengths differ");
    let mut positions = order_of_keys(&sort_keys(last, *direction)?);
    for (column, direction) in earlier.iter().rev() {
        let keys = sort_keys(column, *direction)?;
        positions = order_of_keys(&Vec::from_iter(positions.iter().map(|&i| keys[i])))
            .into_iter()
            .map(|i| positions[i])
            .collect();
    }
    Ok(positions)
}

/// For each element, a number that sorts as it does. Equal elements get equal keys.
pub fn sort_keys(x: &Value, direction: Direction) -> Result<Vec<u64>> {
    fn each<T: Element>(elements: &[T], direction: Direction, key: impl Fn(usize, &T) -> u64) -> Vec<u64> {
        let na_key = if direction.puts_na_first { 0 } else { u64::MAX };
        let flip = if direction.is_decreasing { u64::MAX } else { 0 };
        elements.iter().enumerate().map(|(i, x)| if x.is_na() { na_key } else { key(i, x) ^ flip }).collect()
    }
    Ok(match x.view() {
        View::Logical(xs) => each(xs, direction, |_, &x: &Logical| 1 + x as u64),
        View::Integer(xs) => each(xs, direction, |_, &x| u64::from(x.abs_diff(i32::MIN))),
        View::Double(xs) => each(xs, direction, |_, &x| double_key(x)),
        View::Character(xs) => {
            let groups = Groups::of(x);
            let ranks = text_ranks(&groups.firsts.iter().map(|&i| &xs[i]).collect::<Vec<_>>(), direction);
            each(xs, direction, |i, _| ranks[groups.codes[i] as usize])
        }
        View::List(_) => bail!("unimplemented type '{}' in 'orderVector1'", x.kind().name()),
    })
}

fn double_key(x: f64) -> u64 {
    let bits = (x + 0.0).to_bits();
    if x < 0.0 { !bits } else { bits | 1 << 63 }
}

/// The rank, from 1, of each of some distinct strings.
fn text_ranks(distinct: &[&Str], direction: Direction) -> Vec<u64> {
    let compare = if direction.ignores_locale { str::cmp } else { collate };
    let mut sorted: Vec<usize> = (0..distinct.len()).collect();
    sort_by(&mut sorted, |&a, &b| compare(distinct[a], distinct[b]));
    let mut ranks = vec![0; distinct.len()];
    sorted.into_iter().zip(1..).for_each(|(i, rank)| ranks[i] = rank);
    ranks
}

/// The elements of a numeric vector in order, without `NA`. `None` for any other vector.
pub fn sorted_numbers(x: &Value, is_decreasing: bool) -> Option<Value> {
    let mut known: Vec<f64> = x.slice::<f64>()?.iter().copied().filter(|x| !x.is_nan()).collect();
    sort_by(&mut known, f64::total_cmp);
    if is_decreasing {
        known.reverse();
    }
    Some(known.into())
}

/// The positions, from 0, that put `keys` in ascending order. Ties keep their order.
pub fn order_of_keys(keys: &[u64]) -> Vec<usize> {
    let mut pairs: Vec<u128> = keys.iter().enumerate().map(|(i, &key)| u128::from(key) << 64 | i as u128).collect();
    sort_by(&mut pairs, u128::cmp);
    pairs.into_iter().map(|pair| pair as usize).collect()
}

fn sort_by<T: Send>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering + Sync) {
    if items.len() < PARALLEL_SORT { items.sort_unstable_by(compare) } else { items.par_sort_unstable_by(compare) }
}
