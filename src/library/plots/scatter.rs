//! `plot` itself, and adding points and lines to a plot.

use super::annotation::{annotate, default_axis, draw_box};
use super::args::Args;
use super::coordinates::{Xy, start_plot};
use crate::graphics::geometry::point;
use crate::graphics::pretty::finite_range;
use crate::graphics::{Point, Side};
use crate::library::prelude::*;

builtins! {
    /// Draws a scatter plot or, for a factor, a table, a data frame or a fit, the plot that suits it.
    ///
    /// - type: `"p"` for points, `"l"` lines, `"b"` both, `"h"` spikes, `"s"` steps, `"n"` nothing yet.
    /// - xlim: the range of the x axis, as `c(from, to)`.
    /// - log: `"x"`, `"y"` or `"xy"` for logarithmic axes.
    /// - main: the title.
    /// - ...: `col` for the colour, `pch` the symbol, `cex` its size, `lty` the type of line and `lwd` its width.
    ///
    /// > plot(cars$speed, cars$dist, xlab = "Speed", ylab = "Distance", pch = 19)
    "plot(x, y = NULL, type = \"p\", xlim = NULL, ylim = NULL, log = \"\", main = NULL, sub = NULL, xlab = NULL, \
        ylab = NULL, ann = par(\"ann\"), axes = TRUE, frame.plot = axes, panel.first = NULL, panel.last = NULL, \
        asp = NA, xgap.axis = NA, ygap.axis = NA, ...)" => plot, generic, invisible;

    /// Adds points to the plot.
    ///
    /// > plot(cars)
    /// > points(mean(cars$speed), mean(cars$dist), pch = 19, col = "red")
    "points(x, y = NULL, type = \"p\", ...)" => add, generic, invisible;

    /// Adds a line through the points, in the order given, to the plot.
    ///
    /// > plot(cars)
    /// > lines(lowess(cars), col = "blue")
    "lines(x, y = NULL, type = \"l\", ...)" => add, generic, invisible;

    /// Adds a list of `x` and `y` to the plot, as points or lines.
    ///
    /// > plot(cars, type = "n")
    /// > plot.xy(xy.coords(cars), type = "h")
    "plot.xy(xy, type, ...)" => |r: &mut Interpreter, xy, args| add(r, xy, Value::Null, args), invisible;

    /// Plots each column of a matrix against `x`, each in its own colour.
    ///
    /// > matplot(1:5, cbind(1:5, (1:5)^2), type = "l")
    "matplot(x, y, type = \"p\", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, cex = NULL, bg = NA, xlab = NULL, \
        ylab = NULL, xlim = NULL, ylim = NULL, log = \"\", ..., add = FALSE)" => matplot, invisible;

    /// Adds a line for each column of a matrix to the plot.
    ///
    /// > plot(1:5, (1:5)^2)
    /// > matlines(1:5, cbind(1:5, (1:5)^2))
    "matlines(x, y, type = \"l\", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...)"
        => |r: &mut Interpreter, x, y, args: Args| matplot(r, x, y, args.with("add", true)), invisible;

    /// Adds points for each column of a matrix to the plot.
    ///
    /// > plot(1:5, (1:5)^2, type = "n")
    /// > matpoints(1:5, cbind(1:5, (1:5)^2))
    "matpoints(x, y, type = \"p\", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...)"
        => |r: &mut Interpreter, x, y, args: Args| matplot(r, x, y, args.with("add", true)), invisible;
}

/// What the axes of the latest scatter plot show, so that `abline` can tell a fit that is the wrong way round.
#[derive(Default)]
pub struct Plotted(pub [Value; 2]);

fn plot(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Value>, args: Args) -> Result<()> {
    let xy = Xy::labelled(r, &x, &y)?;
    scatter(r, xy, &args)
}

/// A whole plot of these points, with its axes and titles.
pub fn scatter(r: &mut Interpreter, mut xy: Xy, args: &Args) -> Result<()> {
    xy.omit_for_log(args);
    start_plot(r, finite_range(&xy.x), finite_range(&xy.y), args)?;
    args.run(r, "panel.first")?;
    draw(r, &xy, args)?;
    args.run(r, "panel.last")?;
    let has_axes = args.flag("axes", true)?;
    if has_axes {
        default_axis(r, Side::Bottom, &xy.sources[0], &args.shared().with_from("gap.axis", args, "xgap.axis"))?;
        default_axis(r, Side::Left, &xy.sources[1], &args.shared().with_from("gap.axis", args, "ygap.axis"))?;
    }
    if args.flag("frame.plot", has_axes)? {
        draw_box(r, &args.shared())?;
    }
    let [x_title, y_title] = xy.titles;
    *r.state() = Plotted(xy.sources);
    annotate(r, &args.or("xlab", x_title).or("ylab", y_title))
}

fn add(r: &mut Interpreter, x: Value, y: Value, args: Args) -> Result<()> {
    let xy = Xy::read(r, &x, &y)?;
    draw(r, &xy, &args)
}

