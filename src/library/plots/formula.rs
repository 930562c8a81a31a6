//! Plots of the variables that a formula names.

use super::args::add_default;
use crate::library::models::{ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::value::Promise;

builtins! {
    /// Plots the variable left of `~` against each on the right: a scatter plot, or box plots for a factor.
    ///
    /// > plot(dist ~ speed, data = cars)
    "plot.formula(formula, data = parent.frame(), ..., subset)" => plot, invisible;

    /// Adds the points of `y ~ x` to the plot.
    ///
    /// > plot(mpg ~ wt, mtcars)
    /// > points(mpg ~ wt, mtcars, subset = am == 1, pch = 19)
    "points.formula(formula, data = parent.frame(), ..., subset)"
        => |r: &mut Interpreter, formula, data, rest, subset| add(r, "points", formula, data, rest, subset), invisible;

    /// Adds a line through the points of `y ~ x` to the plot.
    ///
    /// > plot(weight ~ height, women)
    /// > lines(weight ~ height, women)
    "lines.formula(formula, data = parent.frame(), ..., subset)"
        => |r: &mut Interpreter, formula, data, rest, subset| add(r, "lines", formula, data, rest, subset), invisible;

    /// Writes labels at the points of `y ~ x`.
    ///
    /// > plot(mpg ~ wt, mtcars, type = "n")
    /// > text(mpg ~ wt, mtcars, labels = cyl)
    "text.formula(formula, data = parent.frame(), ..., subset)"
        => |r: &mut Interpreter, formula, data, rest, subset| add(r, "text", formula, data, rest, subset), invisible;

    /// Draws a box plot of the variable left of `~` for each group that the right defines.
    ///
    /// > boxplot(len ~ supp * dose, data = ToothGrowth)
    "boxplot.formula(formula, data = NULL, ..., subset, na.action = NULL, horizontal = FALSE, drop = FALSE, sep = \".\", \
        lex.order = FALSE)" => boxplot, keeps_visibility;

    /// Draws the points of the variable left of `~` in a strip for each group that the right defines.
    ///
    /// > stripchart(weight ~ feed, data = chickwts, vertical = TRUE)
    "stripchart.formula(x, data = NULL, dlab = NULL, ..., subset, na.action = NULL)" => stripchart, invisible;

    /// Draws bars of the heights left of `~`, one for each of the categories on the right.
    ///
    /// > barplot(demand ~ Time, data = BOD)
    "barplot.formula(formula, data = NULL, subset, na.action, horiz = FALSE, ...)" => barplot, keeps_visibility;

    /// Draws a scatter plot for each pair of the variables in a formula.
    ///
    /// > pairs(~ mpg + wt + hp, data = mtcars)
    "pairs.formula(formula, data = NULL, ..., subset, na.action = NULL)" => pairs, invisible;
}

fn as_data(r: &mut Interpreter, data: Option<Value>) -> Result<Value> {
    match data {
        Some(matrix) if matrix.matrix_shape().is_some() && !matrix.is_frame() => r.call_on("as.data.frame", &matrix),
        other => Ok(other.into()),
    }
}

/// The variables, and the other arguments, which may name columns too and are subset with them.
fn evaluate(
    r: &mut Interpreter,
    formula: &Value,
    data: Option<Value>,
    rest: LazyDots,
    subset: &Lazy,
) -> Result<(ModelFrame, Vec<Arg>)> {
    let data = as_data(r, data)?;
    let mut frame = ModelFrame::evaluate(r, formula, &data, &Lazy(Value::Missing), &NaAction::Pass)?;
    let in_data = |r: &mut Interpreter, code: &Lazy| {
        let scope = if data.is_list() { Env::from_list(&data, code.env(r)) } else { code.env(r) };
        code.eval_in(r, &scope)
    };
    let (count, chosen) = (frame.row_count(), in_data(r, subset)?);
    let rows = chosen
        .non_null()
        .map(|chosen| crate::value::extract::subset(&Value::range(1, count), &[chosen], true))
        .transpose()?;
    let rows: Option<Vec<usize>> = rows.map(|rows| {
        rows.slice::<i32>().unwrap_or_default().iter().filter(|&&row| row > 0).map(|&row| row as usize - 1).collect()
    });
    let mut args = rest.0;
    for arg in args
        .iter_mut()
        .filter(|arg| !arg.value.is_missing() && !arg.name.is_some_and(|name| name.as_str().starts_with("panel.")))
    {
        let value = in_data(r, &Lazy(arg.value.clone()))?;
        arg.value = rows
            .as_ref()
            .filter(|_| value.len() == count && value.is_vector())
            .map_or(value.clone(), |rows| value.take(rows));
    }
    if let Some(rows) = rows {
        frame.columns = frame.columns.iter().map(|column| column.take_rows(&rows)).collect::<Result<_>>()?;
    }
    Ok((frame, args))
}

/// A column that a plot will label with its name.
fn labelled(name: &str, column: &Value) -> Arg {
    Promise::labelled(Value::symbol(name), column.clone()).into()
}

fn plot(r: &mut Interpreter, formula: Value, data: Option<Value>, rest: LazyDots, subset: Lazy) -> Result<()> {
    let (frame, args) = evaluate(r, &formula, data, rest, &subset)?;
    let Some((response, response_name)) = frame.response().zip(frame.names.first()) else {
        let columns = Frame::build(frame.names.iter().cloned().zip(frame.columns));
        return r.call_base("plot", [vec![columns.into()], args].concat()).map(drop);
    };
    let mut args = args;
    add_default(&mut args, "ylab", response_name.clone());
    if frame.predictors().is_empty() {
        return r.call_base("plot", [vec![labelled(response_name, response)], args].concat()).map(drop);
    }
    for (name, predictor) in frame.predictor_names().iter().zip(frame.predictors()) {
        let mut args = [vec![labelled(name, predictor), labelled(response_name, response)], args.clone()].concat();
        add_default(&mut args, "xlab", name.clone());
        r.call_base("plot", args)?;
    }
    Ok(())
}

fn add(
    r: &mut Interpreter,
    generic: &str,
    formula: Value,
    data: Option<Value>,
    rest: LazyDots,
    subset: Lazy,
) -> Result<()> {
    let (frame, args) = evaluate(r, &formula, data, rest, &subset)?;
    ensure!(frame.response().is_some(), "must have a response variable");
    ensure!(frame.predictors().len() <= 1, "cannot handle more than one 'x' coordinate");
    r.call_base(generic, frame.columns.into_iter().rev().map(Arg::from).chain(args).collect()).map(drop)
}

/// The response divided by the other variables, with the titles of the values and of the groups.
fn grouped(r: &mut Interpreter, frame: &ModelFrame, mut options: Vec<Arg>) -> Result<(Value, [Str; 2])> {
    let Some((response, name)) = frame.response().zip(frame.names.first()) else {
        bail!("'formula' missing or incorrect")
    };
    if frame.predictors().is_empty() {
        return Ok((vec![response.clone()].into(), [name.clone(), Str::EMPTY]));
    }
    options.splice(0..0, [response.clone().into(), Value::from(frame.predictors()).into()]);
    let title = frame.predictor_names().iter().map(Str::as_str).collect::<Vec<_>>().join(" : ");
    Ok((r.call_base("split", options)?, [name.clone(), title.into()]))
}

fn boxplot(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    LazyDots(mut args): LazyDots,
    subset: Lazy,
    na_action: NaAction,
    is_horizontal: bool,
    drops: bool,
    separator: Str,
    is_lexical: bool,
) -> Result<Value> {
    let data = as_data(r, data)?;
    let frame = ModelFrame::evaluate(r, &formula, &data, &subset, &na_action)?;
    let options = vec![Arg::named("drop", drops), Arg::named("sep", separator), Arg::named("lex.order", is_lexical)];
    let (groups, [values_title, groups_title]) = grouped(r, &frame, options)?;
    add_default(&mut args, if is_horizontal { "xlab" } else { "ylab" }, values_title);
    add_default(&mut args, if is_horizontal { "ylab" } else { "xlab" }, groups_title);
    r.call_default("boxplot", [vec![groups.into(), Arg::named("horizontal", is_horizontal)], args].concat())
}

fn stripchart(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    title: Option<Value>,
    rest: LazyDots,
    subset: Lazy,
    na_action: NaAction,
) -> Result<()> {
    let data = as_data(r, data)?;
    let frame = ModelFrame::evaluate(r, &formula, &data, &subset, &na_action)?;
    let (groups, [values_title, _]) = grouped(r, &frame, Vec::new())?;
    r.call_base(
        "stripchart",
        [vec![groups.into(), Arg::named("dlab", title.unwrap_or(values_title.into()))], rest.0].concat(),
    )
    .map(drop)
}

fn barplot(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na_action: NaAction,
    is_horizontal: bool,
    rest: LazyDots,
) -> Result<Value> {
    let data = as_data(r, data)?;
    let (frame, mut args) = (ModelFrame::evaluate(r, &formula, &data, &subset, &na_action)?, rest.0);
    let (Some(response), [.., category]) = (frame.response(), frame.predictor_names()) else {
        bail!("'formula' missing or incorrect")
    };
    ensure!(frame.predictors().len() <= 2, "formula must specify one or two categorical variables");
    let is_repeated = crate::value::group::Groups::of_rows(frame.predictors()).count() < frame.row_count();
    ensure!(!is_repeated, "duplicated categorical values - try using another formula or subset");
    let heights = match frame.predictors() {
        [labels] if response.matrix_shape().is_some() => {
            add_default(&mut args, "names.arg", labels.defactored());
            r.call_on("t", response)?
        }
        categories => r.call_base(
            "tapply",
            vec![response.clone().into(), Value::from(categories).into(), Value::from("c").into()],
        )?,
    };
    add_default(&mut args, if is_horizontal { "ylab" } else { "xlab" }, category.clone());
    add_default(
        &mut args,
        if is_horizontal { "xlab" } else { "ylab" },
        if response.dim().is_some() { Str::EMPTY } else { frame.names[0].clone() },
    );
    r.call_default("barplot", [vec![heights.into(), Arg::named("horiz", is_horizontal)], args].concat())
}

fn pairs(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    rest: LazyDots,
    subset: Lazy,
    na_action: NaAction,
) -> Result<()> {
    let data = as_data(r, data)?;
    let frame = ModelFrame::evaluate(r, &formula, &data, &subset, &na_action)?;
    r.call_base("pairs", [vec![frame.into_value().into()], rest.0].concat()).map(drop)
}
