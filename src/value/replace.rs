//! Changing part of a value: `[<-`, `[[<-` and `$<-`, with no S3 dispatch.
//!
//! Each works in place when nothing else holds the value, and checks everything before it changes
//! anything, so an error leaves the variable as it was.

use super::subscript::{self, NOWHERE, Selection, select_one};
use super::{
    Call, Element, ErrorKind, Factor, Kind, Logical, Result, Str, Value, bail, checked_length, ensure, extract, warn,
};

const UNEVEN: &str = "number of items to replace is not a multiple of replacement length";

/// `x[...] <- value`
pub fn subset(x: &mut Value, subscripts: &[Value], value: &Value) -> Result<()> {
    if let Value::Call(_) = x {
        return in_call(x, |list| subset(list, subscripts, value));
    }
    check_subsettable(x)?;
    let selection = match subscripts {
        [] => subscript::select_from(x, &Value::Missing)?,
        [subscript] => subscript::select_from(x, subscript)?,
        _ => {
            ensure!(
                x.dim().map(<[i32]>::len) == Some(subscripts.len()),
                "incorrect number of subscripts{}",
                if subscripts.len() == 2 { " on matrix" } else { "" }
            );
            let positions = subscript::cross(&subscript::select_axes(x, subscripts)?, &x.extents())?;
            ensure!(value.is_empty() || positions.len().is_multiple_of(value.len()), "{UNEVEN}");
            Selection { positions, new_names: Vec::new() }
        }
    };
    match value {
        Value::Null if x.is_list() || x.is_null() => remove(x, &selection.positions),
        _ if x.is_atomic() && value.is_function() => {
            bail!("incompatible types (from closure to {}) in subassignment type fix", x.kind().name())
        }
        _ => x.put(&selection, value)?,
    }
    Ok(())
}

/// `x[[...]] <- value`, for anything but an environment.
pub fn element(x: &mut Value, subscripts: &[Value], value: &Value) -> Result<()> {
    if let Value::Call(_) = x {
        return in_call(x, |list| element(list, subscripts, value));
    }
    check_subsettable(x)?;
    let mut new_names = Vec::new();
    let position = match subscripts {
        [path] if path.is_atomic() && path.len() > 1 && x.is_list() => {
            extract::descend(x, path)?;
            let (first, rest) = ([path.item(0)], path.gather(&Vec::from_iter(1..path.len())));
            let mut inner = extract::element(x, &first)?;
            element(&mut inner, &[rest], value)?;
            return element(x, &first, &inner);
        }
        [subscript] => match select_one(subscript, x.len(), x.names_value())? {
            Some(position) => position,
            None if subscript.is_character() => {
                new_names = subscript.strings()?.into_owned();
                x.len()
            }
            None => return Err(ErrorKind::OutOfBounds.into()),
        },
        _ => extract::cell_position(x, subscripts)?,
    };
    let selection = Selection { positions: vec![position], new_names };
    match value {
        Value::Null if !x.is_atomic() => remove(x, &selection.positions),
        _ if x.is_atomic() && value.is_atomic() && value.len() == 1 => x.put(&selection, value)?,
        _ if x.is_atomic() && value.is_empty() => bail!("replacement has length zero"),
        _ if x.is_atomic() && value.is_vector() && value.len() > 1 => {
            bail!("more elements supplied than there are to replace")
        }
        _ => x.put(&selection, &vec![value.clone()].into())?,
    }
    Ok(())
}

/// `x$name <- value`, for anything but an environment.
pub fn member(x: &mut Value, name: &str, value: &Value) -> Result<()> {
    if x.is_atomic() {
        if !x.is_empty() {
            warn("Coercing LHS to a list");
        }
        *x = x.bare(Kind::List)?.with("names", x.names_value().cloned());
    }
    element(x, &[name.into()], value)
}

