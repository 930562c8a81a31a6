//! Sorting, ordering and ranking.

use super::{counted_from_one, elements_at, length_of};
use crate::library::prelude::*;
use crate::value::order::{self, Direction};

builtins! {
    /// The values in order, smallest first.
    ///
    /// - decreasing: `TRUE` for largest first.
    /// - na.last: `TRUE` keeps missing values at the end and `FALSE` at the start. By default they are dropped.
    ///
    /// > sort(c(3, 1, 2), decreasing = TRUE)
    "sort(x, decreasing = FALSE, na.last = NA, partial = NULL, method = \"auto\", index.return = FALSE)" => sort,
        generic;

    /// Sorts a plain vector.
    ///
    /// - index.return: whether to give the ordering as well.
    ///
    /// > sort.int(c(3, 1, 2), index.return = TRUE)
    "sort.int(x, partial = NULL, na.last = NA, decreasing = FALSE, method = \"auto\", index.return = FALSE)" =>
        |r: &mut Interpreter, x, partial, na_last, decreasing, method, gives_order| {
            sort(r, x, decreasing, na_last, partial, method, gives_order)
        };

    /// The positions that put values in order, as in `d[order(d$age), ]`. Further vectors break ties.
    ///
    /// - decreasing: `TRUE` for largest first.
    /// - na.last: `FALSE` puts missing values first, and `NA` drops them.
    ///
    /// > order(c(30, 10, 20))
    "order(..., na.last = TRUE, decreasing = FALSE, method = \"auto\")" =>
        |r: &mut Interpreter, keys: Dots, na_last, decreasing, method| {
            let positions = ordering(r, &Vec::from_iter(keys.values().cloned()), na_last, &decreasing, method)?;
            Ok((!keys.is_empty()).then(|| counted_from_one(positions)))
        };

    /// The positions that put one vector in order.
    ///
    /// > sort.list(c(30, 10, 20))
    "sort.list(x, partial = NULL, na.last = TRUE, decreasing = FALSE, method = \"auto\")" =>
        |r: &mut Interpreter, x, na_last, decreasing, method| {
            ordering(r, &[x], na_last, &decreasing, method).map(counted_from_one)
        }, refuses("partial");

    /// The elements in reverse order.
    ///
    /// > rev(1:4)
    "rev(x)" => reversed, generic;

    /// The place of each value in the sorted order.
    ///
    /// - ties.method: what equal values get: their `"average"` place, the `"min"` as in sport, and so on.
    ///
    /// > rank(c(30, 10, 20, 10))
    "rank(x, na.last = TRUE, ties.method = c(\"average\", \"first\", \"last\", \"random\", \"max\", \"min\"))" => rank;

    /// Numbers that sort as `x` does, so that `order(-xtfrm(x))` reverses any kind of value.
    ///
    /// > xtfrm(c("b", "c", "a"))
    "xtfrm(x)" => xtfrm, internal_generic;

    /// Whether any value is smaller than the one before it.
    ///
    /// > is.unsorted(c(1, 3, 2))
    "is.unsorted(x, na.rm = FALSE, strictly = FALSE)" => is_unsorted;
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Auto,
    Shell,
    Quick,
    Radix,
}
choices!(Method { "auto" => Auto, "shell" => Shell, "quick" => Quick, "radix" => Radix });

#[derive(Clone, Copy, PartialEq)]
enum Ties {
    Average,
    First,
    Last,
    Random,
    Max,
    Min,
}
choices!(Ties {
    "average" => Average, "first" => First, "last" => Last, "random" => Random, "max" => Max, "min" => Min
});

/// Where `na.last` puts missing values.
#[derive(Clone, Copy, PartialEq)]
enum Missing {
    First,
    Last,
    Dropped,
}

impl FromValue for Missing {
    fn from_value(value: Value, name: &str) -> Result<Missing> {
        Ok(match value {
            _ if value.has_na() => Missing::Dropped,
            _ if bool::from_value(value, name)? => Missing::Last,
            _ => Missing::First,
        })
    }
}

/// A full sort puts in place everything that `partial` asks for.
fn sort(
    r: &mut Interpreter,
    x: Value,
    decreasing: Value,
    missing: Missing,
    _partial: Value,
    method: Method,
    gives_order: bool,
) -> Result<Value> {
    if decreasing.kind() != Kind::Logical || decreasing.len() != 1 {
        let error = error!("'decreasing' must be a length-1 logical vector.\nDid you intend to set 'partial'?");
        return Err(error.help("to sort several values, join them first: `sort(c(3, 1, 2))`"));
    }
    ensure!(x.kind() <= Kind::Character || x.is_object(), "'x' must be atomic");
    let is_bare = x.attributes().is_none() && !gives_order && !decreasing.has_na();
    if is_bare
        && missing == Missing::Dropped
        && let Some(sorted) = order::sorted_numbers(&x, decreasing.is_true())
    {
        return Ok(sorted);
    }
    let positions = ordering(r, std::slice::from_ref(&x), missing, &decreasing, method)?;
    let sorted = elements_at(r, &x, &positions)?;
    Ok(if gives_order { Value::record([("x", sorted), ("ix", counted_from_one(positions))]) } else { sorted })
}

