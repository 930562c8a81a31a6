//! Assignment, to a variable or to part of one.

use super::control::SYNTAX;
use super::{Compiler, Node, Target, append};
use crate::value::code::{Brackets, Op, Place, Step, Update, Visibility};
use crate::value::{Call, Symbol, Value};

/// How far into an expression to look for assignments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Through blocks, branches and loops.
    Syntax,
    /// Into the arguments of calls too, whose promises run in the same frame.
    Arguments,
}

/// Visits each variable that `expr` assigns in its own frame.
pub(super) fn for_each_assigned(expr: &Value, depth: Depth, visit: &mut dyn FnMut(Symbol)) {
    let Value::Call(call) = expr else { return };
    match (call.name(), call.args.first()) {
        (Some("function"), _) => return,
        (Some("<-" | "=" | "for"), Some(first)) => root_variable(&first.value).into_iter().for_each(&mut *visit),
        (name, _) if depth == Depth::Syntax && !name.is_some_and(|name| SYNTAX.contains(&name)) => return,
        _ => {}
    }
    for part in std::iter::once(&call.function).chain(call.args.iter().map(|arg| &arg.value)) {
        for_each_assigned(part, depth, visit);
    }
}

/// The `x` of `x`, `"x"` or `names(x)[2]`.
fn root_variable(place: &Value) -> Option<Symbol> {
    match place {
        Value::Call(call) => root_variable(&call.args.first()?.value),
        _ => place.as_symbol().or_else(|| Symbol::unless_empty(place.as_str()?)),
    }
}

impl Compiler<'_> {
    pub(super) fn assignment(&mut self, is_outer: bool, call: &Call, node: Node, target: Target) -> bool {
        let (left, right) = (&call.args[0].value, Node::argument(call, 1));
        let Some(variable) = root_variable(left) else { return false };
        if let Value::Call(_) = left {
            return self.update(variable, is_outer, call, node, target);
        }
        if is_outer {
            let value = self.operand(right);
            let from = self.spare(value, node, target);
            self.emit(Op::StoreOuter { name: variable, from }, node);
            self.deliver_assigned(value, node, target);
        } else {
            let Some(slot) = self.assigned_slot(left) else { return false };
            self.compile(right, Target::Into(Place::Variable(slot)));
            self.settled.push(slot);
            self.deliver_assigned(Place::Variable(slot), node, target);
        }
        true
    }

    pub(super) fn assigned_slot(&mut self, variable: &Value) -> Option<u32> {
        let name = root_variable(variable)?;
        if self.layout.is_some() { self.slot(name) } else { Some(self.env.slot_for(name) as u32) }
    }

    fn update(&mut self, variable: Symbol, is_outer: bool, call: &Call, node: Node, target: Target) -> bool {
        let mut levels: Vec<&Call> =
            std::iter::successors(call.args[0].value.as_call(), |level| level.args[0].value.as_call()).collect();
        levels.reverse();
        let Some(getters) = levels.iter().map(|level| getter_name(level)).collect::<Option<Vec<Symbol>>>() else {
            return false;
        };

        // R evaluates the new value before the subscripts.
        let mut nodes = vec![Node::argument(call, 1)];
        for level in levels.iter().filter(|level| brackets_of(level).is_some()) {
            nodes.extend((1..level.args.len()).map(|i| Node::argument(level, i)));
        }
        let mut places = self.operands(&nodes).into_iter();
        let Some(result) = places.next() else { return false };
        let step = |(level, getter): (&&Call, Symbol)| match (brackets_of(level), member_of(level)) {
            (Some(brackets), _) => Step::Index(brackets, places.by_ref().take(level.args.len() - 1).collect()),
            (_, Some(name)) => Step::Member(name),
            _ => Step::Function {
                getter,
                setter: Symbol::new(&format!("{getter}<-")),
                args: self.argument_sites(level).split_off(1),
            },
        };
        let steps: Vec<Step> = levels.iter().zip(getters).map(step).collect();

        let value = self.spare(result, node, target);
        let update = self.code.updates.len() as u32;
        let op = match (self.slot(variable).filter(|_| !is_outer), &steps[..]) {
            (Some(slot), [Step::Index(_, places)]) if let [index] = places[..] => {
                Op::SetElement { slot, index, value, update }
            }
            (Some(slot), [Step::Index(_, places)]) if let [row, column] = places[..] => {
                Op::SetCell { slot, row, column, value, update }
            }
            _ => Op::Update { update },
        };
        append(&mut self.code.updates, Update { variable, is_outer, steps, value });
        self.emit(op, node);
        self.deliver_assigned(result, node, target);
        true
    }

    /// A place that an op may use up, leaving `value` for the result of the assignment.
    fn spare(&mut self, value: Place, node: Node, target: Target) -> Place {
        match value {
            Place::Temporary(from) if target != Target::Discard => {
                let to = Place::Temporary(self.temporary());
                self.emit(Op::Copy { to, from }, node);
                to
            }
            _ => value,
        }
    }

    fn deliver_assigned(&mut self, value: Place, node: Node, target: Target) {
        if target != Target::Discard {
            self.deliver(value, node, target, Visibility::Invisible);
        }
    }
}

/// The `names` of `names(x)` or of `base::names(x)`.
fn getter_name(level: &Call) -> Option<Symbol> {
    level.function.as_symbol().or_else(|| level.function.args_of("::")?.get(1)?.value.as_symbol())
}

fn brackets_of(level: &Call) -> Option<Brackets> {
    let brackets =
        [Brackets::Single, Brackets::Double].into_iter().find(|brackets| level.name() == Some(brackets.getter()))?;
    (Compiler::has_plain_arguments(level) && Symbol::new(brackets.setter()).assume_builtin()).then_some(brackets)
}

pub(super) fn member_of(level: &Call) -> Option<Symbol> {
    match &level.args[..] {
        [_, name] if level.name() == Some("$") && name.value.as_call().is_none() => root_variable(&name.value),
        _ => None,
    }
}
