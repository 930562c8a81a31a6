//! What rstat says that R does not: diagnoses, help, explanations, lessons and reports.

mod command;
pub mod completion;
mod diagnosis;
mod explain;
pub mod help;
pub mod highlight;
mod lesson;
mod paint;
mod view;

pub use command::{BANNER, is_unfinished, run_command};
pub use diagnosis::Tutor;
pub use lesson::LESSONS;
pub use paint::{Colour, Painter};

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Help and lessons",
    builtins: &[
        help::BUILTINS,
        explain::BUILTINS,
        lesson::BUILTINS,
        view::BUILTINS,
        command::BUILTINS,
        diagnosis::BUILTINS,
    ],
};
