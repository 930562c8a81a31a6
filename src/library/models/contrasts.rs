//! Contrasts: how a factor's levels become numeric columns.

use crate::library::prelude::*;
use crate::stats::model::{OrthogonalPolynomials, Qr};
use crate::value::checked_length;

builtins! {
    /// Codes a factor so that each coefficient compares a level with the baseline. This is the default.
    ///
    /// - n: the levels, or how many there are.
    /// - base: which level is the baseline.
    ///
    /// > contr.treatment(c("low", "mid", "high"))
    "contr.treatment(n, base = 1, contrasts = TRUE, sparse = FALSE)" => treatment, refuses("sparse");

    /// Codes a factor with its last level as the baseline.
    ///
    /// > contr.SAS(3)
    "contr.SAS(n, contrasts = TRUE, sparse = FALSE)" => |n: Value, contrasts| {
        treatment(n.clone(), level_names(&n)?.len(), contrasts)
    }, refuses("sparse");

    /// Codes a factor so that each coefficient compares a level with the mean of all the levels.
    ///
    /// > contr.sum(3)
    "contr.sum(n, contrasts = TRUE, sparse = FALSE)" => |n, contrasts| {
        unnamed(n, contrasts, |i, j, count| if i + 1 == count { -1.0 } else { f64::from(i == j) })
    }, refuses("sparse");

    /// Codes a factor so that each coefficient compares a level with the mean of those before it.
    ///
    /// > contr.helmert(3)
    "contr.helmert(n, contrasts = TRUE, sparse = FALSE)" => |n, contrasts| {
        unnamed(n, contrasts, |i, j, _| if i <= j { -1.0 } else if i == j + 1 { i as f64 } else { 0.0 })
    }, refuses("sparse");

    /// Codes an ordered factor by its linear, quadratic and higher trends.
    ///
    /// > contr.poly(4)
    "contr.poly(n, scores = 1:n, contrasts = TRUE, sparse = FALSE)" => polynomial, refuses("sparse");

    /// The numbers that stand for each level of a factor in a model.
    ///
    /// > contrasts(PlantGrowth$group)
    "contrasts(x, contrasts = TRUE, sparse = FALSE)" => contrasts, refuses("sparse");

    /// Sets the numbers that stand for each level of a factor in a model.
    ///
    /// > group <- PlantGrowth$group
    /// > contrasts(group) <- contr.sum(3)
    "`contrasts<-`(x, how.many = NULL, value)" => set_contrasts;

    /// A factor with other contrasts, for use inside a formula.
    ///
    /// > coef(lm(weight ~ C(group, sum), PlantGrowth))
    "C(object, contr, how.many, ...)" => with_contrasts;
}

fn level_names(n: &Value) -> Result<Vec<Str>> {
    let names = match n.as_f64() {
        Some(count) => Value::range(1, checked_length(count)?),
        None => n.clone(),
    };
    checked_length((names.len() as f64).powi(2))?;
    ensure!(names.len() > 1, "contrasts not defined for {} degrees of freedom", names.len() as i32 - 1);
    Ok(names.strings()?.into_owned())
}

/// A matrix with a column that marks each of the `chosen` levels.
pub(super) fn indicators(levels: &[Str], chosen: &[usize]) -> Value {
    let cells: Vec<f64> = chosen.iter().flat_map(|&j| (0..levels.len()).map(move |i| f64::from(i == j))).collect();
    Value::matrix(cells, levels.len(), chosen.len()).with_dimnames([levels.into(), Value::from(levels).gather(chosen)])
}

pub(super) fn all_indicators(levels: &[Str]) -> Value {
    indicators(levels, &Vec::from_iter(0..levels.len()))
}

fn treatment(n: Value, base: usize, is_contrast: bool) -> Result<Value> {
    let levels = level_names(&n)?;
    ensure!((1..=levels.len()).contains(&base), "baseline group number out of range");
    Ok(indicators(&levels, &Vec::from_iter((0..levels.len()).filter(|j| !is_contrast || j + 1 != base))))
}

/// Contrasts whose columns have no names, from each cell's row, column and number of levels.
fn unnamed(n: Value, is_contrast: bool, cell: fn(usize, usize, usize) -> f64) -> Result<Value> {
    let levels = level_names(&n)?;
    if !is_contrast {
        return Ok(all_indicators(&levels));
    }
    let count = levels.len();
    let cells: Vec<f64> = (0..count - 1).flat_map(|j| (0..count).map(move |i| cell(i, j, count))).collect();
    Ok(Value::matrix(cells, count, count - 1).with_dimnames([levels.into(), Value::Null]))
}

fn polynomial(n: Value, scores: Option<Numbers>, is_contrast: bool) -> Result<Value> {
    let count = level_names(&n)?.len();
    ensure!(
        count <= 95,
        "orthogonal polynomials cannot be represented accurately enough for {} degrees of freedom",
        count - 1
    );
    let scores = scores.map_or_else(|| (1..=count).map(|i| i as f64).collect(), |scores| scores.to_vec());
    ensure!(scores.len() == count, "'scores' argument is of the wrong length");
    let mut cells = vec![1.0; if is_contrast { 0 } else { count }];
    cells.extend(OrthogonalPolynomials::over(&scores, count - 1).evaluate(&scores));
    let name = |degree: usize| match degree {
        1..=3 => [".L", ".Q", ".C"][degree - 1].to_owned(),
        _ => format!("^{degree}"),
    };
    let names = Value::texts((usize::from(is_contrast)..count).map(name));
    Ok(Value::matrix(cells, count, names.len()).with_dimnames([Value::Null, names]))
}

