//! Stepping through the calendar by days, weeks, months and so on: `seq`, `cut`, `trunc` and `round`.

use super::broken_down::break_down;
use super::calendar::{DAY, HOUR, MINUTE, WEEK, Wall};
use super::duration::Unit;
use super::format::{usual_format, write_all};
use super::times::{Scale, Times, bare};
use crate::library::prelude::*;
use crate::value::arithmetic::map_doubles;
use crate::value::checked_length;
use crate::value::subscript::match_partially;

builtins! {
    /// A regular sequence of dates or times.
    ///
    /// - by: a step such as `"week"`, `"3 months"` or `"-1 year"`, or a number of days (or, for times, seconds).
    ///
    /// > seq(as.Date("2024-01-01"), by = "month", length.out = 4)
    "seq.Date(from, to, by, length.out = NULL, along.with = NULL, ...)" => seq, ignores_dots, alias("seq.POSIXt");

    /// Groups dates or times into periods, each labelled by its start.
    ///
    /// - breaks: a period such as `"week"` or `"2 months"`, a number of groups, or the dates that divide them.
    ///
    /// > cut(as.Date("2024-01-31") + c(0, 1, 40), "month")
    "cut.Date(x, breaks, labels = NULL, start.on.monday = TRUE, right = FALSE, ...)" => cut, alias("cut.POSIXt");

    /// The start of the minute, hour, day, month or year in which each date or time falls.
    ///
    /// > trunc(as.Date("2024-05-17"), "months")
    "trunc.Date(x, units = \"secs\", ...)"
        => |r: &mut Interpreter, x, unit| snap(r, x, unit, Period::start), ignores_dots, alias("trunc.POSIXt");

    /// The nearest start of a minute, hour, day, month or year.
    ///
    /// > round(as.POSIXct("2024-03-09 08:40", tz = "UTC"), "hours")
    "round.Date(x, units = \"secs\", ...)"
        => |r: &mut Interpreter, x, unit| snap(r, x, unit, Period::nearest_start), ignores_dots, alias("round.POSIXt");
}

#[derive(Clone, Copy)]
enum Period {
    /// This many seconds of real time.
    Elapsed(f64),
    /// This many seconds on the clock, whatever daylight saving does meanwhile.
    Clock(f64),
    Months(i8),
}

impl Period {
    fn named(name: &str) -> Option<Period> {
        const NAMES: [&str; 9] = ["secs", "mins", "hours", "days", "weeks", "DSTdays", "months", "quarters", "years"];
        Some(match match_partially(name, &NAMES)? {
            i @ 0..5 => Period::Elapsed([1.0, MINUTE, HOUR, DAY, WEEK][i]),
            5 => Period::Clock(DAY),
            i => Period::Months([1, 3, 12][i - 6]),
        })
    }

    fn start(self, wall: Wall) -> Wall {
        match self {
            Period::Elapsed(seconds) | Period::Clock(seconds) => wall.floor(seconds.min(DAY)),
            Period::Months(months) => wall.floor_months(months),
        }
    }

    fn nearest_start(self, wall: Wall) -> Wall {
        let before = self.start(wall);
        let after = match self {
            Period::Elapsed(seconds) | Period::Clock(seconds) => before.plus(seconds),
            Period::Months(months) => before.plus_months(months.into()),
        };
        if wall.0 - before.0 < after.0 - wall.0 { before } else { after }
    }
}

/// A number of periods, as in `"3 months"`.
#[derive(Clone, Copy)]
struct Step {
    count: f64,
    period: Period,
}

impl Step {
    fn parse(text: &str, scale: Scale) -> Option<Step> {
        let (count, name) = text.split_once(' ').unwrap_or(("1", text));
        let period = Period::named(name)
            .filter(|period| scale == Scale::Seconds || !matches!(period, Period::Elapsed(..DAY)))?;
        Some(Step { count: count.parse::<i32>().ok()?.into(), period })
    }

