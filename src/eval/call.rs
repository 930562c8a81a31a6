//! Finding variables, forcing promises, and calling closures and builtins.

use super::compile::{self, Scope};
use super::dispatch::MethodContext;
use super::signature::Role;
use super::{Arguments, Dispatch, Interpreter, Signature, Trap, match_arguments};
use crate::value::code::{Argument, CompiledFunction};
use crate::value::{
    Arg, BuiltinId, Closure, Env, Error, ErrorKind, Promise, Result, Symbol, Thunk, Unwind, Value, bail, ensure, symbol,
};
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

    fn apply_builtin(&mut self, id: BuiltinId, mut args: Vec<Arg>, caller: Caller) -> Result<Value> {
        let signature = self.signature(id)?;
        if signature.builtin.allows_empty {
            args.iter_mut()
                .filter(|arg| self.stands_for_missing(&arg.value))
                .for_each(|arg| arg.value = Value::Missing);
        }
        let may_dispatch = |arg: &Arg| {
            matches!(arg.value, Value::Promise(_)) || Interpreter::may_dispatch(signature.builtin.dispatch, &arg.value)
        };
        if signature.builtin.dispatch != Dispatch::Never
            && args.iter().any(may_dispatch)
            && let Some((method, context)) = self.method_for_builtin(&signature, &mut args, caller.env)?
            // An alias such as `subset.data.frame` is the generic's own body.
            && !matches!(method, Value::Builtin(found) if found == id)
        {
            return self.apply(&method, args, Caller { method: Some(&context), ..caller });
        }
        self.apply_default(&signature, args, caller)
    }

    /// Runs a builtin's own body, whatever the class of its arguments.
    pub(super) fn apply_default(&mut self, signature: &Signature, args: Vec<Arg>, caller: Caller) -> Result<Value> {
        let targets =
            match_arguments(&signature.names, signature.dots, &args).map_err(|error| self.blame(error, caller.call))?;
        let mut arguments = Arguments::empty(signature);
        args.into_iter().zip(targets).for_each(|(arg, target)| arguments.supply(target, arg));
        self.run_builtin(&mut arguments, caller)
    }

    pub(super) fn run_builtin(&mut self, arguments: &mut Arguments, caller: Caller) -> Result<Value> {
        let builtin = arguments.signature.builtin;
        if builtin.ignores_dots && !arguments.dots.is_empty() {
            self.suspect(Trap::IgnoredArguments(arguments.signature, &arguments.dots), caller.call);
        }
        let generic = caller.method.map(|method| method.generic);
        let outer = std::mem::replace(
            &mut self.current,
            BuiltinCall { call: caller.call.clone(), env: caller.env.clone(), generic },
        );
        let result = self.nested(|r| {
            r.check_refused(arguments)?;
            builtin.body.run(r, arguments)
        });
        self.current = outer;
        if !builtin.keeps_visibility {
            self.is_visible = !builtin.is_invisible;
        }
        self.signal_pending_warnings(caller.call)?;
        result.map_err(|error| self.blame(error, caller.call))
    }

    fn check_refused(&mut self, arguments: &Arguments) -> Result<()> {
        let signature = arguments.signature;
        if signature.taken.len() == signature.names.len() {
            return Ok(());
        }
        for (i, _) in signature.roles.iter().enumerate().filter(|(_, role)| **role == Role::Refused) {
            let (given, default) = (&arguments.values[i], &signature.defaults[i]);
            let refused = match arguments.dots.iter().find(|arg| !arg.value.is_missing()) {
                Some(extra) if Some(i) == signature.dots => {
                    extra.name.map_or_else(|| extra.value.deparsed(), |name| name.to_string())
                }
                _ if given.is_missing() || self.stands_for_missing(given) => continue,
                _ if !default.is_missing() && is_default(&self.force(given.clone())?, default) => continue,
                _ => signature.names[i].to_string(),
            };
            return Err(Error::unsupported(format!("the argument '{refused}' of {}()", signature.builtin.name())));
        }
        Ok(())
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

impl<'a> Arguments<'a> {
    #[inline]
    pub(super) fn empty(signature: &'a Signature) -> Arguments<'a> {
        Arguments {
            signature,
            values: signature.names.iter().map(|_| Value::Missing).collect(),
            dots: Vec::new(),
            next: 0,
        }
    }

    #[inline]
    pub(super) fn supply(&mut self, parameter: usize, arg: Arg) {
        if Some(parameter) == self.signature.dots {
            self.dots.push(arg)
        } else {
            self.values[parameter].overwrite(arg.value)
        }
    }
}

/// `7L` is as good as `7`, and the first of a list of choices as good as the list.
fn is_default(given: &Value, default: &Value) -> bool {
    given.identical(default)
        || given.as_f64().is_some_and(|x| default.as_f64() == Some(x))
        || (default.is_character() && given.identical(&default.item(0)))
}

fn bind_parameters(function: &CompiledFunction, closure: &Closure, args: &[Arg]) -> Result<Env> {
    let mut slots = Vec::with_capacity(function.layout.len());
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
    slots.resize_with(function.layout.len(), || Value::Unbound);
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
