//! Writing text and bytes to a connection. Nothing is held back, so a script that never closes one loses nothing.

use super::connection::{Connection, Mode, Place};
use super::reason;
use crate::eval::Stream;
use crate::library::prelude::*;
use std::borrow::Cow;
use std::io;

/// Writes to a file name or a connection. The name `""` is the console.
pub fn write_text(r: &mut Interpreter, file: &Value, text: &str, appends: bool) -> Result<()> {
    if file.as_str() == Some("") {
        return r.write(text);
    }
    Connection::find(r, file, None)?.write_text(r, text, Mode::writing(appends))
}

impl Connection {
    /// `mode` matters only to a file that is not open.
    pub fn write_text(&self, r: &mut Interpreter, text: &str, mode: Mode) -> Result<()> {
        match &self.place {
            Place::Console(Stream::Results) => r.write(text),
            Place::Console(Stream::Diagnostics) => r.write_message(text),
            Place::Collector(collector) => {
                collector.borrow_mut().add(text);
                Ok(())
            }
            _ => {
                let bytes = self.charset.map_or(Ok(Cow::Borrowed(text.as_bytes())), |charset| charset.encode(text))?;
                self.write_bytes(r, &bytes, mode)
            }
        }
    }

    pub fn write_bytes(&self, r: &mut Interpreter, bytes: &[u8], mode: Mode) -> Result<()> {
        let (Place::File(compression), true) = (&self.place, self.can_write()) else {
            bail!("cannot write to this connection");
        };
        let files = r.host.files();
        let written = compression.apply(bytes).and_then(|bytes| match (self.mode.get(), mode) {
            (None, Mode::Write) => files.write(self.path(), &bytes),
            _ => files.append(self.path(), &bytes),
        });
        written.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => self.cannot_open(&cause).help("its folder must exist first: see `dir.create`"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::IsADirectory => self.cannot_open(&cause),
            _ => error!("cannot write to '{}': {}", self.description, reason(&cause)),
        })
    }
}
