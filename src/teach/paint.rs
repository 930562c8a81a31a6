//! Colour for a terminal.

use crate::eval::{Interpreter, Stream};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    Bold,
    Faint,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    Inverse,
}

/// Colours text, or leaves it alone where colour is not wanted.
#[derive(Clone, Copy)]
pub struct Painter {
    pub has_colour: bool,
}

impl Painter {
    pub fn of(r: &mut Interpreter, stream: Stream) -> Painter {
        let is_diverted = stream == Stream::Results && !r.sinks().is_empty();
        Painter { has_colour: !is_diverted && r.host.terminal(stream).is_some_and(|terminal| terminal.has_colour) }
    }

    pub fn paint(self, text: &str, colour: Colour) -> String {
        let code = match colour {
            Colour::Bold => 1,
            Colour::Faint => 2,
            Colour::Inverse => 7,
            Colour::Red => 31,
            Colour::Green => 32,
            Colour::Yellow => 33,
            Colour::Blue => 34,
            Colour::Magenta => 35,
            Colour::Cyan => 36,
        };
        if self.has_colour && !text.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// R code with syntax colours.
    pub fn code(self, code: &str) -> String {
        super::highlight::pieces(code)
            .map(|(text, role)| role.map_or_else(|| text.to_owned(), |role| self.paint(text, role.colour())))
            .collect()
    }
}

/// The user's text with its control characters made visible, so that none can drive the terminal.
pub fn printable(text: &str) -> String {
    let picture = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(' '),
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(picture).collect()
}

/// How wide prose should be: the window, but no wider than is comfortable to read.
pub fn prose_width(r: &Interpreter) -> usize {
    r.host.terminal(Stream::Results).map_or(r.options.width(), |terminal| terminal.columns.min(100))
}
