//! Every test but the unit tests, in one program so that it links once.

mod examples;
mod recorded;
mod support;