    fn from_value(by: Value, scale: Scale) -> Result<Step> {
        ensure!(by.len() == 1, "'by' must be of length 1");
        if let Some(text) = by.as_str() {
            let help = "a step is like \"day\", \"2 weeks\", \"month\", \"quarter\" or \"year\"";
            return Step::parse(text, scale).ok_or_else(|| error!("invalid string for 'by'").help(help));
        }
        let seconds = Unit::of(&by).map_or(scale.in_seconds(), Unit::in_seconds);
        let count = by.as_f64().filter(|count| count.is_finite()).ok_or_else(|| error!("'by' is NA"))?;
        Ok(Step { count, period: Period::Elapsed(seconds) })
    }

    /// The instant that is `steps` on from `start`.
    fn after(self, times: &Times, start: f64, steps: f64) -> f64 {
        let (zone, periods) = (&times.zone, steps * self.count);
        match self.period {
            Period::Elapsed(seconds) => start + periods * seconds,
            Period::Clock(seconds) => zone.instant(zone.wall(start).plus(periods * seconds)),
            Period::Months(months) => zone.instant(zone.wall(start).plus_months(periods * f64::from(months))),
        }
    }

    /// How many steps from `start` do not pass `end`, counting the one of no length.
    fn count_between(self, times: &Times, start: f64, end: f64) -> Result<usize> {
        let typical = match self.period {
            Period::Elapsed(seconds) | Period::Clock(seconds) => seconds,
            Period::Months(months) => f64::from(months) * 365.2425 / 12.0 * DAY,
        };
        let estimate = if start == end { 0.0 } else { (end - start) / (typical * self.count) };
        ensure!(estimate.is_finite(), "invalid '(to - from)/by' in seq(.)");
        ensure!(estimate >= 0.0, "wrong sign in 'by' argument");
        let has_passed = |steps: usize| (self.after(times, start, steps as f64) - end) * self.count > 0.0;
        let nearest = checked_length(estimate.round())?;
        Ok(nearest + usize::from(!has_passed(nearest)))
    }
}

fn seq(
    r: &mut Interpreter,
    from: Option<Value>,
    to: Option<Value>,
    by: Option<Value>,
    len: Option<f64>,
    along: Option<Value>,
) -> Result<Value> {
    let model = from.as_ref().or(to.as_ref()).ok_or_else(|| error!("'from' must be specified"))?;
    let times = Times::read(r, model)?;
    let mut end = |given: &Option<Value>, name| {
        let Some(given) = given else { return Ok(None) };
        let given = times.scale.convert(r, given, Some(times.zone.name.clone()))?;
        ensure!(given.len() == 1, "'{name}' must be of length 1");
        let count = given
            .as_f64()
            .filter(|count| count.is_finite())
            .ok_or_else(|| error!("'{name}' must be a finite number"))?;
        Ok(Some(count * times.scale.in_seconds()))
    };
    let (from, to) = (end(&from, "from")?, end(&to, "to")?);
    let len = along.map(|along| Ok(along.len())).or(len.map(|len| checked_length(len.ceil()))).transpose()?;
    let by = by.map(|by| Step::from_value(by, times.scale)).transpose()?;
    let one = |sign: f64| Step { count: sign, period: Period::Elapsed(times.scale.in_seconds()) };
    let seconds = match (from, to, len) {
        (Some(from), Some(to), Some(len)) => {
            ensure!(
                by.is_none(),
                "exactly three of 'to', 'from', 'by' and 'length.out' / 'along.with' must be specified"
            );
            (0..len).map(|i| from + (to - from) * i as f64 / (len.max(2) - 1) as f64).collect()
        }
        (Some(from), Some(to), None) => {
            let step = by.unwrap_or(one((to - from).signum()));
            (0..step.count_between(&times, from, to)?).map(|i| step.after(&times, from, i as f64)).collect()
        }
        (Some(from), None, Some(len)) => {
            (0..len).map(|i| by.unwrap_or(one(1.0)).after(&times, from, i as f64)).collect()
        }
        (None, Some(to), Some(len)) => {
            (0..len).rev().map(|i| by.unwrap_or(one(1.0)).after(&times, to, -(i as f64))).collect()
        }
        _ => bail!("without 'by', when one of 'to', 'from' is missing, 'length.out' / 'along.with' must be specified"),
    };
    Ok(times.like(seconds).into_value())
}

