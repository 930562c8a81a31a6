//! Lining time series up by their times: binding, arithmetic and differences.

use super::axis::{FUZZ, TimeAxis, plain, shaped_like};
use crate::library::prelude::*;
use crate::value::combine;

builtins! {
    /// Puts time series side by side, over all the times that any of them has.
    ///
    /// - dframe: `TRUE` for a data frame.
    ///
    /// > ts.union(uspop, lag(uspop, -1))
    "ts.union(..., dframe = FALSE)" => |r: &mut Interpreter, series, as_frame| bind(r, series, Span::Union, as_frame);

    /// Puts time series side by side, over the times that they share.
    ///
    /// > ts.intersect(uspop, lag(uspop, -1))
    "ts.intersect(..., dframe = FALSE)"
        => |r: &mut Interpreter, series, as_frame| bind(r, series, Span::Intersection, as_frame);

    /// Puts time series side by side, lined up by their times.
    ///
    /// > cbind(mdeaths, fdeaths)
    "cbind.ts(..., deparse.level = 1)"
        => |r: &mut Interpreter, series| bind(r, series, Span::Union, false), refuses("deparse.level");

    /// Arithmetic and comparisons on time series, over the times that they share.
    ///
    /// > uspop - lag(uspop, -1)
    "Ops.ts(e1, e2)" => operate;

    /// The changes in a time series from one observation to a later one.
    ///
    /// > diff(UKgas, lag = 4)
    "diff.ts(x, lag = 1, differences = 1, ...)" => diff, ignores_dots;

    /// Undoes `diff`, by running totals.
    ///
    /// - xi: the first `lag * differences` values, which are otherwise zero.
    ///
    /// > diffinv(1:4)
    "diffinv(x, lag = 1, differences = 1, xi, ...)" => diffinv, generic, ignores_dots;

    /// A matrix whose columns are a series and its first few lags.
    ///
    /// > embed(1:5, 2)
    "embed(x, dimension = 1)" => embed;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    Union,
    Intersection,
}

/// The times that these series cover. `None`, with a warning, if there are none.
pub fn common_axis(series: &[&Value], span: Span) -> Result<Option<TimeAxis>> {
    let axes: Vec<TimeAxis> = series.iter().map(|x| TimeAxis::of(x)).collect();
    let Some(&first) = axes.first() else { bail!("no time series supplied") };
    let (mut start, mut end) = (first.start, first.end());
    for axis in axes {
        ensure!((axis.frequency - first.frequency).abs() <= FUZZ, "not all series have the same frequency");
        let offset = first.step(axis.start);
        ensure!(
            (offset - offset.round()).abs() <= FUZZ * first.frequency.max(1.0),
            "not all series have the same phase"
        );
        (start, end) = match span {
            Span::Union => (start.min(axis.start), end.max(axis.end())),
            Span::Intersection => (start.max(axis.start), end.min(axis.end())),
        };
    }
    if (start - end) * first.frequency > 0.5 {
        warn("non-intersecting series");
        return Ok(None);
    }
    first.spanning(start, end).map(Some)
}

fn bind(r: &mut Interpreter, LazyDots(args): LazyDots, span: Span, as_frame: bool) -> Result<Value> {
    let (mut labels, mut parts) = (Vec::new(), Vec::new());
    for arg in args {
        let label = arg.name.map_or_else(|| arg.value.expr().deparsed(), |name| name.to_string());
        if let Some(part) = r.force(arg.value)?.non_null() {
            parts.push(if part.is_frame() { r.call_on("as.matrix", &part)? } else { part });
            labels.push(label);
        }
    }
    if parts.len() <= 1 && !as_frame {
        return Ok(parts.pop().into());
    }
    let timed: Vec<&Value> = parts.iter().filter(|part| part.attr("tsp").is_some()).collect();
    let Some(axis) = common_axis(&timed, span)? else { return Ok(Value::Null) };
    let aligned = parts.iter().map(|part| align(part, axis)).collect::<Result<Vec<Value>>>()?;
    if as_frame {
        return Ok(Frame::build(labels.into_iter().zip(aligned.into_iter().map(|part| axis.series(part)))));
    }
    let names: Vec<Str> = labels.iter().zip(&parts).flat_map(|(label, part)| column_names(label, part)).collect();
    let matrix = Value::matrix(combine::concatenate(aligned.iter())?, axis.len, names.len());
    Ok(axis.series(matrix.with_dimnames([Value::Null, names.into()])))
}

