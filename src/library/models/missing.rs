//! What a model does with rows that have missing values, before the fit and after it.

use crate::library::prelude::*;

/// An `na.action` argument.
#[derive(Clone, Debug)]
pub enum NaAction {
    /// Whatever `options(na.action =)` says, which at first is `na.omit`.
    Default,
    Omit,
    /// Omits the rows, but has residuals and predictions padded with `NA` in their places.
    Exclude,
    Pass,
    Fail,
    /// A function, or its name.
    Given(Value),
}

impl FromValue for NaAction {
    fn from_value(value: Value, _: &str) -> Result<NaAction> {
        Ok(value.non_null().map_or(NaAction::Pass, NaAction::Given))
    }

    fn when_missing(_: Symbol) -> Result<NaAction> {
        Ok(NaAction::Default)
    }
}

impl NaAction {
    /// Looks up the default and recognises R's own functions, so that only a user's is left as `Given`.
    pub(super) fn resolved(&self, r: &Interpreter) -> NaAction {
        let function = match self {
            NaAction::Given(function) => function,
            NaAction::Default => match r.options.get("na.action") {
                Some(function) => function,
                None => return NaAction::Omit,
            },
            known => return known.clone(),
        };
        match if let Value::Builtin(id) = function { Some(r.builtin(*id).name()) } else { function.as_str() } {
            Some("na.omit") => NaAction::Omit,
            Some("na.exclude") => NaAction::Exclude,
            Some("na.pass") => NaAction::Pass,
            Some("na.fail") => NaAction::Fail,
            _ => NaAction::Given(function.clone()),
        }
    }
}

/// Which rows have a missing value in any column, unless none has.
pub(super) fn incomplete_rows(columns: &[Value], rows: usize) -> Option<Vec<bool>> {
    let mut incomplete = None;
    for column in columns.iter().filter(|column| column.has_na()) {
        let flags = incomplete.get_or_insert_with(|| vec![false; rows]);
        for mask in column.na_mask().chunks(rows.max(1)) {
            flags.iter_mut().zip(mask).for_each(|(flag, is_na)| *flag |= is_na);
        }
    }
    incomplete
}

/// Puts `fill` in the places of the rows that `na.exclude` dropped. `values` is a vector or a matrix.
pub(super) fn padded(values: Value, omitted: Option<&Value>, fill: f64) -> Result<Value> {
    let Some(omitted) = omitted.filter(|omitted| omitted.inherits("exclude") && !values.is_null()) else {
        return Ok(values);
    };
    let (rows, dropped) = (values.row_count(), omitted.integers()?);
    let (mut kept, mut excluded) = (0..rows, rows..rows + dropped.len());
    let source = |row: usize| match dropped.binary_search(&(row as i32)) {
        Ok(_) => excluded.next(),
        Err(_) => kept.next(),
    };
    let sources: Vec<usize> = (1..=rows + dropped.len()).filter_map(source).collect();
    let own_names = values.names().or(values.labels(0)).unwrap_or_default();
    let names = Value::from([own_names, omitted.names().unwrap_or_default()].concat()).gather(&sources);
    let numbers = values.doubles()?;
    let pad = |column: &[f64]| sources.iter().map(|&i| column.get(i).copied().unwrap_or(fill)).collect::<Vec<f64>>();
    let filled: Vec<f64> = numbers.chunks(rows.max(1)).flat_map(pad).collect();
    Ok(match values.matrix_shape() {
        Some((_, columns)) => {
            Value::matrix(filled, sources.len(), columns).with_dimnames([names, values.labels(1).into()])
        }
        None => Value::from(filled).with("names", names),
    }
    .with_meaning_of(&values))
}

/// `3 observations deleted due to missingness`, if any were.
pub(super) fn deletion_notice(omitted: Option<&Value>) -> Option<String> {
    let count = omitted.map(Value::len).filter(|&count| count > 0)?;
    Some(format!("{count} observation{} deleted due to missingness", if count == 1 { "" } else { "s" }))
}
