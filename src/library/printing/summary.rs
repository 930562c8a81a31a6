//! `summary` of a vector, a factor or a list, and how it prints.

use super::format::{FormatOptions, checked_digits};
use super::print::{print_with, without_class};
use crate::display::format_number;
use crate::display::text::justify;
use crate::library::mathematics::signif;
use crate::library::prelude::*;
use crate::stats::describe::{QuantileType, quantiles};
use crate::stats::sum::mean;
use crate::value::digits::FAITHFUL_DIGITS;

builtins! {
    /// A short description of anything: the quartiles and mean of numbers, the counts of a factor,
    /// each column of a data frame, or the coefficients and tests of a model.
    ///
    /// > summary(c(2, 4, 4, 5, 9))
    "summary(object, ..., digits, quantile.type = 7)" => summary, generic, ignores_dots;

    /// How often each level occurs.
    ///
    /// - maxsum: the most counts to give. The rarest levels are counted together as `(Other)`.
    ///
    /// > summary(factor(c("a", "b", "a")))
    "summary.factor(object, maxsum = 100L, ...)" => |x, most| summarise_factor(&x, most), ignores_dots;

    /// A summary as text.
    ///
    /// > format(summary(c(2, 4, 4, 5, 9)))
    "format.summaryDefault(x, digits = max(3L, getOption(\"digits\") - 3L), zdigits = 4L, ...)" => format;

    /// Prints a summary.
    ///
    /// > print(summary(c(2.125, 4, 4, 5, 9)), digits = 6)
    "print.summaryDefault(x, digits = max(3L, getOption(\"digits\") - 3L), zdigits = 4L, ...)" => print, invisible;
}

const CLASS: [&str; 2] = ["summaryDefault", "table"];
const MISSING: &str = "NA's";
/// A value is shown as zero if it lies this many digits further below the largest than can be seen.
pub(super) const HIDDEN_DIGITS: i32 = 4;

fn summary(x: Value, digits: Option<f64>, quantile_type: i32) -> Result<Value> {
    let summary = match x.view() {
        _ if x.is_factor() => return summarise_factor(&x, 100),
        View::Logical(flags) if !x.is_null() => summarise_flags(flags),
        _ if x.is_numeric() => summarise_numbers(&x.doubles()?, digits, quantile_type)?,
        View::List(items) if x.kind() == Kind::List && !items.is_empty() => summarise_list(items, x.names_value()),
        _ if x.is_function() => {
            let error = error!("object of type '{}' is not subsettable", x.kind().name());
            return Err(error.help("this is a function, not data: check that the variable you mean has been created"));
        }
        _ => {
            let class = x.class().into_iter().next().unwrap_or_default();
            Value::named([("Length", x.len().to_string().into()), ("Class", class), ("Mode", x.kind().mode().into())])
        }
    };
    Ok(summary.with_class(&CLASS))
}

/// The extremes, quartiles and mean of numbers of which none is missing, under R's names.
pub fn six_numbers(xs: &[f64], definition: QuantileType) -> Value {
    let mut numbers = quantiles(xs, &[0.0, 0.25, 0.5, 0.75, 1.0], definition);
    if xs.is_empty() {
        numbers.fill(NA_REAL);
    }
    numbers.insert(3, mean(xs));
    Value::named(["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."].into_iter().zip(numbers))
}

fn summarise_numbers(xs: &[f64], digits: Option<f64>, quantile_type: i32) -> Result<Value> {
    let definition = QuantileType::new(quantile_type).ok_or_else(|| error!("'type' must be one of 1 to 9"))?;
    let missing = xs.iter().filter(|x| x.is_nan()).count();
    let present: std::borrow::Cow<[f64]> =
        if missing > 0 { xs.iter().copied().filter(|x| !x.is_nan()).collect() } else { xs.into() };
    let six = six_numbers(&present, definition);
    let numbers = six.doubles()?;
    let rounded = numbers.iter().map(|&x| digits.map_or(x, |digits| signif(x, digits)));
    let entries = six.names().unwrap_or_default().iter().cloned().zip(rounded);
    Ok(Value::named(entries.chain((missing > 0).then(|| (MISSING.into(), missing as f64)))))
}

fn summarise_flags(flags: &[Logical]) -> Value {
    let count = |(name, wanted): (&'static str, Logical)| {
        let count = flags.iter().filter(|&&flag| flag == wanted).count();
        (count > 0).then(|| (name, Str::from(count.to_string())))
    };
    let counts = [("FALSE", Logical::False), ("TRUE", Logical::True), (MISSING, Logical::Na)];
    Value::named([("Mode", "logical".into())].into_iter().chain(counts.into_iter().filter_map(count)))
}

fn summarise_list(items: &[Value], names: Option<&Value>) -> Value {
    let lengths: Vec<String> = items.iter().map(|item| item.len().to_string()).collect();
    let lengths = justify(&lengths, Align::Right).into_iter().map(Str::from);
    let classes = items.iter().map(|item| item.explicit_class().first().cloned().unwrap_or("-none-".into()));
    let cells: Value = lengths.chain(classes).chain(items.iter().map(|item| item.kind().mode().into())).collect();
    Value::matrix(cells, items.len(), 3)
        .with_dimnames([names.cloned().into(), Value::texts(["Length", "Class", "Mode"])])
}

