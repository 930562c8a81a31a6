//! Smallest and largest values.

use super::totals::invalid_type;
use crate::library::prelude::*;
use crate::value::{combine, is_na_real, order, recycle};
use std::cmp::Ordering;

builtins! {
    /// The largest value.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > max(c(3, 9, 4))
    "max(..., na.rm = FALSE)" => |parts, na_rm| End::Largest.of_all(parts, na_rm), group("Summary");

    /// The smallest value.
    ///
    /// - na.rm: `TRUE` to leave out missing values.
    ///
    /// > min(c(3, 9, 4))
    "min(..., na.rm = FALSE)" => |parts, na_rm| End::Smallest.of_all(parts, na_rm), group("Summary");

    /// The smallest and the largest value. For the distance between them, use `diff(range(x))`.
    ///
    /// - finite: `TRUE` to leave out infinite and missing values.
    ///
    /// > range(c(3, 9, 4))
    "range(..., na.rm = FALSE, finite = FALSE)" => range, group("Summary");

    /// The larger of the values at each position of several vectors.
    ///
    /// > pmax(c(-2, 5, 1), 0)
    "pmax(..., na.rm = FALSE)" => |parts, na_rm| End::Largest.in_parallel(parts, na_rm), alias("pmax.int");

    /// The smaller of the values at each position of several vectors.
    ///
    /// > pmin(c(80, 120, 95), 100)
    "pmin(..., na.rm = FALSE)" => |parts, na_rm| End::Smallest.in_parallel(parts, na_rm), alias("pmin.int");
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Smallest,
    Largest,
}

impl End {
    fn of_all(self, parts: Dots, na_rm: bool) -> Result<Value> {
        // Loops ask for `max(0, x)` millions of times.
        if let [Arg { value: Value::Double(a), .. }, Arg { value: Value::Double(b), .. }] = parts[..]
            && !(a + b).is_nan()
        {
            return Ok(if self.prefers(&b, &a) { b } else { a }.into());
        }
        self.of(&joined(parts)?, na_rm)
    }

    fn of(self, x: &Value, na_rm: bool) -> Result<Value> {
        let best = match x.view() {
            View::List(_) => return Err(invalid_type(x)),
            View::Logical(_) => return self.of(&x.bare(Kind::Integer)?, na_rm),
            View::Double(xs) if !na_rm && x.has_na() => {
                Some(if xs.iter().any(|&x| is_na_real(x)) { NA_REAL } else { f64::NAN }.into())
            }
            _ if !na_rm && x.has_na() => Some(x.item(x.len())),
            View::Integer(xs) => self.of_numbers(xs).map(Value::from),
            View::Double(xs) => self.of_numbers(xs).map(Value::from),
            View::Character(xs) => {
                let known = xs.iter().filter(|x| !x.is_na());
                known.reduce(|best, x| if self.prefers_text(x, best) { x } else { best }).cloned().map(Value::from)
            }
        };
        Ok(best.unwrap_or_else(|| self.of_nothing(x.kind())))
    }

    /// Several running extremes, so that the comparisons are vectorised.
    fn of_numbers<T: Element + Copy + PartialOrd>(self, xs: &[T]) -> Option<T> {
        fn best<T: Element + Copy>(xs: &[T], beats: impl Fn(T, T) -> bool) -> Option<T> {
            let better = |best: T, x: T| if beats(x, best) { x } else { best };
            let (blocks, rest) = xs.as_chunks::<8>();
            let first = *xs.iter().find(|x| !x.is_na())?;
            let lanes = blocks.iter().fold([first; 8], |best, xs| std::array::from_fn(|i| better(best[i], xs[i])));
            lanes.into_iter().chain(rest.iter().copied()).reduce(better)
        }
        match self {
            End::Smallest => best(xs, |x, best| (x < best) & !x.is_na()),
            End::Largest => best(xs, |x, best| x > best),
        }
    }

    fn of_nothing(self, kind: Kind) -> Value {
        let (message, value) = match self {
            _ if kind == Kind::Character => (", returning NA", Str::NA.into()),
            End::Smallest => (" to min; returning Inf", f64::INFINITY.into()),
            End::Largest => (" to max; returning -Inf", f64::NEG_INFINITY.into()),
        };
        warn(format!("no non-missing arguments{message}"));
        value
    }

    fn prefers<T: PartialOrd>(self, x: &T, best: &T) -> bool {
        if self == End::Largest { x > best } else { x < best }
    }

    fn prefers_text(self, x: &Str, best: &Str) -> bool {
        self.prefers(&order::collate(x, best), &Ordering::Equal)
    }

    fn in_parallel(self, parts: Dots, na_rm: bool) -> Result<Value> {
        let Some(first) = parts.values().next() else { bail!("no arguments") };
        if parts.values().any(Value::is_factor) {
            return Err(Error::unsupported("`pmin` and `pmax` of factors"));
        }
        if first.is_frame() && parts.values().skip(1).all(|part| part.is_atomic() && part.len() == 1) {
            let bounded = |column: &Value| {
                let args = std::iter::once(column.clone().into()).chain(parts[1..].iter().cloned());
                self.in_parallel(Dots(args.collect()), na_rm)
            };
            return Ok(first.items().iter().map(bounded).collect::<Result<Value>>()?.with_attributes_of(first));
        }
        let len = recycle::common_length(parts.values().map(Value::len));
        if len > 0 && parts.values().any(|part| !len.is_multiple_of(part.len())) {
            warn("an argument will be fractionally recycled");
        }
        let best = match parts.values().map(Value::kind).max() {
            Some(Kind::Double) => best_at_each::<f64>(&parts, len, na_rm, |x, best| self.prefers(x, best))?,
            Some(Kind::Character) => best_at_each(&parts, len, na_rm, |x, best| self.prefers_text(x, best))?,
            Some(Kind::List) => bail!("invalid input type"),
            _ => best_at_each::<i32>(&parts, len, na_rm, |x, best| self.prefers(x, best))?,
        };
        Ok(if first.len() == len { best.with_attributes_of(first) } else { best.with_units_of(first) })
    }
}

fn best_at_each<T: Element>(parts: &Dots, len: usize, na_rm: bool, beats: impl Fn(&T, &T) -> bool) -> Result<Value> {
    let mut best = recycle::to_length::<T>(&parts[0].value.elements()?, len);
    for part in parts.values().skip(1) {
        recycle::zip_into(&mut best, &part.elements::<T>()?, |best, x| {
            let is_replaced = if best.is_na() || x.is_na() { best.is_na() == na_rm } else { beats(x, best) };
            *best = if is_replaced { x } else { &*best }.clone();
        });
    }
    Ok(best.into())
}

fn joined(parts: Dots) -> Result<Value> {
    match &parts[..] {
        [only] => Ok(only.value.clone()),
        _ => match parts.values().find(|part| part.kind() > Kind::Character) {
            Some(part) => Err(invalid_type(part)),
            None => combine::concatenate(parts.values()),
        },
    }
}

fn range(parts: Dots, na_rm: bool, is_finite: bool) -> Result<Value> {
    let has_lists = parts.values().any(Value::is_list);
    let mut x = if has_lists { combine::unlist(&Arg::into_list(parts.0), true, false)? } else { joined(parts)? };
    if is_finite && let Some(xs) = x.slice::<f64>() {
        x = xs.iter().copied().filter(|x| x.is_finite()).collect();
    }
    let na_rm = na_rm || is_finite;
    combine::concatenate([End::Smallest.of(&x, na_rm)?, End::Largest.of(&x, na_rm)?].iter())
}
