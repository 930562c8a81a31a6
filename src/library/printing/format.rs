//! `format`: the elements of a vector as text of one width.

use super::format_c::MarkArguments;
use super::print::without_class;
use crate::display::marks::{KeptWidth, Marks};
use crate::display::text::{justify, pad, widest, width};
use crate::display::{Notation, NumberFormat, PrintOptions, format_cells, format_p_values_with};
use crate::library::prelude::*;
use crate::library::text::as_character;
use crate::library::text::paste::{join, shortened_list};
use crate::syntax::quote;
use crate::value::combine;
use crate::value::digits::SCIENTIFIC_PENALTY;

builtins! {
    /// Turns values into text of one width, looking as they would when printed.
    ///
    /// - trim: `TRUE` to leave out the spaces that pad numbers.
    /// - digits: how many significant digits to show.
    /// - nsmall: the fewest digits after the point.
    /// - scientific: `FALSE` to avoid notation such as `1e+06`.
    /// - big.mark: what separates the thousands.
    ///
    /// > format(1234567.891, big.mark = ",", nsmall = 2)
    "format(x, trim = FALSE, digits = NULL, nsmall = 0L, justify = c(\"left\", \"right\", \"centre\", \"none\"), width = NULL, na.encode = TRUE, scientific = NA, big.mark = \"\", big.interval = 3L, small.mark = \"\", small.interval = 5L, decimal.mark = \".\", zero.print = NULL, drop0trailing = FALSE, ...)"
        => format, generic, ignores_dots;

    /// Formats a column that `I()` protects, cutting each entry to `width`.
    ///
    /// > format(I(list(1:10, "a")))
    "format.AsIs(x, width = 12, ...)" => format_as_is;

    /// Formats p-values, showing the tiniest only as less than `eps`.
    ///
    /// > format.pval(c(0.2345, 0.00012, 1e-30), digits = 2)
    "format.pval(pv, digits = max(1L, getOption(\"digits\") - 2L), eps = .Machine$double.eps, na.form = \"NA\", ...)"
        => format_pval;

    /// The width, the decimals and the digits of exponent that `format` would use.
    ///
    /// > format.info(123.456)
    "format.info(x, digits = NULL, nsmall = 0L)" => format_info;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Justify {
    Left,
    Right,
    Centre,
    None,
}

choices!(Justify { "left" => Left, "right" => Right, "centre" => Centre, "none" => None });

impl Justify {
    pub fn alignment(self) -> Option<Align> {
        match self {
            Justify::Left => Some(Align::Left),
            Justify::Right => Some(Align::Right),
            Justify::Centre => Some(Align::Centre),
            Justify::None => None,
        }
    }
}

/// The arguments of `format.default`.
#[derive(Clone, Debug)]
pub struct FormatOptions {
    /// Whether numbers go unpadded. If `None`, only those inside a list do.
    pub trim: Option<bool>,
    pub digits: usize,
    pub least_decimals: usize,
    pub justify: Justify,
    pub least_width: usize,
    /// Whether a missing string becomes `"NA"`.
    pub encodes_na: bool,
    pub scientific_penalty: i32,
    pub marks: Marks,
}

impl FormatOptions {
    pub fn with_digits(digits: usize) -> FormatOptions {
        FormatOptions {
            trim: None,
            digits,
            least_decimals: 0,
            justify: Justify::Left,
            least_width: 0,
            encodes_na: true,
            scientific_penalty: SCIENTIFIC_PENALTY.get(),
            marks: Marks::default(),
        }
    }

    /// Takes from `dots` those arguments of `format` that bear on numbers.
    pub fn from_dots(digits: usize, dots: &mut Dots) -> Result<FormatOptions> {
        Ok(FormatOptions {
            trim: dots.remove("trim")?,
            least_decimals: dots.remove("nsmall")?.map_or(Ok(0), checked_decimals)?,
            least_width: dots.remove("width")?.unwrap_or(0),
            scientific_penalty: scientific_penalty(&dots.remove("scientific")?.unwrap_or(Value::Logical(Logical::Na)))?,
            marks: MarkArguments::from_dots(dots)?.into_marks(false)?,
            ..FormatOptions::with_digits(dots.remove("digits")?.map_or(Ok(digits), checked_digits)?)
        })
    }

    /// What `format.default` makes of each element, with no S3 dispatch. A factor gives its labels.
    pub fn format(&self, x: &Value) -> Result<Vec<Str>> {
        Ok(match x.view() {
            _ if x.is_null() => vec!["NULL".into()],
            _ if x.is_factor() => self.strings(&x.strings()?),
            View::Double(xs) => self.numbers(xs).into_iter().map(Str::from).collect(),
            View::Character(xs) => self.strings(xs),
            View::List(items) if x.kind() == Kind::List => {
                items.iter().map(|item| self.item(item)).collect::<Result<_>>()?
            }
            View::List(_) => match x.as_env() {
                Some(env) => vec![env.to_string().into()],
                None => x.deparsed_lines().into_iter().map(Str::from).collect(),
            },
            whole => self.aligned(format_cells(whole, &PrintOptions::default())).into_iter().map(Str::from).collect(),
        })
    }

    pub fn numbers(&self, xs: &[f64]) -> Vec<String> {
        let format = self.number_format(xs);
        let mut texts: Vec<String> = xs.iter().map(|&x| format.text(x)).collect();
        if self.trim != Some(true) {
            format.fill_width(&mut texts);
        }
        self.aligned(texts)
    }

    fn number_format(&self, xs: &[f64]) -> NumberFormat {
        NumberFormat::fitted(xs, self.digits, self.least_decimals, self.scientific_penalty)
    }

    fn aligned(&self, mut numbers: Vec<String>) -> Vec<String> {
        let is_trimmed = self.trim == Some(true);
        let longest = if is_trimmed { 0 } else { numbers.iter().map(String::len).max().unwrap_or(0) };
        let columns = longest.max(self.least_width);
        for number in numbers.iter_mut().filter(|number| number.len() < columns) {
            *number = pad(number, columns, Align::Right);
        }
        self.marks.apply(numbers, if is_trimmed { KeptWidth::Individual } else { KeptWidth::Common })
    }

    /// Strings are padded to look equally wide when printed, where `\n` takes two columns.
    fn strings(&self, xs: &[Str]) -> Vec<Str> {
        let is_encoded = |x: &&Str| self.encodes_na || !x.is_na();
        let printed_width = |x: &Str| width(&quote(x, None));
        let columns = xs.iter().filter(is_encoded).map(printed_width).fold(self.least_width, usize::max);
        let padded = |x: &Str| match self.justify.alignment() {
            Some(align) => pad(x, width(x) + columns - printed_width(x), align).into(),
            None => x.as_str().into(),
        };
        xs.iter().map(|x| if is_encoded(&x) { padded(x) } else { Str::NA }).collect()
    }

    fn item(&self, item: &Value) -> Result<Str> {
        let flat = if item.kind() == Kind::List { combine::unlist(item, true, false)? } else { item.clone() };
        let options = FormatOptions { trim: self.trim.or(Some(true)), ..self.clone() };
        Ok(join(&options.format(&flat.unclass())?, ", ").into())
    }
}

pub fn checked_digits(digits: i32) -> Result<usize> {
    ensure!((1..=22).contains(&digits), "invalid value {digits} for 'digits' argument");
    Ok(digits as usize)
}

fn checked_decimals(nsmall: i32) -> Result<usize> {
    ensure!((0..=20).contains(&nsmall), "invalid 'nsmall' argument");
    Ok(nsmall as usize)
}

fn scientific_penalty(scientific: &Value) -> Result<i32> {
    /// Wider than any double is in fixed notation.
    const DECISIVE: i32 = 1000;
    Ok(match (scientific.kind(), scientific.as_f64()) {
        (_, None) => bail!("invalid 'scientific' parameter"),
        _ if scientific.has_na() => SCIENTIFIC_PENALTY.get(),
        (Kind::Logical, _) if scientific.is_true() => -DECISIVE,
        (Kind::Logical, _) => DECISIVE,
        (_, Some(penalty)) => penalty as i32,
    })
}

fn format(
    r: &mut Interpreter,
    x: Value,
    Explicit(trim): Explicit<bool>,
    digits: Option<i32>,
    nsmall: i32,
    justify: Justify,
    least_width: Option<i32>,
    encodes_na: bool,
    scientific: Value,
    big_mark: Str,
    big_interval: usize,
    small_mark: Str,
    small_interval: usize,
    decimal_mark: Str,
    zero: Value,
    drops_zeros: bool,
) -> Result<Value> {
    let marks = MarkArguments { big_mark, big_interval, small_mark, small_interval, decimal_mark, zero, drops_zeros };
    let options = FormatOptions {
        trim,
        digits: digits.map_or(Ok(r.options.digits()), checked_digits)?,
        least_decimals: checked_decimals(nsmall)?,
        justify,
        least_width: checked_width(least_width.unwrap_or(0).max(0))? as usize,
        encodes_na,
        scientific_penalty: scientific_penalty(&scientific)?,
        marks: marks.into_marks(false)?,
    };
    let texts = Value::from(options.format(&x)?);
    Ok(match x.kind() {
        Kind::List => texts.with("names", x.names_value().cloned()),
        _ if x.is_atomic() => texts.with_shape_of(&x),
        _ => texts,
    })
}

/// A field's width, refused before any memory is taken if it is beyond all use.
pub fn checked_width(width: i32) -> Result<i32> {
    const WIDEST: u32 = 1_000_000;
    ensure!(width.unsigned_abs() <= WIDEST, "a field can be at most {WIDEST} characters wide");
    Ok(width)
}

fn format_as_is(r: &mut Interpreter, x: Value, most: Option<usize>, extra: Dots) -> Result<Value> {
    if x.is_character() || (x.is_atomic() && x.dim().is_some()) {
        return r.call_default("format", std::iter::once(x.into()).chain(extra.0).collect());
    }
    let entries = if x.is_list() {
        x.items().into_owned()
    } else {
        as_character(r, without_class(&x, "AsIs"))?.value().items().into_owned()
    };
    let shorten = |entry: Value| shortened_list(r, entry, Some(most.unwrap_or(12)));
    let texts = entries.into_iter().map(shorten).collect::<Result<Vec<_>>>()?;
    Ok(Value::texts(justify(&texts, Align::Right)).with_attributes_where(&x, |name| name.starts_with("dim")))
}

fn format_pval(
    r: &mut Interpreter,
    ps: Numbers,
    digits: Option<i32>,
    eps: Option<f64>,
    na_form: Str,
    mut extra: Dots,
) -> Result<Value> {
    let digits = digits.map_or(Ok(r.options.digits().saturating_sub(2).max(1)), checked_digits)?;
    let options = FormatOptions::from_dots(digits, &mut extra)?;
    let format = |xs: &[f64], digits| FormatOptions { digits, ..options.clone() }.numbers(xs);
    let texts = format_p_values_with(&ps, digits, eps.unwrap_or(f64::EPSILON), format);
    Ok(ps.iter().zip(texts).map(|(p, text)| if p.is_nan() { na_form.clone() } else { text.into() }).collect())
}

fn format_info(r: &mut Interpreter, x: Value, digits: Option<i32>, nsmall: i32) -> Result<Vec<i32>> {
    ensure!(x.is_atomic(), "atomic vector arguments only");
    let usual = FormatOptions::with_digits(digits.map_or(Ok(r.options.digits()), checked_digits)?);
    let options = FormatOptions { least_decimals: checked_decimals(nsmall)?, ..usual };
    let Some(xs) = x.slice::<f64>() else {
        return Ok(vec![widest(options.format(&x)?) as i32]);
    };
    let format = options.number_format(xs);
    let has_long_exponent = xs.iter().any(|&x| x.is_normal() && !(1e-99..1e100).contains(&x.abs()));
    let exponent = if format.notation == Notation::Fixed { 0 } else { 1 + i32::from(has_long_exponent) };
    Ok(vec![format.width as i32, format.decimals as i32, exponent])
}
