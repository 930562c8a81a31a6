//! Functions that take or make other functions.

use super::functions::{closure, formals};
use super::{as_items, simplify};
use crate::library::prelude::*;
use crate::value::combine;

builtins! {
    /// Combines the elements two at a time with a function, from the left.
    ///
    /// - init: a value to start from.
    /// - accumulate: `TRUE` to keep every step.
    ///
    /// > Reduce(`+`, 1:4, accumulate = TRUE)
    "Reduce(f, x, init, right = FALSE, accumulate = FALSE, simplify = TRUE)" => reduce;

    /// Keeps the elements for which a function gives `TRUE`.
    ///
    /// > Filter(function(n) n %% 2 == 0, 1:6)
    "Filter(f, x)" => filter;

    /// The position of the first element for which a function gives `TRUE`.
    ///
    /// > Position(function(n) n > 10, c(3, 12, 40))
    "Position(f, x, right = FALSE, nomatch = NA_integer_)" =>
        |r: &mut Interpreter, f, x, right, none| Ok(search(r, f, x, right)?.map_or(none, |(i, _)| Value::from(i + 1)));

    /// The first element for which a function gives `TRUE`.
    ///
    /// > Find(function(n) n > 10, c(3, 12, 40))
    "Find(f, x, right = FALSE, nomatch = NULL)"
        => |r: &mut Interpreter, f, x, right, none| Ok(search(r, f, x, right)?.map_or(none, |(_, item)| item));

    /// A function that gives the opposite answer.
    ///
    /// > Negate(is.null)(1)
    "Negate(f)" => negate;

    /// Makes a function that takes single values work on vectors.
    ///
    /// > larger <- Vectorize(function(a, b) if (a > b) a else b)
    /// > larger(1:4, 2)
    "Vectorize(FUN, vectorize.args, SIMPLIFY = TRUE, USE.NAMES = TRUE)" => vectorize;

    /// Calls a function on everything inside a nested list.
    ///
    /// - how: `"unlist"` for a vector, `"list"` or `"replace"` to keep the nesting.
    ///
    /// > rapply(list(1, list(4, 9)), sqrt)
    "rapply(object, f, classes = \"ANY\", deflt = NULL, how = c(\"unlist\", \"replace\", \"list\"), ...)" => rapply;

    /// Does the work of a function made by `Vectorize`.
    ///
    /// > Vectorize(function(a, b) a + b)(1:2, 3)
    ".vectorized(FUN, names, SIMPLIFY, USE.NAMES)" => vectorized;
}

fn reduce(
    r: &mut Interpreter,
    function: Value,
    x: Value,
    start: Explicit<Value>,
    from_right: bool,
    accumulates: bool,
    simplifies: bool,
) -> Result<Value> {
    let (function, x) = (r.function(&function)?, as_items(r, x)?);
    let mut items =
        start.0.into_iter().chain((0..x.len()).map(|i| x.item(if from_right { x.len() - 1 - i } else { i })));
    let Some(mut result) = items.next() else { return Ok(accumulates.then(Vec::<Value>::new).into()) };
    let mut steps = Vec::new();
    for item in items {
        steps.extend(accumulates.then(|| result.clone()));
        let pair = if from_right { [item, result] } else { [result, item] };
        result = r.call(&function, pair.map(Arg::from).into())?;
    }
    if !accumulates {
        return Ok(result);
    }
    steps.push(result);
    if from_right {
        steps.reverse();
    }
    if simplifies && steps.iter().all(|step| step.len() == 1) {
        simplify(steps.into(), false)
    } else {
        Ok(steps.into())
    }
}

fn filter(r: &mut Interpreter, function: Value, x: Value) -> Result<Value> {
    let verdicts = r.call_base("lapply", vec![x.clone().into(), function.into()])?;
    let verdicts = combine::unlist(&verdicts, true, false)?;
    let kept: Value =
        (1..).zip(verdicts.logicals()?.iter()).filter(|(_, verdict)| verdict.is_true()).map(|(i, _)| i).collect();
    r.call_base("[", vec![x.into(), kept.into()])
}

