//! The embedded typefaces, and the glyphs that spell a text in them.

use rustc_hash::FxHashMap;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::{LazyLock, OnceLock};

/// The height of a capital in Helvetica, as a share of the font's size.
pub const CAPITAL_HEIGHT: f64 = 0.718;

/// The units in an em of every embedded face.
pub const UNITS_PER_EM: f64 = 2048.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Family {
    #[default]
    Sans,
    Serif,
    Mono,
}

impl Family {
    /// The embedded family that is most like the one named.
    pub fn nearest(name: &str) -> Family {
        let name = name.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match () {
            () if mentions(&["mono", "courier"]) => Family::Mono,
            () if mentions(&["serif", "times", "palatino", "georgia"]) && !mentions(&["sans"]) => Family::Serif,
            () => Family::Sans,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Font {
    pub family: Family,
    pub is_bold: bool,
    pub is_italic: bool,
}

/// One of the embedded font files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(usize);

macro_rules! font_files {
    ($($name:literal)*) => { [$(($name, include_bytes!(concat!("../../assets/fonts/", $name, ".ttf")))),*] };
}

static FILES: [(&str, &[u8]); 13] = font_files![
    "Arimo-Regular" "Arimo-Bold" "Arimo-Italic" "Arimo-BoldItalic"
    "Tinos-Regular" "Tinos-Bold" "Tinos-Italic" "Tinos-BoldItalic"
    "Cousine-Regular" "Cousine-Bold" "Cousine-Italic" "Cousine-BoldItalic"
    "DejaVuSans"
];

struct Tables {
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

impl Face {
    const SYMBOLS: Face = Face(12);

    pub fn name(self) -> &'static str {
        FILES[self.0].0
    }

    /// The TrueType file.
    pub fn bytes(self) -> &'static [u8] {
        FILES[self.0].1
    }

    fn tables(self) -> Option<&'static Tables> {
        static TABLES: [OnceLock<Option<Tables>>; 13] = [const { OnceLock::new() }; 13];
        let read = || {
            let file = FontRef::new(self.bytes()).ok()?;
            let metrics = file.glyph_metrics(Size::unscaled(), LocationRef::default());
            Some(Tables { characters: file.charmap(), metrics, outlines: file.outline_glyphs() })
        };
        TABLES[self.0].get_or_init(read).as_ref()
    }

    fn glyph(self, character: char) -> Option<Glyph> {
        Some(Glyph { face: self, id: self.tables()?.characters.map(character)?.to_u32() as u16 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph {
    pub face: Face,
    pub id: u16,
}

impl Glyph {
    /// In ems, to the thousandth, which gives the published widths of Helvetica, Times and Courier.
    pub fn width(self) -> f64 {
        let units = self.face.tables().and_then(|tables| tables.metrics.advance_width(self.id.into()));
        (f64::from(units.unwrap_or(0.0)) * 1000.0 / UNITS_PER_EM).round() / 1000.0
    }

    /// How far the ink reaches above and below the baseline, in ems.
    pub fn ascent_and_descent(self) -> (f64, f64) {
        let bounds = self.face.tables().and_then(|tables| tables.metrics.bounds(self.id.into())).unwrap_or_default();
        (f64::from(bounds.y_max) / UNITS_PER_EM, -f64::from(bounds.y_min) / UNITS_PER_EM)
    }

    /// Traces the outline in the font's own units.
    pub fn trace(self, pen: &mut impl OutlinePen) -> Option<()> {
        self.face.tables()?.outlines.get(GlyphId::from(self.id))?.draw(Size::unscaled(), pen).ok().map(drop)
    }
}

/// A glyph in a line of text.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub glyph: Glyph,
    pub character: char,
    /// From the start of the line, in ems.
    pub offset: f64,
}

impl Font {
    /// R's numbers: 1 is plain, 2 bold, 3 italic and 4 both.
    pub fn numbered(family: Family, number: i32) -> Font {
        Font { family, is_bold: matches!(number, 2 | 4), is_italic: matches!(number, 3 | 4) }
    }

    pub fn plain(self) -> Font {
        Font::numbered(self.family, 1)
    }

    pub fn face(self) -> Face {
        Face(4 * self.family as usize + usize::from(self.is_bold) + 2 * usize::from(self.is_italic))
    }

    /// The glyph from the nearest face that has one, or else an empty box.
    pub fn glyph(self, character: char) -> Glyph {
        let character = if character.is_control() { ' ' } else { character };
        let faces = [self.face(), Font { family: Family::Sans, ..self }.face(), Face::SYMBOLS];
        faces.into_iter().find_map(|face| face.glyph(character)).unwrap_or(Glyph { face: self.face(), id: 0 })
    }

    pub fn place(self, text: &str) -> impl Iterator<Item = Placed> {
        let (mut end, mut previous) = (0.0, '\0');
        text.chars().map(move |character| {
            let (glyph, offset) = (self.glyph(character), end + self.kerning([previous, character]));
            (end, previous) = (offset + glyph.width(), character);
            Placed { glyph, character, offset }
        })
    }

    /// In ems.
    pub fn width(self, text: &str) -> f64 {
        self.place(text).last().map_or(0.0, |last| last.offset + last.glyph.width())
    }

    /// Helvetica's kerning, so that text takes the room that it does in R.
    fn kerning(self, pair: [char; 2]) -> f64 {
        static PLAIN: LazyLock<Kerning> =
            LazyLock::new(|| read_kerning(include_str!("../../assets/fonts/kerning.txt")));
        static BOLD: LazyLock<Kerning> =
            LazyLock::new(|| read_kerning(include_str!("../../assets/fonts/kerning-bold.txt")));
        let table = if self.is_bold { &BOLD } else { &PLAIN };
        table.get(&pair).copied().filter(|_| self.family == Family::Sans).unwrap_or(0.0)
    }
}

type Kerning = FxHashMap<[char; 2], f64>;

/// Each line is two characters, then thousandths of an em.
fn read_kerning(table: &str) -> Kerning {
    let entry = |line: &str| {
        let mut rest = line.chars();
        Some(([rest.next()?, rest.next()?], rest.as_str().parse::<f64>().ok()? / 1000.0))
    };
    table.lines().filter_map(entry).collect()
}
