//! A file system in memory.

use crate::eval::{Entry, Files};
use std::collections::BTreeMap;
use std::io::{Error, ErrorKind, Result};
use std::time::Duration;

const HOME: &str = "/home";
pub const TEMPORARY_FOLDER: &str = "/tmp";
pub const DATA_FOLDER: &str = "/rstat";

enum Node {
    File(Vec<u8>),
    Folder,
}

pub struct MemoryFiles {
    /// By full path. The root's is empty.
    nodes: BTreeMap<String, Node>,
    working_folder: String,
}

impl Default for MemoryFiles {
    fn default() -> MemoryFiles {
        let folders = ["", HOME, TEMPORARY_FOLDER, DATA_FOLDER].map(|path| (path.to_owned(), Node::Folder));
        MemoryFiles { nodes: folders.into(), working_folder: HOME.into() }
    }
}

impl MemoryFiles {
    fn resolve(&self, path: &str) -> String {
        let (start, path) = match path.strip_prefix('~') {
            Some(rest) => (HOME, rest),
            None => (if path.starts_with('/') { "" } else { &self.working_folder }, path),
        };
        path.split('/').fold(start.to_owned(), |mut full, part| {
            match part {
                "" | "." => {}
                ".." => full.truncate(full.rfind('/').unwrap_or(0)),
                _ => full.extend(["/", part]),
            }
            full
        })
    }

    fn node(&self, path: &str) -> Result<&Node> {
        self.nodes.get(&self.resolve(path)).ok_or(ErrorKind::NotFound.into())
    }

    fn folder(&self, path: &str) -> Result<String> {
        if let Node::Folder = self.node(path)? { Ok(self.resolve(path)) } else { Err(ErrorKind::NotADirectory.into()) }
    }

    /// The contents of a file, which is made if there is none.
    fn contents(&mut self, path: &str) -> Result<&mut Vec<u8>> {
        self.folder(&format!("{path}/.."))?;
        match self.nodes.entry(self.resolve(path)).or_insert(Node::File(Vec::new())) {
            Node::File(bytes) => Ok(bytes),
            Node::Folder => Err(ErrorKind::IsADirectory.into()),
        }
    }
}

impl Files for MemoryFiles {
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        if let Node::File(bytes) = self.node(path)? { Ok(bytes.clone()) } else { Err(ErrorKind::IsADirectory.into()) }
    }

    fn write(&mut self, path: &str, contents: &[u8]) -> Result<()> {
        self.contents(path).map(|bytes| *bytes = contents.to_vec())
    }

    fn append(&mut self, path: &str, contents: &[u8]) -> Result<()> {
        self.contents(path).map(|bytes| bytes.extend_from_slice(contents))
    }

    fn describe(&mut self, path: &str) -> Result<Entry> {
        let size = if let Node::File(bytes) = self.node(path)? { Some(bytes.len() as u64) } else { None };
        Ok(Entry { size: size.unwrap_or(0), is_folder: size.is_none(), is_link: false, modified: 0.0 })
    }

    fn list(&mut self, folder: &str) -> Result<Vec<String>> {
        let prefix = self.folder(folder)? + "/";
        Ok(self
            .nodes
            .keys()
            .filter_map(|path| path.strip_prefix(&prefix))
            .filter(|name| !name.contains('/'))
            .map(str::to_owned)
            .collect())
    }

    fn create_folder(&mut self, path: &str) -> Result<()> {
        self.folder(&format!("{path}/.."))?;
        if self.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.nodes.insert(self.resolve(path), Node::Folder);
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<()> {
        if self.list(path).is_ok_and(|names| !names.is_empty()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.nodes.remove(&self.resolve(path)).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let contents = self.read(from)?;
        self.write(to, &contents)?;
        if self.resolve(from) == self.resolve(to) { Ok(()) } else { self.remove(from) }
    }

    fn absolute(&mut self, path: &str) -> Result<String> {
        self.node(path).map(|_| self.resolve(path))
    }

    fn change_folder(&mut self, path: &str) -> Result<()> {
        self.folder(path).map(|folder| self.working_folder = folder)
    }

    fn fetch(&mut self, _: &str, _: Duration) -> Result<Vec<u8>> {
        Err(Error::other("this page reaches no other site; download the file, and drop it onto the page"))
    }
}
