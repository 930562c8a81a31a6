//! Listing the ways to choose some of a set.

use crate::library::prelude::*;
use crate::value::{checked_length, combine};

builtins! {
    /// Every way to choose `m` of the values, one in each column. A single number stands for `1:x`.
    ///
    /// - FUN: a function to call on each choice.
    ///
    /// > combn(4, 2)
    /// > combn(c(2, 4, 9), 2, mean)
    "combn(x, m, FUN = NULL, simplify = TRUE, ...)" => combinations;
}

fn combinations(
    r: &mut Interpreter,
    x: Value,
    size: i32,
    function: Option<Value>,
    simplifies: bool,
    extra: LazyDots,
) -> Result<Value> {
    let x = match x.as_f64() {
        Some(n) if x.is_numeric() && n >= 1.0 && n.fract() == 0.0 => Value::range(1, checked_length(n)?),
        _ => x,
    };
    let Ok(size) = usize::try_from(size) else { bail!("m < 0") };
    ensure!(size <= x.len(), "n < m");
    let count = super::special::choose(x.len() as f64, size as f64);
    checked_length(count * size as f64)?;
    let positions = choices(x.len(), size);
    if function.is_none() && simplifies {
        return Ok(Value::matrix(x.gather(&positions), size, count as usize).with_units_of(&x));
    }
    let function = function.map(|function| r.function(&function)).transpose()?;
    let result = |i: usize| match (x.take(&positions[i * size..][..size]), &function) {
        (choice, Some(function)) => r.call(function, [choice.into()].into_iter().chain(extra.0.clone()).collect()),
        (choice, None) => Ok(choice),
    };
    let results = (0..count as usize).map(result).collect::<Result<Vec<_>>>()?;
    let Some(first) = results.first().filter(|_| simplifies) else { return Ok(results.into()) };
    ensure!(results.iter().all(|result| result.len() == first.len()), "the results of 'FUN' differ in length");
    let extents = first.extents().into_iter().filter(|_| first.len() != 1).chain([results.len()]);
    Ok(combine::concatenate(results.iter())?.with("dim", extents.map(|extent| extent as i32).collect::<Value>()))
}

/// Every choice of `size` positions below `len`, end to end in dictionary order.
fn choices(len: usize, size: usize) -> Vec<usize> {
    let mut choice: Vec<usize> = (0..size).collect();
    let mut all = choice.clone();
    while let Some(movable) = (0..size).rfind(|&i| choice[i] < len - size + i) {
        let next = choice[movable] + 1;
        choice[movable..].iter_mut().zip(next..).for_each(|(position, next)| *position = next);
        all.extend_from_slice(&choice);
    }
    all
}
