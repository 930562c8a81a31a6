//! Making dates and times: from text, from numbers, from each other and from the clock.

use super::broken_down::break_down;
use super::calendar::{HOUR, MINUTE, Wall};
use super::duration::{Unit, duration};
use super::parse::parse;
use super::times::{Scale, TIME_CLASS, Times, bare};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::library::text::as_character;
use crate::value::arithmetic::Arithmetic;
use crate::value::recycle;

builtins! {
    /// Turns text, or a number of days since 1970, into dates.
    ///
    /// - format: how the text is laid out, with `%d` for the day, `%m` for the month, `%b` for its name,
    ///   `%Y` for the year and `%y` for its last two digits. Text like `2024-01-31` needs none.
    /// - origin: the date from which numbers count.
    ///
    /// > as.Date("31/01/2024", format = "%d/%m/%Y")
    "as.Date(x, format, tryFormats = c(\"%Y-%m-%d\", \"%Y/%m/%d\"), optional = FALSE, ..., origin, tz)"
        => as_date, generic, ignores_dots;

    /// Turns text, dates or a number of seconds since 1970 into times.
    ///
    /// - tz: the time zone, such as `"UTC"` or `"Europe/Paris"`.
    /// - format: as for `strptime`. Text like `2024-03-09 08:30` needs none.
    ///
    /// > as.POSIXct("2024-03-09 08:30", tz = "UTC")
    "as.POSIXct(x, tz = \"\", format, tryFormats, optional = FALSE, ..., origin)" => as_time, generic, ignores_dots;

    /// Breaks times down into a list of parts, such as `$hour`, `$mday` and `$wday`.
    ///
    /// > as.POSIXlt("2024-03-09 08:30", tz = "UTC")$hour
    "as.POSIXlt(x, tz = \"\", format, tryFormats, optional = FALSE, ..., origin)" => as_parts, generic, ignores_dots;

    /// Reads times from text.
    ///
    /// - format: the layout, with `%Y`, `%m` and `%d` for the date, and `%H`, `%M` and `%S` for the time.
    ///
    /// > strptime("09/03/2024 20:45", "%d/%m/%Y %H:%M", tz = "UTC")
    "strptime(x, format, tz = \"\")" => strptime;

    /// Makes times from their years, months and days. They are at noon unless you say otherwise.
    ///
    /// > as.Date(ISOdate(2024, 1:3, 15))
    "ISOdate(year, month, day, hour = 12, min = 0, sec = 0, tz = \"GMT\")" => from_parts;

    /// Makes times from their six parts.
    ///
    /// > ISOdatetime(2024, 3, 9, 8, 30, 0, tz = "UTC")
    "ISOdatetime(year, month, day, hour, min, sec, tz = \"\")" => from_parts;

    /// The number of days since an origin.
    ///
    /// > julian(as.Date("2024-01-31"))
    "julian(x, origin = as.Date(\"1970-01-01\"), ...)" => julian, generic, ignores_dots;

    /// The date and time now.
    ///
    /// > started <- Sys.time()
    "Sys.time()" => |r: &mut Interpreter| Ok(Value::from(r.host.now()).with_class(&TIME_CLASS));

    /// Today's date.
    ///
    /// > today <- Sys.Date()
    "Sys.Date()" => |r: &mut Interpreter| Ok(now(r).to_dates());

    /// The name of the computer's time zone.
    ///
    /// > zone <- Sys.timezone()
    "Sys.timezone()" => |r: &mut Interpreter| Ok(now(r).zone.official_name().map_or(Str::NA, Str::from));
}

const DATE_FORMATS: [&str; 2] = ["%Y-%m-%d", "%Y/%m/%d"];
const TIME_FORMATS: [&str; 6] =
    ["%Y-%m-%d %H:%M:%OS", "%Y/%m/%d %H:%M:%OS", "%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M", "%Y-%m-%d", "%Y/%m/%d"];

pub fn now(r: &mut Interpreter) -> Times {
    Times::at(vec![r.host.now()], Zone::named(r, Str::EMPTY))
}

pub fn read_texts(r: &Interpreter, texts: &Texts, formats: &[Str], zone: Zone) -> Times {
    let now = r.host.now();
    let seconds = recycle::zip(texts, formats, |text, format| match (text.get(), format.get()) {
        (Some("Inf"), _) => f64::INFINITY,
        (Some("-Inf"), _) => f64::NEG_INFINITY,
        (Some(text), Some(format)) => parse(text, format, &zone, now),
        _ => NA_REAL,
    });
    Times {
        names: texts.value().names_value().filter(|names| names.len() == seconds.len()).cloned(),
        ..Times::at(seconds, zone)
    }
}

