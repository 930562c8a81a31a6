//! The real file system.

use super::NativeHost;
use crate::eval::Files;
use std::io;

impl Files for NativeHost {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn write(&mut self, path: &str, contents: &[u8]) -> io::Result<()> {
        std::fs::write(path, contents)
    }
}
