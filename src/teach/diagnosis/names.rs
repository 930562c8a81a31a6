//! Names that mean nothing where they stand.

use super::other_packages::{equivalent_of, is_in_r, package_of};
use super::scene::{Scene, categories, described};
use super::spelling::{case_remark, distance, nearest, nearest_or_longer};
use super::{brief, listed};
use crate::library::prelude::*;
use crate::syntax::quote_name_if_needed;
use crate::syntax::token::{TokenKind, tokenize};

/// Functions whose first argument is a formula.
const MODELS: [&str; 5] = ["lm", "glm", "aov", "loess", "xtabs"];
/// Arguments that take text, so that a bare word given to one has lost its quotes.
const TEXT_ARGUMENTS: [&str; 22] = [
    "main",
    "sub",
    "xlab",
    "ylab",
    "col",
    "border",
    "bg",
    "type",
    "lty",
    "method",
    "alternative",
    "use",
    "interval",
    "sep",
    "file",
    "test",
    "direction",
    "format",
    "useNA",
    "by",
    "p.adjust.method",
    "na.strings",
];
const FILE_ENDINGS: [&str; 8] = [".csv", ".txt", ".xlsx", ".xls", ".rds", ".rdata", ".r", ".png"];

pub fn unknown_object(scene: &mut Scene, name: &str) -> Vec<String> {
    let frames = scene.frames();
    let cause = constant_of_another_language(name)
        .or_else(|| missing_formula(scene))
        .or_else(|| failed_assignment(scene, name))
        .or_else(|| bare_column(scene, name, &frames))
        .or_else(|| bare_category(name, &frames))
        .or_else(|| assigned_elsewhere(scene, name))
        .or_else(|| misspelt(scene, name, &frames))
        .or_else(|| bare_text(scene, name))
        .or_else(|| column_of_built_in_data(scene, name))
        .or_else(|| misspelt_builtin(scene, name))
        .or_else(|| {
            package_of(name).map(|package| {
                format!("`{name}` comes with the package {package}, which is not built in; data() lists what is")
            })
        });
    let columns = || {
        let (before, after) = scene.line();
        let (frame, columns) = scene.frames_named_in(&(before + &after)).pop()?;
        Some(format!("{frame} has the columns {}", listed(columns.names()?)))
    };
    let advice = || {
        format!("nothing is called `{name}` yet: make it first with {name} <- ..., or put it in quotes if it is text")
    };
    vec![cause.or_else(columns).unwrap_or_else(advice)]
}

fn constant_of_another_language(name: &str) -> Option<String> {
    let constant = match name.to_lowercase().as_str() {
        "true" | "yes" if name != "yes" && name != "Yes" => "TRUE",
        "false" => "FALSE",
        "null" | "none" | "nil" => "NULL",
        "na" => "NA",
        "inf" | "infinity" => "Inf",
        "pi" => "pi",
        "e" if name == "e" => "exp(1), and e^x is exp(x)",
        _ => return None,
    };
    Some(format!("in R this is written {constant}"))
}

/// `lm(mpg, wt, data = mtcars)`
fn missing_formula(scene: &mut Scene) -> Option<String> {
    let function = scene.function();
    let [first, second, ..] = &scene.operands()[..] else { return None };
    let is_column = |operand: &super::scene::Operand| {
        operand.name.is_none() && operand.expr.as_symbol().is_some() && operand.value.is_none()
    };
    (MODELS.contains(&function) && is_column(first) && is_column(second)).then(|| {
        format!(
            "{function}() takes a formula, with ~ in place of the comma: {function}({} ~ {}, data = ...)",
            first.code, second.code
        )
    })
}

/// `x == 5` or `x < - 5` as a statement of its own.
fn failed_assignment(scene: &Scene, name: &str) -> Option<String> {
    let (before, rest) = scene.line();
    let operator = rest.strip_prefix(name).filter(|_| before.trim().is_empty())?.trim_start();
    let slip = ["==", "< -", "- <", "->"].into_iter().find(|slip| operator.starts_with(slip))?;
    Some(format!("`{slip}` does not assign to {name}; the arrow is `<-`, with no space inside: {name} <- ..."))
}

