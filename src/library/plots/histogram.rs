//! Histograms.

use super::annotation::{annotate, draw_axes, draw_text};
use super::args::Args;
use super::coordinates::{Xy, positions, round_numbers, start_plot};
use super::shapes::draw_rects;
use super::time_axis::{self, Clock};
use crate::graphics::Side;
use crate::graphics::geometry::point;
use crate::graphics::pretty::{Pretty, finite_range};
use crate::library::prelude::*;
use crate::stats::describe::{iqr, median, sd};

builtins! {
    /// Draws a histogram, and gives its breaks and counts.
    ///
    /// - breaks: about how many bars, or exactly where they meet.
    /// - freq: `FALSE` for densities in place of counts, so that the bars have an area of 1.
    /// - right: whether a value on a break belongs to the bar on its left.
    ///
    /// > hist(faithful$waiting, breaks = 20, col = "wheat")
    "hist(x, breaks = \"Sturges\", freq = NULL, probability = !freq, include.lowest = TRUE, right = TRUE, fuzz = 1e-07, \
        density = NULL, angle = 45, col = \"lightgray\", border = NULL, main = paste(\"Histogram of\", xname), \
        xlim = range(breaks), ylim = NULL, xlab = xname, ylab, axes = TRUE, plot = TRUE, labels = FALSE, nclass = NULL, \
        warn.unused = TRUE, ...)" => hist, generic, keeps_visibility;

    /// Draws a histogram of dates or times.
    ///
    /// - breaks: `"days"`, `"weeks"`, `"months"`, `"quarters"` or `"years"`, or as for numbers.
    ///
    /// > hist(as.Date("2024-01-10") + 0:100, "months", freq = TRUE)
    "hist.Date(x, breaks, ..., plot = TRUE, freq = FALSE, format, right = TRUE, col = \"lightgray\", border = NULL)"
        => hist_of_times, keeps_visibility, alias("hist.POSIXt");

    /// Draws a histogram that `hist` has worked out.
    ///
    /// > plot(hist(precip, plot = FALSE), freq = FALSE)
    "plot.histogram(x, freq = equidist, density = NULL, angle = 45, col = \"lightgray\", border = NULL, lty = NULL, \
        main = paste(\"Histogram of\", x$xname), sub = NULL, xlab = x$xname, ylab, xlim = range(x$breaks), ylim = NULL, \
        axes = TRUE, labels = FALSE, add = FALSE, ann = TRUE, ...)"
        => |r: &mut Interpreter, x: Value, args: Args| draw(r, &x, &args), invisible;

    /// Adds the bars of a histogram to the plot.
    ///
    /// > hist(precip)
    /// > lines(hist(precip[precip > 40], plot = FALSE), col = "red")
    "lines.histogram(x, freq = equidist, density = NULL, angle = 45, col = \"lightgray\", border = NULL, ...)"
        => |r: &mut Interpreter, x: Value, args: Args| draw(r, &x, &args.with("add", true)), invisible;

    /// The number of bars that Sturges's rule suggests, which is what `hist` starts from.
    ///
    /// > nclass.Sturges(precip)
    "nclass.Sturges(x)" => |x: Numbers| Ok(Rule::Sturges.bars(&x));

    /// The number of bars that Scott's rule suggests, from the standard deviation.
    ///
    /// > nclass.scott(precip)
    "nclass.scott(x)" => |x: Numbers| Ok(Rule::Scott.bars(&x));

    /// The number of bars that Freedman and Diaconis's rule suggests, from the interquartile range.
    ///
    /// > nclass.FD(precip)
    "nclass.FD(x)" => |x: Numbers| Ok(Rule::FreedmanDiaconis.bars(&x));
}

#[derive(Clone, Copy)]
enum Rule {
    Sturges,
    FreedmanDiaconis,
    Scott,
}

choices!(Rule { "sturges" => Sturges, "freedman-diaconis" => FreedmanDiaconis, "scott" => Scott });

impl Rule {
    fn bars(self, x: &[f64]) -> f64 {
        let ([low, high], count) = (finite_range(x), x.len() as f64);
        let spread = match self {
            Rule::Sturges => return (count.log2() + 1.0).ceil(),
            _ if x.iter().any(|x| x.is_nan()) => return NA_REAL,
            Rule::FreedmanDiaconis if iqr(x) > 0.0 => 2.0 * iqr(x),
            _ => 3.5 * sd(x),
        };
        if spread > 0.0 { ((high - low) / (spread * count.powf(-1.0 / 3.0))).ceil().max(1.0) } else { 1.0 }
    }
}

