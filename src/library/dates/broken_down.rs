//! `POSIXlt`: times as a list of their years, months, days and so on.

use super::calendar::{HOUR, MINUTE, Wall};
use super::times::{Times, counted};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::value::recycle;
use jiff::civil::DateTime;

builtins! {
    /// The usual functions of vectors work on broken-down times as they do on any others.
    ///
    /// > times <- strptime(c("2024-03-09", "2024-05-01"), "%Y-%m-%d", tz = "UTC")
    /// > length(times)
    "length.POSIXlt(x, ...)" => as_if_counted, allows_empty,
        alias("[.POSIXlt [<-.POSIXlt c.POSIXlt rep.POSIXlt unique.POSIXlt sort.POSIXlt duplicated.POSIXlt \
               is.na.POSIXlt anyNA.POSIXlt is.finite.POSIXlt as.double.POSIXlt as.integer.POSIXlt xtfrm.POSIXlt \
               mean.POSIXlt names.POSIXlt names<-.POSIXlt");
}

/// Calls the generic on the `POSIXct`, and breaks down any times that come back.
fn as_if_counted(r: &mut Interpreter, x: Value, rest: Dots) -> Result<Value> {
    let by_own_name = r.current_call().as_call().and_then(Call::name).and_then(|name| name.strip_suffix(".POSIXlt"));
    let generic = by_own_name.unwrap_or(r.generic());
    let args = std::iter::once(counted(r, x)?.into()).chain(rest.0).collect();
    let result = r.call_base(generic, args)?;
    Ok(if result.inherits("POSIXct") { break_down(&Times::read(r, &result)?) } else { result })
}

pub fn break_down(times: &Times) -> Value {
    let civils: Vec<Option<DateTime>> = times.walls().map(Wall::civil).collect();
    let part = |read: fn(DateTime) -> i32| civils.iter().map(|civil| civil.map_or(NA_INTEGER, read)).collect::<Value>();
    let offsets = || times.seconds.iter().map(|&seconds| times.zone.at(seconds));
    let fields = [
        ("sec", times.walls().map(|wall| if wall.0.is_finite() { wall.seconds() } else { wall.0 }).collect()),
        ("min", part(|civil| civil.minute().into())),
        ("hour", part(|civil| civil.hour().into())),
        ("mday", part(|civil| civil.day().into())),
        ("mon", part(|civil| i32::from(civil.month()) - 1)),
        ("year", part(|civil| i32::from(civil.year()) - 1900).with("names", times.names.clone())),
        ("wday", part(|civil| civil.weekday().to_sunday_zero_offset().into())),
        ("yday", part(|civil| i32::from(civil.day_of_year()) - 1)),
        ("isdst", offsets().map(|at| at.map_or(-1, |at| i32::from(at.dst().is_dst()))).collect()),
        ("zone", offsets().map(|at| at.map_or(Str::EMPTY, |at| at.abbreviation().into())).collect()),
        ("gmtoff", offsets().map(|at| at.map_or(NA_INTEGER, |at| at.offset().seconds())).collect()),
    ];
    Value::record(fields)
        .with_class(&["POSIXlt", "POSIXt"])
        .with("tzone", times.zone.description())
        .with("balanced", true)
}

/// The instants in a `POSIXlt`, whose parts the user may have pushed out of their ranges.
pub fn instants(x: &Value, zone: &Zone) -> Result<Vec<f64>> {
    let part = |name| x.field(name).ok_or_else(|| error!("invalid 'x' argument"))?.doubles();
    let parts = [part("year")?, part("mon")?, part("mday")?, part("hour")?, part("min")?, part("sec")?];
    let offsets = part("gmtoff").unwrap_or_default();
    let instant = |i: usize| {
        let [year, month, day, hour, minute, second] = parts.each_ref().map(|part| part[i % part.len()]);
        let wall = Wall::carrying(year + 1900.0, month + 1.0, day).plus(hour * HOUR + minute * MINUTE + second);
        // The offset settles a reading that comes twice, but is stale if the date has been changed.
        let by_offset = offsets.get(i).map(|offset| wall.0 - offset).filter(|&seconds| zone.wall(seconds) == wall);
        if second.is_infinite() { second } else { by_offset.unwrap_or_else(|| zone.instant(wall)) }
    };
    Ok((0..recycle::common_length(parts.iter().map(|part| part.len()))).map(instant).collect())
}
