//! The margins of a table: totals, proportions and the test of independence.

use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::sum::{Accumulator, sum, total};
use crate::value::{combine, subscript};

builtins! {
    /// The totals of a table for each row or column.
    ///
    /// - margin: 1 for rows, 2 for columns, or the name of a variable.
    ///
    /// > marginSums(table(c("a", "a", "b"), c("x", "y", "y")), 1)
    "marginSums(x, margin = NULL)" => margin_sums, alias("margin.table");

    /// Turns counts into shares of the total.
    ///
    /// - margin: 1 for shares of each row, 2 for shares of each column.
    ///
    /// > proportions(table(c("a", "a", "b"), c("x", "y", "y")), 1)
    "proportions(x, margin = NULL)" => proportions, alias("prop.table");

    /// Adds a row and a column of totals to a table.
    ///
    /// - margin: 1 to add only a row, 2 to add only a column.
    /// - FUN: another summary, or a list with one for each margin.
    ///
    /// > addmargins(table(c("a", "a", "b"), c("x", "y", "y")))
    "addmargins(A, margin = seq_along(dim(A)), FUN = sum, quiet = FALSE)" => add_margins;

    /// The number of cases in a table, and the chi-squared test that its variables are independent.
    ///
    /// > summary(table(c("a", "a", "b"), c("x", "y", "y")))
    "summary.table(object, ...)" => summarise, ignores_dots;

    /// Shows the summary of a table.
    ///
    /// > print(summary(table(c("a", "a", "b"), c("x", "y", "y"))), digits = 2)
    "print.summary.table(x, digits = max(1L, getOption(\"digits\") - 3L), ...)" => print_summary, invisible, ignores_dots;
}

/// The dimensions, counted from 0, that a `margin` argument gives by number or by title.
pub(super) fn chosen_axes(x: &Value, margin: &Value) -> Result<Vec<usize>> {
    let (count, titles) = (x.extents().len(), x.axis_titles().map(Value::from));
    ensure!(!margin.is_character() || titles.is_some(), "'x' must have named dimnames");
    let axes = subscript::select(margin, count, titles.as_ref())?.positions;
    if axes.iter().all(|&axis| axis < count) {
        return Ok(axes);
    }
    ensure!(!margin.is_character(), "not all elements of 'MARGIN' are names of dimensions");
    Err(error!("'MARGIN' does not match dim(X)")
        .help(format!("the table has {count} dimension{}", if count == 1 { "" } else { "s" })))
}

/// For each cell of an array, its position in the array that has only these axes, in this order.
pub(super) fn projection(extents: &[usize], axes: &[usize]) -> Vec<usize> {
    let mut positions = vec![0];
    for (axis, &extent) in extents.iter().enumerate() {
        let earlier = axes.iter().position(|&kept| kept == axis).map(|place| &axes[..place]);
        let stride = earlier.map_or(0, |earlier| earlier.iter().map(|&axis| extents[axis]).product());
        positions = (0..extent).flat_map(|i| positions.iter().map(move |position| position + i * stride)).collect();
    }
    positions
}

/// The totals over some axes, and the total that each cell counts towards.
struct Margin {
    totals: Vec<f64>,
    places: Vec<usize>,
}

impl Margin {
    fn of(cells: &[f64], extents: &[usize], axes: &[usize]) -> Margin {
        let places = projection(extents, axes);
        let mut totals = vec![Accumulator::default(); axes.iter().map(|&axis| extents[axis]).product()];
        cells.iter().zip(&places).for_each(|(&x, &place)| totals[place].add(x));
        Margin { totals: totals.into_iter().map(Accumulator::total).collect(), places }
    }
}

fn counts(x: &Value) -> Result<std::borrow::Cow<'_, [f64]>> {
    if x.is_number_like() {
        return x.doubles();
    }
    let error = match x.is_factor() {
        true => error!("‘sum’ not meaningful for factors"),
        false => error!("invalid 'type' ({}) of argument", x.kind().name()),
    };
    Err(error.help("count the values first, with `table()`"))
}

/// The totals of `x` over all but these axes, as a plain array.
pub(super) fn collapsed(x: &Value, axes: &[usize]) -> Result<Value> {
    let extents = x.extents();
    let totals = Value::from(Margin::of(&counts(x)?, &extents, axes).totals).coerced(x.kind().max(Kind::Integer))?;
    let dim: Value = axes.iter().map(|&axis| extents[axis] as i32).collect();
    Ok(totals.with("dim", dim).with("dimnames", x.attr("dimnames").map(|labels| labels.take(axes))))
}