fn bare_column(scene: &Scene, name: &str, frames: &[(Symbol, Value)]) -> Option<String> {
    let (frame, _) = frames.iter().find(|(_, frame)| frame.field(name).is_some())?;
    let (before, after) = scene.line();
    let column = format!("{frame}${}", quote_name_if_needed(name));
    let fix = match (before + &after).contains('~') {
        true => format!("add data = {frame} to the call"),
        false => format!("write {column}, or wrap the code in with({frame}, ...)"),
    };
    Some(format!("`{name}` is a column of {frame}, not a variable of its own: {fix}"))
}

fn column_of_built_in_data(scene: &mut Scene, name: &str) -> Option<String> {
    // The best known are offered first, and a name that is only a letter or two could be anything.
    const POPULAR: [&str; 6] = ["mtcars", "iris", "faithful", "penguins", "cars", "airquality"];
    let all = POPULAR
        .into_iter()
        .chain(crate::library::datasets::DATASETS.iter().map(|dataset| dataset.name).filter(|_| name.len() > 2));
    let mut frames: Vec<_> = all
        .filter_map(|frame| scene.frame(Symbol::new(frame)))
        .filter(|(_, frame)| frame.field(name).is_some())
        .collect();
    let (before, after) = scene.line();
    let words: Vec<String> =
        (before + &after).split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).map(str::to_owned).collect();
    frames.sort_by_key(|(_, frame)| words.iter().filter(|word| frame.field(word).is_none()).count());
    bare_column(scene, name, &frames)
}

/// `Species == setosa`
fn bare_category(name: &str, frames: &[(Symbol, Value)]) -> Option<String> {
    let mut columns = frames.iter().filter_map(|(_, frame)| Frame::view(frame)).flat_map(|frame| frame.iter());
    let (column, _) = columns.find(|(_, values)| categories(values).iter().any(|label| label == name))?;
    Some(format!("{name} is a value of the column {column}, and text needs quotes: {column} == \"{name}\""))
}

/// The script does assign the name, but later, or inside a function.
fn assigned_elsewhere(scene: &Scene, name: &str) -> Option<String> {
    let (source, here) = (scene.source()?, scene.span?.start);
    let tokens = tokenize(&source.text, Default::default());
    let assigns = |pair: &&[crate::syntax::token::Token]| {
        pair[0].kind == TokenKind::Name(name.into()) && pair[1].kind == TokenKind::Mark("<-")
    };
    let at = tokens.windows(2).find(assigns)?[0].span.start;
    let (line, own_line) = (source.position(at).0, source.position(here).0);
    Some(match line.cmp(&own_line) {
        std::cmp::Ordering::Greater => {
            format!("`{name}` is not made until line {line}, and code runs from the top down")
        }
        std::cmp::Ordering::Equal => {
            format!("`{name}` is used here before it has a value: give it one first, as in {name} <- 0")
        }
        std::cmp::Ordering::Less => format!(
            "line {line} makes `{name}`, but either that line did not run or it is inside a \
                 function, whose variables are gone when it returns"
        ),
    })
}

fn misspelt(scene: &Scene, name: &str, frames: &[(Symbol, Value)]) -> Option<String> {
    let columns = frames.iter().filter_map(|(frame, columns)| {
        let column = nearest(name, columns.names()?.iter().map(Str::as_str))?;
        Some((distance(name, column)?, format!("{frame} has a column named `{column}`{}", case_remark(name, column))))
    });
    let variables = nearest(name, scene.own_names().into_iter().map(Symbol::as_str))
        .and_then(|near| Some((distance(name, near)?, did_you_mean(name, near))));
    columns.chain(variables).min_by_key(|(distance, _)| *distance).map(|(_, suggestion)| suggestion).or_else(|| {
        let (frame, columns) = frames.first()?;
        Some(format!(
            "{frame} has a column named `{}`",
            nearest_or_longer(name, columns.names()?.iter().map(Str::as_str))?
        ))
    })
}

