//! Choosing elements by a condition.

use super::counted_from_one;
use crate::library::prelude::*;
use crate::value::subscript;

builtins! {
    /// The positions of the elements that are `TRUE`. Missing values are left out.
    ///
    /// - arr.ind: for a matrix, whether to give a row and a column for each.
    ///
    /// > which(c(5, 12, 8, 20) > 10)
    "which(x, arr.ind = FALSE, useNames = TRUE)" => which;

    /// The position of the first largest value.
    ///
    /// > which.max(c(a = 3, b = 9, c = 4))
    "which.max(x)" => |x| which_extreme(x, |x, best| x > best);

    /// The position of the first smallest value.
    ///
    /// > which.min(c(a = 3, b = 9, c = 4))
    "which.min(x)" => |x| which_extreme(x, |x, best| x < best);

    /// The row and column of elements of a matrix, given their positions.
    ///
    /// > arrayInd(5, c(2, 3))
    "arrayInd(ind, .dim, .dimnames = NULL, useNames = FALSE)" => array_index;

    /// For each element of `test`, takes the value from `yes` where it is true and from `no` where it is false.
    ///
    /// > ifelse(c(45, 72, 60) >= 50, "pass", "fail")
    "ifelse(test, yes, no)" => ifelse;
}

fn which(x: Value, gives_coordinates: bool, keeps_names: bool) -> Result<Value> {
    let Some(mask) = x.slice::<Logical>() else {
        return Err(error!("argument to 'which' is not logical").help("give it a condition, as in `which(x > 5)`"));
    };
    let positions = subscript::positions_where(mask, Logical::is_true, |i, _| i as i32 + 1);
    if gives_coordinates && x.dim().is_some() {
        let dimnames = x.attr("dimnames").cloned().into();
        return array_index(positions.into(), x.attr("dim").cloned().into(), dimnames, keeps_names);
    }
    let names = x.names_value().filter(|_| keeps_names);
    let names = names.map(|names| names.gather(&Vec::from_iter(positions.iter().map(|&i| i as usize - 1))));
    Ok(Value::from(positions).with("names", names))
}

fn which_extreme(x: Value, beats: impl Fn(f64, f64) -> bool) -> Result<Value> {
    let numbers = x.doubles()?;
    let known = numbers.iter().enumerate().filter(|(_, x)| !x.is_nan());
    let best = known.reduce(|best, next| if beats(*next.1, *best.1) { next } else { best }).map(|(i, _)| i);
    Ok(counted_from_one(best).with("names", x.names_value().zip(best).map(|(names, i)| names.item(i))))
}

fn array_index(positions: Value, dim: Value, dimnames: Value, is_labelled: bool) -> Result<Value> {
    let (positions, dim) = (positions.integers()?, dim.integers()?);
    ensure!(positions.is_empty() || dim.iter().all(|&extent| extent > 0), "invalid '.dim' argument");
    let (mut coordinates, mut stride) = (Vec::new(), 1i32);
    for &extent in dim.iter() {
        coordinates.extend(positions.iter().map(|&i| if i < 1 { NA_INTEGER } else { (i - 1) / stride % extent + 1 }));
        stride = stride.saturating_mul(extent);
    }
    let rows: Vec<usize> = coordinates.iter().take(positions.len()).map(|&i| (i as usize).wrapping_sub(1)).collect();
    let matrix = Value::matrix(coordinates, positions.len(), dim.len());
    if !is_labelled {
        return Ok(matrix);
    }
    let headings = match dimnames.names().filter(|titles| titles.iter().any(|title| !title.is_empty())) {
        Some(titles) => titles.into(),
        None if dim.len() == 2 => Value::texts(["row", "col"]),
        None => Value::texts((1..=dim.len()).map(|axis| format!("dim{axis}"))),
    };
    let row_labels = dimnames.slice::<Value>().and_then(<[Value]>::first).filter(|labels| !labels.is_null());
    Ok(matrix.with_dimnames([row_labels.filter(|_| !rows.is_empty()).map(|all| all.gather(&rows)).into(), headings]))
}

/// A branch that no element takes is never evaluated, and has no say in the type of the result.
fn ifelse(r: &mut Interpreter, test: Value, yes: Lazy, no: Lazy) -> Result<Value> {
    ensure!(!test.is_factor(), "invalid to change the storage mode of a factor");
    let mask = test.logicals()?;
    let mut branch = |branch: &Lazy, name: &str, truth: Logical| {
        if !mask.contains(&truth) {
            return Ok(Value::from(Logical::Na));
        }
        ensure!(!branch.is_missing(), "argument \"{name}\" is missing, with no default");
        let value = branch.force(r)?;
        ensure!(!value.is_null(), "replacement has length zero");
        ensure!(value.is_vector(), "attempt to replicate an object of type '{}'", value.kind().name());
        Ok(if value.is_empty() { value.gather(&[0]) } else { value })
    };
    let (yes, no) = (branch(&yes, "yes", Logical::True)?, branch(&no, "no", Logical::False)?);
    let chosen = match yes.kind().max(no.kind()) {
        Kind::Logical => choose::<Logical>(&mask, &yes, &no),
        Kind::Integer => choose::<i32>(&mask, &yes, &no),
        Kind::Double => choose::<f64>(&mask, &yes, &no),
        Kind::Character => choose::<Str>(&mask, &yes, &no),
        _ => choose::<Value>(&mask, &yes, &no),
    };
    Ok(chosen?.with_attributes_of(&test))
}

fn choose<T: Element>(mask: &[Logical], yes: &Value, no: &Value) -> Result<Value> {
    let unknown = Value::from(Logical::Na);
    // Looking the branch up by the value of the test avoids a jump that cannot be predicted.
    let branches = [no.elements::<T>()?, yes.elements()?, unknown.elements()?];
    let branches = branches.each_ref().map(|branch| &branch[..]);
    if let [[no], [yes], [unknown]] = branches {
        return Ok(mask.iter().map(|&truth| [no, yes, unknown][truth as usize].clone()).collect());
    }
    let pick = |(i, &truth): (usize, &Logical)| {
        let branch = branches[truth as usize];
        let i = if branch.len() == 1 { 0 } else { i };
        branch.get(i).unwrap_or_else(|| &branch[i % branch.len()]).clone()
    };
    Ok(mask.iter().enumerate().map(pick).collect())
}
