//! The continuous families that need no rejection step of their own.

use super::{Generator, Random, Sampler};
use crate::stats::distribution::{
    Cauchy, ChiSquared, Exponential, FisherF, Formulas, LogNormal, Logistic, NoncentralChiSquared, Normal, Poisson,
    StudentT, Tail, Uniform, Weibull,
};
use std::f64::consts::{LN_2, PI};

/// A function of one uniform draw.
struct Transformed<F>(F);

impl<F: Fn(f64) -> f64> Sampler for Transformed<F> {
    #[inline]
    fn draw(&self, generator: &mut Generator) -> f64 {
        self.0(generator.uniform())
    }

    fn draws(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        generator.uniforms(n, &self.0)
    }
}

impl Random for Uniform {
    fn sampler(&self) -> impl Sampler {
        let (min, width) = (self.min, self.max - self.min);
        let width = if width.is_finite() { width } else { f64::NAN };
        Transformed(move |u| min + width * u)
    }
}

impl Random for Weibull {
    fn sampler(&self) -> impl Sampler {
        Transformed(|u| self.point_with_tail(u, Tail::Upper))
    }
}

impl Random for Logistic {
    fn sampler(&self) -> impl Sampler {
        Transformed(|u| self.point_with_tail(u, Tail::Lower))
    }
}

impl Random for Cauchy {
    fn sampler(&self) -> impl Sampler {
        Transformed(|u: f64| self.location + self.scale * (PI * u).tan())
    }
}

impl Sampler for Normal {
    #[inline]
    fn draw(&self, generator: &mut Generator) -> f64 {
        self.mean + self.sd * generator.normal()
    }

    fn draws(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        generator.normals(n, *self)
    }
}

impl Random for Normal {
    fn sampler(&self) -> impl Sampler {
        Normal::new(self.mean, if self.sd.is_finite() { self.sd } else { f64::NAN })
    }
}

impl Sampler for LogNormal {
    fn draw(&self, generator: &mut Generator) -> f64 {
        self.0.draw(generator).exp()
    }

    fn draws(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        self.0.draws(generator, n).into_iter().map(f64::exp).collect()
    }
}

impl Random for LogNormal {
    fn sampler(&self) -> impl Sampler {
        *self
    }
}

impl Random for Exponential {
    fn sampler(&self) -> impl Sampler {
        |generator: &mut Generator| if self.mean.is_finite() { self.mean * generator.exponential() } else { f64::NAN }
    }
}

impl Generator<'_> {
    /// A draw with mean 1, by Algorithm SA of Ahrens and Dieter (1972).
    #[inline(always)]
    pub fn exponential(&mut self) -> f64 {
        // The paper doubles the draw until it passes 1. Its exponent tells how often that is.
        let bits = self.uniform().to_bits();
        let zeros = 1022 - ((bits - 1) >> 52);
        let (whole, u) = (MULTIPLES_OF_LN_2[zeros as usize % 64], f64::from_bits(bits + ((zeros + 1) << 52)) - 1.0);
        if u <= LN_2 {
            return whole + u;
        }
        let mut least = self.uniform();
        for bound in &PARTIAL_SUMS[1..] {
            least = least.min(self.uniform());
            if u <= *bound {
                break;
            }
        }
        whole + least * LN_2
    }
}

/// By repeated addition, whose rounding shows in the draws.
const MULTIPLES_OF_LN_2: [f64; 64] = {
    let (mut multiples, mut i) = ([0.0; 64], 1);
    while i < multiples.len() {
        multiples[i] = multiples[i - 1] + LN_2;
        i += 1;
    }
    multiples
};

/// The partial sums of (ln 2)^k / k!, from k = 1.
const PARTIAL_SUMS: [f64; 16] = {
    let (mut sums, mut term, mut i) = ([LN_2; 16], LN_2, 1);
    while i < sums.len() {
        term *= LN_2 / (i + 1) as f64;
        sums[i] = sums[i - 1] + term;
        i += 1;
    }
    sums
};

/// Chi-squared over its degrees of freedom.
fn mean_square(df: f64) -> impl Sampler {
    let squares = super::gamma::GammaSampler::new(ChiSquared::new(df));
    move |generator: &mut Generator| if df.is_finite() { squares.draw(generator) / df } else { 1.0 }
}

impl Random for StudentT {
    fn sampler(&self) -> impl Sampler {
        let variance = mean_square(self.df);
        move |generator: &mut Generator| generator.normal() / variance.draw(generator).sqrt()
    }
}

impl Random for FisherF {
    fn sampler(&self) -> impl Sampler {
        let (above, below) = (mean_square(self.df1), mean_square(self.df2));
        move |generator: &mut Generator| above.draw(generator) / below.draw(generator)
    }
}

impl Random for NoncentralChiSquared {
    fn sampler(&self) -> impl Sampler {
        |generator: &mut Generator| {
            let extra_df = 2.0 * Poisson::new(self.ncp / 2.0).draw_one(generator);
            ChiSquared::new(extra_df).draw_one(generator) + ChiSquared::new(self.df).draw_one(generator)
        }
    }
}
