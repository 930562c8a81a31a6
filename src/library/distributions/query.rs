//! What every `d`, `p` and `q` function shares: recycling, missing values, warnings and attributes.

use crate::library::prelude::*;
use crate::stats::distribution::{Distribution, Tail, is_whole};
use crate::value::recycle;
use rayon::prelude::*;
use smallvec::SmallVec;

/// How many points one thread takes at a time.
const BATCH: usize = 2048;

/// The points, or one parameter, of a distribution function.
#[derive(Clone)]
pub struct Operand(pub Numbers);

impl FromValue for Operand {
    #[inline]
    fn from_value(value: Value, name: &str) -> Result<Operand> {
        if value.is_number_like() {
            return Numbers::from_value(value, name).map(Operand);
        }
        let help = format!("`{name}` must be numeric, but its class is \"{}\"", value.class()[0]);
        Err(error!("Non-numeric argument to mathematical function").help(help))
    }
}

impl Operand {
    pub fn constant(x: f64) -> Result<Operand> {
        Operand::from_value(x.into(), "")
    }

    /// The number, if there is just one, which is known and has no attributes.
    fn plain(&self) -> Option<f64> {
        if let Value::Double(x) = *self.0.value() { Some(x).filter(|x| !x.is_nan()) } else { None }
    }

    fn recycled(&self, i: usize) -> f64 {
        if let [only] = *self.0 { only } else { self.0[i % self.0.len()] }
    }

    pub fn map(&self, transform: impl Fn(f64) -> f64) -> Result<Operand> {
        Operand::from_value(
            self.0.iter().map(|&x| transform(x)).collect::<Value>().with_attributes_of(self.0.value()),
            "",
        )
    }
}

#[derive(Clone, Copy)]
enum Question {
    Density,
    Probability(Tail),
    Quantile(Tail),
}

/// A question about some points, which only lacks its distribution.
pub struct Query {
    question: Question,
    points: Operand,
    is_log: bool,
}

pub fn density(points: Operand, is_log: bool) -> Query {
    Query { question: Question::Density, points, is_log }
}

/// The density of a count, which warns of points that are not whole.
pub fn mass(points: Operand, is_log: bool) -> Query {
    const MOST_WARNINGS: usize = 50;
    let fractions = points.0.iter().filter(|&&x| f64::from(x as i32) != x && !x.is_nan() && !is_whole(x));
    fractions.take(MOST_WARNINGS).for_each(|x| warn(format!("non-integer x = {x:.6}")));
    density(points, is_log)
}

pub fn probability(points: Operand, is_lower: bool, is_log: bool) -> Query {
    Query { question: Question::Probability(tail(is_lower)), points, is_log }
}

pub fn quantile(points: Operand, is_lower: bool, is_log: bool) -> Query {
    Query { question: Question::Quantile(tail(is_lower)), points, is_log }
}

fn tail(is_lower: bool) -> Tail {
    if is_lower { Tail::Lower } else { Tail::Upper }
}

/// Replaces points by their answers under one set of parameters.
type Answer<'a> = &'a (dyn Fn(&[f64], &mut [f64]) + Sync);

impl Query {
    /// The answers for the distribution that `family` makes of each set of `parameters`.
    pub fn of<const N: usize, D: Distribution>(
        self,
        parameters: [Operand; N],
        family: fn([f64; N]) -> D,
    ) -> Result<Value> {
        let (question, is_log) = (self.question, self.is_log);
        Ok(self.recycled(&parameters, &|values, points| {
            let distribution = family(std::array::from_fn(|i| values[i]));
            for x in points.iter_mut().filter(|x| !x.is_nan()) {
                *x = match (question, is_log) {
                    (Question::Density, false) => distribution.density(*x),
                    (Question::Density, true) => distribution.log_density(*x),
                    (Question::Probability(tail), false) => distribution.probability(*x, tail),
                    (Question::Probability(tail), true) => distribution.log_probability(*x, tail),
                    (Question::Quantile(tail), false) => distribution.inverse(*x, tail),
                    (Question::Quantile(tail), true) => distribution.inverse_of_log(*x, tail),
                };
            }
        }))
    }

    fn recycled(&self, parameters: &[Operand], answer: Answer) -> Value {
        let operands = || std::iter::once(&self.points).chain(parameters);
        // Samplers and likelihoods ask about one plain number at a time, very often.
        if let Some([x, values @ ..]) =
            operands().map(Operand::plain).collect::<Option<SmallVec<[f64; 4]>>>().as_deref()
        {
            let mut only = [*x];
            answer(values, &mut only);
            if !only[0].is_nan() {
                return Value::Double(only[0]);
            }
        }
        let len = recycle::common_length(operands().map(|operand| operand.0.len()));
        let columns: SmallVec<[&[f64]; 3]> = parameters.iter().map(|parameter| &*parameter.0).collect();
        let mut points = recycle::to_length(&self.points.0, len);
        if len > 2 * BATCH {
            let batches = points.par_chunks_mut(BATCH).enumerate();
            batches.for_each(|(i, batch)| answer_batch(&columns, i * BATCH, batch, answer));
        } else if len > 0 {
            answer_batch(&columns, 0, &mut points, answer);
        }
        let was_known = |i: usize| operands().all(|operand| !operand.recycled(i).is_nan());
        if points.iter().enumerate().any(|(i, answer)| answer.is_nan() && was_known(i)) {
            warn("NaNs produced");
        }
        match operands().find(|operand| operand.0.len() == len) {
            Some(model) => Value::from(points).with_attributes_of(model.0.value()),
            None => points.into(),
        }
    }
}

/// `points` are those from position `start`. Parameters that do not vary are set up only once.
fn answer_batch(parameters: &[&[f64]], start: usize, points: &mut [f64], answer: Answer) {
    let run = if parameters.iter().all(|column| column.len() == 1) { points.len() } else { 1 };
    for (i, points) in (start..).zip(points.chunks_mut(run)) {
        let values: SmallVec<[f64; 3]> = parameters.iter().map(|column| column[i % column.len()]).collect();
        match values.iter().find(|value| value.is_nan()) {
            Some(&missing) => points.fill(missing),
            None => answer(&values, points),
        }
    }
}
