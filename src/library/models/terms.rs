//! Terms: a formula multiplied out, by the algebra of Wilkinson and Rogers (1973).

use super::formula::{Formula, has_dot, replace_dots, sum_of};
use crate::library::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

/// Far more than a model could be fitted to, and few enough to refuse `.^20` at once.
const MOST_TERMS: usize = 100_000;

builtins! {
    /// A formula multiplied out into its terms, which its attributes list.
    ///
    /// - data: a data frame whose columns a dot in the formula stands for.
    ///
    /// > attr(terms(y ~ a * b), "term.labels")
    "terms(x, specials = NULL, data = NULL, keep.order = FALSE, simplify = FALSE, ...)" => terms, generic,
        alias("terms.formula"), ignores_dots;

    /// The terms of a model without its response.
    ///
    /// > formula(delete.response(terms(y ~ a + b)))
    "delete.response(termobj)" => |r: &mut Interpreter, x: Value| Ok(Terms::read(r, &x)?.without_response().to_value());

    /// Prints terms with all their attributes.
    ///
    /// > print(terms(y ~ x))
    "print.terms(x, ...)" => |r: &mut Interpreter, x: Value| r.print(&x.clone().unclass()).map(|()| x), invisible,
        ignores_dots;

    /// The names of a vector's elements, or their positions if it has none.
    ///
    /// > labels(c(low = 1, high = 9))
    "labels(object, ...)" => |r: &mut Interpreter, x: Value| match x.dim().is_some() || x.is_frame() {
        true => r.call_on("dimnames", &x),
        false => Ok(x.names_value().cloned().unwrap_or_else(|| Value::numerals(Value::range(1, x.len())))),
    }, generic, ignores_dots;

    /// The names of the terms of a model.
    ///
    /// > labels(terms(y ~ a * b))
    "labels.terms(object, ...)" => |r: &mut Interpreter, x: Value| Ok(Terms::read(r, &x)?.labels()),
        alias("labels.lm"), ignores_dots;
}

/// The variables that a term multiplies together, by position and in ascending order.
pub type Term = SmallVec<[usize; 3]>;

#[derive(Clone, Debug)]
pub struct Terms {
    pub formula: Formula,
    /// The response if there is one, and then every other variable in order of appearance.
    pub variables: Vec<Value>,
    pub terms: Vec<Term>,
    pub has_response: bool,
    pub has_intercept: bool,
    /// The variables as they must be computed for new data, such as `scale` with its centre fixed.
    pub(super) fixed_variables: Option<Vec<Value>>,
    /// The type that each variable had, by name.
    pub(super) data_classes: Value,
}

impl Terms {
    /// Multiplies a formula out, and puts main effects before interactions.
    pub fn expand(formula: Formula) -> Result<Terms> {
        let mut expanded = Terms::in_written_order(formula)?;
        expanded.terms.sort_by_key(Term::len);
        Ok(expanded)
    }

    /// From terms, a fitted model, or anything that gives a formula.
    pub fn read(r: &mut Interpreter, x: &Value) -> Result<Terms> {
        Terms::read_with_data(r, x, &Value::Null)
    }

    /// A dot in the formula stands for the columns of `data` that the response does not use.
    pub fn read_with_data(r: &mut Interpreter, x: &Value, data: &Value) -> Result<Terms> {
        let x = stored_terms(x).unwrap_or(x);
        let formula = Formula::read(r, x)?;
        if !x.inherits("terms") {
            return Terms::expand(with_columns_for_dots(formula, data)?);
        }
        let listed = |name: &str| Some(x.attr(name)?.args_of("list")?.iter().map(|arg| arg.value.clone()).collect());
        let variables: Vec<Value> = listed("variables").unwrap_or_default();
        let codes = x.attr("factors").and_then(Value::slice::<i32>).unwrap_or_default();
        let term = |column: &[i32]| (0..column.len()).filter(|&i| column[i] > 0).collect();
        let is_set = |name: &str| x.attr(name).and_then(Value::as_f64).is_some_and(|flag| flag > 0.0);
        ensure!(!variables.is_empty() || (codes.is_empty() && !is_set("response")), "invalid 'terms' argument");
        Ok(Terms {
            formula,
            terms: codes.chunks(variables.len().max(1)).map(term).collect(),
            has_response: is_set("response"),
            has_intercept: is_set("intercept"),
            fixed_variables: listed("predvars").filter(|fixed: &Vec<Value>| fixed.len() == variables.len()),
            data_classes: x.attr("dataClasses").cloned().into(),
            variables,
        })
    }

