//! `object.size`: the memory that a value takes in GNU R on a 64-bit machine, as textbooks show it.

use crate::display::format_number;
use crate::library::mathematics::round;
use crate::library::prelude::*;
use rustc_hash::FxHashSet;

builtins! {
    /// How many bytes a vector, list or data frame would take in GNU R. It is a rough guide to what it takes here.
    ///
    /// > object.size(numeric(1000))
    "object.size(x)" => |x| Ok(Value::from(size(&x)? as f64).with_class(&["object_size"]));

    /// A size as text.
    ///
    /// - units: `"auto"`, or one of `"b"`, `"Kb"`, `"Mb"` and `"Gb"`.
    ///
    /// > format(object.size(numeric(1000)), units = "Kb")
    "format.object_size(x, units = \"b\", standard = \"auto\", digits = 1L, ...)" => format, ignores_dots, refuses("standard");

    /// Prints a size.
    ///
    /// > print(object.size(numeric(1000)), units = "auto")
    "print.object_size(x, quote = FALSE, units = \"b\", standard = \"auto\", digits = 1L, ...)"
        => print, invisible, ignores_dots, refuses("quote standard");
}

const HEADER: usize = 48;
const POINTER: usize = 8;
/// What an attribute takes beside its value: the link to it, and its name.
const ATTRIBUTE: usize = 112;

/// Small vectors come in a few sizes, and large ones in whole words.
fn allocation(bytes: usize) -> usize {
    HEADER
        + [0, 8, 16, 32, 48, 64, 128].into_iter().find(|&size| size >= bytes).unwrap_or(bytes.next_multiple_of(POINTER))
}

fn size(x: &Value) -> Result<usize> {
    let own = match x.view() {
        _ if x.is_null() => 0,
        _ if !x.is_vector() => {
            return Err(Error::unsupported(format!("the size of an object of type '{}'", x.kind().name())));
        }
        View::Logical(_) | View::Integer(_) => allocation(x.len() * size_of::<i32>()),
        View::Double(xs) => allocation(size_of_val(xs)),
        View::Character(texts) => {
            let distinct: FxHashSet<&str> = texts.iter().filter_map(Str::get).collect();
            allocation(texts.len() * POINTER) + distinct.iter().map(|text| allocation(text.len() + 1)).sum::<usize>()
        }
        View::List(items) => allocation(items.len() * POINTER) + items.iter().map(size).sum::<Result<usize>>()?,
    };
    let compact = Frame::view(x).and_then(|frame| frame.compact_row_names());
    x.attrs().try_fold(own, |total, (name, attribute)| {
        Ok(total + ATTRIBUTE + size(compact.as_ref().filter(|_| name == "row.names").unwrap_or(attribute))?)
    })
}

fn format(bytes: f64, unit: Str, digits: f64) -> Result<String> {
    const UNITS: [&str; 5] = ["bytes", "Kb", "Mb", "Gb", "Tb"];
    let power = match unit.to_lowercase().as_str() {
        "auto" => (bytes.max(1.0).log(1024.0) as usize).min(UNITS.len() - 1),
        "b" => 0,
        name => UNITS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::unsupported(format!("the unit \"{unit}\"")))?,
    };
    Ok(format!("{} {}", format_number(round(bytes / 1024f64.powi(power as i32), digits), 15), UNITS[power]))
}

fn print(r: &mut Interpreter, x: Value, unit: Str, digits: f64) -> Result<Value> {
    r.write(&(format(f64::from_value(x.clone(), "x")?, unit, digits)? + "\n"))?;
    Ok(x)
}