/// How text is to be read.
struct Reading {
    format: Option<Texts>,
    candidates: Option<Texts>,
    /// Whether text that fits no candidate becomes `NA`.
    is_optional: bool,
}

impl Reading {
    fn read(self, r: &mut Interpreter, x: Value, scale: Scale, zone: Zone) -> Result<Times> {
        let texts = Texts::from_value(x, "x")?;
        let first = texts.iter().filter_map(Str::get).find(|text| !text.is_empty());
        let formats = match &self.format {
            Some(formats) => formats.to_vec(),
            None => vec![self.guess(r, &texts, scale)?],
        };
        let times = read_texts(r, &texts, &formats, zone);
        if let (Some(text), [format]) = (first, &formats[..]) {
            note_misreading(r, text, format, &times, self.format.is_some());
        }
        Ok(times)
    }

    /// The first candidate that fits the first date, or all of the times.
    fn guess(&self, r: &Interpreter, texts: &[Str], scale: Scale) -> Result<Str> {
        let (usual, checked) =
            if scale == Scale::Days { (&DATE_FORMATS[..], 1) } else { (&TIME_FORMATS[..], usize::MAX) };
        let candidates = self
            .candidates
            .as_ref()
            .map_or_else(|| usual.iter().copied().map(Str::literal).collect(), |given| given.to_vec());
        let (samples, now) =
            (texts.iter().filter_map(Str::get).filter(|text| !text.is_empty()).take(checked), r.host.now());
        let fits = |format: &Str| samples.clone().all(|text| !parse(text, format, &Zone::UTC, now).is_nan());
        candidates
            .into_iter()
            .find(fits)
            .or(self.is_optional.then_some(Str::NA))
            .ok_or_else(|| error!("character string is not in a standard unambiguous format").help(FORMAT_HELP))
    }
}

const FORMAT_HELP: &str = "say how the text is laid out: for 31/01/2024, use `format = \"%d/%m/%Y\"`";

/// `as.Date("03/02/2024")` is a day in the year 3, and a format that does not fit gives only `NA`.
fn note_misreading(r: &mut Interpreter, text: &str, format: &str, times: &Times, was_given: bool) {
    let first_year = times.walls().find_map(Wall::civil).map(|civil| civil.year());
    match first_year {
        Some(year @ ..100) if !text.starts_with("00") => {
            let help = if was_given { "`%Y` is a year in full, and `%y` its last two digits" } else { FORMAT_HELP };
            r.note_trap(&format!("\"{text}\" has been read as a date in the year {year}"), &[help.to_owned()]);
        }
        None if was_given && times.seconds.len() > 1 && times.seconds.iter().all(|seconds| seconds.is_nan()) => {
            r.note_trap(
                &format!("every date is NA, as text like \"{text}\" does not fit \"{format}\""),
                &[FORMAT_HELP.to_owned()],
            );
        }
        _ => {}
    }
}

fn is_text(x: &Value) -> bool {
    x.is_character() || x.is_factor()
}

/// Numbers, or nothing but `NA`.
fn check_countable(x: &Labelled<Value>, class: &str) -> Result<()> {
    let is_blank = x.value.kind() <= Kind::Logical && x.value.na_mask().into_iter().all(|is_na| is_na);
    ensure!(x.value.is_numeric() || is_blank, "do not know how to convert '{}' to class “{class}”", x.label());
    Ok(())
}

/// Counts from `origin` as counts from 1970.
fn since_1970(r: &mut Interpreter, counts: Value, origin: Option<Value>, scale: Scale) -> Result<Value> {
    let counts = if counts.is_numeric() { counts } else { counts.coerced(Kind::Double)? };
    let Some(origin) = origin else { return Ok(counts) };
    Arithmetic::Add.apply(counts, bare(scale.convert(r, &origin, Some("GMT".into()))?))
}

fn as_date(
    r: &mut Interpreter,
    x: Labelled<Value>,
    format: Option<Texts>,
    Explicit(candidates): Explicit<Texts>,
    is_optional: bool,
    origin: Option<Value>,
    zone: Option<Str>,
) -> Result<Value> {
    // For numbers and times, the second argument is the origin or the zone.
    let second = format.as_ref().map(|format| format.value().clone());
    match Scale::of(&x.value) {
        Some(Scale::Days) => Ok(x.value),
        Some(Scale::Seconds) => {
            let mut times = Times::read(r, &x.value)?;
            if x.value.inherits("POSIXct") {
                let by_position =
                    second.as_ref().and_then(Value::as_str).filter(|text| !text.contains('%')).map(Str::from);
                times.zone = zone.or(by_position).map_or(Zone::UTC, |name| Zone::named(r, name));
            }
            Ok(times.to_dates())
        }
        None if is_text(&x.value) => {
            Ok(Reading { format, candidates, is_optional }.read(r, x.value, Scale::Days, Zone::UTC)?.to_dates())
        }
        None => {
            check_countable(&x, "Date")?;
            let by_position = second.filter(|origin| !origin.as_str().is_some_and(|text| text.contains('%')));
            let by_position = by_position
                .map(|origin| if origin.inherits("Date") { origin.coerced(Kind::Double) } else { Ok(origin) });
            Ok(since_1970(r, x.value, origin.or(by_position.transpose()?), Scale::Days)?.with_class(&["Date"]))
        }
    }
}

