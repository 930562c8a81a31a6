//! Blocks, branches, loops and function definitions.

use super::{Compiler, Node, Target, append};
use crate::value::code::{Exit, Label, Loop, Op, Place, Visibility};
use crate::value::compare::Comparison;
use crate::value::{Call, Lambda, Value};

/// The jumps out of a loop that is still being compiled.
#[derive(Default)]
pub(super) struct OpenLoop {
    breaks: Vec<Label>,
    nexts: Vec<Label>,
}

pub(super) const SYNTAX: [&str; 15] =
    ["{", "(", "if", "for", "while", "repeat", "break", "next", "return", "function", "&&", "||", "<-", "=", "<<-"];

impl Compiler<'_> {
    /// Compiles a call to one of [`SYNTAX`], and says whether its arguments made sense.
    pub(super) fn syntax(&mut self, name: &str, call: &Call, node: Node, target: Target) -> bool {
        let part = |i| Node::argument(call, i);
        match (name, call.args.len()) {
            ("{", 0) => self.deliver_null(node, target, Visibility::Visible),
            ("{", count) => {
                (0..count).for_each(|i| self.compile(part(i), if i + 1 < count { Target::Discard } else { target }))
            }
            ("(", 1) if matches!(target, Target::Into(_) | Target::Discard) => self.compile(part(0), target),
            ("(", 1) => {
                let inner = self.operand(part(0));
                self.deliver(inner, node, target, Visibility::Visible);
            }
            ("if", 2 | 3) => self.branch(call, node, target),
            ("for", 3) => return self.for_loop(call, node, target),
            ("while", 2) => self.while_loop(Some(part(0)), part(1), node, target),
            ("repeat", 1) => self.while_loop(None, part(0), node, target),
            ("break", 0) => self.leave_iteration(Exit::Break, node),
            ("next", 0) => self.leave_iteration(Exit::Next, node),
            ("return", count @ (0 | 1)) => {
                let target = if self.is_function_body { Target::Result } else { Target::Unwind };
                if count == 0 {
                    self.deliver_null(node, target, Visibility::Visible)
                } else {
                    self.compile(part(0), target)
                }
            }
            ("function", 2 | 3) => {
                let Ok(lambda) = Lambda::new(part(0).expr, part(1).expr.clone(), part(1).span) else { return false };
                let lambda = append(&mut self.code.lambdas, lambda);
                self.produce(node, target, Visibility::Visible, |to| Op::Closure { to, lambda });
            }
            ("&&" | "||", 2) => self.short_circuit(name == "||", call, node, target),
            ("<-" | "=" | "<<-", 2) => return self.assignment(name == "<<-", call, node, target),
            _ => return false,
        }
        true
    }

    fn branch(&mut self, call: &Call, node: Node, target: Target) {
        let skip_then = self.jump_if(Node::argument(call, 0), false, node);
        self.conditionally(|compiler| compiler.compile(Node::argument(call, 1), target));
        let has_else = call.args.len() == 3;
        let must_skip_else = matches!(target, Target::Into(_)) || (target == Target::Discard && has_else);
        let skip_else = must_skip_else.then(|| self.emit(Op::Jump { target: 0 }, node));
        self.aim(skip_then, self.here());
        if has_else {
            self.conditionally(|compiler| compiler.compile(Node::argument(call, 2), target));
        } else {
            self.deliver_null(node, target, Visibility::Invisible);
        }
        if let Some(jump) = skip_else {
            self.aim(jump, self.here());
        }
    }

    /// A jump, still to be aimed, that is taken when the condition of `statement` is `is`.
    fn jump_if(&mut self, condition: Node, is: bool, statement: Node) -> Label {
        let outer = self.next_temporary;
        let comparison =
            condition.expr.as_call().filter(|call| call.args.len() == 2 && Self::has_plain_arguments(call)).and_then(
                |call| {
                    let op = Comparison::from_name(call.name()?)?;
                    call.function.as_symbol()?.assume_builtin().then_some((op, call))
                },
            );
        let jump = if let Some((op, call)) = comparison {
            let places = self.operands(&[Node::argument(call, 0), Node::argument(call, 1)]);
            self.emit(Op::JumpIfCompare { op, left: places[0], right: places[1], is, target: 0 }, condition)
        } else {
            let place = self.operand(condition);
            self.emit(Op::JumpIf { condition: place, is, target: 0 }, Node { span: condition.span, ..statement })
        };
        self.next_temporary = outer;
        jump
    }

    fn for_loop(&mut self, call: &Call, node: Node, target: Target) -> bool {
        let Some(slot) = self.assigned_slot(&call.args[0].value) else { return false };
        let (state, _counter) = (self.temporary(), self.temporary());
        let sequence = self.operand(Node::argument(call, 1));
        self.emit(Op::ForStart { state, sequence }, Node { span: call.arg_span(1), ..node });
        self.conditionally(|compiler| {
            compiler.settled.push(slot);
            compiler.looping(Node::argument(call, 2), node, |compiler, body| {
                _ = compiler.emit(Op::ForNext { state, slot, body }, node)
            });
        });
        self.deliver_null(node, target, Visibility::Invisible);
        true
    }

    fn while_loop(&mut self, condition: Option<Node>, body: Node, node: Node, target: Target) {
        self.looping(body, node, |compiler, body| {
            let jump = match condition {
                Some(condition) => compiler.jump_if(condition, true, node),
                None => compiler.emit(Op::Jump { target: 0 }, node),
            };
            compiler.aim(jump, body);
        });
        self.deliver_null(node, target, Visibility::Invisible);
    }

    /// The test comes after the body, so that each iteration takes only one jump.
    fn looping(&mut self, body: Node, node: Node, test: impl FnOnce(&mut Self, Label)) {
        let enter = self.emit(Op::Jump { target: 0 }, node);
        self.open_loops.push(OpenLoop::default());
        self.conditionally(|compiler| compiler.compile(body, Target::Discard));
        let next = self.here();
        test(self, enter + 1);
        let (end, jumps) = (self.here(), self.open_loops.pop().unwrap_or_default());
        jumps.nexts.into_iter().chain([enter]).for_each(|jump| self.aim(jump, next));
        jumps.breaks.into_iter().for_each(|jump| self.aim(jump, end));
        self.code.loops.push(Loop { body: enter + 1..next, next, end });
    }

    fn leave_iteration(&mut self, exit: Exit, node: Node) {
        let jump = self.here();
        let op = match (self.open_loops.last_mut(), exit) {
            (None, _) => Op::Unwind { exit, from: self.constant(Value::Null) },
            (Some(open), exit) => {
                if matches!(exit, Exit::Break) { &mut open.breaks } else { &mut open.nexts }.push(jump);
                Op::Jump { target: 0 }
            }
        };
        self.emit(op, node);
    }

    fn short_circuit(&mut self, decisive: bool, call: &Call, node: Node, target: Target) {
        let to = self.temporary();
        let from = self.operand(Node::argument(call, 0));
        let skip = self.emit(Op::ShortCircuit { decisive, to, from, target: 0 }, node);
        let from = self.conditionally(|compiler| compiler.operand(Node::argument(call, 1)));
        self.emit(Op::Conclude { decisive, to, from }, node);
        self.aim(skip, self.here());
        self.deliver(Place::Temporary(to), node, target, Visibility::Visible);
    }
}
