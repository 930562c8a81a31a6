//! The part of the [`Host`](super::Host) that reaches files and the network.

use std::io;

pub trait Files {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// Replaces the file whole, or leaves it as it was.
    fn write(&mut self, path: &str, contents: &[u8]) -> io::Result<()>;
}
