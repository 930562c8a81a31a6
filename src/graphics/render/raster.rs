//! Pages as pixels, for PNG and JPEG.

use crate::graphics::font::{Glyph, UNITS_PER_EM};
use crate::graphics::geometry::point;
use crate::graphics::page::{Cap, Item, Join, Outline, Pen, Place, Shape, Text};
use crate::graphics::{Colour, POINTS_PER_INCH, Page, Point, Rect};
use rustc_hash::FxHashMap;
use skrifa::outline::OutlinePen;
use std::io;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

/// The most pixels in an image, which take 1 GiB.
pub const MAX_PIXELS: f64 = (1 << 28) as f64;

/// A repeated marker is drawn once for each of this many positions across a pixel, and as many down.
const SUBPIXELS: usize = 4;

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    pub rgba: Vec<u8>,
    pixels_per_inch: f64,
}

impl Image {
    pub fn of(page: &Page, pixels_per_inch: f64) -> io::Result<Image> {
        let scale = pixels_per_inch / POINTS_PER_INCH;
        let [width, height] = [page.size.x, page.size.y].map(|length| (length * scale).round().max(1.0) as u32);
        let mut surface =
            Surface::new(width, height, scale, point(0.0, height.into())).ok_or(io::ErrorKind::OutOfMemory)?;
        let [red, green, blue, alpha] = page.background.channels();
        surface.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
        surface.draw(&page.items);
        let rgba = if page.background.is_opaque() { surface.pixmap.take() } else { surface.pixmap.take_demultiplied() };
        Ok(Image { width, height, rgba, pixels_per_inch })
    }

    /// The image as it looks on white paper.
    pub fn on_white(mut self) -> Image {
        for pixel in self.rgba.as_chunks_mut().0.iter_mut().filter(|[.., alpha]: &&mut [u8; 4]| *alpha < 255) {
            let [red, green, blue, alpha] = *pixel;
            *pixel = Colour { red, green, blue, alpha }.over(Colour::WHITE).channels();
        }
        self
    }

    pub fn png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        let per_metre = (self.pixels_per_inch / 0.0254).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn jpeg(self, quality: u8) -> io::Result<Vec<u8>> {
        let [width, height] = [self.width, self.height].map(|side| u16::try_from(side).map_err(io::Error::other));
        let mut bytes = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, quality);
        encoder.set_density(jpeg_encoder::PixelDensity::dpi(self.pixels_per_inch.round() as u16));
        encoder
            .encode(&self.on_white().rgba, width?, height?, jpeg_encoder::ColorType::Rgba)
            .map_err(io::Error::other)?;
        Ok(bytes)
    }
}

struct Surface {
    pixmap: Pixmap,
    scale: f64,
    /// The pixel at which the page's origin is.
    origin: Point,
    /// In whole pixels, with y growing downwards.
    clip: Rect,
    /// Made only when a shape crosses the clip, since drawing through it is slow.
    mask: Option<Mask>,
    glyphs: FxHashMap<Glyph, Option<Path>>,
}

impl Surface {
    fn new(width: u32, height: u32, scale: f64, origin: Point) -> Option<Surface> {
        let clip = Rect::sized(point(width.into(), height.into()));
        Some(Surface {
            pixmap: Pixmap::new(width, height)?,
            scale,
            origin,
            clip,
            mask: None,
            glyphs: Default::default(),
        })
    }

    fn transform(&self) -> Transform {
        Transform::from_row(self.scale as f32, 0.0, 0.0, -self.scale as f32, self.origin.x as f32, self.origin.y as f32)
    }

    fn pixel(&self, p: Point) -> Point {
        self.origin + point(p.x, -p.y) * self.scale
    }

