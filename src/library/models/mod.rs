//! Formulas and the models that are fitted from them.
//!
//! Every model passes through one pipeline: a [`Formula`] is expanded into [`Terms`], whose variables
//! are evaluated into a [`ModelFrame`], from which the columns of a design are coded.

mod anova;
mod aov;
mod components;
mod contrasts;
mod design;
mod extract;
mod family;
mod fitted;
mod formula;
mod frame;
mod generalised;
mod influence;
mod influential;
mod intervals;
mod likelihood;
mod linear;
mod means;
mod missing;
mod multivariate;
mod nonlinear;
mod polynomial;
mod predict;
mod printing;
mod qr;
mod selection;
mod simulate;
mod stepwise;
mod submodel;
mod summary;
mod tables;
mod terms;
mod traps;
mod tukey;
mod variable;

pub use formula::Formula;
pub use frame::ModelFrame;
pub use missing::NaAction;
pub use qr::{qr_from_value, qr_to_value};
pub use terms::Terms;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Formulas and models",
    builtins: &[
        linear::BUILTINS,
        summary::BUILTINS,
        extract::BUILTINS,
        predict::BUILTINS,
        intervals::BUILTINS,
        anova::BUILTINS,
        aov::BUILTINS,
        tukey::BUILTINS,
        means::BUILTINS,
        multivariate::BUILTINS,
        generalised::BUILTINS,
        family::BUILTINS,
        nonlinear::BUILTINS,
        likelihood::BUILTINS,
        selection::BUILTINS,
        stepwise::BUILTINS,
        influence::BUILTINS,
        influential::BUILTINS,
        formula::BUILTINS,
        terms::BUILTINS,
        frame::BUILTINS,
        design::BUILTINS,
        contrasts::BUILTINS,
        polynomial::BUILTINS,
        components::BUILTINS,
        printing::BUILTINS,
        simulate::BUILTINS,
        tables::BUILTINS,
    ],
};
