//! The normal distribution, and those of the statistics of normal samples.

use super::draws::{Count, Setting, combined, draw};
use super::query::{Operand, Query, density, probability, quantile};
use crate::library::prelude::*;
use crate::stats::distribution::{
    ChiSquared, FisherF, NoncentralChiSquared, NoncentralF, NoncentralT, Normal, StudentT, Tukey,
};

builtins! {
    /// The height at `x` of the density curve of a normal variable.
    ///
    /// - sd: the standard deviation, not the variance.
    ///
    /// > dnorm(110, mean = 100, sd = 15)
    "dnorm(x, mean = 0, sd = 1, log = FALSE)" => |x, mean, sd, log| density(x, log).of([mean, sd], normal);

    /// The probability that a normal variable is at most `q`.
    ///
    /// - sd: the standard deviation, not the variance.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pnorm(130, mean = 100, sd = 15)
    "pnorm(q, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, mean, sd, lower, log| probability(q, lower, log).of([mean, sd], normal);

    /// The value that a normal variable falls below with probability `p`.
    ///
    /// - sd: the standard deviation, not the variance.
    ///
    /// > qnorm(0.9, mean = 100, sd = 15)
    "qnorm(p, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, mean, sd, lower, log| quantile(p, lower, log).of([mean, sd], normal);

    /// Draws `n` random values of a normal variable.
    ///
    /// - sd: the standard deviation, not the variance.
    ///
    /// > rnorm(5, mean = 100, sd = 15)
    "rnorm(n, mean = 0, sd = 1)" => |r: &mut Interpreter, n, mean, sd| draw(r, n, [mean, sd], normal);

    /// The height at `x` of the density curve of a t statistic.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > dt(1, df = 12)
    "dt(x, df, ncp, log = FALSE)" => |x, df, ncp, log| ask_t(density(x, log), df, ncp);

    /// The probability that a t statistic is at most `q`.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pt(2.1, df = 12)
    "pt(q, df, ncp, lower.tail = TRUE, log.p = FALSE)"
        => |q, df, ncp, lower, log| ask_t(probability(q, lower, log), df, ncp);

    /// The value that a t statistic falls below with probability `p`.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > qt(0.975, df = 12)
    "qt(p, df, ncp, lower.tail = TRUE, log.p = FALSE)"
        => |p, df, ncp, lower, log| ask_t(quantile(p, lower, log), df, ncp);

    /// Draws `n` random values of a t statistic.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > rt(5, df = 12)
    "rt(n, df, ncp)" => draw_t;

    /// The height at `x` of the density curve of a chi-squared statistic.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > dchisq(2, df = 3)
    "dchisq(x, df, ncp = 0, log = FALSE)" => |x, df, ncp, log| ask_chi_squared(density(x, log), df, ncp);

    /// The probability that a chi-squared statistic is at most `q`.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pchisq(7.81, df = 3)
    "pchisq(q, df, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
        => |q, df, ncp, lower, log| ask_chi_squared(probability(q, lower, log), df, ncp);

    /// The value that a chi-squared statistic falls below with probability `p`.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > qchisq(0.95, df = 3)
    "qchisq(p, df, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
        => |p, df, ncp, lower, log| ask_chi_squared(quantile(p, lower, log), df, ncp);

    /// Draws `n` random values of a chi-squared statistic.
    ///
    /// - df: the degrees of freedom.
    /// - ncp: the non-centrality, for working out power.
    ///
    /// > rchisq(5, df = 3)
    "rchisq(n, df, ncp = 0)" => draw_chi_squared;

    /// The height at `x` of the density curve of an F statistic.
    ///
    /// - df1: the degrees of freedom of the numerator.
    /// - df2: those of the denominator.
    ///
    /// > df(1, df1 = 2, df2 = 9)
    "df(x, df1, df2, ncp, log = FALSE)" => |x, df1, df2, ncp, log| ask_f(density(x, log), df1, df2, ncp);

    /// The probability that an F statistic is at most `q`.
    ///
    /// - df1: the degrees of freedom of the numerator.
    /// - df2: those of the denominator.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pf(4.26, df1 = 2, df2 = 9)
    "pf(q, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE)"
        => |q, df1, df2, ncp, lower, log| ask_f(probability(q, lower, log), df1, df2, ncp);

    /// The value that an F statistic falls below with probability `p`.
    ///
    /// - df1: the degrees of freedom of the numerator.
    /// - df2: those of the denominator.
    ///
    /// > qf(0.95, df1 = 2, df2 = 9)
    "qf(p, df1, df2, ncp, lower.tail = TRUE, log.p = FALSE)"
        => |p, df1, df2, ncp, lower, log| ask_f(quantile(p, lower, log), df1, df2, ncp);

    /// Draws `n` random values of an F statistic.
    ///
    /// - df1: the degrees of freedom of the numerator.
    /// - df2: those of the denominator.
    ///
    /// > rf(5, df1 = 2, df2 = 9)
    "rf(n, df1, df2, ncp)" => draw_f;

    /// The probability that the studentized range is at most `q`.
    ///
    /// - nmeans: how many means are compared.
    /// - df: the degrees of freedom of the error.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > ptukey(3.5, nmeans = 3, df = 12)
    "ptukey(q, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, nmeans, df, nranges, lower, log| probability(q, lower, log).of([nranges, nmeans, df], tukey);

    /// The value that the studentized range falls below with probability `p`.
    ///
    /// - nmeans: how many means are compared.
    /// - df: the degrees of freedom of the error.
    ///
    /// > qtukey(0.95, nmeans = 3, df = 12)
    "qtukey(p, nmeans, df, nranges = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, nmeans, df, nranges, lower, log| quantile(p, lower, log).of([nranges, nmeans, df], tukey);
}

