//! The arguments of a plotting function, which are many, and mostly passed on to others.

use super::colours::Palette;
use super::settings::{self, Setting};
use super::{device, plotmath};
use crate::eval::{Arguments, Parameter, Passing, Remaining};
use crate::graphics::marker::Marker;
use crate::graphics::page::Pen;
use crate::graphics::painter::{Brush, Shading};
use crate::graphics::style::{Style, TextStyle};
use crate::graphics::{Colour, Label, Painter};
use crate::library::prelude::*;
use crate::value::subscript::match_partially;

/// What may go through `...` besides the graphical parameters.
const PASSED_ON: [&str; 19] = [
    "type",
    "xlim",
    "ylim",
    "log",
    "main",
    "sub",
    "xlab",
    "ylab",
    "axes",
    "frame.plot",
    "panel.first",
    "panel.last",
    "asp",
    "xgap.axis",
    "ygap.axis",
    "line",
    "outer",
    "add",
    "labels",
];

/// The parameters that may differ from point to point, and that say nothing about axes and titles.
const OF_DATA: [&str; 7] = ["col", "bg", "pch", "cex", "lty", "lwd", "font"];

/// Code that runs at its turn in the drawing, or in the data.
const DEFERRED: [&str; 6] = ["panel.first", "panel.last", "subset", "plot.title", "plot.axes", "key.title"];

/// Arguments by their full names. One that is `NULL` counts as not given.
#[derive(Clone, Default)]
pub struct Args {
    values: Vec<Arg>,
    /// Those that came through `...`, for a panel function.
    pub dots: Vec<Arg>,
    pub palette: Palette,
}

impl Parameter for Args {
    const PASSING: Passing = Passing::Remaining;

    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Args> {
        let Remaining { named, dots } = Remaining::take(r, arguments)?;
        Args::new(r, named, dots)
    }
}

impl Args {
    pub fn new(r: &mut Interpreter, named: Vec<Arg>, mut dots: Vec<Arg>) -> Result<Args> {
        dots.retain(|arg| !arg.value.is_missing());
        for name in dots.iter_mut().filter_map(|arg| arg.name.as_mut()) {
            match match_partially(name.as_str(), &PASSED_ON) {
                _ if settings::is_parameter(name.as_str()) || super::boxplot::is_part(name.as_str()) => {}
                Some(position) => *name = Symbol::new(PASSED_ON[position]),
                None => warn(format!("\"{name}\" is not a graphical parameter")),
            }
        }
        let mut values: Vec<Arg> = named.into_iter().chain(dots.iter().cloned()).collect();
        for arg in values.iter_mut().filter(|arg| !DEFERRED.iter().any(|name| arg.is_named(name))) {
            arg.value = r.force(std::mem::take(&mut arg.value))?;
        }
        Ok(Args { values, dots, palette: Palette::current(r) })
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|arg| arg.is_named(name)).map(|arg| &arg.value).filter(|value| !value.is_null())
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// Whether the argument was given as `NULL`, which for a title means none.
    pub fn is_null(&self, name: &str) -> bool {
        self.values.iter().any(|arg| arg.is_named(name) && arg.value.is_null())
    }

    pub fn get<T: FromValue>(&self, name: &str) -> Result<Option<T>> {
        self.value(name).map(|value| T::from_value(value.clone(), name)).transpose()
    }

    /// An argument that has a default in the signature, or that must be given.
    pub fn need<T: FromValue>(&self, name: &str) -> Result<T> {
        self.get(name)?.map_or_else(|| T::when_missing(Symbol::new(name)), Ok)
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// The first number, unless it is `NA`.
    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        Ok(self.numbers(name)?.first().copied().filter(|x| !x.is_nan()))
    }