fn as_time(
    r: &mut Interpreter,
    x: Labelled<Value>,
    Explicit(name): Explicit<Str>,
    format: Option<Texts>,
    candidates: Option<Texts>,
    is_optional: bool,
    origin: Option<Value>,
) -> Result<Value> {
    if x.value.inherits("POSIXct") {
        return Ok(if name.is_some() { x.value.with("tzone", name) } else { x.value });
    } else if Scale::of(&x.value).is_some() {
        // Dates and broken-down times are readings of a clock, which another zone reads as its own.
        let times = Times::read(r, &x.value)?;
        let Some(zone) = name.map(|name| Zone::named(r, name)) else {
            return Ok(Times { scale: Scale::Seconds, ..times }.into_value());
        };
        let seconds = times.walls().map(|wall| zone.instant(wall)).collect();
        return Ok(Times { names: times.names, ..Times::at(seconds, zone) }.into_value());
    } else if is_text(&x.value) {
        let zone = Zone::named(r, name.unwrap_or_default());
        return Ok(Reading { format, candidates, is_optional }.read(r, x.value, Scale::Seconds, zone)?.into_value());
    }
    check_countable(&x, "POSIXct")?;
    Ok(since_1970(r, x.value, origin, Scale::Seconds)?.with_class(&TIME_CLASS).with("tzone", name.unwrap_or_default()))
}

fn as_parts(
    r: &mut Interpreter,
    x: Labelled<Value>,
    name: Explicit<Str>,
    format: Option<Texts>,
    candidates: Option<Texts>,
    is_optional: bool,
    origin: Option<Value>,
) -> Result<Value> {
    if x.value.inherits("POSIXlt") {
        return Ok(x.value);
    }
    let time = as_time(r, x, name, format, candidates, is_optional, origin)?;
    Ok(break_down(&Times::read(r, &time)?))
}

fn strptime(r: &mut Interpreter, x: Value, formats: Texts, zone: Str) -> Result<Value> {
    ensure!(!formats.is_empty(), "invalid 'format' argument");
    let (texts, zone) = (as_character(r, x)?, Zone::named(r, zone));
    Ok(break_down(&read_texts(r, &texts, &formats, zone)))
}

fn from_parts(
    r: &mut Interpreter,
    year: Texts,
    month: Texts,
    day: Texts,
    hour: Texts,
    minute: Texts,
    second: Texts,
    zone: Str,
) -> Result<Value> {
    let zone = Zone::named(r, zone);
    // By way of text, so that a factor gives its labels.
    let parts = [year, month, day, hour, minute, second];
    let instant = |i: usize| {
        let number = |part: &Texts| part[i % part.len()].trim().parse().unwrap_or(NA_REAL);
        let [year, month, day, hour, minute, second] = parts.each_ref().map(number);
        let is_time = (0.0..=24.0).contains(&hour) && (0.0..60.0).contains(&minute) && (0.0..62.0).contains(&second);
        if is_time {
            zone.instant(Wall::midnight(year, month, day).plus(hour * HOUR + minute * MINUTE + second))
        } else {
            NA_REAL
        }
    };
    let seconds = (0..recycle::common_length(parts.iter().map(|part| part.len()))).map(instant).collect();
    Ok(Times::at(seconds, zone).into_value())
}

fn julian(r: &mut Interpreter, x: Value, origin: Option<Value>) -> Result<Value> {
    let scale = Scale::of(&x).ok_or_else(|| crate::eval::no_method("julian", &x))?;
    let origin = scale.convert(r, &origin.unwrap_or("1970-01-01".into()), Some("GMT".into()))?;
    ensure!(origin.len() == 1, "'origin' must be of length one");
    let gaps = Arithmetic::Subtract.apply(bare(scale.convert(r, &x, None)?), bare(origin.clone()))?;
    Ok(if scale == Scale::Days { gaps } else { duration(gaps, Some(Unit::Days))? }.with("origin", origin))
}
