//! Values of the wrong kind, length or shape.

use super::names::no_such_member;
use super::scene::{Operand, Scene, counted, described};
use super::spelling::nearest;
use super::{brief, listed, percentage};
use crate::library::prelude::*;
use crate::value::coerce::parse_double;

type Cause = fn(&mut Scene) -> Option<String>;

/// Part of R's message, and where to look for the cause.
const CAUSES: &[(&str, Cause)] = &[
    ("is not subsettable", function_as_data),
    ("attempt to apply non-function", missing_product_sign),
    ("non-numeric argument", not_numbers),
    ("not numeric", not_numbers),
    ("must be numeric", not_numbers),
    ("numeric data", not_numbers),
    ("invalid 'type'", not_numbers),
    ("invalid argument to unary operator", not_numbers),
    ("meaningful for factors", not_numbers),
    ("cannot be coerced to type", not_numbers),
    ("NAs introduced by coercion", unreadable_number),
    ("missing value where TRUE/FALSE", missing_condition),
    ("not interpretable as logical", missing_condition),
    ("the condition has length > 1", long_condition),
    ("in coercion to 'logical(1)'", |_| Some("&& and || take single values; for whole vectors use & and |".into())),
    ("of length zero", empty_operand),
    ("of length 0", empty_operand),
    ("has length zero", empty_operand),
    ("no non-missing arguments", empty_operand),
    ("undefined columns selected", bad_subscript),
    ("subscript out of bounds", bad_subscript),
    ("incorrect number of dimensions", wrong_subscript_count),
    ("incorrect number of subscripts", wrong_subscript_count),
    ("invalid subscript type", |scene| scene.operands().get(1).and_then(is_described)),
    ("mixed with negative subscripts", |_| Some("-1:3 is (-1):3; to leave out the first three, write -(1:3)".into())),
    ("$ operator is invalid", dollar_on_vector),
    ("unused argument", unused_argument),
    ("is missing, with no default", missing_argument),
    ("is empty", |_| Some("there is a comma too many".into())),
    ("'trim' must be", |_| Some("mean() takes one vector; to pool several, join them first with c(a, b)".into())),
    ("length", sizes),
    ("non-conformable", sizes),
    ("NaNs produced", negative_argument),
    ("NaNs produced", impossible_probability),
    ("NAs produced", impossible_probability),
    ("integer overflow", |_| Some("integers stop at 2147483647; as.numeric() gives numbers that go further".into())),
    ("nested too deeply", |_| {
        Some(
            "a function keeps calling itself: check that it has a case that stops, and that \
             each call gets nearer to it"
                .into(),
        )
    }),
    ("invalid factor level", |_| {
        Some("a factor holds only its own levels: add the new one with levels(), or use as.character() first".into())
    }),
    ("left-hand side to assignment", |_| {
        Some("the name goes on the left of the arrow, and the value on the right; to compare, use ==".into())
    }),
];

pub fn explain(scene: &mut Scene, message: &str) -> Vec<String> {
    let causes = CAUSES.iter().filter(|(part, _)| message.contains(part));
    Vec::from_iter(faulty_argument(scene).or_else(|| causes.into_iter().find_map(|(_, cause)| cause(scene))))
}

/// An argument that cannot be what was meant, whatever the function: a column that is not there,
/// or the name of a variable in quotes.
pub fn faulty_argument(scene: &mut Scene) -> Option<String> {
    let is_indexing = scene.function().starts_with(['[', '$']) || scene.function() == "<-";
    scene.operands().iter().find_map(|operand| {
        absent_column(scene, &operand.expr).or_else(|| quoted_name(scene, operand).filter(|_| !is_indexing))
    })
}

fn absent_column(scene: &mut Scene, expr: &Value) -> Option<String> {
    if let Some([owner, name]) = expr.args_of("$")
        && scene.peek(expr).is_some_and(|member| member.is_null())
    {
        return no_such_member(&owner.value, &scene.peek(&owner.value)?, name.value.as_symbol()?.as_str());
    }
    expr.as_call()
        .filter(|call| !matches!(call.name(), Some("{" | "function")))?
        .args
        .iter()
        .find_map(|arg| absent_column(scene, &arg.value))
}