fn misspelt_builtin(scene: &Scene, name: &str) -> Option<String> {
    let near = nearest(name, scene.env.ancestry().flat_map(|env| env.names()).map(Symbol::as_str))?;
    (name.len() > 3 || distance(name, near) == Some(0)).then(|| did_you_mean(name, near))
}

fn did_you_mean(name: &str, near: &str) -> String {
    format!("did you mean `{near}`?{}", case_remark(name, near))
}

fn bare_text(scene: &Scene, name: &str) -> Option<String> {
    if FILE_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending)) {
        return Some(format!("a file's name is text, and needs quotes: \"{name}\""));
    }
    let (before, _) = scene.line();
    let before = before.trim_end().trim_end_matches("c(").trim_end().strip_suffix('=')?.trim_end();
    let parameter = before.rsplit([' ', ',', '(']).next().filter(|parameter| TEXT_ARGUMENTS.contains(parameter))?;
    Some(format!("`{parameter}` takes text, which needs quotes: {parameter} = \"{name}\""))
}

pub fn unknown_function(scene: &mut Scene, name: &str) -> Vec<String> {
    let instead = equivalent_of(name);
    if let Some(value) = scene.peek(&Value::symbol(name)) {
        let inside = scene.operands().iter().map(|operand| operand.code.clone()).collect::<Vec<_>>().join(", ");
        if value.as_f64().is_some() {
            return vec![format!("`{name}` is a number, not a function: to multiply, write {name} * ({inside})")];
        }
        let product = if value.is_numeric() {
            format!(", and a product needs its sign, {name} * ({inside})")
        } else {
            String::new()
        };
        return vec![format!(
            "`{name}` is {}, not a function: elements are picked with square brackets, {name}[{inside}]{product}",
            described(&value)
        )];
    }
    if let Some(target) = name.strip_suffix("<-").filter(|_| !is_in_r(name)) {
        return vec![format!(
            "a call to {target}() cannot be assigned to: the name goes on the left of the \
                 arrow, and the value on the right"
        )];
    }
    let is_function = |candidate: &Symbol| scene.env.find(*candidate).is_some_and(|value| value.is_function());
    let functions: Vec<&str> =
        scene.env.ancestry().flat_map(|env| env.names()).filter(is_function).map(Symbol::as_str).collect();
    let near = nearest(name, functions);
    let suggestion = near.map(|near| did_you_mean(name, near));
    let cause = match (package_of(name), instead) {
        _ if is_in_r(name) => Some(format!("`{name}` is a function of R that rstat does not have")),
        (Some(package), Some(instead)) => {
            Some(format!("`{name}` is from the package {package}, which is not built in; base R has {instead}"))
        }
        (Some(package), None) => Some(format!("`{name}` is from the package {package}, which is not built in")),
        (None, Some(instead)) => Some(format!("R has {instead} for this")),
        (None, None) => assigned_elsewhere(scene, name).or(suggestion),
    };
    vec![cause.unwrap_or_else(|| {
        format!("??{name} searches the help, and a function of your own must be defined before it is called")
    })]
}

/// The cause, when `owner$name` or `owner[, "name"]` names no column or item of `value`.
pub fn no_such_member(owner: &Value, value: &Value, name: &str) -> Option<String> {
    let (names, noun) =
        (value.names().or(value.labels(1))?, if value.is_frame() || value.dim().is_some() { "column" } else { "item" });
    let suggestion = match nearest_or_longer(name, names.iter().map(Str::as_str)) {
        Some(near) => did_you_mean(name, near),
        None => format!("it has {}", listed(names)),
    };
    (!names.iter().any(|own| own == name))
        .then(|| format!("{} has no {noun} named `{name}`; {suggestion}", brief(owner)))
}
