//! Pages as PDF, with embedded fonts and text that can be searched and copied.

use crate::graphics::font::{Face, Glyph};
use crate::graphics::page::{Item, Outline, Pen, Place, Shape, Text};
use crate::graphics::{Colour, Page, Point};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

const CATALOGUE: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const RESOURCES: Ref = Ref::new(3);
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// Pages are compressed as they are added, so a long document takes little memory.
pub struct Document {
    pdf: Pdf,
    last_object: Ref,
    pages: Vec<Ref>,
    markers: Vec<Ref>,
    /// The alphas of fills and strokes that have been used together.
    opacities: BTreeSet<[u8; 2]>,
    /// The characters used from each face. A character's code in the file is its place here.
    characters: BTreeMap<Face, Vec<(char, Glyph)>>,
}

impl Default for Document {
    fn default() -> Document {
        let (pages, markers, opacities, characters) = Default::default();
        Document { pdf: Pdf::new(), last_object: RESOURCES, pages, markers, opacities, characters }
    }
}

impl Document {
    pub fn add(&mut self, page: &Page) -> io::Result<()> {
        let mut content = Content::new();
        let paper = Outline::Rect(crate::graphics::Rect::sized(page.size));
        self.shape(&mut content, &Shape::new(paper, page.background, Pen::NONE));
        content.save_state();
        self.items(&mut content, &page.items);
        content.restore_state();
        let (id, contents) = (self.reserve(), self.reserve());
        self.pdf.stream(contents, &compressed(&content.finish())?).filter(Filter::FlateDecode);
        let mut writer = self.pdf.page(id);
        writer.parent(PAGE_TREE).contents(contents).media_box(Rect::new(
            0.0,
            0.0,
            page.size.x as f32,
            page.size.y as f32,
        ));
        writer.pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self, title: &str) -> io::Result<Vec<u8>> {
        let characters = std::mem::take(&mut self.characters);
        let fonts: Vec<Ref> =
            characters.iter().map(|(&face, used)| self.font(face, used)).collect::<io::Result<_>>()?;
        let mut resources = self.pdf.indirect(RESOURCES).dict();
        resources
            .insert(Name(b"Font"))
            .dict()
            .pairs(characters.keys().map(|face| Name(face.name().as_bytes())).zip(fonts));
        let mut objects = resources.insert(Name(b"XObject")).dict();
        self.markers.iter().for_each(|&id| _ = objects.pair(Name(marker_name(id).as_bytes()), id));
        objects.finish();
        let mut states = resources.insert(Name(b"ExtGState")).dict();
        for &alphas in &self.opacities {
            let [fill, stroke] = alphas.map(|alpha| f32::from(alpha) / 255.0);
            states
                .insert(Name(opacity_name(alphas).as_bytes()))
                .dict()
                .pair(Name(b"ca"), fill)
                .pair(Name(b"CA"), stroke);
        }
        states.finish();
        resources.finish();
        let information = self.reserve();
        self.pdf.document_info(information).title(TextStr(title)).producer(TextStr("rstat"));
        self.pdf.catalog(CATALOGUE).pages(PAGE_TREE);
        self.pdf.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        Ok(self.pdf.finish())
    }

    fn reserve(&mut self) -> Ref {
        self.last_object = self.last_object.next();
        self.last_object
    }

    fn items(&mut self, content: &mut Content, items: &[Item]) {
        for item in items {
            match item {
                Item::Clip(rect) => {
                    trace(content.restore_state().save_state(), &Outline::Rect(*rect));
                    content.clip_nonzero().end_path();
                }
                Item::Shape(shape) => self.shape(content, shape),
                Item::Text(text) => self.text(content, text),
                Item::Markers { drawings, places } => self.markers(content, drawings, places),
            }
        }
    }

    /// Starts a state of its own, which the caller ends.
    fn set_colours(&mut self, content: &mut Content, fill: Colour, stroke: Colour) {
        let intensities = |colour: Colour| colour.intensities().map(|intensity| (intensity * 1e3).round() as f32 / 1e3);
        content.save_state();
        if fill.is_visible() {
            let [red, green, blue] = intensities(fill);
            content.set_fill_rgb(red, green, blue);
        }
        if stroke.is_visible() {
            let [red, green, blue] = intensities(stroke);
            content.set_stroke_rgb(red, green, blue);
        }
        let alphas = [fill, stroke].map(|colour| if colour.is_visible() { colour.alpha } else { 255 });
        if alphas != [255; 2] {
            self.opacities.insert(alphas);
            content.set_parameters(Name(opacity_name(alphas).as_bytes()));
        }
    }

    fn shape(&mut self, content: &mut Content, shape: &Shape) {
        let Shape { ref outline, fill, pen, .. } = *shape;
        self.set_colours(content, fill, pen.colour);
        if pen.is_visible() {
            let cap =
                [LineCapStyle::RoundCap, LineCapStyle::ButtCap, LineCapStyle::ProjectingSquareCap][pen.cap as usize];
            let join =
                [LineJoinStyle::RoundJoin, LineJoinStyle::MiterJoin, LineJoinStyle::BevelJoin][pen.join as usize];
            content.set_line_width(pen.width as f32).set_line_cap(cap).set_line_join(join);
            content.set_dash_pattern(pen.dash_lengths(), 0.0);
        }
        trace(content, outline);
        match (fill.is_visible(), pen.is_visible()) {
            (true, true) => content.fill_nonzero_and_stroke(),
            (true, false) => content.fill_nonzero(),
            (false, true) => content.stroke(),
            (false, false) => content.end_path(),
        };
        content.restore_state();
    }

