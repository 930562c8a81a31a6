//! Joining data frames one below another, or side by side.

use super::assign::put_rows;
use super::construct::Construction;
use super::view;
use crate::library::prelude::*;
use crate::value::group::{Groups, match_positions};
use crate::value::{combine, recycle};

builtins! {
    /// Puts data frames one below another, matching their columns by name.
    ///
    /// > rbind(data.frame(x = 1, y = "a"), data.frame(x = 2, y = "b"))
    "rbind.data.frame(..., deparse.level = 1, make.row.names = TRUE, stringsAsFactors = FALSE, factor.exclude = TRUE)"
        => bind_rows, refuses("factor.exclude");

    /// Puts data frames and vectors side by side.
    ///
    /// > cbind(data.frame(x = 1:2), y = c("a", "b"))
    "cbind.data.frame(..., deparse.level = 1)" => bind_columns;
}

/// `deparse.level` has no effect on data frames, in R too.
fn bind_columns(r: &mut Interpreter, LazyDots(mut args): LazyDots, _deparse_level: Value) -> Result<Value> {
    args.push(Arg::named("check.names", false));
    r.call_base("data.frame", args)
}

/// Some rows, in the column order of the result.
struct Block {
    columns: Vec<Value>,
    height: usize,
    tag: Option<Symbol>,
    /// `None` for a list or a vector, whose rows are numbered where they land.
    row_names: Option<Value>,
    /// The tag of a vector is used only if something else gives the rows names.
    is_vector: bool,
}

fn bind_rows(
    r: &mut Interpreter,
    args: Dots,
    _deparse_level: Value,
    names_rows: bool,
    makes_factors: bool,
) -> Result<Value> {
    let mut parts = Vec::new();
    for Arg { name, value } in args.iter().filter(|arg| !arg.value.is_empty()) {
        let value = if value.matrix_shape().is_some() { super::as_frame(r, value.clone())? } else { value.clone() };
        parts.push(Arg { name: *name, value });
    }
    let first_frame = parts.iter().find(|part| part.value.is_frame()).map(|part| part.value.clone());
    parts.retain(|part| part.value.row_count() > 0);
    let Some(first) = parts.first() else {
        return Ok(first_frame.unwrap_or_else(|| Frame::build::<Str>([])));
    };
    let model = parts.iter().find(|part| part.value.is_frame()).unwrap_or(first).value.clone();
    let blocks = (1..).zip(&parts).map(|(i, part)| Block::of(part, i, &model)).collect::<Result<Vec<_>>>()?;
    let rows = blocks.iter().map(|block| block.height).sum();
    let row_names = if names_rows { joined_row_names(&blocks, rows)? } else { Value::range(1, rows) };
    let mut columns = Vec::with_capacity(model.len());
    for j in 0..model.len() {
        columns.push(joined_column(r, &model.item(j), &blocks, j)?);
    }
    if model.is_frame() {
        return Ok(Value::from(columns).with_attributes_of(&model).with("row.names", row_names).with_class_last());
    }
    let columns = Value::from(columns).with("names", model.names().filter(|_| model.is_list()));
    let frame = Construction { makes_factors, ..Construction::default() }.build(r, &Arg::from_list(&columns))?;
    Ok(frame.with("row.names", row_names))
}

impl Block {
    fn of(Arg { name, value }: &Arg, position: usize, model: &Value) -> Result<Block> {
        let (count, tag) = (model.len(), name.filter(|name| !name.as_str().is_empty()));
        let Some(items) = value.slice::<Value>() else {
            if !count.is_multiple_of(value.len()) {
                let len = value.len();
                warn(format!(
                    "number of columns of result, {count}, is not a multiple of vector length {len} of arg {position}"
                ));
            }
            let columns = (0..count).map(|j| value.take(&[j % value.len()]).with("names", ())).collect();
            return Ok(Block { columns, height: 1, tag, row_names: None, is_vector: true });
        };
        let row_names = Frame::view(value).map(|frame| frame.stored_row_names());
        if row_names.is_some() && items.len() != count {
            let counts = format!("one data frame has {count} columns and another has {}", items.len());
            return Err(error!("numbers of columns of arguments do not match").help(counts));
        }
        let height = row_names.as_ref().map_or(items[0].len(), Value::len);
        let are_even = row_names.is_some() || items.iter().all(|item| item.len() == height);
        ensure!(are_even, "invalid list argument: all variables should have the same length");
        let columns = match (value.names(), model.names()) {
            (Some(own), Some(wanted)) if own != wanted && model.is_list() => matched_by_name(value, own, wanted)?,
            _ => recycle::to_length(items, count),
        };
        Ok(Block { columns, height, tag, row_names, is_vector: false })
    }
}

