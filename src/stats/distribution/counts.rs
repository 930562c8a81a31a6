//! The distributions of counts.

use super::beta::Split;
use super::saddle_point::{log_binomial, log_poisson};
use super::{Beta, Formulas, Gamma, Support, Tail, is_whole};

/// The nearest integer, or `NaN` unless `n` is a count.
fn count(n: f64) -> f64 {
    if n >= 0.0 && n.is_finite() && is_whole(n) { n.round() } else { f64::NAN }
}

#[derive(Clone, Copy, Debug)]
pub struct Binomial {
    pub n: f64,
    pub p: f64,
}

impl Binomial {
    pub fn new(n: f64, p: f64) -> Binomial {
        Binomial { n: count(n), p }
    }
}

impl Formulas for Binomial {
    fn support(&self) -> Support {
        let Binomial { n, p } = *self;
        Support::integers(if p == 1.0 { n } else { 0.0 }, if p == 0.0 { 0.0 } else { n })
            .provided(n >= 0.0 && (0.0..=1.0).contains(&p))
    }

    fn log_density_at(&self, x: f64) -> f64 {
        log_binomial(x, self.n, self.p, 1.0 - self.p)
    }

    fn density_at(&self, x: f64) -> f64 {
        if x == self.n {
            self.p.powf(self.n)
        } else if x == 0.0 && 1.0 - (1.0 - self.p) == self.p {
            (1.0 - self.p).powf(self.n)
        } else {
            self.log_density_at(x).exp()
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        Beta::new(x + 1.0, self.n - x).tail_at(self.p, tail.opposite())
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        Beta::new(x + 1.0, self.n - x).log_far_tail_at(self.p, tail.opposite())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Poisson {
    pub mean: f64,
}

impl Poisson {
    pub fn new(mean: f64) -> Poisson {
        Poisson { mean }
    }
}

impl Formulas for Poisson {
    fn support(&self) -> Support {
        let lowest = if self.mean.is_finite() { 0.0 } else { f64::INFINITY };
        Support::integers(lowest, if self.mean == 0.0 { 0.0 } else { f64::INFINITY }).provided(self.mean >= 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        log_poisson(x, self.mean)
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        Gamma::new(x + 1.0, 1.0).tail_at(self.mean, tail.opposite())
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        Gamma::new(x + 1.0, 1.0).log_far_tail_at(self.mean, tail.opposite())
    }
}

/// The number of failures before success number `size`.
#[derive(Clone, Copy, Debug)]
pub struct NegativeBinomial {
    pub size: f64,
    success: Split,
}

impl NegativeBinomial {
    pub fn new(size: f64, p: f64) -> NegativeBinomial {
        NegativeBinomial { size, success: Split::at(p) }
    }

    pub fn with_mean(size: f64, mean: f64) -> NegativeBinomial {
        // At this size the distribution is the Poisson limit to every digit.
        let size = if size > 1e30 { 1e30 } else { size };
        NegativeBinomial { size, success: if size == 0.0 { Split::at(1.0) } else { Split::odds(size, mean) } }
    }

    /// The expected number of failures for each success.
    pub fn odds_against(&self) -> f64 {
        self.success.rest / self.success.x
    }
}

impl Formulas for NegativeBinomial {
    fn support(&self) -> Support {
        let is_zero = self.size == 0.0 || self.success.rest == 0.0;
        Support::integers(0.0, if is_zero { 0.0 } else { f64::INFINITY })
            .provided(self.size >= 0.0 && self.success.x > 0.0 && self.success.rest >= 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        log_binomial(x, self.size + x, self.success.rest, self.success.x) - (x / self.size).ln_1p()
    }

    fn density_at(&self, x: f64) -> f64 {
        let Split { x: p, rest: q } = self.success;
        if self.size == 1.0 && x < 1e3 {
            p * q.powf(x)
        } else if x < 1e3 && self.size < 1e3 {
            self.size / (self.size + x) * Binomial { n: self.size + x, p }.density_at(self.size)
        } else {
            self.log_density_at(x).exp()
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        Beta::new(self.size, x + 1.0).tail_of(self.success, tail)
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        Beta::new(self.size, x + 1.0).log_far_tail_of(self.success, tail)
    }
}

/// The number of white balls among those drawn, without replacement, from an urn.
#[derive(Clone, Copy, Debug)]
pub struct Hypergeometric {
    pub white: f64,
    pub black: f64,
    pub drawn: f64,
}

impl Hypergeometric {
    pub fn new(white: f64, black: f64, drawn: f64) -> Hypergeometric {
        Hypergeometric { white: white.round(), black: black.round(), drawn: drawn.round() }
    }

    /// The tail that lies away from the mean, and the log of its probability.
    fn outer_tail(&self, x: f64) -> (Tail, f64) {
        let Hypergeometric { white, black, drawn } = *self;
        if x * (white + black) > drawn * white {
            (Tail::Upper, Hypergeometric::new(black, white, drawn).log_lower_tail(drawn - x - 1.0))
        } else {
            (Tail::Lower, self.log_lower_tail(x))
        }
    }

    fn log_lower_tail(&self, x: f64) -> f64 {
        let (mut k, mut term, mut sum) = (x, 1.0, 0.0);
        while term > f64::EPSILON * sum / 8.0 {
            term *= k * (self.black - self.drawn + k) / ((self.drawn + 1.0 - k) * (self.white + 1.0 - k));
            sum += term;
            k -= 1.0;
        }
        self.log_density_at(x) + sum.ln_1p()
    }
}

impl Formulas for Hypergeometric {
    fn support(&self) -> Support {
        let Hypergeometric { white, black, drawn } = *self;
        let is_urn = white >= 0.0 && black >= 0.0 && (white + black).is_finite();
        Support::integers((drawn - black).max(0.0), drawn.min(white))
            .provided(is_urn && (0.0..=white + black).contains(&drawn))
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let total = self.white + self.black;
        let term = |x, n| log_binomial(x, n, self.drawn / total, (total - self.drawn) / total);
        term(x, self.white) + term(self.drawn - x, self.black) - term(self.drawn, total)
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        let (outer, log_p) = self.outer_tail(x);
        if outer == tail { log_p.exp() } else { -log_p.exp_m1() }
    }

    fn log_far_tail_at(&self, x: f64, _: Tail) -> f64 {
        self.outer_tail(x).1
    }
}

/// The log probability of these counts, when the categories have `probabilities` that sum to 1.
pub fn log_multinomial(counts: &[f64], probabilities: &[f64]) -> f64 {
    let terms = counts.iter().zip(probabilities).map(|(&count, &p)| xsf::xlogy(count, p) - xsf::gammaln(count + 1.0));
    xsf::gammaln(counts.iter().sum::<f64>() + 1.0) + terms.sum::<f64>()
}
