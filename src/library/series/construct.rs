//! Making a time series, and asking about its times.

use super::axis::{FUZZ, TimeAxis, read_time, take_rows};
use crate::library::prelude::*;
use crate::value::checked_length;

builtins! {
    /// Makes a time series: values that were observed at regular times.
    ///
    /// - start: the first time, such as `2020`, or `c(2020, 3)` for the third month or quarter.
    /// - frequency: the number of observations in each unit of time, such as 12 for months.
    ///
    /// > ts(c(112, 180, 264, 131, 120), start = c(2020, 2), frequency = 4)
    "ts(data = NA, start = 1, end = numeric(), frequency = 1, deltat = 1, ts.eps = getOption(\"ts.eps\"), class = if (nseries > 1) c(\"mts\", \"ts\", \"matrix\", \"array\") else \"ts\", names = if (!is.null(dimnames(data))) colnames(data) else paste(\"Series\", seq(nseries)))"
        => ts, refuses("ts.eps class");

    /// Makes a vector or matrix a time series, at times 1, 2, 3 and so on.
    ///
    /// > as.ts(c(3, 1, 4))
    "as.ts(x, ...)" => as_series, generic, ignores_dots;

    /// Whether a value is a time series.
    ///
    /// > is.ts(Nile)
    "is.ts(x)" => |x: Value| Ok(x.inherits("ts") && !x.is_empty());

    /// Whether a value is a matrix of several time series.
    ///
    /// > is.mts(EuStockMarkets)
    "is.mts(x)" => |x: Value| Ok(x.inherits("mts") && x.matrix_shape().is_some());

    /// The first time, the last time and the frequency of a series.
    ///
    /// > tsp(AirPassengers)
    "tsp(x)" => |x: Value| Ok(x.attr("tsp").cloned());

    /// Sets the first time, the last time and the frequency. `NULL` makes the series a plain vector.
    ///
    /// > x <- Nile
    /// > tsp(x) <- c(1, 100, 1)
    "`tsp<-`(x, value)" => set_times;

    /// When a series starts, as the year and the place within it.
    ///
    /// > start(AirPassengers)
    "start(x, ...)" => |x: Value| Ok(TimeAxis::of(&x)).map(|axis| axis.spell(axis.start)), generic, ignores_dots;

    /// When a series ends, as the year and the place within it.
    ///
    /// > end(AirPassengers)
    "end(x, ...)" => |x: Value| Ok(TimeAxis::of(&x)).map(|axis| axis.spell(axis.end())), generic, ignores_dots;

    /// The number of observations in each unit of time.
    ///
    /// > frequency(AirPassengers)
    "frequency(x, ...)" => |x: Value| Ok(TimeAxis::of(&x).frequency), generic, ignores_dots;

    /// The time between observations.
    ///
    /// > deltat(AirPassengers)
    "deltat(x, ...)" => |x: Value| Ok(1.0 / TimeAxis::of(&x).frequency), generic, ignores_dots;

    /// The time of each observation.
    ///
    /// - offset: where in its period each time falls, such as 0.5 for the middle.
    ///
    /// > time(uspop)
    "time(x, offset = 0, ...)" => |x: Value, offset: f64| {
        let axis = TimeAxis::of(&x);
        Ok(axis.like(&x, axis.part(offset, axis.len).times().collect()))
    }, generic, ignores_dots;

    /// The month, quarter or other season of each observation.
    ///
    /// > tapply(nottem, cycle(nottem), mean)
    "cycle(x, ...)" => |x: Value| {
        let axis = TimeAxis::of(&x);
        Ok(axis.like(&x, axis.seasons().map(|season| season + 1.0).collect()))
    }, generic, ignores_dots;

    /// Moves a series `k` steps earlier in time. The values stay as they are.
    ///
    /// > cbind(now = uspop, before = lag(uspop, -1))
    "lag(x, k = 1, ...)" => lag, generic, ignores_dots;
}

fn ts(
    r: &mut Interpreter,
    data: Value,
    Explicit(start): Explicit<Numbers>,
    Explicit(end): Explicit<Numbers>,
    Explicit(frequency): Explicit<f64>,
    interval: f64,
    names: Option<Texts>,
) -> Result<Value> {
    let mut data = as_rows(r, data)?;
    let frequency = frequency.unwrap_or(1.0 / interval);
    ensure!(frequency > 0.0 && frequency.is_finite(), "invalid time series parameters specified");
    let frequency =
        if frequency > 1.0 && (frequency - frequency.round()).abs() < FUZZ { frequency.round() } else { frequency };
    let time = |given: Option<Numbers>, name| given.map(|given| read_time(&given, frequency, name)).transpose();
    let mut axis = TimeAxis { start: 1.0, frequency, len: data.row_count() };
    match (time(start, "start")?, time(end, "end")?) {
        (start, None) => axis.start = start.unwrap_or(1.0),
        (None, Some(end)) => axis.start = end - (axis.len - 1) as f64 / frequency,
        (Some(start), Some(end)) => {
            ensure!(start <= end, "'start' cannot be after 'end'");
            let steps = (end - start) * frequency;
            ensure!(
                (steps - steps.round()).abs() <= FUZZ * frequency.max(steps),
                "'end' must be a whole number of cycles after 'start'"
            );
            checked_length((steps + 1.0) * (data.len() / axis.len) as f64)?;
            let rows: Vec<_> = (0..=steps.round() as usize).map(|i| Some(i % axis.len)).collect();
            (data, axis.start, axis.len) = (take_rows(&data, &rows), start, rows.len());
        }
    }
    if let (Some(names), Some(_)) = (names, data.matrix_shape()) {
        data.assign_attr("dimnames", vec![Value::Null, names[..].into()].into())?;
    }
    Ok(axis.series(data))
}

/// A vector, or a matrix with a name for each column and none for its rows.
fn as_rows(r: &mut Interpreter, data: Value) -> Result<Value> {
    let data = if data.is_frame() { r.call_on("data.matrix", &data)? } else { data };
    ensure!(data.is_vector() && !data.is_empty(), "'ts' object must have one or more observations");
    let Some((_, columns)) = data.matrix_shape() else { return Ok(data) };
    let names = match data.dimnames() {
        Some(_) => data.labels(1).into(),
        None => Value::texts((1..=columns).map(|j| format!("Series {j}"))),
    };
    Ok(data.with("dimnames", vec![Value::Null, names]))
}

pub fn as_series(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.inherits("ts") { Ok(x) } else { Ok(TimeAxis::of(&x).series(as_rows(r, x)?)) }
}

fn set_times(x: Value, times: Option<Numbers>) -> Result<Value> {
    let Some(times) = times else { return Ok(super::axis::plain(&x)) };
    let [start, end, frequency] = times[..] else { bail!("'tsp' attribute must be numeric of length three") };
    let axis = TimeAxis { start, frequency, len: x.row_count() };
    ensure!(frequency > 0.0 && (axis.end() - end).abs() <= FUZZ, "invalid time series parameters specified");
    Ok(axis.stamp(x))
}

fn lag(r: &mut Interpreter, x: Value, steps: f64) -> Result<Value> {
    if steps.fract() != 0.0 {
        warn("'k' is not an integer");
    }
    if x.attr("tsp").is_none() {
        r.note_trap(
            "`lag` changes only the times of a series, and leaves the values where they are",
            &["for each element's predecessor, write `c(NA, head(x, -1))`".into()],
        );
    }
    let axis = TimeAxis::of(&x);
    Ok(axis.part(-steps.round_ties_even(), axis.len).stamp(x))
}
