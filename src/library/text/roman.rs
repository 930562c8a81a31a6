//! Roman numerals: integers with a class that changes how they look.

use crate::library::prelude::*;
use crate::library::printing::keeping_class;

builtins! {
    /// Whole numbers from 1 to 4999 as Roman numerals. It also reads them from text.
    ///
    /// > as.roman(c(4, 2024))
    /// > as.integer(as.roman("xiv"))
    "as.roman(x)" => as_roman;

    /// Roman numerals as text.
    ///
    /// > as.character(as.roman(1:4))
    "as.character.roman(x, ...)" => |x| numerals(&x), ignores_dots;

    /// Roman numerals as text of one width.
    ///
    /// > format(as.roman(1:4))
    "format.roman(x, ...)" => |r: &mut Interpreter, x, extra| on_numerals(r, "format", &x, extra);

    /// Prints Roman numerals.
    ///
    /// > print(as.roman(1:4))
    "print.roman(x, quote = FALSE, ...)" => print, invisible;

    /// Takes some Roman numerals.
    ///
    /// > as.roman(1:4)[2]
    "`[.roman`(x, ...)" => |r: &mut Interpreter, x, rest| keeping_class(r, "[", x, rest), allows_empty;

    /// Arithmetic on Roman numerals, which drops any fraction, and their comparison.
    ///
    /// > as.roman(5) * 2
    "Ops.roman(e1, e2)" => operate;
}

const SYMBOLS: [(&str, i32); 13] = [
    ("M", 1000),
    ("CM", 900),
    ("D", 500),
    ("CD", 400),
    ("C", 100),
    ("XC", 90),
    ("L", 50),
    ("XL", 40),
    ("X", 10),
    ("IX", 9),
    ("V", 5),
    ("IV", 4),
    ("I", 1),
];
const RANGE: std::ops::RangeInclusive<i32> = 1..=4999;

fn as_roman(x: Value) -> Result<Value> {
    let numbers = match x.slice::<Str>() {
        Some(texts) => texts.iter().map(|text| text.get().and_then(read).unwrap_or(NA_INTEGER)).collect(),
        None => x.integers()?,
    };
    let within: Value =
        numbers.iter().map(|&number| if RANGE.contains(&number) { number } else { NA_INTEGER }).collect();
    Ok(within.with_class(&["roman"]))
}

fn read(text: &str) -> Option<i32> {
    let capitals = text.to_ascii_uppercase();
    let (mut rest, mut total) = (capitals.as_str(), 0i32);
    for (symbol, worth) in SYMBOLS {
        while let Some(after) = rest.strip_prefix(symbol) {
            (rest, total) = (after, total.saturating_add(worth));
        }
    }
    let number = rest.is_empty().then_some(total).or_else(|| text.parse().ok());
    if number.is_none() {
        warn(format!("invalid roman numeral: {text}"));
    }
    number
}

fn numerals(x: &Value) -> Result<Value> {
    let write = |mut rest: i32| {
        let mut numeral = String::new();
        for (symbol, worth) in SYMBOLS {
            numeral += &symbol.repeat((rest / worth) as usize);
            rest %= worth;
        }
        Str::from(numeral)
    };
    Ok(x.integers()?.iter().map(|&number| if RANGE.contains(&number) { write(number) } else { Str::NA }).collect())
}

fn on_numerals(r: &mut Interpreter, function: &str, x: &Value, extra: Dots) -> Result<Value> {
    r.call_base(function, std::iter::once(numerals(x)?.with_shape_of(x).into()).chain(extra.0).collect())
}

fn print(r: &mut Interpreter, x: Value, quote: bool, mut extra: Dots) -> Result<Value> {
    extra.0.push(Arg::named("quote", quote));
    on_numerals(r, "print", &x, extra)?;
    Ok(x)
}

fn operate(r: &mut Interpreter, left: Value, right: Value) -> Result<Value> {
    let result = r.call_base(r.generic(), vec![left.unclass().into(), right.unclass().into()])?;
    if result.is_numeric() { as_roman(result) } else { Ok(result) }
}