fn cut(
    r: &mut Interpreter,
    x: Value,
    breaks: Value,
    labels: Option<Value>,
    starts_on_monday: bool,
    right: bool,
    extra: Dots,
) -> Result<Value> {
    let times = Times::read(r, &x)?;
    let mut edges = match breaks.as_str() {
        Some(text) => period_edges(&times, text, starts_on_monday)?,
        None if Scale::of(&breaks).is_some() => Times::read(r, &breaks)?.seconds,
        None if breaks.is_numeric() && breaks.len() == 1 => Vec::new(),
        None => bail!("invalid specification of 'breaks'"),
    };
    edges.sort_by(f64::total_cmp);
    let divide = |r: &mut Interpreter, labels: Value| {
        let breaks = if edges.is_empty() { breaks.clone() } else { Value::from(&edges[..]) };
        let args = [
            Value::from(&times.seconds[..]).into(),
            breaks.into(),
            Arg::named("labels", labels),
            Arg::named("right", right),
        ];
        r.call_default("cut", args.into_iter().chain(extra.0.iter().cloned()).collect())
    };
    if let Some(labels) = labels {
        return divide(r, labels);
    }
    let starts = match edges.split_last() {
        Some((_, starts)) => times.like(starts.to_vec()),
        None => times.like(earliest_in_each(&times, &divide(r, Value::Null)?)),
    };
    divide(r, write_all(&starts, &[usual_format(&starts, 0).into()], 0))
}

fn earliest_in_each(times: &Times, groups: &Value) -> Vec<f64> {
    let members = Factor::view(groups).map(|groups| groups.members()).unwrap_or_default();
    members
        .iter()
        .map(|members| members.iter().map(|&i| times.seconds[i]).reduce(f64::min).unwrap_or(NA_REAL))
        .collect()
}

/// The starts of the periods that cover all the times, and of the one after.
fn period_edges(times: &Times, text: &str, starts_on_monday: bool) -> Result<Vec<f64>> {
    let step = Step::parse(text, times.scale)
        .filter(|step| step.count > 0.0)
        .ok_or_else(|| error!("invalid specification of 'breaks'"))?;
    let known = times.seconds.iter().copied().filter(|seconds| seconds.is_finite());
    let (Some(first), Some(last)) = (known.clone().reduce(f64::min), known.reduce(f64::max)) else {
        bail!("'to' must be a finite number")
    };
    let mut start = step.period.start(times.zone.wall(first));
    if let (Period::Elapsed(WEEK), Some(weekday)) = (step.period, start.civil().map(|civil| civil.weekday())) {
        start = start.plus(
            -DAY * f64::from(if starts_on_monday {
                weekday.to_monday_zero_offset()
            } else {
                weekday.to_sunday_zero_offset()
            }),
        );
    }
    let step = if let Period::Elapsed(days @ DAY..) = step.period {
        Step { period: Period::Clock(days), ..step }
    } else {
        step
    };
    let start = times.zone.instant(start);
    Ok((0..=step.count_between(times, start, last)?).map(|i| step.after(times, start, i as f64)).collect())
}

fn snap(r: &mut Interpreter, x: Value, unit: Value, to_start: fn(Period, Wall) -> Wall) -> Result<Value> {
    // As in `round(x, 2)`, which a summary may ask of any column.
    if unit.is_numeric() {
        return Ok(map_doubles(bare(x.clone()), f64::round)?.with_units_of(&x));
    }
    let period = unit.as_str().and_then(Period::named).filter(|period| !matches!(period, Period::Elapsed(WEEK)));
    let period =
        period.ok_or_else(|| error!("'arg' should be one of ‘secs’, ‘mins’, ‘hours’, ‘days’, ‘months’, ‘years’"))?;
    let mut times = Times::read(r, &x)?;
    let period =
        if let (Scale::Days, Period::Elapsed(_)) = (times.scale, period) { Period::Elapsed(DAY) } else { period };
    times.seconds = times.walls().map(|wall| times.zone.instant(to_start(period, wall))).collect();
    Ok(if times.scale == Scale::Days { times.into_value() } else { break_down(&times) })
}
