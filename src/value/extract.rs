//! Reading part of a value: `[`, `[[` and `$`, with no S3 dispatch.

use super::subscript::{self, select_one};
use super::{
    Call, Data, Element, ErrorKind, Kind, Logical, NA_INTEGER, Result, Value, bail, ensure, parallel, with_elements,
};

impl Value {
    /// The bare elements at these positions. One past the end gives `NA`.
    pub fn gather(&self, positions: &[usize]) -> Value {
        fn pick<T: Element>(elements: &[T], positions: &[usize]) -> Value {
            positions.iter().map(|&i| elements.get(i).map_or_else(T::na, T::clone)).collect()
        }
        if let Some((start, len)) = self.as_range() {
            return positions
                .iter()
                .map(|&i| if i < len { start.wrapping_add(i as i32) } else { NA_INTEGER })
                .collect();
        }
        if let Value::Vector(vector) = self
            && let Data::Numerals { numbers, .. } = &vector.data
        {
            return Value::numerals(Value::Vector(numbers.clone()).gather(positions));
        }
        with_elements!(self, elements => pick(elements, positions)).in_container_of(self.kind())
    }

    /// The elements at these positions with their names, still a factor, date or duration if they were.
    pub fn take(&self, positions: &[usize]) -> Value {
        let taken = self.gather(positions);
        if self.attributes().is_none() {
            return taken;
        }
        let names = self.names_value().map(|names| names.gather(positions));
        taken.with("names", names).with_class_of_part(self)
    }

    /// Rows of a vector, a matrix or a data frame, as a data frame's column needs them.
    pub fn take_rows(&self, rows: &[usize]) -> Result<Value> {
        match (super::Frame::view(self), self.dim()) {
            (Some(frame), _) => frame.take_rows(rows),
            (_, Some([_, others @ ..])) if !others.is_empty() => {
                let others = others.iter().map(|&extent| (0..extent as usize).collect());
                self.take_axes(&std::iter::once(rows.to_vec()).chain(others).collect::<Vec<_>>())
            }
            _ => Ok(self.take(rows)),
        }
    }

    /// The bare elements of column `j` of a matrix, counted from 0.
    pub fn column(&self, j: usize) -> Value {
        let rows = self.row_count();
        with_elements!(self, elements => elements.get(j * rows..(j + 1) * rows).unwrap_or_default().into())
    }

    /// The part of an array that these positions along each axis select, with no dimension dropped.
    pub fn take_axes(&self, axes: &[Vec<usize>]) -> Result<Value> {
        let dim: Value = axes.iter().map(|axis| axis.len() as i32).collect();
        let dimnames = self.attr("dimnames").map(|old| {
            let pick = |(labels, axis): (&Value, &Vec<usize>)| {
                Value::from((!labels.is_null() && !axis.is_empty()).then(|| labels.gather(axis)))
            };
            old.items().iter().zip(axes).map(pick).collect::<Value>().with_shape_of(old)
        });
        let elements = self.gather(&subscript::cross(axes, &self.extents())?);
        Ok(elements.with("dim", dim).with("dimnames", dimnames).with_class_of_part(self))
    }

    /// Gives a part of `whole` the class that R's `[` leaves it, and what that class needs.
    fn with_class_of_part(self, whole: &Value) -> Value {
        let is_needed = |name: &str| match name {
            "class" => true,
            "levels" | "contrasts" => whole.is_factor(),
            "tzone" => whole.inherits("POSIXct"),
            "units" => whole.inherits("difftime"),
            _ => false,
        };
        if !whole.is_object() {
            self
        } else if whole.has_units() || ["AsIs", "noquote", "listof"].iter().any(|class| whole.inherits(class)) {
            self.with_attributes_where(whole, is_needed)
        } else if whole.inherits("table") && self.dim().is_some() == whole.dim().is_some() {
            self.with_class(&["table"])
        } else {
            self
        }
    }

    /// Whether the numbers mean something only with their attributes: factors, dates, times and durations.
    pub fn has_units(&self) -> bool {
        self.explicit_class().iter().any(|class| matches!(class.as_str(), "factor" | "Date" | "POSIXct" | "difftime"))
    }

