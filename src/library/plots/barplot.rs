//! Bar charts.

use super::annotation::{annotate, draw_axis};
use super::args::{Args, recycled};
use super::colours::default_greys;
use super::coordinates::start_plot;
use super::device::canvas;
use super::legend::draw_legend;
use crate::graphics::geometry::point;
use crate::graphics::pretty::finite_range;
use crate::graphics::{POINTS_PER_INCH, Point, Side};
use crate::library::prelude::*;
use crate::stats::sum::mean;

builtins! {
    /// Draws a bar for each number, or for each column of a table, and gives the middles of the bars.
    ///
    /// - beside: `TRUE` to put the rows of a table side by side, and not on top of each other.
    /// - names.arg: the labels under the bars.
    /// - legend.text: `TRUE` for a key to the rows.
    ///
    /// > barplot(table(mtcars$cyl), xlab = "Cylinders")
    "barplot(height, width = 1, space = NULL, names.arg = NULL, legend.text = NULL, beside = FALSE, horiz = FALSE, \
        density = NULL, angle = 45, col = NULL, border = par(\"fg\"), main = NULL, sub = NULL, xlab = NULL, ylab = NULL, \
        xlim = NULL, ylim = NULL, xpd = TRUE, log = \"\", axes = TRUE, axisnames = TRUE, cex.axis = par(\"cex.axis\"), \
        cex.names = par(\"cex.axis\"), inside = TRUE, plot = TRUE, axis.lty = 0, offset = 0, add = FALSE, \
        ann = !add && par(\"ann\"), args.legend = NULL, ...)" => barplot, generic, keeps_visibility, refuses("inside");
}

/// The heights, column by column, and where the bars stand.
struct Bars {
    heights: Vec<f64>,
    rows: usize,
    is_stacked: bool,
    is_horizontal: bool,
    /// The two sides of each bar, or of each stack.
    sides: Vec<[f64; 2]>,
}

impl Bars {
    fn read(height: &Value, args: &Args) -> Result<Bars> {
        if !height.is_atomic() || height.is_factor() || height.extents().len() > 2 {
            let help = "barplot draws heights that are already counted: for raw categories use barplot(table(x))";
            return Err(error!("'height' must be a vector or a matrix").help(help));
        }
        if height.is_character() {
            return Err(
                error!("non-numeric argument to binary operator").help("count the categories first: barplot(table(x))")
            );
        }
        let (heights, shape) = (height.doubles()?.into_owned(), height.matrix_shape());
        let rows = shape.map_or(heights.len(), |(rows, _)| rows).max(1);
        let is_stacked = shape.is_some() && !args.need::<bool>("beside")?;
        let is_grouped = shape.is_some() && !is_stacked;
        let (widths, mut spaces) = (args.numbers("width")?, args.numbers("space")?);
        if spaces.is_empty() {
            spaces = if is_grouped { vec![0.0, 1.0] } else { vec![0.2] };
        }
        let space = |i: usize| match spaces[..] {
            [within, between] if !is_stacked => {
                if i.is_multiple_of(rows) {
                    between
                } else {
                    within
                }
            }
            _ => recycled(&spaces, i),
        };
        let (unit, mut end) = (mean(&widths), 0.0);
        let sides = (0..if is_stacked { heights.len() / rows } else { heights.len() }).map(|i| {
            end += space(i) * unit + recycled(&widths, i);
            [end - recycled(&widths, i), end]
        });
        Ok(Bars { sides: sides.collect(), heights, rows, is_stacked, is_horizontal: args.need("horiz")? })
    }

    fn middles(&self) -> Vec<f64> {
        self.sides.iter().map(|[left, right]| left.midpoint(*right)).collect()
    }

    /// The opposite corners of each rectangle, as if upright. A bar that stands on zero starts at `floor`.
    fn rectangles(&self, offsets: &[f64], floor: f64) -> Vec<[Point; 2]> {
        let mut top = 0.0;
        let rectangle = |(i, height): (usize, &f64)| {
            let (bar, is_on_another) = if self.is_stacked { (i / self.rows, i % self.rows > 0) } else { (i, false) };
            let ([left, right], offset, bottom) =
                (self.sides[bar], recycled(offsets, bar), if is_on_another { top } else { 0.0 });
            top = bottom + height;
            [point(left, offset + if is_on_another { bottom } else { floor }), point(right, offset + top)]
        };
        self.heights.iter().enumerate().map(rectangle).collect()
    }
}

fn barplot(r: &mut Interpreter, height: Value, args: Args) -> Result<Value> {
    let (bars, is_matrix) = (Bars::read(&height, &args)?, height.matrix_shape().is_some());
    let draws = args.need("plot")?;
    if draws {
        let args = args.or("col", if is_matrix { default_greys(bars.rows) } else { "grey".into() });
        draw(r, &bars, &args)?;
        label(r, &bars, &height, &args)?;
    }
    r.is_visible = !draws;
    let middles = bars.middles();
    Ok(if !bars.is_stacked { Value::matrix(middles, bars.rows, bars.sides.len() / bars.rows) } else { middles.into() })
}