    /// Empty if not given.
    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        self.value(name).map_or(Ok(Vec::new()), |value| Ok(value.doubles()?.into_owned()))
    }

    pub fn limits(&self, name: &str) -> Result<Option<[f64; 2]>> {
        let pair = |_| self.numbers(name)?.try_into().map_err(|given: Vec<f64>| invalid_limits(name, given.len()));
        self.value(name).map(pair).transpose()
    }

    /// Whether `log` names this axis.
    pub fn is_log(&self, axis: char) -> bool {
        self.value("log").and_then(Value::as_str).is_some_and(|axes| axes.contains(axis))
    }

    pub fn labels(&self, r: &mut Interpreter, name: &str) -> Result<Vec<Option<Label>>> {
        self.value(name).map_or(Ok(Vec::new()), |value| plotmath::labels(r, value))
    }

    pub fn setting<T: Setting>(&self, name: &str) -> Result<Option<T>> {
        self.value(name).filter(|value| !value.is_empty()).map(|value| T::read(value, name, &self.palette)).transpose()
    }

    /// The argument's elements in turn, or else `default` every time.
    pub fn cycle<T: Setting + Copy>(&self, name: &str, default: T) -> Result<Cycle<T>> {
        let Some(value) = self.value(name).filter(|value| !value.is_empty()) else { return Ok(Cycle(vec![default])) };
        T::read_each(value, name, &self.palette).map(Cycle)
    }

    pub fn with(&self, name: &str, value: impl Into<Value>) -> Args {
        let mut changed = self.without(&[name]);
        changed.values.push(Arg::named(name, value));
        changed
    }

    /// With a default for an argument that was not given.
    pub fn or(&self, name: &str, value: impl Into<Value>) -> Args {
        if self.has(name) { self.clone() } else { self.with(name, value) }
    }

    /// With one argument's value, if it has one, under another name.
    pub fn with_from(&self, name: &str, source: &Args, source_name: &str) -> Args {
        source.value(source_name).map_or_else(|| self.clone(), |value| self.with(name, value.clone()))
    }

    /// With these pairs of arguments changing places, for a plot that lies on its side.
    pub fn swapped(&self, pairs: &[[&str; 2]]) -> Args {
        let swap =
            |args: Args, [a, b]: &[&str; 2]| args.with(a, self.value(b).cloned()).with(b, self.value(a).cloned());
        pairs.iter().fold(self.clone(), swap)
    }

    pub fn without(&self, names: &[&str]) -> Args {
        self.filtered(|name| !names.contains(&name))
    }

    /// Only the graphical parameters that every part of a plot shares, and these.
    pub fn shared_and(&self, names: &[&str]) -> Args {
        self.filtered(|name| names.contains(&name) || (settings::is_parameter(name) && !OF_DATA.contains(&name)))
    }

    pub fn shared(&self) -> Args {
        self.shared_and(&[])
    }

    fn filtered(&self, keeps: impl Fn(&str) -> bool) -> Args {
        let values = self.values.iter().filter(|arg| arg.name.is_some_and(|name| keeps(name.as_str())));
        Args { values: values.cloned().collect(), dots: self.dots.clone(), palette: self.palette.clone() }
    }

    /// For a call of an R function.
    pub fn to_vec(&self) -> Vec<Arg> {
        self.values.clone()
    }

    /// Runs a deferred argument such as `panel.first`.
    pub fn run(&self, r: &mut Interpreter, name: &str) -> Result<()> {
        self.value(name).map_or(Ok(()), |code| r.force(code.clone()).map(drop))
    }

    /// The device's style, as these arguments change it.
    pub fn style(&self, r: &mut Interpreter) -> Result<Style> {
        let mut style = device::canvas(r)?.style.clone();
        for Arg { name, value } in self.values.iter().filter(|arg| !arg.value.is_empty()) {
            if let Some(name) = name.map(Symbol::as_str).filter(|name| !OF_DATA.contains(name)) {
                settings::set_style(&mut style, name, value, &self.palette).transpose()?;
            }
        }
        Ok(style)
    }

    pub fn painter<'a>(&self, r: &'a mut Interpreter) -> Result<Painter<'a>> {
        let style = self.style(r)?;
        Ok(Painter::new(device::canvas(r)?, style)?)
    }

    /// The pen for each line, from `lty`, `lwd` and the argument that gives the colours.
    pub fn pens(&self, colours: &str, base: Pen) -> Result<impl Fn(usize) -> Pen + use<>> {
        let (colours, dashes) = (self.cycle(colours, base.colour)?, self.cycle("lty", base.dashes)?);
        let widths = self.cycle("lwd", base.width / Pen::UNIT_WIDTH)?;
        Ok(move |i| Pen { colour: colours.at(i), dashes: dashes.at(i), width: widths.at(i) * Pen::UNIT_WIDTH, ..base })
    }

    /// The marker for each point, from `pch`, `col`, `bg`, `cex` and `lwd`.
    pub fn markers(&self, base: Marker) -> Result<impl Fn(usize) -> Marker + use<>> {
        let (symbols, scales) = (self.cycle("pch", base.symbol)?, self.cycle("cex", base.scale)?);
        let (colours, fills) = (self.cycle("col", base.colour)?, self.cycle("bg", base.fill)?);
        let widths = self.cycle("lwd", base.line_width)?;
        Ok(move |i| Marker {
            symbol: symbols.at(i),
            colour: colours.at(i),
            fill: fills.at(i),
            scale: scales.at(i),
            line_width: widths.at(i),
        })
    }

    /// The brush for each shape, from `col`, `border`, `density`, `angle`, `lty` and `lwd`.
    pub fn brushes(&self, style: &Style) -> Result<impl Fn(usize) -> Brush + use<>> {
        let (densities, angles) = (self.cycle("density", f64::NAN)?, self.cycle("angle", 45.0)?);
        let is_shaded = densities.0.iter().any(|&density| density > 0.0);
        let has_fill = self.value("col").is_some_and(|colour| colour.len() > 1 || !colour.has_na());
        let colours = if has_fill { self.clone() } else { self.without(&["col"]) };
        let fills = colours.cycle("col", if is_shaded { style.foreground } else { Colour::TRANSPARENT })?;
        let follows_fill = is_shaded && self.value("border").is_none_or(Value::is_true);
        let pens = self.pens(if follows_fill { "col" } else { "border" }, style.pen().coloured(style.foreground))?;
        let edge = (follows_fill && !has_fill).then_some(style.foreground);
        Ok(move |i| Brush {
            fill: fills.at(i),
            shading: Some(Shading { lines_per_inch: densities.at(i), angle: angles.at(i) })
                .filter(|shading| shading.lines_per_inch >= 0.0),
            border: edge.map_or(pens(i), |colour| pens(i).coloured(colour)),
        })
    }

    /// The style of each label, from `cex`, `col` and `font`.
    pub fn text_styles(&self, base: TextStyle) -> Result<impl Fn(usize) -> TextStyle + use<>> {
        let (scales, colours) = (self.cycle("cex", base.scale)?, self.cycle("col", base.colour)?);
        let fonts = self.cycle("font", base.font)?;
        Ok(move |i| TextStyle { scale: scales.at(i), colour: colours.at(i), font: fonts.at(i) })
    }

    /// Without those of these arguments that are a single `NA`, which stands for their default.
    pub fn without_na(&self, names: &[&str]) -> Args {
        self.filtered(|name| !(names.contains(&name) && self.value(name).is_some_and(|x| x.len() == 1 && x.has_na())))
    }
}

