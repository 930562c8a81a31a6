//! Calling a function on each element: `lapply` and its relatives.

use crate::library::prelude::*;
use crate::value::{Promise, Thunk, combine, recycle};
use std::rc::Rc;

builtins! {
    /// Calls a function on each element, and gives the results as a list.
    ///
    /// - ...: further arguments for the function.
    ///
    /// > lapply(list(a = 1:3, b = 4:9), length)
    "lapply(X, FUN, ...)" => lapply;

    /// Calls a function on each element, and gives the results as a vector or matrix where it can.
    ///
    /// - ...: further arguments for the function.
    /// - simplify: `FALSE` to get a list.
    ///
    /// > sapply(1:4, function(n) n^2)
    "sapply(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE)" => sapply;

    /// Like `sapply`, but stops unless every result has the type and length of `FUN.VALUE`.
    ///
    /// > vapply(list(1:3, 4:9), length, integer(1))
    "vapply(X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE)" => vapply;

    /// Calls a function on the first elements of several vectors, then on the second, and so on.
    ///
    /// - MoreArgs: a list of arguments that are the same in every call.
    ///
    /// > mapply(function(n, p) n * p, c(10, 20), c(0.5, 0.1))
    "mapply(FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE)" => mapply;

    /// Like `mapply`, but always gives a list.
    ///
    /// > Map(function(a, b) a + b, 1:2, 3:4)
    "Map(f, ..., MoreArgs = NULL, USE.NAMES = TRUE)" =>
        |r: &mut Interpreter, f, vectors, more, uses_names| mapply(r, f, vectors, more, false.into(), uses_names);

    /// Evaluates an expression `n` times and collects the results, as a simulation needs.
    ///
    /// > set.seed(1)
    /// > replicate(3, mean(runif(10)))
    "replicate(n, expr, simplify = \"array\")" => replicate;

    /// Turns a list of results of one length into a vector, a matrix or an array.
    ///
    /// > simplify2array(list(1:2, 3:4))
    "simplify2array(x, higher = TRUE)" => simplify;
}

/// What `lapply` loops over: a plain vector as it is, and anything else through `as.list`.
pub fn as_items(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.is_frame() || (!x.is_object() && x.kind() <= Kind::Expression) { Ok(x) } else { r.call_on("as.list", &x) }
}

fn lapply(r: &mut Interpreter, x: Value, function: Value, extra: LazyDots) -> Result<Value> {
    let (function, x) = (r.function(&function)?, as_items(r, x)?);
    let label =
        Rc::new(Thunk::new(Call::to("[[", [Value::symbol("X"), Value::symbol("i")]).into(), Default::default()));
    let mut results = Vec::with_capacity(x.len());
    for i in 0..x.len() {
        let item = Promise::kept(label.clone(), x.item(i));
        results.push(r.call(&function, std::iter::once(item.into()).chain(extra.0.iter().cloned()).collect())?);
    }
    Ok(Value::from(results).with("names", x.names_value().cloned()))
}

fn sapply(
    r: &mut Interpreter,
    x: Value,
    function: Value,
    extra: LazyDots,
    how: Value,
    uses_names: bool,
) -> Result<Value> {
    let results = lapply(r, x.clone(), function, extra)?;
    simplify_as(if uses_names { named_after(results, &x)? } else { results }, &how)
}

/// Results for a character vector are named by its elements, unless it has names.
fn named_after(results: Value, x: &Value) -> Result<Value> {
    let names = x.names_value().cloned().or(x.is_character().then(|| x.clone().without_attributes()));
    let fits = results.names_value().is_none() && x.len() == results.len();
    Ok(if fits { results.with("names", names) } else { results })
}

