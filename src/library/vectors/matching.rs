//! Repeated values, looking values up, and vectors as sets.

use super::as_vector;
use crate::library::prelude::*;
use crate::value::combine;
use crate::value::group::{Groups, match_positions};

builtins! {
    /// The values with repeats left out, or the distinct rows of a matrix.
    ///
    /// > unique(c(3, 1, 3, 2, 1))
    "unique(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ..., MARGIN = 1)" => unique,
        generic, ignores_dots, refuses("nmax");

    /// The distinct rows of a matrix, or with `MARGIN = 2` its distinct columns.
    ///
    /// > unique.matrix(cbind(c(1, 1, 2), 5))
    "unique.matrix(x, incomparables = FALSE, MARGIN = 1, fromLast = FALSE, ...)" =>
        |x, exempt, margin, from_last| unique(x, exempt, from_last, margin), ignores_dots;

    /// Which elements, or rows of a matrix, repeat an earlier one.
    ///
    /// > duplicated(c(3, 1, 3, 2, 1))
    "duplicated(x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ..., MARGIN = 1)" =>
        |x, exempt, from_last, margin| repeats(&x, &exempt, from_last, margin), generic, ignores_dots, refuses("nmax");

    /// The position of the first repeat, or 0 if there is none.
    ///
    /// > anyDuplicated(c(3, 1, 3))
    "anyDuplicated(x, incomparables = FALSE, fromLast = FALSE, ..., MARGIN = 1)" => any_duplicated,
        generic, ignores_dots;

    /// Where each value is first found in `table`.
    ///
    /// > match(c("b", "z"), c("a", "b", "c"))
    "match(x, table, nomatch = NA_integer_, incomparables = NULL)" => positions_in;

    /// Whether each value on the left is among those on the right.
    ///
    /// > c(2, 7) %in% 1:5
    "`%in%`(x, table)" => is_in;

    /// Whether each value of `el` is in `set`, like `%in%`.
    ///
    /// > is.element(2, 1:5)
    "is.element(el, set)" => is_in;

    /// The values that are in either vector, each once.
    ///
    /// > union(1:3, 2:5)
    "union(x, y)" => |x, y| set_operation(x, y, |_, _| true);

    /// The values that are in both vectors, each once.
    ///
    /// > intersect(1:3, 2:5)
    "intersect(x, y)" => |x: Value, y: Value| {
        if x.is_null() || y.is_null() { Ok(Value::Null) } else { set_operation(x, y, |in_x, in_y| in_x && in_y) }
    };

    /// The values of the first vector that are not in the second, each once.
    ///
    /// > setdiff(1:3, 2:5)
    "setdiff(x, y)" => setdiff;

    /// Whether two vectors hold the same values, in any order and however often.
    ///
    /// > setequal(c(1, 2, 2), c(2, 1))
    "setequal(x, y)" => |x, y| Ok(set_operation(x, y, |in_x, in_y| in_x != in_y)?.is_empty());
}

/// Whether each element, or each row or column of a matrix, repeats another.
fn repeats(x: &Value, exempt: &Value, from_last: bool, margin: usize) -> Result<Vec<bool>> {
    let groups = match (x.matrix_shape(), margin) {
        (Some((_, columns)), 1) => Groups::of_rows(&Vec::from_iter((0..columns).map(|j| x.column(j)))),
        (Some((rows, columns)), 2) => {
            let row = |i: usize| x.gather(&Vec::from_iter((0..columns).map(|j| i + j * rows)));
            Groups::of_rows(&Vec::from_iter((0..rows).map(row)))
        }
        (None, 1) if x.extents().len() == 1 => Groups::of(x),
        _ => return Err(Error::unsupported("looking for repeats along anything but the rows or columns of a matrix")),
    };
    let mut kept = groups.firsts;
    if from_last {
        groups.codes.iter().enumerate().for_each(|(i, &code)| kept[code as usize] = i);
    }
    let mut repeats = vec![true; groups.codes.len()];
    kept.into_iter().for_each(|i| repeats[i] = false);
    if !matches!(exempt.view(), View::Logical([] | [Logical::False])) {
        repeats.iter_mut().zip(lookup(x, exempt)?).for_each(|(repeats, exempt)| *repeats &= exempt.is_none());
    }
    Ok(repeats)
}

