//! Using the columns of a data frame as variables: `with`, `attach` and the search path.

use crate::library::prelude::*;

builtins! {
    /// Evaluates an expression in which the columns of a data frame can be used by their names.
    ///
    /// > with(faithful, cor(waiting, eruptions))
    "with(data, expr, ...)" => with, generic, keeps_visibility, ignores_dots;

    /// Lets the columns of a data frame be used by their names until `detach`. It takes a copy, and a
    /// variable of your own hides a column of the same name, so `with` and `data =` are safer.
    ///
    /// > attach(faithful)
    /// > mean(waiting)
    /// > detach(faithful)
    "attach(what, pos = 2L, name, warn.conflicts = TRUE)" => attach, invisible;

    /// Undoes `attach`.
    ///
    /// > attach(faithful)
    /// > detach(faithful)
    "detach(name, pos = 2L, unload = FALSE, character.only = FALSE, force = FALSE)" =>
        detach, invisible, refuses("force");

    /// The places in which a name is looked for, in order.
    ///
    /// > search()
    "search()" => search;

    /// The places on the search path that have something of this name.
    ///
    /// > find("faithful")
    "find(what, mode = \"any\", numeric = FALSE, simple.words = TRUE)" => find, refuses("mode numeric simple.words");
}

/// What R has attached at start-up. Here all but the data sets share the base environment.
const STANDARD_PATH: [&str; 8] = [
    "package:stats",
    "package:graphics",
    "package:grDevices",
    "package:utils",
    "package:datasets",
    "package:methods",
    "Autoloads",
    "package:base",
];

/// An environment in which the columns of `data` are variables, inside `enclosure`.
pub fn data_scope(r: &mut Interpreter, data: &Value, enclosure: Env) -> Result<Env> {
    match data {
        Value::Env(env) => Ok(env.clone()),
        _ if data.is_list() || data.is_null() => {
            let scope = Env::from_list(data, enclosure);
            r.collector.suspect(&scope);
            Ok(scope)
        }
        _ if data.is_numeric() => bail!("numeric 'envir' arg not of length one"),
        _ => bail!("invalid 'envir' argument of type '{}'", data.kind().name()),
    }
}

fn with(r: &mut Interpreter, data: Value, expr: Lazy) -> Result<Value> {
    let scope = data_scope(r, &data, expr.env(r))?;
    expr.eval_in(r, &scope).or_else(|error| crate::eval::catch_return(error, &scope))
}

/// What the user has attached, nearest first.
fn attached(r: &Interpreter) -> impl Iterator<Item = Env> + use<> {
    r.global
        .ancestry()
        .skip(1)
        .take_while(|env| env.title().is_some_and(|title| title != "base" && title != "package:datasets"))
}

pub(super) fn named(r: &Interpreter, name: &str) -> Option<Env> {
    let title = if name == ".GlobalEnv" { "R_GlobalEnv" } else { name };
    let found = r.global.ancestry().find(|env| env.title().is_some_and(|own| own == title));
    found.or_else(|| STANDARD_PATH.contains(&name).then(|| r.base.clone()))
}

fn search(r: &mut Interpreter) -> Result<Value> {
    let own = attached(r).filter_map(|env| env.title());
    Ok(Value::texts([".GlobalEnv".into()].into_iter().chain(own).chain(STANDARD_PATH.map(Str::literal))))
}

fn find(r: &mut Interpreter, name: Str) -> Result<Value> {
    let place = |env: Env| match env.title()?.as_str() {
        "R_GlobalEnv" => Some(".GlobalEnv".into()),
        "base" => Some("package:base".into()),
        title => Some(Str::from(title)),
    };
    Ok(r.global.ancestry().filter(|env| env.has(Symbol::new(&name))).filter_map(place).collect())
}

fn attach(
    r: &mut Interpreter,
    mut data: Labelled<Value>,
    position: usize,
    name: Option<Str>,
    warns: bool,
) -> Result<Env> {
    ensure!(position >= 2, "'pos=1' is not possible");
    let name = name.map_or_else(|| data.label(), |name| name.to_string());
    if data.value.as_str().is_some() {
        let loaded = Env::new(None);
        r.call_base("load", vec![data.value.into(), Arg::named("envir", loaded.clone())])?;
        data.value = loaded.into();
    }
    let columns = if data.value.as_env().is_some() { r.call_on("as.list", &data.value)? } else { data.value };
    ensure!(columns.is_list() || columns.is_null(), "'attach' only works for lists, data frames and environments");
    let above = attached(r).take(position - 2).last().unwrap_or_else(|| r.global.clone());
    let env = Env::from_list(&columns, above.parent().unwrap_or_else(|| r.base.clone())).titled(&name);
    above.bindings_mut().parent = Some(env.clone());
    let is_hidden = |column: &Symbol| {
        r.global
            .get(*column)
            .is_some_and(|own| !own.is_function() && env.get(*column).is_some_and(|theirs| !own.identical(&theirs)))
    };
    if let Some(hidden) = env.names().into_iter().find(is_hidden).filter(|_| warns) {
        let message = format!("your variable `{hidden}` hides the column of that name in {name}");
        r.note_trap(
            &message,
            &[format!("use {name}${hidden} for the column, or remove the variable with rm({hidden})")],
        );
    }
    Ok(env)
}

/// `unload` makes no difference, since no package takes memory of its own.
fn detach(r: &mut Interpreter, name: Lazy, position: usize, _unloads: bool, is_string: bool) -> Result<Value> {
    let name = if is_string { name.force(r)? } else { name.expr().clone() };
    let title = name.as_str().map_or_else(|| name.deparsed(), str::to_owned);
    let found = match name.as_f64().map(|position| position as usize).or(name.is_missing().then_some(position)) {
        Some(position) => position.checked_sub(2).and_then(|i| attached(r).nth(i)),
        None => attached(r).find(|env| env.title().is_some_and(|own| own == *title)),
    };
    let Some(env) = found else {
        ensure!(name.is_missing() || STANDARD_PATH.contains(&title.as_str()), "invalid 'name' argument");
        return Ok(Value::Null);
    };
    if let Some(above) = r.global.ancestry().find(|above| above.parent().as_ref() == Some(&env)) {
        above.bindings_mut().parent = env.parent();
    }
    Ok(env.into())
}
