//! `par` and `layout`: the state of the current device.

use super::args::Args;
use super::colours::Palette;
use super::device::canvas;
use super::settings::{self, STYLE_NAMES, Setting, invalid};
use crate::graphics::canvas::CHARACTER_SIZE;
use crate::graphics::geometry::point;
use crate::graphics::label::Anchor;
use crate::graphics::layout::{Extent, Layout};
use crate::graphics::regions::{Margins, Placement};
use crate::graphics::scale::{Scale, Ticks};
use crate::graphics::{CENTIMETRES_PER_INCH, Canvas, POINTS_PER_INCH, Point, Rect};
use crate::library::prelude::*;

builtins! {
    /// Sets graphical parameters for the plots that follow, and gives their old values. Given names, it tells them.
    ///
    /// - ...: `mfrow = c(rows, columns)` puts several plots on a page, and `mar` sets the margins, in lines.
    ///
    /// > old <- par(mfrow = c(1, 2))
    /// > hist(cars$speed); hist(cars$dist)
    /// > par(old)
    "par(..., no.readonly = FALSE)" => par, keeps_visibility;

    /// Divides the page into figures of unequal sizes. The matrix says which plot goes in each cell.
    ///
    /// > layout(matrix(c(1, 1, 2, 3), 2, byrow = TRUE), heights = c(2, 1))
    "layout(mat, widths = rep.int(1, ncol(mat)), heights = rep.int(1, nrow(mat)), respect = FALSE)" => layout, invisible;

    /// Outlines and numbers the next `n` figures of the layout.
    ///
    /// > layout.show(layout(matrix(1:2, 1)))
    "layout.show(n = 1)" => show_layout, invisible;

    /// A width or a height for `layout`, in centimetres.
    ///
    /// > lcm(5)
    "lcm(x)" => |x: Texts| Ok(Value::texts(x.iter().map(|length| format!("{length} cm"))));

    /// Rows and columns for `par(mfrow = )` that make room for this many plots.
    ///
    /// > n2mfrow(5)
    "n2mfrow(nr.plots, asp = 1)" => |count: usize| Ok(grid_for(count).map(|n| n as i32).to_vec()), refuses("asp");
}

/// The parameters that only `par` can set, or that nothing can.
pub const DEVICE_NAMES: &[&str] = &[
    "xlog", "ylog", "ask", "cin", "cra", "crt", "csi", "cxy", "din", "err", "fig", "fin", "lmitre", "mai", "mar",
    "mex", "mfcol", "mfg", "mfrow", "mkh", "new", "oma", "omd", "omi", "page", "pin", "plt", "pty", "smo", "usr",
    "xaxp", "yaxp",
];

const READ_ONLY: [&str; 6] = ["cin", "cra", "csi", "cxy", "din", "page"];

/// More figures than any page has room for.
const MAX_FIGURES: f64 = 10_007.0;

pub fn grid_for(count: usize) -> [usize; 2] {
    let columns = match count {
        0..=3 => 1,
        4..=6 => 2,
        7..=12 => 3,
        _ => return [(count as f64).sqrt().ceil() as usize, count.div_ceil((count as f64).sqrt().ceil() as usize)],
    };
    [count.div_ceil(columns), columns]
}

fn par(r: &mut Interpreter, given: Dots, only_settable: bool) -> Result<Value> {
    let requests = requests(given, only_settable);
    let (palette, mut results) = (Palette::current(r), Vec::new());
    let canvas = canvas(r)?;
    for Arg { name, value } in &requests {
        let asked = name.map_or_else(|| value.as_str().unwrap_or_default(), |name| name.as_str());
        results.push((Str::from(asked), get(canvas, asked).unwrap_or_default()));
        if name.is_some() {
            set(canvas, asked, value, &palette)?;
        }
    }
    r.is_visible = requests.iter().all(|request| request.name.is_none());
    Ok(if r.is_visible && results.len() == 1 { results.swap_remove(0).1 } else { Value::record(results) })
}

