//! Hypothesis tests. Each reads its arguments, calls the statistics core, and lists the results in an [`Htest`].

mod arguments;
mod chi_squared;
mod correlation;
mod fisher;
mod formula;
mod goodness;
mod groups;
mod htest;
mod pairwise;
mod power;
mod print;
mod proportions;
mod t_test;
mod wilcoxon;

pub use htest::Htest;
pub(super) use pairwise::install_constants;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Hypothesis tests",
    builtins: &[
        t_test::BUILTINS,
        correlation::BUILTINS,
        proportions::BUILTINS,
        chi_squared::BUILTINS,
        fisher::BUILTINS,
        wilcoxon::BUILTINS,
        groups::BUILTINS,
        goodness::BUILTINS,
        formula::BUILTINS,
        pairwise::BUILTINS,
        power::BUILTINS,
        print::BUILTINS,
    ],
};
