//! Lengths, dimensions and the names along them.

use crate::library::prelude::*;
use crate::value::checked_length;

builtins! {
    /// The number of elements. For a data frame, that is the number of columns.
    ///
    /// > length(c(4, 8, 15))
    "length(x)" => |x: Value| Ok(x.len()), internal_generic;

    /// Cuts a vector short, or pads it with `NA`.
    ///
    /// > x <- 1:3
    /// > length(x) <- 5
    /// > x
    "`length<-`(x, value)" => set_length, internal_generic;

    /// The length of each item of a list.
    ///
    /// > lengths(list(a = 1:3, b = "z"))
    "lengths(x, use.names = TRUE)" => lengths, internal_generic;

    /// The names of the elements, or of a data frame's columns.
    ///
    /// > names(c(a = 1, b = 2))
    "names(x)" => names, internal_generic;

    /// Names the elements, or a data frame's columns.
    ///
    /// > x <- 1:2
    /// > names(x) <- c("a", "b")
    /// > x
    "`names<-`(x, value)" => set_names, internal_generic;

    /// The object with these names.
    ///
    /// > setNames(1:2, c("a", "b"))
    "setNames(object = nm, nm)" => with_names;

    /// The object without its names.
    ///
    /// > unname(c(a = 1, b = 2))
    "unname(obj, force = FALSE)" => unname;

    /// Whether the object has elements with exactly these names.
    ///
    /// > hasName(list(a = 1), c("a", "b"))
    "hasName(x, name)" => |r: &mut Interpreter, x, name| super::matching::is_in(r, name, names(x)?);

    /// The numbers of rows and of columns, or `NULL` for a plain vector.
    ///
    /// > dim(matrix(1:6, 2))
    "dim(x)" => |x: Value| Ok(x.attr("dim").cloned()), internal_generic;

    /// Lays a vector out as a matrix or an array.
    ///
    /// > x <- 1:6
    /// > dim(x) <- c(2, 3)
    /// > x
    "`dim<-`(x, value)" => set_dim, internal_generic;

    /// The number of rows of a data frame or a matrix.
    ///
    /// > nrow(matrix(1:6, 2))
    "nrow(x)" => |r: &mut Interpreter, x| extent(r, &x, 0);

    /// The number of columns of a data frame or a matrix.
    ///
    /// > ncol(matrix(1:6, 2))
    "ncol(x)" => |r: &mut Interpreter, x| extent(r, &x, 1);

    /// The number of rows, taking a vector as one column.
    ///
    /// > NROW(1:5)
    "NROW(x)" => |r: &mut Interpreter, x| extent(r, &x, 0)?.map_or_else(|| length_of(r, &x).map(|n| n as i32), Ok);

    /// The number of columns, taking a vector as one column.
    ///
    /// > NCOL(1:5)
    "NCOL(x)" => |r: &mut Interpreter, x| Ok(extent(r, &x, 1)?.filter(|n| !n.is_na()).unwrap_or((!x.is_null()).into()));

    /// The row names and the column names, as a list.
    ///
    /// > dimnames(cbind(a = 1:2, b = 3:4))
    "dimnames(x)" => |x: Value| Ok(x.attr("dimnames").cloned()), internal_generic;

    /// Sets the row names and the column names from a list.
    ///
    /// > m <- diag(2)
    /// > dimnames(m) <- list(c("a", "b"), c("x", "y"))
    /// > m
    "`dimnames<-`(x, value)" => |x, value| assigned(x, "dimnames", value), internal_generic;

    /// The names of the rows.
    ///
    /// > rownames(rbind(a = 1:2, b = 3:4))
    "rownames(x, do.NULL = TRUE, prefix = \"row\")" => |r: &mut Interpreter, x, may_be_null, prefix| {
        labels(r, x, 0, may_be_null, prefix)
    };

    /// The names of the columns.
    ///
    /// > colnames(cbind(a = 1:2, b = 3:4))
    "colnames(x, do.NULL = TRUE, prefix = \"col\")" => |r: &mut Interpreter, x: Value, may_be_null, prefix| {
        if x.is_frame() && may_be_null { names(x) } else { labels(r, x, 1, may_be_null, prefix) }
    };

    /// Names the rows.
    ///
    /// > m <- diag(2)
    /// > rownames(m) <- c("a", "b")
    /// > m
    "`rownames<-`(x, value)" => |r: &mut Interpreter, x, value| set_labels(r, x, 0, value);

    /// Names the columns.
    ///
    /// > m <- diag(2)
    /// > colnames(m) <- c("x", "y")
    /// > m
    "`colnames<-`(x, value)" => |r: &mut Interpreter, x, value| set_labels(r, x, 1, value);
}

/// `length(x)`, by the method for its class if it has one.
pub fn length_of(r: &mut Interpreter, x: &Value) -> Result<usize> {
    if x.is_object() { usize::from_value(r.call_on("length", x)?, "length") } else { Ok(x.len()) }
}

