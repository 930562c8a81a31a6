//! Box plots, with the hinges and fences of Tukey (1977).

use super::annotation::{annotate, draw_axis, draw_box};
use super::args::{Args, recycled};
use super::coordinates::start_plot;
use crate::eval::Remaining;
use crate::graphics::geometry::point;
use crate::graphics::page::{Cap, Dashes, Pen};
use crate::graphics::painter::Brush;
use crate::graphics::pretty::finite_range;
use crate::graphics::{Colour, Point, Side};
use crate::library::prelude::*;
use crate::stats::describe::fivenum;

builtins! {
    /// Draws a box and whiskers for each group: the median, the hinges, and any outliers as points.
    ///
    /// - x: values, a list or data frame of them, or a formula such as `weight ~ feed`.
    /// - range: how many box lengths a whisker may reach.
    ///
    /// > boxplot(weight ~ feed, data = chickwts)
    "boxplot(x, ..., range = 1.5, width = NULL, varwidth = FALSE, notch = FALSE, outline = TRUE, names, plot = TRUE, \
        border = par(\"fg\"), col = \"lightgray\", log = \"\", pars = NULL, ann = !add, horizontal = FALSE, add = FALSE, \
        at = NULL)" => boxplot, generic, keeps_visibility;

    /// Draws a box for each column of a matrix, or for each row.
    ///
    /// > boxplot(VADeaths)
    "boxplot.matrix(x, use.cols = TRUE, ...)" => boxplot_matrix, keeps_visibility;

    /// Draws box plots from the numbers that `boxplot` gives.
    ///
    /// > bxp(boxplot(precip, plot = FALSE))
    "bxp(z, notch = FALSE, width = NULL, varwidth = FALSE, outline = TRUE, notch.frac = 0.5, log = \"\", \
        border = par(\"fg\"), pars = NULL, frame.plot = axes, horizontal = FALSE, ann = TRUE, add = FALSE, at = NULL, \
        show.names = NULL, ...)" => |r: &mut Interpreter, z: Value, args: Args| draw(r, &z, &args), invisible;

    /// The numbers behind a box plot: the ends of the whiskers, the hinges and the median, and the outliers.
    ///
    /// > boxplot.stats(rivers)$out
    "boxplot.stats(x, coef = 1.5, do.conf = TRUE, do.out = TRUE)" => box_statistics;
}

/// Whether an argument styles one part of a box, as `medcol` and `outpch` do.
pub fn is_part(name: &str) -> bool {
    let aspect = ["box", "med", "whisk", "staple", "out"].iter().find_map(|part| name.strip_prefix(part));
    aspect.is_some_and(|aspect| ["wex", "lty", "lwd", "col", "fill", "pch", "cex", "bg"].contains(&aspect))
        || name == "show.names"
}

struct Summary {
    five: [f64; 5],
    count: usize,
    /// About a 95% interval for the median (McGill, Tukey and Larsen, 1978).
    notch: [f64; 2],
    outliers: Vec<usize>,
}

impl Summary {
    fn of(x: &[f64], reach: f64) -> Summary {
        let present: Vec<f64> = x.iter().copied().filter(|x| !x.is_nan()).collect();
        let mut five = if present.is_empty() { [NA_REAL; 5] } else { fivenum(&present) };
        let spread = five[3] - five[1];
        let is_outlier = |x: f64| reach > 0.0 && (x < five[1] - reach * spread || x > five[3] + reach * spread);
        let outliers: Vec<usize> = (0..x.len()).filter(|&i| is_outlier(x[i])).collect();
        if !outliers.is_empty() {
            [five[0], five[4]] = finite_range(present.iter().filter(|&&x| !is_outlier(x)));
        }
        let notch = [-1.58, 1.58].map(|factor| five[2] + factor * spread / (present.len() as f64).sqrt());
        Summary { five, count: present.len(), notch, outliers }
    }
}

fn box_statistics(x: Value, reach: f64, has_notch: bool, has_outliers: bool) -> Result<Value> {
    ensure!(reach >= 0.0, "'coef' must not be negative");
    let Summary { five, count, notch, outliers } = Summary::of(&Numbers::from_value(x.clone(), "x")?, reach);
    let outliers = if has_outliers { x.take(&outliers) } else { Vec::<f64>::new().into() };
    let notch = has_notch.then(|| notch.to_vec());
    Ok(Value::record([
        ("stats", Value::from(five.to_vec()).with("names", hinge_names(&x, count)?)),
        ("n", count.into()),
        ("conf", notch.into()),
        ("out", outliers),
    ]))
}

/// The names of the values at, or just below, the five places that `fivenum` takes.
fn hinge_names(x: &Value, count: usize) -> Result<Option<Value>> {
    let Some(names) = x.names_value().filter(|_| count > 0) else { return Ok(None) };
    let (order, hinge) = (crate::value::order::ascending(x)?, (count + 3) / 2);
    let doubled_ranks = [2, hinge, count + 1, 2 * (count + 1) - hinge, 2 * count];
    Ok(Some(names.gather(&doubled_ranks.map(|rank| order[rank / 2 - 1]))))
}

