//! Plots of time series and of their autocorrelations.

use super::annotation::{draw_axis, draw_box, draw_text, margin_text};
use super::args::Args;
use super::coordinates::{Xy, start_plot};
use super::device::canvas;
use super::par::{divide, grid_for, with_own_page};
use super::scatter::{columns_of, draw, for_series, joined, scatter};
use super::shapes::abline;
use crate::graphics::Side;
use crate::graphics::layout::Layout;
use crate::graphics::pretty::finite_range;
use crate::graphics::regions::Margins;
use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, Normal};

builtins! {
    /// Draws a time series, or several above one another.
    ///
    /// - plot.type: `"single"` to draw several series on the same axes.
    ///
    /// > plot(AirPassengers)
    "plot.ts(x, y = NULL, plot.type = c(\"multiple\", \"single\"), xy.labels, xy.lines, nc, axes = TRUE, ...)" => plot_series, invisible;

    /// Draws several time series on the same axes.
    ///
    /// > ts.plot(mdeaths, fdeaths, lty = 1:2)
    "ts.plot(..., gpars = list())" => plot_together, invisible;

    /// Draws a series above its trend, its seasonal part and what is left.
    ///
    /// > plot(decompose(co2))
    "plot.decomposed.ts(x, ...)" => plot_decomposition, invisible;

    /// Draws a series against itself some steps earlier, for each number of steps up to `lags`.
    ///
    /// > lag.plot(lh, lags = 4)
    "lag.plot(x, lags = 1, set.lags = 1:lags, diag = TRUE, diag.col = \"gray\", do.lines = (n <= 150), ...)"
        => lag_plot, invisible;

    /// Draws autocorrelations, with the limits inside which those of pure noise mostly stay.
    ///
    /// > plot(acf(lh, plot = FALSE))
    "plot.acf(x, ci = 0.95, type = \"h\", xlab = \"Lag\", ylab = NULL, ylim = NULL, main = NULL, ci.col = \"blue\", \
        ci.type = \"white\", ...)" => plot_autocorrelations, invisible, refuses("ci.type");
}

/// Each column against the times of the whole.
fn lines_of(r: &mut Interpreter, series: &Value) -> Result<Vec<Xy>> {
    let timed = |column: Value| column.with("tsp", series.attr("tsp").cloned());
    columns_of(series).into_iter().map(|column| Xy::read(r, &timed(column), &Value::Null)).collect()
}

fn plot_series(
    r: &mut Interpreter,
    x: Labelled<Value>,
    y: Labelled<Option<Value>>,
    layout: Value,
    args: Args,
) -> Result<()> {
    if let Some(other) = &y.value {
        let xy = Xy::read(r, &x.value, other)?.titled(x.label(), y.label());
        let has_labels = args.flag("xy.labels", xy.x.len() <= 150 && other.inherits("ts"))?;
        scatter(r, xy.clone(), &args.or("type", if has_labels { "n" } else { "p" }))?;
        if has_labels {
            draw_text(r, &xy, &args.or("cex", 0.8).with("labels", Value::range(1, xy.x.len())))?;
        }
        return draw(
            r,
            &xy,
            &args.with(
                "type",
                if !args.flag("xy.lines", has_labels)? {
                    "n"
                } else if has_labels {
                    "c"
                } else {
                    "l"
                },
            ),
        );
    }
    let lines = lines_of(r, &x.value)?;
    if lines.len() > 1 && crate::eval::choose(&layout, &["multiple", "single"])? == 0 {
        return panels(r, &lines, x.value.labels(1).unwrap_or_default(), &args.or("main", x.label()));
    }
    let name = x.value.labels(1).filter(|names| names.len() == 1).map_or(x.label(), |names| names[0].to_string());
    overlay(r, &lines, &args.or("ylab", name))
}

fn overlay(r: &mut Interpreter, lines: &[Xy], args: &Args) -> Result<()> {
    scatter(r, joined(lines), &args.or("xlab", "Time").with("type", "n"))?;
    let args = args.or("type", "l");
    lines
        .iter()
        .enumerate()
        .try_for_each(|(i, xy)| draw(r, xy, &if lines.len() > 1 { for_series(&args, i) } else { args.clone() }))
}

fn plot_together(r: &mut Interpreter, LazyDots(dots): LazyDots, more: Value) -> Result<()> {
    let (series, settings): (Vec<Arg>, Vec<Arg>) = dots.into_iter().partition(|arg| arg.name.is_none());
    let mut args = Args::new(r, Vec::new(), [settings, Arg::from_list(&more)].concat())?;
    if let [only] = &series[..] {
        args = args.or("ylab", only.value.expr().deparsed());
    }
    let lines = series.into_iter().map(|arg| r.force(arg.value).and_then(|series| lines_of(r, &series)));
    let lines = lines.collect::<Result<Vec<_>>>()?.concat();
    overlay(r, &lines, &args)
}

