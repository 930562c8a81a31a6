//! The real console and clock.

use crate::eval::{Files, Host, Stream, Terminal};
use std::collections::HashMap;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct NativeHost {
    /// A pipe or a file gets results in blocks, and a terminal gets them at once.
    results: BufWriter<Stdout>,
    results_go_to_terminal: bool,
    is_interactive: bool,
    variables: HashMap<String, String>,
    temporary_folder: Option<tempfile::TempDir>,
}

impl Default for NativeHost {
    fn default() -> NativeHost {
        NativeHost::new(false)
    }
}

impl NativeHost {
    /// At the shell Ctrl-C stops only the command. Otherwise it ends the process, as usual.
    pub fn new(is_interactive: bool) -> NativeHost {
        if is_interactive {
            _ = ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed));
        }
        let results_go_to_terminal = io::stdout().is_terminal();
        NativeHost {
            results: BufWriter::new(io::stdout()),
            results_go_to_terminal,
            is_interactive,
            variables: HashMap::new(),
            temporary_folder: None,
        }
    }
}

/// Where the shell's history and the progress through lessons are kept.
pub(super) fn data_folder() -> Option<PathBuf> {
    std::env::var_os("RSTAT_HOME").map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("rstat")))
}

impl Host for NativeHost {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        if stream == Stream::Diagnostics {
            // Flushing first keeps the two in order when they share a file.
            _ = self.results.flush();
            return io::stderr().write_all(text.as_bytes());
        }
        self.results.write_all(text.as_bytes())?;
        if self.results_go_to_terminal { self.results.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.flush()
    }

    fn terminal(&self, stream: Stream) -> Option<Terminal> {
        let size = match stream {
            Stream::Results if self.results_go_to_terminal => terminal_size::terminal_size_of(io::stdout()),
            Stream::Diagnostics if io::stderr().is_terminal() => terminal_size::terminal_size_of(io::stderr()),
            _ => return None,
        };
        let (columns, rows) = size.map_or((80, 24), |(columns, rows)| (columns.0.into(), rows.0.into()));
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        Some(Terminal { columns, rows, has_colour: !is_plain })
    }

    fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        _ = self.results.flush();
        if !self.is_interactive {
            return io::stdin().lines().next()?.ok();
        }
        let line = rustyline::DefaultEditor::new().and_then(|mut editor| editor.readline(prompt));
        IS_INTERRUPTED.fetch_or(matches!(line, Err(rustyline::error::ReadlineError::Interrupted)), Relaxed);
        line.ok()
    }

    fn take_interrupt(&mut self) -> bool {
        // A long job is under way, so what it has printed should not wait.
        _ = self.results.flush();
        IS_INTERRUPTED.swap(false, Relaxed)
    }

    fn now(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
    }

    fn sleep(&mut self, seconds: f64) {
        std::thread::sleep(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    }

    fn environment_variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).cloned().or_else(|| std::env::var(name).ok())
    }

    fn set_environment_variable(&mut self, name: &str, value: &str) {
        self.variables.insert(name.to_owned(), value.to_owned());
    }

    fn show_image(&mut self, png: &[u8], rgba: &[u8], width: u32, height: u32) -> bool {
        super::inline_image::escape_sequence(png, rgba, width, height)
            .is_some_and(|sequence| Host::write(self, Stream::Results, &sequence).is_ok())
    }

    fn temporary_folder(&mut self) -> io::Result<String> {
        let folder = self.temporary_folder.take().map_or_else(|| tempfile::TempDir::with_prefix("rstat-"), Ok)?;
        Ok(self.temporary_folder.insert(folder).path().to_string_lossy().into_owned())
    }

    fn data_folder(&self) -> Option<String> {
        data_folder()?.into_os_string().into_string().ok()
    }

    fn files(&mut self) -> &mut dyn Files {
        self
    }
}
