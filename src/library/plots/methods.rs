//! How `plot` shows factors, tables, data frames, densities, step functions and Tukey's intervals.

use super::annotation::{annotate, draw_axis, draw_box};
use super::args::{Args, add_default};
use super::coordinates::{Xy, start_plot};
use super::scatter::{draw, scatter};
use super::shapes::{abline, draw_segments};
use crate::display::format_number;
use crate::graphics::Side;
use crate::graphics::geometry::point;
use crate::graphics::pretty::finite_range;
use crate::library::prelude::*;
use crate::stats::describe::median;
use crate::value::Promise;

builtins! {
    /// Draws a bar chart of a factor or, with a second variable, box plots or a spine plot.
    ///
    /// > plot(chickwts$feed, chickwts$weight)
    "plot.factor(x, y, ...)" => plot_factor, keeps_visibility;

    /// Draws spikes for a one-way table, and a mosaic for a larger one.
    ///
    /// > plot(table(mtcars$carb))
    "plot.table(x, ...)" => plot_table, invisible;

    /// Adds spikes for a one-way table to the plot.
    ///
    /// > plot(table(mtcars$carb))
    /// > lines(table(mtcars$carb[mtcars$am == 1]), col = "red")
    "lines.table(x, y = NULL, type = \"h\", lwd = 2, ...)" => add_table, invisible, refuses("y"), alias("points.table");

    /// Draws a scatter plot of two columns, or one for each pair of several.
    ///
    /// > plot(trees)
    "plot.data.frame(x, ...)" => plot_frame, invisible;

    /// Draws a smooth estimate of a density.
    ///
    /// > plot(density(precip))
    "plot.density(x, main = NULL, xlab = NULL, ylab = \"Density\", type = \"l\", zero.line = TRUE, ...)" => plot_density, invisible;

    /// Draws the share of the values that are at or below each.
    ///
    /// > plot(ecdf(precip))
    "plot.ecdf(x, ..., xval, ylab = \"Fn(x)\", verticals = FALSE, do.points, col.01line = \"gray70\", pch = 19, \
        col.points, cex.points, col.hor, col.vert)" => plot_steps, invisible;

    /// Draws a step function.
    ///
    /// > plot(stepfun(1:2, c(0, 0.5, 1)))
    "plot.stepfun(x, xval, xlim, ylim, xlab = \"x\", ylab = \"f(x)\", main = NULL, add = FALSE, verticals = TRUE, \
        do.points = (n < 1000), col.points = col, cex.points = par(\"cex\"), col.hor = col, col.vert = col, ...)"
        => plot_steps, invisible;

    /// Adds a step function to the plot.
    ///
    /// > plot(ecdf(cars$speed))
    /// > lines(ecdf(cars$speed[1:25]), col = "red")
    "lines.stepfun(x, ...)" => add_steps, invisible;

    /// Draws Tukey's interval for each difference of means. One that misses the dashed line is significant.
    ///
    /// > plot(TukeyHSD(aov(weight ~ group, PlantGrowth)))
    "plot.TukeyHSD(x, ...)" => plot_intervals, invisible;
}

fn plot_factor(r: &mut Interpreter, x: Value, y: Option<Value>, LazyDots(mut args): LazyDots) -> Result<Value> {
    let result = match y {
        None => r.call_on("table", &x).and_then(|counts| r.call_base("barplot", [vec![counts.into()], args].concat())),
        Some(y) if y.is_factor() => r.call_base("spineplot", [vec![x.into(), y.into()], args].concat()),
        Some(y) => {
            add_default(&mut args, "xlab", "x");
            add_default(&mut args, "ylab", "y");
            let groups = r.call_base("split", vec![y.into(), x.into()])?;
            r.call_base("boxplot", [vec![groups.into()], args].concat())
        }
    };
    r.is_visible = false;
    result
}

