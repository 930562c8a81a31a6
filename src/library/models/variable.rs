//! What a model frame needs to know about each of its variables.

use crate::library::prelude::*;

/// The type of a variable, as `predict` compares it with that of new data.
pub(super) fn data_class(column: &Value) -> Str {
    match (column.kind(), column.matrix_shape()) {
        (Kind::Logical, _) => "logical".into(),
        (Kind::Character, _) => "character".into(),
        _ if column.inherits("ordered") => "ordered".into(),
        _ if column.is_factor() => "factor".into(),
        _ if ["Date", "POSIXt", "difftime"].iter().any(|class| column.inherits(class)) => "other".into(),
        (_, Some((_, columns))) => format!("nmatrix.{columns}").into(),
        _ => "numeric".into(),
    }
}

pub(super) fn column_name(variable: &Value) -> Str {
    variable.as_symbol().map_or_else(|| variable.deparsed().into(), Str::from)
}

pub(super) fn row_labels(column: &Value) -> Option<&Value> {
    column.attr("names").or_else(|| column.dimnames()?.first())
}

pub(super) fn common_row_count(names: &[Str], columns: &[Value]) -> Result<Option<usize>> {
    let rows = columns.first().map(Value::row_count);
    for (name, column) in names.iter().zip(columns) {
        if !column.is_atomic() {
            let kind = if column.is_function() { "closure" } else { column.kind().name() };
            let help = match column.kind() {
                Kind::Null => format!("`{name}` does not exist: check the spelling of the column"),
                Kind::List => format!("`{name}` is a list or a data frame, and a formula needs single columns"),
                _ => format!("`{name}` here is not data: check its spelling, and the `data` argument"),
            };
            return Err(error!("invalid type ({kind}) for variable '{name}'").help(help));
        }
        if let Some(rows) = rows.filter(|&rows| rows != column.row_count()) {
            let help = format!("`{}` has {rows} values and `{name}` has {}", names[0], column.row_count());
            return Err(error!("variable lengths differ (found for '{name}')").help(help));
        }
    }
    Ok(rows)
}

/// The call with what it learnt from the data written in, so that new data are transformed alike.
pub(super) fn fixed_for_prediction((variable, value): (&Value, &Value)) -> Value {
    let Some(mut call) = variable.as_call().cloned() else { return variable.clone() };
    let learnt: &[(&str, &str)] = match call.name() {
        Some("poly") => &[("coefs", "coefs")],
        Some("scale") => &[("center", "scaled:center"), ("scale", "scaled:scale")],
        _ => &[],
    };
    if call.name() == Some("scale") {
        call.args.truncate(1);
        call.args.extend(learnt.iter().map(|(parameter, _)| Arg::named(parameter, false)));
    }
    for (parameter, attribute) in learnt {
        if let Some(setting) = value.attr(attribute) {
            call.args.retain(|arg| !arg.is_named(parameter));
            call.args.push(Arg::named(parameter, setting.clone()));
        }
    }
    call.into()
}