fn align(part: &Value, axis: TimeAxis) -> Result<Value> {
    match part.len() {
        _ if part.attr("tsp").is_some() => Ok(axis.values_of(part)),
        1 => Ok(part.gather(&vec![0; axis.len])),
        _ if part.row_count() == axis.len => Ok(part.clone().without_attributes()),
        _ => bail!("non-time series not of the correct length"),
    }
}

fn column_names(label: &str, part: &Value) -> Vec<Str> {
    match (part.matrix_shape(), part.labels(1)) {
        (None | Some((_, 1)), _) => vec![label.into()],
        (_, Some(names)) => names.iter().map(|name| format!("{label}.{name}").into()).collect(),
        (Some((_, columns)), None) => (1..=columns).map(|j| format!("{label}.{j}").into()).collect(),
    }
}

fn operate(r: &mut Interpreter, left: Labelled<Value>, right: Labelled<Option<Value>>) -> Result<Value> {
    let operator = r.generic();

    let Some(second) = right.value.clone().filter(|second| second.inherits("ts") && left.value.inherits("ts")) else {
        return r.call_default(operator, [left.value].into_iter().chain(right.value).map(Arg::from).collect());
    };
    let Some(axis) = common_axis(&[&left.value, &second], Span::Intersection)? else { return Ok(Value::Null) };
    let operand = |x: &Value, label: String| match x.matrix_shape() {
        Some((_, 2..)) => axis.values_of(x).with_dimnames([Value::Null, column_names(&label, x).into()]),
        _ => axis.values_of(x).without_attributes(),
    };
    let operands = vec![operand(&left.value, left.label()).into(), operand(&second, right.label()).into()];
    Ok(axis.series(r.call_default(operator, operands)?))
}

fn diff(r: &mut Interpreter, x: Value, lag: usize, differences: usize) -> Result<Value> {
    ensure!(lag >= 1 && differences >= 1, "bad value for 'lag' or 'differences'");
    let (axis, lost) = (TimeAxis::of(&x), lag.saturating_mul(differences));
    if lost >= axis.len {
        return Ok(x.gather(&[]));
    }
    let changes = r.call_base(
        "diff",
        vec![plain(&x).with("names", ()).into(), Value::from(lag).into(), Value::from(differences).into()],
    )?;
    Ok(axis.part(lost as f64, axis.len - lost).series(changes))
}

fn diffinv(x: Numbers, lag: usize, differences: usize, first: Option<Numbers>) -> Result<Value> {
    ensure!(lag >= 1 && differences >= 1, "bad value for 'lag' or 'differences'");
    let (gained, series) = (crate::value::checked_length(lag as f64 * differences as f64)?, super::axis::columns(&x));
    let first = first.map_or_else(|| vec![0.0; gained * series.len()], |first| first.to_vec());
    ensure!(first.len() == gained * series.len(), "'xi' does not have the right length");
    let totals = series
        .zip(first.chunks(gained))
        .flat_map(|(changes, first)| crate::stats::series::undifference(changes, first, lag));
    let (totals, axis) = (shaped_like(x.value(), totals.collect()), TimeAxis::of(x.value()));
    Ok(if x.value().inherits("ts") { axis.part(-(gained as f64), axis.len + gained).series(totals) } else { totals })
}

fn embed(x: Value, dimension: usize) -> Result<Value> {
    let (len, series) = x.matrix_shape().unwrap_or((x.len(), 1));
    ensure!((1..=len).contains(&dimension), "wrong embedding dimension");
    let rows = len + 1 - dimension;
    crate::value::checked_length(rows as f64 * (dimension * series) as f64)?;
    let starts = (0..dimension).rev().flat_map(|first| (0..series).map(move |j| first + j * len));
    let positions: Vec<usize> = starts.flat_map(|start| start..start + rows).collect();
    Ok(Value::matrix(x.gather(&positions), rows, dimension * series))
}
