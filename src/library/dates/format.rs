//! Writing dates and times as text.

use super::calendar::{DAY, Wall};
use super::conversion::now;
use super::times::{Scale, Times};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::value::recycle;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};

builtins! {
    /// Writes dates as text.
    ///
    /// - format: the layout. `%d` is the day, `%A` the weekday, `%m` the month, `%B` its name and `%Y` the year.
    ///
    /// > format(as.Date("2024-01-31"), "%A %d %B %Y")
    "format.Date(x, format = \"\", ...)" => |r: &mut Interpreter, x, formats| format(r, x, formats, None, false, None),
        ignores_dots;

    /// Writes times as text.
    ///
    /// - format: as for dates, with `%H` for the hour, `%M` for the minute and `%S` for the second.
    /// - tz: the time zone in which to read the clock.
    ///
    /// > format(as.POSIXct("2024-03-09 14:30", tz = "UTC"), "%I:%M %p")
    "format.POSIXct(x, format = \"\", tz = \"\", usetz = FALSE, digits = getOption(\"digits.secs\"), ...)"
        => format, ignores_dots, alias("format.POSIXlt");

    /// Writes dates or times as text, as `format` does.
    ///
    /// > strftime(as.Date("2024-01-31"), "%j")
    "strftime(x, format = \"\", tz = \"\", usetz = FALSE, digits = getOption(\"digits.secs\"), ...)"
        => |r: &mut Interpreter, x: Value, formats, zone, shows_zone, digits| {
            let times = Scale::Seconds.convert(r, &x, Option::clone(&zone))?;
            format(r, times, formats, zone.filter(|_| x.inherits("POSIXct")), shows_zone, digits)
        }, ignores_dots;

    /// Dates or times as text, each with no more detail than it needs.
    ///
    /// > as.character(as.Date("2024-01-31"))
    "as.character.Date(x, format, ...)" => as_character, ignores_dots, alias("as.character.POSIXt");

    /// Prints dates or times.
    ///
    /// > print(as.Date("2024-01-31") + 0:2)
    "print.Date(x, ..., tz = \"\", usetz = TRUE, max = NULL, digits = getOption(\"digits.secs\"))"
        => print, invisible, alias("print.POSIXct print.POSIXlt");

    /// The name of each date's day of the week.
    ///
    /// > weekdays(as.Date("2024-01-31"))
    "weekdays(x, abbreviate = FALSE)"
        => |r: &mut Interpreter, x, is_short| named_part(r, x, "weekdays", if is_short { "%a" } else { "%A" }), generic;

    /// The name of each date's month.
    ///
    /// > months(as.Date("2024-01-31"))
    "months(x, abbreviate = FALSE)"
        => |r: &mut Interpreter, x, is_short| named_part(r, x, "months", if is_short { "%b" } else { "%B" }), generic;

    /// The quarter of the year in which each date falls, from `"Q1"` to `"Q4"`.
    ///
    /// > quarters(as.Date("2024-05-31"))
    "quarters(x, ...)" => |r: &mut Interpreter, x| named_part(r, x, "quarters", "Q%q"), generic, ignores_dots;

    /// The date and time now, as text.
    ///
    /// > stamp <- date()
    "date()" => |r: &mut Interpreter| Ok(write_all(&now(r), &["%a %b %d %H:%M:%S %Y".into()], 0));
}

const DATE: &str = "%Y-%m-%d";
const MOST_DECIMALS: usize = 6;

fn format(
    r: &mut Interpreter,
    x: Value,
    formats: Texts,
    zone: Option<Str>,
    shows_zone: bool,
    digits: Option<usize>,
) -> Result<Value> {
    ensure!(!formats.is_empty(), "invalid 'format' argument");
    let mut times = Times::read(r, &x)?;
    if let Some(name) = zone.filter(|name| !name.is_empty() && x.inherits("POSIXct")) {
        times.zone = Zone::named(r, name);
    }
    let digits = digits.or_else(|| r.options.get("digits.secs")?.as_f64().map(|digits| digits as usize));
    let decimals = digits.unwrap_or(0).min(MOST_DECIMALS);
    let suffix = if shows_zone && times.scale == Scale::Seconds { " %Z" } else { "" };
    let complete = |given: &Str| {
        given.map(|text| if text.is_empty() { usual_format(&times, decimals) } else { text.into() } + suffix)
    };
    let texts = write_all(&times, &formats.iter().map(complete).collect::<Vec<_>>(), decimals);
    Ok(if x.dim().is_some() && x.len() == texts.len() { texts.with_shape_of(&x) } else { texts })
}

