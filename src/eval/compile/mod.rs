//! From an expression to ops.
//!
//! Variables become slots, and R's syntax ([`control`], [`assign`]) and operators ([`calls`]) become
//! ops of their own for as long as nobody has redefined them. Arguments are compiled only when
//! their promise is first forced.

mod assign;
mod calls;
mod control;

pub(super) use calls::argument_sites;

use super::Interpreter;
use crate::syntax::Span;
use crate::value::code::{Argument, Code, CompiledFunction, Label, Op, Origin, Place, Visibility};
use crate::value::{Call, Closure, Env, Layout, Promise, Result, Symbol, Thunk, Value, ensure};
use std::rc::Rc;

/// Where the code will run, which decides the slots that it can use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// In any frame that has this one's layout.
    AnyFrame,
    /// Only here, so slots can be added as they are needed.
    OneEnvironment,
}

/// What is to become of an expression's value.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Discard,
    Into(Place),
    /// It is the result of the code.
    Result,
    /// It is the result of the function, which a promise has to unwind to.
    Unwind,
}

/// An expression and where it was written.
#[derive(Clone, Copy)]
struct Node<'a> {
    expr: &'a Value,
    span: Span,
}

impl<'a> Node<'a> {
    fn argument(call: &'a Call, i: usize) -> Node<'a> {
        Node { expr: &call.args[i].value, span: call.arg_span(i) }
    }
}

struct Compiler<'a> {
    r: &'a mut Interpreter,
    /// The environment, or for a function's body the one that encloses its frames.
    env: &'a Env,
    /// Present when the code must run in any frame that has this layout.
    layout: Option<Rc<Layout>>,
    is_function_body: bool,
    code: Code,
    next_temporary: u32,
    /// The slots that are sure to hold a value by now.
    settled: Vec<u32>,
    open_loops: Vec<control::OpenLoop>,
}

pub(super) fn expression(r: &mut Interpreter, expr: &Value, span: Span, env: &Env, scope: Scope) -> Code {
    let mut compiler = Compiler::new(r, env, env.layout().filter(|_| scope == Scope::AnyFrame));
    compiler.reserve_slots(expr);
    compiler.compile(Node { expr, span }, Target::Result);
    compiler.code
}

/// Compiles a call to `if`, `<-` or the like as syntax, even if that name has been bound somewhere.
pub(super) fn syntax(r: &mut Interpreter, expr: &Value, env: &Env) -> Result<Code> {
    let mut compiler = Compiler::new(r, env, None);
    let node = Node { expr, span: Span::default() };
    let name = expr.as_call().and_then(Call::name).unwrap_or_default();
    let is_valid = expr.as_call().is_some_and(|call| compiler.syntax(name, call, node, Target::Result));
    ensure!(is_valid || !matches!(name, "<-" | "=" | "<<-"), "invalid (do_set) left-hand side to assignment");
    ensure!(is_valid, "invalid arguments to '{name}'");
    Ok(compiler.code)
}

/// The code of a closure, compiled on its first call.
#[inline]
pub(super) fn function(r: &mut Interpreter, closure: &Closure) -> Rc<CompiledFunction> {
    let compiled = closure.lambda.compiled.borrow().clone();
    compiled.filter(|compiled| compiled.code.epoch == Symbol::epoch()).unwrap_or_else(|| compile_function(r, closure))
}

#[cold]
fn compile_function(r: &mut Interpreter, closure: &Closure) -> Rc<CompiledFunction> {
    let lambda = &closure.lambda;
    let names: Vec<Symbol> = lambda.parameters.iter().map(|parameter| parameter.name).collect();
    let mut layout = Layout::default();
    names.iter().for_each(|&name| layout.add(name));
    for expr in lambda.parameters.iter().map(|parameter| &parameter.default).chain([&lambda.body]) {
        assign::for_each_assigned(expr, assign::Depth::Arguments, &mut |name| layout.add(name));
    }
    let layout = Rc::new(layout);
    let mut compiler = Compiler { is_function_body: true, ..Compiler::new(r, &closure.env, Some(layout.clone())) };
    compiler.compile(Node { expr: &lambda.body, span: lambda.body_span }, Target::Result);
    let defaults = lambda.parameters.iter().map(|parameter| default_argument(&parameter.default)).collect();
    let dots = names.iter().position(|name| name.is_dots());
    let compiled = Rc::new(CompiledFunction { layout, names, dots, defaults, code: compiler.code });
    lambda.compiled.replace(Some(compiled.clone()));
    compiled
}

/// Even a constant default is a promise, one shared by every call, so that `missing` can tell.
fn default_argument(default: &Value) -> Argument {
    let span = default.as_call().map(|call| call.span).unwrap_or_default();
    let thunk = Rc::new(Thunk { is_in_function: true, is_default: true, ..Thunk::new(default.clone(), span) });
    match default {
        Value::Missing => Argument::Constant(Value::Missing),
        _ if default.is_language() => Argument::Promise(thunk),
        _ => Argument::Constant(Promise::kept(thunk, default.clone())),
    }
}

