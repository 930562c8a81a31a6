//! The inner loop: ops that need only the current frame, plain numbers and plain vectors.
//!
//! The frame stays borrowed while these run. An op that needs more, such as a call, an attribute
//! or an `NA`, is left untouched for [`super::machine`], which gives every op its full meaning.

use crate::value::arithmetic::Arithmetic;
use crate::value::code::{Code, Label, Op, Place, Unary};
use crate::value::compare::Comparison;
use crate::value::{Bindings, Data, Env, Logical, NA_INTEGER, Symbol, Value, Vector};
use std::rc::Rc;

/// Runs from `pc` for as long as it can, and gives the op at which it stopped.
/// Each jump uses up one of `steps`, so that an endless loop can be interrupted.
#[inline(never)]
pub(super) fn run(
    code: &Code,
    mut pc: usize,
    frame: &mut Bindings,
    temporaries: &mut [Value],
    steps: &mut u32,
) -> usize {
    let (variables, outside) = frame.slots_and_outside();
    let mut registers = Registers { variables, outside, temporaries, constants: &code.constants };
    let (ops, mut steps_left) = (&code.ops[..], *steps);
    while let Some(flow) = registers.execute(&ops[pc]) {
        match flow {
            Flow::Next => pc += 1,
            Flow::Jump(target) => {
                (pc, steps_left) = (target as usize, steps_left.saturating_sub(1));
                if steps_left == 0 {
                    break;
                }
            }
        }
    }
    *steps = steps_left;
    pc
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

/// A value that needs no destructor, and so can stay in the processor's registers.
#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Logical(Logical),
    Integer(i32),
    Double(f64),
}

impl Scalar {
    #[inline(always)]
    fn of(value: &Value) -> Option<Scalar> {
        match *value {
            Value::Double(x) => Some(Scalar::Double(x)),
            Value::Integer(x) => Some(Scalar::Integer(x)),
            Value::Logical(x) => Some(Scalar::Logical(x)),
            _ => None,
        }
    }
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(scalar: Scalar) -> Value {
        match scalar {
            Scalar::Logical(x) => x.into(),
            Scalar::Integer(x) => x.into(),
            Scalar::Double(x) => x.into(),
        }
    }
}

struct Registers<'a> {
    variables: &'a mut [Value],
    /// Where to look for a variable that has no slot, if it cannot be in this frame.
    outside: Option<&'a Env>,
    temporaries: &'a mut [Value],
    constants: &'a [Value],
}