    /// Makes bare elements a factor, date, time or duration again, if `source` is one.
    pub fn with_units_of(self, source: &Value) -> Value {
        if source.has_units() { self.with_class_of_part(source) } else { self }
    }

    /// What `drop` does: removes the dimensions of extent one.
    pub fn dropped(self) -> Value {
        let Some(dim) = self.dim().filter(|dim| dim.contains(&1)) else { return self };
        let kept: Vec<usize> = (0..dim.len()).filter(|&axis| dim[axis] != 1).collect();
        let labels = self.dimnames().unwrap_or_default();
        let mut labelled = labels.iter().filter(|labels| !labels.is_null());
        let names = match kept[..] {
            // A single cell keeps a name only if there is no choice.
            [] => labelled.next().filter(|_| labelled.next().is_none()).cloned(),
            [axis] => labels.get(axis).cloned(),
            _ => {
                let dim: Value = kept.iter().map(|&axis| dim[axis]).collect();
                let dimnames = self.attr("dimnames").map(|all| all.take(&kept));
                return self
                    .with("dim", dim)
                    .with("dimnames", dimnames.filter(|all| !all.items().iter().all(Value::is_null)));
            }
        };
        let vector = self.with("dim", ()).with("dimnames", ()).with("names", names);
        if vector.inherits("table") { vector.unclass() } else { vector }
    }
}

/// `x[...]`
pub fn subset(x: &Value, subscripts: &[Value], drop: bool) -> Result<Value> {
    match (x, subscripts) {
        (Value::Null, _) => Ok(Value::Null),
        (Value::Call(call), _) => Ok(Call::from_list(&subset(&call.to_list(), subscripts, drop)?)?.into()),
        _ if !x.is_vector() => Err(ErrorKind::NotSubsettable(x.kind().name()).into()),
        (_, [] | [Value::Missing]) => Ok(x.clone()),
        _ if let Some(part) = plain_part(x, subscripts, drop) => Ok(part),
        (_, [subscript]) => {
            let positions = subscript::select_from(x, subscript)?.positions;
            // Part of a one-way table is still a table, unless it is a single cell.
            let is_one_way = x.dim().is_some_and(|dim| dim.len() == 1) && (positions.len() > 1 || !drop);
            if is_one_way { x.take_axes(&[positions]) } else { Ok(x.take(&positions)) }
        }
        _ => {
            ensure!(x.dim().map(<[i32]>::len) == Some(subscripts.len()), "incorrect number of dimensions");
            let part = x.take_axes(&subscript::select_axes(x, subscripts)?)?;
            Ok(if drop { part.dropped() } else { part })
        }
    }
}

/// The position that a plain single number stands for, if it is within `extent`.
#[inline]
fn plain_position(subscript: &Value, extent: usize) -> Option<usize> {
    let number = subscript.as_f64().filter(|_| matches!(subscript, Value::Integer(_) | Value::Double(_)))?;
    (number as usize).checked_sub(1).filter(|&i| i < extent)
}

