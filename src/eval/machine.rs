//! The register machine: the full meaning of every op.

use super::call::Caller;
use super::scalar::{self, Flow};
use super::{Arguments, Dispatch, Interpreter, Trap, compile};
use crate::value::arithmetic::Arithmetic;
use crate::value::code::{Brackets, BuiltinSite, Callee, Code, Exit, Op, Origin, Place, Visibility};
use crate::value::compare::{self, Comparison};
use crate::value::{Arg, Env, Error, Frame, Kind, Logical, Promise, Result, Symbol, Unwind, Value, bail, extract};

/// Code that needs no more temporaries than this keeps them on the stack.
const INLINE_TEMPORARIES: usize = 4;

/// One run of some code in one environment.
pub(super) struct Machine<'a> {
    pub r: &'a mut Interpreter,
    pub env: &'a Env,
    code: &'a Code,
    temporaries: &'a mut [Value],
    pc: usize,
}

impl Interpreter {
    pub(super) fn run(&mut self, code: &Code, env: &Env) -> Result<Value> {
        let (mut inline, mut spilled) = ([const { Value::Null }; INLINE_TEMPORARIES], Vec::new());
        let temporaries = if code.temporaries <= INLINE_TEMPORARIES {
            &mut inline[..]
        } else {
            spilled.resize(code.temporaries, Value::Null);
            &mut spilled[..]
        };
        self.nested(|r| Machine { r, env, code, temporaries, pc: 0 }.run())
    }
}

