//! Adding axes, titles, text and a box to a plot.

use super::args::{Args, recycled};
use super::coordinates::{Xy, scale_of};
use super::{device, plotmath};
use crate::display::format_numbers;
use crate::graphics::axis::{Axis, Margin, MarginSpot};
use crate::graphics::label::Anchor;
use crate::graphics::page::{Dashes, Pen};
use crate::graphics::style::TextStyle;
use crate::graphics::{Label, POINTS_PER_INCH, Point, Side};
use crate::library::prelude::*;

builtins! {
    /// Adds an axis, usually to a plot that was drawn with `xaxt = "n"` or `axes = FALSE`.
    ///
    /// - side: 1 for the bottom, 2 the left, 3 the top, 4 the right.
    /// - at: where the ticks go.
    ///
    /// > plot(1:3, xaxt = "n")
    /// > axis(1, at = 1:3, labels = c("low", "middle", "high"))
    "axis(side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, font = NA, lty = \"solid\", \
        lwd = 1, lwd.ticks = lwd, col = NULL, col.ticks = NULL, hadj = NA, padj = NA, gap.axis = NA, ...)" => axis, invisible;

    /// Adds the axis that suits the class of `x`.
    ///
    /// > plot(1:3, axes = FALSE)
    /// > Axis(1:3, side = 1)
    "Axis(x = NULL, at = NULL, ..., side, labels = NULL)" => suitable_axis, generic, invisible;

    /// Adds a title, a subtitle or the titles of the axes.
    ///
    /// > plot(cars)
    /// > title("Stopping distances")
    "title(main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...)"
        => |r: &mut Interpreter, args: Args| draw_titles(r, &args), invisible;

    /// Writes in a margin of the plot.
    ///
    /// - line: how many lines out from the plot.
    /// - outer: `TRUE` for the margins of the whole page.
    ///
    /// > plot(cars)
    /// > mtext("1920s", side = 3, adj = 1)
    "mtext(text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, cex = NA, col = NA, font = NA, ...)"
        => |r: &mut Interpreter, args: Args| margin_text(r, &args), invisible;

    /// Writes labels at points of the plot.
    ///
    /// - pos: 1 to put them below the points, 2 left, 3 above, 4 right.
    ///
    /// > plot(1:3)
    /// > text(1:3, 1:3, c("a", "b", "c"), pos = c(4, 3, 2))
    "text(x, y = NULL, labels = seq_along(x$x), adj = NULL, pos = NULL, offset = 0.5, vfont = NULL, cex = 1, col = NULL, \
        font = NULL, ...)" => text, generic, invisible, refuses("vfont");

    /// Draws a box around the plot.
    ///
    /// > hist(precip)
    /// > box()
    "box(which = \"plot\", lty = \"solid\", ...)" => |r: &mut Interpreter, args: Args| draw_box(r, &args), invisible;

    /// How wide each text would be in the plot.
    ///
    /// > strwidth("mean", units = "inches")
    "strwidth(s, units = \"user\", cex = NULL, font = NULL, ...)" => |r: &mut Interpreter, args| measure(r, args, |size| size.x);

    /// How high each text would be in the plot.
    ///
    /// > strheight("mean", units = "inches")
    "strheight(s, units = \"user\", cex = NULL, font = NULL, ...)" => |r: &mut Interpreter, args| measure(r, args, |size| size.y);
}

fn side(args: &Args) -> Result<Side> {
    args.need::<Value>("side")?;
    args.setting("side")?.ok_or_else(|| error!("invalid 'side' value"))
}

fn margin(args: &Args) -> Result<Margin> {
    Ok(if args.flag("outer", false)? { Margin::Outer } else { Margin::Figure })
}

fn axis(r: &mut Interpreter, args: Args) -> Result<Vec<f64>> {
    draw_axis(r, side(&args)?, &args)
}

fn suitable_axis(r: &mut Interpreter, x: Value, args: Args) -> Result<Vec<f64>> {
    default_axis(r, side(&args)?, &x, &args)
}

/// The axis for values of this class.
pub fn default_axis(r: &mut Interpreter, side: Side, values: &Value, args: &Args) -> Result<Vec<f64>> {
    match super::time_axis::Clock::of(values) {
        Some(clock) => super::time_axis::draw(r, side, &clock, args),
        None => draw_axis(r, side, args),
    }
}

/// The plain x and y axes.
pub fn draw_axes(r: &mut Interpreter, args: &Args) -> Result<()> {
    [Side::Bottom, Side::Left].into_iter().try_for_each(|side| draw_axis(r, side, &args.shared()).map(drop))
}

