//! Making factors.

use super::{Crossing, view};
use crate::library::prelude::*;
use crate::value::checked_length;
use crate::value::group::Groups;

builtins! {
    /// Makes a categorical variable, whose possible values are its levels.
    ///
    /// - levels: the values that can occur, in the order wanted. Any other value becomes `NA`.
    /// - labels: new names for the levels.
    /// - ordered: `TRUE` if the levels run from low to high.
    ///
    /// > factor(c(2, 1, 2), levels = 1:2, labels = c("control", "treated"))
    "factor(x = character(), levels, labels = levels, exclude = NA, ordered = is.ordered(x), nmax = NA)"
        => construct, refuses("nmax");

    /// Makes a factor whose levels run from low to high, so that they can be compared with `<`.
    ///
    /// > ordered(c("high", "low"), levels = c("low", "high"))
    "ordered(x = character(), levels, labels = levels, exclude = NA)"
        => |r: &mut Interpreter, x, levels, labels, exclude| construct(r, x, levels, labels, exclude, Some(true));

    /// Turns a vector into a factor, with its sorted values as the levels.
    ///
    /// > as.factor(c(6, 4, 6, 8))
    "as.factor(x)" => |r: &mut Interpreter, x: Value| as_factor(r, &x);

    /// Turns a vector into an ordered factor.
    ///
    /// > as.ordered(c(3, 1, 2))
    "as.ordered(x)" => as_ordered;

    /// Whether a value is a factor.
    ///
    /// > is.factor(factor("a"))
    "is.factor(x)" => |x: Value| Ok(x.is_factor());

    /// Whether a value is an ordered factor.
    ///
    /// > is.ordered(factor("a"))
    "is.ordered(x)" => |x: Value| Ok(x.inherits("ordered"));

    /// Makes the factor of a balanced design: `n` levels, each repeated `k` times.
    ///
    /// > gl(2, 3, labels = c("control", "treated"))
    "gl(n, k, length = n * k, labels = seq_len(n), ordered = FALSE)" => balanced;

    /// Makes `NA` a level of its own, so that tables count it.
    ///
    /// > table(addNA(factor(c("a", NA))))
    "addNA(x, ifany = FALSE)" => |r: &mut Interpreter, x: Value, only_if_any| add_na(&as_factor(r, &x)?, only_if_any);

    /// Makes one factor with a level for each combination of several.
    ///
    /// - drop: `TRUE` to leave out the combinations that do not occur.
    ///
    /// > interaction(c("a", "b"), c("x", "y"))
    "interaction(..., drop = FALSE, sep = \".\", lex.order = FALSE)" => interaction;
}

/// What `as.factor(x)` gives. Dates and other classed values are labelled by their own `as.character`.
pub fn as_factor(r: &mut Interpreter, x: &Value) -> Result<Value> {
    if x.inherits("POSIXlt") {
        let times = r.call_on("as.POSIXct", x)?;
        return as_factor(r, &times);
    }
    if x.is_frame() {
        return Err(
            error!("cannot xtfrm data frames").help("pick one column as a vector, with `d$name` or `d[[\"name\"]]`")
        );
    }
    ensure!(x.is_vector() || x.is_null(), "unique() applies only to vectors");
    Factor::from_labelled_values(x, |distinct| labels_of(r, distinct))
}

/// What `factor(x)` gives: as [`as_factor`], but without the levels that do not occur.
pub fn factor(r: &mut Interpreter, x: &Value) -> Result<Value> {
    if x.is_factor() { construct(r, Some(x.clone()), None, None, Logical::Na.into(), None) } else { as_factor(r, x) }
}

/// Values as the text of their levels.
pub fn labels_of(r: &mut Interpreter, values: &Value) -> Result<Vec<Str>> {
    if values.is_object() && !values.is_factor() {
        return r.call_on("as.character", values)?.into_elements();
    }
    Ok(values.strings()?.into_owned())
}

pub(super) fn construct(
    r: &mut Interpreter,
    x: Option<Value>,
    levels: Option<Value>,
    labels: Option<Value>,
    exclude: Value,
    is_ordered: Option<bool>,
) -> Result<Value> {
    let x = x.unwrap_or_else(|| Value::zeros(Kind::Character, 0));
    // Text needs no sorting to be matched to the levels given.
    let found = if levels.is_some() && x.is_character() { x } else { as_factor(r, &x)? };
    let excluded = labels_of(r, &exclude)?;
    let mut wanted = levels.as_ref().map_or_else(|| occurring_levels(&found), |levels| labels_of(r, levels))?;
    wanted.retain(|level| !excluded.contains(level));
    if labels.is_none() && levels.is_some() {
        check_distinct(&wanted)?;
    }
    let result = Factor::with_levels(&found, wanted, is_ordered.unwrap_or(found.inherits("ordered")))?;
    if levels.is_some() {
        note_if_nothing_matched(r, &found, view(&result)?)?;
    }
    match labels {
        Some(labels) => relabel(r, &result, &labels),
        None => Ok(result),
    }
}

