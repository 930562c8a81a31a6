//! What a function can find out about the call that is running it.

use crate::eval::{Activation, choose, match_arguments};
use crate::library::prelude::*;
use crate::value::subscript::match_partially;

builtins! {
    /// Whether the caller left out an argument.
    ///
    /// > greet <- function(name) if (missing(name)) "Hello" else paste("Hello,", name)
    /// > greet()
    "missing(x)" => missing;

    /// How many arguments the function was given.
    ///
    /// > (function(a, b, c) nargs())(1, 2)
    "nargs()" => |r: &mut Interpreter| Ok(own_activation(r).map_or(0, |activation| activation.args.len()));

    /// The choice that an argument names or abbreviates, from those in its default.
    ///
    /// > centre <- function(type = c("mean", "median")) match.arg(type)
    /// > centre("med")
    "match.arg(arg, choices, several.ok = FALSE)" => match_arg;

    /// The call of the running function, with every argument under its full name.
    ///
    /// > (function(formula, data) match.call())(y ~ x, d)
    "match.call(definition, call, expand.dots = TRUE, envir)" => match_call, refuses("envir");

    /// The call of the running function, or of one further out.
    ///
    /// - which: 0 for this function, -1 for its caller, and so on.
    ///
    /// > (function(...) sys.call())(1, b = 2)
    "sys.call(which = 0)" => |r: &mut Interpreter, which| Ok(activation(r, which)?.map(|found| found.call.clone()));

    /// Every call that is under way, outermost first.
    ///
    /// > (function() sys.calls())()
    "sys.calls()" =>
        |r: &mut Interpreter| {
            Ok((!r.stack.is_empty()).then(|| r.stack.iter().map(|found| found.call.clone()).collect::<Value>()))
        };

    /// The running function itself.
    ///
    /// > (function(x) sys.function())(1)
    "sys.function(which = 0)" =>
        |r: &mut Interpreter, which| Ok(activation(r, which)?.map(|found| Value::Closure(found.function.clone())));

    /// The environment of a call that is under way.
    ///
    /// > (function() sys.frame(0))()
    "sys.frame(which = 0)" => sys_frame;

    /// How many calls deep the running function is.
    ///
    /// > (function() sys.nframe())()
    "sys.nframe()" => |r: &mut Interpreter| Ok(r.activation_of(&r.caller()).map_or(0, |position| position + 1));

    /// How many calls deep the function that called this one is.
    ///
    /// > (function() sys.parent())()
    "sys.parent(n = 1)" => sys_parent;

    /// The environment from which the running function was called.
    ///
    /// > (function() parent.frame())()
    "parent.frame(n = 1)" => parent_frame;

    /// Calls the running function again, whatever its name.
    ///
    /// > (function(n) if (n <= 1) 1 else n * Recall(n - 1))(5)
    "Recall(...)" => recall, keeps_visibility;

    /// How many arguments `...` holds.
    ///
    /// > (function(...) ...length())("a", "b")
    "...length()" => |r: &mut Interpreter| Ok(r.dots(&r.caller())?.len());

    /// The names of the arguments in `...`.
    ///
    /// > (function(...) ...names())(a = 1, b = 2)
    "...names()" => |r: &mut Interpreter| Ok(Arg::names_of(&r.dots(&r.caller())?));

    /// One of the arguments in `...`, by its position.
    ///
    /// > (function(...) ...elt(2))("a", "b")
    "...elt(n)" => |r: &mut Interpreter, n| r.dots_element(n, &r.caller());
}

/// The call of the function that called the running builtin.
pub(super) fn own_activation(r: &Interpreter) -> Option<&Activation> {
    r.activation_of(&r.caller()).map(|position| &r.stack[position])
}

/// Counted from the outermost if positive, and otherwise back from the caller's own.
fn activation(r: &Interpreter, which: i32) -> Result<Option<&Activation>> {
    let own = r.activation_of(&r.caller()).map_or(0, |position| position as i64 + 1);
    let number = if which > 0 { which.into() } else { own + i64::from(which) };
    ensure!((0..=r.stack.len() as i64).contains(&number), "not that many frames on the stack");
    Ok((number as usize).checked_sub(1).map(|position| &r.stack[position]))
}

