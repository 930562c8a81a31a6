//! The distributions of counts.

use super::draws::{Count, Setting, as_counts, draw, draw_each};
use super::query::{Operand, Query, mass, probability, quantile};
use crate::library::prelude::*;
use crate::stats::distribution::birthday::Coincidence;
use crate::stats::distribution::{Binomial, Hypergeometric, NegativeBinomial, Poisson};

builtins! {
    /// The probability that a binomial count of successes is exactly `x`.
    ///
    /// - size: the number of trials.
    /// - prob: the chance of success in each.
    ///
    /// > dbinom(3, size = 10, prob = 0.3)
    "dbinom(x, size, prob, log = FALSE)" => |x, size, prob, log| mass(x, log).of([size, prob], binomial);

    /// The probability that a binomial count of successes is at most `q`.
    ///
    /// - size: the number of trials.
    /// - prob: the chance of success in each.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pbinom(3, size = 10, prob = 0.3)
    "pbinom(q, size, prob, lower.tail = TRUE, log.p = FALSE)"
        => |q, size, prob, lower, log| probability(q, lower, log).of([size, prob], binomial);

    /// The smallest value that a binomial count of successes is at or below with probability `p` or more.
    ///
    /// - size: the number of trials.
    /// - prob: the chance of success in each.
    ///
    /// > qbinom(0.5, size = 10, prob = 0.3)
    "qbinom(p, size, prob, lower.tail = TRUE, log.p = FALSE)"
        => |p, size, prob, lower, log| quantile(p, lower, log).of([size, prob], binomial);

    /// Draws `n` random values of a binomial count of successes.
    ///
    /// - size: the number of trials.
    /// - prob: the chance of success in each.
    ///
    /// > rbinom(5, size = 10, prob = 0.3)
    "rbinom(n, size, prob)" => |r: &mut Interpreter, n, size, prob| draw(r, n, [size, prob], binomial).map(as_counts);

    /// The probability that a Poisson count is exactly `x`.
    ///
    /// - lambda: the mean count.
    ///
    /// > dpois(2, lambda = 3.4)
    "dpois(x, lambda, log = FALSE)" => |x, lambda, log| mass(x, log).of([lambda], poisson);

    /// The probability that a Poisson count is at most `q`.
    ///
    /// - lambda: the mean count.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > ppois(2, lambda = 3.4)
    "ppois(q, lambda, lower.tail = TRUE, log.p = FALSE)"
        => |q, lambda, lower, log| probability(q, lower, log).of([lambda], poisson);

    /// The smallest value that a Poisson count is at or below with probability `p` or more.
    ///
    /// - lambda: the mean count.
    ///
    /// > qpois(0.99, lambda = 3.4)
    "qpois(p, lambda, lower.tail = TRUE, log.p = FALSE)"
        => |p, lambda, lower, log| quantile(p, lower, log).of([lambda], poisson);

    /// Draws `n` random values of a Poisson count.
    ///
    /// - lambda: the mean count.
    ///
    /// > rpois(5, lambda = 3.4)
    "rpois(n, lambda)" => |r: &mut Interpreter, n, lambda| draw(r, n, [lambda], poisson).map(as_counts);

    /// The probability that a geometric count is exactly `x`.
    ///
    /// - prob: the chance of success. The count is of the failures before the first success.
    ///
    /// > dgeom(4, prob = 0.2)
    "dgeom(x, prob, log = FALSE)" => |x, prob, log| mass(x, log).of([prob], geometric);

    /// The probability that a geometric count is at most `q`.
    ///
    /// - prob: the chance of success. The count is of the failures before the first success.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pgeom(4, prob = 0.2)
    "pgeom(q, prob, lower.tail = TRUE, log.p = FALSE)"
        => |q, prob, lower, log| probability(q, lower, log).of([prob], geometric);

    /// The smallest value that a geometric count is at or below with probability `p` or more.
    ///
    /// - prob: the chance of success. The count is of the failures before the first success.
    ///
    /// > qgeom(0.95, prob = 0.2)
    "qgeom(p, prob, lower.tail = TRUE, log.p = FALSE)"
        => |p, prob, lower, log| quantile(p, lower, log).of([prob], geometric);

    /// Draws `n` random values of a geometric count.
    ///
    /// - prob: the chance of success. The count is of the failures before the first success.
    ///
    /// > rgeom(5, prob = 0.2)
    "rgeom(n, prob)" => draw_geometric;

    /// The probability that a negative binomial count is exactly `x`.
    ///
    /// - size: the number of successes awaited. The count is of the failures on the way.
    /// - mu: the mean count, instead of `prob`.
    ///
    /// > dnbinom(5, size = 3, prob = 0.4)
    "dnbinom(x, size, prob, mu, log = FALSE)"
        => |x, size, prob, mu, log| ask_negative_binomial(mass(x, log), size, prob, mu);

    /// The probability that a negative binomial count is at most `q`.
    ///
    /// - size: the number of successes awaited. The count is of the failures on the way.
    /// - mu: the mean count, instead of `prob`.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > pnbinom(5, size = 3, prob = 0.4)
    "pnbinom(q, size, prob, mu, lower.tail = TRUE, log.p = FALSE)"
        => |q, size, prob, mu, lower, log| ask_negative_binomial(probability(q, lower, log), size, prob, mu);

    /// The smallest value that a negative binomial count is at or below with probability `p` or more.
    ///
    /// - size: the number of successes awaited. The count is of the failures on the way.
    /// - mu: the mean count, instead of `prob`.
    ///
    /// > qnbinom(0.9, size = 3, prob = 0.4)
    "qnbinom(p, size, prob, mu, lower.tail = TRUE, log.p = FALSE)"
        => |p, size, prob, mu, lower, log| ask_negative_binomial(quantile(p, lower, log), size, prob, mu);

    /// Draws `n` random values of a negative binomial count.
    ///
    /// - size: the number of successes awaited. The count is of the failures on the way.
    /// - mu: the mean count, instead of `prob`.
    ///
    /// > rnbinom(5, size = 3, prob = 0.4)
    "rnbinom(n, size, prob, mu)" => draw_negative_binomial;

    /// The probability that a hypergeometric count is exactly `x`.
    ///
    /// - m: the number of white balls in an urn. The count is of those that are drawn.
    /// - n: the number of black balls.
    /// - k: how many balls are drawn, without replacement.
    ///
    /// > dhyper(3, m = 6, n = 43, k = 6)
    "dhyper(x, m, n, k, log = FALSE)" => |x, m, n, k, log| mass(x, log).of([m, n, k], urn);

    /// The probability that a hypergeometric count is at most `q`.
    ///
    /// - m: the number of white balls in an urn. The count is of those that are drawn.
    /// - n: the number of black balls.
    /// - k: how many balls are drawn, without replacement.
    /// - lower.tail: `FALSE` for the probability that it is above `q`.
    ///
    /// > phyper(3, m = 6, n = 43, k = 6)
    "phyper(q, m, n, k, lower.tail = TRUE, log.p = FALSE)"
        => |q, m, n, k, lower, log| probability(q, lower, log).of([m, n, k], urn);

    /// The smallest value that a hypergeometric count is at or below with probability `p` or more.
    ///
    /// - m: the number of white balls in an urn. The count is of those that are drawn.
    /// - n: the number of black balls.
    /// - k: how many balls are drawn, without replacement.
    ///
    /// > qhyper(0.5, m = 6, n = 43, k = 6)
    "qhyper(p, m, n, k, lower.tail = TRUE, log.p = FALSE)"
        => |p, m, n, k, lower, log| quantile(p, lower, log).of([m, n, k], urn);

    /// Draws `nn` random values of a hypergeometric count.
    ///
    /// - m: the number of white balls in an urn. The count is of those that are drawn.
    /// - n: the number of black balls.
    /// - k: how many balls are drawn, without replacement.
    ///
    /// > rhyper(5, m = 6, n = 43, k = 6)
    "rhyper(nn, m, n, k)" => |r: &mut Interpreter, nn, m, n, k| draw(r, nn, [m, n, k], urn).map(as_counts);

    /// The probability that, among `n` people, some share a birthday.
    ///
    /// - coincident: how many must share it.
    ///
    /// > pbirthday(23)
    "pbirthday(n, classes = 365, coincident = 2)"
        => |n, classes, coincident| Ok(coincidence(classes, coincident)?.probability(n));

    /// How many people it takes for some to share a birthday with probability `prob`.
    ///
    /// > qbirthday(0.95)
    "qbirthday(prob = 0.5, classes = 365, coincident = 2)"
        => |prob, classes, coincident| Ok(coincidence(classes, coincident)?.people_needed(prob));
}

