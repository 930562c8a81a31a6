//! Code as data: calls, functions and promises, and their making from a syntax tree.

use super::code::{Code, CompiledFunction};
use super::{Attributes, Env, Error, Logical, NA_INTEGER, NA_REAL, Result, Str, Symbol, Value, bail, symbol};
use crate::syntax::{Constant, Expr, ExprKind, Span};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// A builtin's place in the interpreter's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinId(pub u32);

/// One argument: an expression in a [`Call`], or a value or promise on its way to a function.
#[derive(Clone, Debug)]
pub struct Arg {
    pub name: Option<Symbol>,
    pub value: Value,
}

impl Arg {
    pub fn named(name: &str, value: impl Into<Value>) -> Arg {
        Arg { name: Symbol::unless_empty(name), value: value.into() }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.is_some_and(|own| own == name)
    }

    /// The items of a list, as `do.call` passes them.
    pub fn from_list(list: &Value) -> Vec<Arg> {
        let names = list.names().unwrap_or_default();
        let name = |i: usize| names.get(i).and_then(|name| Symbol::unless_empty(name));
        list.items().iter().enumerate().map(|(i, item)| Arg { name: name(i), value: item.clone() }).collect()
    }

    /// The `names` attribute for these arguments, or `NULL` if none has a name.
    pub fn names_of(args: &[Arg]) -> Value {
        let names = || args.iter().map(|arg| arg.name.map_or(Str::EMPTY, Str::from)).collect::<Value>();
        args.iter().any(|arg| arg.name.is_some()).then(names).into()
    }

    /// What `list(...)` makes.
    pub fn into_list(args: Vec<Arg>) -> Value {
        let names = Arg::names_of(&args);
        args.into_iter().map(|arg| arg.value).collect::<Value>().with("names", names)
    }
}

impl From<Value> for Arg {
    fn from(value: Value) -> Arg {
        Arg { name: None, value }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: Value,
    pub args: Vec<Arg>,
    pub attributes: Attributes,
    pub span: Span,
    /// Where the function and then each argument were written. Empty in a call built by code.
    part_spans: Vec<Span>,
}

impl Call {
    pub fn new(function: Value, args: Vec<Arg>) -> Call {
        Call { function, args, attributes: Attributes::default(), span: Span::default(), part_spans: Vec::new() }
    }

    /// A call by name with unnamed arguments: `Call::to("+", [a, b])`.
    pub fn to(name: &str, args: impl IntoIterator<Item = Value>) -> Call {
        Call::new(Symbol::new(name).into(), args.into_iter().map(Arg::from).collect())
    }

    pub fn name(&self) -> Option<&'static str> {
        self.function.as_symbol().map(Symbol::as_str)
    }

    pub fn function_span(&self) -> Span {
        self.part_spans.first().copied().unwrap_or(self.span)
    }

    pub fn arg_span(&self, i: usize) -> Span {
        self.part_spans.get(i + 1).copied().unwrap_or(self.span)
    }

    /// Where `name` is first written in this call, at any depth.
    pub fn span_of(&self, name: Symbol) -> Option<Span> {
        let direct = self.args.iter().position(|arg| arg.value.as_symbol() == Some(name)).map(|i| self.arg_span(i));
        direct.or_else(|| self.args.iter().find_map(|arg| arg.value.as_call()?.span_of(name)))
    }

    /// What `as.list` makes of a call.
    pub fn to_list(&self) -> Value {
        Arg::into_list(std::iter::once(self.function.clone().into()).chain(self.args.iter().cloned()).collect())
    }

    /// What `as.call` makes of a list.
    pub fn from_list(list: &Value) -> Result<Call> {
        let mut parts = Arg::from_list(list).into_iter();
        let Some(function) = parts.next() else { bail!("invalid argument list") };
        Ok(Call::new(function.value, parts.collect()))
    }
}

#[derive(Clone, Debug)]
pub struct Closure {
    pub lambda: Rc<Lambda>,
    pub env: Env,
    pub attributes: Attributes,
}

/// The text of a function, shared by every closure made from it.
#[derive(Debug)]
pub struct Lambda {
    pub parameters: Vec<Parameter>,
    pub body: Value,
    pub body_span: Span,
    /// Filled by the first call.
    pub compiled: RefCell<Option<Rc<CompiledFunction>>>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Symbol,
    /// `Missing` when there is none.
    pub default: Value,
}

impl Lambda {
    /// From a named list of defaults, as `formals` gives them, and a body.
    pub fn new(formals: &Value, body: Value, body_span: Span) -> Result<Rc<Lambda>> {
        let parameter = |arg: Arg| match arg.name {
            Some(name) => Ok(Parameter { name, default: arg.value }),
            None => bail!("invalid formal argument list for \"function\""),
        };
        let parameters = Arg::from_list(formals).into_iter().map(parameter).collect::<Result<_>>()?;
        Ok(Rc::new(Lambda { parameters, body, body_span, compiled: RefCell::new(None) }))
    }

    pub fn formals(&self) -> Value {
        let pairs = self.parameters.iter().map(|parameter| (parameter.name, parameter.default.clone()));
        if self.parameters.is_empty() { Value::Null } else { Value::record(pairs) }
    }

    pub fn close(self: Rc<Self>, env: Env) -> Value {
        Value::Closure(Rc::new(Closure { lambda: self, env, attributes: Attributes::default() }))
    }
}

