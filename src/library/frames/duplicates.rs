//! Repeated rows of a data frame.

use super::matrix::flattened;
use super::view;
use crate::library::prelude::*;
use crate::value::group::Groups;

builtins! {
    /// Which rows of a data frame repeat an earlier row.
    ///
    /// > duplicated(data.frame(x = c(1, 1, 2), y = c("a", "a", "a")))
    "duplicated.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)"
        => |x: Value, from_last| repeats(view(&x)?, from_last), ignores_dots, refuses("incomparables");

    /// A data frame without the rows that repeat an earlier row.
    ///
    /// > unique(data.frame(x = c(1, 1, 2), y = c("a", "a", "a")))
    "unique.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)" => unique, ignores_dots, refuses("incomparables");

    /// The number of the first row that repeats an earlier one, or 0.
    ///
    /// > anyDuplicated(data.frame(x = c(1, 1, 2)))
    "anyDuplicated.data.frame(x, incomparables = FALSE, fromLast = FALSE, ...)"
        => first_repeat, ignores_dots, refuses("incomparables");
}

fn repeats(frame: Frame, from_last: bool) -> Result<Vec<bool>> {
    let columns = flattened(frame, &mut |column| Ok(column.clone()))?;
    let groups = Groups::of_rows(&columns.into_iter().map(|column| column.cells).collect::<Vec<_>>());
    let mut kept = groups.firsts;
    if from_last {
        groups.codes.iter().enumerate().for_each(|(i, &group)| kept[group as usize] = i);
    }
    Ok(groups.codes.iter().enumerate().map(|(i, &group)| kept[group as usize] != i).collect())
}

fn unique(x: Value, from_last: bool) -> Result<Value> {
    let repeats = repeats(view(&x)?, from_last)?;
    view(&x)?.take_rows(&Vec::from_iter((0..repeats.len()).filter(|&i| !repeats[i])))
}

fn first_repeat(x: Value, from_last: bool) -> Result<usize> {
    let mut repeats = repeats(view(&x)?, from_last)?.into_iter();
    let position = if from_last { repeats.rposition(|repeats| repeats) } else { repeats.position(|repeats| repeats) };
    Ok(position.map_or(0, |i| i + 1))
}
