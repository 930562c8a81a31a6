//! `poly`: the columns for a polynomial term.

use crate::library::prelude::*;
use crate::stats::model::OrthogonalPolynomials;
use crate::value::checked_length;
use crate::value::group::Groups;

builtins! {
    /// The columns for a polynomial in `x`, made uncorrelated so that each degree can be judged by itself.
    ///
    /// - raw: `TRUE` for the plain powers of `x`.
    ///
    /// > lm(dist ~ poly(speed, 2), data = cars)
    "poly(x, ..., degree = 1, coefs = NULL, raw = FALSE, simple = FALSE)" => poly, alias("polym");

    /// The same polynomials at new values of `x`.
    ///
    /// > predict(poly(1:5, 2), c(2.5, 6))
    "predict.poly(object, newdata, ...)" => predict, ignores_dots;
}

/// From the `coefs` attribute of the result of `poly`.
pub(super) fn stored_polynomials(coefs: &Value) -> Option<OrthogonalPolynomials> {
    let numbers = |name: &str| Some(coefs.field(name)?.doubles().ok()?.into_owned());
    let (centres, squared_norms) = (numbers("alpha")?, numbers("norm2")?);
    (!centres.is_empty() && squared_norms.len() == centres.len() + 2)
        .then_some(OrthogonalPolynomials { centres, squared_norms })
}

fn poly(x: Value, others: Dots, degree: usize, coefs: Value, is_raw: bool, is_simple: bool) -> Result<Value> {
    let (degree, others) = match &others[..] {
        [only] if only.value.len() == 1 => (usize::from_value(only.value.clone(), "degree")?, &[][..]),
        others => (degree, others),
    };
    ensure!(degree >= 1, "'degree' must be at least 1");
    let mut variables: Vec<Value> = (0..x.len() / x.row_count().max(1))
        .map(|j| match x.dim() {
            Some(_) => x.column(j),
            None => x.clone(),
        })
        .collect();
    variables.extend(others.iter().map(|arg| arg.value.clone()));
    let result = match &variables[..] {
        [] => in_one_variable(&x, degree, &coefs, is_raw),
        [only] => in_one_variable(only, degree, &coefs, is_raw),
        _ => in_several_variables(&variables, degree, &coefs, is_raw),
    }?;
    Ok(if is_simple { result.clone().without_attributes().with_shape_of(&result) } else { result })
}

fn in_one_variable(x: &Value, degree: usize, coefs: &Value, is_raw: bool) -> Result<Value> {
    ensure!(!x.is_character(), "non-numeric argument to binary operator");
    let xs = x.doubles()?;
    checked_length(xs.len() as f64 * degree as f64)?;
    let (cells, coefs) = if is_raw {
        ((1..=degree as i32).flat_map(|power| xs.iter().map(move |x| x.powf(power.into()))).collect(), Value::Null)
    } else if let Some(basis) = stored_polynomials(coefs).filter(|basis| basis.centres.len() == degree) {
        (basis.evaluate(&xs), coefs.clone())
    } else {
        ensure!(coefs.is_null(), "invalid 'coefs' argument");
        if x.has_na() {
            return Err(error!("missing values are not allowed in 'poly'")
                .help("drop the incomplete rows first with `na.omit()`, or use `raw = TRUE`"));
        }
        ensure!(degree < Groups::of(x).count(), "'degree' must be less than number of unique points");
        let basis = OrthogonalPolynomials::over(&xs, degree);
        (basis.evaluate(&xs), Value::record([("alpha", basis.centres.into()), ("norm2", basis.squared_norms.into())]))
    };
    let (degrees, row_names) = (Value::range(1, degree), x.names_value().filter(|_| is_raw).cloned());
    Ok(Value::matrix(cells, xs.len(), degree)
        .with_dimnames([row_names.into(), degrees.bare(Kind::Character)?])
        .with("coefs", coefs)
        .with("degree", degrees)
        .with_class(&["poly", "matrix"]))
}

/// Every product of powers of the variables whose total degree is at most `degree`.
fn in_several_variables(variables: &[Value], degree: usize, coefs: &Value, is_raw: bool) -> Result<Value> {
    struct Product {
        powers: Vec<String>,
        degree: usize,
        cells: Vec<f64>,
    }
    let rows = variables[0].len();
    ensure!(variables.iter().all(|x| x.len() == rows), "arguments must have the same length");
    let mut products = vec![Product { powers: Vec::new(), degree: 0, cells: vec![1.0; rows] }];
    let mut all_coefs = Vec::new();
    for (k, x) in variables.iter().enumerate() {
        checked_length(products.len() as f64 * degree as f64 * rows as f64)?;
        let basis = in_one_variable(x, degree, &coefs.items().get(k).cloned().into(), is_raw)?;
        let columns = [&vec![1.0; rows][..], &basis.doubles()?].concat();
        let times = |power: usize, lower: &Product| Product {
            powers: [&lower.powers[..], &[power.to_string()]].concat(),
            degree: lower.degree + power,
            cells: lower.cells.iter().zip(&columns[power * rows..]).map(|(a, b)| a * b).collect(),
        };
        let pairs = (0..=degree).flat_map(|power| products.iter().map(move |lower| (power, lower)));
        products =
            pairs.filter(|(power, lower)| power + lower.degree <= degree).map(|(p, lower)| times(p, lower)).collect();
        all_coefs.extend(basis.attr("coefs").cloned());
    }
    let products = &products[1..];
    Ok(Value::matrix(Value::from_iter(products.iter().flat_map(|p| p.cells.clone())), rows, products.len())
        .with_dimnames([Value::Null, Value::texts(products.iter().map(|product| product.powers.join(".")))])
        .with("degree", Value::from_iter(products.iter().map(|product| product.degree as i32)))
        .with("coefs", (!is_raw).then_some(all_coefs))
        .with_class(&["poly", "matrix"]))
}

fn predict(object: Value, x: Option<Value>) -> Result<Value> {
    let Some(x) = x else { return Ok(object) };
    let degree = object.attr("degree").and_then(|degrees| degrees.integers().ok()?.iter().copied().max()).unwrap_or(1);
    let coefs = Value::from(object.attr("coefs").cloned());
    poly(x, Dots::default(), degree as usize, coefs.clone(), coefs.is_null(), true)
}
