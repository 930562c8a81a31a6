//! Pages as pixels, for PNG and JPEG.

mod markers;
mod paths;

use crate::graphics::font::{Glyph, UNITS_PER_EM};
use crate::graphics::geometry::point;
use crate::graphics::page::{Item, Outline, Shape, Text};
use crate::graphics::{Colour, POINTS_PER_INCH, Page, Point, Rect};
use paths::{glyph_path, paint, path, skia_rect, stroke, strokes};
use rustc_hash::FxHashMap;
use std::io;
use tiny_skia::{FillRule, Mask, Paint, Path, PathBuilder, Pixmap, Transform};

/// The most pixels in an image, which take 1 GiB.
pub const MAX_PIXELS: f64 = (1 << 28) as f64;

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
            Outline::Rect(rect) => self.fill_pixels(self.snapped(*rect, self.clip), shape.fill),
            outline => {
                let (pixmap, mask) = self.target(bounds);
                path(outline)
                    .inspect(|path| pixmap.fill_path(path, &paint(shape.fill), FillRule::Winding, transform, mask));
            }
        }
        if shape.pen.is_visible() {
            let (stroke, paint, paths) = (stroke(shape.pen), paint(shape.pen.colour), strokes(shape, 1.0 / self.scale));
            let (pixmap, mask) = self.target(bounds);
            paths.iter().for_each(|path| pixmap.stroke_path(path, &paint, &stroke, transform, mask));
        }
    }

    fn fill_pixels(&mut self, area: Rect, colour: Colour) {
        let Some(rect) = skia_rect(area) else { return };
        if !colour.is_opaque() {
            return self.pixmap.fill_rect(
                rect,
                &Paint { anti_alias: false, ..paint(colour) },
                Transform::identity(),
                None,
            );
        }
        let ([left, right, low, high], width) = (area.edges().map(|edge| edge as usize), self.pixmap.width() as usize);
        let rows = self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(width);
        rows.take(high).skip(low).for_each(|row| row[left..right].fill(colour.channels()));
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
}