    fn pixels(&self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.pixel(corner)))
    }

    /// The whole pixels nearest to a rectangle, within `limit`.
    fn snapped(&self, rect: Rect, limit: Rect) -> Rect {
        let [left, right, low, high] = self.pixels(rect).edges().map(f64::round);
        Rect::from_edges([left.max(limit.left), right.min(limit.right), low.max(limit.bottom), high.min(limit.top)])
    }

    fn whole(&self) -> Rect {
        Rect::sized(point(self.pixmap.width().into(), self.pixmap.height().into()))
    }

    fn draw(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Clip(rect) => (self.clip, self.mask) = (self.snapped(*rect, self.whole()), None),
                Item::Shape(shape) => self.shape(shape),
                Item::Text(text) => self.text(text),
                Item::Markers { drawings, places } => self.markers(drawings, places),
            }
        }
    }

    /// The pixmap, with the mask if something inside `bounds` needs it.
    fn target(&mut self, bounds: Rect) -> (&mut Pixmap, Option<&Mask>) {
        let is_needed = self.clip != self.whole() && !self.clip.encloses(self.pixels(bounds));
        if is_needed && self.mask.is_none() {
            self.mask = Mask::new(self.pixmap.width(), self.pixmap.height());
            if let Some((mask, clip)) = self.mask.as_mut().zip(skia_rect(self.clip)) {
                mask.fill_path(&PathBuilder::from_rect(clip), FillRule::Winding, false, Transform::identity());
            }
        }
        (&mut self.pixmap, self.mask.as_ref().filter(|_| is_needed))
    }

    fn shape(&mut self, shape: &Shape) {
        let (transform, bounds) = (self.transform(), shape.outline.bounds().grown(shape.pen.width));
        match &shape.outline {
            _ if !shape.fill.is_visible() => {}
            // Whole pixels leave no seams between the cells of an image.
            Outline::Rect(rect) => {
                if let Some(pixels) = skia_rect(self.snapped(*rect, self.clip)) {
                    let paint = Paint { anti_alias: false, ..paint(shape.fill) };
                    self.pixmap.fill_rect(pixels, &paint, Transform::identity(), None);
                }
            }
            outline => {
                let (pixmap, mask) = self.target(bounds);
                path(outline)
                    .inspect(|path| pixmap.fill_path(path, &paint(shape.fill), FillRule::Winding, transform, mask));
            }
        }
        if shape.pen.is_visible() {
            let (stroke, paint) = (stroke(shape.pen), paint(shape.pen.colour));
            let (pixmap, mask) = self.target(bounds);
            strokes(shape).for_each(|path| pixmap.stroke_path(&path, &paint, &stroke, transform, mask));
        }
    }

    fn text(&mut self, text: &Text) {
        text.rule_shapes().for_each(|rule| self.shape(&rule));
        let (paint, mut glyphs) = (paint(text.colour), std::mem::take(&mut self.glyphs));
        for run in &text.runs {
            let bounds = Rect::around(text.bounds.grown(run.size / 3.0).corners().map(|corner| text.locate(corner)));
            // Letters are sharper when they stand on the edge of a pixel.
            let mut start = self.pixel(text.locate(run.start));
            if text.angle % 90.0 == 0.0 {
                start = point(start.x.round(), start.y.round());
            }
            let unit = (self.scale * run.size / UNITS_PER_EM) as f32;
            let line = Transform::from_translate(start.x as f32, start.y as f32).pre_rotate(-text.angle as f32);
            let (pixmap, mask) = self.target(bounds);
            for placed in run.font.place(&run.text) {
                if let Some(path) = glyphs.entry(placed.glyph).or_insert_with(|| glyph_path(placed.glyph)) {
                    let transform =
                        line.pre_scale(unit, -unit).pre_translate((placed.offset * UNITS_PER_EM) as f32, 0.0);
                    pixmap.fill_path(path, &paint, FillRule::Winding, transform, mask);
                }
            }
        }
        self.glyphs = glyphs;
    }

    fn markers(&mut self, drawings: &[Vec<Item>], places: &[Place]) {
        const LARGEST_STAMP: f64 = 64.0;
        let is_repetitive = places.len() > 2 * SUBPIXELS * SUBPIXELS * drawings.len();
        let reaches: Vec<f64> = drawings.iter().map(|drawing| (reach(drawing) * self.scale).ceil() + 2.0).collect();
        let mut stamps: Vec<Option<Stamp>> = Vec::new();
        stamps.resize_with(if is_repetitive { drawings.len() * SUBPIXELS * SUBPIXELS } else { 0 }, || None);
        for place in places {
            let (at, drawing) = (self.pixel(point(place.x.into(), place.y.into())), place.drawing as usize);
            if !self.clip.grown(reaches[drawing]).contains(at) {
                continue;
            }
            if is_repetitive && reaches[drawing] <= LARGEST_STAMP {
                let [x, y] = [at.x, at.y].map(|position| (position * SUBPIXELS as f64 + 1024.5) as usize);
                let phase = [x % SUBPIXELS, y % SUBPIXELS];
                let stamp = stamps[(drawing * SUBPIXELS + phase[0]) * SUBPIXELS + phase[1]]
                    .get_or_insert_with(|| Stamp::of(&drawings[drawing], self.scale, reaches[drawing], phase));
                self.stamp(stamp, [x, y].map(|subpixel| (subpixel / SUBPIXELS) as i32 - (1024 / SUBPIXELS) as i32));
            } else {
                let origin = std::mem::replace(&mut self.origin, at);
                self.draw(&drawings[drawing]);
                self.origin = origin;
            }
        }
    }

    fn stamp(&mut self, stamp: &Stamp, [x, y]: [i32; 2]) {
        let ([left, right, low, high], width) =
            (self.clip.edges().map(|edge| edge as i32), self.pixmap.width() as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for ink in &stamp.0 {
            let (column, row) = (x + i32::from(ink.x), y + i32::from(ink.y));
            if (left..right).contains(&column) && (low..high).contains(&row) {
                let pixel = &mut pixels[row as usize * width + column as usize];
                *pixel = blended(ink.colour, u32::from_le_bytes(*pixel)).to_le_bytes();
            }
        }
    }
}

