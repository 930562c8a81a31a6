//! The continuous families whose tails and quantiles are elementary functions.

use super::{Formulas, Support, Tail};
use std::f64::consts::{FRAC_1_PI, PI};

#[derive(Clone, Copy, Debug)]
pub struct Uniform {
    pub min: f64,
    pub max: f64,
}

impl Formulas for Uniform {
    fn support(&self) -> Support {
        Support::reals(self.min, self.max).provided(self.min <= self.max)
    }

    fn log_density_at(&self, _: f64) -> f64 {
        -(self.max - self.min).ln()
    }

    fn density_at(&self, _: f64) -> f64 {
        1.0 / (self.max - self.min)
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        tail.pick(x - self.min, self.max - x) / (self.max - self.min)
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        self.min + tail.pick(p, 1.0 - p) * (self.max - self.min)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Weibull {
    pub shape: f64,
    pub scale: f64,
}

impl Weibull {
    fn cumulative_hazard(&self, x: f64) -> f64 {
        (x / self.scale).powf(self.shape)
    }
}

impl Formulas for Weibull {
    fn support(&self) -> Support {
        Support::POSITIVE.provided(self.shape > 0.0 && self.scale > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        (self.shape / self.scale).ln() + xsf::xlogy(self.shape - 1.0, x / self.scale) - self.cumulative_hazard(x)
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        Exponential::STANDARD.tail_at(self.cumulative_hazard(x), tail)
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        tail.pick(self.shape * (x / self.scale).ln(), -self.cumulative_hazard(x))
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        self.scale * Exponential::STANDARD.point_with_tail(p, tail).powf(1.0 / self.shape)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Exponential {
    pub mean: f64,
}

impl Exponential {
    const STANDARD: Exponential = Exponential { mean: 1.0 };
}

impl Formulas for Exponential {
    fn support(&self) -> Support {
        if self.mean == 0.0 { Support::point(0.0) } else { Support::POSITIVE.provided(self.mean > 0.0) }
    }

    fn log_density_at(&self, x: f64) -> f64 {
        -x / self.mean - self.mean.ln()
    }

    fn density_at(&self, x: f64) -> f64 {
        (-x / self.mean).exp() / self.mean
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        if tail == Tail::Lower { -(-x / self.mean).exp_m1() } else { (-x / self.mean).exp() }
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        tail.pick((x / self.mean).ln(), -x / self.mean)
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        -self.mean * if tail == Tail::Lower { (-p).ln_1p() } else { p.ln() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Logistic {
    pub location: f64,
    pub scale: f64,
}

impl Logistic {
    fn score(&self, x: f64) -> f64 {
        (x - self.location) / self.scale
    }
}

impl Formulas for Logistic {
    fn support(&self) -> Support {
        Support::LINE.provided(self.scale > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        let distance = self.score(x).abs();
        -distance - 2.0 * (-distance).exp().ln_1p() - self.scale.ln()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        1.0 / (1.0 + (-tail.sign() * self.score(x)).exp())
    }

    fn log_far_tail_at(&self, x: f64, _: Tail) -> f64 {
        -self.score(x).abs()
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        self.location + self.scale * tail.sign() * (p / (1.0 - p)).ln()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cauchy {
    pub location: f64,
    pub scale: f64,
}

impl Formulas for Cauchy {
    fn support(&self) -> Support {
        Support::LINE.provided(self.scale > 0.0)
    }

    fn log_density_at(&self, x: f64) -> f64 {
        -(PI * self.scale).ln() - ((x - self.location) / self.scale).powi(2).ln_1p()
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        FRAC_1_PI * self.scale.atan2(tail.sign() * (self.location - x))
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        self.location - tail.sign() * self.scale * pxfm::f_cospi(p) / pxfm::f_sinpi(p)
    }
}
