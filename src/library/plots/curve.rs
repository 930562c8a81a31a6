//! Plots of functions.

use super::args::Args;
use super::coordinates::Xy;
use super::device::{self, Devices};
use super::scatter::{draw, scatter};
use crate::graphics::pretty::evenly_spaced;
use crate::library::prelude::*;

builtins! {
    /// Draws an expression in `x`, or a function, between two values.
    ///
    /// - add: `TRUE` to draw on the current plot.
    ///
    /// > curve(dnorm(x), from = -3, to = 3)
    /// > curve(dt(x, df = 3), add = TRUE, lty = 2)
    "curve(expr, from = NULL, to = NULL, n = 101, add = FALSE, type = \"l\", xname = \"x\", xlab = xname, ylab = NULL, \
        log = NULL, xlim = NULL, ...)" => curve, invisible;

    /// Draws a function between two values.
    ///
    /// > plot(sqrt, 0, 9)
    "plot.function(x, y = 0, to = 1, from = y, xlim = NULL, ylab = NULL, n = 101, add = FALSE, type = \"l\", ...)"
        => plot_function, invisible;
}

fn curve(r: &mut Interpreter, expr: Lazy, args: Args) -> Result<Value> {
    let name = Symbol::new(&args.need::<Str>("xname")?);
    let formula = match expr.expr() {
        function @ Value::Symbol(_) => Call::new(function.clone(), vec![Value::from(name).into()]).into(),
        other => other.clone(),
    };
    ensure!(mentions(&formula, name), "'expr' must be a function, or a call or an expression containing '{name}'");
    let scope = Env::new(Some(expr.env(r)));
    let args = args.or("xlab", name.as_str()).or("ylab", formula.deparsed());
    trace(r, &args, |r, x| {
        scope.set(name, x);
        r.eval(&formula, &scope)
    })
}

fn mentions(expr: &Value, name: Symbol) -> bool {
    expr.as_symbol() == Some(name)
        || expr.as_call().is_some_and(|call| call.args.iter().any(|arg| mentions(&arg.value, name)))
}

fn plot_function(
    r: &mut Interpreter,
    function: Labelled<Value>,
    y: Explicit<Value>,
    to: Explicit<Value>,
    args: Args,
) -> Result<Value> {
    let args = args.or("from", y.0).with("to", to.0).or("xlab", "x").or("ylab", function.label());
    trace(r, &args, |r, x| r.call(&function.value, vec![x.into()]))
}

fn trace(
    r: &mut Interpreter,
    args: &Args,
    evaluate: impl FnOnce(&mut Interpreter, Value) -> Result<Value>,
) -> Result<Value> {
    let has_device = r.state::<Devices>().current.is_some();
    let adds = args.value("add").is_some_and(|add| add.as_f64() == Some(1.0));
    if adds && !has_device {
        warn("'add' will be ignored as there is no existing plot");
    }
    let shown = if adds && has_device { Some(device::canvas(r)?) } else { None }
        .map(|canvas| (canvas.x, canvas.style.x.padding));
    let [low, high] =
        args.limits("xlim")?.or(shown.map(|(scale, padding)| scale.limits(padding))).unwrap_or([0.0, 1.0]);
    let (from, to) = (args.number("from")?.unwrap_or(low), args.number("to")?.unwrap_or(high));
    let is_log = if args.has("log") { args.is_log('x') } else { shown.is_some_and(|(scale, _)| scale.is_log) };
    ensure!(!is_log || (from > 0.0 && to > 0.0), "'from' and 'to' must be > 0 with log=\"x\"");
    let intervals = args.need::<usize>("n")?.saturating_sub(1);
    let x = if is_log {
        evenly_spaced(from.ln(), to.ln(), intervals).into_iter().map(f64::exp).collect()
    } else {
        evenly_spaced(from, to, intervals)
    };
    let y = evaluate(r, x.clone().into())?;
    if y.len() != x.len() {
        let help =
            "it gets all the values of x at once and must give a result for each: Vectorize() makes a function do so";
        return Err(error!("'expr' did not evaluate to an object of length 'n'").help(help));
    }
    let xy = Xy::new(x.clone(), y.doubles()?.into_owned());
    if shown.is_some() {
        draw(r, &xy, args)?
    } else {
        scatter(r, xy, args)?
    };
    Ok(Value::record([("x", x.into()), ("y", y)]))
}