fn sys_frame(r: &mut Interpreter, which: i32) -> Result<Env> {
    let found = if which == 0 { None } else { activation(r, which)? };
    Ok(found.map_or_else(|| r.global.clone(), |found| found.env.clone()))
}

fn sys_parent(r: &mut Interpreter, generations: usize) -> Result<usize> {
    let env = parent_frame(r, generations)?;
    Ok(r.activation_of(&env).map_or(0, |position| position + 1))
}

pub(super) fn parent_frame(r: &mut Interpreter, generations: usize) -> Result<Env> {
    let callers = std::iter::successors(Some(r.caller()), |env| Some(r.stack[r.activation_of(env)?].caller.clone()));
    Ok(callers.take(r.stack.len() + 1).nth(generations).unwrap_or_else(|| r.global.clone()))
}

fn missing(r: &mut Interpreter, x: Lazy) -> Result<bool> {
    let (name, env) = (x.expr().as_symbol().or(x.expr().as_str().map(Symbol::new)), r.caller());
    let Some(name) = name.filter(|&name| env.has(name)) else { bail!("'missing(x)' did not find an argument") };
    Ok(r.is_missing(name, &env, true))
}

fn match_arg(r: &mut Interpreter, arg: Labelled<Value>, choices: Option<Texts>, allows_several: bool) -> Result<Value> {
    let choices = match choices {
        Some(choices) => choices,
        None => {
            let parameters = own_activation(r).map_or(&[][..], |activation| &activation.function.lambda.parameters);
            let parameter = parameters.iter().find(|parameter| arg.expr.as_symbol() == Some(parameter.name));
            let default = parameter
                .map(|parameter| parameter.default.clone())
                .ok_or_else(|| error!("'arg' must be a parameter of the function"))?;
            Texts::from_value(r.eval(&default, &r.caller())?, "choices")?
        }
    };
    let given = arg.value.slice::<Str>().unwrap_or_default();
    let matched: Vec<usize> = given.iter().filter_map(|name| match_partially(name, &choices)).collect();
    let chosen = if allows_several && !matched.is_empty() { matched } else { vec![choose(&arg.value, &choices)?] };
    Ok(choices.value().take(&chosen))
}

fn match_call(
    r: &mut Interpreter,
    definition: Option<Value>,
    call: Option<Value>,
    expands_dots: bool,
) -> Result<Value> {
    let own = own_activation(r).map(|own| (Value::Closure(own.function.clone()), own.call.clone(), own.args.clone()));
    let (own_function, own_call, own_args) = own.unwrap_or_default();
    let Some(function) = definition.or(own_function.non_null()) else {
        bail!("match.call() was called from outside a function")
    };
    let args = call.as_ref().and_then(Value::as_call).map_or(own_args, |call| call.args.clone());
    let names: Vec<Symbol> =
        Arg::from_list(&super::functions::formals(r, function)?).iter().filter_map(|formal| formal.name).collect();
    let dots = names.iter().position(|name| name.is_dots());
    let targets = match_arguments(&names, dots, &args)?;
    let mut matched = Vec::new();
    for (position, &name) in names.iter().enumerate() {
        let given = args.iter().zip(&targets).filter(|&(arg, &target)| target == position && !arg.value.is_missing());
        let given: Vec<Arg> = given
            .map(|(arg, _)| Arg {
                name: if name.is_dots() { arg.name } else { Some(name) },
                value: arg.value.expr().clone(),
            })
            .collect();
        if name.is_dots() && !expands_dots && !given.is_empty() {
            matched.push(Arg::named("...", Arg::into_list(given)));
        } else {
            matched.extend(given);
        }
    }
    let head = call
        .unwrap_or(own_call)
        .as_call()
        .map(|call| call.function.clone())
        .ok_or_else(|| error!("invalid 'call' argument"))?;
    Ok(Call::new(head, matched).into())
}

fn recall(r: &mut Interpreter, args: LazyDots) -> Result<Value> {
    let function = own_activation(r).map(|own| Value::Closure(own.function.clone()));
    r.call(&function.ok_or_else(|| error!("Recall called from outside a closure"))?, args.0)
}