fn normal([mean, sd]: [f64; 2]) -> Normal {
    Normal::new(mean, sd)
}

fn tukey([ranges, means, df]: [f64; 3]) -> Tukey {
    Tukey::new(ranges, means, df)
}

fn ask_t(query: Query, df: Operand, ncp: Option<Operand>) -> Result<Value> {
    match ncp {
        None => query.of([df], |[df]| StudentT::new(df)),
        Some(ncp) => query.of([df, ncp], |[df, ncp]| NoncentralT::new(df, ncp)),
    }
}

fn ask_chi_squared(query: Query, df: Operand, Explicit(ncp): Explicit<Operand>) -> Result<Value> {
    match ncp {
        None => query.of([df], |[df]| ChiSquared::new(df)),
        Some(ncp) => query.of([df, ncp], |[df, ncp]| NoncentralChiSquared::new(df, ncp)),
    }
}

fn ask_f(query: Query, df1: Operand, df2: Operand, ncp: Option<Operand>) -> Result<Value> {
    match ncp {
        None => query.of([df1, df2], |[df1, df2]| FisherF::new(df1, df2)),
        Some(ncp) => query.of([df1, df2, ncp], |[df1, df2, ncp]| NoncentralF::new(df1, df2, ncp)),
    }
}

fn draw_t(r: &mut Interpreter, n: Count, df: Setting, ncp: Option<Setting>) -> Result<Value> {
    let Some(ncp) = ncp else { return draw(r, n, [df], |[df]| StudentT::new(df)) };
    let scores = draw(r, n, [ncp], |[ncp]| Normal::new(ncp, 1.0))?;
    combined(&scores, &draw_mean_squares(r, n, df, None)?, |z, variance| z / variance.sqrt())
}

fn draw_chi_squared(r: &mut Interpreter, n: Count, df: Setting, Explicit(ncp): Explicit<Setting>) -> Result<Value> {
    match ncp {
        None => draw(r, n, [df], |[df]| ChiSquared::new(df)),
        Some(ncp) => draw(r, n, [df, ncp], |[df, ncp]| NoncentralChiSquared::new(df, ncp)),
    }
}

fn draw_f(r: &mut Interpreter, n: Count, df1: Setting, df2: Setting, ncp: Option<Setting>) -> Result<Value> {
    if ncp.is_none() {
        return draw(r, n, [df1, df2], |[df1, df2]| FisherF::new(df1, df2));
    }
    combined(&draw_mean_squares(r, n, df1, ncp)?, &draw_mean_squares(r, n, df2, None)?, |above, below| above / below)
}

fn draw_mean_squares(r: &mut Interpreter, n: Count, df: Setting, ncp: Option<Setting>) -> Result<Value> {
    combined(&draw_chi_squared(r, n, df.clone(), Explicit(ncp))?, df.0.value(), |squares, df| squares / df)
}
