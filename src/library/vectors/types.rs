//! Asking what type of value something is.

use crate::library::prelude::*;

builtins! {
    /// Whether the value is `NULL`, which stands for nothing at all.
    ///
    /// > is.null(list(a = 1)$b)
    "is.null(x)" => |x: Value| Ok(x.is_null());

    /// Whether the value holds `TRUE` and `FALSE`.
    ///
    /// > is.logical(1:3 > 2)
    "is.logical(x)" => |x| has_kind(x, Kind::Logical);

    /// Whether the value is stored as integers. A typed `2` is a double, and `2L` an integer.
    ///
    /// > is.integer(1:3)
    "is.integer(x)" => |x: Value| Ok(x.kind() == Kind::Integer && !x.is_factor());

    /// Whether the value is stored as decimal numbers.
    ///
    /// > is.double(2.5)
    "is.double(x)" => |x| has_kind(x, Kind::Double);

    /// Whether the value holds numbers. Factors and dates do not count.
    ///
    /// > is.numeric(c("1", "2"))
    "is.numeric(x)" => |x: Value| Ok(x.is_numeric() && !x.has_units()), internal_generic;

    /// Whether the value holds text.
    ///
    /// > is.character("12")
    "is.character(x)" => |x| has_kind(x, Kind::Character);

    /// Always `FALSE`, as rstat has neither complex numbers nor raw bytes.
    ///
    /// > is.complex(1)
    "is.complex(x)" => |_: Value| Ok(false), alias("is.raw");

    /// Whether the value is a list. Data frames and fitted models are lists too.
    ///
    /// > is.list(list(1, "a"))
    "is.list(x)" => |x| has_kind(x, Kind::List);

    /// Whether the value is a vector of numbers, text or logicals, as opposed to a list.
    ///
    /// > is.atomic(1:3)
    "is.atomic(x)" => |x: Value| Ok(x.is_atomic());

    /// Whether the value can hold other values, as a list does.
    ///
    /// > is.recursive(list(1))
    "is.recursive(x)" => |x: Value| Ok(x.kind() >= Kind::List && x.kind() != Kind::Symbol);

    /// Whether the value is a vector or a list with no attribute but names.
    ///
    /// > is.vector(matrix(1:4, 2))
    "is.vector(x, mode = \"any\")" => is_vector;

    /// Whether the value is a matrix. A data frame is not.
    ///
    /// > is.matrix(diag(2))
    "is.matrix(x)" => |x: Value| Ok(x.matrix_shape().is_some()), internal_generic;

    /// Whether the value has dimensions, as a matrix or a table does.
    ///
    /// > is.array(diag(2))
    "is.array(x)" => |x: Value| Ok(x.dim().is_some()), internal_generic;

    /// Whether the value is a single `TRUE`, and neither `NA` nor anything else.
    ///
    /// > isTRUE(all.equal(0.1 + 0.2, 0.3))
    "isTRUE(x)" => |x: Value| Ok(x.is_true());

    /// Whether the value is a single `FALSE`.
    ///
    /// > isFALSE(NA)
    "isFALSE(x)" => |x: Value| Ok(matches!(x.view(), View::Logical([Logical::False])));

    /// Whether two values are exactly the same, in type and attributes too.
    ///
    /// > identical(c(1, 2), 1:2)
    "identical(x, y, num.eq = TRUE, single.NA = TRUE, attrib.as.set = TRUE, ignore.bytecode = TRUE, \
     ignore.environment = FALSE, ignore.srcref = TRUE)" => |x: Value, y| Ok(x.identical(&y)),
        refuses("num.eq single.NA attrib.as.set ignore.bytecode ignore.environment ignore.srcref");
}

fn has_kind(x: Value, kind: Kind) -> Result<bool> {
    Ok(x.kind() == kind)
}

fn is_vector(x: Value, mode: Str) -> Result<bool> {
    let has_mode = match mode.as_str() {
        "any" => x.is_vector(),
        "list" => x.is_list(),
        mode => mode == x.kind().name() || mode == x.kind().mode(),
    };
    Ok(has_mode && x.attrs().all(|(name, _)| name == "names"))
}
