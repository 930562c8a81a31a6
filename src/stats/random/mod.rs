//! Random numbers. Each method uses up uniform draws just as R's does, so that a seeded
//! simulation gives the values in the textbook.

mod beta;
mod binomial;
mod continuous;
mod gamma;
mod generator;
mod hypergeometric;
mod inversion;
mod poisson;
mod sample;
mod tables;

pub use binomial::draw_multinomial;
pub use generator::{Generator, IndexMethod, STATE_LENGTH};
pub use sample::{WeightedSampler, weighted_without_replacement};
pub use tables::RandomTables;

use super::distribution::Formulas;

/// A method of drawing, with whatever it works out in advance.
pub trait Sampler {
    fn draw(&self, generator: &mut Generator) -> f64;

    fn draws(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        (0..n).map(|_| self.draw(generator)).collect()
    }
}

impl<F: Fn(&mut Generator) -> f64> Sampler for F {
    #[inline]
    fn draw(&self, generator: &mut Generator) -> f64 {
        self(generator)
    }
}

/// A distribution that can be drawn from.
pub trait Random: Formulas {
    /// For valid parameters under which more than one value is possible.
    fn sampler(&self) -> impl Sampler;

    /// `NaN` if the parameters are invalid. A foregone conclusion uses up no draws.
    #[inline]
    fn draw_one(&self, generator: &mut Generator) -> f64 {
        let support = self.support();
        if support.lowest < support.highest { self.sampler().draw(generator) } else { support.lowest }
    }

    fn draw_many(&self, generator: &mut Generator, n: usize) -> Vec<f64> {
        let support = self.support();
        if support.lowest < support.highest { self.sampler().draws(generator, n) } else { vec![support.lowest; n] }
    }
}
