//! Raising errors, warnings and messages, and the objects that carry them.

use crate::eval::make_condition;
use crate::library::prelude::*;
use crate::value::ErrorKind;

builtins! {
    /// Stops with an error message.
    ///
    /// > root <- function(x) if (x < 0) stop("x must not be negative") else sqrt(x)
    /// > try(root(-1))
    "stop(..., call. = TRUE, domain = NULL)" => stop, refuses("domain");

    /// Gives a warning, and goes on.
    ///
    /// > warning("only ", 3, " cases")
    "warning(..., call. = TRUE, immediate. = FALSE, noBreaks. = FALSE, domain = NULL)" =>
        warning, invisible, refuses("noBreaks. domain");

    /// Tells the user something, apart from the results.
    ///
    /// > message("fitting model ", 3)
    "message(..., domain = NULL, appendLF = TRUE)" =>
        message, invisible, refuses("domain"), alias("packageStartupMessage");

    /// Stops unless every condition is true. A condition's name, if it has one, is the message.
    ///
    /// > p <- 0.3
    /// > stopifnot(p >= 0, p <= 1)
    "stopifnot(..., exprs, exprObject, local = TRUE)" => stop_if_not, invisible, refuses("exprObject local");

    /// Offers a condition to the handlers, and goes on if none takes it.
    ///
    /// > tryCatch(signalCondition(simpleCondition("hello")), condition = function(c) "caught")
    "signalCondition(cond, call)" => |r: &mut Interpreter, condition: Value, _: Lazy| r.signal(&condition);

    /// The text of an error, a warning or a message.
    ///
    /// > tryCatch(log(-1), warning = conditionMessage)
    "conditionMessage(c)" => |condition: Value| Ok(condition.field("message").cloned()), generic;

    /// The call in which an error or a warning arose.
    ///
    /// > tryCatch(log(-1), warning = conditionCall)
    "conditionCall(c)" => |condition: Value| Ok(condition.field("call").cloned()), generic;

    /// Makes a condition that is neither an error nor a warning.
    ///
    /// > simpleCondition("hello")
    "simpleCondition(message, call = NULL)" => |text: Str, call| Ok(make_condition(&text, call, &["simpleCondition"]));

    /// Makes an error, for `stop` to raise.
    ///
    /// > simpleError("no data")
    "simpleError(message, call = NULL)" => |text: Str, call| Ok(make_condition(&text, call, &["simpleError", "error"]));

    /// Makes a warning, for `warning` to raise.
    ///
    /// > simpleWarning("few cases")
    "simpleWarning(message, call = NULL)" =>
        |text: Str, call| Ok(make_condition(&text, call, &["simpleWarning", "warning"]));

    /// Makes a message, for `message` to give.
    ///
    /// > simpleMessage("starting")
    "simpleMessage(message, call = NULL)" =>
        |text: Str, call| Ok(make_condition(&text, call, &["simpleMessage", "message"]));

    /// Makes an error with a class of its own, which `tryCatch` can pick out.
    ///
    /// > errorCondition("too few cases", class = "too_small")
    "errorCondition(message, ..., class = character(), call = NULL)" =>
        |text, fields, class, call| classed(text, fields, class, call, "error");

    /// Makes a warning with a class of its own, which `tryCatch` can pick out.
    ///
    /// > warningCondition("sparse table", class = "sparse")
    "warningCondition(message, ..., class = character(), call = NULL)" =>
        |text, fields, class, call| classed(text, fields, class, call, "warning");

    /// Shows a condition's class, call and message.
    ///
    /// > print(simpleError("no data"))
    "print.condition(x, ...)" => print_condition, invisible, ignores_dots;

    /// A condition as one line of text.
    ///
    /// > as.character(simpleError("no data"))
    "as.character.condition(x, ...)" => |r: &mut Interpreter, condition| {
        let heading = if Value::inherits(&condition, "error") { "Error".into() } else { condition.class().swap_remove(0) };
        Ok(format!("{heading}{}\n", call_and_message(r, &condition)?))
    }, ignores_dots;

    /// Shows the latest warnings again.
    ///
    /// > warnings()
    "warnings(...)" => warnings, invisible, ignores_dots;
}

/// The arguments as text, joined with nothing between.
fn joined(r: &mut Interpreter, parts: &Dots) -> Result<String> {
    let mut text = String::new();
    for part in parts.values() {
        text.extend(r.call_on("as.character", part)?.strings()?.iter().map(Str::as_str));
    }
    Ok(text)
}

/// The condition that was given, or else one made of the arguments' text.
fn condition_from(r: &mut Interpreter, parts: &Dots, call: Value, ending: &str, classes: &[&str]) -> Result<Value> {
    match &parts[..] {
        [only] if only.value.inherits("condition") => Ok(only.value.clone()),
        _ => Ok(make_condition(&(joined(r, parts)? + ending), call, classes)),
    }
}