/// A logical or character variable as the factor that a model takes it for.
pub(super) fn as_model_factor(column: &Value) -> Result<Option<Value>> {
    Ok(match column.slice::<Logical>() {
        Some(flags) => {
            let codes = flags.iter().map(|flag| flag.get().map_or(NA_INTEGER, |flag| 1 + i32::from(flag))).collect();
            let factor = Factor::build(codes, Value::texts(["FALSE", "TRUE"]), false);
            Some(factor.with("contrasts", column.attr("contrasts").cloned()))
        }
        None if column.is_factor() || column.is_character() => Some(Factor::from_values(column)?),
        None => None,
    })
}

pub(super) fn levels_of(factor: &Value) -> Result<&[Str]> {
    let Some(Factor { levels, .. }) = Factor::view(factor) else { bail!("contrasts apply only to factors") };
    if let [] | [_] = levels {
        let found = levels.first().map_or("no levels".into(), |only| format!("only the level \"{only}\""));
        return Err(error!("contrasts can be applied only to factors with 2 or more levels")
            .help(format!("in the rows that are used, a predictor has {found}, so there is nothing to compare")));
    }
    Ok(levels)
}

/// A factor's contrasts as they are stored: a matrix, or the name of the function that makes one.
pub(super) fn scheme_of(r: &Interpreter, factor: &Value) -> Value {
    let by_option = || r.options.get("contrasts").map(|names| names.item(factor.inherits("ordered").into()));
    factor.attr("contrasts").cloned().or_else(by_option).unwrap_or_else(|| "contr.treatment".into())
}

/// The matrix for a scheme, with one row for each level.
pub(super) fn matrix_of(r: &mut Interpreter, factor: &Value, scheme: &Value) -> Result<Value> {
    let levels = levels_of(factor)?;
    let mut matrix = scheme.clone();
    if scheme.is_character() {
        let function = r.function(scheme)?;
        matrix = r.call(&function, vec![Value::from(levels).into()])?;
    }
    ensure!(matrix.dim().is_some() && matrix.row_count() == levels.len(), "wrong number of contrast matrix rows");
    matrix.coerced(Kind::Double)
}

/// A scheme as it is stored, from a name, a function or a matrix that may lack some columns.
pub(super) fn checked_scheme(
    r: &mut Interpreter,
    factor: &Value,
    given: &Value,
    width: Option<usize>,
) -> Result<Value> {
    let levels = levels_of(factor)?;
    let count = levels.len();
    let given = if given.is_function() { r.call(given, vec![Value::from(count).into()])? } else { given.clone() };
    if given.is_character() || given.is_null() {
        return Ok(given);
    }
    ensure!(given.is_number_like(), "numeric contrasts or contrast name expected");
    ensure!(given.row_count() == count, "wrong number of contrast matrix rows");
    let (supplied, width) = (given.len() / count, width.unwrap_or(count - 1));
    let (mut cells, mut names) = (given.doubles()?.into_owned(), given.labels(1).map(<[Str]>::to_vec));
    if supplied < width {
        ensure!(width < count, "singular contrast matrix");
        let qr = Qr::new([&vec![1.0; count][..], &cells].concat(), count, supplied + 1, 1e-7);
        ensure!(qr.rank == supplied + 1, "singular contrast matrix");
        cells.extend((supplied + 1..=width).flat_map(|j| qr.basis_vector(j)));
    }
    cells.truncate(count * width);
    names.iter_mut().for_each(|names| names.resize(width, Str::EMPTY));
    Ok(Value::matrix(cells, count, width).with_dimnames([levels.into(), names.into()]))
}

fn factor_argument(x: &Value) -> Result<Value> {
    let refusal = || error!("contrasts apply only to factors").help("`factor()` makes one from numbers or text");
    as_model_factor(x)?.filter(|_| !x.is_character()).ok_or_else(refusal)
}

fn contrasts(r: &mut Interpreter, x: Value, is_contrast: bool) -> Result<Value> {
    let factor = factor_argument(&x)?;
    if !is_contrast {
        return Ok(all_indicators(levels_of(&factor)?));
    }
    matrix_of(r, &factor, &scheme_of(r, &factor))
}

fn set_contrasts(r: &mut Interpreter, x: Value, width: Option<usize>, given: Value) -> Result<Value> {
    let factor = factor_argument(&x)?;
    let scheme = checked_scheme(r, &factor, &given, width)?;
    Ok(factor.with("contrasts", scheme))
}

fn with_contrasts(r: &mut Interpreter, x: Value, scheme: Lazy, width: Option<usize>, extra: Dots) -> Result<Value> {
    ensure!(x.is_factor(), "object not interpretable as a factor");
    let mut given = match scheme.expr().as_symbol().map(Symbol::as_str) {
        Some(name @ ("poly" | "helmert" | "sum" | "treatment" | "SAS")) => format!("contr.{name}").into(),
        _ => scheme.force(r)?.non_null().unwrap_or_else(|| scheme_of(r, &x)),
    };
    if given.is_function() || (given.is_character() && (width.is_some() || !extra.is_empty())) {
        let (function, count) = (r.function(&given)?, Value::from(levels_of(&x)?.len()));
        given = r.call(&function, std::iter::once(count.into()).chain(extra.0).collect())?;
    }
    set_contrasts(r, x, width, given)
}
