//! Runs of equal values, counts of whole numbers, and the intervals that values fall in.

use super::repetition::rep;
use crate::library::prelude::*;
use crate::value::group;

builtins! {
    /// The runs of equal values: how long each is, and its value.
    ///
    /// > rle(c("H", "H", "T", "H"))
    "rle(x)" => runs;

    /// The vector that has these runs, which undoes `rle`.
    ///
    /// > inverse.rle(rle(c(1, 1, 2)))
    "inverse.rle(x, ...)" => |x: Value| match (x.field("values"), x.field("lengths")) {
        (Some(values), Some(lengths)) if values.len() == lengths.len() => {
            rep(values.clone(), lengths.clone(), NA_REAL.into(), 1.into())
        }
        _ => bail!("invalid 'rle' structure"),
    }, ignores_dots;

    /// Prints the lengths and the values of runs.
    ///
    /// > print(rle(c(1, 1, 2)))
    "print.rle(x, digits = getOption(\"digits\"), prefix = \"\", ...)" => print_runs, invisible, ignores_dots;

    /// How often each of 1, 2, 3 and so on occurs.
    ///
    /// > tabulate(c(2, 3, 3, 5))
    "tabulate(bin, nbins = max(1L, bin, na.rm = TRUE))" => tabulate;

    /// For each value, how many of the sorted breakpoints in `vec` are at or below it.
    ///
    /// > findInterval(c(35, 50, 72), c(40, 50, 60, 70))
    "findInterval(x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE)" => intervals;
}

/// Each `NA` is a run of its own.
fn runs(x: Value) -> Result<Value> {
    ensure!(x.is_vector() && x.attrs().all(|(name, _)| name == "names"), "'x' must be a vector of an atomic type");
    fn lengths<T: Element + PartialEq>(elements: &[T]) -> Vec<i32> {
        elements.chunk_by(|a, b| a == b && !a.is_na()).map(|run| run.len() as i32).collect()
    }
    let lengths = match x.view() {
        View::Logical(xs) => lengths(xs),
        View::Integer(xs) => lengths(xs),
        View::Double(xs) => lengths(xs),
        _ => lengths(&x.strings()?),
    };
    let mut end = 0;
    let last_of_run = |&length: &i32| {
        end += length as usize;
        end - 1
    };
    let lasts: Vec<usize> = lengths.iter().map(last_of_run).collect();
    // R names each length after the element that follows the run.
    let following =
        |names: &[Str]| Value::from_iter(lasts.iter().map(|i| names.get(i + 1).cloned().unwrap_or_default()));
    let lengths = Value::from(lengths).with("names", x.names().map(following));
    Ok(Value::record([("lengths", lengths), ("values", x.take(&lasts))]).with_class(&["rle"]))
}

fn print_runs(r: &mut Interpreter, x: Value, digits: Option<usize>, prefix: Str) -> Result<Value> {
    let mut report = Report::default();
    report.line("Run Length Encoding");
    let digits = digits.unwrap_or(r.options.digits());
    for name in ["lengths", "values"] {
        let args = vec![Value::from(x.field(name).cloned()).into(), Arg::named("digits.d", digits)];
        report.text(format!("{prefix}  {name:7}:")).text(r.capture(|r| r.call_base("str", args))?.0);
    }
    r.show(&report).map(|()| x)
}

fn tabulate(bins: Value, count: Option<usize>) -> Result<Value> {
    ensure!(bins.is_numeric() || bins.is_factor(), "'bin' must be numeric or a factor");
    let bins = bins.integers()?;
    let count =
        count.map_or_else(|| crate::value::checked_length(bins.iter().copied().fold(1, i32::max).into()), Ok)?;
    let sizes = group::sizes(bins.iter().map(|&bin| bin.wrapping_sub(1) as u32 as usize), count);
    Ok(sizes.into_iter().map(|size| size as i32).collect())
}

fn intervals(x: Value, breaks: Value, is_closed: bool, is_inside: bool, is_left_open: bool) -> Result<Value> {
    let is_sorted = !breaks.has_na() && breaks.doubles()?.is_sorted();
    ensure!(is_sorted, "'vec' must be sorted non-decreasingly and not contain NAs");
    let breaks = breaks.doubles()?;
    let interval = |x: f64| {
        let below = breaks.partition_point(|&point| if is_left_open { point < x } else { point <= x }) as i32;
        match below {
            _ if is_inside && breaks.len() > 1 => below.clamp(1, breaks.len() as i32 - 1),
            _ if is_closed && is_left_open && breaks.first() == Some(&x) => 1,
            _ if is_closed && !is_left_open && breaks.last() == Some(&x) => below - 1,
            _ => below,
        }
    };
    Ok(x.doubles()?.iter().map(|&x| if x.is_nan() { NA_INTEGER } else { interval(x) }).collect())
}
