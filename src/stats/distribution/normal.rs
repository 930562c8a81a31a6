//! The normal and log-normal distributions.

use super::saddle_point::LN_TAU;
use super::{Distribution, Formulas, Support, Tail, polynomial};

#[derive(Clone, Copy, Debug)]
pub struct Normal {
    pub mean: f64,
    pub sd: f64,
}

impl Normal {
    pub const STANDARD: Normal = Normal::new(0.0, 1.0);

    pub const fn new(mean: f64, sd: f64) -> Normal {
        Normal { mean, sd }
    }

    fn score(&self, x: f64) -> f64 {
        (x - self.mean) / self.sd
    }
}

impl Formulas for Normal {
    #[inline]
    fn support(&self) -> Support {
        if self.sd == 0.0 { Support::point(self.mean) } else { Support::LINE.provided(self.sd > 0.0) }
    }

    #[inline]
    fn log_density_at(&self, x: f64) -> f64 {
        -(0.5 * LN_TAU + 0.5 * self.score(x).powi(2) + self.sd.ln())
    }

    #[inline]
    fn density_at(&self, x: f64) -> f64 {
        const HEIGHT: f64 = 0.398_942_280_401_432_7;
        HEIGHT * (-0.5 * self.score(x).powi(2)).exp() / self.sd
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        xsf::ndtr(tail.sign() * self.score(x))
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        xsf::log_ndtr(tail.sign() * self.score(x))
    }

    #[inline]
    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        let z = if is_central(p) { central_quantile(p) } else { outer_quantile(p) };
        self.mean + self.sd * tail.sign() * z
    }
}

/// Replaces probabilities strictly between 0 and 1 by their standard normal quantiles. The central
/// formula is applied to all, which vectorises, and the few others are then mended.
pub fn to_normal_quantiles(ps: &mut [f64]) {
    const BLOCK: usize = 64;
    for block in ps.chunks_mut(BLOCK) {
        let (mut outer, mut count) = ([(0, 0.0); BLOCK], 0);
        for (i, &p) in block.iter().enumerate() {
            outer[count % BLOCK] = (i, p);
            count += usize::from(!is_central(p));
        }
        block.iter_mut().for_each(|p| *p = central_quantile(*p));
        outer[..count].iter().for_each(|&(i, p)| block[i] = outer_quantile(p));
    }
}

#[inline(always)]
fn is_central(p: f64) -> bool {
    (p - 0.5).abs() <= 0.425
}

/// Wichura (1988), Algorithm AS 241. Seeded normal draws depend on every bit of it.
#[inline(always)]
#[allow(clippy::excessive_precision, reason = "the coefficients are as published")]
fn central_quantile(p: f64) -> f64 {
    const A: [f64; 8] = [
        3.3871328727963666080,
        133.14166789178437745,
        1971.5909503065514427,
        13731.693765509461125,
        45921.953931549871457,
        67265.770927008700853,
        33430.575583588128105,
        2509.0809287301226727,
    ];
    const B: [f64; 8] = [
        1.0,
        42.313330701600911252,
        687.18700749205790830,
        5394.1960214247511077,
        21213.794301586595867,
        39307.895800092710610,
        28729.085735721942674,
        5226.4952788528545610,
    ];
    let q = p - 0.5;
    let r = 0.180625 - q * q;
    q * polynomial(A, r) / polynomial(B, r)
}

#[inline]
#[allow(clippy::excessive_precision, reason = "the coefficients are as published")]
fn outer_quantile(p: f64) -> f64 {
    const C: [f64; 8] = [
        1.42343711074968357734,
        4.63033784615654529590,
        5.76949722146069140550,
        3.64784832476320460504,
        1.27045825245236838258,
        0.241780725177450611770,
        0.0227238449892691845833,
        7.74545014278341407640e-4,
    ];
    const D: [f64; 8] = [
        1.0,
        2.05319162663775882187,
        1.67638483018380384940,
        0.689767334985100004550,
        0.148103976427480074590,
        0.0151986665636164571966,
        5.47593808499534494600e-4,
        1.05075007164441684324e-9,
    ];
    const E: [f64; 8] = [
        6.65790464350110377720,
        5.46378491116411436990,
        1.78482653991729133580,
        0.296560571828504891230,
        0.0265321895265761230930,
        0.00124266094738807843860,
        2.71155556874348757815e-5,
        2.01033439929228813265e-7,
    ];
    const F: [f64; 8] = [
        1.0,
        0.599832206555887937690,
        0.136929880922735805310,
        0.0148753612908506148525,
        7.86869131145613259100e-4,
        1.84631831751005468180e-5,
        1.42151175831644588870e-7,
        2.04426310338993978564e-15,
    ];
    let r = (-p.min(1.0 - p).ln()).sqrt();
    let size = if r <= 5.0 {
        polynomial(C, r - 1.6) / polynomial(D, r - 1.6)
    } else {
        polynomial(E, r - 5.0) / polynomial(F, r - 5.0)
    };
    size.copysign(p - 0.5)
}

/// A variable whose logarithm has this normal distribution.
#[derive(Clone, Copy, Debug)]
pub struct LogNormal(pub Normal);

impl Formulas for LogNormal {
    fn support(&self) -> Support {
        let logs = self.0.support();
        Support::reals(logs.lowest.exp(), logs.highest.exp())
    }

    fn log_density_at(&self, x: f64) -> f64 {
        if x == 0.0 { f64::NEG_INFINITY } else { self.0.log_density(x.ln()) - x.ln() }
    }

    fn tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.0.probability(x.ln(), tail)
    }

    fn log_far_tail_at(&self, x: f64, tail: Tail) -> f64 {
        self.0.log_probability(x.ln(), tail)
    }

    fn point_with_tail(&self, p: f64, tail: Tail) -> f64 {
        self.0.inverse(p, tail).exp()
    }
}
