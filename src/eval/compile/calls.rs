//! Operators, indexing, and calls of builtins and closures.

use super::assign::member_of;
use super::control::SYNTAX;
use super::{Compiler, Node, Target, append};
use crate::eval::signature::Role;
use crate::eval::{Dispatch, match_arguments};
use crate::value::arithmetic::Arithmetic;
use crate::value::code::{Argument, Brackets, BuiltinSite, CallSite, Callee, Op, Unary, Visibility};
use crate::value::compare::Comparison;
use crate::value::{BuiltinId, Call, Symbol, Thunk, Value};
use std::rc::Rc;

/// How far [`Compiler::may_assign`] looks before it assumes the worst, which keeps compiling linear.
const PURITY_DEPTH: usize = 8;

/// The arguments of a call, as promises that will run in one environment only.
pub(in crate::eval) fn argument_sites(call: &Value) -> Vec<(Option<Symbol>, Argument)> {
    call.as_call().map(|call| sites(call, false)).unwrap_or_default()
}

fn sites(call: &Call, is_in_function: bool) -> Vec<(Option<Symbol>, Argument)> {
    let site = |i: usize, expr: &Value| match expr {
        Value::Symbol(name) if name.is_dots() => Argument::Dots,
        Value::Symbol(_) | Value::Call(_) => {
            Argument::Promise(Rc::new(Thunk { is_in_function, ..Thunk::new(expr.clone(), call.arg_span(i)) }))
        }
        constant => Argument::Constant(constant.clone()),
    };
    call.args.iter().enumerate().map(|(i, arg)| (arg.name, site(i, &arg.value))).collect()
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, node: Node, target: Target) {
        let callee = match call.function {
            Value::Symbol(name) => {
                let is_syntax = SYNTAX.contains(&name.as_str()) && name.assume_builtin();
                if (is_syntax && self.syntax(name.as_str(), call, node, target))
                    || self.operator(name, call, node, target).is_some()
                    || self.builtin_call(name, call, node, target).is_some()
                {
                    return;
                }
                Callee::Named(name)
            }
            _ if let Some(name) = call.function.as_str() => Callee::Named(Symbol::new(name)),
            _ => Callee::Computed(self.operand(Node { expr: &call.function, span: call.function_span() })),
        };
        let args = self.argument_sites(call);
        let site = append(&mut self.code.calls, CallSite { callee, args });
        self.produce(node, target, Visibility::Inherited, |to| Op::Call { to, site });
    }

    pub(super) fn argument_sites(&self, call: &Call) -> Vec<(Option<Symbol>, Argument)> {
        sites(call, self.layout.is_some())
    }

    /// No names and no `...`.
    pub(super) fn has_plain_arguments(call: &Call) -> bool {
        !has_dots(call) && call.args.iter().all(|arg| arg.name.is_none())
    }

    /// Whether evaluating `expr` could change a variable that an earlier operand has yet to read.
    pub(super) fn may_assign(&self, expr: &Value) -> bool {
        fn within(expr: &Value, depth: usize) -> bool {
            let Value::Call(call) = expr else { return false };
            let is_operator = call.name().is_some_and(|name| {
                matches!(name, "(" | "[" | "[[" | "$" | "!" | ":")
                    || Arithmetic::from_name(name).is_some()
                    || Comparison::from_name(name).is_some()
            });
            !is_operator || depth == 0 || call.args.iter().any(|arg| within(&arg.value, depth - 1))
        }
        within(expr, PURITY_DEPTH)
    }

    fn operator(&mut self, name: Symbol, call: &Call, node: Node, target: Target) -> Option<()> {
        type Make<'a> = &'a dyn Fn(crate::value::code::Place, &[crate::value::code::Place]) -> Op;
        let (text, count) = (name.as_str(), call.args.len());
        let brackets = if text == "[" { Brackets::Single } else { Brackets::Double };
        let (arithmetic, comparison, member) =
            (Arithmetic::from_name(text), Comparison::from_name(text), member_of(call));
        let make: Make = match (text, count) {
            (_, 2) if let Some(op) = arithmetic => &move |to, of| Op::Arithmetic { op, to, left: of[0], right: of[1] },
            (_, 2) if let Some(op) = comparison => &move |to, of| Op::Compare { op, to, left: of[0], right: of[1] },
            (_, 2) if let Some(name) = member => &move |to, of| Op::Member { to, object: of[0], name },
            ("-", 1) => &|to, of| Op::Unary { op: Unary::Negate, to, from: of[0] },
            ("!", 1) => &|to, of| Op::Unary { op: Unary::Not, to, from: of[0] },
            ("[" | "[[", 2) => &|to, of| Op::Element { brackets, to, object: of[0], index: of[1] },
            ("[", 3) => &|to, of| Op::Cell { to, object: of[0], row: of[1], column: of[2] },
            _ => return None,
        };
        (Self::has_plain_arguments(call) && name.assume_builtin()).then_some(())?;
        let evaluated = if member.is_some() { 1 } else { count };
        let places = self.operands(&(0..evaluated).map(|i| Node::argument(call, i)).collect::<Vec<_>>());
        self.produce(node, target, Visibility::Visible, |to| make(to, &places));
        Some(())
    }

    /// A call of a builtin that wants only values, which can be evaluated in line with no promises.
    fn builtin_call(&mut self, name: Symbol, call: &Call, node: Node, target: Target) -> Option<()> {
        let builtin = self.likely_builtin(name).filter(|_| !has_dots(call))?;
        let signature = self.r.signature(builtin).ok()?;
        let parameters = match_arguments(&signature.names, signature.dots, &call.args).ok()?;
        let is_eager = |(i, &parameter): (usize, &usize)| {
            // A method of a generic may want to see any argument but the first unevaluated.
            let may_wait = signature.roles[parameter] != Role::Evaluated
                || (signature.builtin.dispatch == Dispatch::Generic && i > 0);
            !may_wait || call.args[i].value.kind() <= crate::value::Kind::Character
        };
        let dispatches_on_first =
            signature.builtin.dispatch == Dispatch::Never || parameters.first().is_none_or(|&first| first == 0);
        (dispatches_on_first && parameters.iter().enumerate().all(is_eager)).then_some(())?;

        let to = self.destination(target);
        let guard = self.emit(Op::Guard { name, builtin, to, end: 0 }, node);
        let nodes: Vec<Node> = (0..call.args.len()).map(|i| Node::argument(call, i)).collect();
        let places = self.conditionally(|compiler| compiler.operands(&nodes));
        let op = match (scalar_function(name), &places[..]) {
            (Some(op), &[from]) if matches!(target, Target::Into(_)) => Op::Unary { op, to, from },
            _ => {
                let args = call
                    .args
                    .iter()
                    .zip(places)
                    .zip(parameters)
                    .map(|((arg, place), parameter)| (arg.name, place, parameter));
                Op::CallBuiltin {
                    to,
                    site: append(&mut self.code.builtin_calls, BuiltinSite { builtin, args: args.collect() }),
                }
            }
        };
        self.emit(op, node);
        self.aim(guard, self.here());
        self.pass_on(to, node, target, Visibility::Inherited);
        Some(())
    }

    /// The builtin that `name` means just now. A guard checks it again each time.
    fn likely_builtin(&self, name: Symbol) -> Option<BuiltinId> {
        let is_local = self.layout.as_ref().is_some_and(|layout| layout.slot(name).is_some());
        match self.env.find_callable(name) {
            Some((Value::Builtin(builtin), _))
                if !is_local && self.r.builtin(builtin).names().any(|own| name == own) =>
            {
                Some(builtin)
            }
            _ => None,
        }
    }
}

fn has_dots(call: &Call) -> bool {
    call.args.iter().any(|arg| arg.value.as_symbol().is_some_and(Symbol::is_dots))
}

fn scalar_function(name: Symbol) -> Option<Unary> {
    match name.as_str() {
        "sqrt" => Some(Unary::Sqrt),
        "abs" => Some(Unary::Abs),
        "floor" => Some(Unary::Floor),
        "length" => Some(Unary::Length),
        _ => None,
    }
}
