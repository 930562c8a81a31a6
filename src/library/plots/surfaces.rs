//! A matrix of heights as an image or as contours.

use super::annotation::{annotate, draw_axes, draw_axis, draw_box};
use super::args::Args;
use super::coordinates::start_plot;
use super::device::canvas;
use super::palettes::default_heat;
use super::par::{divide, with_own_page};
use super::shapes::draw_rects;
use crate::graphics::geometry::point;
use crate::graphics::label::Anchor;
use crate::graphics::layout::{Extent, Layout};
use crate::graphics::page::Pen;
use crate::graphics::painter::Brush;
use crate::graphics::pretty::{Pretty, evenly_spaced, finite_range};
use crate::graphics::regions::Margins;
use crate::graphics::style::TextStyle;
use crate::graphics::surface::Surface;
use crate::graphics::{Colour, Label, Painter, Point, Rect, Side};
use crate::library::prelude::*;

builtins! {
    /// Draws a matrix as a grid of coloured cells, with its rows along the x axis.
    ///
    /// > image(volcano)
    "image(x, y, z, zlim, xlim, ylim, col = hcl.colors(12, \"YlOrRd\", rev = TRUE), add = FALSE, xaxs = \"i\", \
        yaxs = \"i\", xlab, ylab, breaks, useRaster, ...)" => image, generic, invisible;

    /// Draws the lines along which a matrix of heights is level.
    ///
    /// > contour(volcano)
    "contour(x, y, z, nlevels = 10, levels = pretty(zlim, nlevels), labels = NULL, xlim, ylim, zlim, labcex = 0.6, \
        drawlabels = TRUE, method = \"flattest\", axes = TRUE, frame.plot = axes, col = par(\"fg\"), lty = par(\"lty\"), \
        lwd = par(\"lwd\"), add = FALSE, ...)" => contour, generic, invisible;

    /// The coordinates of the lines that `contour` would draw.
    ///
    /// > length(contourLines(volcano))
    "contourLines(x, y, z, nlevels = 10, levels = pretty(range(z, na.rm = TRUE), nlevels))" => contour_lines;

    /// Draws a matrix of heights with the bands between its contours in colour, and a key.
    ///
    /// > filled.contour(volcano)
    "filled.contour(x, y, z, xlim, ylim, zlim, levels = pretty(zlim, nlevels), nlevels = 20, color.palette, col, \
        plot.title, plot.axes, key.title, asp = NA, xaxs = \"i\", yaxs = \"i\", las = 1, axes = TRUE, ...)" => filled_contour, invisible;
}

/// The grid may have one more line than the matrix has cells, as `image` allows.
fn read_grid(x: Option<Value>, y: Option<Value>, z: Option<Value>) -> Result<(Surface, (usize, usize))> {
    let (x, y, z) = match (x, z) {
        (Some(list), z) if list.is_list() && !list.is_frame() => {
            (list.field("x").cloned(), list.field("y").cloned(), z.or(list.field("z").cloned()))
        }
        (matrix, None) => (None, y, matrix),
        (x, z) => (x, y, z),
    };
    let Some(z) = z else { bail!("no 'z' matrix specified") };
    let Some((rows, columns)) = z.matrix_shape().filter(|_| !z.is_frame() && z.is_number_like()) else {
        return Err(error!("'z' must be a matrix")
            .help("outer(x, y, f) makes one from a function, and as.matrix() from a data frame"));
    };
    let axis = |given: Option<Value>, count: usize| {
        given.map_or_else(|| Ok(evenly_spaced(0.0, 1.0, count.saturating_sub(1))), Value::into_elements)
    };
    let surface = Surface { x: axis(x, rows)?, y: axis(y, columns)?, heights: z.into_elements()? };
    let is_increasing = |values: &[f64]| values.is_sorted_by(|a, b| a < b) && values.iter().all(|x| x.is_finite());
    ensure!(is_increasing(&surface.x) && is_increasing(&surface.y), "increasing 'x' and 'y' values expected");
    Ok((surface, (rows, columns)))
}

pub fn read_surface(x: Option<Value>, y: Option<Value>, z: Option<Value>) -> Result<Surface> {
    let (surface, (rows, columns)) = read_grid(x, y, z)?;
    ensure!(rows > 1 && columns > 1, "no proper 'z' matrix specified");
    ensure!((surface.x.len(), surface.y.len()) == (rows, columns), "dimensions of 'x', 'y' and 'z' do not match");
    Ok(surface)
}

