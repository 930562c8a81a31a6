//! The many ways of giving points, and the coordinates of the plot that shows them.

use super::args::Args;
use super::device::canvas;
use super::par::read_ticks;
use crate::graphics::geometry::point;
use crate::graphics::pretty::{Pretty, extended, finite_range};
use crate::graphics::scale::Scale;
use crate::graphics::{Canvas, POINTS_PER_INCH, Point, Rect, Side};
use crate::library::models::{ModelFrame, NaAction};
use crate::library::prelude::*;

builtins! {
    /// The x and the y that `plot` would take from its first two arguments.
    ///
    /// > xy.coords(cars)$xlab
    "xy.coords(x, y = NULL, xlab = NULL, ylab = NULL, log = NULL, recycle = FALSE, setLab = TRUE)" => xy_coords;

    /// Starts an empty plot.
    ///
    /// > plot.new()
    "plot.new()" => super::device::new_plot, invisible, alias("frame");

    /// Sets the ranges of the axes of an empty plot.
    ///
    /// > plot.new()
    /// > plot.window(xlim = c(0, 10), ylim = c(-1, 1))
    "plot.window(xlim, ylim, log = \"\", asp = NA, ...)" => plot_window, invisible;

    /// About `n + 1` round numbers, equally spaced, that cover the values.
    ///
    /// > pretty(c(3, 97))
    "pretty(x, n = 5L, min.n = n %/% 3L, shrink.sml = 0.75, high.u.bias = 1.5, u5.bias = 0.5 + 1.5 * high.u.bias, \
        eps.correct = 0L, ...)" => pretty, generic, ignores_dots, refuses("eps.correct");

    /// The range of the values, made a little wider at both ends.
    ///
    /// > extendrange(c(10, 20))
    "extendrange(x, r = range(x, na.rm = TRUE), f = 0.05)" => extend_range;

    /// Where the ticks of the current plot are, on side 1 (x) or 2 (y).
    ///
    /// > plot(cars)
    /// > axTicks(1)
    "axTicks(side, axp = NULL, usr = NULL, log = NULL, nintLog = NULL)" => tick_values;

    /// Converts an x between the plot's coordinates (`"user"`), shares of a region, and inches.
    ///
    /// > plot(cars)
    /// > grconvertX(0.5, "npc")
    "grconvertX(x, from = \"user\", to = \"user\")" => |r: &mut Interpreter, x, from, to| convert(r, Side::Bottom, x, from, to);

    /// Converts a y between the plot's coordinates (`"user"`), shares of a region, and inches.
    ///
    /// > plot(cars)
    /// > grconvertY(0.5, "npc")
    "grconvertY(y, from = \"user\", to = \"user\")" => |r: &mut Interpreter, y, from, to| convert(r, Side::Left, y, from, to);

    /// A width in inches, in the units of the x axis.
    ///
    /// > plot(cars)
    /// > xinch(1)
    "xinch(x = 1)" => |r: &mut Interpreter, x: f64| Ok(canvas(r)?.user_size(point(x, 0.0) * POINTS_PER_INCH).x);

    /// A height in inches, in the units of the y axis.
    ///
    /// > plot(cars)
    /// > yinch(1)
    "yinch(y = 1)" => |r: &mut Interpreter, y: f64| Ok(canvas(r)?.user_size(point(0.0, y) * POINTS_PER_INCH).y);

    /// Lets what is added to the plot show only inside a rectangle.
    ///
    /// > plot(cars)
    /// > clip(10, 20, 0, 120)
    /// > abline(h = 40)
    "clip(x1, x2, y1, y2)" => clip, invisible;
}

/// Points in the user's coordinates. There are as many `x` as `y`.
#[derive(Clone, Default)]
pub struct Xy {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// The titles of the two axes, as far as the data suggest them.
    pub titles: [Option<String>; 2],
    /// What each coordinate came from, which tells whether it is a date.
    pub sources: [Value; 2],
}

