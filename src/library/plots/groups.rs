//! Small charts that compare groups: strips of points, dot charts, pies and interaction plots.

use super::annotation::{annotate, draw_axis, draw_box, draw_text, label_sizes, margin_text};
use super::args::{Args, recycled};
use super::coordinates::{Xy, start_plot};
use super::device::canvas;
use super::legend::draw_legend;
use super::scatter::{columns_of, draw, for_series, joined, scatter};
use super::shapes::abline;
use crate::graphics::label::Anchor;
use crate::graphics::pretty::{evenly_spaced, finite_range};
use crate::graphics::regions::Margins;
use crate::graphics::style::Clipping;
use crate::graphics::{Point, Side};
use crate::library::distributions::with_generator;
use crate::library::prelude::*;

builtins! {
    /// Draws every value as a point along a line, with one line for each group.
    ///
    /// - method: `"stack"` or `"jitter"` to keep equal values from hiding each other.
    ///
    /// > stripchart(mtcars$carb, method = "stack")
    "stripchart(x, method = \"overplot\", jitter = 0.1, offset = 1/3, vertical = FALSE, group.names, add = FALSE, \
        at = NULL, xlim = NULL, ylim = NULL, ylab = NULL, xlab = NULL, dlab = \"\", glab = \"\", log = \"\", pch = 0, \
        col = par(\"fg\"), cex = par(\"cex\"), axes = TRUE, frame.plot = axes, ...)" => stripchart, generic, invisible;

    /// Draws each named value as a dot on its own line.
    ///
    /// > dotchart(sort(precip)[1:10])
    "dotchart(x, labels = NULL, groups = NULL, gdata = NULL, ann = par(\"ann\"), xaxt = par(\"xaxt\"), frame.plot = TRUE, \
        log = \"\", cex = par(\"cex\"), pt.cex = cex, pch = 21, gpch = 21, bg = par(\"bg\"), color = par(\"fg\"), \
        gcolor = par(\"fg\"), lcolor = \"gray\", xlim, main = NULL, xlab = NULL, ylab = NULL, ...)" => dotchart, invisible;

    /// Draws a pie chart. Lengths are easier to compare than angles, so consider `barplot`.
    ///
    /// > pie(table(mtcars$cyl))
    "pie(x, labels = names(x), edges = 200, radius = 0.8, clockwise = FALSE, init.angle = if (clockwise) 90 else 0, \
        density = NULL, angle = 45, col = NULL, border = NULL, lty = NULL, main = NULL, ...)" => pie, invisible;

    /// Draws the mean response at each level of one factor, with a line for each level of another.
    /// Lines that are far from parallel suggest an interaction.
    ///
    /// > with(ToothGrowth, interaction.plot(dose, supp, len))
    "interaction.plot(x.factor, trace.factor, response, fun = mean, type = \"l\", legend = TRUE, trace.label, \
        fixed = FALSE, xlab, ylab, ylim, lty = nc:1, col = 1, pch = c(1:9, 0, letters), xpd = NULL, leg.bg = par(\"bg\"), \
        leg.bty = \"n\", xtick = FALSE, xaxt = par(\"xaxt\"), axes = TRUE, ...)" => interaction_plot, invisible;
}

#[derive(Clone, Copy, PartialEq)]
enum Ties {
    Overplot,
    Jitter,
    Stack,
}

choices!(Ties { "overplot" => Overplot, "jitter" => Jitter, "stack" => Stack });

