//! The version of R that rstat follows, in the form in which scripts print and test it.

use super::Package;
use crate::library::prelude::*;

builtins! {
    /// The version of R whose behaviour rstat follows.
    ///
    /// > getRversion() >= "4.0.0"
    "getRversion()" => || Ok(followed_version());

    /// The version of one of R's standard packages that rstat follows.
    ///
    /// > packageVersion("stats")
    "packageVersion(pkg, lib.loc = NULL)" => package_version, refuses("lib.loc");

    /// A version as text.
    ///
    /// > as.character(getRversion())
    "as.character.numeric_version(x, ...)" => |x: Value| text(&x), ignores_dots, alias("format.numeric_version");

    /// Prints a version.
    ///
    /// > print(getRversion())
    "print.numeric_version(x, ...)" => print, invisible, ignores_dots;

    /// Compares versions part by part, so that 4.10 comes after 4.9.
    ///
    /// > getRversion() < "4.10"
    "Ops.numeric_version(e1, e2)" => compare;
}

fn followed_version() -> Value {
    Value::from(vec![Value::from(vec![4, 5, 3])]).with_class(&["package_version", "numeric_version"])
}

fn package_version(name: Str) -> Result<Value> {
    match Package::named(&name)? {
        package if package.is_standard() || package == Package::Tools => Ok(followed_version()),
        _ => Err(Error::unsupported(format!("a version of {name}, of which only a part is built in"))),
    }
}

fn text(version: &Value) -> Result<String> {
    Ok(version.item(0).strings()?.iter().map(Str::as_str).collect::<Vec<_>>().join("."))
}

fn print(r: &mut Interpreter, version: Value) -> Result<Value> {
    r.write(&format!("[1] ‘{}’\n", text(&version)?))?;
    Ok(version)
}

fn compare(r: &mut Interpreter, left: Value, right: Value) -> Result<Value> {
    let operator = r.generic();
    ensure!(
        ["==", "!=", "<", "<=", ">", ">="].contains(&operator),
        "{operator} not defined for \"numeric_version\" objects"
    );
    let order = parts(&left)?.cmp(&parts(&right)?);
    r.call_base(operator, vec![Value::from(order as i32).into(), Value::from(0).into()])
}

/// Without trailing zeros, since 4.5 is 4.5.0.
fn parts(version: &Value) -> Result<Vec<u32>> {
    ensure!(version.len() == 1, "only one version can be compared at a time");
    let text = text(version)?;
    let parts = text.split(['.', '-']).map(str::parse).collect::<Result<Vec<u32>, _>>();
    let mut parts = parts.map_err(|_| error!("invalid version specification ‘{text}’"))?;
    while parts.pop_if(|part| *part == 0).is_some() {}
    Ok(parts)
}
