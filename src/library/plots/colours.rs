//! Naming and mixing colours.

use super::args::recycled;
use crate::graphics::Colour;
use crate::graphics::colour::to_byte;
use crate::graphics::colour_space::{from_hcl, from_hsv, to_hsv};
use crate::library::prelude::*;
use crate::value::recycle::common_length;
use std::rc::Rc;

builtins! {
    /// The names of all the colours.
    ///
    /// > head(colors())
    "colors(distinct = FALSE)" => colors, alias("colours");

    /// Mixes a colour from red, green and blue between 0 and 1.
    ///
    /// - alpha: 0 for invisible, up to 1 for opaque.
    ///
    /// > rgb(0, 0, 1, alpha = 0.3)
    "rgb(red, green, blue, alpha, names = NULL, maxColorValue = 1)" => rgb;

    /// The red, green and blue of each colour, from 0 to 255.
    ///
    /// > col2rgb("tomato")
    "col2rgb(col, alpha = FALSE)" => col2rgb;

    /// Makes colours more transparent, or darker.
    ///
    /// > adjustcolor("navy", alpha.f = 0.3)
    "adjustcolor(col, alpha.f = 1, red.f = 1, green.f = 1, blue.f = 1, offset = c(0, 0, 0, 0), transform)"
        => adjust, refuses("transform");

    /// Shades of grey, from 0 for black to 1 for white.
    ///
    /// > gray(0:4 / 4)
    "gray(level, alpha)" => grey, alias("grey");

    /// Colours by hue, saturation and value, each between 0 and 1.
    ///
    /// > hsv(0.6, 0.5, 0.9)
    "hsv(h = 1, s = 1, v = 1, alpha)" => hsv;

    /// Colours by hue (in degrees), chroma and luminance, a scale on which equal steps look equal.
    ///
    /// > hcl(h = c(15, 135, 255), c = 100, l = 65)
    "hcl(h = 0, c = 35, l = 85, alpha, fixup = TRUE)" => hcl;

    /// The hue, saturation and value of colours given as `col2rgb` gives them.
    ///
    /// > rgb2hsv(col2rgb("tomato"))
    "rgb2hsv(r, g = NULL, b = NULL, maxColorValue = 255)" => rgb_to_hsv;
}

/// The colours that numbers stand for, counted from 1. There is at least one.
#[derive(Clone)]
pub struct Palette(pub Rc<[Colour]>);

impl Default for Palette {
    fn default() -> Palette {
        Palette(
            [0x000000, 0xDF536B, 0x61D04F, 0x2297E6, 0x28E2E5, 0xCD0BBC, 0xF5C710, 0x9E9E9E].map(Colour::hex).into(),
        )
    }
}

impl Palette {
    pub fn current(r: &mut Interpreter) -> Palette {
        r.state::<Palette>().clone()
    }

    /// Names, digits, or numbers in the palette, as the codes of a factor are.
    pub fn colours(&self, value: &Value) -> Result<Vec<Colour>> {
        match value.view() {
            View::Character(texts) => texts.iter().map(|text| self.named(text)).collect(),
            View::List(items) if value.is_list() => {
                Ok(items.iter().map(|item| self.colours(item)).collect::<Result<Vec<_>>>()?.concat())
            }
            View::List(_) => bail!("invalid color specification"),
            _ => value.doubles()?.iter().map(|&number| self.numbered(number)).collect(),
        }
    }

    fn numbered(&self, number: f64) -> Result<Colour> {
        ensure!(number > -1.0 || number.is_nan(), "numerical color values must be >= 0, found {number}");
        Ok((number as usize).checked_sub(1).map_or(Colour::TRANSPARENT, |i| self.0[i % self.0.len()]))
    }

    fn named(&self, text: &Str) -> Result<Colour> {
        match text.get().map_or(Some(Colour::TRANSPARENT), Colour::parse) {
            Some(colour) => Ok(colour),
            None if text.starts_with('#') => bail!("invalid RGB specification"),
            None => text.parse().map_or_else(|_| Err(unknown_colour(text)), |number| self.numbered(number)),
        }
    }
}