fn stripchart(
    r: &mut Interpreter,
    x: Value,
    ties: Ties,
    jitter: f64,
    offset: f64,
    is_vertical: bool,
    args: Args,
) -> Result<()> {
    let groups: Vec<Vec<f64>> = if x.is_list() { x.items().into_owned() } else { vec![x.clone()] }
        .into_iter()
        .map(Value::into_elements)
        .collect::<Result<_>>()?;
    ensure!(!groups.is_empty(), "invalid first argument");
    let at = if args.has("at") { args.numbers("at")? } else { (1..=groups.len()).map(|i| i as f64).collect() };
    ensure!(at.len() == groups.len(), "'at' must have length equal to the number {} of groups", groups.len());
    if !args.need::<bool>("add")? {
        let [before, after] = match ties {
            _ if groups.len() == 1 => [1.0, 1.0],
            Ties::Overplot => [0.0, 0.0],
            Ties::Jitter => [2.0 * jitter; 2],
            Ties::Stack => [0.0, 0.5],
        };
        let ranges = [finite_range(groups.iter().flatten()), [1.0 - before, groups.len() as f64 + after]];
        let names = args
            .value("group.names")
            .or(x.names_value().filter(|_| x.is_list()))
            .cloned()
            .unwrap_or(Value::range(1, groups.len()));
        strip_frame(r, ranges, is_vertical, &args.with("at", at.clone()).with("labels", names))?;
    }
    let page = canvas(r)?;
    let character = page.user_size(crate::graphics::canvas::CHARACTER_SIZE * page.paper.point_size);
    let step =
        offset * args.number("cex")?.unwrap_or(page.style.scale) * if is_vertical { character.x } else { character.y };
    let args = args.or("cex", page.style.scale);
    for (i, (mut values, at)) in groups.into_iter().zip(at).enumerate() {
        let places = match ties {
            Ties::Overplot => vec![at; values.len()],
            Ties::Jitter => with_generator(r, |generator| {
                values.iter().map(|_| at + jitter * (2.0 * generator.uniform() - 1.0)).collect()
            })?,
            Ties::Stack => {
                values.sort_by(f64::total_cmp);
                values
                    .chunk_by(|a, b| a == b)
                    .flat_map(|equal| (0..equal.len()).map(|level| at + level as f64 * step))
                    .collect()
            }
        };
        let xy = Xy::new(values, places);
        draw(r, &if is_vertical { xy.transposed() } else { xy }, &for_series(&args, i).with_from("bg", &args, "bg"))?;
    }
    Ok(())
}

fn strip_frame(r: &mut Interpreter, [values, places]: [[f64; 2]; 2], is_vertical: bool, args: &Args) -> Result<()> {
    let (value_side, group_side) = if is_vertical { (Side::Left, Side::Bottom) } else { (Side::Bottom, Side::Left) };
    if is_vertical {
        start_plot(r, places, values, args)?
    } else {
        start_plot(r, values, places, args)?
    };
    let has_axes = args.need("axes")?;
    if args.flag("frame.plot", has_axes)? {
        draw_box(r, &args.shared())?;
    }
    if has_axes {
        draw_axis(r, value_side, &args.shared())?;
        if args.numbers("at")?.len() > 1 {
            draw_axis(r, group_side, &args.shared_and(&["at", "labels"]))?;
        }
    }
    let [x_title, y_title] =
        if is_vertical { ["glab", "dlab"] } else { ["dlab", "glab"] }.map(|name| args.value(name).cloned());
    annotate(r, &args.or("xlab", x_title).or("ylab", y_title))
}

fn dotchart(r: &mut Interpreter, x: Value, mut args: Args) -> Result<()> {
    ensure!(x.is_numeric(), "'x' must be a numeric vector or matrix");
    if let Some((rows, columns)) = x.matrix_shape() {
        let labels = |axis, count| x.labels(axis).map_or(Value::numerals(Value::range(1, count)), Value::from);
        let codes = (0..rows * columns).map(|i| (i / rows + 1) as i32).collect();
        args = args.or("labels", labels(0, rows)).or("groups", Factor::build(codes, labels(1, columns), false));
    }
    let groups = args.value("groups").map(Factor::from_values).transpose()?;
    let args = args
        .or("labels", x.names_value().cloned())
        .with("levels", groups.as_ref().and_then(|groups| groups.attr("levels")).cloned());
    let members =
        groups.as_ref().and_then(Factor::view).map_or_else(|| vec![(0..x.len()).collect()], |factor| factor.members());
    let page = canvas(r)?;
    let (scale, margins) = (page.style.scale, page.arrangement.margins);
    page.style.scale = args.number("cex")?.filter(|&scale| scale > 0.0).unwrap_or(scale);
    let result = draw_dots(r, &x.doubles()?, &members, &args.without(&["cex"]));
    let page = canvas(r)?;
    (page.style.scale, page.arrangement.margins) = (scale, margins);
    result
}