fn summarise_factor(x: &Value, most: usize) -> Result<Value> {
    let x = Factor::from_values(x)?;
    let Some(factor) = Factor::view(&x) else { bail!("malformed factor") };
    let mut counts: Vec<(Str, i32)> =
        factor.levels.iter().cloned().zip(factor.counts().into_iter().map(|n| n as i32)).collect();
    let missing = factor.codes.iter().filter(|code| code.is_na()).count() as i32;
    let room = most.saturating_sub(usize::from(missing > 0));
    if counts.len() > room {
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let others = counts.drain(room.saturating_sub(1)..).map(|(_, count)| count).sum();
        counts.push(("(Other)".into(), others));
    }
    counts.extend((missing > 0).then(|| (MISSING.into(), missing)));
    Ok(if counts.is_empty() { Value::zeros(Kind::Integer, 0) } else { Value::named(counts) })
}

/// The digits of a summary: three fewer than usual, unless the user chose.
pub(super) fn summary_digits(r: &Interpreter, digits: Option<i32>) -> Result<usize> {
    digits.map_or(Ok(r.options.digits().saturating_sub(3).max(3)), checked_digits)
}

fn format(r: &mut Interpreter, x: Value, digits: Option<i32>, hidden_digits: i32, mut extra: Dots) -> Result<Value> {
    let options = FormatOptions::from_dots(summary_digits(r, digits)?, &mut extra)?;
    format_summary(r, &x, &options, hidden_digits)
}

fn is_time(x: &Value) -> bool {
    ["Date", "POSIXct", "difftime"].iter().any(|class| x.inherits(class))
}

/// The entries of a summary as named text. The count of `NA`s is not formatted with the other numbers.
pub(super) fn format_summary(
    r: &mut Interpreter,
    x: &Value,
    options: &FormatOptions,
    hidden_digits: i32,
) -> Result<Value> {
    if !x.is_numeric() || !x.inherits(CLASS[0]) || x.dim().is_some() {
        return Ok(Value::from(options.format(x)?).with_shape_of(x));
    }
    let is_count = |&i: &usize| x.names().and_then(|names| names.get(i)).is_some_and(|name| name == MISSING);
    let (counts, positions): (Vec<usize>, Vec<usize>) = (0..x.len()).partition(is_count);
    let missing =
        counts.first().map(|&i| x.item(i)).or_else(|| x.attr("NAs").cloned()).and_then(|count| count.as_f64());
    let measures = without_class(&x.take(&positions), CLASS[0]);
    let mut texts = if is_time(x) {
        let digits = x.inherits("difftime").then(|| Arg::named("digits", options.digits));
        r.call_base("format", std::iter::once(measures.clone().into()).chain(digits).collect())?.into_elements()?
    } else {
        let zapped = Value::from(zapped(r, &x.doubles()?, options.digits as i32 + hidden_digits)?);
        options.format(&zapped.gather(&positions))?
    };
    texts.extend(missing.map(|count| format_number(count, FAITHFUL_DIGITS).into()));
    let names =
        measures.names().map(|names| names.iter().cloned().chain(missing.map(|_| MISSING.into())).collect::<Value>());
    Ok(Value::from(texts).with("names", names))
}

/// The numbers, with those that are negligible beside the largest finite one made zero.
fn zapped(r: &mut Interpreter, xs: &[f64], digits: i32) -> Result<Vec<f64>> {
    let finite: Value = xs.iter().map(|&x| if x.is_finite() { x } else { 0.0 }).collect();
    let zapped = r.call_base("zapsmall", vec![finite.into(), Value::from(digits).into()])?;
    Ok(xs.iter().zip(zapped.doubles()?.iter()).map(|(&x, &zapped)| if x.is_finite() { zapped } else { x }).collect())
}

fn print(r: &mut Interpreter, x: Value, digits: Option<i32>, hidden_digits: i32, extra: Dots) -> Result<Value> {
    let options = FormatOptions::with_digits(summary_digits(r, digits)?);
    let mut shown = x.clone();
    if let Some(units) = x.attr("units").and_then(Value::as_str).filter(|_| x.inherits("difftime")) {
        r.write(&format!("Time differences in {units}\n"))?;
        shown = without_class(&x, "difftime");
    }
    let is_quoted = is_time(&shown);
    if x.is_numeric() && x.dim().is_none() {
        let is_void = x.names().is_none_or(|names| !names.contains(&MISSING.into())) && !is_quoted;
        shown = format_summary(r, &shown, &options, hidden_digits)?;
        let cells = shown.elements_mut::<Str>().into_iter().flatten();
        cells.zip(x.na_mask()).filter(|(_, is_na)| is_void && *is_na).for_each(|(cell, _)| *cell = Str::EMPTY);
    }
    print_with(
        r,
        shown.with_class(&["table"]),
        [Arg::named("quote", is_quoted), Arg::named("digits", options.digits)],
        &extra,
    )?;
    Ok(x)
}
