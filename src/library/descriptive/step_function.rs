//! Step functions, of which the empirical distribution function is one.

use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::describe::sorted;

builtins! {
    /// The empirical distribution function: a function that gives the share of `x` at or below any value.
    ///
    /// > share <- ecdf(c(12, 35, 22, 18, 47))
    /// > share(22)
    "ecdf(x)" => ecdf;

    /// A function that is flat but for jumps at `x`.
    ///
    /// - y: its levels, of which there is one more than there are jumps.
    ///
    /// > grade <- stepfun(c(50, 70), c(0, 1, 2))
    /// > grade(c(45, 70))
    "stepfun(x, y, f = as.numeric(right), ties = \"ordered\", right = FALSE)" => stepfun;

    /// The points at which a step function jumps.
    ///
    /// > knots(ecdf(c(3, 1, 3, 8)))
    "knots(Fn, ...)" => |function: Value| Ok(Steps::of(&function)?.part("x")), generic, ignores_dots;

    /// The quantiles of the data behind an empirical distribution function.
    ///
    /// > quantile(ecdf(c(3, 1, 3, 8)), 0.5)
    "quantile.ecdf(x, ...)" => quantile;

    /// Prints the first and last values behind an empirical distribution function.
    ///
    /// > print(ecdf(c(3, 1, 3, 8)))
    "print.ecdf(x, digits = getOption(\"digits\") - 2L, ...)" => print_ecdf, invisible, ignores_dots;

    /// Prints the first and last jumps and levels of a step function.
    ///
    /// > print(stepfun(c(50, 70), c(0, 1, 2)))
    "print.stepfun(x, digits = getOption(\"digits\") - 2, ...)" => print_stepfun, invisible, ignores_dots;

    /// Summarises the distinct values behind an empirical distribution function.
    ///
    /// > summary(ecdf(c(3, 1, 3, 8)))
    "summary.ecdf(object, ...)" => summarise_ecdf;

    /// Prints the summary of an empirical distribution function.
    ///
    /// > print(summary(ecdf(c(3, 1, 3, 8))))
    "print.summary.ecdf(x, ...)" => print_summary, invisible;

    /// Prints a summary of the jumps and levels of a step function.
    ///
    /// > summary(stepfun(c(50, 70), c(0, 1, 2)))
    "summary.stepfun(object, ...)" => summarise_stepfun, invisible, ignores_dots;
}

/// The variables that a step function closes over.
struct Steps(Env);

impl Steps {
    fn of(function: &Value) -> Result<Steps> {
        match function {
            Value::Closure(closure) if function.inherits("stepfun") => Ok(Steps(closure.env.clone())),
            _ => Err(crate::eval::no_method("knots", function)),
        }
    }

    fn part(&self, name: &str) -> Value {
        self.0.get(Symbol::new(name)).unwrap_or_default()
    }

    fn levels(&self) -> Result<Value> {
        crate::value::combine::concatenate([self.part("yleft"), self.part("y")].iter())
    }
}

fn constant_between(r: &mut Interpreter, x: Value, y: &[f64], ends: [f64; 2], f: f64, ties: Value) -> Result<Value> {
    let args = vec![
        x.into(),
        Value::from(y).into(),
        Arg::named("method", "constant"),
        Arg::named("yleft", ends[0]),
        Arg::named("yright", ends[1]),
        Arg::named("f", f),
        Arg::named("ties", ties),
    ];
    r.call_base("approxfun", args)
}

fn ecdf(r: &mut Interpreter, x: Value) -> Result<Value> {
    let xs = sorted(&x.doubles()?.iter().copied().filter(|x| !x.is_nan()).collect::<Vec<_>>());
    ensure!(!xs.is_empty(), "'x' must have 1 or more non-missing values");
    let is_last_of_its_value = |&i: &usize| xs.get(i + 1) != Some(&xs[i]);
    let (knots, shares): (Vec<f64>, Vec<f64>) =
        (0..xs.len()).filter(is_last_of_its_value).map(|i| (xs[i], (i + 1) as f64 / xs.len() as f64)).unzip();
    let function = constant_between(r, knots.into(), &shares, [0.0, 1.0], 0.0, "ordered".into())?;
    let function = function.with_class(&["ecdf", "stepfun", "function"]).with("call", r.current_call().clone());
    Steps::of(&function)?.0.set(Symbol::new("nobs"), xs.len().into());
    Ok(function)
}

