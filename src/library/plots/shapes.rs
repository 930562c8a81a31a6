//! Adding straight lines, arrows, rectangles and polygons to a plot.

use super::args::{Args, recycled};
use super::coordinates::{Xy, scale_of};
use super::scatter::Plotted;
use crate::graphics::axis::Margin;
use crate::graphics::geometry::point;
use crate::graphics::page::Dashes;
use crate::graphics::painter::ArrowHead;
use crate::graphics::pretty::evenly_spaced;
use crate::graphics::style::Clipping;
use crate::graphics::{Canvas, POINTS_PER_INCH, Point, Side};
use crate::library::prelude::*;

builtins! {
    /// Adds straight lines across the plot: a fitted line, or one given by its intercept and slope.
    ///
    /// - a: the intercept, or a fit from `lm`.
    /// - h: the heights of horizontal lines.
    /// - v: the positions of vertical lines.
    ///
    /// > plot(dist ~ speed, cars)
    /// > abline(lm(dist ~ speed, cars), col = "red")
    "abline(a = NULL, b = NULL, h = NULL, v = NULL, reg = NULL, coef = NULL, untf = FALSE, ...)" => abline, invisible;

    /// Adds a line from each (`x0`, `y0`) to its (`x1`, `y1`).
    ///
    /// > plot(1:3)
    /// > segments(1:3, 1, 1:3, 1:3)
    "segments(x0, y0, x1 = x0, y1 = y0, col = par(\"fg\"), lty = par(\"lty\"), lwd = par(\"lwd\"), ...)" => segments, invisible;

    /// Adds an arrow from each (`x0`, `y0`) to its (`x1`, `y1`). With `angle = 90, code = 3` they are error bars.
    ///
    /// - length: of the head, in inches.
    /// - code: 1 for a head at the start, 2 at the end, 3 at both.
    ///
    /// > plot(1:3)
    /// > arrows(1, 2, 2, 2)
    "arrows(x0, y0, x1 = x0, y1 = y0, length = 0.25, angle = 30, code = 2, col = par(\"fg\"), lty = par(\"lty\"), \
        lwd = par(\"lwd\"), ...)" => segments, invisible;

    /// Adds rectangles to the plot.
    ///
    /// - density: lines of shading per inch, in place of a solid colour.
    ///
    /// > plot(1:3)
    /// > rect(1, 1, 2, 2, col = "wheat")
    "rect(xleft, ybottom, xright, ytop, density = NULL, angle = 45, col = NA, border = NULL, lty = par(\"lty\"), \
        lwd = par(\"lwd\"), ...)" => rect, invisible;

    /// Adds the shape with these corners, such as the area under a curve.
    ///
    /// > curve(dnorm(x), -3, 3)
    /// > x <- seq(1, 3, 0.1)
    /// > polygon(c(1, x, 3), c(0, dnorm(x), 0), col = "skyblue")
    "polygon(x, y = NULL, density = NULL, angle = 45, border = NULL, col = NA, lty = par(\"lty\"), ..., \
        fillOddEven = FALSE)" => polygon, invisible, refuses("fillOddEven");

    /// Adds faint lines at the ticks, or that divide the plot into `nx` by `ny` cells.
    ///
    /// > plot(cars)
    /// > grid()
    "grid(nx = NULL, ny = nx, col = \"lightgray\", lty = \"dotted\", lwd = par(\"lwd\"), equilogs = TRUE)" => grid, invisible;

    /// Marks each value with a short line along an axis.
    ///
    /// > hist(faithful$eruptions)
    /// > rug(faithful$eruptions)
    "rug(x, ticksize = 0.03, side = 1, lwd = 0.5, col = par(\"fg\"), quiet = FALSE, ...)" => rug, invisible;
}

pub fn abline(r: &mut Interpreter, args: Args) -> Result<()> {
    let line = intercept_and_slope(r, &args)?;
    let mut painter = args.painter(r)?;
    let (pens, mut count) = (args.pens("col", painter.style.pen())?, 0);
    if let Some([intercept, slope]) = line {
        ensure!(intercept.is_finite() && slope.is_finite(), "'a' and 'b' must be finite");
        let (canvas, clip) = (&*painter.canvas, painter.clip());
        let is_curved = args.flag("untf", false)? && (canvas.x.is_log || canvas.y.is_log);
        let on_line = |across: f64| {
            let x = canvas.user_coordinates(point(across, 0.0)).x;
            let y = if is_curved {
                intercept + slope * x
            } else {
                canvas.y.untransformed(intercept + slope * canvas.x.transformed(x))
            };
            point(across, canvas.locate_along(Side::Left, y))
        };
        let points: Vec<Point> =
            evenly_spaced(clip.left, clip.right, if is_curved { 100 } else { 1 }).into_iter().map(on_line).collect();
        painter.line(points, pens(0));
        count += 1;
    }
    for (name, side) in [("h", Side::Left), ("v", Side::Bottom)] {
        for value in args.numbers(name)? {
            painter.rule(side, value, pens(count));
            count += 1;
        }
    }
    Ok(())
}