fn own_call(r: &Interpreter, is_wanted: bool) -> Value {
    super::stack::own_activation(r).or(r.stack.last()).filter(|_| is_wanted).map(|own| own.call.clone()).into()
}

pub(super) fn message_of(r: &mut Interpreter, condition: &Value) -> Result<String> {
    Ok(r.call_on("conditionMessage", condition)?.strings()?.iter().map(Str::as_str).collect())
}

fn stop(r: &mut Interpreter, parts: Dots, shows_call: bool) -> Result<()> {
    let condition = condition_from(r, &parts, own_call(r, shows_call), "", &["simpleError", "error"])?;
    r.signal(&condition)?;
    let mut error = Error::from(ErrorKind::Raised(message_of(r, &condition)?));
    if let Some(failure) = error.failure_mut() {
        (failure.call, failure.is_signalled) = (Some(condition.field("call").cloned().into()), true);
    }
    Err(error)
}

fn warning(r: &mut Interpreter, parts: Dots, shows_call: bool, is_immediate: bool) -> Result<String> {
    let condition = condition_from(r, &parts, own_call(r, shows_call), "", &["simpleWarning", "warning"])?;
    r.signal_warning(&condition)?;
    if is_immediate {
        r.report_warnings();
    }
    message_of(r, &condition)
}

fn message(r: &mut Interpreter, parts: Dots, ends_line: bool) -> Result<()> {
    let condition = condition_from(
        r,
        &parts,
        r.current_call().clone(),
        if ends_line { "\n" } else { "" },
        &["simpleMessage", "message"],
    )?;
    if r.signal_mufflable(&condition, "muffleMessage")? {
        return Ok(());
    }
    let text = message_of(r, &condition)?;
    r.write_message(&text)
}

fn stop_if_not(r: &mut Interpreter, conditions: LazyDots, block: Lazy) -> Result<()> {
    let env = block.env(r);
    let statements = block
        .expr()
        .args_of("{")
        .map_or_else(|| Vec::from_iter((!block.is_missing()).then(|| block.expr().clone().into())), <[Arg]>::to_vec);
    for (arg, is_statement) in
        conditions.0.iter().map(|arg| (arg, false)).chain(statements.iter().map(|arg| (arg, true)))
    {
        let verdict = if is_statement { r.eval(&arg.value, &env)? } else { r.force(arg.value.clone())? };
        if !verdict.slice::<Logical>().is_some_and(|truths| truths.iter().all(|truth| truth.is_true())) {
            let complaint = arg.name.map_or_else(|| complaint(arg.value.expr(), &verdict), |name| name.to_string());
            return stop(r, Dots(vec![Value::from(complaint).into()]), true);
        }
    }
    Ok(())
}

fn complaint(expr: &Value, verdict: &Value) -> String {
    let short = |expr: &Value| match &expr.deparsed_lines()[..] {
        [first, _, ..] => format!("{first} ..."),
        lines => lines.concat(),
    };
    match (expr.args_of("all.equal"), verdict.slice::<Str>()) {
        (Some([a, b, ..]), Some(reasons)) => {
            let reasons: Vec<&str> = reasons.iter().map(Str::as_str).collect();
            format!("{} and {} are not equal:\n  {}", short(&a.value), short(&b.value), reasons.join("\n  "))
        }
        _ if verdict.kind() == Kind::Logical && verdict.len() > 1 => format!("{} are not all TRUE", short(expr)),
        _ => format!("{} is not TRUE", short(expr)),
    }
}

fn classed(text: Str, fields: Dots, own: Texts, call: Value, family: &str) -> Result<Value> {
    let parts = std::iter::once(Arg::named("message", text)).chain(fields.0).chain([Arg::named("call", call)]);
    let classes: Vec<&str> = own.iter().map(Str::as_str).chain([family, "condition"]).collect();
    Ok(Arg::into_list(parts.collect()).with_class(&classes))
}

/// ` in f(x): message`, or `: message` if there is no call.
fn call_and_message(r: &mut Interpreter, condition: &Value) -> Result<String> {
    let place =
        r.call_on("conditionCall", condition)?.non_null().map(|call| format!(" in {}", call.deparsed_lines()[0]));
    Ok(format!("{}: {}", place.unwrap_or_default(), message_of(r, condition)?))
}

fn print_condition(r: &mut Interpreter, condition: Value) -> Result<Value> {
    let line = format!("<{}{}>\n", condition.class()[0], call_and_message(r, &condition)?);
    r.write(&line).map(|()| condition)
}

fn warnings(r: &mut Interpreter) -> Result<()> {
    r.last_warnings().to_vec().iter().for_each(|warning| r.report(&crate::eval::Diagnostic::Warning(warning)));
    Ok(())
}