/// Each setting as a named argument, and each question as an unnamed one.
fn requests(given: Dots, only_settable: bool) -> Vec<Arg> {
    if given.is_empty() {
        let mut names = [DEVICE_NAMES, STYLE_NAMES].concat();
        names[2..].sort_unstable();
        names.retain(|name| !(only_settable && READ_ONLY.contains(name)));
        return names.into_iter().map(|name| Value::from(name).into()).collect();
    }
    let spread = |arg: &Arg| match arg.name {
        Some(_) => vec![arg.clone()],
        None if arg.value.is_list() => Arg::from_list(&arg.value),
        None => arg.value.items().iter().cloned().map(Arg::from).collect(),
    };
    given.iter().flat_map(spread).collect()
}

fn get(canvas: &Canvas, name: &str) -> Option<Value> {
    let (regions, arrangement) = (canvas.regions, &canvas.arrangement);
    let pair = |p: Point| vec![p.x, p.y].into();
    let inches = |size: Point| pair(point(size.x / POINTS_PER_INCH, size.y / POINTS_PER_INCH));
    let margin_inches =
        |margins: Margins| margins.in_points(regions.line).map(|side| side / POINTS_PER_INCH).to_value();
    let ticks = |Ticks { first, last, count }| [first, last, count.into()].to_value();
    let (character, layout) = (CHARACTER_SIZE * canvas.paper.point_size, &arrangement.layout);
    let shape = [layout.rows() as i32, layout.columns() as i32];
    Some(match name {
        "xlog" => canvas.x.is_log.into(),
        "ylog" => canvas.y.is_log.into(),
        "ask" => false.into(),
        "cin" => inches(character),
        "cra" => pair(character),
        "crt" => 0.0.into(),
        "csi" => (regions.line / arrangement.line_scale / POINTS_PER_INCH).into(),
        "cxy" => pair(canvas.user_size(character)),
        "din" => inches(canvas.paper.size),
        "err" => 0.into(),
        "fig" => regions.figure.fractions_of(regions.inner).edges().to_value(),
        "fin" => inches(regions.figure.size()),
        "lmitre" => 10.0.into(),
        "mai" => margin_inches(arrangement.margins),
        "mar" => arrangement.margins.in_lines(regions.line).to_value(),
        "mex" => arrangement.line_scale.into(),
        "mfcol" | "mfrow" => shape.to_vec().into(),
        "mfg" => {
            let (row, column) = layout.cells_of(arrangement.current_figure).next().unwrap_or_default();
            [[row as i32 + 1, column as i32 + 1], shape].concat().into()
        }
        "mkh" => 0.001.into(),
        "new" => canvas.overlays.into(),
        "oma" => arrangement.outer_margins.in_lines(regions.line).to_value(),
        "omd" => regions.inner.fractions_of(regions.device).edges().to_value(),
        "omi" => margin_inches(arrangement.outer_margins),
        "page" => canvas.next_plot_starts_page().into(),
        "pin" => inches(regions.plot.size()),
        "plt" => regions.plot.fractions_of(regions.figure).edges().to_value(),
        "ps" => (canvas.style.point_size as i32).into(),
        "pty" => if arrangement.is_square { "s" } else { "m" }.into(),
        "smo" => 1.0.into(),
        "usr" => [canvas.x.ends, canvas.y.ends].concat().into(),
        "xaxp" => ticks(canvas.x.ticks),
        "yaxp" => ticks(canvas.y.ticks),
        _ => return settings::style_value(&canvas.style, name),
    })
}

