//! Functions as values: taking them apart, building them and calling them.

use crate::library::prelude::*;
use crate::value::{Lambda, Promise, Thunk};
use std::rc::Rc;

builtins! {
    /// Calls a function with the items of a list as its arguments.
    ///
    /// > do.call(paste, list("a", "b", sep = "-"))
    "do.call(what, args, quote = FALSE, envir = parent.frame())" => do_call, keeps_visibility;

    /// The function that a string names, or the function itself.
    ///
    /// > match.fun("sqrt")(16)
    "match.fun(FUN, descend = TRUE)" =>
        |r: &mut Interpreter, function: Value| r.function(&function), refuses("descend");

    /// The parameters of a function, as a list of their defaults.
    ///
    /// > formals(function(x, level = 0.95) x)$level
    "formals(fun, envir = parent.frame())" => formals, refuses("envir");

    /// The names of a function's parameters.
    ///
    /// > formalArgs(function(x, level) x)
    "formalArgs(def)" => |r: &mut Interpreter, function| Ok(formals(r, function)?.names_value().cloned());

    /// Replaces the parameters of a function.
    ///
    /// > f <- function(x, k = 2) x^k
    /// > formals(f)$k <- 3
    /// > f(2)
    "`formals<-`(fun, envir = environment(fun), value)" => set_formals, refuses("envir");

    /// The code of a function.
    ///
    /// > body(function(x) x^2)
    "body(fun)" =>
        |r: &mut Interpreter, function| Ok(lambda_of(&r.function(&function)?).map(|lambda| lambda.body.clone()));

    /// Replaces the code of a function.
    ///
    /// > f <- function(x) x
    /// > body(f) <- quote(x^2)
    /// > f(3)
    "`body<-`(fun, envir = environment(fun), value)" => set_body, refuses("envir");

    /// Shows a function's parameters and their defaults.
    ///
    /// > args(function(x, level = 0.95) x)
    "args(name)" => |r: &mut Interpreter, function| closure(&formals(r, function)?, Value::Null, r.global.clone());

    /// Makes a function from a list of its parameters followed by its code.
    ///
    /// > as.function(alist(x = , x + 1))(2)
    "as.function(x, envir = parent.frame(), ...)" => as_function, generic, ignores_dots;

    /// A function as a list of its parameters followed by its code.
    ///
    /// > as.list(function(x = 1) x + 1)
    "as.list.function(x, ...)" => function_as_list, ignores_dots;

    /// Whether a value is a function.
    ///
    /// > is.function(sqrt)
    "is.function(x)" => |x: Value| Ok(x.is_function());
}

/// A function with these `formals` and this body.
pub fn closure(formals: &Value, body: Value, env: Env) -> Result<Value> {
    Ok(Lambda::new(formals, body, Default::default())?.close(env))
}

fn lambda_of(function: &Value) -> Option<&Lambda> {
    if let Value::Closure(closure) = function { Some(&closure.lambda) } else { None }
}

pub fn formals(r: &mut Interpreter, function: Value) -> Result<Value> {
    match r.function(&function)? {
        Value::Builtin(builtin) => Ok(r.signature(builtin)?.formals.clone()),
        function => Ok(lambda_of(&function).map(Lambda::formals).into()),
    }
}

fn set_formals(function: Value, formals: Value) -> Result<Value> {
    let Value::Closure(old) = function else { bail!("'fun' is not a function") };
    closure(&formals, old.lambda.body.clone(), old.env.clone())
}

fn set_body(function: Value, body: Value) -> Result<Value> {
    let Value::Closure(old) = function else { bail!("'fun' is not a function") };
    closure(&old.lambda.formals(), if body.kind() == Kind::Expression { body.item(0) } else { body }, old.env.clone())
}

fn as_function(r: &mut Interpreter, x: Value, env: Option<Env>) -> Result<Value> {
    if x.is_function() {
        return Ok(x);
    }
    ensure!(x.is_list() && !x.is_empty(), "list argument expected");
    let last = x.len() - 1;
    closure(&x.take(&Vec::from_iter(0..last)), x.item(last), env.unwrap_or_else(|| r.caller()))
}

fn function_as_list(r: &mut Interpreter, function: Value) -> Result<Value> {
    let body = Value::from(lambda_of(&function).map(|lambda| lambda.body.clone()));
    Ok(Arg::into_list(Arg::from_list(&formals(r, function)?).into_iter().chain([body.into()]).collect()))
}

fn do_call(r: &mut Interpreter, what: Value, list: Value, is_quoted: bool, env: Option<Env>) -> Result<Value> {
    ensure!(list.is_list() || list.is_null(), "second argument must be a list");
    let env = env.unwrap_or_else(|| r.caller());
    let (head, function) = match what.as_str().map(Symbol::new).or(what.as_symbol()) {
        Some(name) => (name.into(), r.find_function(name, &env)?),
        None if what.is_function() => (what.clone(), what),
        None => bail!("'what' must be a function or character string"),
    };
    let written = Arg::from_list(&list);
    let argument = |arg: &Arg| match &arg.value {
        code @ (Value::Symbol(_) | Value::Call(_)) if !is_quoted => {
            Arg { value: Promise::pending(Rc::new(Thunk::new(code.clone(), Default::default())), env.clone()), ..*arg }
        }
        _ => arg.clone(),
    };
    let args = written.iter().map(argument).collect();
    r.call_as(&function, args, &Call::new(head, written).into(), &env)
}