fn occurring_levels(x: &Value) -> Result<Vec<Str>> {
    let factor = view(x)?;
    let counted = factor.levels.iter().zip(factor.counts());
    let mut levels: Vec<Str> = counted.filter(|(_, count)| *count > 0).map(|(level, _)| level.clone()).collect();
    if x.has_na() && !levels.contains(&Str::NA) {
        levels.push(Str::NA);
    }
    Ok(levels)
}

fn check_distinct(levels: &[Str]) -> Result<()> {
    let groups = Groups::by_key(levels.iter());
    match (0..levels.len()).find(|&i| groups.is_duplicate(i)) {
        Some(i) => {
            Err(error!("factor level [{}] is duplicated", i + 1).help("list each level once, as `unique()` does"))
        }
        None => Ok(()),
    }
}

/// `factor(c(0, 1), levels = c("no", "yes"))` confuses `levels` with `labels`.
fn note_if_nothing_matched(r: &mut Interpreter, x: &Value, result: Factor) -> Result<()> {
    if x.len() > 1 && result.codes.iter().all(Element::is_na) && x.na_mask().contains(&false) {
        let values = format!("the values are {}", super::levels::listed(view(&as_factor(r, x)?)?.levels));
        let advice = "`levels` lists the values as they are now, and `labels` gives them new names".to_owned();
        r.note_trap("none of the values is among the levels, so all became NA", &[values, advice]);
    }
    Ok(())
}

fn relabel(r: &mut Interpreter, x: &Value, labels: &Value) -> Result<Value> {
    let (factor, labels) = (view(x)?, labels_of(r, labels)?);
    let count = factor.levels.len();
    let labels = match &labels[..] {
        _ if labels.len() == count => labels,
        [stem] => (1..=count).map(|i| format!("{stem}{i}").into()).collect(),
        _ => {
            let error = error!("invalid 'labels'; length {} should be 1 or {count}", labels.len());
            return Err(error.help(format!("give one label for each level: {}", super::levels::listed(factor.levels))));
        }
    };
    super::levels::with_merged_levels(x.clone().with("levels", labels))
}

fn as_ordered(r: &mut Interpreter, x: Value) -> Result<Value> {
    if x.inherits("ordered") { Ok(x) } else { construct(r, Some(x), None, None, Logical::Na.into(), Some(true)) }
}

fn balanced(count: usize, run: usize, len: Option<usize>, labels: Option<Texts>, is_ordered: bool) -> Result<Value> {
    let len = len.map_or_else(|| checked_length(count as f64 * run as f64), Ok)?;
    ensure!(len == 0 || (count > 0 && run > 0), "attempt to replicate non-vector");
    let levels = labels.map_or_else(|| Value::range(1, count).bare(Kind::Character), |labels| Ok(labels[..].into()))?;
    Ok(Factor::build((0..len).map(|i| (i / run % count) as i32 + 1).collect(), levels, is_ordered))
}

pub(super) fn add_na(x: &Value, only_if_any: bool) -> Result<Value> {
    let factor = view(x)?;
    if only_if_any && !x.has_na() {
        return Ok(x.clone());
    }
    let na = (!factor.levels.contains(&Str::NA)).then_some(Str::NA);
    Factor::with_levels(x, factor.levels.iter().cloned().chain(na).collect(), factor.is_ordered)
}

fn interaction(r: &mut Interpreter, factors: Dots, drops: bool, separator: Str, is_lexical: bool) -> Result<Value> {
    let factors: Vec<Value> = match &factors[..] {
        [only] if only.value.is_list() => only.value.items().into_owned(),
        _ => factors.values().cloned().collect(),
    };
    combined(r, &factors, drops, &separator, is_lexical)
}

/// What `interaction` gives. The first factor varies fastest, unless the order `is_lexical`.
pub fn combined(
    r: &mut Interpreter,
    factors: &[Value],
    drops: bool,
    separator: &str,
    is_lexical: bool,
) -> Result<Value> {
    let len = crate::value::recycle::common_length(factors.iter().map(Value::len));
    let mut result: Option<Value> = None;
    for x in factors {
        let x = as_factor(r, x)?;
        let x = if x.len() == len { x } else { x.recycled(len) };
        let joined = match result {
            Some(earlier) => join_pair(&earlier, &x, separator, is_lexical)?,
            None => Factor::build(view(&x)?.codes.to_vec(), view(&x)?.levels, false),
        };
        result = Some(if drops { view(&joined)?.without_unused_levels() } else { joined });
    }
    result.ok_or_else(|| error!("No factors specified"))
}

fn join_pair(left: &Value, right: &Value, separator: &str, is_lexical: bool) -> Result<Value> {
    let pair = if is_lexical { [right.clone(), left.clone()] } else { [left.clone(), right.clone()] };
    let crossing = Crossing::of(pair.to_vec())?;
    let (first, second) = (view(left)?.levels, view(right)?.levels);
    let label = |cell: usize| {
        let (i, j) = if is_lexical {
            (cell / second.len(), cell % second.len())
        } else {
            (cell % first.len(), cell / first.len())
        };
        Str::from(format!("{}{separator}{}", first[i], second[j]))
    };
    super::levels::with_merged_levels(Factor::build(
        crossing.codes(),
        Value::from_iter((0..crossing.size).map(label)),
        false,
    ))
}
