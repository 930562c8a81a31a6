//! The real file system and network.

mod web;

use super::NativeHost;
use crate::eval::{Entry, Files};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

impl Files for NativeHost {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(expanded(path))
    }

    fn write(&mut self, path: &str, contents: &[u8]) -> io::Result<()> {
        let target = expanded(path);
        // Opening the old file shows that it may be changed, which renaming over it would not ask.
        let mut old = match File::options().append(true).open(&target) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return replace(&target, contents, None),
            old => old?,
        };
        let metadata = old.metadata()?;
        if !metadata.is_file() || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") {
            return old.write_all(contents);
        }
        drop(old);
        replace(&fs::canonicalize(target)?, contents, Some(metadata.permissions()))
    }

    fn append(&mut self, path: &str, contents: &[u8]) -> io::Result<()> {
        let mut file = File::options().append(true).create(true).open(expanded(path))?;
        let length = file.metadata()?.len();
        file.write_all(contents).inspect_err(|_| _ = file.set_len(length))
    }

    fn describe(&mut self, path: &str) -> io::Result<Entry> {
        let path = expanded(path);
        let metadata = fs::metadata(&path)?;
        let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        Ok(Entry { size: metadata.len(), is_folder: metadata.is_dir(), is_link: path.is_symlink(), modified })
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        fs::read_dir(expanded(folder))?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        fs::create_dir(expanded(path))
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        let path = expanded(path);
        if fs::symlink_metadata(&path)?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(expanded(from), expanded(to))
    }

    fn absolute(&mut self, path: &str) -> io::Result<String> {
        let path = fs::canonicalize(expanded(path))?.to_string_lossy().into_owned();
        Ok(if cfg!(windows) { path.replace(r"\\?\UNC", r"\").replace(r"\\?\", "").replace('\\', "/") } else { path })
    }

    fn change_folder(&mut self, path: &str) -> io::Result<()> {
        std::env::set_current_dir(expanded(path))
    }

    fn fetch(&mut self, address: &str, patience: Duration) -> io::Result<Vec<u8>> {
        web::fetch(self, address, patience)
    }
}

fn expanded(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}

/// Writes a draft beside the target, and renames it once it is complete.
fn replace(target: &Path, contents: &[u8], old_permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = target.parent().ok_or(io::ErrorKind::NotFound)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let has_predecessor = old_permissions.is_some();
    old_permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file_mut().write_all(contents)?;
    // Some file systems report a full disk only now, and the old file must outlive that.
    if has_predecessor {
        draft.as_file().sync_data()?;
    }
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
