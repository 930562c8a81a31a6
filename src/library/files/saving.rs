//! Keeping values in R's own files.

use super::compression::Compression;
use super::connection::{Connection, Mode, Place};
use super::rds::{self, Contents, Version};
use crate::library::prelude::*;

builtins! {
    /// Saves one value in a file, exactly as it is, for `readRDS`.
    ///
    /// - compress: `FALSE`, `"gzip"`, `"bzip2"` or `"xz"`.
    ///
    /// > path <- tempfile(fileext = ".rds")
    /// > saveRDS(women, path)
    "saveRDS(object, file = \"\", ascii = FALSE, version = NULL, compress = TRUE, refhook = NULL)"
        => save_object, invisible, refuses("ascii refhook");

    /// Gives back the value that `saveRDS` saved, in rstat or in R.
    ///
    /// > path <- tempfile(fileext = ".rds")
    /// > saveRDS(c(a = 1), path)
    /// > readRDS(path)
    "readRDS(file, refhook = NULL)" => |r: &mut Interpreter, file| restore(r, &file, Contents::Object), refuses("refhook");

    /// Saves variables, with their names, in one file for `load`.
    ///
    /// - list: further names, as text.
    ///
    /// > alpha <- 0.05
    /// > save(alpha, file = tempfile(fileext = ".RData"))
    "save(..., list, file, ascii = FALSE, version = NULL, envir = parent.frame(), compress = TRUE, compression_level)"
        => save, invisible, refuses("ascii compression_level");

    /// Saves all your variables in one file for `load`.
    ///
    /// > save.image(tempfile(fileext = ".RData"))
    "save.image(file = \".RData\", version = NULL, ascii = FALSE, compress = TRUE, safe = TRUE)"
        => save_image, invisible, refuses("ascii safe");

    /// Brings back the variables that `save` saved, replacing any of the same names. It gives those names.
    ///
    /// > path <- tempfile(fileext = ".RData")
    /// > save(women, file = path)
    /// > print(load(path))
    "load(file, envir = parent.frame(), verbose = FALSE)" => load, invisible;
}

impl FromValue for Version {
    fn from_value(value: Value, name: &str) -> Result<Version> {
        match i32::from_value(value, name)? {
            2 => Ok(Version::Two),
            3 => Ok(Version::Three),
            other => Err(Error::unsupported(format!("version {other} of R's file format"))),
        }
    }
}

impl FromValue for Compression {
    fn from_value(value: Value, name: &str) -> Result<Compression> {
        match value.as_str() {
            Some("gzip") => Ok(Compression::Gzip),
            Some("bzip2") => Ok(Compression::Bzip2),
            Some("xz") => Ok(Compression::Xz),
            Some(other) => Err(Error::unsupported(format!("`compress = \"{other}\"`"))),
            None => Ok(if bool::from_value(value, name)? { Compression::Gzip } else { Compression::None }),
        }
    }
}

/// A connection that the user made has its own compression.
fn store(r: &mut Interpreter, bytes: &[u8], file: &Value, compression: Compression) -> Result<()> {
    match file.as_str() {
        Some("") => bail!("'file' must be non-empty string"),
        Some(name) => Connection::new(name.into(), Place::File(compression)).write_bytes(r, bytes, Mode::Write),
        None => Connection::find(r, file, None)?.write_bytes(r, bytes, Mode::Write),
    }
}

fn restore(r: &mut Interpreter, file: &Value, contents: Contents) -> Result<Value> {
    let bytes = match file.as_str().map(|name| Connection::named(name.into())) {
        Some(Connection { description, place: Place::File(_), .. }) => {
            Connection::new(description, Place::File(Compression::Gzip)).read_bytes(r)?
        }
        _ => Connection::find(r, file, None)?.read_bytes(r)?,
    };
    rds::read(r, &bytes, contents)
}

fn save_object(
    r: &mut Interpreter,
    object: Value,
    file: Value,
    version: Option<Version>,
    compression: Compression,
) -> Result<()> {
    store(r, &rds::write(r, &object, Contents::Object, version.unwrap_or_default())?, &file, compression)
}

fn save(
    r: &mut Interpreter,
    written: LazyDots,
    list: Option<Texts>,
    file: Option<Value>,
    version: Option<Version>,
    env: Option<Env>,
    compression: Compression,
) -> Result<()> {
    let file = file.ok_or_else(|| error!("'file' must be specified").help("name that argument: `file = \"...\"`"))?;
    let names = super::written_names(&written, list);
    if names.is_empty() {
        warn("nothing specified to be save()d");
    }
    save_variables(r, &names, &env.unwrap_or_else(|| r.caller()), &file, version, compression)
}

fn save_image(r: &mut Interpreter, file: Value, version: Option<Version>, compression: Compression) -> Result<()> {
    let names: Vec<Str> = r.global.names().into_iter().map(Str::from).collect();
    save_variables(r, &names, &r.global.clone(), &file, version, compression)
}

fn save_variables(
    r: &mut Interpreter,
    names: &[Str],
    env: &Env,
    file: &Value,
    version: Option<Version>,
    compression: Compression,
) -> Result<()> {
    let mut variables = Vec::new();
    for name in names {
        let value = env.find(Symbol::new(name)).ok_or_else(|| error!("object ‘{name}’ not found"))?;
        variables.push((name.clone(), r.force(value)?));
    }
    let bytes = rds::write(r, &Value::record(variables), Contents::Workspace, version.unwrap_or_default())?;
    store(r, &bytes, file, compression)
}

fn load(r: &mut Interpreter, file: Value, env: Option<Env>, is_verbose: bool) -> Result<Value> {
    let (variables, env) = (restore(r, &file, Contents::Workspace)?, env.unwrap_or_else(|| r.caller()));
    let names = variables.names().unwrap_or_default();
    if is_verbose {
        r.show(Report::default().line("Loading objects:").lines(names.iter().map(|name| format!("  {name}"))))?;
    }
    for (name, value) in names.iter().zip(variables.items().iter()) {
        env.assign(Symbol::new(name), value.clone())?;
    }
    Ok(names.into())
}