    pub fn to_value(&self) -> Value {
        self.to_value_with_specials(Value::Null)
    }

    /// The names of the terms, such as `wt` and `wt:hp`.
    pub fn labels(&self) -> Vec<Str> {
        self.labels_from(&self.variable_labels())
    }

    /// The variables as they are written in the names of terms and coefficients.
    pub fn variable_labels(&self) -> Vec<Str> {
        self.variables.iter().map(code_of).collect()
    }

    /// The positions of the variables that are calls to this function, such as `offset`.
    pub fn calls_to(&self, function: &str) -> Vec<usize> {
        (0..self.variables.len()).filter(|&i| self.variables[i].args_of(function).is_some()).collect()
    }

    /// Whether term `j` codes one of its factors by contrasts, and not by an indicator for every level.
    /// It can if the earlier terms already span what is left of it without that factor.
    pub fn uses_contrasts(&self, j: usize, variable: usize) -> bool {
        let spans_rest = |earlier: &Term| self.terms[j].iter().all(|v| *v == variable || earlier.contains(v));
        self.terms[j].len() == 1 || self.terms[..j].iter().any(spans_rest)
    }

    /// The expression for a term, such as `a:b`.
    pub fn expression(&self, term: &Term) -> Value {
        let parts = term.iter().map(|&i| self.variables[i].clone());
        let guarded = parts.map(|part| if part.args_of("|").is_some() { Call::to("(", [part]).into() } else { part });
        guarded.reduce(|product, part| Call::to(":", [product, part]).into()).into()
    }

    /// The formula as a plain sum of its terms.
    pub fn simplified_formula(&self) -> Formula {
        let offsets = self.calls_to("offset").into_iter().map(|i| self.variables[i].clone());
        let sum = sum_of(self.terms.iter().map(|term| self.expression(term)).chain(offsets)).unwrap_or(1.0.into());
        let predictors = if self.has_intercept { sum } else { Call::to("-", [sum, 1.0.into()]).into() };
        Formula { predictors, ..self.formula.clone() }
    }

    pub fn without_response(mut self) -> Terms {
        if std::mem::take(&mut self.has_response) {
            self.formula.response = None;
            self.variables.remove(0);
            self.fixed_variables.iter_mut().for_each(|fixed| drop(fixed.remove(0)));
            self.terms.retain(|term| !term.contains(&0));
            self.terms.iter_mut().flatten().for_each(|variable| *variable -= 1);
        }
        self
    }

    fn in_written_order(formula: Formula) -> Result<Terms> {
        let mut expansion = Expansion { variables: formula.response.iter().cloned().collect(), has_intercept: true };
        let mut terms = expansion.terms_of(&formula.predictors, true)?;
        let Expansion { variables, has_intercept } = expansion;
        terms.retain(|term| term.iter().all(|&i| variables[i].args_of("offset").is_none()));
        let has_response = formula.response.is_some();
        Ok(Terms {
            formula,
            variables,
            terms,
            has_response,
            has_intercept,
            fixed_variables: None,
            data_classes: ().into(),
        })
    }

    fn labels_from(&self, variables: &[Str]) -> Vec<Str> {
        let label = |term: &Term| term.iter().map(|&i| variables[i].as_str()).collect::<Vec<_>>().join(":").into();
        self.terms.iter().map(label).collect()
    }