fn set(canvas: &mut Canvas, name: &str, value: &Value, palette: &Palette) -> Result<()> {
    match name {
        _ if READ_ONLY.contains(&name) => warn(format!("graphical parameter \"{name}\" cannot be set")),
        // These have no effect on any device that R has either.
        "ask" | "crt" | "err" | "mkh" | "smo" => {}
        "lmitre" if value.as_f64() == Some(10.0) => {}
        "lmitre" => return Err(Error::unsupported("the graphical parameter 'lmitre'")),
        "new" if value.is_true() && canvas.page.is_none() => warn("calling par(new=TRUE) with no plot"),
        "new" => canvas.overlays = Setting::read(value, name, palette)?,
        "xlog" => canvas.x.is_log = Setting::read(value, name, palette)?,
        "ylog" => canvas.y.is_log = Setting::read(value, name, palette)?,
        "xaxp" => canvas.x.ticks = read_ticks(value, name)?,
        "yaxp" => canvas.y.ticks = read_ticks(value, name)?,
        "usr" => {
            let [left, right, bottom, top] = Setting::read(value, name, palette)?;
            ensure!(left != right && bottom != top, "{}", "invalid value specified for graphical parameter \"usr\"");
            canvas.x = Scale::between([left, right], canvas.x.is_log, canvas.style.intervals[0]);
            canvas.y = Scale::between([bottom, top], canvas.y.is_log, canvas.style.intervals[1]);
        }
        _ if DEVICE_NAMES.contains(&name) => {
            arrange(canvas, name, value, palette)?;
            canvas.rearrange();
        }
        _ => {
            ensure!(
                value.len() == 1 || matches!(name, "lab" | "mgp") || !STYLE_NAMES.contains(&name),
                "graphical parameter \"{name}\" has the wrong length"
            );
            if matches!(name, "cex" | "ps") && !value.as_f64().is_some_and(|size| size > 0.0 && size.is_finite()) {
                return Err(invalid(name));
            }
            if settings::set_style(&mut canvas.style, name, value, palette).transpose()?.is_none() {
                warn(format!("\"{name}\" is not a graphical parameter"));
            }
            match name {
                "fg" => canvas.style.colour = canvas.style.foreground,
                "bg" => canvas.overlays = false,
                _ => {}
            }
        }
    }
    Ok(())
}

pub fn read_ticks(value: &Value, name: &str) -> Result<Ticks> {
    let [first, last, count]: [f64; 3] = Setting::read(value, name, &Palette::default())?;
    (1.0..=1e5)
        .contains(&count.abs())
        .then_some(Ticks { first, last, count: count as i32 })
        .ok_or_else(|| invalid(name))
}

/// Sets one of the parameters that place the regions.
fn arrange(canvas: &mut Canvas, name: &str, value: &Value, palette: &Palette) -> Result<()> {
    let sides = || -> Result<[f64; 4]> {
        Some(<[f64; 4]>::read(value, name, palette)?)
            .filter(|sides| sides.iter().all(|&side| side >= 0.0))
            .ok_or_else(|| invalid(name))
    };
    let inches = || Ok::<_, Error>(Margins::Points(sides()?.map(|side| side * POINTS_PER_INCH)));
    let fractions = || {
        Some(Rect::from_edges(Setting::read(value, name, palette)?))
            .filter(|rect| rect.has_area())
            .ok_or_else(|| invalid(name))
    };
    let size =
        || <[f64; 2]>::read(value, name, palette).map(|[x, y]| Placement::Centred(point(x, y) * POINTS_PER_INCH));
    let (arrangement, device) = (&mut canvas.arrangement, canvas.regions.device);
    match name {
        "mar" => (arrangement.margins, arrangement.plot) = (Margins::Lines(sides()?), Placement::Automatic),
        "mai" => (arrangement.margins, arrangement.plot) = (inches()?, Placement::Automatic),
        "mex" => arrangement.line_scale = Setting::read(value, name, palette)?,
        "pty" => {
            (arrangement.is_square, arrangement.plot) = (char::read(value, name, palette)? == 's', Placement::Automatic)
        }
        "plt" => arrangement.plot = Placement::Fractions(fractions()?),
        "pin" => arrangement.plot = size()?,
        "fig" | "fin" => {
            let figure = if name == "fig" { Placement::Fractions(fractions()?) } else { size()? };
            arrangement.divide(Layout::by_rows(1, 1));
            arrangement.figure = figure;
        }
        "oma" | "omi" | "omd" => {
            let around = |inner: Rect| [inner.bottom, inner.left, device.top - inner.top, device.right - inner.right];
            arrangement.outer_margins = match name {
                "oma" => Margins::Lines(sides()?),
                "omi" => inches()?,
                _ => Margins::Points(around(device.part(fractions()?))),
            };
            arrangement.current_figure = arrangement.layout.figure_count();
        }
        "mfg" => {
            let (position, layout) = (value.doubles()?, &arrangement.layout);
            let index = |i: usize, extent: usize| {
                position.get(i).and_then(|&n| (n as usize).checked_sub(1)).filter(|&n| n < extent)
            };
            let (row, column) = index(0, layout.rows()).zip(index(1, layout.columns())).ok_or_else(|| invalid(name))?;
            (arrangement.current_figure, canvas.overlays) = (layout.cells[column * layout.rows() + row].max(1), true);
        }
        _ => {
            let [rows, columns] = <[f64; 2]>::read(value, name, palette)?;
            if rows < 1.0 || columns < 1.0 || rows * columns > MAX_FIGURES {
                return Err(invalid(name));
            }
            let by = if name == "mfrow" { Layout::by_rows } else { Layout::by_columns };
            divide(canvas, by(rows as usize, columns as usize));
        }
    }
    Ok(())
}

