//! `explain()`: what a good teacher would say about a result, with the user's own names and numbers.

mod anova;
mod assumptions;
mod correlation;
mod essay;
mod hypothesis;
mod logistic;
mod model;
mod prediction;
mod regression;

use crate::eval::match_arguments;
use crate::library::language::data_scope;
use crate::library::prelude::*;
use crate::value::Promise;
use essay::Essay;

builtins! {
    /// Says in words what a result means, and shows the working. It takes a fit from `lm`, `glm` or `aov`,
    /// any hypothesis test, or a call of `cor`, `predict` or `confint` written inside it. R does not have it.
    ///
    /// > fit <- lm(eruptions ~ waiting, faithful)
    /// > explain(fit)
    /// > explain(cor(faithful$waiting, faithful$eruptions))
    /// > explain(predict(fit, data.frame(waiting = 80)))
    "explain(x)" => explain, invisible;
}

fn explain(r: &mut Interpreter, x: Lazy) -> Result<()> {
    let mut essay = Essay::new(r);
    let env = x.env(r);
    if x.expr().as_call().is_some() {
        explain_code(r, &mut essay, x.expr(), &env)?;
    } else {
        let value = x.force(r)?;
        explain_value(r, &mut essay, &value, &env)?;
    }
    r.show(&essay.report)
}

/// A correlation or a prediction is only a number, so what it is must be read from the call.
fn explain_code(r: &mut Interpreter, essay: &mut Essay, code: &Value, env: &Env) -> Result<()> {
    match code.as_call().map(|call| (call.name().unwrap_or_default(), &call.args[..])) {
        Some(("with", [data, inner])) => {
            let data = r.eval(&data.value, env)?;
            let scope = data_scope(r, &data, env.clone())?;
            explain_code(r, essay, &inner.value, &scope)
        }
        Some(("cor", args)) => {
            let call = Evaluated::new(r, "cor", args, &["x", "y", "use", "method"], env)?;
            correlation::explain(essay, &call)
        }
        Some(("predict", args)) => {
            let call = Evaluated::new(r, "predict", args, &["object", "newdata", "interval", "level", "type"], env)?;
            prediction::explain(r, essay, &call)
        }
        Some(("confint", args)) => {
            let call = Evaluated::new(r, "confint", args, &["object", "parm", "level"], env)?;
            prediction::explain_coefficient_intervals(essay, &call)
        }
        Some(("summary", [fit])) => explain_code(r, essay, &fit.value, env),
        _ => {
            let value = r.eval(code, env)?;
            explain_value(r, essay, &value, env)
        }
    }
}

fn explain_value(r: &mut Interpreter, essay: &mut Essay, value: &Value, env: &Env) -> Result<()> {
    match value.explicit_class().first().map_or("", Str::as_str) {
        "glm" => logistic::explain(r, essay, value),
        "aov" => anova::explain_fit(r, essay, value),
        "lm" => regression::explain(r, essay, value),
        "anova" => anova::explain_table(essay, value),
        "htest" => hypothesis::explain(r, essay, value, env),
        _ => Err(error!("there is nothing to explain about {}", super::diagnosis::scene::described(value)).help(
            "explain() takes a fit from lm(), glm() or aov(), a test such as t.test(), or a \
                 call written inside it: explain(cor(x, y))",
        )),
    }
}

/// A call that has been made, with the arguments that an explanation needs. Each was evaluated once.
struct Evaluated {
    result: Value,
    arguments: Vec<(Symbol, Value)>,
}

impl Evaluated {
    fn new(r: &mut Interpreter, function: &str, written: &[Arg], wanted: &[&str], env: &Env) -> Result<Evaluated> {
        let evaluate =
            |arg: &Arg| Ok(Arg { value: Promise::labelled(arg.value.clone(), r.eval(&arg.value, env)?), ..*arg });
        let args = written.iter().map(evaluate).collect::<Result<Vec<_>>>()?;
        let names: Vec<Symbol> = wanted.iter().copied().chain(["..."]).map(Symbol::new).collect();
        let targets = match_arguments(&names, Some(wanted.len()), &args)?;
        let arguments = targets.iter().zip(&args).map(|(&target, arg)| (names[target], arg.value.clone())).collect();
        Ok(Evaluated { result: r.call_base(function, args)?, arguments })
    }

    fn promise(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|(own, _)| *own == name).map(|(_, promise)| promise)
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.promise(name)?.settled()
    }
}

/// The numbers in an item of a result, or none.
fn numbers(list: &Value, name: &str) -> Vec<f64> {
    list.field(name).and_then(|item| item.doubles().ok()).unwrap_or_default().into_owned()
}

/// The first number in an item of a result, or `NaN`.
fn number(list: &Value, name: &str) -> f64 {
    numbers(list, name).first().copied().unwrap_or(f64::NAN)
}
