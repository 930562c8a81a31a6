//! The singular values of an upper bidiagonal matrix, by the QR iteration of Demmel and Kahan (1990).

use super::{identity, negate};

/// An element this small beside its neighbours counts as zero.
const TOLERANCE: f64 = 50.0 * f64::EPSILON;

/// Convergence takes about two sweeps for each value.
const SWEEPS_PER_VALUE: usize = 100;

/// The matrix B in UBV', which the iteration makes diagonal while the product stays the same.
pub(super) struct Bidiagonal {
    pub diagonal: Vec<f64>,
    above: Vec<f64>,
    /// The columns of U and of V.
    pub left: Vec<Vec<f64>>,
    pub right: Vec<Vec<f64>>,
}

/// A plane rotation.
#[derive(Clone, Copy)]
struct Rotation {
    cos: f64,
    sin: f64,
}

impl Rotation {
    /// The rotation by at most a right angle that takes (f, g) to (r, 0), and r.
    fn clearing(f: f64, g: f64) -> (Rotation, f64) {
        let r = if f < 0.0 { -f.hypot(g) } else { f.hypot(g) };
        (if g == 0.0 { Rotation { cos: 1.0, sin: 0.0 } } else { Rotation { cos: f / r, sin: g / r } }, r)
    }

    fn of(self, x: f64, y: f64) -> (f64, f64) {
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// Rotates columns `i` and `i + 1`.
    fn apply(self, columns: &mut [Vec<f64>], i: usize) {
        if let [xs, ys, ..] = &mut columns[i..] {
            xs.iter_mut().zip(ys).for_each(|(x, y)| (*x, *y) = self.of(*x, *y));
        }
    }
}

impl Bidiagonal {
    pub fn upper(diagonal: Vec<f64>, above: Vec<f64>) -> Bidiagonal {
        let axes: Vec<Vec<f64>> = identity(diagonal.len()).chunks(diagonal.len()).map(<[f64]>::to_vec).collect();
        Bidiagonal { diagonal, above, left: axes.clone(), right: axes }
    }

    /// Rotates a matrix that has its second diagonal below the first.
    pub fn lower(diagonal: Vec<f64>, below: Vec<f64>) -> Bidiagonal {
        let mut matrix = Bidiagonal::upper(diagonal, below);
        for i in 0..matrix.above.len() {
            let rotation;
            (rotation, matrix.diagonal[i]) = Rotation::clearing(matrix.diagonal[i], matrix.above[i]);
            (matrix.above[i], matrix.diagonal[i + 1]) = rotation.of(0.0, matrix.diagonal[i + 1]);
            rotation.apply(&mut matrix.left, i);
        }
        matrix
    }

    /// Leaves the singular values on the diagonal, in no order. `None` if they do not converge.
    pub fn diagonalise(&mut self) -> Option<()> {
        let (mut swept, mut is_upwards) = (0..0, false);
        for _ in 0..SWEEPS_PER_VALUE * self.diagonal.len() {
            let Some(last) = self.above.iter().rposition(|&x| x != 0.0).map(|i| i + 1) else {
                self.make_positive();
                return Some(());
            };
            let first = self.above[..last].iter().rposition(|&x| x == 0.0).map_or(0, |i| i + 1);
            if last == first + 1 {
                self.finish_pair(first);
                continue;
            }
            // Each new block is swept from its larger end to its smaller.
            if first >= swept.end || last < swept.start {
                is_upwards = self.diagonal[first].abs() < self.diagonal[last].abs();
            }
            if is_upwards {
                let end = self.diagonal.len() - 1;
                self.mirror();
                self.sweep(end - last, end - first);
                self.mirror();
            } else {
                self.sweep(first, last);
            }
            swept = first..last + 1;
        }
        None
    }

    fn make_positive(&mut self) {
        let is_single = self.diagonal.len() == 1;
        for (value, vector) in self.diagonal.iter_mut().zip(if is_single { &mut self.left } else { &mut self.right }) {
            if *value < 0.0 {
                negate(vector);
            }
            *value = value.abs();
        }
    }

    /// Reflects the matrix in its other diagonal, so that sweeping down has the effect of sweeping up.
    fn mirror(&mut self) {
        std::mem::swap(&mut self.left, &mut self.right);
        self.diagonal.reverse();
        self.above.reverse();
        self.left.reverse();
        self.right.reverse();
    }

