//! Finding variables and functions, and forcing the promises that they may be.

use super::Interpreter;
use super::compile::{self, Scope};
use crate::value::code::Argument;
use crate::value::{Arg, Env, ErrorKind, Promise, Result, Symbol, Thunk, Value, bail, ensure, symbol};
use std::rc::Rc;

impl Interpreter {
    /// The value of a variable, here or in an enclosing environment.
    pub fn variable(&mut self, name: Symbol, env: &Env) -> Result<Value> {
        match env.find(name) {
            Some(Value::Missing) => Err(ErrorKind::MissingArgument(name).into()),
            Some(Value::Dots(_)) => bail!("'...' used in an incorrect context"),
            Some(value) => self.force(value),
            None => match name.as_str().strip_prefix("..").and_then(|number| number.parse().ok()) {
                Some(number) => self.dots_element(number, env),
                None => self.default_method(name).ok_or_else(|| ErrorKind::ObjectNotFound(name).into()),
            },
        }
    }

    /// `..1`, `..2` and so on.
    pub fn dots_element(&mut self, number: usize, env: &Env) -> Result<Value> {
        match self.dots(env)?.get(number.wrapping_sub(1)) {
            Some(arg) => self.force(arg.value.clone()),
            None => bail!("the ... list contains fewer than {number} element{}", if number == 1 { "" } else { "s" }),
        }
    }

    /// What `...` holds in `env`.
    pub fn dots(&self, env: &Env) -> Result<Rc<Vec<Arg>>> {
        match env.find(symbol!("...")) {
            Some(Value::Dots(dots)) => Ok(dots),
            _ => bail!("'...' used in an incorrect context"),
        }
    }

    /// The nearest variable of this name that is a function.
    pub fn find_function(&mut self, name: Symbol, env: &Env) -> Result<Value> {
        let found = self.lookup_function(name, env)?.or_else(|| self.default_method(name));
        found.ok_or_else(|| ErrorKind::FunctionNotFound(name).into())
    }

    pub fn lookup_function(&mut self, name: Symbol, env: &Env) -> Result<Option<Value>> {
        if !name.is_shadowed() {
            return Ok(self.base.get(name).filter(Value::is_function));
        }
        match env.find_callable(name) {
            Some((Value::Missing, _)) => Err(ErrorKind::MissingArgument(name).into()),
            Some((promise @ Value::Promise(_), Some(rest))) => {
                let value = self.force(promise)?;
                if value.is_function() { Ok(Some(value)) } else { self.lookup_function(name, &rest) }
            }
            found => Ok(found.map(|(function, _)| function).filter(Value::is_function)),
        }
    }

    /// The value of a promise. Anything else is its own value.
    #[inline]
    pub fn force(&mut self, value: Value) -> Result<Value> {
        if let Value::Promise(promise) = &value { self.force_promise(promise) } else { Ok(value) }
    }

    pub(super) fn force_promise(&mut self, promise: &Promise) -> Result<Value> {
        let Some(env) = promise.env() else { return Ok(promise.value().cloned().unwrap_or_default()) };
        ensure!(
            !promise.is_being_forced.replace(true),
            "promise already under evaluation: recursive default argument reference or earlier problems?"
        );
        let result = self.run_thunk(&promise.thunk, &env);
        promise.is_being_forced.set(false);
        result.inspect(|value| promise.keep(value.clone()))
    }

    fn run_thunk(&mut self, thunk: &Thunk, env: &Env) -> Result<Value> {
        let Value::Call(_) = thunk.expr else { return self.eval_at(&thunk.expr, thunk.span, env) };
        let code = match thunk.code.get() {
            Some(code) => code,
            None => {
                let scope = if thunk.is_in_function { Scope::AnyFrame } else { Scope::OneEnvironment };
                let code = compile::expression(self, &thunk.expr, thunk.span, env, scope);
                thunk.code.get_or_init(|| code)
            }
        };
        self.run(code, env)
    }

    /// Whether a parameter was given no argument, or one that is itself missing.
    pub fn is_missing(&self, name: Symbol, env: &Env, counts_default: bool) -> bool {
        match env.get(name) {
            Some(Value::Missing) => true,
            Some(Value::Dots(dots)) => dots.is_empty(),
            Some(Value::Promise(promise)) if promise.thunk.is_default => counts_default,
            Some(argument) => self.stands_for_missing(&argument),
            None => false,
        }
    }

    /// Whether an argument only names a parameter of its caller that has no value.
    #[inline]
    pub(super) fn stands_for_missing(&self, argument: &Value) -> bool {
        let Value::Promise(promise) = argument else { return false };
        let (Value::Symbol(name), Some(env)) = (&promise.thunk.expr, promise.env()) else { return false };
        // `delayedAssign("x", x)` would otherwise be followed for ever.
        let is_cyclic = promise.is_being_forced.replace(true);
        let is_missing = !is_cyclic && self.is_missing(*name, &env, false);
        promise.is_being_forced.set(is_cyclic);
        is_missing
    }

    /// The arguments of a call site, as promises to be kept in `env`.
    #[inline]
    pub(super) fn promises(&self, sites: &[(Option<Symbol>, Argument)], env: &Env, args: &mut Vec<Arg>) -> Result<()> {
        for (name, site) in sites {
            match site {
                Argument::Constant(value) => args.push(Arg { name: *name, value: value.clone() }),
                Argument::Promise(thunk) => {
                    args.push(Arg { name: *name, value: Promise::pending(thunk.clone(), env.clone()) })
                }
                Argument::Dots => args.extend(self.dots(env)?.iter().cloned()),
            }
        }
        Ok(())
    }
}