fn quoted_name(scene: &mut Scene, operand: &Operand) -> Option<String> {
    let text = operand
        .expr
        .as_str()
        .filter(|_| operand.name.is_none_or(|name| matches!(name.as_str(), "x" | "y" | "data")))?;
    let problem = format!("in quotes, \"{text}\" is only a piece of text");
    let is_data = |value: Value| !value.is_function();
    let code =
        crate::syntax::parse(text, Default::default()).ok().and_then(|exprs| Value::from_syntax(exprs.first()?).ok());
    if code.filter(Value::is_language).and_then(|code| scene.peek(&code)).is_some_and(is_data) {
        return Some(format!("{problem}; for the variable, write {text} without quotes"));
    }
    let (frame, _) = scene.frames().into_iter().find(|(_, frame)| frame.field(text).is_some())?;
    Some(format!("{problem}; for the column, write {frame}${text}"))
}

fn is_described(operand: &Operand) -> Option<String> {
    Some(format!("`{}` is {}", operand.code, described(operand.value.as_ref()?)))
}

/// `df$weight` or `mean[x]`
fn function_as_data(scene: &mut Scene) -> Option<String> {
    let target = scene
        .expr
        .args_of("<-")
        .or(scene.expr.args_of("="))
        .and_then(<[Arg]>::first)
        .map_or(&scene.expr, |left| &left.value)
        .clone();
    let operands = scene.operands_of(&target);
    let (function, rest) =
        operands.split_first().filter(|(first, _)| first.value.as_ref().is_some_and(Value::is_function))?;
    let (name, inside) =
        (&function.code, rest.iter().map(|operand| operand.code.as_str()).collect::<Vec<_>>().join(", "));
    let frames = scene.frames();
    let owner = frames.iter().find(|(_, frame)| frame.field(&inside).is_some());
    Some(match owner {
        Some((frame, _)) if target.args_of("$").is_some() => {
            format!("`{name}` is a function of R's, not a data frame; did you mean {frame}${inside}?")
        }
        _ if target.args_of("$").is_some() || matches!(name.as_str(), "df" | "data" | "dt") => {
            format!("`{name}` is a function of R's, not a data frame: no data of that name has been made yet")
        }
        _ => format!("`{name}` is a function, which is called with round brackets: {name}({inside})"),
    })
}

/// `2(x + 1)`
fn missing_product_sign(scene: &mut Scene) -> Option<String> {
    let call = scene.expr.as_call()?.clone();
    let inside = call.args.iter().map(|arg| brief(&arg.value)).collect::<Vec<_>>().join(", ");
    let factor = brief(&call.function);
    Some(match call.function.args_of("$") {
        Some([owner, name]) => format!(
            "a function is not taken from a value with $; write {}({})",
            brief(&name.value),
            brief(&owner.value)
        ),
        _ => format!("`{factor}` is not a function; to multiply, write {factor} * ({inside})"),
    })
}

fn not_numbers(scene: &mut Scene) -> Option<String> {
    let is_data = |operand: &&Operand| operand.name.is_none_or(|name| matches!(name.as_str(), "x" | "y"));
    let operands = scene.operands();
    let operand = operands
        .iter()
        .filter(is_data)
        .find(|operand| operand.value.as_ref().is_some_and(|value| !value.is_number_like()))?;
    let (code, value) = (&operand.code, operand.value.as_ref()?);
    let advice = match Frame::view(value) {
        Some(frame) => {
            let (numeric, others): (Vec<_>, Vec<_>) = frame.iter().partition(|(_, column)| column.is_number_like());
            let others: Vec<&Str> = others.into_iter().map(|(name, _)| name).collect();
            let fault = if others.is_empty() {
                String::new()
            } else {
                format!(", of which {} is not numeric", listed(&others))
            };
            format!("{fault}; pick one numeric column, as in {code}${}", numeric.first()?.0)
        }
        None if scene.function() == "+" && value.is_character() && first_word(value).is_some() => {
            "; text is joined with paste()".into()
        }
        None if value.is_character() => match first_word(value) {
            Some((i, word)) if value.len() > 1 => {
                format!(": element {i} is \"{word}\", and one word among numbers makes them all text")
            }
            Some(_) => String::new(),
            None => format!(", although it looks like numbers: convert it with as.numeric({code})"),
        },
        None if value.is_factor() && first_word(value).is_none() => {
            format!("; for the numbers that it shows, use as.numeric(as.character({code}))")
        }
        None if value.is_factor() => format!(", which has no arithmetic; table({code}) counts them"),
        None if value.is_function() => {
            format!("; call it with brackets, {code}(...), or make a variable of that name first")
        }
        None if value.is_list() => "; take an item out with [[ ]], or all of them with unlist()".into(),
        None => String::new(),
    };
    Some(is_described(operand)? + &advice)
}

