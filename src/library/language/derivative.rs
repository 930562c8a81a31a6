//! Symbolic derivatives.

use crate::library::prelude::*;

builtins! {
    /// The derivative of an expression, as another expression.
    ///
    /// > D(quote(x^3 + sin(x)), "x")
    "D(expr, name)" =>
        |expr: Value, name: Str| {
            derivative(&if expr.kind() == Kind::Expression { expr.item(0) } else { expr }, Symbol::new(&name))
        };
}

fn derivative(expr: &Value, x: Symbol) -> Result<Value> {
    let Some(call) = expr.as_call() else { return Ok(f64::from(expr.as_symbol() == Some(x)).into()) };
    let operands: Vec<Value> = call.args.iter().map(|arg| arg.value.clone()).collect();
    let slopes = operands.iter().map(|operand| derivative(operand, x)).collect::<Result<Vec<_>>>()?;
    let name = call.name().unwrap_or_default();
    Ok(match (name, &operands[..], &slopes[..]) {
        ("(" | "+", _, [du]) => du.clone(),
        ("-", _, [du]) => negative(du),
        ("+", _, [du, dv]) => sum(du, dv),
        ("-", _, [du, dv]) => difference(du, dv),
        ("*", [u, v], [du, dv]) => sum(&product(du, v), &product(u, dv)),
        ("/", [u, v], [du, dv]) => difference(&quotient(du, v), &quotient(&product(u, dv), &power(v, &2.0.into()))),
        ("^", [u, v], [du, _]) if let Some(n) = v.as_f64() => product(v, &product(du, &power(u, &(n - 1.0).into()))),
        ("^", [u, v], [du, dv]) => {
            let of_base = product(&power(u, &difference(v, &1.0.into())), &product(v, du));
            sum(&of_base, &product(&power(u, v), &product(&apply("log", u), dv)))
        }
        ("exp", [u], [du]) => product(&apply("exp", u), du),
        ("log", [u], [du]) => quotient(du, u),
        ("sin", [u], [du]) => product(&apply("cos", u), du),
        ("cos", [u], [du]) => negative(&product(&apply("sin", u), du)),
        ("tan", [u], [du]) => quotient(du, &power(&apply("cos", u), &2.0.into())),
        ("sqrt", [u], _) => derivative(&power(u, &0.5.into()), x)?,
        ("atan", [u], [du]) => quotient(du, &sum(&1.0.into(), &power(u, &2.0.into()))),
        ("pnorm", [u], [du]) => product(&apply("dnorm", u), du),
        ("dnorm", [u], [du]) => negative(&product(&product(u, &apply("dnorm", u)), du)),
        ("lgamma", [u], [du]) => product(du, &apply("digamma", u)),
        _ => bail!("Function '{}' is not in the derivatives table", call.function.deparsed()),
    })
}

fn negated(expr: &Value) -> Option<&Value> {
    if let [inner] = expr.args_of("-")? { Some(&inner.value) } else { None }
}

fn apply(function: &str, argument: &Value) -> Value {
    Call::to(function, [argument.clone()]).into()
}

fn binary(operator: &str, a: &Value, b: &Value) -> Value {
    Call::to(operator, [a.clone(), b.clone()]).into()
}

fn negative(a: &Value) -> Value {
    if a.as_f64() == Some(0.0) { a.clone() } else { negated(a).cloned().unwrap_or_else(|| apply("-", a)) }
}

fn sum(a: &Value, b: &Value) -> Value {
    match (a.as_f64(), b.as_f64(), negated(a), negated(b)) {
        (Some(0.0), ..) => b.clone(),
        (_, Some(0.0), ..) => a.clone(),
        (.., Some(a), _) => difference(b, a),
        (.., Some(b)) => difference(a, b),
        _ => binary("+", a, b),
    }
}

fn difference(a: &Value, b: &Value) -> Value {
    match (a.as_f64(), b.as_f64(), negated(a), negated(b)) {
        (_, Some(0.0), ..) => a.clone(),
        (Some(0.0), ..) => negative(b),
        (.., Some(a), _) => negative(&sum(a, b)),
        (.., Some(b)) => binary("+", a, b),
        _ => binary("-", a, b),
    }
}

fn product(a: &Value, b: &Value) -> Value {
    match (a.as_f64(), b.as_f64(), negated(a), negated(b)) {
        (Some(0.0), ..) | (_, Some(1.0), ..) => a.clone(),
        (Some(1.0), ..) | (_, Some(0.0), ..) => b.clone(),
        (.., Some(a), _) => negative(&product(a, b)),
        (.., Some(b)) => negative(&product(a, b)),
        _ => binary("*", a, b),
    }
}

fn quotient(a: &Value, b: &Value) -> Value {
    match (a.as_f64(), b.as_f64(), negated(a), negated(b)) {
        (Some(0.0), ..) | (_, Some(1.0), ..) => a.clone(),
        (.., Some(a), _) => negative(&quotient(a, b)),
        (.., Some(b)) => negative(&quotient(a, b)),
        _ => binary("/", a, b),
    }
}

fn power(base: &Value, exponent: &Value) -> Value {
    match exponent.as_f64() {
        Some(0.0) => 1.0.into(),
        Some(1.0) => base.clone(),
        _ => binary("^", base, exponent),
    }
}
