//! `[`, `[[`, `$` and their assignment forms as functions.

use crate::eval::{set_element, set_member};
use crate::library::prelude::*;
use crate::value::{extract, replace, subscript};

builtins! {
    /// Picks elements by position, by name, or with `TRUE` and `FALSE`. Negative positions are left out.
    ///
    /// - drop: whether a single row or column becomes a plain vector.
    ///
    /// > x <- c(a = 10, b = 20, c = 30)
    /// > x[x > 15]
    "`[`(x, ..., drop = TRUE)" =>
        |x, subscripts, drop| extract::subset(&x, &values(subscripts), drop), internal_generic, allows_empty;

    /// Takes one item out of a list, or one element without its name.
    ///
    /// > list(a = 1:3, b = "z")[["a"]]
    "`[[`(x, ..., exact = TRUE, drop = TRUE)" => element, internal_generic;

    /// Takes a column out of a data frame, or an item out of a list, by its name.
    ///
    /// > list(a = 1:3, b = "z")$a
    "`$`(x, name)" => |r: &mut Interpreter, x, name| r.member(&x, &member_name(&name)?), internal_generic;

    /// Replaces the elements that the subscripts pick.
    ///
    /// > x <- 1:5
    /// > x[x > 3] <- 0
    /// > x
    "`[<-`(x, ..., value)" => replace_subset, internal_generic, allows_empty;

    /// Replaces one item of a list or, given `NULL`, removes it.
    ///
    /// > x <- list(a = 1)
    /// > x[["b"]] <- 2
    /// > names(x)
    "`[[<-`(x, ..., value)" => replace_element, internal_generic;

    /// Sets a column or an item by its name or, given `NULL`, removes it.
    ///
    /// > x <- list(a = 1)
    /// > x$b <- 2
    /// > names(x)
    "`$<-`(x, name, value)" =>
        |mut x, name, value| set_member(&mut x, &member_name(&name)?, &value).map(|()| x), internal_generic;

    /// Takes an item by its exact name.
    ///
    /// > getElement(list(a = 1, b = 2), "b")
    "getElement(object, name)" =>
        |r: &mut Interpreter, object: Value, name: Value| r.call_base("[[", vec![object.into(), name.into()]);
}

fn values(subscripts: Dots) -> Vec<Value> {
    subscripts.0.into_iter().map(|arg| arg.value).collect()
}

fn member_name(name: &Lazy) -> Result<Str> {
    let name = name.expr();
    name.as_symbol()
        .map(Str::from)
        .or(name.as_str().map(Str::from))
        .ok_or_else(|| error!("invalid subscript type '{}'", name.kind().name()))
}

/// `drop` has no effect on a single element, in R too.
fn element(r: &mut Interpreter, x: Value, subscripts: Dots, is_exact: Value, _drop: Value) -> Result<Value> {
    let subscripts = values(subscripts);
    let abbreviated = subscripts.first().and_then(Value::as_str).filter(|_| !is_exact.is_true());
    match abbreviated.and_then(|name| subscript::match_partially(name, x.names()?)) {
        Some(position) => Ok(x.item(position)),
        None => r.element(&x, &subscripts),
    }
}

/// In `` `[<-`(x, 2, 10) `` the new value is the last argument, although it has no name.
pub fn subscripts_and_value(subscripts: Dots, value: Explicit<Value>) -> Result<(Vec<Value>, Value)> {
    let mut subscripts = values(subscripts);
    let value =
        value.0.or_else(|| subscripts.pop()).ok_or_else(|| error!("argument \"value\" is missing, with no default"))?;
    Ok((subscripts, value))
}

fn replace_subset(mut x: Value, subscripts: Dots, value: Explicit<Value>) -> Result<Value> {
    let (subscripts, value) = subscripts_and_value(subscripts, value)?;
    replace::subset(&mut x, &subscripts, &value).map(|()| x)
}

fn replace_element(mut x: Value, subscripts: Dots, value: Explicit<Value>) -> Result<Value> {
    let (subscripts, value) = subscripts_and_value(subscripts, value)?;
    set_element(&mut x, &subscripts, &value).map(|()| x)
}