fn margin_sums(r: &mut Interpreter, x: Value, margin: Value) -> Result<Value> {
    ensure!(x.dim().is_some(), "'x' is not an array");
    if margin.is_empty() {
        return r.call_on("sum", &x);
    }
    Ok(collapsed(&x, &chosen_axes(&x, &margin)?)?.with("class", x.attr("class").cloned()))
}

fn proportions(r: &mut Interpreter, x: Value, margin: Value) -> Result<Value> {
    if x.is_frame() && margin.is_empty() {
        let total = r.call_on("sum", &x)?;
        return r.call_base("/", vec![x.into(), total.into()]);
    }
    ensure!(margin.is_empty() || x.dim().is_some(), "'x' is not an array");
    let cells = counts(&x)?;
    let Margin { totals, places } = Margin::of(&cells, &x.extents(), &chosen_axes(&x, &margin)?);
    Ok(cells.iter().zip(places).map(|(cell, place)| cell / totals[place]).collect::<Value>().with_attributes_of(&x))
}

/// One row or column to add.
struct Summary {
    label: Str,
    function: Value,
}

fn add_margins(r: &mut Interpreter, x: Value, margin: Option<Value>, functions: Lazy, is_quiet: bool) -> Result<Value> {
    if x.dim().is_none() {
        return Err(error!("'A' must be an array or table").help("count the values first, with `table()`"));
    }
    let axes = margin.map_or(Ok(Vec::from_iter(0..x.extents().len())), |margin| chosen_axes(&x, &margin))?;
    let summaries = match functions.force(r)? {
        Value::Null => vec![vec![Summary { label: "Sum".into(), function: r.function(&"sum".into())? }]],
        list if list.is_list() => labelled_items(&list, functions.expr()).map(summaries_of).collect(),
        function => vec![summaries_of((None, function, functions.expr().clone()))],
    };
    let (given, wanted) = (summaries.len(), axes.len());
    ensure!(
        given == 1 || given == wanted,
        "length of FUN, {given},\n does not match the length of the margins, {wanted}"
    );
    if !functions.is_missing() && !is_quiet && axes.len() > 1 {
        let title = |axis: usize| x.axis_titles().and_then(|titles| titles.get(axis)).map_or("", Str::as_str);
        let order = (1..).zip(&axes).map(|(i, &axis)| format!("{i}: {}", title(axis)));
        r.show(Report::default().line("Margins computed over dimensions\nin the following order:").lines(order))?;
    }
    let mut table = x.clone();
    for (&axis, summaries) in axes.iter().zip(summaries.iter().cycle()) {
        table = extended(r, &table, axis, summaries)?;
    }
    let classes = std::iter::once("table".into()).chain(table.class());
    Ok(table.clone().with("class", x.inherits("table").then(|| classes.collect::<Vec<Str>>())))
}

type LabelledItem = (Option<Str>, Value, Value);

/// Each item of a list with its name and, if `expr` spells the list out, its expression.
fn labelled_items<'a>(list: &'a Value, expr: &'a Value) -> impl Iterator<Item = LabelledItem> + 'a {
    let written = expr.as_call().filter(|call| matches!(call.name(), Some("list" | "c")));
    (0..list.len()).map(move |i| {
        let name = list.names().map(|names| names[i].clone()).filter(|name| !name.is_empty());
        (name, list.item(i), written.and_then(|call| call.args.get(i)).map(|arg| arg.value.clone()).into())
    })
}

fn summaries_of((name, function, expr): LabelledItem) -> Vec<Summary> {
    if function.is_list() {
        return labelled_items(&function, &expr).flat_map(summaries_of).collect();
    }
    let label = name.unwrap_or_else(|| if expr.is_null() { Str::EMPTY } else { expr.deparsed().into() });
    vec![Summary { label, function }]
}

