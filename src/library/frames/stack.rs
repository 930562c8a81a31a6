//! `stack` and `unstack`: between a column for each group, and one column beside a factor.

use super::subset::selected_columns;
use crate::library::factors::factor;
use crate::library::prelude::*;
use crate::value::group::Groups;
use crate::value::{combine, extract};

builtins! {
    /// Puts several columns end to end, beside a factor that says where each value came from.
    ///
    /// - select: the columns to stack.
    ///
    /// > stack(data.frame(before = c(5, 6), after = c(8, 9)))
    "stack(x, select, drop = FALSE, ...)" => stack, generic, ignores_dots;

    /// Spreads one column into a column for each group.
    ///
    /// - form: a formula, `values ~ group`. By default they are the first two columns.
    ///
    /// > unstack(data.frame(score = c(5, 6, 8, 9), time = c("pre", "pre", "post", "post")))
    "unstack(x, form, ...)" => unstack, generic, ignores_dots;
}

fn stack(r: &mut Interpreter, x: Value, select: Lazy, drops: bool) -> Result<Value> {
    let list = r.call_on("as.list", &x)?;
    let chosen = selected_columns(r, &select, list.names().unwrap_or_default())?;
    let list = extract::subset(&list, &[chosen], true)?;
    let is_plain = |item: &Value| item.is_vector() && item.attrs().all(|(name, _)| name == "names");
    let vectors = list.take(&Vec::from_iter((0..list.len()).filter(|&j| is_plain(&list.item(j)))));
    ensure!(
        !vectors.is_empty(),
        "{}",
        if x.is_frame() { "no vector columns were selected" } else { "at least one vector element is required" }
    );
    if vectors.len() < list.len() {
        warn(format!("non-vector {} will be ignored", if x.is_frame() { "columns" } else { "elements" }));
    }
    let Some(names) = vectors.names_value() else {
        return Err(error!("arguments imply differing number of rows")
            .help("give each vector a name, as in `list(a = x, b = y)`"));
    };
    let sources: Vec<usize> =
        vectors.items().iter().enumerate().flat_map(|(j, item)| std::iter::repeat_n(j, item.len())).collect();
    let levels = names.gather(&Groups::of(names).firsts).into_elements()?;
    let groups = Factor::with_levels(names, levels, false)?.take(&sources);
    let groups = if drops { factor(r, &groups)? } else { groups };
    let values = combine::unlist(&vectors.clone().with("names", ()), true, true)?;
    super::data_frame(r, &[Arg::named("values", values), Arg::named("ind", groups)])
}

fn unstack(r: &mut Interpreter, x: Value, formula: Option<Value>) -> Result<Value> {
    let variables = match formula {
        Some(formula) => super::split::grouping_variables(r, &x, formula)?,
        None => x,
    };
    let Some([values, groups]) = variables.slice::<Value>() else { bail!("'form' must be a two-sided formula") };
    let parts = r.call_base("split", vec![values.defactored().into(), groups.clone().into()])?;
    let is_balanced = parts.items().iter().all(|part| part.len() == parts.item(0).len());
    if is_balanced && parts.len() > 1 { super::as_frame(r, parts) } else { Ok(parts) }
}
