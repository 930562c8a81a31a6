//! Dealing with errors, warnings and messages.

use super::signalling::message_of;
use crate::display::text::width;
use crate::eval::{Handler, HandlerAction, Restart};
use crate::library::prelude::*;
use crate::value::Unwind;

builtins! {
    /// Evaluates an expression, and if it gives an error or a warning, calls a function instead.
    ///
    /// - ...: the functions, named `error`, `warning`, `message` or after a class of your own.
    /// - finally: code to run in any case.
    ///
    /// > tryCatch(log(-1), warning = function(w) NA)
    "tryCatch(expr, ..., finally)" => try_catch, keeps_visibility;

    /// Evaluates an expression, and goes on even if it gives an error.
    ///
    /// - silent: `TRUE` not to show the error.
    ///
    /// > result <- try(log("a"), silent = TRUE)
    /// > inherits(result, "try-error")
    "try(expr, silent = FALSE, outFile)" => try_quietly, keeps_visibility, refuses("outFile");

    /// Evaluates an expression, and calls a function at each warning or message without stopping.
    ///
    /// > withCallingHandlers(as.integer("x"), warning = function(w) invokeRestart("muffleWarning"))
    "withCallingHandlers(expr, ...)" => with_calling_handlers, keeps_visibility;

    /// Evaluates an expression without showing its warnings.
    ///
    /// > suppressWarnings(as.numeric(c("1", "two")))
    "suppressWarnings(expr, classes = \"warning\")" =>
        |r: &mut Interpreter, expr, classes| muffled(r, expr, classes, "muffleWarning"), keeps_visibility;

    /// Evaluates an expression without showing its messages.
    ///
    /// > suppressMessages(message("not shown"))
    "suppressMessages(expr, classes = \"message\")" =>
        |r: &mut Interpreter, expr, classes| {
            muffled(r, expr, classes, "muffleMessage")
        }, keeps_visibility, alias("suppressPackageStartupMessages");

    /// Evaluates an expression that can be left by `invokeRestart`.
    ///
    /// > withRestarts(invokeRestart("give_up", 0), give_up = function(value) value)
    "withRestarts(expr, ...)" => with_restarts, keeps_visibility;

    /// Jumps to a restart. In a handler, `"muffleWarning"` and `"muffleMessage"` drop the condition and go on.
    ///
    /// > withCallingHandlers(message("hidden"), message = function(m) invokeRestart("muffleMessage"))
    "invokeRestart(r, ...)" => |r: &mut Interpreter, name: Str, args: Dots| {
        Err::<(), _>(r.invoke_restart(&name, Arg::into_list(args.0)).unwrap_or_else(|| error!("no 'restart' '{name}' found")))
    };

    /// Like `invokeRestart`, but does nothing if there is no such restart.
    ///
    /// > tryInvokeRestart("muffleWarning")
    "tryInvokeRestart(r, ...)" =>
        |r: &mut Interpreter, name: Str, args: Dots| {
            r.invoke_restart(&name, Arg::into_list(args.0)).map_or(Ok(()), Err)
        }, invisible;

    /// The text of the last error that `try` caught.
    ///
    /// > try(log("a"), silent = TRUE)
    /// > geterrmessage()
    "geterrmessage()" => |r: &mut Interpreter| Ok(r.state::<LastError>().0.clone());
}

#[derive(Default)]
struct LastError(String);

/// The width past which R puts an error's message on a line of its own.
const LONG_ERROR: usize = 75;

fn names(functions: &Dots) -> impl Iterator<Item = Str> {
    functions.iter().map(|arg| arg.name.map_or(Str::EMPTY, Str::from))
}

/// The function that an unwinding was aimed at, and what it carried. `first` is the first one's number.
fn landing(error: Error, first: u64, functions: &Dots) -> Result<(&Value, Value)> {
    if let Unwind::Exit(target, payload) = &*error.0
        && let Some(function) = target.checked_sub(first).and_then(|i| functions.0.get(i as usize))
    {
        return Ok((&function.value, payload.clone()));
    }
    Err(error)
}

fn try_catch(r: &mut Interpreter, expr: Lazy, functions: Dots, finally: Lazy) -> Result<Value> {
    let first = r.new_exits(functions.len());
    let handlers = names(&functions)
        .zip(first..)
        .map(|(class, exit)| Handler { class, action: HandlerAction::Exit(exit) })
        .collect();
    let result = r.with_handlers(handlers, |r| expr.force(r)).or_else(|error| {
        let (handler, condition) = landing(error, first, &functions)?;
        r.call(handler, vec![condition.into()])
    });
    let was_visible = r.is_visible;
    finally.force(r)?;
    r.is_visible = was_visible;
    result
}

fn try_quietly(r: &mut Interpreter, expr: Lazy, is_silent: bool) -> Result<Value> {
    let condition = match r.catching("error", |r| expr.force(r))? {
        Ok(value) => return Ok(value),
        Err(condition) => condition,
    };
    let message = message_of(r, &condition)?;
    let text =
        match condition.field("call").filter(|call| !call.is_null()).map(|call| call.deparsed_lines().swap_remove(0)) {
            Some(call) if 14 + width(&call) + width(message.lines().next().unwrap_or_default()) > LONG_ERROR => {
                format!("Error in {call} : \n  {message}\n")
            }
            Some(call) => format!("Error in {call} : {message}\n"),
            None => format!("Error : {message}\n"),
        };
    if !is_silent {
        r.write_message(&text)?;
    }
    r.state::<LastError>().0.clone_from(&text);
    r.is_visible = false;
    Ok(Value::from(text).with_class(&["try-error"]).with("condition", condition))
}

fn with_calling_handlers(r: &mut Interpreter, expr: Lazy, functions: Dots) -> Result<Value> {
    let handler = |(class, function): (Str, &Value)| Handler { class, action: HandlerAction::Call(function.clone()) };
    r.with_handlers(names(&functions).zip(functions.values()).map(handler).collect(), |r| expr.force(r))
}

fn muffled(r: &mut Interpreter, expr: Lazy, classes: Texts, restart: &'static str) -> Result<Value> {
    let handlers =
        classes.iter().map(|class| Handler { class: class.clone(), action: HandlerAction::Restart(restart) });
    r.with_handlers(handlers.collect(), |r| expr.force(r))
}

fn with_restarts(r: &mut Interpreter, expr: Lazy, functions: Dots) -> Result<Value> {
    let first = r.new_exits(functions.len());
    let restarts = names(&functions).zip(first..).map(|(name, exit)| Restart { name, exit }).collect();
    r.with_restarts(restarts, |r| expr.force(r)).or_else(|error| {
        let (function, args) = landing(error, first, &functions)?;
        r.call(function, Arg::from_list(&args))
    })
}