fn panels(r: &mut Interpreter, lines: &[Xy], names: &[Str], args: &Args) -> Result<()> {
    ensure!(lines.len() <= 10, "cannot plot more than 10 series as \"multiple\"");
    let columns = args.get::<usize>("nc")?.unwrap_or(if lines.len() > 4 { 2 } else { 1 }).clamp(1, 10);
    let rows = lines.len().div_ceil(columns);
    with_own_page(r, |r| {
        let page = canvas(r)?;
        page.arrangement.margins = Margins::Lines([0.0, 5.1, 0.0, 2.1]);
        page.arrangement.outer_margins = Margins::Lines([6.0, 0.0, 5.0, 0.0]);
        divide(page, Layout::by_columns(rows, columns));
        let words = Args::default().with("line", 3.0).with("xpd", NA_REAL);
        for (i, xy) in lines.iter().enumerate() {
            start_plot(r, finite_range(&xy.x), finite_range(&xy.y), args)?;
            draw(r, xy, &args.or("type", "l"))?;
            draw_box(r, &args.shared())?;
            let is_lowest = (i + 1).is_multiple_of(rows) || i + 1 == lines.len();
            for (side, title) in [
                (Side::Left, names.get(i).cloned().map(Value::from)),
                (Side::Bottom, args.or("xlab", "Time").value("xlab").cloned()),
            ] {
                if args.flag("axes", true)? && (side == Side::Left || is_lowest) {
                    draw_axis(r, side, &args.shared())?;
                    margin_text(r, &words.with("side", side as i32 + 1).with("text", title.unwrap_or("".into())))?;
                }
            }
        }
        margin_text(
            r,
            &words
                .with_from("text", args, "main")
                .with("outer", true)
                .with("line", 2.0)
                .with("cex", 1.2)
                .with("font", 2),
        )
    })
}

fn plot_decomposition(r: &mut Interpreter, parts: Value, args: Args) -> Result<()> {
    let part = |name| parts.field(name).cloned().unwrap_or_default();
    let lines = ["x", "trend", "seasonal", "random"]
        .iter()
        .map(|name| Xy::read(r, &part(name), &Value::Null))
        .collect::<Result<Vec<_>>>()?;
    let main = format!("Decomposition of {} time series", part("type").as_str().unwrap_or_default());
    panels(r, &lines, &["observed", "trend", "seasonal", "random"].map(Str::from), &args.or("main", main))
}

fn lag_plot(r: &mut Interpreter, x: Labelled<Numbers>, most: usize, args: Args) -> Result<()> {
    let lags = if args.has("set.lags") {
        args.numbers("set.lags")?
    } else {
        (1..=most.min(400)).map(|lag| lag as f64).collect()
    };
    let ([rows, columns], values) = (grid_for(lags.len().clamp(1, 400)), &x.value);
    let args = args.or("type", if args.flag("do.lines", values.len() <= 150)? { "b" } else { "p" }).or("asp", 1.0);
    with_own_page(r, |r| {
        let page = canvas(r)?;
        page.arrangement.margins = Margins::Lines([4.1, 4.1, 2.1, 1.1]);
        divide(page, Layout::by_rows(rows, columns));
        lags.iter().try_for_each(|&lag| {
            let later = values.get(lag as usize..).unwrap_or_default();
            scatter(r, Xy::new(later.to_vec(), values.to_vec()).titled(format!("lag {lag}"), x.label()), &args)?;
            let diagonal =
                Args::default().with("coef", vec![0.0, 1.0]).with("lty", 2).with_from("col", &args, "diag.col");
            if args.need("diag")? { abline(r, diagonal) } else { Ok(()) }
        })
    })
}

fn plot_autocorrelations(r: &mut Interpreter, x: Value, args: Args) -> Result<()> {
    let field = |name| x.field(name).cloned().unwrap_or_default();
    let (values, lags, kind) = (field("acf"), field("lag").into_elements::<f64>()?, field("type"));
    let (length, count) = (values.row_count().max(1), values.extents().get(1).copied().unwrap_or(1));
    let (level, values) = (args.need::<f64>("ci")?, values.into_elements::<f64>()?);
    let limit = Normal::STANDARD.quantile((1.0 + level) / 2.0) / field("n.used").as_f64().unwrap_or(NA_REAL).sqrt();
    let limits = if level > 0.0 && kind.as_str() != Some("covariance") { vec![limit, -limit] } else { Vec::new() };
    let title = match kind.as_str() {
        Some("covariance") => "ACF (cov)",
        Some("partial") => "Partial ACF",
        _ => "ACF",
    };
    let args = args.or("ylim", finite_range(values.iter().chain(&limits)).to_vec()).or("ylab", title);
    let names = field("snames").non_null().map_or_else(
        || Ok(vec![format!("Series  {}", field("series").as_str().unwrap_or_default()).into()]),
        Value::into_elements::<Str>,
    )?;
    let name = |i: usize| names.get(i).map_or("", Str::as_str);
    let panel = |r: &mut Interpreter, (i, j): (usize, usize)| {
        let part = |all: &[f64]| all.chunks(length).nth(i + j * count).unwrap_or_default().to_vec();
        let main = if i == j { name(i).to_owned() } else { format!("{} & {}", name(i), name(j)) };
        scatter(r, Xy::new(part(&lags), part(&values)), &args.or("main", main))?;
        abline(r, Args::default().with("h", 0.0))?;
        abline(r, Args::default().with("h", limits.clone()).with("lty", 2).with_from("col", &args, "ci.col"))
    };
    if count == 1 {
        return panel(r, (0, 0));
    }
    with_own_page(r, |r| {
        let [rows, columns] = grid_for((count * count).min(16));
        divide(canvas(r)?, if count <= 3 { Layout::by_rows(count, count) } else { Layout::by_rows(rows, columns) });
        (0..count * count).try_for_each(|k| panel(r, (k / count, k % count)))
    })
}
