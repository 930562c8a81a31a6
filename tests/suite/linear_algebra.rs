//! Every factorisation must multiply back to its matrix, on either side of the sizes at which the method changes.

use fastrand::Rng;
use rstat::stats::linalg::{Eigen, Lu, Matrix, Svd, Vectors, identity, tabulate};

const SIZES: [usize; 7] = [1, 2, 3, 5, 9, 24, 34];

fn random(rng: &mut Rng, len: usize) -> Vec<f64> {
    (0..len).map(|_| rng.f64() - 0.5).collect()
}

#[track_caller]
fn assert_close(actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{actual:?} is not {expected:?}");
}

/// The product of `left`, a diagonal matrix, and the transpose of `right`.
fn recomposed(left: &[f64], diagonal: &[f64], right: &[f64]) -> Vec<f64> {
    let (rows, columns) = (left.len() / diagonal.len(), right.len() / diagonal.len());
    let term = |i: usize, j: usize, k: usize| left[k * rows + i] * diagonal[k] * right[k * columns + j];
    tabulate(rows, columns, |i, j| (0..diagonal.len()).map(|k| term(i, j, k)).sum())
}

#[test]
fn singular_values_and_vectors_recompose() {
    let mut rng = Rng::with_seed(1);
    for (rows, columns) in SIZES.into_iter().flat_map(|rows| SIZES.map(|columns| (rows, columns))) {
        let sparse = (0..rows * columns).map(|_| f64::from(rng.u8(..4) == 0)).collect();
        for elements in [random(&mut rng, rows * columns), sparse, vec![1.0; rows * columns]] {
            let svd = Svd::new(Matrix::new(&elements, rows, columns), Vectors::OnePerValue).unwrap();
            let size = svd.values.len();
            assert!(svd.values.is_sorted_by(|a, b| a >= b) && svd.values[size - 1] >= 0.0);
            assert_close(&recomposed(&svd.left, &svd.values, &svd.right), &elements);
            assert_close(&Matrix::new(&svd.left, rows, size).transposed().times_transpose(), &identity(size));
        }
    }
}

#[test]
fn symmetric_factorisations_recompose() {
    let mut rng = Rng::with_seed(2);
    for size in SIZES {
        let elements = Matrix::new(&random(&mut rng, 2 * size * size), size, 2 * size).times_transpose();
        let matrix = Matrix::new(&elements, size, size);
        let Eigen { values, vectors } = Eigen::of_symmetric(matrix).unwrap();
        assert_close(&recomposed(&vectors, &values, &vectors), &elements);
        let factor = matrix.cholesky().unwrap();
        let factor = Matrix::new(&factor, size, size);
        assert_close(&factor.transposed().times(factor), &elements);
        assert_close(&matrix.times(Matrix::new(&factor.inverse_from_cholesky(), size, size)), &identity(size));
    }
}

#[test]
fn elimination_inverts_and_judges_the_condition() {
    let mut rng = Rng::with_seed(3);
    for size in SIZES {
        let elements = random(&mut rng, size * size);
        let matrix = Matrix::new(&elements, size, size);
        let (lu, identity) = (Lu::new(matrix), identity(size));
        let inverse = lu.solve(&identity);
        let inverse = Matrix::new(&inverse, size, size);
        assert_close(&matrix.times(inverse), &identity);
        assert!((0.999..10.0).contains(&(lu.reciprocal_condition() * matrix.one_norm() * inverse.one_norm())));
    }
}