fn intercept_and_slope(r: &mut Interpreter, args: &Args) -> Result<Option<[f64; 2]>> {
    if let Some(fit) = args.value("reg").or(args.value("a").filter(|a| a.is_list())) {
        note_reversed_fit(r, fit);
        return match *r.call_on("coef", fit)?.doubles()? {
            [slope] => Ok(Some([0.0, slope])),
            [intercept, slope] => Ok(Some([intercept, slope])),
            [intercept, slope, ref rest @ ..] => {
                warn(format!("only using the first two of {} regression coefficients", rest.len() + 2));
                Ok(Some([intercept, slope]))
            }
            [] => bail!("invalid a=, b= specification"),
        };
    }
    match (&args.numbers(if args.has("coef") { "coef" } else { "a" })?[..], &args.numbers("b")?[..]) {
        ([], _) => Ok(None),
        (&[intercept, ..], &[slope, ..]) | (&[intercept, slope, ..], []) => Ok(Some([intercept, slope])),
        _ => {
            Err(error!("invalid a=, b= specification").help("give a slope too or, for a level line, use abline(h = )"))
        }
    }
}

fn note_reversed_fit(r: &mut Interpreter, fit: &Value) {
    let Some(model) = fit.field("model").and_then(Frame::view) else { return };
    let [(response, responses), (predictor, predictors)] = model.iter().collect::<Vec<_>>()[..] else { return };
    let same = |a: &Value, b: &Value| a.is_numeric() && b.is_numeric() && a.doubles().ok() == b.doubles().ok();
    let Plotted([x, y]) = r.state();
    if same(x, responses) && same(y, predictors) && !same(x, y) {
        let message =
            format!("the plot has {response} on the x axis, but this line predicts {response} from {predictor}");
        r.note_trap(&message, &[format!("the variables are the other way round: fit {predictor} ~ {response}")]);
    }
}

/// Pairs of points on the page, from four arguments that are recycled together.
fn point_pairs(canvas: &Canvas, args: &Args, names: [&str; 4]) -> Result<Vec<[Point; 2]>> {
    let columns: Vec<Vec<f64>> = names.iter().map(|name| args.numbers(name)).collect::<Result<_>>()?;
    let count = columns.iter().map(Vec::len).max().unwrap_or(0);
    ensure!(
        count == 0 || columns.iter().all(|column| !column.is_empty()),
        "cannot mix zero-length and non-zero-length coordinates"
    );
    let end = |i, first: usize| canvas.locate(point(recycled(&columns[first], i), recycled(&columns[first + 1], i)));
    Ok((0..count).map(|i| [end(i, 0), end(i, 2)]).collect())
}

/// Segments, or arrows if there is a `code`.
fn segments(r: &mut Interpreter, args: Args) -> Result<()> {
    ensure!(args.has("x1") || args.has("y1") || !args.has("x0"), "one of 'x1' and 'y1' must be given");
    let args = args.or("x1", args.value("x0").cloned()).or("y1", args.value("y0").cloned());
    let mut painter = args.painter(r)?;
    let pens = args.pens("col", painter.style.pen().coloured(painter.style.foreground))?;
    let code = args.get::<i32>("code")?.unwrap_or(0);
    ensure!((0..=3).contains(&code), "invalid arrow head specification");
    let head = ArrowHead {
        length: args.number("length")?.unwrap_or(0.0) * POINTS_PER_INCH,
        angle: args.number("angle")?.unwrap_or(0.0),
    };
    for (i, [from, to]) in point_pairs(painter.canvas, &args, ["x0", "y0", "x1", "y1"])?.into_iter().enumerate() {
        painter.line([from, to], pens(i));
        if code > 0 && (to - from).length() < 1e-3 * POINTS_PER_INCH {
            warn("zero-length arrow is of indeterminate angle and so skipped");
        } else if head.length > 0.0 {
            let heads = [(1, to, from), (2, from, to)].into_iter().filter(|(bit, ..)| code & bit != 0);
            heads.for_each(|(_, tail, tip)| painter.arrow_head(tail, tip, head, pens(i)));
        }
    }
    Ok(())
}

