//! `legend`.

use super::args::Args;
use super::coordinates::Xy;
use crate::graphics::geometry::point;
use crate::graphics::legend::{Entry, Legend, Plan, Title};
use crate::graphics::marker::Marker;
use crate::graphics::page::Dashes;
use crate::graphics::painter::Brush;
use crate::graphics::style::TextStyle;
use crate::graphics::{Canvas, Label, Painter, Point};
use crate::library::prelude::*;

builtins! {
    /// Adds a key to the colours, symbols or lines of a plot.
    ///
    /// - x: a place such as `"topright"` or `"bottomleft"`, or with `y` the top left corner.
    /// - legend: the labels.
    /// - fill: colours for small boxes, as a bar chart needs.
    /// - bty: `"n"` for no frame.
    ///
    /// > plot(iris[1:2], col = iris$Species)
    /// > legend("topright", levels(iris$Species), col = 1:3, pch = 1)
    "legend(x, y = NULL, legend, fill = NULL, col = par(\"col\"), border = \"black\", lty, lwd, pch, angle = 45, \
        density = NULL, bty = \"o\", bg = par(\"bg\"), box.lwd = par(\"lwd\"), box.lty = par(\"lty\"), \
        box.col = par(\"fg\"), pt.bg = NA, cex = 1, pt.cex = cex, pt.lwd = lwd, xjust = 0, yjust = 1, x.intersp = 1, \
        y.intersp = 1, adj = c(0, 0.5), text.width = NULL, text.col = par(\"col\"), text.font = NULL, \
        merge = do.lines && has.pch, trace = FALSE, plot = TRUE, ncol = 1, horiz = FALSE, title = NULL, inset = 0, \
        xpd, title.col = text.col[1], title.adj = 0.5, title.cex = cex[1], title.font = text.font[1], seg.len = 2)"
        => legend, invisible, refuses("trace");
}

/// Row by row from the bottom left.
const PLACES: [&str; 9] =
    ["bottomleft", "bottom", "bottomright", "left", "center", "right", "topleft", "top", "topright"];

/// Adds a legend from inside another plotting function.
pub fn draw_legend(r: &mut Interpreter, args: &Args) -> Result<()> {
    r.call_base("legend", args.to_vec()).map(drop)
}

fn legend(r: &mut Interpreter, x: Value, mut y: Value, mut args: Args) -> Result<Value> {
    if !args.has("legend") && !y.is_null() && (!y.is_numeric() || x.is_character()) {
        args = args.with("legend", std::mem::take(&mut y));
    }
    args.need::<Value>("legend")?;
    let (labels, title) = (args.labels(r, "legend")?, args.labels(r, "title")?.into_iter().next().flatten());
    ensure!(!labels.is_empty(), "'legend' is of length 0");
    let corners = if x.is_character() { Xy::default() } else { Xy::read(r, &x, &y)? };
    let mut painter = args.without(&["bty", "adj"]).painter(r)?;
    let (at, justification) = place(painter.canvas, &x, &corners, &args)?;
    let legend = describe(&painter, labels, title, [at, justification], &args)?;
    let plan = legend.plan(&painter);
    if args.need("plot")? {
        legend.draw(&mut painter, &plan);
    }
    Ok(measurements(painter.canvas, &plan))
}

/// The point on the page that the legend hangs on, and the shares of its size left of and below that.
fn place(canvas: &Canvas, x: &Value, corners: &Xy, args: &Args) -> Result<(Point, Point)> {
    if x.is_character() {
        let (place, insets) = (crate::eval::choose(x, &PLACES)?, args.cycle("inset", 0.0)?);
        let shares = point((place % 3) as f64, (place / 3) as f64) * 0.5;
        let inwards = point(insets.at(0) * (1.0 - 2.0 * shares.x), insets.at(1) * (1.0 - 2.0 * shares.y));
        return Ok((canvas.regions.plot.at(shares + inwards), shares));
    }
    match corners.on_page(canvas)[..] {
        [at] => Ok((at, point(args.need("xjust")?, args.need("yjust")?))),
        [a, b] => Ok((point(a.x.min(b.x), a.y.max(b.y)), point(0.0, 1.0))),
        _ => bail!("invalid coordinate lengths"),
    }
}

