//! What `options()` holds.

use crate::display::{PrintOptions, Style};
use crate::value::digits::SCIENTIFIC_PENALTY;
use crate::value::{Result, Str, Value, bail, ensure};
use std::collections::BTreeMap;

pub struct Options {
    values: BTreeMap<String, Value>,
    /// The style that was asked for, if any.
    pub style: Option<Style>,
    digits: usize,
    width: usize,
}

impl Default for Options {
    fn default() -> Options {
        SCIENTIFIC_PENALTY.set(0);
        let contrasts = [("unordered", Str::from("contr.treatment")), ("ordered", "contr.poly".into())];
        let values: [(&str, Value); _] = [
            ("OutDec", ".".into()),
            ("continue", "+ ".into()),
            ("contrasts", Value::named(contrasts)),
            ("digits", 7.into()),
            ("expressions", 5000.into()),
            ("max.print", 99_999.into()),
            ("na.action", "na.omit".into()),
            ("prompt", "> ".into()),
            ("scipen", 0.into()),
            ("show.signif.stars", true.into()),
            ("timeout", 60.into()),
            ("useFancyQuotes", true.into()),
            ("warn", 0.into()),
            ("width", 80.into()),
        ];
        Options {
            values: values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
            style: None,
            digits: 7,
            width: 80,
        }
    }
}

impl Options {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Sets an option or, given `NULL`, removes it, and gives its old value.
    pub fn set(&mut self, name: &str, value: Value) -> Result<Value> {
        let whole = |least: i32, most: i32| match value.as_f64() {
            Some(x) if (f64::from(least)..=f64::from(most)).contains(&x) => Ok(x as i32),
            _ => bail!("invalid '{name}' parameter, allowed {least}...{most}"),
        };
        let value = match name {
            "digits" => whole(0, 22).inspect(|&digits| self.digits = digits.max(1) as usize)?.into(),
            "width" => whole(10, 10_000).inspect(|&width| self.width = width as usize)?.into(),
            "scipen" => whole(i32::MIN + 1, i32::MAX).inspect(|&penalty| SCIENTIFIC_PENALTY.set(penalty))?.into(),
            "max.print" => whole(1, i32::MAX)?.into(),
            "warn" => whole(-1000, 1000)?.into(),
            "OutDec" if value.as_str() != Some(".") => {
                return Err(crate::value::Error::unsupported("options(OutDec =)"));
            }
            "rstat.style" => {
                ensure!(
                    value.is_null() || matches!(value.as_str(), Some("r" | "table")),
                    "'rstat.style' must be \"table\" or \"r\""
                );
                self.style = value.as_str().map(|name| if name == "r" { Style::R } else { Style::Table });
                value
            }
            _ => value,
        };
        Ok(if value.is_null() { self.values.remove(name) } else { self.values.insert(name.to_owned(), value) }.into())
    }

    pub fn digits(&self) -> usize {
        self.digits
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether an option that is on by default has not been turned off.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).and_then(Value::as_f64) != Some(0.0)
    }

    /// How `print` behaves when it is given no arguments.
    pub fn printing(&self) -> PrintOptions {
        let max = self.get("max.print").and_then(Value::as_f64).map_or(usize::MAX - 1, |max| max as usize);
        PrintOptions { digits: self.digits, width: self.width, max, ..PrintOptions::default() }
    }
}
