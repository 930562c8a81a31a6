//! The gamma distribution, and chi-squared as a case of it.

use super::saddle_point::log_poisson;
use super::{Formulas, NEARLY_CERTAIN, Normal, Support, Tail, as_term_count, search};
use std::f64::consts::FRAC_2_SQRT_PI;

#[derive(Clone, Copy, Debug)]
pub struct Gamma {
    pub shape: f64,
    pub scale: f64,
}

impl Gamma {
    pub fn new(shape: f64, scale: f64) -> Gamma {
        Gamma { shape, scale }
    }

    /// The upper tail at scale 1 for chi-squared with few degrees of freedom, by the finite sums
    /// 26.4.4 and 26.4.5 of Abramowitz and Stegun.
    fn by_finite_sum(&self, x: f64) -> Option<f64> {
        let df = as_term_count(2.0 * self.shape).filter(|_| x < 500.0)?;
        let (mut term, normal_part) =
            if df % 2 == 0 { (1.0, 0.0) } else { (FRAC_2_SQRT_PI * x.sqrt(), xsf::erfc(x.sqrt())) };
        let mut sum = 0.0;
        for k in (2 + df % 2..=df).step_by(2).map(f64::from) {
            sum += term;
            term *= 2.0 * x / k;
        }
        Some(normal_part + (-x).exp() * sum)
    }

    /// A quantile at scale 1, refined from the cube-root approximation of Wilson and Hilferty (1931).
    fn refined_quantile(&self, p: f64, tail: Tail) -> Option<f64> {
        let (shape, variance) = (self.shape, 1.0 / (9.0 * self.shape));
        if !(1.0..=30.0).contains(&shape) || !(1e-3..=0.999).contains(&p) {
            return None;
        }
        let guess = shape * (1.0 - variance + variance.sqrt() * Normal::STANDARD.point_with_tail(p, tail)).powi(3);
        let log_gamma = xsf::gammaln(shape);
        let curve = |x: f64| (((shape - 1.0) * x.ln() - x - log_gamma).exp(), (shape - 1.0) / x - 1.0);
        search::refine(&Gamma::new(shape, 1.0), guess, p, tail, curve)
    }
}

pub struct ChiSquared;

impl ChiSquared {
    #[allow(clippy::new_ret_no_self, reason = "chi-squared is a name for some gamma distributions")]
    pub fn new(df: f64) -> Gamma {
        Gamma::new(df / 2.0, 2.0)
    }
}

impl Formulas for Gamma {
    fn support(&self) -> Support {
        Support::POSITIVE.provided(self.shape >= 0.0 && self.scale > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let Gamma { shape, scale } = *self;
        if shape >= 1.0 {
            log_poisson(shape - 1.0, x / scale) - scale.ln()
        } else if x == 0.0 {
            f64::INFINITY
        } else if shape == 0.0 {
            f64::NEG_INFINITY
        } else {
            log_poisson(shape, x / scale) + shape.ln() - x.ln()
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        let (shape, x) = (self.shape, x / self.scale);
        match tail {
            _ if x == 0.0 => tail.pick(0.0, 1.0),
            _ if shape == 0.0 => tail.pick(1.0, 0.0),
            _ if let Some(p) = self.by_finite_sum(x).filter(|&p| p < NEARLY_CERTAIN) => tail.pick(1.0 - p, p),
            Tail::Lower => xsf::gammainc(shape, x),
            Tail::Upper => xsf::gammaincc(shape, x),
        }
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        match tail {
            Tail::Lower => xsf::log_gammainc(self.shape, x / self.scale),
            Tail::Upper => xsf::log_gammaincc(self.shape, x / self.scale),
        }
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        match tail {
            _ if self.shape == 0.0 => 0.0,
            _ if let Some(x) = self.refined_quantile(p, tail) => self.scale * x,
            Tail::Lower => self.scale * xsf::gammaincinv(self.shape, p),
            Tail::Upper => self.scale * xsf::gammainccinv(self.shape, p),
        }
    }
}