fn boxplot_matrix(r: &mut Interpreter, x: Value, by_columns: bool, rest: LazyDots) -> Result<Value> {
    let x = if by_columns { x } else { r.call_on("t", &x)? };
    let names = x.dimnames().and_then(|labels| labels.get(1)).cloned();
    let groups = Value::from(super::scatter::columns_of(&x)).with("names", names);
    let result = r.call_default("boxplot", [vec![groups.into()], rest.0].concat());
    r.is_visible = false;
    result
}

fn boxplot(r: &mut Interpreter, x: Value, rest: Remaining) -> Result<Value> {
    let (more, dots): (Vec<Arg>, Vec<Arg>) = rest.dots.into_iter().partition(|arg| arg.name.is_none());
    let args = Args::new(r, rest.named, dots)?;
    let more = more.into_iter().filter(|arg| !arg.value.is_missing()).map(|arg| r.force(arg.value));
    let groups = if x.is_list() { x } else { std::iter::once(Ok(x)).chain(more).collect::<Result<Value>>()? };
    ensure!(!groups.is_empty(), "invalid first argument");
    let names = args
        .value("names")
        .or(groups.names_value())
        .cloned()
        .unwrap_or_else(|| Value::numerals(Value::range(1, groups.len())));
    let summaries = summarise(&groups.items(), names, args.need("range")?)?;
    let draws = args.need("plot")?;
    if draws {
        draw(r, &summaries, &args.or("boxfill", args.value("col").cloned()))?;
    }
    r.is_visible = !draws;
    Ok(summaries)
}

