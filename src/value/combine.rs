//! Joining values end to end, as `c` and `unlist` do.

use super::group::{Groups, match_positions};
use super::{Arg, Element, Factor, Kind, Logical, NA_INTEGER, Result, Str, Value, checked_length};

/// The elements of all the parts, as the widest kind among them, with no attributes.
pub fn concatenate<'a>(parts: impl Iterator<Item = &'a Value> + Clone) -> Result<Value> {
    fn join<'a, T: Element>(parts: impl Iterator<Item = &'a Value> + Clone) -> Result<Value> {
        let mut joined: Vec<T> =
            Vec::with_capacity(checked_length(parts.clone().map(element_count).sum::<usize>() as f64)?);
        for part in parts {
            joined.extend_from_slice(&part.elements()?);
        }
        Ok(joined.into())
    }
    let kind = parts.clone().map(|part| if part.kind() > Kind::Expression { Kind::List } else { part.kind() }).max();
    match kind.unwrap_or(Kind::Null) {
        Kind::Null => Ok(Value::Null),
        Kind::Logical => join::<Logical>(parts),
        Kind::Integer => join::<i32>(parts),
        Kind::Double => join::<f64>(parts),
        Kind::Character => join::<Str>(parts),
        kind => Ok(join::<Value>(parts)?.in_container_of(kind)),
    }
}

/// What `c(...)` gives, with no S3 dispatch.
pub fn combine(args: &[Arg]) -> Result<Value> {
    let joined = concatenate(args.iter().map(|arg| &arg.value))?;
    if args.iter().all(|arg| arg.name.is_none() && arg.value.names_value().is_none()) {
        return Ok(joined);
    }
    let mut names = Vec::with_capacity(joined.len());
    for arg in args {
        Namer::new(arg.name.map_or("", |name| name.as_str()), &arg.value, false).name(&arg.value, &mut names);
    }
    Ok(joined.with("names", (!names.is_empty()).then_some(names)))
}

/// What `unlist` gives, with no S3 dispatch.
pub fn unlist(list: &Value, is_recursive: bool, keeps_names: bool) -> Result<Value> {
    let Some(items) = list.slice::<Value>() else { return Ok(list.clone()) };
    let mut leaves = Vec::with_capacity(items.len());
    let mut any_names = list.names_value().is_some();
    items.iter().for_each(|item| collect_leaves(item, is_recursive, &mut leaves, &mut any_names));
    let are_factors = !leaves.is_empty() && leaves.iter().all(|leaf| leaf.is_factor());
    let joined = if are_factors { join_factors(&leaves)? } else { concatenate(leaves.iter().copied())? };
    if !(keeps_names && any_names) || joined.is_empty() {
        return Ok(joined);
    }
    let mut names = Vec::with_capacity(joined.len());
    for (i, item) in items.iter().enumerate() {
        Namer::new(own_name(list, i), item, is_recursive).name(item, &mut names);
    }
    Ok(joined.with("names", names))
}

/// Factors end to end, with all their levels in order of first appearance.
pub fn join_factors(factors: &[&Value]) -> Result<Value> {
    let all_levels = concatenate(factors.iter().filter_map(|factor| factor.attr("levels")))?;
    let levels = all_levels.gather(&Groups::of(&all_levels).firsts);
    let labels: Vec<Value> = factors.iter().map(|factor| factor.defactored()).collect();
    let positions = match_positions(&concatenate(labels.iter())?, &levels)?;
    Ok(Factor::build(
        positions.into_iter().map(|level| level.map_or(NA_INTEGER, |level| level as i32 + 1)).collect(),
        levels,
        false,
    ))
}

fn collect_leaves<'a>(value: &'a Value, is_recursive: bool, leaves: &mut Vec<&'a Value>, any_names: &mut bool) {
    *any_names |= value.names_value().is_some();
    match nested_items(value, is_recursive) {
        Some(items) => items.iter().for_each(|item| collect_leaves(item, true, leaves, any_names)),
        None => leaves.push(value),
    }
}

fn nested_items(value: &Value, is_recursive: bool) -> Option<&[Value]> {
    if is_recursive && value.is_list() { value.slice() } else { None }
}

fn element_count(value: &Value) -> usize {
    if value.kind() > Kind::Expression { 1 } else { value.len() }
}

fn own_name(value: &Value, i: usize) -> &str {
    value.names().and_then(|names| names.get(i)).map_or("", Str::as_str)
}

/// Names the elements under one prefix: `c(a = c(x = 1, 2), b = 3)` has names `a.x`, `a2` and `b`.
struct Namer<'a> {
    prefix: &'a str,
    is_recursive: bool,
    is_alone: bool,
    seen: usize,
}

impl<'a> Namer<'a> {
    fn new(prefix: &'a str, value: &Value, is_recursive: bool) -> Namer<'a> {
        fn untagged(value: &Value, is_recursive: bool) -> usize {
            let Some(items) = nested_items(value, is_recursive) else { return element_count(value) };
            items
                .iter()
                .enumerate()
                .map(|(i, item)| if own_name(value, i).is_empty() { untagged(item, true) } else { 0 })
                .sum()
        }
        Namer { prefix, is_recursive, is_alone: untagged(value, is_recursive) == 1, seen: 0 }
    }

    fn name(&mut self, value: &Value, names: &mut Vec<Str>) {
        let Some(items) = nested_items(value, self.is_recursive) else {
            for i in 0..element_count(value) {
                self.seen += 1;
                names.push(match value.names().and_then(|own| own.get(i)).filter(|own| !own.is_empty()) {
                    Some(own) if self.prefix.is_empty() => own.clone(),
                    Some(own) => self.qualified(own).into(),
                    None if self.is_alone || self.prefix.is_empty() => self.prefix.into(),
                    None => format!("{}{}", self.prefix, self.seen).into(),
                });
            }
            return;
        };
        for (i, item) in items.iter().enumerate() {
            match own_name(value, i) {
                "" => self.name(item, names),
                own => {
                    let before = names.len();
                    Namer::new(&self.qualified(own), item, true).name(item, names);
                    self.seen += names.len() - before;
                }
            }
        }
    }

    fn qualified(&self, name: &str) -> String {
        if self.prefix.is_empty() { name.to_owned() } else { format!("{}.{name}", self.prefix) }
    }
}
