//! Time series: vectors and matrices whose `tsp` attribute says when each row was observed.

mod arima;
mod autocorrelation;
mod autoregression;
mod axis;
mod bind;
mod construct;
mod filter;
mod forecast;
mod holt_winters;
mod print;
mod window;

use crate::eval::Subject;

pub static SUBJECT: Subject = Subject {
    title: "Time series",
    builtins: &[
        construct::BUILTINS,
        window::BUILTINS,
        bind::BUILTINS,
        filter::BUILTINS,
        autocorrelation::BUILTINS,
        autoregression::BUILTINS,
        arima::BUILTINS,
        holt_winters::BUILTINS,
        print::BUILTINS,
    ],
};