/// The first element, and its position from 1, that cannot be read as a number.
fn first_word(value: &Value) -> Option<(usize, Str)> {
    (1..)
        .zip(value.strings().ok()?.iter().cloned())
        .find(|(_, text)| !text.trim().is_empty() && parse_double(text).is_none())
}

fn unreadable_number(scene: &mut Scene) -> Option<String> {
    scene.operands().iter().find_map(|operand| {
        let (i, word) = first_word(operand.value.as_ref().filter(|value| value.is_character())?)?;
        let advice = if word.contains(|c: char| c.is_ascii_digit()) {
            "; gsub() can remove signs such as , $ and % first"
        } else {
            ""
        };
        Some(format!("element {i} of `{}` is \"{word}\", which is not a number{advice}", operand.code))
    })
}

/// The condition of an `if` or a `while`, or the comparison that stands for it.
fn condition(scene: &Scene) -> Option<Value> {
    if matches!(scene.function(), "if" | "while") {
        Some(scene.expr.as_call()?.args.first()?.value.clone())
    } else {
        Some(scene.expr.clone())
    }
}

/// The innermost part of an expression whose value is as `is_faulty` says.
fn culprit(scene: &mut Scene, expr: &Value, is_faulty: fn(&Value) -> bool) -> Option<Operand> {
    let is_operator = expr
        .as_call()
        .and_then(Call::name)
        .is_some_and(|name| !name.starts_with(['[', '$']) && !name.starts_with(char::is_alphabetic));
    let inner = expr
        .as_call()
        .filter(|_| is_operator)
        .and_then(|call| call.args.iter().find_map(|arg| culprit(scene, &arg.value, is_faulty)));
    inner.or_else(|| {
        Some(scene.operand(&expr.clone().into())).filter(|operand| operand.value.as_ref().is_some_and(is_faulty))
    })
}

/// `, where i is 3`, for each scalar subscript of `x[i]`.
fn subscript_values(scene: &mut Scene, expr: &Value) -> String {
    let subscripts = scene.operands_of(expr).into_iter().skip(1).filter(|_| expr.args_of("$").is_none());
    let known = subscripts
        .filter(|subscript| subscript.expr.is_language())
        .filter_map(|subscript| Some((subscript.code, subscript.value?.as_f64()?)));
    known.map(|(code, number)| format!(", where {code} is {number}")).collect()
}

fn missing_condition(scene: &mut Scene) -> Option<String> {
    let Some(operand) = culprit(scene, &condition(scene)?, |value| value.len() == 1 && value.has_na()) else {
        return Some(
            "the condition must be TRUE or FALSE; a missing value in it makes it NA, which is.na() can test for first"
                .into(),
        );
    };
    if !operand.expr.is_language() {
        return Some("a comparison with NA is always NA: test with is.na() instead".into());
    }
    let owner = scene.operands_of(&operand.expr);
    let is_past_end = matches!(&owner[..], [vector, index] if index.value.as_ref().and_then(Value::as_f64) > vector.value.as_ref().map(|vector| vector.len() as f64));
    let advice = if is_past_end {
        "that is past the end of the vector".into()
    } else {
        format!("test for that first, with is.na({})", operand.code)
    };
    Some(format!("`{}` is NA{}: {advice}", operand.code, subscript_values(scene, &operand.expr)))
}

fn long_condition(scene: &mut Scene) -> Option<String> {
    let long = culprit(scene, &condition(scene)?, |value| value.len() > 1);
    let fact = long
        .and_then(|long| Some(format!(", but `{}` has {} values", long.code, long.value?.len())))
        .unwrap_or_default();
    Some(format!(
        "`if` takes one TRUE or FALSE{fact}; use ifelse() to choose for each element, or \
             any() or all() to ask about them together"
    ))
}

