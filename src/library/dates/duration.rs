//! `difftime`: lengths of time, as numbers with a unit.

use super::calendar::{DAY, HOUR, MINUTE, WEEK};
use super::conversion::read_texts;
use super::times::{Scale, bare};
use super::zone::Zone;
use crate::library::prelude::*;
use crate::value::arithmetic::{Arithmetic, map_doubles};

builtins! {
    /// The time from `time2` to `time1`.
    ///
    /// - units: `"secs"`, `"mins"`, `"hours"`, `"days"` or `"weeks"`.
    ///
    /// > difftime(as.Date("2024-12-25"), as.Date("2024-01-31"), units = "weeks")
    "difftime(time1, time2, tz, units = \"auto\")" => difftime;

    /// Turns numbers with their `units`, or text like `"01:30:00"`, into lengths of time.
    ///
    /// > as.difftime(c(95, 130), units = "mins")
    "as.difftime(tim, format = \"%X\", units = \"auto\", tz = \"UTC\")" => as_difftime;

    /// The unit of some lengths of time.
    ///
    /// > units(as.difftime(95, units = "mins"))
    "units(x)" => |x: Value| Ok(Unit::of(&x).ok_or_else(|| crate::eval::no_method("units", &x))?.name()), generic;

    /// Converts lengths of time to another unit.
    ///
    /// > lap <- as.difftime(90, units = "mins")
    /// > units(lap) <- "hours"
    "`units<-`(x, value)" => set_units, generic;

    /// Lengths of time as plain numbers, in their own unit or another.
    ///
    /// > as.numeric(as.difftime(90, units = "mins"), units = "hours")
    "as.double.difftime(x, units = \"auto\", ...)" => as_double, ignores_dots, alias("as.numeric.difftime");

    /// Writes lengths of time as text, with their unit.
    ///
    /// > format(as.difftime(90, units = "mins"))
    "format.difftime(x, ..., with.units = TRUE)" => format;

    /// Prints lengths of time with their unit.
    ///
    /// > print(as.difftime(100 / 3, units = "mins"), digits = 3)
    "print.difftime(x, digits = getOption(\"digits\"), ...)" => print, invisible;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
}

choices!(Unit { "secs" => Seconds, "mins" => Minutes, "hours" => Hours, "days" => Days, "weeks" => Weeks });

impl Unit {
    pub fn of(x: &Value) -> Option<Unit> {
        Unit::from_value(x.attr("units").filter(|_| x.inherits("difftime"))?.clone(), "units").ok()
    }

    pub fn in_seconds(self) -> f64 {
        [1.0, MINUTE, HOUR, DAY, WEEK][self as usize]
    }

    /// Gives numbers this unit.
    pub fn label(self, numbers: Value) -> Value {
        numbers.with_class(&["difftime"]).with("units", self.name())
    }

    /// Lengths of time as bare numbers in this unit. Plain numbers are taken to be in it already.
    pub fn measure(self, x: Value) -> Result<Value> {
        match Unit::of(&x).filter(|&own| own != self) {
            Some(own) => map_doubles(bare(x), |count| count * own.in_seconds() / self.in_seconds()),
            None => Ok(bare(x)),
        }
    }

    /// `None` for `"auto"`.
    fn chosen(name: Value) -> Result<Option<Unit>> {
        if name.as_str() == Some("auto") {
            return Ok(None);
        }
        let help =
            "the units are \"secs\", \"mins\", \"hours\", \"days\" and \"weeks\"; for years, divide days by 365.25";
        Unit::from_value(name, "units").map(Some).map_err(|error| error.help(help))
    }
}

/// Seconds as a `difftime`: in `unit`, or else in the largest up to days of which each holds at least one.
pub fn duration(seconds: Value, unit: Option<Unit>) -> Result<Value> {
    let shortest = seconds.doubles()?.iter().map(|x| x.abs()).filter(|x| x.is_finite()).reduce(f64::min).unwrap_or(0.0);
    let fitting = [Unit::Days, Unit::Hours, Unit::Minutes].into_iter().find(|unit| shortest >= unit.in_seconds());
    let unit = unit.or(fitting).unwrap_or(Unit::Seconds);
    Ok(unit.label(map_doubles(seconds, |seconds| seconds / unit.in_seconds())?))
}

fn difftime(r: &mut Interpreter, later: Value, earlier: Value, zone: Option<Str>, unit: Value) -> Result<Value> {
    let (later, earlier) =
        (Scale::Seconds.convert(r, &later, zone.clone())?, Scale::Seconds.convert(r, &earlier, zone)?);
    duration(Arithmetic::Subtract.apply(bare(later), bare(earlier))?, Unit::chosen(unit)?)
}

fn as_difftime(r: &mut Interpreter, x: Value, formats: Texts, unit: Value, zone: Str) -> Result<Value> {
    let unit = Unit::chosen(unit).map_err(|_| error!("invalid units specified"))?;
    if x.inherits("difftime") {
        Ok(x)
    } else if x.is_character() {
        let zone = Zone::named(r, zone);
        let (midnight, times) =
            (zone.wall(r.host.now()).floor(DAY), read_texts(r, &Texts::from_value(x, "tim")?, &formats, zone));
        duration(
            times.walls().map(|wall| wall.0 - midnight.0).collect::<Value>().with("names", times.names.clone()),
            unit,
        )
    } else {
        ensure!(x.is_numeric(), "'tim' is not character or numeric");
        Ok(unit.ok_or_else(|| error!("need explicit units for numeric conversion"))?.label(x.coerced(Kind::Double)?))
    }
}

fn set_units(x: Value, unit: Value) -> Result<Value> {
    if Unit::of(&x).is_none() {
        return Err(crate::eval::no_method("units<-", &x));
    }
    let unit = Unit::from_value(unit, "value").map_err(|_| error!("invalid units specified"))?;
    Ok(unit.label(unit.measure(x)?))
}

fn as_double(x: Value, unit: Value) -> Result<Value> {
    match Unit::chosen(unit)? {
        Some(unit) => unit.measure(x)?.bare(Kind::Double),
        None => x.bare(Kind::Double),
    }
}

fn format(r: &mut Interpreter, x: Value, extra: Dots, shows_unit: bool) -> Result<Value> {
    let unit = Unit::of(&x).filter(|_| shows_unit);
    let texts = r.call_base("format", std::iter::once(bare(x).into()).chain(extra.0).collect())?;
    let Some(unit) = unit else { return Ok(texts) };
    Ok(Value::texts(texts.strings()?.iter().map(|text| format!("{text} {}", unit.name()))).with_shape_of(&texts))
}

fn print(r: &mut Interpreter, x: Value, digits: Option<Value>, extra: Dots) -> Result<Value> {
    let unit = Unit::of(&x).map_or("", Unit::name);
    let args =
        std::iter::once(bare(x.clone()).into()).chain(digits.map(|digits| Arg::named("digits", digits))).chain(extra.0);
    if x.is_empty() {
        r.write("difftime of length 0\n")?;
    } else if x.len() == 1 && x.dim().is_none() {
        let text = r.call_base("format", args.collect())?;
        r.write(&format!("Time difference of {} {unit}\n", text.as_str().unwrap_or("NA")))?;
    } else {
        r.write(&format!("Time differences in {unit}\n"))?;
        r.call_base("print", args.collect())?;
    }
    Ok(x)
}
