//! Labels from R values: text as it is, and expressions as formulae.

use crate::graphics::Label;
use crate::graphics::math::{Accent, Math};
use crate::library::prelude::*;

/// A formula nested more deeply than this would not be legible.
const MAX_DEPTH: usize = 200;

const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// One label for each element, or none for `NA`.
pub fn labels(r: &mut Interpreter, value: &Value) -> Result<Vec<Option<Label>>> {
    let formula = |expr: &Value| match expr.slice::<Str>() {
        Some([text]) => Ok(text.get().map(Label::from)),
        _ => Ok(Some(Label::Math(Translator { depth: 0 }.math(expr)?))),
    };
    match value.kind() {
        Kind::Symbol | Kind::Language => Ok(vec![formula(value)?]),
        Kind::Expression => value.items().iter().map(formula).collect(),
        Kind::List if !value.is_object() => {
            value.items().iter().map(|item| Ok(labels(r, item)?.into_iter().next().flatten())).collect()
        }
        _ => {
            let texts =
                if value.is_object() && !value.is_factor() { r.call_on("as.character", value)? } else { value.clone() };
            Ok(Texts::from_value(texts, "labels")?.iter().map(|text| text.get().map(Label::from)).collect())
        }
    }
}

fn named_symbol(name: &str) -> Option<char> {
    let letter = |first: u32, name: &str| char::from_u32(first + GREEK.iter().position(|&known| known == name)? as u32);
    Some(match name {
        "infinity" => '∞',
        "partialdiff" => '∂',
        "nabla" => '∇',
        "degree" => '°',
        "minute" => '′',
        "second" => '″',
        "aleph" => 'ℵ',
        "theta1" | "vartheta" => 'ϑ',
        "phi1" | "varphi" => 'ϕ',
        "sigma1" => 'ς',
        "omega1" => 'ϖ',
        "cdots" | "..." => '⋯',
        "ldots" => '…',
        _ if name.chars().skip(1).all(char::is_lowercase) => {
            letter('α'.into(), name).or_else(|| letter('Α'.into(), &name.to_lowercase()))?
        }
        _ => return None,
    })
}

/// The sign of an infix operator, and the space on each side of it in ems.
fn operator(name: &str) -> Option<(&'static str, f64)> {
    const OPERATION: f64 = 0.22;
    const RELATION: f64 = 0.28;
    Some(match name {
        "*" => ("", 0.0),
        "~" => (" ", 0.0),
        ":" => (":", 0.1),
        "/" => ("/", 0.08),
        "+" => ("+", OPERATION),
        "-" => ("−", OPERATION),
        "!" => ("¬", 0.0),
        "%+-%" => ("±", OPERATION),
        "%*%" => ("×", OPERATION),
        "%/%" => ("÷", OPERATION),
        "%.%" => ("⋅", OPERATION),
        _ => (relation(name)?, RELATION),
    })
}

fn relation(name: &str) -> Option<&'static str> {
    const SIGNS: [(&str, &str); 27] = [
        ("==", "="),
        ("!=", "≠"),
        ("<", "<"),
        ("<=", "≤"),
        (">", ">"),
        (">=", "≥"),
        ("%~~%", "≈"),
        ("%=~%", "≅"),
        ("%==%", "≡"),
        ("%prop%", "∝"),
        ("%~%", "∼"),
        ("%in%", "∈"),
        ("%notin%", "∉"),
        ("%subset%", "⊂"),
        ("%subseteq%", "⊆"),
        ("%notsubset%", "⊄"),
        ("%supset%", "⊃"),
        ("%supseteq%", "⊇"),
        ("%<->%", "↔"),
        ("%->%", "→"),
        ("%<-%", "←"),
        ("%up%", "↑"),
        ("%down%", "↓"),
        ("%<=>%", "⇔"),
        ("%=>%", "⇒"),
        ("%<=%", "⇐"),
        ("|", "|"),
    ];
    SIGNS.iter().find(|(known, _)| *known == name).map(|&(_, sign)| sign)
}

fn accent(name: &str) -> Option<Accent> {
    Some(match name {
        "bar" => Accent::Bar,
        "underline" => Accent::Underline,
        "hat" => Accent::Hat,
        "widehat" => Accent::WideHat,
        "tilde" => Accent::Tilde,
        "widetilde" => Accent::WideTilde,
        "dot" => Accent::Dot,
        "ring" => Accent::Ring,
        _ => return None,
    })
}

fn large_operator(name: &str) -> Option<Math> {
    let large = |sign: &str| Math::Scaled(1.25, Box::new(upright(sign)));
    Some(match name {
        "sum" => large("∑"),
        "prod" => large("∏"),
        "integral" => Math::Scaled(1.6, Box::new(upright("∫"))),
        "union" => large("∪"),
        "intersect" => large("∩"),
        "lim" | "liminf" | "limsup" | "min" | "max" | "inf" | "sup" => Math::Text(name.into()),
        _ => return None,
    })
}