impl Machine<'_> {
    #[inline(always)]
    fn run(mut self) -> Result<Value> {
        loop {
            let is_for_machine =
                matches!(self.code.ops[self.pc], Op::Call { .. } | Op::CallBuiltin { .. } | Op::Return { .. });
            if !is_for_machine
                && self.is_current()
                && let mut frame = self.env.bindings_mut()
                && !frame.has_locks()
            {
                self.pc = scalar::run(self.code, self.pc, &mut frame, self.temporaries, &mut self.r.steps_until_check);
            }
            if let Op::Return { from, visibility } = self.code.ops[self.pc] {
                return self.result(from, visibility).map_err(|error| self.locate(error));
            }
            match self.execute() {
                Ok(Flow::Next) => self.pc += 1,
                Ok(Flow::Jump(target)) => self.pc = target as usize,
                Err(error) => self.pc = self.recover(error)?,
            }
        }
    }

    /// False once an operator that the code took for granted has been redefined.
    #[inline(always)]
    fn is_current(&self) -> bool {
        self.code.epoch == Symbol::epoch()
    }

    fn execute(&mut self) -> Result<Flow> {
        self.r.step()?;
        let code = self.code;
        let (to, value) = match code.ops[self.pc] {
            Op::Call { to, site } => {
                let site = &code.calls[site as usize];
                let function = match site.callee {
                    Callee::Named(name) => self.r.find_function(name, self.env)?,
                    Callee::Computed(place) => self.read(place)?,
                };
                let mut args = Vec::with_capacity(site.args.len());
                self.r.promises(&site.args, self.env, &mut args)?;
                (to, self.apply(&function, args)?)
            }
            Op::CallBuiltin { to, site } => (to, self.call_builtin(&code.builtin_calls[site as usize])?),
            Op::Move { to, from } => (to, self.read(from)?),
            Op::Copy { to, from } => (to, self.temporaries[from as usize].clone()),
            Op::Load { to, name } => (to, self.r.variable(name, self.env)?),
            Op::Closure { to, lambda } => (to, code.lambdas[lambda as usize].clone().close(self.env.clone())),
            Op::Arithmetic { op, to, left, right } => (to, self.arithmetic(op, left, right)?),
            Op::Compare { op, to, left, right } => (to, self.compare(op, left, right)?),
            Op::Unary { to, from, .. } => {
                let operand = self.read(from)?;
                (to, self.call_origin([operand])?)
            }
            Op::Element { brackets, to, object, index } => {
                let (object, index) = (self.read(object)?, self.read_subscript(index)?);
                (to, self.index(brackets, object, [index])?)
            }
            Op::Cell { to, object, row, column } => {
                let (object, row, column) =
                    (self.read(object)?, self.read_subscript(row)?, self.read_subscript(column)?);
                (to, self.index(Brackets::Single, object, [row, column])?)
            }
            Op::Member { to, object, name } => (to, self.member(object, name)?),
            _ => return self.execute_for_effect(),
        };
        self.r.signal_pending_warnings(&code.origins[self.pc].expr)?;
        self.write(to, value)?;
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn execute_for_effect(&mut self) -> Result<Flow> {
        let code = self.code;
        match code.ops[self.pc] {
            Op::Force { slot } => _ = self.read_subscript(Place::Variable(slot))?,
            Op::StoreOuter { name, from } => {
                let value = self.read(from)?;
                self.outer_holder(name).assign(name, value)?;
            }
            Op::Update { update } | Op::SetElement { update, .. } | Op::SetCell { update, .. } => {
                self.update(&code.updates[update as usize])?;
                self.r.signal_pending_warnings(&code.origins[self.pc].expr)?;
            }
            Op::Jump { target } => return Ok(Flow::Jump(target)),
            Op::JumpIf { condition, is, target } => {
                return Ok(Flow::jump_if(compare::condition(&self.read(condition)?)? == is, target));
            }
            Op::JumpIfCompare { op, left, right, is, target } => {
                let condition = self.compare(op, left, right)?;
                self.r.signal_pending_warnings(&code.origins[self.pc].expr)?;
                let holds = match condition {
                    Value::Logical(truth) if truth != Logical::Na => truth.is_true(),
                    _ => compare::condition(&condition)?,
                };
                return Ok(Flow::jump_if(holds == is, target));
            }
            Op::ShortCircuit { decisive, to, from, target } => {
                let left = compare::lone_logical(&self.read(from)?, 'x', if decisive { "||" } else { "&&" })?;
                self.temporaries[to as usize] = left.into();
                return Ok(Flow::jump_if(left == decisive.into(), target));
            }
            Op::Conclude { decisive, to, from } => {
                let right = compare::lone_logical(&self.read(from)?, 'y', if decisive { "||" } else { "&&" })?;
                if let Value::Logical(left) = &mut self.temporaries[to as usize] {
                    *left = if decisive { left.or(right) } else { left.and(right) };
                }
            }
            Op::ForStart { state, sequence } => {
                let sequence = match self.read(sequence)? {
                    Value::Call(call) => call.to_list(),
                    sequence if sequence.kind() > Kind::Expression => bail!("invalid for() loop sequence"),
                    sequence if sequence.is_factor() => sequence.defactored(),
                    sequence => sequence,
                };
                self.temporaries[state as usize..][..2].clone_from_slice(&[sequence, 0.into()]);
            }
            Op::ForNext { state, slot, body } => {
                if let [sequence, Value::Integer(done)] = &mut self.temporaries[state as usize..][..2]
                    && (*done as usize) < sequence.len()
                {
                    let element = sequence.item(*done as usize);
                    *done += 1;
                    self.write(Place::Variable(slot), element)?;
                    return Ok(Flow::Jump(body));
                }
                self.temporaries[state as usize] = Value::Null;
            }
            Op::Guard { name, builtin, to, end } => {
                let function = self.r.find_function(name, self.env)?;
                if !matches!(function, Value::Builtin(found) if found == builtin) {
                    let (sites, mut args) = (compile::argument_sites(&self.origin().expr), Vec::new());
                    self.r.promises(&sites, self.env, &mut args)?;
                    let value = self.apply(&function, args)?;
                    self.write(to, value)?;
                    return Ok(Flow::Jump(end));
                }
            }
            Op::Unwind { exit, from } => {
                let env = self.env.clone();
                return Err(Error::from(match exit {
                    Exit::Return(visibility) => Unwind::Return(env, self.result(from, visibility)?),
                    Exit::Break => Unwind::Break(env),
                    Exit::Next => Unwind::Next(env),
                }));
            }
            _ => {}
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn result(&mut self, from: Place, visibility: Visibility) -> Result<Value> {
        let value = self.read(from)?;
        if visibility != Visibility::Inherited {
            self.r.is_visible = visibility == Visibility::Visible;
        }
        Ok(value)
    }

    /// Where to go on after a `break` or `next` that came from a promise. Anything else is passed up.
    #[cold]
    fn recover(&mut self, error: Error) -> Result<usize> {
        let enclosing = self.code.loops.iter().find(|candidate| candidate.body.contains(&(self.pc as u32)));
        match (&*error.0, enclosing) {
            (Unwind::Break(env), Some(enclosing)) if env == self.env => Ok(enclosing.end as usize),
            (Unwind::Next(env), Some(enclosing)) if env == self.env => Ok(enclosing.next as usize),
            _ => Err(self.locate(error)),
        }
    }

    #[cold]
    fn locate(&mut self, error: Error) -> Error {
        let Origin { expr, span } = &self.code.origins[self.pc];
        self.r.locate(error, expr, *span, self.env)
    }

    fn origin(&self) -> &Origin {
        &self.code.origins[self.pc]
    }

    #[inline(always)]
    pub fn read(&mut self, place: Place) -> Result<Value> {
        match place {
            Place::Temporary(i) => Ok(std::mem::take(&mut self.temporaries[i as usize])),
            Place::Constant(i) => Ok(self.code.constants[i as usize].clone()),
            Place::Variable(slot) => self.read_variable(slot as usize),
        }
    }

    fn read_variable(&mut self, slot: usize) -> Result<Value> {
        let held = self.env.bindings().slots[slot].clone();
        match &held {
            Value::Promise(promise) => self.r.force_promise(promise),
            Value::Missing | Value::Unbound | Value::Dots(_) => self.r.variable(self.env.slot_name(slot), self.env),
            _ => Ok(held),
        }
    }

    #[inline(always)]
    fn read_argument(&mut self, place: Place, may_be_empty: bool) -> Result<Value> {
        if may_be_empty { self.read_subscript(place) } else { self.read(place) }
    }

    /// In `function(x, i) x[i]`, a missing `i` is an empty subscript.
    pub fn read_subscript(&mut self, place: Place) -> Result<Value> {
        let is_missing = |held: &Value| held.is_missing() || self.r.stands_for_missing(held);
        match place {
            Place::Variable(slot) if is_missing(&self.env.bindings().slots[slot as usize]) => Ok(Value::Missing),
            _ => self.read(place),
        }
    }

    #[inline(always)]
    fn write(&mut self, place: Place, value: Value) -> Result<()> {
        match place {
            Place::Temporary(i) | Place::Constant(i) => self.temporaries[i as usize].overwrite(value),
            Place::Variable(slot) => {
                if self.env.bindings().has_locks() {
                    self.env.check_assignable(self.env.slot_name(slot as usize))?;
                }
                self.env.bindings_mut().slots[slot as usize].overwrite(value);
            }
        }
        Ok(())
    }

    /// The environment in which `<<-` assigns.
    pub fn outer_holder(&self, name: Symbol) -> Env {
        let holder = self.env.parent().and_then(|parent| parent.holder(name));
        holder.filter(|holder| *holder != self.r.base).unwrap_or_else(|| self.r.global.clone())
    }

    #[inline(always)]
    pub fn apply(&mut self, function: &Value, args: Vec<Arg>) -> Result<Value> {
        self.r.apply(function, args, Caller { call: &self.code.origins[self.pc].expr, env: self.env, method: None })
    }

    /// Makes the call that this op stands for in the ordinary way, with operands that are already
    /// evaluated, so that an S3 method or a redefinition can take it.
    #[inline(never)]
    fn call_origin(&mut self, operands: impl IntoIterator<Item = Value>) -> Result<Value> {
        let Some(call) = self.code.origins[self.pc].expr.as_call() else { bail!("attempt to apply non-function") };
        let function = self.r.find_function(call.function.as_symbol().unwrap_or_else(|| Symbol::new("(")), self.env)?;
        let is_member = call.name() == Some("$");
        let label = |(arg, value): (&Arg, Value)| {
            let has_label = arg.value.is_language() && !value.is_missing() && !(is_member && value.is_character());
            Arg { name: arg.name, value: if has_label { Promise::labelled(arg.value.clone(), value) } else { value } }
        };
        self.apply(&function, call.args.iter().zip(operands).map(label).collect())
    }

    fn call_builtin(&mut self, site: &BuiltinSite) -> Result<Value> {
        let signature = self.r.signature(site.builtin)?;
        let builtin = signature.builtin;
        let deciding = if builtin.dispatch == Dispatch::Operator { 2 } else { 1 };
        let mut arguments = Arguments::empty(&signature);
        for (i, &(name, place, parameter)) in site.args.iter().enumerate() {
            let value = self.read_argument(place, builtin.allows_empty)?;
            if i < deciding && Interpreter::may_dispatch(builtin.dispatch, &value) {
                let mut values = Vec::from_iter(
                    site.args[..i].iter().map(|&(_, _, parameter)| std::mem::take(&mut arguments.values[parameter])),
                );
                values.push(value);
                for &(_, place, _) in &site.args[i + 1..] {
                    values.push(self.read_argument(place, builtin.allows_empty)?);
                }
                return self.call_origin(values);
            }
            arguments.supply(parameter, Arg { name, value });
        }
        self.r
            .run_builtin(&mut arguments, Caller { call: &self.code.origins[self.pc].expr, env: self.env, method: None })
    }

    fn member(&mut self, object: Place, name: Symbol) -> Result<Value> {
        let object = self.read(object)?;
        if !self.is_current() || self.r.method_for("$", &object, self.env)?.is_some() {
            return self.call_origin([object, name.as_str().into()]);
        }
        let member = self.r.member(&object, name.as_str())?;
        if member.is_null() {
            self.r.suspect(Trap::AbsentMember(&object, name), &self.code.origins[self.pc].expr);
        }
        Ok(member)
    }

    /// Scalars come here too, when one of them was a promise that had yet to be forced.
    fn arithmetic(&mut self, op: Arithmetic, left: Place, right: Place) -> Result<Value> {
        let (left, right) = (self.read(left)?, self.read(right)?);
        match scalar::arithmetic(op, &left, &right) {
            _ if !self.is_current() || left.is_object() || right.is_object() => self.call_origin([left, right]),
            Some(result) => Ok(result.into()),
            None => op.apply(left, right),
        }
    }

    fn compare(&mut self, op: Comparison, left: Place, right: Place) -> Result<Value> {
        let (left, right) = (self.read(left)?, self.read(right)?);
        if let Some(holds) = scalar::compare(op, &left, &right).filter(|_| self.is_current()) {
            return Ok(holds.into());
        }
        let trap = match op {
            Comparison::Equal | Comparison::NotEqual => {
                (left.len() > right.len()).then_some(Trap::Equality(&left, &right))
            }
            _ => (left.is_character() && right.is_numeric()).then_some(Trap::TextOrder(&left)),
        };
        if let Some(trap) = trap {
            self.r.suspect(trap, &self.code.origins[self.pc].expr);
        }
        let is_plain = self.is_current() && !left.is_object() && !right.is_object();
        if is_plain { op.apply(&left, &right) } else { self.call_origin([left, right]) }
    }

    fn index<const N: usize>(&mut self, brackets: Brackets, object: Value, subscripts: [Value; N]) -> Result<Value> {
        if let (Brackets::Double, &[Value::Integer(i @ 1..)], Some(items)) =
            (brackets, &subscripts[..], object.slice::<Value>())
            && let Some(item) = items.get(i as usize - 1).filter(|_| self.is_current() && !object.is_object())
        {
            return Ok(item.clone());
        }
        let method = self.r.method_for(brackets.getter(), &object, self.env)?;
        if let (Some(Value::Builtin(_)), Some(frame), [row, column]) = (&method, Frame::view(&object), &subscripts[..])
            && let Some((i, j)) = frame.locate(row, column)
        {
            return Ok(frame.columns[j].item(i));
        }
        match brackets {
            _ if method.is_some() || !self.is_current() => self.call_origin(std::iter::once(object).chain(subscripts)),
            Brackets::Single => extract::subset(&object, &subscripts, true),
            Brackets::Double => self.r.element(&object, &subscripts),
        }
    }
}

impl Interpreter {
    /// `x$name`, with no S3 dispatch.
    pub fn member(&mut self, x: &Value, name: &str) -> Result<Value> {
        match x {
            Value::Env(env) => self.force(Symbol::existing(name).and_then(|name| env.get(name)).into()),
            _ => extract::member(x, name),
        }
    }

    /// `x[[...]]`, with no S3 dispatch.
    pub fn element(&mut self, x: &Value, subscripts: &[Value]) -> Result<Value> {
        match (x, subscripts.first().and_then(Value::as_str)) {
            (Value::Env(_), Some(name)) => self.member(x, name),
            (Value::Env(_), None) => bail!("wrong arguments for subsetting an environment"),
            _ => extract::element(x, subscripts),
        }
    }
}
