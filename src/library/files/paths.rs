//! Finding out about files and folders.

use super::reason;
use crate::eval::Entry;
use crate::library::prelude::*;

builtins! {
    /// Tells whether there is a file or folder of each name.
    ///
    /// > file.exists("marks.csv")
    "file.exists(...)" => |r: &mut Interpreter, paths| described(r, paths, |entry| Logical::from(entry.is_some()));

    /// Tells whether there is a folder of each name.
    ///
    /// > dir.exists(tempdir())
    "dir.exists(paths)" => folder_exists;

    /// The size of each file, in bytes.
    ///
    /// > file.size("no such file")
    "file.size(...)" => |r: &mut Interpreter, paths| described(r, paths, size);

    /// When each file was last changed.
    ///
    /// > changed <- file.mtime(tempdir())
    "file.mtime(...)" => modification_times;

    /// A data frame with the size of each file, whether it is a folder, and when it was last changed.
    ///
    /// > file.info(tempdir())$isdir
    "file.info(...)" => file_info;

    /// The working directory: the folder in which files are sought and written, unless their names give another.
    ///
    /// > folder <- getwd()
    "getwd()" => |r: &mut Interpreter| Ok(r.host.files().absolute(".").ok());

    /// Changes the working directory, and gives the old one.
    ///
    /// > old <- setwd(tempdir())
    /// > setwd(old)
    "setwd(dir)" => change_folder, invisible;

    /// The full path of each file.
    ///
    /// > folder <- normalizePath(".")
    "normalizePath(path, winslash = \"/\", mustWork = NA)" => normalize, refuses("winslash");

    /// Spells out a `~` at the start of a path as your own folder.
    ///
    /// > path.expand("data/marks.csv")
    "path.expand(path)" => expand;

    /// A folder for scratch files, which is removed when rstat ends.
    ///
    /// > dir.exists(tempdir())
    "tempdir(check = FALSE)" => temporary_folder, refuses("check");

    /// A name for a scratch file that no file has yet.
    ///
    /// - fileext: the end of the name, such as `".csv"`.
    ///
    /// > path <- tempfile(fileext = ".csv")
    "tempfile(pattern = \"file\", tmpdir = tempdir(), fileext = \"\")" => temporary_names;

    /// Asks you to type the name of a file, or to drag the file onto the terminal.
    ///
    /// > if (interactive()) marks <- read.csv(file.choose())
    "file.choose(new = FALSE)" => choose_file, refuses("new");
}

/// The paths that were given as the arguments in `...`.
pub fn paths_in(dots: &Dots) -> Result<Vec<Str>> {
    ensure!(dots.values().all(|paths| paths.is_character() || paths.is_null()), "invalid 'file' argument");
    Ok(dots.values().filter_map(Value::slice::<Str>).flatten().cloned().collect())
}

pub fn entry(r: &mut Interpreter, path: &Str) -> Option<Entry> {
    r.host.files().describe(path.get()?).ok()
}

fn described<T: Element>(r: &mut Interpreter, paths: Dots, fact: fn(Option<Entry>) -> T) -> Result<Value> {
    Ok(paths_in(&paths)?.iter().map(|path| fact(entry(r, path))).collect())
}

fn size(entry: Option<Entry>) -> f64 {
    entry.map_or(NA_REAL, |entry| entry.size as f64)
}

fn folder_exists(r: &mut Interpreter, paths: Texts) -> Result<Vec<bool>> {
    Ok(paths.iter().map(|path| entry(r, path).is_some_and(|entry| entry.is_folder)).collect())
}

fn modification_times(r: &mut Interpreter, paths: Dots) -> Result<Value> {
    Ok(described(r, paths, |entry| entry.map_or(NA_REAL, |entry| entry.modified))?.with_class(&["POSIXct", "POSIXt"]))
}

fn file_info(r: &mut Interpreter, paths: Dots) -> Result<Value> {
    let columns = [
        ("size", described(r, paths.clone(), size)?),
        ("isdir", described(r, paths.clone(), |entry| Logical::from(entry.map(|entry| entry.is_folder)))?),
        ("mtime", modification_times(r, paths.clone())?),
    ];
    Ok(Frame::build(columns).with("row.names", paths_in(&paths)?))
}

fn change_folder(r: &mut Interpreter, folder: Str) -> Result<Option<String>> {
    let old = r.host.files().absolute(".").ok();
    r.host.files().change_folder(&folder).map_err(|cause| {
        let place = old.as_deref().unwrap_or_default();
        error!("cannot change working directory").help(format!("\"{folder}\": {}; it is still {place}", reason(&cause)))
    })?;
    Ok(old)
}

fn normalize(r: &mut Interpreter, paths: Texts, must_exist: Value) -> Result<Vec<Str>> {
    let normalized = |(i, path): (usize, &Str)| {
        r.host.files().absolute(path).map(Str::from).or_else(|cause| {
            let message = format!("path[{}]=\"{path}\": {}", i + 1, reason(&cause));
            ensure!(!must_exist.is_true(), "{message}");
            if must_exist.has_na() {
                warn(message);
            }
            Ok(path.clone())
        })
    };
    paths.iter().enumerate().map(normalized).collect()
}

fn expand(r: &mut Interpreter, paths: Texts) -> Result<Vec<Str>> {
    let home = r.host.files().absolute("~").unwrap_or_else(|_| "~".into());
    let expanded = |path: &Str| match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')) {
        Some(rest) => format!("{home}{rest}").into(),
        None => path.clone(),
    };
    Ok(paths.iter().map(expanded).collect())
}

fn temporary_folder(r: &mut Interpreter) -> Result<String> {
    r.host.temporary_folder().map_err(|cause| error!("cannot create a temporary folder: {}", reason(&cause)))
}

#[derive(Default)]
struct NamesMade(u32);

fn temporary_names(r: &mut Interpreter, starts: Texts, folder: Option<Str>, ends: Texts) -> Result<Value> {
    let folder = folder.map_or_else(|| temporary_folder(r), |folder| Ok(folder.to_string()))?;
    let stamp = (r.host.now() * 1e6) as u64 as u32;
    let unused_name = |(start, end)| loop {
        let NamesMade(count) = r.state();
        *count += 1;
        let name = format!("{folder}/{start}{stamp:08x}{count:04x}{end}");
        if r.host.files().describe(&name).is_err() {
            return name;
        }
    };
    Ok(Value::texts(starts.iter().cycle().zip(ends.iter().cycle()).take(starts.len().max(ends.len())).map(unused_name)))
}

/// A terminal quotes or escapes the name of a file that is dropped onto it.
fn choose_file(r: &mut Interpreter) -> Result<String> {
    if !r.host.is_interactive() {
        return Err(error!("file choice cancelled").help("a script cannot ask for a file: give its name in quotes"));
    }
    let typed = r.host.read_line("Enter file name: ").filter(|typed| !typed.trim().is_empty());
    let typed = typed.ok_or_else(|| error!("file choice cancelled"))?;
    Ok(typed.trim().trim_matches(['"', '\'']).replace("\\ ", " "))
}
