//! Adding lines, shapes, markers and text to the page. Positions here are on the page.

use super::geometry::{hatching, point};
use super::label::{Anchor, Lettering};
use super::marker::Marker;
use super::page::{Dashes, Item, Outline, Pen, Place, Role, Shape, Text};
use super::style::{Clipping, Style, TextStyle};
use super::{Canvas, Colour, Label, POINTS_PER_INCH, PlotError, Point, Rect, Side};
use rustc_hash::FxHashMap;

/// A canvas that has a plot, and the style of one call.
pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub style: Style,
}

/// How the inside and the edge of a shape are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub fill: Colour,
    /// Lines in the colour of the fill, in place of a solid one.
    pub shading: Option<Shading>,
    pub border: Pen,
}

#[derive(Clone, Copy, Debug)]
pub struct Shading {
    pub lines_per_inch: f64,
    pub angle: f64,
}

impl Brush {
    pub fn solid(fill: Colour, border: Pen) -> Brush {
        Brush { fill, shading: None, border }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ArrowHead {
    pub length: f64,
    /// Degrees between the shaft and each barb.
    pub angle: f64,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, style: Style) -> Result<Painter<'a>, PlotError> {
        canvas.check()?;
        Ok(Painter { canvas, style })
    }

    /// A painter that may also draw in a wider region, such as the margins.
    pub fn reaching(&mut self, clipping: Clipping) -> Painter<'_> {
        let clipping = if clipping > self.style.clipping { clipping } else { self.style.clipping };
        Painter { canvas: self.canvas, style: Style { clipping, ..self.style.clone() } }
    }

    /// The region in which drawing shows.
    pub fn clip(&self) -> Rect {
        match self.style.clipping {
            Clipping::Plot => self.canvas.custom_clip.unwrap_or(self.canvas.regions.plot),
            Clipping::Figure => self.canvas.regions.figure,
            Clipping::Device => self.canvas.regions.device,
        }
    }

    /// What lies beyond this is cut off at once, so that no renderer meets a line that is miles long.
    fn horizon(&self) -> Rect {
        self.canvas.regions.device.grown(2.0 * POINTS_PER_INCH)
    }

    pub fn add(&mut self, item: Item) {
        let clip = self.clip();
        let is_new_clip = self.canvas.current_clip.replace(clip) != Some(clip);
        self.canvas.overlays = false;
        if let Some(page) = &mut self.canvas.page {
            page.items.extend(is_new_clip.then_some(Item::Clip(clip)));
            page.items.push(item);
        }
    }

    pub fn shape(&mut self, shape: Shape) {
        let pen = if shape.pen.is_visible() { shape.pen } else { Pen::NONE };
        if pen.is_visible() || shape.fill.is_visible() {
            self.add(Item::Shape(Shape { pen, ..shape }));
        }
    }

    /// A line through the points, with a gap at each that is not finite.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let (horizon, mut stretch, mut previous) = (self.horizon(), Vec::new(), None);
        for to in points {
            let from = std::mem::replace(&mut previous, to.is_finite().then_some(to));
            let visible = from.zip(previous).and_then(|(from, to)| horizon.clip_segment(from, to));
            if let Some([start, end]) = visible {
                stretch.extend(stretch.is_empty().then_some(start));
                stretch.push(end);
            }
            if !stretch.is_empty() && !horizon.contains(to) {
                self.shape(Shape::line(std::mem::take(&mut stretch), pen));
            }
        }
        if !stretch.is_empty() {
            self.shape(Shape::line(stretch, pen));
        }
    }

    /// The barbs at the `tip` of a shaft that comes from `tail`.
    pub fn arrow_head(&mut self, tail: Point, tip: Point, head: ArrowHead, pen: Pen) {
        let barb = |turn: f64| tip + Point::polar(head.length, (tail - tip).angle() + turn);
        self.line([barb(head.angle), tip, barb(-head.angle)], pen);
    }

    pub fn polygon(&mut self, corners: Vec<Point>, brush: Brush) {
        let corners = self.horizon().clip_polygon(corners);
        if corners.len() > 1 {
            let fill = self.shade(&corners, brush);
            self.shape(Shape::new(Outline::Polygon(corners), fill, brush.border));
        }
    }

    /// The rectangle with these opposite corners, unless one is missing.
    pub fn rect(&mut self, a: Point, b: Point, brush: Brush) {
        let rect = Rect::between(self.horizon().nearest(a), self.horizon().nearest(b));
        if a.is_finite() && b.is_finite() {
            let fill = self.shade(&rect.corners(), brush);
            self.shape(Shape::new(Outline::Rect(rect), fill, brush.border));
        }
    }

    /// Draws any shading, and gives the solid fill that remains to be drawn.
    fn shade(&mut self, corners: &[Point], brush: Brush) -> Colour {
        const DENSEST: f64 = 1000.0;
        let Some(Shading { lines_per_inch, angle }) = brush.shading else { return brush.fill };
        if lines_per_inch > 0.0 && angle.is_finite() {
            for ends in hatching(corners, POINTS_PER_INCH / lines_per_inch.min(DENSEST), angle) {
                self.shape(Shape::line(ends, brush.border.coloured(brush.fill)));
            }
        }
        Colour::TRANSPARENT
    }

    pub fn markers(&mut self, markers: impl IntoIterator<Item = (Point, Marker)>) {
        let (mut drawings, mut places, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        let (horizon, mut latest) = (self.horizon(), None);
        for (at, marker) in markers.into_iter().filter(|(at, marker)| horizon.contains(*at) && marker.scale > 0.0) {
            let drawing = match latest {
                Some((previous, drawing)) if previous == marker => drawing,
                _ => *known.entry(marker.key()).or_insert_with(|| {
                    drawings.push(self.marker_drawing(marker));
                    drawings.len() as u32 - 1
                }),
            };
            latest = Some((marker, drawing));
            places.push(Place { x: at.x as f32, y: at.y as f32, drawing });
        }
        if !places.is_empty() {
            self.add(Item::Markers { drawings, places });
        }
    }

    fn marker_drawing(&self, marker: Marker) -> Vec<Item> {
        let lettering = self.lettering(TextStyle { scale: marker.scale, colour: marker.colour, ..self.style.text() });
        let size = self.canvas.paper.point_size * self.style.scale * marker.scale;
        marker.drawing(size.min(1e5), lettering, self.style.pen().dashed(Dashes::SOLID))
    }

    /// The marker that a point has unless the call says otherwise.
    pub fn default_marker(&self) -> Marker {
        let Style { symbol, colour, line_width, .. } = self.style;
        Marker { symbol, colour, fill: Colour::TRANSPARENT, scale: 1.0, line_width }
    }

    pub fn lettering(&self, text: TextStyle) -> Lettering {
        self.canvas.lettering(&self.style, text)
    }

    pub fn text(&mut self, label: &Label, anchor: Anchor, text: TextStyle) {
        self.text_as(Role::Data, label, anchor, text);
    }

    pub(super) fn text_as(&mut self, role: Role, label: &Label, anchor: Anchor, text: TextStyle) {
        let lettering = self.lettering(text);
        if self.horizon().contains(anchor.at) && text.colour.is_visible() && (0.1..1e5).contains(&lettering.size) {
            label
                .set(anchor, lettering)
                .into_iter()
                .for_each(|line| self.add(Item::Text(Box::new(Text { role, ..line }))));
        }
    }

    /// The anchor for a label on one side of a point, `offset` lines away.
    pub fn beside(&self, at: Point, side: Side, offset: f64) -> Anchor {
        const THIRD: f64 = 1.0 / 3.0;
        let adjust = [point(0.5, 0.5 + THIRD), point(1.0, THIRD), point(0.5, 0.0), point(0.0, THIRD)][side as usize];
        Anchor::adjusted(at + side.outward() * (offset * self.canvas.character_size().y), adjust.x, adjust.y)
    }
}
