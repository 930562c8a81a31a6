//! How the results of tests and power calculations are shown.

use crate::display::{PrintOptions, format_cells, format_p_values, text};
use crate::library::prelude::*;

builtins! {
    /// Shows the result of a test.
    ///
    /// > print(t.test(sleep$extra), digits = 4)
    "print.htest(x, digits = getOption(\"digits\"), prefix = \"\\t\", ...)" => print_htest, invisible, ignores_dots;

    /// Shows the p-values of pairwise comparisons.
    ///
    /// > print(pairwise.t.test(chickwts$weight, chickwts$feed), digits = 3)
    "print.pairwise.htest(x, digits = max(1L, getOption(\"digits\") - 5L), ...)"
        => print_pairwise, invisible, ignores_dots;

    /// Shows a power calculation.
    ///
    /// > print(power.t.test(n = 20, delta = 1), digits = 3)
    "print.power.htest(x, digits = getOption(\"digits\"), ...)" => print_power, invisible, ignores_dots;
}

fn print_htest(r: &mut Interpreter, x: Value, digits: Option<usize>, prefix: Str) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits());
    let line_width = (0.9 * r.options.width() as f64).ceil() as usize;
    let title = text::wrap(&words(&x, "method")?, line_width, 0, 0);
    let mut report = Report::default();
    report.line("").lines(title.iter().map(|line| format!("{prefix}{line}"))).line("");
    report.line(format!("data:  {}", words(&x, "data.name")?));
    let figures = figures(&x, digits)?;
    let mut sentence = Report::default();
    let phrases: Vec<String> = figures.iter().map(phrase).collect();
    sentence.lines(text::wrap(&phrases.join(", "), line_width, 0, 0));
    report.styled(sentence, row_of(figures));
    r.show(&report)?;
    show_alternative(r, &x, digits)?;
    if let Some(limits) = component(&x, "conf.int") {
        r.show(&interval(limits, digits, r.options.digits()))?;
    }
    if let Some(estimate) = component(&x, "estimate") {
        show_under(r, "sample estimates:", estimate, digits)?;
    }
    r.write("\n")?;
    Ok(x)
}

/// A component of the list, unless it is `NULL`.
fn component<'a>(x: &'a Value, name: &str) -> Option<&'a Value> {
    x.field(name).filter(|value| !value.is_null())
}

fn words(x: &Value, name: &str) -> Result<String> {
    component(x, name).map_or(Ok(String::new()), |texts| Ok(texts.strings()?.iter().map(Str::as_str).collect()))
}

/// What `format(x, digits = digits)` gives.
fn formatted(x: &Value, digits: usize) -> Vec<String> {
    let options = PrintOptions { digits: digits.clamp(1, 22), quote: false, ..PrintOptions::default() };
    text::justify(&format_cells(x.view(), &options), Align::Right)
}

/// A number under its name.
struct Figure {
    name: String,
    text: String,
}

/// The statistic, the parameters and the p-value.
fn figures(x: &Value, digits: usize) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for numbers in ["statistic", "parameter"].into_iter().filter_map(|name| component(x, name)) {
        let names =
            numbers.names().unwrap_or_default().iter().map(Str::to_string).chain(std::iter::repeat(String::new()));
        figures
            .extend(names.zip(formatted(numbers, digits.saturating_sub(2))).map(|(name, text)| Figure { name, text }));
    }
    if let Some(p_values) = component(x, "p.value") {
        let texts = format_p_values(&p_values.doubles()?, digits.saturating_sub(3).max(1), f64::EPSILON);
        figures.extend(texts.into_iter().map(|text| Figure { name: "p-value".into(), text }));
    }
    Ok(figures)
}

fn phrase(Figure { name, text }: &Figure) -> String {
    if text.starts_with('<') { format!("{name} {text}") } else { format!("{name} = {text}") }
}

