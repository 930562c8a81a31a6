//! From an R subscript to positions counted from 0: the one engine behind all indexing.

use super::{Element, Error, ErrorKind, Kind, Logical, Result, Str, Value, View, bail, checked_length, ensure};
use rustc_hash::FxHashMap;

/// The position that an `NA` subscript selects. Like any position past the end, it reads as `NA`.
pub const NOWHERE: usize = usize::MAX;

#[derive(Debug, Default)]
pub struct Selection {
    pub positions: Vec<usize>,
    /// The names that were not found, which have been given the positions just past the end.
    pub new_names: Vec<Str>,
}

/// What `subscript` selects from `len` elements. `names` are read only if it is text.
pub fn select(subscript: &Value, len: usize, names: Option<&Value>) -> Result<Selection> {
    if let Some((start @ 1.., count)) = subscript.as_range() {
        let start = start as usize - 1;
        return Ok(Selection { positions: (start..start + count).collect(), ..Selection::default() });
    }
    let positions = match subscript.view() {
        _ if subscript.is_missing() => (0..len).collect(),
        View::Logical(mask) => by_mask(mask, len),
        View::Integer(numbers) => by_number(numbers, len, |x| x.into())?,
        View::Double(numbers) => by_number(numbers, len, |x| x as i64)?,
        View::Character(wanted) => {
            return Ok(by_name(wanted, len, &names.map_or(Ok(Default::default()), Value::strings)?));
        }
        View::List(_) => bail!("invalid subscript type '{}'", subscript.kind().name()),
    };
    Ok(Selection { positions, new_names: Vec::new() })
}

/// What `subscript` selects along one dimension of an array, where nothing may lie past the end.
pub fn select_within(subscript: &Value, extent: usize, labels: Option<&Value>) -> Result<Vec<usize>> {
    ensure!(subscript.kind() != Kind::Logical || subscript.len() <= extent, "(subscript) logical subscript too long");
    let Selection { positions, new_names } = select(subscript, extent, labels)?;
    if positions.iter().any(|&position| position >= extent && position != NOWHERE) {
        let hint = match new_names.first() {
            Some(name) => format!("nothing along that dimension is named \"{name}\""),
            None => format!("that dimension goes up to {extent}"),
        };
        return Err(Error::from(ErrorKind::OutOfBounds).help(hint));
    }
    Ok(positions)
}

/// What `x[subscript]` selects, where a matrix may give one row of coordinates for each element.
pub fn select_from(x: &Value, subscript: &Value) -> Result<Selection> {
    match (x.dim(), subscript.matrix_shape()) {
        (Some(dim), Some((rows, columns))) if columns == dim.len() && subscript.kind() != Kind::Logical => {
            Ok(Selection { positions: by_coordinates(x, subscript, rows)?, new_names: Vec::new() })
        }
        _ => select(subscript, x.len(), x.names_value()),
    }
}

/// What one subscript for each dimension of `x` selects along each.
pub fn select_axes(x: &Value, subscripts: &[Value]) -> Result<Vec<Vec<usize>>> {
    ensure!(x.dimnames().is_some() || !subscripts.iter().any(Value::is_character), "no 'dimnames' attribute for array");
    let labels = |axis: usize| x.dimnames()?.get(axis);
    subscripts
        .iter()
        .zip(x.extents())
        .enumerate()
        .map(|(axis, (subscript, extent))| select_within(subscript, extent, labels(axis)))
        .collect()
}

/// The positions of every combination of the selections along each axis, the first varying fastest.
pub fn cross(axes: &[Vec<usize>], extents: &[usize]) -> Result<Vec<usize>> {
    checked_length(axes.iter().map(|axis| axis.len() as f64).product())?;
    let (mut positions, mut stride) = (vec![0usize], 1);
    for (axis, extent) in axes.iter().zip(extents) {
        let mut widened = Vec::with_capacity(positions.len() * axis.len());
        for offset in axis.iter().map(|i| i.saturating_mul(stride)) {
            widened.extend(positions.iter().map(|position| position.saturating_add(offset)));
        }
        (positions, stride) = (widened, stride * extent);
    }
    Ok(positions)
}

/// The one position that a `[[` subscript selects, which may lie past the end.
/// `None` for `NA` and for a name that is not there.
pub fn select_one(subscript: &Value, len: usize, names: Option<&Value>) -> Result<Option<usize>> {
    ensure!(!subscript.is_missing(), "missing subscript");
    ensure!(subscript.kind() <= Kind::Symbol, "invalid subscript type '{}'", subscript.kind().name());
    ensure!(!subscript.is_empty(), "attempt to select less than one element in get1index");
    ensure!(subscript.len() == 1, "attempt to select more than one element in vectorIndex");
    if subscript.is_character() || subscript.as_symbol().is_some() {
        let (wanted, names) = (subscript.strings()?, names.map_or(Ok(Default::default()), Value::strings)?);
        return Ok(names.iter().position(|name| *name == wanted[0] && !name.is_na() && !name.is_empty()));
    }
    let Some(number) = subscript.as_f64() else { bail!("invalid subscript type '{}'", subscript.kind().name()) };
    let is_double = subscript.kind() == Kind::Double;
    match number as i64 {
        _ if number.is_nan() => Ok(None),
        0 if is_double => bail!("attempt to select less than one element in get1index <real>"),
        0 => bail!("attempt to select less than one element in integerOneIndex"),
        position @ 1.. => Ok(Some(position as usize - 1)),
        excluded @ -2..0 if len == 2 => Ok(Some((2 + excluded) as usize)),
        _ if is_double => bail!("invalid negative subscript in get1index <real>"),
        _ => bail!("attempt to select more than one element in integerOneIndex"),
    }
}

