//! Leverage, standardised residuals and the other measures of how much each case matters to a fit.

use super::fitted::{Fit, Residuals, labelled_matrix};
use super::missing::padded;
use crate::library::prelude::*;
use crate::stats::model::{Case, Family, Influence, Qr, leverages};

builtins! {
    /// The leverage of each case: how unusual its predictors are, between 0 and 1.
    ///
    /// > head(hatvalues(lm(dist ~ speed, data = cars)))
    "hatvalues(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "hatvalues")?;
        cases.filled(cases.measure(|case| case.leverage), 0.0)
    }, generic, refuses("...");

    /// The leverages for a vector or a matrix of predictors.
    ///
    /// > hat(c(1, 2, 3, 10))
    "hat(x, intercept = TRUE)" => hat;

    /// Each residual divided by its standard error. Few should lie beyond 2 either way.
    ///
    /// - type: `"predictive"` for the leave-one-out errors of `lm`; `"pearson"` or `"deviance"` for `glm`.
    ///
    /// > head(rstandard(lm(dist ~ speed, data = cars)))
    "rstandard(model, type = \"sd.1\", ...)" => rstandard, generic, refuses("...");

    /// Each residual divided by its standard error as estimated without that case: a t statistic for an outlier.
    ///
    /// > head(rstudent(lm(dist ~ speed, data = cars)))
    "rstudent(model, ...)" => rstudent, generic, refuses("...");

    /// How far all the fitted values move when each case is left out. Values near 1 deserve a look.
    ///
    /// > head(cooks.distance(lm(dist ~ speed, data = cars)))
    "cooks.distance(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "cooks.distance")?;
        cases.vector(cases.cooks_distances()?)
    }, generic, refuses("...");

    /// How many standard errors each case's own fitted value moves when it is left out.
    ///
    /// > head(dffits(lm(dist ~ speed, data = cars)))
    "dffits(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "dffits")?;
        cases.vector(cases.measure(Case::dffits))
    }, refuses("...");

    /// The factor by which leaving each case out changes the joint uncertainty of the coefficients.
    ///
    /// > head(covratio(lm(dist ~ speed, data = cars)))
    "covratio(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "covratio")?;
        cases.vector(cases.covariance_ratios())
    }, refuses("...");

    /// How much each case adds to each coefficient.
    ///
    /// > head(dfbeta(lm(dist ~ speed, data = cars)))
    "dfbeta(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "dfbeta")?;
        cases.matrix(cases.influence.coefficient_changes(&cases.qr))
    }, generic, refuses("...");

    /// How many standard errors each case adds to each coefficient.
    ///
    /// > head(dfbetas(lm(dist ~ speed, data = cars)))
    "dfbetas(model, ...)" => |x: Value| {
        let cases = Diagnosis::of(&x, "dfbetas")?;
        cases.matrix(cases.scaled_changes())
    }, generic, refuses("...");

    /// The leverages, and the changes in the coefficients and in sigma, from which the other measures are made.
    ///
    /// > head(lm.influence(lm(dist ~ speed, data = cars))$sigma)
    "lm.influence(model, do.coef = TRUE)" => |x: Value, has_changes| {
        let cases = Diagnosis::of(&x, "lm.influence")?;
        Ok(Value::record(cases.ingredients(has_changes, "wt.res")?))
    };

    /// Like `lm.influence`, but with both kinds of residual for a generalised linear model.
    ///
    /// > names(influence(glm(am ~ wt, binomial, mtcars)))
    "influence(model, do.coef = TRUE, ...)" => influence, generic, refuses("...");
}

#[derive(Clone, Copy, PartialEq)]
enum Standardisation {
    Usual,
    Deviance,
    Pearson,
    Predictive,
}

choices!(Standardisation { "sd.1" => Usual, "deviance" => Deviance, "pearson" => Pearson, "predictive" => Predictive });

/// The cases of a fit that have positive weight.
pub struct Diagnosis<'a> {
    pub fit: Fit<'a>,
    pub qr: Qr<'a>,
    influence: Influence,
    /// For a linear model, the same as the residuals of the cases.
    pearson_residuals: Vec<f64>,
    pub names: Value,
}

