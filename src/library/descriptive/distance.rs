//! Distances between the rows of a table, held as the lower triangle of their matrix.

use super::density::as_call_of;
use crate::display::format_numbers;
use crate::library::matrices::{as_matrix, transpose};
use crate::library::prelude::*;
use crate::stats::describe::distance::Metric;
use crate::value::checked_length;

builtins! {
    /// The distance between each pair of rows.
    ///
    /// - method: `"euclidean"`, `"manhattan"`, `"maximum"`, `"canberra"`, `"binary"` or `"minkowski"`.
    ///
    /// > dist(rbind(a = c(0, 0), b = c(3, 4), c = c(6, 0)))
    "dist(x, method = \"euclidean\", diag = FALSE, upper = FALSE, p = 2)" => dist;

    /// Takes the lower triangle of a square matrix as distances.
    ///
    /// > as.dist(1 - cor(trees))
    "as.dist(m, diag = FALSE, upper = FALSE)" => as_dist, generic;

    /// The full, symmetric matrix of some distances.
    ///
    /// > as.matrix(dist(c(1, 4, 9)))
    "as.matrix.dist(x, ...)" => to_matrix, ignores_dots;

    /// Prints distances as a triangle.
    ///
    /// > print(dist(c(1, 4, 9)), diag = TRUE)
    "print.dist(x, diag = NULL, upper = NULL, digits = getOption(\"digits\"), justify = \"none\", right = TRUE, ...)"
        => print, invisible, refuses("justify right"), ignores_dots;
}

choices!(Metric {
    "euclidean" => Euclidean,
    "maximum" => Maximum,
    "manhattan" => Manhattan,
    "canberra" => Canberra,
    "binary" => Binary,
    "minkowski" => Minkowski,
});

/// The row and column of each distance among `n` points.
fn lower_triangle(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |j| (j + 1..n).map(move |i| (i, j)))
}

fn dist(
    r: &mut Interpreter,
    MatchedCall(call): MatchedCall,
    x: Value,
    method: Value,
    diag: bool,
    upper: bool,
    power: f64,
) -> Result<Value> {
    let metric = Metric::from_value(method, "method").map_err(|_| error!("invalid distance method"))?;
    ensure!(metric != Metric::Minkowski || (power > 0.0 && power.is_finite()), "distance(): invalid p");
    let x = as_matrix(r, x)?;
    let ((n, width), by_rows) = (x.matrix_shape().unwrap_or((0, 0)), transpose(&x)?);
    let (coordinates, mut distances) =
        (by_rows.doubles()?, Vec::with_capacity(checked_length(n as f64 * n as f64 / 2.0)?));
    let point = |i: usize| &coordinates[i * width..(i + 1) * width];
    for (i, j) in lower_triangle(n) {
        r.step()?;
        distances.push(metric.distance(point(i), point(j), power).unwrap_or(NA_REAL));
    }
    let labelled = Value::from(distances).with("Size", n).with("Labels", x.labels(0).map(Value::from));
    let described = labelled.with("Diag", diag).with("Upper", upper).with("method", metric.name());
    Ok(described.with("p", (metric == Metric::Minkowski).then_some(power)).with("call", call).with_class(&["dist"]))
}

fn as_dist(r: &mut Interpreter, MatchedCall(call): MatchedCall, m: Value, diag: bool, upper: bool) -> Result<Value> {
    if m.inherits("dist") {
        return Ok(m.with("Diag", diag).with("Upper", upper));
    }
    let m = as_matrix(r, m)?;
    let (n, _) =
        m.matrix_shape().filter(|(rows, columns)| rows == columns).ok_or_else(|| error!("non-square matrix"))?;
    let distances = m.gather(&lower_triangle(n).map(|(i, j)| i + j * n).collect::<Vec<_>>());
    let labelled = distances.with("Labels", m.labels(0).or(m.labels(1)).map(Value::from)).with("Size", n);
    Ok(labelled
        .with("call", as_call_of(&call, "as.dist.default"))
        .with_class(&["dist"])
        .with("Diag", diag)
        .with("Upper", upper))
}

fn labels_of(x: &Value) -> Result<Vec<Str>> {
    let n = usize::from_value(x.attr("Size").cloned().unwrap_or_default(), "Size")?;
    ensure!(n * n.saturating_sub(1) / 2 == x.len(), "invalid 'dist' object");
    let labels = x.attr("Labels").filter(|labels| labels.len() == n).cloned();
    Ok(labels.unwrap_or(Value::range(1, n)).strings()?.into_owned())
}

fn to_matrix(x: Numbers) -> Result<Value> {
    let labels = Value::from(labels_of(x.value())?);
    let n = labels.len();
    let mut cells = vec![0.0; checked_length(n as f64 * n as f64)?];
    for ((i, j), &distance) in lower_triangle(n).zip(x.iter()) {
        (cells[i + j * n], cells[j + i * n]) = (distance, distance);
    }
    Ok(Value::matrix(cells, n, n).with_dimnames([labels.clone(), labels]))
}

fn print(
    r: &mut Interpreter,
    x: Value,
    diag: Option<bool>,
    upper: Option<bool>,
    digits: Option<usize>,
) -> Result<Value> {
    if x.is_empty() {
        r.write("dist(0)\n")?;
        return Ok(x);
    }
    let shows = |given: Option<bool>, name| given.unwrap_or(x.attr(name).is_some_and(Value::is_true));
    let (diag, upper, labels) = (shows(diag, "Diag"), shows(upper, "Upper"), labels_of(&x)?);
    let matrix = to_matrix(Numbers::from_value(x.clone(), "x")?)?;
    let texts = format_numbers(&matrix.doubles()?, digits.unwrap_or(r.options.digits()).clamp(1, 22));
    let (n, skipped) = (labels.len(), usize::from(!diag && !upper));
    let cell = |i: usize, j: usize| {
        if i > j || (i == j && diag) || (i < j && upper) { texts[i + j * n].clone() } else { String::new() }
    };
    let columns = (0..n - skipped).map(|j| Column::new(&labels[j], (skipped..n).map(|i| cell(i, j)).collect()));
    r.show(Report::default().grid(Grid::new(&labels[skipped..], columns.collect())))?;
    Ok(x)
}
