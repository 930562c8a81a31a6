//! The interpreter as WebAssembly, for the page in `web/`.

mod files;
mod host;

use crate::teach::completion::{Completions, complete};
use crate::{Interpreter, RunOptions, teach};
use host::{BrowserHost, Page};
use wasm_bindgen::prelude::*;

/// One interpreter, with the files that it can see.
#[wasm_bindgen]
pub struct Session {
    r: Interpreter,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Suggestions {
    /// What has been typed of the word, which each suggestion replaces.
    pub prefix: String,
    pub words: Vec<String>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page) -> Session {
        Session { r: crate::interpreter(BrowserHost::new(page)) }
    }

    pub fn run_script(&mut self, name: &str, code: &str) {
        self.r.run_source(name, code, RunOptions { echoes: true, ..RunOptions::default() });
        teach::show_plot(&mut self.r);
    }

    pub fn run_command(&mut self, command: &str) {
        teach::run_command(&mut self.r, command);
    }

    pub fn is_unfinished(&self, command: &str) -> bool {
        teach::is_unfinished(command)
    }

    pub fn complete(&mut self, typed: &str) -> Suggestions {
        let (start, words) = match complete(&mut self.r, typed) {
            Completions::Words(start, words) => (start, words),
            Completions::Path(start) => {
                (start, self.file_names().into_iter().filter(|name| name.starts_with(&typed[start..])).collect())
            }
        };
        Suggestions { prefix: typed[start..].to_owned(), words }
    }

    /// The files in the working folder.
    pub fn file_names(&mut self) -> Vec<String> {
        let files = self.r.host.files();
        let mut names = files.list(".").unwrap_or_default();
        names.retain(|name| files.describe(name).is_ok_and(|entry| !entry.is_folder));
        names
    }

    pub fn read_file(&mut self, path: &str) -> Option<Vec<u8>> {
        self.r.host.files().read(path).ok()
    }

    pub fn write_file(&mut self, path: &str, contents: &[u8]) -> bool {
        self.r.host.files().write(path, contents).is_ok()
    }
}
