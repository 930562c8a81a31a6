//! Formulas and the models that are fitted from them.
//!
//! Every model passes through one pipeline: a [`Formula`] is expanded into [`Terms`], whose variables
//! are evaluated into a [`ModelFrame`], from which the columns of a design are coded.

mod formula;
mod frame;
mod missing;
mod qr;
mod terms;

pub use formula::Formula;
pub use frame::ModelFrame;
pub use missing::NaAction;
pub use qr::{qr_from_value, qr_to_value};
pub use terms::Terms;

use crate::eval::Subject;

pub static SUBJECT: Subject =
    Subject { title: "Formulas and models", builtins: &[formula::BUILTINS, terms::BUILTINS, frame::BUILTINS] };