fn upright(text: &str) -> Math {
    Math::Upright(text.into())
}

fn delimiter(expr: &Value) -> String {
    let name = expr.as_str().map_or_else(|| expr.deparsed(), String::from);
    let named = [(".", ""), ("lceil", "⌈"), ("rceil", "⌉"), ("lfloor", "⌊"), ("rfloor", "⌋")];
    named.iter().find(|(known, _)| *known == name).map_or(name.clone(), |(_, sign)| sign.to_string())
}

fn separated(parts: Vec<Math>) -> Math {
    Math::Row(parts.into_iter().flat_map(|part| [upright(", "), part]).skip(1).collect())
}

struct Translator {
    depth: usize,
}

impl Translator {
    fn math(&self, expr: &Value) -> Result<Math> {
        ensure!(self.depth < MAX_DEPTH, "invalid mathematical annotation");
        Ok(match expr {
            Value::Call(call) => Translator { depth: self.depth + 1 }.call(call)?,
            Value::Symbol(name) => {
                named_symbol(name.as_str()).map_or(Math::Text(name.to_string()), |sign| Math::Upright(sign.into()))
            }
            Value::Missing | Value::Null => Math::Space(0.0),
            _ if expr.is_character() => Math::Text(expr.item(0).strings()?.iter().map(Str::as_str).collect()),
            _ if expr.is_atomic() => Math::Upright(expr.item(0).strings()?.iter().map(Str::as_str).collect()),
            _ => bail!("invalid mathematical annotation"),
        })
    }

    fn call(&self, call: &Call) -> Result<Math> {
        let name = call.name().unwrap_or_default();
        let parts: Vec<Math> = call.args.iter().map(|arg| self.math(&arg.value)).collect::<Result<_>>()?;
        let optional = |i: usize| parts.get(i).cloned().map(Box::new);
        let part = |i: usize| optional(i).ok_or_else(|| error!("invalid mathematical annotation"));
        let styled = |is_bold, is_italic| part(0).map(|body| Math::Styled { is_bold, is_italic, body });
        let bracket = |i: usize| call.args.get(i).map_or(String::new(), |arg| delimiter(&arg.value));
        if let Some(accent) = accent(name) {
            return Ok(Math::Accented(accent, part(0)?));
        }
        if let Some(sign) = large_operator(name) {
            let sign = Math::Limits { sign: Box::new(sign), below: optional(1), above: optional(2) };
            return Ok(Math::Row(vec![sign, Math::Space(0.17), *part(0)?]));
        }
        Ok(match (name, operator(name)) {
            (_, Some((sign, _))) if parts.len() == 1 => Math::Row(vec![upright(sign), *part(0)?]),
            (_, Some((sign, gap))) => {
                Math::Row(vec![*part(0)?, Math::Space(gap), upright(sign), Math::Space(gap), *part(1)?])
            }
            ("[", _) => Math::Scripts { base: part(0)?, below: optional(1), above: None },
            ("^", _) => match *part(0)? {
                Math::Scripts { base, below, above: None } => Math::Scripts { base, below, above: optional(1) },
                base => Math::Scripts { base: Box::new(base), below: None, above: optional(1) },
            },
            ("(", _) => Math::Row(vec![upright("("), *part(0)?, upright(")")]),
            ("{" | "paste" | "displaystyle" | "textstyle", _) => Math::Row(parts),
            ("list", _) => separated(parts),
            ("frac" | "over" | "atop", _) => {
                Math::Fraction { parts: Box::new([*part(0)?, *part(1)?]), has_bar: name != "atop" }
            }
            ("sqrt" | "root", _) => Math::Root { body: part(0)?, degree: optional(1) },
            ("abs", _) => Math::Bracketed { open: "|".into(), body: part(0)?, close: "|".into() },
            ("group", _) => Math::Row(vec![upright(&bracket(0)), *part(1)?, upright(&bracket(2))]),
            ("bgroup", _) => Math::Bracketed { open: bracket(0), body: part(1)?, close: bracket(2) },
            ("plain" | "symbol", _) => styled(false, false)?,
            ("bold", _) => styled(true, false)?,
            ("italic" | "math", _) => styled(false, true)?,
            ("bolditalic", _) => styled(true, true)?,
            ("scriptstyle", _) => Math::Scaled(0.7, part(0)?),
            ("scriptscriptstyle", _) => Math::Scaled(0.5, part(0)?),
            ("phantom", _) => Math::Phantom(part(0)?),
            _ => Math::Row(vec![self.math(&call.function)?, upright("("), separated(parts), upright(")")]),
        })
    }
}