fn empty_operand(scene: &mut Scene) -> Option<String> {
    let empty = scene.operands().iter().find_map(|operand| culprit(scene, &operand.expr, Value::is_empty))?;
    let subscripts = subscript_values(scene, &empty.expr);
    let is_zero = scene
        .operands_of(&empty.expr)
        .iter()
        .skip(1)
        .any(|index| index.value.as_ref().and_then(Value::as_f64) == Some(0.0));
    Some(format!(
        "`{}` has no values{subscripts}{}",
        empty.code,
        if is_zero { ": positions count from 1, not from 0" } else { "" }
    ))
}

fn bad_subscript(scene: &mut Scene) -> Option<String> {
    let operands = scene.operands();
    let (owner, subscripts) = operands.split_first()?;
    let (value, last) = (owner.value.as_ref()?, subscripts.last()?);
    if value.is_frame()
        && subscripts.len() == 1
        && scene.function() == "["
        && last.value.as_ref().is_none_or(|index| !index.is_character())
    {
        return Some(format!(
            "with one subscript, a data frame picks columns; for rows, add a comma: {}[{}, ]",
            owner.code, last.code
        ));
    }
    let names = last.value.as_ref().and_then(Value::slice::<Str>).unwrap_or_default();
    names
        .iter()
        .find_map(|name| no_such_member(&owner.expr, value, name))
        .or_else(|| Some(is_described(owner)? + &subscript_values(scene, &scene.expr.clone())))
}

fn wrong_subscript_count(scene: &mut Scene) -> Option<String> {
    let operands = scene.operands();
    let owner = operands.first().filter(|owner| owner.value.as_ref().is_some_and(|value| value.dim().is_none()))?;
    Some(format!(
        "{}, with no rows and columns; several elements are picked with c(), as in {}[c(1, 3)]",
        is_described(owner)?,
        owner.code
    ))
}

fn dollar_on_vector(scene: &mut Scene) -> Option<String> {
    let [owner, name] = &scene.operands()[..] else { return None };
    let comma = if owner.value.as_ref().and_then(Value::matrix_shape).is_some() { ", " } else { "" };
    let fact = is_described(owner).unwrap_or_else(|| format!("`{}` is a vector", owner.code));
    Some(format!("{fact}, and $ works only on lists and data frames; write {}[{comma}\"{}\"]", owner.code, name.code))
}

fn parameters_of(scene: &mut Scene) -> Option<Vec<&'static str>> {
    let names = match scene.env.find_callable(scene.expr.as_call()?.function.as_symbol()?)?.0 {
        Value::Closure(closure) => closure.lambda.parameters.iter().map(|parameter| parameter.name).collect(),
        Value::Builtin(builtin) => scene.r.signature(builtin).ok()?.names.clone(),
        _ => return None,
    };
    Some(names.into_iter().map(Symbol::as_str).collect())
}

fn unused_argument(scene: &mut Scene) -> Option<String> {
    let (function, parameters, operands) = (scene.function(), parameters_of(scene)?, scene.operands());
    let is_unknown = |name: &&str| !parameters.iter().any(|parameter| parameter.starts_with(name));
    let takes = if parameters.is_empty() { "no arguments".to_owned() } else { listed(&parameters) };
    Some(match operands.iter().filter_map(|operand| operand.name).map(Symbol::as_str).find(is_unknown) {
        Some(name) if let Some(near) = nearest(name, parameters.iter().copied()) => {
            format!("{function}() has no argument `{name}`; did you mean `{near}`?")
        }
        Some(name) if let Some(own) = super::traps::synonym(name, &parameters) => {
            format!("{function}() calls that argument `{own}`, not `{name}`; it takes {takes}")
        }
        Some("data") => format!(
            "{function}() has no `data` argument and takes no formula; give it the columns \
                 themselves, as in data$column"
        ),
        Some(name) => format!("{function}() has no argument `{name}`; it takes {takes}"),
        None if operands.iter().all(|operand| operand.expr.as_f64().is_some()) => {
            format!("{function}() takes {takes}; several values are joined into one vector with c()")
        }
        None => format!("{function}() takes {takes}, but was given {}", counted(operands.len(), "argument")),
    })
}

