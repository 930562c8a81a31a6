//! P-values as text.

use super::format_numbers;
use super::text::widest;

/// What `format.pval(ps, digits, eps)` gives. R's usual `eps` is `f64::EPSILON`.
pub fn format_p_values(ps: &[f64], digits: usize, eps: f64) -> Vec<String> {
    format_p_values_with(ps, digits, eps, format_numbers)
}

/// Large and small values each share a format, which `format` gives from the values and the
/// digits. Those below `eps` show only that they are.
pub fn format_p_values_with(
    ps: &[f64],
    digits: usize,
    eps: f64,
    format: impl Fn(&[f64], usize) -> Vec<String>,
) -> Vec<String> {
    let least_fixed_exponent = if digits > 1 { -4.0 } else { -3.0 };
    let is_fixed = |p: f64| if p > 0.0 { p } else { 1e-50 }.log10().floor() >= least_fixed_exponent;
    let mut texts = vec!["NA".to_owned(); ps.len()];
    let mut longest = None;
    for fixed in [true, false] {
        let positions: Vec<usize> = (0..ps.len()).filter(|&i| ps[i] >= eps && is_fixed(ps[i]) == fixed).collect();
        let group = format(&positions.iter().map(|&i| ps[i]).collect::<Vec<_>>(), digits);
        longest = longest.max((!group.is_empty()).then(|| widest(&group)));
        positions.into_iter().zip(group).for_each(|(i, text)| texts[i] = text);
    }
    // The bound gives up digits, and then its space, so as not to widen the column.
    let bound_digits = match (digits.saturating_sub(2), longest) {
        (wanted, Some(room)) if wanted + 6 > room => room.saturating_sub(7).min(wanted),
        (wanted, _) => wanted,
    };
    let is_tight = bound_digits <= 1 && longest.is_none_or(|room| room <= 6);
    let bound = format!("<{}{}", if is_tight { "" } else { " " }, format(&[eps], bound_digits.max(1)).concat());
    ps.iter().zip(texts).map(|(&p, text)| if p < eps { bound.clone() } else { text }).collect()
}