fn describe(
    painter: &Painter,
    labels: Vec<Option<Label>>,
    title: Option<Label>,
    [at, justification]: [Point; 2],
    args: &Args,
) -> Result<Legend> {
    let (style, count, adjustment) = (&painter.style, labels.len(), args.numbers("adj")?);
    let renamed =
        |pairs: &[[&str; 2]]| pairs.iter().fold(args.shared(), |own, [name, source]| own.with_from(name, args, source));
    let texts = renamed(&[["cex", "cex"], ["col", "text.col"], ["font", "text.font"]]).text_styles(style.text())?;
    let title_text =
        renamed(&[["cex", "title.cex"], ["col", "title.col"], ["font", "title.font"]]).text_styles(texts(0))?(0);
    let frame = renamed(&[["border", "box.col"], ["lty", "box.lty"], ["lwd", "box.lwd"]]).brushes(style)?(0);
    let entries = entries(painter, labels, &texts, args)?;
    let has_lines = entries.iter().any(|entry| entry.line.is_some());
    let across = args.need("title.adj")?;
    Ok(Legend {
        entries,
        title: title.map(|label| Title { label, text: title_text, across }),
        columns: if args.need("horiz")? { count } else { args.need::<usize>("ncol")?.max(1) },
        at,
        justification,
        scale: texts(0).scale,
        spacing: point(args.cycle("x.intersp", 1.0)?.at(0), args.cycle("y.intersp", 1.0)?.at(0)),
        line_length: args.cycle("seg.len", 2.0)?.at(0),
        merges: args.flag("merge", has_lines && args.has("pch"))?,
        text_width: args.number("text.width")?.map(|width| (width / painter.canvas.user_size(point(1.0, 1.0)).x).abs()),
        text_adjustment: point(adjustment.first().copied().unwrap_or(0.0), adjustment.get(1).copied().unwrap_or(0.5)),
        frame: (args.need::<Str>("bty")? != "n")
            .then_some(Brush { fill: args.setting("bg")?.unwrap_or(style.background), ..frame }),
    })
}

fn entries(
    painter: &Painter,
    labels: Vec<Option<Label>>,
    texts: &impl Fn(usize) -> TextStyle,
    args: &Args,
) -> Result<Vec<Entry>> {
    let pens = args.pens("col", painter.style.pen().dashed(Dashes::SOLID))?;
    let has_lines = args.has("lwd") || (args.has("lty") && (0..labels.len()).any(|i| pens(i).dashes != Dashes::BLANK));
    let swatches =
        args.shared_and(&["border", "density", "angle"]).with_from("col", args, "fill").brushes(&painter.style)?;
    let mut points = args
        .without(&["bg"])
        .with_from("bg", args, "pt.bg")
        .with_from("cex", args, "pt.cex")
        .with_from("lwd", args, "pt.lwd");
    if let Some(letters) = args.value("pch").and_then(Value::as_str) {
        points = points.with("pch", Value::texts(letters.chars().map(String::from)));
    }
    let markers = points.markers(painter.default_marker())?;
    let marker = |marker: Marker| Marker {
        line_width: if marker.line_width.is_nan() { 1.0 } else { marker.line_width },
        ..marker
    };
    let entry = |(i, label): (usize, Option<Label>)| Entry {
        label: label.unwrap_or_else(|| "".into()),
        text: texts(i),
        swatch: (args.has("fill") || args.has("density")).then(|| swatches(i)),
        line: has_lines.then(|| pens(i)),
        marker: args.has("pch").then(|| marker(markers(i))),
    };
    Ok(labels.into_iter().enumerate().map(entry).collect())
}

/// Where the legend is, in the units of `par("usr")`.
fn measurements(canvas: &Canvas, plan: &Plan) -> Value {
    let user =
        |p: Point| point(canvas.x.ends[0], canvas.y.ends[0]) + canvas.user_size(p - canvas.regions.plot.corners()[0]);
    let (size, corner) = (canvas.user_size(plan.frame.size()), user(plan.frame.corners()[3]));
    let rect = [("w", size.x), ("h", size.y), ("left", corner.x), ("top", corner.y)].map(|(name, x)| (name, x.into()));
    let starts: Xy = plan.labels.iter().map(|&start| user(start)).collect();
    Value::record([("rect", Value::record(rect)), ("text", starts.into_value())])
}
