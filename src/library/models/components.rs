//! `prcomp`: principal components, from the singular value decomposition of the centred data.

use super::fitted::{Fit, with_part};
use super::printing::with_digits;
use super::tables::{digits_or_fewer, rounded};
use super::{ModelFrame, NaAction};
use crate::library::prelude::*;

builtins! {
    /// Principal components: the uncorrelated combinations of some columns that carry most of their variation.
    ///
    /// - x: a numeric data frame or matrix, or a formula with no response.
    /// - scale.: `TRUE` to standardise the columns first, as is needed when their units differ.
    ///
    /// > summary(prcomp(USArrests, scale. = TRUE))
    "prcomp(x, retx = TRUE, center = TRUE, scale. = FALSE, tol = NULL, rank. = NULL, data = NULL, ...)" => prcomp,
        generic, refuses("tol ...");

    /// The scores of new rows on the principal components.
    ///
    /// > predict(prcomp(USArrests), USArrests[1:2, ])
    "predict.prcomp(object, newdata, ...)" => predict, ignores_dots;

    /// The share of the variation that each principal component carries.
    ///
    /// > summary(prcomp(USArrests))$importance
    "summary.prcomp(object, ...)" => summary, ignores_dots;

    /// Prints the standard deviations and the loadings of principal components.
    ///
    /// > print(prcomp(USArrests), digits = 3)
    "print.prcomp(x, digits = NULL, ...)" => print_components, invisible, refuses("...");

    /// Prints the importance of principal components.
    ///
    /// > print(summary(prcomp(USArrests)))
    "print.summary.prcomp(x, digits = max(3L, getOption(\"digits\") - 3L), ...)" => print_summary, invisible,
        ignores_dots;
}

fn standardised(r: &mut Interpreter, x: &Value, centre: Value, scale: Value) -> Result<Value> {
    let matrix = r.call_on("as.matrix", x)?;
    if !matrix.is_number_like() {
        return Err(error!("'x' must be numeric").help("leave out the columns that are text or factors"));
    }
    r.call_base("scale", vec![matrix.into(), centre.into(), scale.into()])
}

fn prcomp(
    r: &mut Interpreter,
    mut x: Value,
    has_scores: bool,
    centre: Value,
    scale: Value,
    most: Option<usize>,
    data: Value,
) -> Result<Value> {
    if x.inherits("formula") {
        let frame = ModelFrame::evaluate(r, &x, &data, &Lazy(Value::Missing), &NaAction::Default)?;
        ensure!(frame.response().is_none(), "response not allowed in formula");
        ensure!(frame.columns.iter().all(Value::is_numeric), "PCA applies only to numerical variables");
        let mut design = super::design::Design::of(r, &frame, &Value::Null)?;
        design.columns.retain(|column| column.term > 0);
        x = design.to_value(frame.row_names());
    }
    let z = standardised(r, &x, centre, scale)?;
    let [centre, scale] = ["scaled:center", "scaled:scale"].map(|name| z.attr(name).cloned().unwrap_or(false.into()));
    let has_constant = scale.is_numeric() && scale.doubles()?.contains(&0.0);
    ensure!(!has_constant, "cannot rescale a constant/zero column to unit variance");
    let decomposition = r.call_base("svd", vec![z.clone().into(), Arg::named("nu", 0)])?;
    let (singular_values, vectors) = (Fit(&decomposition).numbers("d")?, Fit(&decomposition).part("v")?);
    let (width, kept) = (vectors.row_count(), most.unwrap_or(usize::MAX).min(singular_values.len()));
    let rotation = Value::matrix(&vectors.doubles()?[..width * kept], width, kept)
        .with_dimnames([z.labels(1).into(), component_names(kept)]);
    let divisor = (z.row_count().max(2) as f64 - 1.0).sqrt();
    let sds = singular_values.iter().map(|d| d / divisor).collect();
    let mut parts = vec![("sdev", sds), ("rotation", rotation.clone()), ("center", centre), ("scale", scale)];
    if has_scores {
        parts.push(("x", r.call_base("%*%", vec![z.into(), rotation.into()])?));
    }
    Ok(Value::record(parts).with_class(&["prcomp"]))
}

fn component_names(count: usize) -> Value {
    Value::texts((1..=count).map(|k| format!("PC{k}")))
}

fn predict(r: &mut Interpreter, object: Value, new_data: Option<Value>) -> Result<Value> {
    let (parts, rotation) = (Fit(&object), Fit(&object).part("rotation")?);
    let Some(mut x) = new_data else { return parts.part("x").cloned() };
    if let Some(names) = rotation.labels(0) {
        x = r.call_base(
            "[",
            vec![x.into(), Value::Missing.into(), Value::from(names).into(), Arg::named("drop", false)],
        )?;
    }
    let z = standardised(r, &x, parts.optional("center"), parts.optional("scale"))?;
    r.call_base("%*%", vec![z.into(), rotation.clone().into()])
}

fn summary(r: &mut Interpreter, object: Value) -> Result<Value> {
    let sds = Fit(&object).numbers("sdev")?;
    let total: f64 = sds.iter().map(|sd| sd * sd).sum();
    let (mut cells, mut so_far) = (Vec::new(), 0.0);
    for &sd in sds.iter() {
        so_far += sd * sd;
        cells.push(sd);
        cells.extend(rounded(r, "round", &[sd * sd / total, so_far / total], 5.0)?);
    }
    let rows = Value::texts(["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]);
    let importance = Value::matrix(cells, 3, sds.len()).with_dimnames([rows, component_names(sds.len())]);
    Ok(with_part(object.clone(), "importance", importance).with_class(&["summary.prcomp"]))
}

fn print_components(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (sds, rotation) = (Fit(&x).part("sdev")?, Fit(&x).part("rotation")?);
    let (options, (rows, kept)) =
        (with_digits(r, digits_or_fewer(r, digits, 0)), rotation.matrix_shape().unwrap_or_default());
    r.write(&format!("Standard deviations (1, .., p={}):\n", sds.len()))?;
    r.print_default(sds, &options)?;
    r.write(&format!("\nRotation (n x k) = ({rows} x {kept}):\n"))?;
    r.print_default(rotation, &options).map(|()| x.clone())
}

fn print_summary(r: &mut Interpreter, x: Value, digits: Option<usize>) -> Result<Value> {
    let (importance, all) = (Fit(&x).part("importance")?, Fit(&x).part("sdev")?.len());
    let kept = Fit(&x).part("rotation")?.matrix_shape().map_or(all, |(_, kept)| kept);
    let which = if kept < all { format!("first k={kept} (out of {all}) ") } else { String::new() };
    r.write(&format!("Importance of {which}components:\n"))?;
    let shown = importance.take_axes(&[vec![0, 1, 2], (0..kept).collect()])?;
    r.print_default(&shown, &with_digits(r, digits_or_fewer(r, digits, 3))).map(|()| x.clone())
}