impl Registers<'_> {
    /// `None`, with nothing changed, if the op is beyond this loop.
    #[inline(always)]
    fn execute(&mut self, op: &Op) -> Option<Flow> {
        match *op {
            Op::Move { to, from } if let Some(x) = Scalar::of(self.get(from)) => self.store(to, x),
            Op::Move { to, from } => self.move_value(to, from)?,
            Op::Force { slot } => _ = self.variables[slot as usize].settled()?,
            Op::Load { to, name } => self.load(to, name)?,
            Op::Arithmetic { op, to, left, right } => self.store(to, arithmetic(op, self.get(left), self.get(right))?),
            Op::Compare { op, to, left, right } => {
                self.store(to, Scalar::Logical(compare(op, self.get(left), self.get(right))?.into()));
            }
            Op::Unary { op, to, from } => {
                let result = unary(op, self.get(from))?;
                self.release(from);
                self.store(to, result);
            }
            Op::Element { to, object, index, .. } => {
                let element = element(plain_vector(self.get(object))?, self.position(index)?)?;
                self.release(object);
                self.store(to, element);
            }
            Op::Cell { to, object, row, column } => {
                let Value::Vector(matrix) = self.get(object) else { return None };
                let cell = element(matrix, cell_position(matrix, self.position(row)?, self.position(column)?)?)?;
                self.release(object);
                self.store(to, cell);
            }
            Op::SetElement { slot, index, value, .. } => {
                let (position, value) = (self.position(index)?, Scalar::of(self.get(value))?);
                let vector =
                    unshared(&mut self.variables[slot as usize]).filter(|vector| vector.attributes.is_empty())?;
                set_element(vector, position, value)?;
            }
            Op::SetCell { slot, row, column, value, .. } => {
                let (row, column, value) = (self.position(row)?, self.position(column)?, Scalar::of(self.get(value))?);
                let matrix = unshared(&mut self.variables[slot as usize])?;
                set_element(matrix, cell_position(matrix, row, column)?, value)?;
            }
            Op::Guard { name, .. } if !name.is_shadowed() => {}
            Op::Conclude { decisive, to, from } => {
                let (left, right) = (self.truth(Place::Temporary(to))?, self.truth(from)?);
                self.store(
                    Place::Temporary(to),
                    Scalar::Logical(if decisive { left || right } else { left && right }.into()),
                );
            }
            Op::Jump { target } => return Some(Flow::Jump(target)),
            Op::JumpIf { condition, is, target } => return Some(Flow::jump_if(self.truth(condition)? == is, target)),
            Op::JumpIfCompare { op, left, right, is, target } => {
                return Some(Flow::jump_if(compare(op, self.get(left), self.get(right))? == is, target));
            }
            Op::ShortCircuit { decisive, to, from, target } => {
                let truth = self.truth(from)?;
                self.store(Place::Temporary(to), Scalar::Logical(truth.into()));
                return Some(Flow::jump_if(truth == decisive, target));
            }
            Op::ForNext { state, slot, body } => {
                let [Value::Vector(sequence), Value::Integer(done)] = &mut self.temporaries[state as usize..][..2]
                else {
                    return None;
                };
                let element = element(sequence, *done as usize)?;
                *done += 1;
                self.store(Place::Variable(slot), element);
                return Some(Flow::Jump(body));
            }
            _ => return None,
        }
        Some(Flow::Next)
    }

    #[inline(never)]
    fn move_value(&mut self, to: Place, from: Place) -> Option<()> {
        *self.target(to) = match from {
            Place::Temporary(i) => std::mem::take(&mut self.temporaries[i as usize]),
            _ => self.get(from).settled()?.clone(),
        };
        Some(())
    }

    #[inline(never)]
    fn load(&mut self, to: Place, name: Symbol) -> Option<()> {
        *self.target(to) = self.outside?.find(name)?.settled()?.clone();
        Some(())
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
            Place::Variable(i) => &self.variables[i as usize],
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
    fn target(&mut self, place: Place) -> &mut Value {
        match place {
            Place::Variable(i) => &mut self.variables[i as usize],
            Place::Temporary(i) | Place::Constant(i) => &mut self.temporaries[i as usize],
        }
    }

    /// In a loop the target usually holds the same type already, and only the number has to be stored.
    #[inline(always)]
    fn store(&mut self, place: Place, scalar: Scalar) {
        #[cold]
        #[inline(never)]
        fn replace(target: &mut Value, x: impl Into<Value>) {
            *target = x.into();
        }
        match (scalar, self.target(place)) {
            (Scalar::Double(x), Value::Double(old)) => *old = x,
            (Scalar::Double(x), target) => replace(target, x),
            (Scalar::Integer(x), Value::Integer(old)) => *old = x,
            (Scalar::Integer(x), target) => replace(target, x),
            (Scalar::Logical(x), Value::Logical(old)) => *old = x,
            (Scalar::Logical(x), target) => replace(target, x),
        }
    }

    /// Lets go of a vector in a temporary, so that its variable can still change it in place.
    #[inline(always)]
    fn release(&mut self, place: Place) {
        if let Place::Temporary(_) = place {
            self.target(place).overwrite(Value::Null);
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

/// The result, unless the operands are not plain scalars or there would be a warning.
#[inline(always)]
pub(super) fn arithmetic(op: Arithmetic, left: &Value, right: &Value) -> Option<Scalar> {
    Some(match (left, right) {
        (&Value::Double(a), &Value::Double(b)) => Scalar::Double(op.on_doubles(a, b)),
        (&Value::Integer(a), &Value::Integer(b)) if op.keeps_integers() => Scalar::Integer(op.on_integers(a, b)?),
        (Value::Logical(_), Value::Integer(_) | Value::Logical(_)) | (Value::Integer(_), Value::Logical(_)) => {
            return None;
        }
        _ => Scalar::Double(op.on_doubles(number(left)?, number(right)?)),
    })
}

/// The answer, unless the operands are not plain scalars or it would be `NA`.
#[inline(always)]
pub(super) fn compare(op: Comparison, left: &Value, right: &Value) -> Option<bool> {
    let (a, b) = (number(left)?, number(right)?);
    (!a.is_nan() && !b.is_nan()).then(|| op.holds(a, b))
}

#[inline(always)]
fn unary(op: Unary, x: &Value) -> Option<Scalar> {
    Some(match (op, x) {
        (Unary::Negate, &Value::Double(x)) => Scalar::Double(-x),
        (Unary::Negate, &Value::Integer(x)) => Scalar::Integer(x.wrapping_neg()),
        (Unary::Not, &Value::Logical(x)) => Scalar::Logical(!x),
        (Unary::Sqrt, x) => Scalar::Double(number(x).filter(|&x| x >= 0.0)?.sqrt()),
        (Unary::Abs, &Value::Double(x)) => Scalar::Double(x.abs()),
        (Unary::Abs, &Value::Integer(x)) => Scalar::Integer(x.wrapping_abs()),
        (Unary::Floor, &Value::Double(x)) => Scalar::Double(x.floor()),
        (Unary::Length, x) => Scalar::Integer(plain_vector(x)?.data.len().try_into().ok()?),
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
fn element(vector: &Vector, position: usize) -> Option<Scalar> {
    match &vector.data {
        Data::Double(xs) => xs.get(position).map(|&x| Scalar::Double(x)),
        Data::Range { start, len, .. } => {
            (position < *len as usize).then(|| Scalar::Integer(start.wrapping_add(position as i32)))
        }
        Data::Integer(xs) => xs.get(position).map(|&x| Scalar::Integer(x)),
        Data::Logical(xs) => xs.get(position).map(|&x| Scalar::Logical(x)),
        _ => None,
    }
}

#[inline(always)]
fn set_element(vector: &mut Vector, position: usize, value: Scalar) -> Option<()> {
    fn store<T>(elements: &mut Vec<T>, position: usize, element: T) -> Option<()> {
        match elements.get_mut(position) {
            Some(slot) => *slot = element,
            None => return (position == elements.len()).then(|| elements.push(element)),
        }
        Some(())
    }
    match (&mut vector.data, value) {
        (Data::Double(xs), Scalar::Double(x)) => store(xs, position, x),
        (Data::Double(xs), Scalar::Integer(x)) if x != NA_INTEGER => store(xs, position, x.into()),
        (Data::Integer(xs), Scalar::Integer(x)) => store(xs, position, x),
        (Data::Logical(xs), Scalar::Logical(x)) => store(xs, position, x),
        _ => None,
    }
}
