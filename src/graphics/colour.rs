//! Colours, by name and in hexadecimal.

use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::LazyLock;

/// sRGB, with an alpha of 255 for opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

/// The X11 colour names, each with its hexadecimal digits.
fn named_colours() -> impl Iterator<Item = (&'static str, Colour)> {
    include_str!("../../assets/colours.txt").lines().filter_map(|line| {
        let (name, digits) = line.split_once(' ')?;
        Some((name, Colour::from_digits(digits)?))
    })
}

impl Colour {
    pub const BLACK: Colour = Colour::hex(0x000000);
    pub const WHITE: Colour = Colour::hex(0xFFFFFF);
    pub const GREY: Colour = Colour::hex(0xBEBEBE);

    pub const TRANSPARENT: Colour = Colour { alpha: 0, ..Colour::WHITE };

    pub const fn hex(rgb: u32) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Colour { red, green, blue, alpha: 255 }
    }

    /// From red, green and blue between 0 and 1.
    pub fn from_intensities(intensities: [f64; 3]) -> Colour {
        let [red, green, blue] = intensities.map(to_byte);
        Colour { red, green, blue, alpha: 255 }
    }

    pub fn intensities(self) -> [f64; 3] {
        [self.red, self.green, self.blue].map(|byte| f64::from(byte) / 255.0)
    }

    pub fn channels(self) -> [u8; 4] {
        [self.red, self.green, self.blue, self.alpha]
    }

    pub fn opacity(self) -> f64 {
        f64::from(self.alpha) / 255.0
    }

    pub fn is_visible(self) -> bool {
        self.alpha > 0
    }

    pub fn is_opaque(self) -> bool {
        self.alpha == 255
    }

    pub fn opaque(self) -> Colour {
        Colour { alpha: 255, ..self }
    }

    /// How the colour looks on an opaque background.
    pub fn over(self, background: Colour) -> Colour {
        let (own, behind) = (self.intensities(), background.intensities());
        Colour::from_intensities([0, 1, 2].map(|i| behind[i] + (own[i] - behind[i]) * self.opacity()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        named_colours().map(|(name, _)| name)
    }

    /// A name, in any letter case and with any spaces, or `#` and 3, 4, 6 or 8 digits.
    pub fn parse(text: &str) -> Option<Colour> {
        static BY_NAME: LazyLock<FxHashMap<&str, Colour>> = LazyLock::new(|| named_colours().collect());
        match text.strip_prefix('#') {
            Some(digits) => Colour::from_digits(digits),
            None if matches!(text, "transparent" | "NA") => Some(Colour::TRANSPARENT),
            None => BY_NAME.get(text).or_else(|| BY_NAME.get(text.replace(' ', "").to_lowercase().as_str())).copied(),
        }
    }

    fn from_digits(digits: &str) -> Option<Colour> {
        let (width, scale) = match digits.len() {
            3 | 4 => (1, 17),
            6 | 8 => (2, 1),
            _ => return None,
        };
        let mut channels = [255; 4];
        for (channel, group) in channels.iter_mut().zip(digits.as_bytes().chunks(width)) {
            let value = group.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)?))?;
            *channel = (value * scale) as u8;
        }
        let [red, green, blue, alpha] = channels;
        Some(Colour { red, green, blue, alpha })
    }

    /// The colour's first name if it has one, and otherwise its digits.
    pub fn name(self) -> String {
        match named_colours().find(|&(_, colour)| colour == self) {
            _ if !self.is_visible() => "transparent".into(),
            Some((name, _)) => name.into(),
            None => self.to_string(),
        }
    }

    /// `#RRGGBBAA`, even if the colour is opaque.
    pub fn with_alpha_digits(self) -> String {
        format!("#{:08X}", u32::from_be_bytes(self.channels()))
    }
}

/// The nearest byte to an intensity between 0 and 1.
pub fn to_byte(intensity: f64) -> u8 {
    (255.0 * intensity + 0.5) as u8
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.with_alpha_digits()[..if self.is_opaque() { 7 } else { 9 }])
    }
}
