//! Traps that show in the code itself, and so are looked for once, before it runs.

use crate::eval::{Diagnostic, Interpreter};
use crate::syntax::{Argument, Constant, Expr, ExprKind};

/// Functions whose first argument is usually a condition.
const TAKE_CONDITIONS: [&str; 9] = ["if", "while", "sum", "mean", "which", "any", "all", "ifelse", "table"];
/// Functions whose data is their first argument alone.
const TAKE_ONE_VECTOR: [&str; 10] =
    ["mean", "median", "sd", "var", "IQR", "summary", "table", "sort", "fivenum", "mad"];
/// Functions that take every argument but `na.rm` as data.
const POOL_ARGUMENTS: [&str; 5] = ["sum", "prod", "min", "max", "range"];
/// Functions that do not evaluate their arguments as code.
const QUOTING: [&str; 5] = ["quote", "expression", "bquote", "substitute", "~"];

struct Lint<'a> {
    place: &'a Expr,
    message: String,
    help: String,
}

pub fn check(r: &mut Interpreter, expr: &Expr) {
    let Some(source) = r.source(expr.span.source) else { return };
    let mut lints = Vec::from_iter(spaced_arrow(expr, &source.text));
    visit(expr, &source.text, &mut lints);
    for Lint { place, message, help } in lints {
        r.report(&Diagnostic::Note { message: &message, help: &[help], span: Some(place.span) });
    }
}

fn visit<'a>(expr: &'a Expr, text: &str, lints: &mut Vec<Lint<'a>>) {
    match &expr.kind {
        ExprKind::Function(_, body) => visit(body, text, lints),
        ExprKind::Call(function, args) if !function.as_name().is_some_and(|name| QUOTING.contains(&name)) => {
            let name = function.as_name().unwrap_or_default();
            lints.extend(comparison_with_na(expr, name, args, text));
            lints.extend(constant_alternative(expr, name, args, text));
            lints.extend(accidental_arrow(name, args, text));
            lints.extend(shifted_range(name, args, text));
            lints.extend(loose_values(expr, name, args, text));
            lints.extend(thousands_comma(name, args, text));
            lints.extend(misspelt_na_rm(name, args));
            lints.extend(foregone_condition(expr, name, args, text));
            args.iter().for_each(|arg| visit(&arg.value, text, lints));
        }
        _ => {}
    }
}

fn written<'a>(expr: &Expr, text: &'a str) -> &'a str {
    &text[expr.span.range()]
}

/// `x == NA`
fn comparison_with_na<'a>(place: &'a Expr, operator: &str, args: &[Argument], text: &str) -> Option<Lint<'a>> {
    let ("==" | "!=", [left, right]) = (operator, args) else { return None };
    let (test, result) = match right.value.kind {
        ExprKind::Constant(Constant::Logical(None)) => {
            ("is.na", "always NA, since an unknown value may or may not be equal")
        }
        ExprKind::Constant(Constant::Null) => ("is.null", "always empty"),
        _ => return None,
    };
    let help = format!("use {}{test}({})", if operator == "!=" { "!" } else { "" }, written(&left.value, text));
    Some(Lint { place, message: format!("a comparison with {} is {result}", written(&right.value, text)), help })
}

/// `cyl == 4 | 6`
fn constant_alternative<'a>(place: &'a Expr, operator: &str, args: &[Argument], text: &str) -> Option<Lint<'a>> {
    let ("|" | "||" | "&" | "&&", [left, right]) = (operator, args) else { return None };
    let (comparison @ ("==" | "!=" | "<" | ">" | "<=" | ">="), [subject, first]) = left.value.as_call()? else {
        return None;
    };
    let ExprKind::Constant(Constant::Double(Some(_)) | Constant::Text(Some(_))) = right.value.kind else { return None };
    let [subject, first, second] = [subject, first, right].map(|arg| written(&arg.value, text));
    let help = match comparison {
        "==" => format!("for either value, write {subject} %in% c({first}, {second})"),
        _ => format!(
            "each side needs its own comparison: {subject} {comparison} {first} {operator} \
                 {subject} {comparison} {second}"
        ),
    };
    Some(Lint {
        place,
        message: format!("{second} on its own is not compared with anything; a number other than 0 is always TRUE"),
        help,
    })
}

/// `sum(z<-2)`
fn accidental_arrow<'a>(function: &str, args: &'a [Argument], text: &str) -> Option<Lint<'a>> {
    let position = usize::from(matches!(function, "[" | "subset"));
    let place = &args.get(position).filter(|_| position == 1 || TAKE_CONDITIONS.contains(&function))?.value;
    let ("<-", [target, value]) = place.as_call()? else { return None };
    let is_number = matches!(value.value.kind, ExprKind::Constant(Constant::Double(_)));
    let [target, number] = [target, value].map(|arg| written(&arg.value, text));
    (is_number && written(place, text).ends_with(&format!("<-{number}"))).then(|| Lint {
        place,
        message: format!("`<-` is the assignment arrow, so this overwrites {target} with {number}"),
        help: format!("for `less than minus {number}`, put in a space: {target} < -{number}"),
    })
}

