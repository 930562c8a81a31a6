//! Lines, steps and cubic splines through points whose `x` ascend.

/// How to join neighbouring points.
#[derive(Clone, Copy, Debug)]
pub enum Join {
    Line,
    /// A level that is this share of the way from the left point's height to the right's.
    Step(f64),
}

/// The height at `at`, which must be within the range of `x`.
pub fn interpolate(x: &[f64], y: &[f64], join: Join, at: f64) -> f64 {
    let i = x.partition_point(|&knot| knot <= at).saturating_sub(1);
    if at == x[i] || i + 1 == x.len() {
        return y[i];
    }
    match join {
        Join::Line => y[i] + (y[i + 1] - y[i]) * ((at - x[i]) / (x[i + 1] - x[i])),
        Join::Step(0.0) => y[i],
        Join::Step(1.0) => y[i + 1],
        Join::Step(share) => y[i] * (1.0 - share) + y[i + 1] * share,
    }
}

/// What settles the slopes of a piecewise cubic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SplineKind {
    /// The ends follow the cubics through the four outermost points (Forsythe, Malcolm and Moler 1977).
    Forsythe,
    Periodic,
    /// No curvature at the ends, and straight lines beyond.
    Natural,
    /// Monotone wherever the data are (Fritsch and Carlson 1980).
    FritschCarlson,
    /// `Forsythe`, with the slopes limited so that monotone data give a monotone curve (Hyman 1983).
    Hyman,
}

/// A piecewise cubic, given by its height and slope at each of at least one knot.
#[derive(Clone, Copy, Debug)]
pub struct Spline<'a> {
    pub x: &'a [f64],
    pub y: &'a [f64],
    pub slopes: &'a [f64],
    pub kind: SplineKind,
}

impl Spline<'_> {
    /// The curve's derivative of this order, where order 0 is its height.
    pub fn at(&self, mut at: f64, order: usize) -> f64 {
        let Spline { x, y, slopes, kind } = *self;
        let last = x.len() - 1;
        if kind == SplineKind::Periodic && last > 0 {
            at = x[0] + (at - x[0]).rem_euclid(x[last] - x[0]);
        }
        let mut i = x.partition_point(|&knot| knot <= at).saturating_sub(1);
        let has_straight_ends = matches!(kind, SplineKind::Natural | SplineKind::FritschCarlson);
        let (mut square, mut cube) = (0.0, 0.0);
        if last > 0 && !(has_straight_ends && (at < x[0] || at > x[last])) {
            let start = i.min(last - 1);
            let width = x[start + 1] - x[start];
            let chord = (y[start + 1] - y[start]) / width;
            cube = (slopes[start] + slopes[start + 1] - 2.0 * chord) / (width * width);
            square = (3.0 * chord - 2.0 * slopes[start] - slopes[start + 1]) / width;
            if order > 0 || at != x[last] {
                i = start;
            }
        }
        let t = at - x[i];
        match order {
            0 => y[i] + t * (slopes[i] + t * (square + t * cube)),
            1 => slopes[i] + t * (2.0 * square + t * 3.0 * cube),
            2 => 2.0 * square + t * 6.0 * cube,
            _ => 6.0 * cube,
        }
    }
}

/// The spline's slope at each knot.
pub fn spline_slopes(x: &[f64], y: &[f64], kind: SplineKind) -> Vec<f64> {
    let widths: Vec<f64> = x.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let chords: Vec<f64> = y.windows(2).zip(&widths).map(|(pair, width)| (pair[1] - pair[0]) / width).collect();
    if chords.len() < 2 {
        return vec![chords.first().copied().unwrap_or(0.0); x.len()];
    }
    match kind {
        SplineKind::Periodic => periodic_slopes(&widths, &chords),
        SplineKind::FritschCarlson => monotone_slopes(&chords),
        SplineKind::Natural | SplineKind::Forsythe => smooth_slopes(&widths, &chords, kind),
        SplineKind::Hyman => limited(smooth_slopes(&widths, &chords, kind), &chords),
    }
}

/// One equation of a tridiagonal system.
#[derive(Clone, Copy)]
struct Row {
    below: f64,
    diagonal: f64,
    above: f64,
    value: f64,
}

