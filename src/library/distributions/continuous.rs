//! The continuous distributions that serve as models for data.

use super::draws::{Count, Setting, combined, draw};
use super::query::{Operand, Query, density, probability, quantile};
use crate::library::prelude::*;
use crate::stats::distribution::{
    Beta, Cauchy, ChiSquared, Exponential, Gamma, LogNormal, Logistic, NoncentralBeta, NoncentralChiSquared, Normal,
    Uniform, Weibull,
};

builtins! {
    /// The height at `x` of the density curve of a uniform variable.
    ///
    /// > dunif(3, min = 2, max = 10)
    "dunif(x, min = 0, max = 1, log = FALSE)" => |x, min, max, log| density(x, log).of([min, max], uniform);

    /// The probability that a uniform variable is at most `q`.
    ///
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > punif(7.5, min = 2, max = 10)
    "punif(q, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, min, max, lower, log| probability(q, lower, log).of([min, max], uniform);

    /// The value that a uniform variable falls below with probability `p`.
    ///
    /// > qunif(0.3, min = 2, max = 10)
    "qunif(p, min = 0, max = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, min, max, lower, log| quantile(p, lower, log).of([min, max], uniform);

    /// Draws `n` random values of a uniform variable.
    ///
    /// > runif(5, min = 2, max = 10)
    "runif(n, min = 0, max = 1)" => |r: &mut Interpreter, n, min, max| draw(r, n, [min, max], uniform);

    /// The height at `x` of the density curve of an exponential waiting time.
    ///
    /// - rate: one over the mean.
    ///
    /// > dexp(2, rate = 0.5)
    "dexp(x, rate = 1, log = FALSE)" => |x, rate, log| density(x, log).of([rate], exponential);

    /// The probability that an exponential waiting time is at most `q`.
    ///
    /// - rate: one over the mean.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pexp(2, rate = 0.5)
    "pexp(q, rate = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, rate, lower, log| probability(q, lower, log).of([rate], exponential);

    /// The value that an exponential waiting time falls below with probability `p`.
    ///
    /// - rate: one over the mean.
    ///
    /// > qexp(0.5, rate = 0.5)
    "qexp(p, rate = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, rate, lower, log| quantile(p, lower, log).of([rate], exponential);

    /// Draws `n` random values of an exponential waiting time.
    ///
    /// - rate: one over the mean.
    ///
    /// > rexp(5, rate = 0.5)
    "rexp(n, rate = 1)" => |r: &mut Interpreter, n, rate| draw(r, n, [rate], exponential);

    /// The height at `x` of the density curve of a gamma variable.
    ///
    /// - scale: one over `rate`. Give only one of the two.
    ///
    /// > dgamma(3, shape = 2, rate = 0.5)
    "dgamma(x, shape, rate = 1, scale = 1/rate, log = FALSE)"
        => |x, shape, rate, scale, log| ask_gamma(density(x, log), shape, rate, scale);

    /// The probability that a gamma variable is at most `q`.
    ///
    /// - scale: one over `rate`. Give only one of the two.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pgamma(3, shape = 2, rate = 0.5)
    "pgamma(q, shape, rate = 1, scale = 1/rate, lower.tail = TRUE, log.p = FALSE)"
        => |q, shape, rate, scale, lower, log| ask_gamma(probability(q, lower, log), shape, rate, scale);

    /// The value that a gamma variable falls below with probability `p`.
    ///
    /// - scale: one over `rate`. Give only one of the two.
    ///
    /// > qgamma(0.95, shape = 2, rate = 0.5)
    "qgamma(p, shape, rate = 1, scale = 1/rate, lower.tail = TRUE, log.p = FALSE)"
        => |p, shape, rate, scale, lower, log| ask_gamma(quantile(p, lower, log), shape, rate, scale);

    /// Draws `n` random values of a gamma variable.
    ///
    /// - scale: one over `rate`. Give only one of the two.
    ///
    /// > rgamma(5, shape = 2, rate = 0.5)
    "rgamma(n, shape, rate = 1, scale = 1/rate)" => draw_gamma;

    /// The height at `x` of the density curve of a beta variable.
    ///
    /// > dbeta(0.6, shape1 = 14, shape2 = 8)
    "dbeta(x, shape1, shape2, ncp = 0, log = FALSE)"
        => |x, shape1, shape2, ncp, log| ask_beta(density(x, log), shape1, shape2, ncp);

    /// The probability that a beta variable is at most `q`.
    ///
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pbeta(0.5, shape1 = 14, shape2 = 8)
    "pbeta(q, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
        => |q, shape1, shape2, ncp, lower, log| ask_beta(probability(q, lower, log), shape1, shape2, ncp);

    /// The value that a beta variable falls below with probability `p`.
    ///
    /// > qbeta(0.975, shape1 = 14, shape2 = 8)
    "qbeta(p, shape1, shape2, ncp = 0, lower.tail = TRUE, log.p = FALSE)"
        => |p, shape1, shape2, ncp, lower, log| ask_beta(quantile(p, lower, log), shape1, shape2, ncp);

    /// Draws `n` random values of a beta variable.
    ///
    /// > rbeta(5, shape1 = 14, shape2 = 8)
    "rbeta(n, shape1, shape2, ncp = 0)" => draw_beta;

    /// The height at `x` of the density curve of a log-normal variable.
    ///
    /// - meanlog: the mean of its logarithm.
    ///
    /// > dlnorm(2, meanlog = 0.5, sdlog = 0.4)
    "dlnorm(x, meanlog = 0, sdlog = 1, log = FALSE)"
        => |x, meanlog, sdlog, log| density(x, log).of([meanlog, sdlog], log_normal);

    /// The probability that a log-normal variable is at most `q`.
    ///
    /// - meanlog: the mean of its logarithm.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > plnorm(2, meanlog = 0.5, sdlog = 0.4)
    "plnorm(q, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, meanlog, sdlog, lower, log| probability(q, lower, log).of([meanlog, sdlog], log_normal);

    /// The value that a log-normal variable falls below with probability `p`.
    ///
    /// - meanlog: the mean of its logarithm.
    ///
    /// > qlnorm(0.9, meanlog = 0.5, sdlog = 0.4)
    "qlnorm(p, meanlog = 0, sdlog = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, meanlog, sdlog, lower, log| quantile(p, lower, log).of([meanlog, sdlog], log_normal);

    /// Draws `n` random values of a log-normal variable.
    ///
    /// - meanlog: the mean of its logarithm.
    ///
    /// > rlnorm(5, meanlog = 0.5, sdlog = 0.4)
    "rlnorm(n, meanlog = 0, sdlog = 1)"
        => |r: &mut Interpreter, n, meanlog, sdlog| draw(r, n, [meanlog, sdlog], log_normal);

    /// The height at `x` of the density curve of a Weibull lifetime.
    ///
    /// > dweibull(900, shape = 1.5, scale = 1000)
    "dweibull(x, shape, scale = 1, log = FALSE)" => |x, shape, scale, log| density(x, log).of([shape, scale], weibull);

    /// The probability that a Weibull lifetime is at most `q`.
    ///
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pweibull(900, shape = 1.5, scale = 1000)
    "pweibull(q, shape, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, shape, scale, lower, log| probability(q, lower, log).of([shape, scale], weibull);

    /// The value that a Weibull lifetime falls below with probability `p`.
    ///
    /// > qweibull(0.1, shape = 1.5, scale = 1000)
    "qweibull(p, shape, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, shape, scale, lower, log| quantile(p, lower, log).of([shape, scale], weibull);

    /// Draws `n` random values of a Weibull lifetime.
    ///
    /// > rweibull(5, shape = 1.5, scale = 1000)
    "rweibull(n, shape, scale = 1)" => |r: &mut Interpreter, n, shape, scale| draw(r, n, [shape, scale], weibull);

    /// The height at `x` of the density curve of a logistic variable.
    ///
    /// > dlogis(1, location = 0)
    "dlogis(x, location = 0, scale = 1, log = FALSE)"
        => |x, location, scale, log| density(x, log).of([location, scale], logistic);

    /// The probability that a logistic variable is at most `q`.
    ///
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > plogis(2, location = 0)
    "plogis(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, location, scale, lower, log| probability(q, lower, log).of([location, scale], logistic);

    /// The value that a logistic variable falls below with probability `p`.
    ///
    /// > qlogis(0.9, location = 0)
    "qlogis(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, location, scale, lower, log| quantile(p, lower, log).of([location, scale], logistic);

    /// Draws `n` random values of a logistic variable.
    ///
    /// > rlogis(5, location = 0)
    "rlogis(n, location = 0, scale = 1)"
        => |r: &mut Interpreter, n, location, scale| draw(r, n, [location, scale], logistic);

    /// The height at `x` of the density curve of a Cauchy variable.
    ///
    /// > dcauchy(1, scale = 2)
    "dcauchy(x, location = 0, scale = 1, log = FALSE)"
        => |x, location, scale, log| density(x, log).of([location, scale], cauchy);

    /// The probability that a Cauchy variable is at most `q`.
    ///
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pcauchy(10, scale = 2)
    "pcauchy(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |q, location, scale, lower, log| probability(q, lower, log).of([location, scale], cauchy);

    /// The value that a Cauchy variable falls below with probability `p`.
    ///
    /// > qcauchy(0.975, scale = 2)
    "qcauchy(p, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE)"
        => |p, location, scale, lower, log| quantile(p, lower, log).of([location, scale], cauchy);

    /// Draws `n` random values of a Cauchy variable.
    ///
    /// > rcauchy(5, scale = 2)
    "rcauchy(n, location = 0, scale = 1)"
        => |r: &mut Interpreter, n, location, scale| draw(r, n, [location, scale], cauchy);
}

