//! Searching folders.

use super::paths::entry;
use crate::eval::Files;
use crate::library::prelude::*;
use crate::value::order::collate;

builtins! {
    /// The names of the files in a folder.
    ///
    /// - pattern: a regular expression that the names must match, such as `"\\.csv$"`.
    /// - full.names: `TRUE` to put the folder before each name.
    ///
    /// > list.files(tempdir(), pattern = "\\.csv$")
    "list.files(path = \".\", pattern = NULL, all.files = FALSE, full.names = FALSE, recursive = FALSE, \
     ignore.case = FALSE, include.dirs = FALSE, no.. = FALSE)" => list_files, alias("dir");

    /// The folders inside a folder.
    ///
    /// > list.dirs(tempdir(), recursive = FALSE)
    "list.dirs(path = \".\", full.names = TRUE, recursive = TRUE)" => list_folders;

    /// The files whose names fit a pattern in which `*` stands for any text and `?` for any character.
    ///
    /// > Sys.glob("week?-*.csv")
    "Sys.glob(paths, dirmark = FALSE)"
        => |r: &mut Interpreter, patterns: Texts| Ok(Value::texts(patterns.iter().flat_map(|p| glob(r.host.files(), p)))),
        refuses("dirmark");
}

/// A file or folder inside another.
pub struct Member {
    /// From the folder that was searched.
    pub path: String,
    pub is_folder: bool,
}

#[derive(Clone, Copy)]
pub struct Search {
    pub is_recursive: bool,
    pub sees_hidden: bool,
}

impl Search {
    /// Each folder comes before what it holds.
    pub fn run(self, files: &mut dyn Files, root: &str) -> Vec<Member> {
        let mut members = Vec::new();
        let mut pending = vec![String::new()];
        while let Some(prefix) = pending.pop() {
            let names = files.list(&format!("{root}/{prefix}")).ok().filter(|_| !root.is_empty()).unwrap_or_default();
            for name in names.into_iter().filter(|name| self.sees_hidden || !name.starts_with('.')) {
                let path = format!("{prefix}{name}");
                let folder = files.describe(&format!("{root}/{path}")).ok().filter(|entry| entry.is_folder);
                // A link may lead back to where it is, or far outside the folder.
                pending.extend(folder.filter(|entry| self.is_recursive && !entry.is_link).map(|_| format!("{path}/")));
                members.push(Member { path, is_folder: folder.is_some() });
            }
        }
        members
    }
}

fn sorted(mut paths: Vec<String>) -> Value {
    paths.sort_by(|a, b| collate(a, b));
    Value::texts(paths)
}

fn list_files(
    r: &mut Interpreter,
    folders: Texts,
    pattern: Option<Str>,
    sees_hidden: bool,
    gives_full_names: bool,
    is_recursive: bool,
    ignores_case: bool,
    includes_folders: bool,
    omits_dots: bool,
) -> Result<Value> {
    let mut found = Vec::new();
    for folder in folders.iter() {
        let members = Search { is_recursive, sees_hidden }.run(r.host.files(), folder).into_iter();
        let members = members.filter(|member| !member.is_folder || !is_recursive || includes_folders);
        let dots = (sees_hidden && !is_recursive && !omits_dots && entry(r, folder).is_some()).then_some([".", ".."]);
        let paths = members.map(|member| member.path).chain(dots.into_iter().flatten().map(String::from));
        found.extend(paths.map(|path| if gives_full_names { format!("{folder}/{path}") } else { path }));
    }
    if let Some(pattern) = pattern {
        let names = Value::texts(found.iter().map(|path| path.rsplit('/').next().unwrap_or_default()));
        let args = vec![Value::from(pattern).into(), names.into(), Arg::named("ignore.case", ignores_case)];
        let mut matches = r.call_base("grepl", args)?.into_elements::<Logical>()?.into_iter();
        found.retain(|_| matches.next().is_some_and(Logical::is_true));
    }
    Ok(sorted(found))
}

fn list_folders(r: &mut Interpreter, roots: Texts, gives_full_names: bool, is_recursive: bool) -> Result<Value> {
    let mut found = Vec::new();
    for root in roots.iter() {
        if is_recursive && entry(r, root).is_some_and(|entry| entry.is_folder) {
            found.push(if gives_full_names { root.to_string() } else { String::new() });
        }
        let members = Search { is_recursive, sees_hidden: true }.run(r.host.files(), root).into_iter();
        let paths = members.filter(|member| member.is_folder).map(|member| member.path);
        found.extend(paths.map(|path| if gives_full_names { format!("{root}/{path}") } else { path }));
    }
    Ok(sorted(found))
}

/// The existing paths that a pattern with wildcards stands for.
pub fn glob(files: &mut dyn Files, pattern: &str) -> Vec<String> {
    let mut paths = vec![String::new()];
    for part in pattern.split_inclusive('/') {
        let wanted = part.trim_end_matches('/');
        let Some(wildcard) = wildcard(wanted) else {
            paths.iter_mut().for_each(|path| path.push_str(part));
            continue;
        };
        let mut matches = Vec::new();
        for folder in paths {
            let names = files.list(if folder.is_empty() { "." } else { &folder }).unwrap_or_default().into_iter();
            let names =
                names.filter(|name| wildcard.is_match(name) && (wanted.starts_with('.') || !name.starts_with('.')));
            matches.extend(names.map(|name| format!("{folder}{name}{}", &part[wanted.len()..])));
        }
        paths = matches;
    }
    paths.retain(|path| files.describe(path).is_ok());
    paths.sort_by(|a, b| collate(a, b));
    paths
}

fn wildcard(name: &str) -> Option<regex::Regex> {
    let translations = [(r"\*", ".*"), (r"\?", "."), (r"\[!", "[^"), (r"\[", "["), (r"\]", "]"), (r"\-", "-")];
    let pattern = translations.iter().fold(regex::escape(name), |pattern, (from, to)| pattern.replace(from, to));
    name.contains(['*', '?', '[']).then(|| regex::Regex::new(&format!("^{pattern}$")).ok()).flatten()
}
