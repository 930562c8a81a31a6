//! Regular sequences of numbers.

use super::length_of;
use crate::library::prelude::*;
use crate::value::{checked_length, recycle};

builtins! {
    /// Evenly spaced numbers.
    ///
    /// - by: the step from one to the next.
    /// - length.out: how many there should be.
    ///
    /// > seq(0, 1, by = 0.25)
    /// > seq(10, 20, length.out = 3)
    "seq(from = 1, to = 1, by, length.out = NULL, along.with = NULL, ...)" => seq,
        generic, ignores_dots, alias("seq.int");

    /// The numbers from 1 to `length.out`. Unlike `1:0`, it is empty for zero.
    ///
    /// > seq_len(4)
    "seq_len(length.out)" => seq_len;

    /// The position of each element, which is the safe thing to loop over.
    ///
    /// > seq_along(c("a", "b", "c"))
    "seq_along(along.with)" => |r: &mut Interpreter, x| Ok(Value::range(1, length_of(r, &x)?));

    /// Several counts joined end to end, one of each length in `nvec`.
    ///
    /// > sequence(c(2, 3))
    "sequence(nvec, from = 1L, by = 1L, ...)" => sequence, ignores_dots;
}

/// How far short of a whole number of steps rounding may leave the end of a sequence.
const STEP_FUZZ: f64 = 1e-10;

/// One of the numbers that describe a sequence.
#[derive(Clone, Copy)]
struct Term {
    value: f64,
    is_integer: bool,
}

impl Term {
    const ONE: Term = Term { value: 1.0, is_integer: true };

    fn read(given: Explicit<Value>, name: &str) -> Result<Option<Term>> {
        let Some(given) = given.0 else { return Ok(None) };
        ensure!(given.len() == 1, "'{name}' must be of length 1");
        let value = given.doubles()?.first().copied().unwrap_or(NA_REAL);
        ensure!(value.is_finite() || name == "by", "'{name}' must be a finite number");
        Ok(Some(Term { value, is_integer: given.kind() == Kind::Integer }))
    }
}

fn seq(
    r: &mut Interpreter,
    from: Explicit<Value>,
    to: Explicit<Value>,
    by: Explicit<Value>,
    length: Option<Value>,
    along: Explicit<Value>,
) -> Result<Value> {
    let counts_in_integers = length.as_ref().is_none_or(|length| length.kind() == Kind::Integer);
    let count = match (&along.0, &length) {
        (Some(along), _) => Some(length_of(r, along)?),
        (None, length) => length.as_ref().map(wanted_length).transpose()?,
    };
    match (&from.0, &to.0, &by.0, count) {
        (None, None, None, Some(count)) => return Ok(Value::range(1, count)),
        (Some(only), None, None, None) if only.len() != 1 || !only.is_numeric() => {
            return Ok(Value::range(1, length_of(r, only)?));
        }
        _ => {}
    }
    let (from, to, by) = (Term::read(from, "from")?, Term::read(to, "to")?, Term::read(by, "by")?);
    let mut colon = |from: Term, to: Term| r.call_base(":", [from, to].map(|end| Value::from(end.value).into()).into());
    match (from, to, by, count) {
        (Some(only), None, None, None) => colon(Term::ONE, only),
        (_, _, None, None) => colon(from.unwrap_or(Term::ONE), to.unwrap_or(Term::ONE)),
        (_, _, Some(by), None) => stepping(from.unwrap_or(Term::ONE), to.unwrap_or(Term::ONE), by),
        (Some(_), Some(_), Some(_), Some(_)) => {
            Err(error!("too many arguments").help("give only three of `from`, `to`, `by` and `length.out`"))
        }
        (_, _, _, Some(0)) => Ok(Value::range(1, 0)),
        (Some(from), Some(to), None, Some(count)) => {
            let is_whole = (to.value - from.value) % (count - 1).max(1) as f64 == 0.0;
            Ok(typed(spanning(from.value, to.value, count), from.is_integer && counts_in_integers && is_whole))
        }
        (None, Some(to), _, Some(count)) => {
            let by = by.unwrap_or(Term { is_integer: counts_in_integers, ..Term::ONE });
            let numbers = (0..count).rev().map(|i| to.value - i as f64 * by.value);
            Ok(typed(numbers, to.is_integer && by.is_integer))
        }
        (_, None, _, Some(count)) => {
            let (from, by) =
                (from.unwrap_or(Term::ONE), by.unwrap_or(Term { is_integer: counts_in_integers, ..Term::ONE }));
            Ok(typed((0..count).map(|i| from.value + i as f64 * by.value), from.is_integer && by.is_integer))
        }
    }
}