    fn to_value_with_specials(&self, specials: Value) -> Value {
        let variables = self.variable_labels();
        let labels = Value::from(self.labels_from(&variables));
        let mut codes = vec![0; variables.len() * self.terms.len()];
        for (j, term) in self.terms.iter().enumerate() {
            term.iter().for_each(|&i| codes[j * variables.len() + i] = if self.uses_contrasts(j, i) { 1 } else { 2 });
        }
        let factors = match self.terms.len() {
            0 => codes.into(),
            count => Value::matrix(codes, variables.len(), count).with_dimnames([variables.into(), labels.clone()]),
        };
        let list_of = |variables: &Vec<Value>| Call::to("list", variables.iter().cloned());
        let bare = self.formula.to_value().without_attributes();
        bare.with("variables", list_of(&self.variables))
            .with("offset", positions(self.calls_to("offset")))
            .with("factors", factors)
            .with("term.labels", labels)
            .with("specials", specials)
            .with("order", self.terms.iter().map(|term| term.len() as i32).collect::<Value>())
            .with("intercept", i32::from(self.has_intercept))
            .with("response", i32::from(self.has_response))
            .with_class(&["terms", "formula"])
            .with(".Environment", self.formula.env.clone())
            .with("predvars", self.fixed_variables.as_ref().map(list_of))
            .with("dataClasses", self.data_classes.clone())
    }
}

/// An expression as code, with backticks round a name that needs them.
pub(super) fn code_of(expr: &Value) -> Str {
    match expr.as_symbol() {
        Some(name) if name.as_str().bytes().all(|byte| byte.is_ascii_alphabetic()) => name.into(),
        Some(_) => Value::from(Call::to("!", [expr.clone()])).deparsed()[1..].into(),
        None => expr.deparsed().into(),
    }
}

fn stored_terms(x: &Value) -> Option<&Value> {
    x.attr("terms").or_else(|| x.field("terms")).filter(|terms| terms.inherits("terms"))
}

fn positions(from_zero: Vec<usize>) -> Value {
    (!from_zero.is_empty()).then(|| from_zero.iter().map(|&i| i as i32 + 1).collect::<Value>()).into()
}

pub(super) fn mentions(expr: &Value, name: &str) -> bool {
    let in_args = |call: &Call| call.args.iter().any(|arg| mentions(&arg.value, name));
    expr.as_symbol().is_some_and(|symbol| symbol == name) || expr.as_call().is_some_and(in_args)
}

fn with_columns_for_dots(formula: Formula, data: &Value) -> Result<Formula> {
    if !has_dot(&formula.predictors) {
        return Ok(formula);
    }
    let Some(names) = data.names().filter(|_| data.is_list()) else {
        return Err(error!("'.' in formula and no 'data' argument")
            .help("the dot stands for the other columns of a data frame, which `data =` names"));
    };
    let is_free = |name: &&Str| !formula.response.as_ref().is_some_and(|response| mentions(response, name));
    let columns = sum_of(names.iter().filter(is_free).map(|name| Value::symbol(name))).unwrap_or(1.0.into());
    Ok(Formula { predictors: replace_dots(&formula.predictors, &columns), ..formula })
}

/// What a walk over the right side of a formula has met so far.
struct Expansion {
    variables: Vec<Value>,
    has_intercept: bool,
}