fn ordering(
    r: &mut Interpreter,
    keys: &[Value],
    missing: Missing,
    decreasing: &Value,
    method: Method,
) -> Result<Vec<usize>> {
    let decreasing = decreasing.logicals()?;
    ensure!(!decreasing.contains(&Logical::Na), "'decreasing' elements must be TRUE or FALSE");
    ensure!([1, keys.len()].contains(&decreasing.len()), "length(decreasing) must match the number of order arguments");
    let keys = keys.iter().map(|key| sortable(r, key)).collect::<Result<Vec<_>>>()?;
    let directions = decreasing.iter().cycle().map(|decreasing| Direction {
        is_decreasing: decreasing.is_true(),
        puts_na_first: missing == Missing::First,
        ignores_locale: method == Method::Radix,
    });
    let mut positions = order::order(&Vec::from_iter(keys.iter().zip(directions)))?;
    for is_na in keys.iter().filter(|key| missing == Missing::Dropped && key.has_na()).map(Value::na_mask) {
        positions.retain(|&i| !is_na[i]);
    }
    Ok(positions)
}

fn reversed(r: &mut Interpreter, x: Value) -> Result<Value> {
    match length_of(r, &x)? {
        0 => Ok(x),
        _ if x.is_atomic() && x.attributes().is_none() => {
            Ok(with_elements!(x, all => all.iter().rev().cloned().collect()))
        }
        len => elements_at(r, &x, &Vec::from_iter((0..len).rev())),
    }
}

fn sortable(r: &mut Interpreter, x: &Value) -> Result<Value> {
    if x.is_object() && !x.is_factor() { r.call_on("xtfrm", x) } else { Ok(x.clone()) }
}

fn rank(r: &mut Interpreter, x: Value, na_last: Value, ties: Ties) -> Result<Value> {
    let keeps_na = na_last.as_str() == Some("keep");
    let missing = if keeps_na { Missing::Last } else { Missing::from_value(na_last, "na.last")? };
    let (key, is_na) = (sortable(r, &x)?, x.na_mask());
    let known: Vec<usize> = (0..key.len()).filter(|&i| is_na.get(i) != Some(&true)).collect();
    let ranks = if known.len() == key.len() { ranks(r, &key, ties)? } else { ranks(r, &key.gather(&known), ties)? };
    let ranks = if known.len() == key.len() || missing == Missing::Dropped {
        Value::from(ranks).with("names", x.names_value().map(|names| names.gather(&known)))
    } else {
        let (offset, first_na) =
            if missing == Missing::First { (x.len() - known.len(), 1) } else { (0, known.len() + 1) };
        let mut known_ranks = ranks.iter().map(|rank| rank + offset as f64);
        let mut na_ranks = (first_na..).map(|rank| if keeps_na { NA_REAL } else { rank as f64 });
        let all: Value = is_na.iter().filter_map(|&na| if na { na_ranks.next() } else { known_ranks.next() }).collect();
        all.with("names", x.names_value().cloned())
    };
    ranks.coerced(if ties == Ties::Average { Kind::Double } else { Kind::Integer })
}

fn ranks(r: &mut Interpreter, x: &Value, ties: Ties) -> Result<Vec<f64>> {
    let keys = order::sort_keys(x, Direction::default())?;
    let positions = match ties {
        Ties::Random => {
            let draws = r.call_on("runif", &x.len().into())?;
            order::order(&[(x, Direction::default()), (&draws, Direction::default())])?
        }
        _ => order::order_of_keys(&keys),
    };
    let (mut ranks, mut below) = (vec![0.0; keys.len()], 0);
    for tied in positions.chunk_by(|&a, &b| keys[a] == keys[b]) {
        for (place, &i) in tied.iter().enumerate() {
            let within = match ties {
                Ties::Average => (tied.len() + 1) as f64 / 2.0,
                Ties::First | Ties::Random => (place + 1) as f64,
                Ties::Last => (tied.len() - place) as f64,
                Ties::Max => tied.len() as f64,
                Ties::Min => 1.0,
            };
            ranks[i] = below as f64 + within;
        }
        below += tied.len();
    }
    Ok(ranks)
}

fn xtfrm(r: &mut Interpreter, x: Value) -> Result<Value> {
    match x.kind() {
        _ if x.is_frame() => Err(error!("cannot xtfrm data frames")
            .help("to sort a data frame, order its rows by a column: `d[order(d$column), ]`")),
        _ if x.is_factor() => Ok(x.without_attributes()),
        Kind::Integer | Kind::Double => Ok(x.unclass()),
        _ => rank(r, x.without_attributes(), "keep".into(), Ties::Min),
    }
}

fn is_unsorted(r: &mut Interpreter, x: Value, na_rm: bool, strictly: bool) -> Result<Logical> {
    if x.len() > 1 && x.has_na() && !na_rm {
        return Ok(Logical::Na);
    }
    let mut keys = order::sort_keys(&sortable(r, &x)?, Direction::default())?;
    keys.retain(|&key| key != u64::MAX);
    Ok((!keys.is_sorted_by(|a, b| a < b || (a == b && !strictly))).into())
}
