//! Making, copying, renaming and removing files and folders.

use super::listing::{Search, glob};
use super::paths::paths_in;
use super::reason;
use crate::eval::Files;
use crate::library::prelude::*;
use std::io;

builtins! {
    /// Makes a folder.
    ///
    /// - recursive: `TRUE` to make the folders above it too.
    ///
    /// > dir.create(file.path(tempdir(), "figures"))
    "dir.create(path, showWarnings = TRUE, recursive = FALSE, mode = \"0777\")" => create_folder, invisible, refuses("mode");

    /// Makes empty files, or empties those that exist.
    ///
    /// > file.create(tempfile())
    "file.create(..., showWarnings = TRUE)" => create_files;

    /// Deletes files, and tells for each whether it could.
    ///
    /// > path <- tempfile()
    /// > writeLines("scratch", path)
    /// > file.remove(path)
    "file.remove(...)" => remove_files;

    /// Deletes files, whose names may have the wildcards `*` and `?`. It gives 0 unless one could not be deleted.
    ///
    /// - recursive: `TRUE` to delete folders, with everything in them.
    ///
    /// > unlink(tempfile())
    "unlink(x, recursive = FALSE, force = FALSE, expand = TRUE)" => unlink, invisible;

    /// Gives files new names, or moves them.
    ///
    /// > path <- tempfile()
    /// > writeLines("draft", path)
    /// > file.rename(path, tempfile())
    "file.rename(from, to)" => rename;

    /// Copies files to new names, or into a folder.
    ///
    /// - overwrite: `TRUE` to replace files that exist.
    ///
    /// > path <- tempfile()
    /// > writeLines("original", path)
    /// > file.copy(path, tempfile())
    "file.copy(from, to, overwrite = recursive, recursive = FALSE, copy.mode = TRUE, copy.date = FALSE)"
        => copy, refuses("copy.mode copy.date");

    /// Adds the contents of each of `file2` to the end of `file1`.
    ///
    /// > path <- tempfile()
    /// > writeLines("more", path)
    /// > file.append(tempfile(), path)
    "file.append(file1, file2)" => append;
}

const EVERYTHING: Search = Search { is_recursive: true, sees_hidden: true };

/// Whether a job was done. If not, R warns.
fn succeeded(outcome: io::Result<()>, failure: std::fmt::Arguments) -> bool {
    outcome.inspect_err(|cause| warn(format!("{failure}, reason '{}'", reason(cause)))).is_ok()
}

fn create_folder(r: &mut Interpreter, path: Str, warns: bool, is_recursive: bool) -> Result<bool> {
    let (files, path) = (r.host.files(), path.trim_end_matches('/'));
    for (end, _) in path.match_indices('/').filter(|_| is_recursive) {
        // If a folder above is neither there nor made, the last step says so.
        _ = files.create_folder(&path[..end]);
    }
    Ok(match files.create_folder(path) {
        outcome if !warns => outcome.is_ok(),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            warn(format!("'{path}' already exists"));
            false
        }
        outcome => succeeded(outcome, format_args!("cannot create dir '{path}'")),
    })
}

fn create_files(r: &mut Interpreter, paths: Dots, warns: bool) -> Result<Vec<bool>> {
    let create = |path: &Str| match r.host.files().write(path, &[]) {
        outcome if warns => succeeded(outcome, format_args!("cannot create file '{path}'")),
        outcome => outcome.is_ok(),
    };
    Ok(paths_in(&paths)?.iter().map(create).collect())
}

fn remove_files(r: &mut Interpreter, paths: Dots) -> Result<Vec<bool>> {
    let remove = |path: &Str| {
        !path.is_na() && succeeded(r.host.files().remove(path), format_args!("cannot remove file '{path}'"))
    };
    Ok(paths_in(&paths)?.iter().map(remove).collect())
}

