//! Rules for the bandwidth of a Gaussian kernel, for at least two finite values.
//! See Silverman (1986), Scott (1992), and Sheather and Jones (1991).

use super::{iqr, sd};
use crate::stats::distribution::{Formulas, Normal, polynomial};
use crate::stats::numerical::{minimum, root};
use std::convert::Infallible;
use std::f64::consts::{PI, SQRT_2};

fn shrinkage(xs: &[f64]) -> f64 {
    (xs.len() as f64).powf(-0.2)
}

/// Silverman's rule of thumb, with fallbacks that keep it positive.
pub fn silverman(xs: &[f64]) -> f64 {
    let spreads = [sd(xs).min(iqr(xs) / 1.34), sd(xs), xs.first().map_or(0.0, |x| x.abs())];
    0.9 * spreads.into_iter().find(|&spread| spread != 0.0).unwrap_or(1.0) * shrinkage(xs)
}

pub fn scott(xs: &[f64]) -> f64 {
    1.06 * sd(xs).min(iqr(xs) / 1.34) * shrinkage(xs)
}

/// Where to look for a bandwidth, and how closely. What is not given follows from the data.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    pub lower: Option<f64>,
    pub upper: Option<f64>,
    pub tolerance: Option<f64>,
}

impl Search {
    /// The lower end, the upper end and the tolerance, below Terrell's (1990) largest sensible bandwidth.
    fn settled(self, xs: &[f64], spread: f64) -> [f64; 3] {
        let oversmoothed = 1.144 * spread * shrinkage(xs);
        let lower = self.lower.unwrap_or(0.1 * oversmoothed);
        [lower, self.upper.unwrap_or(oversmoothed), self.tolerance.unwrap_or(0.1 * lower)]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum CrossValidation {
    Unbiased,
    Biased,
}

pub struct Validated {
    pub bandwidth: f64,
    pub is_at_an_end: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum PlugIn {
    SolveEquation,
    Direct,
}

/// How many pairs of values lie each whole number of bins apart.
pub struct Gaps<'a> {
    xs: &'a [f64],
    bin_width: f64,
    pairs: Vec<f64>,
}

impl<'a> Gaps<'a> {
    /// `None` if the values are all equal.
    pub fn of(xs: &'a [f64], bins: usize) -> Option<Gaps<'a>> {
        let (lowest, highest) = (xs.iter().copied().reduce(f64::min)?, xs.iter().copied().reduce(f64::max)?);
        let bin_width = Some((highest - lowest) * 1.01 / bins as f64).filter(|width| width.is_normal())?;
        let mut counts = vec![0.0; bins + 2];
        for x in xs {
            *counts.get_mut(((x / bin_width).trunc() - (lowest / bin_width).trunc()) as usize)? += 1.0;
        }
        let mut pairs: Vec<f64> =
            (0..bins).map(|gap| counts.iter().zip(&counts[gap..]).map(|(a, b)| a * b).sum()).collect();
        pairs[0] = (pairs[0] - xs.len() as f64) / 2.0;
        Some(Gaps { xs, bin_width, pairs })
    }

    /// The sum over all pairs of `term` of their squared distance in bandwidths.
    fn sum(&self, bandwidth: f64, term: impl Fn(f64) -> f64) -> f64 {
        let squares = (0..).map(|gap| (f64::from(gap) * self.bin_width / bandwidth).powi(2));
        squares.take_while(|&square| square < 1000.0).zip(&self.pairs).map(|(square, pairs)| pairs * term(square)).sum()
    }

    pub fn cross_validate(&self, method: CrossValidation, search: Search) -> Validated {
        let (n, [lower, upper, tolerance]) = (self.xs.len() as f64, search.settled(self.xs, sd(self.xs)));
        let term = |d: f64| match method {
            CrossValidation::Unbiased => (-d / 4.0).exp() - 2.0 * SQRT_2 * (-d / 2.0).exp(),
            CrossValidation::Biased => (-d / 4.0).exp() * polynomial([12.0, -12.0, 1.0], d) / 64.0,
        };
        let mut risk = |h| Ok::<_, Infallible>((0.5 + self.sum(h, term) / n) / (n * h * PI.sqrt()));
        let Ok(best) = minimum::brent(&mut risk, lower, upper, tolerance);
        Validated { bandwidth: best.x, is_at_an_end: best.x < lower + tolerance || best.x > upper - tolerance }
    }

    /// An estimate of the mean of an even derivative of the density, given its Hermite polynomial in z².
    fn mean_derivative<const N: usize>(&self, hermite: [f64; N], h: f64) -> f64 {
        let n = self.xs.len() as f64;
        let total = 2.0 * self.sum(h, |d| (-d / 2.0).exp() * polynomial(hermite, d)) + n * hermite[0];
        total / (n * (n - 1.0) * h.powi(2 * N as i32 - 1)) * Normal::STANDARD.density_at(0.0)
    }

    /// `None` if the sample is too sparse for the pilot estimates, or the equation has no root.
    pub fn sheather_jones(&self, method: PlugIn, search: Search) -> Option<f64> {
        let (n, spread) = (self.xs.len() as f64, sd(self.xs).min(iqr(self.xs) / 1.349));
        let curvature = |h| self.mean_derivative([3.0, -6.0, 1.0], h);
        let third = -self.mean_derivative([-15.0, 45.0, -15.0, 1.0], 1.23 * spread * n.powf(-1.0 / 9.0));
        let best_given = |pilot| (1.0 / (2.0 * PI.sqrt() * n) / curvature(pilot)).powf(0.2);
        if let PlugIn::Direct = method {
            return Some(best_given((2.394 / (n * third)).powf(1.0 / 7.0))).filter(|h| h.is_finite());
        }
        let factor = 1.357 * (curvature(1.24 * spread * n.powf(-1.0 / 7.0)) / third).powf(1.0 / 7.0);
        let [mut lower, mut upper, tolerance] = search.settled(self.xs, spread);
        let attempts = if search.lower.is_some() && search.upper.is_some() { 1 } else { 100 };
        (0..attempts).find_map(|attempt| {
            let root = root::solve(|h| best_given(factor * h.powf(5.0 / 7.0)) - h, lower, upper, tolerance);
            (lower, upper) = if attempt % 2 == 0 { (lower, upper * 1.2) } else { (lower / 1.2, upper) };
            root
        })
    }
}
