//! Working on each row, column or other slice of an array.

use super::building::{axes_named, permuted};
use super::{as_matrix, axis_labels, with_axes};
use crate::library::prelude::*;
use crate::library::vectors::as_vector;
use crate::value::{Promise, Thunk, combine};
use std::rc::Rc;

builtins! {
    /// Calls a function on each row or each column of a matrix. Results of several values become columns.
    ///
    /// - MARGIN: 1 for rows, 2 for columns.
    /// - ...: further arguments for the function.
    ///
    /// > apply(matrix(1:6, 2), 1, max)
    "apply(X, MARGIN, FUN, ..., simplify = TRUE)" => apply;

    /// The rows or the columns of a matrix, as a list.
    ///
    /// > asplit(matrix(1:4, 2), 2)
    "asplit(x, MARGIN, drop = FALSE)" => |r: &mut Interpreter, x, margin| {
        let slices = Slices::new(r, x, &margin)?;
        let slice = |i| with_axes(slices.elements(i), &slices.axes(&slices.within));
        Ok(with_axes((0..slices.count).map(slice).collect(), &slices.axes(&slices.margin)))
    }, refuses("drop");
}

/// An array cut up along some of its dimensions.
struct Slices {
    array: Value,
    /// The dimensions that tell the slices apart.
    margin: Vec<usize>,
    /// The dimensions that each slice has.
    within: Vec<usize>,
    /// The elements of one slice after another.
    packed: Value,
    count: usize,
    len: usize,
}

impl Slices {
    fn new(r: &mut Interpreter, x: Value, margin: &Value) -> Result<Slices> {
        let array = if x.is_frame() { as_matrix(r, x)? } else { x.defactored() };
        if array.dim().is_none() {
            let hint = "`apply` needs rows and columns; for each element of a vector or a list, use `sapply`";
            return Err(error!("dim(X) must have a positive length").help(hint));
        }
        let extents = array.extents();
        let margin = axes_named(&array, extents.len(), margin)?;
        let within: Vec<usize> = (0..extents.len()).filter(|axis| !margin.contains(axis)).collect();
        let cells = |axes: &[usize]| axes.iter().map(|&axis| extents[axis]).product();
        let packed = permuted(&array, &[&within[..], &margin].concat());
        Ok(Slices { count: cells(&margin), len: cells(&within), array, margin, within, packed })
    }

    fn axes(&self, axes: &[usize]) -> Vec<(&Value, usize)> {
        axes.iter().map(|&axis| (&self.array, axis)).collect()
    }

    fn elements(&self, i: usize) -> Value {
        let part = i * self.len..(i + 1) * self.len;
        with_elements!(self.packed, all => all.get(part).map(Value::from))
            .unwrap_or_else(|| Value::zeros(self.packed.kind(), self.len))
    }

    /// Lays elements out along these dimensions of the array, as a named vector if there is only one.
    fn laid_out(&self, elements: Value, axes: &[usize]) -> Value {
        match axes {
            [] => elements,
            &[axis] => elements.with("names", axis_labels(&self.array, axis)),
            _ => with_axes(elements, &self.axes(axes)),
        }
    }

    /// One more dimension, which comes first, for results that have the same length.
    fn stacked(&self, elements: Value, results: &[Value]) -> Value {
        let first = &results[0];
        let names = first.names_value().filter(|_| results.iter().all(|result| result.names() == first.names()));
        let title = match (&self.within[..], self.array.axis_titles()) {
            (&[axis], Some(titles))
                if first.len() == self.len && (names.is_some() || self.array.labels(axis).is_none()) =>
            {
                titles.get(axis).cloned()
            }
            _ => None,
        };
        let labels = Value::from(vec![Value::from(names.cloned())]).with("names", title);
        let own = Value::zeros(Kind::Logical, first.len()).with("dim", first.len()).with("dimnames", labels);
        with_axes(as_vector(elements), &[vec![(&own, 0)], self.axes(&self.margin)].concat())
    }
}

fn apply(
    r: &mut Interpreter,
    x: Value,
    margin: Value,
    function: Value,
    extra: LazyDots,
    simplifies: bool,
) -> Result<Value> {
    let (function, slices) = (r.function(&function)?, Slices::new(r, x, &margin)?);
    let label = Call::to("[", [Value::symbol("newX"), Value::Missing, Value::symbol("i")]);
    let label = Rc::new(Thunk::new(label.into(), Default::default()));
    let mut call = |i: usize| {
        let slice = Promise::kept(label.clone(), slices.laid_out(slices.elements(i), &slices.within));
        r.call(&function, std::iter::once(slice.into()).chain(extra.0.iter().cloned()).collect())
    };
    if slices.count == 0 {
        // With no slices, one trial on zeros shows what type the results would have had.
        let none = call(0)?.gather(&[]);
        return Ok(if slices.margin.len() > 1 { slices.laid_out(none, &slices.margin) } else { none });
    }
    let results = (0..slices.count).map(call).collect::<Result<Vec<_>>>()?;
    let len = results[0].len();
    if !simplifies || results.iter().any(|result| result.len() != len || result.kind() > Kind::Character) {
        return Ok(slices.laid_out(results.into(), &slices.margin));
    }
    let elements = if results.iter().all(Value::is_factor) {
        combine::join_factors(&Vec::from_iter(&results))?
    } else {
        combine::concatenate(results.iter())?
    };
    Ok(match len {
        0 => elements,
        1 if slices.margin.len() == 1 => slices.laid_out(elements, &slices.margin),
        1 => slices.laid_out(as_vector(elements), &slices.margin),
        _ => slices.stacked(elements, &results),
    })
}