/// Adds the points in the way that `type` says.
pub fn draw(r: &mut Interpreter, xy: &Xy, args: &Args) -> Result<()> {
    let kind = plot_type(args)?;
    let mut painter = args.painter(r)?;
    let (points, pens) = (xy.on_page(painter.canvas), args.pens("col", painter.style.pen())?);
    let steps = |corner: fn(Point, Point) -> Point| {
        points.windows(2).flat_map(move |ends| [ends[0], corner(ends[0], ends[1]), ends[1]])
    };
    match kind {
        'l' | 'o' => painter.line(points.iter().copied(), pens(0)),
        's' => painter.line(steps(|from, to| point(to.x, from.y)), pens(0)),
        'S' => painter.line(steps(|from, to| point(from.x, to.y)), pens(0)),
        'b' | 'c' => {
            let gap = painter.canvas.character_size().y / 2.0;
            for ends in points.windows(2) {
                let share = gap / (ends[1] - ends[0]).length();
                if share < 0.5 {
                    painter.line([share, 1.0 - share].map(|share| ends[0].towards(ends[1], share)), pens(0));
                }
            }
        }
        'h' => {
            let canvas = &painter.canvas;
            let base = if canvas.y.is_log { canvas.regions.plot.bottom } else { canvas.locate_along(Side::Left, 0.0) };
            points
                .iter()
                .enumerate()
                .for_each(|(i, &top)| painter.line([point(top.x, base), top], pens(0).coloured(pens(i).colour)));
        }
        _ => {}
    }
    if matches!(kind, 'p' | 'b' | 'o') {
        let markers = args.markers(painter.default_marker())?;
        painter.markers(points.iter().enumerate().map(|(i, &at)| (at, markers(i))));
    }
    Ok(())
}

fn plot_type(args: &Args) -> Result<char> {
    let Some(given) = args.value("type") else { return Ok('p') };
    let (text, kinds) = (given.as_str().unwrap_or_default(), "plobcsShn");
    let Some(kind) = text.chars().next().filter(|&kind| kinds.contains(kind)) else {
        let help = "the types are \"p\" (points), \"l\" (lines, with a letter L), \"b\", \"o\", \"h\", \"s\" and \"n\"";
        return Err(text
            .chars()
            .next()
            .map_or(error!("invalid plot type"), |kind| error!("invalid plot type '{kind}'"))
            .help(help));
    };
    if text.len() > 1 {
        warn(format!("plot type '{text}' will be truncated to first character"));
    }
    Ok(kind)
}

/// The columns of a matrix or a data frame, or a vector as one column.
pub fn columns_of(values: &Value) -> Vec<Value> {
    match values.matrix_shape() {
        _ if values.is_frame() => values.items().into_owned(),
        Some((_, columns)) => (0..columns).map(|j| values.column(j)).collect(),
        None => vec![values.clone()],
    }
}

/// The arguments for series `i` of several, which takes one element of each that varies.
pub fn for_series(args: &Args, i: usize) -> Args {
    ["type", "lty", "lwd", "pch", "col", "cex", "bg"].into_iter().fold(args.clone(), |own, name| {
        match args.value(name).filter(|values| !values.is_empty()) {
            Some(values) => own.with(name, values.item(i % values.len())),
            None => own,
        }
    })
}

fn matplot(r: &mut Interpreter, x: Labelled<Option<Value>>, y: Labelled<Option<Value>>, args: Args) -> Result<()> {
    let (xs, ys, titles) = match (&x.value, &y.value) {
        (Some(xs), Some(ys)) => (xs.clone(), ys, [x.label(), y.label()]),
        (Some(ys), None) => (Value::range(1, ys.row_count()), ys, [String::new(), x.label()]),
        (None, Some(ys)) => (Value::range(1, ys.row_count()), ys, [String::new(), y.label()]),
        (None, None) => bail!("must specify at least one of 'x' and 'y'"),
    };
    ensure!(xs.row_count() == ys.row_count(), "'x' and 'y' must have same number of rows");
    let (xs, ys) = (columns_of(&xs), columns_of(ys));
    ensure!(
        xs.len() == ys.len() || xs.len() == 1 || ys.len() == 1,
        "'x' and 'y' must have only 1 or the same number of columns"
    );
    let pairs = xs.iter().cycle().zip(ys.iter().cycle()).take(xs.len().max(ys.len()));
    let series: Vec<Xy> = pairs.map(|(x, y)| Xy::read(r, x, y)).collect::<Result<_>>()?;
    let mut args = args.or("pch", "1234567890abcdefghijklmnopqrstuvwxyz");
    for name in ["pch", "type"] {
        if let Some(letters) = args
            .value(name)
            .and_then(Value::as_str)
            .filter(|text| name == "pch" || text.chars().all(|kind| "plobcsShn".contains(kind)))
        {
            args = args.with(name, Value::texts(letters.chars().map(String::from)));
        }
    }
    if !args.flag("add", false)? {
        let [x_title, y_title] = titles;
        scatter(r, joined(&series).titled(x_title, y_title), &args.with("type", "n"))?;
    }
    series.iter().enumerate().try_for_each(|(i, xy)| draw(r, xy, &for_series(&args, i)))
}

/// All the points of several series.
pub fn joined(series: &[Xy]) -> Xy {
    Xy {
        sources: series.first().map(|first| first.sources.clone()).unwrap_or_default(),
        ..series.iter().flat_map(Xy::points).collect()
    }
}
