//! Identities of the tests and numerical methods, and the help that goes with their errors.

use crate::support::run;
use rstat::stats::inference::adjustment::Adjustment;
use rstat::stats::inference::contingency::Table;
use rstat::stats::inference::means::{Moments, Pooled, TTest, one_way, welch_one_way};
use rstat::stats::inference::odds_ratio::FirstCell;
use rstat::stats::inference::{Alternative, exact_table};
use rstat::stats::numerical::interpolation::{Spline, SplineKind, spline_slopes};
use rstat::stats::numerical::quadrature::{Accuracy, integrate};
use rstat::stats::smooth::{Loess, Lowess, lowess};
use std::convert::Infallible;

/// Runs a check on many seeded cases.
fn for_random_cases(mut check: impl FnMut(&mut fastrand::Rng)) {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..40).for_each(|_| check(&mut rng));
}

fn sample(rng: &mut fastrand::Rng, least: usize) -> Vec<f64> {
    (0..rng.usize(least..least + 20)).map(|_| 10.0 * rng.f64()).collect()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-8 * expected.abs().max(1.0), "{actual} is not {expected}");
}

#[test]
fn a_t_test_just_rejects_at_its_confidence_limits() {
    for_random_cases(|rng| {
        let (test, level) = (TTest::welch(Moments::of(&sample(rng, 2)), Moments::of(&sample(rng, 2))), rng.f64());
        for alternative in [Alternative::TwoSided, Alternative::Less, Alternative::Greater] {
            for limit in test.interval(alternative, level).into_iter().filter(|limit| limit.is_finite()) {
                assert_close(test.p_value(limit, alternative), 1.0 - level);
            }
        }
    });
}

#[test]
fn f_for_two_groups_is_t_squared() {
    for_random_cases(|rng| {
        let groups @ [x, y] = [Moments::of(&sample(rng, 2)), Moments::of(&sample(rng, 2))];
        assert_close(one_way(&groups).statistic, TTest::pooled(x, y, Pooled::of(&groups)).statistic(0.0).powi(2));
        assert_close(welch_one_way(&groups).p_value(), TTest::welch(x, y).p_value(0.0, Alternative::TwoSided));
    });
}

#[test]
fn the_network_agrees_with_the_hypergeometric_on_two_by_two_tables() {
    for_random_cases(|rng| {
        let table = Table::new((0..4).map(|_| f64::from(rng.u8(..15))).collect(), 2);
        assert_close(exact_table::p_value(&table).unwrap(), FirstCell::of(&table).p_value(1.0, Alternative::TwoSided));
    });
}

#[test]
fn adjustments_are_ordered_by_their_caution() {
    use Adjustment::*;
    for_random_cases(|rng| {
        let p_values: Vec<f64> = sample(rng, 2).iter().map(|x| (x / 10.0).powi(4)).collect();
        let adjusted = [None, BenjaminiHochberg, Hochberg, Holm, Bonferroni].map(|method| {
            let mut adjusted = p_values.clone();
            method.apply(&mut adjusted, p_values.len());
            adjusted
        });
        assert!(adjusted.windows(2).all(|pair| pair[0].iter().zip(&pair[1]).all(|(a, b)| *a <= b + 1e-15)));
    });
}

#[test]
fn powers_integrate_exactly_even_when_singular() {
    for_random_cases(|rng| {
        let (power, accuracy) = (4.0 * rng.f64() - 0.8, Accuracy { absolute: 0.0, relative: 1e-10, most_pieces: 100 });
        let heights = |xs: Vec<f64>| Ok::<_, Infallible>(xs.iter().map(|x| x.powf(power)).collect());
        let Ok(integral) = integrate(heights, 0.0, 1.0, accuracy);
        assert_close(integral.estimate.value, 1.0 / (power + 1.0));
    });
}

#[test]
fn smoothers_reproduce_polynomials_of_their_degree() {
    for_random_cases(|rng| {
        let x = sample(rng, 12);
        let powers = |x: &[f64], degree| x.iter().map(|x: &f64| x.powi(degree)).collect::<Vec<f64>>();
        let parabola = Loess { span: 0.75, degree: 2, cell: Some(0.2), fits: 1 }.fit(&x, &powers(&x, 2)).unwrap();
        parabola.fitted.iter().zip(&x).for_each(|(&fit, x)| assert_close(fit, x * x));
        let (x, line) = lowess(&x, &x, Lowess { iterations: 0, ..Lowess::default() });
        line.iter().zip(&x).for_each(|(&fit, &x)| assert_close(fit, x));
        let (y, kind) = (powers(&x, 3), SplineKind::Forsythe);
        assert_close(Spline { x: &x, y: &y, slopes: &spline_slopes(&x, &y, kind), kind }.at(5.0, 0), 125.0);
    });
}

#[test]
fn mistakes_get_help() {
    for (code, help) in [
        ("t.test(mtcars$mpg, mtcars$am)", "t.test(mtcars$mpg ~ mtcars$am)"),
        ("t.test(weight ~ group, PlantGrowth)", "3 groups: ctrl, trt1, trt2"),
        ("t.test(precip, 30)", "mu = 30"),
        ("t.test(extra ~ group, sleep, paired = TRUE)", "Pair(before, after)"),
        ("t.test(precip, conf.level = 95)", "write 95% as 0.95"),
        ("cor.test(dist ~ speed, cars)", "~ x + y"),
        ("chisq.test(c(30, 70), c(0.4, 0.6))", "p = c(0.4, 0.6)"),
        ("uniroot(exp, c(0, 1))", "f(0) is 1 and f(1) is 2.718282"),
        ("integrate(function(x) 1, 0, 1)", "Vectorize"),
        ("filter(cars, speed > 20)", "subset(data, condition)"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.contains(help), "{code} gave {stderr}");
    }
}

#[test]
fn two_samples_of_zeros_and_ones_are_not_taken_for_group_codes() {
    assert_eq!(run("t.test(mtcars$vs, mtcars$am)").stderr, "");
}

#[test]
fn a_test_shows_its_figures_as_a_table_at_a_terminal() {
    let shown = run("options(rstat.style = 'table'); t.test(extra ~ group, sleep)").stdout;
    assert!(shown.contains("│ -1.8608 │ 17.776 │ 0.07939 │"), "{shown}");
}