impl Expansion {
    /// `is_added` is false inside what is being subtracted, where `1` removes the intercept.
    fn terms_of(&mut self, expr: &Value, is_added: bool) -> Result<Vec<Term>> {
        let (operator, operands) = expr.as_call().map_or((None, &[][..]), |call| (call.name(), &call.args[..]));
        Ok(match (operator, operands) {
            (Some("(" | "+"), [inner]) => self.terms_of(&inner.value, is_added)?,
            (Some("-"), [removed]) => self.terms_of(&removed.value, !is_added).map(|_| Vec::new())?,
            (Some("-"), [kept, removed]) => {
                let (kept, removed) =
                    (self.terms_of(&kept.value, is_added)?, self.terms_of(&removed.value, !is_added)?);
                kept.into_iter().filter(|term| !removed.contains(term)).collect()
            }
            (Some("^"), [base, power]) => {
                let Some(power) = power.value.as_f64().filter(|&power| power >= 2.0) else {
                    let help =
                        format!("in a formula `^` crosses terms; for arithmetic, write `I({})`", expr.deparsed());
                    return Err(error!("invalid power in formula").help(help));
                };
                let base = self.terms_of(&base.value, is_added)?;
                (1..base.len().min(power as usize)).try_fold(base.clone(), |lower, _| products(&base, &lower))?
            }
            (Some(operator @ ("+" | ":" | "*" | "/" | "%in%")), [left, right]) => {
                let (left, right) = (self.terms_of(&left.value, is_added)?, self.terms_of(&right.value, is_added)?);
                combine(operator, left, right)?
            }
            _ if expr.is_language() => vec![smallvec![self.position_of(expr)]],
            _ if expr.is_null() => Vec::new(),
            _ => {
                let Some(constant) = expr.as_f64().filter(|&x| x == 0.0 || x == 1.0) else {
                    return Err(error!("invalid model formula in ExtractVars")
                        .help("write names without quotes, and arithmetic inside `I()`, as in `y ~ I(2 * x)`"));
                };
                self.has_intercept = (constant == 1.0) == is_added;
                Vec::new()
            }
        })
    }

    fn position_of(&mut self, variable: &Value) -> usize {
        self.variables.iter().position(|known| known.identical(variable)).unwrap_or_else(|| {
            self.variables.push(variable.clone());
            self.variables.len() - 1
        })
    }
}

fn combine(operator: &str, left: Vec<Term>, right: Vec<Term>) -> Result<Vec<Term>> {
    let whole = |terms: &[Term]| [product(terms.iter().flatten())];
    Ok(match operator {
        "+" => distinct(left.into_iter().chain(right)),
        ":" => products(&left, &right)?,
        "%in%" => products(&left, &whole(&right))?,
        _ if left.is_empty() => left,
        "*" => distinct([&left[..], &right, &products(&left, &right)?].concat()),
        _ => distinct([&left[..], &products(&whole(&left), &right)?].concat()),
    })
}

fn products(left: &[Term], right: &[Term]) -> Result<Vec<Term>> {
    ensure!(left.len() * right.len() <= MOST_TERMS, "the formula has more than {MOST_TERMS} terms");
    Ok(distinct(left.iter().flat_map(|a| right.iter().map(move |b| product(a.iter().chain(b))))))
}

fn product<'a>(variables: impl Iterator<Item = &'a usize>) -> Term {
    let mut term: Term = variables.copied().collect();
    term.sort_unstable();
    term.dedup();
    term
}

fn distinct(terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let mut seen = FxHashSet::default();
    terms.into_iter().filter(|term| seen.insert(term.clone())).collect()
}

fn terms(
    r: &mut Interpreter,
    x: Value,
    specials: Texts,
    data: Value,
    keeps_order: bool,
    simplifies: bool,
) -> Result<Value> {
    if let Some(stored) = stored_terms(&x).or(x.inherits("terms").then_some(&x)) {
        return Ok(stored.clone());
    }
    ensure!(x.args_of("~").is_some(), "no terms component nor attribute");
    let formula = with_columns_for_dots(Formula::read(r, &x)?, &data)?;
    let mut terms = if keeps_order { Terms::in_written_order(formula) } else { Terms::expand(formula) }?;
    if simplifies {
        terms.formula = terms.simplified_formula();
    }
    let found = specials.iter().map(|name| (name.clone(), positions(terms.calls_to(name))));
    Ok(terms.to_value_with_specials((!specials.is_empty()).then(|| Value::record(found)).into()))
}
