//! How time series and autocorrelations are shown.

use super::axis::{FUZZ, TimeAxis, plain};
use crate::display::{PrintOptions, format_cells, format_numbers, text};
use crate::library::mathematics::round;
use crate::library::prelude::*;
use crate::value::digits::number_text;

builtins! {
    /// Shows a time series: as a calendar if it is monthly or quarterly.
    ///
    /// - calendar: `TRUE` for a row for each cycle, whatever the frequency.
    ///
    /// > print(ts(1:14, frequency = 7), calendar = TRUE)
    "print.ts(x, calendar, digits = getOption(\"digits\"), quote = FALSE, ...)" => print_series, invisible;

    /// Shows autocorrelations under their lags.
    ///
    /// > print(acf(Nile, plot = FALSE), digits = 2)
    "print.acf(x, digits = 3L, ...)" => print_correlogram, invisible, ignores_dots;
}

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

fn print_series(
    r: &mut Interpreter,
    x: Value,
    calendar: Option<bool>,
    digits: Option<usize>,
    quote: bool,
    Dots(options): Dots,
) -> Result<Value> {
    let (axis, digits) = (TimeAxis::of(&x), digits.unwrap_or(r.options.digits()).clamp(1, 22));
    let fits_calendar = axis.spell(axis.start).len() == 2 && !x.is_empty();
    let is_calendar = fits_calendar && calendar.unwrap_or([4.0, 12.0].contains(&axis.frequency));
    if !is_calendar || (axis.frequency == 1.0 && x.len() == axis.len) {
        r.write(&heading(axis))?;
    }
    let shown = match x.matrix_shape() {
        Some((_, 2..)) => {
            let times = if is_calendar {
                season_labels(axis)
            } else {
                format_numbers(&axis.times().collect::<Vec<f64>>(), r.options.digits())
            };
            x.clone().without_attributes().with_shape_of(&x).with_dimnames([Value::texts(times), x.labels(1).into()])
        }
        _ if is_calendar && axis.frequency > 1.0 => as_calendar(&x, axis, digits),
        _ => plain(&x),
    };
    let args = [shown.into(), Arg::named("right", true), Arg::named("quote", quote), Arg::named("digits", digits)];
    r.call_default("print", args.into_iter().chain(options).collect())?;
    Ok(x)
}

fn heading(axis: TimeAxis) -> String {
    let time = |time: f64| match axis.spell(time)[..] {
        [cycle, place] if axis.frequency > 1.0 + FUZZ => format!("c({}, {place})", number_text(cycle, 15)),
        _ => number_text(time, 15),
    };
    let frequency = number_text(axis.frequency, 15);
    format!("Time Series:\nStart = {} \nEnd = {} \nFrequency = {frequency} \n", time(axis.start), time(axis.end()))
}

/// Such as `Jan 2020` or `2020 Q1`, for each row.
fn season_labels(axis: TimeAxis) -> Vec<String> {
    let label = |(time, season): (f64, f64)| match (time.floor(), season as usize) {
        (year, month) if axis.frequency == 12.0 => format!("{} {year}", MONTHS[month]),
        (year, quarter) if axis.frequency == 4.0 => format!("{year} Q{}", quarter + 1),
        (year, _) if axis.frequency == 1.0 => year.to_string(),
        (cycle, season) => format!("{cycle} {}", season + 1),
    };
    axis.times().zip(axis.seasons()).map(label).collect()
}

/// The values as text, with a row for each cycle. Within a single cycle, only its seasons are shown.
fn as_calendar(x: &Value, axis: TimeAxis, digits: usize) -> Value {
    let (period, first) = (axis.frequency as usize, axis.seasons().next().unwrap_or(0.0) as usize);
    let cycles = (first + axis.len).div_ceil(period);
    let seasons = if cycles == 1 { first..first + axis.len } else { 0..period };
    let cells = format_cells(x.view(), &PrintOptions { digits, quote: false, ..PrintOptions::default() });
    let cells = text::justify(&cells, if x.is_character() { Align::Left } else { Align::Right });
    let cell = |position: usize| position.checked_sub(first).and_then(|i| cells.get(i)).map_or("", String::as_str);
    let table =
        Value::texts(seasons.clone().flat_map(|season| (0..cycles).map(move |row| row * period + season)).map(cell));
    let season_name = |season: usize| match period {
        12 => MONTHS[season].to_owned(),
        4 => format!("Qtr{}", season + 1),
        _ => format!("p{}", season + 1),
    };
    let years = Value::texts((0..cycles).map(|row| (axis.spell(axis.start)[0] + row as f64).to_string()));
    Value::matrix(table, cycles, seasons.len()).with_dimnames([years, Value::texts(seasons.map(season_name))])
}

fn print_correlogram(r: &mut Interpreter, x: Value, digits: usize) -> Result<Value> {
    let text = |name| x.field(name).and_then(Value::as_str).unwrap_or_default();
    let (Some(values), Some(lags)) = (x.field("acf"), x.field("lag")) else { bail!("invalid 'acf' object") };
    let title = match text("type") {
        "covariance" => "Autocovariances",
        "partial" => "Partial autocorrelations",
        _ => "Autocorrelations",
    };
    r.write(&format!("\n{title} of series ‘{}’, by lag\n\n", text("series")))?;
    let rounded = |x: &f64| if text("type") == "covariance" { *x } else { round(*x, digits as f64) };
    let numbers: Vec<f64> = values.doubles()?.iter().map(rounded).collect();
    let lags = format_numbers(&lags.doubles()?, 3);
    let options = PrintOptions { digits: digits.clamp(1, 22), quote: false, ..r.options.printing() };
    let shown = if values.row_count() == values.len() {
        Value::named(lags.into_iter().zip(numbers))
    } else {
        let cells = format_numbers(&numbers, options.digits)
            .into_iter()
            .zip(lags)
            .map(|(value, lag)| format!("{value} ({lag})"));
        let names = x.field("snames").cloned().unwrap_or_default();
        Value::texts(cells).with_shape_of(values).with_dimnames([
            Value::texts(vec![""; values.row_count()]),
            names.clone(),
            names,
        ])
    };
    r.print_default(&shown, &options)?;
    Ok(x.clone())
}
