//! Plots: R's base graphics, drawn with [`crate::graphics`].

mod annotation;
mod args;
mod barplot;
mod boxplot;
mod colours;
mod components;
mod coordinates;
mod coplot;
mod curve;
mod device;
mod diagnostics;
mod files;
mod formula;
mod groups;
mod histogram;
mod legend;
mod methods;
mod mosaic;
mod palettes;
mod panels;
mod par;
mod perspective;
mod plotmath;
mod quantile;
mod scatter;
mod series;
mod settings;
mod shapes;
mod stem;
mod surfaces;
mod symbols;
mod time_axis;

use crate::eval::Subject;

#[cfg(not(target_arch = "wasm32"))]
pub use device::close_devices;
pub use device::{close_collector, open_collector, progress, show_changed_plots};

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
        components::BUILTINS,
        coordinates::BUILTINS,
        coplot::BUILTINS,
        diagnostics::BUILTINS,
        files::BUILTINS,
        groups::BUILTINS,
        legend::BUILTINS,
        methods::BUILTINS,
        mosaic::BUILTINS,
        palettes::BUILTINS,
        panels::BUILTINS,
        par::BUILTINS,
        perspective::BUILTINS,
        series::BUILTINS,
        shapes::BUILTINS,
        stem::BUILTINS,
        surfaces::BUILTINS,
        symbols::BUILTINS,
        time_axis::BUILTINS,
    ],
};
