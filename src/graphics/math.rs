//! Typesetting formulae, after the rules in Appendix G of Knuth's TeXbook.

use super::font::Font;
use super::geometry::point;
use super::label::ink_extent;
use super::page::Run;
use super::{Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum Math {
    Text(String),
    /// Digits and signs, which stay upright in italics.
    Upright(String),
    /// In ems.
    Space(f64),
    Row(Vec<Math>),
    Scripts {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    /// A large operator such as a sum, with its limits under and over it.
    Limits {
        sign: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    Fraction {
        parts: Box<[Math; 2]>,
        has_bar: bool,
    },
    Root {
        body: Box<Math>,
        degree: Option<Box<Math>>,
    },
    Accented(Accent, Box<Math>),
    /// Between brackets that grow to its height.
    Bracketed {
        open: String,
        body: Box<Math>,
        close: String,
    },
    Styled {
        is_bold: bool,
        is_italic: bool,
        body: Box<Math>,
    },
    Scaled(f64, Box<Math>),
    /// Takes its room, but is not drawn.
    Phantom(Box<Math>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accent {
    Bar,
    Underline,
    Hat,
    WideHat,
    Tilde,
    WideTilde,
    Dot,
    Ring,
}

const SCRIPT_SCALE: f64 = 0.7;

/// The height of a minus sign and of a fraction's bar, in ems.
const AXIS_HEIGHT: f64 = 0.27;

/// The clearance around bars and accents, in ems.
const GAP: f64 = 0.12;

/// Typeset material, with the left end of its baseline at the origin.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub runs: Vec<Run>,
    pub rules: Vec<Vec<Point>>,
    width: f64,
    ascent: f64,
    descent: f64,
}

impl Block {
    fn of_text(text: &str, font: Font, size: f64) -> Block {
        let (ascent, descent) = ink_extent(text, font);
        let runs = vec![Run { text: text.into(), font, size, start: Point::default() }];
        Block {
            runs,
            rules: Vec::new(),
            width: font.width(text) * size,
            ascent: ascent * size,
            descent: descent * size,
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect { left: 0.0, right: self.width, bottom: -self.descent.max(0.0), top: self.ascent }
    }

    pub fn shifted(mut self, shift: Point) -> Block {
        let starts = self.runs.iter_mut().map(|run| &mut run.start);
        starts.chain(self.rules.iter_mut().flatten()).for_each(|p| *p = *p + shift);
        Block { width: self.width + shift.x, ascent: self.ascent + shift.y, descent: self.descent - shift.y, ..self }
    }

    fn with(mut self, other: Block, at: Point) -> Block {
        let other = other.shifted(at);
        self.runs.extend(other.runs);
        self.rules.extend(other.rules);
        let (ascent, descent) = (self.ascent.max(other.ascent), self.descent.max(other.descent));
        Block { width: self.width.max(other.width), ascent, descent, ..self }
    }

    fn then(self, next: Block) -> Block {
        let end = point(self.width, 0.0);
        self.with(next, end)
    }

    fn with_rule(mut self, rule: Vec<Point>) -> Block {
        let bounds = Rect::around(rule.iter().copied());
        self.rules.push(rule);
        Block { ascent: self.ascent.max(bounds.top), descent: self.descent.max(-bounds.bottom), ..self }
    }

    /// Blocks centred on one another, each with its baseline at the height given.
    fn stack(layers: Vec<(Block, f64)>) -> Block {
        let width = layers.iter().map(|(block, _)| block.width).fold(0.0, f64::max);
        layers.into_iter().fold(Block::default(), |all, (block, height)| {
            let at = point((width - block.width) / 2.0, height);
            all.with(block, at)
        })
    }

    fn centred_on_axis(self, size: f64) -> Block {
        let lift = AXIS_HEIGHT * size - (self.ascent - self.descent) / 2.0;
        self.shifted(point(0.0, lift))
    }
}

impl Math {
    pub fn typeset(&self, font: Font, size: f64) -> Block {
        let set = |math: &Math| math.typeset(font, size);
        let script = |math: &Option<Box<Math>>| math.as_ref().map(|math| math.typeset(font, size * SCRIPT_SCALE));
        match self {
            Math::Text(text) => Block::of_text(text, font, size),
            Math::Upright(text) => Block::of_text(text, font.plain(), size),
            Math::Space(ems) => Block { width: ems * size, ..Block::default() },
            Math::Row(parts) => parts.iter().map(set).fold(Block::default(), Block::then),
            Math::Scripts { base, below, above } => with_scripts(set(base), script(below), script(above), size),
            Math::Limits { sign, below, above } => with_limits(set(sign), script(below), script(above), size),
            Math::Fraction { parts, has_bar } => fraction(set(&parts[0]), set(&parts[1]), *has_bar, size),
            Math::Root { body, degree } => root(set(body), script(degree).unwrap_or_default(), size),
            Math::Accented(accent, body) => accented(*accent, set(body), font, size),
            Math::Bracketed { open, body, close } => {
                let body = set(body);
                let reach = (body.ascent - AXIS_HEIGHT * size).max(body.descent + AXIS_HEIGHT * size);
                let bracket = |text| Block::of_text(text, font, size.max(2.2 * reach)).centred_on_axis(size);
                bracket(open).then(body).then(bracket(close))
            }
            &Math::Styled { is_bold, is_italic, ref body } => body.typeset(Font { is_bold, is_italic, ..font }, size),
            Math::Scaled(factor, body) => body.typeset(font, size * factor),
            Math::Phantom(body) => Block { runs: Vec::new(), rules: Vec::new(), ..set(body) },
        }
    }

    /// The formula on one line, for a terminal.
    pub fn plain(&self) -> String {
        let marked = |mark, part: &Option<Box<Math>>| part.as_ref().map_or(String::new(), |part| part.grouped(mark));
        match self {
            Math::Text(text) | Math::Upright(text) => text.clone(),
            Math::Space(ems) => if *ems > 0.2 { " " } else { "" }.into(),
            Math::Row(parts) => parts.iter().map(Math::plain).collect(),
            Math::Scripts { base, below, above } | Math::Limits { sign: base, below, above } => {
                base.plain() + &marked("_", below) + &marked("^", above)
            }
            Math::Fraction { parts, has_bar } => {
                parts[0].grouped("") + &parts[1].grouped(if *has_bar { "/" } else { " " })
            }
            Math::Root { body, degree } => marked("", degree) + &body.grouped("√"),
            Math::Accented(accent, body) => format!("{}{}", body.plain(), accent.combining_mark()),
            Math::Bracketed { open, body, close } => format!("{open}{}{close}", body.plain()),
            Math::Styled { body, .. } | Math::Scaled(_, body) => body.plain(),
            Math::Phantom(_) => " ".into(),
        }
    }

    fn grouped(&self, mark: &str) -> String {
        let text = self.plain();
        if text.chars().all(char::is_alphanumeric) { format!("{mark}{text}") } else { format!("{mark}({text})") }
    }
}

impl Accent {
    fn combining_mark(self) -> char {
        match self {
            Accent::Bar => '\u{304}',
            Accent::Underline => '\u{332}',
            Accent::Hat | Accent::WideHat => '\u{302}',
            Accent::Tilde | Accent::WideTilde => '\u{303}',
            Accent::Dot => '\u{307}',
            Accent::Ring => '\u{30A}',
        }
    }
}

fn with_scripts(mut base: Block, below: Option<Block>, above: Option<Block>, size: f64) -> Block {
    let (end, lift) = (base.width, (0.42 * size).max(base.ascent - 0.3 * size));
    let drop = (if above.is_some() { 0.3 } else { 0.2 } * size).max(base.descent - 0.05 * size);
    if let Some(below) = below {
        let drop = drop.max(below.ascent - 0.4 * size);
        base = base.with(below, point(end, -drop));
    }
    if let Some(above) = above {
        let lift = lift.max(above.descent + 0.15 * size);
        base = base.with(above, point(end + 0.03 * size, lift));
    }
    base
}

fn with_limits(sign: Block, below: Option<Block>, above: Option<Block>, size: f64) -> Block {
    let sign = sign.centred_on_axis(size);
    let (top, bottom) = (sign.ascent + GAP * size, -sign.descent - GAP * size);
    let below = below.map(|limit| (bottom - limit.ascent, limit));
    let above = above.map(|limit| (top + limit.descent, limit));
    Block::stack([(0.0, sign)].into_iter().chain(below).chain(above).map(|(height, block)| (block, height)).collect())
}

fn fraction(numerator: Block, denominator: Block, has_bar: bool, size: f64) -> Block {
    let (axis, gap) = (AXIS_HEIGHT * size, 1.5 * GAP * size);
    let lift = (0.68 * size).max(axis + gap + numerator.descent);
    let drop = (0.68 * size).max(denominator.ascent + gap - axis);
    let stack = Block::stack(vec![(numerator, lift), (denominator, -drop)]);
    let bar = vec![point(0.0, axis), point(stack.width, axis)];
    if has_bar { stack.with_rule(bar) } else { stack }
}

fn root(body: Block, degree: Block, size: f64) -> Block {
    let (top, bottom) = (body.ascent + 1.5 * GAP * size, -body.descent.max(0.0));
    let (start, middle) = ((degree.width - 0.3 * size).max(0.0), (top + bottom) / 2.0);
    let at = |ems: f64, y: f64| point(start + ems * size, y);
    let end = point(start + 0.7 * size + body.width, top);
    let sign = vec![at(0.0, middle - 0.1 * size), at(0.12, middle), at(0.3, bottom), at(0.52, top), end];
    let block = Block::default().with(degree, point(0.0, middle + GAP * size)).with(body, at(0.62, 0.0));
    Block { width: end.x, ..block.with_rule(sign) }
}

fn accented(accent: Accent, body: Block, font: Font, size: f64) -> Block {
    let (middle, base) = (body.width / 2.0, body.ascent + GAP * size);
    let reach = if let Accent::Hat | Accent::Tilde = accent { 0.2 * size } else { middle };
    let at = |across: f64, ems: f64| point(middle + across * reach, base + ems * size);
    let wave = |step: i32| at(f64::from(step) / 6.0, 0.06 - 0.05 * (f64::from(step) * 30.0).to_radians().sin());
    let rule = match accent {
        Accent::Bar => vec![at(-1.0, 0.03), at(1.0, 0.03)],
        Accent::Underline => [0.0, body.width].map(|x| point(x, -body.descent.max(0.0) - GAP * size)).into(),
        Accent::Hat | Accent::WideHat => vec![at(-1.0, 0.0), at(0.0, 0.25), at(1.0, 0.0)],
        Accent::Tilde | Accent::WideTilde => (-6..=6).map(wave).collect(),
        Accent::Dot | Accent::Ring => {
            let mark = Block::of_text(if accent == Accent::Dot { "." } else { "°" }, font, size);
            let height = base + mark.descent;
            return Block::stack(vec![(body, 0.0), (mark, height)]);
        }
    };
    body.with_rule(rule)
}
