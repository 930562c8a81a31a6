//! Parts of a time series.

use super::axis::{FUZZ, TimeAxis, plain, read_time, shaped_like};
use crate::library::prelude::*;
use crate::value::{checked_length, combine};

builtins! {
    /// The part of a time series between two times.
    ///
    /// - start: a time such as `1955`, or `c(1955, 7)` for its seventh month.
    /// - frequency: a lower frequency, to keep only every so many observations.
    /// - extend: `TRUE` to allow times beyond the series, which get `NA`.
    ///
    /// > window(AirPassengers, start = c(1959, 7))
    "window(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, extend = FALSE, ...)"
        => window, generic, ignores_dots;

    /// Replaces the part of a time series between two times.
    ///
    /// > x <- Nile
    /// > window(x, 1900, 1902) <- NA
    "`window<-`(x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, ..., value)"
        => replace_window, generic, ignores_dots;

    /// Picks from a time series. The result is a series only if all the times are kept.
    ///
    /// > EuStockMarkets[1:3, "DAX"]
    "`[.ts`(x, ..., drop = TRUE)" => subset, allows_empty;

    /// Replaces values of a time series, which cannot grow thereby.
    ///
    /// > x <- Nile
    /// > x[1] <- 1000
    "`[<-.ts`(x, ...)" => replace, allows_empty;

    /// The first observations of a time series.
    ///
    /// > head(AirPassengers, 18)
    "head.ts(x, n = 6L, ...)" => |x: Value, n| Ok(part(&x, 0, kept(&x, n))), ignores_dots;

    /// The last observations of a time series.
    ///
    /// > tail(AirPassengers, 18)
    "tail.ts(x, n = 6L, ...)" => |x: Value, n| Ok(part(&x, x.row_count() - kept(&x, n), kept(&x, n))), ignores_dots;

    /// Trims the missing values from the two ends of a time series.
    ///
    /// > na.omit(ts(c(NA, 3, 5, NA)))
    "na.omit.ts(object, ...)" => trim_missing, ignores_dots;

    /// A time series as a plain matrix with a column for each time.
    ///
    /// > t(uspop)
    "t.ts(x)" => |r: &mut Interpreter, x: Value| r.call_on("t", &plain(&x));

    /// Lowers the frequency of a time series by summing, or otherwise summarising, each period.
    ///
    /// - nfrequency: the new frequency, such as 1 for years or 4 for quarters.
    ///
    /// > aggregate(AirPassengers, FUN = mean)
    "aggregate.ts(x, nfrequency = 1, FUN = sum, ndeltat = 1, ...)" => aggregate;
}

/// The times that a window asks for.
struct Request {
    start: Option<Numbers>,
    end: Option<Numbers>,
    frequency: Option<f64>,
}

impl Request {
    fn new(
        start: Option<Numbers>,
        end: Option<Numbers>,
        frequency: Option<f64>,
        interval: Option<f64>,
    ) -> Result<Request> {
        let is_consistent =
            frequency.zip(interval).is_none_or(|(frequency, interval)| (frequency * interval - 1.0).abs() <= FUZZ);
        ensure!(is_consistent, "'frequency' and 'deltat' are both supplied and are inconsistent");
        Ok(Request { start, end, frequency: frequency.or(interval.map(f64::recip)) })
    }

    fn within(&self, whole: TimeAxis, extends: bool) -> Result<TimeAxis> {
        let step = |given: &Option<Numbers>, name: &str, usual: f64, outward: f64| -> Result<f64> {
            let Some(given) = given else { return Ok(usual) };
            let step = whole.step(read_time(given, whole.frequency, name)?);
            if !extends && (step - usual) * outward > FUZZ {
                warn(format!("'{name}' value not changed"));
                return Ok(usual);
            }
            Ok(step)
        };
        let (first, last) =
            (step(&self.start, "start", 0.0, -1.0)?, step(&self.end, "end", whole.len as f64 - 1.0, 1.0)?);
        let (first, last) = ((first - FUZZ).ceil(), (last + FUZZ).floor());
        ensure!(first <= last, "'start' cannot be after 'end'");
        let stride = self.frequency.map_or(Some(1.0), |frequency| stride(whole, frequency)).unwrap_or_else(|| {
            warn("'frequency' not changed");
            1.0
        });
        let len = checked_length((last - first) / stride + 1.0)?;
        Ok(TimeAxis { frequency: whole.frequency / stride, ..whole.part(first, len) })
    }
}

/// How many steps make one at a lower frequency, if that is a whole number.
fn stride(axis: TimeAxis, frequency: f64) -> Option<f64> {
    let steps = axis.frequency / frequency;
    (steps.round() >= 1.0 && (steps - steps.round()).abs() < FUZZ).then(|| steps.round())
}

