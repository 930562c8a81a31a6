//! Near misses among names.

/// The candidate that `name` most likely stands for, if any is close enough.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().filter_map(|candidate| Some((distance(name, candidate)?, candidate)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// 0 when only case and separators differ, and otherwise the number of slips. `None` when the two
/// are the same, or too far apart for their length.
pub fn distance(name: &str, candidate: &str) -> Option<usize> {
    let plain = |text: &str| text.to_lowercase().replace(['.', '_', ' ', '-'], "");
    let (a, b) = (plain(name), plain(candidate));
    let allowed = match a.chars().count().max(b.chars().count()) {
        0..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let is_possible = name != candidate && !a.is_empty() && a.len().abs_diff(b.len()) <= 2 * allowed;
    is_possible.then(|| strsim::osa_distance(&a, &b)).filter(|&slips| slips <= allowed)
}

/// The nearest candidate or else the only one that contains `name`, as `body_mass` contains `mass`.
pub fn nearest_or_longer<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> Option<&'a str> {
    nearest(name, candidates.clone()).or_else(|| {
        let lower = name.to_lowercase();
        let overlaps =
            |other: &str| other.len().min(lower.len()) >= 3 && (other.contains(&lower) || lower.starts_with(other));
        let mut longer =
            candidates.into_iter().filter(|&candidate| candidate != name && overlaps(&candidate.to_lowercase()));
        longer.next().filter(|_| longer.next().is_none())
    })
}

/// A reminder to add to a suggestion, when the only slip was in the case.
pub fn case_remark(name: &str, suggestion: &str) -> &'static str {
    if name.eq_ignore_ascii_case(suggestion) { " (capital and small letters differ)" } else { "" }
}