/// Gives the positions of the ticks.
pub fn draw_axis(r: &mut Interpreter, side: Side, args: &Args) -> Result<Vec<f64>> {
    let args = &args.without_na(&["font"]);
    let ticks = labelled_ticks(r, side, args)?;
    let mut painter = args.painter(r)?;
    let (style, canvas) = (&painter.style, &painter.canvas);
    let positions = ticks.iter().map(|(at, _)| *at).collect();
    if if side.is_horizontal() { style.x.kind } else { style.y.kind } == 'n' {
        return Ok(positions);
    }
    let line = match args.number("pos")? {
        Some(position) => {
            let (along, edge) =
                (canvas.locate(Point { x: position, y: position }), canvas.regions.plot.on_side(side, 0.0));
            let distance = if side.is_horizontal() {
                (along - edge).y * side.outward().y
            } else {
                (along - edge).x * side.outward().x
            };
            distance / canvas.regions.line
        }
        None => args.number("line")?.unwrap_or(0.0) + style.axis_lines[2],
    };
    let plain = Pen { colour: style.foreground, dashes: Dashes::SOLID, width: Pen::UNIT_WIDTH, ..style.pen() };
    let pen = if args.flag("tick", true)? { args.pens("col", plain)?(0) } else { Pen::NONE };
    let tick_pen =
        args.shared().with_from("lwd", args, "lwd.ticks").with_from("col", args, "col.ticks").pens("col", pen)?(0);
    let text = TextStyle { font: args.setting("font")?.unwrap_or(style.tick_label.font), ..style.tick_label };
    let (across, down, gap) = (args.number("hadj")?, args.number("padj")?, args.number("gap.axis")?);
    painter.axis(&Axis { side, margin: margin(args)?, ticks, line, pen, tick_pen, text, across, down, gap });
    Ok(positions)
}

/// In ascending order.
fn labelled_ticks(r: &mut Interpreter, side: Side, args: &Args) -> Result<Vec<(f64, Option<Label>)>> {
    let painter = args.painter(r)?;
    let intervals = painter.style.intervals[usize::from(!side.is_horizontal())];
    let at =
        if args.has("at") { args.numbers("at")? } else { scale_of(painter.canvas, side, args)?.tick_values(intervals) };
    let labels = match args.value("labels") {
        Some(labels) if labels.kind() != Kind::Logical => {
            ensure!(args.has("at"), "'labels' is supplied and not 'at'");
            plotmath::labels(r, labels)?
        }
        Some(flag) if !flag.item(0).is_true() => vec![None; at.len()],
        _ => format_numbers(&at, 7).iter().map(|number| Some(number.trim().into())).collect(),
    };
    ensure!(labels.len() == at.len(), "'at' and 'labels' lengths differ, {} != {}", at.len(), labels.len());
    let mut ticks: Vec<_> = at.into_iter().zip(labels).filter(|(at, _)| at.is_finite()).collect();
    ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(ticks)
}

pub fn draw_box(r: &mut Interpreter, args: &Args) -> Result<()> {
    let mut painter = args.painter(r)?;
    let (regions, style) = (painter.canvas.regions, &painter.style);
    let which = crate::eval::choose(&args.value("which").cloned().into(), &["plot", "figure", "inner", "outer"])?;
    let colour = if args.has("fg") { style.foreground } else { style.colour };
    let (pen, shape) = (args.pens("col", style.pen().coloured(colour).dashed(Dashes::SOLID))?(0), style.frame);
    painter.frame(
        [regions.plot, regions.figure, regions.inner, regions.device][which],
        if which == 0 { shape } else { 'o' },
        pen,
    );
    Ok(())
}

/// The titles of a whole plot, unless `ann` is off.
pub fn annotate(r: &mut Interpreter, args: &Args) -> Result<()> {
    let titles = args.shared_and(&["main", "sub", "xlab", "ylab", "line", "outer"]);
    if args.style(r)?.has_titles { draw_titles(r, &titles) } else { Ok(()) }
}

pub fn draw_titles(r: &mut Interpreter, args: &Args) -> Result<()> {
    let (style, margin, line) = (args.style(r)?, margin(args)?, args.number("line")?);
    let places = [
        ("main", Side::Top, style.main, 0.0),
        ("sub", Side::Bottom, style.subtitle, style.axis_lines[0] + 1.0),
        ("xlab", Side::Bottom, style.axis_title, style.axis_lines[0]),
        ("ylab", Side::Left, style.axis_title, style.axis_lines[0]),
    ];
    args.painter(r)?;
    for (name, side, text, usual_line) in places {
        let Some(given) = args.value(name) else { continue };
        // A title may be a list of its text and its `cex`, `col` and `font`.
        let (words, own) = if given.kind() == Kind::List {
            (given.item(0), Arg::from_list(given))
        } else {
            (given.clone(), Vec::new())
        };
        let text = Args::new(r, own, Vec::new())?.text_styles(text)?(0);
        let labels: Vec<Label> = plotmath::labels(r, &words)?.into_iter().flatten().collect();
        let mut painter = args.painter(r)?;
        if side == Side::Top {
            painter.main_title(&stacked(labels), margin, line, text);
            continue;
        }
        for (i, label) in labels.iter().enumerate() {
            let further = if side == Side::Left { labels.len() - 1 - i } else { i };
            let spot = painter.spot(side, margin, line.unwrap_or(usual_line) + further as f64, style.justification);
            painter.margin_text(label, spot, text);
        }
    }
    Ok(())
}

