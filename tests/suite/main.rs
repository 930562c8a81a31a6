//! Every test but the unit tests, in one program so that it links once.

mod command_line;
mod diagnoses;
mod docs;
mod engines;
mod examples;
mod files;
mod formatting;
mod frames;
mod grammar;
mod inference;
mod layers;
mod linear_algebra;
mod models;
mod plots;
mod probability;
mod recorded;
mod reports;
mod robustness;
mod shell;
mod support;
mod text;
mod vector_notes;
