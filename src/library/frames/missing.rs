//! Cases with missing values.

use crate::library::prelude::*;

builtins! {
    /// Which rows have no missing value.
    ///
    /// > complete.cases(data.frame(x = c(1, NA, 3), y = c("a", "b", NA)))
    "complete.cases(...)" => complete_cases;

    /// Leaves out the rows, or the elements, that have a missing value.
    ///
    /// > na.omit(data.frame(x = c(1, NA, 3), y = 4:6))
    "na.omit(object, ...)" => |x| without_incomplete(x, "omit"), generic, ignores_dots;

    /// Like `na.omit`, but a model's residuals and predictions keep a place for the rows left out.
    ///
    /// > na.exclude(c(1, NA, 3))
    "na.exclude(object, ...)" => |x| without_incomplete(x, "exclude"), generic, ignores_dots;

    /// Stops with an error if there is a missing value.
    ///
    /// > na.fail(1:3)
    "na.fail(object, ...)" => fail_if_incomplete, generic, ignores_dots;

    /// Leaves missing values where they are.
    ///
    /// > na.pass(c(1, NA))
    "na.pass(object, ...)" => |x: Value| Ok(x), ignores_dots;

    /// The rows that were left out of a data frame or a fit because of missing values.
    ///
    /// > na.action(na.omit(c(1, NA, 3)))
    "na.action(object, ...)" => |x: Value| Ok(x.field("na.action").or(x.attr("na.action")).cloned()), generic, ignores_dots;
}

/// Which rows of some vectors, matrices, lists and data frames have no missing value.
pub fn complete_rows<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Result<Vec<bool>> {
    let mut is_complete = None;
    parts.into_iter().try_for_each(|part| mark_incomplete(part, &mut is_complete))?;
    is_complete.ok_or_else(|| error!("no input has determined the number of cases"))
}

fn mark_incomplete(x: &Value, is_complete: &mut Option<Vec<bool>>) -> Result<()> {
    if x.is_null() {
        return Ok(());
    }
    ensure!(x.is_vector(), "invalid 'type' ({}) of argument", x.kind().name());
    if x.is_list() && !x.is_frame() {
        return x.items().iter().try_for_each(|item| mark_incomplete(item, is_complete));
    }
    let rows = x.row_count();
    let flags = is_complete.get_or_insert_with(|| vec![true; rows]);
    ensure!(flags.len() == rows, "not all arguments have the same length");
    if let Some(frame) = Frame::view(x) {
        let mut checked = frame.columns.iter().filter(|column| column.is_atomic() || column.is_frame());
        return checked.try_for_each(|column| mark_incomplete(column, is_complete));
    }
    if x.has_na() {
        x.na_mask().into_iter().enumerate().filter(|(_, is_na)| *is_na).for_each(|(i, _)| flags[i % rows] = false);
    }
    Ok(())
}

fn complete_cases(parts: Dots) -> Result<Vec<bool>> {
    complete_rows(parts.values())
}

fn fail_if_incomplete(x: Value) -> Result<Value> {
    ensure!(!complete_rows([&x])?.contains(&false), "missing values in object");
    Ok(x)
}

fn without_incomplete(x: Value, class: &str) -> Result<Value> {
    if !x.is_frame() && (!x.is_atomic() || x.extents().len() > 2) {
        return Ok(x);
    }
    let is_complete = complete_rows([&x])?;
    let (kept, omitted): (Vec<usize>, Vec<usize>) = (0..is_complete.len()).partition(|&i| is_complete[i]);
    if omitted.is_empty() {
        return if x.is_frame() { x.take_rows(&kept) } else { Ok(x) };
    }
    let omitted = if x.matrix_shape().is_some() { in_column_order(&x) } else { omitted };
    let row_names = Frame::view(&x).map(|frame| frame.row_names());
    let labels = row_names.as_ref().or(x.names_value()).or(x.dimnames().and_then(<[Value]>::first));
    let numbers: Value = omitted.iter().map(|&i| i as i32 + 1).collect();
    let numbers = if x.matrix_shape().is_some() { numbers.coerced(Kind::Double)? } else { numbers };
    let names = labels.filter(|labels| !labels.is_null()).map(|labels| labels.gather(&omitted));
    let action = numbers.with("names", names).with_class(&[class]);
    Ok(x.take_rows(&kept)?.with("na.action", action))
}

/// A matrix lists its incomplete rows as their gaps are met, column by column.
fn in_column_order(x: &Value) -> Vec<usize> {
    let gaps = x.na_mask().into_iter().enumerate().filter(|(_, is_na)| *is_na);
    let rows: Vec<usize> = gaps.map(|(i, _)| i % x.row_count()).collect();
    crate::value::group::Groups::by_key(rows.iter()).firsts.into_iter().map(|i| rows[i]).collect()
}