fn wanted_length(length: &Value) -> Result<usize> {
    ensure!(!length.is_empty(), "argument 'length.out' must be of length 1");
    let length = first_number(length, "length.out")?;
    ensure!(length >= 0.0, "'length.out' must be a non-negative number");
    checked_length(length.ceil())
}

/// The first element of an argument that should have only one.
pub(super) fn first_number(given: &Value, name: &str) -> Result<f64> {
    if given.len() != 1 {
        warn(format!("first element used of '{name}' argument"));
    }
    Ok(given.item(0).doubles()?.first().copied().unwrap_or(NA_REAL))
}

fn stepping(from: Term, to: Term, by: Term) -> Result<Value> {
    let (is_integer, to) = (from.is_integer && to.is_integer && by.is_integer, to.value);
    let (start, distance) = (from.value, to - from.value);
    if distance == 0.0 {
        return Ok(typed(std::iter::once(start), from.is_integer));
    }
    let steps = distance / by.value;
    ensure!(steps.is_finite(), "invalid '(to - from)/by'");
    if steps < 0.0 {
        let sign = if distance > 0.0 { "positive" } else { "negative" };
        return Err(error!("wrong sign in 'by' argument").help(format!("from {start} to {to}, `by` must be {sign}")));
    }
    ensure!(steps <= f64::from(i32::MAX), "'by' argument is much too small");
    let within = |x: f64| if by.value > 0.0 { x.min(to) } else { x.max(to) };
    let count = checked_length((steps + STEP_FUZZ).floor() + 1.0)?;
    let numbers = (0..count).map(|i| if i == 0 { start } else { within(start + i as f64 * by.value) });
    Ok(typed(numbers, is_integer))
}

fn spanning(from: f64, to: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    let step = (to - from) / (count - 1).max(1) as f64;
    (0..count).map(move |i| if i > 0 && i == count - 1 { to } else { from + i as f64 * step })
}

fn typed(numbers: impl Iterator<Item = f64> + Clone, is_integer: bool) -> Value {
    let fits = is_integer && numbers.clone().all(|x| x.abs() <= f64::from(i32::MAX));
    if fits { numbers.map(|x| x as i32).collect() } else { numbers.collect() }
}

fn seq_len(length: Value) -> Result<Value> {
    let length = first_number(&length, "length.out")?;
    ensure!((0.0..=f64::from(i32::MAX)).contains(&length), "argument must be coercible to non-negative integer");
    Ok(Value::range(1, length as usize))
}

fn sequence(lengths: Numbers, from: Numbers, by: Numbers) -> Result<Value> {
    ensure!(lengths.iter().all(|&length| length >= 0.0), "'nvec' must be a vector of non-negative integers");
    let count = recycle::common_length([lengths.len(), from.len(), by.len()]);
    let runs = lengths.iter().cycle().zip(from.iter().cycle().zip(by.iter().cycle())).take(count);
    checked_length(runs.clone().map(|(length, _)| length).sum())?;
    let numbers = runs.flat_map(|(&length, (from, by))| (0..length as i32).map(move |i| from + f64::from(i) * by));
    numbers.collect::<Value>().bare(Kind::Integer)
}
