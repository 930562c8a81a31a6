//! The gamma distribution, and chi-squared as a case of it.

use super::saddle_point::log_poisson;
use super::{Formulas, Support, Tail};

#[derive(Clone, Copy, Debug)]
pub struct Gamma {
    pub shape: f64,
    pub scale: f64,
}

impl Gamma {
    pub fn new(shape: f64, scale: f64) -> Gamma {
        Gamma { shape, scale }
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
        let support = if self.shape == 0.0 { Support::point(0.0) } else { Support::POSITIVE };
        support.provided(self.shape >= 0.0 && self.scale > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let Gamma { shape, scale } = *self;
        if shape >= 1.0 {
            log_poisson(shape - 1.0, x / scale) - scale.ln()
        } else if x == 0.0 {
            f64::INFINITY
        } else {
            log_poisson(shape, x / scale) + shape.ln() - x.ln()
        }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        match tail {
            Tail::Lower => xsf::gammainc(self.shape, x / self.scale),
            Tail::Upper => xsf::gammaincc(self.shape, x / self.scale),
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
            Tail::Lower => self.scale * xsf::gammaincinv(self.shape, p),
            Tail::Upper => self.scale * xsf::gammainccinv(self.shape, p),
        }
    }
}