fn unknown_colour(name: &str) -> Error {
    let nearest = Colour::names().min_by_key(|known| strsim::damerau_levenshtein(name, known));
    error!("invalid color name '{name}'").help(
        match nearest.filter(|known| strsim::damerau_levenshtein(name, known) <= name.len() / 4) {
            Some(known) => format!("did you mean \"{known}\"? colors() lists every name"),
            None => {
                "colors() lists the names; to colour by a column of text, make it a factor: col = factor(group)".into()
            }
        },
    )
}

/// Colours as R code holds them.
pub fn colour_texts(colours: impl IntoIterator<Item = Colour>) -> Value {
    Value::texts(colours.into_iter().map(|colour| colour.to_string()))
}

/// The digits of each colour, with those of an alpha if one is given. Both are recycled.
pub fn with_alphas(colours: &[Option<Colour>], alphas: Option<&[f64]>) -> Result<Value> {
    let count = common_length([colours.len(), alphas.map_or(1, <[f64]>::len)]);
    let text = |i: usize| {
        let Some(colour) = colours[i % colours.len()] else { return Ok(Str::na()) };
        let Some(alpha) = alphas.map(|alphas| recycled(alphas, i)) else { return Ok(colour.to_string().into()) };
        ensure!((0.0..=1.0).contains(&alpha), "alpha level {alpha}, not in [0,1]");
        Ok(Colour { alpha: to_byte(alpha), ..colour }.with_alpha_digits().into())
    };
    (0..count).map(text).collect()
}

/// One colour from each triple of three recycled arguments.
fn mixed(parts: [&[f64]; 3], mix: impl Fn([f64; 3]) -> Result<Option<Colour>>) -> Result<Vec<Option<Colour>>> {
    (0..common_length(parts.iter().map(|part| part.len()))).map(|i| mix(parts.map(|part| recycled(part, i)))).collect()
}

fn colors(is_distinct: bool) -> Result<Value> {
    let mut seen = rustc_hash::FxHashSet::default();
    Ok(Value::texts(Colour::names().filter(|name| !is_distinct || seen.insert(Colour::parse(name)))))
}

fn rgb(
    red: Value,
    green: Option<Numbers>,
    blue: Option<Numbers>,
    alpha: Option<Numbers>,
    names: Value,
    most: f64,
) -> Result<Value> {
    let parts: Vec<Value> = match green.zip(blue) {
        Some((green, blue)) => vec![red, green.into_value(), blue.into_value()],
        None => super::scatter::columns_of(&red),
    };
    let [red, green, blue, ..] = &parts[..] else { bail!("at least 3 columns needed") };
    // On the scale of bytes, a fraction is dropped and not rounded.
    let scaled = |level: f64| if most == 255.0 { level.trunc() } else { level } / most;
    let colours = mixed([&red.doubles()?, &green.doubles()?, &blue.doubles()?], |levels| {
        match levels.into_iter().find(|&level| !(0.0..=1.0).contains(&scaled(level))) {
            Some(level) if most == 255.0 => bail!("color intensity {level}, not in 0:255"),
            Some(level) => Err(error!("color intensity {}, not in [0,1]", level / most)
                .help("for levels up to 255, add maxColorValue = 255")),
            None => Ok(Some(Colour::from_intensities(levels.map(scaled)))),
        }
    })?;
    let alphas: Option<Vec<f64>> = alpha.map(|alpha| alpha.iter().map(|&level| scaled(level)).collect());
    let mut texts = with_alphas(&colours, alphas.as_deref())?;
    texts.assign_attr("names", names)?;
    Ok(texts)
}

fn col2rgb(r: &mut Interpreter, given: Value, has_alpha: bool) -> Result<Value> {
    let (colours, rows) = (Palette::current(r).colours(&given.defactored())?, 3 + usize::from(has_alpha));
    let levels: Vec<i32> =
        colours.iter().flat_map(|colour| colour.channels().into_iter().take(rows).map(i32::from)).collect();
    let labels =
        [Value::texts(["red", "green", "blue", "alpha"].into_iter().take(rows)), given.names_value().cloned().into()];
    Ok(Value::matrix(levels, rows, colours.len()).with_dimnames(labels))
}

