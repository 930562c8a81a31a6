//! Plots: R's base graphics, drawn with [`crate::graphics`].

mod annotation;
mod args;
mod barplot;
mod boxplot;
mod colours;
mod coordinates;
mod curve;
mod device;
mod files;
mod formula;
mod histogram;
mod legend;
mod par;
mod plotmath;
mod quantile;
mod scatter;
mod settings;
mod shapes;
mod time_axis;

use crate::eval::Subject;

pub use device::{close_collector, close_devices, open_collector, progress, show_changed_plots};

pub static SUBJECT: Subject = Subject {
    title: "Plots",
    builtins: &[
        scatter::BUILTINS,
        formula::BUILTINS,
        histogram::BUILTINS,
        boxplot::BUILTINS,
        barplot::BUILTINS,
        quantile::BUILTINS,
        curve::BUILTINS,
        annotation::BUILTINS,
        colours::BUILTINS,
        coordinates::BUILTINS,
        files::BUILTINS,
        legend::BUILTINS,
        par::BUILTINS,
        shapes::BUILTINS,
        time_axis::BUILTINS,
    ],
};
