//! `merge`: joining two data frames by the values of their key columns.

use super::view;
use crate::library::factors::labels_of;
use crate::library::prelude::*;
use crate::value::group::{self, Groups};
use crate::value::order::{self, Direction};
use crate::value::subscript::{self, NOWHERE};
use crate::value::{checked_length, combine};

builtins! {
    /// Joins two data frames, pairing the rows that agree in the columns they share.
    ///
    /// - by: the columns to match on. Use `by.x` and `by.y` if their names differ.
    /// - all: `TRUE` to keep the rows that have no partner. `all.x` keeps only those of `x`.
    ///
    /// > people <- data.frame(id = 1:3, name = c("Ann", "Bo", "Cy"))
    /// > merge(people, data.frame(id = c(3, 1), score = c(70, 85)))
    "merge(x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE, all.x = all, all.y = all, sort = TRUE, suffixes = c(\".x\", \".y\"), no.dups = TRUE, incomparables = NULL, ...)"
        => merge, generic, ignores_dots, alias("merge.data.frame");
}

/// One of the two data frames, divided into its keys and the rest.
struct Side {
    keys: Vec<Value>,
    key_names: Vec<Str>,
    columns: Vec<Value>,
    names: Vec<Str>,
    rows: usize,
}

/// For each row of the result, the row of each side that it comes from.
struct Pairs {
    left: Vec<usize>,
    right: Vec<usize>,
}

fn merge(
    r: &mut Interpreter,
    x: Value,
    y: Value,
    Explicit(by): Explicit<Value>,
    Explicit(by_x): Explicit<Value>,
    Explicit(by_y): Explicit<Value>,
    all: bool,
    all_x: Option<bool>,
    all_y: Option<bool>,
    sorts: bool,
    suffixes: Option<Texts>,
    avoids_key_names: bool,
    incomparables: Option<Value>,
) -> Result<Value> {
    let mut as_frame = |side: Value, name: &str| {
        let is_one_column = side.is_atomic() && side.dim().is_none();
        super::as_frame(r, side).map(|frame| if is_one_column { frame.with("names", name) } else { frame })
    };
    let (x, y) = (as_frame(x, "x")?, as_frame(y, "y")?);
    let (x, y) = (view(&x)?, view(&y)?);
    let by = by.unwrap_or_else(|| x.names.iter().filter(|name| y.names.contains(name)).cloned().collect());
    let mut left = Side::of(x, by_x.as_ref().unwrap_or(&by))?;
    let mut right = Side::of(y, by_y.as_ref().unwrap_or(&by))?;
    ensure!(left.keys.len() == right.keys.len(), "'by.x' and 'by.y' specify different numbers of columns");
    let suffixes = suffixes.map_or_else(|| vec![".x".into(), ".y".into()], |suffixes| suffixes.to_vec());
    tell_names_apart(&mut left, &mut right, &suffixes, avoids_key_names);
    if left.keys.is_empty() {
        return joined(r, &left, &right, &Pairs::product(left.rows, right.rows)?);
    }
    let groups = key_groups(&left, &right, incomparables)?;
    let (all_x, all_y) = (all_x.unwrap_or(all), all_y.unwrap_or(all));
    let pairs = Pairs::matching(&groups, left.rows, all_x, all_y)?;
    if !all_x && !all_y {
        let pairs = if sorts { pairs.take(&matched_order(r, &left, &pairs, &groups)?) } else { pairs };
        return joined(r, &left, &right, &pairs);
    }

    let result = joined(r, &left, &right, &pairs)?;
    if !sorts {
        return Ok(result);
    }
    let keys = view(&result)?.columns.iter().take(left.keys.len()).map(|key| (key, Direction::default()));
    let sorted = result.take_rows(&order::order(&keys.collect::<Vec<_>>())?)?;
    Ok(sorted.with("row.names", Value::range(1, pairs.left.len())))
}

