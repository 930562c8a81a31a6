//! The statistics core: slices in, plain structs out. It never sees an R value.

pub mod sum;
