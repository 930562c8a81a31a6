//! Pages as SVG, with text that stays text.

use crate::graphics::font::{Face, Family};
use crate::graphics::page::{Cap, Item, Join, Outline, Pen, Run, Shape, Text};
use crate::graphics::{Colour, Page, Point};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fonts {
    /// For a file that must look the same anywhere.
    Embedded,
    /// For a picture among many in a web page, whose reader has a font of the same widths.
    Named,
}

/// `prefix` starts each identifier, so that several pictures can share one web page.
pub fn render(page: &Page, fonts: Fonts, prefix: &str) -> String {
    let mut svg = Svg { out: String::new(), prefix, top: page.size.y, identifiers: 0, faces: BTreeSet::new() };
    // Writing to a string cannot fail.
    let _ = svg.page(page, fonts);
    svg.out
}

struct Svg<'a> {
    out: String,
    prefix: &'a str,
    /// The y of the page at which SVG's is zero.
    top: f64,
    identifiers: usize,
    faces: BTreeSet<Face>,
}

impl Svg<'_> {
    fn page(&mut self, page: &Page, fonts: Fonts) -> fmt::Result {
        let (width, height) = (Number(page.size.x), Number(page.size.y));
        write!(self.out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" "#)?;
        writeln!(
            self.out,
            r#"viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" xml:space="preserve">"#
        )?;
        writeln!(self.out, r#"<rect width="100%" height="100%"{}/>"#, Painted("fill", page.background))?;
        self.out.push_str("<g>\n");
        self.items(&page.items)?;
        self.out.push_str("</g>\n");
        for face in self.faces.iter().filter(|_| fonts == Fonts::Embedded) {
            let (name, file) = (face.name(), BASE64_STANDARD.encode(face.bytes()));
            let weight = if name.contains("Bold") { "bold" } else { "normal" };
            let slant = if name.contains("Italic") { "italic" } else { "normal" };
            write!(self.out, "<style>@font-face{{font-family:{};", family_of(*face))?;
            writeln!(
                self.out,
                "font-weight:{weight};font-style:{slant};src:url(data:font/ttf;base64,{file})}}</style>"
            )?;
        }
        writeln!(self.out, "</svg>")
    }

    fn items(&mut self, items: &[Item]) -> fmt::Result {
        let prefix = self.prefix;
        for item in items {
            match item {
                Item::Clip(rect) => {
                    self.identifiers += 1;
                    write!(self.out, "</g>\n<clipPath id=\"{prefix}{}\">", self.identifiers)?;
                    self.outline(&Outline::Rect(*rect))?;
                    writeln!(self.out, "/></clipPath>\n<g clip-path=\"url(#{prefix}{})\">", self.identifiers)?;
                }
                Item::Shape(shape) => self.shape(shape)?,
                Item::Text(text) => self.text(text)?,
                Item::Markers { drawings, places } => {
                    let (first, top) = (self.identifiers + 1, std::mem::take(&mut self.top));
                    for drawing in drawings {
                        self.identifiers += 1;
                        writeln!(self.out, "<defs><g id=\"{prefix}{}\">", self.identifiers)?;
                        self.items(drawing)?;
                        self.out.push_str("</g></defs>\n");
                    }
                    self.top = top;
                    for place in places {
                        let (id, x, y) =
                            (first + place.drawing as usize, Number(place.x.into()), Number(top - f64::from(place.y)));
                        writeln!(self.out, r##"<use href="#{prefix}{id}" x="{x}" y="{y}"/>"##)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn flipped(&self, p: Point) -> (Number, Number) {
        (Number(p.x), Number(self.top - p.y))
    }

    /// Opens the element for an outline.
    fn outline(&mut self, outline: &Outline) -> fmt::Result {
        let (element, points) = match outline {
            Outline::Line(points) => ("polyline", points),
            Outline::Polygon(corners) => ("polygon", corners),
            // A `rect` of no height would lose its border.
            Outline::Rect(rect) => ("polygon", &rect.corners().into()),
            Outline::Circle { centre, radius } => {
                let (x, y) = self.flipped(*centre);
                return write!(self.out, r#"<circle cx="{x}" cy="{y}" r="{}""#, Number(*radius));
            }
        };
        write!(self.out, "<{element} points=\"")?;
        for (i, &p) in points.iter().enumerate() {
            let (x, y) = self.flipped(p);
            write!(self.out, "{}{x},{y}", if i > 0 { " " } else { "" })?;
        }
        self.out.write_char('"')
    }

    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        self.outline(&shape.outline)?;
        write!(self.out, "{}", Painted("fill", shape.fill))?;
        if shape.pen.is_visible() {
            self.pen(shape.pen)?;
        } else if let Outline::Rect(_) = shape.outline {
            self.out.push_str(r#" shape-rendering="crispEdges""#);
        }
        writeln!(self.out, "/>")
    }

    fn pen(&mut self, pen: Pen) -> fmt::Result {
        write!(self.out, r#"{} stroke-width="{}""#, Painted("stroke", pen.colour), Number(pen.width))?;
        let dashes: Vec<String> = pen.dash_lengths().iter().map(|&length| Number(length.into()).to_string()).collect();
        if !dashes.is_empty() {
            write!(self.out, r#" stroke-dasharray="{}""#, dashes.join(" "))?;
        }
        self.out.push_str(match pen.cap {
            Cap::Round => "",
            Cap::Butt => r#" stroke-linecap="butt""#,
            Cap::Square => r#" stroke-linecap="square""#,
        });
        self.out.write_str(match pen.join {
            Join::Round => "",
            Join::Mitre => r#" stroke-linejoin="miter""#,
            Join::Bevel => r#" stroke-linejoin="bevel""#,
        })
    }

    fn text(&mut self, text: &Text) -> fmt::Result {
        text.rule_shapes().try_for_each(|rule| self.shape(&rule))?;
        text.runs.iter().try_for_each(|run| self.run(text, run))
    }

    fn run(&mut self, text: &Text, run: &Run) -> fmt::Result {
        self.faces.extend(run.font.place(&run.text).map(|placed| placed.glyph.face));
        let (x, y) = self.flipped(text.locate(run.start));
        let families = match run.font.family {
            Family::Sans => "Arimo,Helvetica,Arial,DejaVuSans,sans-serif",
            Family::Serif => "Tinos,Times,Arimo,DejaVuSans,serif",
            Family::Mono => "Cousine,Courier,Arimo,DejaVuSans,monospace",
        };
        write!(self.out, r#"<text x="{x}" y="{y}" font-size="{}" font-family="{families}""#, Number(run.size))?;
        self.out.push_str(if run.font.is_bold { r#" font-weight="bold""# } else { "" });
        self.out.push_str(if run.font.is_italic { r#" font-style="italic""# } else { "" });
        if text.angle != 0.0 {
            write!(self.out, r#" transform="rotate({} {x} {y})""#, Number(-text.angle))?;
        }
        writeln!(self.out, "{}>{}</text>", Painted("fill", text.colour), Escaped(&run.text))
    }
}

fn family_of(face: Face) -> &'static str {
    face.name().split('-').next().unwrap_or_default()
}

/// To a hundredth of a point.
#[derive(Clone, Copy)]
struct Number(f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut buffer = zmij::Buffer::new();
        let text = buffer.format((self.0 * 100.0).round() / 100.0 + 0.0);
        f.write_str(text.strip_suffix(".0").unwrap_or(text))
    }
}

/// The attributes that give a fill or a stroke its colour.
struct Painted(&'static str, Colour);

impl Display for Painted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Painted(part, colour) = *self;
        match colour.alpha {
            0 => write!(f, r#" {part}="none""#),
            255 => write!(f, r#" {part}="{colour}""#),
            _ => write!(f, r#" {part}="{}" {part}-opacity="{:.3}""#, colour.opaque(), colour.opacity()),
        }
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