/// The condition that the second derivative is continuous between pieces `i` and `j`.
fn continuity(widths: &[f64], chords: &[f64], i: usize, j: usize) -> Row {
    let value = 3.0 * (widths[j] * chords[i] + widths[i] * chords[j]);
    Row { below: widths[j], diagonal: 2.0 * (widths[i] + widths[j]), above: widths[i], value }
}

fn solve_tridiagonal(mut rows: Vec<Row>) -> Vec<f64> {
    for i in 1..rows.len() {
        let factor = rows[i].below / rows[i - 1].diagonal;
        rows[i].diagonal -= factor * rows[i - 1].above;
        rows[i].value -= factor * rows[i - 1].value;
    }
    let mut solution = vec![0.0; rows.len() + 1];
    for (i, row) in rows.iter().enumerate().rev() {
        solution[i] = (row.value - row.above * solution[i + 1]) / row.diagonal;
    }
    solution.pop();
    solution
}

fn smooth_slopes(widths: &[f64], chords: &[f64], kind: SplineKind) -> Vec<f64> {
    let pieces = chords.len();
    let third_difference = |i: usize| {
        let second = |j: usize| (chords[j + 1] - chords[j]) / (widths[j] + widths[j + 1]);
        (second(i + 1) - second(i)) / widths[i..i + 3].iter().sum::<f64>()
    };
    let end = |piece: usize, outer_points: usize| {
        if kind == SplineKind::Natural {
            return Row { below: 1.0, diagonal: 2.0, above: 1.0, value: 3.0 * chords[piece] };
        }
        let cube = if pieces > 2 { third_difference(outer_points) } else { 0.0 };
        Row { below: 1.0, diagonal: 1.0, above: 1.0, value: 2.0 * chords[piece] + cube * widths[piece].powi(2) }
    };
    let inner = (1..pieces).map(|j| continuity(widths, chords, j - 1, j));
    solve_tridiagonal([end(0, 0)].into_iter().chain(inner).chain([end(pieces - 1, pieces.saturating_sub(3))]).collect())
}

/// The inner slopes are linear in the one that the ends share, which the last condition then settles.
fn periodic_slopes(widths: &[f64], chords: &[f64]) -> Vec<f64> {
    let last = chords.len() - 2;
    let mut rows: Vec<Row> = (0..=last).map(|i| continuity(widths, chords, i, i + 1)).collect();
    let fixed = solve_tridiagonal(rows.clone());
    rows.iter_mut().for_each(|row| row.value = 0.0);
    rows[0].value -= rows[0].below;
    rows[last].value -= rows[last].above;
    let varying = solve_tridiagonal(rows);
    let seam = continuity(widths, chords, last + 1, 0);
    let shared = (seam.value - seam.below * fixed[last] - seam.above * fixed[0])
        / (seam.diagonal + seam.below * varying[last] + seam.above * varying[0]);
    let inner = fixed.iter().zip(varying).map(|(fixed, varying)| fixed + varying * shared);
    [shared].into_iter().chain(inner).chain([shared]).collect()
}

/// The chords on either side of a knot. An end has only one.
fn chords_around(chords: &[f64], knot: usize) -> (f64, f64) {
    (chords[knot.saturating_sub(1)], chords[knot.min(chords.len() - 1)])
}

fn monotone_slopes(chords: &[f64]) -> Vec<f64> {
    let mut slopes: Vec<f64> =
        (0..=chords.len()).map(|knot| chords_around(chords, knot)).map(|(left, right)| (left + right) / 2.0).collect();
    for (i, &chord) in chords.iter().enumerate() {
        let (a, b) = (slopes[i] / chord, slopes[i + 1] / chord);
        let (left, right) = (2.0 * a + b - 3.0, a + 2.0 * b - 3.0);
        if chord == 0.0 {
            slopes[i..=i + 1].fill(0.0);
        } else if left > 0.0 && right > 0.0 && a * (left + right) < left * left {
            slopes[i..=i + 1].iter_mut().for_each(|slope| *slope *= 3.0 / a.hypot(b));
        }
    }
    slopes
}

fn limited(mut slopes: Vec<f64>, chords: &[f64]) -> Vec<f64> {
    for (knot, slope) in slopes.iter_mut().enumerate() {
        let (left, right) = chords_around(chords, knot);
        let most = 3.0 * left.abs().min(right.abs());
        let direction = if left * right > 0.0 { right } else { *slope };
        *slope = if direction >= 0.0 { slope.max(0.0).min(most) } else { slope.min(0.0).max(-most) };
    }
    slopes
}
