//! Pages of many scatter plots, and the smooth curves that go in them.

use super::annotation::{default_axis, draw_box, draw_text, label_sizes, margin_text};
use super::args::Args;
use super::coordinates::{Xy, positions, set_window, start_plot};
use super::device::canvas;
use super::par::{divide, with_own_page};
use super::scatter::{columns_of, draw, scatter};
use crate::graphics::Side;
use crate::graphics::layout::Layout;
use crate::graphics::pretty::finite_range;
use crate::graphics::regions::Margins;
use crate::library::prelude::*;
use crate::stats::smooth::{Lowess, lowess};

builtins! {
    /// Draws a scatter plot for each pair of columns.
    ///
    /// - panel: a function of `x` and `y` that draws each plot, such as `panel.smooth`.
    ///
    /// > pairs(iris[1:4], col = iris$Species)
    "pairs(x, labels, panel = points, ..., lower.panel = panel, upper.panel = panel, diag.panel = NULL, \
        label.pos = 0.5 + has.diag/3, line.main = 3, cex.labels = NULL, font.labels = 1, row1attop = TRUE, gap = 1, \
        log = \"\")" => pairs, generic, invisible;

    /// Adds points and a smooth curve through them, as a panel of `pairs` or `coplot`.
    ///
    /// > pairs(trees, panel = panel.smooth)
    "panel.smooth(x, y, col = par(\"col\"), bg = NA, pch = par(\"pch\"), cex = 1, col.smooth = 2, span = 2/3, iter = 3, ...)"
        => panel_smooth, invisible;

    /// Draws a scatter plot with a smooth curve through it.
    ///
    /// > scatter.smooth(cars$speed, cars$dist)
    "scatter.smooth(x, y = NULL, span = 2/3, degree = 1, family = c(\"symmetric\", \"gaussian\"), xlab = NULL, \
        ylab = NULL, ylim, evaluation = 50, ..., lpars = list())" => scatter_smooth, invisible;
}

pub fn draw_lowess(r: &mut Interpreter, xy: &Xy, settings: Lowess, args: &Args) -> Result<()> {
    let (x, y): (Vec<f64>, Vec<f64>) = xy.points().filter(|p| p.is_finite()).map(|p| (p.x, p.y)).unzip();
    let (x, y) = if x.is_empty() { (x, y) } else { lowess(&x, &y, settings) };
    draw(r, &Xy::new(x, y), &args.with("type", "l"))
}

fn panel_smooth(r: &mut Interpreter, x: Value, y: Value, args: Args) -> Result<()> {
    let (xy, settings) =
        (Xy::read(r, &x, &y)?, Lowess { span: args.need("span")?, iterations: args.need("iter")?, delta: None });
    ensure!(settings.span > 0.0 && settings.span.is_finite(), "'f' must be finite and > 0");
    draw(r, &xy, &args.without(&["lwd"]))?;
    draw_lowess(r, &xy, settings, &args.with_from("col", &args, "col.smooth"))
}

fn scatter_smooth(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Value>, args: Args) -> Result<()> {
    let xy = Xy::labelled(r, &x, &y)?;
    let options = ["span", "degree", "family", "evaluation"]
        .into_iter()
        .filter_map(|name| Some(Arg::named(name, args.value(name)?.clone())));
    let smooth = r.call_base(
        "loess.smooth",
        [&xy.x, &xy.y].map(|values| Value::from(values.clone()).into()).into_iter().chain(options).collect(),
    )?;
    let curve = Xy::read(r, &smooth, &Value::Null)?;
    let limits = finite_range(xy.y.iter().chain(&curve.y)).to_vec();
    scatter(r, xy, &args.without(&["family"]).or("ylim", limits))?;
    let look = Args::new(r, Vec::new(), args.value("lpars").map(Arg::from_list).unwrap_or_default())?;
    draw(r, &curve, &look.or("type", "l"))
}

/// Calls the user's panel function, or else draws points.
pub fn draw_panel(r: &mut Interpreter, panel: Option<&Value>, xy: &Xy, args: &Args) -> Result<()> {
    let Some(panel) = panel else { return draw(r, xy, args) };
    let (panel, coordinates) = (r.function(panel)?, [&xy.x, &xy.y].map(|values| Value::from(values.clone()).into()));
    r.call(&panel, coordinates.into_iter().chain(panel_arguments(args)).collect()).map(drop)
}

fn panel_arguments(args: &Args) -> impl Iterator<Item = Arg> {
    args.dots.iter().filter(|arg| !arg.is_named("main") && !arg.is_named("oma")).cloned()
}