    /// Splits the block where it can, and otherwise takes one step of the iteration.
    fn sweep(&mut self, first: usize, last: usize) {
        let (d, e) = (&self.diagonal, &mut self.above);
        if e[last - 1].abs() <= TOLERANCE * d[last].abs() {
            return e[last - 1] = 0.0;
        }
        let (mut bound, mut smallest, mut largest) = (d[first].abs(), d[first].abs(), d[last].abs());
        for i in first..last {
            if e[i].abs() <= TOLERANCE * bound {
                return e[i] = 0.0;
            }
            bound = d[i + 1].abs() * (bound / (bound + e[i].abs()));
            (smallest, largest) = (smallest.min(bound), largest.max(d[i].abs()).max(e[i].abs()));
        }
        let shift = Pair::new(d[last - 1], e[last - 1], d[last]).smaller.abs();
        // A shift would swamp singular values that are tiny beside the rest.
        if d.len() as f64 * smallest <= 0.011 * largest || (shift / d[first]).powi(2) < f64::EPSILON / 2.0 {
            self.sweep_unshifted(first, last);
        } else {
            self.sweep_shifted(first, last, shift);
        }
    }

    fn sweep_unshifted(&mut self, first: usize, last: usize) {
        let (d, e) = (&mut self.diagonal, &mut self.above);
        let (mut right, mut left) = (Rotation { cos: 1.0, sin: 0.0 }, Rotation { cos: 1.0, sin: 0.0 });
        for i in first..last {
            let length;
            (right, length) = Rotation::clearing(d[i] * right.cos, e[i]);
            if i > first {
                e[i - 1] = left.sin * length;
            }
            (left, d[i]) = Rotation::clearing(left.cos * length, d[i + 1] * right.sin);
            right.apply(&mut self.right, i);
            left.apply(&mut self.left, i);
        }
        (e[last - 1], d[last]) = left.of(0.0, d[last] * right.cos);
    }

    fn sweep_shifted(&mut self, first: usize, last: usize, shift: f64) {
        let (d, e) = (&mut self.diagonal, &mut self.above);
        let (mut lead, mut bulge) = ((d[first].abs() - shift) * (d[first].signum() + shift / d[first]), e[first]);
        for i in first..last {
            let (right, length) = Rotation::clearing(lead, bulge);
            if i > first {
                e[i - 1] = length;
            }
            (lead, e[i]) = right.of(d[i], e[i]);
            (bulge, d[i + 1]) = right.of(0.0, d[i + 1]);
            let left;
            (left, d[i]) = Rotation::clearing(lead, bulge);
            (lead, d[i + 1]) = left.of(e[i], d[i + 1]);
            if i + 1 < last {
                (bulge, e[i + 1]) = left.of(0.0, e[i + 1]);
            }
            right.apply(&mut self.right, i);
            left.apply(&mut self.left, i);
        }
        e[last - 1] = lead;
    }

    fn finish_pair(&mut self, i: usize) {
        let (f, g, h) = (self.diagonal[i], std::mem::take(&mut self.above[i]), self.diagonal[i + 1]);
        if g.abs() > TOLERANCE * f.abs().min(h.abs()) {
            let pair = Pair::new(f, g, h);
            (self.diagonal[i], self.diagonal[i + 1]) = (pair.larger, pair.smaller);
            pair.left.apply(&mut self.left, i);
            pair.right.apply(&mut self.right, i);
        }
    }
}

/// The decomposition of a 2 by 2 triangular matrix, whose singular values may have either sign.
struct Pair {
    larger: f64,
    smaller: f64,
    left: Rotation,
    right: Rotation,
}

impl Pair {
    /// For the rows (f, g) and (0, h), where g is not zero.
    fn new(f: f64, g: f64, h: f64) -> Pair {
        if h.abs() > f.abs() {
            let (pair, mirrored) = (Pair::new(h, g, f), |Rotation { cos, sin }| Rotation { cos: sin, sin: cos });
            return Pair { left: mirrored(pair.right), right: mirrored(pair.left), ..pair };
        }
        let (sum, difference) = (f.abs() + h.abs(), f.abs() - h.abs());
        let (long, short) = (sum.hypot(g), difference.hypot(g));
        let larger = ((long + short) / 2.0).copysign(f);
        // This is larger² - f² over g, in a form that does not cancel.
        let slope = (g / (long + sum) + g / (short + difference)) * (larger.abs() + f.abs()) / 2.0;
        let (right, _) = Rotation::clearing(f, slope);
        let left = Rotation { cos: right.of(f, g).0 / larger, sin: h * right.sin / larger };
        Pair { larger, smaller: f / larger * h, left, right }
    }
}
