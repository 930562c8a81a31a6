//! `print`, and its simplest methods.

use crate::display::PrintOptions;
use crate::library::prelude::*;

builtins! {
    /// Shows a value, as typing its name does. Inside a loop or a function, nothing is shown without it.
    ///
    /// - digits: how many significant digits to show.
    /// - quote: `FALSE` to show text without quotation marks.
    ///
    /// > print(pi, digits = 3)
    "print(x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, max = NULL, width = NULL, useSource = TRUE, ...)"
        => print, generic, invisible, ignores_dots, refuses("useSource");

    /// Marks text so that it prints without quotation marks.
    ///
    /// > noquote(c("no", "quotes"))
    "noquote(obj, right = FALSE)" => noquote;

    /// Prints text without quotation marks.
    ///
    /// > print(noquote("plain"))
    "print.noquote(x, quote = FALSE, right = FALSE, ...)" => print_noquote, invisible;

    /// Takes elements of text that prints without quotation marks.
    ///
    /// > noquote(letters)[1:3]
    "`[.noquote`(x, ...)" => |r: &mut Interpreter, x, rest| keeping_class(r, "[", x, rest), allows_empty;

    /// Adds to text that prints without quotation marks.
    ///
    /// > c(noquote("a"), "b")
    "c.noquote(x, ...)" => |r: &mut Interpreter, x, rest| keeping_class(r, "c", x, rest);

    /// Prints a list of single values as a column.
    ///
    /// > print.simple.list(list(n = 12, test = "t"))
    "print.simple.list(x, ...)" => print_simple_list, invisible;

    /// Prints a value without the protection that `I()` gave it.
    ///
    /// > print(I(1:3))
    "print.AsIs(x, ...)" => print_as_is, invisible;
}

fn print(
    r: &mut Interpreter,
    x: Value,
    digits: Option<usize>,
    quote: bool,
    na_print: Option<Str>,
    gap: Option<usize>,
    right: bool,
    max: Option<usize>,
    width: Option<usize>,
) -> Result<Value> {
    let usual = r.options.printing();
    ensure!(digits.is_none_or(|digits| (1..=22).contains(&digits)), "invalid digits argument");
    ensure!(gap.is_none_or(|gap| gap <= 1024), "'print.gap' must be less than or equal to 1024");
    let options = PrintOptions {
        digits: digits.unwrap_or(usual.digits),
        width: width.unwrap_or(usual.width),
        na_print: na_print.map(|text| text.to_string()),
        gap: gap.unwrap_or(usual.gap),
        max: max.unwrap_or(usual.max),
        quote,
        right,
    };
    r.print_default(&x, &options)?;
    Ok(x)
}

/// Prints `x` by whatever method it has, with these arguments and then the caller's.
pub(super) fn print_with(
    r: &mut Interpreter,
    x: Value,
    own: impl IntoIterator<Item = Arg>,
    extra: &[Arg],
) -> Result<()> {
    r.call_base("print", std::iter::once(x.into()).chain(own).chain(extra.iter().cloned()).collect()).map(drop)
}

/// The same value without one of its classes.
pub(super) fn without_class(x: &Value, unwanted: &str) -> Value {
    let others: Value = x.explicit_class().iter().filter(|&class| class != unwanted).cloned().collect();
    x.clone().with("class", (!others.is_empty()).then_some(others))
}

pub(super) fn noquote(x: Value, is_right_aligned: bool) -> Result<Value> {
    if x.inherits("noquote") {
        return Ok(x);
    }
    let classes: Vec<Str> = x.explicit_class().iter().cloned().chain(["noquote".into()]).collect();
    let names = is_right_aligned.then(|| Value::texts(x.explicit_class().iter().map(|_| "").chain(["right"])));
    let mut marked = x;
    marked.assign_attr("class", Value::from(classes).with("names", names))?;
    Ok(marked)
}

fn print_noquote(
    r: &mut Interpreter,
    x: Value,
    quote: bool,
    Explicit(right): Explicit<bool>,
    extra: Dots,
) -> Result<Value> {
    let is_marked_right = x.attr("class").and_then(Value::names).is_some_and(|names| names.contains(&"right".into()));
    let own = [Arg::named("quote", quote), Arg::named("right", right.unwrap_or(is_marked_right))];
    print_with(r, without_class(&x, "noquote"), own, &extra)?;
    Ok(x)
}

/// Applies a generic's default method, and gives the result the class of `x`.
pub fn keeping_class(r: &mut Interpreter, generic: &str, x: Value, rest: Dots) -> Result<Value> {
    let result = r.call_default(generic, std::iter::once(x.clone().unclass().into()).chain(rest.0).collect())?;
    Ok(result.with("class", x.attr("class").cloned()))
}

fn print_simple_list(r: &mut Interpreter, list: Value, extra: Dots) -> Result<Value> {
    let cells = crate::value::combine::unlist(&list, true, true)?;
    let labels = [cells.names_value().cloned().into(), "_".into()];
    let column = Value::matrix(cells.clone().without_attributes(), cells.len(), 1).with_dimnames(labels);
    print_with(r, column, [Arg::named("quote", false)], &extra)?;
    Ok(list)
}

fn print_as_is(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    print_with(r, without_class(&x, "AsIs"), [], &extra)?;
    Ok(x)
}
