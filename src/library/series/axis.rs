//! The times of a series.

use crate::library::prelude::*;

/// Times, in steps, that differ by less than this are the same.
pub const FUZZ: f64 = 1e-5;

/// What the `tsp` attribute holds, but with the length in place of the end.
#[derive(Clone, Copy, Debug)]
pub struct TimeAxis {
    pub start: f64,
    pub frequency: f64,
    pub len: usize,
}

impl TimeAxis {
    /// A plain vector or matrix is observed at times 1, 2, 3 and so on.
    pub fn of(x: &Value) -> TimeAxis {
        match x.attr("tsp").and_then(|tsp| tsp.doubles().ok()).as_deref() {
            Some(&[start, _, frequency]) if frequency > 0.0 => TimeAxis { start, frequency, len: x.row_count() },
            _ => TimeAxis { start: 1.0, frequency: 1.0, len: x.row_count() },
        }
    }

    pub fn time(&self, step: f64) -> f64 {
        self.start + step / self.frequency
    }

    pub fn end(&self) -> f64 {
        self.time(self.len as f64 - 1.0)
    }

    /// How many steps after the start a time is.
    pub fn step(&self, time: f64) -> f64 {
        (time - self.start) * self.frequency
    }

    pub fn times(self) -> impl Iterator<Item = f64> {
        (0..self.len).map(move |i| self.time(i as f64)).map(move |time| {
            // Rounding must not put January in the year before.
            if (time.round() - time).abs() * self.frequency < FUZZ { time.round() } else { time }
        })
    }

    /// The place of each observation within its cycle, counted from 0.
    pub fn seasons(self) -> impl Iterator<Item = f64> {
        let first = (self.start.rem_euclid(1.0) * self.frequency).round();
        (0..self.len).map(move |i| (first + i as f64) % self.frequency)
    }

    /// The part that starts `first` steps in, which may reach beyond either end.
    pub fn part(&self, first: f64, len: usize) -> TimeAxis {
        TimeAxis { start: self.time(first), len, ..*self }
    }

    /// The times at this frequency from `start` to `end`.
    pub fn spanning(&self, start: f64, end: f64) -> Result<TimeAxis> {
        Ok(TimeAxis {
            start,
            len: crate::value::checked_length(((end - start) * self.frequency).round() + 1.0)?,
            ..*self
        })
    }

    /// A time as its cycle and its place in that, such as `c(2020, 3)`, if the steps fit the cycles.
    pub fn spell(&self, time: f64) -> Vec<f64> {
        let is_whole = |x: f64| (x - x.round()).abs() < FUZZ;
        if !is_whole(self.frequency) || !is_whole(time * self.frequency) {
            return vec![time];
        }
        let cycle = (time + FUZZ / self.frequency).floor();
        vec![cycle, ((time - cycle) * self.frequency).round() + 1.0]
    }

    /// Sets `tsp` and leaves the class as it is.
    pub fn stamp(&self, x: Value) -> Value {
        x.with("tsp", vec![self.start, self.end(), self.frequency])
    }

    pub fn series(&self, x: impl Into<Value>) -> Value {
        let x = x.into();
        let is_multiple = x.matrix_shape().is_some_and(|(_, columns)| columns > 1);
        self.stamp(x).with_class(if is_multiple { &["mts", "ts", "matrix", "array"] } else { &["ts"] })
    }

    /// Makes `x` a series if `model` is one, and otherwise only stamps it.
    pub fn like(&self, model: &Value, x: Value) -> Value {
        if model.inherits("ts") { self.series(x) } else { self.stamp(x) }
    }

    /// The values of the series `x` at these times, with `NA` where it has none.
    pub fn values_of(&self, x: &Value) -> Value {
        let own = TimeAxis::of(x);
        let row = |i: usize| own.step(self.time(i as f64)).round();
        let rows: Vec<Option<usize>> = (0..self.len)
            .map(|i| Some(row(i)).filter(|&row| row >= 0.0 && row < own.len as f64).map(|row| row as usize))
            .collect();
        take_rows(x, &rows)
    }
}

/// A time given as one number, or as a cycle and a place in it.
pub fn read_time(given: &[f64], frequency: f64, name: &str) -> Result<f64> {
    match *given {
        [time] if time.is_finite() => Ok(time),
        [cycle, place, ..] if (cycle + place).is_finite() => Ok(cycle + (place - 1.0) / frequency),
        _ => bail!("bad value for '{name}'"),
    }
}

/// The values without their times.
pub fn plain(x: &Value) -> Value {
    let classes = x.explicit_class().iter().filter(|class| !["mts", "ts", "matrix", "array"].contains(&class.as_str()));
    let classes: Vec<Str> = classes.cloned().collect();
    x.clone().with("tsp", ()).with("class", (!classes.is_empty()).then_some(classes))
}

/// These rows of a vector or matrix, where `None` is a row of `NA`.
pub fn take_rows(x: &Value, rows: &[Option<usize>]) -> Value {
    let (len, columns) = x.matrix_shape().unwrap_or((x.len(), 1));
    let positions = (0..columns).flat_map(|j| rows.iter().map(move |row| row.map_or(x.len(), |i| i + j * len)));
    shaped_like(x, x.gather(&positions.collect::<Vec<usize>>()))
}

/// Elements as a matrix with the columns of `model`, if that is one.
pub fn shaped_like(model: &Value, elements: Value) -> Value {
    let Some((_, columns)) = model.matrix_shape() else { return elements };
    let rows = elements.len() / columns.max(1);
    Value::matrix(elements, rows, columns).with_dimnames([Value::Null, model.labels(1).into()])
}

/// The numbers of each of the series in `x`.
pub fn columns(x: &Numbers) -> std::slice::Chunks<'_, f64> {
    x.chunks(x.value().row_count().max(1))
}