/// `for (i in 1:n-1)`, or `x[1:n-1]`
fn shifted_range<'a>(function: &str, args: &'a [Argument], text: &str) -> Option<Lint<'a>> {
    let place = &args.get(1).filter(|_| matches!(function, "for" | "["))?.value;
    let ("-", [range, amount]) = place.as_call()? else { return None };
    let (":", [from, to]) = range.value.as_call()? else { return None };
    let [from, to, amount] = [from, to, amount].map(|arg| written(&arg.value, text));
    (from == "1" && amount == "1").then(|| Lint {
        place,
        message: format!("this is (1:{to}) - 1, which starts at 0, because : is worked out before -"),
        help: format!("to stop one short, write 1:({to} - 1)"),
    })
}

/// `sd(12, 15)`
fn loose_values<'a>(place: &'a Expr, function: &str, args: &[Argument], text: &str) -> Option<Lint<'a>> {
    let is_number = |arg: &Argument| arg.name.is_none() && written(&arg.value, text).parse::<f64>().is_ok();
    (TAKE_ONE_VECTOR.contains(&function) && args.len() > 1 && args.iter().all(is_number)).then(|| {
        let values: Vec<&str> = args.iter().map(|arg| written(&arg.value, text)).collect();
        Lint {
            place,
            message: format!("{function}() takes one vector, so only the first value, {}, is used as data", values[0]),
            help: format!("join the values with c(): {function}(c({}))", values.join(", ")),
        }
    })
}

/// `c(42,000, 38,500)`
fn thousands_comma<'a>(function: &str, args: &'a [Argument], text: &str) -> Option<Lint<'a>> {
    let is_split = |pair: &&[Argument]| {
        let digits = written(&pair[1].value, text);
        digits == "000"
            && written(&pair[0].value, text).parse::<u16>().is_ok_and(|leading| (1..1000).contains(&leading))
            && pair[0].value.span.range().end + 1 == pair[1].value.span.range().start
    };
    let pair = args.windows(2).find(is_split).filter(|_| function == "c")?;
    let leading = written(&pair[0].value, text);
    Some(Lint {
        place: &pair[1].value,
        message: format!("a comma separates values, so {leading},000 is two numbers"),
        help: format!("write {leading}000"),
    })
}

/// `sum(x, rm.na = TRUE)`
fn misspelt_na_rm<'a>(function: &str, args: &'a [Argument]) -> Option<Lint<'a>> {
    let is_switch = |arg: &&Argument| matches!(arg.value.kind, ExprKind::Constant(Constant::Logical(Some(_))));
    let arg = args.last().filter(|_| POOL_ARGUMENTS.contains(&function)).filter(is_switch)?;
    let name = arg.name.as_deref().filter(|name| !matches!(*name, "na.rm" | "finite"))?;
    Some(Lint {
        place: &arg.value,
        message: format!("{function}() has no argument `{name}`, so its value is counted as one more number"),
        help: "did you mean `na.rm`?".into(),
    })
}

/// `x == "a" & x == "b"`, or `x != "a" | x != "b"`
fn foregone_condition<'a>(place: &'a Expr, operator: &str, args: &[Argument], text: &str) -> Option<Lint<'a>> {
    let [left, right] = args else { return None };
    let ((first, [subject, a]), (second, [other, b])) = (left.value.as_call()?, right.value.as_call()?) else {
        return None;
    };
    let are_distinct_constants =
        matches!((&a.value.kind, &b.value.kind), (ExprKind::Constant(a), ExprKind::Constant(b)) if a != b);
    let (outcome, negation) = match (first, operator, second) {
        ("==", "&" | "&&", "==") => ("never TRUE: one value cannot equal both", ""),
        ("!=", "|" | "||", "!=") => ("always TRUE: any value differs from at least one of the two", "!"),
        _ => return None,
    };
    let [name, a, b] = [subject, a, b].map(|arg| written(&arg.value, text));
    (are_distinct_constants && subject == other && !name.contains('(')).then(|| Lint {
        place,
        message: format!("this condition is {outcome}"),
        help: format!("write {negation}{name} %in% c({a}, {b})"),
    })
}

/// `x < - 5` as a whole command.
fn spaced_arrow<'a>(place: &'a Expr, text: &str) -> Option<Lint<'a>> {
    let ("<", [target, _]) = place.as_call()? else { return None };
    let value = written(place, text).strip_prefix(target.value.as_name()?)?.trim_start().strip_prefix("< - ")?;
    let help = format!("the arrow has no space inside: {} <- {value}", written(&target.value, text));
    Some(Lint { place, message: "this compares with a negative number, and assigns nothing".into(), help })
}
