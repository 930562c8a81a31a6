//! Control flow. The compiler handles the syntax itself; these are for when it is used as a function.

use crate::library::prelude::*;
use crate::value::symbol;

/// The body of a builtin that is R syntax.
macro_rules! syntax {
    ($name:literal) => {
        |r: &mut Interpreter, parts: LazyDots| as_syntax(r, $name, parts)
    };
}

builtins! {
    /// Runs one piece of code if a condition is true, and perhaps another if it is not.
    /// To choose for each element of a vector, see `ifelse`.
    ///
    /// > p <- 0.03
    /// > if (p < 0.05) "significant" else "not significant"
    "`if`(...)" => syntax!("if"), keeps_visibility;

    /// Runs code once for each element of a vector or list.
    ///
    /// > for (n in c(10, 100)) print(1 / sqrt(n))
    "`for`(...)" => syntax!("for"), keeps_visibility;

    /// Runs code again and again while a condition is true.
    ///
    /// > n <- 1
    /// > while (n < 100) n <- n * 2
    /// > n
    "`while`(...)" => syntax!("while"), keeps_visibility;

    /// Runs code again and again until it reaches `break`.
    ///
    /// > n <- 1
    /// > repeat if ((n <- n * 2) > 100) break
    "`repeat`(...)" => syntax!("repeat"), keeps_visibility;

    /// Leaves a loop.
    ///
    /// > for (i in 1:10) if (i > 2) break else print(i)
    "`break`(...)" => syntax!("break");

    /// Goes on to the next turn of a loop.
    ///
    /// > for (i in 1:4) if (i %% 2 == 0) next else print(i)
    "`next`(...)" => syntax!("next");

    /// Makes a function. Its result is the last thing that it evaluates.
    ///
    /// > standard_error <- function(x) sqrt(var(x) / length(x))
    /// > standard_error(c(2, 4, 9))
    "`function`(...)" => syntax!("function");

    /// Leaves a function at once, with a result.
    ///
    /// > safe_root <- function(x) { if (x < 0) return(NA); sqrt(x) }
    /// > safe_root(-1)
    "`return`(...)" => syntax!("return");

    /// Groups several expressions, and has the value of the last.
    ///
    /// > { a <- 2; a^3 }
    "`{`(...)" => syntax!("{"), keeps_visibility;

    /// Decides what is worked out first. Around an assignment, it also shows the value.
    ///
    /// > (1 + 2) * 3
    "`(`(x)" => Ok::<Value, _>;

    /// Gives a value a name.
    ///
    /// > heights <- c(162, 175, 158)
    "`<-`(...)" => syntax!("<-"), invisible, alias("=");

    /// Changes a variable outside the function that is running.
    ///
    /// > calls <- 0
    /// > count <- function() calls <<- calls + 1
    /// > count()
    "`<<-`(...)" => syntax!("<<-"), invisible;

    /// Whether two single conditions are both true. The second is not evaluated if the first is false.
    ///
    /// > 1 < 2 && 2 < 3
    "`&&`(...)" => syntax!("&&");

    /// Whether either of two single conditions is true. The second is not evaluated if the first is true.
    ///
    /// > 1 > 2 || 2 < 3
    "`||`(...)" => syntax!("||");

    /// Makes a formula, which names a response on the left and what explains it on the right.
    ///
    /// > eruptions ~ waiting
    "`~`(...)" => tilde;

    /// Picks one of several expressions by name or by position. An unnamed last one is the default.
    ///
    /// > switch("b", a = 1, b = 2, 0)
    "switch(EXPR, ...)" => switch, keeps_visibility;

    /// Gives a value that is not printed.
    ///
    /// > invisible(42)
    "invisible(x = NULL)" => Ok::<Value, _>, invisible;

    /// Gives its argument back, which also makes sure that it has been evaluated.
    ///
    /// > identity(3)
    "identity(x)" => Ok::<Value, _>, alias("force");

    /// Evaluates an expression, and tells whether its value would be printed.
    ///
    /// > withVisible(invisible(1))$visible
    "withVisible(x)" =>
        |r: &mut Interpreter, x: Lazy| Ok(Value::record([("value", x.force(r)?), ("visible", r.is_visible.into())]));

    /// The left value, unless that is `NULL`.
    ///
    /// > NULL %||% "default"
    "`%||%`(x, y)" => |r: &mut Interpreter, x: Value, y: Lazy| x.non_null().map_or_else(|| y.force(r), Ok);

    /// Has some code run when the function ends, whether normally or by an error.
    ///
    /// - add: `TRUE` to keep what was registered before.
    ///
    /// > f <- function() { on.exit(print("tidied")); 1 }
    /// > f()
    "on.exit(expr = NULL, add = FALSE, after = TRUE)" => on_exit, invisible;

    /// Reads a slot of an S4 object, which rstat does not have.
    ///
    /// > try(x@slot)
    "`@`(object, name)" =>
        |_: Lazy, _: Lazy| Err::<(), _>(Error::unsupported("S4 objects").help("an item of a list is taken with `$`"));
}

