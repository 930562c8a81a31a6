//! Comparisons and the logical operators.

use super::{Element, Kind, Logical, Result, Str, Value, bail, ensure, order, recycle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

use Comparison::*;

impl Comparison {
    pub fn from_name(name: &str) -> Option<Comparison> {
        [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual].into_iter().find(|op| op.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Equal => a == b,
            NotEqual => a != b,
            Less => a < b,
            LessOrEqual => a <= b,
            Greater => a > b,
            GreaterOrEqual => a >= b,
        }
    }

    /// The comparison of two vectors, with no S3 dispatch.
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value> {
        let (left, right) = (self.comparable(left, right)?, self.comparable(right, left)?);
        let is_misfit = recycle::is_lone_array(&left, &right) || recycle::is_lone_array(&right, &left);
        ensure!(!is_misfit, "dims [product 1] do not match the length of object [{}]", left.len().max(right.len()));
        recycle::check_operands(&left, &right)?;
        let result = match left.kind().max(right.kind()) {
            Kind::Character => self.on_strings(&left.elements()?, &right.elements()?),
            Kind::Double => self.on_numbers(&left.doubles()?, &right.doubles()?),
            _ => self.on_numbers(&left.integers()?, &right.integers()?),
        };
        Ok(shaped(result, &left, &right))
    }

    /// Code compares as its text, and a list of scalars as the vector of them.
    fn comparable(self, operand: &Value, other: &Value) -> Result<Value> {
        match operand.kind() {
            Kind::Symbol | Kind::Language => Ok(operand.deparsed().into()),
            Kind::List | Kind::Expression => {
                let items = operand.items();
                let are_scalars = items.iter().all(|item| item.is_atomic() && item.len() == 1);
                let widest = items.iter().map(Value::kind).max().unwrap_or(Kind::Logical);
                let fallback = if other.is_atomic() { other.kind() } else { Kind::Character };
                operand.clone().coerced(if are_scalars { widest } else { fallback })
            }
            kind if kind <= Kind::Character => Ok(operand.clone()),
            _ => bail!("comparison ({}) is possible only for atomic and list types", self.name()),
        }
    }

    fn on_numbers<T: Element + Copy + PartialOrd + Sync>(self, left: &[T], right: &[T]) -> Vec<Logical> {
        fn each<T: Element + Copy + Sync>(
            left: &[T],
            right: &[T],
            holds: impl Fn(T, T) -> bool + Sync,
        ) -> Vec<Logical> {
            recycle::zip_numbers(
                left,
                right,
                |a, b| if a.is_na() | b.is_na() { Logical::Na } else { holds(a, b).into() },
            )
        }
        // Each arm gets a loop of its own, which the compiler can vectorise.
        match self {
            Equal => each(left, right, |a, b| a == b),
            NotEqual => each(left, right, |a, b| a != b),
            Less => each(left, right, |a, b| a < b),
            LessOrEqual => each(left, right, |a, b| a <= b),
            Greater => each(left, right, |a, b| a > b),
            GreaterOrEqual => each(left, right, |a, b| a >= b),
        }
    }

    fn on_strings(self, left: &[Str], right: &[Str]) -> Vec<Logical> {
        recycle::zip(left, right, |a, b| match self {
            _ if a.is_na() || b.is_na() => Logical::Na,
            Equal | NotEqual => ((a == b) == (self == Equal)).into(),
            _ => self.holds(order::collate(a, b), std::cmp::Ordering::Equal).into(),
        })
    }
}

/// `&`, `|` or `xor` of two vectors.
pub fn logic(left: &Value, right: &Value, op: impl Fn(Logical, Logical) -> Logical) -> Result<Value> {
    let is_usable = |operand: &Value| operand.kind() <= Kind::Double || operand.is_empty();
    ensure!(is_usable(left) && is_usable(right), "operations are possible only for numeric, logical or complex types");
    recycle::check_operands(left, right)?;
    Ok(shaped(recycle::zip(&left.logicals()?, &right.logicals()?, |&a, &b| op(a, b)), left, right))
}

pub fn not(x: &Value) -> Result<Value> {
    ensure!(
        (Kind::Logical..=Kind::Double).contains(&x.kind()) || (x.is_vector() && x.is_empty()),
        "invalid argument type"
    );
    let result: Value = x.logicals()?.iter().map(|&x| !x).collect();
    Ok(if x.kind() == Kind::Logical { result.with_attributes_of(x) } else { result.with_shape_of(x) })
}

/// A logical result keeps its operands' layout, and no class but that of a time series.
fn shaped(result: Vec<Logical>, left: &Value, right: &Value) -> Value {
    let is_series = left.attr("tsp").or(right.attr("tsp")).is_some();
    let is_kept =
        |name: &str| matches!(name, "names" | "dim" | "dimnames") || (is_series && matches!(name, "tsp" | "class"));
    Value::from(result).with_attributes(recycle::inherited_attributes(left, right, is_kept))
}

/// The condition of an `if` or a `while`.
pub fn condition(value: &Value) -> Result<bool> {
    ensure!(!value.is_empty(), "argument is of length zero");
    ensure!(value.len() == 1, "the condition has length > 1");
    match if value.is_atomic() { value.logicals()?[0].get() } else { None } {
        Some(truth) => Ok(truth),
        None if value.kind() == Kind::Logical => bail!("missing value where TRUE/FALSE needed"),
        None => bail!("argument is not interpretable as logical"),
    }
}

/// One `side`, `x` or `y`, of `&&` or `||`.
pub fn lone_logical(value: &Value, side: char, operator: &str) -> Result<Logical> {
    ensure!((Kind::Logical..=Kind::Double).contains(&value.kind()), "invalid '{side}' type in 'x {operator} y'");
    match *value.logicals()? {
        [] => Ok(Logical::Na),
        [only] => Ok(only),
        _ => bail!("'length = {}' in coercion to 'logical(1)'", value.len()),
    }
}
