//! The identities that every least-squares fit satisfies, and the notes that models give.

use crate::support::run;
use rstat::stats::correlation::pearson;
use rstat::stats::model::{LeastSquares, Solution, dot};

fn random_column(random: &mut fastrand::Rng, rows: usize) -> Vec<f64> {
    (0..rows).map(|_| 20.0 * random.f64() - 10.0).collect()
}

fn fit(columns: &[&[f64]], y: &[f64]) -> Solution {
    LeastSquares::fit(columns, &[y], None, 1e-7).unwrap().solutions.remove(0)
}

/// Gives each check a column of ones, two predictors and a response, of many lengths.
fn for_random_data(check: impl Fn(&[f64], [&[f64]; 3])) {
    let mut random = fastrand::Rng::with_seed(7);
    for rows in (4..60).chain([1025, 70_000]) {
        let [a, b, y] = [(); 3].map(|()| random_column(&mut random, rows));
        check(&vec![1.0; rows], [&a, &b, &y]);
    }
}

#[test]
fn residuals_are_orthogonal_to_the_design() {
    for_random_data(|ones, [a, b, y]| {
        let residuals = fit(&[ones, a, b], y).residuals;
        for column in [ones, a, b] {
            assert!(dot(column, &residuals).abs() < 1e-11 * y.len() as f64);
        }
    });
}

#[test]
fn r_squared_is_the_square_of_the_correlation() {
    for_random_data(|ones, [x, _, y]| {
        let explained = 1.0 - fit(&[ones, x], y).deviance(2) / fit(&[ones], y).deviance(1);
        assert!((explained - pearson(x, y).powi(2)).abs() < 1e-12);
    });
}

#[test]
fn slopes_ignore_shifts_and_follow_scales() {
    for_random_data(|ones, [a, b, y]| {
        let moved = |values: &[f64], scale: f64| Vec::from_iter(values.iter().map(|x| scale * x + 100.0));
        let before = fit(&[ones, a, b], y).coefficients;
        let after = fit(&[ones, &moved(a, 4.0), b], &moved(y, 3.0)).coefficients;
        assert!((after[1] - 0.75 * before[1]).abs() < 1e-10 && (after[2] - 3.0 * before[2]).abs() < 1e-10);
    });
}

#[test]
fn refinement_recovers_an_ill_conditioned_polynomial_exactly() {
    let powers: Vec<Vec<f64>> = (0..7).map(|k| (0..25).map(|x| f64::from(x).powi(k)).collect()).collect();
    let y: Vec<f64> = (0..25).map(|i| powers.iter().map(|column| column[i]).sum()).collect();
    let coefficients = fit(&Vec::from_iter(powers.iter().map(Vec::as_slice)), &y).coefficients;
    assert!(coefficients.iter().all(|b| (b - 1.0).abs() < 1e-14), "{coefficients:?}");
}

#[test]
fn traps_get_a_note() {
    for (code, mention) in [
        ("predict(lm(dist ~ speed, cars), data.frame(speed = 30))", "extrapolation: speed = 30"),
        ("predict(lm(mpg ~ poly(hp, 2), mtcars), data.frame(hp = 400))", "52 to 335"),
        ("predict(lm(dist ~ speed, cars), data = cars)", "newdata"),
        ("lm(dist ~ speed^2, cars)", "I(speed^2)"),
        ("lm(mpg ~ hp / wt, mtcars)", "I(hp/wt)"),
        ("aov(mpg ~ cyl, mtcars)", "factor(cyl)"),
        ("glm(am ~ wt, data = mtcars)", "binomial"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.starts_with("Note:") && stderr.contains(mention), "{code}: {stderr}");
    }
}

#[test]
fn a_plotting_grid_is_not_extrapolation() {
    assert_eq!(run("predict(lm(dist ~ speed, cars), data.frame(speed = 3:26))").stderr, "");
}

#[test]
fn intervals_that_need_a_profile_are_refused_rather_than_approximated() {
    let code = "confint(nls(rate ~ top * conc / (half + conc), Puromycin, start = list(top = 200, half = 0.05)))";
    assert!(run(code).stderr.contains("profile intervals"));
}
