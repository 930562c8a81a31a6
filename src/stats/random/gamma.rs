//! Gamma draws, by Ahrens and Dieter: Algorithm GS (1974) for a shape below 1, and GD (1982) above.

use super::{Generator, Random, Sampler};
use crate::stats::distribution::{Gamma, polynomial};

impl Random for Gamma {
    fn sampler(&self) -> impl Sampler {
        GammaSampler::new(*self)
    }
}

pub(super) struct GammaSampler {
    gamma: Gamma,
    /// The centre of the square root of a draw, which is nearly normal.
    s: f64,
}

impl Sampler for GammaSampler {
    #[inline]
    fn draw(&self, generator: &mut Generator) -> f64 {
        let Gamma { shape, scale } = self.gamma;
        if shape == 0.0 || !(shape * scale).is_finite() {
            shape * scale
        } else if shape < 1.0 {
            scale * small_shape(generator, shape)
        } else {
            scale * (self.s + 0.5 * self.deviation(generator)).powi(2)
        }
    }
}

fn small_shape(generator: &mut Generator, shape: f64) -> f64 {
    let bound = 1.0 + (-1.0_f64).exp() * shape;
    loop {
        let p = bound * generator.uniform();
        let x = if p < 1.0 { (p.ln() / shape).exp() } else { -((bound - p) / shape).ln() };
        if generator.exponential() >= if p < 1.0 { x } else { (1.0 - shape) * x.ln() } {
            return x;
        }
    }
}

impl GammaSampler {
    pub(super) fn new(gamma: Gamma) -> GammaSampler {
        GammaSampler { gamma, s: (gamma.shape - 0.5).sqrt() }
    }

    /// The paper's T, which is a normal draw unless that is rejected.
    #[inline]
    fn deviation(&self, generator: &mut Generator) -> f64 {
        let t = generator.normal();
        if t >= 0.0 {
            return t;
        }
        let u = generator.uniform();
        let is_squeezed = (5.656854 - 12.0 * self.s) * u <= t * t * t;
        if is_squeezed || (self.s + 0.5 * t > 0.0 && (1.0 - u).ln() <= self.log_quotient(t)) {
            return t;
        }
        self.laplace_deviation(generator)
    }

    /// The log of the density of T over the normal density.
    fn log_quotient(&self, t: f64) -> f64 {
        const Q: [f64; 8] = [0.0, 0.04166669, 0.02083148, 0.00801191, 0.00144121, -0.00007388, 0.00024511, 0.0002424];
        const A: [f64; 8] = [0.0, 0.3333333, -0.250003, 0.2000062, -0.1662921, 0.1423657, -0.1367177, 0.1233795];
        let (shape, s) = (self.gamma.shape, self.s);
        let (at_zero, v) = (polynomial(Q, 1.0 / shape), t / (s + s));
        if v.abs() <= 0.25 {
            at_zero + 0.5 * t * t * polynomial(A, v)
        } else {
            at_zero - s * t + 0.25 * t * t + 2.0 * (shape - 0.5) * (1.0 + v).ln()
        }
    }

    /// Draws from where the density of T exceeds the normal, under a Laplace hat.
    fn laplace_deviation(&self, generator: &mut Generator) -> f64 {
        let (shape, s) = (self.gamma.shape, self.s);
        let (centre, spread, height) = if shape <= 3.686 {
            (0.463 + s + 0.178 * (shape - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s)
        } else if shape <= 13.022 {
            (1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024)
        } else {
            (1.77, 0.75, 0.1515 / s)
        };
        loop {
            let (e, u) = (generator.exponential(), 2.0 * generator.uniform() - 1.0);
            let t = centre + spread * e.copysign(u);
            if t >= -0.718_744_837_717_19 && height * u.abs() < self.log_quotient(t).exp_m1() * (e - 0.5 * t * t).exp()
            {
                return t;
            }
        }
    }
}
