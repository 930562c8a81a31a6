//! Factors: integer codes that stand for levels.

use super::group::{self, Groups};
use super::{Element, NA_INTEGER, Result, Str, Value, ensure, order, warn};

/// A value seen as a factor.
#[derive(Clone, Copy, Debug)]
pub struct Factor<'a> {
    /// Counted from 1, or `NA`.
    pub codes: &'a [i32],
    pub levels: &'a [Str],
    pub is_ordered: bool,
}

impl<'a> Factor<'a> {
    pub fn view(value: &'a Value) -> Option<Factor<'a>> {
        if !value.is_factor() {
            return None;
        }
        let levels = value.attr("levels").and_then(Value::slice).unwrap_or_default();
        Some(Factor { codes: value.slice()?, levels, is_ordered: value.inherits("ordered") })
    }

    /// A factor with these codes, counted from 1.
    pub fn build(codes: Vec<i32>, levels: impl Into<Value>, is_ordered: bool) -> Value {
        Value::from(codes).with("levels", levels).with_class(if is_ordered {
            &["ordered", "factor"]
        } else {
            &["factor"]
        })
    }

    /// What `as.factor` makes of a plain vector: its sorted values as levels. A factor stays as it is.
    pub fn from_values(x: &Value) -> Result<Value> {
        Factor::from_labelled_values(x, |distinct| Ok(distinct.strings()?.into_owned()))
    }

    /// As [`Factor::from_values`], with `label` to turn the distinct values into text.
    pub fn from_labelled_values(x: &Value, label: impl FnOnce(&Value) -> Result<Vec<Str>>) -> Result<Value> {
        if x.is_factor() {
            return Ok(x.clone());
        }
        let groups = Groups::of(x);
        let distinct = x.take(&groups.firsts);
        let labels = label(&distinct)?;
        ensure!(labels.len() == distinct.len(), "as.character() gave the wrong number of labels");
        let mut levels: Vec<Str> = Vec::new();
        let mut code_of_group = vec![NA_INTEGER; groups.count()];
        for group in order::ascending(&distinct)?.into_iter().filter(|&group| !labels[group].is_na()) {
            // 0.3 and 0.1 + 0.2 differ, but share a label and so a level.
            if levels.last() != Some(&labels[group]) {
                levels.push(labels[group].clone());
            }
            code_of_group[group] = levels.len() as i32;
        }
        let codes = groups.codes.into_iter().map(|group| code_of_group[group as usize]).collect();
        Ok(Factor::build(codes, levels, false).with("names", x.names_value().cloned()))
    }

    /// The values of `x` as a factor with these levels. A value that is not among them becomes `NA`.
    pub fn with_levels(x: &Value, levels: Vec<Str>, is_ordered: bool) -> Result<Value> {
        let levels = Value::from(levels);
        let codes = group::match_positions(x, &levels)?.into_iter().map(code_of).collect();
        Ok(Factor::build(codes, levels, is_ordered).with("names", x.names_value().cloned()))
    }

    /// Each element's level, counted from 0. That of `NA`, or of a malformed code, is past the last.
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        self.codes.iter().map(|&code| code.wrapping_sub(1) as u32 as usize)
    }

    pub fn labels(&self) -> Vec<Str> {
        self.indices().map(|level| self.levels.get(level).map_or(Str::NA, Str::clone)).collect()
    }

    /// How many elements have each level.
    pub fn counts(&self) -> Vec<usize> {
        group::sizes(self.indices(), self.levels.len())
    }

    /// The positions that have each level.
    pub fn members(&self) -> Vec<Vec<usize>> {
        group::members(self.indices(), self.levels.len())
    }

    /// The factor without the levels that no element has.
    pub fn without_unused_levels(&self) -> Value {
        let mut levels = Vec::new();
        let renumber = |(level, count): (&Str, usize)| {
            levels.extend((count > 0).then(|| level.clone()));
            levels.len() as i32
        };
        let new_codes: Vec<i32> = self.levels.iter().zip(self.counts()).map(renumber).collect();
        let codes = self.indices().map(|level| new_codes.get(level).copied().unwrap_or(NA_INTEGER)).collect();
        Factor::build(codes, levels, self.is_ordered)
    }

    /// The codes for values that are being assigned into this factor.
    pub fn encode(&self, values: &Value) -> Result<Value> {
        let positions = group::match_positions(values, &self.levels.into())?;
        if positions.iter().zip(values.na_mask()).any(|(position, is_na)| position.is_none() && !is_na) {
            warn("invalid factor level, NA generated");
        }
        Ok(positions.into_iter().map(code_of).collect())
    }
}

fn code_of(level: Option<u32>) -> i32 {
    level.map_or(NA_INTEGER, |level| level as i32 + 1)
}