fn row_of(figures: Vec<Figure>) -> Report {
    let (names, cells): (Vec<String>, Vec<String>) =
        figures.into_iter().map(|figure| (figure.name, figure.text)).unzip();
    let mut report = Report::default();
    report.named(&names, cells, 1);
    report
}

fn show_alternative(r: &mut Interpreter, x: &Value, digits: usize) -> Result<()> {
    if component(x, "alternative").is_none() {
        return Ok(());
    }
    let (alternative, null) = (words(x, "alternative")?, component(x, "null.value"));
    if let Some(null) = null.filter(|null| null.len() == 1) {
        let quantity = null.names().and_then(<[Str]>::first).map_or("", Str::as_str);
        let relation = match alternative.as_str() {
            "less" => "less than",
            "greater" => "greater than",
            _ => "not equal to",
        };
        let null = formatted(null, r.options.digits()).concat();
        return r.write(&format!("alternative hypothesis: true {quantity} is {relation} {null}\n"));
    }
    r.write(&format!("alternative hypothesis: {alternative}\n"))?;
    null.map_or(Ok(()), |null| show_under(r, "null values:", null, digits))
}

fn interval(limits: &Value, digits: usize, usual_digits: usize) -> Report {
    let level = limits.attr("conf.level").and_then(Value::as_f64);
    let percent = level.map(|level| formatted(&(100.0 * level).into(), usual_digits).concat()).unwrap_or_default();
    let cells = formatted(&limits.gather(&[0, 1]), digits);
    let (mut report, mut plain, mut table) = <(Report, Report, Report)>::default();
    plain.line(format!(" {}", cells.join(" ")));
    table.named(&["lower", "upper"], cells, 1);
    report.line(format!("{percent} percent confidence interval:")).styled(plain, table);
    report
}

fn show_under(r: &mut Interpreter, heading: &str, values: &Value, digits: usize) -> Result<()> {
    r.write(&format!("{heading}\n"))?;
    r.call_base("print", vec![values.clone().into(), Arg::named("digits", digits)]).map(drop)
}

fn print_pairwise(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let digits = digits.unwrap_or(r.options.digits().saturating_sub(5)).max(1);
    let p_values = x.field("p.value").cloned().unwrap_or_default();
    let numbers = p_values.doubles()?;
    let texts = format_p_values(&numbers, digits, f64::EPSILON).into_iter().zip(numbers.iter());
    let cells =
        Value::texts(texts.map(|(text, p)| if p.is_nan() { "-".into() } else { text })).with_shape_of(&p_values);
    let (method, data) = (words(&x, "method")?, words(&x, "data.name")?);
    r.write(&format!("\n\tPairwise comparisons using {method} \n\ndata:  {data} \n\n"))?;
    r.print_default(&cells, &PrintOptions { quote: false, ..r.options.printing() })?;
    r.write(&format!("\nP value adjustment method: {} \n", words(&x, "p.adjust.method")?))?;
    Ok(x)
}

fn print_power(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (digits, items) = (digits.unwrap_or(r.options.digits()), x.items());
    let settings =
        x.names().unwrap_or_default().iter().zip(items.iter()).filter(|&(name, _)| name != "method" && name != "note");
    let (names, cells): (Vec<&Str>, Vec<String>) = settings
        .map(|(name, value)| {
            (name, formatted(value, digits).iter().map(|cell| cell.trim()).collect::<Vec<_>>().join(", "))
        })
        .unzip();
    let (mut report, mut plain, mut table) = <(Report, Report, Report)>::default();
    let width = text::widest(&names).max(15);
    plain.lines(names.iter().zip(&cells).map(|(name, cell)| format!("{name:>width$} = {cell}")));
    table.grid(Grid::new(&names, vec![Column::new("value", cells)]));
    report.line(format!("\n     {} \n", words(&x, "method")?)).styled(plain, table).line("");
    if component(&x, "note").is_some() {
        report.line(format!("NOTE: {}\n", words(&x, "note")?));
    }
    r.show(&report)?;
    Ok(x.clone())
}
