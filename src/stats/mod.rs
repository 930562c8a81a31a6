//! The statistics core: slices in, plain structs out. It never sees an R value.

pub mod correlation;
pub mod describe;
pub mod distribution;
pub mod inference;
pub mod linalg;
pub mod model;
pub mod numerical;
pub mod random;
pub mod series;
pub mod smooth;
pub mod sum;