/// The edges of `count` cells, from the edges themselves or from the middles.
fn cell_edges(given: &[f64], count: usize) -> Result<Vec<f64>> {
    ensure!(
        count > 0 && (count..=count + 1).contains(&given.len()),
        "dimensions of z are not length(x)(-1) times length(y)(-1)"
    );
    Ok(match *given {
        _ if given.len() > count => given.to_vec(),
        [only] => vec![only - 1.0, only + 1.0],
        _ => {
            let inner = given.windows(2).map(|pair| pair[0].midpoint(pair[1]));
            let (first, last) = (1.5 * given[0] - 0.5 * given[1], 1.5 * given[count - 1] - 0.5 * given[count - 2]);
            std::iter::once(first).chain(inner).chain([last]).collect()
        }
    })
}

fn image(
    r: &mut Interpreter,
    x: Labelled<Option<Value>>,
    y: Labelled<Option<Value>>,
    z: Option<Value>,
    args: Args,
) -> Result<()> {
    let title = |given: &Labelled<Option<Value>>| {
        if z.is_some() && given.value.is_some() { given.label() } else { String::new() }
    };
    let args = args.or("xlab", title(&x)).or("ylab", title(&y)).or("col", default_heat(12));
    let (surface, (rows, columns)) = read_grid(x.value, y.value, z)?;
    let (across, up) = (cell_edges(&surface.x, rows)?, cell_edges(&surface.y, columns)?);
    let (colours, adds) = (args.palette.colours(&args.need("col")?)?, args.need::<bool>("add")?);
    let [low, high] = args.limits("zlim")?.unwrap_or(finite_range(&surface.heights));
    let breaks = if args.has("breaks") { args.numbers("breaks")? } else { evenly_spaced(low, high, colours.len()) };
    ensure!(breaks.len() == colours.len() + 1 && !colours.is_empty(), "must have one more break than colour");
    if !adds {
        start_plot(r, finite_range(&across), finite_range(&up), &args)?;
    }
    let (mut painter, inner) = (args.painter(r)?, &breaks[1..colours.len()]);
    for (cell, &height) in
        surface.heights.iter().enumerate().filter(|(_, height)| (breaks[0]..=breaks[colours.len()]).contains(*height))
    {
        let [a, b] = [0, 1].map(|end| painter.canvas.locate(point(across[cell % rows + end], up[cell / rows + end])));
        let band = if low == high { (colours.len() - 1) / 2 } else { inner.partition_point(|&edge| edge < height) };
        painter.rect(a, b, Brush::solid(colours[band], Pen::NONE));
    }
    if adds { Ok(()) } else { surround(r, &args) }
}

fn surround(r: &mut Interpreter, args: &Args) -> Result<()> {
    let has_axes = args.flag("axes", true)?;
    if has_axes {
        draw_axes(r, args)?;
    }
    if args.flag("frame.plot", has_axes)? {
        draw_box(r, &args.shared())?;
    }
    annotate(r, args)
}

fn levels(surface: &Surface, args: &Args) -> Result<Vec<f64>> {
    let [low, high] = args.limits("zlim")?.unwrap_or(finite_range(&surface.heights));
    ensure!(low.is_finite() && high.is_finite(), "all z values are NA");
    if args.has("levels") { args.numbers("levels") } else { Ok(Pretty::new(args.need("nlevels")?).values(low, high)) }
}

fn contour_lines(x: Option<Value>, y: Option<Value>, z: Option<Value>, args: Args) -> Result<Value> {
    let (surface, mut lines) = (read_surface(x, y, z)?, Vec::new());
    for level in levels(&surface, &args)? {
        for line in surface.contours(level) {
            let (x, y): (Vec<f64>, Vec<f64>) = line.iter().map(|p| (p.x, p.y)).unzip();
            lines.push(Value::record([("level", level.into()), ("x", x.into()), ("y", y.into())]));
        }
    }
    Ok(lines.into())
}

fn contour(r: &mut Interpreter, x: Option<Value>, y: Option<Value>, z: Option<Value>, args: Args) -> Result<()> {
    let surface = read_surface(x, y, z)?;
    let levels = levels(&surface, &args)?;
    if !args.need::<bool>("add")? {
        start_plot(r, finite_range(&surface.x), finite_range(&surface.y), &args)?;
        surround(r, &args)?;
    }
    let labels =
        if args.need("drawlabels")? { args.or("labels", levels.clone()).labels(r, "labels")? } else { Vec::new() };
    let mut painter = args.painter(r)?;
    let (pens, scale, mut taken) = (args.pens("col", painter.style.pen())?, args.need("labcex")?, Vec::new());
    for (i, &level) in levels.iter().enumerate() {
        let label = i.checked_rem(labels.len()).and_then(|i| labels[i].as_ref());
        for line in surface.contours(level) {
            let line: Vec<Point> = line.into_iter().map(|p| painter.canvas.locate(p)).collect();
            let text = TextStyle { scale, colour: pens(i).colour, ..painter.style.text() };
            labelled_line(&mut painter, &line, pens(i), label.map(|label| (label, text)), &mut taken);
        }
    }
    Ok(())
}