fn binomial([size, prob]: [f64; 2]) -> Binomial {
    Binomial::new(size, prob)
}

fn poisson([mean]: [f64; 1]) -> Poisson {
    Poisson::new(mean)
}

fn geometric([prob]: [f64; 1]) -> NegativeBinomial {
    NegativeBinomial::new(1.0, prob)
}

fn urn([white, black, drawn]: [f64; 3]) -> Hypergeometric {
    Hypergeometric::new(white, black, drawn)
}

fn coincidence(classes: f64, coincident: f64) -> Result<Coincidence> {
    ensure!((1.0..=1e12).contains(&classes), "'classes' must be between 1 and 1e12");
    ensure!(coincident.is_finite(), "invalid 'coincident' argument");
    Ok(Coincidence { classes, coincident })
}

fn draw_geometric(r: &mut Interpreter, n: Count, prob: Setting) -> Result<Value> {
    draw_each(r, n, [prob], |generator, [prob]| generator.geometric(prob)).map(as_counts)
}

type Parametrisation = fn([f64; 2]) -> NegativeBinomial;

/// Whichever of `prob` and `mu` was given, and how to read it.
fn prob_or_mean<T>(prob: Option<T>, mean: Option<T>) -> Result<(T, Parametrisation)> {
    match (prob, mean) {
        (Some(prob), None) => Ok((prob, |[size, prob]| NegativeBinomial::new(size, prob))),
        (None, Some(mean)) => Ok((mean, |[size, mean]| NegativeBinomial::with_mean(size, mean))),
        (Some(_), Some(_)) => bail!("'prob' and 'mu' both specified"),
        (None, None) => bail!("argument \"prob\" is missing, with no default"),
    }
}

fn ask_negative_binomial(query: Query, size: Operand, prob: Option<Operand>, mean: Option<Operand>) -> Result<Value> {
    let (second, family) = prob_or_mean(prob, mean)?;
    query.of([size, second], family)
}

fn draw_negative_binomial(
    r: &mut Interpreter,
    n: Count,
    size: Setting,
    prob: Option<Setting>,
    mean: Option<Setting>,
) -> Result<Value> {
    let (second, family) = prob_or_mean(prob, mean)?;
    draw(r, n, [size, second], family).map(as_counts)
}