/// The counts of a one-way table against its labels, if those are numbers.
fn spikes(table: &Value) -> Result<(Xy, bool)> {
    let numbers: Option<Vec<f64>> =
        table.names().and_then(|labels| labels.iter().map(|label| label.parse().ok()).collect());
    let (counts, is_numeric) = (table.doubles()?.into_owned(), numbers.is_some());
    Ok((numbers.map_or_else(|| Xy::indexed(counts.clone()), |x| Xy::new(x, counts.clone())), is_numeric))
}

fn plot_table(r: &mut Interpreter, table: Labelled<Value>, LazyDots(dots): LazyDots) -> Result<()> {
    if table.value.extents().len() > 1 {
        return r
            .call_base("mosaicplot", [vec![Promise::labelled(table.expr, table.value).into()], dots].concat())
            .map(drop);
    }
    let ((xy, is_numeric), args) = (spikes(&table.value)?, Args::new(r, Vec::new(), dots)?);
    let (at, title) = (xy.x.clone(), table.value.axis_titles().and_then(<[Str]>::first).cloned().unwrap_or(Str::EMPTY));
    let look =
        args.or("type", "h").or("lwd", 2.0).or("ylim", vec![0.0, finite_range(&xy.y)[1]]).or("frame.plot", is_numeric);
    scatter(r, xy.titled(title.as_str(), table.label()), &look.with("xaxt", "n"))?;
    if args.flag("axes", true)? {
        draw_axis(r, Side::Bottom, &args.shared().with("at", at).with("labels", table.value.names_value().cloned()))?;
    }
    Ok(())
}

fn add_table(r: &mut Interpreter, table: Value, args: Args) -> Result<()> {
    ensure!(table.extents().len() == 1, "only for 1-D table");
    draw(r, &spikes(&table)?.0, &args)
}

fn plot_frame(r: &mut Interpreter, frame: Value, LazyDots(mut args): LazyDots) -> Result<()> {
    let mut columns = Vec::new();
    for (name, column) in Frame::view(&frame).iter().flat_map(Frame::iter) {
        columns.push((name.clone(), if column.is_character() { Factor::from_values(column)? } else { column.clone() }));
    }
    let (function, data) = match &columns[..] {
        [(_, only)] => (if only.is_numeric() { "stripchart" } else { "plot" }, vec![only.clone().into()]),
        [(x_name, x), (y_name, y)] => {
            add_default(&mut args, "xlab", x_name.clone());
            add_default(&mut args, "ylab", y_name.clone());
            ("plot", vec![x.clone().into(), y.clone().into()])
        }
        _ => ("pairs", vec![Frame::build(columns).into()]),
    };
    r.call_base(function, [data, args].concat()).map(drop)
}

fn plot_density(r: &mut Interpreter, density: Value, args: Args) -> Result<()> {
    let number = |name| density.field(name).and_then(Value::as_f64).unwrap_or(NA_REAL);
    let caption = format!("N = {}   Bandwidth = {}", number("n"), format_number(number("bw"), 4));
    let xy = Xy::read(r, &density, &Value::Null)?;
    scatter(
        r,
        xy,
        &args
            .or("xlab", caption)
            .or("main", density.field("call").map(|call| call.deparsed().replacen(".default(", "(", 1))),
    )?;
    if args.need("zero.line")? {
        abline(r, Args::default().with("h", 0.0).with("lwd", 0.25).with("col", "gray"))?;
    }
    Ok(())
}

fn add_steps(r: &mut Interpreter, function: Value, rest: LazyDots) -> Result<Value> {
    r.call_base("plot", [vec![function.into(), Arg::named("add", true)], rest.0].concat())
}