/// Draws a line with a gap for its label, at its straightest stretch that no label has `taken`.
fn labelled_line(
    painter: &mut Painter,
    line: &[Point],
    pen: Pen,
    label: Option<(&Label, TextStyle)>,
    taken: &mut Vec<Rect>,
) {
    let stretch = |(label, text): (&Label, TextStyle)| {
        let size = label.size(painter.lettering(text));
        let candidates = (1..line.len()).filter_map(|start| {
            let end = (start + 1..line.len() - 1).find(|&end| (line[end] - line[start]).length() >= size.x + size.y)?;
            let room = Rect::between(line[start], line[end]).grown(size.y);
            let is_free = painter.clip().encloses(room) && taken.iter().all(|other| !other.overlaps(room));
            let length: f64 = line[start..=end].windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
            is_free.then_some((length / (line[end] - line[start]).length(), start, end, room))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let Some(((label, text), (_, start, end, room))) = label.zip(label.and_then(stretch)) else {
        return painter.line(line.iter().copied(), pen);
    };
    painter.line(line[..=start].iter().copied(), pen);
    painter.line(line[end..].iter().copied(), pen);
    let angle = ((line[end] - line[start]).angle() + 90.0).rem_euclid(180.0) - 90.0;
    painter.text(label, Anchor::centred(line[start].towards(line[end], 0.5)).turned(angle), text);
    taken.push(room);
}

fn filled_contour(r: &mut Interpreter, x: Option<Value>, y: Option<Value>, z: Option<Value>, args: Args) -> Result<()> {
    let surface = read_surface(x, y, z)?;
    let levels = levels(&surface, &args)?;
    let bands = levels.len().saturating_sub(1);
    let colours = args
        .value("color.palette")
        .map_or(Ok(default_heat(bands)), |palette| r.call(palette, vec![Value::from(bands).into()]))?;
    let args = args.or("col", colours);
    with_own_page(r, |r| {
        let page = canvas(r)?;
        let [bottom, left, top, _] = page.arrangement.margins.in_lines(page.regions.line);
        let widths = vec![Extent::Share(1.0), Extent::Points((3.0 + left) * page.regions.line)];
        divide(page, Layout { widths, cells: vec![2, 1], ..Layout::by_rows(1, 2) });
        page.arrangement.margins = Margins::Lines([bottom, 1.0, top, left]);
        start_plot(r, [0.0, 1.0], finite_range(&levels), &args.shared())?;
        draw_rects(r, levels.windows(2).map(|ends| [point(0.0, ends[0]), point(1.0, ends[1])]), &args)?;
        draw_axis(r, Side::Right, &args.shared())?;
        args.run(r, "key.title")?;
        canvas(r)?.arrangement.margins = Margins::Lines([bottom, left, top, 1.0]);
        start_plot(r, finite_range(&surface.x), finite_range(&surface.y), &args)?;
        fill_bands(&mut args.painter(r)?, &surface, &levels, &args.cycle("col", Colour::GREY)?);
        args.run(r, "plot.axes")?;
        args.run(r, "plot.title")?;
        surround(r, &if args.has("plot.axes") { args.with("axes", false).or("frame.plot", true) } else { args.clone() })
    })
}

/// Each triangle of the grid is flat, so a band of it is what lies between two heights.
fn fill_bands(painter: &mut Painter, surface: &Surface, levels: &[f64], colours: &super::args::Cycle<Colour>) {
    for triangle in surface
        .cells()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .map(|corners| corners.map(|corner| surface.node(corner)))
    {
        let [low, high] = finite_range(&triangle.map(|[.., z]| z));
        for (band, ends) in levels
            .windows(2)
            .enumerate()
            .filter(|(_, ends)| ends[0] <= high && ends[1] >= low && triangle.iter().all(|[.., z]| z.is_finite()))
        {
            let mut corners = Vec::new();
            for ([x0, y0, z0], [x1, y1, z1]) in triangle.into_iter().zip(triangle.into_iter().cycle().skip(1)) {
                let [a, b] =
                    if z0 == z1 { [0.0, 1.0] } else { [ends[0], ends[1]].map(|level| (level - z0) / (z1 - z0)) };
                let shares = [a.min(b).max(0.0), a.max(b).min(1.0)];
                if shares[0] <= shares[1] && (z0 != z1 || (ends[0]..=ends[1]).contains(&z0)) {
                    corners
                        .extend(shares.map(|share| painter.canvas.locate(point(x0, y0).towards(point(x1, y1), share))));
                }
            }
            // An edge in the same colour hides the seams between neighbours.
            painter.polygon(corners, Brush::solid(colours.at(band), painter.style.pen().coloured(colours.at(band))));
        }
    }
}