/// `dim(x)`, by the method for its class if it has one. It is empty for a plain vector.
pub fn dim_of(r: &mut Interpreter, x: &Value) -> Result<Vec<usize>> {
    let dim = match Frame::view(x) {
        Some(frame) if x.explicit_class().len() == 1 => return Ok(vec![frame.row_count(), frame.columns.len()]),
        _ if x.is_object() => r.call_on("dim", x)?,
        _ => x.attr("dim").cloned().into(),
    };
    Ok(dim.integers()?.iter().map(|&extent| extent.max(0) as usize).collect())
}

/// `dimnames(x)`, by the method for its class if it has one.
pub fn dimnames_of(r: &mut Interpreter, x: &Value) -> Result<Value> {
    if x.is_object() { r.call_on("dimnames", x) } else { Ok(x.attr("dimnames").cloned().into()) }
}

fn extent(r: &mut Interpreter, x: &Value, axis: usize) -> Result<Option<i32>> {
    let dim = dim_of(r, x)?;
    Ok((!dim.is_empty()).then(|| dim.get(axis).map_or(NA_INTEGER, |&extent| extent as i32)))
}

fn set_length(x: Value, length: Value) -> Result<Value> {
    ensure!(x.is_vector() || x.is_null(), "cannot set length of non-(vector or list)");
    let len = checked_length(length.as_f64().filter(|&len| len >= 0.0).ok_or_else(|| error!("invalid value"))?)?;
    let names = x.names().map(|names| (0..len).map(|i| names.get(i).cloned().unwrap_or_default()).collect::<Value>());
    Ok(match x {
        Value::Null => (len > 0).then(|| Value::zeros(Kind::List, len)).into(),
        _ => x.gather(&Vec::from_iter(0..len)).with("names", names).with_units_of(&x),
    })
}

fn lengths(r: &mut Interpreter, x: Value, keeps_names: bool) -> Result<Value> {
    ensure!(x.is_vector() || x.is_null(), "'x' must be a list or atomic vector");
    let lengths = x.items().iter().map(|item| Ok(length_of(r, item)? as i32)).collect::<Result<Value>>()?;
    Ok(if keeps_names { lengths.with_shape_of(&x) } else { lengths.with("dim", x.attr("dim").cloned()) })
}

fn names(x: Value) -> Result<Value> {
    Ok(match &x {
        Value::Env(env) => Value::texts(env.names()),
        Value::Call(call) => call.to_list().names_value().cloned().into(),
        _ => x.names_value().cloned().into(),
    })
}

fn set_names(x: Value, names: Value) -> Result<Value> {
    match x.as_call() {
        Some(call) => Ok(Value::from(Call::from_list(&set_names(call.to_list(), names)?)?).with_attributes_of(&x)),
        None => assigned(x, "names", names),
    }
}

fn with_names(r: &mut Interpreter, object: Explicit<Value>, names: Value) -> Result<Value> {
    match object.0.unwrap_or_else(|| names.clone()) {
        object if object.is_object() => r.call_base("names<-", vec![object.into(), Arg::named("value", names)]),
        object => set_names(object, names),
    }
}

fn unname(x: Value, _is_forced: bool) -> Result<Value> {
    Ok(set_names(x, Value::Null)?.with("dimnames", ()))
}

fn set_dim(x: Value, dim: Value) -> Result<Value> {
    assigned(if dim.is_null() && x.dim().is_none() { x } else { x.with("names", ()) }, "dim", dim)
}

fn assigned(mut x: Value, attribute: &str, value: Value) -> Result<Value> {
    x.assign_attr(attribute, value).map(|()| x)
}

fn labels(r: &mut Interpreter, x: Value, axis: usize, may_be_null: bool, prefix: Str) -> Result<Value> {
    let labels = dimnames_of(r, &x)?;
    ensure!(labels.is_null() || axis < labels.len(), "subscript out of bounds");
    if let Some(labels) = labels.slice::<Value>().map(|all| &all[axis]).filter(|labels| !labels.is_null()) {
        return Ok(labels.clone());
    }
    let count = dim_of(r, &x)?.get(axis).copied().unwrap_or(if axis == 0 { x.len() } else { 1 });
    Ok((!may_be_null).then(|| Value::texts((1..=count).map(|i| format!("{prefix}{i}")))).into())
}

fn set_labels(r: &mut Interpreter, x: Value, axis: usize, labels: Value) -> Result<Value> {
    if x.is_frame() {
        return r.call_base(["row.names<-", "names<-"][axis], vec![x.into(), Arg::named("value", labels)]);
    }
    let rank = x.dim().map_or(0, <[i32]>::len);
    if axis >= rank {
        let problem = ["'rownames' on an object with no", "'colnames' on an object with less than two"][axis];
        let error = error!("attempt to set {problem} dimensions").help("a vector is named with `names(x) <- ...`");
        return if labels.is_null() { Ok(x) } else { Err(error) };
    }
    if labels.is_null() && x.dimnames().is_none() {
        return Ok(x);
    }
    let mut dimnames = x.attr("dimnames").cloned().unwrap_or_else(|| Value::zeros(Kind::List, rank));
    if let Some(entry) = dimnames.elements_mut::<Value>().and_then(|entries| entries.get_mut(axis)) {
        *entry = labels;
    }
    assigned(x, "dimnames", dimnames)
}
