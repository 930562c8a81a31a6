//! The part of the [`Host`](super::Host) that reaches files and the network.

use std::io;
use std::time::Duration;

/// A path is absolute, or starts from the working folder or, with `~`, from the user's own.
pub trait Files {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// Replaces the file whole, or leaves it as it was.
    fn write(&mut self, path: &str, contents: &[u8]) -> io::Result<()>;

    /// Adds all of `contents` to the end of a file, or none. The file is made if there is none.
    fn append(&mut self, path: &str, contents: &[u8]) -> io::Result<()>;

    fn describe(&mut self, path: &str) -> io::Result<Entry>;

    /// The names in a folder, in any order.
    fn list(&mut self, folder: &str) -> io::Result<Vec<String>>;

    fn create_folder(&mut self, path: &str) -> io::Result<()>;

    /// Removes a file, a link or an empty folder.
    fn remove(&mut self, path: &str) -> io::Result<()>;

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;

    /// The full path of something that exists. That of `.` is the working folder.
    fn absolute(&mut self, path: &str) -> io::Result<String>;

    fn change_folder(&mut self, path: &str) -> io::Result<()>;

    /// What a web address holds. It fails if the server stays silent for longer than `patience`.
    fn fetch(&mut self, address: &str, patience: Duration) -> io::Result<Vec<u8>>;
}

/// A file or a folder. A link is described by what it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub size: u64,
    pub is_folder: bool,
    pub is_link: bool,
    /// Seconds since the start of 1970.
    pub modified: f64,
}