struct Variable {
    source: Value,
    values: Vec<f64>,
    range: [f64; 2],
}

fn pairs(r: &mut Interpreter, x: Value, args: Args) -> Result<()> {
    let variable = |source: Value| {
        if source.is_character() {
            let help = "leave out the columns of text, or make them factors";
            return Err(error!("non-numeric argument to 'pairs'").help(help));
        }
        let values = positions(r, &source)?;
        Ok(Variable { range: finite_range(&values), values, source })
    };
    let variables: Vec<Variable> = columns_of(&x).into_iter().map(variable).collect::<Result<_>>()?;
    let count = variables.len();
    ensure!(count > 1, "only one column in the argument to 'pairs'");
    ensure!(count <= 100, "figure margins too large");
    let own_names = if x.is_frame() { x.names_value() } else { x.dimnames().and_then(|labels| labels.get(1)) };
    let args =
        args.or("labels", own_names.cloned()).or("labels", Value::texts((1..=count).map(|j| format!("var {j}"))));
    let (gap, is_downwards) = (args.need::<f64>("gap")?, args.need("row1attop")?);
    with_own_page(r, |r| {
        let (page, top) = (canvas(r)?, if args.has("main") { 6.0 } else { 4.0 });
        page.arrangement.margins = Margins::Lines([gap.max(0.0) / 2.0; 4]);
        page.arrangement.outer_margins = Margins::Lines(args.setting("oma")?.unwrap_or([4.0, 4.0, top, 4.0]));
        divide(page, Layout::by_rows(count, count));
        for cell in 0..count * count {
            let (row, column) = (cell / count, cell % count);
            pair(r, &variables, if is_downwards { row } else { count - 1 - row }, [row, column], &args)?;
        }
        let title =
            Args::default().with("outer", true).with("font", 2).with("cex", 1.2).with_from("cex", &args, "cex.main");
        let title = title
            .with_from("line", &args, "line.main")
            .with_from("font", &args, "font.main")
            .with_from("col", &args, "col.main");
        if args.has("main") { margin_text(r, &title.with_from("text", &args, "main")) } else { Ok(()) }
    })
}

/// The plot of variable `i` against that of its column. Axes take turns on opposite edges of the page.
fn pair(r: &mut Interpreter, variables: &[Variable], i: usize, [row, column]: [usize; 2], args: &Args) -> Result<()> {
    let (across, up, last) = (&variables[column], &variables[i], variables.len() - 1);
    start_plot(r, across.range, up.range, args)?;
    let own_panel = if i < column { "upper.panel" } else { "lower.panel" };
    if i != column && args.is_null(own_panel) {
        return Ok(());
    }
    draw_box(r, &args.shared())?;
    let is_full = !args.is_null("upper.panel") && !args.is_null("lower.panel");
    let axes = [
        (Side::Top, row == 0 && (column % 2 == 1 || !is_full), across),
        (Side::Bottom, row == last && (column % 2 == 0 || !is_full), across),
        (Side::Left, column == 0 && (row % 2 == 1 || !is_full), up),
        (Side::Right, column == last && (row % 2 == 0 || !is_full), up),
    ];
    for (side, _, variable) in axes.into_iter().filter(|&(_, is_shown, _)| is_shown) {
        default_axis(r, side, &variable.source, &args.shared())?;
    }
    if i != column {
        return draw_panel(
            r,
            args.value(own_panel).or(args.value("panel")),
            &Xy::new(across.values.clone(), up.values.clone()),
            args,
        );
    }
    if let Some(panel) = args.value("diag.panel") {
        r.call(panel, std::iter::once(Value::from(up.values.clone()).into()).chain(panel_arguments(args)).collect())?;
    }
    name_variable(r, i, args)
}

fn name_variable(r: &mut Interpreter, i: usize, args: &Args) -> Result<()> {
    set_window(r, [0.0, 1.0], [0.0, 1.0], &Args::default().with("xaxs", "i").with("yaxs", "i"))?;
    let widest = label_sizes(r, &args.shared_and(&["labels"]), "labels")?.iter().map(|size| size.x).fold(0.0, f64::max);
    let scale = args.number("cex.labels")?.unwrap_or((0.9 * canvas(r)?.regions.plot.width() / widest).clamp(0.8, 2.0));
    let height = args.number("label.pos")?.unwrap_or(if args.has("diag.panel") { 0.5 + 1.0 / 3.0 } else { 0.5 });
    let label = Args::default().with("labels", args.value("labels").map(|labels| labels.take(&[i]))).with("cex", scale);
    draw_text(r, &Xy::new(vec![0.5], vec![height]), &label.with_from("font", args, "font.labels"))
}