/// The pixels of a marker that have any ink.
struct Stamp(Vec<Ink>);

struct Ink {
    x: i16,
    y: i16,
    /// Premultiplied, with alpha in the highest byte.
    colour: u32,
}

impl Stamp {
    fn of(drawing: &[Item], scale: f64, reach: f64, phase: [usize; 2]) -> Stamp {
        let [x, y] = phase.map(|steps| reach + steps as f64 / SUBPIXELS as f64);
        let side = 2 * reach as usize + 1;
        let Some(mut surface) = Surface::new(side as u32, side as u32, scale, point(x, y)) else {
            return Stamp(Vec::new());
        };
        surface.draw(drawing);
        let offset = |position: usize| position as i16 - reach as i16;
        let pixels = surface.pixmap.data().as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel)).enumerate();
        let inked = pixels.filter(|&(_, colour)| colour != 0);
        Stamp(inked.map(|(i, colour)| Ink { x: offset(i % side), y: offset(i / side), colour }).collect())
    }
}

/// One premultiplied pixel over another, two channels at a time.
#[inline]
fn blended(source: u32, destination: u32) -> u32 {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let faded = |channels: u32| {
        let product = (channels & ALTERNATE) * (255 - (source >> 24)) + 0x0080_0080;
        ((product + ((product >> 8) & ALTERNATE)) >> 8) & ALTERNATE
    };
    source.wrapping_add(faded(destination) | faded(destination >> 8) << 8)
}

/// How far from the origin a drawing has ink.
fn reach(drawing: &[Item]) -> f64 {
    let bounds = drawing.iter().map(|item| match item {
        Item::Shape(shape) => shape.outline.bounds().grown(shape.pen.width),
        Item::Text(text) => text.bounds.grown(text.bounds.height() / 2.0),
        _ => Rect::default(),
    });
    bounds.flat_map(Rect::edges).map(f64::abs).fold(0.0, f64::max)
}

fn skia_rect(rect: Rect) -> Option<tiny_skia::Rect> {
    let [left, right, low, high] = rect.edges().map(|edge| edge as f32);
    tiny_skia::Rect::from_ltrb(left, low, right, high).filter(|_| rect.has_area())
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.red, colour.green, colour.blue, colour.alpha);
    paint
}

fn stroke(pen: Pen) -> Stroke {
    Stroke {
        width: pen.width as f32,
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

/// A long line in pieces, since the time to fill a path that crosses itself grows with the square of its length.
fn strokes(shape: &Shape) -> Box<dyn Iterator<Item = Path> + '_> {
    const LONG: usize = 2000;
    const PIECE: usize = 16;
    match &shape.outline {
        Outline::Line(points)
            if points.len() > LONG && shape.pen.cap == Cap::Round && shape.pen.dash_lengths().is_empty() =>
        {
            let piece = |start: usize| polyline(&points[start..points.len().min(start + PIECE + 1)]).finish();
            Box::new((0..points.len()).step_by(PIECE).filter_map(piece))
        }
        outline => Box::new(path(outline).into_iter()),
    }
}

fn polyline(points: &[Point]) -> PathBuilder {
    let mut builder = PathBuilder::with_capacity(points.len() + 1, points.len());
    points.first().inspect(|p| builder.move_to(p.x as f32, p.y as f32));
    points.iter().skip(1).for_each(|p| builder.line_to(p.x as f32, p.y as f32));
    builder
}

fn path(outline: &Outline) -> Option<Path> {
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

fn glyph_path(glyph: Glyph) -> Option<Path> {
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
