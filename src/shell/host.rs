//! The real console, files and clock.

use crate::eval::{Host, Stream, Terminal};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

#[derive(Default)]
pub struct NativeHost {
    temporary_folder: Option<tempfile::TempDir>,
}

impl Host for NativeHost {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Results => io::stdout().write_all(text.as_bytes()),
            Stream::Diagnostics => io::stderr().write_all(text.as_bytes()),
        }
    }

    fn terminal(&self, _: Stream) -> Option<Terminal> {
        let (columns, rows) = terminal_size::terminal_size().filter(|_| io::stdout().is_terminal())?;
        Some(Terminal { columns: columns.0.into(), rows: rows.0.into(), has_colour: false })
    }

    fn is_interactive(&self) -> bool {
        false
    }

    fn read_line(&mut self, _: &str) -> Option<String> {
        io::stdin().lines().next()?.ok()
    }

    fn take_interrupt(&mut self) -> bool {
        false
    }

    fn now(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
    }

    fn sleep(&mut self, seconds: f64) {
        std::thread::sleep(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    }

    fn environment_variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn show_image(&mut self, png: &[u8], rgba: &[u8], width: u32, height: u32) -> bool {
        super::inline_image::escape_sequence(png, rgba, width, height)
            .is_some_and(|sequence| self.write(Stream::Results, &sequence).is_ok())
    }

    fn temporary_folder(&mut self) -> io::Result<String> {
        let folder = self.temporary_folder.take().map_or_else(|| tempfile::TempDir::with_prefix("rstat-"), Ok)?;
        Ok(self.temporary_folder.insert(folder).path().to_string_lossy().into_owned())
    }

    fn files(&mut self) -> &mut dyn crate::eval::Files {
        self
    }
}