fn hist(r: &mut Interpreter, x: Labelled<Value>, args: Args) -> Result<Value> {
    if !x.value.is_numeric() {
        return Err(not_numeric(&x.value, &x.label()));
    }
    let mut values = x.value.doubles()?;
    if !values.iter().all(|x| x.is_finite()) {
        values.to_mut().retain(|x| x.is_finite());
    }
    let histogram = tabulate(r, &values, &x.label(), &args)?;
    let draws = args.need("plot")?;
    if draws {
        let as_density = args.get::<bool>("probability")?;
        draw(r, &histogram, &args.or("freq", as_density.map(|as_density| !as_density)))?;
    }
    r.is_visible = !draws;
    Ok(histogram)
}

fn hist_of_times(r: &mut Interpreter, x: Labelled<Value>, breaks: Value, args: Args) -> Result<Value> {
    let clock = Clock::of(&x.value).ok_or_else(|| error!("wrong method"))?;
    let values: Vec<f64> = positions(r, &x.value)?.into_iter().filter(|x| x.is_finite()).collect();
    let breaks = match breaks.as_str() {
        Some(unit) => clock.breaks(r, finite_range(&values), unit, args.need("right")?)?,
        None => positions(r, &breaks)?,
    };
    let mut histogram = tabulate(r, &values, &x.label(), &args.with("breaks", breaks))?;
    // Months differ in length, but are counted as if they did not.
    crate::eval::set_member(&mut histogram, "equidist", &true.into())?;
    let draws = args.need("plot")?;
    if draws {
        draw(r, &histogram, &args.with("xaxt", "n"))?;
        if args.flag("axes", true)? {
            time_axis::draw(r, Side::Bottom, &clock, &args.shared_and(&["format"]))?;
        }
    }
    r.is_visible = !draws;
    Ok(histogram)
}

fn not_numeric(x: &Value, name: &str) -> Error {
    error!("'x' must be numeric").help(match Frame::view(x) {
        Some(frame) => {
            let numeric =
                frame.iter().find(|(_, column)| column.is_numeric()).map_or("column", |(name, _)| name.as_str());
            format!("this is a whole data frame: pick one column with $, as in hist({name}${numeric})")
        }
        None if x.is_null() => "this is NULL, which is what a misspelt column name gives".into(),
        None => {
            format!(
                "this is of class {}: to show how often each category occurs, use barplot(table({name}))",
                x.class()[0]
            )
        }
    })
}

/// The histogram of finite values, as R's list.
pub fn tabulate(r: &mut Interpreter, values: &[f64], name: &str, args: &Args) -> Result<Value> {
    let breaks = breaks(r, values, args.value("nclass").or(args.value("breaks")).cloned().unwrap_or("Sturges".into()))?;
    let edges = breaks.doubles()?;
    let widths: Vec<f64> = edges.windows(2).map(|ends| ends[1] - ends[0]).collect();
    let counts = count(values, &edges, &widths, args)?;
    let densities = counts.iter().zip(&widths).map(|(&count, width)| f64::from(count) / (values.len() as f64 * width));
    let ([narrowest, widest], span) = (finite_range(&widths), edges[edges.len() - 1] - edges[0]);
    let fields = [
        ("breaks", breaks.clone()),
        ("counts", counts.clone().into()),
        ("density", densities.collect()),
        ("mids", edges.windows(2).map(|ends| 0.5 * (ends[0] + ends[1])).collect()),
        ("xname", name.into()),
        ("equidist", (widest - narrowest < 1e-7 * span).into()),
    ];
    Ok(Value::record(fields).with_class(&["histogram"]))
}