/// The groups run down the page, each under its name, and the values of each run up.
fn draw_dots(r: &mut Interpreter, values: &[f64], members: &[Vec<usize>], args: &Args) -> Result<()> {
    let (mut heights, mut headings, mut top) = (vec![NA_REAL; values.len()], Vec::new(), 0.0);
    for group in members.iter().rev() {
        (1..)
            .zip(group)
            .filter(|&(_, &i)| i < values.len())
            .for_each(|(place, &i)| heights[i] = top + f64::from(place));
        top += group.len() as f64 + 2.0;
        headings.insert(0, top - 1.0);
    }
    let mut widest = |name| Ok::<f64, Error>(label_sizes(r, args, name)?.iter().map(|size| size.x).fold(0.0, f64::max));
    let (label_width, has_groups) = (widest("labels")? + 7.2, args.has("levels"));
    let heading_width = if has_groups { (widest("levels")? + 7.2).max(label_width + 14.4) } else { label_width };
    let page = canvas(r)?;
    let line = page.character_size().y;
    let mut margins = page.arrangement.margins.in_points(line);
    margins[1] = margins[1].max(margins[3] + heading_width + if args.has("ylab") { line } else { 0.0 });
    page.arrangement.margins = Margins::Points(margins);
    let point_scale = args.number("pt.cex")?.map_or(1.0, |size| size / page.style.scale);
    let words = Args::default().with("side", 2).with("adj", 0.0).with("las", 2).with("cex", page.style.scale);
    let args = &args.or("bg", crate::graphics::Colour::name(page.style.background));
    start_plot(r, finite_range(values), [0.0, if has_groups { top } else { top - 1.0 }], &args.with("yaxs", "i"))?;
    for (name, at, width, colour) in
        [("labels", &heights, label_width, "color"), ("levels", &headings, heading_width, "gcolor")]
    {
        if args.has(name) {
            margin_text(
                r,
                &words
                    .with_from("text", args, name)
                    .with("at", at.clone())
                    .with("line", width / line)
                    .with_from("col", args, colour),
            )?;
        }
    }
    abline(r, Args::default().with("h", heights.clone()).with("lty", "dotted").with_from("col", args, "lcolor"))?;
    draw(r, &Xy::new(values.to_vec(), heights), &args.with_from("col", args, "color").with("cex", point_scale))?;
    draw(
        r,
        &Xy::new(args.numbers("gdata")?, headings),
        &args.with_from("col", args, "gcolor").with_from("pch", args, "gpch"),
    )?;
    draw_axis(r, Side::Bottom, &args.shared())?;
    if args.need("frame.plot")? {
        draw_box(r, &args.shared())?;
    }
    annotate(r, args)
}

fn pie(r: &mut Interpreter, x: Value, args: Args) -> Result<()> {
    let sizes = if x.is_numeric() { x.doubles()?.into_owned() } else { vec![NA_REAL] };
    if !sizes.iter().all(|&size| size >= 0.0) {
        let error = error!("'x' values must be positive.");
        return Err(if x.is_numeric() { error } else { error.help("count the categories first: pie(table(x))") });
    }
    let pale = Value::texts(["white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk"]);
    let args = args
        .or("labels", x.names_value().cloned())
        .or("labels", Value::range(1, x.len()))
        .or("col", (!args.has("density")).then_some(pale));
    let (labels, radius, is_clockwise) =
        (args.labels(r, "labels")?, args.need::<f64>("radius")?, args.need("clockwise")?);
    let mut start = args.number("init.angle")?.unwrap_or(if is_clockwise { 90.0 } else { 0.0 });
    let (turn, edges) =
        (if is_clockwise { -360.0 } else { 360.0 } / sizes.iter().sum::<f64>(), args.need::<f64>("edges")?.min(1e4));
    start_plot(r, [-1.0, 1.0], [-1.0, 1.0], &args.with("asp", 1.0))?;
    let mut painter = args.painter(r)?;
    let (brushes, text) = (args.brushes(&painter.style)?, args.without(&["col"]).text_styles(painter.style.text())?(0));
    for (i, size) in sizes.iter().enumerate() {
        let (end, at) = (start + size * turn, |painter: &crate::graphics::Painter, reach: f64, angle| {
            painter.canvas.locate(Point::polar(reach * radius, angle))
        });
        let arc = evenly_spaced(start, end, ((size * turn / 360.0).abs() * edges).max(1.0) as usize);
        painter.polygon(
            arc.into_iter()
                .map(|angle| at(&painter, 1.0, angle))
                .chain([at(&painter, 0.0, 0.0)])
                .filter(|p| p.is_finite())
                .collect(),
            brushes(i),
        );
        if let Some(Some(label)) = labels.get(i).filter(|label| label.as_ref().is_some_and(|label| !label.is_empty())) {
            let middle = start.midpoint(end);
            painter.line([1.0, 1.05].map(|reach| at(&painter, reach, middle)), painter.style.pen());
            let anchor = Anchor {
                across: if Point::polar(1.0, middle).x < 0.0 { 1.0 } else { 0.0 },
                ..Anchor::centred(at(&painter, 1.1, middle))
            };
            painter.reaching(Clipping::Figure).text(label, anchor, text);
        }
        start = end;
    }
    annotate(r, &args)
}

