//! Environments as values.

use crate::library::prelude::*;
use std::rc::Rc;

builtins! {
    /// Makes an empty environment: a set of variables that, unlike a list, is never copied.
    ///
    /// > e <- new.env()
    /// > e$count <- 1
    "new.env(hash = TRUE, parent = parent.frame(), size = 29L)" =>
        |r: &mut Interpreter, _: Value, parent, _: Value| Ok(new_env(r, parent));

    /// The environment in which a function or a formula was made, or else the current one.
    ///
    /// > environment(function(x) x)
    "environment(fun = NULL)" => environment;

    /// Changes where a function or a formula looks for its variables.
    ///
    /// > f <- function() k
    /// > environment(f) <- list2env(list(k = 3))
    /// > f()
    "`environment<-`(fun, value)" => set_environment;

    /// The environment that holds the variables made at the top level.
    ///
    /// > globalenv()
    "globalenv()" => |r: &mut Interpreter| Ok(r.global.clone());

    /// The environment that holds the built-in functions.
    ///
    /// > baseenv()
    "baseenv()" => |r: &mut Interpreter| Ok(r.base.clone());

    /// The environment that has no variables and no parent.
    ///
    /// > emptyenv()
    "emptyenv()" => |r: &mut Interpreter| Ok(r.base.parent());

    /// The environment that is searched next when a variable is not in this one.
    ///
    /// > parent.env(new.env())
    "parent.env(env)" => |env: Env| env.parent().ok_or_else(|| error!("the empty environment has no parent"));

    /// The name of an environment on the search path, or `""`.
    ///
    /// > environmentName(globalenv())
    "environmentName(env)" => |env: Value| Ok(Value::texts(env.as_env().map(|env| env.title().unwrap_or_default())));

    /// Whether a value is an environment.
    ///
    /// > is.environment(globalenv())
    "is.environment(x)" => |x: Value| Ok(x.as_env().is_some());

    /// The environment at a place on the search path, or one made from a list.
    ///
    /// > as.environment(1)
    "as.environment(x)" => |r: &mut Interpreter, x| as_environment(r, &x), internal_generic;

    /// Makes a variable of each item of a list.
    ///
    /// > e <- list2env(list(a = 1, b = 2))
    /// > e$b
    "list2env(x, envir = NULL, parent = parent.frame(), hash, size)" => list2env, refuses("hash size");

    /// The variables of an environment, as a list.
    ///
    /// > as.list(list2env(list(a = 1)))
    "as.list.environment(x, all.names = FALSE, sorted = FALSE, ...)" => environment_as_list, ignores_dots;

    /// Calls a function on each variable of an environment.
    ///
    /// > eapply(list2env(list(a = 1:3)), sum)
    "eapply(env, FUN, ..., all.names = FALSE, USE.NAMES = TRUE)" => eapply, refuses("USE.NAMES");

    /// Stops variables being added to an environment and, if `bindings`, being changed.
    ///
    /// > lockEnvironment(new.env())
    "lockEnvironment(env, bindings = FALSE)" => lock_environment, invisible;

    /// Stops a variable being changed.
    ///
    /// > g <- 9.81
    /// > lockBinding("g", globalenv())
    "lockBinding(sym, env)" => |name, env| set_lock(name, env, true), invisible;

    /// Lets a locked variable be changed again.
    ///
    /// > g <- 9.81
    /// > unlockBinding("g", globalenv())
    "unlockBinding(sym, env)" => |name, env| set_lock(name, env, false), invisible;
}

/// A new environment, inside the caller's unless another is given.
pub(super) fn new_env(r: &mut Interpreter, parent: Option<Env>) -> Env {
    let env = Env::new(Some(parent.unwrap_or_else(|| r.caller())));
    r.collector.suspect(&env);
    env
}

fn environment(r: &mut Interpreter, function: Value) -> Result<Value> {
    Ok(match &function {
        Value::Null => r.caller().into(),
        Value::Closure(closure) => closure.env.clone().into(),
        _ => function.attr(".Environment").cloned().into(),
    })
}

fn set_environment(mut function: Value, env: Value) -> Result<Value> {
    match (&mut function, env) {
        (Value::Closure(closure), Value::Env(env)) => Rc::make_mut(closure).env = env,
        (Value::Closure(_), _) => bail!("replacement object is not an environment"),
        (_, env) => function.set_attr(".Environment", env),
    }
    Ok(function)
}

pub(super) fn as_environment(r: &mut Interpreter, x: &Value) -> Result<Env> {
    match (x, x.as_f64(), x.as_str()) {
        (Value::Env(env), ..) => Ok(env.clone()),
        (_, Some(-1.0), _) => Ok(r.caller()),
        (_, Some(position @ 1.0..), _) => {
            r.global.ancestry().nth(position as usize - 1).ok_or_else(|| error!("invalid 'pos' argument"))
        }
        (_, _, Some(name)) => {
            super::search_path::named(r, name).ok_or_else(|| error!("no item called \"{name}\" on the search list"))
        }
        _ if x.is_list() => Ok(Env::from_list(x, r.base.parent().unwrap_or_else(|| r.base.clone()))),
        _ => bail!("invalid object for 'as.environment'"),
    }
}

fn list2env(r: &mut Interpreter, list: Value, env: Option<Env>, parent: Option<Env>) -> Result<Env> {
    ensure!(list.is_list(), "first argument must be a named list");
    let env = env.unwrap_or_else(|| new_env(r, parent));
    for item in Arg::from_list(&list) {
        env.assign(
            item.name.ok_or_else(|| error!("names(x) must be a character vector of the same length as x"))?,
            item.value,
        )?;
    }
    Ok(env)
}

/// R's order for a hashed environment is arbitrary, so an unsorted list is simply in slot order.
fn environment_as_list(r: &mut Interpreter, env: Env, shows_hidden: bool, is_sorted: bool) -> Result<Value> {
    let value = |name: Symbol| Ok((name, r.force(env.get(name).into())?));
    Ok(Value::record(
        super::variables::names_in(&env, shows_hidden, is_sorted).into_iter().map(value).collect::<Result<Vec<_>>>()?,
    ))
}

fn eapply(r: &mut Interpreter, env: Env, function: Value, extra: LazyDots, shows_hidden: bool) -> Result<Value> {
    let variables = environment_as_list(r, env, shows_hidden, false)?;
    r.call_base("lapply", [variables.into(), function.into()].into_iter().chain(extra.0).collect())
}

fn lock_environment(env: Env, locks_bindings: bool) -> Result<()> {
    env.lock();
    env.names().into_iter().filter(|_| locks_bindings).for_each(|name| env.set_binding_lock(name, true));
    Ok(())
}

fn set_lock(name: Texts, env: Env, is_locked: bool) -> Result<()> {
    let name = Symbol::new(name.first().map_or("", Str::as_str));
    ensure!(env.has(name), "no binding for \"{name}\"");
    env.set_binding_lock(name, is_locked);
    Ok(())
}