/// Permissions are never changed, so `force` can only leave a failure that is reported.
fn unlink(r: &mut Interpreter, patterns: Texts, is_recursive: bool, _is_forced: bool, expands: bool) -> Result<i32> {
    let (files, mut has_failed) = (r.host.files(), false);
    for pattern in patterns.iter().filter_map(Str::get) {
        let matches = Some(glob(files, pattern)).filter(|matches| expands && !matches.is_empty());
        for path in matches.unwrap_or_else(|| vec![pattern.to_owned()]) {
            has_failed |= delete(files, path.trim_end_matches('/'), is_recursive)
                .is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound);
        }
    }
    Ok(has_failed.into())
}

fn delete(files: &mut dyn Files, path: &str, is_recursive: bool) -> io::Result<()> {
    if files.describe(path).is_ok_and(|entry| entry.is_folder && !entry.is_link) {
        // Nobody means to delete their own folder or the one that they are working in by such a name.
        if !is_recursive || path == "~" || matches!(path.rsplit('/').next(), Some("." | "..")) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        EVERYTHING
            .run(files, path)
            .iter()
            .rev()
            .try_for_each(|member| files.remove(&format!("{path}/{}", member.path)))?;
    }
    files.remove(path)
}

fn rename(r: &mut Interpreter, from: Texts, to: Texts) -> Result<Vec<bool>> {
    ensure!(from.len() == to.len(), "'from' and 'to' are of different lengths");
    let rename = |(from, to): (&Str, &Str)| {
        succeeded(r.host.files().rename(from, to), format_args!("cannot rename file '{from}' to '{to}'"))
    };
    Ok(from.iter().zip(to.iter()).map(rename).collect())
}

fn copy(
    r: &mut Interpreter,
    from: Texts,
    to: Texts,
    overwrites: Option<bool>,
    is_recursive: bool,
) -> Result<Vec<bool>> {
    let (files, overwrites) = (r.host.files(), overwrites.unwrap_or(is_recursive));
    let name = |path: &Str| path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_owned();
    let targets: Vec<Str> = match &*to {
        [folder] if is_folder(files, folder) => {
            from.iter().map(|path| format!("{folder}/{}", name(path)).into()).collect()
        }
        _ => to.to_vec(),
    };
    ensure!(from.len() <= targets.len(), "more 'from' files than 'to' files");
    let copy = |(from, to): (&Str, &Str)| match is_recursive && is_folder(files, from) {
        true => copy_folder(files, from, to, overwrites),
        false => copy_file(files, from, to, overwrites),
    };
    Ok(from.iter().cycle().zip(&targets).map(copy).collect())
}

fn is_folder(files: &mut dyn Files, path: &str) -> bool {
    files.describe(path).is_ok_and(|entry| entry.is_folder)
}

fn copy_file(files: &mut dyn Files, from: &str, to: &str, overwrites: bool) -> bool {
    (overwrites || files.describe(to).is_err())
        && files.read(from).and_then(|contents| files.write(to, &contents)).is_ok()
}

fn copy_folder(files: &mut dyn Files, from: &str, to: &str, overwrites: bool) -> bool {
    let members = EVERYTHING.run(files, from);
    let ensure_folder = |files: &mut dyn Files, path: &str| is_folder(files, path) || files.create_folder(path).is_ok();
    let mut is_complete = ensure_folder(files, to);
    for member in members {
        let (from, to) = (format!("{from}/{}", member.path), format!("{to}/{}", member.path));
        is_complete &=
            if member.is_folder { ensure_folder(files, &to) } else { copy_file(files, &from, &to, overwrites) };
    }
    is_complete
}

fn append(r: &mut Interpreter, targets: Texts, sources: Texts) -> Result<Vec<bool>> {
    let files = r.host.files();
    let pairs = targets.iter().cycle().zip(sources.iter().cycle()).take(targets.len().max(sources.len()));
    Ok(pairs.map(|(target, source)| files.read(source).and_then(|more| files.append(target, &more)).is_ok()).collect())
}
