//! Axes of dates and times, with ticks at round places in the calendar.

use super::annotation::draw_axis;
use super::args::Args;
use super::settings::Setting;
use crate::graphics::Side;
use crate::graphics::pretty::finite_range;
use crate::library::prelude::*;

builtins! {
    /// Adds an axis of dates or times, usually to a plot that was drawn with `xaxt = "n"`.
    ///
    /// - format: how to write them, as in `"%b %Y"`.
    ///
    /// > days <- as.Date("2024-01-01") + 0:90
    /// > plot(days, 0:90, xaxt = "n")
    /// > axis.Date(1, days, format = "%d %b")
    "axis.Date(side, x, at, format, labels = TRUE, ...)" => axis, invisible, alias("axis.POSIXct");

    /// About `n + 1` round dates or times that cover those given.
    ///
    /// > pretty(as.Date(c("2024-01-10", "2024-06-20")))
    "pretty.Date(x, n = 5, ...)" => pretty, ignores_dots, alias("pretty.POSIXt");
}

const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;

/// A step between ticks.
struct Step {
    count: u32,
    unit: &'static str,
    format: &'static str,
}

impl Step {
    fn all() -> impl Iterator<Item = Step> {
        let units: [(&str, &[u32], &str); 8] = [
            ("sec", &[1, 2, 5, 10, 15, 30], "%S"),
            ("min", &[1, 2, 5, 10, 15, 30], "%H:%M"),
            ("hour", &[1, 3], "%H:%M"),
            ("hour", &[6, 12], "%b %d %H:%M"),
            ("day", &[1, 2], "%b %d"),
            ("week", &[1], "%b %d"),
            ("month", &[1, 3, 6], "%b"),
            ("year", &[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000], "%Y"),
        ];
        units
            .into_iter()
            .flat_map(|(unit, counts, format)| counts.iter().map(move |&count| Step { count, unit, format }))
    }

    fn seconds(&self) -> f64 {
        let units =
            [("sec", 1.0), ("min", 60.0), ("hour", 3600.0), ("day", DAY), ("week", 7.0 * DAY), ("month", YEAR / 12.0)];
        f64::from(self.count) * units.iter().find(|(unit, _)| *unit == self.unit).map_or(YEAR, |&(_, seconds)| seconds)
    }

    /// How to write the latest round time, from which the steps are counted.
    fn start_format(&self) -> &'static str {
        match self.unit {
            "sec" => "%Y-%m-%d %H:%M:00",
            "min" => "%Y-%m-%d %H:00:00",
            "month" | "year" => "%Y-01-01",
            _ => "%Y-%m-%d",
        }
    }
}

/// What positions on an axis mean: it has the class and the time zone of the values.
pub struct Clock(Value);

impl Clock {
    pub fn of(values: &Value) -> Option<Clock> {
        let model = Value::from(0.0).with("tzone", values.attr("tzone").map(|zone| zone.item(0)));
        match () {
            () if values.inherits("Date") => Some(Clock(model.with_class(&["Date"]))),
            () if values.inherits("POSIXt") => Some(Clock(model.with_class(&["POSIXct", "POSIXt"]))),
            () => None,
        }
    }

    fn is_date(&self) -> bool {
        self.0.inherits("Date")
    }

    pub fn times(&self, positions: Vec<f64>) -> Value {
        Value::from(positions).with_attributes_of(&self.0)
    }

    fn written(&self, r: &mut Interpreter, positions: Vec<f64>, format: &str) -> Result<Value> {
        r.call_base("format", vec![self.times(positions).into(), Arg::named("format", format)])
    }