fn draw(r: &mut Interpreter, bars: &Bars, args: &Args) -> Result<()> {
    let (value_axis, value_limits, value_style) =
        if bars.is_horizontal { ('x', "xlim", "xaxs") } else { ('y', "ylim", "yaxs") };
    let (offsets, is_log) = (args.numbers("offset")?, args.is_log(value_axis));
    let lowest = finite_range(&bars.heights)[0];
    ensure!(
        !is_log || lowest + finite_range(&offsets)[0] > 0.0,
        "log scale error: at least one 'height + offset' value <= 0"
    );
    let floor = if is_log { args.limits(value_limits)?.map_or(0.9 * lowest, |[low, _]| low) } else { 0.0 };
    let rectangles = bars.rectangles(&offsets, floor);
    if !args.need::<bool>("add")? {
        // A sliver of room beyond the base keeps the bars off the edge.
        let reach = |(i, [_, top]): (usize, &[Point; 2])| {
            let offset = recycled(&offsets, if bars.is_stacked { i / bars.rows } else { i });
            [top.y, if is_log { floor } else { offset - 0.01 * (top.y - offset) }]
        };
        let values = finite_range(&rectangles.iter().enumerate().flat_map(reach).collect::<Vec<_>>());
        let places = finite_range(bars.sides.iter().flatten());
        let (x, y) = if bars.is_horizontal { (values, places) } else { (places, values) };
        start_plot(r, x, y, &args.or(value_style, "i"))?;
    }
    let mut painter = args.painter(r)?;
    let brushes = args.without(&["lwd", "lty"]).brushes(&painter.style)?;
    let borders =
        args.without(&["lwd", "lty"]).pens("border", painter.style.pen().coloured(painter.style.foreground))?;
    for (i, corners) in rectangles.into_iter().enumerate() {
        let [a, b] =
            corners.map(|corner| painter.canvas.locate(if bars.is_horizontal { corner.transposed() } else { corner }));
        let part = if bars.is_stacked { i % bars.rows } else { i };
        painter.rect(a, b, crate::graphics::painter::Brush { border: borders(part), ..brushes(part) });
    }
    Ok(())
}

fn label(r: &mut Interpreter, bars: &Bars, height: &Value, args: &Args) -> Result<()> {
    let (name_side, value_side) =
        if bars.is_horizontal { (Side::Left, Side::Bottom) } else { (Side::Bottom, Side::Left) };
    let own_names = if height.matrix_shape().is_some() {
        height.dimnames().and_then(|labels| labels.get(1))
    } else {
        height.names_value()
    };
    if let Some(names) = args
        .value("names.arg")
        .or(own_names)
        .filter(|names| !names.is_null() && args.value("axisnames").is_some_and(Value::is_true))
    {
        let mut at = bars.middles();
        if names.len() != at.len() && !bars.is_stacked {
            at = at.chunks(bars.rows).map(mean).collect();
        }
        if names.len() != at.len() {
            return Err(error!("incorrect number of names").help(format!(
                "there are {} bars and {} names",
                bars.sides.len(),
                names.len()
            )));
        }
        let axis = args
            .shared()
            .without(&["cex.axis"])
            .with_from("cex.axis", args, "cex.names")
            .with_from("lty", args, "axis.lty");
        draw_axis(r, name_side, &axis.with("at", at).with("labels", names.clone()))?;
    }
    let row_names = if height.matrix_shape().is_some() {
        height.dimnames().and_then(<[Value]>::first)
    } else {
        height.names_value()
    };
    let key = args
        .value("legend.text")
        .and_then(|text| if text.kind() == Kind::Logical { row_names.filter(|_| text.is_true()) } else { Some(text) });
    key.filter(|key| !key.is_null()).map_or(Ok(()), |key| add_key(r, bars, key, args))?;
    annotate(r, &if args.need("add")? { args.or("ann", false) } else { args.clone() })?;
    if args.need("axes")? {
        draw_axis(r, value_side, &args.shared())?;
    }
    Ok(())
}

/// The entries are in the order in which the parts of a bar appear on the page.
fn add_key(r: &mut Interpreter, bars: &Bars, labels: &Value, args: &Args) -> Result<()> {
    let mut order: Vec<usize> = (0..labels.len()).collect();
    if bars.is_stacked != bars.is_horizontal {
        order.reverse();
    }
    let ordered = |name| {
        args.value(name)
            .filter(|values| !values.is_empty())
            .map(|values| values.take(&order.iter().map(|i| i % values.len()).collect::<Vec<_>>()))
    };
    let canvas = canvas(r)?;
    let corner = canvas.user_coordinates(canvas.regions.plot.grown(-0.1 * POINTS_PER_INCH).corners()[2]);
    let key =
        Args::default().with("x", corner.x).with("y", corner.y).with("xjust", 1.0).with("legend", labels.take(&order));
    let key = key.with("fill", ordered("col")).with("density", ordered("density")).with("angle", ordered("angle"));
    let changes = args.value("args.legend").map(Arg::from_list).unwrap_or_default();
    draw_legend(r, &changes.into_iter().fold(key, |key, arg| key.with(arg.name.map_or("x", Symbol::as_str), arg.value)))
}
