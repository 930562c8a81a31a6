//! `cor.test`.

use super::Htest;
use super::arguments::{Level, UNEQUAL_LENGTHS, both_names, ensure_same_length};
use crate::library::prelude::*;
use crate::stats::correlation;
use crate::stats::describe::ranks;
use crate::stats::distribution::Normal;
use crate::stats::inference::{Alternative, association};

builtins! {
    /// Tests whether two variables are correlated.
    ///
    /// - method: `"spearman"` or `"kendall"` to use only the order of the values.
    /// - exact: whether a rank method uses its exact distribution, which needs data without ties.
    ///
    /// > cor.test(cars$speed, cars$dist)
    "cor.test(x, y, alternative = c(\"two.sided\", \"less\", \"greater\"), method = c(\"pearson\", \"kendall\", \"spearman\"), exact = NULL, conf.level = 0.95, continuity = FALSE, ...)"
        => cor_test, generic, ignores_dots;
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Pearson,
    Kendall,
    Spearman,
}

choices!(Method { "pearson" => Pearson, "kendall" => Kendall, "spearman" => Spearman });

/// The complete pairs, and what is asked about them.
struct Question {
    x: Vec<f64>,
    y: Vec<f64>,
    alternative: Alternative,
    data_name: String,
}

fn cor_test(
    x: Labelled<Value>,
    y: Labelled<Value>,
    alternative: Alternative,
    method: Method,
    exact: Option<bool>,
    Level(level): Level,
    continuity: bool,
) -> Result<Htest> {
    ensure!(x.value.is_numeric(), "'x' must be a numeric vector");
    ensure!(y.value.is_numeric(), "'y' must be a numeric vector");
    ensure_same_length(x.value.len(), y.value.len(), UNEQUAL_LENGTHS)?;
    let (data_name, xs, ys) = (both_names(&x, &y), x.value.doubles()?, y.value.doubles()?);
    let (x, y) = xs.iter().zip(ys.iter()).filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
    let question = Question { x, y, alternative, data_name };
    ensure!(question.x.len() >= if method == Method::Pearson { 3 } else { 2 }, "not enough finite observations");
    match method {
        Method::Pearson => Ok(question.pearson(level)),
        Method::Kendall => question.kendall(exact, f64::from(continuity)),
        Method::Spearman => Ok(question.spearman(exact, f64::from(continuity))),
    }
}

impl Question {
    fn estimate(&self, coefficient: fn(&[f64], &[f64]) -> f64) -> f64 {
        if [&self.x, &self.y].iter().any(|values| values.iter().all(|&value| value == values[0])) {
            warn("the standard deviation is zero");
            return NA_REAL;
        }
        coefficient(&self.x, &self.y)
    }

    fn pearson(self, level: f64) -> Htest {
        let (r, n) = (self.estimate(correlation::pearson), self.x.len() as f64);
        let test = Htest::of("t", association::t_statistic(r, n))
            .df(n as i32 - 2)
            .p_value(association::t_p_value(r, n, self.alternative))
            .named("estimate", "cor", r)
            .named("null.value", "correlation", 0.0)
            .alternative(self.alternative)
            .titled("Pearson's product-moment correlation", self.data_name);
        if n > 3.0 { test.interval(association::pearson_interval(r, n, self.alternative, level), level) } else { test }
    }

    fn kendall(self, exact: Option<bool>, correction: f64) -> Result<Htest> {
        const MOST_EXACT_PAIRS: usize = 150;
        let (tau, n, ties) = (self.estimate(correlation::kendall), self.x.len(), self.ties());
        let (test, p_value) = if tau.is_nan() {
            (Htest::of("T", NA_REAL), NA_REAL)
        } else if can_be_exact(exact.unwrap_or(n < 50), &ties) {
            if n > MOST_EXACT_PAIRS {
                return Err(Error::unsupported(format!("an exact Kendall test on more than {MOST_EXACT_PAIRS} pairs")));
            }
            let p_value = association::kendall_exact_p_value(tau, n, self.alternative);
            (Htest::of("T", association::concordant_pairs(tau, n as f64)), p_value)
        } else {
            let z = association::kendall_z(tau, n as f64, [&ties[0], &ties[1]], correction);
            (Htest::of("z", z), self.alternative.symmetric_p_value(Normal::STANDARD, z))
        };
        Ok(self.by_ranks(test, p_value, "Kendall's rank correlation", "tau", tau))
    }

    fn spearman(self, exact: Option<bool>, correction: f64) -> Htest {
        let (rho, n) = (self.estimate(correlation::spearman), self.x.len());
        let p_value = if rho.is_nan() {
            NA_REAL
        } else if can_be_exact(exact.unwrap_or(true), &self.ties()) && n <= 1290 {
            association::spearman_exact_p_value(rho, n, self.alternative)
        } else {
            association::spearman_asymptotic_p_value(rho, n as f64, correction, self.alternative)
        };
        let test = Htest::of("S", association::spearman_s(rho, n as f64));
        self.by_ranks(test, p_value, "Spearman's rank correlation", "rho", rho)
    }

    fn ties(&self) -> [Vec<usize>; 2] {
        [&self.x, &self.y].map(|values| ranks(values).tie_sizes)
    }

    fn by_ranks(self, test: Htest, p_value: f64, method: &str, symbol: &'static str, estimate: f64) -> Htest {
        test.field("parameter", ())
            .p_value(p_value)
            .estimate(symbol, estimate, 0.0)
            .alternative(self.alternative)
            .titled(format!("{method} {symbol}"), self.data_name)
    }
}

fn can_be_exact(is_wanted: bool, ties: &[Vec<usize>; 2]) -> bool {
    let has_ties = ties.iter().any(|sizes| !sizes.is_empty());
    if is_wanted && has_ties {
        warn("Cannot compute exact p-value with ties");
    }
    is_wanted && !has_ties
}