fn vapply(
    r: &mut Interpreter,
    x: Value,
    function: Value,
    model: Value,
    extra: LazyDots,
    uses_names: bool,
) -> Result<Value> {
    let results = named_after(lapply(r, x.clone(), function, extra)?, &x)?;
    let (items, len, kind) = (results.items(), model.len(), model.kind());
    for (i, item) in (1..).zip(items.iter()) {
        ensure!(item.len() == len, "values must be length {len},\n but FUN(X[[{i}]]) result is length {}", item.len());
        let fits = item.kind() == kind || (item.kind() < kind && kind <= Kind::Double);
        ensure!(
            fits,
            "values must be type '{}',\n but FUN(X[[{i}]]) result is type '{}'",
            kind.name(),
            item.kind().name()
        );
    }
    let elements = combine::concatenate(items.iter())?.bare(kind)?;
    let names = results.names_value().filter(|_| uses_names).cloned();
    if len == 1 {
        return Ok(elements.with("names", names));
    }
    let labelled = std::iter::once(&model)
        .chain(items.first())
        .find(|item| item.names_value().or(item.attr("dimnames")).is_some());
    Ok(stacked(elements, &model.extents(), labelled.filter(|_| uses_names), items.len(), names))
}

fn mapply(
    r: &mut Interpreter,
    function: Value,
    vectors: Dots,
    more: Value,
    how: Value,
    uses_names: bool,
) -> Result<Value> {
    let (function, more) = (r.function(&function)?, Arg::from_list(&more));
    let columns = vectors.values().map(|vector| as_items(r, vector.clone())).collect::<Result<Vec<_>>>()?;
    let len = recycle::common_length(columns.iter().map(Value::len));
    if len > 0 && columns.iter().any(|column| len % column.len() != 0) {
        warn("longer argument not a multiple of length of shorter");
    }
    let mut results = Vec::with_capacity(len);
    for i in 0..len {
        let args = vectors
            .iter()
            .zip(&columns)
            .map(|(arg, column)| Arg { name: arg.name, value: column.item(i % column.len()) });
        results.push(r.call(&function, args.chain(more.iter().cloned()).collect())?);
    }
    match columns.first() {
        Some(first) if uses_names => simplify_as(named_after(results.into(), first)?, &how),
        _ => simplify_as(results.into(), &how),
    }
}

fn replicate(r: &mut Interpreter, n: usize, expr: Lazy, how: Value) -> Result<Value> {
    let span = expr.expr().as_call().map(|call| call.span).unwrap_or_default();
    let body = crate::value::Lambda::new(&Value::Null, expr.expr().clone(), span)?.close(expr.env(r));
    simplify_as((0..n).map(|_| r.call(&body, Vec::new())).collect::<Result<Value>>()?, &how)
}

fn simplify_as(results: Value, how: &Value) -> Result<Value> {
    if how.as_f64() == Some(0.0) { Ok(results) } else { simplify(results, how.as_str() == Some("array")) }
}

/// A list of results of one length as a vector or a matrix or, if `higher`, an array with one more
/// dimension than each has. Any other list stays as it is.
pub fn simplify(results: Value, higher: bool) -> Result<Value> {
    let items = results.slice::<Value>().unwrap_or_default();
    let Some(first) = items.first().filter(|first| items.iter().all(|item| item.len() == first.len())) else {
        return Ok(results);
    };
    match first.len() {
        0 => Ok(results),

        1 => combine::unlist(&results, false, true),
        len => {
            let elements = combine::concatenate(items.iter())?;
            if elements.len() != len * items.len() {
                return Ok(results);
            }
            let is_higher = higher && items.iter().all(|item| item.dim() == first.dim());
            let (extents, labelled) = if is_higher {
                (first.extents(), first.clone())
            } else {
                (vec![len], Value::zeros(Kind::Logical, len).with("names", first.names_value().cloned()))
            };
            Ok(stacked(elements, &extents, Some(&labelled), items.len(), results.names_value().cloned()))
        }
    }
}

/// `count` results of these extents as one array, labelled like `labelled` and then by `names`.
fn stacked(elements: Value, extents: &[usize], labelled: Option<&Value>, count: usize, names: Option<Value>) -> Value {
    let dim: Value = extents.iter().chain([&count]).map(|&extent| extent as i32).collect();
    let mut labels = match labelled.and_then(Value::dimnames) {
        Some(labels) => labels.to_vec(),
        None => vec![labelled.and_then(Value::names_value).cloned().into()],
    };
    labels.resize(extents.len(), Value::Null);
    labels.push(names.into());
    elements.with("dim", dim).with_dimnames(labels)
}
