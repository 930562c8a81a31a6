//! Tests on several responses at once.

use super::fitted::Fit;
use crate::library::prelude::*;

pub fn anova(_: &mut Interpreter, _: Fit, _: Value) -> Result<Value> {
    Err(Error::unsupported("`anova` for a model with several responses"))
}