impl<'a> Compiler<'a> {
    fn new(r: &'a mut Interpreter, env: &'a Env, layout: Option<Rc<Layout>>) -> Compiler<'a> {
        let code = Code { epoch: Symbol::epoch(), ..Code::default() };
        Compiler {
            r,
            env,
            layout,
            is_function_body: false,
            code,
            next_temporary: 0,
            settled: Vec::new(),
            open_loops: Vec::new(),
        }
    }

    /// Gives every variable that `expr` assigns a slot now, so that reading it earlier in a loop uses that.
    fn reserve_slots(&mut self, expr: &Value) {
        if self.layout.is_none() {
            assign::for_each_assigned(expr, assign::Depth::Syntax, &mut |name| _ = self.env.slot_for(name));
            self.code.epoch = Symbol::epoch();
        }
    }

    fn compile(&mut self, node: Node, target: Target) {
        let outer = self.next_temporary;
        match node.expr {
            Value::Call(call) => self.call(call, node, target),
            Value::Symbol(name) if self.slot(*name).is_none() => {
                self.produce(node, target, Visibility::Visible, |to| Op::Load { to, name: *name });
            }
            _ => {
                let from = self.operand(node);
                self.deliver(from, node, target, Visibility::Visible);
            }
        }
        self.next_temporary = outer;
    }

    /// Where the value of `node` can be read, once any ops that this emits have run.
    fn operand(&mut self, node: Node) -> Place {
        match node.expr {
            Value::Symbol(name) if let Some(slot) = self.slot(*name) => Place::Variable(slot),
            Value::Symbol(_) | Value::Call(_) => self.temporary_for(node),
            Value::Promise(_) => {
                self.temporary_for(Node { expr: &Call::to("force", [node.expr.clone()]).into(), ..node })
            }
            constant => self.constant(constant.clone()),
        }
    }

    /// Operands that are evaluated from left to right, although a variable is read only when it is used.
    fn operands(&mut self, nodes: &[Node]) -> Vec<Place> {
        let last_effect = nodes.iter().rposition(|node| self.may_assign(node.expr));
        let last_op = nodes.iter().rposition(|node| node.expr.is_language() && self.variable_slot(node.expr).is_none());
        let place = |(i, &node): (usize, &Node)| match self.variable_slot(node.expr) {
            Some(_) if last_effect > Some(i) => self.temporary_for(node),
            Some(slot) if last_op > Some(i) && !self.settled.contains(&slot) => {
                self.emit(Op::Force { slot }, node);
                self.settled.push(slot);
                Place::Variable(slot)
            }
            _ => self.operand(node),
        };
        nodes.iter().enumerate().map(place).collect()
    }

    fn temporary_for(&mut self, node: Node) -> Place {
        let place = Place::Temporary(self.temporary());
        self.compile(node, Target::Into(place));
        place
    }

    /// Emits an op that makes a value, and sends the value to `target`.
    fn produce(&mut self, node: Node, target: Target, visibility: Visibility, op: impl FnOnce(Place) -> Op) {
        let to = self.destination(target);
        self.emit(op(to), node);
        self.pass_on(to, node, target, visibility);
    }

    /// Finishes with a value that has been put in the target's [destination](Self::destination).
    fn pass_on(&mut self, from: Place, node: Node, target: Target, visibility: Visibility) {
        if matches!(target, Target::Result | Target::Unwind) {
            self.deliver(from, node, target, visibility);
        }
    }

    fn destination(&mut self, target: Target) -> Place {
        if let Target::Into(place) = target { place } else { Place::Temporary(self.temporary()) }
    }

    /// Sends a value that is already somewhere to `target`.
    fn deliver(&mut self, from: Place, node: Node, target: Target, visibility: Visibility) {
        let op = match (target, from) {
            (Target::Into(to), _) => Op::Move { to, from },
            // Naming a variable on its own forces it, or fails if there is none.
            (Target::Discard, Place::Variable(slot)) if !self.settled.contains(&slot) => {
                Op::Move { to: Place::Temporary(self.temporary()), from }
            }
            (Target::Result, _) => Op::Return { from, visibility },
            (Target::Unwind, _) => Op::Unwind { exit: crate::value::code::Exit::Return(visibility), from },
            _ => return,
        };
        self.emit(op, node);
    }

    fn deliver_null(&mut self, node: Node, target: Target, visibility: Visibility) {
        let null = self.constant(Value::Null);
        self.deliver(null, node, target, visibility);
    }

    fn slot(&self, name: Symbol) -> Option<u32> {
        let slot = self.layout.as_ref().map_or_else(|| self.env.bindings().slot(name), |layout| layout.slot(name));
        slot.map(|slot| slot as u32)
    }

    fn variable_slot(&self, expr: &Value) -> Option<u32> {
        self.slot(expr.as_symbol()?)
    }

    fn temporary(&mut self) -> u32 {
        self.next_temporary += 1;
        self.code.temporaries = self.code.temporaries.max(self.next_temporary as usize);
        self.next_temporary - 1
    }

    fn constant(&mut self, value: Value) -> Place {
        Place::Constant(append(&mut self.code.constants, value))
    }

    fn emit(&mut self, op: Op, node: Node) -> Label {
        self.code.origins.push(Origin { expr: node.expr.clone(), span: node.span });
        append(&mut self.code.ops, op)
    }

    fn here(&self) -> Label {
        self.code.ops.len() as Label
    }

    /// Aims the jump at `label` at `destination`.
    fn aim(&mut self, label: Label, destination: Label) {
        if let Op::Jump { target }
        | Op::JumpIf { target, .. }
        | Op::JumpIfCompare { target, .. }
        | Op::ShortCircuit { target, .. }
        | Op::Guard { end: target, .. } = &mut self.code.ops[label as usize]
        {
            *target = destination;
        }
    }

    /// Compiles code that may not run, so that what it settles is forgotten afterwards.
    fn conditionally<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.settled.len();
        let result = compile(self);
        self.settled.truncate(known);
        result
    }
}

fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