fn window(
    x: Value,
    start: Option<Numbers>,
    end: Option<Numbers>,
    frequency: Option<f64>,
    interval: Option<f64>,
    extends: bool,
) -> Result<Value> {
    let axis = Request::new(start, end, frequency, interval)?.within(TimeAxis::of(&x), extends)?;
    Ok(axis.like(&x, axis.values_of(&x)))
}

fn replace_window(
    r: &mut Interpreter,
    x: Value,
    start: Option<Numbers>,
    end: Option<Numbers>,
    frequency: Option<f64>,
    interval: Option<f64>,
    value: Value,
) -> Result<Value> {
    let old = TimeAxis::of(&x);
    let target = Request::new(start, end, frequency, interval)?.within(old, true)?;
    let whole = old.spanning(old.start.min(target.start), old.end().max(target.end()))?;
    if whole.len > old.len {
        warn("extending time series when replacing values");
    }
    let values = whole.values_of(&x);
    let rows: Vec<f64> = target.times().map(|time| whole.step(time).round() + 1.0).collect();
    let cells: Value =
        (0..values.len()).step_by(whole.len).flat_map(|top| rows.iter().map(move |row| row + top as f64)).collect();
    ensure!(value.len() <= cells.len(), "too many replacement values supplied");
    Ok(whole.series(r.call_base("[<-", vec![values.into(), cells.into(), Arg::named("value", value)])?))
}

fn subset(r: &mut Interpreter, x: Value, Dots(subscripts): Dots, drop: bool) -> Result<Value> {
    let keeps_times = subscripts.first().is_none_or(|rows| rows.value.is_missing());
    if keeps_times && subscripts.len() < 2 {
        return Ok(x);
    }
    let args = [x.clone().into()].into_iter().chain(subscripts).chain([Arg::named("drop", drop)]);
    let picked = plain(&r.call_default("[", args.collect())?);
    let axis = TimeAxis::of(&x);
    Ok(if keeps_times && picked.row_count() == axis.len { axis.series(picked) } else { picked })
}

fn replace(r: &mut Interpreter, x: Value, Dots(args): Dots) -> Result<Value> {
    let len = x.len();
    let changed = r.call_default("[<-", std::iter::once(x.into()).chain(args).collect())?;
    ensure!(changed.len() == len, "only replacement of elements is allowed");
    Ok(changed)
}

/// How many rows `head` or `tail` keeps.
fn kept(x: &Value, n: i32) -> usize {
    if n < 0 { x.row_count().saturating_sub(n.unsigned_abs() as usize) } else { x.row_count().min(n as usize) }
}

fn part(x: &Value, first: usize, len: usize) -> Value {
    let axis = TimeAxis::of(x).part(first as f64, len);
    if len == 0 { axis.values_of(x) } else { axis.series(axis.values_of(x)) }
}

fn trim_missing(x: Value) -> Result<Value> {
    let (len, is_missing) = (x.row_count(), x.na_mask());
    let is_complete = |&row: &usize| !is_missing.iter().skip(row).step_by(len).any(|&is_na| is_na);
    let (complete, omitted): (Vec<usize>, Vec<usize>) = (0..len).partition(is_complete);
    let (Some(&first), Some(&last)) = (complete.first(), complete.last()) else { bail!("all times contain an NA") };
    ensure!(last - first + 1 == complete.len(), "time series contains internal NAs");
    if omitted.is_empty() {
        return Ok(x);
    }
    let (axis, omitted) =
        (TimeAxis::of(&x).part(first as f64, complete.len()), omitted.iter().map(|&row| row as i32 + 1));
    Ok(axis.series(axis.values_of(&x).with("na.action", omitted.collect::<Value>().with_class(&["omit"]))))
}

fn aggregate(
    r: &mut Interpreter,
    x: Value,
    Explicit(frequency): Explicit<f64>,
    function: Option<Value>,
    interval: f64,
    extra: LazyDots,
) -> Result<Value> {
    let (old, frequency) = (TimeAxis::of(&x), frequency.unwrap_or(1.0 / interval));
    let function = r.function(&function.unwrap_or_else(|| "sum".into()))?;
    let Some(stride) = stride(old, frequency).map(|stride| stride as usize) else {
        bail!("cannot change frequency from {} to {frequency}", old.frequency)
    };
    if stride == 1 {
        return Ok(x);
    }
    let axis = TimeAxis { start: old.start, frequency, len: old.len / stride };
    ensure!(axis.len > 0, "'ts' object must have one or more observations");
    let mut summaries = Vec::new();
    for first in (0..x.len()).step_by(old.len).flat_map(|top| (0..axis.len).map(move |period| top + period * stride)) {
        let period = x.gather(&(first..first + stride).collect::<Vec<usize>>());
        let summary = r.call(&function, std::iter::once(period.into()).chain(extra.0.iter().cloned()).collect())?;
        ensure!(summary.len() == 1, "'FUN' must give one value for each period");
        summaries.push(summary);
    }
    Ok(axis.series(shaped_like(&x, combine::concatenate(summaries.iter())?)))
}
