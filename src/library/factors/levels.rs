//! Reading, renaming, dropping and reordering a factor's levels.

use super::construct::{construct, labels_of};
use super::{as_factor, view};
use crate::library::prelude::*;
use crate::value::group::Groups;
use crate::value::order::{self, Direction};
use crate::value::subscript;

builtins! {
    /// The categories of a factor, in their order.
    ///
    /// > levels(factor(c("b", "a", "b")))
    "levels(x)" => |x: Value| Ok(x.attr("levels").cloned()), generic;

    /// Renames the levels of a factor. Levels that get the same name are merged.
    ///
    /// > answer <- factor(c("n", "y", "y"))
    /// > levels(answer) <- c("no", "yes")
    /// > answer
    "`levels<-`(x, value)" => set_levels, internal_generic;

    /// The number of levels of a factor.
    ///
    /// > nlevels(factor(c("b", "a", "b")))
    "nlevels(x)" => |x: Value| Ok(x.attr("levels").map_or(0, Value::len));

    /// Removes the levels that no longer occur, from a factor or from every factor in a data frame.
    ///
    /// - except: the columns of a data frame to leave alone.
    ///
    /// > droplevels(factor(c("a", "b", "c"))[1:2])
    "droplevels(x, except = NULL, exclude, ...)" => drop_levels, generic, ignores_dots;

    /// Moves one level to the front, where a model takes it as the baseline.
    ///
    /// - ref: the name or number of that level.
    ///
    /// > relevel(factor(c("drug", "placebo")), ref = "placebo")
    "relevel(x, ref, ...)" => relevel, generic, ignores_dots;

    /// Sorts the levels of a factor by a summary of another variable.
    ///
    /// - X: the variable to summarise within each level.
    ///
    /// > levels(reorder(c("a", "b", "a", "c"), c(5, 1, 7, 3), median))
    "reorder(x, X, FUN = mean, ..., order = is.ordered(x), decreasing = FALSE)" => reorder, generic;
}

/// Levels as part of a hint.
pub(super) fn listed(levels: &[Str]) -> String {
    const MOST: usize = 10;
    let quoted: Vec<String> = levels.iter().take(MOST).map(|level| format!("\"{level}\"")).collect();
    quoted.join(", ") + if levels.len() > MOST { ", ..." } else { "" }
}

fn distinct(names: &[Str]) -> Vec<Str> {
    Groups::by_key(names.iter()).firsts.into_iter().map(|i| names[i].clone()).collect()
}

/// The factor with levels of the same name made one.
pub(super) fn with_merged_levels(x: Value) -> Result<Value> {
    let factor = view(&x)?;
    let levels = distinct(factor.levels);
    if levels.len() == factor.levels.len() { Ok(x) } else { Factor::with_levels(&x, levels, factor.is_ordered) }
}

/// The factor with each old level given one of `names`, and then matched to the new `levels`.
fn recoded(x: &Value, names: &[Str], levels: Vec<Str>) -> Result<Value> {
    let result = Factor::with_levels(&x.clone().with("levels", names), levels, false)?;
    Ok(result.with_attributes_where(x, |name| name != "levels"))
}

fn set_levels(r: &mut Interpreter, x: Value, levels: Value) -> Result<Value> {
    let Some(factor) = Factor::view(&x) else {
        ensure!(!x.is_null() || levels.is_null(), "attempt to set an attribute on NULL");
        return Ok(x.with("levels", levels));
    };
    if let (Some(groups), Some(names)) = (levels.slice::<Value>(), levels.names()) {
        let groups = groups.iter().map(Value::strings).collect::<Result<Vec<_>>>()?;
        let new_name = |old| groups.iter().rposition(|group| group.contains(old)).map_or(Str::NA, |i| names[i].clone());
        return recoded(&x, &factor.levels.iter().map(new_name).collect::<Vec<_>>(), distinct(names));
    }
    if levels.len() < factor.levels.len() {
        let advice = format!("give a name for each of the {} levels: {}", factor.levels.len(), listed(factor.levels));
        return Err(error!("number of levels differs").help(advice));
    }
    let names = labels_of(r, &levels)?;
    recoded(&x, &names, distinct(&names).into_iter().filter(|name| !name.is_na()).collect())
}

fn drop_levels(r: &mut Interpreter, x: Value, except: Value, Explicit(exclude): Explicit<Value>) -> Result<Value> {
    let mut drop_from = |x: &Value, exclude: Option<Value>| {
        let usual = if view(x)?.levels.contains(&Str::NA) { Value::Null } else { Logical::Na.into() };
        construct(r, Some(x.clone()), None, None, exclude.unwrap_or(usual), None)
    };
    let Some(frame) = Frame::view(&x) else {
        // For a factor, the second argument is `exclude`.
        let exclude = exclude.or(except.non_null());
        return if x.is_factor() { drop_from(&x, exclude) } else { Err(crate::eval::no_method("droplevels", &x)) };
    };
    let kept = subscript::select(&except, x.len(), x.names_value())?.positions;
    let column = |(j, column): (usize, &Value)| {
        if column.is_factor() && !kept.contains(&j) { drop_from(column, exclude.clone()) } else { Ok(column.clone()) }
    };
    Ok(frame.columns.iter().enumerate().map(column).collect::<Result<Value>>()?.with_attributes_of(&x))
}

fn relevel(x: Value, first: Value) -> Result<Value> {
    let Some(factor) = Factor::view(&x) else {
        return Err(error!("'relevel' only for (unordered) factors").help("make it a factor first, with `factor()`"));
    };
    ensure!(!factor.is_ordered, "'relevel' only for unordered factors");
    ensure!(first.len() == 1, "'ref' must be of length one");
    let count = factor.levels.len();
    let position = match first.as_f64() {
        Some(number) if (1.0..=count as f64).contains(&number) => number as usize - 1,
        Some(number) => bail!("ref = {number} must be in 1L:{count}"),
        None => {
            let name = &first.strings()?[0];
            let unknown =
                || error!("'ref' must be an existing level").help(format!("the levels are {}", listed(factor.levels)));
            factor.levels.iter().position(|level| level == name).ok_or_else(unknown)?
        }
    };
    let mut levels = factor.levels.to_vec();
    levels[..=position].rotate_right(1);
    Factor::with_levels(&x, levels, false)
}

fn reorder(
    r: &mut Interpreter,
    x: Value,
    values: Value,
    summary: Option<Value>,
    extra: LazyDots,
    is_ordered: Option<bool>,
    is_decreasing: bool,
) -> Result<Value> {
    let x = as_factor(r, &x)?;
    let factor = view(&x)?;
    let args = [values, x.clone(), summary.unwrap_or_else(|| "mean".into())].map(Arg::from);
    let scores = r.call_base("tapply", args.into_iter().chain(extra.0).collect())?;
    let ranking = order::order(&[(&scores, Direction { is_decreasing, ..Direction::default() })])?;
    let levels = ranking.iter().filter_map(|&i| factor.levels.get(i).cloned()).collect();
    Ok(Factor::with_levels(&x, levels, is_ordered.unwrap_or(factor.is_ordered))?.with("scores", scores))
}