fn plot_steps(r: &mut Interpreter, function: Value, args: Args) -> Result<Value> {
    let mut knots: Vec<f64> =
        if args.has("xval") { args.numbers("xval")? } else { r.call_on("knots", &function)?.into_elements()? };
    let (adds, gaps) = (args.flag("add", false)?, knots.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
    let [first, last] = finite_range(&knots);
    let room = if gaps.is_empty() { first.abs() / 16.0 } else { median(&gaps).max(0.08 * (last - first)) };
    let shown = if adds { super::device::canvas(r)?.x.range() } else { [first - room, last + room] };
    let [left, right] = args.limits("xlim")?.unwrap_or(shown);
    let ends = [left - (right - left), right + (right - left)];
    knots.retain(|knot| (ends[0]..=ends[1]).contains(knot));
    let edges = [&ends[..1], &knots, &ends[1..]].concat();
    let middles: Value = edges.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let levels: Vec<f64> = r.call(&function, vec![middles.into()])?.into_elements()?;
    let at_knots = Xy::new(knots.clone(), r.call(&function, vec![Value::from(knots).into()])?.into_elements()?);
    if !adds {
        let frame = Xy::new(vec![left, right], finite_range(levels.iter().chain(&at_knots.y)).into());
        scatter(
            r,
            frame,
            &args.with("type", "n").or("xlab", "x").or("main", function.attr("call").map(Value::deparsed)),
        )?;
    }
    let treads = edges.windows(2).zip(&levels).map(|(pair, &level)| [point(pair[0], level), point(pair[1], level)]);
    draw_segments(r, treads, &args.with_from("col", &args, "col.hor"))?;
    if args.flag("do.points", at_knots.x.len() < 1000)? {
        draw(
            r,
            &at_knots,
            &args.without(&["lwd"]).with_from("col", &args, "col.points").with_from("cex", &args, "cex.points"),
        )?;
    }
    if args.need("verticals")? {
        let risers = at_knots.x.iter().zip(levels.windows(2)).map(|(&x, pair)| [point(x, pair[0]), point(x, pair[1])]);
        draw_segments(r, risers, &args.with_from("col", &args, "col.vert"))?;
    }
    if let Some(colour) = args.value("col.01line") {
        abline(r, Args::default().with("h", vec![0.0, 1.0]).with("lty", 2).with("col", colour.clone()))?;
        return Ok(Value::Null);
    }
    Ok(Value::record([("t", edges.into()), ("y", levels.into())]))
}

fn plot_intervals(r: &mut Interpreter, terms: Value, args: Args) -> Result<()> {
    let level = terms.attr("conf.level").and_then(Value::as_f64).unwrap_or(NA_REAL);
    let main = format!("{}% family-wise confidence level\n", format_number(100.0 * level, 2));
    for (name, table) in terms.names().unwrap_or_default().iter().zip(terms.items().iter()) {
        let (rows, numbers) = (table.row_count(), table.doubles()?);
        ensure!(rows > 0 && numbers.len() >= 3 * rows, "invalid 'x' argument");
        let heights: Vec<f64> = (1..=rows).rev().map(|row| row as f64).collect();
        start_plot(r, finite_range(&numbers[rows..3 * rows]), [1.0, rows as f64], &args)?;
        draw_axis(r, Side::Bottom, &args.shared())?;
        let labels = table.dimnames().and_then(<[Value]>::first).cloned();
        draw_axis(r, Side::Left, &args.shared().with("at", heights.clone()).with("labels", labels))?;
        abline(r, Args::default().with("h", heights.clone()).with("lwd", 0.5).with("col", "lightgray"))?;
        abline(r, args.with("v", 0.0).with("lty", 2).with("lwd", 0.5))?;
        draw_segments(
            r,
            heights.iter().enumerate().map(|(i, &y)| [1, 2].map(|j| point(numbers[j * rows + i], y))),
            &args,
        )?;
        let marks = numbers[..3 * rows].iter().zip(heights.iter().cycle());
        draw_segments(r, marks.map(|(&x, y)| [point(x, y - 0.1), point(x, y + 0.1)]), &args)?;
        annotate(r, &args.or("main", main.as_str()).or("xlab", format!("Differences in mean levels of {name}")))?;
        draw_box(r, &args.shared())?;
    }
    Ok(())
}