    fn markers(&mut self, content: &mut Content, drawings: &[Vec<Item>], places: &[Place]) {
        const REACH: f32 = 10_000.0;
        let mut define = |drawing: &Vec<Item>| {
            let (id, mut form) = (self.reserve(), Content::new());
            self.items(&mut form, drawing);
            let bounds = Rect::new(-REACH, -REACH, REACH, REACH);
            self.pdf.form_xobject(id, &form.finish()).bbox(bounds).pair(Name(b"Resources"), RESOURCES);
            self.markers.push(id);
            marker_name(id)
        };
        let names: Vec<String> = drawings.iter().map(&mut define).collect();
        for place in places {
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, rounded(place.x.into()), rounded(place.y.into())]);
            content.x_object(Name(names[place.drawing as usize].as_bytes())).restore_state();
        }
    }

    fn text(&mut self, content: &mut Content, text: &Text) {
        text.rule_shapes().for_each(|rule| self.shape(content, &rule));
        self.set_colours(content, text.colour, Colour::TRANSPARENT);
        let turn = Point::polar(1.0, text.angle);
        let [cos, sin] = [turn.x, turn.y].map(|ratio| (ratio * 1e5).round() as f32 / 1e5);
        for run in &text.runs {
            let (start, glyphs) = (text.locate(run.start), run.font.place(&run.text).collect::<Vec<_>>());
            content.begin_text().set_text_matrix([cos, sin, -sin, cos, rounded(start.x), rounded(start.y)]);
            let mut end = 0.0;
            for stretch in glyphs.chunk_by(|a, b| a.glyph.face == b.glyph.face) {
                content.set_font(Name(stretch[0].glyph.face.name().as_bytes()), run.size as f32);
                let mut shown = content.show_positioned();
                let mut items = shown.items();
                for placed in stretch {
                    let kerning = ((end - placed.offset) * 1000.0).round();
                    if kerning != 0.0 {
                        items.adjust(kerning as f32);
                    }
                    items.show(Str(&self.code(placed.character, placed.glyph).to_be_bytes()));
                    end = placed.offset + placed.glyph.width();
                }
            }
            content.end_text();
        }
        content.restore_state();
    }

    fn code(&mut self, character: char, glyph: Glyph) -> u16 {
        let used = self.characters.entry(glyph.face).or_insert_with(|| vec![('\u{FFFD}', Glyph { id: 0, ..glyph })]);
        let position = used.iter().position(|&(known, _)| known == character).unwrap_or_else(|| {
            used.push((character, glyph));
            used.len() - 1
        });
        u16::try_from(position).unwrap_or(0)
    }

    fn font(&mut self, face: Face, used: &[(char, Glyph)]) -> io::Result<Ref> {
        let [id, glyphs, descriptor, file, glyph_map, text_map] = [(); 6].map(|()| self.reserve());
        let name = Name(face.name().as_bytes());
        let mut font = self.pdf.type0_font(id);
        font.base_font(name).encoding_predefined(Name(b"Identity-H")).descendant_font(glyphs).to_unicode(text_map);
        font.finish();
        let mut font = self.pdf.cid_font(glyphs);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.cid_to_gid_map_stream(glyph_map);
        font.widths().consecutive(0, used.iter().map(|(_, glyph)| (glyph.width() * 1000.0).round() as f32));
        font.finish();
        let mut metrics = self.pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-550.0, -310.0, 1350.0, 1050.0)).font_file2(file);
        metrics.italic_angle(0.0).ascent(905.0).descent(-212.0).cap_height(688.0).stem_v(80.0);
        metrics.finish();
        let length = face.bytes().len() as i32;
        self.pdf.stream(file, &compressed(face.bytes())?).filter(Filter::FlateDecode).pair(Name(b"Length1"), length);
        self.pdf.stream(glyph_map, &used.iter().flat_map(|(_, glyph)| glyph.id.to_be_bytes()).collect::<Vec<u8>>());
        let mut texts = UnicodeCmap::new(Name(b"Text"), IDENTITY);
        (0..=u16::MAX).zip(used).for_each(|(code, &(character, _))| texts.pair(code, character));
        self.pdf.cmap(text_map, &texts.finish());
        Ok(id)
    }
}

fn marker_name(id: Ref) -> String {
    format!("M{}", id.get())
}

fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("A{fill}.{stroke}")
}

fn rounded(length: f64) -> f32 {
    (length * 100.0).round() as f32 / 100.0
}

fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn trace(content: &mut Content, outline: &Outline) {
    /// The length of the handles of a Bézier curve that is nearly a quarter of a unit circle.
    const HANDLE: f64 = 0.5523;
    match *outline {
        Outline::Line(ref points) | Outline::Polygon(ref points) => {
            points.iter().take(1).for_each(|p| _ = content.move_to(rounded(p.x), rounded(p.y)));
            points.iter().skip(1).for_each(|p| _ = content.line_to(rounded(p.x), rounded(p.y)));
        }
        Outline::Rect(rect) => {
            content.rect(rounded(rect.left), rounded(rect.bottom), rounded(rect.width()), rounded(rect.height()));
        }
        Outline::Circle { centre, radius } => {
            content.move_to(rounded(centre.x + radius), rounded(centre.y));
            for start in [0.0, 90.0, 180.0, 270.0] {
                let (from, to) = (Point::polar(radius, start), Point::polar(radius, start + 90.0));
                let [a, b, end] = [from + to * HANDLE, to + from * HANDLE, to].map(|p| centre + p);
                content.cubic_to(
                    rounded(a.x),
                    rounded(a.y),
                    rounded(b.x),
                    rounded(b.y),
                    rounded(end.x),
                    rounded(end.y),
                );
            }
        }
    }
    if let Outline::Polygon(_) | Outline::Circle { .. } = outline {
        content.close_path();
    }
}
