//! Making matrices and arrays, and rearranging their dimensions.

use crate::library::prelude::*;
use crate::library::vectors::as_vector;
use crate::value::{checked_length, subscript};

builtins! {
    /// Lays values out in rows and columns, filling one column after another.
    ///
    /// - byrow: `TRUE` to fill one row after another instead.
    /// - dimnames: a list of the row names and the column names.
    ///
    /// > matrix(1:6, nrow = 2, byrow = TRUE)
    "matrix(data = NA, nrow = 1, ncol = 1, byrow = FALSE, dimnames = NULL)" => matrix;

    /// Lays values out in any number of dimensions.
    ///
    /// > array(1:12, dim = c(2, 3, 2))
    "array(data = NA, dim = length(data), dimnames = NULL)" => array;

    /// A matrix of zeros or, if it would have one column, a vector of them.
    ///
    /// > mat.or.vec(2, 3)
    "mat.or.vec(nr, nc)" => |rows: usize, columns: usize| {
        let zeros = Value::zeros(Kind::Double, checked_length(rows as f64 * columns as f64)?);
        Ok(if columns == 1 { zeros } else { Value::matrix(zeros, rows, columns) })
    };

    /// Converts to a matrix. A vector becomes one column.
    ///
    /// > as.matrix(c(a = 1, b = 2))
    "as.matrix(x, ...)" => column_matrix, generic, ignores_dots;

    /// Converts to an array. A vector gets one dimension.
    ///
    /// > as.array(1:3)
    "as.array(x, ...)" => as_array, generic, ignores_dots;

    /// The transpose, in which rows become columns.
    ///
    /// > t(matrix(1:6, 2))
    "t(x)" => |x| transpose(&x), generic;

    /// Puts the dimensions of an array or a table in another order.
    ///
    /// - perm: the old dimensions in their new order, by number or by name.
    ///
    /// > aperm(array(1:8, c(2, 2, 2)), c(3, 1, 2))
    "aperm(a, perm = NULL, resize = TRUE, ...)" => aperm, generic, ignores_dots, refuses("resize");

    /// Removes the dimensions of length one, so that a one-column matrix becomes a vector.
    ///
    /// > drop(matrix(1:3, ncol = 1))
    "drop(x)" => |x: Value| Ok(x.dropped());
}

/// `as.matrix(x)`, by the method for its class if it has one.
pub fn as_matrix(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.is_object() { r.call_on("as.matrix", &x) } else { column_matrix(x) }
}

fn column_matrix(x: Value) -> Result<Value> {
    if x.matrix_shape().is_some() {
        return Ok(x);
    }
    let (rows, names) = (x.len(), x.names_value().cloned());
    Ok(Value::matrix(filling(x, rows)?, rows, 1).with_dimnames([names.into(), Value::Null]))
}

pub(super) fn as_array(x: Value) -> Result<Value> {
    ensure!(x.is_vector(), "attempt to set an attribute on {}", x.kind().name());
    let (len, names) = (x.len(), x.names_value().cloned());
    Ok(if x.dim().is_some() { x } else { x.with("names", ()).with("dim", len).with_dimnames([names.into()]) })
}

/// The bare elements of `data`, recycled to `len`.
fn filling(data: Value, len: usize) -> Result<Value> {
    ensure!(data.is_vector(), "'data' must be of a vector type, was '{}'", data.kind().name());
    let data = as_vector(data).without_attributes();
    Ok(if data.len() == len { data } else { data.recycled(len) })
}

pub(super) fn extent(given: &Value, name: &str) -> Result<usize> {
    ensure!(given.is_number_like(), "non-numeric matrix extent");
    let extent = given.doubles()?.first().copied().filter(|&extent| extent <= f64::from(i32::MAX));
    let Some(extent) = extent else { bail!("invalid '{name}' value (too large or NA)") };
    ensure!(extent > -1.0, "invalid '{name}' value (< 0)");
    Ok(extent as usize)
}

fn matrix(data: Value, rows: Explicit<Value>, columns: Explicit<Value>, by_row: bool, labels: Value) -> Result<Value> {
    let len = data.len();
    let other_extent = |known: usize, name: &str| {
        ensure!(known > 0 || len == 0, "{name} = 0 for non-null data");
        Ok(len.div_ceil(known.max(1)))
    };
    let given = |extent_given: Explicit<Value>, name| extent_given.0.map(|given| extent(&given, name)).transpose();
    let (rows, columns) = match (given(rows, "nrow")?, given(columns, "ncol")?) {
        (Some(rows), Some(columns)) => (rows, columns),
        (Some(rows), None) => (rows, other_extent(rows, "nr")?),
        (None, Some(columns)) => (other_extent(columns, "nc")?, columns),
        (None, None) => (len, 1),
    };
    let mut elements = filling(data, checked_length(rows as f64 * columns as f64)?)?;
    warn_unless_fits(len, rows, columns);
    if by_row {
        elements = transposed(&elements, columns, rows);
    }
    let mut matrix = Value::matrix(elements, rows, columns);
    matrix.assign_attr("dimnames", labels).map(|()| matrix)
}