/// Several texts as the lines of one. Of formulae, only the first shows.
fn stacked(mut labels: Vec<Label>) -> Label {
    let lines = labels.iter().map(|label| if let Label::Text(text) = label { Some(text.as_str()) } else { None });
    lines.collect::<Option<Vec<&str>>>().map(|lines| lines.join("\n").into()).unwrap_or_else(|| labels.swap_remove(0))
}

pub fn margin_text(r: &mut Interpreter, args: &Args) -> Result<()> {
    let (args, labels) = (&args.without_na(&["cex", "col", "font"]), args.labels(r, "text")?);
    ensure!(!labels.is_empty(), "zero-length 'text' specified");
    let (mut painter, margin) = (args.painter(r)?, margin(args)?);
    let (sides, lines, at) = (args.cycle("side", Side::Top)?, args.cycle("line", 0.0)?, args.numbers("at")?);
    let (across, down, direction) = (args.numbers("adj")?, args.numbers("padj")?, painter.style.label_direction);
    let styles = args.text_styles(painter.style.text())?;
    // The size here is absolute, whatever the layout has done to other text.
    painter.style.scale = 1.0;
    let count = ["side", "line", "at", "adj"]
        .iter()
        .filter_map(|name| args.value(name))
        .map(Value::len)
        .fold(labels.len(), usize::max);
    for (i, label) in labels.iter().cycle().take(count).enumerate() {
        let given = |values: &[f64]| Some(recycled(values, i)).filter(|value| value.is_finite());
        let (side, across, down) = (sides.at(i), given(&across), given(&down));
        let share = match given(&at) {
            Some(at) if margin == Margin::Outer => at,
            Some(at) => painter.canvas.scale(side).fraction(at),
            None => across.filter(|_| direction.is_parallel_to(side)).unwrap_or(0.5),
        };
        let spot = MarginSpot { direction, across, down, ..painter.spot(side, margin, lines.at(i), share) };
        label.iter().for_each(|label| painter.margin_text(label, spot, styles(i)));
    }
    Ok(())
}

fn text(r: &mut Interpreter, x: Value, mut y: Value, mut args: Args) -> Result<()> {
    if !args.has("labels") && (y.is_character() || y.is_language() || y.kind() == Kind::Expression) {
        args = args.with("labels", std::mem::take(&mut y));
    }
    let xy = Xy::read_recycled(r, &x, &y)?;
    draw_text(r, &xy, &args.or("labels", Value::range(1, xy.x.len())))
}

/// Writes `labels` at these points.
pub fn draw_text(r: &mut Interpreter, xy: &Xy, args: &Args) -> Result<()> {
    let labels = args.labels(r, "labels")?;
    let mut painter = args.painter(r)?;
    ensure!(!labels.is_empty() || xy.x.is_empty(), "zero-length 'labels' specified");
    let (points, styles, adjustment) =
        (xy.on_page(painter.canvas), args.text_styles(painter.style.text())?, args.numbers("adj")?);
    let sides = args.has("pos").then(|| args.cycle("pos", Side::Top)).transpose()?;
    let across = Some(painter.style.justification).filter(|share| share.is_finite()).unwrap_or(0.5);
    let (up, offset) =
        (adjustment.get(1).copied().filter(|share| share.is_finite()), args.number("offset")?.unwrap_or(0.5));
    for (i, (&at, label)) in
        points.iter().cycle().zip(labels.iter().cycle()).take(points.len().max(labels.len())).enumerate()
    {
        let anchor = sides
            .as_ref()
            .map_or(Anchor { at, across, up, angle: 0.0 }, |sides| painter.beside(at, sides.at(i), offset));
        label.iter().for_each(|label| painter.text(label, anchor.turned(painter.style.rotation), styles(i)));
    }
    Ok(())
}

/// The size on the page of each of the labels that one argument holds.
pub fn label_sizes(r: &mut Interpreter, args: &Args, name: &str) -> Result<Vec<Point>> {
    let (labels, style) = (args.labels(r, name)?, args.style(r)?);
    let lettering = device::canvas(r)?.lettering(&style, args.text_styles(style.text())?(0));
    Ok(labels.iter().map(|label| label.as_ref().map_or(Point::default(), |label| label.size(lettering))).collect())
}

fn measure(r: &mut Interpreter, args: Args, pick: fn(Point) -> f64) -> Result<Vec<f64>> {
    let (sizes, units) =
        (label_sizes(r, &args, "s")?, crate::eval::choose(&args.need("units")?, &["user", "figure", "inches"])?);
    let canvas = device::canvas(r)?;
    if units == 0 {
        canvas.check()?;
    }
    let converted = |size| {
        [pick(canvas.user_size(size)), pick(size) / pick(canvas.regions.figure.size()), pick(size) / POINTS_PER_INCH]
            [units]
    };
    Ok(sizes.into_iter().map(converted).collect())
}
