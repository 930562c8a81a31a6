//! Random numbers. Each method uses up uniform draws just as R's does, so that a seeded
//! simulation gives the values in the textbook.

mod generator;
mod sample;

pub use generator::{Generator, IndexMethod, STATE_LENGTH};
pub use sample::{WeightedSampler, weighted_without_replacement};