impl Side {
    /// Column 0, or `"row.names"`, stands for the row names.
    fn of(frame: Frame, by: &Value) -> Result<Side> {
        let names: Vec<Str> = std::iter::once("row.names".into()).chain(frame.names.iter().cloned()).collect();
        let positions: Vec<usize> = match by.view() {
            View::Character(wanted) => {
                wanted.iter().map(|name| key_position(frame, &names, name)).collect::<Result<_>>()?
            }
            View::Logical(_) => subscript::select(by, frame.columns.len(), None)?
                .positions
                .iter()
                .map(|j| j.saturating_add(1))
                .collect(),
            _ => by.integers()?.iter().map(|&j| j as usize).collect(),
        };
        ensure!(positions.iter().all(|&j| j < names.len()), "'by' must match numbers of columns");
        let key = |&j: &usize| match j {
            0 => ("Row.names".into(), frame.row_names().with_class(&["AsIs"])),
            _ => (names[j].clone(), frame.columns[j - 1].clone()),
        };
        let (key_names, keys) = positions.iter().map(key).unzip();
        let others = (1..).zip(frame.iter()).filter(|(j, _)| !positions.contains(j));
        let (names, columns) = others.map(|(_, (name, column))| (name.clone(), column.clone())).unzip();
        Ok(Side { keys, key_names, columns, names, rows: frame.row_count() })
    }
}

fn key_position(frame: Frame, names: &[Str], wanted: &Str) -> Result<usize> {
    names.iter().position(|name| name == wanted).ok_or_else(|| {
        let fact = format!("one data frame has no column `{wanted}`; {}", super::index::listed_columns(frame));
        error!("'by' must specify a uniquely valid column").help(fact)
    })
}

fn tell_names_apart(left: &mut Side, right: &mut Side, suffixes: &[Str], avoids_key_names: bool) {
    let suffixed = |name: &Str, side: usize| Str::from(format!("{name}{}", suffixes.get(side).map_or("", Str::as_str)));
    let shared: Vec<Str> = left.names.iter().filter(|name| right.names.contains(name)).cloned().collect();
    left.names.iter_mut().filter(|name| shared.contains(name)).for_each(|name| *name = suffixed(name, 0));
    let clashes = |name: &Str| shared.contains(name) || (avoids_key_names && left.key_names.contains(name));
    right.names.iter_mut().filter(|name| clashes(name)).for_each(|name| *name = suffixed(name, 1));
}

/// The groups of equal keys, over the rows of the left side and then those of the right.
fn key_groups(left: &Side, right: &Side, incomparables: Option<Value>) -> Result<Groups> {
    let both = |(left, right): (&Value, &Value)| combine::concatenate([left.defactored(), right.defactored()].iter());
    let mut keys = left.keys.iter().zip(&right.keys).map(both).collect::<Result<Vec<_>>>()?;
    ensure!(keys.iter().all(|key| key.len() == left.rows + right.rows), "'by' must specify columns that are vectors");
    if let Some(incomparables) = incomparables {
        ensure!(keys.len() == 1, "'incomparables' is supported only for merging on a single column");
        let found = group::match_positions(&keys[0], &incomparables)?;
        keys.push((1..).zip(found).map(|(row, found)| if found.is_some() { row } else { 0 }).collect());
    }
    Ok(Groups::of_rows(&keys))
}

impl Pairs {
    fn product(left: usize, right: usize) -> Result<Pairs> {
        let (left, right) = (0..checked_length(left as f64 * right as f64)?).map(|i| (i % left, i / left)).unzip();
        Ok(Pairs { left, right })
    }

    /// The pairs of rows with equal keys, and then the rows with no partner from each side that keeps them.
    fn matching(groups: &Groups, left_rows: usize, keeps_left: bool, keeps_right: bool) -> Result<Pairs> {
        let (left, right) = groups.codes.split_at(left_rows);
        let sizes = |codes: &[u32]| group::sizes(codes.iter().map(|&code| code as usize), groups.count());
        let counts: Vec<usize> =
            sizes(left).into_iter().zip(sizes(right)).map(|(left, right)| left.saturating_mul(right)).collect();
        let total = checked_length(counts.iter().map(|&count| count as f64).sum())?;
        let (left, right) = (rows_by_key(left, &counts), rows_by_key(right, &counts));
        let [(lone_left, left), (lone_right, right)] =
            [&left, &right].map(|rows| rows.split_at(rows.partition_point(|row| row.key == 0)));
        let mut pairs = Pairs { left: Vec::with_capacity(total), right: Vec::with_capacity(total) };
        for (lefts, rights) in left.chunk_by(|a, b| a.key == b.key).zip(right.chunk_by(|a, b| a.key == b.key)) {
            lefts
                .iter()
                .for_each(|one| rights.iter().for_each(|other| pairs.push(one.row as usize, other.row as usize)));
        }
        lone_left.iter().filter(|_| keeps_left).for_each(|lone| pairs.push(lone.row as usize, NOWHERE));
        lone_right.iter().filter(|_| keeps_right).for_each(|lone| pairs.push(NOWHERE, lone.row as usize));
        Ok(pairs)
    }

