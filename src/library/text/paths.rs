//! The names of files as text. Nothing here looks at the disk.

use super::paste::join_columns;
use super::strings::rewrite;
use super::{Strings, as_character};
use crate::library::prelude::*;

builtins! {
    /// Joins folders and a file's name into a path.
    ///
    /// > file.path("data", "marks.csv")
    "file.path(..., fsep = \"/\")" => file_path;

    /// The last part of each path: the file's own name.
    ///
    /// > basename("data/marks.csv")
    "basename(path)" => |paths| map_paths(paths, |path| path.trim_end_matches('/').rsplit('/').next().unwrap_or(""));

    /// Each path without its last part: the folder that holds the file.
    ///
    /// > dirname("data/marks.csv")
    "dirname(path)" => |paths| map_paths(paths, folder);

    /// The extension of each file's name.
    ///
    /// > tools::file_ext("marks.csv")
    "file_ext(x)" => |paths: Strings| Ok(rewrite(&paths, |path, out| *out += split_extension(path).map_or("", |parts| parts.1)));

    /// Each path without its extension.
    ///
    /// > tools::file_path_sans_ext("data/marks.csv")
    "file_path_sans_ext(x, compression = FALSE)" => without_extensions;

    /// The regular expression for a pattern with the wildcards `*` and `?`.
    ///
    /// > glob2rx("*.csv")
    "glob2rx(pattern, trim.head = FALSE, trim.tail = TRUE)" => glob_to_regex;
}

fn file_path(r: &mut Interpreter, parts: Dots, separator: Str) -> Result<Vec<Str>> {
    let parts = parts.0.into_iter().map(|part| as_character(r, part.value)).collect::<Result<Vec<_>>>()?;
    let columns: Vec<&[Str]> = parts.iter().map(|part| &**part).collect();
    Ok(if columns.iter().any(|column| column.is_empty()) { Vec::new() } else { join_columns(&columns, &separator) })
}

fn map_paths(paths: Value, part: fn(&str) -> &str) -> Result<Value> {
    let Some(paths) = paths.slice::<Str>() else { bail!("a character vector argument expected") };
    Ok(paths.iter().map(|path| path.map(part)).collect())
}

fn folder(path: &str) -> &str {
    match path.trim_end_matches('/').rsplit_once('/').map(|(folder, _)| folder.trim_end_matches('/')) {
        Some(folder) if !folder.is_empty() => folder,
        _ if path.starts_with('/') => "/",
        _ if path.is_empty() => "",
        _ => ".",
    }
}

fn split_extension(path: &str) -> Option<(&str, &str)> {
    path.rsplit_once('.').filter(|(_, extension)| !extension.is_empty() && extension.chars().all(char::is_alphanumeric))
}

fn without_extensions(paths: Strings, is_compressed: bool) -> Result<Value> {
    Ok(rewrite(&paths, |path, out| {
        let inner = [".gz", ".bz2", ".xz"].iter().find_map(|suffix| path.strip_suffix(suffix));
        let path = inner.filter(|_| is_compressed).unwrap_or(path);
        let stem = split_extension(path).map(|(stem, _)| stem).filter(|stem| !stem.is_empty() && !stem.ends_with('.'));
        out.push_str(stem.unwrap_or(path));
    }))
}

fn glob_to_regex(globs: Strings, trims_head: bool, trims_tail: bool) -> Result<Value> {
    Ok(rewrite(&globs, |glob, out| {
        let (head, tail) = (glob.strip_prefix('*').filter(|_| trims_head), trims_tail && glob.ends_with('*'));
        let body = head.unwrap_or(glob);
        out.extend(head.is_none().then_some('^'));
        for c in body.strip_suffix('*').filter(|_| tail).unwrap_or(body).chars() {
            match c {
                '*' => out.push_str(".*"),
                '?' => out.push('.'),
                '.' | '(' | '[' | '{' => out.extend(['\\', c]),
                _ => out.push(c),
            }
        }
        out.extend((!tail).then_some('$'));
    }))
}
