//! Running R code.
//!
//! [`compile`] turns an expression into ops for a register machine. [`scalar`] runs the ops that
//! need only the current frame and plain numbers, and hands every other one to [`machine`].
//! A builtin is declared with [`builtins!`], and gets its arguments already converted.

mod argument;
mod builtin;
mod builtin_call;
mod call;
mod compile;
mod condition;
mod console;
mod conversion;
mod dispatch;
mod files;
mod host;
mod lookup;
mod machine;
mod matching;
mod options;
mod scalar;
mod session;
mod signature;
mod teacher;
mod update;

pub use argument::{Arguments, Dots, Explicit, Labelled, Lazy, LazyDots, MatchedCall, Parameter, Remaining};
pub(crate) use builtin::builtins;
pub use builtin::{Adapter, Builtin, Dispatch, Passing, Subject};
pub use call::{Activation, catch_return};
pub use condition::{Diagnostic, Handler, HandlerAction, Restart, Warning, make_condition};
pub use console::Sink;
pub(crate) use conversion::choices;
pub use conversion::{Choice, FromValue, Numbers, Texts, choose};
pub use dispatch::no_method;
pub use files::{Entry, Files};
pub use host::{Host, Stream, Terminal};
pub use matching::match_arguments;
pub use options::Options;
pub use session::{Outcome, RunOptions};
pub use signature::Signature;
pub use teacher::{Teacher, Trap};
pub use update::{set_element, set_member};

use crate::syntax::{Source, SourceId, Span};
use crate::value::cycles::Collector;
use crate::value::{Arg, BuiltinId, Call, Env, Result, Symbol, Unwind, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::{Any, TypeId};
use std::cell::OnceCell;
use std::rc::Rc;

/// How many loop iterations or calls pass between two checks for an interrupt.
const STEPS_BETWEEN_CHECKS: u32 = 20_000;

pub struct Interpreter {
    pub host: Box<dyn Host>,
    pub options: Options,
    pub global: Env,
    pub base: Env,
    /// The calls of closures that are under way, innermost last.
    pub stack: Vec<Activation>,
    /// Whether the last result would be printed at the top level.
    pub is_visible: bool,
    pub collector: Collector,
    /// Takes messages instead of the console, for `sink(type = "message")`.
    pub message_sink: Option<Sink>,
    /// The builtin that is running.
    current: call::BuiltinCall,
    /// The call that a function sees when a builtin calls it.
    anonymous_call: Value,
    builtins: Vec<(&'static Builtin, OnceCell<Rc<Signature>>)>,
    methods: dispatch::MethodNames,
    conditions: condition::Conditions,
    sinks: Vec<Sink>,
    sources: Vec<Rc<Source>>,
    teacher: &'static dyn Teacher,
    /// The places at which the teacher has already been shown a trap.
    suspected: FxHashSet<Span>,
    /// What the subjects of the library keep between calls, by type.
    states: FxHashMap<TypeId, Box<dyn Any>>,
    depth: usize,
    steps_until_check: u32,
}

impl Interpreter {
    pub fn with_builtins(
        host: Box<dyn Host>,
        builtins: impl Iterator<Item = &'static Builtin>,
        teacher: &'static dyn Teacher,
    ) -> Interpreter {
        let builtins: Vec<_> = builtins.map(|builtin| (builtin, OnceCell::new())).collect();
        let bindings = builtins.iter().zip(0..).flat_map(|((builtin, _), id)| {
            builtin.names().map(move |name| (Symbol::new(name), Value::Builtin(BuiltinId(id))))
        });
        let base = Env::base(Env::new(None).titled("R_EmptyEnv"), bindings).titled("base");
        let global = Env::new(Some(base.clone())).titled("R_GlobalEnv");
        let element = Call::to("[[", [Value::symbol("X"), Value::symbol("i")]);
        Interpreter {
            host,
            options: Options::default(),
            current: call::BuiltinCall { call: Value::Null, env: global.clone(), generic: None },
            anonymous_call: Call::to("FUN", [element.into(), Value::symbol("...")]).into(),
            global,
            base,
            stack: Vec::new(),
            is_visible: true,
            collector: Collector::default(),
            builtins,
            methods: Default::default(),
            conditions: Default::default(),
            sinks: Vec::new(),
            message_sink: None,
            sources: Vec::new(),
            teacher,
            suspected: FxHashSet::default(),
            states: FxHashMap::default(),
            depth: 0,
            steps_until_check: STEPS_BETWEEN_CHECKS,
        }
    }

    /// Evaluates an expression.
    pub fn eval(&mut self, expr: &Value, env: &Env) -> Result<Value> {
        self.eval_at(expr, Span::default(), env)
    }

    /// Evaluates an expression that was written at `span`, which a bare name cannot know itself.
    pub fn eval_at(&mut self, expr: &Value, span: Span, env: &Env) -> Result<Value> {
        match expr {
            Value::Call(_) => {
                let code = compile::expression(self, expr, span, env, compile::Scope::OneEnvironment);
                self.run(&code, env)
            }
            Value::Symbol(name) => {
                let value = self.variable(*name, env).map_err(|error| self.locate(error, expr, span, env))?;
                self.is_visible = true;
                Ok(value)
            }
            other => {
                self.is_visible = true;
                self.force(other.clone())
            }
        }
    }

    /// Evaluates `name(args)` as syntax, such as `if` or `<-`, whatever the name has been bound to.
    pub fn eval_syntax(&mut self, name: &str, args: Vec<Arg>, env: &Env) -> Result<Value> {
        let code = compile::syntax(self, &Call::new(Value::symbol(name), args).into(), env)?;
        self.run(&code, env)
    }

    /// The state that one subject of the library keeps, such as the random generator.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let state = self.states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().unwrap_or_else(|| unreachable!("a state is filed under its own type"))
    }

    pub fn builtin(&self, id: BuiltinId) -> &'static Builtin {
        self.builtins[id.0 as usize].0
    }

    pub fn all_builtins(&self) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        (0..).map(BuiltinId).zip(self.builtins.iter().map(|(builtin, _)| *builtin))
    }

    pub fn add_source(&mut self, name: &str, text: &str) -> SourceId {
        self.sources.push(Rc::new(Source { name: name.to_owned(), text: text.to_owned() }));
        self.latest_source()
    }

    pub fn latest_source(&self) -> SourceId {
        SourceId(self.sources.len() as u32)
    }

    pub fn source(&self, id: SourceId) -> Option<Rc<Source>> {
        self.sources.get((id.0 as usize).checked_sub(1)?).cloned()
    }

    /// Counts one step of a long job, and now and then lets the user interrupt it.
    #[inline]
    pub fn step(&mut self) -> Result<()> {
        self.steps_until_check = self.steps_until_check.saturating_sub(1);
        if self.steps_until_check == 0 { self.check_interrupt() } else { Ok(()) }
    }

    pub fn check_interrupt(&mut self) -> Result<()> {
        self.steps_until_check = STEPS_BETWEEN_CHECKS;
        if self.host.take_interrupt() { Err(Unwind::Interrupt.into()) } else { Ok(()) }
    }
}
