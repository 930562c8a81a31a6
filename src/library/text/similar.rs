//! Strings that are nearly the same: abbreviations and misspellings.

use super::Strings;
use crate::library::prelude::*;
use crate::value::checked_length;

builtins! {
    /// Where each string stands in `table`, in full or as the start of just one entry.
    ///
    /// > pmatch("med", c("mean", "median"))
    "pmatch(x, table, nomatch = NA_integer_, duplicates.ok = FALSE)" => pmatch;

    /// Like `pmatch`, but gives 0 for a string that starts several entries.
    ///
    /// > charmatch(c("me", "med"), c("mean", "median"))
    "charmatch(x, table, nomatch = NA_integer_)" => charmatch;

    /// How many characters must be added, removed or changed to turn each of `x` into each of `y`.
    ///
    /// > adist("setosa", c("setossa", "virginica"))
    "adist(x, y = NULL, costs = NULL, counts = FALSE, fixed = TRUE, partial = FALSE, ignore.case = FALSE, useBytes = FALSE)"
        => edit_distances, refuses("costs counts fixed partial useBytes");

    /// The positions of the strings that contain `pattern`, allowing for a few typing errors.
    ///
    /// - max.distance: how many errors to allow, or below 1 their share of the pattern's length.
    ///
    /// > agrep("setossa", c("Iris setosa", "Iris virginica"))
    "agrep(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, value = FALSE, fixed = TRUE, useBytes = FALSE)"
        => agrep, refuses("costs fixed useBytes");

    /// Whether each string contains `pattern`, allowing for a few typing errors.
    ///
    /// > agrepl("setossa", c("Iris setosa", "Iris virginica"))
    "agrepl(pattern, x, max.distance = 0.1, costs = NULL, ignore.case = FALSE, fixed = TRUE, useBytes = FALSE)"
        => agrepl, refuses("costs fixed useBytes");
}

fn pmatch(texts: Strings, table: Strings, no_match: f64, allows_repeats: bool) -> Result<Vec<i32>> {
    let (mut found, mut is_taken) = (vec![None; texts.len()], vec![false; table.len()]);
    for is_exact in [true, false] {
        for (text, found) in texts.iter().zip(&mut found).filter(|(text, found)| found.is_none() && !text.is_empty()) {
            let fits =
                |entry: &Str| if is_exact { entry.as_str() == text.as_str() } else { entry.starts_with(text.as_str()) };
            let mut candidates = (0..table.len()).filter(|&j| !is_taken[j] && fits(&table[j]));
            *found = candidates.next().filter(|_| is_exact || candidates.next().is_none());
            found.iter().for_each(|&j| is_taken[j] = !allows_repeats);
        }
    }
    Ok(found.into_iter().map(|found| position_or(found, no_match)).collect())
}

fn charmatch(texts: Strings, table: Strings, no_match: f64) -> Result<Vec<i32>> {
    let find = |text: &Str| {
        let has_exact = table.contains(text);
        let fits = |entry: &Str| if has_exact { entry == text } else { entry.starts_with(text.as_str()) };
        let mut candidates = (0..table.len()).filter(|&j| fits(&table[j]));
        let first = candidates.next();
        if candidates.next().is_some() { 0 } else { position_or(first, no_match) }
    };
    Ok(texts.iter().map(find).collect())
}

fn position_or(index: Option<usize>, no_match: f64) -> i32 {
    index.map_or(if no_match.is_nan() { NA_INTEGER } else { no_match as i32 }, |index| index as i32 + 1)
}

fn edit_distances(rows: Texts, columns: Option<Texts>, ignores_case: bool) -> Result<Value> {
    let columns = columns.as_ref().unwrap_or(&rows);
    checked_length(rows.len() as f64 * columns.len() as f64)?;
    let distance = |a: &Str, b: &Str| match (a.get(), b.get()) {
        (Some(a), Some(b)) if ignores_case => strsim::levenshtein(&a.to_lowercase(), &b.to_lowercase()) as f64,
        (Some(a), Some(b)) => strsim::levenshtein(a, b) as f64,
        _ => NA_REAL,
    };
    let cells: Value = columns.iter().flat_map(|b| rows.iter().map(move |a| distance(a, b))).collect();
    let labels = [&rows, columns].map(|texts| Value::from(texts.value().names_value().cloned()));
    Ok(Value::matrix(cells, rows.len(), columns.len()).with_dimnames(labels))
}

fn agrep(pattern: Str, texts: Strings, distance: Value, ignores_case: bool, gives_values: bool) -> Result<Value> {
    let matches = agrepl(pattern, Strings(texts.clone()), distance, ignores_case)?;
    let positions: Vec<usize> = (0..matches.len()).filter(|&i| matches[i]).collect();
    Ok(if gives_values { texts.value().gather(&positions) } else { positions.iter().map(|&i| i as i32 + 1).collect() })
}

fn agrepl(pattern: Str, texts: Strings, distance: Value, ignores_case: bool) -> Result<Vec<bool>> {
    let distance = distance.as_f64().ok_or_else(|| Error::unsupported("a `max.distance` other than one number"))?;
    let letters = |text: &str| -> Vec<char> {
        if ignores_case { text.to_lowercase().chars().collect() } else { text.chars().collect() }
    };
    let pattern = letters(&pattern);
    ensure!(!pattern.is_empty(), "'pattern' must be a non-empty character string");
    let allowed = if distance < 1.0 { distance * pattern.len() as f64 } else { distance }.ceil() as usize;
    Ok(texts
        .iter()
        .map(|text| text.get().is_some_and(|text| fewest_edits(&pattern, &letters(text)) <= allowed))
        .collect())
}

/// The edit distance from `pattern` to the nearest stretch of `text`, by the method of Sellers (1980).
fn fewest_edits(pattern: &[char], text: &[char]) -> usize {
    let mut costs: Vec<usize> = (1..=pattern.len()).collect();
    let mut fewest = pattern.len();
    for found in text {
        let (mut diagonal, mut above) = (0, 0);
        for (cost, wanted) in costs.iter_mut().zip(pattern) {
            above = (diagonal + usize::from(wanted != found)).min(above + 1).min(*cost + 1);
            diagonal = std::mem::replace(cost, above);
        }
        fewest = fewest.min(above);
    }
    fewest
}