fn summarise(groups: &[Value], names: Value, reach: f64) -> Result<Value> {
    let (mut summaries, mut outliers, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    for (i, group) in groups.iter().enumerate() {
        if group.is_character() || group.is_list() {
            let help = "a box plot needs numbers: to compare groups, write boxplot(values ~ group)";
            return Err(error!("non-numeric argument to binary operator").help(help));
        }
        let summary = Summary::of(&group.doubles()?, reach);
        outliers.push(Arg::from(group.clone().unclass().take(&summary.outliers).coerced(Kind::Double)?));
        owners.extend(summary.outliers.iter().map(|_| (i + 1) as f64));
        summaries.push(summary);
    }
    Ok(Value::record([
        ("stats", Value::matrix(summaries.iter().flat_map(|summary| summary.five).collect::<Value>(), 5, groups.len())),
        ("n", summaries.iter().map(|summary| summary.count as f64).collect()),
        ("conf", Value::matrix(summaries.iter().flat_map(|summary| summary.notch).collect::<Value>(), 2, groups.len())),
        ("out", crate::value::combine::combine(&outliers)?),
        ("group", owners.into()),
        ("names", names),
    ]))
}

/// The list that `boxplot` gives, with the place of each box.
struct Boxes {
    fives: Vec<[f64; 5]>,
    notches: Vec<f64>,
    outliers: Vec<(usize, f64)>,
    at: Vec<f64>,
    half_widths: Vec<f64>,
    is_horizontal: bool,
}

impl Boxes {
    fn read(summaries: &Value, args: &Args) -> Result<Boxes> {
        let field = |name| summaries.field(name).cloned().unwrap_or_default().into_elements::<f64>();
        let fives = field("stats")?.as_chunks().0.to_vec();
        let (count, given) = (fives.len(), args.numbers("at")?);
        ensure!(count > 0, "invalid first argument");
        let at = if given.is_empty() { (1..=count).map(|i| i as f64).collect() } else { given };
        ensure!(at.len() == count, "'at' must have same length as 'z$n', i.e. {count}");
        let shares = match args.numbers("width")? {
            given if !given.is_empty() => given,
            _ if args.flag("varwidth", false)? => field("n")?.into_iter().map(f64::sqrt).collect(),
            _ => vec![1.0],
        };
        let scales = args.cycle("boxwex", 0.8)?;
        let most = if count == 1 && !args.has("width") { 2.0 } else { 1.0 } * finite_range(&shares)[1];
        let outliers = field("group")?.into_iter().map(|group| (group as usize).saturating_sub(1)).zip(field("out")?);
        Ok(Boxes {
            fives,
            notches: if args.flag("notch", false)? { field("conf")? } else { Vec::new() },
            outliers: if args.flag("outline", true)? { outliers.collect() } else { Vec::new() },
            half_widths: (0..count).map(|i| scales.at(i) * recycled(&shares, i) / most / 2.0).collect(),
            at,
            is_horizontal: args.flag("horizontal", false)?,
        })
    }

    /// The point at a value, and a share of the way from the middle of box `i` to its side.
    fn point(&self, i: usize, share: f64, value: f64) -> Point {
        let upright = point(recycled(&self.at, i) + share * recycled(&self.half_widths, i), value);
        if self.is_horizontal { upright.transposed() } else { upright }
    }
}

fn draw(r: &mut Interpreter, summaries: &Value, args: &Args) -> Result<Vec<f64>> {
    let extra = args.value("pars").map(Arg::from_list).unwrap_or_default();
    let args = &extra.into_iter().fold(args.clone(), |all, arg| all.or(arg.name.map_or("", Symbol::as_str), arg.value));
    let (boxes, adds) = (Boxes::read(summaries, args)?, args.flag("add", false)?);
    let (group_side, value_side) =
        if boxes.is_horizontal { (Side::Left, Side::Bottom) } else { (Side::Bottom, Side::Left) };
    if !adds {
        let values = finite_range(
            boxes.fives.iter().flatten().chain(&boxes.notches).chain(boxes.outliers.iter().map(|(_, x)| x)),
        );
        let [first, last] = finite_range(&boxes.at);
        let places = [first - 0.5, last + 0.5];
        match boxes.is_horizontal {
            true => start_plot(r, values, places, &args.swapped(&[["xlim", "ylim"]]))?,
            false => start_plot(r, places, values, args)?,
        }
    }
    draw_boxes(r, &boxes, args)?;
    let has_axes = args.flag("axes", true)?;
    if has_axes {
        if args.flag("show.names", boxes.at.len() > 1)? {
            draw_axis(
                r,
                group_side,
                &args.shared().with("at", boxes.at.clone()).with("labels", summaries.field("names").cloned()),
            )?;
        }
        draw_axis(r, value_side, &args.shared())?;
    }
    annotate(r, &if adds { args.or("ann", false) } else { args.clone() })?;
    if args.flag("frame.plot", has_axes)? {
        draw_box(r, &args.shared())?;
    }
    Ok(boxes.at)
}

fn draw_boxes(r: &mut Interpreter, boxes: &Boxes, args: &Args) -> Result<()> {
    let mut painter = args.painter(r)?;
    let general = args.shared_and(&["lty", "lwd", "pch", "cex", "bg"]).with_from("col", args, "border");
    let part = |part: &str, base: &Args| {
        let aspects = ["col", "lty", "lwd", "pch", "cex", "bg"].into_iter();
        aspects.fold(base.clone(), |own, aspect| own.with_from(aspect, args, &format!("{part}{aspect}")))
    };
    let pen = painter.style.pen().coloured(painter.style.foreground);
    let thick = Pen { width: 3.0 * general.pens("col", pen)?(0).width, cap: Cap::Butt, ..pen };
    let (borders, staples) = (part("box", &general).pens("col", pen)?, part("staple", &general).pens("col", pen)?);
    let medians = part("med", &general.without(&["lwd"])).pens("col", thick)?;
    let whiskers = part("whisk", &general).pens("col", pen.dashed(Dashes::DASHED))?;
    let (fills, staple_shares) = (args.cycle("boxfill", Colour::TRANSPARENT)?, args.cycle("staplewex", 0.5)?);
    let centres = part("med", &general.with("pch", NA_REAL)).markers(painter.default_marker())?;
    for (i, &[low, lower, median, upper, high]) in boxes.fives.iter().enumerate().filter(|(_, five)| !five[2].is_nan())
    {
        let canvas = &*painter.canvas;
        let at = |share: f64, value: f64| canvas.locate(boxes.point(i, share, value));
        let waist = if boxes.notches.is_empty() { 1.0 } else { args.number("notch.frac")?.unwrap_or(0.5) };
        let mut side = vec![(1.0, lower), (1.0, upper)];
        if let Some(&[from, to]) = boxes.notches.as_chunks().0.get(i) {
            side.splice(1..1, [(1.0, from), (waist, median), (1.0, to)]);
        }
        let outline =
            side.iter().map(|&(share, y)| at(share, y)).chain(side.iter().rev().map(|&(share, y)| at(-share, y)));
        let (outline, staple, centre): (Vec<Point>, _, _) =
            (outline.filter(|p| p.is_finite()).collect(), staple_shares.at(i), at(0.0, median));
        let lines = [
            ([at(-waist, median), at(waist, median)], medians(i)),
            ([at(0.0, low), at(0.0, lower)], whiskers(i)),
            ([at(0.0, high), at(0.0, upper)], whiskers(i)),
            ([at(-staple, low), at(staple, low)], staples(i)),
            ([at(-staple, high), at(staple, high)], staples(i)),
        ];
        painter.polygon(outline, Brush::solid(fills.at(i), borders(i)));
        lines.into_iter().for_each(|(ends, pen)| painter.line(ends, pen));
        painter.markers(args.has("medpch").then(|| (centre, centres(i))));
    }
    let markers = part("out", &general).markers(painter.default_marker())?;
    let outliers: Vec<_> = boxes
        .outliers
        .iter()
        .map(|&(i, value)| (painter.canvas.locate(boxes.point(i, 0.0, value)), markers(i)))
        .collect();
    painter.markers(outliers);
    let mut notches = boxes.notches.as_chunks().0.iter().zip(&boxes.fives);
    if notches.any(|(&[from, to], five)| from < five[1] || to > five[3]) {
        warn("some notches went outside hinges ('box'): maybe set notch=FALSE");
    }
    Ok(())
}
