//! Sets of colours.

use super::colours::{Palette, colour_texts, greys, with_alphas};
use crate::graphics::Colour;
use crate::graphics::colour_space::from_hsv;
use crate::graphics::palette::Scheme;
use crate::graphics::pretty::evenly_spaced;
use crate::library::prelude::*;
use crate::value::Lambda;

builtins! {
    /// The colours that `col = 1, 2, 3` and so on stand for. Given colours, it uses those from now on.
    ///
    /// > palette()
    "palette(value)" => palette, keeps_visibility;

    /// Colours for categories, from a named set. The default suits readers who are colour-blind.
    ///
    /// > palette.colors(3)
    "palette.colors(n = NULL, palette = \"Okabe-Ito\", alpha, recycle = FALSE, names = FALSE)" => palette_colours, refuses("names");

    /// The names of the sets that `palette.colors` knows.
    ///
    /// > palette.pals()
    "palette.pals()" => || Ok(Value::texts(Scheme::all().filter(|scheme| scheme.kind == "fixed").map(|scheme| scheme.name)));

    /// Colours in steps that look equal, from one of the schemes that `hcl.pals()` lists.
    ///
    /// > hcl.colors(5, "Blues")
    "hcl.colors(n, palette = \"viridis\", alpha = NULL, rev = FALSE, fixup = TRUE)"
        => |count, name: Str, alpha, reverses| finish(find(&name, false)?.colours(count), alpha, reverses), refuses("fixup");

    /// The names of the schemes that `hcl.colors` knows.
    ///
    /// > hcl.pals("diverging")
    "hcl.pals(type = NULL)" => scheme_names;

    /// Bright colours from all round the colour wheel.
    ///
    /// > rainbow(6)
    "rainbow(n, s = 1, v = 1, start = 0, end = max(1, n - 1)/n, alpha, rev = FALSE)" => rainbow;

    /// Colours from red through yellow to nearly white.
    ///
    /// > heat.colors(5)
    "heat.colors(n, alpha, rev = FALSE)" => |count, alpha, reverses| finish(heat(count), alpha, reverses);

    /// The colours of a map, from green lowland to white peaks.
    ///
    /// > terrain.colors(5)
    "terrain.colors(n, alpha, rev = FALSE)" => |count, alpha, reverses| finish(terrain(count), alpha, reverses);

    /// The colours of a map, from blue water through green to yellow.
    ///
    /// > topo.colors(5)
    "topo.colors(n, alpha, rev = FALSE)" => |count, alpha, reverses| finish(topographic(count), alpha, reverses);

    /// Colours from cyan through white to magenta.
    ///
    /// > cm.colors(5)
    "cm.colors(n, alpha, rev = FALSE)" => |count, alpha, reverses| finish(cyan_to_magenta(count), alpha, reverses);

    /// Greys from dark to light.
    ///
    /// > gray.colors(4)
    "gray.colors(n, start = 0.3, end = 0.9, gamma = 2.2, alpha, rev = FALSE)"
        => |count, start, end, gamma, alpha, reverses| finish(greys(count, [start, end], gamma), alpha, reverses), alias("grey.colors");

    /// Makes a function that gives any number of colours, blending from one of these to the next.
    ///
    /// > colorRampPalette(c("blue", "white", "red"))(5)
    "colorRampPalette(colors, bias = 1, space = \"rgb\", interpolate = \"linear\", alpha = FALSE)"
        => |r: &mut Interpreter, colours, bias, alpha| ramp(r, "n", colours, bias, alpha), refuses("space interpolate");

    /// Makes a function that gives the red, green and blue at any share of the way through these colours.
    ///
    /// > colorRamp(c("black", "orange"))(0.5)
    "colorRamp(colors, bias = 1, space = \"rgb\", interpolate = \"linear\", alpha = FALSE)"
        => |r: &mut Interpreter, colours, bias, alpha| ramp(r, "x", colours, bias, alpha), refuses("space interpolate");

    /// What the functions from `colorRamp` and `colorRampPalette` call.
    ///
    /// > .blend(c("black", "white"), 1, FALSE, n = 3)
    ".blend(colors, bias, alpha, x, n)" => blend;
}

