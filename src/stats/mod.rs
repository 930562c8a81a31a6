//! The statistics core: slices in, plain structs out. It never sees an R value.

pub mod numerical;
pub mod smooth;
pub mod model;
pub mod sum;