/// Segments between pairs of points in the user's coordinates.
pub fn draw_segments(r: &mut Interpreter, segments: impl IntoIterator<Item = [Point; 2]>, args: &Args) -> Result<()> {
    let mut painter = args.painter(r)?;
    let pens = args.pens("col", painter.style.pen())?;
    for (i, ends) in segments.into_iter().enumerate() {
        painter.line(ends.map(|end| painter.canvas.locate(end)), pens(i));
    }
    Ok(())
}

fn rect(r: &mut Interpreter, args: Args) -> Result<()> {
    let mut painter = args.painter(r)?;
    let (brushes, corners) = (args.brushes(&painter.style)?, ["xleft", "ybottom", "xright", "ytop"]);
    point_pairs(painter.canvas, &args, corners)?
        .into_iter()
        .enumerate()
        .for_each(|(i, [a, b])| painter.rect(a, b, brushes(i)));
    Ok(())
}

/// Rectangles with these opposite corners in the user's coordinates.
pub fn draw_rects(r: &mut Interpreter, rects: impl IntoIterator<Item = [Point; 2]>, args: &Args) -> Result<()> {
    let mut painter = args.painter(r)?;
    let brushes = args.brushes(&painter.style)?;
    for (i, [a, b]) in rects.into_iter().enumerate() {
        painter.rect(painter.canvas.locate(a), painter.canvas.locate(b), brushes(i));
    }
    Ok(())
}

fn polygon(r: &mut Interpreter, x: Value, y: Value, args: Args) -> Result<()> {
    let xy = Xy::read(r, &x, &y)?;
    let mut painter = args.painter(r)?;
    let (brushes, corners) = (args.brushes(&painter.style)?, xy.on_page(painter.canvas));
    let polygons = corners.split(|corner| !corner.is_finite()).filter(|corners| corners.len() > 1);
    polygons.enumerate().for_each(|(i, corners)| painter.polygon(corners.to_vec(), brushes(i)));
    Ok(())
}

fn grid(r: &mut Interpreter, args: Args) -> Result<Value> {
    let mut painter = args.painter(r)?;
    let (pens, mut results) = (args.pens("col", painter.style.pen())?, Vec::new());
    let rows = if args.has("ny") || args.is_null("ny") { "ny" } else { "nx" };
    for (name, side, result) in [("nx", Side::Bottom, "atx"), (rows, Side::Left, "aty")] {
        let mut scale = scale_of(painter.canvas, side, &args)?;
        if scale.is_log && scale.ticks.count > 0 && args.flag("equilogs", true)? {
            scale.ticks.count = 1;
        }
        let values: Vec<f64> = match args.number(name)? {
            None if !args.has(name) => scale.tick_values(painter.style.intervals[side as usize]),
            cells => (1..cells.unwrap_or(0.0).min(1e4) as usize)
                .map(|i| scale.value_at(i as f64 / cells.unwrap_or(1.0)))
                .collect(),
        };
        values.iter().enumerate().for_each(|(i, &value)| painter.rule(side, value, pens(i)));
        results.push((result, (!values.is_empty()).then_some(values).into()));
    }
    Ok(Value::record(results))
}

fn rug(r: &mut Interpreter, x: Value, args: Args) -> Result<Vec<f64>> {
    let mut values: Vec<f64> = x.doubles()?.iter().copied().filter(|x| x.is_finite()).collect();
    values.sort_by(f64::total_cmp);
    let (mut painter, side) = (args.painter(r)?, args.setting("side")?.unwrap_or(Side::Bottom));
    let (scale, plot) = (painter.canvas.scale(side), painter.canvas.regions.plot);
    if !args.flag("quiet", false)? && !values.iter().all(|&value| scale.shows(value)) {
        warn("some values will be clipped");
    }
    let pen = args.pens("col", painter.style.pen().coloured(painter.style.foreground).dashed(Dashes::SOLID))?(0);
    let (length, line) =
        (args.need::<f64>("ticksize")? * plot.width().min(plot.height()), args.number("line")?.unwrap_or(0.0));
    let mut painter = painter.reaching(Clipping::Device);
    for &value in values.iter().filter(|&&value| scale.shows(value)) {
        let foot = painter.in_margin(side, Margin::Figure, line, painter.canvas.locate_along(side, value));
        painter.line([foot, foot - side.outward() * length], pen);
    }
    Ok(values)
}