    fn push(&mut self, left: usize, right: usize) {
        self.left.push(left);
        self.right.push(right);
    }

    fn take(&self, positions: &[usize]) -> Pairs {
        let (left, right) = positions.iter().map(|&i| (self.left[i], self.right[i])).unzip();
        Pairs { left, right }
    }
}

#[derive(Clone, Copy)]
struct KeyedRow {
    /// 0 for a row with no partner.
    key: u32,
    row: u32,
}

/// The rows of one side, by key. Rows with equal keys come out in R's order, which is that
/// of Shell's sort with Knuth's gaps 1, 4, 13, ... (The Art of Computer Programming, 5.2.1).
fn rows_by_key(codes: &[u32], pair_counts: &[usize]) -> Vec<KeyedRow> {
    let keyed =
        |(row, &code): (u32, &u32)| KeyedRow { key: if pair_counts[code as usize] > 0 { code + 1 } else { 0 }, row };
    let mut rows: Vec<KeyedRow> = (0..).zip(codes).map(keyed).collect();
    let mut gap = 1;
    while gap <= rows.len() / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        for start in gap..rows.len() {
            let (moving, mut i) = (rows[start], start);
            while i >= gap && rows[i - gap].key > moving.key {
                rows[i] = rows[i - gap];
                i -= gap;
            }
            rows[i] = moving;
        }
        gap /= 3;
    }

    rows
}

/// When every row has a partner, several keys sort together as one text, so that 10 comes before 2.
fn matched_order(r: &mut Interpreter, left: &Side, pairs: &Pairs, groups: &Groups) -> Result<Vec<usize>> {
    let firsts = Vec::from_iter(groups.firsts.iter().copied().take_while(|&row| row < left.rows));
    let distinct = match &left.keys[..] {
        [only] => only.take(&firsts).defactored(),
        several => {
            let parts = several.iter().map(|key| labels_of(r, &key.take(&firsts))).collect::<Result<Vec<_>>>()?;
            let text = |i: usize| parts.iter().map(|part| part[i].as_str()).collect::<Vec<_>>().join("\r");
            Value::texts((0..firsts.len()).map(text))
        }
    };
    let members = group::members(pairs.left.iter().map(|&row| groups.codes[row] as usize), firsts.len());
    Ok(order::ascending(&distinct)?.into_iter().flat_map(|group| members[group].iter().copied()).collect())
}

fn joined(r: &mut Interpreter, left: &Side, right: &Side, pairs: &Pairs) -> Result<Value> {
    let mut columns = left
        .keys
        .iter()
        .chain(&left.columns)
        .map(|column| column.take_rows(&pairs.left))
        .collect::<Result<Vec<_>>>()?;
    let paired = pairs.left.iter().position(|&row| row == NOWHERE).unwrap_or(pairs.left.len());
    if paired < pairs.left.len() {
        for (column, (own, other)) in columns.iter_mut().zip(left.keys.iter().zip(&right.keys)) {
            let parts = [own.take(&pairs.left[..paired]), other.take(&pairs.right[paired..])];
            let stacked = super::bind::stacked(r, parts.map(|part| Frame::build([("key", part)])).to_vec())?;
            *column = stacked.item(0);
        }
    }
    for column in &right.columns {
        columns.push(column.take_rows(&pairs.right)?);
    }
    let names = left.key_names.iter().chain(&left.names).chain(&right.names).cloned().collect();
    Ok(Frame::assemble(names, columns, Value::range(1, pairs.left.len())).with_class_last())
}