    /// Round times that cover a range in about this many steps, and the format that suits them.
    fn ticks(&self, r: &mut Interpreter, [low, high]: [f64; 2], intervals: usize) -> Result<(Vec<f64>, &'static str)> {
        let unit = if self.is_date() { DAY } else { 1.0 };
        let wanted = ((high - low) * unit / intervals.max(1) as f64).max(unit);
        let misfit = |step: &Step| (step.seconds() / wanted).ln().abs();
        let steps = Step::all().filter(|step| step.seconds() >= unit && wanted < 1e4 * YEAR);
        let step =
            steps.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).ok_or_else(|| error!("the dates are out of range"))?;
        let ticks = self.covering(r, [low, high], &step)?;
        Ok((ticks, if step.unit == "month" && (high - low) * unit > YEAR { "%Y-%m" } else { step.format }))
    }

    /// The edges of the whole days, weeks, months, quarters or years that cover a range.
    pub fn breaks(
        &self,
        r: &mut Interpreter,
        [low, high]: [f64; 2],
        unit: &str,
        closes_right: bool,
    ) -> Result<Vec<f64>> {
        let units = ["secs", "mins", "hours", "days", "weeks", "months", "years", "quarters"];
        let position = crate::value::subscript::match_partially(unit, &units).filter(|_| low <= high);
        let step = match units[position.ok_or_else(|| error!("invalid specification of 'breaks'"))?] {
            "quarters" => Step { count: 3, unit: "month", format: "" },
            plural => Step { count: 1, unit: plural.trim_end_matches('s'), format: "" },
        };
        // A bar that is closed on the right must end with the last day of its month.
        let shift = if closes_right && self.is_date() && step.seconds() > 7.0 * DAY { 1.0 } else { 0.0 };
        let edges = self.covering(r, [low, (high + shift).max(low + 1.0)], &step)?;
        Ok(edges.into_iter().map(|edge| edge - shift).collect())
    }

    /// Round times, a step apart, from the last before a range to the first after it.
    fn covering(&self, r: &mut Interpreter, [low, high]: [f64; 2], step: &Step) -> Result<Vec<f64>> {
        let count = (high - low) * if self.is_date() { DAY } else { 1.0 } / step.seconds() + 64.0;
        let start = self.round_start(r, low, step)?;
        let by = format!("{} {}", step.count, if step.unit == "day" && !self.is_date() { "DSTday" } else { step.unit });
        let args = vec![start.into(), Arg::named("by", by), Arg::named("length.out", count.floor())];
        let all: Vec<f64> = r.call_base("seq", args)?.into_elements()?;
        let first = all.partition_point(|&time| time <= low).saturating_sub(1);
        Ok(all[first..all.len().min(all.partition_point(|&time| time < high) + 1).max(first)].to_vec())
    }

    fn round_start(&self, r: &mut Interpreter, mut position: f64, step: &Step) -> Result<Value> {
        let number = |r: &mut Interpreter, format| {
            Ok::<f64, Error>(self.written(r, vec![position], format)?.doubles()?.iter().sum())
        };
        let mut format = step.start_format().to_owned();
        if step.unit == "year" {
            let year = number(r, "%Y")?;
            format = format!("{:04}-01-01", year - year.rem_euclid(step.count.into()));
        } else if step.unit == "week" {
            position -= (number(r, "%u")? - 1.0) * if self.is_date() { 1.0 } else { DAY };
        }
        let text = self.written(r, vec![position], &format)?;
        let zone = self.0.attr("tzone").map(|zone| Arg::named("tz", zone.clone()));
        r.call_base(
            if self.is_date() { "as.Date" } else { "as.POSIXct" },
            std::iter::once(text.into()).chain(zone).collect(),
        )
    }
}

pub fn draw(r: &mut Interpreter, side: Side, clock: &Clock, args: &Args) -> Result<Vec<f64>> {
    let painter = args.painter(r)?;
    let (range, intervals) =
        (painter.canvas.scale(side).range(), painter.style.intervals[usize::from(!side.is_horizontal())]);
    let (mut at, format) = clock.ticks(r, range, intervals)?;
    if let Some(given) = args.value("at") {
        at = super::coordinates::positions(r, given)?;
    } else {
        at.retain(|time| (range[0]..=range[1]).contains(time));
    }
    let labels = match args.value("labels").filter(|labels| !labels.is_true()) {
        Some(labels) => labels.clone(),
        None => clock.written(r, at.clone(), args.value("format").and_then(Value::as_str).unwrap_or(format))?,
    };
    draw_axis(r, side, &args.with("at", at).with("labels", labels))
}

fn axis(r: &mut Interpreter, side: Value, x: Option<Value>, args: Args) -> Result<Value> {
    let given = x.iter().chain(args.value("at")).find_map(Clock::of);
    let is_time = r.current_call().as_call().and_then(Call::name) == Some("axis.POSIXct");
    let clock = given.unwrap_or_else(|| {
        Clock(Value::from(0.0).with_class(if is_time { &["POSIXct", "POSIXt"] } else { &["Date"] }))
    });
    Ok(draw(r, Side::read(&side, "side", &args.palette)?, &clock, &args)?.into())
}

fn pretty(r: &mut Interpreter, x: Value, intervals: usize) -> Result<Value> {
    let clock = Clock::of(&x).ok_or_else(|| error!("'x' must hold dates or times"))?;
    let range = finite_range(&super::coordinates::positions(r, &x)?);
    if range[0] > range[1] {
        return Ok(clock.times(Vec::new()));
    }
    let (ticks, format) = clock.ticks(r, range, intervals)?;
    let labels = clock.written(r, ticks.clone(), format)?;
    Ok(clock.times(ticks).with("labels", labels).with("format", format))
}
