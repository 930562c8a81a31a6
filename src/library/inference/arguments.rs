//! The arguments that many tests share: samples, groups, tables and confidence levels.

use crate::library::factors::{count_table, factor};
use crate::library::prelude::*;
use crate::stats::inference::Alternative;
use crate::stats::inference::contingency::Table;
use crate::value::combine;
use std::rc::Rc;

choices!(Alternative { "two.sided" => TwoSided, "less" => Less, "greater" => Greater });

/// A confidence level.
#[derive(Clone, Copy)]
pub struct Level(pub f64);

impl FromValue for Level {
    fn from_value(value: Value, name: &str) -> Result<Level> {
        let level = value.as_f64().unwrap_or(NA_REAL);
        if (0.0..=1.0).contains(&level) {
            return Ok(Level(level));
        }
        Err(hint_at_percent(error!("'{name}' must be a single number between 0 and 1"), level))
    }
}

pub fn hint_at_percent(error: Error, given: f64) -> Error {
    if given > 1.0 && given < 100.0 {
        return error.help(format!("write {given}% as {}", crate::display::format_number(given / 100.0, 7)));
    }
    error
}

/// Measurements: a numeric vector, or all the numbers of a matrix or a data frame.
pub struct Sample(pub Numbers);

impl FromValue for Sample {
    fn from_value(value: Value, name: &str) -> Result<Sample> {
        let is_table_of_numbers = value.is_frame() && value.items().iter().all(Value::is_number_like);
        let value = if is_table_of_numbers { combine::unlist(&value, false, false)? } else { value };
        let holds_labels = value.is_character() || value.is_factor();
        Numbers::from_value(value, name).map(Sample).map_err(|error| match name {
            "y" if holds_labels => error.help("to compare the groups that `y` names, write a formula: `x ~ y`"),
            _ if holds_labels => error.help("this test needs measurements, but was given categories or text"),
            _ => error,
        })
    }
}

impl Sample {
    pub fn observed(&self) -> std::borrow::Cow<'_, [f64]> {
        self.0.without_missing_if(true)
    }

    pub fn finite(&self) -> Vec<f64> {
        self.0.iter().copied().filter(|x| x.is_finite()).collect()
    }

    /// The differences within the complete pairs.
    pub fn differences(&self, other: Option<&Sample>, mismatch: &str) -> Result<Vec<f64>> {
        let Some(other) = other else { bail!("'y' is missing for paired test") };
        ensure_same_length(self.0.len(), other.0.len(), mismatch)?;
        let pairs = self.0.iter().zip(other.0.iter()).filter(|(x, y)| !x.is_nan() && !y.is_nan());
        Ok(pairs.map(|(x, y)| x - y).collect())
    }
}

pub const UNEQUAL_LENGTHS: &str = "'x' and 'y' must have the same length";

pub fn ensure_same_length(first: usize, second: usize, message: &str) -> Result<()> {
    if first == second {
        return Ok(());
    }
    Err(error!("{message}").help(format!("the first has length {first} and the second has length {second}")))
}

/// What the `data:` line says of one or two arguments.
pub fn data_name<X, Y>(r: &mut Interpreter, x: &Labelled<X>, y: &Labelled<Option<Y>>) -> String {
    let [first, second] = r.state::<[LastLabel; 2]>();
    if y.value.is_some() { [first.of(x), " and ", second.of(y)].concat() } else { first.of(x).to_owned() }
}

/// A simulation makes one call many times, and deparsing its arguments would cost as much as the test.
#[derive(Default)]
struct LastLabel {
    expr: Value,
    text: String,
}

impl LastLabel {
    fn of<T>(&mut self, argument: &Labelled<T>) -> &str {
        if !matches!((&self.expr, &argument.expr), (Value::Call(last), Value::Call(call)) if Rc::ptr_eq(last, call)) {
            *self = LastLabel { expr: argument.expr.clone(), text: argument.label() };
        }
        &self.text
    }
}

pub fn both_names<X, Y>(x: &Labelled<X>, y: &Labelled<Y>) -> String {
    x.label() + " and " + &y.label()
}

