//! Code as data: quoting, building, inspecting and evaluating expressions.

use super::search_path::data_scope;
use crate::eval::catch_return;
use crate::library::prelude::*;
use crate::value::symbol;

builtins! {
    /// An expression itself, not its value.
    ///
    /// > quote(a + b)
    "quote(expr)" => |expr: Lazy| Ok(expr.expr().clone());

    /// Several expressions, unevaluated. In a plot's label they are drawn as mathematics.
    ///
    /// > expression(alpha + 1, x^2)
    "expression(...)" => |parts| unevaluated(parts).coerced(Kind::Expression);

    /// Like `list`, but its arguments are not evaluated and may be empty.
    ///
    /// > alist(x = , y = a + 1)
    "alist(...)" => |parts| Ok(unevaluated(parts));

    /// An expression with some names replaced. In a function, each parameter is replaced by what the caller wrote.
    ///
    /// > substitute(a * b, list(b = 2))
    "substitute(expr, env)" => substitute;

    /// Like `quote`, but what is inside `.()` is evaluated.
    ///
    /// > bquote(r == .(round(2 / 3, 2)))
    "bquote(expr, where = parent.frame(), splice = FALSE)" => bquote, refuses("splice");

    /// Evaluates an expression.
    ///
    /// - envir: where to find its variables: an environment, a list or a data frame.
    ///
    /// > eval(quote(a + 1), list(a = 2))
    "eval(expr, envir = parent.frame(), enclos = parent.frame())" => eval, keeps_visibility;

    /// Like `eval`, but quotes the expression for you.
    ///
    /// > evalq(a + 1, list(a = 2))
    "evalq(expr, envir = parent.frame(), enclos = parent.frame())" =>
        |r: &mut Interpreter, expr: Lazy, place, enclosure| {
            eval(r, expr.expr().clone(), place, enclosure)
        }, keeps_visibility;

    /// Evaluates an expression where the running function was called.
    ///
    /// > (function() eval.parent(quote(pi)))()
    "eval.parent(expr, n = 1)" => eval_parent, keeps_visibility;

    /// Evaluates code with variables of its own, which are gone afterwards.
    ///
    /// > local({ a <- 3; a^2 })
    "local(expr, envir = new.env())" => local, keeps_visibility;

    /// Builds a call from a function's name and its arguments.
    ///
    /// > call("round", 2.567, digits = 1)
    "call(name, ...)" => |name: Str, args: Dots| Ok(Call::new(Value::symbol(&name), args.0));

    /// Builds a call from a list of a function and its arguments.
    ///
    /// > as.call(list(as.name("max"), 1, 2))
    "as.call(x)" => |x: Value| if x.as_call().is_some() { Ok(x) } else { Call::from_list(&x).map(Value::from) };

    /// The name, as it would stand in code, that a string spells.
    ///
    /// > as.name("height")
    "as.name(x)" => as_name, alias("as.symbol");

    /// Wraps code as an expression vector.
    ///
    /// > as.expression(quote(x^2))
    "as.expression(x, ...)" => as_expression, generic, ignores_dots;

    /// Whether a value is a call.
    ///
    /// > is.call(quote(f(x)))
    "is.call(x)" => |x: Value| Ok(x.kind() == Kind::Language);

    /// Whether a value is a name.
    ///
    /// > is.name(quote(x))
    "is.name(x)" => |x: Value| Ok(x.kind() == Kind::Symbol), alias("is.symbol");

    /// Whether a value is an expression vector.
    ///
    /// > is.expression(expression(x))
    "is.expression(x)" => |x: Value| Ok(x.kind() == Kind::Expression);

    /// Whether a value is code: a name, a call or an expression vector.
    ///
    /// > is.language(quote(x + 1))
    "is.language(x)" => |x: Value| Ok(x.is_language() || x.kind() == Kind::Expression);

    /// The variables that an expression or a formula mentions.
    ///
    /// > all.vars(log(y) ~ a + b)
    "all.vars(expr, functions = FALSE, max.names = -1L, unique = TRUE)" => all_names, refuses("max.names");

    /// Every name in an expression, those of functions included.
    ///
    /// > all.names(quote(log(y) + 1))
    "all.names(expr, functions = TRUE, max.names = -1L, unique = FALSE)" => all_names, refuses("max.names");
}

fn unevaluated(parts: LazyDots) -> Value {
    Arg::into_list(parts.0.into_iter().map(|arg| Arg { value: arg.value.expr().clone(), ..arg }).collect())
}

fn substitute(r: &mut Interpreter, expr: Lazy, place: Option<Value>) -> Result<Value> {
    let env = match place {
        Some(place) => data_scope(r, &place, r.base.clone()).map_err(|_| error!("invalid environment specified"))?,
        None => r.caller(),
    };
    Ok(if env == r.global { expr.expr().clone() } else { substituted(expr.expr(), &env) })
}

