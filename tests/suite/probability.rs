//! Identities of the distributions and summaries, and the notes that go with them.

use crate::support::run;
use rstat::stats::correlation::kendall;
use rstat::stats::describe::{QuantileType, median, quantiles, sorted};
use rstat::stats::distribution::*;

const CASES: usize = 60;

fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance * expected.abs(), "{actual} is not {expected}");
}

/// From 0.5 to 500, and whole half of the time, since whole parameters have methods of their own.
fn parameter(rng: &mut fastrand::Rng) -> f64 {
    let value = 0.5 * 1000.0_f64.powf(rng.f64());
    if rng.bool() { value.ceil() } else { value }
}

fn assert_inverts(distribution: impl Distribution, p: f64) {
    for tail in [Tail::Lower, Tail::Upper] {
        let x = distribution.inverse(p, tail);
        assert_close(distribution.probability(x, tail), p, 1e-9);
        assert_close(distribution.probability(x, tail.opposite()), 1.0 - p, 1e-9);
    }
}

#[test]
fn continuous_tails_and_quantiles_invert() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..CASES {
        let (a, b, p) = (parameter(&mut rng), parameter(&mut rng), 0.9 * 1e-5_f64.powf(rng.f64()));
        assert_inverts(Normal::new(a, b), p);
        assert_inverts(StudentT::new(a), p);
        assert_inverts(Gamma::new(a, b), p);
        assert_inverts(FisherF::new(a, b), p);
        assert_inverts(Beta::new(a + 1.0, b + 1.0), p);
        assert_inverts(Weibull { shape: a, scale: b }, p);
        assert_inverts(Logistic { location: a, scale: b }, p);
        assert_inverts(Cauchy { location: a, scale: b }, p);
    }
    assert_inverts(NoncentralT::new(9.0, 1.5), 0.02);
    assert_inverts(NoncentralF::new(3.0, 17.0, 6.0), 0.02);
    assert_inverts(Tukey::new(1.0, 4.0, 20.0), 0.05);
}

fn assert_masses_add_up(distribution: impl Distribution) {
    let mut total = 0.0;
    for k in (0..).map(f64::from).take_while(|&k| k <= distribution.quantile(0.999)) {
        total += distribution.density(k);
        if total > 1e-200 {
            assert_close(distribution.cdf(k), total, 1e-11);
            assert_eq!(distribution.quantile(distribution.cdf(k)), k);
        }
    }
}

#[test]
fn discrete_tails_are_sums_of_masses() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..CASES / 4 {
        let (m, n, p) = (f64::from(rng.u8(5..90)), f64::from(rng.u8(5..90)), 0.2 + 0.6 * rng.f64());
        assert_masses_add_up(Binomial::new(n, p));
        assert_masses_add_up(Poisson::new(n * p));
        assert_masses_add_up(NegativeBinomial::new(m * p, p));
        assert_masses_add_up(Hypergeometric::new(m, n, (p * (m + n)).floor()));
        assert_masses_add_up(RankSum::new(m.min(12.0), n));
        assert_masses_add_up(SignedRank::new(n.min(40.0)));
    }
}

#[test]
fn the_range_of_two_means_is_a_t_statistic() {
    for (q, df) in [(0.5, 2.0), (3.9, 2.0), (3.0, 17.5), (30.0, 60.0), (12.0, 1e5)] {
        assert_close(Tukey::new(1.0, 2.0, df).survival(q), 2.0 * StudentT::new(df).survival(q / 2.0_f64.sqrt()), 1e-11);
    }
}

fn tied_sample(rng: &mut fastrand::Rng, n: usize) -> Vec<f64> {
    (0..n).map(|_| f64::from(rng.i8(-9..9))).collect()
}

#[test]
fn selection_agrees_with_sorting() {
    let mut rng = fastrand::Rng::with_seed(3);
    for n in 2..CASES {
        let xs = tied_sample(&mut rng, n);
        let midpoints: Vec<f64> = (0..n).map(|i| (i as f64 + 0.5) / n as f64).collect();
        assert_eq!(quantiles(&xs, &midpoints, QuantileType::new(1).unwrap()), sorted(&xs));
        assert_eq!(quantiles(&xs, &[0.5], QuantileType::DEFAULT), [median(&xs)]);
    }
}

#[test]
fn kendall_agrees_with_counting_every_pair() {
    let mut rng = fastrand::Rng::with_seed(4);
    let score = |xs: &[f64], ys: &[f64]| {
        let pairs = (0..xs.len()).flat_map(|i| (0..i).map(move |j| (xs[i] - xs[j]) * (ys[i] - ys[j])));
        pairs.filter(|&product| product != 0.0).map(f64::signum).sum::<f64>()
    };
    for n in 5..CASES {
        let (xs, ys) = (tied_sample(&mut rng, n), tied_sample(&mut rng, n));
        assert_close(kendall(&xs, &ys), score(&xs, &ys) / (score(&xs, &xs) * score(&ys, &ys)).sqrt(), 1e-14);
    }
}

#[test]
fn dates_survive_being_written_and_read() {
    let code = r#"
        set.seed(5)
        times <- as.POSIXct(round(runif(300, -2e9, 4e9)), tz = "UTC")
        layout <- "%A %e %B %Y, %I:%M:%S %p"
        cat(all(as.POSIXct(format(times, layout), "UTC", layout) == times), all(as.Date(format(times)) == as.Date(times)))
    "#;
    assert_eq!(run(code).stdout, "TRUE TRUE");
}

#[test]
fn mistakes_are_explained() {
    for (code, explanation) in [
        ("cor(iris)", "`Species` is not numeric"),
        ("cor(c(1, NA, 3), 1:3)", "use = \"complete.obs\""),
        ("cor(1:3, 1:4)", "3 cases and `y` has 4"),
        ("sd(c(1, NA, 3))", "na.rm = TRUE"),
        ("quantile(1:9, 90)", "probs = 0.9"),
        ("sample(6, 10)", "replace = TRUE"),
        ("as.Date(\"03/02/2024\")", "in the year 3"),
        ("as.POSIXct(\"2024-01-01\", tz = \"Paris\")", "no time zone \"Paris\""),
        ("Sys.time() - Sys.Date()", "between a date and a time"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.contains(explanation), "{code}: {stderr}");
    }
}
