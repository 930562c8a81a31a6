//! Scatter plots whose marks carry a third number, and the outline around a cloud of points.

use super::args::Args;
use super::coordinates::Xy;
use super::scatter::scatter;
use crate::graphics::geometry::{convex_hull, point};
use crate::graphics::page::{Outline, Pen, Shape};
use crate::graphics::pretty::{extended, finite_range};
use crate::graphics::{Colour, POINTS_PER_INCH, Point, Rect};
use crate::library::prelude::*;
use crate::value::group::Groups;

builtins! {
    /// Draws a circle, a square or a rectangle of a given size at each point, as in a bubble chart.
    ///
    /// - inches: the size of the largest, or `FALSE` if the sizes are in the units of the axes.
    ///
    /// > symbols(trees$Height, trees$Volume, circles = trees$Girth, inches = 0.2)
    "symbols(x, y = NULL, circles, squares, rectangles, stars, thermometers, boxplots, inches = TRUE, add = FALSE, \
        fg = par(\"col\"), bg = NA, xlab = NULL, ylab = NULL, main = NULL, xlim = NULL, ylim = NULL, ...)"
        => symbols, invisible, refuses("stars thermometers boxplots");

    /// Draws a scatter plot in which a point that occurs several times has a petal for each.
    ///
    /// > sunflowerplot(iris[3:4])
    "sunflowerplot(x, y = NULL, add = FALSE, pch = 16, cex = 0.8, size = 1/8, seg.col = 2, seg.lwd = 1.5, ...)"
        => sunflowers, generic, invisible, refuses("add");

    /// Which points are the corners of the smallest convex shape around them all, clockwise.
    ///
    /// > plot(cars)
    /// > polygon(cars[chull(cars), ])
    "chull(x, y = NULL)" => hull;

    /// In R this names the points that are clicked on. rstat's plots take no clicks, so it finds none.
    ///
    /// > plot(cars)
    /// > identify(cars)
    "identify(x, ...)" => |r: &mut Interpreter, _: Value, _: LazyDots| Ok(without_clicks(r, Vec::<i32>::new().into())), generic;

    /// In R this tells where the plot is clicked. rstat's plots take no clicks, so it gives `NULL`.
    ///
    /// > plot(cars)
    /// > locator(1)
    "locator(n = 512, ...)" => |r: &mut Interpreter, _: Value, _: LazyDots| Ok(without_clicks(r, Value::Null));
}

fn without_clicks(r: &mut Interpreter, nothing: Value) -> Value {
    r.note_trap("rstat's plots cannot be clicked on", &["to name points, use text(x, y, labels, pos = 3)".into()]);
    nothing
}

fn symbols(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Value>, args: Args) -> Result<()> {
    let kinds: Vec<&str> = ["circles", "squares", "rectangles"].into_iter().filter(|kind| args.has(kind)).collect();
    let [kind] = kinds[..] else { bail!("exactly one symbol type must be specified") };
    let (xy, sizes) = (Xy::labelled(r, &x, &y)?, args.numbers(kind)?);
    let count = xy.x.len();
    ensure!(sizes.len() == count * if kind == "rectangles" { 2 } else { 1 }, "x/y/parameter length mismatch");
    let ([_, largest], inches) = (finite_range(&sizes), args.number("inches")?.filter(|&inches| inches > 0.0));
    if !args.need::<bool>("add")? {
        let reach = if kind == "circles" { largest } else { largest / 2.0 };
        let limits = |[low, high]: [f64; 2]| {
            if inches.is_some() { extended([low, high], 0.1) } else { [low - reach, high + reach] }.to_vec()
        };
        let frame = args.or("xlim", limits(finite_range(&xy.x))).or("ylim", limits(finite_range(&xy.y)));
        scatter(r, xy.clone(), &frame.without(&["fg"]).with("type", "n"))?;
    }
    let mut painter = args.painter(r)?;
    let (pens, fills) = (args.pens("fg", painter.style.pen())?, args.cycle("bg", Colour::TRANSPARENT)?);
    let per_point = painter.canvas.user_size(point(1.0, 1.0));
    let scale = inches.map_or(point(1.0 / per_point.x, 1.0 / per_point.y), |inches| {
        point(1.0, 1.0) * (inches * POINTS_PER_INCH / largest)
    });
    for (i, centre) in xy.on_page(painter.canvas).into_iter().enumerate() {
        let width = (sizes[i] * scale.x).abs();
        let outline = match sizes.get(count + i) {
            _ if kind == "circles" => Outline::Circle { centre, radius: width },
            height => {
                Outline::Rect(Rect::centred(centre, point(width, height.map_or(width, |height| height * scale.y))))
            }
        };
        if centre.is_finite() && width.is_finite() && painter.clip().grown(1e5).encloses(outline.bounds()) {
            painter.shape(Shape::new(outline, fills.at(i), pens(i)));
        }
    }
    Ok(())
}

fn sunflowers(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Value>, args: Args) -> Result<()> {
    let xy = Xy::labelled(r, &x, &y)?;
    scatter(r, xy.clone(), &args)?;
    let mut painter = args.painter(r)?;
    let look = args.with_from("lwd", &args, "seg.lwd");
    let (pen, length): (Pen, f64) =
        (look.pens("seg.col", painter.style.pen())?(0), args.need::<f64>("size")? * POINTS_PER_INCH);
    let centres = xy.on_page(painter.canvas);
    for members in
        Groups::of_rows(&[xy.x.into(), xy.y.into()]).members().into_iter().filter(|members| members.len() > 1)
    {
        let (centre, step) = (centres[members[0]], 360.0 / members.len() as f64);
        (0..members.len())
            .for_each(|petal| painter.line([centre, centre + Point::polar(length, 90.0 + petal as f64 * step)], pen));
    }
    Ok(())
}

fn hull(r: &mut Interpreter, x: Value, y: Value) -> Result<Value> {
    let points: Vec<Point> = Xy::read(r, &x, &y)?.points().collect();
    ensure!(points.iter().all(|p| p.is_finite()), "finite coordinates are needed");
    Ok(convex_hull(&points).into_iter().map(|i| i as i32 + 1).collect())
}
