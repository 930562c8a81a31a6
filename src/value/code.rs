//! Compiled code: the instructions of the register machine.
//!
//! The types live here because closures and promises hold code. `eval` writes and runs it.

use super::arithmetic::Arithmetic;
use super::compare::Comparison;
use super::{BuiltinId, Lambda, Layout, Symbol, Thunk, Value};
use crate::syntax::Span;
use std::rc::Rc;

#[derive(Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// The expression that each op came from, for errors and for S3 methods.
    pub origins: Vec<Origin>,
    pub constants: Vec<Value>,
    pub lambdas: Vec<Rc<Lambda>>,
    pub calls: Vec<CallSite>,
    pub builtin_calls: Vec<BuiltinSite>,
    pub updates: Vec<Update>,
    /// Inner loops first.
    pub loops: Vec<Loop>,
    pub temporaries: usize,
    /// See [`Symbol::epoch`].
    pub epoch: u32,
}

#[derive(Debug)]
pub struct CompiledFunction {
    /// The parameters come first.
    pub layout: Rc<Layout>,
    pub names: Vec<Symbol>,
    pub dots: Option<usize>,
    /// What each parameter gets when no argument is given.
    pub defaults: Vec<Argument>,
    pub code: Code,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub expr: Value,
    pub span: Span,
}

/// Where an op reads or writes a value, in place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// A slot of the environment.
    Variable(u32),
    /// A register of this run of the code. Reading it uses it up.
    Temporary(u32),
    Constant(u32),
}

/// The index of an op.
pub type Label = u32;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        to: Place,
        from: Place,
    },
    /// Copies a temporary without using it up.
    Copy {
        to: Place,
        from: u32,
    },
    /// Evaluates a variable now, so that `a + b * 2` forces `a` before `b`.
    Force {
        slot: u32,
    },
    /// Reads a variable that has no slot here.
    Load {
        to: Place,
        name: Symbol,
    },
    /// `name <<- from`
    StoreOuter {
        name: Symbol,
        from: Place,
    },
    Arithmetic {
        op: Arithmetic,
        to: Place,
        left: Place,
        right: Place,
    },
    Compare {
        op: Comparison,
        to: Place,
        left: Place,
        right: Place,
    },
    /// A builtin of one argument, which the machine can work out itself for a scalar.
    Unary {
        op: Unary,
        to: Place,
        from: Place,
    },
    /// `object[index]`, or `object[[index]]`.
    Element {
        brackets: Brackets,
        to: Place,
        object: Place,
        index: Place,
    },
    /// `object[row, column]`
    Cell {
        to: Place,
        object: Place,
        row: Place,
        column: Place,
    },
    /// `object$name`
    Member {
        to: Place,
        object: Place,
        name: Symbol,
    },
    /// An assignment to part of a variable, such as `names(x)[2] <- value`.
    Update {
        update: u32,
    },
    /// An `Update` of the form `x[index] <- value`, spelt out so that it can be done at once.
    SetElement {
        slot: u32,
        index: Place,
        value: Place,
        update: u32,
    },
    /// Likewise for `x[row, column] <- value`.
    SetCell {
        slot: u32,
        row: Place,
        column: Place,
        value: Place,
        update: u32,
    },
    Jump {
        target: Label,
    },
    JumpIf {
        condition: Place,
        is: bool,
        target: Label,
    },
    /// A comparison and a `JumpIf` in one.
    JumpIfCompare {
        op: Comparison,
        left: Place,
        right: Place,
        is: bool,
        target: Label,
    },
    /// The left side of `&&` or `||`: puts it in `to`, and jumps if it is `decisive`.
    ShortCircuit {
        decisive: bool,
        to: u32,
        from: Place,
        target: Label,
    },
    /// The right side, combined with the left side in `to`.
    Conclude {
        decisive: bool,
        to: u32,
        from: Place,
    },
    /// Puts the sequence in the temporary `state`, and a counter in the next one.
    ForStart {
        state: u32,
        sequence: Place,
    },
    /// Binds the next element and jumps to the body, unless there is none.
    ForNext {
        state: u32,
        slot: u32,
        body: Label,
    },
    Closure {
        to: Place,
        lambda: u32,
    },
    /// Goes on if `name` means this builtin, whose arguments are evaluated in line after this op.
    /// Otherwise it calls what the name does mean, and jumps to `end`.
    Guard {
        name: Symbol,
        builtin: BuiltinId,
        to: Place,
        end: Label,
    },
    CallBuiltin {
        to: Place,
        site: u32,
    },
    Call {
        to: Place,
        site: u32,
    },
    Return {
        from: Place,
        visibility: Visibility,
    },
    /// `return`, `break` and `next` where they leave a promise or an `eval`.
    Unwind {
        exit: Exit,
        from: Place,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brackets {
    Single,
    Double,
}

impl Brackets {
    pub fn getter(self) -> &'static str {
        if self == Brackets::Single { "[" } else { "[[" }
    }

    pub fn setter(self) -> &'static str {
        if self == Brackets::Single { "[<-" } else { "[[<-" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
    Sqrt,
    Abs,
    Floor,
    Length,
}

/// Whether a result is printed when it reaches the top level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    Visible,
    Invisible,
    /// As the function just called left it.
    Inherited,
}

#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Return(Visibility),
    Break,
    Next,
}

#[derive(Debug)]
pub struct Loop {
    pub body: std::ops::Range<Label>,
    pub next: Label,
    pub end: Label,
}

#[derive(Debug)]
pub struct CallSite {
    pub callee: Callee,
    pub args: Vec<(Option<Symbol>, Argument)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Named(Symbol),
    Computed(Place),
}

/// How to make one argument of a call.
#[derive(Debug)]
pub enum Argument {
    Constant(Value),
    Promise(Rc<Thunk>),
    /// The caller's own `...`.
    Dots,
}

/// A call whose arguments were matched to a builtin's parameters when it was compiled.
#[derive(Debug)]
pub struct BuiltinSite {
    pub builtin: BuiltinId,
    /// Each argument's name and value, and the parameter that takes it.
    pub args: Vec<(Option<Symbol>, Place, usize)>,
}

#[derive(Debug)]
pub struct Update {
    pub variable: Symbol,
    /// `<<-` rather than `<-`.
    pub is_outer: bool,
    /// From the variable inwards: `d$a[i]` is a member, then an index.
    pub steps: Vec<Step>,
    pub value: Place,
}

#[derive(Debug)]
pub enum Step {
    Member(Symbol),
    Index(Brackets, Vec<Place>),
    /// `name(x, args)`, which is replaced by calling `setter`.
    Function {
        getter: Symbol,
        setter: Symbol,
        args: Vec<(Option<Symbol>, Argument)>,
    },
}
