//! Variables by name: listing, reading, setting and removing them.

use super::environments::as_environment;
use crate::library::prelude::*;
use crate::value::{ErrorKind, Promise, Thunk, order};

builtins! {
    /// The names of the variables that you have made.
    ///
    /// - pattern: a regular expression that the names must match.
    ///
    /// > a <- 1
    /// > ls()
    "ls(name, pos = -1L, envir, all.names = FALSE, pattern, sorted = TRUE)" => ls, alias("objects");

    /// Removes variables. `rm(list = ls())` removes them all.
    ///
    /// > a <- 1
    /// > rm(a)
    "rm(..., list = character(), pos = -1, envir, inherits = FALSE)" => rm, invisible, alias("remove");

    /// Whether there is a variable or function of this name.
    ///
    /// > exists("pi")
    "exists(x, where = -1, envir, frame, mode = \"any\", inherits = TRUE)" => exists, refuses("frame");

    /// The value of the variable that a string names.
    ///
    /// > get("pi")
    "get(x, pos = -1L, envir, mode = \"any\", inherits = TRUE)" => get;

    /// Like `get`, but with a value for when there is no such variable.
    ///
    /// > get0("no_such_name", ifnotfound = 0)
    "get0(x, envir, mode = \"any\", inherits = TRUE, ifnotfound = NULL)" => get0;

    /// The values of several variables, as a list.
    ///
    /// > a <- 1; b <- 2
    /// > mget(c("a", "b"))
    "mget(x, envir, mode = \"any\", ifnotfound, inherits = FALSE)" => mget;

    /// Sets the variable that a string names.
    ///
    /// > assign(paste0("run", 1), 10)
    /// > run1
    "assign(x, value, pos = -1, envir, inherits = FALSE, immediate = TRUE)" => assign, invisible, refuses("immediate");

    /// Sets a variable whose value is worked out only when it is first used.
    ///
    /// > delayedAssign("big", sum(1:100))
    /// > big
    "delayedAssign(x, value, eval.env = parent.frame(1), assign.env = parent.frame(1))" => delayed_assign, invisible;
}

pub(super) fn names_in(env: &Env, shows_hidden: bool, is_sorted: bool) -> Vec<Symbol> {
    let mut names = env.names();
    names.retain(|name| shows_hidden || !name.as_str().starts_with('.'));
    if is_sorted {
        names.sort_by(|a, b| order::collate(a.as_str(), b.as_str()));
    }
    names
}

/// `envir` if it was given, and otherwise the one that `pos` stands for.
fn chosen(r: &mut Interpreter, position: Value, env: Option<Value>) -> Result<Env> {
    as_environment(r, &env.unwrap_or(position))
}

fn variable_name(name: &Value) -> Result<Symbol> {
    let text = name.as_symbol().map(Symbol::as_str).or_else(|| name.slice::<Str>()?.first()?.get());
    text.and_then(Symbol::unless_empty).ok_or_else(|| error!("invalid first argument"))
}

fn ls(
    r: &mut Interpreter,
    name: Option<Value>,
    position: Value,
    env: Option<Value>,
    shows_hidden: bool,
    pattern: Option<Value>,
    is_sorted: bool,
) -> Result<Value> {
    let names = Value::texts(names_in(&chosen(r, name.unwrap_or(position), env)?, shows_hidden, is_sorted));
    match pattern {
        Some(pattern) => r.call_base("grep", vec![pattern.into(), names.into(), Arg::named("value", true)]),
        None => Ok(names),
    }
}

fn rm(
    r: &mut Interpreter,
    written: LazyDots,
    listed: Texts,
    position: Value,
    env: Option<Value>,
    inherits: bool,
) -> Result<()> {
    let env = chosen(r, position, env)?;
    let written = written
        .0
        .iter()
        .map(|arg| variable_name(arg.value.expr()).map_err(|_| error!("... must contain names or character strings")));
    for name in written.collect::<Result<Vec<_>>>()?.into_iter().chain(listed.iter().map(|name| Symbol::new(name))) {
        let holder = env.holder(name).filter(|holder| *holder == env || (inherits && *holder != r.base));
        match holder {
            Some(holder) if holder.is_locked() || holder == r.base => {
                bail!("cannot remove bindings from a locked environment")
            }
            Some(holder) => drop(holder.remove(name)),
            None => warn(format!("object '{name}' not found")),
        }
    }
    Ok(())
}