/// The expression of an argument, shared by all the promises that one call site makes.
#[derive(Debug)]
pub struct Thunk {
    pub expr: Value,
    pub span: Span,
    /// Whether it is part of a function, and so will run in many frames that share one layout.
    pub is_in_function: bool,
    pub is_default: bool,
    /// Filled by the first promise to be forced.
    pub code: OnceCell<Code>,
}

impl Thunk {
    pub fn new(expr: Value, span: Span) -> Thunk {
        Thunk { expr, span, is_in_function: false, is_default: false, code: OnceCell::new() }
    }
}

#[derive(Debug)]
pub struct Promise {
    pub thunk: Rc<Thunk>,
    /// Let go once there is a value.
    env: RefCell<Option<Env>>,
    value: OnceCell<Value>,
    pub is_being_forced: Cell<bool>,
}

impl Promise {
    #[inline]
    pub fn pending(thunk: Rc<Thunk>, env: Env) -> Value {
        Promise::make(thunk, Some(env), OnceCell::new())
    }

    /// A promise that has been kept already: a value that remembers its expression.
    #[inline]
    pub fn kept(thunk: Rc<Thunk>, value: Value) -> Value {
        Promise::make(thunk, None, value.into())
    }

    /// A value that `substitute` will see as `expr`.
    pub fn labelled(expr: Value, value: Value) -> Value {
        Promise::kept(Rc::new(Thunk::new(expr, Span::default())), value)
    }

    #[inline]
    fn make(thunk: Rc<Thunk>, env: Option<Env>, value: OnceCell<Value>) -> Value {
        Value::Promise(Rc::new(Promise { thunk, env: RefCell::new(env), value, is_being_forced: Cell::new(false) }))
    }

    #[inline]
    pub fn value(&self) -> Option<&Value> {
        self.value.get()
    }

    #[inline]
    pub fn env(&self) -> Option<Env> {
        self.env.borrow().clone()
    }

    #[inline]
    pub fn keep(&self, value: Value) {
        _ = self.value.set(value);
        self.env.take();
    }
}

impl Value {
    pub fn symbol(name: &str) -> Value {
        Value::Symbol(Symbol::new(name))
    }

    pub fn as_symbol(&self) -> Option<Symbol> {
        if let Value::Symbol(name) = self { Some(*name) } else { None }
    }

    pub fn as_call(&self) -> Option<&Call> {
        if let Value::Call(call) = self { Some(call) } else { None }
    }

    pub fn as_env(&self) -> Option<&Env> {
        if let Value::Env(env) = self { Some(env) } else { None }
    }

    /// The arguments, if this is a call to the function of that name.
    pub fn args_of(&self, name: &str) -> Option<&[Arg]> {
        self.as_call().filter(|call| call.name() == Some(name)).map(|call| &call.args[..])
    }

    /// What `substitute` sees in an argument: a promise's expression, or the value itself.
    pub fn expr(&self) -> &Value {
        if let Value::Promise(promise) = self { promise.thunk.expr.expr() } else { self }
    }

    /// The value, unless R code would have to run to get it.
    #[inline]
    pub fn settled(&self) -> Option<&Value> {
        match self {
            Value::Promise(promise) => promise.value(),
            Value::Missing | Value::Unbound | Value::Dots(_) => None,
            value => Some(value),
        }
    }

    /// The language object for a syntax tree.
    pub fn from_syntax(expr: &Expr) -> Result<Value> {
        let lower = |arguments: &[crate::syntax::Argument]| -> Result<Vec<Arg>> {
            let name = |name: &Option<String>| name.as_deref().and_then(Symbol::unless_empty);
            arguments
                .iter()
                .map(|arg| Ok(Arg { name: name(&arg.name), value: Value::from_syntax(&arg.value)? }))
                .collect()
        };
        let (function, args, part_spans) = match &expr.kind {
            ExprKind::Constant(constant) => return Ok(from_constant(constant)),
            ExprKind::Name(name) => return Ok(Value::symbol(name)),
            ExprKind::Empty => return Ok(Value::Missing),
            ExprKind::Verbatim(_) | ExprKind::Built(..) => {
                return Err(Error::unsupported("evaluating a deparsed value"));
            }
            ExprKind::Call(function, arguments) => {
                let spans = std::iter::once(function.span).chain(arguments.iter().map(|arg| arg.value.span));
                (Value::from_syntax(function)?, lower(arguments)?, spans.collect())
            }
            ExprKind::Function(parameters, body) => {
                let formals = if parameters.is_empty() { Value::Null } else { Arg::into_list(lower(parameters)?) };
                let args = vec![formals.into(), Value::from_syntax(body)?.into(), Value::Null.into()];
                (symbol!("function").into(), args, vec![expr.span, expr.span, body.span])
            }
        };
        Ok(Call { span: expr.span, part_spans, ..Call::new(function, args) }.into())
    }
}

fn from_constant(constant: &Constant) -> Value {
    match constant {
        Constant::Null => Value::Null,
        Constant::Logical(flag) => Logical::from(*flag).into(),
        Constant::Integer(number) => number.unwrap_or(NA_INTEGER).into(),
        Constant::Double(number) => number.unwrap_or(NA_REAL).into(),
        Constant::Text(text) => text.as_deref().map_or(Str::NA, Str::from).into(),
        // Refused only if it is reached, so the rest of a script or function still runs.
        Constant::Imaginary(number) => Call::to("complex", [1.0.into(), 0.0.into(), Value::Double(*number)]).into(),
    }
}