/// The colours of an image, unless others are given.
pub fn default_heat(count: usize) -> Value {
    colour_texts(
        Scheme::all()
            .filter(|scheme| scheme.name == "YlOrRd")
            .flat_map(|scheme| scheme.colours(count).into_iter().rev()),
    )
}

fn finish(mut colours: Vec<Colour>, alpha: Option<Numbers>, reverses: bool) -> Result<Value> {
    if reverses {
        colours.reverse();
    }
    with_alphas(&colours.into_iter().map(Some).collect::<Vec<_>>(), alpha.as_deref())
}

/// Case, spaces and punctuation do not matter, and the start of a name is enough.
fn find(name: &str, is_fixed: bool) -> Result<Scheme> {
    let simplified = |name: &str| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    let schemes: Vec<Scheme> = Scheme::all().filter(|scheme| (scheme.kind == "fixed") == is_fixed).collect();
    let names: Vec<String> = schemes.iter().map(|scheme| simplified(scheme.name)).collect();
    let list = if is_fixed { "palette.pals()" } else { "hcl.pals()" };
    let position = crate::value::subscript::match_partially(&simplified(name), &names);
    position.map(|i| schemes[i]).ok_or_else(|| {
        error!("'palette' does not correspond to any given palette").help(format!("{list} lists the names"))
    })
}

fn scheme_names(kind: Option<Value>) -> Result<Value> {
    const KINDS: [&str; 4] = ["qualitative", "sequential", "diverging", "divergingx"];
    let kinds = kind.map_or(Ok(&KINDS[..]), |kind| crate::eval::choose(&kind, &KINDS).map(|i| &KINDS[i..=i]))?;
    Ok(Value::texts(Scheme::all().filter(|scheme| kinds.contains(&scheme.kind)).map(|scheme| scheme.name)))
}

fn palette(r: &mut Interpreter, value: Option<Value>) -> Result<Value> {
    let old = Palette::current(r);
    r.is_visible = value.is_none();
    let colours = match &value {
        Some(value) if !value.is_character() => bail!("invalid argument type"),
        Some(value) => match value.as_str() {
            Some("default") => Palette::default().0.to_vec(),
            Some(name) => {
                find(name, true).map_err(|_| error!("unknown palette (need >= 2 colors)"))?.colours(usize::MAX)
            }
            None => old.colours(value)?,
        },
        None => Vec::new(),
    };
    if !colours.is_empty() {
        *r.state() = Palette(colours.into());
    }
    Ok(Value::texts(old.0.iter().map(|colour| colour.name())))
}

fn palette_colours(count: Option<usize>, name: Str, alpha: Option<Numbers>, recycles: bool) -> Result<Value> {
    let all = find(&name, true)?.colours(usize::MAX);
    let mut count = count.unwrap_or(all.len());
    if count > all.len() && !recycles {
        count = all.len();
        warn(format!("'n' set to {count}, the maximum available for {name} palette"));
    }
    finish(all.into_iter().cycle().take(count).collect(), alpha, false)
}

/// `count` colours in equal steps of hue, saturation and value.
fn sweep(count: usize, from: [f64; 3], to: [f64; 3]) -> impl Iterator<Item = Colour> {
    let [hues, saturations, values] = [0, 1, 2]
        .map(|i| if count == 1 { vec![from[i]] } else { evenly_spaced(from[i], to[i], count.saturating_sub(1)) });
    (0..count).map(move |i| Colour::from_intensities(from_hsv(hues[i], saturations[i], values[i])))
}

fn rainbow(
    count: usize,
    saturation: f64,
    value: f64,
    start: f64,
    end: Option<f64>,
    alpha: Option<Numbers>,
    reverses: bool,
) -> Result<Value> {
    let end = end.unwrap_or((count.max(2) - 1) as f64 / count.max(1) as f64);
    ensure!(
        start != end && [start, end].iter().all(|hue| (0.0..=1.0).contains(hue)),
        "'start' and 'end' must be distinct and in [0, 1]."
    );
    finish(
        sweep(count, [start, saturation, value], [end + f64::from(start > end), saturation, value]).collect(),
        alpha,
        reverses,
    )
}

