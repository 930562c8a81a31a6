//! How arguments reach a builtin's parameters: evaluated, unevaluated, with their expressions, or all together.

use super::builtin::Passing;
use super::{FromValue, Interpreter, Signature};
use crate::value::{Arg, Call, Env, Result, Symbol, Value, ensure};
use std::ops::Deref;

/// The matched arguments of one call, which the parameters take in turn.
pub struct Arguments<'a> {
    pub(super) signature: &'a Signature,
    /// One for each parameter in the signature: `Missing` where none was given.
    pub(super) values: Vec<Value>,
    pub(super) dots: Vec<Arg>,
    pub(super) next: usize,
}

impl Arguments<'_> {
    /// The next parameter's name, and its argument or else its default.
    fn advance(&mut self) -> (Symbol, Value) {
        let position = self.signature.taken[self.next];
        self.next += 1;
        let given = std::mem::take(&mut self.values[position]);
        (
            self.signature.names[position],
            if given.is_missing() { self.signature.defaults[position].clone() } else { given },
        )
    }

    /// The same, evaluated. It is `Missing` if there is neither.
    #[inline]
    fn evaluate_next(&mut self, r: &mut Interpreter, position: usize) -> Result<Value> {
        self.next += 1;
        match &mut self.values[position] {
            given if matches!(given, Value::Promise(_)) && !r.stands_for_missing(given) => {
                r.force(std::mem::take(given))
            }
            Value::Missing | Value::Promise(_) => Ok(self.signature.defaults[position].clone()),
            given => Ok(std::mem::take(given)),
        }
    }

    /// Whether the next parameter has an argument. In `function(n) head(x, n)`, it has none if `n` has none.
    fn next_is_given(&mut self, r: &Interpreter) -> bool {
        let given = &mut self.values[self.signature.taken[self.next]];
        if r.stands_for_missing(given) {
            *given = Value::Missing;
        }
        !given.is_missing()
    }
}

/// A type that a builtin's parameter can have.
pub trait Parameter: Sized {
    const PASSING: Passing = Passing::Evaluated;

    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Self>;
}

impl<T: FromValue> Parameter for T {
    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<T> {
        let position = arguments.signature.taken[arguments.next];
        let name = arguments.signature.names[position];
        match arguments.evaluate_next(r, position)? {
            Value::Missing => T::when_missing(name),
            value => T::from_value(value, name.as_str()),
        }
    }
}

/// `None` unless the caller gave the argument, for where R asks `missing(x)`.
pub struct Explicit<T>(pub Option<T>);

impl<T: Parameter> Parameter for Explicit<T> {
    const PASSING: Passing = T::PASSING;

    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Self> {
        if arguments.next_is_given(r) {
            return Ok(Explicit(Some(T::take(r, arguments)?)));
        }
        arguments.advance();
        Ok(Explicit(None))
    }
}

/// An argument with the expression that the caller wrote for it, for axis labels and `data:` lines.
pub struct Labelled<T> {
    pub value: T,
    pub expr: Value,
}

impl<T> Labelled<T> {
    pub fn label(&self) -> String {
        self.expr.deparsed()
    }
}

impl<T: FromValue> Parameter for Labelled<T> {
    const PASSING: Passing = Passing::Unevaluated;

    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Self> {
        let expr = arguments.values[arguments.signature.taken[arguments.next]].expr().clone();
        Ok(Labelled { value: T::take(r, arguments)?, expr })
    }
}

/// An argument that has not been evaluated: a promise, a constant or `Missing`.
#[derive(Clone, Debug)]
pub struct Lazy(pub Value);

impl Lazy {
    pub fn is_missing(&self) -> bool {
        self.0.is_missing()
    }

    pub fn expr(&self) -> &Value {
        self.0.expr()
    }

    /// Where the expression was written, or else where the builtin was called.
    pub fn env(&self, r: &Interpreter) -> Env {
        if let Value::Promise(promise) = &self.0 { promise.env() } else { None }.unwrap_or_else(|| r.caller())
    }

    /// The value, or `NULL` if the argument is missing.
    pub fn force(&self, r: &mut Interpreter) -> Result<Value> {
        r.is_visible = true;
        if self.is_missing() { Ok(Value::Null) } else { r.force(self.0.clone()) }
    }