fn uniform([min, max]: [f64; 2]) -> Uniform {
    Uniform { min, max }
}

fn exponential([rate]: [f64; 1]) -> Exponential {
    Exponential { mean: 1.0 / rate }
}

fn log_normal([mean, sd]: [f64; 2]) -> LogNormal {
    LogNormal(Normal::new(mean, sd))
}

fn weibull([shape, scale]: [f64; 2]) -> Weibull {
    Weibull { shape, scale }
}

fn logistic([location, scale]: [f64; 2]) -> Logistic {
    Logistic { location, scale }
}

fn cauchy([location, scale]: [f64; 2]) -> Cauchy {
    Cauchy { location, scale }
}

fn gamma([shape, scale]: [f64; 2]) -> Gamma {
    Gamma::new(shape, scale)
}

fn gamma_scale(Explicit(rate): Explicit<Operand>, scale: Option<Operand>) -> Result<Operand> {
    const BOTH: &str = "specify 'rate' or 'scale' but not both";
    match (rate, scale) {
        (None, None) => Operand::constant(1.0),
        (Some(rate), None) => rate.map(f64::recip),
        (None, Some(scale)) => Ok(scale),
        (Some(rate), Some(scale)) => {
            ensure!(rate.0.iter().zip(&*scale.0).all(|(rate, scale)| (rate * scale - 1.0).abs() < 1e-15), "{BOTH}");
            warn(BOTH);
            Ok(scale)
        }
    }
}