fn matched_by_name(part: &Value, own: &[Str], wanted: &[Str]) -> Result<Vec<Value>> {
    let positions = match_positions(&wanted.into(), &own.into())?;
    let column = |(position, name): (Option<u32>, &Str)| {
        let fact = || format!("the first data frame has a column `{name}`, which a later one lacks");
        position.map(|j| part.item(j as usize)).ok_or_else(|| error!("names do not match previous names").help(fact()))
    };
    positions.into_iter().zip(wanted).map(column).collect()
}

/// Column `j` of every block, as the same sort of thing that `model` is.
fn joined_column(r: &mut Interpreter, model: &Value, blocks: &[Block], j: usize) -> Result<Value> {
    let pieces = || blocks.iter().map(|block| &block.columns[j]);
    if model.matrix_shape().is_some() || model.is_frame() {
        return r.call_base("rbind", pieces().map(|piece| piece.clone().into()).collect());
    }
    let is_like_model = |piece: &Value| {
        ["class", "levels", "units"].iter().all(|name| match (piece.attr(name), model.attr(name)) {
            (Some(own), Some(wanted)) => own.identical(wanted),
            (own, wanted) => own.is_none() && wanted.is_none(),
        })
    };
    if pieces().all(is_like_model) {
        return Ok(combine::concatenate(pieces())?.with_attributes_where(model, |name| {
            !matches!(name, "names" | "dim" | "dimnames" | "tsp") && !model.inherits("ts")
        }));
    }
    let plain: Vec<Value> = pieces().map(Value::defactored).collect();
    if !model.is_object() {
        return combine::concatenate(plain.iter());
    }
    let mut column = if model.is_factor() { widened_factor(model, blocks, j)? } else { model.take(&[]) };
    for piece in &plain {
        let rows = Vec::from_iter(column.len()..column.len() + piece.len());
        put_rows(r, &mut column, &rows, piece)?;
    }
    Ok(column)
}

/// An empty factor with the levels of `model` and then those that the data frames bring.
fn widened_factor(model: &Value, blocks: &[Block], j: usize) -> Result<Value> {
    let pieces = blocks.iter().filter(|block| block.row_names.is_some()).map(|block| &block.columns[j]);
    let mut levels: Vec<Str> = Vec::new();
    for piece in std::iter::once(model).chain(pieces.clone()) {
        match Factor::view(piece) {
            Some(factor) => levels.extend_from_slice(factor.levels),
            None => {
                levels.extend(piece.slice::<Str>().unwrap_or_default().iter().filter(|text| !text.is_na()).cloned())
            }
        }
    }
    let levels = Value::from(levels);
    let is_ordered = pieces.chain([model]).all(|piece| !piece.is_factor() || piece.inherits("ordered"));
    Ok(Factor::build(Vec::new(), levels.gather(&Groups::of(&levels).firsts), is_ordered))
}

fn joined_row_names(blocks: &[Block], rows: usize) -> Result<Value> {
    let is_counting = |names: &Value| {
        matches!(names.as_range(), Some((1, _)))
            || names.slice::<i32>().is_some_and(|numbers| numbers.iter().copied().eq(1..=numbers.len() as i32))
    };
    let is_numbered =
        |block: &&Block| block.is_vector || (block.tag.is_none() && block.row_names.as_ref().is_none_or(is_counting));
    let numbered = blocks.iter().take_while(is_numbered).count();
    if numbered == blocks.len() {
        return Ok(Value::range(1, rows));
    }
    let (mut parts, mut offset) = (Vec::new(), 0);
    for (i, block) in blocks.iter().enumerate() {
        let own = block.row_names.clone().filter(|_| i >= numbered);
        parts.push(match block.tag {
            Some(tag) if block.height == 1 => Str::from(tag).into(),
            Some(tag) => {
                let own = own.unwrap_or_else(|| Value::range(1, block.height));
                Value::texts(own.strings()?.iter().map(|name| format!("{tag}.{name}")))
            }
            None => own.unwrap_or_else(|| Value::range(offset as i32 + 1, block.height)),
        });
        offset += block.height;
    }
    let names = combine::concatenate(parts.iter())?;
    if Groups::of(&names).count() == rows {
        return Ok(names);
    }
    Ok(Str::made_unique(&names.strings()?, "").into())
}

/// The rows of some data frames with the same columns, numbered afresh.
pub(super) fn stacked(r: &mut Interpreter, frames: Vec<Value>) -> Result<Value> {
    frames.iter().try_for_each(|frame| view(frame).map(drop))?;
    bind_rows(r, Dots(frames.into_iter().map(Arg::from).collect()), Value::Null, false, false)
}