    /// The value of the expression in `env`, as `with` and `subset` need, or `NULL` if it is missing.
    pub fn eval_in(&self, r: &mut Interpreter, env: &Env) -> Result<Value> {
        match &self.0 {
            Value::Promise(promise) if promise.value().is_none() => r.eval_at(self.expr(), promise.thunk.span, env),
            _ => self.force(r),
        }
    }
}

impl Parameter for Lazy {
    const PASSING: Passing = Passing::Unevaluated;

    fn take(_: &mut Interpreter, arguments: &mut Arguments) -> Result<Lazy> {
        Ok(Lazy(arguments.advance().1))
    }
}

/// The evaluated arguments that fell into `...`.
#[derive(Clone, Debug, Default)]
pub struct Dots(pub Vec<Arg>);

impl Dots {
    pub fn values(&self) -> impl Iterator<Item = &Value> + Clone {
        self.0.iter().map(|arg| &arg.value)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|arg| arg.is_named(name)).map(|arg| &arg.value)
    }

    /// Takes out the argument that has exactly this name.
    pub fn remove<T: FromValue>(&mut self, name: &str) -> Result<Option<T>> {
        let position = self.0.iter().position(|arg| arg.is_named(name));
        position.map_or(Ok(None), |i| Option::from_value(self.0.remove(i).value, name))
    }
}

impl Deref for Dots {
    type Target = [Arg];

    fn deref(&self) -> &[Arg] {
        &self.0
    }
}

impl Parameter for Dots {
    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<Dots> {
        let LazyDots(mut dots) = LazyDots::take(r, arguments)?;
        for (i, arg) in dots.iter_mut().enumerate() {
            ensure!(!arg.value.is_missing() || arguments.signature.builtin.allows_empty, "argument {} is empty", i + 1);
            if let Value::Promise(_) = arg.value {
                arg.value = r.force(std::mem::take(&mut arg.value))?;
            }
        }
        Ok(Dots(dots))
    }
}

/// The arguments that fell into `...`, unevaluated: to pass on, or to see their expressions.
#[derive(Clone, Debug, Default)]
pub struct LazyDots(pub Vec<Arg>);

impl Parameter for LazyDots {
    const PASSING: Passing = Passing::Unevaluated;

    fn take(_: &mut Interpreter, arguments: &mut Arguments) -> Result<LazyDots> {
        arguments.next += 1;
        Ok(LazyDots(std::mem::take(&mut arguments.dots)))
    }
}

/// All the parameters that are left, for a builtin that has too many to list. It must come last.
pub struct Remaining {
    /// Under their full names, unevaluated or as their defaults. Those that have neither are left out.
    pub named: Vec<Arg>,
    pub dots: Vec<Arg>,
}

impl Parameter for Remaining {
    const PASSING: Passing = Passing::Remaining;

    fn take(_: &mut Interpreter, arguments: &mut Arguments) -> Result<Remaining> {
        let left = (arguments.next..arguments.signature.taken.len()).map(|_| arguments.advance());
        let named = left.filter(|(_, value)| !value.is_missing()).map(|(name, value)| Arg { name: Some(name), value });
        Ok(Remaining { named: named.collect(), dots: std::mem::take(&mut arguments.dots) })
    }
}

/// What `match.call()` would give. It stands for no parameter of the signature, and must come first.
pub struct MatchedCall(pub Value);

impl Parameter for MatchedCall {
    const PASSING: Passing = Passing::WholeCall;

    fn take(r: &mut Interpreter, arguments: &mut Arguments) -> Result<MatchedCall> {
        let mut args = Vec::new();
        for (&name, value) in arguments.signature.names.iter().zip(&arguments.values) {
            if name.is_dots() {
                args.extend(arguments.dots.iter().map(|arg| Arg { name: arg.name, value: arg.value.expr().clone() }));
            } else if !value.is_missing() {
                args.push(Arg { name: Some(name), value: value.expr().clone() });
            }
        }
        let function = r.current_call().as_call().map(|call| call.function.clone());
        Ok(MatchedCall(
            Call::new(function.unwrap_or_else(|| Value::symbol(arguments.signature.builtin.name())), args).into(),
        ))
    }
}