/// The commonest parts of an unnamed vector or matrix, copied with no list of positions.
fn plain_part(x: &Value, subscripts: &[Value], drop: bool) -> Option<Value> {
    fn masked<T: Element + Copy>(elements: &[T], mask: &[Logical]) -> Value {
        let pick = |i: usize, keep| if keep == Logical::Na { T::na() } else { elements[i] };
        subscript::positions_where(mask, |keep| keep != Logical::False, pick).into()
    }
    fn numbered<T: Element + Copy + Send + Sync>(x: &Value, subscript: &Value) -> Option<Value> {
        let (elements, numbers) = (x.slice::<T>()?, subscript.slice::<i32>()?);
        let are_positive = numbers.iter().fold(true, |all, &number| all & (number > 0));
        let pick = |number: i32| elements.get(number as usize - 1).copied().unwrap_or_else(T::na);
        are_positive.then(|| parallel::map(numbers, pick).into())
    }
    let strided = |start: usize, step: usize, len: usize| with_elements!(x, all => all.iter().skip(start).step_by(step).take(len).cloned().collect::<Value>());
    match (x.attributes(), subscripts) {
        _ if !x.is_atomic() => None,
        (None, [subscript]) if let Some(i) = plain_position(subscript, x.len()) => Some(x.item(i)),
        _ if x.as_range().is_some() => None,
        (None, [subscript]) => match (subscript.as_range(), x.kind()) {
            (Some((start @ 1.., len)), _) => {
                with_elements!(x, all => Some(all.get(start as usize - 1..)?.get(..len)?.into()))
            }
            (_, Kind::Double) if let Some(picked) = numbered::<f64>(x, subscript) => Some(picked),
            (_, Kind::Integer) if let Some(picked) = numbered::<i32>(x, subscript) => Some(picked),
            _ if subscript.kind() != Kind::Logical || subscript.len() != x.len() => None,
            (_, Kind::Double) => Some(masked::<f64>(x.slice()?, subscript.slice()?)),
            (_, Kind::Integer) => Some(masked::<i32>(x.slice()?, subscript.slice()?)),
            _ => None,
        },
        (Some(attributes), [row, column]) if drop && attributes.only("dim").is_some() => {
            let (rows, columns) = x.matrix_shape()?;
            match (row, column) {
                (Value::Missing, _) => Some(x.column(plain_position(column, columns)?)),
                (_, Value::Missing) => Some(strided(plain_position(row, rows)?, rows, columns)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `x[[...]]`, for anything but an environment.
pub fn element(x: &Value, subscripts: &[Value]) -> Result<Value> {
    let position = match (x, subscripts) {
        (Value::Null, _) => return Ok(Value::Null),
        (Value::Call(call), _) => return element(&call.to_list(), subscripts),
        _ if !x.is_vector() => return Err(ErrorKind::NotSubsettable(x.kind().name()).into()),
        (_, [subscript]) if let Some(position) = plain_position(subscript, x.len()) => position,
        (_, [path]) if path.is_atomic() && path.len() > 1 && x.is_list() => {
            let (inner, last) = descend(x, path)?;
            return element(&inner, &[last]);
        }
        (_, [subscript]) => match select_one(subscript, x.len(), x.names_value())? {
            None if x.is_list() => subscript::NOWHERE,
            position => position.filter(|&position| position < x.len()).ok_or(ErrorKind::OutOfBounds)?,
        },
        _ => cell_position(x, subscripts)?,
    };
    let item = x.item(position);
    Ok(if x.is_atomic() { item.with_units_of(x) } else { item })
}

/// What all but the last step of `x[[c(1, 2, 3)]]` lead to, and that last step.
pub(super) fn descend(x: &Value, path: &Value) -> Result<(Value, Value)> {
    let mut inner = x.clone();
    for level in 1..path.len() {
        ensure!(inner.is_list() || inner.as_call().is_some(), "recursive indexing failed at level {level}\n");
        inner = inner.as_call().map_or_else(|| inner.clone(), Call::to_list);
        let position = select_one(&path.item(level - 1), inner.len(), inner.names_value())?;
        let Some(position) = position.filter(|&i| i < inner.len()) else { bail!("no such index at level {level}\n") };
        inner = inner.item(position);
    }
    Ok((inner, path.item(path.len() - 1)))
}

/// The position that `x[[i, j]]` refers to.
pub(super) fn cell_position(x: &Value, subscripts: &[Value]) -> Result<usize> {
    ensure!(x.dim().map(<[i32]>::len) == Some(subscripts.len()), "incorrect number of subscripts");
    let (mut position, mut stride) = (0, 1);
    for (axis, (subscript, extent)) in subscripts.iter().zip(x.extents()).enumerate() {
        let along = select_one(subscript, extent, x.dimnames().and_then(|labels| labels.get(axis)))?;
        position += stride * along.filter(|&along| along < extent).ok_or(ErrorKind::OutOfBounds)?;
        stride *= extent;
    }
    Ok(position)
}

/// `x$name`, for anything but an environment.
pub fn member(x: &Value, name: &str) -> Result<Value> {
    match x.kind() {
        Kind::Null => Ok(Value::Null),
        Kind::List | Kind::Expression => {
            Ok(subscript::match_partially(name, x.names().unwrap_or_default()).map(|i| x.item(i)).into())
        }
        _ if x.is_atomic() => bail!("$ operator is invalid for atomic vectors"),
        kind => member(&x.as_call().ok_or(ErrorKind::NotSubsettable(kind.name()))?.to_list(), name),
    }
}
