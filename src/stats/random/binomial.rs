//! Binomial draws, by Algorithm BTPE of Kachitvichyanukul and Schmeiser (1988).

use super::inversion::{CountSampler, walk};
use super::{Generator, Random, Sampler};
use crate::stats::distribution::{Binomial, Distribution, polynomial};
use crate::stats::sum::Accumulator;

impl Random for Binomial {
    fn sampler(&self) -> impl Sampler {
        // Whichever of success and failure is rarer is the one that is counted.
        let (n, p, counts_failures) = (self.n, self.p.min(1.0 - self.p), self.p > 0.5);
        let successes = move |count: f64| if counts_failures { n - count } else { count };
        let is_huge = n >= f64::from(i32::MAX);
        if n * p < 30.0 && !is_huge {
            let (of_zero, odds) = ((1.0 - p).powi(n as i32), p / (1.0 - p));
            return CountSampler::Inversion(move |u| {
                walk(u, of_zero, 111.0, |k| odds * (n + 1.0) / k - odds).map(successes)
            });
        }
        let hat = Hat::new(n, p);
        CountSampler::Rejection(move |generator: &mut Generator| {
            if is_huge { self.upper_quantile(generator.uniform()) } else { successes(hat.draw(generator)) }
        })
    }
}

/// A triangle over the mode, two parallelograms and two exponential tails, which cover the distribution.
struct Hat {
    n: f64,
    p: f64,
    mode: f64,
    /// The height of the parallelograms.
    c: f64,
    left_rate: f64,
    right_rate: f64,
    /// The areas of the regions, cumulated. The first is also the triangle's half width.
    areas: [f64; 4],
}

impl Hat {
    fn new(n: f64, p: f64) -> Hat {
        let (q, peak) = (1.0 - p, n * p + p);
        let (mode, p1) = (peak.floor(), (2.195 * (n * p * q).sqrt() - 4.6 * q).trunc() + 0.5);
        let (left, right, c) = (mode + 0.5 - p1, mode + 0.5 + p1, 0.134 + 20.5 / (15.3 + mode));
        let rate = |a: f64| a * (1.0 + 0.5 * a);
        let (left_rate, right_rate) = (rate((peak - left) / (peak - left * p)), rate((right - peak) / (right * q)));
        let p2 = p1 * (1.0 + c + c);
        let p3 = p2 + c / left_rate;
        Hat { n, p, mode, c, left_rate, right_rate, areas: [p1, p2, p3, p3 + c / right_rate] }
    }

    fn draw(&self, generator: &mut Generator) -> f64 {
        let ([p1, p2, p3, p4], middle) = (self.areas, self.mode + 0.5);
        loop {
            let (u, v) = (generator.uniform() * p4, generator.uniform());
            let (x, height) = if u <= p1 {
                return f64::from((middle - p1 * v + u) as i32);
            } else if u <= p2 {
                let x = middle - p1 + (u - p1) / self.c;
                (x, v * self.c + 1.0 - (middle - x).abs() / p1)
            } else if u <= p3 {
                (middle - p1 + v.ln() / self.left_rate, v * (u - p2) * self.left_rate)
            } else {
                (middle + p1 - v.ln() / self.right_rate, v * (u - p3) * self.right_rate)
            };
            let count = f64::from(x as i32);
            if (0.0..=self.n).contains(&count) && height > 0.0 && height <= 1.0 && self.accepts(count, height) {
                return count;
            }
        }
    }

    /// Whether `height` is below the probability of `count` relative to the mode's.
    fn accepts(&self, count: f64, height: f64) -> bool {
        let Hat { n, p, mode, .. } = *self;
        let (variance, odds, k) = (n * p * (1.0 - p), p / (1.0 - p), (count - mode).abs());
        if k <= 20.0 || k >= variance / 2.0 - 1.0 {
            let steps = (1..=k as u32).map(|i| count.min(mode) + f64::from(i));
            let ratio: f64 = steps.map(|i| odds * (n + 1.0) / i - odds).product();
            return height <= if count > mode { ratio } else { 1.0 / ratio };
        }
        let margin = k / variance * ((k * (k / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5);
        let (normal, log_height) = (-k * k / (2.0 * variance), height.ln());
        if (log_height - normal).abs() > margin {
            return log_height < normal;
        }
        let (x1, f1, z, w) = (count + 1.0, mode + 1.0, n + 1.0 - mode, n - count + 1.0);
        let stirling = |x: f64| polynomial([13860.0, -462.0, 132.0, -99.0, 140.0], 1.0 / (x * x)) / x / 166_320.0;
        let main = (mode + 0.5) * (f1 / x1).ln() + (z - 0.5) * (z / w).ln() + (count - mode) * (w * odds / x1).ln();
        log_height <= main + [f1, z, x1, w].map(stirling).iter().sum::<f64>()
    }
}

/// Shares `size` trials among categories, each in turn taking a binomial part of what is left.
pub fn draw_multinomial(generator: &mut Generator, size: i32, probabilities: &[f64], counts: &mut [i32]) {
    let Some((last, counts)) = counts.split_last_mut() else { return };
    let mut mass_left = Accumulator::default();
    probabilities.iter().for_each(|&p| mass_left.add(p));
    *last = size;
    for (count, &p) in counts.iter_mut().zip(probabilities) {
        *count = Binomial::new(f64::from(*last), share_of(p, mass_left).min(1.0)).draw_one(generator) as i32;
        *last -= *count;
        mass_left.add(-p);
    }
}

/// `part / whole`, rounded only once. The last bit can move the mode, and so change the draw.
fn share_of(part: f64, mut whole: Accumulator) -> f64 {
    let rounded = whole.total();
    let share = part / rounded;
    whole.add(-rounded);
    share + ((-share).mul_add(rounded, part) - share * whole.total()) / rounded
}