fn invalid_limits(name: &str, length: usize) -> Error {
    error!("invalid '{name}' value")
        .help(format!("`{name}` takes two numbers, as in {name} = c(0, 10), but has {length}"))
}

/// Values that repeat for as long as they are needed. There is at least one.
#[derive(Clone)]
pub struct Cycle<T>(Vec<T>);

impl<T: Copy> Cycle<T> {
    #[inline]
    pub fn at(&self, i: usize) -> T {
        if let [only] = self.0[..] { only } else { self.0[i % self.0.len()] }
    }
}

/// Element `i` of numbers that repeat, or `NaN` if there are none.
pub fn recycled(numbers: &[f64], i: usize) -> f64 {
    i.checked_rem(numbers.len()).map_or(f64::NAN, |i| numbers[i])
}

/// Adds a named argument to those being passed on, unless the caller gave it.
pub fn add_default(args: &mut Vec<Arg>, name: &str, value: impl Into<Value>) {
    if !args.iter().any(|arg| arg.is_named(name)) {
        args.push(Arg::named(name, value));
    }
}

impl From<crate::graphics::PlotError> for Error {
    fn from(error: crate::graphics::PlotError) -> Error {
        error!("{error}").help(match error {
            crate::graphics::PlotError::NoPlot => {
                "this adds to an existing plot: draw one first, with plot() or hist()"
            }
            _ => "use smaller margins, as with par(mar = c(4, 4, 1, 1)), fewer panels, or a larger picture",
        })
    }
}
