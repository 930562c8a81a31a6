//! Hypergeometric draws, by Algorithm H2PE of Kachitvichyanukul and Schmeiser (1985).

use super::inversion::{CountSampler, walk};
use super::{Generator, Random, Sampler};
use crate::stats::distribution::{Distribution, Hypergeometric};

impl Random for Hypergeometric {
    fn sampler(&self) -> impl Sampler {
        // By symmetry, it is enough to count the rarer colour in the smaller part of the urn.
        let Hypergeometric { white, black, drawn } = *self;
        let urn = Hypergeometric::new(white.min(black), white.max(black), drawn.min(white + black - drawn));
        let white_drawn = move |count: f64| match (2.0 * drawn >= white + black, white > black) {
            (false, false) => count,
            (false, true) => drawn - count,
            (true, false) => white - count,
            (true, true) => drawn - black + count,
        };
        let mode = ((urn.drawn + 1.0) * (urn.white + 1.0) / (white + black + 2.0)).floor();
        if mode < 10.0 {
            let (of_zero, last) = (urn.density(0.0), urn.white.min(urn.drawn));
            return CountSampler::Inversion(move |u| walk(u, of_zero, last, |k| step_ratio(urn, k)).map(white_drawn));
        }
        let hat = Hat::new(urn, mode);
        CountSampler::Rejection(move |generator: &mut Generator| white_drawn(hat.draw(generator)))
    }
}

/// The probability of `k` over that of `k - 1`.
pub(super) fn step_ratio(urn: Hypergeometric, k: f64) -> f64 {
    (urn.white - k + 1.0) * (urn.drawn - k + 1.0) / (k * (urn.black - urn.drawn + k))
}

/// A rectangle over the mode and two exponential tails, which cover the distribution.
struct Hat {
    urn: Hypergeometric,
    log_peak: f64,
    left: f64,
    left_rate: f64,
    right_rate: f64,
    /// The areas of the regions, cumulated. The first is also the rectangle's width.
    areas: [f64; 3],
}

impl Hat {
    fn new(urn: Hypergeometric, mode: f64) -> Hat {
        let total = urn.white + urn.black;
        let sd = ((total - urn.drawn) * urn.drawn * urn.white * urn.black / (total - 1.0) / total / total).sqrt();
        let half_width = (1.5 * sd).floor() + 0.5;
        let (left, right, log_peak) = (mode + 0.5 - half_width, mode + 0.5 + half_width, urn.log_density(mode));
        let (left_rate, right_rate) = (step_ratio(urn, left).ln(), -step_ratio(urn, right).ln());
        let height = |count: f64| (urn.log_density(count) - log_peak).exp();
        let p2 = 2.0 * half_width + height(left) / left_rate;
        Hat {
            urn,
            log_peak,
            left,
            left_rate,
            right_rate,
            areas: [2.0 * half_width, p2, p2 + height(right - 1.0) / right_rate],
        }
    }

    fn draw(&self, generator: &mut Generator) -> f64 {
        let [p1, p2, p3] = self.areas;
        loop {
            let (u, v) = (generator.uniform() * p3, generator.uniform());
            let (x, height) = if u < p1 {
                (self.left + u, v)
            } else if u <= p2 {
                (self.left + v.ln() / self.left_rate, v * (u - p1) * self.left_rate)
            } else {
                (self.left + p1 - v.ln() / self.right_rate, v * (u - p2) * self.right_rate)
            };
            if height.ln() <= self.urn.log_density(x.trunc()) - self.log_peak {
                return x.trunc().abs();
            }
        }
    }
}
