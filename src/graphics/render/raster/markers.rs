//! Markers as pixels. One that is repeated is drawn once, and then stamped.

use super::Surface;
use crate::graphics::geometry::point;
use crate::graphics::page::{Item, Place};
use crate::graphics::{Colour, Point, Rect};

/// A stamp is made for each of this many positions across a pixel, and as many down.
const SUBPIXELS: usize = 4;

/// In pixels from the middle.
const LARGEST_STAMP: f64 = 64.0;

/// Markers that vary more than this, other than in colour, are each drawn afresh.
const MOST_FORMS: usize = 64;

/// Fewer places than this do not repay the making of stamps.
const FEWEST_PLACES: usize = 64;

/// The stamps of a drawing. If it has only one colour they are white, and serve for any.
struct Form {
    drawing: Vec<Item>,
    stamps: [Option<Vec<Ink>>; SUBPIXELS * SUBPIXELS],
}

/// A pixel of a stamp.
struct Ink {
    x: i16,
    y: i16,
    /// Premultiplied, with alpha in the highest byte.
    colour: u32,
}

/// How one drawing gets onto the surface.
struct Method {
    /// In pixels from the middle.
    reach: f64,
    form: Option<usize>,
    tint: Option<Colour>,
}

impl Surface {
    pub(super) fn markers(&mut self, drawings: &[Vec<Item>], places: &[Place]) {
        let mut forms: Vec<Form> = Vec::new();
        let method = |drawing: &Vec<Item>| {
            let (reach, (drawing, tint)) = ((reach(drawing) * self.scale).ceil() + 2.0, whitened(drawing.clone()));
            let mut form = forms.iter().position(|form| form.drawing == drawing);
            if form.is_none() && forms.len() < MOST_FORMS && reach <= LARGEST_STAMP && places.len() >= FEWEST_PLACES {
                form = Some(forms.len());
                forms.push(Form { drawing, stamps: Default::default() });
            }
            Method { reach, form, tint }
        };
        let methods: Vec<Method> = drawings.iter().map(method).collect();
        for place in places {
            let (at, method) = (self.pixel(point(place.x.into(), place.y.into())), &methods[place.drawing as usize]);
            match method.form {
                _ if !self.clip.grown(method.reach).contains(at) => {}
                Some(form) => self.stamp(&mut forms[form], method, at),
                None => {
                    let origin = std::mem::replace(&mut self.origin, at);
                    self.draw(&drawings[place.drawing as usize]);
                    self.origin = origin;
                }
            }
        }
    }

    fn stamp(&mut self, form: &mut Form, method: &Method, at: Point) {
        let steps = [at.x, at.y].map(|position| (position * SUBPIXELS as f64).round() as i32);
        let [x, y] = steps.map(|steps| steps.div_euclid(SUBPIXELS as i32));
        let phase = steps.map(|steps| steps.rem_euclid(SUBPIXELS as i32) as usize);
        let stamp = &mut form.stamps[phase[0] * SUBPIXELS + phase[1]];
        let inks =
            stamp.get_or_insert_with(|| inks(&form.drawing, self.scale, method.reach, phase).unwrap_or_default());
        let ([left, right, low, high], width) =
            (self.clip.edges().map(|edge| edge as i32), self.pixmap.width() as usize);
        let (pixels, tint) = (
            self.pixmap.data_mut().as_chunks_mut::<4>().0,
            method.tint.map(|tint| u32::from_le_bytes(tint.channels())),
        );
        for ink in inks {
            let (column, row, alpha) = (x + i32::from(ink.x), y + i32::from(ink.y), ink.colour >> 24);
            if (left..right).contains(&column) && (low..high).contains(&row) {
                let (pixel, colour) = (
                    &mut pixels[row as usize * width + column as usize],
                    tint.map_or(ink.colour, |tint| faded(tint, alpha)),
                );
                *pixel = colour.wrapping_add(faded(u32::from_le_bytes(*pixel), 255 - alpha)).to_le_bytes();
            }
        }
    }
}

/// A drawing that has only one colour in white, with that colour. Any other stays as it is.
fn whitened(mut drawing: Vec<Item>) -> (Vec<Item>, Option<Colour>) {
    let mut colours: Vec<&mut Colour> = Vec::new();
    for item in &mut drawing {
        match item {
            Item::Shape(shape) => colours.extend([&mut shape.fill, &mut shape.pen.colour]),
            Item::Text(text) => colours.push(&mut text.colour),
            _ => {}
        }
    }
    colours.retain(|colour| colour.is_visible());
    let tint = colours
        .first()
        .map(|first| first.opaque())
        .filter(|&tint| colours.iter().all(|colour| colour.opaque() == tint));
    if tint.is_some() {
        colours.into_iter().for_each(|colour| *colour = Colour { alpha: colour.alpha, ..Colour::WHITE });
    }
    (drawing, tint)
}

fn inks(drawing: &[Item], scale: f64, reach: f64, phase: [usize; 2]) -> Option<Vec<Ink>> {
    let [x, y] = phase.map(|steps| reach + steps as f64 / SUBPIXELS as f64);
    let side = 2 * reach as usize + 1;
    let mut surface = Surface::new(side as u32, side as u32, scale, point(x, y))?;
    surface.draw(drawing);
    let offset = |position: usize| position as i16 - reach as i16;
    let pixels = surface.pixmap.data().as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel)).enumerate();
    let inked = pixels.filter(|&(_, colour)| colour != 0);
    Some(inked.map(|(i, colour)| Ink { x: offset(i % side), y: offset(i / side), colour }).collect())
}

/// Each channel of a pixel times `share` over 255, two channels at a time.
#[inline]
fn faded(pixel: u32, share: u32) -> u32 {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let scaled = |channels: u32| {
        let product = (channels & ALTERNATE) * share + 0x0080_0080;
        ((product + ((product >> 8) & ALTERNATE)) >> 8) & ALTERNATE
    };
    scaled(pixel) | scaled(pixel >> 8) << 8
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
