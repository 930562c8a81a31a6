//! Equality apart from rounding error, and describing how two values differ.

use crate::display::format_number;
use crate::library::prelude::*;
use crate::stats::sum;

builtins! {
    /// `TRUE` if two values are equal apart from rounding error, and otherwise text that says how they differ.
    /// In an `if`, wrap it in `isTRUE`.
    ///
    /// - tolerance: the largest relative difference to overlook.
    ///
    /// > all.equal(0.1 + 0.2, 0.3)
    "all.equal(target, current, tolerance = sqrt(.Machine$double.eps), scale = NULL, countEQ = FALSE, formatFUN, ..., \
     check.attributes = TRUE, check.names = TRUE, check.class = TRUE, use.names = TRUE)" => all_equal,
        generic, ignores_dots, refuses("formatFUN use.names"), alias("all.equal.numeric");

    /// The first class of a value, with integers counted as `"numeric"`.
    ///
    /// > data.class(1:3)
    "data.class(x)" => |x| Ok(data_class(&x));
}

#[derive(Clone, Copy)]
struct Standard {
    tolerance: f64,
    scale: Option<f64>,
    /// Whether equal elements count towards the mean difference.
    counts_equal: bool,
    checks_attributes: bool,
    checks_names: bool,
    checks_class: bool,
    digits: usize,
}

type Differences = Vec<String>;

fn all_equal(
    r: &mut Interpreter,
    target: Value,
    current: Value,
    tolerance: Option<Value>,
    scale: Option<f64>,
    counts_equal: bool,
    checks_attributes: bool,
    checks_names: bool,
    checks_class: bool,
) -> Result<Value> {
    let tolerance = tolerance.map_or(Some(f64::EPSILON.sqrt()), |tolerance| tolerance.as_f64());
    let Some(tolerance) = tolerance else { bail!("'tolerance' should be numeric") };
    let digits = r.options.digits();
    let standard = Standard { tolerance, scale, counts_equal, checks_attributes, checks_names, checks_class, digits };
    let differences = standard.compare(&target, &current)?;
    Ok(if differences.is_empty() { true.into() } else { Value::texts(differences) })
}

impl Standard {
    fn compare(self, target: &Value, current: &Value) -> Result<Differences> {
        match target.kind() {
            _ if target.identical(current) => return Ok(Vec::new()),
            _ if target.is_factor() && !current.is_factor() => return Ok(vec!["'current' is not a factor".into()]),
            Kind::Null => return Ok(vec![class_mismatch(target, current)]),
            Kind::Environment => return Err(Error::unsupported("`all.equal` of two environments")),
            kind if kind > Kind::List => return Ok(compare_code(target, current)),
            _ => {}
        }
        let mut found = if self.checks_attributes { self.compare_attributes(target, current)? } else { Vec::new() };
        match target.kind() {
            Kind::List => found.extend(self.compare_lists(target, current)?),
            _ if self.checks_class && data_class(target) != data_class(current) => {
                found.push(class_mismatch(target, current));
            }
            _ if target.is_numeric() => found.extend(self.compare_numbers(target, current)?),
            _ => found.extend(compare_exactly(target, current)?),
        }
        Ok(found)
    }

    fn compare_attributes(self, target: &Value, current: &Value) -> Result<Differences> {
        let mut found = Vec::new();
        if target.kind().mode() != current.kind().mode() {
            found.push(format!("Modes: {}, {}", target.kind().mode(), current.kind().mode()));
            if target.len() != current.len() {
                found.push(format!("Lengths: {}, {}", target.len(), current.len()));
            }
        }
        match (target.names_value(), current.names_value()) {
            _ if !self.checks_names => {}
            (Some(_), None) => found.push("names for target but not for current".into()),
            (None, Some(_)) => found.push("names for current but not for target".into()),
            (Some(a), Some(b)) => {
                let mismatches = compare_exactly(a, b)?.into_iter().filter(|line| !line.starts_with("Lengths"));
                found.extend(mismatches.map(|line| format!("Names: {line}")));
            }
            (None, None) => {}
        }
        let others = self.compare(&other_attributes(target), &other_attributes(current))?;
        found.extend(others.iter().map(|line| format!("Attributes: < {line} >")));
        Ok(found)
    }

