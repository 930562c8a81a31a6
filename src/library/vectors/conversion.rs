//! Making empty vectors, and turning one type into another.

use crate::library::prelude::*;
use crate::value::{checked_length, coerce, combine};

builtins! {
    /// A vector of zeros, empty strings, `FALSE` or `NULL`, to be filled in later.
    ///
    /// - mode: `"numeric"`, `"integer"`, `"character"`, `"logical"` or `"list"`.
    ///
    /// > vector("list", 2)
    "vector(mode = \"logical\", length = 0L)" => |mode: Str, length| {
        let kind = kind_named(&mode)?.ok_or_else(|| error!("vector: cannot make a vector of mode '{mode}'."))?;
        zeros(kind, length)
    };

    /// A vector of zeros, to be filled in later.
    ///
    /// > numeric(3)
    "numeric(length = 0L)" => |length| zeros(Kind::Double, length), alias("double");

    /// A vector of integer zeros.
    ///
    /// > integer(3)
    "integer(length = 0L)" => |length| zeros(Kind::Integer, length);

    /// A vector of empty strings.
    ///
    /// > character(3)
    "character(length = 0L)" => |length| zeros(Kind::Character, length);

    /// A vector of `FALSE`.
    ///
    /// > logical(3)
    "logical(length = 0L)" => |length| zeros(Kind::Logical, length);

    /// Complex numbers are not part of rstat, so this gives an error.
    ///
    /// > try(complex(real = 1, imaginary = 2))
    "complex(...)" => |_: LazyDots| Err::<Value, _>(no_complex()), alias("as.complex");

    /// Vectors of raw bytes are not part of rstat, so this gives an error.
    ///
    /// > try(raw(2))
    "raw(...)" => |_: LazyDots| Err::<Value, _>(no_raw()), alias("as.raw charToRaw rawToChar intToBits");

    /// Converts to numbers. Text that is not a number becomes `NA`, and a factor gives its level codes.
    ///
    /// > as.numeric(c("3.5", "12"))
    "as.double(x, ...)" => as_double, internal_generic, ignores_dots, alias("as.numeric");

    /// Converts to integers, dropping any fraction.
    ///
    /// > as.integer(c(2.9, -2.9))
    "as.integer(x, ...)" => |x| as_atomic(x, Kind::Integer), internal_generic, ignores_dots;

    /// Converts to `TRUE` and `FALSE`. Every number but zero is `TRUE`.
    ///
    /// > as.logical(c(0, 1, 2))
    "as.logical(x, ...)" => |x: Value| as_atomic(x.defactored(), Kind::Logical), internal_generic, ignores_dots;

    /// Converts to text. A factor gives its labels.
    ///
    /// > as.character(c(1.5, 20))
    "as.character(x, ...)" => |x| as_atomic(x, Kind::Character), internal_generic, ignores_dots;

    /// Strips names, dimensions and classes, leaving the bare elements.
    ///
    /// > as.vector(matrix(1:4, 2))
    "as.vector(x, mode = \"any\")" => as_mode, internal_generic;

    /// Converts to a list, with one item for each element.
    ///
    /// > as.list(c(a = 1, b = 2))
    "as.list(x, ...)" => as_list, generic, ignores_dots;

    /// Always `NULL`.
    ///
    /// > as.null(1)
    "as.null(x, ...)" => |_: Value| Ok(()), ignores_dots;

    /// Joins the items of a list into one vector.
    ///
    /// > unlist(list(a = 1, b = 2:3))
    "unlist(x, recursive = TRUE, use.names = TRUE)" => |x, is_recursive, keeps_names| {
        combine::unlist(&x, is_recursive, keeps_names)
    }, internal_generic;
}

/// What `as.vector(x)` gives, with no S3 dispatch.
pub fn as_vector(x: Value) -> Value {
    match x {
        _ if x.is_atomic() => x.defactored().without_attributes(),
        _ if x.is_frame() => x.unclass().with("row.names", ()),
        _ => x,
    }
}

fn no_complex() -> Error {
    Error::unsupported("complex numbers")
}

fn no_raw() -> Error {
    Error::unsupported("raw vectors")
}

fn kind_named(mode: &str) -> Result<Option<Kind>> {
    let kinds = [Kind::Logical, Kind::Integer, Kind::Double, Kind::Character, Kind::List, Kind::Expression];
    match mode {
        "complex" => Err(no_complex()),
        "raw" => Err(no_raw()),
        "numeric" => Ok(Some(Kind::Double)),
        _ => Ok(kinds.into_iter().find(|kind| kind.name() == mode)),
    }
}

fn zeros(kind: Kind, length: Value) -> Result<Value> {
    if length.len() != 1 {
        let hint = "this makes an empty vector of a given length; to convert values, use a function like `as.numeric`";
        return Err(error!("invalid 'length' argument").help(hint));
    }
    ensure!(!length.has_na(), "vector size cannot be NA");
    Ok(Value::zeros(kind, checked_length(f64::from_value(length, "length")?)?))
}

fn as_atomic(x: Value, kind: Kind) -> Result<Value> {
    match x.kind() {
        _ if kind == Kind::Character && x.is_factor() => Ok(x.strings()?.into_owned().into()),
        own if own == kind => Ok(x.without_attributes()),
        Kind::Symbol if kind == Kind::Character => x.bare(kind),
        Kind::Language => x.as_call().map(Call::to_list).unwrap_or_default().bare(kind),
        own if own > Kind::Expression => {
            bail!("cannot coerce type '{}' to vector of type '{}'", own.name(), kind.name())
        }
        _ => x.bare(kind),
    }
}

fn as_double(r: &mut Interpreter, x: Value) -> Result<Value> {
    if let Some(factor) = Factor::view(&x)
        && let Some(shown) = factor.levels.iter().map(|level| coerce::parse_double(level)).collect::<Option<Vec<_>>>()
        && let Some((code, level)) = (1..).zip(shown).find(|&(code, level)| f64::from(code) != level)
    {
        let written = r.current_call().as_call().and_then(|call| call.args.first()).map(|arg| arg.value.deparsed());
        let written = written.unwrap_or_else(|| "x".to_owned());
        r.note_trap(
            &format!("`as.numeric` gives a factor's level codes, so {level} has become {code}"),
            &[format!("for the numbers that the factor shows, use `as.numeric(as.character({written}))`")],
        );
    }
    as_atomic(x, Kind::Double)
}

fn as_mode(x: Value, mode: Str) -> Result<Value> {
    match (mode.as_str(), kind_named(&mode)?) {
        ("any", _) => Ok(as_vector(x)),
        ("symbol" | "name", _) => Ok(Value::symbol(&Str::from_value(x.bare(Kind::Character)?, "x")?)),
        (_, Some(Kind::List)) if x.is_frame() => Ok(as_vector(x)),
        (_, Some(kind)) if kind == x.kind() && x.is_list() => Ok(x),
        (_, Some(kind @ (Kind::List | Kind::Expression))) => Ok(x.bare(kind)?.with("names", x.names_value().cloned())),
        (_, Some(kind)) => as_atomic(x, kind),
        (_, None) => bail!("invalid 'mode' argument"),
    }
}

fn as_list(x: Value) -> Result<Value> {
    let items = match &x {
        Value::Call(call) => return Ok(call.to_list()),
        _ if x.kind() == Kind::List => return Ok(as_vector(x)),
        _ if x.has_units() => x.items().iter().map(|item| item.clone().with_units_of(&x)).collect(),
        _ => x.bare(Kind::List)?,
    };
    Ok(items.with("names", x.names_value().cloned()))
}
