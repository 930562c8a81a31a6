//! Householder reflections (Golub and Van Loan, section 5.1), signed as R's eigenvectors and singular vectors need.

use super::{add_multiple, dot};

/// The map I - weight vv', which leaves the coordinates before `start` alone.
pub(super) struct Reflection {
    start: usize,
    direction: Vec<f64>,
    weight: f64,
}

impl Reflection {
    /// The reflection that turns every element of `x` after `start` to zero.
    pub fn clearing(x: &[f64], start: usize) -> Reflection {
        let (head, tail) = (x[start], &x[start + 1..]);
        let tail_norm = dot(tail, tail).sqrt();
        if tail_norm == 0.0 {
            return Reflection { start, direction: Vec::new(), weight: 0.0 };
        }
        let image = -head.hypot(tail_norm).copysign(head);
        let direction = std::iter::once(1.0).chain(tail.iter().map(|x| x / (head - image))).collect();
        Reflection { start, direction, weight: (image - head) / image }
    }

    /// Multiplies a matrix with this many rows from the left.
    pub fn apply_to_columns(&self, matrix: &mut [f64], rows: usize) {
        for column in matrix.chunks_mut(rows) {
            let part = &mut column[self.start..][..self.direction.len()];
            add_multiple(part, -self.weight * dot(&self.direction, part), &self.direction);
        }
    }

    /// Multiplies a matrix with this many rows from the right.
    pub fn apply_to_rows(&self, matrix: &mut [f64], rows: usize) {
        let (part, mut products) = (&mut matrix[self.start * rows..], vec![0.0; rows]);
        part.chunks(rows).zip(&self.direction).for_each(|(column, &v)| add_multiple(&mut products, v, column));
        for (column, &v) in part.chunks_mut(rows).zip(&self.direction) {
            add_multiple(column, -self.weight * v, &products);
        }
    }
}