fn as_syntax(r: &mut Interpreter, name: &str, parts: LazyDots) -> Result<Value> {
    // A part that was passed on by another function must stay a promise, to keep its own environment.
    let caller = r.caller();
    let part = |arg: Arg| {
        let is_written_here = matches!(&arg.value, Value::Promise(promise) if promise.env().as_ref() == Some(&caller));
        Arg { value: if is_written_here { arg.value.expr().clone() } else { arg.value }, ..arg }
    };
    r.eval_syntax(name, parts.0.into_iter().map(part).collect(), &caller)
}

fn tilde(r: &mut Interpreter, sides: LazyDots) -> Result<Value> {
    let written = r.current_call().clone();
    let formula = match written.args_of("~") {
        // A formula inside a call that is evaluated again keeps the environment that it has.
        Some(_) if written.is_object() => return Ok(written),
        Some(_) => written,
        None => {
            Call::new(symbol!("~").into(), sides.0.iter().map(|side| side.value.expr().clone().into()).collect()).into()
        }
    };
    Ok(formula.with_class(&["formula"]).with(".Environment", r.caller()))
}

fn switch(r: &mut Interpreter, selector: Value, LazyDots(alternatives): LazyDots) -> Result<Value> {
    ensure!(selector.is_vector() && selector.len() == 1, "EXPR must be a length 1 vector");
    if selector.is_factor() {
        warn("EXPR is a \"factor\", treated as integer.\n Consider using 'switch(as.character(*), ...)' instead.");
    }
    let chosen = match selector.slice::<Str>() {
        Some(key) => {
            ensure!(alternatives.iter().filter(|arg| arg.name.is_none()).count() <= 1, "duplicate 'switch' defaults");
            let named = alternatives.iter().position(|arg| arg.is_named(&key[0]));
            // An empty alternative falls through to the next.
            let from = named.or_else(|| alternatives.iter().position(|arg| arg.name.is_none()));
            from.and_then(|from| alternatives[from..].iter().find(|arg| !arg.value.is_missing()))
        }
        None => selector
            .as_f64()
            .filter(|&position| position >= 1.0)
            .and_then(|position| alternatives.get(position as usize - 1)),
    };
    r.is_visible = chosen.is_some();
    chosen.map_or(Ok(Value::Null), |arg| r.force(arg.value.clone()))
}

fn on_exit(r: &mut Interpreter, expr: Lazy, adds: bool, goes_last: bool) -> Result<()> {
    if let Some(position) = r.activation_of(&r.caller()) {
        let registered = &mut r.stack[position].on_exit;
        if !adds {
            registered.clear();
        }
        registered.insert(if goes_last { registered.len() } else { 0 }, expr.expr().clone());
    }
    Ok(())
}