fn warn_unless_fits(len: usize, rows: usize, columns: usize) {
    let is_uneven = |extent: usize| !len.is_multiple_of(extent) && !extent.is_multiple_of(len);
    let uneven = [("rows", rows), ("columns", columns)].into_iter().find(|&(_, extent)| is_uneven(extent));
    match (rows * columns, uneven) {
        _ if len <= 1 => {}
        (0, _) => warn("non-empty data for zero-extent matrix"),
        (cells, _) if cells.is_multiple_of(len) => {}
        (_, Some((what, extent))) => {
            warn(format!("data length [{len}] is not a sub-multiple or multiple of the number of {what} [{extent}]"));
        }
        _ => warn(format!("data length differs from size of matrix: [{len} != {rows} x {columns}]")),
    }
}

fn array(data: Value, dim: Explicit<Value>, labels: Value) -> Result<Value> {
    let dim = dim.0.unwrap_or_else(|| data.len().into());
    ensure!(!dim.is_empty(), "'dims' cannot be of length 0");
    let extents = dim.doubles()?;
    ensure!(extents.iter().all(|&extent| extent >= 0.0), "negative length vectors are not allowed");
    let mut array = filling(data, checked_length(extents.iter().map(|extent| extent.trunc()).product())?)?;
    array.assign_attr("dim", dim)?;
    array.assign_attr("dimnames", labels).map(|()| array)
}

/// What `t(x)` gives, with no S3 dispatch.
pub fn transpose(x: &Value) -> Result<Value> {
    let labels = x.attr("dimnames");
    let (rows, columns, labels) = match x.extents()[..] {
        [rows, columns] => (rows, columns, labels.map(|labels| labels.take(&[1, 0]))),
        [rows] if x.is_vector() => {
            let titles = x.axis_titles().map(|titles| Value::texts([Str::EMPTY].into_iter().chain(titles.to_vec())));
            (rows, 1, x.names_value().map(|names| Value::from(vec![Value::Null, names.clone()]).with("names", titles)))
        }
        _ => bail!("argument is not a matrix"),
    };
    let matrix = Value::matrix(transposed(x, rows, columns), columns, rows).with("dimnames", labels);
    Ok(if x.inherits("ts") { matrix } else { matrix.with_meaning_of(x) })
}

/// The bare elements of a matrix, row by row.
fn transposed(x: &Value, rows: usize, columns: usize) -> Value {
    /// A strip of this many columns stays in the cache while its rows are copied.
    const STRIP: usize = 32;
    fn by_rows<T: Element>(elements: &[T], rows: usize, columns: usize) -> Vec<T> {
        let mut result = vec![T::default(); elements.len()];
        for first in (0..columns).step_by(STRIP) {
            for (i, row) in result.chunks_exact_mut(columns).enumerate() {
                let sources = elements[first * rows + i..].iter().step_by(rows);
                row[first..columns.min(first + STRIP)].iter_mut().zip(sources).for_each(|(to, x)| *to = x.clone());
            }
        }
        result
    }
    with_elements!(x, elements => by_rows(elements, rows, columns).into())
}

/// The dimensions, counted from 0, that an argument picks by number or by name.
pub(super) fn axes_named(x: &Value, rank: usize, chosen: &Value) -> Result<Vec<usize>> {
    let titles = x.attr("dimnames").and_then(Value::names_value);
    let are_distinct = |axes: &Vec<usize>| (0..axes.len()).all(|i| axes[i] < rank && !axes[..i].contains(&axes[i]));
    subscript::select_within(chosen, rank, titles).ok().filter(are_distinct).ok_or_else(|| match titles {
        _ if !chosen.is_character() => error!("'MARGIN' does not match dim(X)"),
        Some(_) => error!("not all elements of 'MARGIN' are names of dimensions"),
        None => error!("'X' must have named dimnames"),
    })
}

fn aperm(x: Value, order: Option<Value>) -> Result<Value> {
    let Some(rank) = x.dim().map(<[i32]>::len) else { bail!("invalid first argument, must be an array") };
    let order = order.unwrap_or_else(|| (1..=rank as i32).rev().collect());
    ensure!(order.len() == rank, "'perm' is of wrong length {} (!= {rank})", order.len());
    let axes = axes_named(&x, rank, &order).ok().filter(|axes| axes.len() == rank);
    let Some(axes) = axes else { bail!("invalid 'perm' argument") };
    let part = |name: &str| x.attr(name).map(|each_axis| each_axis.take(&axes));
    let class = x.attr("class").filter(|_| x.inherits("table")).cloned();
    Ok(permuted(&x, &axes)
        .without_attributes()
        .with("dim", part("dim"))
        .with("dimnames", part("dimnames"))
        .with("class", class))
}

/// The elements of an array, with its dimensions taken in the order `axes`. The caller sets the shape.
pub(super) fn permuted(x: &Value, axes: &[usize]) -> Value {
    let extents = x.extents();
    match (axes, &extents[..]) {
        _ if axes.is_sorted() => x.clone(),
        ([1, 0], &[rows, columns]) => transposed(x, rows, columns),
        _ => {
            let mut positions = vec![0];
            for &axis in axes {
                let stride: usize = extents[..axis].iter().product();
                positions = (0..extents[axis]).flat_map(|i| positions.iter().map(move |at| at + i * stride)).collect();
            }
            x.gather(&positions)
        }
    }
}
