//! Making and using covariance matrices.

use crate::library::matrices::as_matrix;
use crate::library::prelude::*;
use crate::stats::correlation::{tabulate, to_correlations};
use crate::stats::sum::{accumulate_pairs, sum, sum_of};

builtins! {
    /// Turns a covariance matrix into a correlation matrix.
    ///
    /// > cov2cor(matrix(c(4, 3, 3, 9), 2))
    "cov2cor(V)" => cov2cor;

    /// The covariance matrix and the means of some columns, with a weight for each row.
    ///
    /// > cov.wt(cbind(x = 1:4, y = c(2, 5, 5, 9)), wt = c(1, 1, 2, 2))
    "cov.wt(x, wt = rep(1/nrow(x), nrow(x)), cor = FALSE, center = TRUE, method = c(\"unbiased\", \"ML\"))" => cov_wt;

    /// The squared distance of each row from `center`, allowing for the covariance of the columns.
    ///
    /// > mahalanobis(c(1, 2), c(0, 0), matrix(c(4, 3, 3, 9), 2))
    "mahalanobis(x, center, cov, inverted = FALSE, ...)" => mahalanobis;
}

#[derive(Clone, Copy, PartialEq)]
enum Divisor {
    Unbiased,
    MaximumLikelihood,
}

choices!(Divisor { "unbiased" => Unbiased, "ML" => MaximumLikelihood });

fn cov2cor(covariances: Value) -> Result<Value> {
    let square = covariances.matrix_shape().filter(|(rows, columns)| rows == columns && covariances.is_numeric());
    let (order, _) = square.ok_or_else(|| error!("'V' is not a square numeric matrix"))?;
    let mut cells = covariances.doubles()?.into_owned();
    if !cells.iter().step_by(order + 1).all(|&variance| variance > 0.0) {
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious");
    }
    to_correlations(&mut cells, order);
    cells.iter_mut().step_by(order + 1).for_each(|cell| *cell = 1.0);
    Ok(Value::from(cells).with_attributes_of(&covariances))
}

fn cov_wt(
    r: &mut Interpreter,
    x: Value,
    given: Option<Numbers>,
    cor: bool,
    centre: Value,
    divisor: Divisor,
) -> Result<Value> {
    ensure!(x.is_frame() || x.matrix_shape().is_some(), "'x' must be a matrix or a data frame");
    let x = Numbers::from_value(as_matrix(r, x)?, "x")?;
    ensure!(!x.is_empty() && x.iter().all(|x| x.is_finite()), "'x' must contain finite values only");
    let (n, names) = (x.value().row_count(), Value::from(x.value().labels(1).map(Value::from)));
    let mut weights = given.as_ref().map_or_else(|| vec![1.0; n], |given| given.to_vec());
    ensure!(weights.len() == n, "length of 'wt' must equal the number of rows in 'x'");
    let total = sum(&weights);
    ensure!(
        total > 0.0 && weights.iter().all(|&weight| weight >= 0.0),
        "weights must be non-negative and not all zero"
    );
    weights.iter_mut().for_each(|weight| *weight /= total);
    let centre = if centre.is_true() {
        x.chunks(n)
            .map(|xs| accumulate_pairs(xs, &weights, |x, w| x * w).total())
            .collect::<Value>()
            .with("names", names.clone())
    } else {
        ensure!(
            centre.kind() == Kind::Logical || centre.len() == x.len() / n,
            "length of 'center' must equal the number of columns in 'x'"
        );
        centre.coerced(Kind::Double)?
    };
    let weighted =
        |(xs, centre): (&[f64], &f64)| xs.iter().zip(&weights).map(|(x, w)| w.sqrt() * (x - centre)).collect();
    let columns: Vec<Vec<f64>> = x.chunks(n).zip(centre.doubles()?.iter().cycle()).map(weighted).collect();
    let scale = if divisor == Divisor::Unbiased { 1.0 - sum_of(&weights, |w| w * w) } else { 1.0 };
    let slices: Vec<&[f64]> = columns.iter().map(Vec::as_slice).collect();
    let cells = tabulate(&slices, None, |xs, ys| accumulate_pairs(xs, ys, |x, y| x * y).total() / scale);
    let cov = Value::matrix(cells, columns.len(), columns.len()).with_dimnames([names.clone(), names]);
    let mut fields = vec![("cov", cov.clone()), ("center", centre), ("n.obs", n.into())];
    fields.extend(given.map(|_| ("wt", weights.into())));
    fields.extend(cor.then(|| cov2cor(cov)).transpose()?.map(|cor| ("cor", cor)));
    Ok(Value::record(fields))
}

fn mahalanobis(
    r: &mut Interpreter,
    x: Value,
    centre: Numbers,
    cov: Value,
    is_inverted: bool,
    extra: Dots,
) -> Result<Value> {
    let x = if x.is_frame() { as_matrix(r, x)? } else { x };
    let ((rows, columns), xs) = (x.matrix_shape().unwrap_or((1, x.len())), Numbers::from_value(x.clone(), "x")?);
    let inverse =
        if is_inverted { cov } else { r.call_base("solve", std::iter::once(cov.into()).chain(extra.0).collect())? };
    let inverse = Numbers::from_value(inverse, "cov")?;
    ensure!(inverse.len() == columns * columns && columns > 0 && !centre.is_empty(), "non-conformable arguments");
    let distance = |i: usize| {
        let gaps: Vec<f64> = (0..columns).map(|j| xs[i + j * rows] - centre[j % centre.len()]).collect();
        let terms = inverse
            .chunks(columns)
            .zip(&gaps)
            .map(|(column, gap)| gap * accumulate_pairs(column, &gaps, |a, b| a * b).total());
        terms.sum::<f64>()
    };
    Ok((0..rows).map(distance).collect::<Value>().with("names", x.labels(0).map(Value::from)))
}