/// The position of `wanted`, or else of the only name that starts with it, as `$` finds it.
pub fn match_partially<T: AsRef<str>>(wanted: &str, names: &[T]) -> Option<usize> {
    names.iter().position(|name| name.as_ref() == wanted).or_else(|| {
        let mut candidates = (0..names.len()).filter(|&i| !wanted.is_empty() && names[i].as_ref().starts_with(wanted));
        candidates.next().filter(|_| candidates.next().is_none())
    })
}

fn by_mask(mask: &[Logical], len: usize) -> Vec<usize> {
    if mask.len() < len && !mask.is_empty() {
        return by_mask(&super::recycle::to_length(mask, len), len);
    }
    positions_where(mask, |keep| keep != Logical::False, |i, keep| if keep == Logical::Na { NOWHERE } else { i })
}

/// `pick(position, truth)` for each element of `mask` that `is_wanted`.
#[inline]
pub fn positions_where<T: Clone + Default>(
    mask: &[Logical],
    is_wanted: impl Fn(Logical) -> bool,
    pick: impl Fn(usize, Logical) -> T,
) -> Vec<T> {
    // Writing every position and advancing only past the wanted ones avoids an unpredictable branch.
    let count = mask.iter().filter(|&&truth| is_wanted(truth)).count();
    let (mut picked, mut next) = (vec![T::default(); count + 1], 0);
    for (i, &truth) in mask.iter().enumerate() {
        picked[next] = pick(i, truth);
        next += usize::from(is_wanted(truth));
    }
    picked.truncate(count);
    picked
}

fn by_number<T: Element + Copy>(numbers: &[T], len: usize, whole: impl Fn(T) -> i64) -> Result<Vec<usize>> {
    let known = || numbers.iter().filter(|x| !x.is_na()).map(|&x| whole(x));
    let position = |&x: &T| if x.is_na() { NOWHERE } else { usize::try_from(whole(x) - 1).unwrap_or(NOWHERE - 1) };
    match known().min() {
        None | Some(1..) => Ok(numbers.iter().map(position).collect()),
        Some(0) => Ok(numbers.iter().filter(|&&x| x.is_na() || whole(x) != 0).map(position).collect()),
        Some(_) => {
            let are_exclusions = !numbers.iter().any(T::is_na) && known().all(|x| x <= 0);
            ensure!(are_exclusions, "only 0's may be mixed with negative subscripts");
            let mut mask = vec![Logical::True; len];
            for excluded in known().map(i64::unsigned_abs).filter(|excluded| (1..=len as u64).contains(excluded)) {
                mask[excluded as usize - 1] = Logical::False;
            }
            Ok(by_mask(&mask, len))
        }
    }
}

fn by_name(wanted: &[Str], len: usize, names: &[Str]) -> Selection {
    let is_usable = |name: &Str| !name.is_na() && !name.is_empty();
    let mut known: FxHashMap<&Str, usize> = match wanted {
        [only] => names.iter().position(|name| name == only).map(|i| (only, i)).into_iter().collect(),
        _ => names.iter().enumerate().rev().map(|(i, name)| (name, i)).collect(),
    };
    let mut selection = Selection::default();
    for name in wanted {
        let position = known.get(name).copied().filter(|_| is_usable(name)).unwrap_or_else(|| {
            let position = len + selection.new_names.len();
            selection.new_names.push(name.clone());
            known.insert(name, position);
            position
        });
        selection.positions.push(position);
    }
    selection
}

fn by_coordinates(x: &Value, coordinates: &Value, rows: usize) -> Result<Vec<usize>> {
    // A row that has a zero selects nothing.
    let mut rows: Vec<usize> = (0..rows).collect();
    if coordinates.is_numeric() {
        for column in coordinates.doubles()?.chunks(rows.len().max(1)) {
            ensure!(!column.iter().any(|&i| i <= -1.0), "negative values are not allowed in a matrix subscript");
            rows.retain(|&row| column[row].trunc() != 0.0);
        }
    }
    let (mut positions, mut stride) = (vec![0usize; rows.len()], 1);
    for (axis, extent) in x.extents().into_iter().enumerate() {
        let column = coordinates.column(axis).gather(&rows);
        let along = select_within(&column, extent, x.dimnames().and_then(|labels| labels.get(axis)))?;
        positions
            .iter_mut()
            .zip(along)
            .for_each(|(position, i)| *position = position.saturating_add(i.saturating_mul(stride)));
        stride *= extent;
    }
    Ok(positions)
}
