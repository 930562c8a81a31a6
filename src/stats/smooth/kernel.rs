//! Local averages (Nadaraya 1964, Watson 1964).

/// Each is scaled so that its quartiles are a quarter of the bandwidth from the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Window {
    Box,
    Normal,
}

/// The weighted mean of the `y` whose ascending `x` are near `at`, or `NaN` if none is.
pub fn local_average(x: &[f64], y: &[f64], window: Window, bandwidth: f64, at: f64) -> f64 {
    let sd = 0.3706506 * bandwidth;
    let reach = if window == Window::Box { 0.5 * bandwidth } else { 4.0 * sd };
    let near = x.partition_point(|&x| x < at - reach)..x.partition_point(|&x| x <= at + reach);
    let weight = |i: usize| if window == Window::Box { 1.0 } else { (-0.5 * ((x[i] - at) / sd).powi(2)).exp() };
    let (sum, total_weight) =
        near.map(|i| (weight(i), y[i])).fold((0.0, 0.0), |(sum, total), (w, y)| (sum + w * y, total + w));
    sum / total_weight
}
