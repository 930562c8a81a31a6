//! The graphical parameters that a call can override, as R code reads and writes them.

use super::colours::Palette;
use crate::graphics::marker::Symbol as Pch;
use crate::graphics::page::{Cap, Dashes, Join};
use crate::graphics::scale::Padding;
use crate::graphics::style::{Clipping, LabelDirection, Style};
use crate::graphics::{Colour, Side};
use crate::library::prelude::*;

/// The type of a graphical parameter.
pub trait Setting: Sized {
    /// From the first element, or from all if it takes several.
    fn read(value: &Value, name: &str, palette: &Palette) -> Result<Self>;

    fn to_value(&self) -> Value;

    fn read_each(value: &Value, name: &str, palette: &Palette) -> Result<Vec<Self>> {
        (0..value.len()).map(|i| Self::read(&value.item(i), name, palette)).collect()
    }
}

macro_rules! style_parameters {
    ($($name:literal => $($field:ident).+,)*) => {
        pub const STYLE_NAMES: &[&str] = &[$($name),*];

        pub fn style_value(style: &Style, name: &str) -> Option<Value> {
            match name {
                $($name => Some(Setting::to_value(&style.$($field).+)),)*
                _ => None,
            }
        }

        /// `None` if the style has no such parameter.
        pub fn set_style(style: &mut Style, name: &str, value: &Value, palette: &Palette) -> Option<Result<()>> {
            match name {
                "tcl" if !value.has_na() => style.tick_share = f64::NAN,
                _ => {}
            }
            match name {
                $($name => Some(Setting::read(value, name, palette).map(|setting| style.$($field).+ = setting)),)*
                _ => None,
            }
        }
    };
}

style_parameters! {
    "adj" => justification, "ann" => has_titles, "bg" => background, "bty" => frame, "cex" => scale,
    "cex.axis" => tick_label.scale, "cex.lab" => axis_title.scale, "cex.main" => main.scale, "cex.sub" => subtitle.scale,
    "col" => colour, "col.axis" => tick_label.colour, "col.lab" => axis_title.colour, "col.main" => main.colour,
    "col.sub" => subtitle.colour, "family" => family, "fg" => foreground, "font" => font,
    "font.axis" => tick_label.font, "font.lab" => axis_title.font, "font.main" => main.font, "font.sub" => subtitle.font,
    "lab" => intervals, "las" => label_direction, "lend" => cap, "lheight" => line_spacing, "ljoin" => join,
    "lty" => dashes, "lwd" => line_width, "mgp" => axis_lines, "pch" => symbol, "ps" => point_size, "srt" => rotation,
    "tck" => tick_share, "tcl" => tick_lines, "xaxs" => x.padding, "xaxt" => x.kind, "xpd" => clipping,
    "yaxs" => y.padding, "yaxt" => y.kind, "ylbias" => baseline_bias,
}

pub fn is_parameter(name: &str) -> bool {
    STYLE_NAMES.contains(&name) || super::par::DEVICE_NAMES.contains(&name)
}

pub fn invalid(name: &str) -> Error {
    error!("invalid value specified for graphical parameter \"{name}\"")
}

fn first_number(value: &Value, name: &str) -> Result<f64> {
    value.item(0).as_f64().ok_or_else(|| invalid(name))
}

fn first_text(value: &Value) -> Option<&Str> {
    value.slice::<Str>()?.first()
}

/// One of `names`, or its position counted from 0.
fn position(value: &Value, name: &str, names: &[&str]) -> Result<usize> {
    let found = match first_text(value) {
        Some(text) => names.iter().position(|known| known.starts_with(text.as_str())),
        None => Some(first_number(value, name)?).filter(|&number| number >= 0.0).map(|number| number as usize),
    };
    found.filter(|&i| i < names.len()).ok_or_else(|| invalid(name))
}

macro_rules! settings {
    ($($type:ty { read($value:ident, $name:ident) $read:block show($own:ident) $show:block })*) => {$(
        impl Setting for $type {
            fn read($value: &Value, $name: &str, _: &Palette) -> Result<Self> $read

            fn to_value(&self) -> Value {
                let $own = self;
                $show.into()
            }
        }
    )*};
}

const CAPS: [&str; 3] = ["round", "butt", "square"];
const JOINS: [&str; 3] = ["round", "mitre", "bevel"];

