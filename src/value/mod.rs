//! R's values, and the engines that work on them without running any R code.
//!
//! Values are reference counted and copied on write. A factor, a data frame or a fit is an
//! ordinary vector with attributes, read through a typed view such as [`Frame`] or [`Factor`].

pub mod arithmetic;
mod attributes;
pub mod code;
pub mod coerce;
pub mod combine;
pub mod compare;
pub mod cycles;
pub mod deparse;
pub mod digits;
mod element;
mod environment;
mod error;
pub mod extract;
mod factor;
mod frame;
pub mod group;
mod identical;
mod language;
pub mod order;
pub mod parallel;
pub mod recycle;
pub mod replace;
pub mod subscript;
mod symbol;
mod vector;
pub mod warning;

pub use attributes::Attributes;
pub use element::{Element, Logical, NA_INTEGER, NA_REAL, Str, is_na_real};
pub use environment::{Bindings, Env, Layout, WeakEnv};
pub use error::{Error, ErrorKind, Failure, Result, Unwind};
pub(crate) use error::{bail, ensure, error};
pub use factor::Factor;
pub use frame::Frame;
pub use language::{Arg, BuiltinId, Call, Closure, Lambda, Parameter, Promise, Thunk};
pub use symbol::Symbol;
pub(crate) use symbol::symbol;
pub(crate) use vector::with_elements;
pub use vector::{Data, MAX_LENGTH, Vector, View, checked_length};
pub use warning::warn;

use std::rc::Rc;

/// Any R object. The three scalar variants are vectors of length one with no attributes, held
/// inline so that scalar code never allocates. [`Value::view`] hides the difference.
#[derive(Clone, Debug, Default)]
// With a whole word for the tag, a value moves as two words rather than as odd bytes.
#[repr(u64)]
pub enum Value {
    #[default]
    Null,
    Logical(Logical),
    Integer(i32),
    Double(f64),
    Symbol(Symbol),
    Builtin(BuiltinId),
    /// The empty argument, as in `x[1, ]`.
    Missing,
    /// A slot of an environment that holds no variable. R code never sees it.
    Unbound,
    Vector(Rc<Vector>),
    Call(Rc<Call>),
    Closure(Rc<Closure>),
    Env(Env),
    /// An argument that is evaluated when first used.
    Promise(Rc<Promise>),
    /// What `...` is bound to.
    Dots(Rc<Vec<Arg>>),
}

const _: () = assert!(size_of::<Value>() == 16 && size_of::<Result<Value>>() == 16);

/// What `typeof` tells. The vector kinds come in the order in which they coerce.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Null,
    Logical,
    Integer,
    Double,
    Character,
    List,
    Expression,
    Symbol,
    Language,
    Closure,
    Builtin,
    Environment,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Null => "NULL",
            Kind::Logical => "logical",
            Kind::Integer => "integer",
            Kind::Double => "double",
            Kind::Character => "character",
            Kind::List => "list",
            Kind::Expression => "expression",
            Kind::Symbol => "symbol",
            Kind::Language => "language",
            // Nearly all of what is built in here is a closure in R.
            Kind::Closure | Kind::Builtin => "closure",
            Kind::Environment => "environment",
        }
    }

    /// What `mode` tells.
    pub fn mode(self) -> &'static str {
        match self {
            Kind::Integer | Kind::Double => "numeric",
            Kind::Symbol => "name",
            Kind::Language => "call",
            Kind::Closure | Kind::Builtin => "function",
            other => other.name(),
        }
    }
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Value::Null | Value::Unbound => Kind::Null,
            Value::Logical(_) => Kind::Logical,
            Value::Integer(_) => Kind::Integer,
            Value::Double(_) => Kind::Double,
            Value::Vector(vector) => vector.kind(),
            Value::Symbol(_) | Value::Missing => Kind::Symbol,
            Value::Call(_) | Value::Promise(_) | Value::Dots(_) => Kind::Language,
            Value::Closure(_) => Kind::Closure,
            Value::Builtin(_) => Kind::Builtin,
            Value::Env(_) => Kind::Environment,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Value::Missing)
    }

    pub fn is_atomic(&self) -> bool {
        (Kind::Logical..=Kind::Character).contains(&self.kind())
    }

    /// A list or an expression vector.
    pub fn is_list(&self) -> bool {
        matches!(self.kind(), Kind::List | Kind::Expression)
    }

    /// An atomic vector or a list, whatever its attributes.
    pub fn is_vector(&self) -> bool {
        (Kind::Logical..=Kind::Expression).contains(&self.kind())
    }

    /// Integers or doubles that are not a factor's codes.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind(), Kind::Integer | Kind::Double) && !self.is_factor()
    }

    /// Numeric or logical: what arithmetic accepts.
    pub fn is_number_like(&self) -> bool {
        self.kind() == Kind::Logical || self.is_numeric()
    }

    pub fn is_character(&self) -> bool {
        self.kind() == Kind::Character
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Value::Closure(_) | Value::Builtin(_))
    }

    /// Whether evaluating the value does anything but give it back.
    pub fn is_language(&self) -> bool {
        matches!(self.kind(), Kind::Symbol | Kind::Language)
    }

    /// Plain assignment, but with no call to the destructor when there is nothing to free.
    #[inline(always)]
    pub fn overwrite(&mut self, value: Value) {
        if let Value::Null
        | Value::Logical(_)
        | Value::Integer(_)
        | Value::Double(_)
        | Value::Missing
        | Value::Unbound = self
        {
            std::mem::forget(std::mem::replace(self, value));
        } else {
            *self = value;
        }
    }

    /// `None` for `NULL`.
    pub fn non_null(self) -> Option<Value> {
        (!self.is_null()).then_some(self)
    }
}
