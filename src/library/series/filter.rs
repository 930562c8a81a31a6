//! Moving averages, and the decomposition that is built on them.

use super::axis::{TimeAxis, columns};
use super::construct::as_series;
use crate::library::prelude::*;
use crate::stats::series::{self, Decomposition, Seasonality};

builtins! {
    /// A moving average, or another weighted sum, of a time series. To pick rows of a data frame, see `subset`.
    ///
    /// - filter: the weights, latest first.
    /// - method: `"recursive"` to weight earlier results, as in an autoregression.
    /// - sides: 1 to use only past values, or 2 to centre the weights.
    ///
    /// > filter(uspop, rep(1 / 3, 3))
    "filter(x, filter, method = c(\"convolution\", \"recursive\"), sides = 2L, circular = FALSE, init = NULL)" => filter;

    /// Splits a time series into a trend, a seasonal pattern and what remains.
    ///
    /// - type: `"multiplicative"` if the seasonal swings grow with the trend.
    ///
    /// > decompose(UKgas, "multiplicative")$figure
    "decompose(x, type = c(\"additive\", \"multiplicative\"), filter = NULL)" => decompose;
}

#[derive(Clone, Copy)]
enum Method {
    Convolution,
    Recursive,
}

choices!(Method { "convolution" => Convolution, "recursive" => Recursive });
choices!(Seasonality { "additive" => Additive, "multiplicative" => Multiplicative });

fn filter(
    r: &mut Interpreter,
    x: Value,
    weights: Lazy,
    method: Lazy,
    sides: usize,
    is_circular: bool,
    earlier: Option<Numbers>,
) -> Result<Value> {
    const FOR_ROWS: &str =
        "without dplyr, `filter` smooths a time series; to pick rows, write `subset(data, condition)`";
    let weights = weights.force(r).map_err(|error| if x.is_frame() { error.help(FOR_ROWS) } else { error })?;
    if x.is_frame() && weights.kind() == Kind::Logical {
        r.note_trap("this does not pick rows", &[FOR_ROWS.into()]);
    }
    let (weights, method) = (Numbers::from_value(weights, "filter")?, Method::from_value(method.force(r)?, "method")?);
    ensure!(!weights.value().has_na(), "missing values in 'filter'");
    let x = Numbers::from_value(as_series(r, x)?, "x")?;
    let axis = TimeAxis::of(x.value());
    let filtered: Value = match method {
        Method::Convolution => {
            ensure!(weights.len() <= axis.len, "'filter' is longer than time series");
            ensure!(sides == 1 || sides == 2, "argument 'sides' must be 1 or 2");
            let lead = if sides == 2 { weights.len() / 2 } else { 0 };
            columns(&x).flat_map(|column| series::convolve(column, &weights, lead, is_circular)).map(or_na).collect()
        }
        Method::Recursive => {
            let earlier = earlier.map_or_else(|| vec![0.0; weights.len()], |earlier| earlier.to_vec());
            let fits =
                !weights.is_empty() && [weights.len(), weights.len() * columns(&x).len()].contains(&earlier.len());
            ensure!(fits, "length of 'init' must equal length of 'filter'");
            let starts = earlier.chunks(weights.len()).cycle();
            columns(&x)
                .zip(starts)
                .flat_map(|(column, earlier)| series::recur(column, &weights, earlier))
                .map(or_na)
                .collect()
        }
    };
    Ok(match columns(&x).len() {
        1 => axis.series(filtered),
        count => axis.stamp(Value::matrix(filtered, axis.len, count)).with_class(&["mts", "ts"]),
    })
}

pub fn or_na(x: f64) -> f64 {
    if x.is_nan() { NA_REAL } else { x }
}

fn decompose(x: Numbers, seasonality: Seasonality, weights: Option<Numbers>) -> Result<Value> {
    let axis = TimeAxis::of(x.value());
    if axis.frequency <= 1.0 || (axis.len as f64) < 2.0 * axis.frequency {
        let fact = format!(
            "this one has {} observations at frequency {}; `ts(x, frequency =)` sets that",
            axis.len, axis.frequency
        );
        return Err(error!("time series has no or less than 2 periods").help(fact));
    }
    if x.len() != axis.len {
        return Err(Error::unsupported("decomposing several series at once"));
    }
    let Decomposition { seasonal, trend, random, figure } =
        Decomposition::of(&x, axis.frequency as usize, seasonality, weights.as_deref());
    let as_series = |values: Vec<f64>| axis.series(values.into_iter().map(or_na).collect::<Value>());
    Ok(Value::record([
        ("x", x.into_value()),
        ("seasonal", as_series(seasonal)),
        ("trend", as_series(trend)),
        ("random", as_series(random)),
        ("figure", figure.into()),
        ("type", seasonality.name().into()),
    ])
    .with_class(&["decomposed.ts"]))
}
