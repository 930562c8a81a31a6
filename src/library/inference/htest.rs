//! The list that every test returns.

use crate::library::prelude::*;
use crate::stats::inference::{Alternative, ChiSquaredTest, FTest, Interval};

/// Collects the components of an `htest`, in the order in which they are added.
pub struct Htest {
    names: Vec<Str>,
    values: Vec<Value>,
}

impl Default for Htest {
    fn default() -> Htest {
        const USUAL_LENGTH: usize = 10;
        Htest { names: Vec::with_capacity(USUAL_LENGTH), values: Vec::with_capacity(USUAL_LENGTH) }
    }
}

impl Htest {
    pub fn of(statistic: &'static str, value: f64) -> Htest {
        Htest::default().named("statistic", statistic, value)
    }

    /// The statistic, its degrees of freedom and its p-value.
    pub fn chi_squared(statistic: &'static str, test: ChiSquaredTest) -> Htest {
        Htest::of(statistic, test.statistic).df(test.df).p_value(test.p_value())
    }

    pub fn f(statistic: &'static str, test: FTest) -> Htest {
        let df = Value::named([("num df", test.df[0]), ("denom df", test.df[1])]);
        Htest::of(statistic, test.statistic).field("parameter", df).p_value(test.p_value())
    }

    pub fn field(mut self, name: &'static str, value: impl Into<Value>) -> Htest {
        self.names.push(Str::literal(name));
        self.values.push(value.into());
        self
    }

    /// A component that is one number with a label.
    pub fn named(self, name: &'static str, label: &'static str, value: impl Element) -> Htest {
        self.field(name, Value::named([(Str::literal(label), value)]))
    }

    /// Changes a component that has been added.
    pub fn replace(mut self, name: &str, change: impl FnOnce(Value) -> Value) -> Htest {
        if let Some(i) = self.names.iter().position(|candidate| candidate == name) {
            self.values[i] = change(std::mem::take(&mut self.values[i]));
        }
        self
    }

    pub fn df(self, df: impl Element) -> Htest {
        self.named("parameter", "df", df)
    }

    /// R stores the degrees of freedom of some tests as integers.
    pub fn with_integer_df(self) -> Htest {
        self.replace("parameter", |df| df.coerced(Kind::Integer).unwrap_or_default())
    }

    pub fn p_value(self, p_value: f64) -> Htest {
        self.field("p.value", p_value)
    }

    pub fn interval(self, limits: impl Into<Option<Interval>>, level: f64) -> Htest {
        self.field("conf.int", limits.into().map(|limits| Value::from(&limits[..]).with("conf.level", level)))
    }

    /// The estimate of a quantity, and its value under the null hypothesis.
    pub fn estimate(self, quantity: &'static str, estimate: f64, null: f64) -> Htest {
        self.named("estimate", quantity, estimate).named("null.value", quantity, null)
    }

    pub fn alternative(self, alternative: Alternative) -> Htest {
        self.field("alternative", alternative.name())
    }

    pub fn titled(self, method: impl Into<Str>, data_name: impl Into<Str>) -> Htest {
        self.field("method", method.into()).field("data.name", data_name.into())
    }

    /// Takes up a finished result, to relabel it.
    pub fn read(result: &Value) -> Htest {
        Htest { names: result.names().unwrap_or_default().to_vec(), values: result.items().into_owned() }
    }

    pub fn into_class(self, classes: &[&str]) -> Value {
        Value::from(self.values).with("names", self.names).with_class(classes)
    }
}

impl From<Htest> for Value {
    fn from(test: Htest) -> Value {
        test.into_class(&["htest"])
    }
}

/// The part of a title that tells whether there was a continuity correction.
pub fn with_correction(is_corrected: bool) -> &'static str {
    if is_corrected { "with continuity correction" } else { "without continuity correction" }
}

pub fn simulated(method: &str, replicates: usize) -> String {
    let replicates = crate::value::digits::number_text(replicates as f64, 15);
    format!("{method} with simulated p-value\n\t (based on {replicates} replicates)")
}

pub fn warn_if_sparse(expected_counts: impl IntoIterator<Item = f64>) {
    if expected_counts.into_iter().any(|count| count < 5.0) {
        warn("Chi-squared approximation may be incorrect");
    }
}