/// At least two, in ascending order.
fn breaks(r: &mut Interpreter, values: &[f64], mut given: Value) -> Result<Value> {
    const MOST_BARS: f64 = 1e6;
    if given.is_function() {
        given = r.call(&given, vec![Value::from(values).into()])?;
    } else if let Some(name) = given.as_str().map(str::to_lowercase) {
        given = if name == "fd" { Rule::FreedmanDiaconis } else { Rule::from_value(name.into(), "breaks")? }
            .bars(values)
            .into();
    }
    ensure!(given.is_numeric(), "Invalid breakpoints produced by 'breaks(x)'");
    if given.len() > 1 && !given.has_na() {
        return Ok(given.gather(&crate::value::order::ascending(&given)?));
    }
    let [low, high] = finite_range(values);
    let Some(bars) = given.as_f64().filter(|&bars| bars >= 1.0 && bars.is_finite() && low <= high) else {
        let error = error!("invalid number of 'breaks'");
        return Err(if values.is_empty() {
            error.help("there are no values to count: x is empty or all NA")
        } else {
            error
        });
    };
    if bars > MOST_BARS {
        warn(format!("'breaks = {bars:e}' is too large and set to 1e6"));
    }
    Ok(round_numbers(Pretty { least_intervals: 1, ..Pretty::new(bars.min(MOST_BARS) as usize) }.values(low, high)))
}

fn count(values: &[f64], edges: &[f64], widths: &[f64], args: &Args) -> Result<Vec<i32>> {
    let (closes_right, closes_both_ends) = (args.flag("right", true)?, args.flag("include.lowest", true)?);
    let [low, high] = finite_range(values);
    // A value that misses a break only by rounding counts as on it.
    let fuzz = args.number("fuzz")?.unwrap_or(1e-7)
        * match edges.len() {
            ..=3 => (high - low).max(0.0),
            4 | 5 => finite_range(widths.iter().filter(|&&width| width > 0.0))[0],
            _ => median(widths),
        };
    let mut edges: Vec<f64> = edges.iter().map(|edge| edge + if closes_right { fuzz } else { -fuzz }).collect();
    if closes_both_ends {
        let (end, outwards) = if closes_right { (0, -2.0) } else { (widths.len(), 2.0) };
        edges[end] += outwards * fuzz;
    }
    let (mut counts, span) = (vec![0; widths.len()], edges[0]..=edges[widths.len()]);
    if low < *span.start() || high > *span.end() {
        let [low, high] = [low, high].map(|end| crate::display::format_number(end, 7));
        return Err(error!("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
            .help(format!("the values run from {low} to {high}")));
    }
    let inner = &edges[1..widths.len()];
    values.iter().for_each(|&x| counts[inner.partition_point(|&edge| edge < x || (edge == x && !closes_right))] += 1);
    Ok(counts)
}

pub fn draw(r: &mut Interpreter, histogram: &Value, args: &Args) -> Result<()> {
    let field = |name| histogram.field(name).cloned().unwrap_or_default();
    let is_even = field("equidist").is_true();
    let shows_counts = args.flag("freq", is_even)?;
    if shows_counts && !is_even {
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'");
    }
    let (edges, heights): (Vec<f64>, Vec<f64>) =
        (field("breaks").into_elements()?, field(if shows_counts { "counts" } else { "density" }).into_elements()?);
    ensure!(edges.len() == heights.len() + 1, "'x' is wrongly structured");
    if !args.flag("add", false)? {
        start_plot(r, finite_range(&edges), finite_range(heights.iter().chain(&[0.0])), args)?;
        let name = field("xname").strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join("\n");
        let titles = [
            ("main", format!("Histogram of {name}")),
            ("xlab", name),
            ("ylab", if shows_counts { "Frequency" } else { "Density" }.into()),
        ];
        annotate(
            r,
            &titles
                .into_iter()
                .fold(args.clone(), |all, (name, title)| if args.is_null(name) { all } else { all.or(name, title) }),
        )?;
        if args.flag("axes", true)? {
            draw_axes(r, args)?;
        }
    }
    let bars = edges.windows(2).zip(&heights).map(|(ends, &height)| [point(ends[0], 0.0), point(ends[1], height)]);
    draw_rects(r, bars, &args.without(&["lwd"]))?;
    let labels = match args.value("labels") {
        Some(texts) if texts.is_character() => texts.clone(),
        Some(flag) if flag.is_true() => heights.iter().map(|height| (height * 1e3).round() / 1e3).collect(),
        _ => return Ok(()),
    };
    draw_text(
        r,
        &Xy::new(field("mids").into_elements()?, heights),
        &Args::default().with("labels", labels).with("adj", vec![0.5, -0.5]),
    )
}
