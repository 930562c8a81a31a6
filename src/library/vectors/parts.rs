//! The two ends of an object, and copies with something added or replaced.

use super::{counted_from_one, dim_of, elements_at, length_of};
use crate::library::prelude::*;
use std::ops::Range;

builtins! {
    /// The first rows of a data frame or a matrix, or the first elements of a vector.
    ///
    /// - n: how many. A negative number means all but that many.
    ///
    /// > head(letters, 3)
    "head(x, n = 6L, ...)" => |r: &mut Interpreter, x, counts| end_of(r, x, &counts, End::Head), generic, ignores_dots;

    /// The last rows of a data frame or a matrix, or the last elements of a vector.
    ///
    /// - n: how many. A negative number means all but that many.
    ///
    /// > tail(letters, 3)
    "tail(x, n = 6L, keepnums = TRUE, ...)" => |r: &mut Interpreter, x, counts, is_numbered| {
        end_of(r, x, &counts, End::Tail { is_numbered })
    }, generic, ignores_dots;

    /// A vector with more values added, at the end or after a given position.
    ///
    /// > append(1:4, 99, after = 2)
    "append(x, values, after = length(x))" => append;

    /// A copy of a vector in which the elements that `list` picks are replaced.
    ///
    /// > replace(1:4, 2, 99)
    "replace(x, list, values)" => |r: &mut Interpreter, x: Value, subscript: Value, values: Value| {
        r.call_base("[<-", vec![x.into(), subscript.into(), Arg::named("value", values)])
    };

    /// A copy of a list in which the named items of `val` are added or replaced.
    ///
    /// > modifyList(list(a = 1, b = 2), list(b = 3))
    "modifyList(x, val, keep.null = FALSE)" => modified;
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Head,
    /// `is_numbered` if unnamed rows are to be labelled with the numbers that they had.
    Tail {
        is_numbered: bool,
    },
}

impl End {
    fn span(self, count: Option<f64>, len: usize) -> Range<usize> {
        let count = match count {
            Some(count @ 0.0..) => (count as usize).min(len),
            Some(omitted @ ..0.0) => (len as f64 + omitted) as usize,
            _ => len,
        };
        if self == End::Head { 0..count } else { len - count..len }
    }
}

fn end_of(r: &mut Interpreter, x: Value, counts: &Value, end: End) -> Result<Value> {
    ensure!(
        counts.na_mask().contains(&false),
        "invalid 'n' - must contain at least one non-missing element, got none."
    );
    ensure!(counts.is_number_like(), "invalid 'n' - must be numeric, possibly NA.");
    if x.is_function() {
        let lines = x.deparsed_lines();
        let (len, numbers) = (lines.len(), Value::numerals(Value::range(1, lines.len())));
        let listing = Value::matrix(Value::texts(lines), len, 1).with_dimnames([numbers, "".into()]);
        return Ok(end_of(r, listing, counts, end)?.with_class(&["noquote"]));
    }
    let (counts, extents) = (counts.doubles()?, dim_of(r, &x)?);
    let (given, rank) = (counts.len(), extents.len());
    ensure!(rank > 0 || given == 1, "invalid 'n' - must have length one when dim(x) is NULL, got {given}");
    ensure!(given <= rank.max(1), "invalid 'n' - length(n) must be <= length(dim(x)), got {given} > {rank}");
    let extents = if rank == 0 { vec![length_of(r, &x)?] } else { extents };
    let spans = Vec::from_iter(extents.iter().enumerate().map(|(axis, &len)| end.span(counts.get(axis).copied(), len)));
    let part = if rank == 0 {
        elements_at(r, &x, &Vec::from_iter(spans[0].clone()))?
    } else {
        let subscript = |(axis, span): (usize, &Range<usize>)| {
            if axis < given { counted_from_one(span.clone()) } else { Value::Missing }.into()
        };
        let subscripts = spans.iter().enumerate().map(subscript).chain([Arg::named("drop", false)]);
        r.call_base("[", std::iter::once(x.clone().into()).chain(subscripts).collect())?
    };
    let is_numbered = end == End::Tail { is_numbered: true } && rank > 1 && !x.is_frame();
    Ok(if is_numbered { numbered(part, &spans[..given]) } else { part })
}

/// Labels the unnamed rows, and the unnamed columns if some were chosen, by their old positions.
fn numbered(part: Value, spans: &[Range<usize>]) -> Value {
    let mut labels = part.dimnames().map_or(vec![Value::Null; part.extents().len()], <[Value]>::to_vec);
    for (axis, (own, span)) in labels.iter_mut().zip(spans).enumerate() {
        let label = |i: usize| match axis {
            0 => format!("{:>1$}", format!("[{},]", i + 1), format!("[{},]", span.end).len()),
            1 => format!("[,{}]", i + 1),
            _ => (i + 1).to_string(),
        };
        if own.is_null() && !span.is_empty() {
            *own = Value::texts(span.clone().map(label));
        }
    }
    let titles = part.axis_titles().map(Value::from);
    part.with("dimnames", Value::from(labels).with("names", titles))
}

fn append(r: &mut Interpreter, x: Value, values: Value, after: Option<i32>) -> Result<Value> {
    let len = length_of(r, &x)?;
    let Ok(after) = after.map_or(Ok(len), usize::try_from) else {
        bail!("only 0's may be mixed with negative subscripts")
    };
    let parts = match after {
        _ if after >= len && (after > 0 || len == 0) => vec![x, values],
        0 => vec![values, x],
        _ => {
            let mut part = |span: Range<usize>| elements_at(r, &x, &Vec::from_iter(span));
            vec![part(0..after)?, values, part(after..len)?]
        }
    };
    r.call_base("c", parts.into_iter().map(Arg::from).collect())
}

fn modified(mut x: Value, changes: Value, keeps_null: bool) -> Result<Value> {
    ensure!(x.is_list(), "is.list(x) is not TRUE");
    ensure!(changes.is_list(), "is.list(val) is not TRUE");
    let named = changes.names().unwrap_or_default().iter().zip(changes.slice::<Value>().unwrap_or_default());
    for (name, change) in named.filter(|(name, _)| !name.is_empty()) {
        match x.field(name).cloned() {
            Some(old) if old.is_list() && change.is_list() => {
                x.set_field(name, modified(old, change.clone(), keeps_null)?)?
            }
            _ if keeps_null => {
                crate::value::replace::subset(&mut x, &[name.clone().into()], &vec![change.clone()].into())?
            }
            _ => x.set_field(name, change.clone())?,
        }
    }
    Ok(x)
}