/// The clock is left out if it always reads midnight.
pub fn usual_format(times: &Times, most_decimals: usize) -> String {
    let walls = times.walls().filter(|wall| wall.0.is_finite());
    if times.scale == Scale::Days || walls.clone().all(|wall| wall.past(DAY) == 0.0) {
        return DATE.into();
    }
    let decimals =
        if most_decimals == 0 { 0 } else { walls.map(decimals_needed).max().unwrap_or(0).min(most_decimals) };
    format!("{DATE} %H:%M:%OS{decimals}")
}

fn decimals_needed(wall: Wall) -> usize {
    format!("{:.MOST_DECIMALS$}", wall.past(1.0)).trim_end_matches('0').len() - "0.".len()
}

pub fn write_all(times: &Times, formats: &[Str], decimals: usize) -> Value {
    let mut text = String::new();
    let texts = recycle::zip(&times.seconds, formats, |&seconds, format| {
        text.clear();
        match format.get().and_then(|format| write(&mut text, seconds, &times.zone, format, decimals)) {
            Some(()) => Str::from(text.as_str()),
            None if seconds.is_infinite() => Str::literal(if seconds > 0.0 { "Inf" } else { "-Inf" }),
            None => Str::NA,
        }
    });
    let names = times.names.clone().filter(|names| names.len() == texts.len());
    Value::from(texts).with("names", names)
}

/// Writes the fields that R has, or spells, in its own way, and leaves the others to jiff.
fn write(out: &mut String, seconds: f64, zone: &Zone, mut format: &str, decimals: usize) -> Option<()> {
    let (wall, config) = (zone.wall(seconds), Config::new().custom(PosixCustom::new()).lenient(true));
    let mut parts = BrokenDownTime::from(wall.civil()?);
    parts.set_offset(Some(zone.at(seconds)?.offset()));
    while let Some((literal, rest)) = format.split_once('%') {
        out.push_str(literal);
        let code = rest.find(char::is_alphabetic).map_or(rest, |i| &rest[..rest.ceil_char_boundary(i + 1)]);
        let mut len = if rest.starts_with('%') { 1 } else { code.len() };
        match code {
            "Y" => out.push_str(itoa::Buffer::new().format(parts.year()?)),
            "Z" => out.push_str(zone.at(seconds)?.abbreviation()),
            "O" if rest.starts_with("OS") => {
                let given = rest[2..].chars().next().and_then(|digit| digit.to_digit(10));
                write_seconds(out, wall, given.map_or(decimals, |given| MOST_DECIMALS.min(given as usize)));
                len = 2 + usize::from(given.is_some());
            }
            _ => parts.format_with_config(&config, &format[literal.len()..][..=len], out).ok()?,
        }
        format = &rest[len..];
    }
    out.push_str(format);
    Some(())
}

/// The fraction is cut short, not rounded, so that it never reaches the next minute.
fn write_seconds(out: &mut String, wall: Wall, decimals: usize) {
    let text = format!("{:09.MOST_DECIMALS$}", wall.seconds().min(59.999_999));
    out.push_str(text[..3 + decimals].trim_end_matches('.'));
}

fn as_character(r: &mut Interpreter, x: Value, formats: Option<Texts>) -> Result<Value> {
    let times = Times { names: None, ..Times::read(r, &x)? };
    let own_format = |&seconds: &f64| usual_format(&times.like(vec![seconds]), MOST_DECIMALS).into();
    let formats: Vec<Str> = match formats {
        Some(formats) => formats.to_vec(),
        None if times.scale == Scale::Days => vec![DATE.into()],
        None => times.seconds.iter().map(own_format).collect(),
    };
    Ok(write_all(&times, &formats, 0))
}

fn print(
    r: &mut Interpreter,
    x: Value,
    extra: Dots,
    zone: Option<Str>,
    shows_zone: bool,
    max: Option<Value>,
    digits: Option<usize>,
) -> Result<Value> {
    let texts = format(r, x.clone(), Texts::from_value("".into(), "format")?, zone, shows_zone, digits)?;
    if texts.is_empty() {
        r.write(&format!("{} of length 0\n", x.class()[0]))?;
    } else {
        r.call_base(
            "print",
            std::iter::once(texts.into()).chain(max.map(|max| Arg::named("max", max))).chain(extra.0).collect(),
        )?;
    }
    Ok(x)
}

fn named_part(r: &mut Interpreter, x: Value, generic: &str, format: &'static str) -> Result<Value> {
    if Scale::of(&x).is_none() {
        return Err(crate::eval::no_method(generic, &x).help("turn it into dates first, with `as.Date`"));
    }
    Ok(write_all(&Times::read(r, &x)?, &[Str::literal(format)], 0))
}
