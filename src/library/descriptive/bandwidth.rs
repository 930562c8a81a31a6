//! Choosing how smooth a density estimate should be.

use crate::library::prelude::*;
use crate::stats::describe::bandwidth::{CrossValidation, Gaps, PlugIn, Search, scott, silverman};

builtins! {
    /// The bandwidth that `density` uses unless told otherwise: Silverman's rule of thumb.
    ///
    /// > bw.nrd0(c(12, 35, 22, 18, 47, 9))
    "bw.nrd0(x)" => |x: Numbers| Ok(silverman(checked(&x)?));

    /// Scott's bandwidth for `density`, which is a little wider than Silverman's.
    ///
    /// > bw.nrd(c(12, 35, 22, 18, 47, 9))
    "bw.nrd(x)" => |x: Numbers| Ok(scott(checked(&x)?));

    /// A bandwidth for `density`, by unbiased cross-validation.
    ///
    /// > bw.ucv(precip)
    "bw.ucv(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower)"
        => |x: Numbers, bins, lower, upper, tolerance| {
            cross_validated(&x, bins, CrossValidation::Unbiased, Search { lower, upper, tolerance })
        };

    /// A bandwidth for `density`, by biased cross-validation.
    ///
    /// > bw.bcv(faithful$eruptions)
    "bw.bcv(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, tol = 0.1 * lower)"
        => |x: Numbers, bins, lower, upper, tolerance| {
            cross_validated(&x, bins, CrossValidation::Biased, Search { lower, upper, tolerance })
        };

    /// Sheather and Jones's bandwidth for `density`, which suits data with several peaks.
    ///
    /// > bw.SJ(faithful$eruptions)
    "bw.SJ(x, nb = 1000L, lower = 0.1 * hmax, upper = hmax, method = c(\"ste\", \"dpi\"), tol = 0.1 * lower)"
        => |x: Numbers, bins, lower, upper, method, tolerance| {
            sheather_jones(&x, bins, method, Search { lower, upper, tolerance })
        };
}

choices!(PlugIn { "ste" => SolveEquation, "dpi" => Direct });

const USUAL_BINS: usize = 1000;
const MOST_BINS: usize = 100_000;

/// The bandwidth by the rule of this name.
pub(super) fn by_rule(rule: &str, xs: &[f64]) -> Result<f64> {
    ensure!(xs.len() >= 2, "need at least 2 points to select a bandwidth automatically");
    match rule.to_lowercase().as_str() {
        "nrd0" => Ok(silverman(xs)),
        "nrd" => Ok(scott(xs)),
        "ucv" => cross_validated(xs, USUAL_BINS, CrossValidation::Unbiased, Search::default()),
        "bcv" => cross_validated(xs, USUAL_BINS, CrossValidation::Biased, Search::default()),
        "sj" | "sj-ste" => sheather_jones(xs, USUAL_BINS, PlugIn::SolveEquation, Search::default()),
        "sj-dpi" => sheather_jones(xs, USUAL_BINS, PlugIn::Direct, Search::default()),
        _ => Err(error!("unknown bandwidth rule").help("the rules are \"nrd0\", \"nrd\", \"ucv\", \"bcv\" and \"SJ\"")),
    }
}

fn checked(xs: &[f64]) -> Result<&[f64]> {
    ensure!(xs.len() >= 2, "need at least 2 data points");
    ensure!(xs.iter().all(|x| x.is_finite()), "non-finite 'x' in bandwidth calculation");
    Ok(xs)
}

fn gaps(xs: &[f64], bins: usize) -> Result<Gaps<'_>> {
    ensure!((1..=MOST_BINS).contains(&bins), "invalid 'nb'");
    Gaps::of(checked(xs)?, bins).ok_or_else(|| error!("data are constant in bandwidth calculation"))
}

fn cross_validated(xs: &[f64], bins: usize, method: CrossValidation, search: Search) -> Result<f64> {
    let given = [search.lower, search.upper, search.tolerance];
    ensure!(
        given.into_iter().flatten().all(|x| x > 0.0 && x.is_finite()),
        "'lower', 'upper' and 'tol' must be positive"
    );
    let best = gaps(xs, bins)?.cross_validate(method, search);
    if best.is_at_an_end {
        warn("minimum occurred at one end of the range");
    }
    Ok(best.bandwidth)
}

fn sheather_jones(xs: &[f64], bins: usize, method: PlugIn, search: Search) -> Result<f64> {
    gaps(xs, bins)?.sheather_jones(method, search).ok_or_else(|| error!("sample is too sparse to find TD"))
}
