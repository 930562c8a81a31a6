//! Formulas as they are written: the first stage of a model.

use super::Terms;
use crate::eval::no_method;
use crate::library::prelude::*;
use crate::syntax::Span;

builtins! {
    /// The formula of a fitted model, or a formula made from text.
    ///
    /// > formula(lm(dist ~ speed, data = cars))
    "formula(x = NULL, env = parent.frame(), ...)" => formula, generic, ignores_dots;

    /// Makes a formula from text.
    ///
    /// > as.formula(paste("mpg ~", "wt + hp"))
    "as.formula(object, env = parent.frame())" => |r: &mut Interpreter, x: Value, env| {
        if x.inherits("formula") { Ok(x) } else { formula(r, x, env) }
    };

    /// Makes a formula from the names of its predictors and of its response.
    ///
    /// > reformulate(c("wt", "hp"), response = "mpg")
    "reformulate(termlabels, response = NULL, intercept = TRUE, env = parent.frame())" => reformulate;

    /// Changes a formula. In the new one, a dot stands for what was on that side of the old one.
    ///
    /// > update(y ~ a + b, log(.) ~ . - b + c)
    "update.formula(old, new, ...)" => |r: &mut Interpreter, old: Value, new: Value| {
        let (old, new) = (Formula::read(r, &old)?, Formula::read(r, &new)?);
        Ok(old.updated(&new)?.to_value())
    }, ignores_dots;

    /// Prints a formula.
    ///
    /// > print(y ~ x)
    "print.formula(x, showEnv = !identical(e, .GlobalEnv), ...)" => print_formula, invisible, ignores_dots;
}

/// `response ~ predictors`, with the environment in which to look for its variables.
#[derive(Clone, Debug)]
pub struct Formula {
    pub response: Option<Value>,
    pub predictors: Value,
    pub env: Env,
}

impl Formula {
    /// From a formula, its text, a fitted model, or a data frame whose first column is the response.
    pub fn read(r: &mut Interpreter, x: &Value) -> Result<Formula> {
        if let Some(sides @ ([_] | [_, _])) = x.args_of("~") {
            let env = x.attr(".Environment").and_then(Value::as_env).cloned().unwrap_or_else(|| r.caller());
            let response = (sides.len() == 2).then(|| sides[0].value.clone());
            return Ok(Formula { response, predictors: sides[sides.len() - 1].value.clone(), env });
        }
        let in_call = || x.field("call")?.as_call()?.args.iter().find(|arg| arg.is_named("formula"));
        let stored = x.attr("terms").or_else(|| x.field("terms").or(x.field("formula")).filter(|_| !x.is_frame()));
        if let Some(stored) = stored.or_else(|| in_call().map(|arg| &arg.value)) {
            return Formula::read(r, stored);
        }
        match Frame::view(x).map(|frame| frame.names) {
            Some([only]) => Ok(Formula { response: None, predictors: Value::symbol(only), env: r.caller() }),
            Some([first, rest @ ..]) => {
                let predictors = sum_of(rest.iter().map(|name| Value::symbol(name))).into();
                Ok(Formula { response: Some(Value::symbol(first)), predictors, env: r.caller() })
            }
            _ if x.is_character() => {
                let text = x.strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join(" ");
                let parsed = parse(r, &text)?;
                ensure!(parsed.args_of("~").is_some(), "invalid formula \"{text}\": not a call");
                Formula::read(r, &parsed)
            }
            _ => Err(error!("invalid formula").help("a formula has a tilde in it, as in `y ~ x`")),
        }
    }

    pub fn to_value(&self) -> Value {
        let call = Call::to("~", self.response.iter().chain([&self.predictors]).cloned());
        Value::from(call).with_class(&["formula"]).with(".Environment", self.env.clone())
    }

    /// Where a name is written, if the formula's source is known.
    pub(super) fn span_of(&self, name: Symbol) -> Option<Span> {
        self.response.iter().chain([&self.predictors]).find_map(|side| side.as_call()?.span_of(name))
    }

    /// `new`, with each dot replaced by the same side of this formula, and then simplified.
    pub fn updated(&self, new: &Formula) -> Result<Formula> {
        let response = match (&self.response, &new.response) {
            (Some(old), Some(new)) => Some(replace_dots(new, old)),
            (old, new) => new.as_ref().or(old.as_ref()).cloned(),
        };
        let predictors = replace_dots(&new.predictors, &self.predictors);
        Ok(Terms::expand(Formula { response, predictors, env: self.env.clone() })?.simplified_formula())
    }
}

pub(super) fn is_dot(expr: &Value) -> bool {
    expr.as_symbol().is_some_and(|name| name == ".")
}

pub(super) fn has_dot(expr: &Value) -> bool {
    is_dot(expr) || expr.as_call().is_some_and(|call| call.args.iter().any(|arg| has_dot(&arg.value)))
}

/// `expr` with `replacement` for each dot, in parentheses where an operator would otherwise split it.
pub(super) fn replace_dots(expr: &Value, replacement: &Value) -> Value {
    let Some(call) = expr.as_call() else { return if is_dot(expr) { replacement } else { expr }.clone() };
    let is_sum = replacement.args_of("+").or(replacement.args_of("-")).is_some();
    let needs_parentheses = is_sum && matches!(call.name(), Some("-" | "*" | "/" | ":" | "^" | "%in%"));
    let mut call = call.clone();
    for arg in &mut call.args {
        arg.value = match is_dot(&arg.value) && needs_parentheses {
            true => Call::to("(", [replacement.clone()]).into(),
            false => replace_dots(&arg.value, replacement),
        };
    }
    call.into()
}

/// `a + b + c`
pub(super) fn sum_of(parts: impl IntoIterator<Item = Value>) -> Option<Value> {
    parts.into_iter().reduce(|sum, part| Call::to("+", [sum, part]).into())
}

pub(super) fn parse(r: &mut Interpreter, text: &str) -> Result<Value> {
    r.call_on("str2lang", &text.into())
}

fn formula(r: &mut Interpreter, x: Value, env: Option<Env>) -> Result<Value> {
    if x.is_null() {
        return Err(no_method("formula", &x));
    }
    let formula = Formula::read(r, &x)?;
    let env = env.filter(|_| !x.is_object()).unwrap_or(formula.env);
    Ok(Formula { env, ..formula }.to_value())
}

fn reformulate(
    r: &mut Interpreter,
    labels: Value,
    response: Value,
    intercept: bool,
    env: Option<Env>,
) -> Result<Value> {
    ensure!(labels.is_character(), "'termlabels' must be a character vector");
    let mut text = labels.strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join("+");
    if text.is_empty() {
        text += if intercept { "1" } else { "0" };
    } else if !intercept {
        text += "- 1";
    }
    let response = match response.as_str() {
        Some(name) => Some(parse(r, name).unwrap_or_else(|_| Value::symbol(name))),
        None => response.non_null(),
    };
    Ok(Formula { response, predictors: parse(r, &text)?, env: env.unwrap_or_else(|| r.caller()) }.to_value())
}

fn print_formula(r: &mut Interpreter, x: Value, shows_env: Option<bool>) -> Result<Value> {
    r.print(&x.clone().without_attributes())?;
    if let Some(env) = x.attr(".Environment")
        && shows_env.unwrap_or_else(|| !env.identical(&r.global.clone().into()))
    {
        r.print(env)?;
    }
    Ok(x)
}