fn missing_argument(scene: &mut Scene) -> Option<String> {
    let function = scene.function();
    let is_builtin =
        matches!(scene.env.find(Symbol::new(function)), Some(Value::Builtin(_))) && scene.env == scene.r.global;
    Some(if is_builtin {
        format!("{function}() takes {}; see ?{function}", listed(&parameters_of(scene)?))
    } else {
        "give that argument in the call, or give it a default in the function".into()
    })
}

fn sizes(scene: &mut Scene) -> Option<String> {
    let size = |operand: &Operand| {
        let value = operand.value.as_ref().filter(|value| value.is_vector() && value.len() > 1)?;
        if value.dim().is_some() || value.is_frame() {
            is_described(operand)
        } else {
            Some(format!("`{}` has {} values", operand.code, value.len()))
        }
    };
    Some(scene.operands().iter().filter_map(size).collect::<Vec<_>>())
        .filter(|sizes| sizes.len() > 1)
        .map(|sizes| listed(&sizes))
}

fn negative_argument(scene: &mut Scene) -> Option<String> {
    let operand = scene
        .operands()
        .into_iter()
        .next()
        .filter(|_| scene.function() == "sqrt" || scene.function().starts_with("log"))?;
    let (i, negative) = (1..).zip(operand.value?.doubles().ok()?.iter().copied()).find(|&(_, x)| x < 0.0)?;
    Some(format!(
        "element {i} of `{}` is {negative}, and {}() is not defined below zero",
        operand.code,
        scene.function()
    ))
}

/// `qnorm(97.5)` or `dbinom(3, 10, 25)`
fn impossible_probability(scene: &mut Scene) -> Option<String> {
    let (parameters, operands) = (parameters_of(scene)?, scene.operands());
    let names: Vec<Symbol> = parameters.iter().copied().map(Symbol::new).collect();
    let targets = crate::eval::match_arguments(&names, None, &scene.expr.as_call()?.args).ok()?;
    operands.iter().zip(targets).find_map(|(operand, target)| {
        let (name, values) = (parameters[target], operand.value.as_ref()?.doubles().ok()?);
        match *values.iter().find(|&&x| x < 0.0 || (x > 1.0 && matches!(name, "p" | "prob")))? {
            x @ 1.0..=100.0 => {
                Some(format!("`{name}` is a probability between 0 and 1, not a percentage: write {}", percentage(x)))
            }
            x if matches!(name, "p" | "prob") => {
                Some(format!("`{name}` is {x}, but a probability lies between 0 and 1"))
            }
            x => matches!(name, "sd" | "df" | "rate" | "lambda" | "size")
                .then(|| format!("`{name}` is {x}, but cannot be negative")),
        }
    })
}

/// `alternative = "two-tailed"`. R's message lists the choices.
pub fn unknown_choice(scene: &mut Scene, parameter: Symbol, message: &str) -> Option<String> {
    const SYNONYMS: [(&str, &str); 10] = [
        ("<", "less"),
        ("left", "less"),
        ("lower", "less"),
        ("smaller", "less"),
        (">", "greater"),
        ("right", "greater"),
        ("upper", "greater"),
        ("larger", "greater"),
        ("both", "two.sided"),
        ("!=", "two.sided"),
    ];
    let operands = scene.operands();
    let given =
        operands.iter().find(|operand| operand.name.is_some_and(|name| parameter.as_str().starts_with(name.as_str())));
    let Some(given) = given.and_then(|operand| operand.value.as_ref()?.as_str()) else {
        return Some(format!(
            "this is about the argument `{parameter}`, which may have been given a value by its position"
        ));
    };
    let (word, choices) = (given.to_lowercase(), message.split(['‘', '’']).skip(1).step_by(2));
    let is_meant = |choice: &&str| {
        SYNONYMS.contains(&(word.as_str(), choice)) || choice.get(..3).is_some_and(|start| word.starts_with(start))
    };
    let suggestion = nearest(given, choices.clone()).or_else(|| choices.clone().find(is_meant));
    let fix = suggestion.map(|choice| format!("; did you mean {parameter} = \"{choice}\"?")).unwrap_or_default();
    Some(format!("`{parameter}` cannot be \"{given}\"{fix}"))
}