pub fn divide(canvas: &mut Canvas, layout: Layout) {
    (canvas.style.scale, canvas.arrangement.line_scale) = (layout.text_scale(), 1.0);
    canvas.arrangement.divide(layout);
    canvas.rearrange();
}

/// Draws a page of several figures, and then puts the parameters back as they were.
pub fn with_own_page<T>(r: &mut Interpreter, draw: impl FnOnce(&mut Interpreter) -> Result<T>) -> Result<T> {
    let before = canvas(r)?;
    let (style, mut arrangement) = (before.style.clone(), before.arrangement.clone());
    let result = draw(r);
    arrangement.current_figure = arrangement.layout.figure_count();
    let after = canvas(r)?;
    (after.style, after.arrangement, after.overlays) = (style, arrangement, false);
    after.rearrange();
    result
}

fn layout(
    r: &mut Interpreter,
    cells: Numbers,
    widths: Option<Texts>,
    heights: Option<Texts>,
    keeps_shape: bool,
) -> Result<usize> {
    let (rows, columns) = cells.value().matrix_shape().unwrap_or((cells.len(), 1));
    ensure!(cells.len() as f64 <= MAX_FIGURES, "too many cells in layout, limit {MAX_FIGURES}");
    let cells: Vec<usize> = cells.iter().map(|&figure| figure as usize).collect();
    let layout = Layout { widths: extents(widths, columns)?, heights: extents(heights, rows)?, cells, keeps_shape };
    let count = layout.figure_count();
    let is_complete = (1..=count.max(1)).all(|figure| layout.cells.contains(&figure));
    ensure!(is_complete, "layout matrix must contain at least one reference\nto each of the values {{1 ... {count}}}");
    divide(canvas(r)?, layout);
    Ok(count)
}

fn extents(given: Option<Texts>, count: usize) -> Result<Vec<Extent>> {
    let extent = |i: usize| {
        let Some(text) = given.as_ref().and_then(|given| given.get(i)) else { return Ok(Extent::Share(1.0)) };
        let number = text.trim_end_matches("cm").trim().parse().ok().filter(|&number: &f64| number >= 0.0);
        let number = number.ok_or_else(|| error!("invalid width or height '{text}' in layout"))?;
        Ok(if text.ends_with("cm") {
            Extent::Points(number / CENTIMETRES_PER_INCH * POINTS_PER_INCH)
        } else {
            Extent::Share(number)
        })
    };
    (0..count).map(extent).collect()
}

fn show_layout(r: &mut Interpreter, count: usize) -> Result<()> {
    with_own_page(r, |r| {
        canvas(r)?.arrangement.margins = Margins::Lines([0.0; 4]);
        for figure in 1..=count {
            super::device::new_plot(r)?;
            let mut painter = Args::default().painter(r)?;
            let (plot, pen, text) = (painter.canvas.regions.plot, painter.style.pen(), painter.style.text());
            painter.frame(plot, 'o', pen);
            painter.text(&figure.to_string().into(), Anchor::centred(plot.centre()), text);
        }
        Ok(())
    })
}
