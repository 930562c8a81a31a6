//! One view of dates and of both kinds of times.

use super::broken_down;
use super::calendar::{DAY, Wall};
use super::zone::Zone;
use crate::library::prelude::*;

pub const TIME_CLASS: [&str; 2] = ["POSIXct", "POSIXt"];

/// Whether a vector counts days or seconds.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Days,
    Seconds,
}

impl Scale {
    pub fn of(x: &Value) -> Option<Scale> {
        if x.inherits("Date") { Some(Scale::Days) } else { x.inherits("POSIXt").then_some(Scale::Seconds) }
    }

    pub fn in_seconds(self) -> f64 {
        if self == Scale::Days { DAY } else { 1.0 }
    }

    /// Anything that stands for dates or times, as a `Date` or a `POSIXct`.
    pub fn convert(self, r: &mut Interpreter, x: &Value, zone: Option<Str>) -> Result<Value> {
        match self {
            Scale::Days if x.inherits("Date") => Ok(x.clone()),
            Scale::Days => r.call_on("as.Date", x),
            Scale::Seconds if x.inherits("POSIXct") => Ok(x.clone()),
            Scale::Seconds => {
                let zone = zone.filter(|_| x.is_character()).map(|zone| Arg::named("tz", zone));
                r.call_base("as.POSIXct", std::iter::once(x.clone().into()).chain(zone).collect())
            }
        }
    }
}

/// Instants, with the zone in which they are read. Dates are midnights in UTC.
pub struct Times {
    pub seconds: Vec<f64>,
    pub zone: Zone,
    pub scale: Scale,
    pub names: Option<Value>,
}

impl Times {
    pub fn read(r: &mut Interpreter, x: &Value) -> Result<Times> {
        if x.is_character() || x.is_factor() {
            let times = Scale::Seconds.convert(r, x, None)?;
            ensure!(times.is_numeric(), "invalid 'x' argument");
            return Times::read(r, &times);
        }
        let scale = Scale::of(x).unwrap_or(Scale::Seconds);
        let zone = if scale == Scale::Days { Zone::UTC } else { Zone::of(r, x) };
        if x.inherits("POSIXlt") {
            let names = x.field("year").and_then(Value::names_value).cloned();
            return Ok(Times { seconds: broken_down::instants(x, &zone)?, zone, scale, names });
        }
        let seconds = x.doubles()?.iter().map(|count| count * scale.in_seconds()).collect();
        Ok(Times { seconds, zone, scale, names: x.names_value().cloned() })
    }

    pub fn at(seconds: Vec<f64>, zone: Zone) -> Times {
        Times { seconds, zone, scale: Scale::Seconds, names: None }
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> + Clone {
        self.seconds.iter().map(|&seconds| self.zone.wall(seconds))
    }

    /// Other instants, on the same scale and in the same zone.
    pub fn like(&self, seconds: Vec<f64>) -> Times {
        Times { seconds, zone: self.zone.clone(), scale: self.scale, names: None }
    }

    /// The days on which the instants fall.
    pub fn to_dates(&self) -> Value {
        let days: Value = self.walls().map(|wall| (wall.0 / DAY).floor()).collect();
        days.with("names", self.names.clone()).with_class(&["Date"])
    }

    /// A `Date` or a `POSIXct`, according to the scale.
    pub fn into_value(self) -> Value {
        let counts: Value = self.seconds.into_iter().map(|seconds| seconds / self.scale.in_seconds()).collect();
        match self.scale {
            Scale::Days => counts.with("names", self.names).with_class(&["Date"]),
            Scale::Seconds => counts.with("names", self.names).with_class(&TIME_CLASS).with("tzone", self.zone.name),
        }
    }
}

/// A `POSIXlt` as a `POSIXct`, and anything else as it is.
pub fn counted(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.inherits("POSIXlt") { Ok(Times::read(r, &x)?.into_value()) } else { Ok(x) }
}

/// The numbers in a date, time or duration, with their names and dimensions.
pub fn bare(x: Value) -> Value {
    x.with("class", ()).with("tzone", ()).with("units", ())
}