fn substituted(expr: &Value, env: &Env) -> Value {
    match expr {
        Value::Symbol(name) => env
            .get(*name)
            .filter(|value| !matches!(value, Value::Dots(_)))
            .map_or_else(|| expr.clone(), |value| value.expr().clone()),
        Value::Call(call) => {
            let mut args = Vec::with_capacity(call.args.len());
            for arg in &call.args {
                match arg.value.as_symbol().filter(|name| name.is_dots()).and_then(|dots| env.get(dots)) {
                    Some(Value::Dots(dots)) => {
                        args.extend(dots.iter().map(|arg| Arg { value: arg.value.expr().clone(), ..*arg }))
                    }
                    _ => args.push(Arg { value: substituted(&arg.value, env), ..*arg }),
                }
            }
            Call::new(substituted(&call.function, env), args).into()
        }
        _ => expr.clone(),
    }
}

fn bquote(r: &mut Interpreter, expr: Lazy, place: Option<Value>) -> Result<Value> {
    fn unquoted(r: &mut Interpreter, expr: &Value, env: &Env) -> Result<Value> {
        if let Some(formals) = expr.slice::<Value>() {
            return Ok(formals
                .iter()
                .map(|default| unquoted(r, default, env))
                .collect::<Result<Value>>()?
                .with_attributes_of(expr));
        }
        let Value::Call(call) = expr else { return Ok(expr.clone()) };
        if let Some([inner]) = expr.args_of(".") {
            return r.eval(&inner.value, env);
        }
        let args = call
            .args
            .iter()
            .map(|arg| Ok(Arg { value: unquoted(r, &arg.value, env)?, ..*arg }))
            .collect::<Result<_>>()?;
        Ok(Call::new(unquoted(r, &call.function, env)?, args).into())
    }
    let env = scope(r, place, None)?;
    unquoted(r, expr.expr(), &env)
}

fn scope(r: &mut Interpreter, place: Option<Value>, enclosure: Option<Env>) -> Result<Env> {
    let enclosure = enclosure.unwrap_or_else(|| r.caller());
    match place {
        Some(number) if number.as_f64().is_some() => Env::from_value(r.call_on("sys.frame", &number)?, "envir"),
        Some(place) => data_scope(r, &place, enclosure),
        None => Ok(enclosure),
    }
}

fn eval(r: &mut Interpreter, expr: Value, place: Option<Value>, enclosure: Option<Env>) -> Result<Value> {
    let env = scope(r, place, enclosure)?;
    let result = match expr.kind() {
        Kind::Expression => expr.items().iter().try_fold(Value::Null, |_, each| r.eval(each, &env)),
        _ => r.eval(&expr, &env),
    };
    result.or_else(|error| catch_return(error, &env))
}

fn eval_parent(r: &mut Interpreter, expr: Value, generations: usize) -> Result<Value> {
    let env = super::stack::parent_frame(r, generations)?;
    eval(r, expr, Some(env.into()), None)
}

fn local(r: &mut Interpreter, expr: Lazy, place: Option<Value>) -> Result<Value> {
    let place = place.unwrap_or_else(|| super::environments::new_env(r, Some(expr.env(r))).into());
    eval(r, expr.expr().clone(), Some(place), None)
}

fn as_name(x: Texts) -> Result<Symbol> {
    let Some(text) = x.first() else { bail!("invalid type/length (symbol/0) in vector allocation") };
    Symbol::unless_empty(text).ok_or_else(|| error!("attempt to use zero-length variable name"))
}

fn as_expression(x: Value) -> Result<Value> {
    if x.is_list() { x.coerced(Kind::Expression) } else { Ok(Value::expression(vec![x])) }
}

fn all_names(expr: Value, includes_functions: bool, is_unique: bool) -> Result<Value> {
    fn visit(expr: &Value, includes_functions: bool, names: &mut Vec<Str>) {
        match expr {
            Value::Symbol(name) => names.push((*name).into()),
            Value::Call(call) => {
                let function = Some(&call.function).filter(|_| includes_functions);
                let skipped = usize::from(call.function.as_symbol() == Some(symbol!("function")));
                function
                    .into_iter()
                    .chain(call.args.iter().skip(skipped).map(|arg| &arg.value))
                    .for_each(|part| visit(part, includes_functions, names));
            }
            _ if expr.kind() == Kind::Expression => {
                expr.items().iter().for_each(|item| visit(item, includes_functions, names))
            }
            _ => {}
        }
    }
    let mut names = Vec::new();
    visit(&expr, includes_functions, &mut names);
    let names = Value::from(names);
    Ok(if is_unique { names.gather(&crate::value::group::Groups::of(&names).firsts) } else { names })
}
