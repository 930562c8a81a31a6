//! The chance that some people share a birthday, by Diaconis and Mosteller (1989).

use super::{Support, search};

/// That `coincident` people fall in the same one of `classes` equally likely classes.
#[derive(Clone, Copy, Debug)]
pub struct Coincidence {
    pub classes: f64,
    pub coincident: f64,
}

impl Coincidence {
    /// Exact for pairs, and otherwise by the paper's equation 7.5.
    pub fn probability(self, people: f64) -> f64 {
        let Coincidence { classes, coincident: k } = self;
        if k < 2.0 || people > classes * (k - 1.0) {
            1.0
        } else if k > people {
            0.0
        } else if k == 2.0 {
            let mut all_differ = 1.0;
            for earlier in (0..people as u64).map(|i| i as f64) {
                all_differ *= (classes - earlier) / classes;
                if all_differ < f64::EPSILON / 4.0 {
                    break;
                }
            }
            1.0 - all_differ
        } else {
            let crowding =
                people * (-people / (classes * k)).exp() / (1.0 - people / (classes * (k + 1.0))).powf(1.0 / k);
            -(-(k * crowding.ln() - (k - 1.0) * classes.ln() - xsf::gammaln(k + 1.0)).exp()).exp_m1()
        }
    }

    /// The fewest people for whom the probability is at least `p`.
    pub fn people_needed(self, p: f64) -> f64 {
        let certain = (self.classes * (self.coincident - 1.0) + 1.0).max(1.0);
        if p >= 1.0 {
            certain
        } else {
            search::first_point(Support::integers(1.0, certain), |people| self.probability(people) >= p)
        }
    }
}