fn adjust(
    r: &mut Interpreter,
    given: Value,
    alpha: f64,
    red: f64,
    green: f64,
    blue: f64,
    offsets: Numbers,
) -> Result<Value> {
    let adjusted = |colour: &Colour| {
        let level =
            |i: usize| f64::from(colour.channels()[i]) / 255.0 * [red, green, blue, alpha][i] + recycled(&offsets, i);
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|i| to_byte(level(i)));
        Colour { red, green, blue, alpha }.with_alpha_digits()
    };
    Ok(Value::texts(Palette::current(r).colours(&given.defactored())?.iter().map(adjusted)))
}

pub fn grey(levels: Numbers, alpha: Option<Numbers>) -> Result<Value> {
    ensure!(levels.iter().all(|level| (0.0..=1.0).contains(level)), "invalid gray level, must be in [0,1].");
    with_alphas(
        &levels.iter().map(|&level| Some(Colour::from_intensities([level; 3]))).collect::<Vec<_>>(),
        alpha.as_deref(),
    )
}

fn hsv(hue: Numbers, saturation: Numbers, value: Numbers, alpha: Option<Numbers>) -> Result<Value> {
    let colours = mixed([&hue, &saturation, &value], |parts @ [hue, saturation, value]| {
        ensure!(parts.iter().all(|part| (0.0..=1.0).contains(part)), "invalid hsv color");
        Ok(Some(Colour::from_intensities(from_hsv(hue, saturation, value))))
    })?;
    with_alphas(&colours, alpha.as_deref())
}

fn hcl(hue: Numbers, chroma: Numbers, luminance: Numbers, alpha: Option<Numbers>, clamps: bool) -> Result<Value> {
    let colours = mixed([&hue, &chroma, &luminance], |parts| {
        let [hue, chroma, luminance] = parts.map(|part| if part.is_finite() { part } else { 0.0 });
        ensure!(chroma >= 0.0 && (0.0..=100.0).contains(&luminance), "invalid hcl color");
        let levels = from_hcl(hue, chroma, luminance);
        let is_real = levels.iter().all(|level| (-1.5..255.5).contains(&(level * 255.0)));
        Ok((parts[2].is_finite() && (clamps || is_real)).then(|| Colour::from_intensities(levels)))
    })?;
    with_alphas(&colours, alpha.as_deref())
}

fn rgb_to_hsv(red: Numbers, green: Option<Numbers>, blue: Option<Numbers>, most: f64) -> Result<Value> {
    let triples: Vec<[f64; 3]> = match green.zip(blue) {
        Some((green, blue)) => (0..red.len().max(green.len()).max(blue.len()))
            .map(|i| [&red, &green, &blue].map(|part| recycled(part, i)))
            .collect(),
        None => red.as_chunks().0.to_vec(),
    };
    ensure!(
        triples.iter().flatten().all(|level| (0.0..=most).contains(level)),
        "rgb values must be in [0, maxColorValue]"
    );
    let parts: Vec<f64> = triples.iter().flat_map(|triple| to_hsv(triple.map(|level| level / most))).collect();
    let names = red.value().dimnames().and_then(|labels| labels.get(1)).cloned();
    Ok(Value::matrix(parts, 3, triples.len()).with_dimnames([Value::texts(["h", "s", "v"]), names.into()]))
}

/// Greys that look equally spaced, from `start` to `end`.
pub fn greys(count: usize, [start, end]: [f64; 2], gamma: f64) -> Vec<Colour> {
    let level =
        |i: usize| start.powf(gamma) + (end.powf(gamma) - start.powf(gamma)) * i as f64 / (count.max(2) - 1) as f64;
    (0..count).map(|i| Colour::from_intensities([level(i).powf(1.0 / gamma); 3])).collect()
}

/// What fills the parts of a stacked bar or a mosaic, unless colours are given.
pub fn default_greys(count: usize) -> Value {
    colour_texts(greys(count, [0.3, 0.9], 2.2))
}
