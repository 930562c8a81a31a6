//! Poisson draws, by Algorithm PD of Ahrens and Dieter (1982), and their gamma mixtures.

use super::inversion::{CountSampler, walk};
use super::{Generator, Random, Sampler};
use crate::stats::distribution::{Gamma, NegativeBinomial, Poisson, polynomial};

/// The height of the standard normal density.
const NORMAL_HEIGHT: f64 = 0.398_942_280_401_432_7;

impl Random for Poisson {
    fn sampler(&self) -> impl Sampler {
        let mean = self.mean;
        if mean < 10.0 {
            let of_zero = (-mean).exp();
            CountSampler::Inversion(move |u| walk(u, of_zero, 35.0, |k| mean / k))
        } else {
            CountSampler::Rejection(RoundedNormal { mean, sd: mean.sqrt() })
        }
    }
}

impl Random for NegativeBinomial {
    fn sampler(&self) -> impl Sampler {
        let rates = super::gamma::GammaSampler::new(Gamma::new(self.size, self.odds_against()));
        move |generator: &mut Generator| Poisson::new(rates.draw(generator)).draw_one(generator)
    }
}

/// A normal draw rounded down, corrected by rejection.
struct RoundedNormal {
    mean: f64,
    sd: f64,
}

impl Sampler for RoundedNormal {
    fn draw(&self, generator: &mut Generator) -> f64 {
        let RoundedNormal { mean, sd } = *self;
        let count = (mean + sd * generator.normal()).floor();
        if count + 1.0 > mean - 1.1484 {
            return count;
        } else if count >= 0.0 {
            let u = generator.uniform();
            if 6.0 * mean * mean * u >= (mean - count).powi(3)
                || self.normal_mass(count) * (1.0 - u) <= self.poisson_mass(count)
            {
                return count;
            }
        }
        loop {
            let (e, u) = (generator.exponential(), 2.0 * generator.uniform() - 1.0);
            let t = 1.8 + e.copysign(u);
            let count = (mean + sd * t).floor();
            if t > -0.6744 && 0.1069 / mean * u.abs() <= (self.poisson_mass(count) - self.normal_mass(count)) * e.exp()
            {
                return count;
            }
        }
    }
}

/// The paper's Procedure F, with its approximations.
impl RoundedNormal {
    fn poisson_mass(&self, count: f64) -> f64 {
        const A: [f64; 8] = [-0.5, 0.3333333, -0.2500068, 0.2000118, -0.1661269, 0.1421878, -0.1384794, 0.125006];
        if count < 10.0 {
            return (1..=count as u32).fold((-self.mean).exp(), |mass, k| mass * self.mean / f64::from(k));
        }
        let (delta, gap) = (1.0 / (12.0 * count), self.mean - count);
        let v = gap / count;
        let exponent = if v.abs() <= 0.25 { count * v * v * polynomial(A, v) } else { count * (1.0 + v).ln() - gap };
        NORMAL_HEIGHT / count.sqrt() * (exponent - delta + 4.8 * delta.powi(3)).exp()
    }

    fn normal_mass(&self, count: f64) -> f64 {
        let b1 = 1.0 / (24.0 * self.mean);
        let b2 = 0.3 * b1 * b1;
        let b3 = b1 * b2 / 7.0;
        let series = [1.0 - b1 + 3.0 * b2 - 15.0 * b3, b1 - 6.0 * b2 + 45.0 * b3, b2 - 15.0 * b3, b3];
        let square = ((count + 0.5 - self.mean) / self.sd).powi(2);
        NORMAL_HEIGHT / self.sd * polynomial(series, square) * (-0.5 * square).exp()
    }
}

impl Generator<'_> {
    /// The failures before a success: a Poisson count whose mean is exponential (Devroye, 1986).
    pub fn geometric(&mut self, p: f64) -> f64 {
        if p > 0.0 && p <= 1.0 { Poisson::new(self.exponential() * ((1.0 - p) / p)).draw_one(self) } else { f64::NAN }
    }
}