impl Value {
    /// Recycles `value` over the selected positions, widening the type and growing as needed.
    pub fn put(&mut self, selection: &Selection, value: &Value) -> Result<()> {
        let positions = &selection.positions;
        ensure!(positions.is_empty() || !value.is_empty(), "replacement has length zero");
        ensure!(value.len() <= 1 || !positions.contains(&NOWHERE), "NAs are not allowed in subscripted assignments");
        let needed = positions.iter().filter(|&&i| i != NOWHERE).max().map_or(0, |last| last + 1);
        let (old_len, len) = (self.len(), checked_length(needed as f64)?.max(self.len()));
        let codes = Factor::view(self).map(|factor| factor.encode(value)).transpose()?;
        let value = codes.as_ref().unwrap_or(value);
        let kind = self.kind().max(if value.is_vector() || value.is_null() { value.kind() } else { Kind::List });
        if kind != self.kind() {
            *self = self.clone().coerced(kind)?;
        }
        if value.is_vector() && !value.is_empty() && !positions.len().is_multiple_of(value.len()) {
            warn(UNEVEN);
        }
        match kind {
            Kind::Null => {}
            Kind::Logical => scatter::<Logical>(self, len, positions, value)?,
            Kind::Integer => scatter::<i32>(self, len, positions, value)?,
            Kind::Double => scatter::<f64>(self, len, positions, value)?,
            Kind::Character => scatter::<Str>(self, len, positions, value)?,
            _ => scatter::<Value>(self, len, positions, value)?,
        }
        if len > old_len {
            extend_names(self, old_len, &selection.new_names);
        }
        Ok(())
    }

    /// Sets, adds or, given `NULL`, removes the item of a list that has this name.
    pub fn set_field(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        member(self, name, &value.into())
    }
}

fn scatter<T: Element>(x: &mut Value, len: usize, positions: &[usize], value: &Value) -> Result<()> {
    let source = value.elements::<T>()?;
    if let Some(target) = x.elements_mut::<T>() {
        target.resize(len, T::na());
        for (&position, element) in positions.iter().zip(source.iter().cycle()) {
            if let Some(slot) = target.get_mut(position) {
                *slot = element.clone();
            }
        }
    }
    Ok(())
}

/// A vector that has grown is no longer an array, and its names grow with it.
fn extend_names(x: &mut Value, old_len: usize, new_names: &[Str]) {
    let mut names = x.names_value().cloned();
    // Dropping the old attribute first leaves the names unshared, so that appending is amortised.
    if x.attributes().is_some() {
        x.edit_attributes(|attributes| attributes.retain(|name| !matches!(name, "names" | "dim" | "dimnames" | "tsp")));
    }
    if names.is_none() && !new_names.is_empty() {
        names = Some(Value::zeros(Kind::Character, old_len));
    }
    if let Some(elements) = names.as_mut().and_then(Value::elements_mut::<Str>) {
        elements.extend_from_slice(new_names);
        elements.resize(x.len(), Str::EMPTY);
        x.edit_attributes(|attributes| attributes.set_first("names", names.into()));
    }
}

fn remove(list: &mut Value, positions: &[usize]) {
    let mut is_kept = vec![true; list.len()];
    positions.iter().filter(|&&i| i < list.len()).for_each(|&i| is_kept[i] = false);
    if is_kept.contains(&false) {
        let kept: Vec<usize> = (0..list.len()).filter(|&i| is_kept[i]).collect();
        *list = list.take(&kept).with_meaning_of(list);
    }
}

fn in_call(call: &mut Value, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<()> {
    let mut list = call.as_call().map(Call::to_list).unwrap_or_default();
    change(&mut list)?;
    *call = Value::from(Call::from_list(&list)?).with_attributes_of(call);
    Ok(())
}

fn check_subsettable(x: &Value) -> Result<()> {
    if x.is_vector() || x.is_null() { Ok(()) } else { Err(ErrorKind::NotSubsettable(x.kind().name()).into()) }
}
