//! The QR decomposition as the list that R code sees.

use crate::library::prelude::*;
use crate::stats::model::Qr;

/// `column_names` are in the order that the columns had before pivoting.
pub fn qr_to_value(qr: Qr, row_names: Value, column_names: Option<&[Str]>, tolerance: Option<f64>) -> Value {
    let pivoted_names = column_names.map(|names| qr.pivot.iter().filter_map(|&j| names.get(j).cloned()));
    let factors = Value::matrix(qr.factors.into_owned(), qr.rows, qr.pivot.len())
        .with_dimnames([row_names, pivoted_names.map(Value::texts).into()]);
    let (auxiliary, rank) = (("qraux", qr.auxiliary.into_owned().into()), ("rank", qr.rank.into()));
    let pivot = ("pivot", qr.pivot.iter().map(|&j| j as i32 + 1).collect());
    match tolerance {
        Some(tolerance) => Value::record([("qr", factors), auxiliary, pivot, ("tol", tolerance.into()), rank]),
        None => Value::record([("qr", factors), rank, auxiliary, pivot]),
    }
    .with_class(&["qr"])
}

pub fn qr_from_value(list: &Value) -> Result<Qr<'_>> {
    let read = || {
        let (factors, auxiliary) = (list.field("qr")?, list.field("qraux")?.slice::<f64>()?);
        let (rows, columns) = factors.matrix_shape()?;
        let rank = list.field("rank")?.as_f64()? as usize;
        let pivot: Vec<usize> =
            list.field("pivot")?.integers().ok()?.iter().map(|&j| (j as usize).wrapping_sub(1)).collect();
        let is_sound = rank <= rows.min(columns).min(auxiliary.len())
            && pivot.len() == columns
            && pivot.iter().all(|&j| j < columns);
        let factors = factors.slice::<f64>()?.into();
        is_sound.then_some(Qr { factors, auxiliary: auxiliary.into(), pivot, rows, rank })
    };
    read().ok_or_else(|| error!("argument is not a QR decomposition"))
}
