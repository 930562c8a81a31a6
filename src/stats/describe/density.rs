//! Kernel density estimates, by linear binning and convolution (Silverman, 1982, Algorithm AS 176).

use crate::stats::distribution::{Formulas, Normal};
use crate::stats::numerical::interpolation::{Join, interpolate};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    Gaussian,
    Epanechnikov,
    Rectangular,
    Triangular,
    Biweight,
    Cosine,
    OptimalCosine,
}

impl Kernel {
    /// Half the width of the kernel, in standard deviations. The Gaussian counts as ending at 2.
    pub fn half_width(self) -> f64 {
        f64::sqrt(match self {
            Kernel::Gaussian => 4.0,
            Kernel::Epanechnikov => 5.0,
            Kernel::Rectangular => 3.0,
            Kernel::Triangular => 6.0,
            Kernel::Biweight => 7.0,
            Kernel::Cosine => 1.0 / (1.0 / 3.0 - 2.0 / (PI * PI)),
            Kernel::OptimalCosine => 1.0 / (1.0 - 8.0 / (PI * PI)),
        })
    }

    /// The height at `z` standard deviations from the centre.
    fn height(self, z: f64) -> f64 {
        let u = z.abs() / self.half_width();
        let shape = match self {
            Kernel::Gaussian => return Normal::STANDARD.density_at(z),
            _ if u >= 1.0 => 0.0,
            Kernel::Epanechnikov => 0.75 * (1.0 - u * u),
            Kernel::Rectangular => 0.5,
            Kernel::Triangular => 1.0 - u,
            Kernel::Biweight => 15.0 / 16.0 * (1.0 - u * u).powi(2),
            Kernel::Cosine => 0.5 * (1.0 + (PI * u).cos()),
            Kernel::OptimalCosine => FRAC_PI_4 * (FRAC_PI_2 * u).cos(),
        };
        shape / self.half_width()
    }

    /// The integral of the squared kernel.
    pub fn roughness(self) -> f64 {
        let on_unit_interval = match self {
            Kernel::Gaussian => 1.0 / PI.sqrt(),
            Kernel::Epanechnikov => 0.6,
            Kernel::Rectangular => 0.5,
            Kernel::Triangular => 2.0 / 3.0,
            Kernel::Biweight => 5.0 / 7.0,
            Kernel::Cosine => 0.75,
            Kernel::OptimalCosine => PI * PI / 16.0,
        };
        on_unit_interval / self.half_width()
    }
}

/// Equally spaced points, of which the first is `from` and the last `to`.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub from: f64,
    pub to: f64,
    pub count: usize,
}

impl Lattice {
    fn step(self) -> f64 {
        (self.to - self.from) / (self.count.max(2) - 1) as f64
    }

    pub fn points(self) -> Vec<f64> {
        (0..self.count)
            .map(|i| if i > 0 && i + 1 == self.count { self.to } else { self.from + i as f64 * self.step() })
            .collect()
    }

    /// Shares each weight between the two points around its value.
    fn bin(self, sample: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
        let (mut masses, step) = (vec![0.0; self.count + 2], self.step());
        for (x, weight) in sample {
            let position = (x - self.from) / step + 1.0;
            if (0.0..(self.count + 1) as f64).contains(&position) {
                let below = position as usize;
                masses[below] += weight * (1.0 - (position - below as f64));
                masses[below + 1] += weight * (position - below as f64);
            }
        }
        masses[1..=self.count].to_vec()
    }
}

pub struct Estimator {
    pub kernel: Kernel,
    /// The standard deviation of the kernel.
    pub bandwidth: f64,
    /// How many bandwidths the bins extend past the points that are wanted.
    pub margin: f64,
}

impl Estimator {
    /// The density at each point of `wanted`, from values with their weights.
    pub fn estimate(&self, sample: impl Iterator<Item = (f64, f64)>, wanted: Lattice) -> Vec<f64> {
        let (margin, count) = (self.margin * self.bandwidth, wanted.count.max(512).next_power_of_two());
        let bins =
            Lattice { from: wanted.from.min(wanted.to) - margin, to: wanted.to.max(wanted.from) + margin, count };
        let height =
            |i: usize| self.kernel.height(i.abs_diff(count - 1) as f64 * bins.step() / self.bandwidth) / self.bandwidth;
        // Heights that cannot matter are dropped, as subnormal products are very slow.
        let kernel: Vec<f64> = (0..2 * count - 1).map(height).map(|k| if k < 1e-200 { 0.0 } else { k }).collect();
        let mut heights = vec![0.0; count];
        for (i, mass) in bins.bin(sample).into_iter().enumerate().filter(|&(_, mass)| mass != 0.0) {
            heights.iter_mut().zip(&kernel[count - 1 - i..]).for_each(|(height, k)| *height += mass * k);
        }
        let centres = bins.points();
        wanted.points().into_iter().map(|x| interpolate(&centres, &heights, Join::Line, x)).collect()
    }
}
