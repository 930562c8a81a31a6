//! Attributes and types.

use crate::eval::Dispatch;
use crate::library::prelude::*;
use crate::value::subscript::match_partially;

builtins! {
    /// One attribute of a value: extra information such as its names, dimensions or levels.
    ///
    /// > attr(factor(c("a", "b")), "levels")
    "attr(x, which, exact = FALSE)" => attr;

    /// Sets an attribute or, given `NULL`, removes it.
    ///
    /// > height <- 1.8
    /// > attr(height, "units") <- "m"
    "`attr<-`(x, which, value)" => |mut x: Value, name: Str, value| x.assign_attr(&name, value).map(|()| x);

    /// All the attributes of a value, as a list.
    ///
    /// > attributes(c(a = 1, b = 2))
    "attributes(x)" => attributes;

    /// Replaces all the attributes of a value.
    ///
    /// > x <- c(a = 1)
    /// > attributes(x) <- NULL
    "`attributes<-`(x, value)" => |x: Value, list| with_all(x.without_attributes(), Arg::from_list(&list));

    /// A value with some attributes added.
    ///
    /// > structure(1:6, dim = c(2, 3))
    "structure(.Data, ...)" => structure;

    /// A remark that is kept with a value but not printed.
    ///
    /// > comment(1)
    "comment(x)" => |x: Value| Ok(x.attr("comment").cloned());

    /// Keeps a remark with a value.
    ///
    /// > x <- 1:3
    /// > comment(x) <- "measured twice"
    "`comment<-`(x, value)" => |x: Value, remark: Value| Ok(x.with("comment", remark));

    /// How a value is stored: `"double"`, `"integer"`, `"character"`, `"logical"`, `"list"` and so on.
    ///
    /// > typeof(1)
    "typeof(x)" => type_of;

    /// Whether a function is one of R's lowest-level ones, such as `sum`.
    ///
    /// > is.primitive(sum)
    "is.primitive(x)" => |r: &mut Interpreter, x| Ok(type_of(r, x)? == "builtin");

    /// Like `typeof`, but integers and doubles are both `"numeric"`.
    ///
    /// > mode(1L)
    "mode(x)" => |x: Value| Ok(if x.args_of("(").is_some() { "(" } else { x.kind().mode() });

    /// Like `typeof`, but every function is `"function"`.
    ///
    /// > storage.mode(1L)
    "storage.mode(x)" => |x: Value| Ok(if x.is_function() { "function" } else { x.kind().name() });

    /// Converts the elements to another type, keeping names and dimensions.
    ///
    /// > x <- c(a = 1.5)
    /// > storage.mode(x) <- "integer"
    "`storage.mode<-`(x, value)" => set_mode, alias("mode<-");
}

/// R's primitives are, nearly enough, the functions that dispatch without `UseMethod`.
fn type_of(r: &mut Interpreter, x: Value) -> Result<&'static str> {
    let is_primitive = |id| matches!(r.builtin(id).dispatch, Dispatch::Internal(_) | Dispatch::Operator);
    Ok(if matches!(x, Value::Builtin(id) if is_primitive(id)) { "builtin" } else { x.kind().name() })
}

fn attr(x: Value, name: Str, is_exact: bool) -> Result<Value> {
    let found = if name == "names" { x.names_value() } else { x.attr(&name) };
    let abbreviated = || x.attrs().nth(match_partially(&name, &x.attrs().map(|(name, _)| name).collect::<Vec<_>>())?);
    Ok(found.or_else(|| abbreviated().filter(|_| !is_exact).map(|(_, value)| value)).cloned().into())
}

fn attributes(x: Value) -> Result<Option<Value>> {
    let mut all: Vec<(&str, Value)> = x.attrs().map(|(name, value)| (name, value.clone())).collect();
    all.sort_by_key(|(name, _)| *name != "names");
    Ok((!all.is_empty()).then(|| Value::record(all)))
}

/// `dim` goes first, since `dimnames` depend on it.
fn with_all(mut x: Value, mut attributes: Vec<Arg>) -> Result<Value> {
    if x.is_null() && attributes.iter().any(|attribute| !attribute.value.is_null()) {
        x = Value::zeros(Kind::List, 0);
    }
    attributes.sort_by_key(|attribute| !attribute.is_named("dim"));
    for Arg { name, value } in attributes {
        x.assign_attr(name.ok_or_else(|| error!("attributes must be named"))?.as_str(), value)?;
    }
    Ok(x)
}

fn structure(mut x: Value, Dots(mut attributes): Dots) -> Result<Value> {
    // Old textbooks hold the output of old versions of `dput`.
    const OLD_NAMES: [(&str, &str); 5] =
        [(".Names", "names"), (".Dim", "dim"), (".Dimnames", "dimnames"), (".Label", "levels"), (".Tsp", "tsp")];
    for attribute in &mut attributes {
        if let Some((_, name)) = OLD_NAMES.iter().find(|(old, _)| attribute.is_named(old)) {
            attribute.name = Some(Symbol::new(name));
        }
        if attribute.is_named("class")
            && x.kind() == Kind::Double
            && attribute.value.strings()?.iter().any(|class| class == "factor")
        {
            x = x.coerced(Kind::Integer)?;
        }
    }
    with_all(x, attributes)
}

/// The kind of vector that a mode or a basic class stands for.
pub(super) fn kind_named(name: &str) -> Option<Kind> {
    let kinds = [Kind::Logical, Kind::Integer, Kind::Double, Kind::Character, Kind::List, Kind::Expression];
    kinds.into_iter().find(|kind| kind.name() == name).or((name == "numeric").then_some(Kind::Double))
}

fn set_mode(x: Value, mode: Str) -> Result<Value> {
    ensure!(!x.is_factor(), "invalid to change the storage mode of a factor");
    x.coerced(kind_named(&mode).ok_or_else(|| error!("invalid value"))?)
}
