//! Recycling: pairing the elements of two vectors, and deciding what the result keeps of each.

use super::{Element, Result, Value, ensure, error, parallel, warn};

/// `combine` of each pair, with the shorter vector repeated. It is empty if either is.
#[inline]
pub fn zip<A, B, C>(left: &[A], right: &[B], mut combine: impl FnMut(&A, &B) -> C) -> Vec<C> {
    match (left, right) {
        ([], _) | (_, []) => Vec::new(),
        (_, [b]) => left.iter().map(|a| combine(a, b)).collect(),
        ([a], _) => right.iter().map(|b| combine(a, b)).collect(),
        _ if left.len() == right.len() => left.iter().zip(right).map(|(a, b)| combine(a, b)).collect(),
        _ => {
            let len = left.len().max(right.len());
            let mut result = Vec::with_capacity(len);
            result.extend(left.iter().cycle().zip(right.iter().cycle()).take(len).map(|(a, b)| combine(a, b)));
            result
        }
    }
}

/// Updates each element of `target` from its partner in `other`, which is no longer and not empty.
#[inline]
pub fn zip_into<A, B>(target: &mut [A], other: &[B], mut update: impl FnMut(&mut A, &B)) {
    match other {
        [b] => target.iter_mut().for_each(|a| update(a, b)),
        _ => target
            .chunks_mut(other.len().max(1))
            .for_each(|run| run.iter_mut().zip(other).for_each(|(a, b)| update(a, b))),
    }
}

/// Like [`zip`], for plain numbers and a pure function, so that threads can share the work.
#[inline]
pub fn zip_numbers<A, C>(left: &[A], right: &[A], combine: impl Fn(A, A) -> C + Sync) -> Vec<C>
where
    A: Copy + Sync,
    C: Clone + Default + Send,
{
    match (left, right) {
        (_, &[b]) => parallel::map(left, |a| combine(a, b)),
        (&[a], _) => parallel::map(right, |b| combine(a, b)),
        _ if left.len() == right.len() => {
            let mut results = vec![C::default(); left.len()];
            parallel::in_blocks(&mut results, &|start, block| {
                let pairs = left[start..].iter().zip(&right[start..]);
                block.iter_mut().zip(pairs).for_each(|(result, (&a, &b))| *result = combine(a, b));
            });
            results
        }
        _ => zip(left, right, |&a, &b| combine(a, b)),
    }
}

/// Like [`zip_into`], for doubles and a pure function, so that threads can share the work.
#[inline]
pub fn update_doubles(target: &mut [f64], other: &[f64], combine: impl Fn(f64, f64) -> f64 + Sync) {
    let update = |a: &mut f64, &b: &f64| *a = combine(*a, b);
    match other.len() {
        1 => parallel::in_blocks(target, &|_, block| zip_into(block, other, update)),
        len if len == target.len() => {
            parallel::in_blocks(target, &|start, block| zip_into(block, &other[start..], update))
        }
        _ => zip_into(target, other, update),
    }
}

/// The length to which several vectors recycle.
pub fn common_length(lengths: impl IntoIterator<Item = usize>) -> usize {
    lengths.into_iter().try_fold(0, |longest, len| (len > 0).then_some(longest.max(len))).unwrap_or(0)
}

/// `elements` repeated or cut to `len`. An empty vector gives `NA`s.
pub fn to_length<T: Element>(elements: &[T], len: usize) -> Vec<T> {
    match elements {
        [] => vec![T::na(); len],
        [only] => vec![only.clone(); len],
        _ => {
            let mut result = Vec::with_capacity(len);
            while result.len() < len {
                result.extend_from_slice(&elements[..elements.len().min(len - result.len())]);
            }
            result
        }
    }
}

/// Each element repeated `times` times in turn.
pub fn each<T: Clone>(elements: &[T], times: usize) -> Vec<T> {
    let mut result = Vec::with_capacity(elements.len() * times);
    elements.iter().for_each(|x| result.resize(result.len() + times, x.clone()));
    result
}

impl Value {
    /// The elements repeated or cut to `len`, keeping a factor's levels or a date's class.
    pub fn recycled(&self, len: usize) -> Value {
        super::with_elements!(self, elements => Value::from(to_length(elements, len))).with_meaning_of(self)
    }
}

/// Whether `x` is an array of one cell, such as `t(e) %*% e`, that is to be recycled over a longer vector.
pub fn is_lone_array(x: &Value, other: &Value) -> bool {
    x.dim().is_some() && x.len() == 1 && other.len() > 1 && other.dim().is_none()
}

/// Checks that the operands of a binary operator fit together, warning as R does when they only just do.
pub fn check_operands(left: &Value, right: &Value) -> Result<()> {
    let (short, long) = (left.len().min(right.len()), left.len().max(right.len()));
    match (left.dim(), right.dim()) {
        (Some(a), Some(b)) if a != b => {
            let [a, b] = [a, b].map(|dim| Vec::from_iter(dim.iter().map(i32::to_string)).join(" by "));
            return Err(error!("non-conformable arrays").help(format!("one is {a}, and the other is {b}")));
        }
        (Some(_), Some(_)) => {}
        (None, None) => {}
        _ => {
            let cells = if left.dim().is_some() { left.len() } else { right.len() };
            ensure!(cells == long || cells <= 1, "dims [product {cells}] do not match the length of object [{long}]");
        }
    }
    if short > 1 && long % short != 0 {
        warn("longer object length is not a multiple of shorter object length");
    }
    Ok(())
}

/// The attributes that `wanted` picks from the operands, the left one's winning, ready to be set on
/// a result of length `len`. An operand that was recycled gives none.
pub fn inherited_attributes(left: &Value, right: &Value, wanted: impl Fn(&str) -> bool) -> super::Attributes {
    let len = common_length([left.len(), right.len()]);
    let donors = || [left, right].into_iter().filter(|operand| operand.len() == len);
    let is_array = left.dim().or(right.dim()).is_some();
    let mut attributes = super::Attributes::default();
    for (name, value) in donors().flat_map(Value::attrs) {
        if wanted(name) && attributes.get(name).is_none() && !(is_array && name == "names") {
            attributes.set(name, value.clone());
        }
    }
    attributes
}