impl Xy {
    pub fn new(x: Vec<f64>, y: Vec<f64>) -> Xy {
        let length = x.len().min(y.len());
        let [x, y] = [x, y].map(|values| if values.len() == length { values } else { values[..length].to_vec() });
        Xy { x, y, ..Xy::default() }
    }

    /// Values against their positions, from 1.
    pub fn indexed(y: Vec<f64>) -> Xy {
        Xy::new((1..=y.len()).map(|i| i as f64).collect(), y)
    }

    pub fn titled(self, x: impl Into<String>, y: impl Into<String>) -> Xy {
        Xy { titles: [Some(x.into()), Some(y.into())], ..self }
    }

    pub fn read(r: &mut Interpreter, x: &Value, y: &Value) -> Result<Xy> {
        let xy = Xy::read_unequal(r, x, y)?;
        let (across, up) = (xy.x.len(), xy.y.len());
        if across != up {
            let help = format!("each point needs an x and a y, but x has {across} values and y has {up}");
            return Err(error!("'x' and 'y' lengths differ").help(help));
        }
        Ok(xy)
    }

    /// With the titles that the data, or else the code that was written for them, suggest.
    pub fn labelled(r: &mut Interpreter, x: &Labelled<Value>, y: &Labelled<Value>) -> Result<Xy> {
        let mut xy = Xy::read(r, &x.value, &y.value)?;
        if !y.value.is_null() {
            return Ok(xy.titled(x.label(), y.label()));
        }
        let suffixes = match x.value.matrix_shape() {
            _ if x.value.is_list() => ["$x", "$y"],
            Some((_, 2..)) => ["[,1]", "[,2]"],
            _ => ["", ""],
        };
        xy.titles
            .iter_mut()
            .zip(suffixes)
            .for_each(|(title, suffix)| _ = title.get_or_insert_with(|| x.label() + suffix));
        Ok(xy)
    }

    /// With the shorter coordinate repeated.
    pub fn read_recycled(r: &mut Interpreter, x: &Value, y: &Value) -> Result<Xy> {
        let xy = Xy::read_unequal(r, x, y)?;
        let length = if xy.x.is_empty() || xy.y.is_empty() { 0 } else { xy.x.len().max(xy.y.len()) };
        let [x, y] = [&xy.x, &xy.y].map(|values| values.iter().copied().cycle().take(length).collect());
        Ok(Xy { x, y, ..xy })
    }

    fn read_unequal(r: &mut Interpreter, x: &Value, y: &Value) -> Result<Xy> {
        let column_title = |j: usize| x.labels(1).and_then(|labels| labels.get(j)).map(Str::to_string);
        match (Frame::view(x), x.matrix_shape()) {
            _ if !y.is_null() => Xy::of(r, x, y),
            _ if x.inherits("formula") => {
                let frame = ModelFrame::evaluate(r, x, &Value::Null, &Lazy(Value::Missing), &NaAction::Pass)?;
                let ([y, x], [y_name, x_name]) = (&frame.columns[..], &frame.names[..]) else {
                    bail!("invalid first argument")
                };
                Ok(Xy::of(r, x, y)?.titled(x_name.as_str(), y_name.as_str()))
            }
            (Some(frame), _) => match frame.iter().collect::<Vec<_>>()[..] {
                [(x_name, x), (y_name, y), ..] => Ok(Xy::of(r, x, y)?.titled(x_name.as_str(), y_name.as_str())),
                [(name, y)] => Ok(Xy::indexed(positions(r, y)?).titled("Index", name.as_str())),
                [] => Ok(Xy::default()),
            },
            (_, Some((_, 2..))) if !x.inherits("ts") => {
                Ok(Xy { titles: [column_title(0), column_title(1)], ..Xy::of(r, &x.column(0), &x.column(1))? })
            }
            _ if x.is_list() && !x.inherits("POSIXlt") => match x.field("x").zip(x.field("y")) {
                Some((x, y)) => Xy::of(r, x, y),
                None => bail!("'x' is a list, but does not have components 'x' and 'y'"),
            },
            _ => {
                let mut xy = Xy { titles: [Some("Index".into()), None], ..Xy::indexed(positions(r, x)?) };
                if let Some(&[start, _, frequency]) = x.attr("tsp").and_then(Value::slice::<f64>) {
                    xy.x.iter_mut().for_each(|index| *index = start + (*index - 1.0) / frequency);
                    xy.titles[0] = Some("Time".into());
                }
                Ok(Xy { sources: [Value::Null, x.clone()], ..xy })
            }
        }
    }

