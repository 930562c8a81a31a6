//! A matrix of heights as a surface in perspective.

use super::annotation::annotate;
use super::args::Args;
use super::coordinates::{Xy, start_plot};
use super::surfaces::read_surface;
use crate::display::format_numbers;
use crate::graphics::label::Anchor;
use crate::graphics::page::Dashes;
use crate::graphics::painter::{ArrowHead, Brush};
use crate::graphics::pretty::finite_range;
use crate::graphics::scale::Scale;
use crate::graphics::style::Clipping;
use crate::graphics::surface::{Surface, View};
use crate::graphics::{Colour, Label, Painter, Point, Rect};
use crate::library::prelude::*;

builtins! {
    /// Draws a matrix of heights as a surface, and gives the matrix that `trans3d` needs.
    ///
    /// - theta: how far round to walk, in degrees.
    /// - phi: how far above to look from, in degrees.
    ///
    /// > persp(volcano, theta = 30, phi = 25)
    "persp(x, y, z, xlim, ylim, zlim, xlab = NULL, ylab = NULL, zlab = NULL, main = NULL, sub = NULL, theta = 0, phi = 15, \
        r = sqrt(3), d = 1, scale = TRUE, expand = 1, col = \"white\", border = NULL, ltheta = -135, lphi = 0, shade = NA, \
        box = TRUE, axes = TRUE, nticks = 5, ticktype = \"simple\", ...)" => persp, generic, invisible;

    /// Where points in three dimensions fall in a plot from `persp`, for `points` and `lines`.
    ///
    /// > view <- persp(volcano)
    /// > points(trans3d(0.5, 0.5, 190, view))
    "trans3d(x, y, z, pmat)" => project;
}

/// The box that holds the surface, as it is seen.
struct Scene {
    limits: [[f64; 2]; 3],
    view: View,
}

fn persp(
    r: &mut Interpreter,
    x: Labelled<Option<Value>>,
    y: Labelled<Option<Value>>,
    z: Labelled<Option<Value>>,
    args: Args,
) -> Result<Value> {
    let title =
        |given: &Labelled<Option<Value>>, usual: &str| if given.value.is_some() { given.label() } else { usual.into() };
    let args = args.or("xlab", title(&x, "X")).or("ylab", title(&y, "Y")).or("zlab", title(&z, "Z"));
    let surface = read_surface(x.value, y.value, z.value)?;
    let scene = Scene::new(&surface, &args)?;
    let outline = Rect::around((0..8).map(|corner| scene.view.project(scene.corner(corner))));
    start_plot(r, [outline.left, outline.right], [outline.bottom, outline.top], &args.shared().with("asp", 1.0))?;
    let titles: Vec<_> =
        ["xlab", "ylab", "zlab"].iter().map(|name| Ok(args.labels(r, name)?.pop().flatten())).collect::<Result<_>>()?;
    let (mut painter, has_box) = (args.painter(r)?, args.need("box")?);
    if has_box {
        scene.draw_edges(&mut painter, Dashes::SOLID);
        if args.need("axes")? {
            let is_detailed = crate::eval::choose(&args.need("ticktype")?, &["simple", "detailed"])? == 1;
            let intervals = is_detailed.then_some(args.need::<usize>("nticks")?.clamp(1, 1000));
            (0..3).for_each(|axis| {
                scene.draw_axis(&mut painter.reaching(Clipping::Figure), axis, titles[axis].as_ref(), intervals)
            });
        }
    }
    scene.draw_facets(&mut painter, &surface, &args)?;
    if has_box {
        scene.draw_edges(&mut painter, Dashes::DOTTED);
    }
    annotate(r, &args.without(&["xlab", "ylab"]))?;
    Ok(Value::matrix((0..16).map(|i| scene.view.0[i % 4][i / 4]).collect::<Value>(), 4, 4))
}

impl Scene {
    fn new(surface: &Surface, args: &Args) -> Result<Scene> {
        let mut limits = [&surface.x, &surface.y, &surface.heights].map(finite_range);
        for (own, axis) in limits.iter_mut().zip(["x", "y", "z"]) {
            *own = args.limits(&format!("{axis}lim"))?.unwrap_or(*own);
            ensure!(own[0] < own[1] && (own[1] - own[0]).is_finite(), "invalid '{axis}' limits");
        }
        let halves = limits.map(|[low, high]| (high - low) / 2.0);
        let mut scales = if args.need("scale")? { halves } else { [finite_range(&halves)[1]; 3] }.map(f64::recip);
        scales[2] *= args.need::<f64>("expand")?;
        let (theta, phi, eye, strength): (f64, f64, f64, f64) =
            (args.need("theta")?, args.need("phi")?, args.need("r")?, args.need("d")?);
        ensure!(
            [theta, phi, eye, strength].iter().all(|x| x.is_finite()) && eye >= 0.0 && strength > 0.0,
            "invalid viewing parameters"
        );
        let upright =
            View::IDENTITY.translated(limits.map(|[low, high]| -low.midpoint(high))).scaled(scales).rotated(0, -90.0);
        let view =
            upright.rotated(1, -theta).rotated(0, phi).translated([0.0, 0.0, -eye - strength]).in_perspective(strength);
        Ok(Scene { limits, view })
    }