/// The array with one more slice along `axis` for each summary.
fn extended(r: &mut Interpreter, x: &Value, axis: usize, summaries: &[Summary]) -> Result<Value> {
    let mut extents = x.extents();
    let (extent, stride) = (extents[axis], extents[..axis].iter().product::<usize>());
    let mut parts = Vec::new();
    for start in (0..extents[axis + 1..].iter().product()).map(|block: usize| block * stride * extent) {
        parts.push(x.gather(&Vec::from_iter(start..start + stride * extent)));
        for (summary, offset) in summaries.iter().flat_map(|summary| (0..stride).map(move |offset| (summary, offset))) {
            let line = x.gather(&Vec::from_iter((0..extent).map(|i| start + offset + i * stride)));
            let function = r.function(&summary.function)?;
            let result = r.call(&function, vec![line.into()])?;
            ensure!(result.len() == 1, "each function in 'FUN' must give a single value");
            parts.push(result);
        }
    }
    let mut labels = x.dimnames().map_or_else(|| vec![Value::Null; extents.len()], <[Value]>::to_vec);
    let old = x.labels(axis).map_or_else(|| vec![Str::EMPTY; extent], <[Str]>::to_vec);
    labels[axis] = old.into_iter().chain(summaries.iter().map(|summary| summary.label.clone())).collect();
    extents[axis] += summaries.len();
    let cells = combine::concatenate(parts.iter().chain([&Value::zeros(Kind::Double, 0)]))?;
    let dim: Value = extents.into_iter().map(|extent| extent as i32).collect();
    Ok(cells.with("dim", dim).with("dimnames", Value::from(labels).with("names", x.axis_titles())))
}

/// Expected counts below this make the chi-squared approximation doubtful.
const LEAST_EXPECTED: f64 = 5.0;

fn summarise(r: &mut Interpreter, x: Value) -> Result<Value> {
    let (cells, extents) = (counts(&x)?, x.extents());
    let mut fields = vec![("n.vars", extents.len().into()), ("n.cases", r.call_on("sum", &x)?)];
    if extents.len() > 1 {
        let cases = sum(&cells);
        let mut expected = vec![cases; cells.len()];
        for Margin { totals, places } in (0..extents.len()).map(|axis| Margin::of(&cells, &extents, &[axis])) {
            expected.iter_mut().zip(places).for_each(|(count, place)| *count *= totals[place] / cases);
        }
        let statistic = total(cells.iter().zip(&expected).map(|(seen, expected)| (seen - expected).powi(2) / expected));
        let df = cells.len() as f64 - 1.0 - extents.iter().map(|&extent| extent as f64 - 1.0).sum::<f64>();
        let p = r.call_base(
            "pchisq",
            vec![Value::from(statistic).into(), Value::from(df).into(), Arg::named("lower.tail", false)],
        )?;
        let is_reliable = expected.iter().all(|&count| count >= LEAST_EXPECTED);
        fields.extend([("statistic", statistic.into()), ("parameter", df.into()), ("approx.ok", is_reliable.into())]);
        fields.extend([("p.value", p), ("call", x.attr("call").cloned().into())]);
    }
    Ok(Value::record(fields).with_class(&["summary.table"]))
}

fn print_summary(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let usual = r.options.digits();
    let digits = digits.unwrap_or(usual.saturating_sub(3)).clamp(1, 22);
    let number = |name: &str| x.field(name).and_then(Value::as_f64).unwrap_or(NA_REAL);
    let mut report = Report::default();
    report.lines(
        x.field("call")
            .filter(|call| !call.is_null())
            .map(|call| format!("Call: {}", call.deparsed_lines().join("\n"))),
    );
    let cases = x.field("n.cases").map(|cases| crate::display::format_cells(cases.view(), &r.options.printing()));
    report.line(format!("Number of cases in table: {} ", cases.unwrap_or_default().concat()));
    report.line(format!("Number of factors: {} ", number("n.vars")));
    if number("n.vars") > 1.0 {
        let scale = 10f64.powf((digits as f64 - number("statistic").log10()).round().clamp(0.0, 22.0));
        let statistic = format_number((number("statistic") * scale).round_ties_even() / scale, usual);
        let (df, p) = (format_number(number("parameter"), usual), format_number(number("p.value"), digits));
        report
            .line("Test for independence of all factors:")
            .line(format!("\tChisq = {statistic}, df = {df}, p-value = {p}"));
        report.lines((number("approx.ok") == 0.0).then_some("\tChi-squared approximation may be incorrect"));
    }
    r.show(&report)?;
    Ok(x)
}