    fn of(r: &mut Interpreter, x: &Value, y: &Value) -> Result<Xy> {
        Ok(Xy { x: positions(r, x)?, y: positions(r, y)?, titles: [None, None], sources: [x.clone(), y.clone()] })
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.x.iter().zip(&self.y).map(|(&x, &y)| point(x, y))
    }

    pub fn on_page(&self, canvas: &Canvas) -> Vec<Point> {
        self.points().map(|p| canvas.locate(p)).collect()
    }

    pub fn transposed(self) -> Xy {
        let ([x_title, y_title], [x_source, y_source]) = (self.titles, self.sources);
        Xy { x: self.y, y: self.x, titles: [y_title, x_title], sources: [y_source, x_source] }
    }

    /// The list of `x` and `y` that many functions give.
    pub fn into_value(self) -> Value {
        Value::record([("x", self.x.into()), ("y", self.y.into())])
    }

    /// Makes missing what a logarithmic axis cannot show.
    pub fn omit_for_log(&mut self, args: &Args) {
        for (axis, values) in
            [('x', &mut self.x), ('y', &mut self.y)].into_iter().filter(|(axis, _)| args.is_log(*axis))
        {
            match values.iter_mut().filter(|value| **value <= 0.0).map(|value| *value = NA_REAL).count() {
                0 => {}
                1 => warn(format!("1 {axis} value <= 0 omitted from logarithmic plot")),
                count => warn(format!("{count} {axis} values <= 0 omitted from logarithmic plot")),
            }
        }
    }
}

impl FromIterator<Point> for Xy {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Xy {
        let (x, y) = points.into_iter().map(|p| (p.x, p.y)).unzip();
        Xy::new(x, y)
    }
}

/// Values as positions along an axis: a factor's codes, a date's days.
pub fn positions(r: &mut Interpreter, values: &Value) -> Result<Vec<f64>> {
    if values.inherits("POSIXlt") {
        return r.call_on("as.POSIXct", values)?.into_elements();
    }
    ensure!(
        values.is_vector() || values.is_null(),
        "cannot coerce type '{}' to vector of type 'double'",
        values.kind().name()
    );
    Ok(values.doubles()?.into_owned())
}

fn xy_coords(r: &mut Interpreter, x: Value, y: Value, args: Args) -> Result<Value> {
    let mut xy = if args.need("recycle")? { Xy::read_recycled(r, &x, &y)? } else { Xy::read(r, &x, &y)? };
    xy.omit_for_log(&args);
    let given = |name| args.value(name).cloned();
    let [x_title, y_title] =
        xy.titles.map(|title| title.filter(|_| args.value("setLab").is_some_and(Value::is_true)).map(Value::from));
    let y_title = y_title.or_else(|| if y.is_null() { given("xlab") } else { given("ylab") });
    let x_title = x_title.or_else(|| given("xlab"));
    Ok(Value::record([("x", xy.x.into()), ("y", xy.y.into()), ("xlab", x_title.into()), ("ylab", y_title.into())]))
}

fn plot_window(r: &mut Interpreter, args: Args) -> Result<()> {
    args.need::<Value>("xlim").and(args.need::<Value>("ylim"))?;
    set_window(r, [0.0, 1.0], [0.0, 1.0], &args)
}