    /// Bit `i` of the number says which end of axis `i` the corner is at.
    fn corner(&self, number: usize) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.limits[axis][number >> axis & 1])
    }

    fn locate(&self, painter: &Painter, position: [f64; 3]) -> Point {
        painter.canvas.locate(self.view.project(position))
    }

    /// Whether the face of the box that is across `axis` and holds this corner looks away from the eye.
    fn is_far_face(&self, corner: usize, axis: usize) -> bool {
        let [origin, a, b] = [0, 1 << ((axis + 1) % 3), 1 << ((axis + 2) % 3)]
            .map(|step| self.view.project(self.corner(corner & 1 << axis | step)));
        ((a - origin).cross(b - origin) > 0.0) == (corner >> axis & 1 == 0)
    }

    /// The solid edges are those of the far faces, and the dotted ones are in front of the surface.
    fn draw_edges(&self, painter: &mut Painter, dashes: Dashes) {
        for (corner, axis) in (0..8)
            .flat_map(|corner| (0..3).map(move |axis| (corner, axis)))
            .filter(|(corner, axis)| corner >> axis & 1 == 0)
        {
            if (1..3).any(|step| self.is_far_face(corner, (axis + step) % 3)) == (dashes == Dashes::SOLID) {
                let ends = [corner, corner | 1 << axis].map(|end| self.locate(painter, self.corner(end)));
                painter.line(ends, painter.style.pen().dashed(dashes));
            }
        }
    }

    /// An arrow, or ticks at about this many intervals. The x and y axes meet at the lowest corner of the floor.
    fn draw_axis(&self, painter: &mut Painter, axis: usize, title: Option<&Label>, intervals: Option<usize>) {
        let position = |corner: &usize| self.view.project(self.corner(*corner));
        let order = |corner: &usize| if axis == 2 { position(corner).x } else { position(corner).y };
        let start = (0..4).min_by(|a, b| order(a).total_cmp(&order(b))).unwrap_or(0) & !(1 << axis);
        let [low, high] = self.limits[axis];
        let outside = |painter: &Painter, value: f64, distance: f64| {
            let mut at = self.corner(start);
            let opposite = self.corner(start ^ 7);
            (0..3).for_each(|other| at[other] += (at[other] - opposite[other]) * distance);
            at[axis] = value;
            self.locate(painter, at)
        };
        let (pen, [from, to]) =
            (painter.style.pen(), [0.1, 0.9].map(|share| outside(painter, low + share * (high - low), 0.03)));
        if let Some(intervals) = intervals {
            let ticks = Scale::between([low, high], false, intervals).tick_values(intervals);
            for (&value, label) in ticks.iter().zip(format_numbers(&ticks, 7)) {
                painter.line([0.0, 0.03].map(|distance| outside(painter, value, distance)), pen);
                painter.text(
                    &label.trim().into(),
                    Anchor::centred(outside(painter, value, 0.07)),
                    painter.style.tick_label,
                );
            }
        } else {
            painter.line([from, to], pen);
            painter.arrow_head(from, to, ArrowHead { length: 7.2, angle: 10.0 }, pen);
        }
        let anchor =
            Anchor::centred(outside(painter, low.midpoint(high), if intervals.is_some() { 0.14 } else { 0.06 }));
        let angle = ((to - from).angle() + 90.0).rem_euclid(180.0) - 90.0;
        title.into_iter().for_each(|title| painter.text(title, anchor.turned(angle), painter.style.axis_title));
    }

    /// From the furthest to the nearest, so that each hides those behind it.
    fn draw_facets(&self, painter: &mut Painter, surface: &Surface, args: &Args) -> Result<()> {
        let (fills, borders) = (args.cycle("col", Colour::WHITE)?, args.pens("border", painter.style.pen())?);
        let light = View::IDENTITY
            .rotated(0, -args.need::<f64>("lphi")?)
            .rotated(2, args.need("ltheta")?)
            .apply([0.0, -1.0, 0.0, 1.0]);
        let (shade, expansion) = (args.number("shade")?, args.need::<f64>("expand")?);
        let mut facets: Vec<(usize, [[f64; 3]; 4])> =
            surface.cells().map(|cell| cell.map(|corner| surface.node(corner))).enumerate().collect();
        let depth = |[[x, y, _], ..]: &[[f64; 3]; 4]| self.view.depth([*x, *y, 0.0]);
        facets.sort_by(|(_, a), (_, b)| depth(b).total_cmp(&depth(a)));
        for (i, corners) in facets {
            let fill = shade.map_or(fills.at(i), |shade| {
                let brightness = self.illumination(corners, light, expansion).powf(shade);
                Colour {
                    alpha: fills.at(i).alpha,
                    ..Colour::from_intensities(fills.at(i).intensities().map(|level| level * brightness))
                }
            });
            let outline = corners.into_iter().map(|corner| self.locate(painter, corner)).filter(|p| p.is_finite());
            painter.polygon(outline.collect(), Brush::solid(fill, borders(i)));
        }
        Ok(())
    }

    /// From 0 for a facet that faces away from the light to 1 for one that faces it.
    fn illumination(&self, corners: [[f64; 3]; 4], light: [f64; 4], expansion: f64) -> f64 {
        let diagonal = |from: usize| {
            [0, 1, 2].map(|axis| {
                (corners[from + 2][axis] - corners[from][axis]) / (self.limits[axis][1] - self.limits[axis][0])
                    * if axis == 2 { expansion } else { 1.0 }
            })
        };
        let (u, v) = (diagonal(0), diagonal(1));
        let normal =
            [0, 1, 2].map(|axis| u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]);
        let dot = |other: &[f64]| normal.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        (dot(&light) / dot(&normal).sqrt() + 1.0) / 2.0
    }
}

fn project(x: Numbers, y: Numbers, z: Numbers, matrix: Numbers) -> Result<Value> {
    ensure!(matrix.len() == 16, "non-conformable arguments");
    let view = View([0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|column| matrix[4 * column + row])));
    let projected = (0..x.len().max(y.len()).max(z.len()))
        .map(|i| view.project([&x, &y, &z].map(|values| super::args::recycled(values, i))));
    Ok(projected.collect::<Xy>().into_value())
}
