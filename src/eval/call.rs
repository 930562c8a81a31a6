//! Calling functions, and what a call of a closure consists of.

use super::dispatch::MethodContext;
use super::{Interpreter, compile, match_arguments};
use crate::value::code::{Argument, CompiledFunction};
use crate::value::{Arg, Closure, Env, Error, ErrorKind, Promise, Result, Symbol, Unwind, Value, bail, symbol};
use std::rc::Rc;

/// The deepest that calls and promises may nest, which is R's default. A browser has far less stack.
pub(super) const MAX_DEPTH: usize = if cfg!(target_arch = "wasm32") { 250 } else { 5000 };

/// A call of a closure that is under way.
pub struct Activation {
    pub call: Value,
    pub function: Rc<Closure>,
    pub env: Env,
    pub caller: Env,
    pub args: Vec<Arg>,
    /// What `on.exit` has registered.
    pub on_exit: Vec<Value>,
    pub(super) method: Option<Rc<MethodContext>>,
}

pub(super) struct BuiltinCall {
    pub call: Value,
    pub env: Env,
    pub generic: Option<Symbol>,
}

/// Who is calling: the expression, its environment and, for an S3 method, how it was chosen.
#[derive(Clone, Copy)]
pub(super) struct Caller<'a> {
    pub call: &'a Value,
    pub env: &'a Env,
    pub method: Option<&'a Rc<MethodContext>>,
}

impl Interpreter {
    /// Calls a function from a builtin. The arguments are values or promises.
    pub fn call(&mut self, function: &Value, args: Vec<Arg>) -> Result<Value> {
        let (call, env) = (self.anonymous_call.clone(), self.caller());
        self.call_as(function, args, &call, &env)
    }

    /// Calls a function as if `call` had been evaluated in `env`.
    pub fn call_as(&mut self, function: &Value, args: Vec<Arg>, call: &Value, env: &Env) -> Result<Value> {
        self.apply(function, args, Caller { call, env, method: None })
    }

    /// Calls the builtin of this name, and so any S3 method of the user's.
    pub fn call_base(&mut self, name: &str, args: Vec<Arg>) -> Result<Value> {
        let name = Symbol::new(name);
        self.call(&self.base.get(name).ok_or(ErrorKind::FunctionNotFound(name))?, args)
    }

    /// [`Interpreter::call_base`] with one argument.
    pub fn call_on(&mut self, name: &str, x: &Value) -> Result<Value> {
        self.call_base(name, vec![x.clone().into()])
    }

    /// What `match.fun` gives: the function itself, or the one that a string names.
    pub fn function(&mut self, function: &Value) -> Result<Value> {
        match function.as_str().map(Symbol::new).or(function.as_symbol()) {
            _ if function.is_function() => Ok(function.clone()),
            Some(name) => self.find_function(name, &self.caller()),
            None => bail!("'{}' is not a function, character or symbol", function.deparsed_lines()[0]),
        }
    }

    /// The environment from which the running builtin was called.
    pub fn caller(&self) -> Env {
        self.current.env.clone()
    }

    /// The expression that called the running builtin.
    pub fn current_call(&self) -> &Value {
        &self.current.call
    }

    /// The generic for which the running builtin was chosen as a method, such as `+` for `Ops.Date`.
    pub fn generic(&self) -> &'static str {
        self.current.generic.map_or("", Symbol::as_str)
    }

    /// The innermost call whose frame is `env`.
    pub fn activation_of(&self, env: &Env) -> Option<usize> {
        self.stack.iter().rposition(|activation| activation.env == *env)
    }

    pub(super) fn apply(&mut self, function: &Value, args: Vec<Arg>, caller: Caller) -> Result<Value> {
        match function {
            Value::Closure(closure) => self.apply_closure(closure, args, caller),
            Value::Builtin(id) => self.apply_builtin(*id, args, caller),
            _ => bail!("attempt to apply non-function"),
        }
    }

    fn apply_closure(&mut self, closure: &Rc<Closure>, args: Vec<Arg>, caller: Caller) -> Result<Value> {
        self.step()?;
        let function = compile::function(self, closure);
        let env = bind_parameters(&function, closure, &args).map_err(|error| self.blame(error, caller.call))?;
        if let Some(method) = caller.method.filter(|method| method.is_group) {
            env.set(symbol!(".Generic"), method.generic.as_str().into());
        }
        self.stack.push(Activation {
            call: caller.call.clone(),
            function: closure.clone(),
            env: env.clone(),
            caller: caller.env.clone(),
            args,
            on_exit: Vec::new(),
            method: caller.method.cloned(),
        });
        let mut result = self.run(&function.code, &env).or_else(|error| catch_return(error, &env));
        if self.stack.last().is_some_and(|activation| !activation.on_exit.is_empty()) {
            result = self.run_on_exit(result, &env);
        }
        self.stack.pop();
        self.collector.release(env);
        result
    }

    #[cold]
    fn run_on_exit(&mut self, mut result: Result<Value>, env: &Env) -> Result<Value> {
        let was_visible = self.is_visible;
        for expr in self.stack.last_mut().map(|activation| std::mem::take(&mut activation.on_exit)).unwrap_or_default()
        {
            if let Err(error) = self.eval(&expr, env) {
                result = catch_return(error, env);
            }
        }
        self.is_visible = was_visible;
        result
    }

    /// Runs `work` one level deeper, unless that is too deep.
    #[inline]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Interpreter) -> Result<T>) -> Result<T> {
        // One level of R's is a call, a builtin and a promise here.
        if self.depth >= 3 * MAX_DEPTH || self.stack.len() > MAX_DEPTH {
            return Err(ErrorKind::TooDeep.into());
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

fn bind_parameters(function: &CompiledFunction, closure: &Closure, args: &[Arg]) -> Result<Env> {
    let mut slots = Vec::with_capacity(function.layout.slot_count());
    if function.dots.is_none() && args.len() <= function.names.len() && args.iter().all(|arg| arg.name.is_none()) {
        slots.extend(args.iter().map(|arg| arg.value.clone()));
        slots.resize(function.names.len(), Value::Missing);
    } else {
        slots.resize(function.names.len(), Value::Missing);
        let mut dots = Vec::new();
        for (arg, target) in args.iter().zip(match_arguments(&function.names, function.dots, args)?) {
            if Some(target) == function.dots { dots.push(arg.clone()) } else { slots[target] = arg.value.clone() }
        }
        if let Some(position) = function.dots {
            slots[position] = Value::Dots(Rc::new(dots));
        }
    }
    let needs_defaults = slots.iter().any(Value::is_missing);
    slots.resize_with(function.layout.slot_count(), || Value::Unbound);
    let env = Env::frame(closure.env.clone(), function.layout.clone(), slots);
    if needs_defaults {
        for (slot, default) in
            env.bindings_mut().slots.iter_mut().zip(&function.defaults).filter(|(slot, _)| slot.is_missing())
        {
            match default {
                Argument::Constant(value) => *slot = value.clone(),
                Argument::Promise(thunk) => *slot = Promise::pending(thunk.clone(), env.clone()),
                Argument::Dots => {}
            }
        }
    }
    Ok(env)
}

/// The value of a `return` that was aimed at `env`.
pub fn catch_return(error: Error, env: &Env) -> Result<Value> {
    match *error.0 {
        Unwind::Return(ref target, ref value) if target == env => Ok(value.clone()),
        _ => Err(error),
    }
}