/// Starts a plot that shows these ranges, unless `xlim` and `ylim` say otherwise.
pub fn start_plot(r: &mut Interpreter, x: [f64; 2], y: [f64; 2], args: &Args) -> Result<()> {
    super::device::new_plot(r)?;
    *r.state::<super::scatter::Plotted>() = Default::default();
    set_window(r, x, y, args)
}

pub fn set_window(r: &mut Interpreter, x: [f64; 2], y: [f64; 2], args: &Args) -> Result<()> {
    let style = args.style(r)?;
    let log =
        args.get::<Str>("log").map_err(|_| error!("\"log=\" specification must be character"))?.unwrap_or_default();
    ensure!(log.chars().all(|axis| matches!(axis, 'x' | 'y')), "invalid \"log={log}\" specification");
    let (mut x, mut y) = (checked_limits(args, 'x', x)?, checked_limits(args, 'y', y)?);
    let canvas = canvas(r)?;
    if let Some(aspect) = args.number("asp")?.filter(|&aspect| aspect > 0.0 && aspect.is_finite() && log.is_empty()) {
        let (plot, spans) = (canvas.regions.plot.size(), point((x[1] - x[0]).abs() / aspect, (y[1] - y[0]).abs()));
        let per_point = (spans.x / plot.x).max(spans.y / plot.y);
        let widened = |[from, to]: [f64; 2], span: f64| {
            [-0.5, 0.5].map(|half| from.midpoint(to) + half * span.copysign(to - from))
        };
        (x, y) = (widened(x, per_point * plot.x * aspect), widened(y, per_point * plot.y));
    }
    canvas.x = Scale::covering(x, args.is_log('x'), style.x.padding, style.intervals[0]);
    canvas.y = Scale::covering(y, args.is_log('y'), style.y.padding, style.intervals[1]);
    Ok(())
}

fn checked_limits(args: &Args, axis: char, of_data: [f64; 2]) -> Result<[f64; 2]> {
    let name = if axis == 'x' { "xlim" } else { "ylim" };
    let mut limits = args.limits(name)?.unwrap_or(of_data);
    if !limits.iter().all(|limit| limit.is_finite()) {
        let help = match args.has(name) {
            true => {
                format!("`{name}` has a missing or infinite end: if it comes from range() or max(), add na.rm = TRUE")
            }
            false => format!("there is no {axis} to plot: the values are empty, all NA, or text in place of numbers"),
        };
        return Err(error!("need finite '{name}' values").help(help));
    }
    if args.is_log(axis) && limits.iter().any(|&limit| limit <= 0.0) {
        ensure!(limits.iter().all(|&limit| limit >= 0.0), "Logarithmic axis must have positive limits");
        warn(format!("nonfinite axis={} limits: a logarithmic axis cannot reach 0", if axis == 'x' { 1 } else { 2 }));
        limits = limits.map(|limit| limit.max(1e-307));
    }
    Ok(limits)
}

fn pretty(
    x: Value,
    intervals: usize,
    least: Option<usize>,
    shrink: f64,
    large_bias: f64,
    five_bias: Option<f64>,
) -> Result<Value> {
    let [low, high] = finite_range(&*x.doubles()?);
    let (least_intervals, five_bias) = (least.unwrap_or(intervals / 3), five_bias.unwrap_or(0.5 + 1.5 * large_bias));
    ensure!(least_intervals <= intervals, "invalid 'min.n' argument");
    ensure!(shrink > 0.0 && shrink.is_finite(), "invalid 'shrink.sml' argument");
    ensure!(large_bias >= 0.0 && five_bias >= 0.0, "invalid 'high.u.bias' argument");
    let settings = Pretty { intervals, least_intervals, shrink, large_bias, five_bias };
    Ok(round_numbers(if low <= high { settings.values(low, high) } else { Vec::new() }))
}

/// R holds round numbers as integers if they are whole and none is zero, which shows in how large ones print.
pub fn round_numbers(values: Vec<f64>) -> Value {
    let is_whole = values.iter().all(|x| x.fract() == 0.0 && (1.0..=f64::from(i32::MAX)).contains(&x.abs()));
    if is_whole && !values.is_empty() { values.iter().map(|&x| x as i32).collect() } else { values.into() }
}