settings! {
    i32 {
        read(value, name) { Ok(first_number(value, name)? as i32) }
        show(number) { *number }
    }
    bool {
        read(value, name) { Ok(first_number(value, name)? != 0.0) }
        show(flag) { *flag }
    }
    char {
        read(value, name) { first_text(value).and_then(|text| text.chars().next()).ok_or_else(|| invalid(name)) }
        show(letter) { letter.to_string() }
    }
    String {
        read(value, name) { first_text(value).map(Str::to_string).ok_or_else(|| invalid(name)) }
        show(text) { text.as_str() }
    }
    [usize; 3] {
        read(value, name) {
            let counts = <[f64; 3]>::read(value, name, &Palette::default())?;
            let fits = counts[0] >= 1.0 && counts[1] >= 1.0 && counts.iter().all(|&count| count <= 1e4);
            fits.then(|| counts.map(|count| count as usize)).ok_or_else(|| invalid(name))
        }
        show(counts) { counts.map(|count| count as i32).to_vec() }
    }
    Cap {
        read(value, name) { Ok([Cap::Round, Cap::Butt, Cap::Square][position(value, name, &CAPS)?]) }
        show(cap) { CAPS[*cap as usize] }
    }
    Join {
        read(value, name) { Ok([Join::Round, Join::Mitre, Join::Bevel][position(value, name, &JOINS)?]) }
        show(join) { JOINS[*join as usize] }
    }
    Padding {
        read(value, name) { Ok([Padding::Regular, Padding::None][position(value, name, &["r", "i"])?]) }
        show(padding) { ["r", "i"][*padding as usize] }
    }
    LabelDirection {
        read(value, name) {
            use LabelDirection::{Horizontal, Parallel, Perpendicular, Vertical};
            Ok([Parallel, Horizontal, Perpendicular, Vertical][position(value, name, &["0", "1", "2", "3"])?])
        }
        show(direction) { *direction as i32 }
    }
    Side {
        read(value, _name) {
            let number = value.item(0).doubles()?.first().copied().filter(|number| (1.0..5.0).contains(number));
            let sides = "the sides are 1 (bottom), 2 (left), 3 (top) and 4 (right)";
            number.map(|number| Side::ALL[number as usize - 1]).ok_or_else(|| error!("invalid '{_name}' value").help(sides))
        }
        show(side) { *side as i32 + 1 }
    }
    Clipping {
        read(value, name) {
            Ok(match first_number(value, name)? {
                0.0 => Clipping::Plot,
                number if number.is_nan() => Clipping::Device,
                _ => Clipping::Figure,
            })
        }
        show(clipping) { [Logical::False, Logical::True, Logical::from(None)][*clipping as usize] }
    }
    Dashes {
        read(value, name) {
            let dashes = match first_text(value) {
                Some(text) => text.get().map_or(Some(Dashes::BLANK), Dashes::parse),
                None => Some(first_number(value, name)?).filter(|n| n.is_nan() || *n >= 0.0).map(|n| Dashes::numbered(n as usize)),
            };
            dashes.ok_or_else(|| {
                error!("invalid line type: must be length 2, 4, 6 or 8 which are non-zero")
                    .help("`lty` is a number from 0 to 6, or a name such as \"dashed\" or \"dotted\"")
            })
        }
        show(dashes) { dashes.name() }
    }
    Pch {
        read(value, name) {
            Ok(match first_text(value) {
                Some(text) => text.get().and_then(|text| text.chars().next()).map_or(Pch::None, Pch::Character),
                None => match first_number(value, name)? {
                    number @ 0.0..26.0 => Pch::Numbered(number as u8),
                    number if number.abs() >= 32.0 => char::from_u32(number.abs() as u32).map_or(Pch::None, Pch::Character),
                    _ => Pch::None,
                },
            })
        }
        show(symbol) {
            match *symbol {
                Pch::None => Value::Integer(NA_INTEGER),
                Pch::Numbered(number) => Value::Integer(number.into()),
                Pch::Character(character) => character.to_string().into(),
            }
        }
    }
}

impl Setting for f64 {
    fn read(value: &Value, name: &str, _: &Palette) -> Result<f64> {
        first_number(value, name)
    }

    fn to_value(&self) -> Value {
        if self.is_nan() { NA_REAL } else { *self }.into()
    }

    fn read_each(value: &Value, _: &str, _: &Palette) -> Result<Vec<f64>> {
        Ok(value.doubles()?.into_owned())
    }
}

impl<const N: usize> Setting for [f64; N] {
    fn read(value: &Value, name: &str, _: &Palette) -> Result<[f64; N]> {
        let numbers = <[f64; N]>::try_from(&*value.doubles()?).map_err(|_| {
            error!("graphical parameter \"{name}\" has the wrong length")
                .help(format!("it takes {N} numbers, but has {}", value.len()))
        })?;
        numbers.iter().all(|x| x.is_finite()).then_some(numbers).ok_or_else(|| invalid(name))
    }

    fn to_value(&self) -> Value {
        self.to_vec().into()
    }
}

impl Setting for Colour {
    fn read(value: &Value, name: &str, palette: &Palette) -> Result<Colour> {
        palette.colours(&value.item(0))?.pop().ok_or_else(|| invalid(name))
    }

    fn to_value(&self) -> Value {
        self.name().into()
    }

    fn read_each(value: &Value, _: &str, palette: &Palette) -> Result<Vec<Colour>> {
        palette.colours(value)
    }
}