fn heat(count: usize) -> Vec<Colour> {
    let (pale, yellow) = (count / 4, 1.0 / 6.0);
    let margin = 1.0 / (2 * pale) as f64;
    sweep(count - pale, [0.0, 1.0, 1.0], [yellow, 1.0, 1.0])
        .chain(sweep(pale, [yellow, 1.0 - margin, 1.0], [yellow, margin, 1.0]))
        .collect()
}

fn terrain(count: usize) -> Vec<Colour> {
    let (low, middle) = (count / 2, [2.0 / 12.0, 1.0, 0.9]);
    sweep(low, [4.0 / 12.0, 1.0, 0.65], middle)
        .chain(sweep(count - low + 1, middle, [0.0, 0.0, 0.95]).skip(1))
        .collect()
}

fn topographic(count: usize) -> Vec<Colour> {
    let (third, bright) = (count / 3, |sixtieths: f64| [sixtieths / 60.0, 1.0, 1.0]);
    let water = sweep(count - 2 * third, bright(43.0), bright(31.0));
    water.chain(sweep(third, bright(23.0), bright(11.0))).chain(sweep(third, bright(10.0), [0.1, 0.3, 1.0])).collect()
}

fn cyan_to_magenta(count: usize) -> Vec<Colour> {
    let (half, palest) = (count / 2, if count.is_multiple_of(2) { 0.5 / (count / 2) as f64 } else { 0.0 });
    let cyan = sweep(count - half, [0.5, 0.5, 1.0], [0.5, palest, 1.0]);
    cyan.chain(sweep(half + 1, [10.0 / 12.0, 0.0, 1.0], [10.0 / 12.0, 0.5, 1.0]).skip(1)).collect()
}

/// A function of one `parameter`, which it passes to `.blend`.
fn ramp(r: &mut Interpreter, parameter: &str, colours: Value, bias: f64, has_alpha: bool) -> Result<Value> {
    ensure!(bias > 0.0, "'bias' must be positive");
    let colours = colour_texts(Palette::current(r).colours(&colours)?);
    let args = vec![
        colours.into(),
        Value::from(bias).into(),
        Value::from(has_alpha).into(),
        Arg::named(parameter, Value::symbol(parameter)),
    ];
    let body = Call::new(Value::symbol(".blend"), args).into();
    Ok(Lambda::new(&Value::record([(parameter, Value::Missing)]), body, Default::default())?.close(r.base.clone()))
}

fn blend(colours: Value, bias: f64, has_alpha: bool, shares: Option<Numbers>, count: Option<usize>) -> Result<Value> {
    let colours = Palette::default().colours(&colours)?;
    ensure!(!colours.is_empty(), "need at least two non-NA values to interpolate");
    let stops: Vec<f64> = evenly_spaced(0.0, 1.0, colours.len() - 1).iter().map(|stop| stop.powf(bias)).collect();
    let level = |share: f64, channel: usize| {
        let after = stops.partition_point(|&stop| stop < share).min(stops.len() - 1);
        let before = after.saturating_sub(1);
        let [from, to] = [before, after].map(|i| f64::from(colours[i].channels()[channel]) / 255.0);
        let level = if share >= stops[after] || after == 0 {
            to
        } else {
            from + (to - from) * ((share - stops[before]) / (stops[after] - stops[before]))
        };
        if (0.0..=1.0).contains(&share) { level * 255.0 } else { NA_REAL }
    };
    let channels = 3 + usize::from(has_alpha);
    if let Some(shares) = shares {
        let levels = (0..channels).flat_map(|channel| shares.iter().map(move |&share| level(share, channel)));
        return Ok(Value::matrix(levels.collect::<Value>(), shares.len(), channels));
    }
    let count = count.unwrap_or(0);
    let shares = if count > 1 { evenly_spaced(0.0, 1.0, count - 1) } else { vec![0.0; count] };
    let digits = |share: f64| {
        (0..channels).fold("#".to_owned(), |text, channel| format!("{text}{:02X}", level(share, channel) as u8))
    };
    Ok(Value::texts(shares.into_iter().map(digits)))
}