fn extend_range(x: Option<Numbers>, range: Option<Numbers>, shares: Numbers) -> Result<Vec<f64>> {
    let range = match range {
        Some(range) => {
            <[f64; 2]>::try_from(&*range).map_err(|_| error!("'r' must be a \"range\", hence of length 2"))?
        }
        None => finite_range(x.as_deref().unwrap_or_default()),
    };
    Ok((0..2).map(|end| extended(range, super::args::recycled(&shares, end))[end]).collect())
}

/// The scale along one side, with any ticks that `xaxp` or `yaxp` ask for.
pub fn scale_of(canvas: &Canvas, side: Side, args: &Args) -> Result<Scale> {
    let (scale, name) = (canvas.scale(side), if side.is_horizontal() { "xaxp" } else { "yaxp" });
    Ok(Scale { ticks: args.value(name).map_or(Ok(scale.ticks), |ticks| read_ticks(ticks, name))?, ..scale })
}

fn tick_values(r: &mut Interpreter, args: Args) -> Result<Vec<f64>> {
    let (canvas, side) = (canvas(r)?, args.setting::<Side>("side")?.ok_or_else(|| error!("invalid 'side' value"))?);
    let own = scale_of(canvas, side, &args.with_from("xaxp", &args, "axp").with_from("yaxp", &args, "axp"))?;
    let scale = Scale { ends: args.limits("usr")?.unwrap_or(own.ends), is_log: args.flag("log", own.is_log)?, ..own };
    let intervals =
        args.number("nintLog")?.map_or(canvas.style.intervals[usize::from(!side.is_horizontal())], |n| n as usize);
    Ok(scale.tick_values(intervals))
}

#[derive(Clone, Copy, PartialEq)]
enum System {
    User,
    Inches,
    Device,
    Page,
    Inner,
    Figure,
    Plot,
    Lines,
    Characters,
}

choices!(System {
    "user" => User, "inches" => Inches, "device" => Device, "ndc" => Page, "nic" => Inner, "nfc" => Figure,
    "npc" => Plot, "lines" => Lines, "chars" => Characters,
});

fn convert(r: &mut Interpreter, side: Side, values: Numbers, from: System, to: System) -> Result<Vec<f64>> {
    let device = super::device::current(r)?;
    let (pixel, canvas) = (POINTS_PER_INCH / device.pixels_per_inch(), &device.canvas);
    let (regions, scale) = (canvas.regions, canvas.scale(side));
    let zero_and_one = |system| match system {
        System::User | System::Plot => regions.plot.span(side),
        System::Inches => [0.0, POINTS_PER_INCH],
        System::Device => [0.0, pixel],
        System::Page => regions.device.span(side),
        System::Inner => regions.inner.span(side),
        System::Figure => regions.figure.span(side),
        System::Lines => [0.0, regions.line],
        System::Characters => [0.0, canvas.character_size().y],
    };
    let ([from_zero, from_one], [to_zero, to_one]) = (zero_and_one(from), zero_and_one(to));
    let converted = |&value: &f64| {
        let on_page =
            from_zero + if from == System::User { scale.fraction(value) } else { value } * (from_one - from_zero);
        let units = (on_page - to_zero) / (to_one - to_zero);
        if to == System::User { scale.value_at(units) } else { units }
    };
    Ok(values.iter().map(converted).collect())
}

fn clip(r: &mut Interpreter, x1: f64, x2: f64, y1: f64, y2: f64) -> Result<()> {
    let canvas = canvas(r)?;
    canvas.check()?;
    let corners = [point(x1, y1), point(x2, y2)].map(|corner| canvas.locate(corner));
    ensure!(corners.iter().all(|corner| corner.is_finite()), "invalid 'x1' argument");
    canvas.custom_clip = Some(Rect::around(canvas.regions.device.clip_polygon(Rect::around(corners).corners().into())));
    Ok(())
}