impl<'a> Diagnosis<'a> {
    pub fn of(object: &'a Value, generic: &str) -> Result<Diagnosis<'a>> {
        let fit = Fit::single(object, generic)?;
        let (qr, mut names) = (fit.qr()?, fit.row_names());
        let mut residuals =
            [fit.residuals(Residuals::Deviance)?.into_owned(), fit.residuals(Residuals::Pearson)?.into_owned()];
        if let Some(weights) = fit.prior_weights()?.filter(|weights| weights.contains(&0.0)) {
            let used: Vec<usize> = (0..weights.len()).filter(|&i| weights[i] > 0.0).collect();
            residuals = residuals.map(|all| used.iter().filter_map(|&i| all.get(i).copied()).collect());
            names = names.gather(&used);
        }
        let [residuals, pearson_residuals] = residuals;
        ensure!(residuals.len() == qr.rows, "non-NA residual length does not match cases used in fitting");
        Ok(Diagnosis { fit, influence: Influence::new(&qr, &residuals), qr, pearson_residuals, names })
    }

    /// A measure that would be infinite is undefined.
    pub fn measure(&self, of: impl Fn(&Case) -> f64) -> Vec<f64> {
        self.measure_with_pearson(|case, _| of(case))
    }

    /// Gives each case as it is, and as it would be with its Pearson residual.
    fn measure_with_pearson(&self, of: impl Fn(&Case, Case) -> f64) -> Vec<f64> {
        let pairs = self.influence.cases.iter().zip(&self.pearson_residuals);
        pairs
            .map(|(case, &residual)| of(case, Case { residual, ..*case }))
            .map(|x| if x.is_infinite() { f64::NAN } else { x })
            .collect()
    }

    pub fn cooks_distances(&self) -> Result<Vec<f64>> {
        let sigma = self.fit.dispersion()?.sqrt();
        Ok(self.measure_with_pearson(|_, pearson| pearson.cooks_distance(sigma, self.qr.rank)))
    }

    pub fn covariance_ratios(&self) -> Vec<f64> {
        self.measure(|case| case.covariance_ratio((self.qr.rows - self.qr.rank) as f64, self.qr.rank))
    }

    pub fn scaled_changes(&self) -> Vec<Vec<f64>> {
        let mut columns = self.influence.coefficient_changes(&self.qr);
        for (changes, unscaled) in
            columns.iter_mut().zip(self.qr.unscaled_covariance().iter().step_by(self.qr.rank + 1))
        {
            changes
                .iter_mut()
                .zip(&self.influence.cases)
                .for_each(|(change, case)| *change /= case.sigma_without * unscaled.sqrt());
        }
        columns
    }

    fn ingredients(&self, has_changes: bool, residual_name: &'static str) -> Result<Vec<(&'static str, Value)>> {
        let sigma = (self.fit.deviance()? / self.fit.df_residual()?).sqrt();
        let mut parts = vec![("hat", self.filled(self.measure(|case| case.leverage), 0.0)?)];
        if has_changes {
            parts.push(("coefficients", self.matrix(self.influence.coefficient_changes(&self.qr))?));
        }
        parts.push(("sigma", self.filled(self.measure(|case| case.sigma_without), sigma)?));
        parts.push((residual_name, self.vector(self.measure(|case| case.residual))?));
        Ok(parts)
    }

    fn vector(&self, values: Vec<f64>) -> Result<Value> {
        self.filled(values, NA_REAL)
    }

    fn filled(&self, values: Vec<f64>, fill: f64) -> Result<Value> {
        padded(Value::from(values).with("names", self.names.clone()), self.fit.omitted(), fill)
    }

    /// A column for each estimated coefficient.
    fn matrix(&self, columns: Vec<Vec<f64>>) -> Result<Value> {
        let names = self.fit.estimated_names(&self.qr)?.into_elements::<Str>()?;
        padded(labelled_matrix(self.names.clone(), names.into_iter().zip(columns)), self.fit.omitted(), 0.0)
    }
}

fn hat(x: Value, has_intercept: bool) -> Result<Vec<f64>> {
    if x.inherits("qr") {
        return Ok(leverages(&super::qr_from_value(&x)?));
    }
    let (rows, cells) = (x.row_count(), crate::value::combine::unlist(&x, true, false)?);
    let mut matrix = vec![1.0; if has_intercept { rows } else { 0 }];
    matrix.extend(cells.doubles()?.iter());
    let width = matrix.len() / rows.max(1);
    ensure!(
        matrix.len() == rows * width && matrix.iter().all(|x| x.is_finite()),
        "NA/NaN/Inf in foreign function call (arg 1)"
    );
    Ok(leverages(&Qr::new(matrix, rows, width, super::linear::RANK_TOLERANCE)))
}

fn rstandard(object: Value, kind: Standardisation) -> Result<Value> {
    let cases = Diagnosis::of(&object, "rstandard")?;
    let sigma = cases.fit.dispersion()?.sqrt();
    cases.vector(cases.measure_with_pearson(|case, pearson| match kind {
        Standardisation::Usual | Standardisation::Deviance => case.standardised(sigma),
        Standardisation::Pearson => pearson.standardised(sigma),
        Standardisation::Predictive => case.predictive_residual(),
    }))
}

/// For a generalised linear model this is the approximation of Williams (1987), which is exact for a linear one.
fn rstudent(object: Value) -> Result<Value> {
    let cases = Diagnosis::of(&object, "rstudent")?;
    let is_scaled = !cases.fit.family()?.is_some_and(Family::has_fixed_dispersion);
    cases.vector(cases.measure_with_pearson(|case, pearson| {
        let square = case.residual.powi(2) + case.leverage * pearson.standardised(1.0).powi(2);
        square.sqrt().copysign(case.residual) / if is_scaled { case.sigma_without } else { 1.0 }
    }))
}

fn influence(object: Value, has_changes: bool) -> Result<Value> {
    let cases = Diagnosis::of(&object, "influence")?;
    let mut parts = cases.ingredients(has_changes, if cases.fit.is_glm() { "dev.res" } else { "wt.res" })?;
    if cases.fit.is_glm() {
        parts.push(("pear.res", cases.vector(cases.pearson_residuals.clone())?));
    }
    Ok(Value::record(parts))
}
