//! Ordering: the one engine behind `order`, `sort`, `rank`, a factor's levels and `<` on text.

use super::group::Groups;
use super::{Element, Logical, Result, Str, Value, View, bail, error, parallel};
use icu_collator::{Collator, CollatorBorrowed};
use std::cmp::Ordering;
use std::sync::LazyLock;

static COLLATOR: LazyLock<Option<CollatorBorrowed>> =
    LazyLock::new(|| Collator::try_new(Default::default(), Default::default()).ok());

const SIGN_BIT: u64 = 1 << 63;

/// Compares text as R does under en_US: `"a" < "B" < "c"`.
pub fn collate(a: &str, b: &str) -> Ordering {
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
    if let Some((other, _)) = earlier.iter().find(|(column, _)| column.len() != last.len()) {
        let lengths = format!("one vector has {} values, and another has {}", other.len(), last.len());
        return Err(error!("argument lengths differ").help(lengths));
    }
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
        View::Integer(xs) => each(xs, direction, |_, &x| integer_key(x)),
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
    if x < 0.0 { !bits } else { bits | SIGN_BIT }
}

fn key_to_double(key: u64) -> f64 {
    f64::from_bits(if key < SIGN_BIT { !key } else { key ^ SIGN_BIT })
}

/// The rank, from 1, of each of some distinct strings.
fn text_ranks(distinct: &[&Str], direction: Direction) -> Vec<u64> {
    // Collation keys compare as bytes, which is far quicker than collating each pair.
    let keys = parallel::map(distinct, |text| {
        let mut key = Vec::with_capacity(2 * text.len() + 8);
        if let Some(collator) = COLLATOR.as_ref().filter(|_| !direction.ignores_locale) {
            let Ok(()) = collator.write_sort_key_to(text, &mut key);
        }
        key
    });
    let mut sorted = Vec::from_iter(keys.iter().zip(distinct).map(|(key, text)| (&key[..], text.as_str())).zip(0..));
    sorted.sort_unstable();
    let mut ranks = vec![0; distinct.len()];
    sorted.into_iter().zip(1..).for_each(|((_, i), rank)| ranks[i] = rank);
    ranks
}

/// The elements of a numeric vector in order, without `NA`. `None` for any other vector.
pub fn sorted_numbers(x: &Value, is_decreasing: bool) -> Option<Value> {
    fn sorted<T: Element + Copy>(
        xs: &[T],
        is_decreasing: bool,
        key: impl Fn(T) -> u64,
        back: impl Fn(u64) -> T,
    ) -> Value {
        let flip = if is_decreasing { u64::MAX } else { 0 };
        let mut keys = Vec::with_capacity(xs.len());
        keys.extend(xs.iter().filter(|x| !x.is_na()).map(|&x| key(x) ^ flip));
        parallel::sort(&mut keys);
        keys.into_iter().map(|key| back(key ^ flip)).collect()
    }
    match x.view() {
        View::Double(xs) => Some(sorted(xs, is_decreasing, double_key, key_to_double)),
        View::Integer(xs) => {
            Some(sorted(xs, is_decreasing, integer_key, |key| i32::MIN.wrapping_add_unsigned(key as u32)))
        }
        _ => None,
    }
}

fn integer_key(x: i32) -> u64 {
    x.abs_diff(i32::MIN).into()
}

/// The positions, from 0, that put `keys` in ascending order. Ties keep their order.
pub fn order_of_keys(keys: &[u64]) -> Vec<usize> {
    let (least, most) = keys.iter().fold((u64::MAX, 0), |(least, most), &key| (key.min(least), key.max(most)));
    let spread = most.saturating_sub(least);
    if spread < keys.len() as u64 {
        return order_by_counting(keys.iter().map(|key| (key - least) as usize), spread as usize + 1);
    }
    // Each word is as much of a key as fits above its position, so that one plain sort does nearly everything.
    let position_bits = usize::BITS - keys.len().leading_zeros();
    let lost_bits = position_bits.saturating_sub(spread.leading_zeros());
    let position = |word: u64| (word & ((1 << position_bits) - 1)) as usize;
    let mut words =
        Vec::from_iter(keys.iter().zip(0..).map(|(key, i)| (key - least) >> lost_bits << position_bits | i));
    parallel::sort(&mut words);
    if lost_bits > 0 {
        let alike = words.chunk_by_mut(|a, b| a >> position_bits == b >> position_bits);
        alike.filter(|run| run.len() > 1).for_each(|run| run.sort_by_key(|&word| keys[position(word)]));
    }
    words.into_iter().map(position).collect()
}

/// A radix sort with a single digit, for keys below a small `bound`.
fn order_by_counting(keys: impl ExactSizeIterator<Item = usize> + Clone, bound: usize) -> Vec<usize> {
    let (mut next, mut total) = (super::group::sizes(keys.clone(), bound), 0);
    next.iter_mut().for_each(|slot| (*slot, total) = (total, total + *slot));
    let mut positions = vec![0; keys.len()];
    for (i, key) in keys.enumerate() {
        positions[next[key]] = i;
        next[key] += 1;
    }
    positions
}