fn unique(x: Value, exempt: Value, from_last: bool, margin: usize) -> Result<Value> {
    ensure!(x.is_vector() || x.is_null(), "unique() applies only to vectors");
    let repeats = repeats(&x, &exempt, from_last, margin)?;
    let kept: Vec<usize> = (0..repeats.len()).filter(|&i| !repeats[i]).collect();
    match x.matrix_shape() {
        _ if x.is_null() => Ok(x),
        Some(_) if margin == 1 => x.take_rows(&kept),
        Some((rows, _)) => x.take_axes(&[(0..rows).collect(), kept]),
        None => Ok(x.gather(&kept).with_units_of(&x)),
    }
}

fn any_duplicated(x: Value, exempt: Value, from_last: bool, margin: usize) -> Result<usize> {
    let mut repeats = repeats(&x, &exempt, from_last, margin)?.into_iter();
    Ok(if from_last { repeats.rposition(|is| is) } else { repeats.position(|is| is) }.map_or(0, |i| i + 1))
}

fn lookup(x: &Value, table: &Value) -> Result<Vec<Option<u32>>> {
    ensure!(x.kind().max(table.kind()) <= Kind::Expression, "'match' requires vector arguments");
    match_positions(x, table)
}

/// Against text, a date is looked up as it is written.
fn comparable(r: &mut Interpreter, x: Value, other: &Value) -> Result<Value> {
    if x.inherits("Date") && other.is_character() { r.call_on("as.character", &x) } else { Ok(x) }
}

fn positions_in(r: &mut Interpreter, x: Value, table: Value, no_match: Value, exempt: Option<Value>) -> Result<Value> {
    let no_match = no_match.integers()?.first().copied().unwrap_or(NA_INTEGER);
    let x = comparable(r, x, &table)?;
    let mut positions = lookup(&x, &comparable(r, table, &x)?)?;
    if let Some(exempt) = exempt {
        positions.iter_mut().zip(lookup(&x, &exempt)?).for_each(|(found, is)| *found = found.filter(|_| is.is_none()));
    }
    Ok(positions.into_iter().map(|position| position.map_or(no_match, |i| i as i32 + 1)).collect())
}

pub(super) fn is_in(r: &mut Interpreter, x: Value, table: Value) -> Result<Value> {
    let x = comparable(r, x, &table)?;
    Ok(lookup(&x, &comparable(r, table, &x)?)?.into_iter().map(|found| Logical::from(found.is_some())).collect())
}

/// The distinct values of both vectors that `keeps` accepts, given which of the two has them.
fn set_operation(x: Value, y: Value, keeps: impl Fn(bool, bool) -> bool) -> Result<Value> {
    let len = x.len();
    let both = match (x, y) {
        (x, y) if x.is_factor() && y.is_factor() => combine::join_factors(&[&x, &y])?,
        (x, y) if x.has_units() && x.class() == y.class() => {
            combine::concatenate([&x, &y].into_iter())?.with_units_of(&x)
        }
        (x, y) => combine::concatenate([as_vector(x), as_vector(y)].iter())?,
    };
    let groups = Groups::of(&both);
    let mut is_in_y = vec![false; groups.count()];
    groups.codes.iter().skip(len).for_each(|&code| is_in_y[code as usize] = true);
    let kept = groups.firsts.iter().zip(is_in_y).filter(|&(&first, in_y)| keeps(first < len, in_y));
    Ok(if both.is_null() { both } else { both.take(&Vec::from_iter(kept.map(|(&first, _)| first))) })
}

/// Unlike the other set operations, this keeps the type of `x`.
fn setdiff(x: Value, y: Value) -> Result<Value> {
    let x = if x.has_units() && x.class() == y.class() { x } else { as_vector(x) };
    let found = lookup(&x, &y)?;
    let mut kept = Groups::of(&x).firsts;
    kept.retain(|&i| found[i].is_none());
    Ok(if x.is_null() { x } else { x.gather(&kept).with_units_of(&x) })
}
