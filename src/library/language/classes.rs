//! S3 classes, generics and methods.

use super::attributes::kind_named;
use crate::library::prelude::*;

builtins! {
    /// What kind of thing a value is, which decides how functions such as `print` and `summary` treat it.
    ///
    /// > class(faithful)
    "class(x)" => |x: Value| Ok(x.class());

    /// Gives a value a class.
    ///
    /// > x <- list(value = 9.8)
    /// > class(x) <- "estimate"
    "`class<-`(x, value)" => set_class;

    /// The class attribute, or `NULL` if there is none.
    ///
    /// > oldClass(1)
    "oldClass(x)" => |x: Value| Ok(x.attr("class").cloned());

    /// Sets the class attribute, and nothing else.
    ///
    /// > x <- 1
    /// > oldClass(x) <- "score"
    "`oldClass<-`(x, value)" => |mut x: Value, class| x.assign_attr("class", class).map(|()| x);

    /// A value without its class, which shows how it is stored.
    ///
    /// > unclass(factor(c("lo", "hi")))
    "unclass(x)" => |x: Value| Ok(x.unclass());

    /// Whether a value has a class attribute.
    ///
    /// > is.object(faithful)
    "is.object(x)" => |x: Value| Ok(x.is_object());

    /// Whether a value has one of some classes.
    ///
    /// > inherits(faithful, "data.frame")
    "inherits(x, what, which = FALSE)" => inherits;

    /// Whether a value is of a class, counting integers as numeric.
    ///
    /// > is(1L, "numeric")
    "is(object, class2)" =>
        |x: Value, class: Str| Ok(x.dispatch_class().contains(&class) || (class == "vector" && x.is_vector()));

    /// Makes a function generic: it calls the function named `generic.class` for its first argument's class.
    ///
    /// > area <- function(shape) UseMethod("area")
    /// > area.square <- function(shape) shape$side^2
    /// > area(structure(list(side = 3), class = "square"))
    "UseMethod(generic, object)" =>
        |r: &mut Interpreter, generic: Str, object: Explicit<Value>| {
            r.use_method(Symbol::new(&generic), object.0, &r.caller())
        }, keeps_visibility;

    /// In a method, calls the method for the next class.
    ///
    /// > print.loud <- function(x) { cat("Look:\n"); NextMethod() }
    /// > print(structure(1, class = "loud"))
    "NextMethod(generic = NULL, object = NULL, ...)" => next_method, keeps_visibility;

    /// The methods that a generic has, or the generics that have a method for a class.
    ///
    /// > methods("print")[1:2]
    "methods(generic.function, class)" => methods;

    /// The method of a generic for a class.
    ///
    /// > is.function(getS3method("print", "factor"))
    "getS3method(f, class, optional = FALSE, envir)" => get_method, refuses("envir");

    /// Runs the default method of a built-in generic. It is what `print.default` and its like call.
    ///
    /// > mean.default(1:3)
    ".default(.generic, ...)" =>
        |r: &mut Interpreter, generic: Str, args: LazyDots| r.call_default(&generic, args.0), keeps_visibility;

    /// Defines an S4 or reference class, which rstat does not have. S3 classes work: see `UseMethod`.
    ///
    /// > try(setClass("Person"))
    "setClass(...)" =>
        |_: LazyDots| {
            Err::<(), _>(Error::unsupported("S4 and reference classes"))
        }, alias("setRefClass setGeneric setMethod new");
}

fn set_class(mut x: Value, class: Value) -> Result<Value> {
    match class.as_str() {
        Some("numeric") if x.clone().unclass().is_numeric() => Ok(x.unclass()),
        Some(name) if let Some(kind) = kind_named(name) => x.unclass().coerced(kind),
        Some(name @ ("matrix" | "array" | "function")) => {
            ensure!(x.clone().unclass().class().iter().any(|own| own == name), "cannot set class to \"{name}\"");
            Ok(x.unclass())
        }
        _ => x.assign_attr("class", class).map(|()| x),
    }
}

fn inherits(x: Value, wanted: Texts, gives_positions: bool) -> Result<Value> {
    let classes = x.class();
    let positions =
        wanted.iter().map(|wanted| classes.iter().position(|class| class == wanted).map_or(0, |i| i as i32 + 1));
    Ok(if gives_positions { positions.collect() } else { (positions.max() > Some(0)).into() })
}

/// R does not use `object` either.
fn next_method(r: &mut Interpreter, generic: Option<Str>, _object: Lazy, extra: LazyDots) -> Result<Value> {
    r.next_method(generic.map(|name| Symbol::new(&name)), extra.0, &r.caller())
}

fn methods(r: &mut Interpreter, generic: Lazy, class: Option<Str>) -> Result<Value> {
    let prefix = format!("{}.", generic.expr().as_str().map_or_else(|| generic.expr().deparsed(), str::to_owned));
    let is_method = |name: &str| {
        class.as_ref().map_or_else(|| name.starts_with(&prefix), |class| name.ends_with(&format!(".{class}")))
    };
    let mut names: Vec<&str> =
        r.caller().ancestry().flat_map(|env| env.names()).map(Symbol::as_str).filter(|name| is_method(name)).collect();
    names.sort_by(|a, b| crate::value::order::collate(a, b));
    names.dedup();
    Ok(Value::texts(names).with_class(&["noquote"]))
}

fn get_method(r: &mut Interpreter, generic: Str, class: Str, is_optional: bool) -> Result<Option<Value>> {
    let method = r.find_function(Symbol::new(&format!("{generic}.{class}")), &r.caller()).ok();
    ensure!(method.is_some() || is_optional, "S3 method '{generic}.{class}' not found");
    Ok(method)
}
