//! The inner loop: ops that need only the current frame, plain numbers and plain vectors.
//!
//! The frame stays borrowed while these run. An op that needs more, such as a call, an attribute
//! or an `NA`, is left untouched for [`super::machine`], which gives every op its full meaning.

use crate::value::arithmetic::Arithmetic;
use crate::value::code::{Brackets, Code, Label, Op, Place, Unary};
use crate::value::compare::Comparison;
use crate::value::{Bindings, Data, Logical, NA_INTEGER, Value, Vector};
use std::rc::Rc;

/// Runs from `pc` for as long as it can, and gives the op at which it stopped.
/// Each jump uses up one of `steps`, so that an endless loop can be interrupted.
#[inline(always)]
pub(super) fn run(
    code: &Code,
    mut pc: usize,
    frame: &mut Bindings,
    temporaries: &mut [Value],
    steps: &mut u32,
) -> usize {
    let mut registers = Registers { frame, temporaries, constants: &code.constants };
    loop {
        match registers.execute(&code.ops[pc], *steps > 0) {
            Some(Flow::Next) => pc += 1,
            Some(Flow::Jump(target)) => (pc, *steps) = (target as usize, *steps - 1),
            None => return pc,
        }
    }
}

pub(super) enum Flow {
    Next,
    Jump(Label),
}

impl Flow {
    #[inline(always)]
    pub(super) fn jump_if(condition: bool, target: Label) -> Flow {
        if condition { Flow::Jump(target) } else { Flow::Next }
    }
}

struct Registers<'a> {
    frame: &'a mut Bindings,
    temporaries: &'a mut [Value],
    constants: &'a [Value],
}

impl Registers<'_> {
    /// `None`, with nothing changed, if the op is beyond this loop.
    #[inline(always)]
    fn execute(&mut self, op: &Op, may_jump: bool) -> Option<Flow> {
        match *op {
            Op::Move { to, from } => {
                let value = match from {
                    Place::Temporary(i) => std::mem::take(&mut self.temporaries[i as usize]),
                    _ => self.raw(from).settled()?.clone(),
                };
                self.set(to, value);
            }
            Op::Force { slot } => _ = self.frame.slots[slot as usize].settled()?,
            Op::Load { to, name } => {
                let found = self.frame.get(name).cloned().or_else(|| self.frame.parent.as_ref()?.find(name))?;
                self.set(to, found.settled()?.clone());
            }
            Op::Arithmetic { op, to, left, right } => self.arithmetic(op, to, left, right)?,
            Op::Compare { op, to, left, right } => self.set(to, self.compare(op, left, right)?.into()),
            Op::Unary { op, to, from } => {
                let result = unary(op, self.get(from))?;
                self.release(from);
                self.set(to, result);
            }
            Op::Element { brackets, to, object, index } => {
                let element = element(plain_vector(self.get(object))?, self.position(index)?, brackets)?;
                self.release(object);
                self.set(to, element);
            }
            Op::Cell { to, object, row, column } => {
                let Value::Vector(matrix) = self.get(object) else { return None };
                let cell = element(
                    matrix,
                    cell_position(matrix, self.position(row)?, self.position(column)?)?,
                    Brackets::Single,
                )?;
                self.release(object);
                self.set(to, cell);
            }
            Op::SetElement { slot, index, value, .. } => {
                let (position, value) = (self.position(index)?, scalar(self.get(value))?);
                let vector =
                    unshared(&mut self.frame.slots[slot as usize]).filter(|vector| vector.attributes.is_empty())?;
                set_element(vector, position, value)?;
            }
            Op::SetCell { slot, row, column, value, .. } => {
                let (row, column, value) = (self.position(row)?, self.position(column)?, scalar(self.get(value))?);
                let matrix = unshared(&mut self.frame.slots[slot as usize])?;
                set_element(matrix, cell_position(matrix, row, column)?, value)?;
            }
            Op::Guard { name, .. } if !name.is_shadowed() => {}
            Op::Conclude { decisive, to, from } => {
                let (left, right) = (self.truth(Place::Temporary(to))?, self.truth(from)?);
                self.set(Place::Temporary(to), if decisive { left || right } else { left && right }.into());
            }
            _ if !may_jump => return None,
            Op::Jump { target } => return Some(Flow::Jump(target)),
            Op::JumpIf { condition, is, target } => return Some(Flow::jump_if(self.truth(condition)? == is, target)),
            Op::JumpIfCompare { op, left, right, is, target } => {
                return Some(Flow::jump_if(self.compare(op, left, right)? == is, target));
            }
            Op::ShortCircuit { decisive, to, from, target } => {
                let truth = self.truth(from)?;
                self.set(Place::Temporary(to), truth.into());
                return Some(Flow::jump_if(truth == decisive, target));
            }
            Op::ForNext { state, slot, body } => {
                let [Value::Vector(sequence), Value::Integer(done)] = &mut self.temporaries[state as usize..][..2]
                else {
                    return None;
                };
                let element = element(sequence, *done as usize, Brackets::Double)?;
                *done += 1;
                self.set(Place::Variable(slot), element);
                return Some(Flow::Jump(body));
            }
            _ => return None,
        }
        Some(Flow::Next)
    }

    #[inline(always)]
    fn arithmetic(&mut self, op: Arithmetic, to: Place, left: Place, right: Place) -> Option<()> {
        let result = match (self.get(left), self.get(right)) {
            (&Value::Double(a), &Value::Double(b)) => op.on_doubles(a, b),
            (&Value::Integer(a), &Value::Integer(b)) if op.keeps_integers() => {
                self.set(to, op.on_integers(a, b)?.into());
                return Some(());
            }
            (Value::Logical(_), Value::Integer(_) | Value::Logical(_)) | (Value::Integer(_), Value::Logical(_)) => {
                return None;
            }
            (a, b) => op.on_doubles(number(a)?, number(b)?),
        };
        self.set(to, result.into());
        Some(())
    }

    #[inline(always)]
    fn compare(&self, op: Comparison, left: Place, right: Place) -> Option<bool> {
        let (a, b) = (number(self.get(left))?, number(self.get(right))?);
        (!a.is_nan() && !b.is_nan()).then(|| op.holds(a, b))
    }

    #[inline(always)]
    fn truth(&self, place: Place) -> Option<bool> {
        if let Value::Logical(truth) = self.get(place) { truth.get() } else { None }
    }

    /// A positive subscript, counted from 0.
    #[inline(always)]
    fn position(&self, place: Place) -> Option<usize> {
        match *self.get(place) {
            Value::Integer(i) if i >= 1 => Some(i as usize - 1),
            Value::Double(i) if i >= 1.0 => Some(i as u32 as usize - 1),
            _ => None,
        }
    }

    #[inline(always)]
    fn raw(&self, place: Place) -> &Value {
        match place {
            Place::Variable(i) => &self.frame.slots[i as usize],
            Place::Temporary(i) => &self.temporaries[i as usize],
            Place::Constant(i) => &self.constants[i as usize],
        }
    }

    /// The value, seen through a promise that has been kept.
    #[inline(always)]
    fn get(&self, place: Place) -> &Value {
        let value = self.raw(place);
        if let Value::Promise(promise) = value { promise.value().unwrap_or(value) } else { value }
    }

    #[inline(always)]
    fn set(&mut self, place: Place, value: Value) {
        let target = match place {
            Place::Variable(i) => &mut self.frame.slots[i as usize],
            Place::Temporary(i) | Place::Constant(i) => &mut self.temporaries[i as usize],
        };
        target.overwrite(value);
    }

    /// Lets go of a vector in a temporary, so that its variable can still change it in place.
    #[inline(always)]
    fn release(&mut self, place: Place) {
        if let Place::Temporary(_) = place {
            self.set(place, Value::Null);
        }
    }
}

