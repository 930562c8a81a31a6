//! Making, testing, sorting and searching vectors.

mod conversion;
mod equality;
mod matching;
mod missing;
mod parts;
mod repetition;
mod selection;
mod sequences;
mod shape;
mod sorting;
mod tallies;
mod types;

pub use conversion::as_vector;
pub use shape::{dim_of, dimnames_of, length_of};

use crate::eval::Subject;
use crate::library::prelude::*;

pub static SUBJECT: Subject = Subject {
    title: "Vectors",
    builtins: &[
        sequences::BUILTINS,
        repetition::BUILTINS,
        shape::BUILTINS,
        types::BUILTINS,
        conversion::BUILTINS,
        missing::BUILTINS,
        selection::BUILTINS,
        sorting::BUILTINS,
        matching::BUILTINS,
        parts::BUILTINS,
        tallies::BUILTINS,
        equality::BUILTINS,
    ],
};

/// Positions from 0 as R code counts them.
pub fn counted_from_one(positions: impl IntoIterator<Item = usize>) -> Value {
    positions.into_iter().map(|position| position as i32 + 1).collect()
}

/// `x[positions + 1]`, by the method for its class if it has one.
pub fn elements_at(r: &mut Interpreter, x: &Value, positions: &[usize]) -> Result<Value> {
    if x.is_vector() && !x.is_object() && x.dim().is_none() {
        return Ok(x.take(positions));
    }
    r.call_base("[", vec![x.clone().into(), counted_from_one(positions.iter().copied()).into()])
}
