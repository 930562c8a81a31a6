//! `formatC` and `prettyNum`: numbers formatted one by one.

use super::format::{FormatOptions, checked_width};
use crate::display::marks::{Grouping, KeptWidth, Marks, Zero};
use crate::display::printf::Conversion;
use crate::display::text::pad;
use crate::library::prelude::*;
use crate::value::digits::non_finite_text;

builtins! {
    /// Formats each number by itself, in one of C's styles.
    ///
    /// - digits: the decimals for `"f"` and `"e"`, and otherwise the significant digits.
    /// - format: `"f"` for fixed, `"e"` for scientific, `"g"` for the shorter, `"d"` for whole numbers.
    /// - flag: `"0"` to pad with zeros, `"-"` to align left, `"+"` to show every sign.
    ///
    /// > formatC(c(3.14159, 1234.5), digits = 2, format = "f", big.mark = ",")
    "formatC(x, digits = NULL, width = NULL, format = NULL, flag = \"\", mode = NULL, big.mark = \"\", big.interval = 3L, small.mark = \"\", small.interval = 5L, decimal.mark = \".\", preserve.width = \"individual\", zero.print = NULL, replace.zero = TRUE, drop0trailing = FALSE)"
        => format_c;

    /// Formats each number by itself, with marks between its digits.
    ///
    /// - ...: further arguments for `format`, such as `digits`.
    ///
    /// > prettyNum(c(1234, 1234567), big.mark = ",")
    "prettyNum(x, big.mark = \"\", big.interval = 3L, small.mark = \"\", small.interval = 5L, decimal.mark = \".\", input.d.mark = decimal.mark, preserve.width = c(\"common\", \"individual\", \"none\"), zero.print = NULL, replace.zero = FALSE, drop0trailing = FALSE, is.cmplx = NA, ...)"
        => pretty_num, refuses("input.d.mark is.cmplx");
}

choices!(KeptWidth { "common" => Common, "individual" => Individual, "none" => None });

/// The arguments that `format`, `formatC` and `prettyNum` share.
pub(super) struct MarkArguments {
    pub big_mark: Str,
    pub big_interval: usize,
    pub small_mark: Str,
    pub small_interval: usize,
    pub decimal_mark: Str,
    pub zero: Value,
    pub drops_zeros: bool,
}

impl MarkArguments {
    pub fn from_dots(dots: &mut Dots) -> Result<MarkArguments> {
        let usual = Marks::default();
        Ok(MarkArguments {
            big_mark: dots.remove("big.mark")?.unwrap_or_default(),
            big_interval: dots.remove("big.interval")?.unwrap_or(usual.big.interval),
            small_mark: dots.remove("small.mark")?.unwrap_or_default(),
            small_interval: dots.remove("small.interval")?.unwrap_or(usual.small.interval),
            decimal_mark: dots.remove("decimal.mark")?.unwrap_or(usual.decimal),
            zero: dots.remove("zero.print")?.unwrap_or_default(),
            drops_zeros: dots.remove("drop0trailing")?.unwrap_or(false),
        })
    }

    pub fn into_marks(self, replaces_zero: bool) -> Result<Marks> {
        let zero = match self.zero.kind() {
            Kind::Logical => Some(if self.zero.is_true() { "0" } else { " " }.into()),
            _ => Option::<Str>::from_value(self.zero, "zero.print")?,
        };
        Ok(Marks {
            big: Grouping { mark: self.big_mark, interval: self.big_interval },
            small: Grouping { mark: self.small_mark, interval: self.small_interval },
            decimal: self.decimal_mark,
            zero: zero.map(if replaces_zero { Zero::Replaced } else { Zero::Overwritten }),
            drops_trailing_zeros: self.drops_zeros,
        })
    }
}