fn ask_gamma(query: Query, shape: Operand, rate: Explicit<Operand>, scale: Option<Operand>) -> Result<Value> {
    query.of([shape, gamma_scale(rate, scale)?], gamma)
}

fn draw_gamma(
    r: &mut Interpreter,
    n: Count,
    shape: Setting,
    rate: Explicit<Operand>,
    scale: Option<Operand>,
) -> Result<Value> {
    draw(r, n, [shape, Setting(gamma_scale(rate, scale)?.0)], gamma)
}

fn ask_beta(query: Query, a: Operand, b: Operand, Explicit(ncp): Explicit<Operand>) -> Result<Value> {
    match ncp {
        None => query.of([a, b], |[a, b]| Beta::new(a, b)),
        Some(ncp) => query.of([a, b, ncp], |[a, b, ncp]| NoncentralBeta { central: Beta::new(a, b), ncp }),
    }
}

fn draw_beta(r: &mut Interpreter, n: Count, a: Setting, b: Setting, Explicit(ncp): Explicit<Setting>) -> Result<Value> {
    let Some(ncp) = ncp else { return draw(r, n, [a, b], |[a, b]| Beta::new(a, b)) };
    let parts = draw(r, n, [a, ncp], |[a, ncp]| NoncentralChiSquared::new(2.0 * a, ncp))?;
    combined(&parts, &draw(r, n, [b], |[b]| ChiSquared::new(2.0 * b))?, |part, rest| part / (part + rest))
}