    fn compare_lists(self, target: &Value, current: &Value) -> Result<Differences> {
        if !current.is_vector() {
            return Ok(vec!["current is not list-like".into()]);
        }
        let mut found = Vec::new();
        if target.len() != current.len() {
            found.push(format!("Length mismatch: comparison on first {} components", target.len().min(current.len())));
        }
        for (i, (own, other)) in target.items().iter().zip(current.items().iter()).enumerate() {
            let name = |list: &Value| list.names()?.get(i).filter(|name| !name.is_empty()).cloned();
            let shared = name(target).filter(|own| name(current).as_ref() == Some(own));
            let label = shared.map_or((i + 1).to_string(), |name| format!("“{name}”"));
            found.extend(self.compare(own, other)?.iter().map(|line| format!("Component {label}: {line}")));
        }
        Ok(found)
    }

    fn compare_numbers(self, target: &Value, current: &Value) -> Result<Option<String>> {
        if target.len() != current.len() {
            return Ok(Some(format!("Numeric: lengths ({}, {}) differ", target.len(), current.len())));
        }
        if let Some(mismatch) = na_mismatch(&target.na_mask(), &current.na_mask()) {
            return Ok(Some(mismatch));
        }
        let (target, current) = (target.doubles()?, current.doubles()?);
        let counted = target.iter().zip(current.iter()).filter(|(x, y)| !x.is_nan() && (x != y || self.counts_equal));
        let (sizes, gaps): (Vec<f64>, Vec<f64>) =
            counted.map(|(x, y)| (x.abs(), if x == y { 0.0 } else { (x - y).abs() })).unzip();
        let (kind, scale) = match (self.scale, sum::mean(&sizes)) {
            (Some(scale), _) => (if scale == 1.0 { "absolute" } else { "scaled" }, scale),
            (None, size) if size.is_finite() && size > self.tolerance => ("relative", size),
            _ => ("absolute", 1.0),
        };
        let gap = sum::mean(&gaps) / scale;
        Ok((gap > self.tolerance).then(|| format!("Mean {kind} difference: {}", format_number(gap, self.digits))))
    }
}

/// For text, factors and logicals.
fn compare_exactly(target: &Value, current: &Value) -> Result<Differences> {
    let (own, other, shared) = (target.strings()?, current.strings()?, target.len().min(current.len()));
    let (unit, scope) = match target.kind() {
        Kind::Logical => ("element", format!("comparison on first {shared} components")),
        _ => ("string", format!("string compare on first {shared}")),
    };
    let lengths =
        (own.len() != other.len()).then(|| format!("Lengths ({}, {}) differ ({scope})", own.len(), other.len()));
    let unequal = own.iter().zip(other.iter()).filter(|(a, b)| a != b).count();
    let count = (unequal > 0).then(|| format!("{unequal} {unit} mismatch{}", if unequal > 1 { "es" } else { "" }));
    Ok(lengths.into_iter().chain(na_mismatch(&target.na_mask(), &current.na_mask()).or(count)).collect())
}

fn compare_code(target: &Value, current: &Value) -> Differences {
    let problem = match target.inherits("formula") {
        true => "formulas differ in contents",
        false => "target, current do not match when deparsed",
    };
    Vec::from_iter(
        (target.kind() == Kind::Builtin || target.deparsed() != current.deparsed()).then(|| problem.to_owned()),
    )
}

fn na_mismatch(target: &[bool], current: &[bool]) -> Option<String> {
    let count = |mask: &[bool]| mask.iter().filter(|&&is_na| is_na).count();
    let differs = target.iter().zip(current).any(|(a, b)| a != b);
    differs.then(|| format!("'is.NA' value mismatch: {} in current {} in target", count(current), count(target)))
}

/// All but the names, as a list in alphabetical order, or `NULL`.
fn other_attributes(x: &Value) -> Value {
    let mut others = Vec::from_iter(x.attrs().filter(|&(name, _)| name != "names"));
    others.sort_by_key(|&(name, _)| name);
    (!others.is_empty()).then(|| Value::record(others.into_iter().map(|(name, value)| (name, value.clone())))).into()
}

fn data_class(x: &Value) -> Str {
    if x.is_object() || x.dim().is_some() {
        x.class().first().cloned().unwrap_or_default()
    } else {
        x.kind().mode().into()
    }
}

fn class_mismatch(target: &Value, current: &Value) -> String {
    format!("target is {}, current is {}", data_class(target), data_class(current))
}
