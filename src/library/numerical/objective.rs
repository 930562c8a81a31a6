//! The user's function, as the numerical methods call it.

use crate::library::prelude::*;

/// A function of its first argument, with the others fixed.
pub struct Objective {
    function: Value,
    fixed: Vec<Arg>,
}

impl Objective {
    pub fn new(r: &mut Interpreter, function: &Value, fixed: &LazyDots) -> Result<Objective> {
        Ok(Objective { function: r.function(function)?, fixed: fixed.0.clone() })
    }

    pub fn at(&self, r: &mut Interpreter, x: impl Into<Value>) -> Result<Value> {
        r.step()?;
        r.call(&self.function, std::iter::once(x.into().into()).chain(self.fixed.iter().cloned()).collect())
    }
}
