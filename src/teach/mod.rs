//! What rstat says that R does not: diagnoses, help, explanations, lessons and reports.

mod command;
pub mod completion;
mod diagnosis;
mod explain;
pub mod help;
pub mod highlight;
mod lesson;
mod paint;
pub mod report;
mod view;

pub use command::{BANNER, is_unfinished, run_command, show_plot};
pub use diagnosis::Tutor;
pub use lesson::LESSONS;
pub use paint::{Colour, Painter};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Help, lessons and reports",
    builtins: &[
        help::BUILTINS,
        explain::BUILTINS,
        lesson::BUILTINS,
        report::BUILTINS,
        report::KNITR_BUILTINS,
        view::BUILTINS,
        command::BUILTINS,
        diagnosis::BUILTINS,
    ],
};