fn search(r: &mut Interpreter, function: Value, x: Value, from_right: bool) -> Result<Option<(usize, Value)>> {
    let (function, x) = (r.function(&function)?, as_items(r, x)?);
    for i in (0..x.len()).map(|i| if from_right { x.len() - 1 - i } else { i }) {
        if crate::value::compare::condition(&r.call(&function, vec![x.item(i).into()])?)? {
            return Ok(Some((i, x.item(i))));
        }
    }
    Ok(None)
}

fn negate(r: &mut Interpreter, function: Value) -> Result<Value> {
    let env = Env::from_list(&Value::record([("f", r.function(&function)?)]), r.base.clone());
    let body = Call::to("!", [Call::to("f", [Value::symbol("...")]).into()]);
    closure(&Value::record([("...", Value::Missing)]), body.into(), env)
}

fn vectorize(
    r: &mut Interpreter,
    function: Value,
    names: Option<Texts>,
    simplifies: Value,
    uses_names: Value,
) -> Result<Value> {
    let formals = formals(r, function.clone())?;
    let known = formals.names().unwrap_or_default();
    let names =
        names.map_or_else(|| known.iter().filter(|&name| name != "...").cloned().collect(), |names| names.to_vec());
    ensure!(names.iter().all(|name| known.contains(name)), "must specify names of formal arguments for 'vectorize'");
    closure(&formals, Call::to(".vectorized", [function, names.into(), simplifies, uses_names]).into(), r.base.clone())
}

fn vectorized(
    r: &mut Interpreter,
    function: Value,
    names: Texts,
    simplifies: Value,
    uses_names: Value,
) -> Result<Value> {
    let Some(own) = super::stack::own_activation(r) else { bail!("'.vectorized' was called from outside a function") };
    let (parameters, given): (Vec<Symbol>, _) =
        (own.function.lambda.parameters.iter().map(|parameter| parameter.name).collect(), own.args.clone());
    let dots = parameters.iter().position(|name| name.is_dots());
    let (mut args, mut fixed) = (vec![Arg::named("FUN", function)], Vec::new());
    let mut matched: Vec<_> = crate::eval::match_arguments(&parameters, dots, &given)?.into_iter().zip(given).collect();
    matched.sort_by_key(|&(target, _)| target);
    for (target, arg) in matched {
        let name = if Some(target) == dots { arg.name } else { Some(parameters[target]) };
        let is_vectorized = name.is_some_and(|name| names.iter().any(|wanted| wanted == name.as_str()));
        if is_vectorized { &mut args } else { &mut fixed }.push(Arg { name, value: r.force(arg.value)? });
    }
    args.extend([
        Arg::named("MoreArgs", Arg::into_list(fixed)),
        Arg::named("SIMPLIFY", simplifies),
        Arg::named("USE.NAMES", uses_names),
    ]);
    r.call_base("mapply", args)
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    Flatten,
    Replace,
    Keep,
}

choices!(Nesting { "unlist" => Flatten, "replace" => Replace, "list" => Keep });

fn rapply(
    r: &mut Interpreter,
    list: Value,
    function: Value,
    classes: Texts,
    default: Value,
    how: Nesting,
    extra: LazyDots,
) -> Result<Value> {
    fn map_leaves(value: &Value, how: Nesting, change: &mut dyn FnMut(&Value) -> Result<Value>) -> Result<Value> {
        let Some(items) = value.slice::<Value>() else { return change(value) };
        let changed = items.iter().map(|item| map_leaves(item, how, change)).collect::<Result<Value>>()?;
        Ok(changed.with_attributes_where(value, |name| name == "names" || how == Nesting::Replace))
    }
    ensure!(list.is_list(), "'object' must be a list or expression");
    let function = r.function(&function)?;
    let changed = map_leaves(&list, how, &mut |leaf| match how {
        _ if classes.iter().any(|class| class == "ANY" || leaf.dispatch_class().contains(class)) => {
            r.call(&function, std::iter::once(leaf.clone().into()).chain(extra.0.iter().cloned()).collect())
        }
        Nesting::Replace => Ok(leaf.clone()),
        _ => Ok(default.clone()),
    })?;
    if how == Nesting::Flatten { combine::unlist(&changed, true, true) } else { Ok(changed) }
}