fn interaction_plot(
    r: &mut Interpreter,
    x: Labelled<Value>,
    trace: Labelled<Value>,
    response: Labelled<Value>,
    summary: Labelled<Option<Value>>,
    args: Args,
) -> Result<()> {
    let function_name = if summary.value.is_some() { summary.label() } else { "mean".into() };
    let factors = Value::from(vec![x.value.clone(), trace.value.clone()]);
    let cells = r.call_base(
        "tapply",
        vec![response.value.clone().into(), factors.into(), summary.value.unwrap_or("mean".into()).into()],
    )?;
    let (levels, traces) = (cells.labels(0).unwrap_or_default(), cells.labels(1).unwrap_or_default());
    let numbers: Option<Vec<f64>> =
        levels.iter().map(|level| level.parse().ok().filter(|_| x.value.inherits("ordered"))).collect();
    let at = numbers.unwrap_or_else(|| (1..=levels.len()).map(|i| i as f64).collect());
    let lines: Vec<Xy> = columns_of(&cells)
        .into_iter()
        .map(|means| Ok(Xy::new(at.clone(), means.into_elements()?)))
        .collect::<Result<_>>()?;
    let ([first, last], has_key) = (finite_range(&at), args.need("legend")?);
    let (span, margin) = (last - first, 0.2 / levels.len() as f64);
    let key_room = if has_key {
        0.2 + 0.02 * traces.iter().map(|name| name.chars().count()).max().unwrap_or(0) as f64
    } else {
        margin
    };
    let args = args
        .or("xlim", vec![first - margin * span, last + key_room * span])
        .or("ylim", finite_range(&*cells.doubles()?).to_vec());
    let args = args
        .or("lty", (1..=traces.len() as i32).rev().collect::<Value>())
        .or("pch", Value::texts(('1'..='9').chain(['0']).chain('a'..='z').map(String::from)));
    let frame = joined(&lines).titled(x.label(), format!("{function_name} of  {}", response.label()));
    scatter(r, frame, &args.with("type", "n").with("xaxt", "n"))?;
    lines.iter().enumerate().try_for_each(|(i, xy)| draw(r, xy, &for_series(&args, i)))?;
    if args.need("axes")? {
        let axis = args.shared().with("at", at).with("labels", levels).with_from("tick", &args, "xtick");
        draw_axis(r, Side::Bottom, &axis)?;
    }
    if has_key {
        trace_key(r, &lines, traces, last + 0.05 * span, &args.or("trace.label", trace.label()))
    } else {
        Ok(())
    }
}

/// The entries are in the order in which the lines end, unless `fixed`.
fn trace_key(r: &mut Interpreter, lines: &[Xy], names: &[Str], left: f64, args: &Args) -> Result<()> {
    let ([low, high], kind) = (args.limits("ylim")?.unwrap_or_default(), args.need::<Str>("type")?);
    let mut order: Vec<usize> = (0..lines.len()).collect();
    if !args.need::<bool>("fixed")? {
        let end = |i: usize| recycled(&lines[i].y, lines[i].y.len().saturating_sub(1));
        order.sort_by(|&a, &b| end(b).total_cmp(&end(a)));
    }
    let ordered = |name| {
        args.value(name)
            .filter(|values| !values.is_empty())
            .map(|values| values.take(&order.iter().map(|i| i % values.len()).collect::<Vec<_>>()))
    };
    let title = args.need::<Str>("trace.label")?;
    let outside = Args::default().with_from("xpd", args, "xpd");
    draw_text(
        r,
        &Xy::new(vec![left], vec![high - 0.05 * (high - low)]),
        &outside.with("labels", format!("   {title}")).with("adj", 0.0),
    )?;
    let key = outside
        .with("x", left)
        .with("y", high - 0.1 * (high - low))
        .with("legend", Value::from(names).take(&order))
        .with("col", ordered("col"));
    let key = key
        .with("pch", ordered("pch").filter(|_| kind.contains(['p', 'b', 'o'])))
        .with("lty", ordered("lty").filter(|_| kind != "p"));
    draw_legend(r, &key.with_from("bty", args, "leg.bty").with_from("bg", args, "leg.bg"))
}
