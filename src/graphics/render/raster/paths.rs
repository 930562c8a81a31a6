//! Outlines, pens and glyphs as tiny-skia takes them.

use crate::graphics::font::Glyph;
use crate::graphics::page::{Cap, Join, Outline, Pen, Shape};
use crate::graphics::{Colour, Point, Rect};
use skrifa::outline::OutlinePen;
use tiny_skia::{LineCap, LineJoin, Paint, Path, PathBuilder, Stroke, StrokeDash};

pub fn skia_rect(rect: Rect) -> Option<tiny_skia::Rect> {
    let [left, right, low, high] = rect.edges().map(|edge| edge as f32);
    tiny_skia::Rect::from_ltrb(left, low, right, high).filter(|_| rect.has_area())
}

pub fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.red, colour.green, colour.blue, colour.alpha);
    paint
}

pub fn stroke(pen: Pen) -> Stroke {
    Stroke {
        // Anything wider would cover the page all the same.
        width: pen.width.min(2000.0) as f32,
        miter_limit: 10.0,
        line_cap: [LineCap::Round, LineCap::Butt, LineCap::Square][pen.cap as usize],
        line_join: match pen.join {
            Join::Round => LineJoin::Round,
            Join::Mitre => LineJoin::Miter,
            Join::Bevel => LineJoin::Bevel,
        },
        dash: StrokeDash::new(pen.dash_lengths(), 0.0),
    }
}

/// The paths that draw a shape's edge, on a surface whose pixels are `pixel` points wide. A long line
/// comes in pieces, since the time to fill a path that crosses itself grows with the square of its length.
pub fn strokes(shape: &Shape, pixel: f64) -> Vec<Path> {
    const LONG: usize = 2000;
    const PIECE: usize = 16;
    let is_plain = shape.pen.cap == Cap::Round && shape.pen.dash_lengths().is_empty();
    match &shape.outline {
        Outline::Line(points) if points.len() > LONG && is_plain => {
            let points = thinned(points, pixel / 2.0);
            let piece = |start: usize| polyline(&points[start..points.len().min(start + PIECE + 1)]).finish();
            (0..points.len()).step_by(PIECE).filter_map(piece).collect()
        }
        outline => path(outline).into_iter().collect(),
    }
}

/// Of each run of points in one narrow column, only the ends and the extremes show (Jugel and others, 2014).
fn thinned(points: &[Point], column: f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for run in points.chunk_by(|a, b| (a.x / column) as i64 == (b.x / column) as i64) {
        let by_height = |a: &usize, b: &usize| run[*a].y.total_cmp(&run[*b].y);
        let [lowest, highest] =
            [(0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height)].map(|i| i.unwrap_or(0));
        kept.extend([0, lowest.min(highest), lowest.max(highest), run.len() - 1].map(|i| run[i]));
    }
    kept.dedup();
    kept
}

fn polyline(points: &[Point]) -> PathBuilder {
    let mut builder = PathBuilder::with_capacity(points.len() + 1, points.len());
    points.first().inspect(|p| builder.move_to(p.x as f32, p.y as f32));
    points.iter().skip(1).for_each(|p| builder.line_to(p.x as f32, p.y as f32));
    builder
}

pub fn path(outline: &Outline) -> Option<Path> {
    let mut builder = match outline {
        Outline::Line(points) => return polyline(points).finish(),
        Outline::Circle { centre, radius } => {
            return PathBuilder::from_circle(centre.x as f32, centre.y as f32, *radius as f32);
        }
        Outline::Polygon(corners) => polyline(corners),
        Outline::Rect(rect) => polyline(&rect.corners()),
    };
    builder.close();
    builder.finish()
}

pub fn glyph_path(glyph: Glyph) -> Option<Path> {
    let mut tracer = Tracer(PathBuilder::new());
    glyph.trace(&mut tracer)?;
    tracer.0.finish()
}

struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