/// Points out a second sample that is really the group codes of the first.
pub fn note_if_group_codes(r: &mut Interpreter, test: &str, x: &Labelled<Sample>, y: &Labelled<Option<Sample>>) {
    let (values, Some(Sample(codes))) = (&x.value.0, &y.value) else { return };
    let is_coded_from = |low: f64| {
        codes.iter().all(|&code| code == low || code == low + 1.0)
            && codes.contains(&low)
            && codes.contains(&(low + 1.0))
    };
    let are_codes = codes.len() == values.len() && codes.len() >= 10 && (is_coded_from(0.0) || is_coded_from(1.0));
    if are_codes && values.iter().any(|&value| value.abs() > 10.0 || value.fract().abs() > 0.0) {
        let (x, y) = (x.label(), y.label());
        r.note_trap(
            &format!("`{y}` looks like group codes, but is being used as a second sample"),
            &[format!("to compare the two groups, write a formula: `{test}({x} ~ {y})`")],
        );
    }
}

/// Measurements split by a factor.
pub struct Grouped {
    pub levels: Vec<Str>,
    pub groups: Vec<Vec<f64>>,
}

impl Grouped {
    /// Missing measurements are kept, so that pairs stay aligned.
    pub fn split(r: &mut Interpreter, values: &[f64], by: &Value) -> Result<Grouped> {
        ensure_same_length(values.len(), by.len(), "'x' and 'g' must have the same length")?;
        let by = factor(r, by)?;
        let Some(by) = Factor::view(&by) else { bail!("invalid grouping variable") };
        let mut groups: Vec<Vec<f64>> = by.counts().into_iter().map(Vec::with_capacity).collect();
        for (&value, level) in values.iter().zip(by.indices()) {
            if let Some(group) = groups.get_mut(level) {
                group.push(value);
            }
        }
        Ok(Grouped { levels: by.levels.to_vec(), groups })
    }
}

/// A table of counts, as the user gave it and as the statistics core takes it.
pub struct Counts {
    pub value: Value,
    pub table: Table,
    pub data_name: String,
}

impl Counts {
    /// A matrix or data frame of counts, or the cross table of two vectors. `too_few_levels` is the
    /// complaint if one of those is constant.
    pub fn read(
        r: &mut Interpreter,
        x: Labelled<Value>,
        y: Labelled<Option<Value>>,
        too_few_levels: &str,
    ) -> Result<Counts> {
        let given = as_matrix_if_frame(r, x.value.clone())?;
        let (value, data_name) = match (given.matrix_shape(), &y.value) {
            (Some((2.., 2..)), _) | (Some(_), None) => (given, x.label()),
            (None, None) => bail!("if 'x' is not a matrix, 'y' must be given"),
            (_, Some(second)) => {
                let title = |label: String| if label.len() > 30 { String::new() } else { label };
                let crossed = cross(r, &[&given, second], Value::texts([x.label(), y.label()].map(title)))?;
                ensure!(crossed.extents().iter().all(|&levels| levels >= 2), "{too_few_levels}");
                (crossed, both_names(&x, &y))
            }
        };
        let table = Table::new(checked_counts(&value)?, value.row_count().max(1));
        Ok(Counts { value, table, data_name })
    }
}

pub fn as_matrix_if_frame(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.is_frame() { r.call_on("as.matrix", &x) } else { Ok(x) }
}

/// The table of the cases that are complete, with only the levels that they have.
pub fn cross(r: &mut Interpreter, variables: &[&Value], titles: Value) -> Result<Value> {
    let mut is_incomplete = vec![false; variables.first().map_or(0, |first| first.len())];
    for variable in variables {
        ensure_same_length(is_incomplete.len(), variable.len(), UNEQUAL_LENGTHS)?;
        is_incomplete.iter_mut().zip(variable.na_mask()).for_each(|(flag, is_na)| *flag |= is_na);
    }
    let complete: Vec<usize> = (0..is_incomplete.len()).filter(|&i| !is_incomplete[i]).collect();
    let factors = variables.iter().map(|variable| factor(r, &variable.gather(&complete).with_meaning_of(variable)));
    count_table(factors.collect::<Result<_>>()?, titles)
}

pub fn checked_counts(x: &Value) -> Result<Vec<f64>> {
    if !x.is_number_like() {
        let kind = if x.is_factor() { "factor" } else { x.kind().name() };
        return Err(
            error!("invalid 'type' ({kind}) of argument").help("this test needs counts, such as `table(x)` gives")
        );
    }
    let counts = x.doubles()?.into_owned();
    ensure!(
        counts.iter().all(|&count| count >= 0.0 && count.is_finite()),
        "all entries of 'x' must be nonnegative and finite"
    );
    Ok(counts)
}

/// The nearest whole number, if `x` is a count but for rounding.
pub fn whole_count(x: f64) -> Option<f64> {
    (x >= 0.0 && (x - x.round()).abs() <= 1e-7).then(|| x.round())
}