fn stepfun(
    r: &mut Interpreter,
    x: Numbers,
    y: Numbers,
    f: Option<f64>,
    ties: Value,
    is_closed_right: bool,
) -> Result<Value> {
    let n = x.len();
    ensure!(x.is_sorted(), "stepfun: 'x' must be ordered increasingly");
    ensure!(n > 0, "'x' must have length >= 1");
    ensure!(y.len() == n + 1, "'y' must be one longer than 'x'");
    let (at_knots, f) = (if is_closed_right { &y[..n] } else { &y[1..] }, f.unwrap_or(f64::from(is_closed_right)));
    let function = constant_between(r, x.into_value(), at_knots, [y[0], y[n]], f, ties)?;
    Ok(function.with_class(&["stepfun", "function"]).with("call", r.current_call().clone()))
}

fn quantile(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    let (steps, mut data) = (Steps::of(&x)?, Vec::new());
    let n = f64::from_value(steps.part("nobs"), "x")?;
    for (&knot, share) in steps.part("x").doubles()?.iter().zip(steps.part("y").doubles()?.iter()) {
        data.resize(crate::value::checked_length((n * share).round())?, knot);
    }
    r.call_base("quantile", std::iter::once(Value::from(data).into()).chain(extra.0).collect())
}

/// The first three numbers and the last two.
fn outline(numbers: &Value, digits: usize) -> Result<String> {
    let xs = numbers.doubles()?;
    let listed = |xs: &[f64]| {
        xs.iter().map(|&x| format!("{:>1$}", format_number(x, digits), digits + 1)).collect::<Vec<_>>().join(", ")
    };
    Ok(if xs.len() <= 5 { listed(&xs) } else { format!("{},  ..., {}", listed(&xs[..3]), listed(&xs[xs.len() - 2..])) })
}

fn shown_digits(r: &Interpreter, digits: Option<usize>) -> usize {
    digits.unwrap_or(r.options.digits().saturating_sub(2)).clamp(1, 22)
}

fn print_knots(r: &mut Interpreter, x: &Value, title: &str, digits: usize) -> Result<()> {
    r.write(&format!("{title}\nCall: "))?;
    r.print(x.attr("call").unwrap_or(&Value::Null))?;
    let knots = Steps::of(x)?.part("x");
    r.write(&format!(" x[1:{}] = {}\n", knots.len(), outline(&knots, digits)?))
}

fn print_ecdf(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    print_knots(r, &x, "Empirical CDF ", shown_digits(r, digits))?;
    Ok(x)
}

fn print_stepfun(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (levels, digits) = (Steps::of(&x)?.levels()?, shown_digits(r, digits));
    print_knots(r, &x, "Step function", digits)?;
    r.write(&format!("{} plateau levels = {}\n", levels.len(), outline(&levels, digits)?))?;
    Ok(x)
}

fn summarise_ecdf(r: &mut Interpreter, object: Value, extra: Dots) -> Result<Value> {
    let knots = Steps::of(&object)?.part("x");
    let header = format!("Empirical CDF:\t  {} unique values with summary\n", knots.len());
    let summary = r.call_base("summary", std::iter::once(knots.into()).chain(extra.0).collect())?;
    Ok(summary.with("header", header).with_class(&["summary.ecdf"]))
}

fn print_summary(r: &mut Interpreter, x: Value, extra: Dots) -> Result<Value> {
    r.write(x.attr("header").and_then(Value::as_str).unwrap_or(""))?;
    let summary = x.clone().with("header", ()).with_class(&["summaryDefault", "table"]);
    r.call_base("print", std::iter::once(summary.into()).chain(extra.0).collect())?;
    Ok(x)
}

fn summarise_stepfun(r: &mut Interpreter, object: Value) -> Result<()> {
    let steps = Steps::of(&object)?;
    let (knots, levels, f) = (steps.part("x"), steps.levels()?, steps.part("f").as_f64().unwrap_or(NA_REAL));
    let is_long = knots.len() > 6;
    let (how, gap) = if is_long { ("with summary", "\n") } else { ("at", "  ") };
    let headings = [
        format!("Step function with continuity 'f'= {} ,  {} knots {how}\n", format_number(f, 7), knots.len()),
        format!("{gap}and\t{} plateau levels (y) {how}\n", levels.len()),
    ];
    for (heading, numbers) in headings.iter().zip([knots, levels]) {
        r.write(heading)?;
        let shown = if is_long { r.call_on("summary", &numbers)? } else { numbers };
        r.print(&shown)?;
    }
    Ok(())
}