/// A scalar as a double, unless it is an integer or logical `NA`.
#[inline(always)]
fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Double(x) => Some(x),
        Value::Integer(x) if x != NA_INTEGER => Some(x.into()),
        Value::Logical(x) => x.get().map(f64::from),
        _ => None,
    }
}

#[inline(always)]
fn scalar(value: &Value) -> Option<Value> {
    match *value {
        Value::Double(x) => Some(x.into()),
        Value::Integer(x) => Some(x.into()),
        Value::Logical(x) => Some(x.into()),
        _ => None,
    }
}

#[inline(always)]
fn unary(op: Unary, x: &Value) -> Option<Value> {
    Some(match (op, x) {
        (Unary::Negate, &Value::Double(x)) => (-x).into(),
        (Unary::Negate, &Value::Integer(x)) => x.wrapping_neg().into(),
        (Unary::Not, &Value::Logical(x)) => (!x).into(),
        (Unary::Sqrt, x) => number(x).filter(|&x| x >= 0.0)?.sqrt().into(),
        (Unary::Abs, &Value::Double(x)) => x.abs().into(),
        (Unary::Abs, &Value::Integer(x)) => x.wrapping_abs().into(),
        (Unary::Floor, &Value::Double(x)) => x.floor().into(),
        (Unary::Length, x) => plain_vector(x)?.data.len().into(),
        _ => return None,
    })
}

#[inline(always)]
fn plain_vector(value: &Value) -> Option<&Vector> {
    if let Value::Vector(vector) = value { vector.attributes.is_empty().then_some(vector) } else { None }
}

#[inline(always)]
fn unshared(value: &mut Value) -> Option<&mut Vector> {
    if let Value::Vector(vector) = value { Rc::get_mut(vector) } else { None }
}

/// The position of a cell in a matrix that has no attribute but `dim`.
#[inline(always)]
fn cell_position(matrix: &Vector, row: usize, column: usize) -> Option<usize> {
    let Value::Vector(dim) = matrix.attributes.only("dim")? else { return None };
    let Data::Integer(dim) = &dim.data else { return None };
    let &[rows, columns] = &dim[..] else { return None };
    (row < rows as usize && column < columns as usize).then(|| row + column * rows as usize)
}

#[inline(always)]
fn element(vector: &Vector, position: usize, brackets: Brackets) -> Option<Value> {
    match &vector.data {
        Data::Double(xs) => xs.get(position).map(|&x| x.into()),
        Data::Integer(xs) => xs.get(position).map(|&x| x.into()),
        Data::Logical(xs) => xs.get(position).map(|&x| x.into()),
        Data::Range { start, len, .. } => {
            (position < *len as usize).then(|| start.wrapping_add(position as i32).into())
        }
        Data::Character(xs) => xs.get(position).map(|x| x.clone().into()),
        Data::List(items) if brackets == Brackets::Double => items.get(position).cloned(),
        _ => None,
    }
}

#[inline(always)]
fn set_element(vector: &mut Vector, position: usize, value: Value) -> Option<()> {
    fn store<T>(elements: &mut Vec<T>, position: usize, element: T) -> Option<()> {
        match elements.get_mut(position) {
            Some(slot) => *slot = element,
            None => return (position == elements.len()).then(|| elements.push(element)),
        }
        Some(())
    }
    match (&mut vector.data, &value) {
        (Data::Double(xs), value) => store(xs, position, number(value)?),
        (Data::Integer(xs), &Value::Integer(x)) => store(xs, position, x),
        (Data::Logical(xs), &Value::Logical(x)) => store::<Logical>(xs, position, x),
        _ => None,
    }
}