fn format_c(
    x: Value,
    digits: Option<i32>,
    width: Option<i32>,
    format: Option<Str>,
    flags: Value,
    mode: Option<Str>,
    big_mark: Str,
    big_interval: usize,
    small_mark: Str,
    small_interval: usize,
    decimal_mark: Str,
    kept: KeptWidth,
    zero: Value,
    replaces_zero: bool,
    drops_zeros: bool,
) -> Result<Value> {
    ensure!(x.is_atomic() || x.is_null(), "default method not implemented for type '{}'", x.kind().name());
    let x = x.unclass();
    let mut conversion = Conversion::default();
    let Some(flags) = flags.as_str() else { bail!("'flag' must be a character string") };
    let are_flags = flags.chars().all(|flag| flag == 'I' || conversion.set_flag(flag));
    ensure!(are_flags, "'flag' should contain only characters from [0+- #'I]");
    let is_whole = mode.map_or(x.kind() < Kind::Double, |mode| mode == "integer");
    let format = format.as_deref().unwrap_or(if is_whole { "d" } else { "g" });
    if x.is_character() || format == "s" {
        conversion.set_signed_width(checked_width(width.unwrap_or(0))?);
        return Ok(padded_strings(&x, conversion)?.with_attributes_of(&x));
    }
    let precision = checked_width(digits.unwrap_or(if format == "d" { 2 } else { 4 }))?;
    conversion.set_signed_width(match (width, digits) {
        (None, None) => 1,
        (None, Some(_)) => precision + 1,
        (Some(0), _) => precision,
        (Some(width), _) => checked_width(width)?,
    });
    conversion.precision = usize::try_from(precision).ok();
    let marks = MarkArguments { big_mark, big_interval, small_mark, small_interval, decimal_mark, zero, drops_zeros };
    let texts = marks.into_marks(replaces_zero)?.apply(converted_numbers(&x.doubles()?, format, conversion)?, kept);
    Ok(Value::texts(texts).with_attributes_of(&x))
}

fn padded_strings(x: &Value, conversion: Conversion) -> Result<Value> {
    if !x.is_character() {
        warn("coercing argument to \"character\" for format=\"s\"");
    }
    let align = if conversion.is_left_aligned { Align::Left } else { Align::Right };
    Ok(Value::texts(x.strings()?.iter().map(|text| pad(text, conversion.width, align))))
}

fn converted_numbers(xs: &[f64], format: &str, mut conversion: Conversion) -> Result<Vec<String>> {
    match format {
        "d" => (conversion.letter, conversion.precision) = ('f', Some(0)),
        "f" | "e" | "E" | "g" | "G" | "fg" => conversion.letter = format.chars().next().unwrap_or_default(),
        _ => bail!(r#"'format' must be one of {{"f","e","E","g","G", "fg", "s"}}"#),
    }
    let word_width = xs.iter().filter_map(|&x| non_finite_text(x)).map(str::len).max().unwrap_or(0);
    let convert = |&x: &f64| {
        let mut text = String::new();
        match (non_finite_text(x), format) {
            (Some(word), _) if conversion.is_left_aligned => {
                conversion.write_word(&mut text, &format!("{word:word_width$}"))
            }
            (Some(word), _) => conversion.write_word(&mut text, &format!("{word:>word_width$}")),
            (None, "d") => conversion.write_double(&mut text, x.trunc() + 0.0),
            (None, "fg") => conversion.write_significant(&mut text, x),
            (None, _) => conversion.write_double(&mut text, x),
        }
        text
    };
    Ok(xs.iter().map(convert).collect())
}

fn pretty_num(
    r: &mut Interpreter,
    x: Value,
    big_mark: Str,
    big_interval: usize,
    small_mark: Str,
    small_interval: usize,
    decimal_mark: Str,
    kept: KeptWidth,
    zero: Value,
    replaces_zero: bool,
    drops_zeros: bool,
    mut extra: Dots,
) -> Result<Value> {
    let marks = MarkArguments { big_mark, big_interval, small_mark, small_interval, decimal_mark, zero, drops_zeros };
    let marks = marks.into_marks(replaces_zero)?;
    if let Some(texts) = x.slice::<Str>() {
        return Ok(Value::texts(marks.apply(texts.iter().map(Str::to_string).collect(), kept)).with_attributes_of(&x));
    }
    let options = FormatOptions { marks, ..FormatOptions::from_dots(r.options.digits(), &mut extra)? };
    Ok(Value::from(options.format(&x.defactored().items().into_owned().into())?)
        .with("names", x.names_value().cloned()))
}
