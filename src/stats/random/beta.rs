//! Beta draws, by Cheng (1978): Algorithm BB when both shapes exceed 1, and BC otherwise.

use super::{Generator, Random, Sampler};
use crate::stats::distribution::Beta;

const LN_4: f64 = 1.3862944;

impl Random for Beta {
    fn sampler(&self) -> impl Sampler {
        let (small, large) = (self.a.min(self.b), self.a.max(self.b));
        let first_is_small = self.a == small;
        move |generator: &mut Generator| {
            // The shares of the smaller shape and of the larger.
            let (low, high) =
                if small > 1.0 { (bb(generator, small, large), large) } else { (small, bc(generator, large, small)) };
            (if first_is_small { low } else { high }) / (low + high)
        }
    }
}

/// A log-logistic proposal: the paper's V and W.
fn proposal(u: f64, spread: f64, a: f64) -> (f64, f64) {
    let v = spread * (u / (1.0 - u)).ln();
    (v, (a * v.exp()).min(f64::MAX))
}

fn bb(generator: &mut Generator, a: f64, b: f64) -> f64 {
    let sum = a + b;
    let spread = ((sum - 2.0) / (2.0 * a * b - sum)).sqrt();
    if !spread.is_normal() {
        return a;
    }
    loop {
        let (u1, u2) = (generator.uniform(), generator.uniform());
        let ((v, w), z) = (proposal(u1, spread, a), u1 * u1 * u2);
        let r = (a + 1.0 / spread) * v - LN_4;
        let s = a + r - w;
        if s + 2.609438 >= 5.0 * z || s > z.ln() || r + sum * (sum / (b + w)).ln() >= z.ln() {
            return w;
        }
    }
}

fn bc(generator: &mut Generator, a: f64, b: f64) -> f64 {
    let (sum, spread, delta) = (a + b, 1.0 / b, 1.0 + a - b);
    let k1 = delta * (0.0138889 + 0.0416667 * b) / (a * spread - 0.777778);
    let k2 = 0.25 + (0.5 + 0.25 / delta) * b;
    loop {
        let (u1, u2) = (generator.uniform(), generator.uniform());
        let z = u1 * u1 * u2;
        let is_certain = u1 >= 0.5 && z <= 0.25;
        let is_hopeless = if u1 < 0.5 { 0.25 * u2 + z - u1 * u2 >= k1 } else { z >= k2 };
        if is_hopeless {
            continue;
        }
        let (v, w) = proposal(u1, spread, a);
        if is_certain || sum * ((sum / (b + w)).ln() + v) - LN_4 >= z.ln() {
            return w;
        }
    }
}
