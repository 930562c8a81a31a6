//! Everything outside the interpreter, so that the shell, the tests and a browser run the same code.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Results,
    Diagnostics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terminal {
    pub columns: usize,
    pub rows: usize,
    pub has_colour: bool,
}

pub trait Host {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()>;

    /// Shows any results that have been held back.
    fn flush(&mut self) -> io::Result<()>;

    /// The terminal that a stream goes to, if it goes to one.
    fn terminal(&self, stream: Stream) -> Option<Terminal>;

    /// Whether somebody is typing at the shell.
    fn is_interactive(&self) -> bool;

    /// A line of input without its ending, or `None` at the end of input.
    fn read_line(&mut self, prompt: &str) -> Option<String>;

    /// Whether the user has asked to stop since this was last called. It is called often.
    fn take_interrupt(&mut self) -> bool;

    /// Seconds since the start of 1970.
    fn now(&self) -> f64;

    fn sleep(&mut self, seconds: f64);

    fn environment_variable(&self, name: &str) -> Option<String>;

    /// Sets what this session sees. The process's own environment stays as it is.
    fn set_environment_variable(&mut self, name: &str, value: &str);

    /// Shows a picture among the results, and says whether that was possible.
    fn show_image(&mut self, png: &[u8], rgba: &[u8], width: u32, height: u32) -> bool;

    /// A folder of this session's own, which is removed when the session ends.
    fn temporary_folder(&mut self) -> io::Result<String>;

    /// The folder for what is kept between sessions. It may not exist yet.
    fn data_folder(&self) -> Option<String>;

    fn files(&mut self) -> &mut dyn super::Files;
}