fn lookup(r: &mut Interpreter, name: Symbol, env: &Env, mode: &str, inherits: bool) -> Result<Option<Value>> {
    let wanted = if matches!(mode, "integer" | "double") { "numeric" } else { mode };
    for env in env.ancestry().take(if inherits { usize::MAX } else { 1 }).filter(|env| env.has(name)) {
        let value = r.variable(name, &env)?;
        if wanted == "any" || value.kind().mode() == wanted {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

fn exists(
    r: &mut Interpreter,
    name: Value,
    position: Value,
    env: Option<Value>,
    mode: Str,
    inherits: bool,
) -> Result<bool> {
    let (name, env) = (variable_name(&name)?, chosen(r, position, env)?);
    match (mode.as_str(), inherits) {
        ("any", true) => Ok(env.holder(name).is_some()),
        ("any", false) => Ok(env.has(name)),
        _ => Ok(lookup(r, name, &env, &mode, inherits)?.is_some()),
    }
}

fn get(
    r: &mut Interpreter,
    name: Value,
    position: Value,
    env: Option<Value>,
    mode: Str,
    inherits: bool,
) -> Result<Value> {
    let (name, env) = (variable_name(&name)?, chosen(r, position, env)?);
    match lookup(r, name, &env, &mode, inherits)? {
        Some(value) => Ok(value),
        None if mode == "any" => Err(ErrorKind::ObjectNotFound(name).into()),
        None => bail!("object '{name}' of mode '{mode}' was not found"),
    }
}

fn get0(
    r: &mut Interpreter,
    name: Value,
    env: Option<Env>,
    mode: Str,
    inherits: bool,
    otherwise: Value,
) -> Result<Value> {
    let env = env.unwrap_or_else(|| r.caller());
    Ok(lookup(r, variable_name(&name)?, &env, &mode, inherits)?.unwrap_or(otherwise))
}

fn mget(
    r: &mut Interpreter,
    names: Texts,
    env: Option<Env>,
    mode: Str,
    otherwise: Option<Value>,
    inherits: bool,
) -> Result<Value> {
    let env = env.unwrap_or_else(|| r.caller());
    let value = |(i, name): (usize, &Str)| {
        let fallback = || otherwise.as_ref().map(|values| values.item(i % values.len().max(1)));
        let found = lookup(r, Symbol::new(name), &env, &mode, inherits)?.or_else(fallback);
        found.ok_or_else(|| error!("value for ‘{name}’ not found"))
    };
    Ok(names.iter().enumerate().map(value).collect::<Result<Value>>()?.with("names", &*names))
}

fn assign(
    r: &mut Interpreter,
    name: Value,
    value: Value,
    position: Value,
    env: Option<Value>,
    inherits: bool,
) -> Result<Value> {
    if name.len() > 1 {
        warn("only the first element is used as variable name");
    }
    let (name, env) = (variable_name(&name)?, chosen(r, position, env)?);
    let holder = if inherits {
        env.holder(name).filter(|holder| *holder != r.base).unwrap_or_else(|| r.global.clone())
    } else {
        env
    };
    holder.assign(name, value.clone()).map(|()| value)
}

fn delayed_assign(
    r: &mut Interpreter,
    name: Value,
    value: Lazy,
    source: Option<Env>,
    target: Option<Env>,
) -> Result<()> {
    let promise = Promise::pending(
        Thunk::new(value.expr().clone(), Default::default()).into(),
        source.unwrap_or_else(|| r.caller()),
    );
    target.unwrap_or_else(|| r.caller()).assign(variable_name(&name)?, promise)
}
