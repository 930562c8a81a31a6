//! Text made ready for reading: wrapped into lines, quoted or escaped.

use super::Strings;
use crate::display::text::{self, pad, widest, wrap};
use crate::library::prelude::*;
use crate::library::printing::{Justify, checked_width};
use crate::syntax::quote;

builtins! {
    /// Breaks paragraphs into lines that are shorter than `width`.
    ///
    /// - indent: the spaces before a paragraph's first line.
    /// - exdent: the spaces before its other lines.
    ///
    /// > strwrap("A confidence interval is a range of plausible values.", width = 30)
    "strwrap(x, width = 0.9 * getOption(\"width\"), indent = 0, exdent = 0, prefix = \"\", simplify = TRUE, initial = prefix)"
        => strwrap;

    /// Shows special characters by their escapes, as `print` does, and can quote and pad the result.
    ///
    /// > encodeString("two\nlines", quote = '"')
    "encodeString(x, width = 0L, quote = \"\", na.encode = TRUE, justify = c(\"left\", \"right\", \"centre\", \"none\"))"
        => encode_string;

    /// Puts single quotation marks around each string.
    ///
    /// - q: `FALSE` for straight marks.
    ///
    /// > sQuote("mean")
    "sQuote(x, q = getOption(\"useFancyQuotes\"))" => |r: &mut Interpreter, x, style| SINGLE.surround(r, x, style);

    /// Puts double quotation marks around each string.
    ///
    /// - q: `FALSE` for straight marks.
    ///
    /// > dQuote("mean", FALSE)
    "dQuote(x, q = getOption(\"useFancyQuotes\"))" => |r: &mut Interpreter, x, style| DOUBLE.surround(r, x, style);

    /// Quotes each string as a command line needs it.
    ///
    /// > shQuote("my file.csv")
    "shQuote(string, type = c(\"sh\", \"cmd\"))" => shell_quote;

    /// Gives a message back as it is: rstat's messages are all in English.
    ///
    /// > gettext("too few values")
    "gettext(..., domain = NULL, trim = TRUE)" => gettext;

    /// Picks the singular or the plural of a message.
    ///
    /// > ngettext(2, "row", "rows")
    "ngettext(n, msg1, msg2, domain = NULL)"
        => |count: usize, one: Str, many: Str, _: Value| Ok(if count == 1 { one } else { many });
}

fn strwrap(
    r: &mut Interpreter,
    texts: Strings,
    width: Option<f64>,
    indent: i32,
    exdent: i32,
    prefix: Str,
    simplifies: bool,
    mut initial: Option<Str>,
) -> Result<Value> {
    let columns = width.unwrap_or(0.9 * r.options.width() as f64) as usize;
    let (indent, exdent) = (checked_width(indent.max(0))? as usize, checked_width(exdent.max(0))? as usize);
    let mut lines_of = |text: &Str| {
        let mut lines = Vec::new();
        for paragraph in paragraphs(text) {
            lines.extend((!lines.is_empty()).then(|| prefix.clone()));
            let first = initial.take().unwrap_or_else(|| prefix.clone());
            let wrapped = wrap(&paragraph, columns, indent + text::width(&first), exdent + text::width(&prefix));
            let prefixes = std::iter::once(&first).chain(std::iter::repeat(&prefix));
            let prefixed = |(line, prefix): (&String, &Str)| [prefix, &line[text::width(prefix)..]].concat().into();
            lines.extend(wrapped.iter().zip(prefixes).map(prefixed));
        }
        if lines.is_empty() { vec![Str::EMPTY] } else { lines }
    };
    Ok(if simplifies {
        texts.iter().flat_map(lines_of).collect()
    } else {
        texts.iter().map(|text| Value::from(lines_of(text))).collect()
    })
}

fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.split('\n').collect();
    let runs = lines.split(|line| line.trim_ascii().is_empty());
    runs.filter(|run| !run.is_empty()).map(|run| run.join("\n")).collect()
}

fn encode_string(x: Value, width: Value, mark: Str, encodes_na: bool, justify: Justify) -> Result<Value> {
    let mark = mark.chars().next();
    let texts = Texts::from_value(x, "x")?;
    let missing = encodes_na.then_some(if mark.is_some() { "NA" } else { "<NA>" });
    let encode =
        |text: &Str| text.get().map(|text| quote(text, mark).into()).or(missing.map(Str::from)).unwrap_or(Str::NA);
    let encoded: Vec<Str> = texts.iter().map(encode).collect();
    let columns = match width.as_f64().filter(|width| !width.is_nan()) {
        Some(width) => checked_width(width as i32)?.max(0) as usize,
        None => widest(texts.iter().zip(&encoded).map(|(text, encoded)| if text.is_na() { text } else { encoded })),
    };
    let padded =
        |text: Str| justify.alignment().map_or(text.clone(), |align| text.map(|text| pad(text, columns, align)));
    Ok(encoded.into_iter().map(padded).collect::<Value>().with_shape_of(texts.value()))
}

/// The opening and closing marks in each style.
struct QuotationMarks {
    straight: [&'static str; 2],
    curly: [&'static str; 2],
    tex: [&'static str; 2],
}

const SINGLE: QuotationMarks = QuotationMarks { straight: ["'", "'"], curly: ["‘", "’"], tex: ["`", "'"] };
const DOUBLE: QuotationMarks = QuotationMarks { straight: ["\"", "\""], curly: ["“", "”"], tex: ["``", "''"] };

impl QuotationMarks {
    fn surround(&self, r: &Interpreter, texts: Strings, style: Option<Value>) -> Result<Value> {
        let style = style.or_else(|| r.options.get("useFancyQuotes").cloned()).unwrap_or(true.into());
        let [open, close] = match style.as_str() {
            Some("TeX") => self.tex,
            Some("UTF-8") => self.curly,
            _ if style.len() >= 4 => return Err(Error::unsupported("quotation marks of your own")),
            _ if style.is_true() => self.curly,
            _ => self.straight,
        };
        Ok(Value::texts(texts.iter().map(|text| [open, text, close].concat())))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Posix,
    Windows,
}

choices!(Shell { "sh" => Posix, "cmd" => Windows });

fn shell_quote(texts: Strings, shell: Shell) -> Result<Value> {
    let needs_double = shell == Shell::Windows || texts.iter().any(|text| text.contains('\''));
    let special = if shell == Shell::Windows { "\"" } else { "\\\"$`" };
    let escape = |c: char| special.contains(c).then_some('\\').into_iter().chain([c]);
    let quoted = |text: &Str| {
        if needs_double {
            format!("\"{}\"", text.chars().flat_map(escape).collect::<String>())
        } else {
            format!("'{text}'")
        }
    };
    Ok(Value::texts(texts.iter().map(quoted)))
}

fn gettext(messages: Dots, _domain: Value, _trims: bool) -> Result<Vec<Str>> {
    Ok(messages.values().map(Value::strings).collect::<Result<Vec<_>>>()?.concat())
}
